//! Decides which blocks a rule applies to.

pub(super) mod conditions;
pub(super) mod prefilter;
pub(super) mod selected;
