//! What each action of a rule does to a block.

pub(super) mod collections;
pub(super) mod condition;
pub(super) mod convert;
pub(super) mod dispatch;
pub(super) mod editor;
pub(super) mod ignore_changes;
pub(super) mod iterators;
pub(super) mod moving;
pub(super) mod nested_blocks;
pub(super) mod optional_resource;
pub(super) mod references;
mod repeated_keys;
pub(super) mod retyped_reads;
pub(super) mod set;
pub(super) mod state;
pub(super) mod to_argument;
pub(super) mod to_block;
pub(super) mod whole_blocks;
