//! What a variable's type makes of the value that it is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant::{Attribute, Constant, Presence, Symbol, Type};
use crate::syntax::Expr;

impl Type {
    /// Reads a `type` argument. `default_of` evaluates the second argument of an `optional()`.
    pub fn of(constraint: &Expr<'_>, default_of: &mut dyn FnMut(&Expr<'_>) -> Constant) -> Arc<Self> {
        let (name, inner) = match constraint.unwrapped().as_call() {
            Some(call) => (call.name, call.args.first()),
            None => (constraint.unwrapped().word().unwrap_or_default(), None),
        };
        let mut element = || inner.map_or(Arc::new(Self::Any), |inner| Self::of(inner, default_of));
        Arc::new(match name {
            "string" => Self::String,
            "number" => Self::Number,
            "bool" => Self::Bool,
            "list" => Self::List(element()),
            "set" => Self::Set(element()),
            "map" => Self::Map(element()),
            "tuple" => {
                let elements = inner.and_then(Expr::as_list).unwrap_or_default();
                Self::Tuple(elements.iter().map(|element| Self::of(element, default_of)).collect())
            }
            "object" => {
                let mut attributes = BTreeMap::new();
                for entry in inner.and_then(Expr::as_object).map_or(&[][..], |body| body.items) {
                    let (constraint, default) = match entry.value.args_of("optional") {
                        Some([constraint, default]) => (constraint, Some(default_of(default))),
                        Some([constraint]) => (constraint, Some(Constant::Null)),
                        _ => (&entry.value, None),
                    };
                    attributes.insert(
                        entry.name().into(),
                        Attribute { constraint: Self::of(constraint, default_of), default },
                    );
                }
                Self::Object(attributes)
            }
            _ => Self::Any,
        })
    }

    /// Converting a value to it can drop a key, add a default, or change the order of elements.
    fn reshapes(&self) -> bool {
        match self {
            Self::Any | Self::String | Self::Number | Self::Bool => false,
            Self::List(element) | Self::Map(element) => element.reshapes(),
            Self::Tuple(elements) => elements.iter().any(|element| element.reshapes()),
            Self::Set(_) | Self::Object(_) => true,
        }
    }
}

/// A value that does not fit the type is unknown.
pub(crate) fn convert(value: &Constant, constraint: &Arc<Type>) -> Constant {
    let convert_all = |parts: &mut dyn Iterator<Item = &Constant>, element: &Arc<Type>| {
        unified(parts.map(|part| convert(part, element)).collect())
    };
    let converted = match (&**constraint, value) {
        (Type::Any, _) | (_, Constant::Null | Constant::Unknown) => Some(value.clone()),
        (_, Constant::Symbol(symbol)) => Some(Constant::Symbol(convert_symbol(symbol, constraint))),
        (Type::String, _) => value.to_text().map(Constant::String),
        (Type::Number, _) => value.to_number().map(Constant::Number),
        (Type::Bool, _) => value.to_bool().map(Constant::Bool),
        (Type::List(element), Constant::List(elements) | Constant::Set(elements)) => {
            Some(Constant::List(convert_all(&mut elements.iter(), element).into()))
        }
        (Type::Set(element), Constant::List(elements) | Constant::Set(elements)) => {
            Some(Constant::set_of(convert_all(&mut elements.iter(), element)))
        }
        (Type::Tuple(types), Constant::List(elements)) if types.len() == elements.len() => {
            Some(Constant::List(elements.iter().zip(types).map(|(part, part_type)| convert(part, part_type)).collect()))
        }
        (Type::Map(element), Constant::Map(entries)) => {
            Some(Constant::map_of(entries.keys().cloned().zip(convert_all(&mut entries.values(), element))))
        }
        (Type::Object(attributes), Constant::Map(entries)) => to_object(entries, attributes),
        _ => None,
    };
    converted.unwrap_or(Constant::Unknown)
}

fn convert_symbol(symbol: &Symbol, constraint: &Arc<Type>) -> Symbol {
    if !constraint.reshapes() || symbol.constraint.as_ref() == Some(constraint) {
        return symbol.clone();
    }
    // A second conversion works on what the first has left.
    let mut converted = if symbol.constraint.is_some() { Symbol::new(symbol, symbol.presence) } else { symbol.clone() };
    converted.constraint = Some(constraint.clone());
    converted
}

/// An object type drops each key that it does not name.
fn to_object(entries: &BTreeMap<Arc<str>, Constant>, attributes: &BTreeMap<Arc<str>, Attribute>) -> Option<Constant> {
    let mut object = BTreeMap::new();
    for (name, attribute) in attributes {
        let value = match entries.get(name) {
            Some(given) => or_default(given.clone(), attribute.default.as_ref()),
            None => attribute.default.clone()?,
        };
        object.insert(name.clone(), convert(&value, &attribute.constraint));
    }
    Some(Constant::Map(Arc::new(object)))
}

/// The default takes the place of a null, in an optional attribute or a variable that is not nullable.
pub(crate) fn or_default(given: Constant, default: Option<&Constant>) -> Constant {
    match (&given, default) {
        (_, None | Some(Constant::Null)) => given,
        (Constant::Null, Some(default)) => default.clone(),
        (Constant::Symbol(symbol), Some(default)) if !symbol.presence.is_sure() => {
            Constant::symbol(("default", symbol, default), Presence::MayBeNull)
        }
        _ => given,
    }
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
