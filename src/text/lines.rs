//! Questions about the lines of a text.

use std::cell::Cell;

use super::search::{each_position, length_until};

const BOM: &str = "\u{feff}";

/// The start of the line that holds `offset`. A byte order mark is not part of the first line.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    match memchr::memrchr(b'\n', &text.as_bytes()[..offset]) {
        Some(newline) => newline + 1,
        None if text.starts_with(BOM) => BOM.len().min(offset),
        None => 0,
    }
}

/// The end of the line that holds `offset`, before its line ending.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    let line = &text[offset..next_line_start(text, offset)];
    let content = line.strip_suffix('\n').map_or(line, |rest| rest.strip_suffix('\r').unwrap_or(rest));
    offset + content.len()
}

/// The start of the line after the one that holds `offset`, or the end of the text.
pub(crate) fn next_line_start(text: &str, offset: usize) -> usize {
    text.len().min(offset + length_until(&text.as_bytes()[offset..], *b"\n") + 1)
}

/// The spaces and tabs that open the line that holds `offset`.
pub(crate) fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The line ending of the first line.
pub(crate) fn line_ending(text: &str) -> &'static str {
    if text[..next_line_start(text, 0)].ends_with("\r\n") { "\r\n" } else { "\n" }
}

/// The lines with their endings. As for git, only `\n` ends one.
pub(crate) fn lines_of(text: &str) -> Vec<&str> {
    let mut lines = Vec::with_capacity(text.len() / 24);
    let mut start = 0;
    each_position(text.as_bytes(), b'\n', |end| lines.push(&text[std::mem::replace(&mut start, end + 1)..end + 1]));
    lines.extend((start < text.len()).then(|| &text[start..]));
    lines
}

/// Turns byte offsets into lines and columns.
pub(crate) struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The last offset and the characters before it on its line, so that a long line is counted once.
    last: Cell<(usize, usize)>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let first = if text.starts_with(BOM) { BOM.len() } else { 0 };
        let mut starts = vec![first];
        each_position(text.as_bytes(), b'\n', |end| starts.push(end + 1));
        Self { text, starts, last: Cell::new((first, 0)) }
    }

    /// The line and column, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        let start = self.starts[line - 1];
        let Some(before) = self.text.get(start..offset) else { return (line, 1) };
        let count = match self.last.get() {
            (last, count) if (start..=offset).contains(&last) => count + self.text[last..offset].chars().count(),
            _ => before.chars().count(),
        };
        self.last.set((offset, count));
        (line, count + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_skip_the_bom_and_count_characters() {
        let text = "\u{feff}é = 1\r\n\tb = 2";
        let index = LineIndex::new(text);
        assert_eq!(index.position(text.find('=').unwrap()), (1, 3));
        assert_eq!(index.position(text.find('1').unwrap()), (1, 5));
        assert_eq!(index.position(text.find(' ').unwrap()), (1, 2));
        assert_eq!(index.position(text.find('b').unwrap()), (2, 2));
        assert_eq!(&text[line_start(text, 5)..line_end(text, 5)], "é = 1");
        assert_eq!(indent_at(text, text.len()), "\t");
        assert_eq!(line_ending(text), "\r\n");
    }
}
