//! Codemods that give blocks, arguments and names their modern form.

pub(super) mod atlas_block;
pub(super) mod block_syntax;
pub(super) mod connection_host;
pub(super) mod map_arguments;
pub(super) mod module_sources;
pub(super) mod nested_blocks;
pub(super) mod repeated_arguments;
pub(super) mod required_version;
pub(super) mod reserved_names;
pub(super) mod resource_names;
pub(super) mod sensitive_outputs;
