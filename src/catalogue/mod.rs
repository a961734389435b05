//! Every codemod and preset that a run can name.

mod choice;
mod error;
mod folders;
mod jobs;
mod migration;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use choice::Choice;
pub(crate) use error::SelectionError;
pub(crate) use folders::codemod_folders;
pub(crate) use jobs::Job;

use crate::codemod::{Codemod, Preset};
use crate::declarative::{self, CodemodOrPreset, Mistake};
use crate::text::{Source, did_you_mean};
use crate::{legacy, rules};

const DEFINITION: &str = "codemod.hcl";
/// Far more than any codemod needs.
const MAX_DEFINITION_BYTES: u64 = 1 << 20;

/// One folder `codemods/SUBJECT/NAME/`. `build.rs` writes the list.
struct Embedded {
    #[cfg_attr(not(test), expect(dead_code, reason = "only the generated reference links to the folders"))]
    subject: &'static str,
    name: &'static str,
    page: &'static str,
    definition: Option<&'static str>,
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

fn embedded_page(name: &str) -> &'static str {
    EMBEDDED.iter().find(|folder| folder.name == name).map_or("", |folder| folder.page)
}

/// The folder of `codemods/` that holds a built-in codemod.
#[cfg(test)]
pub(crate) fn subject_of(name: &str) -> &'static str {
    EMBEDDED.iter().find(|folder| folder.name == name).map_or("", |folder| folder.subject)
}

pub(crate) struct Catalogue {
    pub codemods: Vec<Codemod>,
    pub presets: Vec<Preset>,
    /// The names that come from users' folders.
    own: Vec<String>,
}

/// Why a user's codemod cannot be loaded.
pub(crate) struct LoadError {
    pub message: String,
    pub help: String,
    pub place: Option<(Arc<Source>, Range<usize>)>,
}

impl LoadError {
    pub fn at(path: &Path, text: &str, mistake: Mistake) -> Self {
        let name = path.to_string_lossy().replace('\\', "/");
        let source = Arc::new(Source { path: path.to_owned(), name, text: text.into() });
        Self { message: mistake.message, help: mistake.help, place: Some((source, mistake.range)) }
    }

    fn about(path: &Path, problem: impl std::fmt::Display) -> Self {
        let help = "A codemod is a folder with a `codemod.hcl`, and is named after that folder.".to_owned();
        Self { message: format!("cannot load {}: {problem}", path.display()), help, place: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Entry<'c> {
    Codemod(&'c Codemod),
    Preset(&'c Preset),
}

impl<'c> Entry<'c> {
    pub fn name(self) -> &'c str {
        match self {
            Self::Codemod(codemod) => &codemod.name,
            Self::Preset(preset) => &preset.name,
        }
    }

    pub fn page(self) -> &'c str {
        match self {
            Self::Codemod(codemod) => &codemod.page,
            Self::Preset(preset) => &preset.page,
        }
    }

    /// The first line of prose on its page.
    pub fn summary(self) -> &'c str {
        self.page().lines().map(str::trim).find(|line| !line.is_empty() && !line.contains("# ")).unwrap_or_default()
    }
}

impl Catalogue {
    pub fn builtin() -> Self {
        let modern = rules::codemods().into_iter().map(legacy::with_variant);
        let mut codemods: Vec<Codemod> = modern.chain(legacy::codemods()).collect();
        codemods.push(declarative::deprecations(embedded_definitions()));
        codemods.iter_mut().for_each(|codemod| codemod.page = embedded_page(&codemod.name).into());
        let upgrade = Preset { page: embedded_page(legacy::PRESET).into(), ..legacy::preset() };
        let mut catalogue = Self { codemods, presets: vec![upgrade], own: Vec::new() };
        for (name, source) in embedded_definitions() {
            catalogue.insert(name, declarative::embed(name, embedded_page(name), source));
        }
        catalogue
    }

    /// The built-in entries and those in `folders`, each of which is one codemod or holds several.
    pub fn with_folders(folders: &[PathBuf]) -> Result<Self, LoadError> {
        let mut catalogue = Self::builtin();
        let mut added = Vec::new();
        for folder in folders {
            for codemod in codemod_folders(folder).map_err(|error| LoadError::about(folder, error.kind()))? {
                if codemod.join(DEFINITION).exists() {
                    added.push(catalogue.add_folder(&codemod)?);
                }
            }
        }
        added.iter().try_for_each(|(name, definition)| catalogue.check_members(name, definition))?;
        Ok(catalogue)
    }

    /// Returns the new entry's name and its definition.
    fn add_folder(&mut self, folder: &Path) -> Result<(String, Source), LoadError> {
        let real = dunce::canonicalize(folder).map_err(|error| LoadError::about(folder, error))?;
        let name = real.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        if name.starts_with('-') || !name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
            return Err(LoadError::about(folder, "a codemod's name holds only letters, digits, `-` and `_`"));
        }
        let (path, page) = (folder.join(DEFINITION), folder.join("README.md"));
        let (text, page) = (read(&path)?, if page.exists() { read(&page)? } else { String::new() });
        self.add(name, &page, &text).map_err(|mistake| LoadError::at(&path, &text, mistake))?;
        Ok((name.to_owned(), Source { path, name: String::new(), text: text.into() }))
    }

    /// Adds a user's codemod or preset. It takes the place of any other with its name, so that a
    /// new built-in one never changes what a repository's commands do.
    pub fn add(&mut self, name: &str, page: &str, source: &str) -> Result<(), Mistake> {
        self.insert(name, declarative::load(name, page, source)?);
        self.own.retain(|own| own != name);
        // A mere copy of a built-in one, as in tfmod's own repository, keeps its place in `list` and `status`.
        if !embedded_definitions().any(|embedded| embedded == (name, source)) {
            self.own.push(name.to_owned());
        }
        Ok(())
    }

    fn insert(&mut self, name: &str, loaded: CodemodOrPreset) {
        self.codemods.retain(|codemod| codemod.name != name);
        self.presets.retain(|preset| preset.name != name);
        match loaded {
            CodemodOrPreset::Codemod(codemod) => self.codemods.push(codemod),
            CodemodOrPreset::Preset(preset) => self.presets.push(preset),
        }
    }

    fn check_members(&self, name: &str, definition: &Source) -> Result<(), LoadError> {
        let mut members = self.presets.iter().filter(|preset| preset.name == name).flat_map(|preset| &preset.members);
        let Some(unknown) = members.find(|member| self.find_stored(member).is_err()) else { return Ok(()) };
        let quoted = format!("\"{unknown}\"");
        let range = definition.text.find(&quoted).map_or(0..0, |start| start..start + quoted.len());
        let help = did_you_mean(unknown, self.entries().map(Entry::name)) + "`tfmod list` shows them all.";
        let mistake = Mistake { range, message: format!("there is no codemod `{unknown}`"), help };
        Err(LoadError::at(&definition.path, &definition.text, mistake))
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.presets.iter().map(Entry::Preset).chain(self.codemods.iter().map(Entry::Codemod))
    }

    pub fn find(&self, name: &str) -> Result<Entry<'_>, SelectionError> {
        if let Some(entry) = self.entries().find(|entry| entry.name() == name) {
            return Ok(entry);
        }
        let help = migration::help_for_codemod(name)
            .unwrap_or_else(|| did_you_mean(name, self.entries().map(Entry::name)) + "`tfmod list` shows them all.");
        Err(SelectionError::UnknownCodemod { name: name.to_owned(), help })
    }

    /// As [`Self::find`], for a name from a file that may have been written for an earlier release.
    pub fn find_stored(&self, name: &str) -> Result<Entry<'_>, SelectionError> {
        match (self.find(name), migration::present_name(name)) {
            (Err(_), Some(present)) => self.find(present),
            (found, _) => found,
        }
    }

    /// The codemods that a name stands for, in order, each once.
    pub fn expand(&self, name: &str) -> Result<Vec<&Codemod>, SelectionError> {
        let mut codemods: Vec<&Codemod> = Vec::new();
        for name in self.names_under(name)? {
            if let Entry::Codemod(codemod) = self.find_stored(name)?
                && !codemods.iter().any(|known| known.name == codemod.name)
            {
                codemods.push(codemod);
            }
        }
        Ok(codemods)
    }

    /// This name and, if it is a preset's, those of its members at any depth, as they are written.
    fn names_under<'n>(&'n self, name: &'n str) -> Result<Vec<&'n str>, SelectionError> {
        let (mut pending, mut names) = (vec![name], Vec::new());
        while let Some(name) = pending.pop() {
            if names.contains(&name) {
                continue;
            }
            names.push(name);
            if let Entry::Preset(preset) = self.find_stored(name)? {
                pending.extend(preset.members.iter().rev().map(String::as_str));
            }
        }
        Ok(names)
    }
}

/// The name and the `codemod.hcl` of each built-in entry that has one.
fn embedded_definitions() -> impl Iterator<Item = (&'static str, &'static str)> {
    EMBEDDED.iter().filter_map(|folder| Some((folder.name, folder.definition?)))
}

/// A link is refused, since a codemod reads no file but its own.
fn read(path: &Path) -> Result<String, LoadError> {
    let metadata = path.symlink_metadata().map_err(|error| LoadError::about(path, error))?;
    if !metadata.is_file() || metadata.len() > MAX_DEFINITION_BYTES {
        return Err(LoadError::about(path, "it must be a plain file of at most 1 MiB"));
    }
    std::fs::read_to_string(path).map_err(|error| LoadError::about(path, error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_definition_passes_the_checks_for_a_users_file() {
        for (name, source) in embedded_definitions() {
            let checked = declarative::load(name, "", source).unwrap_or_else(|mistake| panic!("{name}: {mistake:?}"));
            let is_preset = |loaded| matches!(loaded, CodemodOrPreset::Preset(_));
            assert_eq!(is_preset(declarative::embed(name, "", source)), is_preset(checked), "{name}");
        }
    }

    #[test]
    fn every_entry_has_a_page_and_resolves() {
        let catalogue = Catalogue::builtin();
        for entry in catalogue.entries() {
            assert!(!entry.summary().is_empty(), "{} has no page", entry.name());
            assert!(!catalogue.expand(entry.name()).unwrap().is_empty());
        }
    }
}
