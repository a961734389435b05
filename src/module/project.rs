//! Modules that call one another or share files, and so are rewritten together.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::indexes::Indexes;
use super::memo::Memo;
use super::terragrunt::{Unit, UnitIndex, UnitSource};
use super::{Access, Dialect, File, FileKind, LooseUsers, Spelling, Syntax, Version};
use crate::schema::Schemas;
use crate::syntax::{Expr, Item, Reading};
use crate::text::{FileId, Span};

/// A project with at most this much text keeps its first trees through edits. A larger one parses the old text again
/// where it needs that, so that it never holds two trees of everything.
const SMALL_PROJECT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ModuleId(pub usize);

/// Tells which language each module of a project is in. `legacy/` implements it.
pub(crate) trait Dialects: Any + Send + Sync {
    fn dialect(&self, module: Module<'_>) -> Dialect;
    /// The dialect, unless it is being worked out right now.
    fn known_dialect(&self, module: ModuleId) -> Option<Dialect>;
    fn syntax(&self, module: Module<'_>) -> Syntax;
    fn spelling(&self, module: Module<'_>) -> &'static dyn Spelling;
    /// Works out what depends on the text as it was read, unless that is done already.
    fn settle(&self, project: &Project);
    /// Drops what was derived from the text of a module that is being edited.
    fn forget(&mut self, module: ModuleId);
}

/// A read-only view of one module.
#[derive(Clone, Copy)]
pub(crate) struct Module<'a> {
    pub(super) project: &'a Project,
    pub id: ModuleId,
    /// The block whose loops and `each` are in scope for an expression that is a copy, and so is in no file.
    pub copied_block: Option<&'a Item<'a>>,
}

impl<'a> Module<'a> {
    pub(super) fn data(self) -> &'a ModuleData {
        &self.project.modules[self.id.0]
    }

    /// Works out a fact about this module once, and again after one of its files or tests has changed.
    pub fn remembered<T: Any + Send + Sync>(self, work_out: impl FnOnce() -> T) -> &'a T {
        self.data().memo.get_or_init(work_out)
    }
}

/// What an edit to a file may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EditKind {
    Code,
    BlanksBetweenTokens,
}

/// Names an expression without borrowing it, until its file changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ExprId {
    pub file: FileId,
    pub number: u32,
}

/// What holds for all modules of a run, by provider.
#[derive(Clone, Default)]
pub(crate) struct ProviderVersions {
    /// What `--from` says.
    pub old: BTreeMap<String, Version>,
    /// The providers whose `old` version is from the flag itself, and not from `.tfmod.hcl`.
    pub given_by_flag: BTreeSet<String>,
    /// The lowest that the run's codemods require.
    pub new: Arc<BTreeMap<String, Version>>,
}

/// A `source` that names a local module.
#[derive(Clone)]
pub(crate) struct CallLink {
    pub from: ModuleId,
    /// As `Expr::source_key` gives it.
    pub source: String,
    pub to: ModuleId,
    pub caller: Caller,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Caller {
    ModuleBlock,
    /// The `module` block of a `run` in a test file.
    Test,
    /// A `component` block of a Terraform stack.
    Component,
}

pub(crate) struct ModuleData {
    pub name: String,
    pub(super) folder: PathBuf,
    pub(super) repository: Arc<Path>,
    pub(super) files: Vec<FileId>,
    pub other_files: Vec<FileId>,
    /// The module that each local `source` names, without its `./`.
    pub(super) callees: FxHashMap<String, ModuleId>,
    pub(super) callers: Vec<ModuleId>,
    /// The other modules whose tests run this one.
    pub(super) testers: Vec<ModuleId>,
    /// The folders whose stacks have it as a component.
    pub(super) stacks: Vec<ModuleId>,
    /// The project's units that run it.
    pub(super) units: Vec<usize>,
    /// One of its `.tf` or `.tofu` files could not be read.
    pub has_unread_files: bool,
    /// Its folder may hold a lock file or a `.terraform` folder. Most do not, and then the disk is not asked.
    pub may_be_initialized: bool,
    pub(super) has_override_files: bool,
    pub(super) has_tofu_files: bool,
    pub(super) indexes: Indexes,
    memo: Memo,
    /// For facts about the text as it was read, which no edit changes.
    pub(super) original_memo: Memo,
}

impl ModuleData {
    pub fn new(folder: PathBuf, repository: Arc<Path>, files: Vec<FileId>) -> Self {
        Self {
            folder,
            repository,
            files,
            has_unread_files: false,
            may_be_initialized: true,
            callees: FxHashMap::default(),
            callers: Vec::new(),
            name: String::new(),
            other_files: Vec::new(),
            testers: Vec::new(),
            stacks: Vec::new(),
            units: Vec::new(),
            has_override_files: false,
            has_tofu_files: false,
            indexes: Indexes::default(),
            memo: Memo::default(),
            original_memo: Memo::default(),
        }
    }

    /// The same module and its calls, with nothing that was derived from its text.
    fn without_indexes(&self) -> Self {
        let new = Self::new(self.folder.clone(), self.repository.clone(), self.files.clone());
        Self {
            callees: self.callees.clone(),
            callers: self.callers.clone(),
            has_unread_files: self.has_unread_files,
            may_be_initialized: self.may_be_initialized,
            name: self.name.clone(),
            other_files: self.other_files.clone(),
            testers: self.testers.clone(),
            stacks: self.stacks.clone(),
            ..new
        }
    }
}

pub(crate) struct Project {
    pub(super) files: Vec<File>,
    pub(super) modules: Vec<ModuleData>,
    /// The modules that hold each file: more than one where it is linked.
    holders: Vec<SmallVec<[ModuleId; 1]>>,
    pub(super) schemas: Schemas,
    pub providers: ProviderVersions,
    pub loose_users: Arc<LooseUsers>,
    dialects: Box<dyn Dialects>,
    terragrunt: UnitIndex,
    unread_files: Vec<FileId>,
    /// A codemod has asked who uses a module.
    asked_for_users: AtomicBool,
    memo: Memo,
}

impl Project {
    /// `files` are in the order of their ids.
    pub fn new(
        mut files: Vec<File>,
        mut modules: Vec<ModuleData>,
        calls: Vec<CallLink>,
        schemas: Schemas,
        dialects: Box<dyn Dialects>,
    ) -> Self {
        for CallLink { from, source, to, caller } in calls {
            modules[from.0].callees.insert(source.trim_start_matches("./").to_owned(), to);
            let callers = match caller {
                Caller::ModuleBlock => &mut modules[to.0].callers,
                Caller::Test if from == to => continue,
                Caller::Test => &mut modules[to.0].testers,
                Caller::Component => &mut modules[to.0].stacks,
            };
            if callers.last() != Some(&from) {
                callers.push(from);
            }
        }
        if files.iter().map(|file| file.text().len()).sum::<usize>() <= SMALL_PROJECT_BYTES {
            files.iter_mut().for_each(File::keep_original_tree);
        }
        let mut holders = vec![SmallVec::new(); files.len()];
        for (index, module) in modules.iter_mut().enumerate() {
            module.has_override_files = module.files.iter().any(|file| files[file.index()].is_override());
            module.has_tofu_files = module.files.iter().any(|file| files[file.index()].is_tofu());
            module.files.iter().chain(&module.other_files).for_each(|file| holders[file.index()].push(ModuleId(index)));
        }
        Self {
            unread_files: files.iter().filter(|file| file.is_unread).map(|file| file.id).collect(),
            files,
            modules,
            holders,
            schemas,
            providers: ProviderVersions::default(),
            loose_users: Arc::default(),
            dialects,
            terragrunt: UnitIndex::default(),
            asked_for_users: AtomicBool::new(false),
            memo: Memo::default(),
        }
    }

    /// `units` are in the order of their ids.
    pub fn set_units(&mut self, units: Arc<[Unit]>) {
        if units.is_empty() {
            return;
        }
        let folders = self.modules.iter().map(|module| (module.folder.as_path(), module.files.as_slice()));
        self.terragrunt = UnitIndex::new(units.clone(), &self.files, folders);
        for unit in units.iter() {
            let module = self.module_of(unit).map(|module| module.id);
            // Terragrunt adds the Terraform files in a unit's own folder to the module that it runs.
            let own = self.module_in(&unit.folder).filter(|own| own.configuration().any(|file| file.exists));
            let own = own.map(|own| own.id).filter(|&own| Some(own) != module && self.has_own_file(unit));
            for module in module.into_iter().chain(own) {
                self.modules[module.0].units.push(unit.id);
            }
        }
    }

    /// Its main file is a `terragrunt.hcl`, and not one that may only be meant for others to include.
    fn has_own_file(&self, unit: &Unit) -> bool {
        self.files_of(unit).next().is_some_and(|file| file.kind == FileKind::Terragrunt)
    }

    pub fn units(&self) -> &[Unit] {
        &self.terragrunt.units
    }

    /// A unit's own `terragrunt.hcl`, the files that it includes, and its variable files.
    pub fn files_of(&self, unit: &Unit) -> impl Iterator<Item = &File> + use<'_> {
        self.terragrunt.files_of[unit.id].iter().map(|&id| self.file(id))
    }

    /// The units that have the file among their [`Self::files_of`].
    pub fn units_reading(&self, file: FileId) -> impl Iterator<Item = &Unit> {
        self.terragrunt.with_ids(self.terragrunt.readers.get(&file))
    }

    /// The units that take values from the file, and do not merge it into their own settings.
    pub fn units_looking_into(&self, file: FileId) -> impl Iterator<Item = &Unit> {
        self.terragrunt.with_ids(self.terragrunt.onlookers.get(&file))
    }

    /// The units that the `unit` block of a stack makes, given a span inside that block.
    pub fn units_made_by(&self, span: Span) -> impl Iterator<Item = &Unit> {
        let position = self.file(span.file).body().items.partition_point(|item| item.span.end() < span.end());
        self.terragrunt.with_ids(self.terragrunt.made_by.get(&(span.file, position)))
    }

    /// The units whose `source` is not known to be a folder, and may be this one.
    pub fn units_that_may_run(&self, folder: &Path) -> impl Iterator<Item = &Unit> {
        self.terragrunt.that_may_run(folder)
    }

    /// The units with a `dependency` on one of these folders, or on one that is not known. One may come more than once.
    pub fn units_depending_on<'f>(&self, folders: impl Iterator<Item = &'f Path>) -> Vec<&Unit> {
        let index = &self.terragrunt;
        let known = folders.flat_map(|folder| index.with_ids(index.dependents.get(folder)));
        known.chain(index.with_ids(Some(&index.with_unknown_dependency))).collect()
    }

    /// The HCL files that speak of a `dependency`, and that no unit is known to read.
    pub fn files_of_no_unit(&self) -> impl Iterator<Item = &File> {
        self.terragrunt.stray_files.iter().map(|&id| self.file(id))
    }

    /// The file at a path with its links resolved, in a project that has units.
    pub fn file_at(&self, path: &Path) -> Option<&File> {
        self.terragrunt.files.get(path).map(|&id| self.file(id))
    }

    /// The files that could not be read or parsed.
    pub fn unread_files(&self) -> impl Iterator<Item = &File> {
        self.unread_files.iter().map(|&id| self.file(id))
    }

    /// The module that a unit runs, where it is in the repository.
    pub fn module_of(&self, unit: &Unit) -> Option<Module<'_>> {
        let UnitSource::Folder(folder) = &unit.source else { return None };
        self.module_in(folder)
    }

    /// The module in a folder of a project that has units.
    pub fn module_in(&self, folder: &Path) -> Option<Module<'_>> {
        self.terragrunt.modules.get(folder).map(|&position| self.module(ModuleId(position)))
    }

    /// Notes that a result depends on who uses a module. A run on part of a repository then reads the rest too.
    pub fn users_are_needed(&self) {
        self.asked_for_users.store(true, Ordering::Relaxed);
    }

    pub fn needs_users(&self) -> bool {
        self.asked_for_users.load(Ordering::Relaxed)
    }

    /// The same project as a later run would read it, with these texts on the disk.
    pub fn with_texts(&self, text_of: impl Fn(&File) -> Arc<str>, dialects: Box<dyn Dialects>) -> Option<Self> {
        let files = self.files.iter().map(|file| file.with_text(file.id, text_of(file))).collect::<Option<_>>()?;
        let modules = self.modules.iter().map(ModuleData::without_indexes).collect();
        Some(Self {
            providers: self.providers.clone(),
            ..Self::new(files, modules, Vec::new(), self.schemas.clone(), dialects)
        })
    }

    pub fn module(&self, id: ModuleId) -> Module<'_> {
        Module { project: self, id, copied_block: None }
    }

    pub fn modules(&self) -> impl Iterator<Item = Module<'_>> {
        (0..self.modules.len()).map(|index| self.module(ModuleId(index)))
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }

    /// `None` for an expression that is in none of the project's files, such as a copy or a part of a codemod.
    pub fn id_of(&self, expr: &Expr<'_>) -> Option<ExprId> {
        let file = self.files.get(expr.span.file.index())?;
        Some(ExprId { file: file.id, number: file.parents().number_of(expr)? })
    }

    pub fn expr(&self, id: ExprId) -> &Expr<'_> {
        self.file(id.file).expressions()[id.number as usize]
    }

    /// Works out a fact that may depend on any module once, and again after any file has changed.
    pub fn remembered<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> &T {
        self.memo.get_or_init(work_out)
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The bytes of text in all its files.
    pub fn size(&self) -> usize {
        self.files.iter().map(|file| file.text().len()).sum()
    }

    pub fn holders(&self, file: FileId) -> &[ModuleId] {
        &self.holders[file.index()]
    }

    pub fn dialects(&self) -> &dyn Dialects {
        &*self.dialects
    }

    pub fn dialects_mut(&mut self) -> &mut dyn Dialects {
        &mut *self.dialects
    }

    /// The files, for an edit of those in `edited`. What was derived from them is forgotten.
    pub fn files_mut(&mut self, edited: impl IntoIterator<Item = FileId>, kind: EditKind) -> &mut [File] {
        // The dialect is a fact about the text as it was read.
        self.dialects().settle(self);
        self.memo = Memo::default();
        for file in edited {
            for holder in &self.holders[file.index()] {
                let mut outdated: SmallVec<[ModuleId; 1]> = smallvec![*holder];
                // A test may run other modules than its own, and holds references to theirs.
                if self.files[file.index()].kind == FileKind::Test {
                    outdated.extend(self.modules[holder.0].callees.values().copied());
                }
                for module in outdated {
                    self.modules[module.0].memo = Memo::default();
                }
                // The indexes hold positions of items and no spans, so other blanks leave them right.
                if kind == EditKind::Code {
                    self.modules[holder.0].indexes = Indexes::default();
                }
                self.dialects.forget(*holder);
            }
        }
        &mut self.files
    }

    /// Closes to edits the modules that are `left_alone`, and so the files that they share.
    pub fn freeze(&mut self, left_alone: &[ModuleId]) {
        for id in left_alone
            .iter()
            .map(|id| &self.modules[id.0])
            .flat_map(|module| module.files.iter().chain(&module.other_files))
        {
            let access = &mut self.files[id.index()].access;
            *access = Access::Frozen.min(*access);
        }
    }

    /// The modules that call this one or are called by it.
    pub fn neighbours(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        let data = &self.modules[module.0];
        data.callees.values().chain(&data.callers).chain(&data.testers).chain(&data.stacks).copied()
    }

    /// Takes back every edit, and opens again what a run has closed, for a run of other codemods.
    pub fn reset(&mut self) {
        // Some answers depend on the providers that the codemods require.
        self.memo = Memo::default();
        self.restore();
        self.files
            .iter_mut()
            .filter(|file| file.access == Access::Frozen)
            .for_each(|file| file.access = Access::Editable);
    }

    /// Takes back every edit.
    pub fn restore(&mut self) {
        let edited: Vec<FileId> = self.files.iter().filter(|file| file.has_history()).map(|file| file.id).collect();
        for id in edited {
            self.files_mut([id], EditKind::Code)[id.index()].restore(Reading::Hcl2);
        }
    }
}
