//! Reads the commonest lines, such as `name = "web"` and `ami = var.ami`, in one go.
//!
//! The general way gives the same nodes. It hands each from function to function, and that takes longer than to read
//! so short a value.

use super::cursor::Parser;
use super::tree::Punctuation;
use super::{Expr, ExprKind, Form, Item, Step, StepKind, Template};
use crate::text::{ascii_word_length, length_of_run, length_until};

impl<'a> Parser<'a> {
    /// Adds the item at the cursor to those that are open, if it is such a line. If not, the cursor stays.
    #[inline(always)]
    pub fn plain_argument(&mut self) -> bool {
        let (start, bytes) = (self.at, self.text.as_bytes());
        if !self.peek().is_ascii_alphabetic() {
            return false;
        }
        let key = start..start + ascii_word_length(&bytes[start..]);
        let assign = key.end + length_of_run(&bytes[key.end..], *b" ");
        let [b'=', b' ', first, ..] = bytes[assign..] else { return false };
        let value = assign + 2;

        if first == b'"' {
            let Some(end) = self.plain_string_end(value).filter(|&end| bytes.get(end) == Some(&b'\n')) else {
                return false;
            };
            self.add_argument(key, assign, self.plain_string(value, end));
            return true;
        }
        if !first.is_ascii_alphabetic() {
            return false;
        }
        let root_end = value + ascii_word_length(&bytes[value..]);
        let (first_step, mut end) = (self.open_steps.mark(), root_end);
        while let [b'.', b'a'..=b'z' | b'A'..=b'Z', ..] = bytes[end..] {
            let name = end + 1..end + 1 + ascii_word_length(&bytes[end + 1..]);
            let span = self.span(end, name.end);
            end = name.end;
            self.open_steps.push(Step { span, kind: StepKind::Attribute(&self.text[name]) });
        }
        if bytes.get(end) != Some(&b'\n') {
            self.open_steps.truncate(first_step);
            return false;
        }
        let root = self.node_in(value..root_end, ExprKind::of_word(&self.text[value..root_end]));
        if end == root_end {
            self.add_argument(key, assign, root);
        } else {
            let steps = self.open_steps.close(first_step, self.arena);
            let kind = self.access_kind(root, steps);
            self.add_argument(key, assign, self.node_in(value..end, kind));
        }
        true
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
    fn add_argument(&mut self, key: std::ops::Range<usize>, assign: usize, value: Expr<'a>) {
        self.at = value.span.end();
        let (comma, assign) = (self.comma(), Punctuation::ending_at(assign + 1));
        let key = self.node_in(key, ExprKind::Name);
        let span = key.span.through(value.span);
        self.open_items.push(Item { span, name: key.text, key, labels: &[], assign, value, comma });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::body::AllowedKeys;
    use crate::syntax::{Arena, Reading};

    /// What one way of reading makes of the first item of a text, and where it stops. `None` where it takes none.
    fn first_item(text: &str, reading: Reading, read: fn(&mut Parser<'_>) -> bool) -> Option<String> {
        let arena = Arena::new();
        let mut parser = Parser::new(&arena, Default::default(), text, reading);
        read(&mut parser).then(|| {
            let items = parser.open_items.close(0, &arena);
            format!("{items:?} {:?} {:?} {}", parser.traversals, parser.comments, parser.at)
        })
    }

    #[test]
    fn the_commonest_lines_are_plain() {
        for line in ["name = \"wéb\"\n", "on   = true\n", "ami = data.aws_ami.web.id\n"] {
            assert!(first_item(line, Reading::Hcl2, |parser| parser.plain_argument()).is_some(), "{line}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, ..crate::seeded_properties() })]

        #[test]
        fn a_plain_line_has_the_nodes_of_the_general_way(
            text in r#"(a|for|b-1|c\.d|é) {0,2}= ("(a|é| |\$|\\|\{|#){0,3}"|(var|null|true|x-)(\.(a|B|0|é|\*)){0,3})( |\r)?\n(,|# c|\.a|\[0\]|\? 1|\(\))?"#,
            reading in prop_oneof![Just(Reading::Hcl1), Just(Reading::Hcl2)],
        ) {
            if let Some(plain) = first_item(&text, reading, |parser| parser.plain_argument()) {
                let general = first_item(&text, reading, |parser| parser.any_item(AllowedKeys::Computed).is_ok());
                prop_assert_eq!(Some(plain), general);
            }
        }
    }
}
