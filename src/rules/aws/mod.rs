//! The AWS codemods that a `codemod.hcl` cannot express.

pub(crate) mod deployment_reads;
pub(crate) mod encoded_user_data;
pub(crate) mod s3_split;
