//! What the server knows between messages, and which diagnostics are out of date.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{MessageType, PublishDiagnosticsParams, Url};

use super::checking::{self, CheckResult, Checker};
use super::client::{self, Client};
use super::diagnostics;
use super::documents::{Document, Documents};
use super::failure::{Answer, Failure};
use super::positions::Positions;
use super::repository::{Repository, Stamps};
use crate::engine::Diagnostic;
use crate::workspace::{CONFIG_NAME, is_never_listed};

pub(super) struct Session {
    pub client: Client,
    pub documents: Documents,
    codemod_dirs: Vec<PathBuf>,
    /// By their roots.
    settings: BTreeMap<PathBuf, Settings>,
    /// Those that hold an open file.
    folders: BTreeMap<PathBuf, FolderState>,
    /// The folder of the file that was last opened or changed.
    typed_in: PathBuf,
    /// Only that folder's is kept, so that memory does not grow with the number of open files.
    checker: Option<Checker>,
}

/// A repository's settings, with what they were read from.
struct Settings {
    stamps: Stamps,
    unsaved_config: Option<Arc<str>>,
    repository: Answer<Arc<Repository>>,
    /// The file in which a mistake is shown.
    flagged: Option<Url>,
}

#[derive(Default)]
struct FolderState {
    stamps: Stamps,
    findings: Arc<CheckResult>,
    state: Freshness,
}

/// How far the diagnostics of a folder are behind.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Freshness {
    #[default]
    Checked,
    /// Something has changed elsewhere, which may bear on it. That can wait for a pause in typing.
    Doubtful,
    Changed,
}

impl Session {
    pub fn new(client: Client, codemod_dirs: &[PathBuf]) -> Self {
        Self {
            client,
            documents: Documents::default(),
            codemod_dirs: codemod_dirs.to_vec(),
            settings: BTreeMap::new(),
            folders: BTreeMap::new(),
            typed_in: PathBuf::new(),
            checker: None,
        }
    }

    pub fn document(&self, uri: &Url) -> Answer<&Document> {
        self.documents.get(uri).ok_or_else(|| Failure::new(ErrorCode::InvalidParams, format!("{uri} is not open")))
    }

    /// The editor has opened or changed a file.
    pub fn note_text(&mut self, uri: &Url) {
        let Some(folder) = self.documents.get(uri).map(|document| document.folder().to_owned()) else { return };
        self.doubt_all();
        self.folders.entry(folder.clone()).or_default().state = Freshness::Changed;
        self.typed_in = folder;
    }

    pub fn close(&mut self, uri: &Url) {
        let Some(closed) = self.documents.close(uri) else { return };
        publish(closed.uri, None, Vec::new());
        let documents = &self.documents;
        self.folders.retain(|folder, _| documents.all().any(|document| document.folder() == folder));
        self.note_disk_change();
    }

    /// Any file may be different now, so nothing that was read is kept.
    pub fn note_disk_change(&mut self) {
        self.checker = None;
        self.doubt_all();
    }

    fn doubt_all(&mut self) {
        for folder in self.folders.values_mut() {
            folder.state = folder.state.max(Freshness::Doubtful);
        }
    }

    /// Not every editor reports changes on the disk, so the open folders and the settings are looked at now and then.
    pub fn look_at_disk(&mut self) {
        let mut settings = self.settings.iter();
        let changed = settings.find(|(root, known)| known.stamps != Stamps::of_settings(root, &self.codemod_dirs));
        if let Some(root) = changed.map(|(root, _)| root.clone()) {
            // A mistake in them is shown as they are loaded.
            let _ = self.load_settings(&root);
        }
        if self.folders.iter().any(|(path, folder)| folder.stamps != checking::stamps_of(path)) {
            self.note_disk_change();
        }
    }

    /// A folder whose diagnostics are at least so far behind.
    pub fn next_to_check(&self, state: Freshness) -> Option<PathBuf> {
        self.folders.iter().find(|(_, folder)| folder.state >= state).map(|(path, _)| path.clone())
    }

    /// What the codemods find in a folder now. Where that takes a check, its diagnostics are published.
    pub fn findings(&mut self, path: &Path) -> Arc<CheckResult> {
        let (repository, stamps) = (self.repository(path), checking::stamps_of(path));
        let folder = self.folders.entry(path.to_owned()).or_default();
        if folder.stamps != stamps {
            self.checker = None;
        } else if folder.state == Freshness::Checked {
            return folder.findings.clone();
        }
        // The state is set first, so that a check that crashes is not tried for ever.
        *folder = FolderState { stamps, ..FolderState::default() };

        let documents = self.documents.in_folder(path);
        let checker = if path == self.typed_in { &mut self.checker } else { &mut None };
        if let Ok(repository) = repository
            && !documents.is_empty()
            && !path.iter().any(|name| is_never_listed(&name.to_string_lossy()))
            && path.is_dir()
        {
            let texts = self.documents.readable_texts(&repository.root);
            folder.findings = Arc::new(checking::check(&repository, path, &texts, checker).unwrap_or_else(|failure| {
                CheckResult { diagnostics: vec![Diagnostic::error(failure.message, "")], ..CheckResult::default() }
            }));
        }
        for document in documents {
            let positions = document.positions();
            let found = diagnostics::found_in(document, &folder.findings).into_iter();
            let found = found.map(|diagnostic| diagnostics::to_protocol(diagnostic, &positions));
            publish(document.uri.clone(), Some(document.version), found.collect());
        }
        folder.findings.clone()
    }

    /// The repository round a folder, with its settings as they are now.
    pub fn repository(&mut self, folder: &Path) -> Answer<Arc<Repository>> {
        let root = self.client.root_of(folder);
        if let Some(known) = self.settings.get(&root)
            && known.unsaved_config == self.unsaved_config(&root)
            && known.stamps == Stamps::of_settings(&root, &self.codemod_dirs)
        {
            return known.repository.clone();
        }
        self.load_settings(&root)
    }

    fn unsaved_config(&self, root: &Path) -> Option<Arc<str>> {
        let path = root.join(CONFIG_NAME);
        self.documents.all().find(|document| document.path == path).map(|document| document.text.clone())
    }

    fn load_settings(&mut self, root: &Path) -> Answer<Arc<Repository>> {
        let (stamps, unsaved_config) = (Stamps::of_settings(root, &self.codemod_dirs), self.unsaved_config(root));
        let old = self.settings.remove(root);
        if let Some(uri) = old.as_ref().and_then(|old| old.flagged.clone()) {
            publish(uri, None, Vec::new());
        }
        let mut flagged = None;
        let repository = match Repository::load(root, &self.codemod_dirs, unsaved_config.as_deref()) {
            Ok(repository) => Ok(Arc::new(repository)),
            Err(mistake) => {
                flagged = self.flag(&mistake);
                let message = diagnostics::describe([&*mistake]);
                // Someone who types in the file sees the diagnostic, and needs no message for each keystroke.
                if unsaved_config.is_none() || old.is_none() {
                    client::show(MessageType::ERROR, &message);
                }
                Err(Failure::refusal(message))
            }
        };
        let settings = Settings { stamps, unsaved_config, repository: repository.clone(), flagged };
        self.settings.insert(root.to_owned(), settings);
        self.note_disk_change();
        repository
    }

    fn flag(&self, mistake: &Diagnostic) -> Option<Url> {
        let source = &mistake.location.as_ref()?.source;
        let uri = self.uri_of(&source.path)?;
        publish(uri.clone(), None, vec![diagnostics::to_protocol(mistake, &Positions::in_file(&source.text))]);
        Some(uri)
    }

    /// The name under which the editor knows a file.
    pub fn uri_of(&self, real_path: &Path) -> Option<Url> {
        match self.documents.with_real_path(real_path) {
            Some(document) => Some(document.uri.clone()),
            None => self.client.uri_of(real_path),
        }
    }

    pub fn positions_in<'t>(&self, real_path: &Path, text: &'t str) -> Positions<'t> {
        match self.documents.with_real_path(real_path) {
            Some(_) => Positions::in_buffer(text),
            None => Positions::in_file(text),
        }
    }
}

fn publish(uri: Url, version: Option<i32>, diagnostics: Vec<lsp_types::Diagnostic>) {
    client::notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
}
