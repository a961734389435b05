//! Searches for the inputs that give the new release the plan of the old one.
//!
//! Each change that suggests itself is tried on the values, and kept if it brings the two plans closer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use super::differences::Differences;
use super::fit::{Misfit, Problem, misfits};
use super::pair::Pair;
use super::paths::{InputEdit, Key, KeyFate, Path, Shape, object_at, type_at, with, without};
use super::renames::{Renames, names_disagree};
use crate::semantic::{Constant, Identity, Inputs, Planned, Type, Variable, convert};

/// One change can bring the next to light, such as the key of an object that was itself under an old key.
const ROUNDS: usize = 4;

pub(super) struct Search<'s> {
    pair: Pair<'s>,
    renames: &'s Renames,
    /// The old and the new name of each output that the caller reads.
    outputs: &'s [(Arc<str>, Arc<str>)],
    old_inputs: &'s Inputs,
    old_plan: Planned,
    /// The objects that are written out in the call, so that they can be edited.
    written: BTreeSet<Path>,
    /// The inputs that are set elsewhere, and so can only be renamed.
    fixed: Vec<Arc<str>>,
    pub best: Trial,
    pub edits: Vec<InputEdit>,
}

pub(super) struct Trial {
    pub inputs: Inputs,
    plan: Planned,
    pub differences: Differences,
}

/// An input or a key that the call leaves unset.
struct Slot<'s> {
    holder: Path,
    name: Arc<str>,
    constraint: &'s Arc<Type>,
    default: Option<&'s Constant>,
}

impl<'s> Search<'s> {
    pub fn run(
        pair: Pair<'s>,
        renames: &'s Renames,
        outputs: &'s [(Arc<str>, Arc<str>)],
        (old_inputs, new_inputs): (&'s Inputs, Inputs),
        (mut written, fixed): (BTreeSet<Path>, Vec<Arc<str>>),
    ) -> Self {
        written.retain(|path| !matches!(path.first(), Some(Key::Name(name)) if fixed.contains(name)));
        let old_plan = pair.old.plan(old_inputs, Identity::Type);
        // Nothing is planned for the new release until its inputs have their new names.
        let best = Trial { inputs: new_inputs, plan: Planned::default(), differences: Differences::default() };
        let mut search = Self { pair, renames, outputs, old_inputs, old_plan, written, fixed, best, edits: Vec::new() };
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

    /// A value that helped at first may be needless after a later change.
    fn drop_needless_values(&mut self) {
        for position in (0..self.edits.len().saturating_sub(1)).rev() {
            let InputEdit::Set { holder, name, .. } = &self.edits[position] else { continue };
            let Some(inputs) = without(&self.best.inputs, &with(holder, Key::Name(name.clone()))) else { continue };
            let trial = Trial::of(self.pair, &self.old_plan, self.outputs, inputs);
            let fits = |inputs| misfits(inputs, self.pair.new.module).len();
            if trial.differences.is_same_as(&self.best.differences) && fits(&trial.inputs) == fits(&self.best.inputs) {
                self.edits.remove(position);
                self.best = trial;
            }
        }
    }

    fn attempt(&self, edits: &[InputEdit]) -> Trial {
        let mut inputs = self.best.inputs.clone();
        edits.iter().for_each(|edit| edit.apply(&mut inputs));
        Trial::of(self.pair, &self.old_plan, self.outputs, inputs)
    }

    fn keep(&mut self, edits: Vec<InputEdit>, trial: Trial) {
        for edit in &edits {
            let InputEdit::Rename { holder, from, to } = edit else { continue };
            let old = with(holder, Key::Name(from.clone()));
            let inside: Vec<Path> = self.written.extract_if(.., |path| path.starts_with(&old)).collect();
            let new = with(holder, Key::Name(to.clone()));
            self.written.extend(inside.iter().map(|path| [&new, &path[old.len()..]].concat()));
        }
        self.edits.extend(edits);
        self.best = trial;
    }

    fn is_closer(&self, trial: &Trial) -> bool {
        trial.differences.distance < self.best.differences.distance
            && trial.differences.adds_nothing_to(&self.best.differences)
            && trial.plan.refused.is_subset(&self.best.plan.refused)
    }

    /// Follows the renames that the two releases show by themselves.
    fn follow_renames(&mut self) {
        let is_set = |name: &Arc<str>| self.best.inputs.contains_key(name);
        let mut edits: Vec<InputEdit> = Vec::new();
        let is_gone = |name: &Arc<str>| !Variable::values_of(self.pair.new.module).contains_key(name);
        for (from, to) in self.renames.iter().filter(|(from, to)| is_set(from) && is_gone(from) && !is_set(to)) {
            edits.push(InputEdit::Rename { holder: Vec::new(), from: from.clone(), to: to.clone() });
        }
        let mut trial = self.attempt(&edits);
        // A flag with its meaning turned round can have the description of the old one. Its opposite then does better.
        for position in (0..edits.len()).rev() {
            let InputEdit::Rename { to, .. } = &edits[position] else { continue };
            let (Some(&Constant::Bool(flag)), 1..) = (trial.inputs.get(to), trial.differences.distance) else {
                continue;
            };
            let opposite = InputEdit::Set { holder: Vec::new(), name: to.clone(), value: Constant::Bool(!flag) };
            let turned = self.attempt(&[&edits[..], &[opposite]].concat()).differences;
            if turned.distance < trial.differences.distance && turned.adds_nothing_to(&trial.differences) {
                edits.remove(position);
                trial = self.attempt(&edits);
            }
        }
        self.keep(edits, trial);
    }

    fn state_old_defaults(&mut self) {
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

    /// Tries each value of the wrong kind as an element of a list, as a map, and as a list.
    fn find_new_shapes(&mut self) {
        for misfit in misfits(&self.best.inputs, self.pair.new.module) {
            let (Problem::WrongKind(_), Some((Key::Name(_), holder))) = (&misfit.problem, misfit.path.split_last())
            else {
                continue;
            };
            if !self.written.contains(holder) || self.fixed.iter().any(|name| misfit.path[0] == Key::Name(name.clone()))
            {
                continue;
            }
            let mut better = Vec::new();
            for shape in self.shapes_for(&misfit.path) {
                let edit = InputEdit::Reshape { path: misfit.path.clone(), shape };
                let trial = self.attempt(std::slice::from_ref(&edit));
                let is_unfit =
                    |other: &Misfit| other.path.starts_with(&misfit.path) && other.problem != Problem::Unknown;
                if self.is_closer(&trial) && !misfits(&trial.inputs, self.pair.new.module).iter().any(is_unfit) {
                    better.push((edit, trial));
                }
            }
            let best =
                better.into_iter().min_by_key(|(_, trial)| (trial.differences.distance, trial.differences.moves.len()));
            if let Some((edit, trial)) = best {
                // What is inside has other paths now, and is left as it is.
                self.written.retain(|path| !path.starts_with(&misfit.path));
                self.keep(vec![edit], trial);
            }
        }
    }

    /// The forms that the value at `path` could take. A list of objects that are written out may get its keys from them.
    fn shapes_for(&self, path: &[Key]) -> Vec<Shape> {
        let mut shapes = vec![Shape::InList, Shape::ListAsMap, Shape::MapAsList];
        let elements = (0..).map(|position| with(path, Key::Position(position)));
        let mut elements = elements.take_while(|element| object_at(&self.best.inputs, element).is_some());
        let first = object_at(&self.best.inputs, &with(path, Key::Position(0)));
        let (Some(first), Some((Key::Name(input), inside))) = (first, path.split_first()) else { return shapes };
        if !elements.all(|element| self.written.contains(&element)) {
            return shapes;
        }
        let variable = Variable::values_of(self.pair.new.module).get(input);
        let element_type = variable.and_then(|it| type_at(&it.constraint, &with(inside, Key::Position(0))));
        for key in first.keys() {
            let is_dropped = matches!(element_type, Some(Type::Object(attributes)) if !attributes.contains_key(key));
            let fate = if is_dropped { KeyFate::Leaves } else { KeyFate::Stays };
            shapes.push(Shape::ListByKey { key: key.clone(), fate });
        }
        shapes
    }

    /// Tries each input or key that the new release does not take under the names that are free beside it.
    fn find_new_names(&mut self) {
        for misfit in misfits(&self.best.inputs, self.pair.new.module) {
            let (Problem::Unknown, Some((Key::Name(from), holder))) = (&misfit.problem, misfit.path.split_last())
            else {
                continue;
            };
            let Some(value) = object_at(&self.best.inputs, holder).and_then(|object| object.get(from)) else {
                continue;
            };
            if !self.written.contains(holder) {
                continue;
            }
            let letters = |name: &str| name.replace(['_', '-'], "").to_lowercase();
            let effect = self.old_effect_of(&misfit.path).filter(|it| self.best.differences.overlaps(it));
            let mut better = Vec::new();
            for slot in self.slots_in(holder) {
                let is_respelled = letters(from) == letters(&slot.name);
                let may_be_it = effect.is_some() && self.is_new(&slot) && !names_disagree(from, &slot.name);
                if !(is_respelled || may_be_it) {
                    continue;
                }
                let fits = |value: &Constant| convert(value, slot.constraint) != Constant::Unknown;
                let mut edit =
                    vec![InputEdit::Rename { holder: slot.holder.clone(), from: from.clone(), to: slot.name.clone() }];
                // One value may have become a list, as with `subnet_id` and `subnet_ids`.
                if !fits(value) {
                    let is_plural = slot.name.strip_suffix('s').is_some_and(|singular| singular.ends_with(&**from));
                    if !is_plural
                        || Shape::InList.of(value).is_none_or(|list| convert(&list, slot.constraint).has_gaps())
                    {
                        continue;
                    }
                    edit.push(InputEdit::Reshape { path: with(holder, Key::Name(slot.name)), shape: Shape::InList });
                }
                let trial = self.attempt(&edit);
                // It must do what the old name did, and not just mend something else by chance.
                let restores = |effect| !trial.differences.overlaps(effect);
                if (self.is_closer(&trial) && effect.as_ref().is_some_and(restores))
                    || (is_respelled && trial.differences.distance <= self.best.differences.distance)
                {
                    better.push((!is_respelled, trial, edit));
                }
            }
            better.sort_by_key(|(is_other_word, trial, _)| (*is_other_word, trial.differences.distance));
            let is_tie = matches!(&better[..], [(true, first, _), (_, second, _), ..]
                if first.differences.distance == second.differences.distance);
            if !is_tie && !better.is_empty() {
                let (_, trial, edit) = better.swap_remove(0);
                if let [_, InputEdit::Reshape { .. }] = edit[..] {
                    self.written.retain(|path| !path.starts_with(&misfit.path));
                }
                self.keep(edit, trial);
            }
        }
    }

    /// What the old plan would lose without the input or the key that is now at `path`. `None` where a codemod
    /// has put it there.
    pub fn old_effect_of(&self, path: &[Key]) -> Option<Differences> {
        let mut path = path.to_vec();
        for edit in self.edits.iter().rev() {
            if let InputEdit::Rename { holder, from, to } = edit
                && path.starts_with(&with(holder, Key::Name(to.clone())))
            {
                path[holder.len()] = Key::Name(from.clone());
            }
        }
        if let Some(Key::Name(input)) = path.first_mut()
            && !self.old_inputs.contains_key(input)
        {
            *input = self.renames.iter().find(|(_, to)| *to == input)?.0.clone();
        }
        let plan = self.pair.old.plan(&without(self.old_inputs, &path)?, Identity::Type);
        let mut effect = Differences::between(&self.old_plan, &plan);
        for (name, old) in &self.old_plan.outputs {
            effect.compare_output(name, old, plan.outputs.get(name).unwrap_or(&Constant::Null));
        }
        Some(effect)
    }

    /// The old release's type does not show a variable or an attribute of that name there.
    fn is_new(&self, slot: &Slot<'_>) -> bool {
        let old_variables = Variable::values_of(self.pair.old.module);
        let Some((Key::Name(input), inside)) = slot.holder.split_first() else {
            return !old_variables.contains_key(&slot.name) && !self.renames.values().any(|to| *to == slot.name);
        };
        let old_input = self.renames.iter().find(|(_, to)| *to == input).map_or(input, |(from, _)| from);
        match old_variables.get(old_input).and_then(|variable| type_at(&variable.constraint, inside)) {
            Some(Type::Object(attributes)) => !attributes.contains_key(&slot.name),
            _ => true,
        }
    }

    /// Gives what is unset the value that the old release used in its place.
    fn restore_old_values(&mut self) {
        if self.best.differences.distance == 0 {
            return;
        }
        let old_values = self.old_values();
        let mut slots: Vec<Slot<'_>> = self.written.iter().flat_map(|holder| self.slots_in(holder)).collect();
        slots.extend(self.slots_without_type());
        for slot in slots {
            let is_for_slot = |name: &str| {
                slot.name.eq_ignore_ascii_case(name)
                    || slot.name.strip_suffix(name).is_some_and(|it| it.is_empty() || it.ends_with('_'))
            };
            let mut values: Vec<Constant> =
                old_values.iter().filter(|(name, _)| is_for_slot(name)).map(|(_, value)| value.clone()).collect();
            // A new flag may switch off what is new, or switch on what the old release always did.
            let may_help = !slot.holder.is_empty() || self.is_new(&slot) || !self.best.differences.created.is_empty();
            if **slot.constraint == Type::Bool && may_help {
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
    fn slots_without_type(&self) -> Vec<Slot<'s>> {
        static ANY: LazyLock<Arc<Type>> = LazyLock::new(|| Arc::new(Type::Any));
        let variables = Variable::values_of(self.pair.new.module);
        let mut found = BTreeSet::new();
        for holder in &self.written {
            let (Some((Key::Name(input), inside)), Some(Key::Name(key))) = (holder.split_first(), holder.last()) else {
                continue;
            };
            let is_any = variables.get(input).and_then(|it| type_at(&it.constraint, inside)) == Some(&Type::Any);
            let Some(object) = object_at(&self.best.inputs, holder).filter(|_| is_any) else { continue };
            let key = format!("[\"{key}\"]");
            for (_, earlier) in self.best.differences.earlier.iter().filter(|(address, _)| address.contains(&key)) {
                let changes = self.best.differences.changed.iter().filter(|change| change.address == *earlier);
                let names =
                    changes.filter(|change| change.old != Constant::Null).filter_map(|change| change.path.first());
                found.extend(names.filter(|name| !object.contains_key(*name)).map(|name| (holder, name)));
            }
        }
        let slot = |(holder, name): (&Path, &Arc<str>)| Slot {
            holder: holder.clone(),
            name: name.clone(),
            constraint: &ANY,
            default: None,
        };
        found.into_iter().map(slot).collect()
    }

    fn slots_in(&self, holder: &[Key]) -> Vec<Slot<'s>> {
        let variables = Variable::values_of(self.pair.new.module);
        let mut slots = Vec::new();
        let Some(object) = object_at(&self.best.inputs, holder) else { return slots };
        let mut add = |name: &Arc<str>, constraint, default| {
            if !object.contains_key(name) {
                slots.push(Slot { holder: holder.to_vec(), name: name.clone(), constraint, default });
            }
        };
        match holder.split_first() {
            None => variables.iter().for_each(|(name, it)| add(name, &it.constraint, it.default.as_ref())),
            Some((Key::Name(input), inside)) => {
                let constraint = variables.get(input).and_then(|variable| type_at(&variable.constraint, inside));
                if let Some(Type::Object(attributes)) = constraint {
                    attributes.iter().for_each(|(name, it)| add(name, &it.constraint, it.default.as_ref()));
                }
            }
            Some((Key::Position(_), _)) => {}
        }
        slots
    }
}

impl Trial {
    fn of(pair: Pair<'_>, old_plan: &Planned, outputs: &[(Arc<str>, Arc<str>)], inputs: Inputs) -> Self {
        let plan = pair.new.plan(&inputs, Identity::Type);
        let mut differences = Differences::between(old_plan, &plan);
        for (old_name, new_name) in outputs {
            if let (Some(old), Some(new)) = (old_plan.outputs.get(old_name), plan.outputs.get(new_name)) {
                differences.compare_output(old_name, old, new);
            }
        }
        Self { inputs, plan, differences }
    }
}
