//! Finds the folders that hold Terraform files, and which of those files a run may edit.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use super::Request;
use super::folder::{Folder, Listing};
use crate::engine::Diagnostic;
use crate::module::Role;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum DiscoveryError {
    #[error("cannot open {}: {error}", path.display())]
    Unreadable { path: PathBuf, error: std::io::Error },
    #[error("{} is not a file that tfmod rewrites", .0.display())]
    #[diagnostic(help("Name a folder, or a .tf, .tofu or .tfvars file."))]
    NotTerraform(PathBuf),
    #[error("an exclude pattern is not a glob: {0}")]
    BadGlob(#[from] ignore::Error),
}

pub(super) struct Found {
    /// In the order of their paths.
    pub folders: Vec<Folder>,
    /// The working folder, with links resolved.
    pub base: PathBuf,
    pub errors: Vec<Diagnostic>,
}

/// With `whole_repository`, the rest of each git work tree is listed too, read-only, as a
/// module's callers may be anywhere in it.
pub(super) fn discover(request: &Request, whole_repository: bool) -> Result<Found, DiscoveryError> {
    let resolve = |path: &Path| {
        let unreadable = |error| DiscoveryError::Unreadable { path: path.to_owned(), error };
        dunce::canonicalize(request.working_folder.join(path)).map_err(unreadable)
    };
    let base = resolve(Path::new("."))?;
    let (mut folders, mut files) = (Vec::new(), Vec::new());
    for path in &request.paths {
        let real = resolve(path)?;
        let name = path.file_name().unwrap_or_default();
        match Role::of(&name.to_string_lossy()) {
            _ if real.is_dir() => folders.push(real),
            // A link is part of the module in which it stands.
            Some(_) if !name.to_string_lossy().ends_with(".json") => {
                files.push(resolve(path.parent().unwrap_or(path))?.join(name))
            }
            _ => return Err(DiscoveryError::NotTerraform(path.clone())),
        }
    }
    files.sort();
    let mut parents: Vec<&Path> = files.iter().filter_map(|file| file.parent()).collect();
    parents.dedup();
    let given: Vec<&Path> = folders.iter().map(PathBuf::as_path).chain(parents.iter().copied()).collect();
    let repository_of = |path: &Path| -> Arc<Path> {
        let outermost_given = || path.ancestors().filter(|above| given.contains(above)).last();
        work_tree(path).or_else(outermost_given).unwrap_or(path).into()
    };

    let mut results = Vec::new();
    for folder in &folders {
        let walk = Walk::new(request, &base, folder, repository_of(folder), true)?;
        results.extend(walk.start(folder));
    }
    for parent in &parents {
        let walk = Walk::new(request, &base, parent, repository_of(parent), true)?;
        results.push(Folder::list(parent.to_path_buf(), walk.repository.clone()).map(
            |Listing { mut folder, .. }| {
                folder.open(|path| {
                    files.binary_search_by(|it| it.as_path().cmp(path)).is_ok() && !walk.is_excluded_at_any_level(path)
                });
                folder
            },
        ));
    }
    let mut surroundings: Vec<&Path> = given.iter().filter_map(|path| work_tree(path)).collect();
    surroundings.retain(|root| whole_repository && !folders.iter().any(|folder| folder == root));
    surroundings.sort();
    surroundings.dedup();
    for root in surroundings {
        results
            .extend(Walk::new(request, &base, root, root.into(), false)?.start(root).into_iter().filter(Result::is_ok));
    }
    Ok(collect(results, base))
}

fn work_tree(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Paths may overlap, so a folder may have been listed more than once.
fn collect(results: Vec<Result<Folder, walkdir::Error>>, base: PathBuf) -> Found {
    let mut folders: BTreeMap<OsString, Folder> = BTreeMap::new();
    let mut errors = Vec::new();
    for result in results {
        match result {
            Err(error) => errors.push(Diagnostic::error(
                format!("a folder cannot be listed: {error}"),
                "Mend its permissions, or `--exclude` it.",
            )),
            Ok(folder) => match folders.get_mut(folder.path.as_os_str()) {
                Some(known) => {
                    let twins = known.files.iter_mut().zip(folder.files).filter(|(a, b)| a.path == b.path);
                    twins.for_each(|(file, again)| file.access = file.access.max(again.access));
                }
                None => drop(folders.insert(folder.path.clone().into_os_string(), folder)),
            },
        }
    }
    Found { folders: folders.into_values().collect(), base, errors }
}

struct Walk {
    repository: Arc<Path>,
    excludes: Gitignore,
    honours_gitignore: bool,
    opens_files: bool,
}

impl Walk {
    fn new(
        request: &Request,
        base: &Path,
        start: &Path,
        repository: Arc<Path>,
        opens_files: bool,
    ) -> Result<Self, DiscoveryError> {
        let mut excludes = GitignoreBuilder::new(if start.starts_with(base) { base } else { start });
        for pattern in request.excludes.iter().filter(|_| opens_files) {
            excludes
                .add_line(None, pattern.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(pattern))?;
        }
        Ok(Self { repository, excludes: excludes.build()?, honours_gitignore: request.honours_gitignore, opens_files })
    }

    fn is_excluded_at_any_level(&self, path: &Path) -> bool {
        self.excludes.matched_path_or_any_parents(path, false).is_ignore()
    }

    fn start(&self, folder: &Path) -> Vec<Result<Folder, walkdir::Error>> {
        let above =
            folder.ancestors().skip(1).take_while(|it| self.honours_gitignore && it.starts_with(&self.repository));
        let mut rules: Vec<Gitignore> = above.map(|it| Gitignore::new(it.join(".gitignore")).0).collect();
        rules.reverse();
        self.descend(folder.to_owned(), &rules.iter().collect::<Vec<_>>())
    }

    /// `rules` are the `.gitignore` files above the folder, outermost first.
    fn descend(&self, path: PathBuf, rules: &[&Gitignore]) -> Vec<Result<Folder, walkdir::Error>> {
        let Listing { mut folder, subfolders, has_gitignore } = match Folder::list(path, self.repository.clone()) {
            Ok(listing) => listing,
            Err(error) => return vec![Err(error)],
        };
        let own = (has_gitignore && self.honours_gitignore).then(|| Gitignore::new(folder.path.join(".gitignore")).0);
        let rules: Vec<&Gitignore> = rules.iter().copied().chain(&own).collect();
        let is_wanted = |path: &Path, is_folder| {
            let mut verdicts =
                [&self.excludes].into_iter().chain(rules.iter().rev().copied()).map(|it| it.matched(path, is_folder));
            verdicts.find(|verdict| !verdict.is_none()).is_none_or(|verdict| !verdict.is_ignore())
        };
        folder.open(|path| self.opens_files && is_wanted(path, false));
        let subfolders = subfolders.into_par_iter().filter(|path| is_wanted(path, true));
        let mut found: Vec<_> = subfolders.flat_map_iter(|path| self.descend(path, &rules)).collect();
        found.extend((!folder.files.is_empty()).then_some(Ok(folder)));
        found
    }
}
