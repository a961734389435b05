//! One file: its kind, its text and its tree.

mod json;
mod kind;
mod parsed;
mod pieces;
mod plain_lines;
mod refusal;
mod translation;
mod validity;
mod words;

pub(crate) use kind::FileKind;
pub(crate) use parsed::{Access, File, FileError};
pub(crate) use pieces::pieces_of;
pub(super) use translation::{OriginalOffsets, Translation};
