//! Raises the version that each call of a remote module, or each requirement of a provider, asks for.

mod locals;
pub(crate) mod units;

use super::release::{Kept, Release};
use super::sources::{Package, Versioning, query_value};
use super::{Obstacle, Outcome};
use crate::module::terragrunt::UnitSource;
use crate::module::{File, FileKind, Module};
use crate::rewrite;
use crate::syntax::{Expr, Item};
use crate::text::{Fix, Span};
use locals::{Pieces, Readers, UNKNOWN};

/// A place that takes a version of what is bumped.
pub(crate) struct Bumped {
    pub span: Span,
    /// Empty where the version is high enough.
    pub fix: Outcome<Fix>,
}

#[derive(Default)]
pub(crate) struct Bumps {
    pub places: Vec<Bumped>,
    /// The other modules or providers that were seen.
    pub passed_over: Vec<String>,
}

/// Bumps the `module` blocks, the tests' modules and the Terragrunt sources in these files.
pub(crate) fn bump_module<'a>(module: Module<'a>, files: &[&'a File], package: &Package, release: &Release) -> Bumps {
    let mut bumps = Bumps::default();
    let mut calls = Vec::new();
    for call in files.iter().flat_map(|file| calls_in(file)).filter_map(|block| Call::of(module, block)) {
        match Package::of(&call.full_source) {
            Some(other) if package.holds(&other) => calls.push(call),
            other => bumps.passed_over.extend(other.map(|other| other.to_string())),
        }
    }
    let readers = Readers::of(module, calls.iter().map(|call| call.block.span).collect(), package);
    for call in calls {
        let fix = match call.is_for_several_folders(package) {
            true => Err(left(call.source.span, "this source may also serve other folders of the repository")),
            false => call.bump(module, release, &readers),
        };
        bumps.places.push(Bumped { span: call.version.unwrap_or(call.source).span, fix });
    }
    bumps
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
    let mut bumps = Bumps::default();
    let mut bump = |own: &str, version: Option<&Expr<'_>>, span: Span| {
        let own = provider_address(own);
        // A name alone means that provider of any publisher.
        let is_named =
            !source.contains('/') && own.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(source));
        if !is_named && own != provider_address(source) {
            return bumps.passed_over.push(own);
        }
        let fix = match version.map(|version| release.constraint_like(&version.as_string().unwrap_or_default())) {
            Some(Ok(new)) => Ok(Fix::replace(span, rewrite::quote(&new))),
            Some(Err(Kept::Unclear(why))) => Err(left(span, why)),
            None | Some(Err(Kept::HighEnough | Kept::OtherSeries)) => Ok(Fix::default()),
        };
        bumps.places.push(Bumped { span, fix });
    };
    let entries = module.provider_entries().map(|entry| (entry.name(), entry));
    let blocks = module.blocks_of("provider").filter_map(|block| Some((block.label(0)?, block)));
    for (name, item) in entries.chain(blocks) {
        let version = item.provider_version();
        bump(module.provider_source(name), version, version.map_or(item.header(), |it| it.span));
    }
    for file in module.other_files() {
        file.each_generated(|code| {
            code.provider_constraints()
                .for_each(|(own, version)| bump(own, Some(version), code.place_of(version.span)));
        });
    }
    bumps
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
        FileKind::Terragrunt | FileKind::OtherHcl => {
            blocks.filter(|block| matches!(block.name(), "terraform" | "unit" | "stack" | "module")).collect()
        }
        FileKind::Variables | FileKind::Backend | FileKind::Component => Vec::new(),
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
            let unit = module.project().units().iter().find(|unit| unit.configs.contains(&file.source.path));
            if let Some(UnitSource::Elsewhere(text)) = unit.map(|unit| &unit.source) {
                full_source.clone_from(text);
            }
        }
        let is_included = file.kind == FileKind::OtherHcl;
        Some(Self { block, source, version: merged("version"), pieces, full_source, is_included })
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
