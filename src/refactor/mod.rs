//! Operations that span a module or a repository, each written once. Commands, the actions of
//! `codemod.hcl` and Rust codemods all call these, and get a [`Change`] or an [`Obstacle`].

mod addresses;
mod at_selection;
mod blocks;
mod bounds;
pub(crate) mod bump;
mod change;
mod constraints;
mod expressions;
mod extract;
mod for_each;
mod history;
pub(crate) mod imports;
pub(crate) mod meta_arguments;
mod names;
pub(crate) mod patterns;
mod release;
mod remark;
mod remote_versions;
mod remove;
mod rename;
pub(crate) mod schema_check;
mod sources;
mod unfollowed;
mod value_address;
pub(crate) mod values;

pub(crate) use addresses::write_reference;
pub(crate) use at_selection::Refactoring;
pub(crate) use blocks::move_to_file;
pub(crate) use bounds::{Bound, LaterMajors};
pub(crate) use change::Change;
pub(crate) use constraints::{add_setting, lock_file_note, require_provider, require_terraform};
pub(crate) use extract::{CHILD_FILES, Child, extract};
pub(crate) use for_each::{KeyChoice, count_to_for_each};
pub(crate) use names::{RESERVED_VARIABLES, check_name, name_from};
pub(crate) use release::{Release, is_commit};
pub(crate) use remark::{Flag, Obstacle, Outcome, Remark, Risk};
pub(crate) use remote_versions::remote_module;
pub(crate) use remove::{Objects, remove};
pub(crate) use rename::{NewAddress, rename};
pub(crate) use sources::{Package, is_registry_address};
pub(crate) use unfollowed::{added_reads, unfollowed};
pub(crate) use value_address::Address;
