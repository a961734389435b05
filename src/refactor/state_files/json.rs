//! Reads a state or a plan, and tells a file of the wrong kind from the right one.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// None of these quotes the file. A parser's own message would.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatError {
    #[error("is a saved plan in Terraform's binary form")]
    BinaryPlan,
    #[error("is empty")]
    Empty,
    #[error("is not one JSON object: it breaks off at line {0}, column {1}")]
    NotJson(usize, usize),
    #[error("is a plan, and no state")]
    IsPlan,
    #[error("is a state, and no plan")]
    IsState,
    #[error("is what `terraform show -json` prints for a state")]
    IsShownState,
    #[error("is encrypted")]
    Encrypted,
    #[error("is a plan that failed or is not complete")]
    Incomplete,
    #[error("is JSON of another kind, or of a version that tfmod does not know")]
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JsonKind {
    State,
    Plan,
}

#[derive(Deserialize)]
struct JsonOutline {
    version: Option<serde_json::Value>,
    resources: Option<IgnoredAny>,
    planned_values: Option<IgnoredAny>,
    resource_changes: Option<IgnoredAny>,
    values: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
}

/// PowerShell's `>` writes UTF-16, with a byte order mark.
pub(super) fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    if bytes.starts_with(b"PK") {
        return Err(FormatError::BinaryPlan);
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.trim().is_empty() { Err(FormatError::Empty) } else { Ok(text) }
}

pub(super) fn parse<'t, T: Deserialize<'t>>(text: &'t str, wanted: JsonKind) -> Result<T, FormatError> {
    let outline: JsonOutline = serde_json::from_str(text).map_err(|error| match error.is_data() {
        true => FormatError::Other,
        false => FormatError::NotJson(error.line(), error.column()),
    })?;
    let is_plan = outline.planned_values.is_some() || outline.resource_changes.is_some();
    let is_state = outline.resources.is_some() && outline.version.is_some_and(|version| version == 4);
    match wanted {
        _ if outline.encrypted_data.is_some() => Err(FormatError::Encrypted),
        JsonKind::State if is_state => serde_json::from_str(text).map_err(|_| FormatError::Other),
        JsonKind::Plan if is_plan => serde_json::from_str(text).map_err(|_| FormatError::Other),
        _ if is_plan => Err(FormatError::IsPlan),
        _ if is_state => Err(FormatError::IsState),
        _ if outline.values.is_some() => Err(FormatError::IsShownState),
        _ => Err(FormatError::Other),
    }
}
