use std::ops::Range;

use super::{MAX_NESTING, MAX_OPERATORS};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub(crate) struct ParseError {
    pub range: Range<usize>,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("this {0} is never closed")]
    Unclosed(&'static str),
    #[error("{what} (U+{code:04X}) stands outside a string")]
    Lookalike { what: &'static str, code: u32 },
    #[error("its lines end with CR alone, not with LF or CRLF")]
    LoneCarriageReturns,
    #[error("nested more than {MAX_NESTING} levels deep")]
    TooDeep,
    #[error("more than {MAX_OPERATORS} operators in one expression")]
    TooManyOperators,
    #[error("too many malformed templates")]
    TooManyRetries,
}

impl Problem {
    /// Names a character that pasted text brings along, as an excerpt does not show it for what it is.
    pub fn lookalike(found: char) -> Option<Self> {
        let what = match found {
            '\t' | '\n' | '\r' | ' ' => return None,
            '‘' | '’' | '“' | '”' => "a curly quote",
            '\u{a0}' => "a no-break space",
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "an invisible character",
            _ if found.is_control() => "a control character",
            _ if found.is_whitespace() => "an unusual space",
            _ => return None,
        };
        Some(Self::Lookalike { what, code: found.into() })
    }

    /// A limit ends the parse; no other reading of the text is tried.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TooDeep | Self::TooManyOperators | Self::TooManyRetries)
    }
}
