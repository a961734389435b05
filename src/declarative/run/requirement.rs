//! `required_provider`: sets a provider's version constraint before any rule runs.

use crate::codemod::Findings;
use crate::declarative::rule::Requirement;
use crate::module::{Access, Constraint, File, Module};
use crate::refactor::{self, Bound};
use crate::syntax::Item;
use crate::text::{Fix, Span};

/// When the constraint of a reusable module is raised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Raise {
    Always,
    IfNeeded,
}

/// The module may be called by others, allows the new version, and has had no edit.
pub(crate) fn may_stay(module: Module<'_>, requirement: &Requirement) -> bool {
    let Bound::AtLeast(lowest) = requirement.bound else { return false };
    !module.is_surely_root()
        && module.can_run_provider(&requirement.provider, lowest.0)
        && module.allowed_provider_versions(&requirement.provider).reaches(lowest)
        && !module.files().any(File::is_changed)
}

/// Whether the module has the constraint or no need of it. If not, this fixes or reports that.
pub(crate) fn is_met(module: Module<'_>, requirement: &Requirement, findings: &mut Findings) -> bool {
    let Requirement { provider, source, bound, .. } = requirement;
    if module.local_names_of(provider).is_empty() {
        warn_of_namesake(module, provider, findings);
        return true;
    }
    let fix = refactor::require_provider(module, provider, source, bound);
    if fix.as_ref().is_some_and(Fix::is_empty) {
        return true;
    }
    let users = || module.blocks_using(provider).map(Item::header);
    let constraints = module.provider_constraints(provider);
    let mut places = constraints.iter().map(|it| it.span).chain(users()).peekable();
    let Some(first) = places.peek().copied() else { return true };
    let is_left_out = |span: &Span| module.file_of(span).access == Access::ReadOnly;
    let span =
        places.find(|it| !is_left_out(it) && !module.file_of(it).is_json).unwrap_or(module.file_of(first).span());
    let (wanted, allowed) = match bound {
        Bound::AtLeast(lowest) => (format!("{lowest} or later"), Constraint::at_least(*lowest)),
        Bound::Exactly(text) => (format!("`{text}`"), Constraint::parse(text).unwrap_or(Constraint::ANY)),
    };
    let message = format!("the module must require {provider} {wanted}");
    match fix {
        _ if !module.can_run_provider(provider, allowed.lowest.0) => {
            findings.report(span, message, "Terraform 0.11 cannot run that. Put `upgrade` in `--codemod` too.");
        }
        Some(fix) if !users().any(|it| is_left_out(&it)) => {
            let finding = findings.fix(span, message, fix);
            let outdated = module.lock_files_outside(provider, allowed);
            if !outdated.is_empty() {
                finding.warn(format!("Run `terraform init -upgrade` to update {}.", outdated.join(", ")));
            }
        }
        // The new constraint would hide from a later run that the other files are still to do.
        _ => {
            findings.report(span, message, "Run on the whole module, as the constraint holds for all of its files.");
        }
    }
    false
}

/// A fork, or a provider that only shares the name, may have other versions and other arguments.
fn warn_of_namesake(module: Module<'_>, provider: &str, findings: &mut Findings) {
    let Some(entry) = module.provider_entries().find(|entry| entry.name() == provider) else { return };
    let actual = module.provider_named(provider);
    if actual != provider {
        let message = format!("`{provider}` is the provider `{actual}` here, so its blocks are left alone");
        findings.warn(
            entry.header(),
            message,
            format!("If it is a copy of hashicorp/{provider}, give it that `source` for this run."),
        );
    }
}
