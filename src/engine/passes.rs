//! One attempt at a project, and what each of its passes does.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::outcome::{ChangeSet, Diagnostic, FileChange, LeftAlone, Level, Location, RunOutcome};
use super::partition::Partition;
use super::policy::{Checked, OpenFinding, Policy};
use super::proposals::{self, Proposal};
use super::{guards, linked_files, todo_comments};
use crate::codemod::{Attention, SelectedCodemod, Selection, Stage, Wanted};
use crate::module::{Access, EditKind, File, ModuleId, Project};
use crate::rewrite;
use crate::syntax::{MAX_FILE_BYTES, is_word_character};
use crate::text::{EditSet, FileEdits};

/// Far more than any settling run needs.
const MAX_PASSES: usize = 100;

pub(super) type OrFailed<T = ()> = Result<T, Vec<LeftAlone>>;

/// Codemods that share their passes.
pub(super) struct CodemodGroup<'r> {
    pub stage: Stage,
    codemods: Vec<&'r SelectedCodemod<'r>>,
}

impl<'r> CodemodGroup<'r> {
    /// In the order of their stages.
    pub fn all_of(selection: &'r Selection<'r>) -> Vec<Self> {
        let mut codemods: Vec<&SelectedCodemod<'_>> = selection.codemods.iter().collect();
        codemods.sort_by_key(|selected| selected.codemod.stage);
        let groups = codemods.chunk_by(|a, b| a.codemod.stage == b.codemod.stage && a.codemod.stage != Stage::Migrate);
        groups.map(|group| Self { stage: group[0].codemod.stage, codemods: group.to_vec() }).collect()
    }
}

/// How far one group has come in one project.
struct GroupProgress {
    /// The revision at which each module was last checked.
    checked: SmallVec<[Option<u32>; 2]>,
    /// What the last check of each module left to a person.
    open: FxHashMap<ModuleId, Vec<Diagnostic>>,
    passes_with_fixes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PassResult {
    Settled,
    Fixed,
}

pub(super) struct Attempt<'r> {
    project: &'r mut Project,
    policy: &'r mut dyn Policy,
    groups: &'r [CodemodGroup<'r>],
    /// One for each group.
    progress: Vec<GroupProgress>,
    /// The modules that this run may change.
    active: SmallVec<[ModuleId; 2]>,
    /// Grows when a module, or one linked to it, is edited.
    revisions: SmallVec<[u32; 4]>,

    /// Modules whose edits belong together.
    ties: Partition,
    /// Modules that share a file, directly or through others.
    linked: Partition,
    /// Modules with a fix whose text may hold a secret.
    private: FxHashSet<usize>,
    fixed: Vec<Diagnostic>,
}

impl<'r> Attempt<'r> {
    pub fn new(
        project: &'r mut Project,
        groups: &'r [CodemodGroup<'r>],
        policy: &'r mut dyn Policy,
        left_alone: &[ModuleId],
    ) -> Self {
        let count = project.modules().count();
        let unchecked =
            |_| GroupProgress { checked: smallvec![None; count], open: FxHashMap::default(), passes_with_fixes: 0 };
        let mut linked = Partition::new(count);
        for holders in project.files().iter().map(|file| project.holders(file.id)) {
            holders.windows(2).for_each(|pair| linked.join(pair[0].0, pair[1].0));
        }
        let editable =
            project.modules().filter(|module| module.all_files().any(|file| file.access != Access::ReadOnly));
        Self {
            groups,
            progress: groups.iter().map(unchecked).collect(),
            active: editable.map(|module| module.id).filter(|id| !left_alone.contains(id)).collect(),
            revisions: smallvec![0; count],
            policy,
            ties: Partition::new(count),
            linked,
            private: FxHashSet::default(),
            fixed: Vec::new(),
            project,
        }
    }

    /// Parses the files that were HCL1, and that the fixes have made HCL2. Returns whether there were any.
    pub fn parse_as_hcl2(&mut self) -> bool {
        let project = &mut *self.project;
        let files = self.policy.files_to_parse_again(project);
        for &file in &files {
            project.files_mut([file], EditKind::Code)[file.index()].read_as_hcl2();
            project.holders(file).iter().for_each(|holder| self.revisions[holder.0] += 1);
        }
        !files.is_empty()
    }

    pub fn check_guards(&self) -> OrFailed {
        let project = &*self.project;
        let failed: Vec<LeftAlone> =
            self.active.par_iter().filter_map(|&id| guards::check(project.module(id))).collect();
        if failed.is_empty() { Ok(()) } else { Err(failed) }
    }

    fn unsettled(&self, module: ModuleId) -> LeftAlone {
        let is_here = |fix: &&Diagnostic| {
            let mut files = self.project.module(module).all_files();
            files.any(|file| fix.location.as_ref().is_some_and(|location| location.source.path == file.source.path))
        };
        let culprit = self
            .fixed
            .iter()
            .rfind(is_here)
            .or(self.fixed.last())
            .and_then(|fix| fix.codemod.as_deref())
            .unwrap_or_default();
        LeftAlone::by_fault(
            self.project.module(module),
            &format!("`{culprit}` does not settle: each pass finds more to change"),
        )
    }

    /// Checks the modules that changed since this group last saw them, and applies its fixes.
    pub fn pass(&mut self, index: usize) -> OrFailed<PassResult> {
        let due = self.due_modules(index);
        if due.is_empty() {
            return Ok(PassResult::Settled);
        }
        let (project, codemods, open) = (&*self.project, &self.groups[index].codemods, &mut self.progress[index].open);
        if !open.is_empty() {
            due.iter().for_each(|module| drop(open.remove(module)));
        }
        let check = |&module: &ModuleId| {
            proposals::check(project.module(module), codemods).map(|proposals| Checked { module, proposals })
        };
        let is_clean =
            |result: &Result<Checked<'_>, _>| result.as_ref().is_ok_and(|checked| checked.proposals.is_empty());
        // Most projects have one module and many passes, and most passes find nothing.
        let results = match &due[..] {
            [only] => match check(only) {
                result if is_clean(&result) => return Ok(PassResult::Settled),
                result => vec![result],
            },
            _ => due.par_iter().map(check).collect(),
        };
        let edited = if results.iter().all(is_clean) { Vec::new() } else { self.take_all(index, results)? };
        if edited.is_empty() {
            return Ok(PassResult::Settled);
        }
        self.progress[index].passes_with_fixes += 1;
        if self.progress[index].passes_with_fixes > MAX_PASSES {
            return Err(edited.into_iter().map(|id| self.unsettled(id)).collect());
        }
        Ok(PassResult::Fixed)
    }

    /// Applies the fixes that a group has found, and keeps its other findings. Returns the modules that had fixes.
    fn take_all(&mut self, index: usize, results: Vec<Result<Checked<'r>, Box<LeftAlone>>>) -> OrFailed<Vec<ModuleId>> {
        let (project, stage) = (&*self.project, self.groups[index].stage);
        let (mut checked, mut failed) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(module) => checked.push(module),
                Err(crash) => failed.push(*crash),
            }
        }

        self.policy.review(project, stage, &mut checked);
        for Checked { module, proposals } in &mut checked {
            proposals.retain(|proposal| !proposal.is_ignored);
            let blocking = proposals.extract_if(.., |proposal| proposal.attention == Attention::Blocks);
            failed.extend(blocking.map(|proposal| LeftAlone { module: *module, diagnostic: proposal.decide().1 }));
        }
        if !failed.is_empty() {
            return Err(failed);
        }

        linked_files::hold_back_disputed_fixes(project, &mut checked);

        let mut edits = EditSet::default();
        let mut edited = Vec::new();
        self.fixed.reserve(checked.iter().map(|checked| checked.proposals.len()).sum());
        for Checked { module, proposals } in checked {
            if proposals.iter().any(|proposal| proposal.fix.is_some() && proposal.obstacle.is_none()) {
                self.revisions[module.0] += 1;
                edited.push(module);
            }
            let open: Vec<Diagnostic> =
                proposals.into_iter().filter_map(|proposal| self.take(module, proposal, &mut edits)).collect();
            if !open.is_empty() {
                self.progress[index].open.insert(module, open);
            }
        }
        self.apply(edits.into_files(), stage, EditKind::Code)?;
        Ok(edited)
    }

    /// The modules that a group must check, which then count as checked.
    fn due_modules(&mut self, index: usize) -> SmallVec<[ModuleId; 4]> {
        let checked = &mut self.progress[index].checked;
        let mut is_stale = |id: &&ModuleId| checked[id.0].replace(self.revisions[id.0]) != Some(self.revisions[id.0]);
        if let [only] = &self.active[..] {
            return if is_stale(&only) { smallvec![*only] } else { SmallVec::new() };
        }
        // Modules that share a file must agree on its edits, so they are checked together.
        let mut stale: SmallVec<[usize; 4]> =
            self.active.iter().filter(is_stale).map(|id| self.linked.leader(id.0)).collect();
        stale.sort_unstable();
        self.active.iter().copied().filter(|id| stale.binary_search(&self.linked.leader(id.0)).is_ok()).collect()
    }

    /// Commits a proposal's fix, or gives back what is left to say.
    fn take(&mut self, module: ModuleId, proposal: Proposal<'_>, edits: &mut EditSet) -> Option<Diagnostic> {
        let (fix, mut diagnostic) = proposal.decide();
        let Some(fix) = fix else { return Some(diagnostic) };
        if !edits.commit(&fix) {
            // The next pass finds it again. Only after a stage's last pass is this message seen.
            diagnostic.level = Level::Manual;
            diagnostic.help = Some("Another fix changes the same text, so make this one by hand.".into());
            return Some(diagnostic);
        }
        for holder in fix.edits.iter().flat_map(|edit| self.project.holders(edit.span.file)) {
            self.ties.join(module.0, holder.0);
        }
        if fix.is_private() {
            self.private.insert(module.0);
        }
        diagnostic.fixed_in = fix.edits.first().map(|edit| self.project.file(edit.span.file).source.clone());
        self.fixed.push(diagnostic);
        None
    }

    pub fn keep_formatted(&mut self) -> OrFailed {
        if !self.project.files().iter().any(File::is_changed) {
            return Ok(());
        }
        // Text that a command moves to a new file keeps its layout, unless it comes from a formatted file.
        let is_command = self.groups.iter().any(|group| group.stage == Stage::Command);
        let changed = || self.project.files().par_iter().filter(|file| file.is_changed());
        let keeps_new_files =
            is_command && changed().any(|file| !file.exists) && !changed().all(rewrite::was_formatted);
        let changed = changed().filter(|file| file.exists || !keeps_new_files);
        let mut edits = EditSet::default();
        for fix in changed.map(rewrite::keep_formatted).collect::<Vec<_>>() {
            edits.commit(&fix);
        }
        self.apply(edits.into_files(), Stage::Syntax, EditKind::BlanksBetweenTokens)
    }

    /// Reports the steps that earlier runs left as comments, and leaves comments for those of this run.
    pub fn keep_steps_open(&mut self, wanted: Wanted) -> OrFailed {
        let codemods = || self.groups.iter().flat_map(|group| &group.codemods).copied();
        if !codemods().any(|selected| selected.codemod.leaves_todo_comments()) {
            return Ok(());
        }
        let is_selected = |name: &str| codemods().any(|selected| *selected.name == *name);
        let mut lists = vec![&mut self.fixed];
        lists.extend(self.progress.iter_mut().flat_map(|group| group.open.values_mut()));
        let is_step = |diagnostic: &Diagnostic| diagnostic.level.needs_person();
        let steps: Vec<&Diagnostic> =
            lists.iter().flat_map(|list| list.iter()).filter(|diagnostic| is_step(diagnostic)).collect();
        let todos = todo_comments::compare(self.project, is_selected, &steps);

        let mut positions = 0..;
        for list in lists {
            list.retain(|diagnostic| {
                !is_step(diagnostic) || positions.next().is_none_or(|at| !todos.repeated.contains(&at))
            });
        }
        if let Some(group) = self.progress.last_mut() {
            for (module, diagnostic) in todos.reported {
                group.open.entry(module).or_default().push(diagnostic);
            }
        }
        if wanted == Wanted::Counts {
            Ok(())
        } else {
            self.apply(todos.edits.into_files(), Stage::Syntax, EditKind::Code)
        }
    }

    /// Edits the files and parses them again.
    fn apply(&mut self, mut edits: Vec<FileEdits>, stage: Stage, kind: EditKind) -> OrFailed {
        if edits.is_empty() {
            return Ok(());
        }
        let project = &mut *self.project;
        let mut work = FxHashMap::default();
        for edits in &mut edits {
            // HCL1 needs nothing between two items, as in `a = "x"b = 1`.
            let file = project.file(edits.file);
            edits.keep_apart(file.text(), is_word_character, |offset| file.body().items_touch_at(offset));
            let holders = project.holders(edits.file);
            for module in holders.iter().flat_map(|&holder| project.neighbours(holder).chain([holder])) {
                self.revisions[module.0] += 1;
            }
            work.insert(edits.file, (&*edits, self.policy.reading(project, file, stage)));
        }
        let update = |file: &mut File| {
            let (edits, reading) = work.get(&file.id)?;
            let (text, offsets) = edits.apply(file.text());
            if text.len() > 2 * MAX_FILE_BYTES {
                return Some((file.id, "the result would be too large".to_owned(), Location::of(file, 0..0)));
            }
            let error = file.update(text, offsets, *reading).err()?;
            Some((file.id, format!("the result would not parse ({error})"), Location::of(file, error.range)))
        };
        let files = project.files_mut(work.keys().copied(), kind);
        let failures: Vec<_> = match work.len() {
            // To share work out costs more than most edits do.
            1 => files.iter_mut().filter_map(update).collect(),
            _ => files.par_iter_mut().filter_map(update).collect(),
        };
        let failed = failures.iter().flat_map(|(file, problem, location)| {
            project
                .holders(*file)
                .iter()
                .map(|&holder| LeftAlone::by_fault(project.module(holder), problem).at(location.clone()))
        });
        if failures.is_empty() { Ok(()) } else { Err(failed.collect()) }
    }

    pub fn into_outcome(self) -> (RunOutcome, Vec<OpenFinding>) {
        let project = &*self.project;
        let change_set = |members: Vec<usize>| {
            let is_private = members.iter().any(|member| self.private.contains(member));
            let modules = members.into_iter().map(|index| project.module(ModuleId(index)));
            let modules: Vec<_> = modules.filter(|module| module.all_files().any(File::is_changed)).collect();
            let mut files: Vec<&File> =
                modules.iter().flat_map(|module| module.all_files()).filter(|file| file.is_changed()).collect();
            files.sort_by_key(|file| file.id);
            files.dedup_by_key(|file| file.id);

            (!files.is_empty()).then(|| ChangeSet {
                modules: modules
                    .iter()
                    .filter(|module| module.configuration().next().is_some() || module.other_files().next().is_none())
                    .map(|module| module.folder().to_owned())
                    .collect(),
                files: files.into_iter().map(FileChange::of).collect(),
                is_private,
            })
        };
        let mut open = Vec::new();
        for (&CodemodGroup { stage, .. }, progress) in self.groups.iter().zip(self.progress) {
            for (module, diagnostics) in progress.open {
                open.extend(diagnostics.into_iter().map(|diagnostic| OpenFinding { module, stage, diagnostic }));
            }
        }
        open.sort_by_key(|finding| finding.module);
        let has_changes = project.files().iter().any(File::is_changed);
        let sets = if has_changes { self.ties.into_groups() } else { Vec::new() };
        let changes = sets.into_iter().filter_map(change_set).collect();
        (RunOutcome { changes, diagnostics: self.fixed }, open)
    }
}
