//! One file: its kind, its text and its tree.

mod json;
mod kind;
mod parsed;
mod refusal;
mod translation;
mod words;

pub(crate) use kind::FileKind;
pub(crate) use parsed::{Access, File, FileError};
pub(super) use translation::{OriginalOffsets, Translation};
