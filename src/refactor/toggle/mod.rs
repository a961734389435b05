//! Makes a resource, a data source or a call optional, or always there again.

mod always;
mod condition;
mod optional;
mod reads;

pub(crate) use always::remove_toggle;
pub(crate) use optional::add_toggle;
