//! What `terraform state pull` prints, cut down to addresses and IDs.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::address::{AddressPart, ObjectAddress};
use super::import_ids;
use super::json::{self, FormatError, JsonKind};
use crate::module::{FileKind, Module};
use crate::refactor::{Obstacle, Outcome, history};
use crate::syntax::is_identifier;
use crate::text::Span;

pub(crate) struct State {
    /// As the command line names its file.
    pub name: String,
    /// The same for all versions of one state.
    pub(super) lineage: String,
    pub(in crate::refactor) objects: Vec<Object>,
}

pub(crate) struct Object {
    pub address: ObjectAddress,
    /// It is neither tainted nor deposed.
    pub is_settled: bool,
    /// It is a `terraform_data` with an `input`, which only the state holds.
    pub loses_arguments: bool,
    pub(super) has_triggers: bool,
    /// What an `import` block takes, where the form of that is known.
    pub(super) import_id: Option<String>,
}

#[derive(Deserialize)]
struct StoredState<'t> {
    #[serde(default)]
    lineage: String,
    #[serde(borrow)]
    resources: Vec<StoredResource<'t>>,
}

#[derive(Deserialize)]
struct StoredResource<'t> {
    module: Option<String>,
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    #[serde(borrow, default)]
    instances: Vec<StoredInstance<'t>>,
}

#[derive(Deserialize)]
struct StoredInstance<'t> {
    index_key: Option<Value>,
    status: Option<IgnoredAny>,
    deposed: Option<IgnoredAny>,
    #[serde(borrow)]
    attributes: Option<&'t RawValue>,
}

impl State {
    pub fn parse(name: String, bytes: &[u8]) -> Result<Self, FormatError> {
        let text = json::decoded(bytes)?;
        let stored: StoredState<'_> = json::parse(&text, JsonKind::State)?;
        let mut objects = Vec::new();
        for resource in stored.resources {
            let mut start = match &resource.module {
                Some(module) => ObjectAddress::parse(module).ok_or(FormatError::Other)?,
                None => ObjectAddress::default(),
            };
            if !is_identifier(&resource.kind) || !is_identifier(&resource.name) {
                return Err(FormatError::Other);
            }
            let (kind, label) = (resource.kind.as_str().into(), resource.name.into());
            start.0.push(if resource.mode == "data" {
                AddressPart::Data(kind, label)
            } else {
                AddressPart::Resource(kind, label)
            });
            for instance in resource.instances {
                objects.push(Object::of(&start, &resource.kind, &instance)?);
            }
        }
        Ok(Self { name, lineage: stored.lineage, objects })
    }

    /// In the state of another module every move looks finished, and every ID is of something else.
    pub(in crate::refactor) fn check_belongs_to(&self, module: Module<'_>, at: Span) -> Outcome {
        let managed = self.objects.iter().filter(|object| !object.address.is_data());
        let blocks: BTreeSet<_> = managed.filter_map(|object| object.address.0.first()?.target()).collect();
        let is_known = |target| module.declaration(target).is_some() || history::check_unused(module, target).is_err();
        let known = blocks.iter().filter(|&&target| is_known(target)).count();
        if known * 2 > blocks.len() {
            return Ok(());
        }
        let message = format!(
            "{} does not look like a state of this module, which knows {known} of its {} resources and calls",
            self.name,
            blocks.len()
        );
        Err(Obstacle::new(at, message, "Run `terraform state pull` in this module, once it is applied."))
    }
}

impl Object {
    fn of(resource: &ObjectAddress, kind: &str, stored: &StoredInstance<'_>) -> Result<Self, FormatError> {
        let key = match &stored.index_key {
            None => None,
            Some(Value::String(key)) => Some(AddressPart::Key(key.as_str().into())),
            Some(index) => Some(AddressPart::Index(index.as_u64().ok_or(FormatError::Other)?)),
        };
        let attributes = match stored.attributes.filter(|_| import_ids::form_of(kind).is_some()) {
            Some(raw) => serde_json::from_str(raw.get()).map_err(|_| FormatError::Other)?,
            None => import_ids::Attributes::default(),
        };
        let is_set = |name| kind == "terraform_data" && attributes.get(name).is_some_and(|raw| raw.get() != "null");
        Ok(Self {
            address: ObjectAddress(resource.0.iter().cloned().chain(key).collect()),
            is_settled: stored.status.is_none() && stored.deposed.is_none(),
            loses_arguments: is_set("input"),
            has_triggers: is_set("triggers_replace"),
            import_id: import_ids::form_of(kind).and_then(|form| import_ids::fill(form, &attributes)),
        })
    }
}

impl Module<'_> {
    /// Each Terragrunt unit has a state, and so has each environment with its own backend or variable file.
    pub(in crate::refactor) fn least_number_of_states(self) -> usize {
        let is_loaded_by_flag = |name: &str| !name.starts_with("terraform.tfvars") && !name.contains(".auto.tfvars");
        let variable_files =
            self.files().filter(|file| file.kind == FileKind::Variables && is_loaded_by_flag(file.name()));
        let backends = self.other_files().filter(|file| file.kind == FileKind::Backend);
        self.units().count().max(variable_files.count()).max(backends.count()).max(1)
    }
}

/// The error is a clause that the name of the type completes.
pub(crate) fn import_id(kind: &str, object: &Object) -> Result<String, &'static str> {
    match (&object.import_id, import_ids::form_of(kind)) {
        _ if object.has_triggers => Err("an import would lose `triggers_replace`, and so replace the"),
        (Some(id), _) => Ok(id.clone()),
        (None, Some(_)) => Err("the state lacks what makes the import ID of this"),
        (None, None) => Err("tfmod does not know the form of the import ID of"),
    }
}
