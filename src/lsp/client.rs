//! What the editor can do and which folders it has open, and how the server tells its user something.

use std::path::{Path, PathBuf};

use lsp_server::Notification;
use lsp_types::notification::ShowMessage;
use lsp_types::{ClientCapabilities, MessageType, ResourceOperationKind, ShowMessageParams, Url, WorkspaceFolder};
use serde::Deserialize;

use super::transport;
use crate::workspace::work_tree;

/// The parameters of `initialize` that the server needs.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Greeting {
    capabilities: ClientCapabilities,
    root_uri: Option<Url>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
}

pub(super) struct Client {
    capabilities: ClientCapabilities,
    folders: Vec<OpenFolder>,
}

struct OpenFolder {
    /// The path under which the editor knows it.
    given: PathBuf,
    real: PathBuf,
}

impl Client {
    pub fn new(greeting: Greeting) -> Self {
        let mut client = Self { capabilities: greeting.capabilities, folders: Vec::new() };
        let folders = greeting.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        for uri in folders.chain(greeting.root_uri) {
            client.add_folder(&uri);
        }
        client
    }

    pub fn add_folder(&mut self, uri: &Url) {
        if let Ok(given) = uri.to_file_path()
            && let Ok(real) = dunce::canonicalize(&given)
        {
            self.folders.push(OpenFolder { given, real });
        }
    }

    pub fn remove_folder(&mut self, uri: &Url) {
        self.folders.retain(|folder| uri.to_file_path().as_ref() != Ok(&folder.given));
    }

    /// The git work tree round a folder. Outside git, the editor's folder stands for a command's working folder.
    pub fn root_of(&self, folder: &Path) -> PathBuf {
        let round_it = self.folders.iter().map(|open| open.real.as_path()).filter(|open| folder.starts_with(open));
        work_tree(folder).or(round_it.min()).unwrap_or(folder).to_owned()
    }

    /// An editor that has opened a folder through a link would take a file's real path for another file.
    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        let as_given = self.folders.iter().find_map(|open| Some(open.given.join(path.strip_prefix(&open.real).ok()?)));
        Url::from_file_path(as_given.as_deref().unwrap_or(path)).ok()
    }

    pub fn takes_document_changes(&self) -> bool {
        let edit = self.capabilities.workspace.as_ref().and_then(|workspace| workspace.workspace_edit.as_ref());
        edit.is_some_and(|edit| edit.document_changes == Some(true)) || self.can(ResourceOperationKind::Create)
    }

    pub fn can(&self, operation: ResourceOperationKind) -> bool {
        let edit = self.capabilities.workspace.as_ref().and_then(|workspace| workspace.workspace_edit.as_ref());
        edit.and_then(|edit| edit.resource_operations.as_ref()).is_some_and(|all| all.contains(&operation))
    }

    pub fn watches_files(&self) -> bool {
        let watching = self.capabilities.workspace.as_ref().and_then(|workspace| workspace.did_change_watched_files);
        watching.is_some_and(|watching| watching.dynamic_registration == Some(true))
    }

    /// It asks for the edit of a code action only when the user has chosen that.
    pub fn resolves_edits(&self) -> bool {
        let Some(actions) = self.code_actions() else { return false };
        let properties = actions.resolve_support.as_ref().map_or(&[][..], |support| &support.properties);
        properties.iter().any(|property| property == "edit")
    }

    pub fn shows_disabled_actions(&self) -> bool {
        self.code_actions().is_some_and(|actions| actions.disabled_support == Some(true))
    }

    fn code_actions(&self) -> Option<&lsp_types::CodeActionClientCapabilities> {
        self.capabilities.text_document.as_ref()?.code_action.as_ref()
    }
}

pub(super) fn notify<N: lsp_types::notification::Notification>(params: N::Params) {
    transport::send(Notification::new(N::METHOD.to_owned(), params));
}

pub(super) fn show(kind: MessageType, message: &str) {
    notify::<ShowMessage>(ShowMessageParams { typ: kind, message: crate::report::inert(message) });
}
