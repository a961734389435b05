//! `--format json`. Its fields are a promise: within one version they are only added to.

use std::fmt::Write;

use serde::Serialize;

use super::edits::text_edits;
use super::mode::Mode;
use super::place::{LineAndColumn, LineFinder};
use super::summary::Summary;
use super::terminal::is_active;
use crate::codemod::Risk;
use crate::engine::{Diagnostic, FileAction, Level};
use crate::workspace::Plan;

#[derive(Serialize)]
struct JsonReport<'p> {
    version: u32,
    mode: Mode,
    summary: Summary<'p>,
    findings: Vec<JsonFinding<'p>>,
    edits: Vec<JsonEdit<'p>>,
    /// The files whose edits are left out, because they may hold a secret.
    withheld: Vec<&'p str>,
    errors: Vec<Message<'p>>,
}

#[derive(Serialize)]
struct Message<'p> {
    message: &'p str,
    help: Option<&'p str>,
    path: Option<&'p str>,
    start: Option<LineAndColumn>,
    end: Option<LineAndColumn>,
}

#[derive(Serialize)]
struct JsonFinding<'p> {
    codemod: Option<&'p str>,
    has_fix: bool,
    attention: JsonAttention,
    may_replace: bool,
    #[serde(flatten)]
    message: Message<'p>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum JsonAttention {
    None,
    Warning,
    Step,
}

#[derive(Serialize)]
struct JsonEdit<'p> {
    group: usize,
    path: &'p str,
    creates_file: bool,
    deletes_file: bool,
    start: LineAndColumn,
    end: LineAndColumn,
    text: &'p str,
}

pub(crate) fn json(plan: &Plan, mode: Mode) -> serde_json::Result<String> {
    let (mut findings, mut edits, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let mut positions = LineFinder::default();
    for diagnostic @ Diagnostic { level, codemod, help, location, .. } in &plan.outcome.diagnostics {
        let (path, (start, end)) =
            (location.as_ref().map(|location| &*location.source.name), positions.of(diagnostic).unzip());
        let message = Message { message: &diagnostic.message, help: help.as_deref(), path, start, end };
        let attention = match level {
            Level::Fixed => JsonAttention::None,
            Level::FixedWithWarning | Level::Warning => JsonAttention::Warning,
            Level::FixedWithStep | Level::Manual => JsonAttention::Step,
            Level::Error => {
                errors.push(message);
                continue;
            }
        };
        findings.push(JsonFinding {
            codemod: codemod.as_deref(),
            has_fix: level.is_fixed(),
            attention,
            may_replace: diagnostic.risk == Risk::Replacement,
            message,
        });
    }
    let mut withheld = Vec::new();
    for (group, set) in plan.outcome.changes.iter().enumerate() {
        if set.is_private {
            withheld.extend(set.files.iter().map(|change| &*change.source.name));
            continue;
        }
        for change in &set.files {
            edits.extend(text_edits(change).into_iter().map(|edit| {
                let (start, end) = positions.of_range(&change.source, &edit.range);
                JsonEdit {
                    group,
                    path: &change.source.name,
                    creates_file: change.action == FileAction::Create,
                    deletes_file: change.action == FileAction::Delete,
                    start,
                    end,
                    text: edit.text,
                }
            }));
        }
    }
    inert_json(&JsonReport { version: 1, mode, summary: Summary::of(plan, mode), findings, edits, withheld, errors })
}

/// JSON lets some characters stand for themselves that a terminal would act on.
pub(super) fn inert_json(document: &impl Serialize) -> serde_json::Result<String> {
    let mut json = serde_json::to_string(document)?;
    if json.contains(is_active) {
        json = json.chars().fold(String::new(), |mut escaped, c| {
            let _ = if is_active(c) { write!(escaped, "\\u{:04x}", u32::from(c)) } else { escaped.write_char(c) };
            escaped
        });
    }
    Ok(json + "\n")
}
