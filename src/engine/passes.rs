//! One attempt at a project: pass after pass, until no codemod has anything left to fix.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::triage::{Doubt, Triage, Triaged};
use super::{Change, ChangeSet, Diagnostic, Halt, Level, Location, Outcome, Partition, guards};
use crate::codemod::{Selection, Stage, Step};
use crate::module::{Access, File, ModuleId, Project, Role};
use crate::rewrite;
use crate::syntax::{MAX_FILE_BYTES, Reading, is_word_character};
use crate::text::{EditSet, FileEdits, FileId};

/// Far more than any settling run needs.
const MAX_PASSES: usize = 100;

type Attempt<T = ()> = Result<T, Vec<Halt>>;

/// Codemods that share their passes.
struct Group<'r> {
    stage: Stage,
    steps: Vec<&'r Step<'r>>,
    /// The revision at which each module was last checked.
    checked: Vec<Option<usize>>,
    /// What the last check of each module left to a person.
    open: FxHashMap<ModuleId, Vec<Diagnostic>>,
}

/// A module that changed, and holds text whose 0.11 meaning is not secured.
pub(super) struct Doubtful {
    pub module: ModuleId,
    /// The first such text.
    pub place: Location,
    pub findings: Vec<Diagnostic>,
}

pub(super) struct Run<'r> {
    project: &'r mut Project,
    groups: Vec<Group<'r>>,
    /// The modules that this run may change.
    active: Vec<ModuleId>,
    /// Grows when a module, or one linked to it, is edited.
    revisions: Vec<usize>,
    doubts: Vec<Vec<Doubt>>,
    /// Modules whose edits belong together.
    ties: Partition,
    fixed: Vec<Diagnostic>,
}

impl<'r> Run<'r> {
    pub fn new(project: &'r mut Project, selection: &'r Selection<'r>, left_alone: &[ModuleId]) -> Self {
        let count = project.modules().count();
        let mut steps: Vec<&Step<'_>> = selection.steps.iter().collect();
        steps.sort_by_key(|step| step.codemod.stage);
        let share =
            |a: &&Step<'_>, b: &&Step<'_>| a.codemod.stage == b.codemod.stage && a.codemod.stage != Stage::Migrate;
        let groups = steps.chunk_by(share).map(|steps| Group {
            stage: steps[0].codemod.stage,
            steps: steps.to_vec(),
            checked: vec![None; count],
            open: FxHashMap::default(),
        });
        let wanted = project.modules().filter(|module| module.files().any(|file| file.access != Access::ReadOnly));
        Self {
            groups: groups.collect(),
            active: wanted.map(|module| module.id).filter(|id| !left_alone.contains(id)).collect(),
            revisions: vec![0; count],
            doubts: vec![Vec::new(); count],
            ties: Partition::new(count),
            fixed: Vec::new(),
            project,
        }
    }

    pub fn finish(mut self) -> Attempt<(Outcome, Vec<Doubtful>)> {
        let is_legacy = |file: &&File| file.tree().reading == Reading::Legacy;
        let read_as_legacy: Vec<FileId> = self.project.files().iter().filter(is_legacy).map(|file| file.id).collect();
        self.once(Stage::Gate)?;
        self.settle(&[Stage::Repair])?;
        self.settle(&[Stage::Normalize])?;
        self.once(Stage::Values)?;
        self.settle(&[Stage::Syntax, Stage::Migrate])?;
        self.settle_as_modern(read_as_legacy)?;
        self.keep_formatted()?;
        self.once(Stage::Audit)?;
        let halts: Vec<Halt> =
            self.active.par_iter().filter_map(|&id| guards::check(self.project.module(id))).collect();
        let doubtful = self.active.iter().filter_map(|&id| self.doubtful(id)).collect();
        if halts.is_empty() { Ok((self.into_outcome(), doubtful)) } else { Err(halts) }
    }

    fn doubtful(&self, module: ModuleId) -> Option<Doubtful> {
        let (file, range) = self.doubts[module.0].first()?.clone();
        let value_keepers = self.groups.iter().filter(|group| group.stage.keeps_values());
        self.project.module(module).files().any(File::is_changed).then(|| Doubtful {
            module,
            place: Location { source: self.project.file(file).source.clone(), range },
            findings: value_keepers.filter_map(|group| group.open.get(&module)).flatten().cloned().collect(),
        })
    }

    fn once(&mut self, stage: Stage) -> Attempt {
        match self.groups.iter().position(|group| group.stage == stage) {
            Some(group) => self.pass(group).map(drop),
            None => Ok(()),
        }
    }

    /// Runs each group of these stages until it is done, and all again while any has work.
    fn settle(&mut self, stages: &[Stage]) -> Attempt {
        let groups: Vec<usize> = (0..self.groups.len()).filter(|&it| stages.contains(&self.groups[it].stage)).collect();
        let mut passes = vec![0; self.groups.len()];
        loop {
            let before: usize = passes.iter().sum();
            for &group in &groups {
                while let edited = self.pass(group)?
                    && !edited.is_empty()
                {
                    passes[group] += 1;
                    if passes[group] > MAX_PASSES {
                        return Err(edited.into_iter().map(|id| self.unsettled(id)).collect());
                    }
                }
            }
            if passes.iter().sum::<usize>() == before {
                return Ok(());
            }
        }
    }

    /// Once its upgrade is recorded, a file that was read as 0.11 did may show more to mend.
    fn settle_as_modern(&mut self, mut files: Vec<FileId>) -> Attempt {
        let project = &mut *self.project;
        files.retain(|&file| project.holders(file).iter().all(|&it| project.module(it).excludes_legacy()));
        for &file in &files {
            project.files_mut([file])[file.index()].read_as_modern();
            project.holders(file).iter().for_each(|holder| self.revisions[holder.0] += 1);
        }
        if files.is_empty() { Ok(()) } else { self.settle(&[Stage::Repair, Stage::Syntax, Stage::Migrate]) }
    }

    fn unsettled(&self, module: ModuleId) -> Halt {
        let culprit = self.fixed.last().and_then(|it| it.codemod.as_deref()).unwrap_or_default();
        guards::halt(
            self.project.module(module),
            &format!("`{culprit}` does not settle: each pass finds more to change"),
        )
    }

    /// Checks the modules that changed since this group last saw them. Returns those that had fixes.
    fn pass(&mut self, index: usize) -> Attempt<Vec<ModuleId>> {
        let group = &mut self.groups[index];
        let is_due = |id: &ModuleId| group.checked[id.0].replace(self.revisions[id.0]) != Some(self.revisions[id.0]);
        let due: Vec<ModuleId> = self.active.iter().copied().filter(is_due).collect();
        let check = |&id: &ModuleId| {
            let mut triage = Triage::new(self.project.module(id), &self.doubts[id.0]);
            group.steps.iter().for_each(|step| triage.check(step));
            if group.stage == Stage::Values {
                triage.withhold_beside_doubts();
            }
            (triage.findings, triage.halts)
        };
        let (findings, halts): (Vec<Vec<Triaged>>, Vec<Vec<Halt>>) = due.par_iter().map(check).unzip();
        if halts.iter().any(|halts| !halts.is_empty()) {
            return Err(halts.into_iter().flatten().collect());
        }
        let mut edits = EditSet::default();
        let mut edited = Vec::new();
        for (id, findings) in due.into_iter().zip(findings) {
            if findings.iter().any(|finding| finding.fix.is_some()) {
                self.revisions[id.0] += 1;
                edited.push(id);
            }
            let open: Vec<Diagnostic> = findings.into_iter().filter_map(|it| self.take(id, it, &mut edits)).collect();
            self.groups[index].open.insert(id, open);
        }
        self.apply(edits.into_files(), self.groups[index].stage >= Stage::Values)?;
        Ok(edited)
    }

    /// Commits a finding's fix, or gives back what is left to say.
    fn take(&mut self, module: ModuleId, finding: Triaged, edits: &mut EditSet) -> Option<Diagnostic> {
        let Triaged { span, mut diagnostic, fix, raises_doubt, is_silent } = finding;
        if let Some(location) = diagnostic.location.as_ref().filter(|_| raises_doubt) {
            for holder in self.project.holders(span.file) {
                self.doubts[holder.0].push((span.file, location.range.clone()));
            }
        }
        let Some(fix) = fix else { return (!is_silent).then_some(diagnostic) };
        if !edits.commit(&fix) {
            // The next pass finds it again. Only after a stage's last pass is this message seen.
            diagnostic.level = Level::Manual;
            diagnostic.help = Some("Another fix changes the same text, so make this one by hand.".into());
            return Some(diagnostic);
        }
        for holder in fix.edits.iter().flat_map(|edit| self.project.holders(edit.span.file)) {
            self.ties.join(module.0, holder.0);
        }
        diagnostic.fixed_in = fix.edits.first().map(|edit| self.project.file(edit.span.file).source.clone());
        self.fixed.push(diagnostic);
        None
    }

    fn keep_formatted(&mut self) -> Attempt {
        let changed = self.project.files().par_iter().filter(|file| file.is_changed());
        let mut edits = EditSet::default();
        for fix in changed.map(rewrite::keep_formatted).collect::<Vec<_>>() {
            edits.commit(&fix);
        }
        self.apply(edits.into_files(), true)
    }

    /// Edits the files and parses them again.
    fn apply(&mut self, mut edits: Vec<FileEdits>, values_are_kept: bool) -> Attempt {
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
            let is_modern = values_are_kept && holders.iter().all(|&it| project.module(it).is_upgrading());
            work.insert(
                edits.file,
                (&*edits, if is_modern { Reading::Modern } else { project.file(edits.file).tree().reading }),
            );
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
        let failures: Vec<_> = project.files_mut(work.keys().copied()).par_iter_mut().filter_map(update).collect();
        let halts = failures.iter().flat_map(|(file, problem, location)| {
            project.holders(*file).iter().map(|&it| guards::halt_at(project.module(it), problem, location.clone()))
        });
        if failures.is_empty() { Ok(()) } else { Err(halts.collect()) }
    }

    fn into_outcome(self) -> Outcome {
        let project = &*self.project;
        let change_set = |members: Vec<usize>| {
            let modules = members.into_iter().map(|index| project.module(ModuleId(index)));
            let modules: Vec<_> = modules.filter(|module| module.files().any(File::is_changed)).collect();
            let mut files: Vec<&File> = modules.iter().flat_map(|it| it.files()).filter(|it| it.is_changed()).collect();
            files.sort_by_key(|file| file.id);
            files.dedup_by_key(|file| file.id);
            let change = |file: &File| Change {
                source: file.source.clone(),
                text: file.shared_text(),
                is_new: file.role == Role::Absent,
            };
            (!files.is_empty()).then(|| ChangeSet {
                modules: modules.iter().map(|module| module.folder().to_owned()).collect(),
                files: files.into_iter().map(change).collect(),
            })
        };
        let open = self.groups.into_iter().flat_map(|group| group.open.into_values().flatten());
        Outcome {
            changes: self.ties.into_groups().into_iter().filter_map(change_set).collect(),
            diagnostics: self.fixed.into_iter().chain(open).collect(),
        }
    }
}
