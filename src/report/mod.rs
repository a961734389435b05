//! Shows an outcome: as a diff, as diagnostics with excerpts, and as a summary.

mod diagnostics;
mod diff;
mod summary;
mod terminal;

pub(crate) use diagnostics::{render_diagnostics, render_error};
pub(crate) use diff::{colour_diff, unified_diff};
pub(crate) use summary::{Mode, summary};
