//! The folders of a run, and what is known about each without loading a project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::discover::Found;
use super::folder::{Folder, FolderPositions};
use super::read::KeptTexts;
use super::request::Request;
use super::scan::{Scan, Scanner};
use crate::codemod::Reads;
use crate::engine::Diagnostic;
use crate::module::FileKind;

pub(super) struct FolderTree {
    pub folders: Vec<Folder>,
    pub places: FolderPositions,
    /// One for each folder. A scan is made when a run first needs it.
    pub scans: Vec<Option<Scan>>,
    /// The files that may run Terraform.
    pub scripts: Arc<[PathBuf]>,
    pub problems: Vec<Diagnostic>,
    pub files_checked: usize,
    kept_texts: KeptTexts,
    reads: Reads,
}

impl FolderTree {
    pub fn new(found: Found, reads: Reads) -> Self {
        let files_checked = found.folders.iter().map(Folder::checked_files).sum();
        let folders = adopt_stray_files(found.folders);
        Self {
            places: folders.iter().enumerate().map(|(position, folder)| (folder.path.clone(), position)).collect(),
            scans: folders.iter().map(|_| None).collect(),
            folders,
            scripts: found.scripts.into(),
            problems: found.problems,
            files_checked,
            kept_texts: found.kept_texts,
            reads,
        }
    }

    /// Takes over the scans and texts of the folders that have the same files as before.
    pub fn inherit(&mut self, mut old: Self) {
        self.kept_texts = old.kept_texts;
        for (position, folder) in self.folders.iter_mut().enumerate() {
            let Some(&before) = old.places.get(&folder.path) else { continue };
            let old_files = &mut old.folders[before].files;
            let new_paths = folder.files.iter().map(|file| (&file.path, &file.target));
            if !new_paths.eq(old_files.iter().map(|file| (&file.path, &file.target))) {
                continue;
            }
            self.scans[position] = old.scans[before].take();
            for (file, old_file) in folder.files.iter_mut().zip(old_files) {
                file.kept_text = std::mem::take(&mut old_file.kept_text);
            }
        }
    }

    /// Scans those of the folders that have not been scanned.
    pub fn scan(&mut self, positions: &[usize], request: &Request, base: &Path) {
        self.keep_scans(self.new_scans(positions, request, base));
    }

    pub fn new_scans(&self, positions: &[usize], request: &Request, base: &Path) -> Vec<(usize, Scan)> {
        let scanner = Scanner { request, places: &self.places, kept_texts: &self.kept_texts, reads: self.reads, base };
        // Folders differ much in size, so a thread takes a few at a time.
        let due = positions.par_iter().with_max_len(16).filter(|&&position| self.scans[position].is_none());
        due.map(|&position| (position, scanner.scan(&self.folders[position]))).collect()
    }

    pub fn keep_scans(&mut self, scans: Vec<(usize, Scan)>) {
        for (position, scan) in scans {
            self.scans[position] = Some(scan);
        }
    }

    /// A folder that is not listed, as it is ignored or elsewhere, is added read-only to the repository of `user`.
    pub fn place_of(&mut self, path: &Path, user: usize) -> Option<usize> {
        if let Some(&place) = self.places.get(path) {
            return Some(place);
        }
        let listing = Folder::list(path.to_owned(), self.folders[user].repository.clone(), self.reads).ok()?;
        self.places.insert(path.to_owned(), self.folders.len());
        self.folders.push(listing.folder);
        self.scans.push(None);
        Some(self.folders.len() - 1)
    }
}

/// It holds a module, a unit or a stack.
pub(super) fn stands_alone(folder: &Folder) -> bool {
    let is_own = |kind: FileKind| kind.is_configuration() || matches!(kind, FileKind::Terragrunt | FileKind::Component);
    folder.files.iter().any(|file| is_own(file.kind))
}

/// A folder with no module and no unit, such as `env/` or `tests/`, serves the nearest module above it.
fn adopt_stray_files(folders: Vec<Folder>) -> Vec<Folder> {
    let mut modules = folders;
    let strays: Vec<Folder> = modules.extract_if(.., |folder| !stands_alone(folder)).collect();
    let count = modules.len();
    for mut stray in strays {
        let find = |path: &Path| {
            modules[..count].binary_search_by(|module| module.path.as_os_str().cmp(path.as_os_str())).ok()
        };
        match stray.path.ancestors().filter_map(find).find(|&index| modules[index].has_configuration()) {
            Some(index) => modules[index].files.append(&mut stray.files),
            None => modules.push(stray),
        }
    }
    modules
}
