//! Leaves out of a text the lines that every parser of HCL accepts, such as `name = "web"` or `ami = var.ami`.
//!
//! hcl-edit takes several times as long as tfmod's own parser, and most lines are like that. The tree only tells
//! where such a line may be. Whether it is plain is decided from its characters.

use std::ops::Range;

use smallvec::SmallVec;

use crate::syntax::{Expr, ExprKind, Form, Item, Reading, Tree};
use crate::text::line_start;

/// hcl-edit accepts the result only where it accepts all of `piece`, which holds whole top-level items.
pub(super) fn without_plain_lines(text: &str, tree: &Tree<'_>, piece: Range<usize>) -> String {
    let mut finder = PlainLines { text, found: Vec::new() };
    // The other reading may end a string in another place, and then what looks like a line is inside that string.
    if tree.reading == Reading::Hcl2 {
        let items = tree.body.items;
        let position = |offset| items.partition_point(|item| item.span.start() < offset);
        finder.search(&items[position(piece.start)..position(piece.end)]);
    }
    let (mut rest, mut copied) = (String::with_capacity(piece.len()), piece.start);
    for lines in finder.found {
        rest += &text[copied..lines.start];
        copied = lines.end;
    }
    rest + &text[copied..piece.end]
}

struct PlainLines<'t> {
    text: &'t str,
    /// In the order of the text, each with its line ending.
    found: Vec<Range<usize>>,
}

impl PlainLines<'_> {
    /// Searches the items of a file or a block. Objects are not searched, as their entries follow other rules.
    fn search(&mut self, items: &[Item<'_>]) {
        if sets_an_argument_twice(items) {
            return;
        }
        for item in items {
            let known = self.found.len();
            let is_plain = if item.is_block() {
                self.search(item.items());
                self.has_plain_header(item) && self.leaves_only_blanks(&item.value, &self.found[known..])
            } else {
                self.is_plain_argument(item)
            };
            if is_plain && let Some(lines) = self.own_lines(item) {
                self.found.truncate(known);
                self.found.push(lines);
            }
        }
    }

    fn is_plain_argument(&self, item: &Item<'_>) -> bool {
        let between = &self.text[item.key.span.end()..item.value.span.start()];
        is_plain_name(item.key.text) && between.trim_matches(' ') == "=" && is_plain_value(&item.value)
    }

    fn has_plain_header(&self, block: &Item<'_>) -> bool {
        let header = &self.text[block.span.start()..block.value.span.start()];
        let mut words = header.trim_end_matches(' ').split(' ');
        let is_label =
            |word: &str| word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).is_some_and(is_plain_name);
        words.next().is_some_and(is_plain_name) && words.all(is_label)
    }

    /// Whether nothing but blanks is left between the braces once the `plain` lines are gone.
    fn leaves_only_blanks(&self, braces: &Expr<'_>, plain: &[Range<usize>]) -> bool {
        let starts = [braces.span.start() + 1].into_iter().chain(plain.iter().map(|lines| lines.end));
        let ends = plain.iter().map(|lines| lines.start).chain([braces.span.end() - 1]);
        starts.zip(ends).all(|(start, end)| self.text[start..end].bytes().all(|byte| matches!(byte, b' ' | b'\n')))
    }

    /// The lines of an item that shares them with nothing else.
    fn own_lines(&self, item: &Item<'_>) -> Option<Range<usize>> {
        let start = line_start(self.text, item.span.start());
        let is_first = self.text[start..item.span.start()].bytes().all(|byte| matches!(byte, b' ' | b'\t'));
        let ending = ["\n", "\r\n"].into_iter().find(|ending| self.text[item.span.end()..].starts_with(ending))?;
        (is_first && item.comma.is_none()).then(|| start..item.span.end() + ending.len())
    }
}

fn sets_an_argument_twice(items: &[Item<'_>]) -> bool {
    let arguments = items.iter().filter(|item| !item.is_block());
    // Most names differ in length, which is quicker to compare.
    let mut names: SmallVec<[(usize, &str); 16]> = arguments.map(|item| (item.name().len(), item.name())).collect();
    names.sort_unstable();
    names.windows(2).any(|pair| pair[0] == pair[1])
}

fn is_plain_value(value: &Expr<'_>) -> bool {
    match &value.kind {
        ExprKind::Null | ExprKind::Bool(_) => true,
        ExprKind::Number => value.text.len() < 10 && value.text.bytes().all(|byte| byte.is_ascii_digit()),
        ExprKind::Name | ExprKind::Access(..) => is_plain_reference(value.text),
        ExprKind::List(_) | ExprKind::Object(_) => matches!(value.text, "[]" | "{}"),
        ExprKind::Template(template) if template.form == Form::Quoted => {
            let is_plain_character = |byte: u8| byte >= b' ' && !matches!(byte, b'\\' | b'$' | b'%' | b'"' | 0x7f);
            let mut insides =
                template.parts.iter().map(|part| value.slice(part.span).strip_prefix("${")?.strip_suffix('}'));
            insides.all(|inside| inside.is_some_and(is_plain_reference))
                && template.literals().all(|literal| value.slice(literal).bytes().all(is_plain_character))
        }
        _ => false,
    }
}

fn is_plain_reference(text: &str) -> bool {
    text.as_bytes().split(|&byte| byte == b'.').all(is_plain_name)
}

fn is_plain_name(name: &(impl AsRef<[u8]> + ?Sized)) -> bool {
    let name = name.as_ref();
    name.first().is_some_and(u8::is_ascii_alphabetic)
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::{Arena, parse};

    /// `None` where tfmod's own parser refuses the text.
    fn rest_of(text: &str) -> Option<String> {
        let arena = Arena::new();
        let tree = parse(&arena, Default::default(), text, Reading::Hcl2).ok()?;
        Some(without_plain_lines(text, &tree, 0..text.len()))
    }

    #[test]
    fn only_what_may_be_wrong_is_left() {
        let text = r#"variable "name" {
  type    = string
  default = "web"
}
resource "aws_instance" "web" {
  ami  = "${var.name}-ami"
  tags = {
    Name = "web"
  }
  disk {
    size = 1
    size = 2
  }
}
"#;
        let rest = r#"resource "aws_instance" "web" {
  tags = {
    Name = "web"
  }
  disk {
    size = 1
    size = 2
  }
}
"#;
        assert_eq!(rest_of(text).unwrap(), rest);
    }

    /// One of the texts between the bars.
    fn one_of(texts: &'static str) -> impl Strategy<Value = &'static str> {
        prop::sample::select(Vec::from_iter(texts.split('|')))
    }

    fn body() -> impl Strategy<Value = String> {
        let key = || one_of(r#"a|b|c|d-|for|"a"|a.b|é|null"#);
        let value = prop_oneof![
            one_of("1|007|0x1|1.|true|true.a|for|var.a|var.a-|var.1a|a.0|a .b|[]|{}|'a'|${a}|<<E\na = 1\nE"),
            one_of(r#""a é"|"\q"|"${a.b}-${c}"|"${a.}"|"${}"|"%{ if a }"|"${for}"|"${true}""#),
        ];
        let end = || one_of("\n|\n|\n|\n|\r\n| |,\n|\n,| # a\n|\n\n");
        let argument = (key(), one_of(" = | = | = |=|: |\n= | =\n"), value, end());
        let argument = argument.prop_map(|(key, assign, value, end)| [key, assign, value, end].concat());
        let item = argument.prop_recursive(2, 8, 2, move |item| {
            let header = one_of(" | | \"l\" | l | \"l\"\"m\" | \"${l}\" |\n| = | \"l\" = ");
            let parts = (key(), header, one_of("\n|\n|| "), prop::collection::vec(item, 0..3), end());
            parts.prop_map(|(key, header, gap, items, end)| [key, header, "{", gap, &items.concat(), "}", end].concat())
        });
        prop::collection::vec(item, 1..3).prop_map(|items| items.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, ..crate::seeded_properties() })]

        #[test]
        fn no_mistake_is_left_out(text in body()) {
            if let Some(rest) = rest_of(&text) {
                let is_accepted = |text: &str| hcl_edit::parser::parse_body(text).is_ok();
                prop_assert!(is_accepted(&text) || !is_accepted(&rest), "{rest}");
            }
        }
    }
}
