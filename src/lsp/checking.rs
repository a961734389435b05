//! Runs the configured codemods on one folder, for what they find.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::documents::Texts;
use super::failure::Answer;
use super::repository::{self, Repository, Stamps};
use crate::catalogue::Choice;
use crate::engine::{Diagnostic, Level};
use crate::workspace::{Request, Workspace};

#[derive(Default)]
pub(super) struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were left out, as they cannot be read and would stop their module.
    pub unreadable: Vec<PathBuf>,
}

self_cell::self_cell!(
    struct OwnedWorkspace {
        owner: Request,
        #[covariant]
        dependent: Workspace,
    }
);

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
) -> Answer<Findings> {
    let choice = repository.configured_codemods()?.only_counting();
    let mut paths = repository::files_in(folder, texts);
    if paths.is_empty() {
        return Ok(Findings::default());
    }
    let checker = match last.take().filter(|checker| checker.workspace.borrow_owner().paths == paths) {
        Some(checker) => last.insert(checker),
        None => last.insert(Checker::new(repository, paths.clone(), &choice, texts)?),
    };
    let diagnostics = checker.run(&choice, texts)?;

    let (errors, others): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(|diagnostic| {
        diagnostic.level == Level::Error && diagnostic.codemod.is_none() && diagnostic.location.is_some()
    });
    let has_error = |path: &mut PathBuf| {
        let real = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
        errors.iter().filter_map(|error| error.location.as_ref()).any(|location| location.source.path == real)
    };
    let unreadable: Vec<PathBuf> = paths.extract_if(.., has_error).collect();
    let mut diagnostics = match unreadable.is_empty() || paths.is_empty() {
        true => others,
        false => Checker::new(repository, paths, &choice, texts)?.run(&choice, texts)?,
    };
    diagnostics.extend(errors);
    Ok(Findings { diagnostics, unreadable })
}

impl Checker {
    fn new(repository: &Repository, paths: Vec<PathBuf>, choice: &Choice<'_>, texts: &Texts) -> Answer<Self> {
        let request = Request { only_checks: true, ..repository.request(paths, texts) };
        let workspace = OwnedWorkspace::try_new(request, |request| repository::open(request, choice.reads(), texts))?;
        Ok(Self { workspace, texts: texts.clone() })
    }

    fn run(&mut self, choice: &Choice<'_>, texts: &Texts) -> Answer<Vec<Diagnostic>> {
        let known = std::mem::replace(&mut self.texts, texts.clone());
        self.workspace.with_dependent_mut(|_, workspace| {
            for closed in known.keys().filter(|path| !texts.contains_key(*path)) {
                workspace.update(closed, None)?;
            }
            for (path, text) in texts {
                if !known.get(path).is_some_and(|old| Arc::ptr_eq(old, text)) {
                    workspace.update(path, Some(text.clone().into()))?;
                }
            }
            Ok(workspace.plan(choice, None)?.outcome.diagnostics)
        })
    }
}
