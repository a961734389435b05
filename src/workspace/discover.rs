//! Finds the folders that hold Terraform files, and which of those files a run may edit.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ignore::gitignore::Gitignore;
use rayon::prelude::*;
use walkdir::cursor::{Dir, ReadDir};

use super::excludes::excludes;
use super::folder::{Folder, Listing};
use super::paths::{CONFIG_NAME, about_file, display_name, work_tree};
use super::read::KeptTexts;
use super::request::Request;
use super::scope::{DiscoveryError, Scope};
use crate::codemod::Reads;
use crate::engine::{Diagnostic, Level};

/// About so many folders stay open while their subfolders are listed. Systems allow few open files.
const MAX_OPEN_FOLDERS: usize = 32;

#[derive(Default)]
pub(super) struct Found {
    /// In the order of their paths.
    pub folders: Vec<Folder>,
    pub problems: Vec<Diagnostic>,
    /// The files that may run Terraform, in order.
    pub scripts: Vec<PathBuf>,
    pub kept_texts: KeptTexts,
}

/// The text of each file that differs from what the disk holds, by its absolute path.
pub(super) type UnsavedTexts = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListingExtent {
    PathsGiven,
    /// The rest of each git work tree is listed too, read-only, as a module's users may be anywhere in it.
    Repository,
}

/// Whether a listing reads the files that it finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListingDepth {
    Names,
    /// For a run that will search every file for calls.
    Texts,
}

/// The git work trees round the paths that hold more than a walk of those paths would see.
pub(super) fn surroundings<'s>(request: &Request, scope: &'s Scope) -> BTreeSet<&'s Path> {
    // An excluded folder is not rewritten, but the calls in it still count.
    let has_excludes = !request.excludes.is_empty() || request.has_configured_excludes();
    let roots = scope.starts().into_iter().filter_map(|(start, _)| work_tree(start));
    roots.filter(|root| has_excludes || !scope.folders.contains(*root)).collect()
}

pub(super) fn discover(
    request: &Request,
    scope: &Scope,
    reads: Reads,
    extent: ListingExtent,
    depth: ListingDepth,
    unsaved: &UnsavedTexts,
) -> Result<Found, DiscoveryError> {
    let (starts, parents, base) = (scope.starts(), scope.parents(), scope.working_folder.as_path());
    let (found, kept_texts) = (Mutex::default(), KeptTexts::default());
    let read_ahead = (depth == ListingDepth::Texts).then_some(&kept_texts);
    let walk_in = |repository: &Path, flags, read_ahead| FolderWalk {
        request,
        reads,
        base,
        unsaved,
        read_ahead,
        repository: repository.into(),
        flags,
        found: &found,
    };
    for &(start, repository) in &starts {
        let flags = excludes(if start.starts_with(base) { base } else { start }, base, &request.excludes)?;
        let walk = walk_in(repository, Some(flags), read_ahead);
        if scope.folders.contains(start) {
            walk.whole(start);
        }
        if parents.contains(start) {
            walk.named_files(start, &scope.files);
            // A fix in a named file may have to reach the module's tests.
            let tests = start.join("tests");
            if reads.tests
                && tests.is_dir()
                && let Ok(listing) = walk.list(tests, None)
            {
                walk.found().folders.push(listing.folder);
            }
        }
    }
    if extent == ListingExtent::Repository {
        for root in surroundings(request, scope) {
            walk_in(root, None, None).whole(root);
        }
    }
    let mut found = Found { kept_texts, ..found.into_inner().unwrap_or_else(PoisonError::into_inner) };
    found.put_in_order();
    Ok(found)
}

/// Whether a file that is not there yet would be one that the run may write. Git would leave an ignored one out of a commit.
pub(super) fn may_create(request: &Request, reads: Reads, base: &Path, repository: &Arc<Path>, path: &Path) -> bool {
    let flags = excludes(base, base, &request.excludes).ok();
    let walk = FolderWalk {
        request,
        reads,
        base,
        unsaved: &UnsavedTexts::new(),
        read_ahead: None,
        repository: repository.clone(),
        flags,
        found: &Mutex::default(),
    };
    let mut inside = path.ancestors().take_while(|step| step.starts_with(repository) && *step != &**repository);
    inside.all(|step| {
        let rules = walk.gitignores(step.ancestors().skip(1));
        walk.is_wanted(step, step != path, &rules.iter().collect::<Vec<_>>())
    })
}

/// A codemod's cases must keep the old forms, or they would test nothing.
fn holds_cases(folder: &Path) -> bool {
    folder.ends_with("cases") && folder.with_file_name("codemod.hcl").is_file()
}

impl Found {
    /// Paths may overlap, so a folder may have been listed more than once.
    fn put_in_order(&mut self) {
        rayon::join(
            || self.folders.par_sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str())),
            || self.scripts.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str())),
        );
        self.folders.dedup_by(|again, known| {
            let is_same = again.path.as_os_str() == known.path.as_os_str();
            if is_same {
                known.add_listing(again);
            }
            is_same
        });
        self.scripts.dedup_by(|again, known| again.as_os_str() == known.as_os_str());
    }
}

struct FolderWalk<'a> {
    request: &'a Request,
    reads: Reads,
    base: &'a Path,
    unsaved: &'a UnsavedTexts,
    read_ahead: Option<&'a KeptTexts>,
    repository: Arc<Path>,
    /// The patterns of `--exclude`. A walk without them only looks, and opens no file to edits.
    flags: Option<Gitignore>,
    found: &'a Mutex<Found>,
}

impl FolderWalk<'_> {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A walk that only looks keeps quiet, as the user has not asked about its folders.
    fn report(&self, problem: Diagnostic) {
        if self.flags.is_some() {
            self.found().problems.push(problem);
        }
    }

    fn whole(&self, folder: &Path) {
        let rules = self.gitignores(folder.ancestors().skip(1));
        self.descend(folder.to_owned(), None, 0, &rules.iter().collect::<Vec<_>>());
    }

    /// Naming a file outranks `.gitignore`, but not an exclude: hooks name every file that changed.
    fn named_files(&self, parent: &Path, files: &BTreeSet<PathBuf>) {
        let mut folder = match self.list(parent.to_owned(), None) {
            Ok(listing) => listing.folder,
            Err(problem) => return self.report(*problem),
        };
        for path in files.iter().filter(|path| path.parent() == Some(parent)) {
            folder.named(path).is_named = true;
        }
        let is_case = parent.ancestors().any(holds_cases);
        folder.open(|path| files.contains(path) && !is_case && self.is_wanted(path, false, &[]));
        let rules = self.gitignores(parent.ancestors());
        folder.may_gain_versions = self.request.unsaved_texts.is_empty()
            && self.is_wanted(&folder.versions_file(), false, &rules.iter().collect::<Vec<_>>());
        self.found().folders.push(folder);
    }

    /// The `.gitignore` files of these folders, in the other order.
    fn gitignores<'p>(&self, upwards: impl Iterator<Item = &'p Path>) -> Vec<Gitignore> {
        let folders =
            upwards.take_while(|folder| self.request.honours_gitignore && folder.starts_with(&self.repository));
        let mut rules: Vec<Gitignore> = folders.map(|folder| Gitignore::new(folder.join(".gitignore")).0).collect();
        rules.reverse();
        rules
    }

    fn list(&self, path: PathBuf, parent: Option<&Dir>) -> Result<Listing, Box<Diagnostic>> {
        let unsaved: Vec<_> = self.unsaved.iter().filter(|(file, _)| file.starts_with(&path)).collect();
        let listed =
            Folder::list_and_visit(path.clone(), parent, self.repository.clone(), self.reads, |file, entry| {
                if let Some(kept_texts) = self.read_ahead {
                    kept_texts.read_ahead(file, entry);
                }
            });
        let mut listing = match listed {
            Ok(listing) => listing,
            // An editor makes the folders of a new file only when that is saved.
            Err(error) if error.kind() == ErrorKind::NotFound && !unsaved.is_empty() => {
                Listing::empty(path.clone(), self.repository.clone())
            }
            Err(error) => {
                let problem = format!("the folder {} cannot be listed: {error}", display_name(&path, self.base));
                return Err(Diagnostic::error(problem, "Mend its permissions, or `--exclude` it.").into());
            }
        };
        for (file, text) in unsaved {
            let Some(child) = file.ancestors().find(|child| child.parent() == Some(&path)) else { continue };
            if child == file {
                listing.folder.named(file).unsaved_text = Some(text.clone());
            } else if !listing.subfolders.iter().any(|known| known == child) && !child.exists() {
                listing.subfolders.push(child.to_owned());
            }
        }
        Ok(listing)
    }

    /// The flags decide first, then the configuration, then the nearest `.gitignore`.
    fn is_wanted(&self, path: &Path, is_folder: bool, gitignores: &[&Gitignore]) -> bool {
        let configured = self.flags.as_ref().and(self.request.config.as_ref()).map(|(_, excludes)| excludes);
        let own =
            self.flags.iter().chain(configured).filter(|rules| !rules.is_empty() && path.starts_with(rules.path()));
        let own = own.map(|patterns| patterns.matched_path_or_any_parents(path, is_folder));
        let mut verdicts = own.chain(gitignores.iter().rev().map(|rules| rules.matched(path, is_folder)));
        verdicts.find(|verdict| !verdict.is_none()).is_none_or(|verdict| !verdict.is_ignore())
    }

    /// `rules` are the `.gitignore` files above the folder, outermost first.
    fn descend(&self, path: PathBuf, parent: Option<&Dir>, depth: usize, rules: &[&Gitignore]) {
        let Listing { mut folder, subfolders, mut scripts, has_gitignore, has_config, opened } =
            match self.list(path, parent) {
                Ok(listing) => listing,
                Err(problem) => return self.report(*problem),
            };
        let own =
            (has_gitignore && self.request.honours_gitignore).then(|| Gitignore::new(folder.path.join(".gitignore")).0);
        let rules: Vec<&Gitignore> = rules.iter().copied().chain(&own).collect();
        if self.flags.is_some() && !folder.files.is_empty() {
            folder.open(|path| self.is_wanted(path, false, &rules));
            folder.may_gain_versions = self.is_wanted(&folder.versions_file(), false, &rules);
        }
        if has_config {
            self.warn_of_unread_config(&folder.path);
        }
        if !folder.files.is_empty() || !scripts.is_empty() {
            let mut found = self.found();
            found.scripts.append(&mut scripts);
            found.folders.extend((!folder.files.is_empty()).then_some(folder));
        }
        let opened = opened.filter(|_| depth < MAX_OPEN_FOLDERS / rayon::current_num_threads());
        let parent = opened.as_ref().map(ReadDir::dir);
        let subfolders =
            subfolders.into_par_iter().filter(|path| self.is_wanted(path, true, &rules) && !holds_cases(path));
        subfolders.for_each(|path| self.descend(path, parent, depth + 1, &rules));
    }

    fn warn_of_unread_config(&self, folder: &Path) {
        let path = folder.join(CONFIG_NAME);
        if self.request.config.as_ref().is_none_or(|(read, _)| *read != path) {
            let name = display_name(&path, self.base);
            let help = "A run reads only the one at its repository's root. Run tfmod once for each repository.";
            let problem = Diagnostic::error(format!("{name} is not read"), help).at(about_file(&path, &name));
            self.report(Diagnostic { level: Level::Warning, ..problem });
        }
    }
}
