//! Whether a file is valid HCL to hcl-edit, and which parts of it that parser must see to tell.

use std::ops::Range;

use rayon::prelude::*;

use super::parsed::File;
use super::pieces::{blocks_with_gaps, joined, pieces_of};
use super::plain_lines::without_plain_lines;
use super::refusal::{self, Refusal};
use crate::syntax::{Item, Node};

/// A piece of this size is worth a thread.
const LARGE_PIECE_BYTES: usize = 128 << 10;

impl File {
    /// What hcl-edit, the authority on modern HCL, has against the present text.
    pub fn refusal(&self) -> Option<&Refusal> {
        if let Some(known) = self.refusal.get() {
            return known.as_ref();
        }
        // Parallel work stays outside the cell, as a thread that waits for it may take up a job that asks again.
        let found = self.refusal_in(self.pieces(), |_| false);
        self.refusal.get_or_init(|| found).as_ref()
    }

    /// As [`Self::refusal`], but it may pass over the top-level blocks and the arguments that no edit has touched.
    pub fn refusal_of_edits(&self) -> Option<Refusal> {
        if let Some(known) = self.refusal.get() {
            return known.clone();
        }
        // An argument may be set twice, far apart.
        if !self.body().items.iter().all(Item::is_block) {
            return self.refusal().cloned();
        }
        self.refusal_in(self.edited_pieces(), |argument| self.had_value_of(argument))
    }

    /// Whether a block had an argument with this very value at this place, when the file was read.
    fn had_value_of(&self, argument: &Item<'_>) -> bool {
        if !self.has_original_tree() {
            return false;
        }
        let place = argument.span.with(self.original_range(argument.value.span.range()));
        let had_it = self.with_original_tree(|tree| {
            let old = tree.body.path_to(place).filter_map(Node::item).find(|item| !item.is_block());
            old.is_some_and(|old| old.value.span == place && old.value.text == argument.value.text)
        });
        had_it == Some(true)
    }

    /// Those parts of [`Self::pieces`] whose top-level blocks differ from the text as it was read.
    pub fn edited_pieces(&self) -> Vec<Range<usize>> {
        let is_edited = |piece: &Range<usize>| {
            self.source.text.get(self.original_range(piece.clone())) != Some(&self.text()[piece.clone()])
        };
        joined(blocks_with_gaps(self.text(), self.body()).filter(is_edited), LARGE_PIECE_BYTES)
    }

    fn refusal_in(
        &self,
        pieces: Vec<Range<usize>>,
        trusts_value: impl Fn(&Item<'_>) -> bool + Sync,
    ) -> Option<Refusal> {
        pieces.into_par_iter().find_map_first(|piece| {
            Refusal::of(&without_plain_lines(self.text(), self.tree(), piece.clone(), &trusts_value))?;
            // Only the whole text shows where the mistake is.
            let refusal = Refusal::of(&self.text()[piece.clone()])?;
            Some(Refusal { offset: piece.start + refusal.offset, ..refusal })
        })
    }

    /// The text in parts that each start a line with a top-level item. All but a very large file are one part.
    /// Work that needs many times a text's size in memory takes one part at a time.
    pub fn pieces(&self) -> Vec<Range<usize>> {
        if self.text().len() <= LARGE_PIECE_BYTES {
            return vec![self.span().range()];
        }
        pieces_of(self.text(), self.body(), LARGE_PIECE_BYTES)
    }

    /// The text was modern HCL when it was read, and was taken for what that makes of it.
    pub fn was_modern_hcl(&self) -> bool {
        !self.has_two_shapes && refusal::is_surely_modern(&self.source.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::module::{Access, FileKind};
    use crate::syntax::Reading;
    use crate::text::{EditSet, FileId, Fix, Source};

    /// Whether hcl-edit refuses the edits that replace the first of each old text.
    fn refuses_edits(text: &str, replacements: &[(&str, &str)]) -> bool {
        let source = Source { path: "main.tf".into(), name: "main.tf".into(), text: text.into() };
        let mut file = File::parse(FileId(0), source.into(), FileKind::Configuration, Access::Editable).unwrap();
        file.keep_original_tree();
        let mut edits = EditSet::default();
        for (old, new) in replacements {
            let start = text.find(old).unwrap();
            assert!(edits.commit(&Fix::replace(file.span().with(start..start + old.len()), *new)));
        }
        let (edited, offsets) = edits.into_files()[0].apply(text);
        file.update(edited, offsets, Reading::Hcl2).unwrap();
        file.refusal_of_edits().is_some()
    }

    #[test]
    fn an_argument_that_no_edit_has_touched_is_passed_over() {
        assert!(!refuses_edits("a {\n  b = 'old'\n  c = 1\n}\n", &[("1", "2")]));
        assert!(refuses_edits("a {\n  b = 'old'\n  c = 1\n}\n", &[("old", "new")]));
    }

    #[test]
    fn an_untouched_argument_is_checked_where_its_surroundings_are_new() {
        // It was text.
        assert!(refuses_edits("a {\n  b = <<END\nc = 'd'\nEND\n}\n", &[("= <<END", "{"), ("'\nEND", "'\n}")]));
        assert!(refuses_edits("a {\n  /*\n  c = 'd'\n  */\n}\n", &[("/*", ""), ("*/", "")]));
        // It was an entry of an object.
        assert!(refuses_edits("a {\n  b = {\n    \"c\" = 1 + 1\n  }\n}\n", &[("b =", "b")]));
        // It is now set twice.
        assert!(refuses_edits("a {\n  b = 1 + 1\n  c = 2 + 2\n}\n", &[("c", "b")]));
    }
}
