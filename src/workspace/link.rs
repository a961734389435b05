//! Sorts folders into groups that share files, call one another, or are joined by Terragrunt.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::discover::may_create;
use super::folder::{Folder, FolderFile};
use super::load::{FolderGroup, read_file};
use super::paths::display_name;
use super::read::{read_listed, read_script};
use super::request::{Focus, Request};
use super::tree::{FolderTree, stands_alone};
use super::units::Units;
use crate::codemod::Reads;
use crate::engine::Partition;
use crate::module::terragrunt::Unit;
use crate::module::{Access, CallLink, FileKind, LooseUse, LooseUsers, ModuleId, ScriptReader};
use crate::syntax::is_word_character;
use crate::text::{FileId, Source};

/// The projects of a run.
pub(super) struct Links {
    /// What they were worked out for.
    pub focus: Option<Focus>,
    /// Groups with nothing to edit are left out, and with a focus all but its own.
    pub groups: Vec<FolderGroup>,
    /// The loose uses that are in no scan and in no unit.
    other_uses: Vec<LooseUse>,
}

impl Links {
    pub fn loose_users(&self, tree: &FolderTree, units: &Units, base: &Path) -> Arc<LooseUsers> {
        let scanned = tree.scans.iter().flatten().flat_map(|scan| &scan.loose_uses);
        let uses = scanned.chain(&units.loose_uses).chain(&self.other_uses).cloned();
        let (scripts, count, base) = (tree.scripts.clone(), tree.scripts.len(), base.to_owned());
        let read = move |position: usize| {
            let path: &PathBuf = &scripts[position];
            Some(Source { text: read_script(path)?, path: path.clone(), name: display_name(path, &base) })
        };
        Arc::new(LooseUsers::new(uses, ScriptReader { count, read: Box::new(read) }))
    }
}

pub(super) struct Linker<'l> {
    pub tree: &'l mut FolderTree,
    pub units: &'l Units,
    pub request: &'l Request,
    pub reads: Reads,
    pub focus: Option<&'l Focus>,
    pub base: &'l Path,
}

impl Linker<'_> {
    pub fn link(mut self) -> Links {
        let (mut calls, mut other_uses) = (Vec::new(), Vec::new());
        if self.reads.calls {
            calls = self.follow_calls(&mut other_uses);
            other_uses.extend(self.loose_variable_files());
        }
        let mut partition = Partition::new(self.tree.folders.len());
        for call in &calls {
            partition.join(call.from.0, call.to.0);
        }
        self.join_units(&mut partition);
        self.join_linked_files(&mut partition);
        if let Some(Focus { folder, other_folder: Some(other), .. }) = self.focus
            && let Some((&own, &other)) = self.tree.places.get(folder).zip(self.tree.places.get(other))
        {
            partition.join(own, other);
        }
        if self.reads.units {
            self.join_unknown_users(&mut partition);
        }
        Links { focus: self.focus.cloned(), groups: self.groups(partition, calls), other_uses }
    }

    /// The calls between folders, by their positions in the tree.
    fn follow_calls(&mut self, other_uses: &mut Vec<LooseUse>) -> Vec<CallLink> {
        let mut pending = self.folders_to_scan();
        let mut is_queued: FxHashSet<usize> = pending.iter().copied().collect();
        let mut found: Vec<(CallLink, Option<LooseUse>)> = Vec::new();
        while !pending.is_empty() {
            self.tree.scan(&pending, self.request, self.base);
            for from in std::mem::take(&mut pending) {
                let Some(scan) = self.tree.scans[from].take() else { continue };
                for call in &scan.calls {
                    let Some(to) = self.tree.place_of(&call.folder, from) else { continue };
                    // Any other folder may hold a caller that sets the variable which this `source` reads.
                    let needed = if call.otherwise.is_some() { 0..self.tree.folders.len() } else { to..to + 1 };
                    pending.extend(needed.filter(|&position| is_queued.insert(position)));
                    let (source, caller) = (call.source.clone(), call.caller);
                    found.push((
                        CallLink { from: ModuleId(from), source, to: ModuleId(to), caller },
                        call.otherwise.clone(),
                    ));
                }
                self.tree.scans[from] = Some(scan);
            }
        }

        let mut used: FxHashSet<usize> = found.iter().map(|(call, _)| call.to.0).collect();
        used.extend(self.units.all.iter().flat_map(|placed| &placed.used));
        let mut calls = Vec::new();
        for (call, otherwise) in found {
            match otherwise {
                Some(possible_call) if used.contains(&call.from.0) => other_uses.push(possible_call),
                _ => calls.push(call),
            }
        }
        calls
    }

    fn folders_to_scan(&self) -> Vec<usize> {
        let all = 0..self.tree.folders.len();
        let Some(Focus { folder: focused, word: Some(word), .. }) = self.focus else { return all.collect() };
        let finder = memchr::memmem::Finder::new(word);
        let may_matter = |&position: &usize| {
            let folder = &self.tree.folders[position];
            let may_hold_word = |file: &FolderFile| {
                // JSON may spell a word with escapes, and the inputs of a component may be computed.
                file.kind == FileKind::Component
                    || file.path.extension().is_some_and(|ending| ending == "json")
                    || read_listed(file).map_or(true, |text| finder.find(text.as_bytes()).is_some())
            };
            self.tree.scans[position].is_some() || folder.path == *focused || folder.files.iter().any(may_hold_word)
        };
        let mut positions: Vec<usize> = all.into_par_iter().filter(may_matter).collect();
        // What a unit generates may hold the word, and override a call in the module that it runs.
        let generating = self.units.all.iter().filter(|placed| !placed.unit.generated_code.is_empty());
        positions.extend(generating.flat_map(|placed| &placed.used));
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    /// The values in the variable files that no link and no unit leads to, and that no module above them takes.
    fn loose_variable_files(&self) -> Vec<LooseUse> {
        let linked = all_files(&self.tree.folders).filter_map(|(_, file)| file.target.as_deref());
        let of_units = self.units.all.iter().flat_map(|placed| &placed.unit.variable_files);
        let known: FxHashSet<&Path> = of_units.map(|path| path.as_path()).chain(linked).collect();
        let base = self.base;
        let in_folder = |folder: &Folder| -> Vec<LooseUse> {
            let is_loose = |listed: &&FolderFile| {
                listed.kind == FileKind::Variables && !is_beside_code(folder, listed) && !known.contains(&*listed.path)
            };
            let loose: Vec<&FolderFile> = folder.files.iter().filter(is_loose).collect();
            if loose.is_empty() {
                return Vec::new();
            }
            let declared = variables_of(folder);
            let in_file = |listed: &FolderFile| {
                let (file, _) = read_file(FileId::default(), listed, listed.access, base);
                let values = file.body().items.iter().filter(|value| !declared.contains(value.name()));
                Vec::from_iter(values.map(|value| LooseUse::Input(value.name().to_owned(), file.location(value.span))))
            };
            loose.into_par_iter().flat_map_iter(in_file).collect()
        };
        self.tree.folders.par_iter().with_max_len(16).flat_map_iter(in_folder).collect()
    }

    fn join_units(&self, partition: &mut Partition) {
        let mut by_last_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for placed in &self.units.all {
            let used = if self.reads.calls { placed.used.as_slice() } else { &[] };
            for &other in placed.read.iter().chain(used) {
                partition.join(placed.own, other);
            }
            if let Some(name) = placed.unit.source.pattern().as_ref().and_then(|pattern| pattern.folder_name()) {
                by_last_name.entry(name.to_owned()).or_default().push(placed.own);
            }
        }
        if !self.reads.calls || by_last_name.is_empty() {
            return;
        }
        // A unit whose source is not a known folder may run any module whose folder has that name.
        for (position, folder) in self.tree.folders.iter().enumerate().filter(|(_, folder)| folder.has_configuration())
        {
            let name = folder.path.file_name().unwrap_or_default().to_string_lossy();
            let Some(users) = by_last_name.get_mut(&*name) else { continue };
            for &user in users.iter() {
                partition.join(position, user);
            }
            users.truncate(1);
        }
    }

    /// Nothing shows which module these use, so they join every one that is looked at.
    fn join_unknown_users(&self, partition: &mut Partition) {
        let is_unknown = |unit: &Unit| {
            unit.source.pattern().is_some_and(|pattern| pattern.folder_name().is_none())
                || (self.reads.output_readers && unit.dependencies.iter().any(|dependency| dependency.folder.is_none()))
        };
        let units = self.units.all.iter().filter(|placed| is_unknown(&placed.unit)).map(|placed| placed.own);
        let scans = self.tree.scans.iter().enumerate();
        let state_readers =
            scans.filter(|(_, scan)| self.reads.output_readers && scan.as_ref().is_some_and(|scan| scan.reads_state));
        let users: Vec<usize> = units.chain(state_readers.map(|(position, _)| position)).collect();
        let Some(&first) = users.first() else { return };
        let modules = (0..self.tree.folders.len()).filter(|&position| self.is_looked_at(&self.tree.folders[position]));
        for position in users.into_iter().chain(modules) {
            partition.join(first, position);
        }
    }

    fn join_linked_files(&self, partition: &mut Partition) {
        let files = || all_files(&self.tree.folders);
        let linked: FxHashMap<_, usize> =
            files().filter_map(|(position, file)| Some((file.target.as_ref()?.as_os_str(), position))).collect();
        if linked.is_empty() {
            return;
        }
        for (position, file) in files() {
            if let Some(&other) = linked.get(file.real_path().as_os_str()) {
                partition.join(position, other);
            }
        }
    }

    fn is_looked_at(&self, folder: &Folder) -> bool {
        self.focus.is_none_or(|focus| folder.path == focus.folder)
    }

    fn groups(&self, partition: Partition, calls: Vec<CallLink>) -> Vec<FolderGroup> {
        let folders = &self.tree.folders;
        let is_wanted =
            |&position: &usize| folders[position].has_wanted_files() && self.is_looked_at(&folders[position]);
        let mut groups = Vec::new();
        // The group of each folder, and the id that its module has there.
        let mut homes: Vec<Option<(usize, ModuleId)>> = vec![None; folders.len()];
        for members in partition.into_groups().into_iter().filter(|members| members.iter().any(is_wanted)) {
            for (id, &position) in members.iter().enumerate() {
                homes[position] = Some((groups.len(), ModuleId(id)));
            }
            let likely_size = members.iter().map(|&position| folders[position].likely_size()).sum();
            groups.push(FolderGroup { members, likely_size, ..FolderGroup::default() });
        }

        for call in calls {
            if let Some(((group, from), (_, to))) = homes[call.from.0].zip(homes[call.to.0]) {
                groups[group].calls.push(CallLink { from, to, ..call });
            }
        }
        let mut units: FxHashMap<usize, Vec<Unit>> = FxHashMap::default();
        for placed in &self.units.all {
            let Some((group, _)) = homes[placed.own] else { continue };
            let of_group = units.entry(group).or_default();
            of_group.push(Unit { id: of_group.len(), ..placed.unit.clone() });
        }
        for (group, of_group) in units {
            groups[group].units = of_group.into();
        }
        if let Some(focus) = self.focus
            && let Some(&position) = self.tree.places.get(&focus.folder)
            && let Some((group, module)) = homes[position]
        {
            let new_files = focus.new_files.iter().map(|path| (module.0, self.new_file(path, &folders[position])));
            groups[group].new_files = new_files.collect();
        }
        groups
    }

    fn new_file(&self, path: &Path, module: &Folder) -> FolderFile {
        let is_open = may_create(self.request, self.reads, self.base, &module.repository, path);
        let access = if is_open { Access::Editable } else { Access::ReadOnly };
        FolderFile { exists: false, ..FolderFile::new(path.to_owned(), FileKind::Configuration, access) }
    }
}

fn is_beside_code(folder: &Folder, file: &FolderFile) -> bool {
    file.path.parent() == Some(&folder.path) && stands_alone(folder)
}

/// The name after each `variable` in a folder's configuration. To miss one costs only a report, so nothing is parsed.
fn variables_of(folder: &Folder) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for text in
        folder.files.iter().filter(|file| file.kind.is_configuration()).filter_map(|file| read_listed(file).ok())
    {
        for rest in text.split("variable").skip(1) {
            let name = rest.trim_start_matches([' ', '\t', '"']).split(|next| !is_word_character(next)).next();
            names.extend(name.map(str::to_owned));
        }
    }
    names
}

fn all_files(folders: &[Folder]) -> impl Iterator<Item = (usize, &FolderFile)> {
    folders.iter().enumerate().flat_map(|(position, folder)| folder.files.iter().map(move |file| (position, file)))
}
