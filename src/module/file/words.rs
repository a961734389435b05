//! Searches text that cannot be parsed, or that is never rewritten.

use std::ops::Range;

use crate::syntax::is_word_character;
use crate::text::Location;

/// Each range of `text` where `word` is not part of a longer name.
pub(in crate::module) fn word_ranges<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    let ranges = text.match_indices(word).map(|(start, found)| start..start + found.len());
    ranges.filter(|range| {
        let goes_on = word.ends_with(is_word_character) && text[range.end..].starts_with(is_word_character);
        // In a quoted string, a name may follow an escaped line break.
        let before = &text[..range.start];
        let is_continuation = before.ends_with(is_word_character) && !before.ends_with("\\n");
        let starts_earlier = is_continuation && word.starts_with(is_word_character);
        !goes_on && !starts_earlier
    })
}

impl Location {
    /// The text at this place, as it was read.
    pub fn written_text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    /// Each place inside this one where `word` is not part of a longer name.
    pub fn find_word(&self, word: &str) -> Vec<Self> {
        // Most are a short part of a script, and this tells sooner than the search below can be set up.
        if !self.written_text().contains(word) {
            return Vec::new();
        }
        let start = self.range.start;
        let ranges = word_ranges(self.written_text(), word);
        ranges
            .map(|range| Self { source: self.source.clone(), range: start + range.start..start + range.end })
            .collect()
    }
}
