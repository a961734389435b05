//! States and plans, as Terraform prints them, and the operations that need one.
//!
//! Both hold secrets. No message repeats a value or an instance's key from them, and a fix that does is private.

mod address;
mod import_ids;
mod infer_moves;
mod json;
mod pending_moves;
mod plan;
mod prune;
mod state;

pub(super) use address::ObjectAddress;
pub(crate) use infer_moves::infer_moves;
pub(crate) use json::FormatError;
pub(super) use pending_moves::PendingMoves;
pub(crate) use plan::SavedPlan;
pub(crate) use prune::prune;
pub(super) use state::Object;
pub(crate) use state::State;
pub(super) use state::import_id;
