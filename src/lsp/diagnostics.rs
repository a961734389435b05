//! Turns what a run has to say into the protocol's diagnostics, and into messages.

use lsp_types::{DiagnosticSeverity, NumberOrString};

use super::checking::CheckResult;
use super::documents::Document;
use super::positions::Positions;
use crate::engine::{Diagnostic, Level};
use crate::text::line_end;

/// What a check of its folder has found in a file. While the file does not parse, that is all that is known.
pub(super) fn found_in<'d>(document: &'d Document, findings: &'d CheckResult) -> Vec<&'d Diagnostic> {
    if let Some(error) = &document.parse_error {
        return vec![error];
    }
    let is_here = |diagnostic: &&Diagnostic| match &diagnostic.location {
        Some(location) => location.source.path == document.real_path,
        // It is about the module as a whole.
        None => true,
    };
    let mut found: Vec<&Diagnostic> = findings.diagnostics.iter().filter(is_here).collect();
    // A run reports only the comments of its own codemods.
    for step in &document.open_steps {
        let is_reported = |other: &Diagnostic| other.codemod == step.codemod && other.message == step.message;
        if !findings.diagnostics.iter().any(is_reported) {
            found.push(step);
        }
    }
    found
}

pub(super) fn to_protocol(diagnostic: &Diagnostic, positions: &Positions<'_>) -> lsp_types::Diagnostic {
    // A finding may span a whole block, and a line under all of that would hide the others.
    let first_line = diagnostic.location.as_ref().map_or(0..0, |location| {
        let text = &location.source.text;
        let start = text.floor_char_boundary(location.range.start);
        start..location.range.end.min(line_end(text, start)).max(start)
    });
    let severity = match diagnostic.level {
        Level::Error => DiagnosticSeverity::ERROR,
        Level::Manual | Level::Warning | Level::FixedWithStep => DiagnosticSeverity::WARNING,
        Level::Fixed | Level::FixedWithWarning => DiagnosticSeverity::INFORMATION,
    };
    lsp_types::Diagnostic {
        range: positions.range(first_line),
        severity: Some(severity),
        code: diagnostic.codemod.as_deref().map(|name| NumberOrString::String(name.to_owned())),
        source: Some("tfmod".to_owned()),
        message: with_help(diagnostic, "\n"),
        ..lsp_types::Diagnostic::default()
    }
}

/// One line for each, with its place.
pub(super) fn describe<'d>(diagnostics: impl IntoIterator<Item = &'d Diagnostic>) -> String {
    let line = |diagnostic: &Diagnostic| match &diagnostic.location {
        Some(location) => format!("{location}: {}", with_help(diagnostic, ". ")),
        None => with_help(diagnostic, ". "),
    };
    diagnostics.into_iter().map(line).collect::<Vec<_>>().join("\n")
}

fn with_help(diagnostic: &Diagnostic, separator: &str) -> String {
    let risk = if diagnostic.is_risky_step() { " (may replace or destroy something)" } else { "" };
    let text = match diagnostic.help.as_deref() {
        None | Some("") => format!("{}{risk}", diagnostic.message),
        Some(help) => format!("{}{risk}{separator}{help}", diagnostic.message),
    };
    crate::report::inert(&text)
}
