//! One repository's codemods and `.tfmod.hcl`, and the runs that the server makes in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::documents::{Texts, kind_of};
use super::failure::{Answer, Failure};
use crate::catalogue::{Catalogue, Choice, codemod_folders};
use crate::codemod::Reads;
use crate::engine::{Diagnostic, Location};
use crate::workspace::{CONFIG_NAME, Choices, Config, Request, Workspace};

pub(super) struct Repository {
    pub root: PathBuf,
    pub catalogue: Catalogue,
    pub choices: Choices,
    config: Option<Config>,
}

/// The sizes and times of some files, which differ once one has come, gone or changed.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Stamps(Vec<(PathBuf, Option<(u64, SystemTime)>)>);

impl Stamps {
    pub fn of(paths: Vec<PathBuf>) -> Self {
        let stamp = |path: PathBuf| {
            let stamp = path.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok();
            (path, stamp)
        };
        Self(paths.into_iter().map(stamp).collect())
    }

    /// Of the files that [`Repository::load`] reads.
    pub fn of_settings(root: &Path, codemod_dirs: &[PathBuf]) -> Self {
        let mut paths = vec![root.join(CONFIG_NAME)];
        for folder in folders_with_codemods(root, codemod_dirs) {
            paths.extend(codemod_folders(&folder).into_iter().flatten().map(|codemod| codemod.join("codemod.hcl")));
        }
        Self::of(paths)
    }
}

impl Repository {
    /// `unsaved_config` is what the editor has for `.tfmod.hcl`.
    pub fn load(root: &Path, codemod_dirs: &[PathBuf], unsaved_config: Option<&str>) -> Result<Self, Box<Diagnostic>> {
        let catalogue = Catalogue::with_folders(&folders_with_codemods(root, codemod_dirs)).map_err(|error| {
            let location = error.place.map(|(source, range)| Location { source, range });
            Diagnostic { location, ..Diagnostic::error(error.message, error.help) }
        })?;
        let config = Config::at_root(root, unsaved_config)?;
        let mut choices = config.as_ref().map(|config| config.choices(&catalogue)).transpose()?.unwrap_or_default();
        if choices.codemods.is_empty() {
            choices.codemods = Choice::SAFE_ON_ANY_CODE.map(str::to_owned).into();
        }
        if let Err(error) = Choice::new(&catalogue, &choices.codemods, &choices.settings) {
            return Err(Diagnostic::error(error.to_string(), format!("Correct {CONFIG_NAME}.")).into());
        }
        Ok(Self { root: root.to_owned(), catalogue, choices, config })
    }

    /// These codemods, with the options that the configuration sets.
    pub fn choose(&self, names: &[String]) -> Answer<Choice<'_>> {
        Choice::new(&self.catalogue, names, &self.choices.settings).map_err(|error| Failure::refusal(error.to_string()))
    }

    pub fn configured_codemods(&self) -> Answer<Choice<'_>> {
        self.choose(&self.choices.codemods)
    }

    /// A run on these paths, as if it were started in the root.
    pub fn request(&self, paths: Vec<PathBuf>, texts: &Texts) -> Request {
        // The workspace takes the other texts once it is open. These must be known before, as their paths lead nowhere.
        let never_saved = texts.iter().filter(|(path, _)| paths.contains(path) && !path.exists());
        Request {
            working_folder: self.root.clone(),
            unsaved_texts: never_saved.map(|(path, text)| (path.clone(), text.clone().into())).collect(),
            paths,
            honours_gitignore: true,
            config: self.config.clone().map(Config::into_excludes),
            from: self.choices.from.clone(),
            ..Request::default()
        }
    }

    /// A run on the whole repository, and on the module in `folder` even if git ignores that.
    pub fn request_for_all(&self, folder: &Path, texts: &Texts) -> Request {
        self.request(vec![self.root.clone(), folder.to_owned()], texts)
    }
}

fn folders_with_codemods(root: &Path, codemod_dirs: &[PathBuf]) -> Vec<PathBuf> {
    let own = Some(root.join("codemods")).filter(|folder| folder.is_dir());
    own.into_iter().chain(codemod_dirs.iter().cloned()).collect()
}

/// The files in a folder that a run can name, saved or not. Naming the folder would bring in all those below it.
pub(super) fn files_in(folder: &Path, texts: &Texts) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = texts.keys().filter(|path| path.parent() == Some(folder)).cloned().collect();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if kind_of(&path).is_some_and(|kind| kind.is_in_module()) && path.is_file() {
            paths.push(path);
        }
    }
    paths.retain(|path| path.extension().is_some_and(|ending| ending != "json"));
    paths.sort();
    paths.dedup();
    paths
}

/// Lists the request's paths as the disk has them now, with the editor's texts in place of their files.
pub(super) fn open<'r>(request: &'r Request, reads: Reads, texts: &Texts) -> Answer<Workspace<'r>> {
    let mut workspace = Workspace::open(request, reads)?;
    for (path, text) in texts {
        workspace.update(path, Some(Arc::from(text.clone())))?;
    }
    Ok(workspace)
}

self_cell::self_cell!(
    struct WithRequest {
        owner: Request,
        #[covariant]
        dependent: Workspace,
    }
);

/// A workspace that can be kept between messages, or handed to another thread.
pub(super) struct OwnedWorkspace(WithRequest);

impl OwnedWorkspace {
    pub fn open(request: Request, reads: Reads, texts: &Texts) -> Answer<Self> {
        WithRequest::try_new(request, |request| open(request, reads, texts)).map(Self)
    }

    pub fn request(&self) -> &Request {
        self.0.borrow_owner()
    }

    pub fn with<T>(&mut self, work: impl FnOnce(&mut Workspace<'_>) -> T) -> T {
        self.0.with_dependent_mut(|_, workspace| work(workspace))
    }
}
