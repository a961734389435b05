//! Finds the values that a call must now state, because the old release used them without being told.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use super::{InputSearch, Trial, UnsetInput};
use crate::semantic::{Constant, TypeConstraint, Variable, convert};
use crate::upgrade::fit::misfits;
use crate::upgrade::paths::{InputEdit, InputPath, PathStep, object_at, type_at, with, without};

impl<'s> InputSearch<'s> {
    pub(super) fn state_old_defaults(&mut self) {
        let new_variables = Variable::values_of(self.pair.new.module);
        let mut changed = Vec::new();
        for (old_name, old) in Variable::values_of(self.pair.old.module) {
            let name = self.renames.get(old_name).unwrap_or(old_name);
            let (Some(new), Some(default)) = (new_variables.get(name), &old.default) else { continue };
            let is_unset = !self.best.inputs.contains_key(name) && !self.old_inputs.contains_key(old_name);
            if is_unset
                && self.written.contains(&Vec::new())
                && new.default.as_ref() != Some(default)
                && !convert(default, &new.constraint).has_gaps()
            {
                let edit = InputEdit::Set { holder: Vec::new(), name: name.clone(), value: default.clone() };
                changed.push((edit, new.default.is_none(), default.to_text().is_some()));
            }
        }
        // One default can switch on what another is about, so those that made no difference get a second try.
        for _ in 0..2 {
            let earlier_edits = self.edits.len();
            for (edit, is_required, is_scalar) in &changed {
                if self.edits.contains(edit) || (self.best.differences.distance == 0 && !is_required) {
                    continue;
                }
                let trial = self.attempt(std::slice::from_ref(edit));
                let (now, before) = (&trial.differences, &self.best.differences);
                let has_an_effect = *is_scalar && now.distance == before.distance && !now.is_same_as(before);
                if (*is_required || now.distance < before.distance || has_an_effect)
                    && trial.plan.refused.is_subset(&self.best.plan.refused)
                {
                    self.keep(vec![edit.clone()], trial);
                }
            }
            if self.edits.len() == earlier_edits {
                break;
            }
        }
    }

    /// Gives what is unset the value that the old release used in its place.
    pub(super) fn restore_old_values(&mut self) {
        if self.best.differences.distance == 0 {
            return;
        }
        let old_values = self.old_values();
        let mut slots: Vec<UnsetInput<'_>> = self.written.iter().flat_map(|holder| self.slots_in(holder)).collect();
        slots.extend(self.slots_without_type());
        for slot in slots {
            let is_for_slot = |name: &str| {
                slot.name.eq_ignore_ascii_case(name)
                    || slot.name.strip_suffix(name).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('_'))
            };
            let mut values: Vec<Constant> =
                old_values.iter().filter(|(name, _)| is_for_slot(name)).map(|(_, value)| value.clone()).collect();
            // A new flag may switch off what is new, or switch on what the old release always did.
            let may_help = !slot.holder.is_empty() || self.is_new(&slot) || !self.best.differences.created.is_empty();
            if **slot.constraint == TypeConstraint::Bool && may_help {
                values.extend(slot.default.and_then(Constant::to_bool).map(|flag| Constant::Bool(!flag)));
            }
            // Of two values that help as much, the shorter is the better.
            values.sort_by_key(|value| if let Constant::Map(entries) = value { entries.len() } else { 0 });
            let mut better = Vec::new();
            for value in values {
                let fits = !convert(&value, slot.constraint).has_gaps()
                    && slot.default != Some(&value)
                    && (value != Constant::Null || slot.holder.is_empty());
                if !fits || self.best.differences.distance == 0 {
                    continue;
                }
                let edit = InputEdit::Set { holder: slot.holder.clone(), name: slot.name.clone(), value };
                let trial = self.attempt(std::slice::from_ref(&edit));
                if self.is_closer(&trial) {
                    better.push((edit, trial));
                }
            }
            if let Some((edit, trial)) = better.into_iter().min_by_key(|(_, trial)| trial.differences.distance) {
                self.keep(vec![edit], trial);
            }
        }
    }

    /// The old value of each argument that differs, and of each such variable of an inner module, with its name.
    fn old_values(&self) -> BTreeSet<(Arc<str>, Constant)> {
        let mut values = BTreeSet::new();
        let mut changed_keys: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for change in &self.best.differences.changed {
            values.extend(change.path.last().map(|name| (name.clone(), change.old.clone())));
            let (Some(argument), Some(resource)) = (change.path.first(), self.old_plan.resources.get(&change.address))
            else {
                continue;
            };
            // One nested block is often an object among the inputs.
            if let Some(whole) = resource.arguments.get(argument) {
                values.insert((argument.clone(), whole.clone()));
                if let (Constant::Map(entries), [_, key]) = (whole, &change.path[..])
                    && let Some(old) = entries.get(key)
                {
                    changed_keys.entry((&change.address, argument)).or_default().push((key.clone(), old.clone()));
                }
                if let Some([only]) = whole.elements() {
                    values.insert((argument.clone(), only.clone()));
                }
            }
        }
        values.retain(|(_, value)| value.is_known() || self.is_given(value));
        // A map such as `tags` is merged with others, so the keys that differ may be enough.
        for ((_, argument), mut entries) in changed_keys {
            entries.retain(|(_, value)| value.is_known() || self.is_given(value));
            if !entries.is_empty() {
                values.insert((argument.clone(), Constant::map_of(entries)));
            }
        }
        for (address, new_variables) in &self.best.plan.inner_variables {
            let Some(old_variables) = self.old_plan.inner_variables.get(address) else { continue };
            for (name, new) in new_variables {
                match (old_variables.get(name), new) {
                    (Some(old), _) if old != new && (old.is_known() || self.is_given(old)) => {
                        values.insert((name.clone(), old.clone()))
                    }
                    // A new flag of an inner module may switch on what the old release never did.
                    (None, Constant::Bool(flag)) => values.insert((name.clone(), Constant::Bool(!flag))),
                    _ => continue,
                };
            }
        }
        values
    }

    /// A value that is not known can be written only as a copy of an input.
    fn is_given(&self, value: &Constant) -> bool {
        matches!(value, Constant::Symbol(_))
            && self.best.inputs.iter().any(|(name, given)| given == value && !self.fixed.contains(name))
    }

    /// An object of the type `any` does not say which keys it takes. Where its key is that of a resource that
    /// differs, the name of the argument is a good guess.
    fn slots_without_type(&self) -> Vec<UnsetInput<'s>> {
        static ANY: LazyLock<Arc<TypeConstraint>> = LazyLock::new(|| Arc::new(TypeConstraint::Any));
        let variables = Variable::values_of(self.pair.new.module);
        let mut found = BTreeSet::new();
        for holder in &self.written {
            let (Some((PathStep::Name(input), inside)), Some(PathStep::Name(key))) =
                (holder.split_first(), holder.last())
            else {
                continue;
            };
            let is_any = variables.get(input).and_then(|variable| type_at(&variable.constraint, inside))
                == Some(&TypeConstraint::Any);
            let Some(object) = object_at(&self.best.inputs, holder).filter(|_| is_any) else { continue };
            let key = format!("[\"{key}\"]");
            for (_, earlier) in self.best.differences.earlier.iter().filter(|(address, _)| address.contains(&key)) {
                let changes = self.best.differences.changed.iter().filter(|change| change.address == *earlier);
                let names =
                    changes.filter(|change| change.old != Constant::Null).filter_map(|change| change.path.first());
                found.extend(names.filter(|name| !object.contains_key(*name)).map(|name| (holder, name)));
            }
        }
        let slot = |(holder, name): (&InputPath, &Arc<str>)| UnsetInput {
            holder: holder.clone(),
            name: name.clone(),
            constraint: &ANY,
            default: None,
        };
        found.into_iter().map(slot).collect()
    }

    /// A value that helped at first may be needless after a later change.
    pub(super) fn drop_needless_values(&mut self) {
        for position in (0..self.edits.len().saturating_sub(1)).rev() {
            let InputEdit::Set { holder, name, .. } = &self.edits[position] else { continue };
            let Some(inputs) = without(&self.best.inputs, &with(holder, PathStep::Name(name.clone()))) else {
                continue;
            };
            let trial = Trial::of(self.pair, &self.old_plan, self.outputs, inputs);
            let fits = |inputs| misfits(inputs, self.pair.new.module).len();
            if trial.differences.is_same_as(&self.best.differences) && fits(&trial.inputs) == fits(&self.best.inputs) {
                self.edits.remove(position);
                self.best = trial;
            }
        }
    }
}
