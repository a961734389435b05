//! Reports what an upgrade leaves as manual steps.

pub(super) mod leftovers;
pub(super) mod schemas;
