//! Takes parts of values, also of those that are only symbols.

use super::constant::{Constant, Presence, Symbol, TypeConstraint};
use super::conversion::{convert, or_default};

/// What `whole[key]` gives. `None` where that cannot be told.
pub(super) fn part_of(whole: &Constant, key: &Constant) -> Option<Constant> {
    match (whole, key) {
        (Constant::Error, _) | (_, Constant::Error) => Some(Constant::Error),
        (Constant::Unknown, _) | (_, Constant::Unknown) => None,
        (Constant::Symbol(symbol), _) => Some(part_of_symbol(symbol, key)),
        (Constant::List(_) | Constant::Map(_), Constant::Symbol(_)) => None,
        _ => Some(whole.get(key).cloned().unwrap_or(Constant::Error)),
    }
}

fn part_of_symbol(whole: &Symbol, key: &Constant) -> Constant {
    let presence = match (whole.presence, key) {
        // An instance of a caller's resource.
        (Presence::Object, Constant::Number(_)) => Presence::Object,
        (Presence::Object, Constant::String(name)) if is_identifying(name) => Presence::Sure,
        (Presence::Object, Constant::String(_)) => Presence::MayBeNull,
        _ => Presence::MayFail,
    };
    let key = key.to_text().map_or_else(|| key.clone(), Constant::String);
    let mut part = Symbol::new(("part", whole.unconverted(), &key), presence);
    part.made_of = whole.made_of.clone();
    part.own_type = whole.own_type.as_ref().and_then(|own| match (&**own, &key) {
        (TypeConstraint::Any, _) => Some(own.clone()),
        (TypeConstraint::List(element) | TypeConstraint::Map(element), _) => Some(element.clone()),
        (TypeConstraint::Object(attributes), Constant::String(name)) => Some(attributes.get(name)?.constraint.clone()),
        _ => None,
    });
    match (whole.constraint.as_deref(), &key) {
        (Some(TypeConstraint::Object(attributes)), Constant::String(name)) => match attributes.get(name) {
            Some(attribute) => {
                convert(&or_default(Constant::Symbol(part), attribute.default.as_ref()), &attribute.constraint)
            }
            None => Constant::Error,
        },
        (Some(TypeConstraint::List(element) | TypeConstraint::Map(element)), _) => {
            convert(&Constant::Symbol(part), element)
        }
        (Some(_), _) => Constant::symbol(("part", whole, &key), presence),
        (None, _) => Constant::Symbol(part),
    }
}

/// An attribute with such a name has a value once its object exists.
fn is_identifying(attribute: &str) -> bool {
    matches!(attribute.rsplit('_').next(), Some("id" | "arn" | "name" | "json" | "partition" | "suffix" | "region"))
}

/// What `try` gives.
pub(super) fn first_that_works(candidates: &[Constant]) -> Option<Constant> {
    let Some((first, rest)) = candidates.split_first() else { return Some(Constant::Error) };
    match first {
        Constant::Error => first_that_works(rest),
        Constant::Symbol(symbol) if symbol.presence.may_fail() => match first_that_works(rest)? {
            Constant::Error => Some(first.clone()),
            // A key that is missing and one that is null are the same to an optional attribute, too.
            Constant::Null => {
                let mut or_null = symbol.clone();
                or_null.presence = Presence::MayBeNull;
                Some(Constant::Symbol(or_null))
            }
            other => Some(Constant::symbol(("try", symbol, other), Presence::MayBeNull)),
        },
        _ => (!first.has_gaps()).then(|| first.clone()),
    }
}

/// What a loop goes over.
pub(crate) enum Elements {
    /// Each key with its value.
    Known(Vec<(Constant, Constant)>),
    /// One key and one value stand for all.
    Symbolic { collection: Constant, key: Constant, value: Constant },
    /// It is no collection, or could not be worked out.
    None,
}

pub(crate) fn elements_of(collection: &Constant) -> Elements {
    match collection {
        Constant::List(elements) => {
            Elements::Known((0..).map(Constant::Number).zip(elements.iter().cloned()).collect())
        }
        Constant::Set(elements) => {
            Elements::Known(elements.iter().map(|element| (element.clone(), element.clone())).collect())
        }
        Constant::Map(entries) => {
            Elements::Known(entries.iter().map(|(key, value)| (Constant::String(key.clone()), value.clone())).collect())
        }
        Constant::Symbol(symbol) => {
            let is_set = matches!(symbol.constraint.as_deref(), Some(TypeConstraint::Set(_)));
            let keyed = if is_set { symbol.clone() } else { symbol.unconverted() };
            let key = Constant::symbol(("key", &keyed), Presence::Sure);
            let value = match (symbol.constraint.as_deref(), part_of_symbol(symbol, &key)) {
                (Some(TypeConstraint::Set(element)), _) => {
                    convert(&Constant::symbol(("key", &keyed), Presence::MayBeNull), element)
                }
                (_, Constant::Symbol(mut value)) => {
                    value.presence = Presence::MayBeNull;
                    Constant::Symbol(value)
                }
                (_, value) => value,
            };
            Elements::Symbolic { collection: Constant::Symbol(keyed), key, value }
        }
        _ => Elements::None,
    }
}
