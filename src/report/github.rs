//! `--format github`: the workflow commands that GitHub Actions shows as annotations.

use std::fmt::Write;

use super::diagnostics::MAY_REPLACE;
use super::place::{LineFinder, host_folder};
use super::terminal::inert;
use crate::codemod::Risk;
use crate::engine::{Diagnostic, Level};
use crate::workspace::{Plan, display_name};

pub(crate) fn github(plan: &Plan) -> String {
    let (root, mut positions, mut text) = (host_folder(plan), LineFinder::default(), String::new());
    // GitHub shows only the first few annotations of each kind.
    let mut diagnostics: Vec<&Diagnostic> = plan.outcome.diagnostics.iter().collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.risk != Risk::Replacement);
    for diagnostic in diagnostics {
        let command = match diagnostic.level {
            Level::Error => "error",
            Level::Fixed => "notice",
            _ => "warning",
        };
        let title = diagnostic.codemod.as_ref().map_or("tfmod".to_owned(), |name| format!("tfmod {name}"));
        let _ = write!(text, "::{command} title={}", property(&title));
        // A job's log shows only the message, so that names the place too.
        let mut place = String::new();
        if let Some(location) = &diagnostic.location {
            let name = display_name(&location.source.path, root);
            let _ = write!(text, ",file={}", property(&name));
            place = format!("{name}: ");
        }
        if let Some((start, end)) = positions.of(diagnostic) {
            place = format!("{}{}: ", place.trim_end(), start.line);
            let _ = write!(text, ",line={},endLine={}", start.line, end.line);
            // An annotation of several lines takes no columns.
            if start.line == end.line {
                let _ = write!(text, ",col={},endColumn={}", start.column, end.column);
            }
        }
        let help = diagnostic.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
        let risk = if diagnostic.risk == Risk::Replacement { MAY_REPLACE } else { "" };
        let _ = writeln!(text, "::{}{risk}{}{}", data(&place), data(&diagnostic.message), data(&help));
    }
    text
}

fn data(text: &str) -> String {
    inert(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
