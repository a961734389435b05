//! Leads from a project's files and folders to its units and back, so that no question searches all units.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::unit::Unit;
use crate::module::{File, FileKind, SourcePattern};
use crate::text::FileId;

/// Each list of numbers holds ids of units.
#[derive(Default)]
pub(in crate::module) struct UnitIndex {
    pub units: Arc<[Unit]>,
    /// The position of the module in each folder.
    pub modules: FxHashMap<PathBuf, usize>,
    pub files: FxHashMap<PathBuf, FileId>,
    pub files_of: Vec<Vec<FileId>>,
    pub readers: FxHashMap<FileId, Vec<usize>>,
    pub onlookers: FxHashMap<FileId, Vec<usize>>,
    /// By the stack file, and the position of the `unit` block there.
    pub made_by: FxHashMap<(FileId, usize), Vec<usize>>,
    /// By the working folder of the unit that they depend on.
    pub dependents: FxHashMap<PathBuf, Vec<usize>>,
    pub with_unknown_dependency: Vec<usize>,
    pub stray_files: Vec<FileId>,
    /// The units whose `source` is no known folder, by the name that it ends with.
    by_last_name: FxHashMap<String, Vec<usize>>,
    with_unknown_name: Vec<(SourcePattern, usize)>,
}

impl UnitIndex {
    /// `folders` gives the folder and the files of each module.
    pub fn new<'p>(
        units: Arc<[Unit]>,
        files: &[File],
        folders: impl Iterator<Item = (&'p Path, &'p [FileId])>,
    ) -> Self {
        let folders: Vec<(&Path, &[FileId])> = folders.collect();
        let mut index = Self {
            units: units.clone(),
            modules: folders
                .iter()
                .enumerate()
                .map(|(position, (folder, _))| (folder.to_path_buf(), position))
                .collect(),
            files: files.iter().map(|file| (file.source.path.clone(), file.id)).collect(),
            ..Self::default()
        };
        for unit in units.iter() {
            let paths = unit.configs.iter().chain(&unit.variable_files);
            let mut own: Vec<FileId> = paths.filter_map(|path| index.files.get(path).copied()).collect();
            // Terragrunt copies the files of a unit's folder into the module.
            let beside = index.modules.get(&unit.folder).into_iter().flat_map(|&position| folders[position].1);
            own.extend(beside.filter(|id| files[id.index()].kind == FileKind::Variables));
            for &file in &own {
                index.readers.entry(file).or_default().push(unit.id);
            }
            index.files_of.push(own);

            for &file in unit.read_files.iter().filter_map(|path| index.files.get(path)) {
                index.onlookers.entry(file).or_default().push(unit.id);
            }
            if let Some((path, position)) = &unit.stack
                && let Some(&file) = index.files.get(path)
            {
                index.made_by.entry((file, *position)).or_default().push(unit.id);
            }
            for dependency in &unit.dependencies {
                match &dependency.folder {
                    Some(folder) => index.dependents.entry(folder.clone()).or_default().push(unit.id),
                    None => index.with_unknown_dependency.push(unit.id),
                }
            }
            if let Some(pattern) = unit.source.pattern() {
                match pattern.folder_name() {
                    Some(name) => index.by_last_name.entry(name.to_owned()).or_default().push(unit.id),
                    None => index.with_unknown_name.push((pattern, unit.id)),
                }
            }
        }
        for file in files.iter().filter(|file| file.kind == FileKind::OtherHcl) {
            let is_read = index.readers.contains_key(&file.id) || index.onlookers.contains_key(&file.id);
            if !is_read && file.text().contains("dependency") {
                index.stray_files.push(file.id);
            }
        }
        index
    }

    pub fn with_ids<'s>(&'s self, ids: Option<&'s Vec<usize>>) -> impl Iterator<Item = &'s Unit> {
        ids.into_iter().flatten().map(|&id| &self.units[id])
    }

    pub fn that_may_run(&self, folder: &Path) -> impl Iterator<Item = &Unit> {
        let name = if self.by_last_name.is_empty() { None } else { folder.file_name() };
        let named = name.and_then(|name| self.by_last_name.get(name.to_str()?));
        let unnamed = self.with_unknown_name.iter().filter(move |(pattern, _)| pattern.may_be(folder));
        self.with_ids(named).chain(unnamed.map(|&(_, id)| &self.units[id]))
    }
}
