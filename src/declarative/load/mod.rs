//! Reads a `codemod.hcl` or a `case.hcl`, and points at its mistakes.

pub(super) mod actions;
pub(crate) mod built_in;
pub(super) mod case;
pub(super) mod definition;
pub(super) mod expressions;
pub(super) mod implied;
mod measured;
pub(super) mod reader;
pub(super) mod snippets;
#[cfg(test)]
mod tests;
