//! Finds the form that a value must take for its new type, such as a map in place of a list.

use std::sync::Arc;

use super::InputSearch;
use crate::semantic::{TypeConstraint, Variable};
use crate::upgrade::fit::{InputProblem, Misfit, misfits};
use crate::upgrade::paths::{InputEdit, KeyFate, NewShape, PathStep, object_at, type_at, with};

impl InputSearch<'_> {
    /// Tries each value of the wrong kind in the forms that its new type takes.
    pub(super) fn find_new_shapes(&mut self) {
        for misfit in misfits(&self.best.inputs, self.pair.new.module) {
            let (InputProblem::WrongKind(_), Some((PathStep::Name(_), holder))) =
                (&misfit.problem, misfit.path.split_last())
            else {
                continue;
            };
            if !self.written.contains(holder)
                || self.fixed.iter().any(|name| misfit.path[0] == PathStep::Name(name.clone()))
            {
                continue;
            }
            let mut better = Vec::new();
            for shape in self.shapes_for(&misfit.path) {
                let edit = InputEdit::Reshape { path: misfit.path.clone(), shape };
                let trial = self.attempt(std::slice::from_ref(&edit));
                let is_unfit =
                    |other: &Misfit| other.path.starts_with(&misfit.path) && other.problem != InputProblem::Unknown;
                if self.is_closer(&trial) && !misfits(&trial.inputs, self.pair.new.module).iter().any(is_unfit) {
                    better.push((edit, trial));
                }
            }
            let best =
                better.into_iter().min_by_key(|(_, trial)| (trial.differences.distance, trial.differences.moves.len()));
            if let Some((edit, trial)) = best {
                self.keep(vec![edit], trial);
            }
        }
    }

    /// The forms that the value at `path` could take.
    fn shapes_for(&self, path: &[PathStep]) -> Vec<NewShape> {
        let Some((PathStep::Name(input), inside)) = path.split_first() else { return Vec::new() };
        let variable = Variable::values_of(self.pair.new.module).get(input);
        match variable.and_then(|variable| type_at(&variable.constraint, inside)) {
            Some(TypeConstraint::List(_) | TypeConstraint::Set(_) | TypeConstraint::Tuple(_)) => {
                vec![NewShape::InList, NewShape::MapAsList]
            }
            Some(TypeConstraint::Map(element)) => {
                [vec![NewShape::ListAsMap], self.shapes_by_key(path, element)].concat()
            }
            Some(
                TypeConstraint::Object(_) | TypeConstraint::String | TypeConstraint::Number | TypeConstraint::Bool,
            ) => vec![NewShape::OnlyElement],
            Some(TypeConstraint::Any) | None => Vec::new(),
        }
    }

    /// A list of objects that are written out may get its keys from them.
    fn shapes_by_key(&self, path: &[PathStep], element_type: &TypeConstraint) -> Vec<NewShape> {
        let elements = (0..).map(|position| with(path, PathStep::Position(position)));
        let mut elements = elements.take_while(|element| object_at(&self.best.inputs, element).is_some());
        let Some(first) = object_at(&self.best.inputs, &with(path, PathStep::Position(0))) else { return Vec::new() };
        if !elements.all(|element| self.written.contains(&element)) {
            return Vec::new();
        }
        let by_key = |key: &Arc<str>| {
            let is_dropped =
                matches!(element_type, TypeConstraint::Object(attributes) if !attributes.contains_key(key));
            NewShape::ListByKey { key: key.clone(), fate: if is_dropped { KeyFate::Leaves } else { KeyFate::Stays } }
        };
        first.keys().map(by_key).collect()
    }
}
