//! Two releases of one folder, and what holds for them whoever calls it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::differences::Differences;
use super::renames::{self, Renames};
use crate::semantic::{
    Constant, Inputs, Planned, Planner, Presence, ResourceIdentity, TypeConstraint, Variable, VariableValue,
};

#[derive(Clone, Copy)]
pub(super) struct Pair<'p> {
    pub old: Planner<'p>,
    pub new: Planner<'p>,
    /// Their versions, for messages.
    pub old_name: &'p str,
    pub new_name: &'p str,
}

#[derive(Default)]
pub(super) struct Renamed {
    pub variables: Renames,
    pub outputs: Renames,
}

/// Two plans in which each reference to a resource names that very resource.
pub(super) struct ComparedPlans {
    pub old: Planned,
    pub new: Planned,
    pub differences: Differences,
}

/// Which variables a call that stands for all calls sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VariablesSet {
    Required,
    All,
}

impl ComparedPlans {
    /// A list or a map in the output becomes a tuple or an object, or the other way round.
    pub fn changes_type_of_output(&self, old_name: &str, new_name: &str) -> bool {
        let types = self.old.output_types.get(old_name).zip(self.new.output_types.get(new_name));
        types.is_some_and(|(old, new)| old.conflicts_with(new))
    }
}

impl Pair<'_> {
    pub fn renamed(self) -> Renamed {
        let found = renames::of_variables(self.old.module, self.new.module);
        let variables: Renames = found
            .iter()
            .filter(|(old, _)| !self.is_turned_round(old, &found))
            .map(|(old, new)| (old.clone(), new.clone()))
            .collect();
        let (old_inputs, new_inputs) = self.any_call(VariablesSet::Required, &variables);
        let ComparedPlans { old, new, .. } = self.compare(&old_inputs, &new_inputs);
        Renamed { variables, outputs: renames::of_outputs((self.old.module, &old), (self.new.module, &new)) }
    }

    /// The opposite of a flag's value keeps the plan better than that value does.
    fn is_turned_round(self, flag: &Arc<str>, renames: &Renames) -> bool {
        let is_flag = |variable: &VariableValue| {
            *variable.constraint == TypeConstraint::Bool || matches!(variable.default, Some(Constant::Bool(_)))
        };
        let (true, Some(new_name)) =
            (Variable::values_of(self.old.module).get(flag).is_some_and(is_flag), renames.get(flag))
        else {
            return false;
        };
        let (mut old_inputs, mut new_inputs) = self.any_call(VariablesSet::Required, renames);
        old_inputs.insert(flag.clone(), Constant::Bool(true));
        let old = self.old.plan(&old_inputs, ResourceIdentity::Type);
        let mut distance_with = |value| {
            new_inputs.insert(new_name.clone(), Constant::Bool(value));
            Differences::between(&old, &self.new.plan(&new_inputs, ResourceIdentity::Type)).distance
        };
        distance_with(false) < distance_with(true)
    }

    /// The inputs of a call whose values are not known, for the old release and for the new one.
    pub fn any_call(self, setting: VariablesSet, renames: &Renames) -> (Inputs, Inputs) {
        let (mut old, mut new) = (Inputs::new(), Inputs::new());
        for (name, variable) in Variable::values_of(self.old.module) {
            if setting == VariablesSet::All || variable.default.is_none() {
                let value = Constant::symbol(name, Presence::MayBeNull).assuming_type(&variable.constraint);
                new.insert(renames.get(name).unwrap_or(name).clone(), value.clone());
                old.insert(name.clone(), value);
            }
        }
        (old, new)
    }

    pub fn compare(self, old_inputs: &Inputs, new_inputs: &Inputs) -> ComparedPlans {
        let rough = Differences::between(
            &self.old.plan(old_inputs, ResourceIdentity::Type),
            &self.new.plan(new_inputs, ResourceIdentity::Type),
        );
        self.compare_after(&rough, old_inputs, new_inputs)
    }

    /// `rough` has found out which resources are the same, from plans that tell resources only by their types.
    pub fn compare_after(self, rough: &Differences, old_inputs: &Inputs, new_inputs: &Inputs) -> ComparedPlans {
        let old = self.old.plan(old_inputs, ResourceIdentity::Address(&BTreeMap::new()));
        let new = self.new.plan(new_inputs, ResourceIdentity::Address(&rough.earlier));
        let differences = Differences::between(&old, &new);
        ComparedPlans { old, new, differences }
    }
}
