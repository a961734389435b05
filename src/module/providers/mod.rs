//! The providers that a module uses, and their releases.

mod blocks;
mod generated;
mod installed;
mod old_versions;
mod requirements;

pub(crate) use requirements::provider_at;
