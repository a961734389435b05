//! A workspace that lasts from run to run, and takes a changed file without reading the others again.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::discover::{self, ListingDepth, ListingExtent, UnsavedTexts};
use super::folder::{Folder, is_never_listed};
use super::link::{Linker, Links};
use super::load::{self, FolderGroup, LoadedProject, ParsedFiles};
use super::paths::CONFIG_NAME;
use super::request::{Focus, Request};
use super::scope::{DiscoveryError, Scope};
use super::tree::FolderTree;
use super::units::{self, Units};
use crate::codemod::Reads;
use crate::engine::Diagnostic;
use crate::module::{File, FileKind, LooseUsers, may_be_script};

/// Keeps the listing, the scans, the units and the links. Of the parsed files it keeps those of the projects that
/// have an unsaved text, so that memory grows with what is open in an editor, and not with the repository.
///
/// Each part is `None` until a run needs it, and again once a change has outdated it.
pub(crate) struct Workspace<'r> {
    pub(super) request: &'r Request,
    pub(super) scope: Scope,
    reads: Reads,
    extent: ListingExtent,
    unsaved: UnsavedTexts,
    tree: FolderTree,
    units: Option<Units>,
    links: Option<Links>,
    loose_users: Option<Arc<LooseUsers>>,
    parsed: ParsedFiles,
}

/// A project that has not been loaded yet.
pub(super) struct WaitingProject<'w> {
    request: &'w Request,
    base: &'w Path,
    folders: &'w [Folder],
    group: &'w FolderGroup,
    loose_users: &'w Arc<LooseUsers>,
    parsed: &'w ParsedFiles,
    to_keep: &'w Mutex<Vec<File>>,
}

/// Tells a project from the others until the workspace changes: the position of its first folder.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ProjectId(usize);

impl<'r> Workspace<'r> {
    /// Lists the request's paths, for codemods that read at most `reads`. It parses no file yet.
    pub fn open(request: &'r Request, reads: Reads) -> Result<Self, DiscoveryError> {
        Self::open_within(request, reads, ListingExtent::PathsGiven)
    }

    pub(super) fn open_within(
        request: &'r Request,
        reads: Reads,
        extent: ListingExtent,
    ) -> Result<Self, DiscoveryError> {
        let (scope, unsaved) = (Scope::of(request)?, UnsavedTexts::new());
        let depth = if reads.calls { ListingDepth::Texts } else { ListingDepth::Names };
        let found = discover::discover(request, &scope, reads, extent, depth, &unsaved)?;
        let tree = FolderTree::new(found, reads);
        let parsed = ParsedFiles::default();
        Ok(Self { request, scope, reads, extent, unsaved, tree, units: None, links: None, loose_users: None, parsed })
    }

    /// Takes the text that an editor has for a file. With `None`, the disk counts again: the file has been saved,
    /// closed, changed, created or deleted.
    pub fn update(&mut self, path: &Path, text: Option<Arc<[u8]>>) -> Result<(), DiscoveryError> {
        let path = self.absolute(path);
        let is_there = text.is_some() || path.is_file();
        match &text {
            Some(text) => self.unsaved.insert(path.clone(), text.clone()),
            None => self.unsaved.remove(&path),
        };
        let real = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
        self.parsed.remove(&real);

        let mut holders = Vec::new();
        for (position, folder) in self.tree.folders.iter_mut().enumerate() {
            // Paths are compared as bytes, which is many times quicker than part by part.
            for file in folder.files.iter_mut().filter(|file| file.real_path().as_os_str() == real.as_os_str()) {
                file.unsaved_text.clone_from(&text);
                file.kept_text.take();
                holders.push((position, file.kind));
            }
        }
        for &(position, kind) in &holders {
            self.forget_links_of(position, kind);
        }

        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_terraform = FileKind::of(&name).is_some();
        let may_matter =
            is_terraform || may_be_script(&name) || self.units.as_ref().is_some_and(|units| !units.all.is_empty());
        // Terraform and Terragrunt write thousands of files into their own folders, which no run lists.
        if holders.is_empty() && (!may_matter || path.iter().any(|folder| is_never_listed(&folder.to_string_lossy()))) {
            return Ok(());
        }
        let is_listed = !holders.is_empty() || self.tree.scripts.contains(&path);
        if holders.is_empty() && !is_terraform {
            // It may be a script, or a file that a unit takes its generated code from.
            (self.units, self.links, self.loose_users) = (None, None, None);
        }
        // A path that is neither listed nor a file may be a folder that has come or gone.
        if is_listed != is_there || !is_listed || name == ".gitignore" || name == CONFIG_NAME {
            self.list_again()?;
        }
        Ok(())
    }

    /// A link is part of the module in which it stands, so only the folders above it are resolved.
    fn absolute(&self, path: &Path) -> PathBuf {
        let path = self.scope.working_folder.join(path);
        let folder = path.parent().and_then(|folder| dunce::canonicalize(folder).ok());
        folder.zip(path.file_name()).map_or_else(|| path.clone(), |(folder, name)| folder.join(name))
    }

    /// Most edits change no call, and then the links stay.
    fn forget_links_of(&mut self, position: usize, kind: FileKind) {
        if matches!(kind, FileKind::Terragrunt | FileKind::OtherHcl) {
            (self.units, self.links, self.loose_users) = (None, None, None);
        }
        let Some(old) = self.tree.scans[position].take() else {
            // A focus has passed over the folder, as it did not hold a word that it now may.
            if self.reads.calls {
                (self.links, self.loose_users) = (None, None);
            }
            return;
        };
        self.tree.scan(&[position], self.request, &self.scope.working_folder);
        let Some(new) = &self.tree.scans[position] else { return };
        if !new.links_like(&old) || kind == FileKind::Variables {
            (self.links, self.loose_users) = (None, None);
        } else if !old.loose_uses.is_empty() || !new.loose_uses.is_empty() {
            self.loose_users = None;
        }
    }

    /// The git work trees round the paths hold more than has been listed.
    pub(super) fn has_unlisted_surroundings(&self) -> bool {
        self.extent == ListingExtent::PathsGiven && !discover::surroundings(self.request, &self.scope).is_empty()
    }

    pub(super) fn list_surroundings(&mut self) -> Result<(), DiscoveryError> {
        self.extent = ListingExtent::Repository;
        let old = self.replace_tree()?;
        self.tree.inherit(old);
        Ok(())
    }

    /// Lists the folders again after a file has come or gone. It reads no file.
    fn list_again(&mut self) -> Result<(), DiscoveryError> {
        let mut old = self.replace_tree()?;
        // A `source` that led nowhere may lead to a new folder, and the other way round.
        let has_new_folder = self.tree.places.keys().any(|folder| !old.places.contains_key(folder));
        let has_lost_folder =
            old.places.keys().any(|folder| !self.tree.places.contains_key(folder) && !folder.is_dir());
        if has_new_folder || has_lost_folder {
            old.scans.fill_with(|| None);
        }
        self.tree.inherit(old);
        Ok(())
    }

    fn replace_tree(&mut self) -> Result<FolderTree, DiscoveryError> {
        let found =
            discover::discover(self.request, &self.scope, self.reads, self.extent, ListingDepth::Names, &self.unsaved)?;
        (self.units, self.links, self.loose_users) = (None, None, None);
        Ok(std::mem::replace(&mut self.tree, FolderTree::new(found, self.reads)))
    }

    /// Frees the listing on another thread, as that takes a while for thousands of files.
    pub(super) fn close(self) {
        let tree = self.tree;
        rayon::spawn(move || drop(tree));
    }

    pub(super) fn problems(&self) -> &[Diagnostic] {
        &self.tree.problems
    }

    pub(super) fn files_checked(&self) -> usize {
        self.tree.files_checked
    }

    /// Hands each project that has something to edit to `run`, in parallel. With a `focus`, that is only its own.
    pub(super) fn map_projects<T: Send>(
        &mut self,
        focus: Option<&Focus>,
        run: impl Fn(&WaitingProject<'_>) -> T + Send + Sync,
    ) -> Vec<T> {
        self.map_batches(focus, |batch| batch.iter().map(&run).collect())
    }

    /// As [`Self::map_projects`], but small projects come several at a time.
    pub(super) fn map_batches<T: Send>(
        &mut self,
        focus: Option<&Focus>,
        run: impl Fn(Vec<WaitingProject<'_>>) -> Vec<T> + Send + Sync,
    ) -> Vec<T> {
        let (request, reads, base) = (self.request, self.reads, self.scope.working_folder.as_path());
        let units = self.units.get_or_insert_with(|| {
            // Without a focus every folder is scanned, and that keeps busy the threads which the units leave idle.
            let all =
                if reads.calls && focus.is_none() { Vec::from_iter(0..self.tree.folders.len()) } else { Vec::new() };
            let tree = &self.tree;
            let (mut units, scans) =
                rayon::join(|| units::find(tree, reads, base), || tree.new_scans(&all, request, base));
            self.tree.keep_scans(scans);
            units.add_modules(&mut self.tree, reads);
            units
        });
        if self.links.as_ref().is_some_and(|links| links.focus.as_ref() != focus) {
            (self.links, self.loose_users) = (None, None);
        }
        let tree = &mut self.tree;
        let links = self.links.get_or_insert_with(|| Linker { tree, units, request, reads, focus, base }.link());
        let loose_users = &*self.loose_users.get_or_insert_with(|| links.loose_users(&self.tree, units, base));

        request.progress.expect(links.groups.iter().map(|group| group.members.len()).sum());
        let (folders, parsed, to_keep) = (self.tree.folders.as_slice(), &self.parsed, Mutex::default());
        let run_batch = |batch: &[&FolderGroup]| {
            let waiting =
                |group| WaitingProject { request, base, folders, group, loose_users, parsed, to_keep: &to_keep };
            let results = run(batch.iter().copied().map(waiting).collect());
            request.progress.advance(batch.iter().map(|group| group.members.len()).sum());
            results
        };
        let order = in_order_of_work(&links.groups);
        let results = batches_of(&order).par_bridge().flat_map_iter(run_batch).collect();

        // Nothing tells a lasting workspace that `terraform init` has run, so later runs ask the disk.
        for folder in &mut self.tree.folders {
            folder.may_be_initialized = true;
        }
        if focus.is_none() {
            self.parsed.clear();
        }
        let kept = to_keep.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.parsed.extend(kept.into_iter().map(|file| (file.source.path.clone(), file)));
        results
    }
}

/// A batch holds at most this much text, or one larger project. That bounds memory, and its trees fit the processor's
/// caches.
pub(super) const BATCH_BYTES: usize = 64 << 10;

/// Large projects come first, so that no thread starts one when the others are done. The small ones stay in the order of
/// their paths, as neighbours mostly use the same providers, and so the same rules and schemas.
fn in_order_of_work(groups: &[FolderGroup]) -> Vec<&FolderGroup> {
    let (mut large, small): (Vec<_>, Vec<_>) = groups.iter().partition(|group| group.likely_size > BATCH_BYTES);
    large.sort_by_key(|group| Reverse(group.likely_size));
    [large, small].concat()
}

/// Batches are smaller where there would otherwise be too few to keep every thread busy to the end.
fn batches_of<'g>(mut groups: &'g [&'g FolderGroup]) -> impl Iterator<Item = &'g [&'g FolderGroup]> {
    std::iter::from_fn(move || {
        let (most, mut bytes) = (groups.len() / (4 * rayon::current_num_threads()), 0);
        let fitting = groups.iter().take(most).take_while(|group| {
            bytes += group.likely_size;
            bytes <= BATCH_BYTES
        });
        groups.split_off(..fitting.count().max(1))
    })
}

impl WaitingProject<'_> {
    pub fn id(&self) -> ProjectId {
        ProjectId(self.group.members[0])
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.group.members.iter().map(|&position| self.folders[position].path.as_path())
    }

    pub fn load(&self) -> LoadedProject {
        let mut loaded = load::load_reusing(self.parsed, self.folders, self.group, self.request, self.base);
        loaded.project.loose_users = self.loose_users.clone();
        let mut files = self.group.members.iter().flat_map(|&position| &self.folders[position].files);
        if files.any(|file| file.unsaved_text.is_some()) {
            let read = loaded.project.files().iter().filter(|file| file.exists && !file.is_unread);
            self.to_keep.lock().unwrap_or_else(PoisonError::into_inner).extend(read.map(File::share));
        }
        loaded
    }
}

#[cfg(test)]
mod tests;
