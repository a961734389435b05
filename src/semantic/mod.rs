//! What names mean, where they are used, what values can be, and what a module offers.
//!
//! Each question is a method of [`crate::module::Module`], and has one answer for every codemod and command.
//! The answers are remembered until the text changes.

mod interface;
mod usages;
mod values;

pub(crate) use interface::{Interface, Resource};
pub(crate) use usages::{
    OutputReaders, Purpose, Read, ReferenceIndex, UsageKind, Usages, Uses, keys_after, steps_spelling,
};
pub(crate) use values::{Constant, Defaults, Given, Kinds, Mark, PathRules, Possibility, Secrecy, StringPart};
