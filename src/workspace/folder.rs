//! The Terraform files of one folder, before they are read.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use walkdir::cursor::{Dir, ReadDir, ReadDirBuffer, ReadDirEntry};

use super::paths::CONFIG_NAME;
use crate::codemod::Reads;
use crate::module::{Access, FileKind, may_be_script};

pub(super) struct Folder {
    /// Absolute, with links resolved.
    pub path: PathBuf,
    /// Nothing outside this folder is written.
    pub repository: Arc<Path>,
    pub files: Vec<FolderFile>,
    /// Nothing ignores or excludes a `versions.tf` here.
    pub may_gain_versions: bool,
    /// It may hold a lock file or a `.terraform` folder.
    pub may_be_initialized: bool,
}

pub(super) struct FolderFile {
    /// Where the file is listed.
    pub path: PathBuf,
    /// Where a link leads.
    pub target: Option<PathBuf>,
    pub kind: FileKind,
    pub access: Access,
    /// A file that is not on the disk is created if a fix fills it.
    pub exists: bool,
    /// The command line names it.
    pub is_named: bool,
    /// Read in place of what the disk holds.
    pub unsaved_text: Option<Arc<[u8]>>,
    /// What the listing or the scan of its folder read, if there was room to keep that.
    pub kept_text: OnceLock<Arc<str>>,
}

impl FolderFile {
    pub fn new(path: PathBuf, kind: FileKind, access: Access) -> Self {
        let kept_text = OnceLock::new();
        Self { path, target: None, kind, access, exists: true, is_named: false, unsaved_text: None, kept_text }
    }

    pub fn real_path(&self) -> &Path {
        self.target.as_deref().unwrap_or(&self.path)
    }
}

/// The position of each folder among all that are listed, by its path.
pub(super) type FolderPositions = FxHashMap<PathBuf, usize>;

pub(super) struct Listing {
    /// Its files are all read-only.
    pub folder: Folder,
    /// Links to folders are not among them.
    pub subfolders: Vec<PathBuf>,
    /// The files that may run Terraform.
    pub scripts: Vec<PathBuf>,
    pub has_gitignore: bool,
    pub has_config: bool,
    /// The folder, which is still open.
    pub opened: Option<ReadDir>,
}

impl Listing {
    pub fn empty(path: PathBuf, repository: Arc<Path>) -> Self {
        let folder =
            Folder { path, repository, files: Vec::new(), may_gain_versions: false, may_be_initialized: false };
        Self {
            folder,
            subfolders: Vec::new(),
            scripts: Vec::new(),
            has_gitignore: false,
            has_config: false,
            opened: None,
        }
    }
}

impl Folder {
    pub fn list(path: PathBuf, repository: Arc<Path>, reads: Reads) -> std::io::Result<Listing> {
        Self::list_and_visit(path, None, repository, reads, |_, _| {})
    }

    /// Hands each file that is no link to `visit`, with its entry in the open folder. With its open `parent`, the system need
    /// not follow the folder's whole path.
    pub fn list_and_visit(
        path: PathBuf,
        parent: Option<&Dir>,
        repository: Arc<Path>,
        reads: Reads,
        visit: impl Fn(&FolderFile, &ReadDirEntry<'_>),
    ) -> std::io::Result<Listing> {
        let (mut files, mut subfolders) = (Vec::<FolderFile>::new(), Vec::new());
        let (mut has_gitignore, mut has_config) = (false, false);
        let (mut scripts, mut may_be_initialized) = (Vec::new(), false);
        let opened = match parent.zip(path.file_name()) {
            Some((parent, name)) => parent.open_dir(name)?,
            None => Dir::open(&path)?,
        };
        let mut entries = opened.read_dir(ReadDirBuffer::new())?;
        while let Some(entry) = entries.next() {
            let entry = entry?;
            let (name, file_type) = (entry.file_name(), entry.file_type());
            let path_of = || joined(&path, name);
            let name = name.to_string_lossy();
            may_be_initialized |=
                [".terraform", ".terraform.lock.hcl"].iter().any(|own| name.eq_ignore_ascii_case(own));
            has_gitignore |= name == ".gitignore";
            has_config |= name == CONFIG_NAME;
            if file_type.is_dir() {
                if !is_never_listed(&name) {
                    subfolders.push(path_of());
                }
            } else if let Some(kind) = FileKind::of(&name) {
                if !is_read(kind, reads) {
                    continue;
                }
                let file = FolderFile::new(path_of(), kind, Access::ReadOnly);
                if file_type.is_file() {
                    visit(files.push_mut(file), &entry);
                } else if file_type.is_symlink() {
                    let target = dunce::canonicalize(&file.path).ok();
                    // A link that leads nowhere is kept, so that reading it gives the error.
                    if target.as_ref().is_none_or(|target| target.is_file()) {
                        files.push(FolderFile { target, ..file });
                    }
                }
            } else if reads.calls && may_be_script(&name) && (file_type.is_file() || path_of().is_file()) {
                scripts.push(path_of());
            }
        }
        entries.take_buffer();
        files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        Ok(Listing {
            folder: Self { path, repository, files, may_gain_versions: false, may_be_initialized },
            subfolders,
            scripts,
            has_gitignore,
            has_config,
            opened: Some(entries),
        })
    }

    /// The file at `path`, which need not exist. One whose name tells no kind is taken for plain HCL.
    pub fn named(&mut self, path: &Path) -> &mut FolderFile {
        let index =
            self.files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str())).unwrap_or_else(|index| {
                let kind = path
                    .file_name()
                    .and_then(|name| FileKind::of(&name.to_string_lossy()))
                    .unwrap_or(FileKind::OtherHcl);
                let target = path.is_symlink().then(|| dunce::canonicalize(path).ok()).flatten();
                self.files
                    .insert(index, FolderFile { target, ..FolderFile::new(path.to_owned(), kind, Access::ReadOnly) });
                index
            });
        &mut self.files[index]
    }

    /// Takes what another listing of the same folder has opened to edits.
    pub fn add_listing(&mut self, other: &Self) {
        self.may_gain_versions |= other.may_gain_versions;
        for again in &other.files {
            let file = self.named(&again.path);
            file.access = file.access.max(again.access);
            file.is_named |= again.is_named;
        }
    }

    pub fn versions_file(&self) -> PathBuf {
        joined(&self.path, "versions.tf".as_ref())
    }

    /// Opens to edits the files that `wanted` accepts.
    pub fn open(&mut self, wanted: impl Fn(&Path) -> bool) {
        for file in self.files.iter_mut().filter(|file| wanted(&file.path)) {
            let is_inside = file.target.as_ref().is_none_or(|target| target.starts_with(&self.repository));
            file.access = if is_inside { Access::Editable } else { Access::Outside };
        }
    }

    pub fn has_wanted_files(&self) -> bool {
        self.files.iter().any(|file| file.access != Access::ReadOnly)
    }

    /// Tests and the files that a Terragrunt unit includes are only followed into, unless they are named.
    pub fn checked_files(&self) -> usize {
        let open = self.files.iter().filter(|file| file.access != Access::ReadOnly);
        open.filter(|file| file.kind.is_in_module() || file.kind == FileKind::Terragrunt || file.is_named).count()
    }

    /// The bytes of its files. One that has not been read yet counts as a usual file does.
    pub fn likely_size(&self) -> usize {
        const USUAL_FILE_BYTES: usize = 2 << 10;
        self.files.iter().map(|file| file.kept_text.get().map_or(USUAL_FILE_BYTES, |text| text.len())).sum()
    }

    pub fn has_configuration(&self) -> bool {
        self.files.iter().any(|file| file.kind.is_configuration())
    }
}

/// As `Path::join`, which copies the folder's path and then copies it again to make room.
fn joined(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.extend([folder.as_os_str(), name]);
    path
}

/// These folders hold only what programs have downloaded or generated.
pub(crate) fn is_never_listed(folder_name: &str) -> bool {
    matches!(folder_name, ".git" | ".terraform" | ".terragrunt-cache" | ".terragrunt-stack")
}

fn is_read(kind: FileKind, reads: Reads) -> bool {
    match kind {
        FileKind::Configuration | FileKind::Override | FileKind::Variables => true,
        FileKind::Test | FileKind::Backend => reads.tests,
        FileKind::Terragrunt | FileKind::Component | FileKind::OtherHcl => reads.terragrunt,
    }
}
