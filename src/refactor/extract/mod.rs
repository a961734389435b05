//! Gives a value a name: a constant becomes a variable, and any expression a local value.

mod local;
mod place;
mod variable;

pub(crate) use local::extract_local;
pub(crate) use place::value_at;
pub(crate) use variable::extract_variable;
