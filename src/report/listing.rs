//! What `get` and `find` print: `FILE:LINE:COLUMN: TEXT`, as editors and grep write it.

use std::fmt::Write;

use super::place::LineFinder;
use super::terminal::inert_line;
use crate::engine::Diagnostic;

/// A match's help, if it has one, is the address of its value.
pub(crate) fn listing(matches: &[&Diagnostic]) -> String {
    let (mut positions, mut text) = (LineFinder::default(), String::new());
    for found in matches {
        if let Some((location, (start, _))) = found.location.as_ref().zip(positions.of(found)) {
            let _ = write!(text, "{}:{}:{}: ", inert_line(&location.source.name), start.line, start.column);
        }
        if let Some(address) = found.help.as_ref().filter(|address| !address.is_empty()) {
            let _ = write!(text, "{address} = ");
        }
        let _ = writeln!(text, "{}", found.message);
    }
    text
}
