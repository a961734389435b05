//! Loads projects to answer a question about them, and runs no codemod.

use std::path::{Path, PathBuf};

use super::lasting::{WaitingProject, Workspace};
use super::request::Focus;
use crate::module::{File, Module, Project};
use crate::syntax::Target;

impl Focus {
    pub fn on(folder: PathBuf) -> Self {
        Self { folder, word: None, new_files: Vec::new(), other_folder: None }
    }

    /// For work on one declaration and its users, which mostly must spell its name. But a caller can use all of a module's
    /// outputs at once, and bears on the `required_version` that a `moved` or `removed` block needs.
    pub fn on_users(folder: PathBuf, target: Target<'_>) -> Self {
        let is_spelled = matches!(target, Target::Variable(_) | Target::Local(_) | Target::Data(..));
        Self { word: is_spelled.then(|| target.name().to_owned()), ..Self::on(folder) }
    }
}

impl Workspace<'_> {
    /// Asks the module that has the focus, with its users loaded.
    pub fn ask_module<T: Send>(&mut self, focus: &Focus, question: impl Fn(Module<'_>) -> T + Sync) -> Option<T> {
        let ask = |waiting: &WaitingProject<'_>| {
            let project = waiting.load().project;
            project.modules().find(|module| module.folder() == focus.folder).map(&question)
        };
        self.map_projects(Some(focus), ask).into_iter().flatten().next()
    }

    /// Asks the project that holds the file at `path`.
    pub fn ask_file<T: Send>(&mut self, path: &Path, question: impl Fn(&Project, &File) -> Vec<T> + Sync) -> Vec<T> {
        let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let ask = |waiting: &WaitingProject<'_>| {
            // A file is listed with its own folder, or with a module above that.
            if !waiting.folders().any(|folder| path.starts_with(folder)) {
                return Vec::new();
            }
            let project = waiting.load().project;
            let file = project.files().iter().find(|file| file.source.path == real);
            file.map(|file| question(&project, file)).unwrap_or_default()
        };
        self.map_projects(None, ask).into_iter().flatten().collect()
    }
}
