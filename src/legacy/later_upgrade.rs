//! Checks that a run which leaves ambiguous values still lets a later upgrade keep them.
//!
//! A fix that is right in both dialects may erase what that upgrade needs, such as the type that 0.11
//! gave to a value. So the upgrade is run twice in memory, with those fixes and without, and must end alike.

use super::rereading;
use crate::engine::{Diagnostic, LeftAlone, Level, Location};
use crate::module::{File, Module, ModuleId, Project};

/// A module that changed, and still holds ambiguous values.
pub(super) struct AmbiguousModule {
    pub module: ModuleId,
    pub first_value: Location,
    pub findings: Vec<Diagnostic>,
}

/// The modules whose fixes would hide a 0.11 meaning. `upgrade` runs the later upgrade, if there is one to run.
pub(super) fn modules_at_risk(
    project: &Project,
    ambiguous: Vec<AmbiguousModule>,
    upgrade: Option<impl Fn(&mut Project)>,
) -> Vec<LeftAlone> {
    let ids: Vec<ModuleId> = ambiguous.iter().map(|module| module.module).collect();
    let ends_alike = ids.is_empty() || upgrade.is_none_or(|upgrade| ends_alike(project, &ids, upgrade));

    let mut stopped = Vec::new();
    for AmbiguousModule { module, first_value, findings } in ambiguous {
        if !ends_alike || rereading::looks_like_other_dialect(project.module(module)) {
            stopped.extend(findings.into_iter().map(|diagnostic| LeftAlone { module, diagnostic }));
            stopped.push(stop(project.module(module), first_value));
        }
    }
    for module in project.modules() {
        if let Some((file, at)) = rereading::text_that_turns_modern(module)
            && !stopped.iter().any(|other| other.module == module.id)
        {
            stopped.push(stop(module, Location::of(file, at..at)));
        }
    }
    stopped
}

fn ends_alike(project: &Project, ambiguous: &[ModuleId], upgrade: impl Fn(&mut Project)) -> bool {
    let result = |undone: &[ModuleId]| {
        let mut later = rereading::read_again_as_legacy(project, ambiguous, undone)?;
        upgrade(&mut later);
        Some(later.files().iter().map(File::shared_text).collect::<Vec<_>>())
    };
    result(&[]) == result(ambiguous)
}

fn stop(module: Module<'_>, place: Location) -> LeftAlone {
    let problem = "Terraform 0.11 and 1.x read this differently, and the fixes would hide that from the next run";
    let help = "Run all of `upgrade`, and say what the code was written for with `--from 0.11` or `--from 1.0`.";
    let mut stopped = LeftAlone::because(module, problem, help).at(place);
    stopped.diagnostic.level = Level::Manual;
    stopped
}
