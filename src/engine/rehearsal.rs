//! Tries whether a run that left doubts still lets a later one keep 0.11's values.
//!
//! The fixes that are right in both dialects may erase what that run needs, such as the type that
//! 0.11 gave to a value. So it is played twice, with those fixes and without, and must end alike.

use super::guards::halt_for_doubt;
use super::passes::Doubtful;
use super::{Halt, Location};
use crate::codemod::Selection;
use crate::module::{File, ModuleId, Project};

/// Stops the modules whose fixes would hide a doubt, and tells their doubts.
pub(super) fn check(
    project: &Project,
    selection: &Selection<'_>,
    left_alone: &[ModuleId],
    doubtful: Vec<Doubtful>,
) -> Vec<Halt> {
    let ids: Vec<ModuleId> = doubtful.iter().map(|it| it.module).collect();
    let ends_alike =
        ids.is_empty() || selection.completed().is_none_or(|later| ends_alike(project, later, left_alone, &ids));
    let mut halts = Vec::new();
    for Doubtful { module, place, findings } in doubtful {
        if !ends_alike || project.module(module).looks_like_other_dialect() {
            halts.extend(findings.into_iter().map(|diagnostic| Halt { module, diagnostic }));
            halts.push(halt_for_doubt(project.module(module), place));
        }
    }
    for module in project.modules() {
        if let Some((file, at)) = module.text_that_turns_modern()
            && !halts.iter().any(|halt| halt.module == module.id)
        {
            halts.push(halt_for_doubt(module, Location::of(file, at..at)));
        }
    }
    halts
}

fn ends_alike(project: &Project, selection: &Selection<'_>, left_alone: &[ModuleId], doubtful: &[ModuleId]) -> bool {
    let upgrade = |undone: &[ModuleId]| {
        let mut later = project.read_again_as_legacy(doubtful, undone)?;
        super::run_checked(&mut later, selection, left_alone, |_, _, _, _| Vec::new());
        Some(later.files().iter().map(File::shared_text).collect::<Vec<_>>())
    };
    upgrade(&[]) == upgrade(doubtful)
}
