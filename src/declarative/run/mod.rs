//! Applies the rules of a codemod to a module, and reports what they did.

pub(super) mod attempt;
pub(super) mod effect;
pub(super) mod generated;
pub(super) mod new_block_rules;
mod overrides;
pub(super) mod requirement;
pub(super) mod units;
pub(super) mod walk;
