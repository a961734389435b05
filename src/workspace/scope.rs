//! The paths of a run, and the repositories that hold them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::paths::work_tree;
use super::request::Request;
use crate::module::FileKind;

/// Every path here is absolute, with the links among its folders resolved.
#[derive(Clone)]
pub(crate) struct Scope {
    pub working_folder: PathBuf,
    pub(super) folders: BTreeSet<PathBuf>,
    pub(super) files: BTreeSet<PathBuf>,
}

impl Scope {
    pub fn of(request: &Request) -> Result<Self, DiscoveryError> {
        let resolve = |path: &Path| {
            let unreadable = |error| DiscoveryError::Unreadable { path: path.to_owned(), error };
            dunce::canonicalize(request.working_folder.join(path)).map_err(unreadable)
        };
        let (mut folders, mut files) = (BTreeSet::new(), BTreeSet::new());
        for path in &request.paths {
            let full = request.working_folder.join(path);
            // An editor's buffer may never have been saved, and a link may lead nowhere.
            let is_saved = !request.unsaved_texts.contains_key(path);
            if is_saved && !full.is_symlink() {
                resolve(path)?;
            }
            let name = path.file_name().unwrap_or_default();
            match FileKind::of(&name.to_string_lossy()) {
                _ if full.is_dir() && is_saved => folders.insert(resolve(path)?),
                // A link is part of the module in which it stands. A hook names every `.hcl` file that was staged.
                kind if (request.takes_any_hcl
                    || kind.is_some()
                    || path.extension().is_some_and(|ending| ending == "hcl"))
                    && !name.to_string_lossy().ends_with(".json") =>
                {
                    files.insert(resolve(path.parent().unwrap_or(path))?.join(name))
                }
                _ => return Err(DiscoveryError::NotTerraform(path.clone())),
            };
        }
        Ok(Self { working_folder: resolve(Path::new("."))?, folders, files })
    }

    /// The folders of the files that were named.
    pub(super) fn parents(&self) -> BTreeSet<&Path> {
        self.files.iter().filter_map(|file| file.parent()).collect()
    }

    /// Each folder that was named or holds a named file, with its repository.
    pub(super) fn starts(&self) -> Vec<(&Path, &Path)> {
        let mut given = self.parents();
        given.extend(self.folders.iter().map(PathBuf::as_path));
        let outermost_given = |path| Path::ancestors(path).filter(|above| given.contains(above)).last();
        given.iter().map(|&path| (path, work_tree(path).or_else(|| outermost_given(path)).unwrap_or(path))).collect()
    }

    /// The innermost folder that holds all that the run may write.
    pub fn outer_folder(&self) -> &Path {
        let starts = self.starts();
        let first = starts.first().map_or(self.working_folder.as_path(), |(_, repository)| repository);
        first.ancestors().find(|above| starts.iter().all(|(_, other)| other.starts_with(above))).unwrap_or(first)
    }

    /// The top of the git work tree in which the run was started, or else the working folder.
    pub fn checkout(&self) -> &Path {
        work_tree(&self.working_folder).unwrap_or(&self.working_folder)
    }
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum DiscoveryError {
    #[error("cannot open {}: {error}", path.display())]
    Unreadable { path: PathBuf, error: std::io::Error },
    #[error("{} is not a file that tfmod rewrites", .0.display())]
    #[diagnostic(help("Name a folder, or a .tf, .tofu, .tfvars, .hcl or .tfbackend file."))]
    NotTerraform(PathBuf),
    #[error("an exclude pattern is not a glob: {0}")]
    BadGlob(#[from] ignore::Error),
}
