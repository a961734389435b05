//! The indexes of a module that nearly every question needs. They borrow nothing, so they outlast edits to other modules.
//!
//! Each is built at its first use, by the file that answers from it. Rarer facts are kept in a `Memo`.

use std::sync::OnceLock;

use super::hash_index::HashIndex;
use super::version::Constraint;
use crate::syntax::FileSummary;
use crate::text::FileId;

#[derive(Default)]
pub(super) struct Indexes {
    pub outline: OnceLock<Outline>,
    /// That of all its files.
    pub summary: OnceLock<FileSummary>,
    /// The place of each declaration, by its address.
    pub declarations: OnceLock<HashIndex<ItemIndex>>,
    /// The providers that the module declares or uses, in the order of their local names.
    pub providers: OnceLock<Vec<LocalProvider>>,
    pub runs_as_root: OnceLock<bool>,
    pub allowed_versions: OnceLock<Constraint>,
}

/// The number of keywords whose blocks an [`Outline`] keeps apart, and one for all others.
pub(super) const KEYWORD_GROUPS: usize = 13;

pub(super) struct Outline {
    /// The file and the position of each top-level block. Those with one keyword stand together.
    pub by_keyword: Vec<(FileId, u32)>,
    /// Where each keyword's blocks start in `by_keyword`, and where the last ones end.
    pub keyword_starts: [u32; KEYWORD_GROUPS + 1],
    /// The `resource`, `data` and `provider` blocks, in the order of the code.
    pub with_provider: Vec<ItemIndex>,
}

#[derive(Clone, Copy)]
pub(super) struct ItemIndex {
    pub file: FileId,
    /// Among the file's top-level items.
    pub block: u32,
    /// Among that block's items, for a local value or the data source of a `check`.
    pub inner: Option<u32>,
}

pub(super) struct LocalProvider {
    pub local_name: String,
    /// `None` where the module gives it none.
    pub source: Option<String>,
    /// As `provider_at` names it.
    pub provider: String,
    /// What the module's own files allow under this name.
    pub allowed: Constraint,
}
