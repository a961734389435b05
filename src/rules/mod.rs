//! The codemods that are written in Rust, one to a file, apart from those for Terraform 0.11.
//!
//! They are written for modern code. Where 0.11 needs something else, `legacy/variants.rs` supplies it.

mod aws;
mod generated_providers;
pub(crate) mod keys;
pub(crate) mod modern;
mod remote_modules;
pub(crate) mod repairs;
pub(crate) mod schema_check;
mod sensitive_attributes;
pub(crate) mod templatefile;
mod terragrunt;
pub(crate) mod version_conflicts;

pub(crate) use repairs::tags_map::{BlockContent, Converter};

use crate::codemod::Codemod;

pub(crate) fn codemods() -> Vec<Codemod> {
    vec![
        repairs::tags_map::codemod(),
        repairs::file_interpolation::codemod(),
        repairs::user_data::codemod(),
        keys::inline_public_key::codemod(),
        keys::key_pair_import::codemod(),
        modern::unwrap_interpolation::codemod(),
        modern::collection_literals::codemod(),
        modern::variable_types::codemod(),
        modern::bare_references::codemod(),
        modern::required_providers::codemod(),
        templatefile::codemod(),
        modern::s3_lockfile::codemod(),
        modern::terraform_data::codemod(),
        modern::unused::codemod(),
        terragrunt::codemod(),
        schema_check::codemod(),
        sensitive_attributes::codemod(),
        remote_modules::codemod(),
        generated_providers::codemod(),
        aws::deployment_reads::codemod(),
        aws::encoded_user_data::codemod(),
        aws::s3_split::codemod(),
    ]
}
