//! Reports what the providers that a module now requires do not take.

mod arguments;
mod aws_literals;
mod reads;
mod release;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::codemod::{Codemod, Findings, OptionSpec, Options, Stage};
use crate::engine::Diagnostic;
use crate::module::Module;
use crate::schema::Subject;
use crate::syntax::Item;
use release::{CheckedRelease, Within};

pub(crate) const NAME: &str = "schema-check";
pub(crate) const PROVIDERS: &str = "providers";
pub(crate) const UPGRADED: &str = "upgraded";
pub(crate) const AWS: &str = "aws";
const ALL: &str = "all";

pub(super) fn codemod() -> Codemod {
    let description =
        "Which providers to check. A preset checks those that the run upgrades, and `aws` adds AWS to them";
    let rules = |module: Module<'_>, options: &Options, findings: &mut Findings| {
        let (upgraded, wanted) = (module.new_providers(), options.get(PROVIDERS));
        let takes_all = wanted == ALL || (wanted == UPGRADED && upgraded.is_empty());
        check(module, |provider| takes_all || provider == wanted || upgraded.contains_key(provider), findings);
    };
    Codemod::with_options(
        NAME,
        Stage::Audit,
        vec![OptionSpec::choice(PROVIDERS, description, &[ALL, UPGRADED, AWS])],
        rules,
    )
}

/// Drops each finding of this check that lies within another codemod's manual step, which has better advice.
pub(crate) fn drop_repeated(diagnostics: &mut Vec<Diagnostic>) {
    let is_own = |found: &Diagnostic| found.codemod.as_deref() == Some(NAME);
    if !diagnostics.iter().any(is_own) {
        return;
    }
    let mut ends_by_start = FxHashMap::default();
    for found in diagnostics.iter() {
        if let Some(location) = &found.location
            && !is_own(found)
            && found.level.needs_person()
            && found.fixed_in.is_none()
        {
            let end = ends_by_start.entry((location.source.path.clone(), location.range.start)).or_insert(0);
            *end = location.range.end.max(*end);
        }
    }
    diagnostics.retain(|found| {
        let (true, Some(location)) = (is_own(found), &found.location) else { return true };
        let other_end = ends_by_start.get(&(location.source.path.clone(), location.range.start));
        other_end.is_none_or(|&end| end < location.range.end)
    });
}

fn check(module: Module<'_>, is_wanted: impl Fn(&str) -> bool, findings: &mut Findings) {
    let wanted = module.provider_names().filter(|name| is_wanted(module.provider_named(name)));
    let releases: Vec<(&str, CheckedRelease<'_>)> =
        wanted.filter_map(|name| Some((name, CheckedRelease::of(module, name)?))).collect();
    if releases.is_empty() {
        return;
    }
    for block in module.blocks_with_provider() {
        let Some(subject) = block.subject() else { continue };
        let Some((label, local_name)) = block.label(0).zip(block.provider_local_name()) else { continue };
        let Some((_, release)) = releases.iter().find(|(name, _)| *name == local_name) else { continue };
        let kind = if subject == Subject::Provider { release.own_name } else { label };
        let within = Within { release, subject, kind, path: SmallVec::new() };
        let Some(schema) = release.digest.block(subject, kind) else {
            within.report_unknown_type(block.header(), findings);
            continue;
        };
        if (subject, kind) == (Subject::Data, "aws_ami") && schema.member("allow_unsafe_filter").is_some() {
            aws_literals::check_image(block, findings);
        }
        let declarations: SmallVec<[&Item<'_>; 2]> =
            block.target().map(|target| module.declarations_of(target).collect()).unwrap_or_default();
        arguments::check(module, block, &declarations, schema, &within, findings);
        reads::check(module, block, &declarations, schema, &within, findings);
    }
}
