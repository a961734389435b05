//! Finds the new names of a call's inputs, and of the keys inside them.

use std::sync::Arc;

use super::InputSearch;
use crate::semantic::{Constant, Variable, convert};
use crate::upgrade::fit::{InputProblem, misfits};
use crate::upgrade::paths::{InputEdit, NewShape, PathStep, object_at, with};
use crate::upgrade::renames::names_disagree;

impl InputSearch<'_> {
    /// Follows the renames that the two releases show by themselves.
    pub(super) fn follow_renames(&mut self) {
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

    /// Tries each input or key that the new release does not take under the names that are free beside it.
    pub(super) fn find_new_names(&mut self) {
        for misfit in misfits(&self.best.inputs, self.pair.new.module) {
            let (InputProblem::Unknown, Some((PathStep::Name(from), holder))) =
                (&misfit.problem, misfit.path.split_last())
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
            let effect = self.old_effect_of(&misfit.path).filter(|effect| self.best.differences.overlaps(effect));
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
                        || NewShape::InList.of(value).is_none_or(|list| convert(&list, slot.constraint).has_gaps())
                    {
                        continue;
                    }
                    edit.push(InputEdit::Reshape {
                        path: with(holder, PathStep::Name(slot.name)),
                        shape: NewShape::InList,
                    });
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
                self.keep(edit, trial);
            }
        }
    }
}
