//! The largest input that the parser takes.

pub(crate) const MAX_FILE_BYTES: usize = 32 << 20;
/// Blocks, brackets and templates inside one another.
pub(crate) const MAX_NESTING: usize = 200;
/// Operators in one unbroken expression.
pub(crate) const MAX_OPERATORS: usize = 2000;
/// The stack that a thread needs to parse and visit input at those limits, with room to spare.
pub(crate) const STACK_BYTES: usize = 128 << 20;
