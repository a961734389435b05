//! Keeps fixes from erasing a 0.11 meaning that the run does not write down.
//!
//! A value is *ambiguous* where 0.11 and 1.x read its text differently, and this run does not respell
//! it: the module's dialect is unknown, the codemod for it was not chosen, or its file cannot be edited.
//! Such a value is reported, and the fixes that would make it look modern are not applied.

use std::collections::BTreeSet;
use std::ops::Range;

use super::later_upgrade::{self, AmbiguousModule};
use super::state::{self, LegacyState, UpgradeProgress};
use super::{newer_syntax, rereading};
use crate::codemod::{Codemod, Modernizes, Role, Selection, Stage};
use crate::engine::{Checked, Location, OpenFinding, Policy, ProjectJob, Proposal, Verdict};
use crate::module::{Dialect, File, Module, ModuleId, Project};
use crate::syntax::{Node, Reading};
use crate::text::{Coverage, FileId, Span};

const SAY_THE_VERSION: &str = "The module could be written for Terraform 0.11 or for a later one, which read this \
                               differently. Say which with `--from 0.11` or `--from 1.0`.";
const SHARES_A_VALUE: &str = "Not changed, because another part of this value means different things in Terraform 0.11 \
                              and 1.x. Run all of `upgrade`, with `--from`.";
const IGNORED_FOR_GOOD: &str = "A `tfmod-ignore` comment keeps this fix out, and once the upgrade is recorded no run \
                                offers it again. Check that the code means what you want on Terraform 1.x.";

/// The codemods that must look at the code, chosen or not, to find the ambiguous values in it.
pub(crate) fn checks_needed_by<'c>(chosen: &[&Codemod], all: &'c [Codemod]) -> Vec<&'c Codemod> {
    // What one codemod that keeps values writes is modern text, which the others no longer touch.
    let needs_checks = |codemod: &&Codemod| erases_meaning(codemod) || codemod.stage == Stage::Values;
    if !chosen.iter().any(needs_checks) {
        return Vec::new();
    }
    all.iter().filter(|codemod| codemod.stage.keeps_values()).collect()
}

fn erases_meaning(codemod: &Codemod) -> bool {
    matches!(codemod.modernizes, Modernizes::Expression | Modernizes::Module)
}

/// A range of a file's text as it was read.
type OriginalRange = (FileId, Range<usize>);

pub(crate) struct KeepOldValues<'s> {
    selection: &'s Selection<'s>,
    /// The same selection with all of `upgrade` in it, which a user runs next.
    full_upgrade: Option<&'s Selection<'s>>,
    purpose: RunPurpose,
    /// The ambiguous values that earlier passes found in each module.
    ambiguous: Vec<Vec<OriginalRange>>,
    parsed_as_hcl1: Vec<FileId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RunPurpose {
    UsersRun,
    /// It only shows what a later run would write, so its result needs no checking in turn.
    Simulation,
}

impl<'s> KeepOldValues<'s> {
    pub fn new(selection: &'s Selection<'s>, full_upgrade: Option<&'s Selection<'s>>) -> Self {
        Self {
            selection,
            full_upgrade,
            purpose: RunPurpose::UsersRun,
            ambiguous: Vec::new(),
            parsed_as_hcl1: Vec::new(),
        }
    }

    /// The run keeps every 0.11 value, and then declares the module modern.
    fn upgrades(&self) -> bool {
        let codemods = &self.selection.codemods;
        codemods.iter().any(|selected| selected.codemod.modernizes == Modernizes::Module)
            && codemods.iter().all(|selected| selected.role == Role::Chosen)
    }

    fn could_erase_meaning(&self) -> bool {
        self.selection.codemods.iter().any(|selected| erases_meaning(selected.codemod))
    }

    /// Holds back what is not safe among one module's proposals, and returns the new ambiguous values.
    fn review_module(&self, module: Module<'_>, stage: Stage, proposals: &mut Vec<Proposal<'_>>) -> Vec<OriginalRange> {
        let known = &self.ambiguous[module.id.0];
        if stage.keeps_values() && module.upgrade() == UpgradeProgress::InThisRun {
            proposals
                .iter_mut()
                .filter(|proposal| proposal.is_ignored)
                .for_each(|proposal| proposal.warn_instead(IGNORED_FOR_GOOD));
        }
        proposals.retain(|proposal| !proposal.is_ignored);

        // These fixes are skipped without a message, as the ambiguous value in them is already reported.
        if !known.is_empty() {
            let known = known.iter().map(|(file, range)| (*file, range.start)..(*file, range.end)).collect();
            proposals.retain(|proposal| !would_hide(module, proposal, &known));
        }

        if matches!(stage, Stage::Migrate | Stage::Command) {
            for proposal in proposals.iter_mut() {
                hold_back_if_too_new(module.project(), proposal);
            }
        }

        let mut is_ambiguous: Vec<bool> =
            proposals.iter_mut().map(|proposal| hold_back_if_unsure(module, proposal)).collect();
        if stage == Stage::Values {
            hold_back_in_same_value(module, proposals, known, &mut is_ambiguous);
        }
        let found = proposals.iter().zip(is_ambiguous).filter(|(_, is_ambiguous)| *is_ambiguous);
        let found = found.map(|(proposal, _)| (proposal.span.file, proposal.location.range.clone())).collect();

        // Where no chosen codemod could erase a meaning, there is nothing to warn of.
        if !self.could_erase_meaning() {
            proposals.retain(|proposal| proposal.selected.role == Role::Chosen);
        }
        found
    }

    fn ambiguous_module(&self, module: Module<'_>, open: &[OpenFinding]) -> Option<AmbiguousModule> {
        let (file, range) = self.ambiguous[module.id.0].first()?.clone();
        if !module.files().any(File::is_changed) {
            return None;
        }
        let own = &open[open.partition_point(|finding| finding.module < module.id)..];
        let own =
            own.iter().take_while(|finding| finding.module == module.id).filter(|finding| finding.stage.keeps_values());
        Some(AmbiguousModule {
            module: module.id,
            first_value: Location { source: module.project().file(file).source.clone(), range },
            findings: own.map(|finding| finding.diagnostic.clone()).collect(),
        })
    }
}

impl Policy for KeepOldValues<'_> {
    fn start(&mut self, project: &mut Project) {
        LegacyState::of_mut(project).run_upgrades = self.upgrades();
        state::parse_as_written(project);
        state::find_whole_modules(project);
        self.ambiguous = vec![Vec::new(); project.modules().count()];
        let files = project.files().iter().filter(|file| file.tree().reading == Reading::Hcl1);
        self.parsed_as_hcl1 = files.map(|file| file.id).collect();
    }

    fn review(&mut self, project: &Project, stage: Stage, checked: &mut [Checked<'_>]) {
        let review = |checked: &mut Checked<'_>| {
            self.review_module(project.module(checked.module), stage, &mut checked.proposals)
        };
        let found: Vec<OriginalRange> = checked.iter_mut().flat_map(review).collect();
        for (file, range) in found {
            for holder in project.holders(file) {
                self.ambiguous[holder.0].push((file, range.clone()));
            }
        }
    }

    fn reading(&self, project: &Project, file: &File, stage: Stage) -> Reading {
        let is_upgraded = |&holder: &ModuleId| project.module(holder).upgrade() == UpgradeProgress::InThisRun;
        let has_modern_meaning = stage >= Stage::Values && project.holders(file.id).iter().all(is_upgraded);
        if has_modern_meaning { Reading::Hcl2 } else { file.tree().reading }
    }

    fn files_to_parse_again(&mut self, project: &Project) -> Vec<FileId> {
        let mut files = std::mem::take(&mut self.parsed_as_hcl1);
        files.retain(|&file| project.holders(file).iter().all(|&holder| project.module(holder).requires_modern()));
        files
    }

    fn finish(&mut self, project: &mut Project, left_alone: &[ModuleId], open: &[OpenFinding]) -> Verdict {
        // The next attempt writes only what both dialects read the same.
        if rereading::mark_unrecorded_upgrades(project) || rereading::mark_unclear_dialects(project) {
            return Verdict::StartAgain(Vec::new());
        }
        if self.purpose == RunPurpose::Simulation {
            return Verdict::Accept;
        }

        let ambiguous = project.modules().filter_map(|module| self.ambiguous_module(module, open)).collect();
        let next_run = self.could_erase_meaning().then(|| self.full_upgrade.unwrap_or(self.selection));
        let simulate = next_run.map(|selection| {
            move |later: &mut Project| {
                let policy = KeepOldValues { purpose: RunPurpose::Simulation, ..KeepOldValues::new(selection, None) };
                crate::engine::run(vec![ProjectJob::new(later, policy, left_alone)], selection);
            }
        });
        let stopped = later_upgrade::modules_at_risk(project, ambiguous, simulate);
        if stopped.is_empty() { Verdict::Accept } else { Verdict::StartAgain(stopped) }
    }
}

/// Holds back a fix after which Terraform 0.11 could no longer read a module that is still on it.
fn hold_back_if_too_new(project: &Project, proposal: &mut Proposal<'_>) {
    // The codemods of `upgrade` are there to write modern code.
    if proposal.selected.names.contains(&super::PRESET) {
        return;
    }
    let Some(fix) = &proposal.fix else { return };
    let Some(what) = newer_syntax::added_by(project, fix) else { return };
    let upgrade = match proposal.selected.codemod.stage {
        Stage::Command => "Run `tfmod apply --codemod upgrade` first",
        _ => "Put `upgrade` in `--codemod` too",
    };
    proposal.hold_back(format!(
        "This needs {what}, which Terraform 0.11 cannot read. {upgrade}, or make the change by hand."
    ));
}

/// Whether the proposal would make one of the `ambiguous` values look modern.
fn would_hide(module: Module<'_>, proposal: &Proposal<'_>, ambiguous: &Coverage<(FileId, usize)>) -> bool {
    let is_ambiguous = |span: Span| {
        let Range { start, end } = module.file_of(span).original_range(span.range());
        ambiguous.overlaps((span.file, start)..(span.file, end))
    };
    match proposal.selected.codemod.modernizes {
        Modernizes::Nothing => false,
        Modernizes::MovedValues => proposal.fix.iter().flat_map(|fix| &fix.edits).any(|edit| is_ambiguous(edit.span)),
        Modernizes::Expression => {
            // One modern part makes a whole string modern.
            let string = module.path_to(proposal.span).filter_map(Node::expr).find(|expr| expr.as_template().is_some());
            is_ambiguous(string.map_or(proposal.span, |string| string.span))
        }
        Modernizes::Module => true,
    }
}

/// Holds back a fix that needs a known dialect or was not asked for. Returns whether its value is ambiguous.
fn hold_back_if_unsure(module: Module<'_>, proposal: &mut Proposal<'_>) -> bool {
    let codemod = proposal.selected.codemod;
    let keeps_values = codemod.stage.keeps_values();
    let needs_dialect = (keeps_values && !proposal.is_right_in_any_version)
        || (module.file_of(proposal.span).has_two_shapes && proposal.fix.is_some());
    if needs_dialect && module.dialect() == Dialect::Unknown {
        proposal.hold_back(SAY_THE_VERSION);
        proposal.cure = Some(crate::codemod::Flag::FromTerraform);
        return true;
    }
    if proposal.selected.role == Role::CheckOnly {
        let name = &codemod.name;
        proposal.hold_back(format!("Add `{name}` to `--codemod`, or use `upgrade`, so that this keeps its value."));
    }
    // An upgrade that is under way must be recorded, or the next would respell its strings again.
    keeps_values && proposal.obstacle.is_some() && module.upgrade() != UpgradeProgress::InThisRun
}

/// An argument that is partly rewritten no longer reads as 0.11's, which would hide the rest from the next run.
fn hold_back_in_same_value(
    module: Module<'_>,
    proposals: &mut [Proposal<'_>],
    known: &[OriginalRange],
    is_ambiguous: &mut [bool],
) {
    let new = proposals.iter().zip(&*is_ambiguous).filter(|(_, is_ambiguous)| **is_ambiguous);
    let new = new.map(|(proposal, _)| (proposal.span.file, proposal.location.range.start));
    let starts: BTreeSet<_> = new.chain(known.iter().map(|(file, range)| (*file, range.start))).collect();
    if starts.is_empty() {
        return;
    }
    for (proposal, is_ambiguous) in proposals.iter_mut().zip(is_ambiguous) {
        if proposal.fix.is_none() || proposal.obstacle.is_some() {
            continue;
        }
        let Some(argument) = module.owner(proposal.span) else { continue };
        let (file, range) = (argument.span.file, module.file_of(argument).original_range(argument.span.range()));
        if starts.range((file, range.start)..(file, range.end)).next().is_some() {
            proposal.hold_back(SHARES_A_VALUE);
            *is_ambiguous = true;
        }
    }
}
