//! HCL that stands for text in another form, such as JSON or the inside of a heredoc.

use std::ops::Range;

#[derive(Default)]
pub(in crate::module) struct Translation {
    pub text: String,
    pub offsets: OriginalOffsets,
}

/// Leads from a place in a translation back to the text that it was made from.
#[derive(Default)]
pub(in crate::module) struct OriginalOffsets {
    /// The range of each piece in the translation and in the original, in the order of the translation.
    pieces: Vec<(Range<u32>, Range<u32>)>,
}

impl Translation {
    /// Adds text that stands for a range of the original.
    pub fn push(&mut self, text: &str, original: Range<usize>) {
        if text.is_empty() {
            return;
        }
        let translated = self.text.len() as u32..(self.text.len() + text.len()) as u32;
        self.offsets.pieces.push((translated, original.start as u32..original.end as u32));
        self.text += text;
    }

    /// Adds punctuation or blanks, at which no node starts or ends.
    pub fn push_separator(&mut self, text: &str) {
        self.text += text;
    }
}

impl OriginalOffsets {
    /// A range that starts or ends in a piece whose length has changed widens to all that the piece stands for.
    pub fn back(&self, range: Range<usize>) -> Range<usize> {
        let Some((translated, original)) = self.last_starting_before(range.start + 1) else { return 0..0 };
        let mut start = original.start;
        if translated.len() == original.len() {
            start = original.end.min(start + (range.start - translated.start));
        }
        let Some((translated, original)) = self.last_starting_before(range.end) else { return start..start };
        let mut end = original.end;
        if translated.len() == original.len() {
            end = end.min(original.start + (range.end - translated.start));
        }
        start..end.max(start)
    }

    fn last_starting_before(&self, offset: usize) -> Option<(Range<usize>, Range<usize>)> {
        let count = self.pieces.partition_point(|(translated, _)| (translated.start as usize) < offset);
        let (translated, original) = self.pieces[..count].last()?;
        let widened = |range: &Range<u32>| range.start as usize..range.end as usize;
        Some((widened(translated), widened(original)))
    }
}
