//! What may use a module without a path that leads to it. It is never edited, and only reported.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::module::File;
use crate::text::Location;

#[derive(Default)]
pub(crate) struct LooseUsers {
    /// The repository and the location of each value in a variable file that belongs to no module, by its name.
    /// Only a `-var-file` flag tells whom `envs/prod.tfvars` serves, so it may reach any root module there.
    inputs: FxHashMap<String, Vec<(Arc<Path>, Location)>>,
    /// By the folder that they would name, if their `source` were their own repository.
    git_calls: FxHashMap<PathBuf, Vec<GitCall>>,
}

/// A `module` block whose `source` is a folder of a git repository.
pub(crate) struct GitCall {
    pub location: Location,
    pub arguments: Vec<String>,
}

impl LooseUsers {
    pub fn add_variable_file(&mut self, repository: &Arc<Path>, file: &File) {
        for item in file.body().items {
            let setting = (repository.clone(), file.location(item.span));
            self.inputs.entry(item.name().to_owned()).or_default().push(setting);
        }
    }

    /// The places in variable files of no module that set this name.
    pub fn inputs(&self, repository: &Path, name: &str) -> impl Iterator<Item = &Location> {
        let all = self.inputs.get(name).into_iter().flatten();
        all.filter(move |(holder, _)| **holder == *repository).map(|(_, location)| location)
    }

    pub fn git_calls(&self, folder: &Path) -> &[GitCall] {
        self.git_calls.get(folder).map_or(&[], Vec::as_slice)
    }

    pub fn add_git_call(&mut self, folder: PathBuf, call: GitCall) {
        self.git_calls.entry(folder).or_default().push(call);
    }
}
