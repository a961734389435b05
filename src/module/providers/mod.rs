//! The providers that a module uses, and their releases.

mod blocks;
mod old_versions;
mod requirements;

pub(crate) use requirements::provider_at;
