//! Fixes what people write by mistake, or by the habits of an older Terraform.

pub(super) mod encoding;
pub(crate) mod file_interpolation;
pub(crate) mod tags_map;
pub(crate) mod user_data;
