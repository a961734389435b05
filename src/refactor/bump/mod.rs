//! Raises the version that each call of a remote module, or each requirement of a provider, asks for.

mod call;
mod locals;
mod remote;
mod sites;
pub(crate) mod units;

use super::release::{Kept, Release};
use super::sources::{Package, Versioning};
use super::{Change, Obstacle, Outcome};
use crate::module::terragrunt::Generated;
use crate::module::{File, Module};
use crate::rewrite;
use crate::syntax::{Expr, Item};
use crate::text::{Fix, Span};
use call::{VersionedCall, bumped, calls_in, left, version_in_comment};
use locals::{Pieces, Readers};

pub(crate) use remote::{Remote, Revision, WantedRelease};
pub(crate) use sites::{BumpProgress, Route, Site, Sites};

const NEW_MAJOR: &str = "A new major version may break the call, or change its plan. \
    `tfmod upgrade-module` in place of `bump` also changes its inputs, and keeps the plan.";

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
    for call in files.iter().flat_map(|file| calls_in(file)).filter_map(|block| VersionedCall::of(module, block)) {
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
        bumps.places.push(fix.map(|fix| {
            let mut change = Change::new(call.version.unwrap_or(call.source), &message, fix);
            if !change.fix.is_empty() && call.major(module).is_some_and(|major| major < release.version().0) {
                change.add_note(NEW_MAJOR);
            }
            if release.is_commit() && version_in_comment(module, &change.fix).is_some() {
                change.add_note("The comment after it still names the release of the old commit.");
            }
            change
        }));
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
    blocks.iter().filter_map(|block| VersionedCall::of(module, block)).all(|call| {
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
