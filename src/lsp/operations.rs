//! Runs an operation of `refactor/` as its command does: on the whole repository, through the engine and its guards.
//!
//! Each run lists and reads the repository again. Some editors report no changes on the disk, and the others may miss
//! one, and an edit that rests on an old text could change a plan.

use lsp_types::WorkspaceEdit;

use super::diagnostics::describe;
use super::failure::{Answer, Failure};
use super::repository::OwnedWorkspace;
use super::session::Session;
use super::workspace_edit::workspace_edit;
use crate::catalogue::Choice;
use crate::codemod::Codemod;
use crate::engine::Level;
use crate::module::Module;
use crate::refactor::{Change, Outcome};
use crate::workspace::Focus;

/// An edit, and what the user must be told when it is made.
#[derive(Default)]
pub(super) struct EditWithRemarks {
    pub changes: WorkspaceEdit,
    /// The manual steps and the warnings, or nothing.
    pub remarks: String,
}

pub(super) fn run(
    session: &mut Session,
    command: &str,
    focus: &Focus,
    operation: impl Fn(Module<'_>) -> Outcome<Option<Change>> + Send + Sync + 'static,
) -> Answer<EditWithRemarks> {
    let repository = session.repository(&focus.folder)?;
    let codemod = Codemod::of_operation(command, focus.folder.clone(), operation);
    let choice = Choice::of_command(&repository.catalogue, &codemod);
    let texts = session.documents.texts(&repository.root);
    let request = repository.request_for_all(&focus.folder, &texts);
    let mut workspace = OwnedWorkspace::open(request, choice.reads(), &texts)?;
    let outcome = workspace.with(|workspace| workspace.plan(&choice, Some(focus)))?.outcome;
    // Freeing a large repository takes a while, and the answer need not wait for that.
    std::thread::spawn(move || drop(workspace));

    let remarks = describe(outcome.diagnostics.iter().filter(|diagnostic| diagnostic.level != Level::Fixed));
    if outcome.changes.is_empty() {
        let reason =
            if remarks.is_empty() { "Nothing was changed. The module may be excluded or ignored." } else { &remarks };
        return Err(Failure::refusal(reason));
    }
    Ok(EditWithRemarks { changes: workspace_edit(session, &outcome.files())?, remarks })
}
