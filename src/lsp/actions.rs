//! Code actions: which are offered at a place, and the edit of each.
//!
//! Editors ask for them at every move of the cursor. So the list reads one module, and an edit is worked out only when
//! the user has chosen it, if the editor allows that.

use std::ops::Range;

use lsp_server::ErrorCode;
use lsp_types::{
    CodeAction, CodeActionDisabled, CodeActionKind, CodeActionOrCommand, CodeActionParams, Command,
    ExecuteCommandParams, MessageType, Url,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::diagnostics::{found_in, to_protocol};
use super::failure::{Answer, Failure};
use super::operations::{self, EditWithRemarks};
use super::session::Session;
use super::{client, fixes, repository};
use crate::codemod::Reads;
use crate::module::{File, Project};
use crate::refactor::Refactoring;
use crate::text::Span;
use crate::workspace::Focus;

/// An editor that gets each edit with the list runs this command after making one.
pub(super) const SHOW_REMARKS: &str = "tfmod.showRemarks";

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.tfmod");

/// A selection may hold thousands of findings, and no menu has room for them.
const MAX_QUICK_FIXES: usize = 20;

/// What an action carries, so that its edit can be worked out later.
#[derive(Serialize, Deserialize)]
struct ActionData {
    uri: Url,
    version: i32,
    task: Task,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum Task {
    FixOne { codemod: String, range: Range<usize> },
    Upgrade { preset: String },
    FixFile,
    Refactor { refactoring: Refactoring, selection: Range<usize> },
}

pub(super) fn kinds() -> Vec<CodeActionKind> {
    [CodeActionKind::QUICKFIX, FIX_ALL].into_iter().chain(Refactoring::ALL.map(kind_of)).collect()
}

fn kind_of(refactoring: Refactoring) -> CodeActionKind {
    CodeActionKind::new(match refactoring {
        Refactoring::ExtractLocal => "refactor.extract.local",
        Refactoring::ExtractVariable => "refactor.extract.variable",
        Refactoring::CountToForEach => "refactor.rewrite.forEach",
        Refactoring::RemoveUnused => "refactor.rewrite.removeUnused",
    })
}

pub(super) fn list(session: &mut Session, params: CodeActionParams) -> Answer<Option<Vec<CodeActionOrCommand>>> {
    let (uri, only) = (&params.text_document.uri, params.context.only.as_deref());
    let Some(document) = session.documents.get(uri) else { return Ok(None) };
    if document.kind().is_none() || document.parse_error.is_some() {
        return Ok(None);
    }
    let (folder, version) = (document.folder().to_owned(), document.version);
    let selection = document.positions().offsets(params.range);
    // The mistake in the settings has been shown, and is not shown again at every move of the cursor.
    if session.repository(&folder).is_err() {
        return Ok(None);
    }

    let mut offered = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX, only) {
        offered.extend(quick_fixes(session, uri, params.range)?);
    }
    if Refactoring::ALL.iter().any(|&refactoring| is_wanted(&kind_of(refactoring), only)) && folder.is_dir() {
        offered.extend(refactorings(session, uri, selection)?);
    }
    if is_wanted(&FIX_ALL, only) {
        let findings = session.findings(&folder);
        let document = session.document(uri)?;
        // A fix that the check of one folder holds back may still be made by a run on the repository.
        let is_flagged = found_in(document, &findings).iter().any(|found| found.codemod.is_some());
        if is_flagged || findings.changed.contains(&document.real_path) {
            offered.push((action("Fix all that tfmod can in this file", FIX_ALL), Task::FixFile));
        }
    }

    let mut actions = Vec::new();
    for (mut action, task) in offered {
        if !action.kind.as_ref().is_some_and(|kind| is_wanted(kind, only)) {
            continue;
        }
        let offer = ActionData { uri: uri.clone(), version, task };
        if session.client.resolves_edits() {
            action.data = Some(json!(offer));
        } else if action.disabled.is_none() {
            add_edit(&mut action, edit_for(session, &offer));
        }
        if action.disabled.is_none() || session.client.shows_disabled_actions() {
            actions.push(action);
        }
    }
    actions.sort_by_key(|action| action.disabled.is_some());
    Ok(Some(actions.into_iter().map(CodeActionOrCommand::CodeAction).collect()))
}

pub(super) fn resolve(session: &mut Session, action: CodeAction) -> Answer<CodeAction> {
    let Some(data) = action.data.clone() else { return Ok(action) };
    let offer: ActionData = serde_json::from_value(data)?;
    if session.document(&offer.uri)?.version != offer.version {
        return Err(Failure::new(ErrorCode::ContentModified, "The file has changed since this was offered."));
    }
    let edit = edit_for(session, &offer)?;
    if !edit.remarks.is_empty() {
        client::show(MessageType::WARNING, &edit.remarks);
    }
    Ok(CodeAction { edit: Some(edit.changes), ..action })
}

pub(super) fn execute(_: &mut Session, params: ExecuteCommandParams) -> Answer<Option<Value>> {
    match (params.command.as_str(), &params.arguments[..]) {
        (SHOW_REMARKS, [Value::String(remarks)]) => client::show(MessageType::WARNING, remarks),
        (command, _) => return Err(Failure::new(ErrorCode::InvalidParams, format!("cannot run `{command}`"))),
    }
    Ok(None)
}

/// A kind holds those that add parts to its name.
fn is_wanted(kind: &CodeActionKind, only: Option<&[CodeActionKind]>) -> bool {
    let holds = |wanted: &CodeActionKind| match kind.as_str().strip_prefix(wanted.as_str()) {
        Some(rest) => rest.is_empty() || rest.starts_with('.') || wanted.as_str().is_empty(),
        None => false,
    };
    only.is_none_or(|only| only.is_empty() || only.iter().any(holds))
}

fn action(title: impl Into<String>, kind: CodeActionKind) -> CodeAction {
    CodeAction { title: title.into(), kind: Some(kind), ..CodeAction::default() }
}

/// For the findings on the lines of a selection, the nearest first.
fn quick_fixes(session: &mut Session, uri: &Url, selection: lsp_types::Range) -> Answer<Vec<(CodeAction, Task)>> {
    let folder = session.document(uri)?.folder().to_owned();
    let (repository, findings) = (session.repository(&folder)?, session.findings(&folder));
    let document = session.document(uri)?;
    let positions = document.positions();
    let mut nearby = Vec::new();
    for finding in found_in(document, &findings).into_iter().filter(|finding| finding.level.is_fixed()) {
        let Some((codemod, location)) = finding.codemod.as_deref().zip(finding.location.as_ref()) else { continue };
        let range = positions.range(location.range.clone());
        if range.start.line <= selection.end.line && selection.start.line <= range.end.line {
            let is_touched = range.start <= selection.end && selection.start <= range.end;
            let distance = (range.start.line.abs_diff(selection.start.line), !is_touched, location.range.len());
            nearby.push((distance, finding, codemod, location.range.clone()));
        }
    }
    nearby.sort_by_key(|(distance, ..)| *distance);

    let mut offered: Vec<(CodeAction, Task)> = Vec::new();
    for (_, finding, codemod, range) in nearby.into_iter().take(MAX_QUICK_FIXES) {
        let (title, task) = match fixes::upgrade_holding(&repository, codemod) {
            Some(preset) => (format!("Apply `{preset}` to this module"), Task::Upgrade { preset: preset.clone() }),
            None => (format!("Fix: {}", finding.message), Task::FixOne { codemod: codemod.to_owned(), range }),
        };
        if offered.iter().all(|(_, other)| *other != task) {
            let mut action = action(crate::report::inert(&title), CodeActionKind::QUICKFIX);
            action.diagnostics = Some(vec![to_protocol(finding, &positions)]);
            action.is_preferred = Some(offered.is_empty());
            offered.push((action, task));
        }
    }
    Ok(offered)
}

fn refactorings(session: &mut Session, uri: &Url, selection: Range<usize>) -> Answer<Vec<(CodeAction, Task)>> {
    let folder = session.document(uri)?.folder().to_owned();
    let repository = session.repository(&folder)?;
    let document = session.document(uri)?;
    let texts = session.documents.texts(&repository.root);
    let paths = repository::files_in(&folder, &texts);
    if !paths.contains(&document.path) || !document.kind().is_some_and(|kind| kind.is_configuration()) {
        return Ok(Vec::new());
    }
    let question = |project: &Project, file: &File| {
        let Some(module) = project.modules().find(|module| module.folder() == folder) else { return Vec::new() };
        let mut offered = Vec::new();
        for refactoring in Refactoring::ALL {
            let Some(offer) = refactoring.offer(module, Span::new(file.id, selection.clone())) else { continue };
            let mut action = action(offer.title, kind_of(refactoring));
            action.disabled = offer.obstacle.map(|obstacle| CodeActionDisabled {
                reason: crate::report::inert(&format!("{}. {}", obstacle.message, obstacle.help)),
            });
            offered.push((action, Task::Refactor { refactoring, selection: selection.clone() }));
        }
        offered
    };
    let request = repository.request(paths, &texts);
    Ok(repository::open(&request, Reads::ALL, &texts)?.ask_file(&document.path, question))
}

fn edit_for(session: &mut Session, offer: &ActionData) -> Answer<EditWithRemarks> {
    match &offer.task {
        Task::FixOne { codemod, range } => fixes::fix_one(session, &offer.uri, codemod, range.clone()),
        Task::Upgrade { preset } => fixes::upgrade(session, &offer.uri, std::slice::from_ref(preset)),
        Task::FixFile => fixes::fix_file(session, &offer.uri),
        &Task::Refactor { refactoring, ref selection } => {
            let document = session.document(&offer.uri)?;
            if document.text.get(selection.clone()).is_none() {
                return Err(Failure::new(ErrorCode::InvalidParams, "the selection is not in the file"));
            }
            let (focus, path) = (Focus::on(document.folder().to_owned()), document.real_path.clone());
            let selection = selection.clone();
            operations::run(session, refactoring.command(), &focus, move |module| {
                let Some(file) = module.configuration().find(|file| file.source.path == path) else { return Ok(None) };
                refactoring.run(module, Span::new(file.id, selection.clone()))
            })
        }
    }
}

fn add_edit(action: &mut CodeAction, edit: Answer<EditWithRemarks>) {
    match edit {
        Ok(EditWithRemarks { changes, remarks }) => {
            action.edit = Some(changes);
            if !remarks.is_empty() {
                let title = "Show what is left to do".to_owned();
                action.command = Some(Command::new(title, SHOW_REMARKS.to_owned(), Some(vec![remarks.into()])));
            }
        }
        // With no edit, choosing it shows why.
        Err(Failure { message, .. }) => {
            let title = "Show why nothing is changed".to_owned();
            action.command = Some(Command::new(title, SHOW_REMARKS.to_owned(), Some(vec![message.into()])));
        }
    }
}
