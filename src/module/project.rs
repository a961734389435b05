//! Modules that call one another or share files, and so are rewritten together.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::declarations::Declarations;
use super::kinds::Kinds;
use super::outline::Outline;
use super::{Access, Dialect, File, Module, Role, Version, dialect};
use crate::schema::Schemas;
use crate::syntax::Reading;
use crate::text::FileId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ModuleId(pub usize);

pub(crate) struct ModuleData {
    pub(super) folder: PathBuf,
    pub(super) repository: Arc<Path>,
    pub(super) files: Vec<FileId>,
    /// The module that each local `source` names, without its `./`.
    pub(super) callees: FxHashMap<String, ModuleId>,
    pub(super) callers: Vec<ModuleId>,
    has_unread_files: bool,
    pub(super) is_whole: bool,
    /// There is a place to record an upgrade, which `.tfvars` files alone do not give.
    pub(super) has_editable_block: bool,
    /// An attempt has shown that the upgrade does not get into `required_version`.
    pub(super) refuses_record: bool,
    /// It is taken for 0.11, whatever its text shows.
    pub(super) is_stated_legacy: bool,
    pub(super) outline: OnceLock<Outline>,
    pub(super) declarations: OnceLock<Declarations>,
    pub(super) has_modern_syntax: OnceLock<bool>,
}

impl ModuleData {
    pub fn new(folder: PathBuf, repository: Arc<Path>, files: Vec<FileId>, has_unread_files: bool) -> Self {
        Self {
            folder,
            repository,
            files,
            has_unread_files,
            is_whole: false,
            has_editable_block: false,
            refuses_record: false,
            is_stated_legacy: false,
            callees: FxHashMap::default(),
            callers: Vec::new(),
            outline: OnceLock::new(),
            declarations: OnceLock::new(),
            has_modern_syntax: OnceLock::new(),
        }
    }

    /// The same module and its calls, with nothing that was derived from its text.
    pub(super) fn unread(&self, is_stated_legacy: bool) -> Self {
        let new = Self::new(self.folder.clone(), self.repository.clone(), self.files.clone(), self.has_unread_files);
        Self { callees: self.callees.clone(), callers: self.callers.clone(), is_stated_legacy, ..new }
    }
}

pub(crate) struct Project {
    pub(super) files: Vec<File>,
    pub(super) modules: Vec<ModuleData>,
    /// The modules that hold each file: more than one where it is linked.
    holders: Vec<Vec<ModuleId>>,
    pub(super) schemas: Schemas,
    pub(super) stated_version: Option<Version>,
    pub(super) upgrades: bool,
    pub(super) dialects: OnceLock<Vec<Dialect>>,
    pub(super) kinds: OnceLock<Kinds>,
}

impl Project {
    /// `files` are in the order of their ids. `calls` are a caller, its `source` and the callee.
    pub fn new(
        files: Vec<File>,
        mut modules: Vec<ModuleData>,
        calls: Vec<(ModuleId, String, ModuleId)>,
        schemas: Schemas,
        stated_version: Option<Version>,
    ) -> Self {
        for (caller, source, callee) in calls {
            modules[caller.0].callees.insert(source.trim_start_matches("./").to_owned(), callee);
            if modules[callee.0].callers.last() != Some(&caller) {
                modules[callee.0].callers.push(caller);
            }
        }
        let mut holders = vec![Vec::new(); files.len()];
        for (index, module) in modules.iter().enumerate() {
            module.files.iter().for_each(|file| holders[file.index()].push(ModuleId(index)));
        }
        let (dialects, kinds) = (OnceLock::new(), OnceLock::new());
        let mut project = Self { files, modules, holders, schemas, stated_version, upgrades: false, dialects, kinds };
        project.settle_readings();
        project
    }

    pub fn module(&self, id: ModuleId) -> Module<'_> {
        Module { project: self, id }
    }

    pub fn modules(&self) -> impl Iterator<Item = Module<'_>> {
        (0..self.modules.len()).map(|index| self.module(ModuleId(index)))
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn holders(&self, file: FileId) -> &[ModuleId] {
        &self.holders[file.index()]
    }

    /// Says that the run upgrades 0.11 modules whole. See [`Module::is_upgrading`].
    pub fn set_upgrades(&mut self, upgrades: bool) {
        self.upgrades = upgrades;
    }

    pub(super) fn dialects(&self) -> &[Dialect] {
        self.dialects.get_or_init(|| dialect::infer(self))
    }

    pub(super) fn known_dialect(&self, module: ModuleId) -> Option<Dialect> {
        self.dialects.get().map(|dialects| dialects[module.0])
    }

    /// The files, for an edit of those in `edited`. What was derived from them is forgotten.
    pub fn files_mut(&mut self, edited: impl IntoIterator<Item = FileId>) -> &mut [File] {
        // The dialect is a fact about the text as it was read.
        self.dialects();
        for file in edited {
            self.kinds.take();
            for holder in &self.holders[file.index()] {
                self.modules[holder.0].outline.take();
                self.modules[holder.0].declarations.take();
                self.modules[holder.0].has_modern_syntax.take();
            }
        }
        &mut self.files
    }

    /// Settles what may be edited: the modules `left_alone` may not, nor the files that they share.
    pub fn restrict(&mut self, left_alone: &[ModuleId]) {
        for id in left_alone.iter().flat_map(|module| &self.modules[module.0].files) {
            let access = &mut self.files[id.index()].access;
            *access = Access::Frozen.min(*access);
        }
        let is_open =
            |file: &File| file.role == Role::Variables || file.is_json || file.is_editable() || file.is_plain();
        let is_open = |module: Module<'_>| {
            !module.data().has_unread_files && !module.refuses_record() && module.files().all(is_open)
        };
        let open: Vec<bool> = self.modules().map(is_open).collect();
        let closed: Vec<bool> = self.holders.iter().map(|holders| holders.iter().any(|it| !open[it.0])).collect();
        for module in &mut self.modules {
            module.is_whole = module.files.iter().all(|file| !closed[file.index()]);
            let mut files = module.files.iter().map(|file| &self.files[file.index()]);
            module.has_editable_block =
                files.any(|it| it.role == Role::Configuration && it.is_editable() && !it.body().items.is_empty());
        }
    }

    /// Marks each module that was rewritten for 1.x alone and does not say so, since a second upgrade
    /// would change its values. Says whether there was one.
    pub fn mark_unrecorded_upgrades(&mut self) -> bool {
        let is_unrecorded = |module: &Module<'_>| {
            module.files().any(File::is_changed) && module.is_upgrading() && !module.excludes_legacy()
        };
        let unrecorded: Vec<ModuleId> = self.modules().filter(is_unrecorded).map(|module| module.id).collect();
        unrecorded.iter().for_each(|id| self.modules[id.0].refuses_record = true);
        !unrecorded.is_empty()
    }

    /// The modules that call this one or are called by it.
    pub fn neighbours(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        let data = &self.modules[module.0];
        data.callees.values().chain(&data.callers).copied()
    }

    /// Takes back every edit.
    pub fn restore(&mut self) {
        let edited: Vec<FileId> = self.files.iter().filter(|file| file.has_history()).map(|file| file.id).collect();
        for id in edited {
            self.files_mut([id])[id.index()].restore(Reading::Modern);
        }
        self.settle_readings();
    }

    /// Files are first read the modern way. Those that 0.11 splits differently are read again.
    fn settle_readings(&mut self) {
        let is_legacy = |file: &&File| {
            let may_be_legacy = |&holder: &ModuleId| self.module(holder).dialect() != Dialect::Modern;
            // A half-upgraded file may hold real directives.
            file.tree().readings_part_at.is_some()
                && self.holders(file.id).iter().all(may_be_legacy)
                && !dialect::has_bare_expression(file)
        };
        let legacy: Vec<FileId> = self.files.iter().filter(is_legacy).map(|file| file.id).collect();
        for id in legacy {
            self.files_mut([id])[id.index()].read_as_legacy();
        }
    }
}
