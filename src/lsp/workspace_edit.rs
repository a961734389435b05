//! Turns the changed files of a run into an edit for the editor to make.

use std::collections::HashMap;

use lsp_types::{
    CreateFile, DeleteFile, DocumentChangeOperation, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
    ResourceOp, ResourceOperationKind, TextDocumentEdit, TextEdit, WorkspaceEdit,
};
use rayon::prelude::*;

use super::failure::{Answer, Failure};
use super::session::Session;
use crate::engine::{Action, FileChange};
use crate::report::text_edits;

/// It holds all the files, or is refused.
pub(super) fn workspace_edit(session: &Session, files: &[&FileChange]) -> Answer<WorkspaceEdit> {
    let (mut operations, mut plain_changes) = (Vec::new(), HashMap::new());
    let all_edits: Vec<_> = files.par_iter().map(|file| text_edits(file)).collect();
    for (file, file_edits) in files.iter().zip(all_edits) {
        let (source, name) = (&file.source, &file.source.name);
        let uri = session.uri_of(&source.path).ok_or_else(|| Failure::refusal(format!("{name} has no URI")))?;
        let document = session.documents.with_real_path(&source.path);
        if document.is_some_and(|document| document.text != source.text) {
            return Err(Failure::refusal(format!("Nothing was changed, as {name} must be edited and does not parse.")));
        }

        // An open file is only emptied, as its buffer may hold the user's undo history.
        if file.action == Action::Delete && document.is_none() && session.client.can(ResourceOperationKind::Delete) {
            operations.push(DocumentChangeOperation::Op(ResourceOp::Delete(DeleteFile { uri, options: None })));
            continue;
        }
        if file.action == Action::Create && document.is_none() {
            if !session.client.can(ResourceOperationKind::Create) {
                let message = format!("Nothing was changed, as this editor cannot create {name}. Create it first.");
                return Err(Failure::refusal(message));
            }
            let creation = CreateFile { uri: uri.clone(), options: None, annotation_id: None };
            operations.push(DocumentChangeOperation::Op(ResourceOp::Create(creation)));
        }

        let positions = session.positions_in(&source.path, &source.text);
        let mut edits = Vec::new();
        for edit in file_edits {
            edits.push(TextEdit::new(positions.range(edit.range), edit.text.to_owned()));
        }
        if let ("", [only]) = (&*source.text, &mut edits[..]) {
            // Neovim's empty buffer has one line, which would stay below the new text unless the edit covers it.
            only.range.end.line = 1;
        }
        if session.client.takes_document_changes() {
            let version = document.map(|document| document.version);
            operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: edits.into_iter().map(OneOf::Left).collect(),
            }));
        } else {
            plain_changes.insert(uri, edits);
        }
    }
    Ok(match session.client.takes_document_changes() {
        true => WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..Default::default() },
        false => WorkspaceEdit::new(plain_changes),
    })
}
