//! Modules that call one another or share files, and so are rewritten together.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;

use super::memo::Memo;
use super::terragrunt::{Unit, UnitSource};
use super::{Access, Dialect, File, FileKind, LooseUsers, Spelling, Syntax, Version};
use crate::schema::Schemas;
use crate::syntax::{Expr, Item, Reading};
use crate::text::FileId;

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
    /// The lowest that the run's codemods require.
    pub new: BTreeMap<String, Version>,
}

/// A `source` that names a local module.
pub(crate) struct Call {
    pub from: ModuleId,
    pub source: String,
    pub to: ModuleId,
    pub caller: Caller,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Caller {
    ModuleBlock,
    /// The `module` block of a `run` in a test file.
    Test,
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
    /// The project's units that run it.
    pub(super) units: Vec<usize>,
    /// One of its `.tf` or `.tofu` files could not be read.
    pub has_unread_files: bool,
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
            callees: FxHashMap::default(),
            callers: Vec::new(),
            name: String::new(),
            other_files: Vec::new(),
            testers: Vec::new(),
            units: Vec::new(),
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
            name: self.name.clone(),
            other_files: self.other_files.clone(),
            testers: self.testers.clone(),
            ..new
        }
    }
}

pub(crate) struct Project {
    pub(super) files: Vec<File>,
    pub(super) modules: Vec<ModuleData>,
    /// The modules that hold each file: more than one where it is linked.
    holders: Vec<Vec<ModuleId>>,
    pub(super) schemas: Schemas,
    pub providers: ProviderVersions,
    pub loose_users: Arc<LooseUsers>,
    dialects: Box<dyn Dialects>,
    terragrunt: Terragrunt,
    /// A codemod has asked who uses a module.
    asked_for_users: AtomicBool,
    memo: Memo,
}

#[derive(Default)]
struct Terragrunt {
    units: Vec<Unit>,
    modules: FxHashMap<PathBuf, ModuleId>,
    /// The files that each unit reads, and the units that read each file.
    files: FxHashMap<PathBuf, Vec<FileId>>,
    readers: FxHashMap<FileId, Vec<usize>>,
}

impl Project {
    /// `files` are in the order of their ids.
    pub fn new(
        files: Vec<File>,
        mut modules: Vec<ModuleData>,
        calls: Vec<Call>,
        schemas: Schemas,
        dialects: Box<dyn Dialects>,
    ) -> Self {
        for Call { from, source, to, caller } in calls {
            modules[from.0].callees.insert(source.trim_start_matches("./").to_owned(), to);
            let callers = match caller {
                Caller::ModuleBlock => &mut modules[to.0].callers,
                Caller::Test if from == to => continue,
                Caller::Test => &mut modules[to.0].testers,
            };
            if callers.last() != Some(&from) {
                callers.push(from);
            }
        }
        let mut holders = vec![Vec::new(); files.len()];
        for (index, module) in modules.iter().enumerate() {
            module.files.iter().chain(&module.other_files).for_each(|file| holders[file.index()].push(ModuleId(index)));
        }
        Self {
            files,
            modules,
            holders,
            schemas,
            providers: ProviderVersions::default(),
            loose_users: Arc::default(),
            dialects,
            terragrunt: Terragrunt::default(),
            asked_for_users: AtomicBool::new(false),
            memo: Memo::default(),
        }
    }

    pub fn set_units(&mut self, units: Vec<Unit>) {
        if units.is_empty() {
            return;
        }
        let mut all = Terragrunt {
            modules: self.modules().map(|it| (it.folder().to_owned(), it.id)).collect(),
            ..Terragrunt::default()
        };
        let by_path: FxHashMap<&Path, FileId> = self.files.iter().map(|file| (&*file.source.path, file.id)).collect();
        for (index, unit) in units.iter().enumerate() {
            let mut files: Vec<FileId> = unit
                .configs
                .iter()
                .chain(&unit.variable_files)
                .filter_map(|path| by_path.get(&**path).copied())
                .collect();
            // Terragrunt copies the files of a unit's folder into the module.
            let beside = all.modules.get(&unit.folder).into_iter().flat_map(|id| &self.modules[id.0].files);
            files.extend(beside.filter(|id| self.files[id.index()].kind == FileKind::Variables));
            files.iter().for_each(|&file| all.readers.entry(file).or_default().push(index));
            all.files.insert(unit.folder.clone(), files);
            if let UnitSource::Folder(folder) = &unit.source
                && let Some(module) = all.modules.get(folder)
            {
                self.modules[module.0].units.push(index);
            }
        }
        self.terragrunt = Terragrunt { units, ..all };
    }

    pub fn units(&self) -> &[Unit] {
        &self.terragrunt.units
    }

    /// A unit's own `terragrunt.hcl`, the files that it includes, and its variable files.
    pub fn files_of(&self, unit: &Unit) -> impl Iterator<Item = &File> + use<'_> {
        self.terragrunt.files.get(&unit.folder).into_iter().flatten().map(|&id| self.file(id))
    }

    pub fn units_reading(&self, file: FileId) -> impl Iterator<Item = &Unit> {
        self.terragrunt.readers.get(&file).into_iter().flatten().map(|&index| &self.terragrunt.units[index])
    }

    /// The module that a unit runs, where it is in the repository.
    pub fn module_of(&self, unit: &Unit) -> Option<Module<'_>> {
        let UnitSource::Folder(folder) = &unit.source else { return None };
        self.module_in(folder)
    }

    /// The module in a folder of a project that has units.
    pub fn module_in(&self, folder: &Path) -> Option<Module<'_>> {
        self.terragrunt.modules.get(folder).map(|&id| self.module(id))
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
    pub fn files_mut(&mut self, edited: impl IntoIterator<Item = FileId>) -> &mut [File] {
        // The dialect is a fact about the text as it was read.
        self.dialects().settle(self);
        self.memo = Memo::default();
        for file in edited {
            for holder in &self.holders[file.index()] {
                let mut outdated = vec![*holder];
                // A test may run other modules than its own, and holds references to theirs.
                if self.files[file.index()].kind == FileKind::Test {
                    outdated.extend(self.modules[holder.0].callees.values());
                }
                for module in outdated {
                    self.modules[module.0].memo = Memo::default();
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
        data.callees.values().chain(&data.callers).chain(&data.testers).copied()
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
            self.files_mut([id])[id.index()].restore(Reading::Hcl2);
        }
    }
}
