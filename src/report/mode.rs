//! What kind of run a report is about, and how much it shows.

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    Check,
    DryRun,
    Apply,
}

/// How many places a report for a person lists for findings that are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Places {
    Some,
    All,
}
