//! Parses a text after an edit. Only the top-level blocks that differ are read, and the others are copied.

use super::body::AllowedKeys;
use super::copy::BlockCopier;
use super::cursor::{Parsed, Parser};
use super::{Item, Tree};
use crate::text::{OffsetMap, starting_in};

/// A text before an edit.
#[derive(Clone, Copy)]
pub(crate) struct BeforeEdit<'old> {
    pub text: &'old str,
    pub tree: &'old Tree<'old>,
    /// Leads back from the edited text.
    pub offsets: &'old OffsetMap,
}

impl<'old> BeforeEdit<'old> {
    /// The old top-level block with which the edited text goes on at `offset`.
    fn block_at(self, edited: &str, offset: usize) -> Option<&'old Item<'old>> {
        let (items, old_offset) = (self.tree.body.items, self.offsets.back(offset..offset).start);
        let item = items.get(items.partition_point(|item| item.span.start() < old_offset))?;
        // The value of an argument may go on after the place where it used to end.
        (item.is_block() && edited[offset..].starts_with(&self.text[item.span.range()])).then_some(item)
    }
}

impl<'a> Parser<'a> {
    pub fn edited_file(mut self, before: BeforeEdit<'_>) -> Parsed<Tree<'a>> {
        // This covers the blocks that are copied.
        self.summary = before.tree.summary;
        while self.at_item() {
            match before.block_at(self.text, self.at) {
                Some(block) => self.copy_block(block, before),
                None => self.item(AllowedKeys::Literal)?,
            }
        }
        self.into_tree()
    }

    fn copy_block(&mut self, block: &Item<'_>, before: BeforeEdit<'_>) {
        let mut copier = BlockCopier {
            arena: self.arena,
            old_text: &before.text[block.span.range()],
            old_start: block.span.start(),
            new_text: &self.text[self.at..],
            new_start: self.at,
            traversals: &mut self.traversals,
        };
        let comments = starting_in(&before.tree.comments, &block.span.range());
        self.comments.extend(comments.iter().map(|&comment| copier.span(comment)));
        let copy = copier.item(block);
        self.at += block.span.range().len();
        let comma = self.comma();
        self.open_items.push(Item { comma, ..copy });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::{Arena, Reading, parse, parse_edited};
    use crate::text::{EditSet, FileId, Fix, Span};

    const TEXT: &str = r#"# The name
variable "name" { default = null },
locals { /* é */
  all  = { for key, var in var.all : "${key}-é" => !var.on... if -var.size * (2 + 1) > 0 }
  (var.key) = true ? merge(a.b[0].*.c, d.0[*]...) : [1, false]
}
top = 1
resource "a" b {
  dynamic "rule" { # each
    content { text = <<-END
      ${rule.value}
    END
    }
  }
}
output "o" {}
"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..crate::seeded_properties() })]

        #[test]
        fn the_tree_is_that_of_a_new_parse(
            start in 0..TEXT.len(),
            length in prop_oneof![Just(0usize), 0..60usize],
            new in r#"|x|\n|,|"|\}|a \{\}\n|# c\n|/\*|\$\{|%\{|%\{ if a \}| \+ 1|<<END\n"#,
        ) {
            let range = TEXT.floor_char_boundary(start)..TEXT.floor_char_boundary(start + length);
            let mut edits = EditSet::default();
            edits.commit(&Fix::replace(Span::new(FileId(0), range), new));
            let (edited, offsets) = edits.into_files()[0].apply(TEXT);

            let arena = Arena::new();
            let tree = parse(&arena, FileId(0), TEXT, Reading::Hcl2).unwrap();
            prop_assert!(tree.blocks_stand_alone);
            let before = BeforeEdit { text: TEXT, tree: &tree, offsets: &offsets };
            let copied = parse_edited(&arena, &edited, Reading::Hcl2, before);
            let parsed = parse(&arena, FileId(0), &edited, Reading::Hcl2);
            // The summary of the copy may hold more, from the old text.
            let parsed = parsed.map(|new| Tree { summary: copied.as_ref().map_or(new.summary, |copy| copy.summary.joined(&new.summary)), ..new });
            prop_assert_eq!(format!("{copied:?}"), format!("{parsed:?}"));
        }
    }
}
