//! Codemods that take up what newer releases of Terraform have built in.

pub(crate) mod bare_references;
pub(crate) mod collection_literals;
pub(crate) mod required_providers;
pub(super) mod s3_lockfile;
pub(super) mod terraform_data;
mod triggers;
pub(super) mod unused;
pub(crate) mod unwrap_interpolation;
pub(crate) mod variable_types;
