//! Reads a digest in place, so that no line is decoded before it is asked for.
//!
//! A digest has one line for each block, in the order of the keys: `KEY name:flags:type …`.
//! A key is `r:TYPE`, `d:TYPE`, `p:NAME`, `t:KEYWORD`, or `#ID` for a nested block or an object.
//! A deprecated type has a second line, which holds only its key after a `!`.
//! A type is `s`, `n`, `b`, `?` or `#ID`, after any of `L` (list), `S` (set) and `M` (map).

use std::cmp::Ordering;

use super::packed::Piece;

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

#[derive(Clone, Copy)]
pub(crate) enum Digest {
    Text(&'static str),
    Packed(&'static [Piece]),
}

impl Digest {
    /// Tells one digest from another, as none is ever freed.
    pub(super) fn address(self) -> usize {
        match self {
            Self::Text(text) => text.as_ptr().addr(),
            Self::Packed(pieces) => pieces.as_ptr().addr(),
        }
    }

    /// The line whose key is `prefix` and `name`. It bisects the text, as an index would take longer to build than a
    /// small run takes.
    pub(super) fn search(self, prefix: &str, name: &str) -> Option<&'static str> {
        let wanted = [prefix, name].concat();
        let text = match self {
            Self::Text(text) => text,
            Self::Packed(pieces) => {
                let after = pieces.partition_point(|piece| piece.first_key <= wanted.as_str());
                pieces[..after].last()?.text()
            }
        };
        let bytes = text.as_bytes();
        let line_after = |at: usize| memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end + 1);
        let mut range = 0..bytes.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let start = memchr::memrchr(b'\n', &bytes[..middle]).map_or(0, |end| end + 1);
            let key_length = memchr::memchr2(b' ', b'\n', &bytes[start..]).unwrap_or(bytes.len() - start);
            match bytes[start..start + key_length].cmp(wanted.as_bytes()) {
                Ordering::Less => range.start = line_after(middle),
                Ordering::Greater => range.end = start,
                Ordering::Equal => return Some(text[start..line_after(middle)].trim_end()),
            }
        }
        None
    }
}
