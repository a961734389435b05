//! The one line that ends a run.

use crate::engine::{Level, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Check,
    DryRun,
    Apply,
}

pub(crate) fn summary(outcome: &Outcome, files_checked: usize, mode: Mode) -> String {
    let count = |test: fn(Level) -> bool| outcome.diagnostics.iter().filter(|it| test(it.level)).count();
    let verb = if mode == Mode::Apply { "changed" } else { "would change" };
    let changed: usize = outcome.changes.iter().map(|set| set.files.len()).sum();
    let mut line = format!(
        "{} checked, {changed} {verb}: {}",
        counted(files_checked, "file", "files"),
        counted(count(Level::is_fixed), "fix", "fixes")
    );
    let others = [
        (count(Level::needs_person), "step for a person", "steps for a person"),
        (count(|level| matches!(level, Level::Warning | Level::FixedWithWarning)), "warning", "warnings"),
        (count(|level| level == Level::Error), "error", "errors"),
    ];
    for (number, one, many) in others.into_iter().filter(|(number, ..)| *number > 0) {
        line += &format!(", {}", counted(number, one, many));
    }
    line
}

fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
