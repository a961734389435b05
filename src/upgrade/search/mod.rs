//! Searches for the inputs that give the new release the plan of the old one.
//!
//! Each change that suggests itself is tried on the values, and kept if it brings the two plans closer.

mod names;
mod shapes;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::differences::Differences;
use super::pair::Pair;
use super::paths::{InputEdit, InputPath, PathStep, Relocation, object_at, type_at, without};
use super::renames::Renames;
use crate::semantic::{Constant, Inputs, Planned, ResourceIdentity, TypeConstraint, Variable};

/// One change can bring the next to light, such as the key of an object that was itself under an old key.
const ROUNDS: usize = 4;

pub(super) struct InputSearch<'s> {
    pair: Pair<'s>,
    renames: &'s Renames,
    /// The old and the new name of each output that the caller reads.
    outputs: &'s [(Arc<str>, Arc<str>)],
    old_inputs: &'s Inputs,
    old_plan: Planned,
    /// The objects that are written out in the call, so that they can be edited.
    written: BTreeSet<InputPath>,
    /// The inputs that are set elsewhere, and so can only be renamed.
    fixed: Vec<Arc<str>>,
    pub best: Trial,
    pub edits: Vec<InputEdit>,
    /// Those of each edit that has any, in order.
    relocations: Vec<Vec<Relocation>>,
}

pub(super) struct Trial {
    pub inputs: Inputs,
    plan: Planned,
    pub differences: Differences,
}

/// An input or a key that the call leaves unset.
struct UnsetInput<'s> {
    holder: InputPath,
    name: Arc<str>,
    constraint: &'s Arc<TypeConstraint>,
    default: Option<&'s Constant>,
}

impl<'s> InputSearch<'s> {
    pub fn run(
        pair: Pair<'s>,
        renames: &'s Renames,
        outputs: &'s [(Arc<str>, Arc<str>)],
        (old_inputs, new_inputs): (&'s Inputs, Inputs),
        (mut written, fixed): (BTreeSet<InputPath>, Vec<Arc<str>>),
    ) -> Self {
        written.retain(|path| !matches!(path.first(), Some(PathStep::Name(name)) if fixed.contains(name)));
        let old_plan = pair.old.plan(old_inputs, ResourceIdentity::Type);
        // Nothing is planned for the new release until its inputs have their new names.
        let best = Trial { inputs: new_inputs, plan: Planned::default(), differences: Differences::default() };
        let (edits, relocations) = (Vec::new(), Vec::new());
        let mut search =
            Self { pair, renames, outputs, old_inputs, old_plan, written, fixed, best, edits, relocations };
        search.follow_renames();
        search.state_old_defaults();
        let plain_edits = search.edits.len();
        for _ in 0..ROUNDS {
            let earlier_edits = search.edits.len();
            search.find_new_shapes();
            search.find_new_names();
            search.restore_old_values();
            if search.edits.len() == earlier_edits {
                break;
            }
        }
        if search.edits.len() > plain_edits {
            search.drop_needless_values();
        }
        search
    }

    /// The name that a variable of the old release has in the new one, for this call.
    pub fn new_name_of<'n>(&'n self, old_name: &'n Arc<str>) -> &'n Arc<str> {
        let found = self.edits.iter().find_map(|edit| match edit {
            InputEdit::Rename { holder, from, to } if holder.is_empty() && from == old_name => Some(to),
            _ => None,
        });
        found.or_else(|| self.renames.get(old_name)).unwrap_or(old_name)
    }

    fn attempt(&self, edits: &[InputEdit]) -> Trial {
        let mut inputs = self.best.inputs.clone();
        edits.iter().for_each(|edit| edit.apply(&mut inputs));
        Trial::of(self.pair, &self.old_plan, self.outputs, inputs)
    }

    fn keep(&mut self, edits: Vec<InputEdit>, trial: Trial) {
        for edit in &edits {
            if let Some((old, relocations)) = edit.relocations(&self.best.inputs) {
                let inside: Vec<InputPath> = self.written.extract_if(.., |path| path.starts_with(&old)).collect();
                let relocated = |path: &InputPath| relocations.iter().find_map(|relocation| relocation.forward(path));
                self.written.extend(inside.iter().filter_map(relocated));
                self.relocations.push(relocations);
            }
            edit.apply(&mut self.best.inputs);
        }
        self.edits.extend(edits);
        self.best = trial;
    }

    fn is_closer(&self, trial: &Trial) -> bool {
        trial.differences.distance < self.best.differences.distance
            && trial.differences.adds_nothing_to(&self.best.differences)
            && trial.plan.refused.is_subset(&self.best.plan.refused)
    }

    /// What the old plan would lose without the input or the key that is now at `path`. `None` where a codemod
    /// has put it there.
    pub fn old_effect_of(&self, path: &[PathStep]) -> Option<Differences> {
        let mut path = path.to_vec();
        for relocations in self.relocations.iter().rev() {
            path = relocations.iter().find_map(|relocation| relocation.back(&path)).unwrap_or(path);
        }
        if let Some(PathStep::Name(input)) = path.first_mut()
            && !self.old_inputs.contains_key(input)
        {
            *input = self.renames.iter().find(|(_, to)| *to == input)?.0.clone();
        }
        let plan = self.pair.old.plan(&without(self.old_inputs, &path)?, ResourceIdentity::Type);
        let mut effect = Differences::between(&self.old_plan, &plan);
        for (name, old) in &self.old_plan.outputs {
            effect.compare_output(name, old, plan.outputs.get(name).unwrap_or(&Constant::Null));
        }
        Some(effect)
    }

    /// The old release's type does not show a variable or an attribute of that name there.
    fn is_new(&self, slot: &UnsetInput<'_>) -> bool {
        let old_variables = Variable::values_of(self.pair.old.module);
        let Some((PathStep::Name(input), inside)) = slot.holder.split_first() else {
            return !old_variables.contains_key(&slot.name) && !self.renames.values().any(|to| *to == slot.name);
        };
        let old_input = self.renames.iter().find(|(_, to)| *to == input).map_or(input, |(from, _)| from);
        match old_variables.get(old_input).and_then(|variable| type_at(&variable.constraint, inside)) {
            Some(TypeConstraint::Object(attributes)) => !attributes.contains_key(&slot.name),
            _ => true,
        }
    }

    fn slots_in(&self, holder: &[PathStep]) -> Vec<UnsetInput<'s>> {
        let variables = Variable::values_of(self.pair.new.module);
        let mut slots = Vec::new();
        let Some(object) = object_at(&self.best.inputs, holder) else { return slots };
        let mut add = |name: &Arc<str>, constraint, default| {
            if !object.contains_key(name) {
                slots.push(UnsetInput { holder: holder.to_vec(), name: name.clone(), constraint, default });
            }
        };
        match holder.split_first() {
            None => {
                variables.iter().for_each(|(name, variable)| add(name, &variable.constraint, variable.default.as_ref()))
            }
            Some((PathStep::Name(input), inside)) => {
                let constraint = variables.get(input).and_then(|variable| type_at(&variable.constraint, inside));
                if let Some(TypeConstraint::Object(attributes)) = constraint {
                    attributes.iter().for_each(|(name, key)| add(name, &key.constraint, key.default.as_ref()));
                }
            }
            Some((PathStep::Position(_), _)) => {}
        }
        slots
    }
}

impl Trial {
    fn of(pair: Pair<'_>, old_plan: &Planned, outputs: &[(Arc<str>, Arc<str>)], inputs: Inputs) -> Self {
        let plan = pair.new.plan(&inputs, ResourceIdentity::Type);
        let mut differences = Differences::between(old_plan, &plan);
        for (old_name, new_name) in outputs {
            if let (Some(old), Some(new)) = (old_plan.outputs.get(old_name), plan.outputs.get(new_name)) {
                differences.compare_output(old_name, old, new);
            }
        }
        Self { inputs, plan, differences }
    }
}
