//! Two releases of one folder, and what holds for them whoever calls it.

use std::collections::BTreeMap;

use super::differences::Differences;
use super::renames::{self, Renames};
use crate::semantic::{Constant, Identity, Inputs, Planned, Planner, Presence, Variable};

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
pub(super) struct Compared {
    pub old: Planned,
    pub new: Planned,
    pub differences: Differences,
}

/// Which variables a call that stands for all calls sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Required,
    All,
}

impl Pair<'_> {
    pub fn renamed(self) -> Renamed {
        let variables = renames::of_variables(self.old.module, self.new.module);
        let (old_inputs, new_inputs) = self.any_call(Setting::Required, &variables);
        let Compared { old, new, .. } = self.compare(&old_inputs, &new_inputs);
        Renamed { variables, outputs: renames::of_outputs((self.old.module, &old), (self.new.module, &new)) }
    }

    /// The inputs of a call whose values are not known, for the old release and for the new one.
    pub fn any_call(self, setting: Setting, renames: &Renames) -> (Inputs, Inputs) {
        let (mut old, mut new) = (Inputs::new(), Inputs::new());
        for (name, variable) in Variable::values_of(self.old.module) {
            if setting == Setting::All || variable.default.is_none() {
                let value = Constant::symbol(name, Presence::MayBeNull);
                new.insert(renames.get(name).unwrap_or(name).clone(), value.clone());
                old.insert(name.clone(), value);
            }
        }
        (old, new)
    }

    pub fn compare(self, old_inputs: &Inputs, new_inputs: &Inputs) -> Compared {
        let rough = Differences::between(
            &self.old.plan(old_inputs, Identity::Type),
            &self.new.plan(new_inputs, Identity::Type),
        );
        self.compare_after(&rough, old_inputs, new_inputs)
    }

    /// `rough` has found out which resources are the same, from plans that tell resources only by their types.
    pub fn compare_after(self, rough: &Differences, old_inputs: &Inputs, new_inputs: &Inputs) -> Compared {
        let old = self.old.plan(old_inputs, Identity::Address(&BTreeMap::new()));
        let new = self.new.plan(new_inputs, Identity::Address(&rough.earlier));
        let differences = Differences::between(&old, &new);
        Compared { old, new, differences }
    }
}
