//! Tells whether a repository is modern throughout.
//!
//! Some modules show no dialect at all, such as a folder of `.tfvars` files. Where nothing else in the
//! run has a trace of 0.11, they are modern too. That is known only once every project has been read.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::state::LegacyState;
use crate::engine::RunOutcome;
use crate::module::{Dialect, Module, ModuleId, Project};
use crate::syntax::Expr;

#[derive(Default)]
pub(crate) struct DialectsSeen {
    saw_modern: AtomicBool,
    saw_old: AtomicBool,
    /// Something was said about a module that shows no dialect.
    said_something: AtomicBool,
    /// The folders of the modules that show no dialect.
    without_dialect: Mutex<FxHashSet<PathBuf>>,
    is_concluded: bool,
}

impl DialectsSeen {
    /// Notes what the modules of a project were written for, before it is rewritten. Returns the files of those that
    /// show no dialect.
    pub fn note_project(&self, project: &mut Project) -> FxHashSet<PathBuf> {
        let plain: Vec<ModuleId> =
            project.modules().filter(|module| shows_no_dialect(*module)).map(|module| module.id).collect();
        for module in project.modules() {
            match module.dialect() {
                Dialect::Modern => self.saw_modern.store(true, Relaxed),
                Dialect::Unknown if module.sole_interpolations().next().is_none() => {}
                Dialect::Unknown | Dialect::Legacy => self.saw_old.store(true, Relaxed),
            }
        }
        let folders = plain.iter().map(|&id| project.module(id).folder().to_owned());
        self.without_dialect.lock().unwrap_or_else(PoisonError::into_inner).extend(folders);
        let files = plain.iter().flat_map(|&id| project.module(id).files());
        let paths: FxHashSet<PathBuf> = files.map(|file| file.source.path.clone()).collect();
        if self.is_concluded
            && let Some(dialects) = LegacyState::of_mut(project).dialects.get_mut()
        {
            plain.iter().for_each(|id| dialects[id.0] = Dialect::Modern);
        }
        paths
    }

    /// `without_dialect` is what [`Self::note_project`] returned for the same project.
    pub fn note_outcome(&self, outcome: &RunOutcome, without_dialect: &FxHashSet<PathBuf>) {
        let mut locations = outcome.diagnostics.iter().filter_map(|diagnostic| diagnostic.location.as_ref());
        if locations.any(|location| without_dialect.contains(&location.source.path)) {
            self.said_something.store(true, Relaxed);
        }
    }

    /// What a second run starts from, if that would know better.
    pub fn conclusion(self) -> Option<Self> {
        let is_modern = self.saw_modern.load(Relaxed) && !self.saw_old.load(Relaxed);
        (is_modern && self.said_something.load(Relaxed)).then(|| Self { is_concluded: true, ..self })
    }

    /// The conclusion changes what the module in this folder is taken for.
    pub fn bears_on(&self, folder: &Path) -> bool {
        self.without_dialect.lock().unwrap_or_else(PoisonError::into_inner).contains(folder)
    }
}

/// It holds nothing but plain values, which both dialects write alike.
fn shows_no_dialect(module: Module<'_>) -> bool {
    let interpolates = |expr: &Expr<'_>| expr.as_template().is_some_and(|template| !template.parts.is_empty());
    module.dialect() == Dialect::Unknown && !module.expressions().any(interpolates)
}
