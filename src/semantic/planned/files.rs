//! The files of a package that its modules may read, such as templates and scripts.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

/// Opens the value of `path.module`, so that a path that is built from it can be told from other text.
const MARK: &str = "\0package/";

#[derive(Default)]
pub(crate) struct PackageFiles {
    pub root: PathBuf,
    /// A hash of each file's content, by its path from the root, with `/` between the names.
    pub hashes: BTreeMap<String, u64>,
}

impl PackageFiles {
    /// The value of `path.module` for the module in this folder.
    pub(super) fn path_of(&self, folder: &Path) -> String {
        let inner = folder.strip_prefix(&self.root).unwrap_or(folder);
        format!("{MARK}{}/.", inner.to_string_lossy().replace('\\', "/"))
    }

    /// Stands for a text that holds paths into the package, and for the files that those lead to.
    pub(super) fn content_at(&self, text: &str) -> Option<u64> {
        let (before, paths) = text.split_once(MARK)?;
        let mut hasher = DefaultHasher::new();
        before.hash(&mut hasher);
        for piece in paths.split(MARK) {
            let (path, rest) = piece.split_at(piece.find([' ', '"', '\'', '\n', '*']).unwrap_or(piece.len()));
            let start = normalized(path);
            let files = self.hashes.range(start.clone()..).take_while(|(name, _)| name.starts_with(&start));
            let contents: Vec<(&str, &u64)> = files.map(|(name, hash)| (&name[start.len()..], hash)).collect();
            // The path of a file that the module makes itself is all that there is to compare.
            (contents.is_empty().then_some(&start), contents, rest).hash(&mut hasher);
        }
        Some(hasher.finish())
    }
}

fn normalized(path: &str) -> String {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
