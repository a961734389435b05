//! The counts that end a run.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::mode::Mode;
use super::terminal::inert_line;
use crate::engine::{Diagnostic, FileAction, Level};
use crate::workspace::Plan;

/// With more findings than this, they are counted by codemod and like ones are shown together.
pub(super) const MANY_FINDINGS: usize = 50;

const NEW_FILES_SHOWN: usize = 10;

#[derive(Clone, Copy, Default, serde::Serialize)]
pub(super) struct Counts {
    pub fixes: usize,
    pub steps: usize,
    /// The steps that could replace or destroy something.
    pub may_replace: usize,
    pub warnings: usize,
    pub errors: usize,
}

impl Counts {
    pub fn add(&mut self, diagnostic: &Diagnostic) {
        let level = diagnostic.level;
        self.fixes += usize::from(level.is_fixed());
        self.steps += usize::from(level.needs_person());
        self.may_replace += usize::from(diagnostic.is_risky_step());
        self.warnings += usize::from(matches!(level, Level::Warning | Level::FixedWithWarning));
        self.errors += usize::from(level == Level::Error);
    }
}

#[derive(serde::Serialize)]
pub(crate) struct Summary<'p> {
    files_checked: usize,
    files_changed: usize,
    #[serde(skip)]
    files_created: Vec<&'p str>,
    #[serde(skip)]
    files_deleted: usize,
    #[serde(flatten)]
    total: Counts,
    #[serde(skip)]
    pub(super) by_codemod: BTreeMap<&'p str, Counts>,
    #[serde(skip)]
    mode: Mode,
}

impl<'p> Summary<'p> {
    pub fn of(plan: &'p Plan, mode: Mode) -> Self {
        let (mut total, mut by_codemod) = (Counts::default(), BTreeMap::<&str, Counts>::new());
        for diagnostic in &plan.outcome.diagnostics {
            total.add(diagnostic);
            if let Some(name) = &diagnostic.codemod {
                by_codemod.entry(name).or_default().add(diagnostic);
            }
        }
        for fixes in &plan.unlisted_fixes {
            total.fixes += fixes.count;
            by_codemod.entry(&fixes.codemod).or_default().fixes += fixes.count;
        }
        let files_changed = plan.outcome.changes.iter().map(|set| set.files.len()).sum();
        let files = || plan.outcome.changes.iter().flat_map(|set| &set.files);
        let created = files().filter(|file| file.action == FileAction::Create);
        let files_created = created.map(|file| file.source.name.as_str()).collect();
        let files_deleted = files().filter(|file| file.action == FileAction::Delete).count();
        Self { files_checked: plan.files_checked, files_changed, files_created, files_deleted, total, by_codemod, mode }
    }

    pub fn line(&self) -> String {
        let Counts { fixes, steps, may_replace, warnings, errors } = self.total;
        let verb = if self.mode == Mode::Apply { "changed" } else { "would change" };
        let (checked, fixes) = (counted(self.files_checked, "file", "files"), counted(fixes, "fix", "fixes"));
        let new = match (self.files_created.len(), self.files_deleted) {
            (0, 0) => String::new(),
            (created, 0) => format!(" ({created} new)"),
            (0, deleted) => format!(" ({deleted} deleted)"),
            (created, deleted) => format!(" ({created} new, {deleted} deleted)"),
        };
        let mut line = format!("{checked} checked, {} {verb}{new}: {fixes}", self.files_changed);
        if steps > 0 {
            let _ = write!(line, ", {}", counted(steps, "manual step", "manual steps"));
        }
        if may_replace > 0 {
            let _ = write!(line, " ({may_replace} could replace or destroy)");
        }
        if warnings > 0 {
            let _ = write!(line, ", {}", counted(warnings, "warning", "warnings"));
        }
        if errors > 0 {
            let _ = write!(line, ", {}", counted(errors, "error", "errors"));
        }
        line
    }

    /// Names the files that a run has created, which `git diff` and `git commit -a` would miss.
    pub fn new_files(&self) -> String {
        let created = if self.mode == Mode::Apply { &self.files_created[..] } else { &[] };
        let (shown, rest) = created.split_at(created.len().min(NEW_FILES_SHOWN));
        let mut text: String = shown.iter().map(|name| format!("created {}\n", inert_line(name))).collect();
        if !rest.is_empty() {
            let _ = writeln!(text, "and {}, which `git status` lists", counted(rest.len(), "other", "others"));
        }
        text
    }

    /// The counts by codemod, where there are too many findings to see them at a glance.
    pub fn table(&self) -> String {
        if self.by_codemod.values().map(|counts| counts.fixes + counts.steps + counts.warnings).sum::<usize>()
            <= MANY_FINDINGS
        {
            return String::new();
        }
        let width = self.by_codemod.keys().map(|name| name.chars().count()).fold("codemod".len(), usize::max);
        let mut table = format!("{:width$}    fixes    steps  warnings\n", "codemod");
        for (name, Counts { fixes, steps, warnings, .. }) in &self.by_codemod {
            let _ = writeln!(table, "{:width$} {fixes:8} {steps:8} {warnings:9}", inert_line(name));
        }
        table + "\n"
    }
}

pub(super) fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
