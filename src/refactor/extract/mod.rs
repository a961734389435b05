//! Moves blocks into a new child module, with the same plan afterwards.

mod checks;
mod child;
mod order;
mod passed;
mod providers;
mod selection;

pub(crate) use child::{CHILD_FILES, Child, extract};
