//! Reads the text of files, and keeps some of it for the next step.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use walkdir::cursor::ReadDirEntry;

use super::folder::FolderFile;
use crate::syntax::MAX_FILE_BYTES;

#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("it is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is not UTF-8")]
    NotUtf8(#[from] std::string::FromUtf8Error),
}

/// This much of the text that is read before projects are loaded is kept, so that loading need not read it again.
const KEPT_BYTES: usize = 32 << 20;

/// How many bytes of text have been offered to be kept.
#[derive(Default)]
pub(super) struct KeptTexts(AtomicUsize);

impl KeptTexts {
    pub fn offer(&self, file: &FolderFile, text: &Arc<str>) {
        if file.kept_text.get().is_none() && self.0.fetch_add(text.len(), Ordering::Relaxed) < KEPT_BYTES {
            file.kept_text.get_or_init(|| text.clone());
        }
    }

    /// Reads a file while its folder is open, as the system then need not follow its whole path. A file that cannot
    /// be read is reported when its project is loaded.
    pub fn read_ahead(&self, file: &FolderFile, entry: &ReadDirEntry<'_>) {
        if self.0.load(Ordering::Relaxed) < KEPT_BYTES
            && let Ok(opened) = entry.parent().open_file(entry.file_name())
            && let Ok(text) = read_opened(opened)
        {
            self.offer(file, &text.into());
        }
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, ReadError> {
    read_opened(File::open(path)?)
}

fn read_opened(file: File) -> Result<String, ReadError> {
    // Nearly all files fit the first buffer, so asking for the size would cost more than it saves.
    let mut bytes = Vec::with_capacity(64 << 10);
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    text_of(bytes)
}

pub(super) fn read_listed(file: &FolderFile) -> Result<Arc<str>, ReadError> {
    if let Some(text) = file.kept_text.get() {
        return Ok(text.clone());
    }
    let text = match &file.unsaved_text {
        Some(bytes) => text_of(bytes.to_vec())?,
        None if !file.exists => String::new(),
        None => read_text(file.real_path())?,
    };
    Ok(text.into())
}

/// `None` for a file that cannot be read, holds no text, or is so large that it is data or a program's output.
pub(super) fn read_script(path: &Path) -> Option<Arc<str>> {
    const MAX_SCRIPT_BYTES: u64 = 1 << 20;

    let mut file = File::open(path).ok()?;
    let size = file.metadata().ok().filter(|file| file.len() <= MAX_SCRIPT_BYTES)?.len();
    let mut bytes = vec![0; size as usize];
    file.read_exact(&mut bytes).ok()?;
    // Windows PowerShell writes UTF-16, with a byte order mark that this call honours.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    (!text.contains('\0')).then(|| text.into())
}

fn text_of(bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.len() > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(String::from_utf8(bytes)?) }
}
