//! The releases that a run has fetched.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::declarative::ModuleUpgrade;
use crate::module::{Module, Project, Version};
use crate::refactor::Release;
use crate::refactor::bump::WantedRelease;
use crate::semantic::{PackageFiles, Planner};

/// Each release that was asked for, or the reason why it could not be had.
pub(crate) type Releases = BTreeMap<WantedRelease, Result<Arc<Fetched>, String>>;

/// All of a package, at one release.
pub(crate) struct Fetched {
    /// Its version, its tag or its commit, for messages.
    pub name: String,
    /// For a commit that has no tag, that of the last release before it.
    pub version: Option<Version>,
    pub commit: Option<String>,
    /// The tags in the history of that commit, its own included.
    pub earlier_releases: Vec<Release>,
    pub project: Project,
    pub files: PackageFiles,
    /// The codemods in its `.tfmod` folders, in the order in which they run.
    pub codemods: Vec<Shipped>,
}

pub(crate) struct Shipped {
    /// The folder that holds its `.tfmod`, from the package's root.
    pub folder: String,
    pub name: String,
    /// Or what is wrong with it.
    pub upgrade: Result<ModuleUpgrade, String>,
}

impl Fetched {
    /// `folder` starts from the package's root, and is empty for that.
    pub fn module_at(&self, folder: &str) -> Option<Planner<'_>> {
        let path = self.files.root.join(folder);
        let module = self.project.modules().find(|module| module.folder() == path)?;
        Some(Planner { module, files: &self.files })
    }

    /// The folders that hold a module.
    pub fn folders(&self) -> impl Iterator<Item = String> {
        self.project.modules().filter_map(|module| folder_of(module, &self.files))
    }
}

pub(super) fn folder_of(module: Module<'_>, files: &PackageFiles) -> Option<String> {
    Some(module.folder().strip_prefix(&files.root).ok()?.to_string_lossy().replace('\\', "/"))
}
