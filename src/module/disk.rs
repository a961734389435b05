//! All that a codemod may read from the disk while it runs. Nothing here writes.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::terragrunt::Unit;
use super::{File, Module};
use crate::syntax::MAX_FILE_BYTES;
use crate::text::{Location, Source};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PathError {
    #[error("the path depends on `{0}`")]
    NotConstant(String),
    #[error("`{0}` cannot be read: {1}")]
    Unreadable(String, std::io::Error),
    #[error("`{0}` is outside the repository")]
    Outside(String),
    #[error("`{0}` is relative to the root module, and is another file for each root module that calls this one")]
    Ambiguous(String),
    #[error("Terragrunt puts another file in the place of `{0}`, for the unit in {1}")]
    Replaced(String, String),
}

/// The folder that a module's `source` names, where it is local. 0.11 needed no `./`.
pub(crate) fn local_folder(caller: &Path, source: &str) -> Option<PathBuf> {
    let remote = source.is_empty() || source.contains([':', '?']);
    // Most such sources name a registry's module, and one question tells that, where resolving asks about each step.
    let folder = caller.join(source);
    (!remote && folder.is_dir()).then(|| dunce::canonicalize(folder).ok())?
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

/// Some file systems take a name in any case. `None` where the folder cannot be listed.
pub(super) fn lower_case_names_in(folder: &Path) -> Option<FxHashSet<String>> {
    let entries = std::fs::read_dir(folder).ok()?;
    entries.map(|entry| Some(entry.ok()?.file_name().to_string_lossy().to_ascii_lowercase())).collect()
}

/// All the text of a file in the repository that is in no project. Its name is worked out from that of `neighbour`.
pub(crate) fn whole_text(path: &Path, repository: &Path, neighbour: &Source) -> Option<Location> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64) {
        return None;
    }
    let path = dunce::canonicalize(path).ok().filter(|real| real.starts_with(repository))?;
    let text = String::from_utf8_lossy(&std::fs::read(&path).ok()?).into_owned();
    let way = pathdiff::diff_paths(&path, &neighbour.path)?;
    let mut name: Vec<&str> = neighbour.name.split('/').collect();
    for part in way.iter().filter_map(|part| part.to_str()) {
        match (part, name.last()) {
            ("..", Some(&last)) if last != ".." => drop(name.pop()),
            _ => name.push(part),
        }
    }
    let (name, range) = (name.join("/"), 0..text.len());
    Some(Location { source: Source { path, name, text: text.into() }.into(), range })
}

/// The files round a module that are not part of it.
#[derive(Clone, Copy)]
pub(crate) struct Disk<'a> {
    pub module: Module<'a>,
    reach: Readable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Readable {
    Repository,
    Anywhere,
}

impl Disk<'_> {
    /// The text of the module's `.terraform.lock.hcl`.
    pub fn lock_file(self) -> Option<String> {
        self.written_by_init(".terraform.lock.hcl")
    }

    /// The list of the modules that `terraform init` has installed here.
    pub fn installed_modules(self) -> Option<String> {
        self.written_by_init(".terraform/modules/modules.json")
    }

    fn written_by_init(self, path: &str) -> Option<String> {
        if self.module.data().may_be_initialized { text_of(&self.module.folder().join(path)) } else { None }
    }

    /// The text of each `.tf` file in a folder that this list names.
    pub fn installed_files(self, folder: &str) -> Vec<String> {
        let Ok(entries) = std::fs::read_dir(self.module.folder().join(folder)) else { return Vec::new() };
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "tf"));
        paths.sort();
        paths.iter().filter_map(|path| text_of(path)).collect()
    }

    pub fn has_file(self, path: &Path) -> bool {
        path.is_file()
    }

    /// Reads the file at `path`, as the run of the module `root` finds it. `shown` names it in an error.
    pub fn read(self, root: Module<'_>, path: &str, shown: &str) -> Result<Vec<u8>, PathError> {
        let full = match (path.strip_prefix("~/"), std::env::home_dir()) {
            (Some(_), _) if self.reach == Readable::Repository => return Err(PathError::Outside(path.to_owned())),
            (Some(rest), Some(home)) => home.join(rest),
            _ => root.folder().join(path),
        };
        let unreadable = |error: std::io::Error| PathError::Unreadable(shown.to_owned(), error);
        let real = dunce::canonicalize(full).map_err(unreadable)?;
        if self.reach == Readable::Repository && !real.starts_with(self.module.repository()) {
            return Err(PathError::Outside(shown.to_owned()));
        }
        if !real.is_file() {
            return Err(unreadable(std::io::Error::other("it is not a file")));
        }
        if let Some(unit) = root.unit_that_replaces(&real) {
            return Err(PathError::Replaced(shown.to_owned(), unit));
        }
        std::fs::read(real).map_err(unreadable)
    }

    /// The files that the path after a script's `-var-file` would name in this module, other than the module's own.
    pub fn variable_files_passed_by(self, path: &Location) -> Vec<Location> {
        let (written, folder) = (path.written_text(), self.module.folder());
        let mut paths = vec![folder.join(written)];
        // In `../envs/$STAGE.tfvars`, any file of that folder may be meant.
        if let Some((start, _)) = written.split_once(['$', '{', '%'])
            && let Some((parent, _)) = start.rsplit_once('/')
        {
            let entries = std::fs::read_dir(folder.join(parent)).into_iter().flatten().flatten();
            paths =
                entries.map(|entry| entry.path()).filter(|path| path.to_string_lossy().contains("tfvars")).collect();
        }
        let mut files: Vec<Location> =
            paths.iter().filter_map(|file| whole_text(file, self.module.repository(), &path.source)).collect();
        files.retain(|file| self.module.files().all(|own| own.source.path != file.source.path));
        files
    }

    /// The same disk, on which files outside the repository may be read too.
    pub fn anywhere(self) -> Self {
        Self { reach: Readable::Anywhere, ..self }
    }
}

impl<'a> Module<'a> {
    pub fn disk(self) -> Disk<'a> {
        Disk { module: self, reach: Readable::Repository }
    }

    /// The modules that may be the root when this one runs.
    pub fn roots(self) -> Vec<Self> {
        let is_root = |module: &Self| {
            module.data().callers.is_empty() || module.runs_as_root() || module.units().next().is_some()
        };
        let roots: Vec<Self> = self.with_all_callers().into_iter().filter(is_root).collect();
        if roots.is_empty() { vec![self] } else { roots }
    }

    /// Terragrunt copies a unit's own files over those of its module, and then writes what it generates.
    fn unit_that_replaces(self, file: &Path) -> Option<String> {
        let inner = file.strip_prefix(self.folder()).ok()?;
        let replaces = |unit: &&Unit| {
            let generates = |config: &File| config.generator_of(&inner.to_string_lossy()).is_some();
            (unit.folder != self.folder() && unit.folder.join(inner).is_file())
                || self.project.files_of(unit).any(generates)
        };
        let unit = self.units().find(replaces)?;
        Some(self.project.module_in(&unit.folder).unwrap_or(self).name().to_owned())
    }
}

fn text_of(path: &Path) -> Option<String> {
    if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MAX_FILE_BYTES as u64) {
        return None;
    }
    std::fs::read_to_string(path).ok()
}
