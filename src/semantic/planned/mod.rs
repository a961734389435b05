//! What a module would plan for one set of inputs, as far as its code shows. No provider is asked.
//!
//! What only Terraform can know is a symbol, which equals another that was computed in the same way. So two releases
//! of a module can be compared for one call, even where that call's inputs are not known.

mod collection_types;
mod expansion;
mod files;
mod instance;
mod result;

pub(crate) use files::PackageFiles;
pub(crate) use instance::{Inputs, Planner, ResourceIdentity};
pub(crate) use result::{Check, CheckOwner, Planned, PlannedResource};
