//! Finds and rewrites expressions by a pattern: code with `$NAME` holes, such as `lookup($MAP, $KEY)`.

mod matching;
mod pattern;
mod position;
mod replacing;
mod term;

pub(crate) use matching::find;
pub(crate) use pattern::{Pattern, PatternError};
pub(crate) use replacing::Rewrite;
