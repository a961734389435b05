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
    #[error("nested more than {MAX_NESTING} levels deep")]
    TooDeep,
    #[error("more than {MAX_OPERATORS} operators in one expression")]
    TooManyOperators,
    #[error("too many malformed templates")]
    TooManyRetries,
}

impl Problem {
    /// A limit ends the parse; no other reading of the text is tried.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TooDeep | Self::TooManyOperators | Self::TooManyRetries)
    }
}
