//! Finds the form that a value must take for its new type, such as a map in place of a list.

use std::sync::Arc;

use super::InputSearch;
use crate::semantic::{Type, Variable};
use crate::upgrade::fit::{Misfit, Problem, misfits};
use crate::upgrade::paths::{InputEdit, Key, KeyFate, NewShape, object_at, type_at, with};

impl InputSearch<'_> {
    /// Tries each value of the wrong kind in the forms that its new type takes.
    pub(super) fn find_new_shapes(&mut self) {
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
                self.keep(vec![edit], trial);
            }
        }
    }

    /// The forms that the value at `path` could take.
    fn shapes_for(&self, path: &[Key]) -> Vec<NewShape> {
        let Some((Key::Name(input), inside)) = path.split_first() else { return Vec::new() };
        let variable = Variable::values_of(self.pair.new.module).get(input);
        match variable.and_then(|variable| type_at(&variable.constraint, inside)) {
            Some(Type::List(_) | Type::Set(_) | Type::Tuple(_)) => vec![NewShape::InList, NewShape::MapAsList],
            Some(Type::Map(element)) => [vec![NewShape::ListAsMap], self.shapes_by_key(path, element)].concat(),
            Some(Type::Object(_) | Type::String | Type::Number | Type::Bool) => vec![NewShape::OnlyElement],
            Some(Type::Any) | None => Vec::new(),
        }
    }

    /// A list of objects that are written out may get its keys from them.
    fn shapes_by_key(&self, path: &[Key], element_type: &Type) -> Vec<NewShape> {
        let elements = (0..).map(|position| with(path, Key::Position(position)));
        let mut elements = elements.take_while(|element| object_at(&self.best.inputs, element).is_some());
        let Some(first) = object_at(&self.best.inputs, &with(path, Key::Position(0))) else { return Vec::new() };
        if !elements.all(|element| self.written.contains(&element)) {
            return Vec::new();
        }
        let by_key = |key: &Arc<str>| {
            let is_dropped = matches!(element_type, Type::Object(attributes) if !attributes.contains_key(key));
            NewShape::ListByKey { key: key.clone(), fate: if is_dropped { KeyFate::Leaves } else { KeyFate::Stays } }
        };
        first.keys().map(by_key).collect()
    }
}
