//! Finds the parts of a call's inputs that the variables of a release do not take.

use std::sync::Arc;

use super::paths::{InputPath, PathStep, type_at, with};
use crate::module::Module;
use crate::semantic::{Attribute, Constant, Inputs, TypeConstraint, Variable, convert};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Misfit {
    pub path: InputPath,
    pub problem: InputProblem,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum InputProblem {
    /// No variable or attribute has this name. Terraform refuses such an input, and drops such a key in silence.
    Unknown,
    /// It is required, and is not set.
    Missing,
    /// It must be this kind of value.
    WrongKind(&'static str),
    /// Its value is not known, and the new type does not take all values of the old one.
    OtherType,
}

pub(super) fn misfits(inputs: &Inputs, module: Module<'_>) -> Vec<Misfit> {
    let variables = Variable::values_of(module);
    let mut found = Vec::new();
    for (name, value) in inputs {
        let path = vec![PathStep::Name(name.clone())];
        match variables.get(name) {
            Some(variable) => check(value, &variable.constraint, path, &mut found),
            None => found.push(Misfit { path, problem: InputProblem::Unknown }),
        }
    }
    for (name, variable) in variables {
        let is_unset = inputs.get(name).is_none_or(|value| *value == Constant::Null && !variable.is_nullable);
        if is_unset && variable.default.is_none() {
            found.push(Misfit { path: vec![PathStep::Name(name.clone())], problem: InputProblem::Missing });
        }
    }
    found
}

fn check(value: &Constant, constraint: &Arc<TypeConstraint>, path: InputPath, found: &mut Vec<Misfit>) {
    match (&**constraint, value) {
        (TypeConstraint::Any, _) | (_, Constant::Null | Constant::Unknown | Constant::Error) => {}
        (TypeConstraint::Object(attributes), Constant::Map(entries)) => {
            for (name, part) in entries.iter() {
                let path = with(&path, PathStep::Name(name.clone()));
                match attributes.get(name) {
                    Some(attribute) => check(part, &attribute.constraint, path, found),
                    None => found.push(Misfit { path, problem: InputProblem::Unknown }),
                }
            }
            for (name, attribute) in attributes {
                if attribute.default.is_none() && !entries.contains_key(name) {
                    found.push(Misfit {
                        path: with(&path, PathStep::Name(name.clone())),
                        problem: InputProblem::Missing,
                    });
                }
            }
        }
        (TypeConstraint::Map(element), Constant::Map(entries)) => {
            for (name, part) in entries.iter() {
                check(part, element, with(&path, PathStep::Name(name.clone())), found);
            }
        }
        (
            TypeConstraint::List(element) | TypeConstraint::Set(element),
            Constant::List(elements) | Constant::Set(elements),
        ) => {
            for (position, part) in elements.iter().enumerate() {
                check(part, element, with(&path, PathStep::Position(position)), found);
            }
        }
        (TypeConstraint::Number, Constant::String(text)) if text.parse::<f64>().is_ok() => {}
        _ if convert(value, constraint) == Constant::Unknown => {
            found.push(Misfit { path, problem: InputProblem::WrongKind(kind_of(constraint)) });
        }
        _ => {}
    }
}

/// The parts of a value that are not known, and whose type now takes less than it did.
pub(super) fn doubtful_parts(
    value: &Constant,
    old: &TypeConstraint,
    new: &TypeConstraint,
    path: InputPath,
) -> Vec<Misfit> {
    let parts: Vec<(PathStep, &Constant)> = match value {
        Constant::Symbol(_) if !takes_all(old, new) => return vec![Misfit { path, problem: InputProblem::OtherType }],
        Constant::List(elements) => (0..).map(PathStep::Position).zip(elements.iter()).collect(),
        Constant::Map(entries) => entries.iter().map(|(key, part)| (PathStep::Name(key.clone()), part)).collect(),
        _ => Vec::new(),
    };
    let mut found = Vec::new();
    for (key, part) in parts {
        let step = std::slice::from_ref(&key);
        if let (Some(old), Some(new)) = (type_at(old, step), type_at(new, step)) {
            found.extend(doubtful_parts(part, old, new, with(&path, key.clone())));
        }
    }
    found
}

/// Each value that the old release could use is taken whole. With `any`, its code has decided what that is.
fn takes_all(old: &TypeConstraint, new: &TypeConstraint) -> bool {
    match (old, new) {
        (_, TypeConstraint::Any) | (TypeConstraint::Number | TypeConstraint::Bool, TypeConstraint::String) => true,
        (
            TypeConstraint::Any,
            TypeConstraint::List(element) | TypeConstraint::Set(element) | TypeConstraint::Map(element),
        ) => takes_all(old, element),
        (TypeConstraint::Any, _) => !matches!(new, TypeConstraint::Object(_)),
        (
            TypeConstraint::List(old) | TypeConstraint::Set(old),
            TypeConstraint::List(new) | TypeConstraint::Set(new),
        )
        | (TypeConstraint::Map(old), TypeConstraint::Map(new)) => takes_all(old, new),
        (TypeConstraint::Object(old), TypeConstraint::Object(new)) => {
            let is_kept = |(key, before): (_, &Attribute)| {
                new.get(key).is_some_and(|now| takes_all(&before.constraint, &now.constraint))
            };
            let is_given = |key| old.get(key).is_some_and(|before: &Attribute| before.default.is_none());
            old.iter().all(is_kept) && new.iter().all(|(key, now)| now.default.is_some() || is_given(key))
        }
        _ => old == new,
    }
}

pub(super) fn kind_of(constraint: &TypeConstraint) -> &'static str {
    match constraint {
        TypeConstraint::Any => "any value",
        TypeConstraint::String => "a string",
        TypeConstraint::Number => "a number",
        TypeConstraint::Bool => "a bool",
        TypeConstraint::List(_) => "a list",
        TypeConstraint::Set(_) => "a set",
        TypeConstraint::Tuple(_) => "a tuple",
        TypeConstraint::Map(_) => "a map",
        TypeConstraint::Object(_) => "an object",
    }
}
