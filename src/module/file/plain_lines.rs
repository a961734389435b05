//! Leaves out of a text the lines that every parser of HCL accepts, such as `name = "web"` or `ami = var.ami`.
//!
//! hcl-edit takes several times as long as tfmod's own parser, and most lines are like that. The tree only tells
//! where such a line may be. Whether it is plain is decided from its characters.

use std::ops::Range;

use smallvec::SmallVec;

use crate::syntax::{Expr, ExprKind, Form, Item, Reading, Tree};
use crate::text::{line_start, starting_in};

/// hcl-edit accepts the result only where it accepts all of `piece`, which holds whole top-level items.
/// The value of a block's argument counts as plain where `trusts_value` accepts that argument.
pub(super) fn without_plain_lines(
    text: &str,
    tree: &Tree<'_>,
    piece: Range<usize>,
    trusts_value: &dyn Fn(&Item<'_>) -> bool,
) -> String {
    let mut finder = PlainLines { text, trusts_value, found: Vec::new() };
    // The other reading may end a string in another place, and then what looks like a line is inside that string.
    if tree.reading == Reading::Hcl2 {
        finder.search(starting_in(tree.body.items, &piece), Holder::Body);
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
    trusts_value: &'t dyn Fn(&Item<'_>) -> bool,
    /// In the order of the text, each with its line ending.
    found: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Holder {
    /// A file or a block.
    Body,
    Object,
}

impl PlainLines<'_> {
    fn search(&mut self, items: &[Item<'_>], holder: Holder) {
        if sets_an_argument_twice(items) {
            return;
        }
        for item in items {
            let known = self.found.len();
            let is_plain = match (item.is_block(), item.body(), holder) {
                (true, _, Holder::Object) => false,
                (true, _, Holder::Body) => {
                    self.search(item.items(), Holder::Body);
                    self.has_plain_header(item) && self.leaves_only_blanks(&item.value, &self.found[known..])
                }
                (false, ..) if self.has_plain_key(item, holder) && self.has_safe_value(item, holder) => true,
                (false, Some(_), _) => {
                    self.search(item.items(), Holder::Object);
                    self.has_plain_key(item, holder) && self.leaves_only_blanks(&item.value, &self.found[known..])
                }
                (false, None, _) => false,
            };
            if is_plain && let Some(lines) = self.own_lines(item) {
                self.found.truncate(known);
                self.found.push(lines);
            }
        }
    }

    fn has_safe_value(&self, argument: &Item<'_>, holder: Holder) -> bool {
        is_plain_value(&argument.value) || (matches!(holder, Holder::Body) && (self.trusts_value)(argument))
    }

    fn has_plain_key(&self, argument: &Item<'_>, holder: Holder) -> bool {
        let (key, between) = (argument.key().text, &self.text[argument.key().span.end()..argument.value.span.start()]);
        let is_plain = match holder {
            Holder::Body => is_plain_name(key),
            // This word may open a loop.
            Holder::Object => {
                key != "for" && (is_plain_name(key) || (key.starts_with('"') && is_plain_value(&argument.key())))
            }
        };
        is_plain && between.trim_matches(' ') == "="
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
        // The end comes first, so that a line of thousands of items is searched for its start only once.
        let ending = ["\n", "\r\n"].into_iter().find(|ending| self.text[item.span.end()..].starts_with(ending))?;
        let start = line_start(self.text, item.span.start());
        let is_first = self.text[start..item.span.start()].bytes().all(|byte| matches!(byte, b' ' | b'\t'));
        (is_first && item.comma().is_none()).then(|| start..item.span.end() + ending.len())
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
        ExprKind::List(elements) => is_plain_sequence(value, "[", elements, "]"),
        ExprKind::Call(call)
            if is_plain_name(call.name) && call.name != "for" && value.text[call.name.len()..].starts_with('(') =>
        {
            is_plain_sequence(value, &value.text[..=call.name.len()], call.args, ")")
        }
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

/// Nothing but blanks and single commas stands round the `elements`, between `open` and `close`.
fn is_plain_sequence(whole: &Expr<'_>, open: &str, elements: &[Expr<'_>], close: &str) -> bool {
    let mut start = whole.span.start() + open.len();
    let gap = |start, end| whole.slice(whole.span.with(start..end)).trim_matches([' ', '\n']);
    for (position, element) in elements.iter().enumerate() {
        if gap(start, element.span.start()) != if position == 0 { "" } else { "," } || !is_plain_value(element) {
            return false;
        }
        start = element.span.end();
    }
    let last_gap = gap(start, whole.span.end() - close.len());
    last_gap.is_empty() || (last_gap == "," && !elements.is_empty())
}

fn is_plain_reference(text: &str) -> bool {
    // In a list, `for` may open a loop.
    !text.starts_with("for") && text.as_bytes().split(|&byte| byte == b'.').all(is_plain_name)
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
        Some(without_plain_lines(text, &tree, 0..text.len(), &|_| false))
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
    Name  = lower(var.name)
    Owner = 'me'
  }
  disk {
    size = 1
    size = 2
  }
}
"#;
        let rest = r#"resource "aws_instance" "web" {
  tags = {
    Owner = 'me'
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
            one_of("[a, 1]|[a,\n]|[\n1\n,]|[[] []]|[for]|[for.a]|[for(a)]|f()|f(a,)|f(a...)|f (a)|null(1)|[a # b\n]"),
            one_of(r#""a é"|"\q"|"${a.b}-${c}"|"${a.}"|"${}"|"%{ if a }"|"${for}"|"${true}""#),
        ];
        let end = || one_of("\n|\n|\n|\n|\r\n| |,\n|\n,| # a\n|\n\n");
        let argument = (key(), one_of(" = | = | = |=|: |\n= | =\n"), value, end());
        let argument = argument.prop_map(|(key, assign, value, end)| [key, assign, value, end].concat());
        let item = argument.prop_recursive(2, 8, 2, move |item| {
            let header = one_of(" | = | = | | \"l\" | l | \"l\"\"m\" | \"${l}\" |\n| = | \"l\" = ");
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
