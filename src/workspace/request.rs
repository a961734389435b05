//! What a run is asked to work on.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ignore::gitignore::Gitignore;

use crate::module::WrittenFor;
use crate::schema::Schemas;

/// What to work on, and what is known about it.
#[derive(Default)]
pub(crate) struct Request {
    /// Paths are relative to this folder, and are shown so.
    pub working_folder: PathBuf,
    pub paths: Vec<PathBuf>,
    /// Each stands in for the content of the file at its path, which then need not exist.
    pub unsaved_texts: BTreeMap<PathBuf, Arc<[u8]>>,
    pub excludes: Vec<String>,
    pub honours_gitignore: bool,
    /// The `.tfmod.hcl` that governs the run, and its excludes.
    pub config: Option<(PathBuf, Gitignore)>,
    pub from: WrittenFor,
    pub schemas: Schemas,
    /// Fixes with nothing to add are counted, not listed, which saves most of a large run's memory.
    pub only_counts_plain_fixes: bool,
    /// A named file of any kind is read as HCL.
    pub takes_any_hcl: bool,
    /// Nothing is going to be written, so no edit can reach a module through a link that the run has not seen.
    pub only_checks: bool,
    pub focus: Option<Focus>,
    pub progress: Progress,
}

/// The one module that a command acts on. Only it and its users are loaded.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Focus {
    /// Absolute, with links resolved.
    pub folder: PathBuf,
    /// Calls are looked for only in the folders that hold this word, as no other has anything to change.
    pub word: Option<String>,
    /// The files that the command may create.
    pub new_files: Vec<PathBuf>,
    /// Another module that it edits, and that need not be among the users.
    pub other_folder: Option<PathBuf>,
}

impl Request {
    pub(super) fn has_configured_excludes(&self) -> bool {
        self.config.as_ref().is_some_and(|(_, excludes)| !excludes.is_empty())
    }
}

/// How many modules are done, for another thread to show.
#[derive(Default)]
pub(crate) struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    pub fn expect(&self, modules: usize) {
        self.done.store(0, Ordering::Relaxed);
        self.total.store(modules, Ordering::Relaxed);
    }

    pub fn advance(&self, modules: usize) {
        self.done.fetch_add(modules, Ordering::Relaxed);
    }

    pub fn done_and_total(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }
}
