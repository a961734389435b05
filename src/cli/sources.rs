//! Where a command finds users' codemods.

use std::path::{Path, PathBuf};

use super::commands::{Cli, Command};
use crate::catalogue::{Catalogue, LoadError};

/// The built-in codemods, then the repository's own, then those that the command line names.
/// Of two with one name, the later wins.
pub(super) fn catalogue(cli: &Cli) -> Result<Catalogue, LoadError> {
    let mut folders = Vec::new();
    let start = match &cli.command {
        Command::Apply { run, .. } | Command::Check { run } => {
            // The file that standard input stands for need not exist.
            run.stdin_filename.as_deref().and_then(Path::parent).or(run.paths.first().map(PathBuf::as_path))
        }
        Command::Status { paths, .. } => paths.first().map(PathBuf::as_path),
        // The server loads the codemods of each repository that the editor opens, and shows their mistakes there.
        Command::Lsp => return Ok(Catalogue::builtin()),
        // No other command runs a codemod on a path.
        _ => None,
    };
    folders.extend(own_folder(start.unwrap_or(Path::new("."))));
    folders.extend(cli.codemod_dirs.iter().cloned());
    if let Command::Test { folder, .. } = &cli.command {
        folders.push(test_folder(folder.as_deref()));
    }
    Catalogue::with_folders(&folders)
}

pub(super) fn test_folder(given: Option<&Path>) -> PathBuf {
    given.map(Path::to_owned).or_else(|| own_folder(Path::new("."))).unwrap_or_else(|| "codemods".into())
}

/// `codemods/` at the root of the git work tree that holds `start`, or else in the working folder.
fn own_folder(start: &Path) -> Option<PathBuf> {
    let here = dunce::canonicalize(".").ok()?;
    let start = dunce::canonicalize(start).unwrap_or_else(|_| here.clone());
    let root = start.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here);
    let folder = root.join("codemods");
    folder.is_dir().then(|| pathdiff::diff_paths(&folder, &here).unwrap_or(folder))
}
