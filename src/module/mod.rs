//! Which files make a module, what they declare, and who uses it.

mod contents;
mod dialect;
mod disk;
mod file;
mod hash_index;
mod indexes;
mod language;
mod memo;
mod project;
mod providers;
mod source;
pub(crate) mod terragrunt;
mod users;
mod version;

pub(crate) use contents::{Program, Repetition, Slot};
pub(crate) use disk::{Disk, PathError, local_folder, whole_text};
pub(crate) use file::{Access, File, FileError, FileKind, pieces_of};
pub(crate) use hash_index::{HashIndex, HashIndexBuilder};
pub(crate) use language::{Dialect, Spelling, Syntax};
pub(crate) use project::{CallLink, Caller, Dialects, EditKind, ExprId, Module, ModuleData, ModuleId, Project};
pub(crate) use providers::provider_at;
pub(crate) use source::{SourcePattern, UNKNOWN};
pub(crate) use users::{
    CallTarget, Component, Input, LooseUse, LooseUsers, Mention, PossibleCall, ScriptReader, Setter, TestFile,
    TestFiles, UnclearInput, environment_variables_in, may_be_script, outputs_and_addresses_in,
};
pub(crate) use version::{Constraint, StatedIn, Version, WrittenFor};
