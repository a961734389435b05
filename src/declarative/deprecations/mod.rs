//! The codemod `deprecations`: rewrites what the release that a module runs on deprecates.
//!
//! It has no rules of its own. `narrow.rs` takes from the provider presets those that hold within a major version,
//! and `uses.rs` finds what is deprecated, so that whatever no rule rewrites is reported.

mod codemod;
mod narrow;
mod rule_groups;
mod uses;

pub(crate) use codemod::deprecations;
