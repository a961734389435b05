//! `--format sarif`: SARIF 2.1.0.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::edits::text_edits;
use super::fingerprints::line_fingerprints;
use super::json::inert_json;
use super::place::{LineAndColumn, LineFinder, host_folder};
use crate::catalogue::Catalogue;
use crate::codemod::Risk;
use crate::engine::{ChangeSet, Diagnostic, FileChange, Level};
use crate::module::FileKind;
use crate::text::Source;
use crate::workspace::{Plan, display_name};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// GitHub's code scanning refuses a run with more results, and a second run of the same tool.
const MAX_RESULTS: usize = 25_000;
/// It also limits the characters of a rule's description.
const MAX_DESCRIPTION: usize = 1024;

#[derive(serde::Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [SarifRun; 1],
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRun {
    tool: Value,
    column_kind: &'static str,
    invocations: [Value; 1],
    /// As text, which is many times smaller than a tree of values.
    results: Vec<Box<RawValue>>,
}

pub(crate) fn sarif(plan: &Plan, catalogue: &Catalogue) -> serde_json::Result<String> {
    let (root, mut positions) = (host_folder(plan), LineFinder::default());
    let sets = plan.outcome.changes.iter().enumerate();
    let set_of: FxHashMap<&Path, usize> =
        sets.flat_map(|(index, set)| set.files.iter().map(move |change| (&*change.source.path, index))).collect();
    let mut unoffered: Vec<Option<&ChangeSet>> = plan.outcome.changes.iter().map(Some).collect();
    let (mut results, mut notifications, mut codemods) = (Vec::new(), Vec::new(), BTreeSet::new());
    let (listed, left_out) = within_limit(&plan.outcome.diagnostics);
    if left_out > 0 {
        let text =
            format!("Code scanning takes {MAX_RESULTS} results at most, so this log leaves out {left_out} more.");
        notifications.push(json!({ "level": "warning", "message": { "text": text } }));
    }
    let mut fingerprints = Fingerprints::default();
    for diagnostic in listed {
        let range = positions.of(diagnostic);
        let mut entry = entry(diagnostic, range, root);
        let Some(codemod) = diagnostic.codemod.as_deref() else {
            notifications.push(entry);
            continue;
        };
        codemods.insert(codemod);
        entry["ruleId"] = codemod.into();
        if diagnostic.risk == Risk::Replacement {
            entry["properties"] = json!({ "mayReplace": true });
        }
        if let Some((location, (start, _))) = diagnostic.location.as_ref().zip(range)
            && let Some(hash) = fingerprints.of_line(&location.source, start.line)
        {
            entry["partialFingerprints"] = json!({ "primaryLocationLineHash": hash });
        }
        // A part of a change set could change a value, so its first result offers the whole.
        let set = diagnostic.fixed_in.as_ref().and_then(|file| unoffered[*set_of.get(&*file.path)?].take());
        if let Some(set) = set.filter(|set| !set.is_private) {
            let changes: Vec<Value> = set.files.iter().map(|change| artifact_change(change, root)).collect();
            let description = "Make all of tfmod's edits to this module and to those tied to it.";
            entry["fixes"] = json!([{ "description": { "text": description }, "artifactChanges": changes }]);
        }
        results.push(to_raw_value(&entry)?);
    }
    let rule = |entry: crate::catalogue::Entry<'_>| {
        // A user's codemod may have no page, and no text may be empty.
        let or_name = |text: &str| if text.trim().is_empty() { entry.name() } else { text }.to_owned();
        let summary: String = or_name(entry.summary()).chars().take(MAX_DESCRIPTION).collect();
        let (summary, page) = (json!({ "text": summary }), or_name(entry.page()));
        let help = json!({ "text": page, "markdown": page });
        json!({ "id": entry.name(), "shortDescription": summary, "fullDescription": summary, "help": help })
    };
    let rules: Vec<Value> = catalogue.entries().filter(|entry| codemods.contains(entry.name())).map(rule).collect();
    let succeeded = plan.outcome.diagnostics.iter().all(|diagnostic| diagnostic.level != Level::Error);
    let run = SarifRun {
        tool: json!({ "driver": { "name": "tfmod", "version": env!("CARGO_PKG_VERSION"), "rules": rules } }),
        column_kind: "unicodeCodePoints",
        invocations: [json!({ "executionSuccessful": succeeded, "toolExecutionNotifications": notifications })],
        results,
    };
    inert_json(&Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })
}

/// The diagnostics that fit, in their order, and how many do not. Manual steps are kept first.
fn within_limit(diagnostics: &[Diagnostic]) -> (Vec<&Diagnostic>, usize) {
    let mut results: Vec<usize> = (0..diagnostics.len()).filter(|&at| diagnostics[at].codemod.is_some()).collect();
    results.sort_by_key(|&at| {
        Reverse((diagnostics[at].risk, diagnostics[at].level.needs_person(), diagnostics[at].level))
    });
    let left_out: BTreeSet<usize> = results.into_iter().skip(MAX_RESULTS).collect();
    let listed = diagnostics.iter().enumerate().filter(|(at, _)| !left_out.contains(at));
    (listed.map(|(_, diagnostic)| diagnostic).collect(), left_out.len())
}

/// The fingerprints of the file that the last result was in.
#[derive(Default)]
struct Fingerprints<'p>(Option<(&'p Source, Vec<String>)>);

impl<'p> Fingerprints<'p> {
    /// A variable file gets none, since a short password could be worked out from its line's hash.
    fn of_line(&mut self, source: &'p Source, line: usize) -> Option<&str> {
        if FileKind::of(&source.path.file_name()?.to_string_lossy()) == Some(FileKind::Variables) {
            return None;
        }
        self.0.take_if(|(known, _)| !std::ptr::eq(*known, source));
        let (_, lines) = self.0.get_or_insert_with(|| (source, line_fingerprints(&source.text)));
        lines.get(line - 1).map(String::as_str)
    }
}

/// What a result and a notification have in common.
fn entry(diagnostic: &Diagnostic, range: Option<(LineAndColumn, LineAndColumn)>, root: &Path) -> Value {
    let level = match diagnostic.level {
        Level::Error => "error",
        Level::Fixed => "note",
        _ => "warning",
    };
    let text =
        [&diagnostic.message].into_iter().chain(&diagnostic.help).map(|text| &**text).collect::<Vec<_>>().join("\n");
    // In a message, brackets make a link and braces a placeholder.
    let text = text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
    let mut entry = json!({ "level": level, "message": { "text": text } });
    if let Some(location) = &diagnostic.location {
        let mut place = json!({ "artifactLocation": artifact(&location.source, root) });
        range.into_iter().for_each(|range| place["region"] = region(range));
        entry["locations"] = json!([{ "physicalLocation": place }]);
    }
    entry
}

fn artifact_change(change: &FileChange, root: &Path) -> Value {
    let mut positions = LineFinder::default();
    let replacements = text_edits(change).into_iter().map(|edit| {
        let deleted = region(positions.of_range(&change.source, &edit.range));
        json!({ "deletedRegion": deleted, "insertedContent": { "text": edit.text } })
    });
    json!({ "artifactLocation": artifact(&change.source, root), "replacements": replacements.collect::<Value>() })
}

fn artifact(source: &Source, root: &Path) -> Value {
    json!({ "uri": utf8_percent_encode(&display_name(&source.path, root), ESCAPED_IN_PATH).to_string() })
}

fn region((start, end): (LineAndColumn, LineAndColumn)) -> Value {
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}
