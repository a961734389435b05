//! Runs codemods over a project in passes, and guards the result. Writes nothing.

mod guards;
mod ignore_comments;
mod ignored;
mod linked_files;
mod outcome;
mod partition;
mod passes;
mod policy;
mod proposals;
mod todo_comments;
mod wanted_fixes;

pub(crate) use outcome::{ChangeSet, Diagnostic, FileAction, FileChange, LeftAlone, Level, Location, RunOutcome};
pub(crate) use partition::Partition;
pub(crate) use policy::{Checked, OpenFinding, Policy, Verdict};
pub(crate) use proposals::{Proposal, panic_cause};
pub(crate) use todo_comments::steps_in_comments;
pub(crate) use wanted_fixes::{OnlyWanted, WantedFixes};

use crate::codemod::Selection;
use crate::module::{ModuleId, Project};
use passes::Attempt;

/// Above this size, memory matters more than the last few percent of speed.
const HUGE_MODULE_BYTES: usize = 8 << 20;

/// Rewrites a project in memory. The `unreadable` modules are left alone.
pub(crate) fn run(
    project: &mut Project,
    selection: &Selection<'_>,
    policy: &mut dyn Policy,
    unreadable: &[ModuleId],
) -> RunOutcome {
    if project.modules().any(|module| module.size() > HUGE_MODULE_BYTES) {
        return_freed_memory_at_once();
    }
    let mut left_alone = unreadable.to_vec();
    let mut reasons = Vec::new();
    // Other modules may have built on the edits of one that fails, so all start again without it.
    loop {
        project.freeze(&left_alone);
        policy.start(project);
        let failed = match Attempt::new(project, selection, policy, &left_alone).run() {
            Err(failed) => failed,
            Ok((mut outcome, open)) => match policy.finish(project, &left_alone, &open) {
                Verdict::StartAgain(failed) => failed,
                Verdict::Accept => {
                    outcome.diagnostics.extend(open.into_iter().map(|finding| finding.diagnostic).chain(reasons));
                    return outcome;
                }
            },
        };
        left_alone.extend(failed.iter().map(|failure| failure.module));
        reasons.extend(failed.into_iter().map(|failure| failure.diagnostic));
        project.restore();
    }
}

/// The allocator keeps freed pages for a while. Each pass frees a tree and all its findings, so for a
/// huge module those pages would add a fifth to the peak.
fn return_freed_memory_at_once() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}
