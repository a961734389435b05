//! Runs codemods over a project in passes, and guards the result. Does no I/O.

mod guards;
mod ignores;
mod outcome;
mod partition;
mod passes;
mod rehearsal;
mod shields;
mod triage;

pub(crate) use outcome::{Change, ChangeSet, Diagnostic, Level, Location, Outcome};
pub(crate) use partition::Partition;

use crate::codemod::Selection;
use crate::module::{ModuleId, Project};
use passes::Run;

/// Why a module is left alone.
struct Halt {
    module: ModuleId,
    diagnostic: Diagnostic,
}

/// Rewrites a project in memory. The `unreadable` modules are left alone.
pub(crate) fn run(project: &mut Project, selection: &Selection<'_>, unreadable: &[ModuleId]) -> Outcome {
    run_checked(project, selection, unreadable, rehearsal::check)
}

/// `check` has the last word on the modules that changed and still hold doubts.
fn run_checked(
    project: &mut Project,
    selection: &Selection<'_>,
    unreadable: &[ModuleId],
    check: fn(&Project, &Selection<'_>, &[ModuleId], Vec<passes::Doubtful>) -> Vec<Halt>,
) -> Outcome {
    project.set_upgrades(selection.upgrades());
    let mut left_alone = unreadable.to_vec();
    let mut reasons = Vec::new();
    // Other modules may have built on the edits of one that fails, so all start again without it.
    loop {
        project.restrict(&left_alone);
        let halts = match Run::new(project, selection, &left_alone).finish() {
            // The next attempt writes only what both dialects read the same.
            Ok(_) if project.mark_unrecorded_upgrades() || project.doubt_fading_dialects() => Vec::new(),
            Ok((mut outcome, doubtful)) => match check(project, selection, &left_alone, doubtful) {
                halts if halts.is_empty() => {
                    outcome.diagnostics.extend(reasons);
                    return outcome;
                }
                halts => halts,
            },
            Err(halts) => halts,
        };
        left_alone.extend(halts.iter().map(|halt| halt.module));
        reasons.extend(halts.into_iter().map(|halt| halt.diagnostic));
        project.restore();
    }
}
