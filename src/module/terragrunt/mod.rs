//! Terragrunt's units, as far as their files show without running anything.

mod evaluate;
mod generated;
mod index;
mod inputs;
mod passed_text;
mod resolve;
mod stacks;
mod unit;

pub(crate) use generated::Generated;
pub(super) use index::UnitIndex;
pub(crate) use inputs::{object_parts, written_object};
pub(crate) use resolve::units;
pub(crate) use unit::{Dependency, OtherInputs, PassedText, Unit, UnitSource};
