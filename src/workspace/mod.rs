//! Everything that touches the disk: finding modules, reading them, and writing them safely.

mod discover;
mod folder;
mod link;
mod load;
mod write;

use std::path::PathBuf;

use rayon::prelude::*;

pub(crate) use discover::DiscoveryError;
pub(crate) use write::write;

use crate::codemod::Selection;
use crate::engine::{self, Outcome};
use crate::module::Version;
use crate::schema::Schemas;

/// What to work on, and what is known about it.
#[derive(Default)]
pub(crate) struct Request {
    /// Paths are relative to this folder, and are shown so.
    pub working_folder: PathBuf,
    pub paths: Vec<PathBuf>,
    pub excludes: Vec<String>,
    pub honours_gitignore: bool,
    pub from: Option<Version>,
    pub schemas: Schemas,
}

pub(crate) struct Plan {
    pub outcome: Outcome,
    /// How many files the codemods looked at.
    pub files_checked: usize,
}

/// Works out every change, and writes nothing.
pub(crate) fn plan(request: &Request, selection: &Selection<'_>) -> Result<Plan, DiscoveryError> {
    let found = discover::discover(request, selection.follows_calls())?;
    let files_checked = found.folders.iter().map(folder::Folder::wanted_files).sum();
    let mut groups = link::group(found.folders, selection.follows_calls());
    // The largest go first, so that no thread starts one when the others are done.
    groups.sort_by_key(|group| std::cmp::Reverse(group.folders.iter().map(|it| it.files.len()).sum::<usize>()));
    let run = |group: link::Group| {
        let mut loaded = load::load(group, request, &found.base);
        let mut outcome = engine::run(&mut loaded.project, selection, &loaded.unreadable);
        outcome.diagnostics.append(&mut loaded.errors);
        outcome
    };
    let mut outcomes: Vec<Outcome> = groups.into_iter().par_bridge().map(run).collect();
    outcomes.push(Outcome { changes: Vec::new(), diagnostics: found.errors });
    Ok(Plan { outcome: Outcome::merge(outcomes), files_checked })
}
