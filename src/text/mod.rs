//! Source text, and changes to it as replacements of byte ranges.

mod coverage;
mod edit;
mod lines;
mod merge;
mod offsets;
mod search;
mod source;
mod span;
mod suggest;

pub(crate) use coverage::Coverage;
pub(crate) use edit::{Edit, Fix};
pub(crate) use lines::{LineIndex, indent_at, line_end, line_ending, line_start, lines_of, next_line_start};
pub(crate) use merge::{EditSet, FileEdits};
pub(crate) use offsets::OffsetMap;
pub(crate) use search::{CHUNK_BYTES, ascii_word_length, length_of_run, length_until};
pub(crate) use source::{Location, Source};
pub(crate) use span::{FileId, Span, Spanned, starting_in};
pub(crate) use suggest::did_you_mean;

/// What a comment starts with that tfmod has written for a manual step.
pub(crate) const TODO_COMMENT: &str = "# tfmod-todo";
