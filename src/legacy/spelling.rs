//! How new text is written where Terraform 0.11 may have to read it.

use crate::module::{Spelling, Syntax};
use crate::rewrite::quote;
use crate::syntax::Expr;

const INTERPOLATION: (&str, &str) = ("\"${", "}\"");

pub(super) fn of(syntax: Syntax) -> &'static dyn Spelling {
    match syntax {
        Syntax::Hcl1 => &Hcl1,
        Syntax::Hcl2 => &Hcl2,
        Syntax::Both => &Both,
    }
}

struct Hcl2;

impl Spelling for Hcl2 {}

/// For a module of unknown dialect: what both read alike, where that costs little.
struct Both;

impl Spelling for Both {
    fn around_call(&self, value: &Expr<'_>) -> Option<(&'static str, &'static str)> {
        Some(if value.is_heredoc() { ("", "") } else { INTERPOLATION })
    }

    fn special_escapes(&self, text: &str) -> Vec<(usize, &'static str)> {
        dollar_escapes(text)
    }
}

struct Hcl1;

impl Spelling for Hcl1 {
    fn argument_value(&self, expression: String) -> String {
        let (open, close) = INTERPOLATION;
        format!("{open}{expression}{close}")
    }

    fn around_call(&self, value: &Expr<'_>) -> Option<(&'static str, &'static str)> {
        (!value.is_heredoc()).then_some(INTERPOLATION)
    }

    fn ignored_path(&self, path: String) -> String {
        quote(&path.replace("[0]", ".0"))
    }

    fn map_call(&self, key: &str, value: &str) -> Option<String> {
        Some(format!("map({}, {value})", quote(key)))
    }

    /// 0.11 knows no `%%{`.
    fn special_escapes(&self, text: &str) -> Vec<(usize, &'static str)> {
        let mut escapes = dollar_escapes(text);
        escapes.extend(text.match_indices("%{").map(|(offset, _)| (offset, "\\u0025")));
        escapes.sort_unstable();
        escapes
    }
}

/// 0.11 halves each `$$`, and reads no escape between the braces of a `$${…}`.
fn dollar_escapes(text: &str) -> Vec<(usize, &'static str)> {
    let mut escapes = Vec::new();
    for (offset, _) in text.match_indices('$') {
        let rest = &text[offset + 1..];
        if rest.starts_with('$') || rest.strip_prefix('{').is_some_and(|inside| !closes_with_no_escape(inside)) {
            escapes.push((offset, "${\"$\"}"));
        }
    }
    escapes
}

fn closes_with_no_escape(text: &str) -> bool {
    text.chars().find(|&character| character.is_control() || "{}\"\\$%".contains(character)) == Some('}')
}
