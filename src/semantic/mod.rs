//! What names mean, where they are used, what values can be, and what a module offers.
//!
//! Each question is a method of [`crate::module::Module`], and has one answer for every codemod and command.
//! The answers are remembered until the text changes.

mod interface;
mod planned;
mod position;
mod usages;
mod values;

pub(crate) use interface::{Interface, NoNames, Resource, Variable, VariableValue};
pub(crate) use planned::{
    Check, CheckOwner, Inputs, PackageFiles, Planned, PlannedResource, Planner, ResourceIdentity,
};
pub(crate) use usages::{OutputReaders, Purpose, Read, UsageKind, Usages, Uses, keys_after, steps_spelling};
pub(crate) use values::{
    Attribute, Constant, Defaults, Given, Kinds, Mark, Names, Origin, PathRules, Possibility, Presence, Secrecy,
    StringPart, TypeConstraint, convert,
};
