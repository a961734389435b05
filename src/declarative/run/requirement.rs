//! `required_provider` and `provider_upgrade`: set a provider's version constraint before any rule runs.

use rustc_hash::FxHashSet;

use crate::codemod::Findings;
use crate::declarative::rule::Requirement;
use crate::module::{Access, Module, Project, Version};
use crate::refactor::{self, Bound, LaterMajors};
use crate::schema;
use crate::syntax::Item;
use crate::text::{Fix, Span, line_start, next_line_start};

/// When the constraint of a reusable module is raised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Raise {
    Always,
    IfNeeded,
}

/// The version that this run takes the provider to. Each part of a preset raises the constraint all the way.
fn target(module: Module<'_>, requirement: &Requirement) -> Version {
    let of_run = module.new_providers().get(&requirement.provider).filter(|_| requirement.is_upgrade);
    of_run.copied().unwrap_or_default().max(requirement.lowest())
}

/// The module may be called by others and allows the new version, so it needs a new constraint only with an edit.
pub(crate) fn may_stay(module: Module<'_>, requirement: &Requirement) -> bool {
    let (provider, target) = (&requirement.provider, target(module, requirement));
    matches!(requirement.bound, Bound::AtLeast(_))
        && !module.local_names_of(provider).is_empty()
        && !module.chooses_providers()
        && module.last_major_it_could_run(provider).is_none()
        && module.allowed_provider_versions(provider).reaches(target)
}

/// A root module that does not use the provider itself, and calls a module that is still on an older version of it.
pub(crate) fn chooses_for_callees(module: Module<'_>, requirement: &Requirement) -> bool {
    if !requirement.is_upgrade || module.callees().next().is_none() {
        return false;
    }
    let provider = &requirement.provider;
    if !is_used_in(module.project(), provider) {
        return false;
    }
    let mut users = Module::with_callees_of(vec![module]);
    users
        .retain(|user| user.provider_names().any(|name| name == provider) && user.provider_named(provider) == provider);
    !users.is_empty()
        && users.iter().all(|user| user.formerly_allowed(provider).lowest < target(module, requirement))
        && module.provider_named(provider) == provider
        && module.chooses_providers()
}

/// Whether any module has this local name for a provider. Most presets are for one that a project does not use.
fn is_used_in(project: &Project, local_name: &str) -> bool {
    struct LocalNames(FxHashSet<String>);
    let LocalNames(names) = project.remembered(|| {
        let names: FxHashSet<&str> = project.modules().flat_map(Module::provider_names).collect();
        LocalNames(names.into_iter().map(str::to_owned).collect())
    });
    names.contains(local_name)
}

fn bound_for(module: Module<'_>, requirement: &Requirement) -> Bound {
    if !requirement.is_upgrade {
        return requirement.bound.clone();
    }
    let (provider, lowest) = (&requirement.provider, target(module, requirement));
    let tested = schema::release_version(provider, lowest.0).and_then(|version| version.parse().ok());
    let mut later_majors = LaterMajors::MayStay;
    if module.chooses_providers() {
        let ran_on = module.ran_on(provider).lowest;
        let is_done = ran_on >= lowest && module.formerly_allowed(provider).lowest >= lowest;
        // An upper bound must not take a module back from a later major version.
        if !is_done && ran_on.0 <= lowest.0 {
            later_majors = LaterMajors::RuledOut;
        }
    }
    Bound::Major { lowest, tested: tested.unwrap_or(lowest).max(lowest), later_majors }
}

/// The module's own constraints, which nothing overrides, ask for the new version. Each pass of each part of a preset
/// comes here, so this spares most of them the search for something to raise.
fn is_plainly_upgraded(module: Module<'_>, requirement: &Requirement) -> bool {
    let provider = &requirement.provider;
    let is_plain = module.local_names_of(provider).len() == 1
        && module.units().next().is_none()
        && !module.has_override_files()
        && !module.has_tofu_files();
    if !requirement.is_upgrade || !is_plain {
        return false;
    }
    let (allowed, lowest) = (module.allowed_provider_versions(provider), target(module, requirement));
    let stays_on_major = || allowed.is_below(Version(lowest.0 + 1, 0, 0)) == Some(true);
    !allowed.is_empty() && allowed.lowest >= lowest && (stays_on_major() || !module.chooses_providers())
}

/// Whether the rules may run: the module has the constraint, or has no need of it. If not, this fixes or reports that.
pub(crate) fn is_met(module: Module<'_>, requirement: &Requirement, findings: &mut Findings) -> bool {
    let Requirement { provider, source, .. } = requirement;
    if module.local_names_of(provider).is_empty() && !chooses_for_callees(module, requirement) {
        warn_of_namesake(module, provider, findings);
        return true;
    }
    if is_plainly_upgraded(module, requirement) {
        return true;
    }
    let bound = bound_for(module, requirement);
    let fix = refactor::require_provider(module, provider, source, &bound);
    if fix.as_ref().is_some_and(Fix::is_empty) {
        return true;
    }
    let users = || module.blocks_using(provider).map(Item::header);
    let constraints = module.provider_constraints(provider);
    let calls = module.blocks_of("module").map(Item::header);
    let mut places = constraints.iter().map(|constraint| constraint.span).chain(users()).chain(calls).peekable();
    let Some(first) = places.peek().copied() else { return true };
    let is_left_out = |span: &Span| module.file_of(span).access == Access::ReadOnly;
    let span = places
        .find(|place| !is_left_out(place) && !module.file_of(place).is_json)
        .unwrap_or(module.file_of(first).span());
    let allowed = bound.range();
    let message = match &bound {
        Bound::Exactly(text) => format!("the module must require {provider} `{text}`"),
        _ => format!("the module must require {provider} {} or later", allowed.lowest),
    };

    if !module.can_run_provider(provider, allowed.lowest.0) {
        findings.report(span, message, "Terraform 0.11 cannot run that. Put `upgrade` in `--codemod` too.");
    } else if let Some(fix) = fix.filter(|_| !users().any(|user| is_left_out(&user))) {
        let finding = findings.fix(span, message, fix);
        if let Some(note) = refactor::lock_file_note(module, provider, allowed) {
            finding.warn(note);
        }
    } else if !module.generated_constraints(provider).is_empty() {
        findings.report(span, message, "Terragrunt generates the constraint. Run on all the modules that get it.");
    } else if let Some(generator) = module.generator_of_required_providers() {
        let help = format!(
            "Terragrunt generates its `required_providers` at {}. Require it there, in a heredoc, and run this again \
             with `--from {provider}=VERSION`.",
            module.location(generator)
        );
        findings.report(span, message, help);
    } else {
        // The new constraint would hide from a later run that the other files are still to do.
        findings.report(span, message, "Run on the whole module, as the constraint holds for all of its files.");
    }
    false
}

/// Deletes the comment that says that the old version is unknown, once `--from` gives it.
pub(crate) fn settle_old_version(module: Module<'_>, provider: &str, findings: &mut Findings) {
    if !module.is_version_given_by_flag(provider) {
        return;
    }
    for comment in module.comments_on_unknown_version(provider) {
        let text = module.file_of(comment).text();
        let line = comment.with(line_start(text, comment.start())..next_line_start(text, comment.start()));
        findings.fix(comment, format!("`--from` now gives the old version of {provider}"), Fix::delete(line));
    }
}

/// A fork, or a provider that only shares the name, may have other versions and other arguments.
fn warn_of_namesake(module: Module<'_>, provider: &str, findings: &mut Findings) {
    let Some(entry) = module.provider_entries().find(|entry| entry.name() == provider) else { return };
    let actual = module.provider_named(provider);
    if actual != provider {
        let message = format!("`{provider}` is the provider `{actual}` here, so its blocks are left alone");
        let help = format!("If it is a copy of hashicorp/{provider}, give it that `source` for this run.");
        findings.warn(entry.header(), message, help);
    }
}
