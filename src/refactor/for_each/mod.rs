//! Turns `count` over a list into `for_each`, and moves each instance to its key.

mod keys;
mod rewrite;

pub(crate) use keys::KeyChoice;
pub(crate) use rewrite::count_to_for_each;
