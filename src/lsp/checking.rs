//! Runs the configured codemods on one folder, for what they find.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::documents::Texts;
use super::failure::Answer;
use super::repository::{self, OwnedWorkspace, Repository, Stamps};
use crate::catalogue::Choice;
use crate::engine::{Diagnostic, Level, RunOutcome};
use crate::workspace::Request;

#[derive(Default)]
pub(super) struct CheckResult {
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were left out, as they cannot be read and would stop their module.
    pub unreadable: Vec<PathBuf>,
    /// The files that the fixes would edit.
    pub changed: Vec<PathBuf>,
}

/// What was read for the check of a folder. The next keystroke there reads and parses only its own file.
pub(super) struct Checker {
    workspace: OwnedWorkspace,
    /// The texts that the workspace has.
    texts: Texts,
}

/// Changes whenever a file of the module in `folder` does.
pub(super) fn stamps_of(folder: &Path) -> Stamps {
    Stamps::of(repository::files_in(folder, &Texts::new()))
}

/// Uses `last` if that has checked the same files, and otherwise replaces it.
pub(super) fn check(
    repository: &Repository,
    folder: &Path,
    texts: &Texts,
    last: &mut Option<Checker>,
) -> Answer<CheckResult> {
    let choice = repository.configured_codemods()?.only_counting();
    let mut paths = repository::files_in(folder, texts);
    if paths.is_empty() {
        return Ok(CheckResult::default());
    }
    let checker = match last.take().filter(|checker| checker.workspace.request().paths == paths) {
        Some(checker) => last.insert(checker),
        None => last.insert(Checker::new(repository, paths.clone(), &choice, texts)?),
    };
    let mut outcome = checker.run(&choice, texts)?;

    let is_about_reading = |diagnostic: &mut Diagnostic| {
        diagnostic.level == Level::Error && diagnostic.codemod.is_none() && diagnostic.location.is_some()
    };
    let mut diagnostics: Vec<Diagnostic> = outcome.diagnostics.extract_if(.., is_about_reading).collect();
    let has_error = |path: &mut PathBuf| {
        let mut places = diagnostics.iter().filter_map(|error| error.location.as_ref());
        places.any(|place| {
            place.source.path == *path || dunce::canonicalize(&path).is_ok_and(|real| real == place.source.path)
        })
    };
    let unreadable: Vec<PathBuf> = paths.extract_if(.., has_error).collect();
    if !unreadable.is_empty() && !paths.is_empty() {
        outcome = Checker::new(repository, paths, &choice, texts)?.run(&choice, texts)?;
    }
    let changed = outcome.files().iter().map(|file| file.source.path.clone()).collect();
    diagnostics.append(&mut outcome.diagnostics);
    Ok(CheckResult { diagnostics, unreadable, changed })
}

impl Checker {
    fn new(repository: &Repository, paths: Vec<PathBuf>, choice: &Choice<'_>, texts: &Texts) -> Answer<Self> {
        let request = Request { only_checks: true, ..repository.request(paths, texts) };
        let workspace = OwnedWorkspace::open(request, choice.reads(), texts)?;
        Ok(Self { workspace, texts: texts.clone() })
    }

    fn run(&mut self, choice: &Choice<'_>, texts: &Texts) -> Answer<RunOutcome> {
        let known = std::mem::replace(&mut self.texts, texts.clone());
        self.workspace.with(|workspace| {
            for closed in known.keys().filter(|path| !texts.contains_key(*path)) {
                workspace.update(closed, None)?;
            }
            for (path, text) in texts {
                if !known.get(path).is_some_and(|old| Arc::ptr_eq(old, text)) {
                    workspace.update(path, Some(text.clone().into()))?;
                }
            }
            Ok(workspace.plan(choice, None)?.outcome)
        })
    }
}
