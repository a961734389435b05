//! Turns the changed files of a run into an edit for the editor to make.

use std::collections::HashMap;

use lsp_types::{
    CreateFile, DeleteFile, DocumentChangeOperation, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
    ResourceOp, ResourceOperationKind, TextDocumentEdit, TextEdit, WorkspaceEdit,
};
use rayon::prelude::*;

use super::failure::{Answer, Failure};
use super::positions::Positions;
use super::session::Session;
use crate::engine::{FileAction, FileChange};
use crate::report::{self, text_edits};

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
        if file.action == FileAction::Delete && document.is_none() && session.client.can(ResourceOperationKind::Delete)
        {
            operations.push(DocumentChangeOperation::Op(ResourceOp::Delete(DeleteFile { uri, options: None })));
            continue;
        }
        if file.action == FileAction::Create && document.is_none() {
            if !session.client.can(ResourceOperationKind::Create) {
                let message = format!("Nothing was changed, as this editor cannot create {name}. Create it first.");
                return Err(Failure::refusal(message));
            }
            let creation = CreateFile { uri: uri.clone(), options: None, annotation_id: None };
            operations.push(DocumentChangeOperation::Op(ResourceOp::Create(creation)));
        }

        let positions = session.positions_in(&source.path, &source.text);
        let edits = to_protocol(&source.text, file_edits, &positions);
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

/// Neovim adds a blank line after text that is inserted at the very end of a file. So such an edit is widened to
/// replace the last line ending too, which gives the same text in any editor.
fn to_protocol(old: &str, edits: Vec<report::TextEdit<'_>>, positions: &Positions<'_>) -> Vec<TextEdit> {
    let mut converted: Vec<TextEdit> = Vec::new();
    for edit in edits {
        let mut new = TextEdit::new(positions.range(edit.range.clone()), edit.text.to_owned());
        if edit.range.start == old.len() {
            if let Some(previous) = converted.last_mut().filter(|previous| previous.range.end == new.range.start) {
                previous.new_text += edit.text;
                continue;
            }
            if let Some(ending) = ["\r\n", "\n"].into_iter().find(|ending| old.ends_with(ending)) {
                new.range.start = positions.position(old.len() - ending.len());
                new.new_text.insert_str(0, ending);
            } else if old.is_empty() {
                new.range.end.line = 1;
            }
        }
        converted.push(new);
    }
    converted
}

#[cfg(test)]
mod tests {
    use lsp_types::{Position, Range};

    use super::*;

    #[test]
    fn text_at_the_end_of_a_file_replaces_the_last_line_ending() {
        for (old, start, new_text) in [("a\r\n", 1, "\r\nb\n"), ("a\n", 1, "\nb\n"), ("", 0, "b\n")] {
            let appended = report::TextEdit { range: old.len()..old.len(), text: "b\n" };
            let expected = TextEdit::new(Range::new(Position::new(0, start), Position::new(1, 0)), new_text.into());
            assert_eq!(to_protocol(old, vec![appended], &Positions::in_buffer(old)), [expected]);
        }
    }
}
