//! Gets releases of modules into a temporary folder, with the user's own programs and so with their credentials.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tempfile::TempDir;

use super::package::read_package;
use super::programs::{self, Finished, Limits, ProgramError};
use crate::refactor::bump::{Remote, Revision, WantedRelease};
use crate::refactor::{Release, is_commit};
use crate::upgrade::Fetched;

/// The name of the call that has Terraform download a package.
const STUB: &str = "release";
/// Git sets these for a hook, and they would lead it to the user's repository.
const GIT_PLACES: [&str; 5] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum FetchError {
    /// No other release would fare better.
    #[error(transparent)]
    Program(#[from] ProgramError),
    /// It holds sentences.
    #[error("{0}")]
    Unavailable(String),
}

impl From<std::io::Error> for FetchError {
    fn from(error: std::io::Error) -> Self {
        Self::Program(error.into())
    }
}

/// All that it has downloaded is deleted with it.
pub(crate) struct Fetcher<'l> {
    folder: TempDir,
    folders_made: usize,
    limits: Limits<'l>,
    /// The clone of each repository, or what git said, by the package's name.
    clones: BTreeMap<String, Result<PathBuf, String>>,
    /// By the package's name and the commit or the version, which several spellings may name.
    fetched: BTreeMap<(String, String), Arc<Fetched>>,
}

impl<'l> Fetcher<'l> {
    pub fn new(limits: Limits<'l>) -> std::io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("tfmod-").tempdir()?;
        Ok(Self { folder, folders_made: 0, limits, clones: BTreeMap::new(), fetched: BTreeMap::new() })
    }

    pub fn fetch(&mut self, remote: &Remote, wanted: &WantedRelease) -> Result<Arc<Fetched>, FetchError> {
        let text = wanted.revision.text();
        match remote {
            Remote::Git(url) => self.fetch_with_git(url, wanted),
            Remote::Registry(address) => {
                let call = serde_json::json!({ "source": address, "version": text });
                self.fetch_with_terraform(&["terraform", "tofu"], &call, wanted)
            }
            Remote::Oci(address) => {
                let call = serde_json::json!({ "source": format!("{address}?tag={text}") });
                self.fetch_with_terraform(&["tofu"], &call, wanted)
            }
        }
    }

    /// The module in `folder` as it was at a revision of the repository that holds it.
    pub fn earlier_state(&mut self, folder: &Path, revision: &str) -> Result<Fetched, FetchError> {
        let place = self.git(folder, &["rev-parse", "--absolute-git-dir", "--show-prefix"], None)?;
        let mut lines = place.output.lines();
        let (true, Some(repository)) = (place.has_succeeded, lines.next()) else {
            return Err(FetchError::Unavailable(format!("Git said: {}", place.errors)));
        };
        let commit = self.commit_of(Path::new(repository), revision)?;
        let commit = commit.ok_or_else(|| {
            FetchError::Unavailable(
                "The repository has no such tag, branch or commit. In CI, a shallow checkout may lack it.".into(),
            )
        })?;
        // The module may call others that are outside its folder, so all of the repository is needed.
        let root = self.check_out(Path::new(repository), &commit)?;
        let mut fetched = read_package(&root, revision.to_owned())?;
        fetched.files = super::package::files_in(&root.join(lines.next().unwrap_or_default()));
        Ok(fetched)
    }

    fn new_folder(&mut self) -> std::io::Result<PathBuf> {
        self.folders_made += 1;
        let path = self.folder.path().join(self.folders_made.to_string());
        std::fs::create_dir(&path)?;
        dunce::canonicalize(path)
    }

    fn fetch_with_terraform(
        &mut self,
        programs: &[&str],
        call: &serde_json::Value,
        wanted: &WantedRelease,
    ) -> Result<Arc<Fetched>, FetchError> {
        let key = |version: &str| (wanted.package.clone(), version.trim_start_matches(['=', ' ', 'v']).to_owned());
        if let Some(known) = self.fetched.get(&key(wanted.revision.text())) {
            return Ok(known.clone());
        }
        let folder = self.new_folder()?;
        std::fs::write(folder.join("main.tf.json"), serde_json::json!({ "module": { STUB: call } }).to_string())?;
        let mut finished = Err(ProgramError::Missing(programs.join("` or `")));
        for program in programs {
            let mut command = Command::new(program);
            command.args(["get", "-no-color"]).current_dir(&folder).env("CHECKPOINT_DISABLE", "1");
            command.env_remove("TF_DATA_DIR").env_remove("TF_CLI_ARGS").env_remove("TF_CLI_ARGS_get");
            match programs::run(&mut command, self.limits) {
                Err(ProgramError::Missing(_)) => continue,
                result => finished = result,
            }
            break;
        }
        let finished = finished?;
        // The exit code says nothing, as it is 1 where the stub lacks a required input.
        let installed = finished.output.lines().find_map(|line| line.strip_prefix(&format!("- {STUB} in ")));
        let installed = installed
            .ok_or_else(|| FetchError::Unavailable(format!("`{} get` said: {}", programs[0], finished.errors)))?;
        let downloaded = finished.output.lines().find_map(|line| line.strip_suffix(&format!(" for {STUB}...")));
        let chosen = downloaded.and_then(|line| line.split(' ').nth(2)).unwrap_or(wanted.revision.text());
        let fetched = Arc::new(read_package(&dunce::canonicalize(folder.join(installed.trim()))?, chosen.to_owned())?);
        Ok(self.fetched.entry(key(chosen)).or_insert(fetched).clone())
    }

    fn fetch_with_git(&mut self, url: &str, wanted: &WantedRelease) -> Result<Arc<Fetched>, FetchError> {
        let repository = self.clone_of(url, &wanted.package)?;
        let mut names = vec![wanted.revision.text().to_owned()];
        if let (Revision::Release(tag), Ok(release)) = (&wanted.revision, wanted.revision.text().parse::<Release>()) {
            names.extend(release.tags().into_iter().filter(|other| other != tag));
        }
        for name in names {
            let Some(commit) = self.commit_of(&repository, &name)? else { continue };
            let key = (wanted.package.clone(), commit.clone());
            if let Some(known) =
                self.fetched.get(&key).filter(|known| known.name == name || name.parse::<Release>().is_err())
            {
                return Ok(known.clone());
            }
            let root = self.check_out(&repository, &commit)?;
            let mut fetched = read_package(&root, name)?;
            let tags = self.git(&repository, &["--git-dir=.", "tag", "--no-column", "--merged", &commit], None)?.output;
            fetched.earlier_releases = tags.lines().filter_map(|tag| tag.parse().ok()).collect();
            if is_commit(&fetched.name) {
                fetched.version = fetched.earlier_releases.iter().map(Release::version).max();
                fetched.name.truncate(12);
            }
            fetched.commit = Some(commit);
            let fetched = Arc::new(fetched);
            self.fetched.insert(key, fetched.clone());
            return Ok(fetched);
        }
        Err(FetchError::Unavailable("The repository has no such tag or commit.".into()))
    }

    fn clone_of(&mut self, url: &str, package: &str) -> Result<PathBuf, FetchError> {
        if !self.clones.contains_key(package) {
            let folder = self.new_folder()?;
            let finished = self.git(&folder, &["clone", "--bare", "--quiet", "--", url, "."], None)?;
            let said = format!("Git said: {}", without_credentials(&finished.errors, url));
            self.clones.insert(package.to_owned(), if finished.has_succeeded { Ok(folder) } else { Err(said) });
        }
        self.clones[package].clone().map_err(FetchError::Unavailable)
    }

    fn commit_of(&self, repository: &Path, revision: &str) -> Result<Option<String>, FetchError> {
        let name = format!("{revision}^{{commit}}");
        let finished = self.git(
            repository,
            &["--git-dir=.", "rev-parse", "--verify", "--quiet", "--end-of-options", &name],
            None,
        )?;
        Ok(finished.has_succeeded.then(|| finished.output.trim().to_owned()))
    }

    /// Writes a commit's files to a new folder. It has an index of its own, so the repository stays as it is.
    fn check_out(&mut self, repository: &Path, commit: &str) -> Result<PathBuf, FetchError> {
        let (files, index) = (self.new_folder()?, self.new_folder()?.join("index"));
        let work_tree = format!("--work-tree={}", files.display());
        let settings = ["--git-dir=.", &work_tree, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"];
        let finished =
            self.git(repository, &[&settings[..], &["read-tree", "--reset", "-u", commit]].concat(), Some(&index))?;
        if finished.has_succeeded {
            Ok(files)
        } else {
            Err(FetchError::Unavailable(format!("Git said: {}", finished.errors)))
        }
    }

    fn git(&self, folder: &Path, arguments: &[&str], index: Option<&Path>) -> Result<Finished, ProgramError> {
        let mut command = Command::new("git");
        command.args(arguments).current_dir(folder).env("GIT_TERMINAL_PROMPT", "0");
        for name in GIT_PLACES {
            command.env_remove(name);
        }
        command.envs(index.map(|index| (OsStr::new("GIT_INDEX_FILE"), index.as_os_str())));
        programs::run(&mut command, self.limits)
    }
}

/// Git repeats an address in its errors, with the token that may be in it.
fn without_credentials(text: &str, url: &str) -> String {
    let host = url.split_once("://").map_or("", |(_, rest)| rest.split('/').next().unwrap_or_default());
    let credentials = host.rsplit_once('@').map_or("", |(credentials, _)| credentials);
    let secrets = credentials.split(':').filter(|secret| !matches!(*secret, "" | "git"));
    secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "***"))
}
