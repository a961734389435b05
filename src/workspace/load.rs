//! Reads and parses one group of folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::folder::{Folder, FolderFile};
use super::paths::{about_file, display_name};
use super::read::{ReadError, read_listed};
use super::request::Request;
use crate::engine::{Diagnostic, Level, Location};
use crate::module::terragrunt::Unit;
use crate::module::{Access, CallLink, File, FileError, FileKind, ModuleData, ModuleId, Project};
use crate::text::{FileId, Source};

const LEFT_ALONE: &str = "Its module is left alone. Mend the file, or `--exclude` it.";

pub(super) struct LoadedProject {
    pub project: Project,
    /// The modules with a file that could not be read.
    pub unreadable: Vec<ModuleId>,
    pub problems: Vec<Diagnostic>,
}

impl LoadedProject {
    /// What `Choice::run` takes.
    pub fn for_run(&mut self) -> (&mut Project, &[ModuleId]) {
        (&mut self.project, &self.unreadable)
    }
}

/// The folders of one project, and what joins them.
#[derive(Default)]
pub(super) struct FolderGroup {
    /// Positions among all the folders that are listed.
    pub members: Vec<usize>,
    /// Between modules, by their positions in `members`.
    pub calls: Vec<CallLink>,
    pub units: Arc<[Unit]>,
    /// The files that a command may create, each with the position in `members` of the module that it acts on.
    pub new_files: Vec<(usize, FolderFile)>,
    /// The sum of its folders' [`Folder::likely_size`].
    pub likely_size: usize,
}

impl FolderGroup {
    pub fn of_one() -> Self {
        Self { members: vec![0], ..Self::default() }
    }
}

/// Parsed files from an earlier run, by their paths.
pub(super) type ParsedFiles = FxHashMap<PathBuf, File>;

pub(super) fn load(folders: &[Folder], group: &FolderGroup, request: &Request, base: &Path) -> LoadedProject {
    load_reusing(&ParsedFiles::default(), folders, group, request, base)
}

pub(super) fn load_reusing(
    parsed: &ParsedFiles,
    folders: &[Folder],
    group: &FolderGroup,
    request: &Request,
    base: &Path,
) -> LoadedProject {
    let members: Vec<&Folder> = group.members.iter().map(|&position| &folders[position]).collect();
    let mut listed: Vec<Vec<&FolderFile>> = members.iter().map(|folder| folder.files.iter().collect()).collect();
    for (member, file) in &group.new_files {
        listed[*member].push(file);
    }
    let versions_files: Vec<_> =
        members.iter().zip(&listed).map(|(folder, files)| new_versions_file(folder, files)).collect();
    for (files, versions_file) in listed.iter_mut().zip(&versions_files) {
        files.extend(versions_file);
    }

    let included: FxHashSet<&PathBuf> = group.units.iter().flat_map(|unit| unit.configs.iter().skip(1)).collect();
    let root_files: Vec<_> = listed.iter().map(|files| new_root_file(files, &included)).collect();
    for (files, root_file) in listed.iter_mut().zip(&root_files) {
        files.extend(root_file);
    }

    // A file that several folders link to is read once.
    let count = listed.iter().map(Vec::len).sum();
    let mut distinct: Vec<(&FolderFile, Access)> = Vec::with_capacity(count);
    let mut ids: FxHashMap<&std::ffi::OsStr, usize> = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
    for file in listed.iter().flatten().copied() {
        let id = *ids.entry(file.real_path().as_os_str()).or_insert(distinct.len());
        match distinct.get_mut(id) {
            Some((_, access)) if file.unsaved_text.is_none() => *access = file.access.max(*access),
            Some(known) => *known = (file, file.access),
            None => distinct.push((file, file.access)),
        }
    }
    let read = |(id, &(file, access)): (usize, &(&FolderFile, Access))| match parsed.get(file.real_path()) {
        // Each span in a tree holds the id of its file.
        Some(known) if known.id.index() == id && known.kind == file.kind => {
            let mut shared = known.share();
            shared.access = access;
            (shared, None)
        }
        _ => read_file(FileId(id as u32), file, access, base),
    };
    let (files, errors): (Vec<File>, Vec<Option<Box<Diagnostic>>>) = distinct.par_iter().enumerate().map(read).unzip();

    let mut unreadable = Vec::new();
    // A broken file that the user left out stops nothing, and a broken test or Terragrunt file is reported by the fixes that it bears on.
    let matters = |id: usize| {
        let (file, access) = distinct[id];
        errors[id].is_some() && access != Access::ReadOnly && (file.kind.is_in_module() || file.is_named)
    };
    let stops = |id: usize| matters(id) && errors[id].as_ref().is_some_and(|error| error.level == Level::Error);
    let mut modules = Vec::new();
    for (index, folder) in members.iter().enumerate() {
        let own: Vec<usize> =
            listed[index].iter().filter_map(|file| ids.get(file.real_path().as_os_str()).copied()).collect();
        unreadable.extend(own.iter().any(|&id| stops(id)).then_some(ModuleId(index)));
        let has_unread_files = own.iter().any(|&id| errors[id].is_some() && distinct[id].0.kind.is_configuration());
        // A file that a command creates in another folder belongs to another module.
        let is_in_module = |id: &FileId| {
            let file = distinct[id.index()].0;
            file.kind.is_in_module() && (file.exists || file.path.parent() == Some(&folder.path))
        };
        let (own, other_files) = own.into_iter().map(|id| FileId(id as u32)).partition(is_in_module);
        let mut module = ModuleData::new(folder.path.clone(), folder.repository.clone(), own);
        module.has_unread_files = has_unread_files;
        module.may_be_initialized = folder.may_be_initialized;
        module.other_files = other_files;
        module.name = display_name(&folder.path, base);
        modules.push(module);
    }
    let problems =
        (0..errors.len()).filter(|&id| matters(id)).filter_map(|id| errors[id].as_deref().cloned()).collect();
    let dialects =
        crate::legacy::dialects_stated(modules.len(), request.from.terraform, request.from.terraform_stated_in);
    let mut project = Project::new(files, modules, group.calls.clone(), request.schemas.clone(), dialects);
    project.providers.old.clone_from(&request.from.providers);
    project.providers.given_by_flag.clone_from(&request.from.providers_in_flag);
    project.set_units(group.units.clone());
    LoadedProject { project, unreadable, problems }
}

/// A module that has no `versions.tf` gets an empty one, which is created if a fix fills it.
fn new_versions_file(folder: &Folder, files: &[&FolderFile]) -> Option<FolderFile> {
    let path = folder.versions_file();
    let mut configuration = files.iter().filter(|file| file.kind.is_configuration()).peekable();
    let is_open = folder.may_gain_versions
        && configuration.peek().is_some()
        && configuration.all(|file| file.access != Access::ReadOnly);
    if !is_open || files.iter().any(|file| file.path.as_os_str().eq_ignore_ascii_case(&path)) {
        return None;
    }
    Some(FolderFile { exists: false, ..FolderFile::new(path, FileKind::Configuration, Access::Editable) })
}

/// A `terragrunt.hcl` that units include gets an empty `root.hcl` beside it, which is created if a fix fills it.
fn new_root_file(files: &[&FolderFile], included: &FxHashSet<&PathBuf>) -> Option<FolderFile> {
    let old = files.iter().find(|file| file.kind == FileKind::Terragrunt && included.contains(&file.path))?;
    let path = old.path.with_file_name("root.hcl");
    let is_free = path.symlink_metadata().is_err() && files.iter().all(|file| file.path != path);
    is_free.then(|| FolderFile { exists: false, ..FolderFile::new(path, FileKind::OtherHcl, old.access) })
}

/// A file that cannot be read stands in its project as an empty one.
pub(super) fn read_file(
    id: FileId,
    listed: &FolderFile,
    access: Access,
    base: &Path,
) -> (File, Option<Box<Diagnostic>>) {
    let path = listed.real_path();
    let source = |text: Arc<str>| Arc::new(Source { path: path.to_owned(), name: display_name(path, base), text });
    let about = |problem: &dyn std::fmt::Display, help: &'static str| {
        let name = display_name(path, base);
        Diagnostic::error(format!("{name} {problem}"), help).at(about_file(path, &name))
    };
    let read = read_listed(listed).map(source);
    let unparsed = read.as_ref().ok().cloned();
    let error = match read {
        Ok(source) => match File::parse(id, source.clone(), listed.kind, access) {
            Ok(mut file) => {
                file.exists = listed.exists;
                return (file, None);
            }
            Err(FileError::Syntax(error)) => Diagnostic::error(format!("the file does not parse: {error}"), LEFT_ALONE)
                .at(Location { source, range: error.range }),
            Err(error) => about(&format!("does not parse: {error}"), LEFT_ALONE),
        },
        Err(ReadError::NotUtf8(error)) => {
            let at = error.utf8_error().valid_up_to();
            let location = Location { source: source(String::from_utf8_lossy(error.as_bytes()).into()), range: at..at };
            Diagnostic::error("the file is not UTF-8", "Its module is left alone. Save the file as UTF-8.").at(location)
        }
        // Such a link usually leads to secrets that are not committed.
        Err(_) if listed.kind == FileKind::Variables && path.is_symlink() && !path.exists() => {
            let help = "Its module goes ahead without it. Run tfmod again where that file exists.";
            Diagnostic { level: Level::Warning, ..about(&"is a link that leads nowhere", help) }
        }
        Err(error) => about(&format!("cannot be read: {error}"), LEFT_ALONE),
    };
    (File::unread(id, unparsed.unwrap_or_else(|| source("".into())), listed.kind), Some(Box::new(error)))
}
