//! Reads the commonest forms of an item, such as `ami = var.ami` and `resource "a" "b" {`, in one go.
//!
//! The general way gives the same nodes. It hands each from function to function, and that takes longer than to read
//! so short a text.
//!
//! Each form has a function that is never inlined. The compiler takes code behind many conditions for rare, and then
//! does not inline what that code calls.

use std::ops::Range;

use super::cursor::{Parsed, Parser};
use super::tree::Punctuation;
use super::{Expr, ExprKind, Form, Step, StepKind, Template};
use crate::text::{ascii_word_length, length_of_run, length_until};

impl<'a> Parser<'a> {
    /// Adds the item at the cursor to those that are open, if it starts in such a form. If not, the cursor stays.
    #[inline(always)]
    pub fn plain_item(&mut self) -> Parsed<bool> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        if !self.peek().is_ascii_alphabetic() {
            return Ok(false);
        }
        let key = start..start + ascii_word_length(&bytes[start..]);
        let next = key.end + length_of_run(&bytes[key.end..], *b" ");
        match bytes[next..] {
            [b'=', b' ', ..] => self.plain_argument(key, next).map(|()| true),
            [b'"' | b'{', ..] => self.plain_block(key, next),
            _ => Ok(false),
        }
    }

    #[inline(never)]
    fn plain_block(&mut self, key: Range<usize>, mut next: usize) -> Parsed<bool> {
        let (bytes, first_label) = (self.text.as_bytes(), self.open_exprs.mark());
        while bytes.get(next) == Some(&b'"')
            && let Some(end) = self.plain_string_end(next)
        {
            self.open_exprs.push(self.plain_string(next, end));
            next = end + usize::from(bytes.get(end) == Some(&b' '));
        }
        if bytes.get(next) != Some(&b'{') {
            self.open_exprs.truncate(first_label);
            return Ok(false);
        }
        let labels = self.open_exprs.close(first_label, self.arena);
        self.at = next;
        let value = self.object()?;
        self.add_item(self.node_in(key, ExprKind::Name), labels, Punctuation::NONE, value);
        Ok(true)
    }

    #[inline(always)]
    fn plain_argument(&mut self, key: Range<usize>, equals: usize) -> Parsed<()> {
        self.at = equals + 2;
        match self.peek() {
            b'"' => self.string_argument(key, equals),
            b'a'..=b'z' | b'A'..=b'Z' => self.name_argument(key, equals),
            _ => self.any_argument(key, equals),
        }
    }

    #[inline(never)]
    fn string_argument(&mut self, key: Range<usize>, equals: usize) -> Parsed<()> {
        let Some(end) = self.plain_string_end(self.at).filter(|&end| self.line_ends_at(end)) else {
            return self.any_argument(key, equals);
        };
        self.add_argument(key, equals, self.plain_string(self.at, end));
        Ok(())
    }

    #[inline(never)]
    fn name_argument(&mut self, key: Range<usize>, equals: usize) -> Parsed<()> {
        let (start, first_step) = (self.at, self.open_steps.mark());
        let root = start..start + ascii_word_length(self.rest());
        let end = self.open_plain_steps(root.end);
        if !self.line_ends_at(end) {
            self.open_steps.truncate(first_step);
            return self.any_argument(key, equals);
        }
        let root = self.node_in(root.clone(), ExprKind::of_word(&self.text[root]));
        if end == root.span.end() {
            self.add_argument(key, equals, root);
        } else {
            let steps = self.open_steps.close(first_step, self.arena);
            let kind = self.access_kind(root, steps);
            self.add_argument(key, equals, self.node_in(start..end, kind));
        }
        Ok(())
    }

    #[inline(never)]
    fn any_argument(&mut self, key: Range<usize>, equals: usize) -> Parsed<()> {
        let value = self.next_expression()?;
        self.add_argument(key, equals, value);
        Ok(())
    }

    #[inline(always)]
    fn line_ends_at(&self, offset: usize) -> bool {
        self.text.as_bytes().get(offset) == Some(&b'\n')
    }

    /// Adds each `.name` from `end` on to the open steps, and returns where the last one ends.
    #[inline(always)]
    fn open_plain_steps(&mut self, mut end: usize) -> usize {
        let bytes = self.text.as_bytes();
        while let [b'.', b'a'..=b'z' | b'A'..=b'Z', ..] = bytes[end..] {
            let name = end + 1..end + 1 + ascii_word_length(&bytes[end + 1..]);
            let span = self.span(end, name.end);
            end = name.end;
            self.open_steps.push(Step { span, kind: StepKind::Attribute(&self.text[name]) });
        }
        end
    }

    /// The end of the quoted string at `start`, if that holds no escape and no `$` or `%`.
    #[inline(always)]
    pub fn plain_string_end(&self, start: usize) -> Option<usize> {
        let content = &self.text.as_bytes()[start + 1..];
        let length = length_until(content, *b"\"\\\n$%");
        (content.get(length) == Some(&b'"')).then_some(start + length + 2)
    }

    #[inline(always)]
    pub fn plain_string(&self, start: usize, end: usize) -> Expr<'a> {
        let template = Template { form: Form::Quoted, content: self.span(start + 1, end - 1), parts: &[] };
        self.node_in(start..end, ExprKind::Template(template))
    }

    #[inline(always)]
    fn add_argument(&mut self, key: Range<usize>, equals: usize, value: Expr<'a>) {
        self.at = value.span.end();
        self.add_item(self.node_in(key, ExprKind::Name), &[], Punctuation::ending_at(equals + 1), value);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::body::AllowedKeys;
    use crate::syntax::{Arena, Reading};

    /// What one way of reading makes of the first item of a text, and where it stops.
    fn first_item(
        text: &str,
        reading: Reading,
        read: fn(&mut Parser<'_>, AllowedKeys) -> Parsed<()>,
    ) -> Parsed<String> {
        let arena = Arena::new();
        let mut parser = Parser::new(&arena, Default::default(), text, reading);
        read(&mut parser, AllowedKeys::Computed)?;
        let items = parser.open_items.close(0, &arena);
        Ok(format!("{items:?} {:?} {:?} {}", parser.traversals, parser.comments, parser.at))
    }

    #[test]
    fn the_commonest_items_are_plain() {
        for item in ["name = \"wéb\"\n", "on   = true\n", "ami = data.aws_ami.web.id\n", "data \"a\" \"b\" {}"] {
            assert_eq!(
                Parser::new(&Arena::new(), Default::default(), item, Reading::Hcl2).plain_item(),
                Ok(true),
                "{item}"
            );
        }
    }

    const ARGUMENTS: &str = r#"(a|for|b-1|c\.d|é) {0,2}= (/\*\*/ )?("(a|é| |\$|\\|\{|#){0,3}"|(var|null|true|x-|1)(\.(a|B|0|é|\*)){0,3})( |\r)?\n(,|# c|\.a|\[0\]|\? 1|\(\))?"#;
    const BLOCKS: &str =
        r#"(a|dynamic|c\.d) {0,2}(("b"|"é"|"\$\{b\.c\}"|b|= ) {0,2}){0,2}\{(content \{ x = b\.c \})?\}?,?"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, ..crate::seeded_properties() })]

        #[test]
        fn a_plain_item_has_the_nodes_of_the_general_way(
            text in prop_oneof![ARGUMENTS, BLOCKS],
            reading in prop_oneof![Just(Reading::Hcl1), Just(Reading::Hcl2)],
        ) {
            let plain = first_item(&text, reading, |parser, keys| parser.item(keys));
            prop_assert_eq!(plain, first_item(&text, reading, |parser, keys| parser.any_item(keys)));
        }
    }
}
