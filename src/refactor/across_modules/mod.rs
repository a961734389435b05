//! Moves blocks from one module to another, with the same plan afterwards.

mod boundary;
mod checks;
mod crossing;
mod destination;
mod into_child;
mod new_module;
mod order;
mod other_root;
mod out_of_child;
mod passed;
mod providers;
mod selection;

pub(crate) use destination::move_to_module;
pub(crate) use new_module::{CHILD_FILES, Child, move_to_new_module};
