//! SSH public keys.

pub(crate) mod inline_public_key;
pub(crate) mod key_pair_import;
mod public_key;
