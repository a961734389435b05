//! The files that are open in the editor, whose text counts in place of the disk's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};

use super::positions::Positions;
use crate::engine::{self, Diagnostic, Location};
use crate::module::{Access, File, FileError, FileKind};
use crate::syntax::MAX_FILE_BYTES;
use crate::text::{FileId, Source};

/// Texts by the paths of their files.
pub(super) type Texts = BTreeMap<PathBuf, Arc<str>>;

#[derive(Default)]
pub(super) struct Documents(BTreeMap<Url, Document>);

pub(super) struct Document {
    pub uri: Url,
    /// Absolute, with the links among its folders resolved. A link to a file is part of the module in which it stands.
    pub path: PathBuf,
    /// Where `path` leads.
    pub real_path: PathBuf,
    pub version: i32,
    pub text: Arc<str>,
    /// The last text that parsed. While the file is half typed, the rest of its module is checked against this.
    pub readable_text: Option<Arc<str>>,
    pub parse_error: Option<Diagnostic>,
    /// The steps in its `tfmod-todo` comments.
    pub open_steps: Vec<Diagnostic>,
}

impl Documents {
    /// Text that belongs to no file, such as an old revision that the editor shows, is passed over.
    pub fn open(&mut self, item: TextDocumentItem) {
        let Some(path) = path_of(&item.uri) else { return };
        let mut document = Document {
            uri: item.uri.clone(),
            real_path: dunce::canonicalize(&path).unwrap_or_else(|_| path.clone()),
            path,
            version: item.version,
            text: item.text.into(),
            readable_text: None,
            parse_error: None,
            open_steps: Vec::new(),
        };
        document.parse();
        self.0.insert(item.uri, document);
    }

    pub fn change(&mut self, uri: &Url, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(document) = self.0.get_mut(uri) else { return };
        for change in changes {
            let old = &document.text;
            document.text = match change.range {
                Some(range) => {
                    let range = Positions::in_buffer(old).offsets(range);
                    [&old[..range.start], &change.text, &old[range.end..]].concat().into()
                }
                None => change.text.into(),
            };
        }
        document.version = version;
        document.parse();
    }

    pub fn close(&mut self, uri: &Url) -> Option<Document> {
        self.0.remove(uri)
    }

    pub fn get(&self, uri: &Url) -> Option<&Document> {
        self.0.get(uri)
    }

    pub fn all(&self) -> impl Iterator<Item = &Document> {
        self.0.values()
    }

    pub fn with_real_path(&self, path: &Path) -> Option<&Document> {
        self.all().find(|document| document.real_path == path)
    }

    /// The open files of one folder that tfmod reads.
    pub fn in_folder(&self, folder: &Path) -> Vec<&Document> {
        self.all().filter(|document| document.folder() == folder && document.kind().is_some()).collect()
    }

    /// What is typed in each open file under `root`.
    pub fn texts(&self, root: &Path) -> Texts {
        self.collect_texts(root, |document| &document.text)
    }

    /// The same, with the last text that parsed in place of one that does not.
    pub fn readable_texts(&self, root: &Path) -> Texts {
        self.collect_texts(root, |document| document.readable_text.as_ref().unwrap_or(&document.text))
    }

    fn collect_texts(&self, root: &Path, text_of: fn(&Document) -> &Arc<str>) -> Texts {
        let mut texts = Texts::new();
        for document in self.all().filter(|document| document.kind().is_some() && document.path.starts_with(root)) {
            texts.insert(document.path.clone(), text_of(document).clone());
            // Other modules may link to the same file.
            if document.real_path.starts_with(root) && kind_of(&document.real_path).is_some() {
                texts.insert(document.real_path.clone(), text_of(document).clone());
            }
        }
        texts
    }
}

impl Document {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn kind(&self) -> Option<FileKind> {
        kind_of(&self.path)
    }

    pub fn positions(&self) -> Positions<'_> {
        Positions::in_buffer(&self.text)
    }

    fn parse(&mut self) {
        let Some(kind) = self.kind() else { return };
        (self.parse_error, self.open_steps) = (None, Vec::new());
        // The check of its module reports the size.
        if self.text.len() > MAX_FILE_BYTES {
            self.readable_text = None;
            return;
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let source = Arc::new(Source { path: self.real_path.clone(), name, text: self.text.clone() });
        match File::parse(FileId::default(), source.clone(), kind, Access::Editable) {
            Ok(file) => {
                self.readable_text = Some(self.text.clone());
                self.open_steps = engine::steps_in_comments(&file);
            }
            Err(error) => {
                let range = if let FileError::Syntax(error) = &error { error.range.clone() } else { 0..0 };
                let diagnostic = Diagnostic::error(format!("the file does not parse: {error}"), "");
                self.parse_error = Some(diagnostic.at(Location { source, range }));
            }
        }
    }
}

pub(super) fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of(&path.file_name()?.to_string_lossy())
}

/// The file that a URI names, with the links among its folders resolved. It need not exist.
pub(super) fn path_of(uri: &Url) -> Option<PathBuf> {
    if uri.scheme() != "file" {
        return None;
    }
    let path = uri.to_file_path().ok()?;
    for folder in path.ancestors().skip(1) {
        if let Ok(real) = dunce::canonicalize(folder) {
            return Some(real.join(path.strip_prefix(folder).ok()?));
        }
    }
    None
}
