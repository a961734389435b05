//! Reads a digest in place, so that no line is decoded before it is asked for.
//!
//! A digest has one line for each block, in the order of the keys: `KEY name:flags:type …`.
//! A key is `r:TYPE`, `d:TYPE`, `p:NAME`, `t:KEYWORD`, or `#ID` for a nested block or an object.
//! A deprecated type has a second line, which holds only its key after a `!`.
//! A type is `s`, `n`, `b`, `?` or `#ID`, after any of `L` (list), `S` (set) and `M` (map).

use super::shared_lines::SharedLines;
use crate::text::length_until;

pub(super) mod flag {
    pub const BLOCK: char = 'B';
    pub const REQUIRED: char = 'r';
    pub const OPTIONAL: char = 'o';
    pub const COMPUTED: char = 'c';
    pub const SENSITIVE: char = 'x';
    pub const DEPRECATED: char = 'd';
    pub const AT_MOST_ONE: char = '1';
    /// An argument with nested attributes, which never takes the block syntax.
    pub const NESTED: char = 'N';
}

/// What a top-level schema describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Resource,
    Data,
    Provider,
    /// A block of the language, such as `variable`.
    Keyword,
}

impl Subject {
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Resource => "r:",
            Self::Data => "d:",
            Self::Provider => "p:",
            Self::Keyword => "t:",
        }
    }
}

/// A digest in the form that [`SharedLines`] gives it.
#[derive(Clone, Copy)]
pub(crate) struct Digest {
    /// It may hold the lines of other digests too.
    pub(super) lines: &'static str,
    /// Where the lines of its top-level blocks start, in the order of their keys.
    pub(super) starts: &'static [u32],
}

impl Digest {
    /// It is never freed, as it serves the whole run like the embedded ones.
    pub(super) fn of(text: &str) -> Self {
        let mut shared = SharedLines::default();
        let starts = shared.add(text).leak();
        Self { lines: shared.text.leak(), starts }
    }

    /// Tells one digest from another, as none is ever freed.
    pub(super) fn address(self) -> usize {
        self.starts.as_ptr().addr()
    }

    /// Where the line of a top-level block starts.
    pub(super) fn search(self, subject: Subject, name: &str) -> Option<usize> {
        let wanted = [subject.prefix(), name].concat();
        let key_at = |&start: &u32| {
            let line = &self.lines.as_bytes()[start as usize..];
            &line[..length_until(line, *b" \n")]
        };
        let position = self.starts.binary_search_by_key(&wanted.as_bytes(), key_at).ok()?;
        Some(self.starts[position] as usize)
    }
}
