//! What a module holds: its files, its blocks and what they declare.

mod declarations;
mod listing;
mod merged;
mod navigation;
mod outline;
mod slot;

pub(crate) use merged::{Program, Repetition};
pub(crate) use slot::Slot;
