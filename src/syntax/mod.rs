//! One tolerant parser and one tree for HCL1, HCL2, files that mix them, and known mistakes.

mod body;
mod copy;
mod cursor;
mod edited;
mod error;
mod expression;
mod limits;
mod line_breaks;
mod literal;
mod parents;
mod parse;
mod plain;
mod reference;
mod scope;
mod summary;
mod template;
#[cfg(test)]
mod tests;
mod tree;
mod visit;

pub(crate) use edited::BeforeEdit;
pub(crate) use error::ParseError;
pub(crate) use limits::{MAX_FILE_BYTES, MAX_NESTING, MAX_OPERATORS, STACK_BYTES};
pub(crate) use literal::{decode_escape, is_identifier, is_word_character};
pub(crate) use parents::{InTree, Parents};
pub(crate) use parse::{parse, parse_edited, parse_expression};
pub(crate) use reference::{Reference, Target};
pub(crate) use summary::FileSummary;
pub(crate) use tree::*;
pub(crate) use visit::Node;
