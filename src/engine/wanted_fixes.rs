//! Narrows a run to some of its fixes, as a quick fix in an editor does.

use std::ops::Range;
use std::path::PathBuf;

use super::policy::{Checked, OpenFinding, Policy, Verdict};
use super::proposals::Proposal;
use crate::codemod::{Attention, Stage};
use crate::module::{File, ModuleId, Project};
use crate::syntax::Reading;
use crate::text::FileId;

/// Paths have their links resolved, and ranges are in the text as it was read.
pub(crate) enum WantedFixes {
    All,
    /// Those that are shown in this file or edit it.
    InFile(PathBuf),
    /// Those whose findings overlap this range.
    Over(PathBuf, Range<usize>),
    /// Those whose findings have just this range.
    At(PathBuf, Range<usize>),
}

impl WantedFixes {
    fn holds(&self, project: &Project, proposal: &Proposal<'_>) -> bool {
        let (shown_in, found) = (&proposal.location.source.path, &proposal.location.range);
        match self {
            Self::All => true,
            Self::InFile(path) => {
                let mut edits = proposal.fix.iter().flat_map(|fix| &fix.edits);
                shown_in == path || edits.any(|edit| project.file(edit.span.file).source.path == *path)
            }
            Self::Over(path, range) => shown_in == path && found.start <= range.end && range.start <= found.end,
            Self::At(path, range) => shown_in == path && found == range,
        }
    }
}

/// Drops the other findings once the inner policy has seen them all, so they get no `tfmod-todo` comment either.
pub(crate) struct OnlyWanted<'w, P> {
    pub inner: P,
    pub wanted: &'w WantedFixes,
}

impl<P: Policy> Policy for OnlyWanted<'_, P> {
    fn start(&mut self, project: &mut Project) {
        self.inner.start(project);
    }

    fn review(&mut self, project: &Project, stage: Stage, checked: &mut [Checked<'_>]) {
        self.inner.review(project, stage, checked);
        for Checked { proposals, .. } in checked {
            proposals
                .retain(|proposal| proposal.attention == Attention::Blocks || self.wanted.holds(project, proposal));
        }
    }

    fn reading(&self, project: &Project, file: &File, stage: Stage) -> Reading {
        self.inner.reading(project, file, stage)
    }

    fn files_to_parse_again(&mut self, project: &Project) -> Vec<FileId> {
        self.inner.files_to_parse_again(project)
    }

    fn finish(&mut self, project: &mut Project, left_alone: &[ModuleId], open: &[OpenFinding]) -> Verdict {
        self.inner.finish(project, left_alone, open)
    }
}
