//! What a variable's type makes of the value that it is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant::Constant;
use crate::syntax::Expr;

/// `default_of` evaluates the second argument of an `optional()`. A value that does not fit the type is unknown.
pub(super) fn convert(
    value: &Constant,
    constraint: &Expr<'_>,
    default_of: &mut dyn FnMut(&Expr<'_>) -> Constant,
) -> Constant {
    if matches!(value, Constant::Null | Constant::Unknown) {
        return value.clone();
    }
    let (name, inner) = match constraint.as_call() {
        Some(call) => (call.name, call.args.first()),
        None => (constraint.word().unwrap_or_default(), None),
    };
    let mut convert_part = |part: &Constant| inner.map_or(part.clone(), |inner| convert(part, inner, default_of));
    let converted = match (name, value) {
        ("any", _) => Some(value.clone()),
        ("string", _) => value.to_text().map(Constant::String),
        ("number", _) => value.to_number().map(Constant::Number),
        ("bool", _) => value.to_bool().map(Constant::Bool),
        ("list", Constant::List(elements) | Constant::Set(elements)) => {
            Some(Constant::List(unified(elements.iter().map(convert_part).collect()).into()))
        }
        ("set", Constant::List(elements) | Constant::Set(elements)) => {
            Some(Constant::set_of(unified(elements.iter().map(convert_part).collect())))
        }
        ("map", Constant::Map(entries)) => {
            let values = unified(entries.values().map(&mut convert_part).collect());
            Some(Constant::Map(Arc::new(entries.keys().cloned().zip(values).collect())))
        }
        ("object", Constant::Map(entries)) => inner.and_then(|attributes| to_object(entries, attributes, default_of)),
        _ => None,
    };
    converted.unwrap_or(Constant::Unknown)
}

/// An object type drops each key that it does not name.
fn to_object(
    entries: &BTreeMap<Arc<str>, Constant>,
    attributes: &Expr<'_>,
    default_of: &mut dyn FnMut(&Expr<'_>) -> Constant,
) -> Option<Constant> {
    let mut object = BTreeMap::new();
    for attribute in attributes.as_object()?.items {
        let given = entries.get(attribute.name()).cloned();
        let (value, constraint) = match (attribute.value.args_of("optional"), given) {
            (Some([constraint, default]), None | Some(Constant::Null)) => (default_of(default), constraint),
            (Some([constraint, ..]), given) => (given.unwrap_or(Constant::Null), constraint),
            (_, given) => (given?, &attribute.value),
        };
        object.insert(attribute.name().into(), convert(&value, constraint, default_of));
    }
    Some(Constant::Map(Arc::new(object)))
}

/// The elements of one collection have one type, so numbers and bools beside a string become strings.
pub(super) fn unified(mut elements: Vec<Constant>) -> Vec<Constant> {
    if elements.iter().any(|element| matches!(element, Constant::String(_))) {
        for element in &mut elements {
            if let Some(text) = element.to_text() {
                *element = Constant::String(text);
            }
        }
    }
    elements
}
