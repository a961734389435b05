//! Converts between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use std::cell::Cell;
use std::ops::Range;

use lsp_types::Position;

pub(super) struct Positions<'t> {
    text: &'t str,
    line_starts: Vec<usize>,
    /// The last offset and its column, so that a long line is counted once.
    last: Cell<(usize, usize)>,
}

impl<'t> Positions<'t> {
    /// For text as an editor has sent it.
    pub fn in_buffer(text: &'t str) -> Self {
        let bytes = text.as_bytes();
        let mut line_starts = vec![0];
        for offset in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            if !bytes[offset..].starts_with(b"\r\n") {
                line_starts.push(offset + 1);
            }
        }
        Self { text, line_starts, last: Cell::new((0, 0)) }
    }

    /// For text from the disk. An editor takes a byte order mark off when it opens the file.
    pub fn in_file(text: &'t str) -> Self {
        let mut positions = Self::in_buffer(text);
        if text.starts_with('\u{feff}') {
            positions.line_starts[0] = '\u{feff}'.len_utf8();
            positions.last.set((positions.line_starts[0], 0));
        }
        positions
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset).max(self.line_starts[0]);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let (counted_to, counted) = match self.last.get() {
            (last, column) if (self.line_starts[line]..=offset).contains(&last) => (last, column),
            _ => (self.line_starts[line], 0),
        };
        let column = counted + self.text[counted_to..offset].encode_utf16().count();
        self.last.set((offset, column));
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, range: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start), self.position(range.end))
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        for (offset, character) in self.text[start..].char_indices() {
            column += character.len_utf16();
            if column > position.character as usize || matches!(character, '\r' | '\n') {
                return start + offset;
            }
        }
        self.text.len()
    }

    pub fn offsets(&self, range: lsp_types::Range) -> Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_and_every_line_ending_counts_once() {
        let text = "é🚀a\r\nb\rc\nd";
        let positions = Positions::in_buffer(text);
        for (letter, line, column) in [('a', 0, 3), ('🚀', 0, 1), ('b', 1, 0), ('c', 2, 0), ('d', 3, 0)] {
            let offset = text.find(letter).unwrap();
            assert_eq!(positions.position(offset), Position::new(line, column));
            assert_eq!(positions.offset(Position::new(line, column)), offset);
        }
    }

    #[test]
    fn a_position_outside_the_text_or_inside_a_character_moves_back() {
        let positions = Positions::in_buffer("🚀\r\nb");
        assert_eq!(positions.offset(Position::new(0, 1)), 0);
        assert_eq!(positions.offset(Position::new(0, 99)), 4);
        assert_eq!(positions.offset(Position::new(99, 0)), 7);
    }

    #[test]
    fn a_byte_order_mark_counts_only_where_the_editor_has_sent_it() {
        assert_eq!(Positions::in_file("\u{feff}ab").position(4), Position::new(0, 1));
        assert_eq!(Positions::in_file("\u{feff}ab").position(0), Position::new(0, 0));
        assert_eq!(Positions::in_buffer("\u{feff}ab").position(4), Position::new(0, 2));
    }
}
