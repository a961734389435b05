//! Where a diagnostic or an edit is: its file's name, line and column.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use crate::engine::{Diagnostic, Location};
use crate::text::{LineIndex, Source};
use crate::workspace::Plan;

#[derive(Clone, Copy, serde::Serialize)]
pub(super) struct LineAndColumn {
    pub line: usize,
    /// In characters.
    pub column: usize,
    /// In bytes.
    pub offset: usize,
}

/// Finds positions, and scans a file once for all that follow one another in it.
#[derive(Default)]
pub(super) struct LineFinder<'a>(Option<(&'a Source, LineIndex<'a>)>);

impl<'a> LineFinder<'a> {
    pub fn of_range(&mut self, source: &'a Source, range: &Range<usize>) -> (LineAndColumn, LineAndColumn) {
        self.0.take_if(|(known, _)| !std::ptr::eq(*known, source));
        let (_, lines) = self.0.get_or_insert_with(|| (source, LineIndex::new(&source.text)));
        let position = |offset: usize| {
            let offset = source.text.floor_char_boundary(offset);
            let (line, column) = lines.position(offset);
            LineAndColumn { line, column, offset }
        };
        (position(range.start), position(range.end))
    }

    pub fn of(&mut self, diagnostic: &'a Diagnostic) -> Option<(LineAndColumn, LineAndColumn)> {
        let location = place_in_file(diagnostic)?;
        Some(self.of_range(&location.source, &location.range))
    }
}

/// Its location, unless it is about a whole file that cannot be read or written.
pub(super) fn place_in_file(diagnostic: &Diagnostic) -> Option<&Location> {
    diagnostic.location.as_ref().filter(|location| diagnostic.codemod.is_some() || !location.source.text.is_empty())
}

/// The folder that a diff's names start from. `git apply` refuses a name with `..` in it.
pub(crate) fn diff_folder(plan: &Plan) -> &Path {
    let here = &plan.scope.working_folder;
    let changes = plan.outcome.changes.par_iter().flat_map_iter(|set| &set.files);
    if changes.all(|change| change.source.path.starts_with(here)) { here } else { plan.scope.outer_folder() }
}

/// The folder that names start from for a code host, which knows nothing of the working folder.
pub(super) fn host_folder(plan: &Plan) -> &Path {
    let (checkout, outer) = (plan.scope.checkout(), plan.scope.outer_folder());
    if outer.starts_with(checkout) { checkout } else { outer }
}
