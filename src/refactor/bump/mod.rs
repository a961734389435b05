//! Raises the version that each call of a remote module, or each requirement of a provider, asks for.

mod locals;
pub(crate) mod units;

use super::release::{Kept, Release};
use super::sources::{Package, Versioning, query_value};
use super::{Change, Obstacle, Outcome};
use crate::module::terragrunt::{Generated, UnitSource};
use crate::module::{File, FileKind, Module};
use crate::rewrite;
use crate::syntax::{Expr, Item};
use crate::text::{Fix, Span};
use locals::{Pieces, Readers, UNKNOWN};

#[derive(Default)]
pub(crate) struct Bumps {
    /// One for each place that takes a version of what is bumped. Its fix is empty where that is high enough.
    pub places: Vec<Outcome<Change>>,
    /// The other modules or providers that were seen.
    pub passed_over: Vec<String>,
}

/// Bumps the `module` blocks, the tests' modules, the components and the Terragrunt sources in these files.
pub(crate) fn bump_module<'a>(module: Module<'a>, files: &[&'a File], package: &Package, release: &Release) -> Bumps {
    let mut bumps = Bumps::default();
    let mut calls = Vec::new();
    for call in files.iter().flat_map(|file| calls_in(file)).filter_map(|block| Call::of(module, block)) {
        match Package::of(&call.full_source) {
            Some(other) if package.holds(&other) => calls.push(call),
            _ if call.may_be_of(module, package) => {
                bumps.places.push(Err(left(call.source.span, "its source is computed, and may be this module")));
            }
            other => bumps.passed_over.extend(other.map(|other| other.to_string())),
        }
    }
    let message = format!("`{package}` moves to {release}");
    let readers = Readers::of(module, calls.iter().map(|call| call.block.span).collect(), package);
    for call in calls {
        let fix = match call.is_for_several_folders(package) {
            true => Err(left(call.source.span, "this source may also serve other folders of the repository")),
            false => call.bump(module, release, &readers),
        };
        bumps.places.push(fix.map(|fix| Change::new(call.version.unwrap_or(call.source), &message, fix)));
    }
    for file in files.iter().filter(|file| !file.kind.is_in_module() && file.text().contains("module")) {
        file.each_generated(|code| {
            for block in code.body.all("module") {
                let source = block.value_of("source").and_then(|source| Package::of(&Pieces::literal(source).text));
                if source.is_some_and(|source| package.holds(&source)) {
                    let change = |fix| Change::new(code.place_of(block.header()), &message, fix);
                    bumps.places.push(bump_generated_call(code, block, release).map(change));
                }
            }
        });
    }
    bumps
}

fn bump_generated_call(code: &Generated<'_>, block: &Item<'_>, release: &Release) -> Outcome<Fix> {
    let in_file = |obstacle: Obstacle| Obstacle { span: code.place_of(obstacle.span), ..obstacle };
    let mut fix = bump_call(block, None, release).map_err(in_file)?;
    for edit in &mut fix.edits {
        edit.span = code.place_of(edit.span);
    }
    Ok(fix)
}

/// Bumps one `module` block that spells its version out. `base_source` is for an override that has no `source`.
pub(crate) fn bump_call(block: &Item<'_>, base_source: Option<&Expr<'_>>, release: &Release) -> Outcome<Fix> {
    let (own, version) = (block.value_of("source"), block.value_of("version"));
    let Some(source) = own.or(version.and(base_source)) else { return Ok(Fix::default()) };
    let (pieces, versions) = (Pieces::literal(source), version.map(Pieces::literal));
    if own.is_none() && Versioning::of(&pieces.text) != Some(Versioning::Argument) {
        return Ok(Fix::default());
    }
    let new = bumped(&pieces.text, (source, &pieces), version.zip(versions.as_ref()), release)?;
    Ok(new.map(|(fix, _)| fix).unwrap_or_default())
}

/// The call that these blocks make together asks for this release or a later one.
pub(crate) fn is_high_enough<'a>(module: Module<'a>, blocks: &[&'a Item<'a>], release: &Release) -> bool {
    blocks.iter().filter_map(|block| Call::of(module, block)).all(|call| {
        let versions = call.version.map(|version| Pieces::of(module, version));
        let new = bumped(&call.full_source, (call.source, &call.pieces), call.version.zip(versions.as_ref()), release);
        matches!(new, Ok(None))
    })
}

/// Raises each constraint on the provider. One that the module does not constrain takes any release already.
pub(crate) fn bump_provider(module: Module<'_>, source: &str, release: &Release) -> Bumps {
    let (mut bumps, wanted) = (Bumps::default(), provider_address(source));
    each_provider_constraint(module, |address, version, span| {
        if address != wanted {
            return bumps.passed_over.push(address);
        }
        let fix = match version.map(|version| release.constraint_like(&version.as_string().unwrap_or_default())) {
            Some(Ok(new)) => Ok(Fix::replace(span, rewrite::quote(&new))),
            Some(Err(Kept::Unclear(why))) => Err(left(span, why)),
            None | Some(Err(Kept::HighEnough | Kept::OtherSeries)) => Ok(Fix::default()),
        };
        bumps.places.push(fix.map(|fix| Change::new(span, format!("`{source}` moves to {release}"), fix)));
    });
    bumps
}

/// The addresses of the module's providers that have this type, whoever publishes them.
pub(crate) fn providers_of_type(module: Module<'_>, wanted: &str) -> Vec<String> {
    let mut addresses = Vec::new();
    each_provider_constraint(module, |address, _, _| {
        if address.rsplit('/').next().is_some_and(|own| own.eq_ignore_ascii_case(wanted)) {
            addresses.push(address);
        }
    });
    addresses
}

/// Gives the address of each provider that is named, its `version` if it has one, and the place of that or of the name.
fn each_provider_constraint(module: Module<'_>, mut visit: impl FnMut(String, Option<&Expr<'_>>, Span)) {
    let entries = module.provider_entries().map(|entry| (module.provider_source(entry.name()), entry));
    let blocks =
        module.blocks_of("provider").filter_map(|block| Some((module.provider_source(block.label(0)?), block)));
    let of_stack =
        module.component_files().flat_map(|file| file.body().all("required_providers")).flat_map(Item::items);
    let of_stack = of_stack.map(|entry| (entry.value_of("source").and_then(Expr::word).unwrap_or(entry.name()), entry));
    for (source, item) in entries.chain(blocks).chain(of_stack) {
        let version = item.provider_version();
        visit(provider_address(source), version, version.map_or(item.header(), |version| version.span));
    }
    for file in module.other_files() {
        file.each_generated(|code| {
            for (source, version) in code.provider_constraints() {
                visit(provider_address(source), Some(version), code.place_of(version.span));
            }
        });
    }
}

fn provider_address(source: &str) -> String {
    match Package::of(source) {
        Some(package) => package.to_string(),
        None => format!("hashicorp/{}", source.to_lowercase()),
    }
}

fn calls_in(file: &File) -> Vec<&Item<'_>> {
    let blocks = file.body().items.iter();
    match file.kind {
        FileKind::Configuration | FileKind::Override => blocks.filter(|block| block.name() == "module").collect(),
        FileKind::Test => blocks.flat_map(|run| run.all("module")).collect(),
        FileKind::Component => {
            blocks.filter(|block| matches!(block.name(), "component" | "stack" | "removed")).collect()
        }
        FileKind::Terragrunt | FileKind::OtherHcl => {
            let added_by_stack = blocks.clone().flat_map(|unit| unit.all("autoinclude")).flat_map(Item::items);
            let all = blocks.chain(added_by_stack);
            all.filter(|block| matches!(block.name(), "terraform" | "unit" | "stack" | "module")).collect()
        }
        FileKind::Variables | FileKind::Backend => Vec::new(),
    }
}

struct Call<'a> {
    block: &'a Item<'a>,
    source: &'a Expr<'a>,
    version: Option<&'a Expr<'a>>,
    pieces: Pieces<'a>,
    /// The source with what other Terragrunt files put into it.
    full_source: String,
    is_included: bool,
}

impl<'a> Call<'a> {
    fn of(module: Module<'a>, block: &'a Item<'a>) -> Option<Self> {
        let file = module.file_of(block);
        // An override may give the one and leave the other.
        let merged = |name| {
            let target = if file.kind.is_configuration() { block.target() } else { None };
            block.value_of(name).or_else(|| module.argument(target?, name))
        };
        block.get("source").or(block.get("version"))?;
        let source = merged("source")?;
        let pieces = Pieces::of(module, source);
        let mut full_source = pieces.text.clone();
        if full_source.contains(UNKNOWN) && block.name() == "terraform" {
            match module.project().units_reading(file.id).next().map(|unit| &unit.source) {
                Some(UnitSource::Elsewhere(text)) => full_source.clone_from(text),
                Some(UnitSource::Folder(_)) => return None,
                None => {}
            }
        } else if full_source.contains(UNKNOWN)
            && let [only] = &module.constants(source).all[..]
            && let Some(text) = only.value.to_text()
        {
            full_source = text.to_string();
        }
        let is_included = file.kind == FileKind::OtherHcl;
        Some(Self { block, source, version: merged("version"), pieces, full_source, is_included })
    }

    /// Its address has a part that only a run would show, and the rest does not rule the package out.
    fn may_be_of(&self, module: Module<'a>, package: &Package) -> bool {
        let (address, query) = self.full_source.split_once('?').unwrap_or((&self.full_source, ""));
        let address = address.split_once("://").map_or(address, |(_, rest)| rest).trim_start_matches('/');
        let address = address.split("//").next().unwrap_or_default().to_lowercase();
        let Some((_, end)) = address.rsplit_once(UNKNOWN) else { return false };
        let package = package.to_string();
        let name = package.split("//").next().unwrap_or_default();
        if address.starts_with('.') || !name.ends_with(end.trim_end_matches(".git")) {
            return false;
        }
        let last_name = name.rsplit('/').next().unwrap_or_default();
        let origins = module.origins(self.source).into_iter().map(|origin| origin.expr);
        let mut parts =
            origins.chain([self.source]).flat_map(Expr::descendants).map(|part| module.through_locals(part));
        !query.is_empty() || self.version.is_some() || parts.any(|part| part.text.to_lowercase().contains(last_name))
    }

    /// Each unit that includes it may put another folder in, and only one of those is wanted.
    fn is_for_several_folders(&self, package: &Package) -> bool {
        package.is_folder() && self.is_included && self.pieces.text.contains(UNKNOWN)
    }

    fn bump(&self, module: Module<'a>, release: &Release, readers: &Readers<'a>) -> Outcome<Fix> {
        let versions = self.version.map(|version| Pieces::of(module, version));
        let new = bumped(&self.full_source, (self.source, &self.pieces), self.version.zip(versions.as_ref()), release)?;
        let Some((fix, locals)) = new else { return Ok(Fix::default()) };
        for (depth, local) in locals.iter().enumerate() {
            let is_on_the_way = |reader: &Span| locals[..depth].iter().any(|outer| outer.span.contains(*reader));
            if !readers.others_of(local).iter().all(is_on_the_way) {
                return Err(left(local.span, &format!("other things read `local.{}` too", local.name())));
            }
        }
        Ok(fix)
    }
}

type Written<'w, 'a> = (&'w Expr<'w>, &'w Pieces<'a>);

/// The edit, and the locals through which its place is read. `None` where the version is high enough.
fn bumped<'a>(
    full_source: &str,
    source: Written<'_, 'a>,
    version: Option<Written<'_, 'a>>,
    release: &Release,
) -> Outcome<Option<(Fix, Vec<&'a Item<'a>>)>> {
    let versioning =
        Versioning::of(full_source).ok_or_else(|| left(source.0.span, "this kind of source has no version"))?;
    let unpinned = || left(source.0.span, "it names no version, so it takes the newest");
    let ((expr, pieces), old, range) = match versioning {
        Versioning::Argument => {
            let (expr, pieces) = version.ok_or_else(unpinned)?;
            ((expr, pieces), pieces.text.as_str(), Some(0..pieces.text.len()))
        }
        Versioning::GitRef | Versioning::Terragrunt => {
            let name = if versioning == Versioning::GitRef { "ref" } else { "version" };
            let computed = || left(source.0.span, "its version is computed");
            let old = query_value(full_source, name);
            let old = old.ok_or_else(|| if full_source.ends_with(UNKNOWN) { computed() } else { unpinned() })?;
            (source, &full_source[old], query_value(&source.1.text, name))
        }
    };
    let new = match versioning {
        _ if old.contains(UNKNOWN) => Err(Kept::Unclear("its version is computed")),
        Versioning::GitRef => release.tag_like(old),
        Versioning::Argument | Versioning::Terragrunt => release.constraint_like(old),
    };
    match new {
        Ok(new) => match range.and_then(|range| pieces.edit(range, &new)) {
            Some(edit) => Ok(Some(edit)),
            None => Err(left(expr.span, "its version is not written out here")),
        },
        Err(Kept::Unclear(why)) => Err(left(expr.span, why)),
        Err(Kept::HighEnough | Kept::OtherSeries) => Ok(None),
    }
}

fn left(span: Span, why: &str) -> Obstacle {
    Obstacle::new(
        span,
        format!("this is not bumped: {why}"),
        "Set the version by hand, or add a `tfmod-ignore` comment.",
    )
}
