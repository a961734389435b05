//! Cuts a file's text between top-level blocks, so that a check can take one part at a time, or only the edited ones.

use std::ops::Range;

use crate::syntax::{Body, Item};

/// The whole text of a body, in parts of `size` bytes or more.
pub(crate) fn pieces_of(text: &str, body: &Body<'_>, size: usize) -> Vec<Range<usize>> {
    joined(blocks_with_gaps(text, body), size)
}

/// The whole text, cut before each top-level item that starts a line after a block. There is no cut right after a
/// line that ends in a comment, as `terraform fmt` lines that comment up with one on the next line.
pub(super) fn blocks_with_gaps(text: &str, body: &Body<'_>) -> impl Iterator<Item = Range<usize>> {
    let is_apart = |pair: &&[Item<'_>]| {
        let gap = &text[pair[0].span.end()..pair[1].span.start()];
        let is_right_after_comment = || gap.contains(['#', '/']) && gap.matches('\n').count() == 1;
        pair[0].is_block() && gap.ends_with('\n') && (gap.starts_with('\n') || !is_right_after_comment())
    };
    let cuts = body.items.windows(2).filter(is_apart).map(|pair| pair[1].span.start());
    cuts.chain([text.len()]).scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}

/// Joins the ranges that touch, until each has `size` bytes.
pub(super) fn joined(ranges: impl Iterator<Item = Range<usize>>, size: usize) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match pieces.last_mut() {
            Some(last) if last.end == range.start && last.len() < size => last.end = range.end,
            _ => pieces.push(range),
        }
    }
    pieces
}
