//! What a run gives back: new text, and messages.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::codemod::{Author, Flag, Reminder, Risk};
use crate::module::{File, FileKind, Module, ModuleId};
pub(crate) use crate::text::Location;
use crate::text::Source;

#[derive(Default)]
pub(crate) struct RunOutcome {
    pub changes: Vec<ChangeSet>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Changes that are written together or not at all.
pub(crate) struct ChangeSet {
    /// The folders of the modules that change.
    pub modules: Vec<PathBuf>,
    pub files: Vec<FileChange>,
    /// The new text may hold a secret, so the reports that CI uploads leave it out.
    pub is_private: bool,
}

pub(crate) struct FileChange {
    pub source: Arc<Source>,
    pub text: Arc<str>,
    pub action: FileAction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileAction {
    Create,
    Edit,
    Delete,
}

impl FileChange {
    /// A file whose whole text the fixes have removed is deleted. A variable file stays, as a script may name it.
    pub(super) fn of(file: &File) -> Self {
        let action = match (file.exists, file.text().is_empty()) {
            (false, _) => FileAction::Create,
            (true, true) if file.kind != FileKind::Variables => FileAction::Delete,
            (true, _) => FileAction::Edit,
        };
        Self { source: file.source.clone(), text: file.shared_text(), action }
    }
}

/// A module that a run does not change, and why.
pub(crate) struct LeftAlone {
    pub module: ModuleId,
    pub diagnostic: Diagnostic,
}

impl LeftAlone {
    pub fn because(module: Module<'_>, problem: &str, help: &'static str) -> Self {
        let folder = module.name();
        Self {
            module: module.id,
            diagnostic: Diagnostic::error(format!("the module in {folder} is left alone: {problem}"), help),
        }
    }

    /// A codemod went wrong in it.
    pub(super) fn by_fault(module: Module<'_>, problem: &str) -> Self {
        let help = "This is a fault in a codemod, not in your code. Run the codemods one at a time to see which.";
        Self::because(module, problem, help)
    }

    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { diagnostic: self.diagnostic.at(location), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Fixed,
    /// Fixed, with something worth knowing.
    FixedWithWarning,
    /// Fixed, and a person has a step to take.
    FixedWithStep,
    Warning,
    /// Left to a person.
    Manual,
    Error,
}

impl Level {
    pub fn is_fixed(self) -> bool {
        self <= Self::FixedWithStep
    }

    pub fn needs_person(self) -> bool {
        matches!(self, Self::FixedWithStep | Self::Manual)
    }
}

impl Location {
    /// Where a range of the file's present text comes from.
    pub fn of(file: &File, range: Range<usize>) -> Self {
        Self { source: file.source.clone(), range: file.original_range(range) }
    }
}

#[derive(Clone)]
pub(crate) struct Diagnostic {
    pub level: Level,
    pub codemod: Option<Arc<str>>,
    pub message: Cow<'static, str>,
    pub author: Author,
    /// A run with this flag would settle it.
    pub cure: Option<Flag>,
    pub risk: Risk,
    pub reminder: Reminder,
    pub help: Option<Cow<'static, str>>,
    pub location: Option<Location>,
    /// One file that its fix edits, which tells the change set that holds the fix.
    pub fixed_in: Option<Arc<Source>>,
}

impl Diagnostic {
    pub fn error(message: impl Into<Cow<'static, str>>, help: impl Into<Cow<'static, str>>) -> Self {
        Self {
            level: Level::Error,
            codemod: None,
            message: message.into(),
            author: Author::Tfmod,
            cure: None,
            risk: Risk::None,
            reminder: Reminder::None,
            help: Some(help.into()),
            location: None,
            fixed_in: None,
        }
    }

    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// A manual step that could replace or destroy something.
    pub fn is_risky_step(&self) -> bool {
        self.risk == Risk::Replacement && self.level.needs_person()
    }

    fn key(&self) -> impl Ord {
        let place =
            self.location.as_ref().map(|location| (&location.source.name, location.range.start, location.range.end));
        (place, &self.codemod, &self.message, self.level)
    }
}

impl RunOutcome {
    /// Gives the changes and the diagnostics an order that does not depend on timing, and drops repeated diagnostics.
    pub fn put_in_order(&mut self) {
        self.changes.par_sort_by(|a, b| a.modules.cmp(&b.modules));
        self.diagnostics.par_sort_by(|a, b| a.key().cmp(&b.key()));
        // A file that several modules share is found by each.
        self.diagnostics.dedup_by(|a, b| a.key() == b.key());
    }

    /// The changed files, by name.
    pub fn files(&self) -> Vec<&FileChange> {
        let mut files: Vec<&FileChange> = self.changes.iter().flat_map(|set| &set.files).collect();
        files.sort_by_key(|change| &change.source.name);
        files
    }
}
