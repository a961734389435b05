//! Quick fixes and fixing a whole file. Both are runs of `apply` that keep only some of the fixes.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::Url;

use super::diagnostics::describe;
use super::documents::{Texts, kind_of};
use super::failure::{Answer, Failure};
use super::operations::EditWithRemarks;
use super::repository::{self, Repository};
use super::session::Session;
use super::workspace_edit::workspace_edit;
use crate::catalogue::Choice;
use crate::codemod::Stage;
use crate::engine::{Diagnostic, FileChange, Level, RunOutcome, WantedFixes};
use crate::workspace::{Focus, Request, display_name, pattern_for};

/// Which files a fix may have to edit.
#[derive(Clone, Copy)]
enum EditedFiles {
    Module,
    Repository,
}

/// One run in memory.
struct RunInMemory<'r> {
    repository: &'r Repository,
    folder: &'r Path,
    reach: EditedFiles,
    texts: Texts,
    left_out: &'r [PathBuf],
}

/// The configured upgrade that a codemod is part of. Some of an upgrade would leave code that no version reads as meant.
pub(super) fn upgrade_holding<'r>(repository: &'r Repository, codemod: &str) -> Option<&'r String> {
    repository.choices.codemods.iter().find(|&name| {
        let members = repository.catalogue.expand(name).unwrap_or_default();
        members.iter().any(|member| member.name == codemod)
            && repository.choose(std::slice::from_ref(name)).is_ok_and(|choice| choice.is_upgrade())
    })
}

/// Applies the fix of the one finding at `range`.
pub(super) fn fix_one(session: &mut Session, uri: &Url, codemod: &str, range: Range<usize>) -> Answer<EditWithRemarks> {
    let (folder, path) = place_of(session, uri)?;
    let (repository, findings) = (session.repository(&folder)?, session.findings(&folder));
    let reach = reach_of(&repository, [codemod]);
    let texts = session.documents.readable_texts(&repository.root);
    let run = RunInMemory { repository: &repository, folder: &folder, reach, texts, left_out: &findings.unreadable };

    let alone = repository.choose(&[codemod.to_owned()])?;
    let mut outcome = run.plan(&alone.keeping(WantedFixes::At(path.clone(), range.clone())))?;
    let all = repository.configured_codemods()?;
    if outcome.changes.is_empty() && !all.is_upgrade() {
        // The finding may show only once another codemod has fixed the same text.
        outcome = run.plan(&all.keeping(WantedFixes::Over(path.clone(), range.clone())))?;
    }
    if outcome.changes.is_empty() {
        let is_here = |diagnostic: &Diagnostic| {
            diagnostic.location.as_ref().is_some_and(|location| location.source.path == path && location.range == range)
        };
        let reasons =
            describe(outcome.diagnostics.iter().filter(|found| found.level == Level::Error || is_here(found)));
        let reason = if reasons.is_empty() { "This fix builds on others. Fix the whole file." } else { &reasons };
        return Err(Failure::refusal(reason));
    }

    let mut edit = edit_of(session, &outcome, &path, &folder)?;
    if matches!(reach, EditedFiles::Repository) {
        let half_typed = session.documents.all().filter(|document| document.parse_error.is_some());
        for document in half_typed.filter(|document| document.path.starts_with(&repository.root)) {
            let name = display_name(&document.path, &repository.root);
            edit.remarks += &format!("\n{name} does not parse, so what was last typed there has not been followed.");
        }
        edit.remarks = edit.remarks.trim_start().to_owned();
    }
    Ok(edit)
}

/// Gives a file the text that `apply` gives it, with the edits in other files that belong to those fixes.
pub(super) fn fix_file(session: &mut Session, uri: &Url) -> Answer<EditWithRemarks> {
    let (folder, path) = place_of(session, uri)?;
    let (repository, findings) = (session.repository(&folder)?, session.findings(&folder));
    let choice = repository.configured_codemods()?;
    if choice.is_upgrade() {
        return upgrade(session, uri, &repository.choices.codemods);
    }
    let reach = reach_of(&repository, findings.diagnostics.iter().filter_map(|found| found.codemod.as_deref()));
    // A change of spelling need not wait until the module's other files parse again.
    let (texts, left_out) = match reach {
        EditedFiles::Module => (session.documents.readable_texts(&repository.root), &findings.unreadable[..]),
        EditedFiles::Repository => (session.documents.texts(&repository.root), &[][..]),
    };
    let run = RunInMemory { repository: &repository, folder: &folder, reach, texts, left_out };
    edit_of(session, &run.plan(&choice.keeping(WantedFixes::InFile(path.clone())))?, &path, &folder)
}

/// Applies all of these codemods to the module that holds a file.
pub(super) fn upgrade(session: &mut Session, uri: &Url, codemods: &[String]) -> Answer<EditWithRemarks> {
    let (folder, path) = place_of(session, uri)?;
    let repository = session.repository(&folder)?;
    let texts = session.documents.texts(&repository.root);
    let run =
        RunInMemory { repository: &repository, folder: &folder, reach: EditedFiles::Repository, texts, left_out: &[] };
    edit_of(session, &run.plan(&repository.choose(codemods)?)?, &path, &folder)
}

/// The folder and the real path of an open file.
fn place_of(session: &Session, uri: &Url) -> Answer<(PathBuf, PathBuf)> {
    session.document(uri).map(|document| (document.folder().to_owned(), document.real_path.clone()))
}

/// A change of spelling stays in its module. Any other may have to reach the module's users.
fn reach_of<'n>(repository: &Repository, codemods: impl IntoIterator<Item = &'n str>) -> EditedFiles {
    for name in BTreeSet::from_iter(codemods) {
        let members = repository.catalogue.expand(name).unwrap_or_default();
        if members.iter().any(|member| member.stage == Stage::Migrate) {
            return EditedFiles::Repository;
        }
    }
    EditedFiles::Module
}

impl RunInMemory<'_> {
    fn plan(&self, choice: &Choice<'_>) -> Answer<RunOutcome> {
        let Self { repository, folder, texts, .. } = self;
        let (request, focus) = match self.reach {
            EditedFiles::Module => {
                let mut paths = repository::files_in(folder, texts);
                paths.retain(|path| !self.left_out.contains(path));
                (repository.request(paths, texts), None)
            }
            EditedFiles::Repository => {
                let excludes = self.left_out.iter().map(|path| pattern_for(path, &repository.root)).collect();
                let request = Request { excludes, ..repository.request_for_all(folder, texts) };
                // A folder of variable files or tests is part of a module above it, and no project of its own.
                let is_module = repository::files_in(folder, texts)
                    .iter()
                    .any(|path| kind_of(path).is_some_and(|kind| kind.is_configuration()));
                (request, is_module.then(|| Focus::on(folder.to_path_buf())))
            }
        };
        Ok(repository::open(&request, choice.reads(), texts)?.plan(choice, focus.as_ref())?.outcome)
    }
}

/// The changes of one module and of those whose edits belong with it. What stays unfixed is still a diagnostic.
fn edit_of(session: &Session, outcome: &RunOutcome, path: &Path, folder: &Path) -> Answer<EditWithRemarks> {
    let mut files: Vec<&FileChange> = Vec::new();
    for set in &outcome.changes {
        if set.modules.iter().any(|module| module == folder) || set.files.iter().any(|file| file.source.path == path) {
            files.extend(&set.files);
        }
    }
    let is_told = |diagnostic: &&Diagnostic| match (&diagnostic.fixed_in, diagnostic.level) {
        (_, Level::Fixed) => false,
        (Some(fixed_in), _) => files.iter().any(|file| file.source.path == fixed_in.path),
        (None, Level::Error) => files.is_empty(),
        (None, _) => false,
    };
    let remarks = describe(outcome.diagnostics.iter().filter(is_told));
    Ok(EditWithRemarks { changes: workspace_edit(session, &files)?, remarks })
}
