//! What is known about a unit: which module it runs, what it adds to that, and which files and units it reads.

use std::path::PathBuf;

use crate::module::{SourcePattern, UNKNOWN};
use crate::text::Location;

#[derive(Clone)]
pub(crate) struct Unit {
    /// Its position among the units of its project.
    pub id: usize,
    /// The folder that holds its files.
    pub folder: PathBuf,
    /// Where it runs, and where a `dependency` finds it. A stack copies a unit to another folder first.
    pub working_folder: PathBuf,
    /// Its `terragrunt.hcl`, then the files that are merged into that, the last first. Links are resolved.
    pub configs: Vec<PathBuf>,
    /// The stack file that makes this unit, and the position of the `unit` block among its items.
    pub stack: Option<(PathBuf, usize)>,
    /// The files that its `extra_arguments` pass with `-var-file`.
    pub variable_files: Vec<PathBuf>,
    /// The files that it reads with `read_terragrunt_config()`, or includes without merging.
    pub read_files: Vec<PathBuf>,
    pub source: UnitSource,
    pub dependencies: Vec<Dependency>,
    pub other_inputs: Vec<OtherInputs>,
    /// What its `generate` blocks write into Terraform's files.
    pub generated_code: Vec<PassedText>,
    /// What they write into variable files, and the variable files that are in no project.
    pub variable_texts: Vec<PassedText>,
    /// What its `extra_arguments` pass as flags and as environment variables.
    pub flags: Vec<PassedText>,
}

#[derive(Clone)]
pub(crate) enum UnitSource {
    Folder(PathBuf),
    /// A remote source, one that is fixed to a revision, one that leads nowhere, or one with parts that only a run
    /// would show.
    Elsewhere(String),
}

#[derive(Clone)]
pub(crate) struct Dependency {
    pub label: String,
    /// The working folder of the other unit, where that is known.
    pub folder: Option<PathBuf>,
    /// The file that declares it, if that is one of the unit's `read_files`.
    pub read_from: Option<PathBuf>,
}

/// Inputs that are not written out as the keys of an object, so that they cannot be edited.
#[derive(Clone)]
pub(crate) struct OtherInputs {
    pub location: Location,
    /// `None` where they could be any.
    pub names: Option<Vec<String>>,
}

/// Some of the text that Terragrunt hands to Terraform.
#[derive(Clone)]
pub(crate) enum PassedText {
    /// The string that is the `contents` of a `generate` block. It can be parsed and rewritten.
    Contents(Location),
    /// A literal or a file that goes into the text. It is only searched.
    Piece(Location),
    /// An expression whose text only a run would show.
    Unknown(Location),
}

impl Dependency {
    /// Stands for the dependencies of a file that was not found, which may have any label and lead to any unit.
    pub(super) fn unknown(read_from: Option<PathBuf>) -> Self {
        Self { label: UNKNOWN.to_owned(), folder: None, read_from }
    }

    pub fn is_of_unknown_file(&self) -> bool {
        self.label == UNKNOWN
    }
}

impl PassedText {
    /// Where it holds one of the words, or may.
    pub fn places_of(&self, words: &[String]) -> Vec<Location> {
        match self {
            Self::Unknown(location) => vec![location.clone()],
            Self::Contents(text) | Self::Piece(text) => words.iter().flat_map(|word| text.find_word(word)).collect(),
        }
    }

    pub fn location(&self) -> &Location {
        match self {
            Self::Contents(location) | Self::Piece(location) | Self::Unknown(location) => location,
        }
    }
}

impl UnitSource {
    /// Which folders it may be, where it is not known to be one.
    pub fn pattern(&self) -> Option<SourcePattern> {
        let Self::Elsewhere(text) = self else { return None };
        Some(SourcePattern::by_last_name(text))
    }
}
