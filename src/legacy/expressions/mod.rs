//! Codemods that give expressions their modern spelling.

pub(super) mod collection_types;
pub(super) mod counted_references;
pub(super) mod file_functions;
pub(super) mod index_syntax;
pub(super) mod remote_state;
