//! Gives a declaration a new address, with its references, its users and its state.

mod added_code;
mod declaration;
mod output;
mod provider;
mod state;
mod variable;

pub(crate) use declaration::{NewAddress, rename};
pub(super) use output::rename_reads;
pub(crate) use provider::{alias_declarations, rename_alias, rename_check};
