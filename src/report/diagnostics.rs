//! Diagnostics with an excerpt of the source.

use std::fmt::Display;
use std::sync::Arc;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity, SourceCode,
    SourceSpan, SpanContents,
};

use super::place::place_in_file;
use super::terminal::{inert, inert_line};
use crate::codemod::Risk;
use crate::engine::{Diagnostic, Level, Location};
use crate::text::{LineIndex, line_end, line_start};

/// How many bytes of a long line are shown on each side of the place.
const REACH: usize = 120;

/// What the message of a risky finding starts with.
pub(super) const MAY_REPLACE: &str = "could replace or destroy: ";

/// Always in colour; the stream that it goes to strips that where it must.
fn handler() -> GraphicalReportHandler {
    GraphicalReportHandler::new_themed(GraphicalTheme::unicode())
        .with_wrap_lines(false)
        .with_links(false)
        .with_context_lines(0)
}

/// An error that stops the whole run. It has no colour, as any part of it may be a user's text.
pub(crate) fn render_error(error: &dyn miette::Diagnostic) -> String {
    let mut text = String::new();
    let _ =
        handler().with_theme(GraphicalTheme::unicode_nocolor()).with_context_lines(1).render_report(&mut text, error);
    inert(&text)
}

/// `diagnostics` are in the order of their files.
pub(crate) fn render_diagnostics(diagnostics: &[&Diagnostic]) -> String {
    let source_of =
        |diagnostic: &Diagnostic| diagnostic.location.as_ref().map(|location| Arc::as_ptr(&location.source));
    let (handler, mut text) = (handler(), String::new());
    for of_one_file in diagnostics.chunk_by(|a, b| source_of(a) == source_of(b)) {
        let lines = LineIndex::new(of_one_file[0].location.as_ref().map_or("", |location| &location.source.text));
        for diagnostic in of_one_file {
            let excerpt = place_in_file(diagnostic).map(|location| Excerpt::new(location, &lines));
            let shown = Shown {
                level: diagnostic.level,
                risk: diagnostic.risk,
                codemod: diagnostic.codemod.as_deref().map(inert),
                message: inert(&diagnostic.message),
                help: diagnostic.help.as_deref().map(inert),
                excerpt,
            };
            let _ = handler.render_report(&mut text, &shown);
            text.push('\n');
        }
    }
    text
}

/// The first line of a location. It knows its own position, so that no file is scanned twice.
#[derive(Debug)]
struct Excerpt {
    name: String,
    text: String,
    marked: SourceSpan,
    line: usize,
    column: usize,
}

impl Excerpt {
    fn new(location: &Location, lines: &LineIndex<'_>) -> Self {
        let text = &*location.source.text;
        let start = text.floor_char_boundary(location.range.start);
        let last = text.floor_char_boundary(line_end(text, start).min(start + 2 * REACH));
        let end = text.floor_char_boundary(location.range.end.clamp(start, last));
        let first = text.ceil_char_boundary(line_start(text, start).max(start.saturating_sub(REACH)));
        let (before, marked) = (inert(&text[first..start]), inert(&text[start..end]));
        let (line, column) = lines.position(start);
        Self {
            name: inert_line(&location.source.name),
            text: format!("{before}{marked}{}\n", inert(&text[end..last])),
            marked: (before.len(), marked.len()).into(),
            line,
            column,
        }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0, self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            whole,
            self.line - 1,
            self.column - 1,
            1,
        )))
    }
}

#[derive(Debug)]
struct Shown {
    level: Level,
    risk: Risk,
    codemod: Option<String>,
    message: String,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

impl Display for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.risk == Risk::Replacement {
            f.write_str(MAY_REPLACE)?;
        }
        match &self.codemod {
            Some(codemod) => write!(f, "{} [{codemod}]", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Shown {}

impl miette::Diagnostic for Shown {
    fn severity(&self) -> Option<Severity> {
        Some(match self.level {
            Level::Error => Severity::Error,
            level if level.needs_person() => Severity::Warning,
            _ => Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.excerpt.as_ref().map(|excerpt| excerpt as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::underline(self.excerpt.as_ref()?.marked);
        Some(Box::new(std::iter::once(label)))
    }
}
