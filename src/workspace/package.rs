//! Reads a release of a module that has been fetched.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::load::{self, FolderGroup};
use super::request::Request;
use crate::codemod::{Author, Reads};
use crate::declarative::ModuleUpgrade;
use crate::module::{CallLink, Caller, ModuleId, local_folder};
use crate::refactor::Release;
use crate::semantic::PackageFiles;
use crate::syntax::MAX_FILE_BYTES;
use crate::upgrade::{Fetched, Shipped};

/// The folder in which a module ships the codemods for its callers.
pub(crate) const CODEMODS: &str = ".tfmod";

/// `root` is absolute, with links resolved.
pub(super) fn read_package(root: &Path, name: String) -> io::Result<Fetched> {
    let reads = Reads { calls: false, tests: false, terragrunt: false, units: false, output_readers: false };
    let (mut folders, mut codemods, mut pending) = (Vec::new(), Vec::new(), vec![root.to_owned()]);
    while let Some(path) = pending.pop() {
        if path.ends_with(CODEMODS) {
            codemods.extend(shipped_in(&path, root)?);
            continue;
        }
        let mut listing = Folder::list(path, root.into(), reads)?;
        pending.extend(listing.subfolders);
        // A stranger's link must not bring a file of this machine into the comparison.
        listing.folder.files.retain(|file| file.kind.is_configuration() && file.real_path().starts_with(root));
        if listing.folder.has_configuration() {
            folders.push(listing.folder);
        }
    }
    codemods.sort_by_key(|shipped| (version_in(&shipped.name), shipped.name.clone(), shipped.folder.clone()));

    // The calls between the modules are known only once those are read.
    let mut group = FolderGroup { members: (0..folders.len()).collect(), ..FolderGroup::default() };
    let unlinked = load::load(&folders, &group, &Request::default(), root).project;
    let ids: BTreeMap<&Path, ModuleId> = unlinked.modules().map(|module| (module.folder(), module.id)).collect();
    for module in unlinked.modules() {
        for source in module.blocks_of("module").filter_map(|call| call.value_of("source")) {
            let folder =
                source.word().filter(|path| path.starts_with('.')).and_then(|path| local_folder(module.folder(), path));
            if let Some(&to) = folder.and_then(|folder| ids.get(&*folder)) {
                group.calls.push(CallLink {
                    from: module.id,
                    source: source.source_key().to_owned(),
                    to,
                    caller: Caller::ModuleBlock,
                });
            }
        }
    }
    let project = load::load(&folders, &group, &Request::default(), root).project;
    Ok(Fetched {
        version: version_in(&name),
        name,
        commit: None,
        earlier_releases: Vec::new(),
        project,
        files: files_in(root),
        codemods,
    })
}

fn version_in(name: &str) -> Option<crate::module::Version> {
    name.trim_start_matches("refs/tags/").parse::<Release>().ok().map(|release| release.version())
}

fn shipped_in(folder: &Path, root: &Path) -> io::Result<Vec<Shipped>> {
    let mut codemods = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path().join("codemod.hcl");
        let is_plain_file =
            path.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MAX_FILE_BYTES as u64);
        if !entry.file_type()?.is_dir() || !is_plain_file {
            continue;
        }
        let upgrade = std::fs::read_to_string(path).map_err(|error| error.to_string()).and_then(|source| {
            let line_of = |offset: usize| source[..offset].matches('\n').count() + 1;
            ModuleUpgrade::read(&source, Author::User)
                .map_err(|mistake| format!("in line {}, {}", line_of(mistake.range.start), mistake.message))
        });
        let name = entry.file_name().to_string_lossy().into_owned();
        codemods.push(Shipped { folder: name_from(root, folder.parent().unwrap_or(root)), name, upgrade });
    }
    Ok(codemods)
}

/// A hash of each file under `root` that git does not ignore.
pub(crate) fn files_in(root: &Path) -> PackageFiles {
    let mut hashes = BTreeMap::new();
    let mut walk = ignore::WalkBuilder::new(root);
    walk.hidden(false)
        .ignore(false)
        .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some(".git" | ".terraform" | CODEMODS)));
    for entry in walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|file_type| !file_type.is_dir())) {
        let real = dunce::canonicalize(entry.path()).ok().filter(|real| real.starts_with(root) && real.is_file());
        let mut hasher = DefaultHasher::new();
        hasher.write(&real.and_then(|real| std::fs::read(real).ok()).unwrap_or_default());
        hashes.insert(name_from(root, entry.path()), hasher.finish());
    }
    PackageFiles { root: root.components().collect::<PathBuf>(), hashes }
}

/// Writes a file, and refuses to replace one that has another text.
pub(crate) fn create_file(path: &Path, text: &str) -> io::Result<()> {
    if std::fs::read_to_string(path).is_ok_and(|present| present == text) {
        return Ok(());
    }
    path.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::File::create_new(path)?.write_all(text.as_bytes())
}

fn name_from(root: &Path, path: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}
