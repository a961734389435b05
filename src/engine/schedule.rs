//! The order of the passes. Several projects go through it together, so that the code and the rules of a pass are
//! still in the processor's caches for all but the first. Each gets the result that it would get alone, as a pass does
//! nothing in a project that has not changed since the last one.

use super::outcome::{LeftAlone, RunOutcome};
use super::passes::{Attempt, CodemodGroup, OrFailed, PassResult};
use super::policy::OpenFinding;
use crate::codemod::{Stage, Wanted};

pub(super) struct Schedule<'r> {
    groups: &'r [CodemodGroup<'r>],
    /// One that has failed takes no further part.
    attempts: Vec<Result<Attempt<'r>, Vec<LeftAlone>>>,
}

impl<'r> Schedule<'r> {
    pub fn new(groups: &'r [CodemodGroup<'r>], attempts: impl Iterator<Item = Attempt<'r>>) -> Self {
        Self { groups, attempts: attempts.map(Ok).collect() }
    }

    /// Returns, for each attempt, the changes with their messages, and the findings that were not fixed.
    pub fn run(mut self, wanted: Wanted) -> Vec<OrFailed<(RunOutcome, Vec<OpenFinding>)>> {
        self.once(Stage::Gate);
        self.settle(&[Stage::Repair]);
        self.settle(&[Stage::Normalize]);
        self.once(Stage::Values);
        self.settle(&[Stage::Syntax, Stage::Migrate]);
        // A file that the fixes have made HCL2 may show more to mend once it is parsed as such.
        self.parse_again_and_settle();
        self.once(Stage::Command);
        if wanted == Wanted::Changes {
            self.each(Attempt::keep_formatted);
        }
        self.once(Stage::Audit);
        self.each(|attempt| attempt.keep_steps_open(wanted));
        if wanted == Wanted::Changes {
            self.each(|attempt| attempt.check_guards());
        }
        self.attempts.into_iter().map(|attempt| attempt.map(Attempt::into_outcome)).collect()
    }

    fn once(&mut self, stage: Stage) {
        if let Some(group) = self.groups.iter().position(|group| group.stage == stage) {
            self.pass(group);
        }
    }

    /// Runs each group of these stages until it is done, and all again while any has work.
    fn settle(&mut self, stages: &[Stage]) {
        let mut has_work = true;
        while std::mem::take(&mut has_work) {
            for (position, _) in self.groups.iter().enumerate().filter(|(_, group)| stages.contains(&group.stage)) {
                while self.pass(position) == PassResult::Fixed {
                    has_work = true;
                }
            }
        }
    }

    /// This is rare, and the earlier stages must not come back to the other projects, so each goes alone.
    fn parse_again_and_settle(&mut self) {
        for position in 0..self.attempts.len() {
            if self.attempts[position].as_mut().is_ok_and(|attempt| attempt.parse_as_hcl2()) {
                let mut alone = Self { groups: self.groups, attempts: vec![self.attempts.remove(position)] };
                alone.settle(&[Stage::Repair, Stage::Syntax, Stage::Migrate]);
                self.attempts.splice(position..position, alone.attempts);
            }
        }
    }

    fn pass(&mut self, group: usize) -> PassResult {
        let mut result = PassResult::Settled;
        self.each(|attempt| {
            result = result.max(attempt.pass(group)?);
            Ok(())
        });
        result
    }

    fn each(&mut self, mut step: impl FnMut(&mut Attempt<'r>) -> OrFailed) {
        for slot in &mut self.attempts {
            if let Ok(attempt) = slot
                && let Err(failed) = step(attempt)
            {
                *slot = Err(failed);
            }
        }
    }
}
