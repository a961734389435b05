//! Codemods and presets that are written as a `codemod.hcl`.
//!
//! `load/` reads the file into the types of `definition.rs` and `rule.rs`. `run/` walks a module, asks `select/` which rules
//! apply to each block, and has `actions/` edit it.

mod actions;
mod codemod;
mod definition;
mod deprecations;
mod expressions;
mod glob;
mod literals;
mod load;
mod module_upgrade;
mod rule;
mod run;
mod select;
mod snippet;

pub(crate) use codemod::{CodemodOrPreset, embed, load};
pub(crate) use deprecations::deprecations;
pub(crate) use load::case::CaseSettings;
pub(crate) use load::reader::Mistake;
pub(crate) use module_upgrade::{CallText, ModuleUpgrade, NewRead};
pub(crate) use run::new_block_rules::NewBlockRules;
