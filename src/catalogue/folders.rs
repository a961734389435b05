//! Finds the codemods in a folder.

use std::io;
use std::path::{Path, PathBuf};

use super::DEFINITION;

/// The folders of the codemods in `folder`, in order of their paths.
///
/// `folder` is a codemod, or holds codemods, or holds subject folders that hold codemods. The last
/// level is read only where the others have none, so that `codemods/retired/NAME/` beside a user's
/// codemods stays unused.
pub(crate) fn codemod_folders(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let found = codemods_down_to(folder, 1)?;
    if !found.is_empty() {
        return Ok(found);
    }
    codemods_down_to(folder, 2)
}

fn codemods_down_to(folder: &Path, depth: usize) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(depth).sort_by_file_name() {
        let path = entry?.into_path();
        // A codemod that is written in Rust has cases, but no definition.
        if path.join(DEFINITION).exists() || path.join("cases").is_dir() {
            found.push(path);
        }
    }
    Ok(found)
}
