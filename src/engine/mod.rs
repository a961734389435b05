//! Runs codemods over projects in passes, and guards the result. Writes nothing.

mod guards;
mod ignore_comments;
mod ignored;
mod linked_files;
mod outcome;
mod partition;
mod passes;
mod policy;
mod proposals;
mod schedule;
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
use passes::{Attempt, CodemodGroup, OrFailed};
use schedule::Schedule;

/// Above this size, memory matters more than the last few percent of speed.
const HUGE_MODULE_BYTES: usize = 8 << 20;

/// A project on its way through attempts, until one is accepted.
pub(crate) struct ProjectJob<'p, P> {
    project: &'p mut Project,
    policy: P,
    left_alone: Vec<ModuleId>,
    reasons: Vec<Diagnostic>,
    accepted: Option<RunOutcome>,
}

/// Rewrites projects in memory, each independently of the others. Returns their outcomes in the same order.
pub(crate) fn run<P: Policy>(mut jobs: Vec<ProjectJob<'_, P>>, selection: &Selection<'_>) -> Vec<RunOutcome> {
    if jobs.iter().any(|job| job.project.modules().any(|module| module.size() > HUGE_MODULE_BYTES)) {
        return_freed_memory_at_once();
    }
    let groups = CodemodGroup::all_of(selection);
    loop {
        let mut open: Vec<&mut ProjectJob<'_, P>> = jobs.iter_mut().filter(|job| job.accepted.is_none()).collect();
        if open.is_empty() {
            return jobs.into_iter().filter_map(|job| job.accepted).collect();
        }
        let results = Schedule::new(&groups, open.iter_mut().map(|job| job.attempt(&groups))).run(selection.wanted);
        open.into_iter().zip(results).for_each(|(job, result)| job.judge(result));
    }
}

impl<'p, P: Policy> ProjectJob<'p, P> {
    /// The `unreadable` modules are left alone.
    pub fn new(project: &'p mut Project, policy: P, unreadable: &[ModuleId]) -> Self {
        Self { project, policy, left_alone: unreadable.to_vec(), reasons: Vec::new(), accepted: None }
    }

    fn attempt<'r>(&'r mut self, groups: &'r [CodemodGroup<'r>]) -> Attempt<'r> {
        self.project.freeze(&self.left_alone);
        self.policy.start(self.project);
        Attempt::new(self.project, groups, &mut self.policy, &self.left_alone)
    }

    fn judge(&mut self, result: OrFailed<(RunOutcome, Vec<OpenFinding>)>) {
        let failed = match result {
            Err(failed) => failed,
            Ok((mut outcome, open)) => match self.policy.finish(self.project, &self.left_alone, &open) {
                Verdict::StartAgain(failed) => failed,
                Verdict::Accept => {
                    outcome.diagnostics.extend(open.into_iter().map(|finding| finding.diagnostic));
                    outcome.diagnostics.append(&mut self.reasons);
                    self.accepted = Some(outcome);
                    return;
                }
            },
        };
        // Other modules may have built on the edits of one that fails, so all start again without it.
        self.left_alone.extend(failed.iter().map(|failure| failure.module));
        self.reasons.extend(failed.into_iter().map(|failure| failure.diagnostic));
        self.project.restore();
    }
}

/// The allocator keeps freed pages for a while. Each pass frees a tree and all its findings, so for a
/// huge module those pages would add a fifth to the peak.
fn return_freed_memory_at_once() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}
