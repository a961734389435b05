//! The resources and the outputs that a module would have.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::collection_types::CollectionTypes;
use crate::semantic::values::Constant;
use crate::text::Span;

/// Addresses start inside the module. Instances whose keys are not known are one entry, with the key `[*]`.
#[derive(Default)]
pub(crate) struct Planned {
    pub resources: BTreeMap<String, PlannedResource>,
    /// The address of each `resource` block, also of one with no instance.
    pub declared: BTreeSet<String>,
    pub outputs: BTreeMap<Arc<str>, Constant>,
    pub output_types: BTreeMap<Arc<str>, CollectionTypes>,
    /// The variables of each instance of a module that it calls, by that instance's address.
    pub inner_variables: BTreeMap<String, BTreeMap<Arc<str>, Constant>>,
    /// The `from` and the `to` of each `moved` block.
    pub moves: Vec<(String, String)>,
    /// Each `validation`, `precondition` and `postcondition` that fails.
    pub refused: BTreeSet<Check>,
    /// Those that cannot be decided, by the value of their condition.
    pub undecided: BTreeMap<Constant, Check>,
    /// The local values and outputs that Terraform could not evaluate, even if nothing reads them.
    pub failing: BTreeSet<Check>,
}

/// A condition or a value at which a plan can fail.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Check {
    /// How a message names it.
    pub words: String,
    pub owner: CheckOwner,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CheckOwner {
    Variable,
    Other,
}

/// An instance of a resource, or a call of a module that is in another package.
pub(crate) struct PlannedResource {
    /// The type of the resource, or `module`.
    pub kind: Arc<str>,
    /// Its address without the key of the instance.
    pub block_address: String,
    /// The header of its block.
    pub span: Span,
    /// The nested blocks of one name are a list of maps. What is null is left out.
    pub arguments: BTreeMap<Arc<str>, Constant>,
    /// The text of its provisioners, without blanks. Another text does not change a plan.
    pub provisioners: String,
    /// The entries of its `ignore_changes`, or `all`.
    pub ignored: Vec<Arc<str>>,
}

impl PlannedResource {
    /// It only records the `count` or the `providers` of a call, whose resources are listed by themselves.
    pub fn is_bookkeeping(&self) -> bool {
        &*self.kind == "module" && !self.arguments.contains_key("source")
    }

    /// A provider converts each value to the type of its argument, and takes an empty collection for none.
    /// Terraform's own resource, and a module, get just what is written.
    pub fn converts_values(kind: &str) -> bool {
        !matches!(kind, "terraform_data" | "module")
    }
}
