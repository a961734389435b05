//! Passes a variable or an output through every caller, up to the root modules.

mod callers;
mod output;
mod variable;

pub(crate) use output::expose_output;
pub(crate) use variable::expose_variable;
