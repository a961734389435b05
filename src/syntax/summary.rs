//! What a file may hold. The parser notes it as it goes, and a rule that looks for something rare then passes over
//! most files without a search. An answer may be a wrong yes, and is never a wrong no.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::text::Span;

const NAME_BITS: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FileSummary {
    /// One bit for each name, which other names share.
    names: [u64; NAME_BITS / 64],
    /// A `"${x}"`, or a bare `${x}`.
    pub may_hold_sole_interpolation: bool,
    /// A string with no quotes or the wrong ones, or a `${…}` that holds no expression.
    pub may_hold_mistaken_string: bool,
    /// A block inside the value of an argument, which only HCL1 allows.
    pub may_hold_block_in_value: bool,
    /// A comment that names tfmod, such as `# tfmod-ignore`.
    pub may_hold_comment_for_tfmod: bool,
}

impl FileSummary {
    /// Whether this may be the name of an item or of a called function, or the first label of a top-level block.
    pub fn may_hold_name(&self, name: &str) -> bool {
        let (word, bit) = place_of(name);
        self.names[word] & bit != 0
    }

    #[must_use]
    pub fn joined(mut self, other: &Self) -> Self {
        self.names.iter_mut().zip(other.names).for_each(|(own, other)| *own |= other);
        self.may_hold_sole_interpolation |= other.may_hold_sole_interpolation;
        self.may_hold_mistaken_string |= other.may_hold_mistaken_string;
        self.may_hold_block_in_value |= other.may_hold_block_in_value;
        self.may_hold_comment_for_tfmod |= other.may_hold_comment_for_tfmod;
        self
    }

    /// One search from the first comment to the last is quicker than one in each.
    pub(super) fn note_comments(&mut self, text: &str, comments: &[Span]) {
        static TFMOD: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("tfmod"));
        if let Some((first, last)) = comments.first().zip(comments.last()) {
            self.may_hold_comment_for_tfmod = TFMOD.find(&text.as_bytes()[first.start()..last.end()]).is_some();
        }
    }

    #[inline]
    pub(super) fn add_name(&mut self, name: &str) {
        let (word, bit) = place_of(name);
        self.names[word] |= bit;
    }
}

/// The names of types share their start, so the last letter counts as well as the first.
#[inline]
fn place_of(name: &str) -> (usize, u64) {
    let letter = |letter: Option<u8>| usize::from(letter.unwrap_or_default());
    let number = (letter(name.bytes().next()) * 59 + letter(name.bytes().next_back()) * 17 + name.len()) % NAME_BITS;
    (number / 64, 1 << (number % 64))
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Arena, Reading, parse};

    fn summary_of(text: &str) -> super::FileSummary {
        parse(&Arena::new(), Default::default(), text, Reading::Hcl2).unwrap().summary
    }

    #[test]
    fn every_kind_of_name_is_noted() {
        let text = r#"
top = 1
resource "aws_vpc" "main" {
  plain = "text"
  nested { "quoted" = [{ inner = "a-${file(var.path)}" }] }
}
"#;
        let summary = summary_of(text);
        for name in ["top", "resource", "aws_vpc", "plain", "nested", "quoted", "inner", "file"] {
            assert!(summary.may_hold_name(name), "{name}");
        }
        assert!(!summary.may_hold_name("tags"));
        assert!(!summary.may_hold_sole_interpolation && !summary.may_hold_mistaken_string);
    }

    #[test]
    fn a_block_inside_a_value_is_noted() {
        for text in ["a = { b {} }", "a { b = [{ c = { d \"e\" {} } }] }", "a = \"${f({ b {} })}\""] {
            assert!(summary_of(text).may_hold_block_in_value, "{text}");
        }
        assert!(!summary_of("a { b { c = { d = {} } } }").may_hold_block_in_value);
    }

    #[test]
    fn a_comment_for_tfmod_is_noted() {
        for text in ["# tfmod-ignore", "a = [1, /* see tfmod-todo */ 2]", "a = \"${b // tfmod-ignore\n}\""] {
            assert!(summary_of(text).may_hold_comment_for_tfmod, "{text}");
        }
        assert!(!summary_of("a = \"tfmod-ignore\" # other").may_hold_comment_for_tfmod);
    }

    #[test]
    fn every_kind_of_string_is_noted() {
        for value in ["${var.a}", "'a'", r#""${f(\"a\")}""#, r#""a ${b c}""#, "<<END\n${\nEND"] {
            assert!(summary_of(&format!("a = {value}\n")).may_hold_mistaken_string, "{value}");
        }
        for value in ["${var.a}", r#"["${var.a}"]"#] {
            assert!(summary_of(&format!("a = {value}\n")).may_hold_sole_interpolation, "{value}");
        }
    }
}
