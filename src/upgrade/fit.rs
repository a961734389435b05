//! Finds the parts of a call's inputs that the variables of a release do not take.

use std::sync::Arc;

use super::paths::{Key, Path, with};
use crate::module::Module;
use crate::semantic::{Constant, Inputs, Type, Variable, convert};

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
        (Type::Any, _) | (_, Constant::Null | Constant::Unknown | Constant::Symbol(_) | Constant::Error) => {}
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
