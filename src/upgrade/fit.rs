//! Finds the parts of a call's inputs that the variables of a release do not take.

use std::sync::Arc;

use super::paths::{Key, Path, type_at, with};
use crate::module::Module;
use crate::semantic::{Attribute, Constant, Inputs, Type, Variable, convert};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Misfit {
    pub path: Path,
    pub problem: Problem,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Problem {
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
        let path = vec![Key::Name(name.clone())];
        match variables.get(name) {
            Some(variable) => check(value, &variable.constraint, path, &mut found),
            None => found.push(Misfit { path, problem: Problem::Unknown }),
        }
    }
    for (name, variable) in variables {
        let is_unset = inputs.get(name).is_none_or(|value| *value == Constant::Null && !variable.is_nullable);
        if is_unset && variable.default.is_none() {
            found.push(Misfit { path: vec![Key::Name(name.clone())], problem: Problem::Missing });
        }
    }
    found
}

fn check(value: &Constant, constraint: &Arc<Type>, path: Path, found: &mut Vec<Misfit>) {
    match (&**constraint, value) {
        (Type::Any, _) | (_, Constant::Null | Constant::Unknown | Constant::Error) => {}
        (Type::Object(attributes), Constant::Map(entries)) => {
            for (name, part) in entries.iter() {
                let path = with(&path, Key::Name(name.clone()));
                match attributes.get(name) {
                    Some(attribute) => check(part, &attribute.constraint, path, found),
                    None => found.push(Misfit { path, problem: Problem::Unknown }),
                }
            }
            for (name, attribute) in attributes {
                if attribute.default.is_none() && !entries.contains_key(name) {
                    found.push(Misfit { path: with(&path, Key::Name(name.clone())), problem: Problem::Missing });
                }
            }
        }
        (Type::Map(element), Constant::Map(entries)) => {
            for (name, part) in entries.iter() {
                check(part, element, with(&path, Key::Name(name.clone())), found);
            }
        }
        (Type::List(element) | Type::Set(element), Constant::List(elements) | Constant::Set(elements)) => {
            for (position, part) in elements.iter().enumerate() {
                check(part, element, with(&path, Key::Position(position)), found);
            }
        }
        (Type::Number, Constant::String(text)) if text.parse::<f64>().is_ok() => {}
        _ if convert(value, constraint) == Constant::Unknown => {
            found.push(Misfit { path, problem: Problem::WrongKind(kind_of(constraint)) });
        }
        _ => {}
    }
}

/// The parts of a value that are not known, and whose type now takes less than it did.
pub(super) fn doubtful_parts(value: &Constant, old: &Type, new: &Type, path: Path) -> Vec<Misfit> {
    let parts: Vec<(Key, &Constant)> = match value {
        Constant::Symbol(_) if !takes_all(old, new) => return vec![Misfit { path, problem: Problem::OtherType }],
        Constant::List(elements) => (0..).map(Key::Position).zip(elements.iter()).collect(),
        Constant::Map(entries) => entries.iter().map(|(key, part)| (Key::Name(key.clone()), part)).collect(),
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
fn takes_all(old: &Type, new: &Type) -> bool {
    match (old, new) {
        (_, Type::Any) | (Type::Number | Type::Bool, Type::String) => true,
        (Type::Any, Type::List(element) | Type::Set(element) | Type::Map(element)) => takes_all(old, element),
        (Type::Any, _) => !matches!(new, Type::Object(_)),
        (Type::List(old) | Type::Set(old), Type::List(new) | Type::Set(new)) | (Type::Map(old), Type::Map(new)) => {
            takes_all(old, new)
        }
        (Type::Object(old), Type::Object(new)) => {
            let is_kept = |(key, before): (_, &Attribute)| {
                new.get(key).is_some_and(|now| takes_all(&before.constraint, &now.constraint))
            };
            let is_given = |key| old.get(key).is_some_and(|before: &Attribute| before.default.is_none());
            old.iter().all(is_kept) && new.iter().all(|(key, now)| now.default.is_some() || is_given(key))
        }
        _ => old == new,
    }
}

pub(super) fn kind_of(constraint: &Type) -> &'static str {
    match constraint {
        Type::Any => "any value",
        Type::String => "a string",
        Type::Number => "a number",
        Type::Bool => "a bool",
        Type::List(_) => "a list",
        Type::Set(_) => "a set",
        Type::Tuple(_) => "a tuple",
        Type::Map(_) => "a map",
        Type::Object(_) => "an object",
    }
}
