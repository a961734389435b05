//! What `terraform show -json` prints for a saved plan, cut down to what it creates and destroys.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::address::ObjectAddress;
use super::json::{self, FormatError, JsonKind};

#[derive(Default)]
pub(crate) struct SavedPlan {
    pub(super) destroyed: Vec<PlannedInstance>,
    pub(super) created: Vec<PlannedInstance>,
    /// The objects that are in the state, and keep their addresses.
    pub(super) staying: Vec<ObjectAddress>,
}

/// Its values stay as text until they are compared, which takes a tenth of the memory.
pub(super) struct PlannedInstance {
    pub address: ObjectAddress,
    pub provider: String,
    pub values: Box<RawValue>,
    /// `true` at the place of each value that only the apply will give.
    pub unknown: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct StoredPlan<'t> {
    #[serde(borrow, default)]
    resource_changes: Vec<ResourceInPlan<'t>>,
    #[serde(default)]
    errored: bool,
}

#[derive(Deserialize)]
struct ResourceInPlan<'t> {
    address: String,
    mode: String,
    #[serde(default)]
    provider_name: String,
    deposed: Option<IgnoredAny>,
    #[serde(borrow)]
    change: StoredChange<'t>,
}

#[derive(Deserialize)]
struct StoredChange<'t> {
    actions: Vec<String>,
    #[serde(borrow)]
    before: Option<&'t RawValue>,
    #[serde(borrow)]
    after: Option<&'t RawValue>,
    #[serde(borrow)]
    after_unknown: Option<&'t RawValue>,
}

impl SavedPlan {
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let text = json::decoded(bytes)?;
        let stored: StoredPlan<'_> = json::parse(&text, JsonKind::Plan)?;
        if stored.errored {
            return Err(FormatError::Incomplete);
        }
        let mut plan = Self::default();
        for resource in
            stored.resource_changes.into_iter().filter(|change| change.mode == "managed" && change.deposed.is_none())
        {
            let address = ObjectAddress::parse(&resource.address).ok_or(FormatError::Other)?;
            let StoredChange { actions, before, after, after_unknown } = resource.change;
            let (list, values) = match (&actions[..], before, after) {
                ([action], Some(before), _) if action == "delete" => (&mut plan.destroyed, before),
                ([action], _, Some(after)) if action == "create" => (&mut plan.created, after),
                _ => {
                    plan.staying.push(address);
                    continue;
                }
            };
            let (values, unknown) = (values.to_owned(), after_unknown.map(ToOwned::to_owned));
            list.push(PlannedInstance { address, provider: resource.provider_name, values, unknown });
        }
        Ok(plan)
    }
}

impl PlannedInstance {
    pub fn parsed_values(&self) -> Value {
        serde_json::from_str(self.values.get()).unwrap_or_default()
    }

    pub fn parsed_unknown(&self) -> Value {
        self.unknown.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }
}
