//! What a variable's type makes of the value that it is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant::{Attribute, Constant, Presence, SCALAR_CONVERSIONS, Symbol, TypeConstraint};
use crate::syntax::Expr;

impl TypeConstraint {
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

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::String | Self::Number | Self::Bool)
    }

    /// The type of the values inside all its lists, sets and maps.
    fn innermost(&self) -> &Self {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => element.innermost(),
            _ => self,
        }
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
pub(crate) fn convert(value: &Constant, constraint: &Arc<TypeConstraint>) -> Constant {
    let convert_all = |parts: &mut dyn Iterator<Item = &Constant>, element: &Arc<TypeConstraint>| {
        let converted = parts.map(|part| convert(part, element)).collect();
        if *element.innermost() == TypeConstraint::Any { unified(converted) } else { converted }
    };
    let converted = match (&**constraint, value) {
        (TypeConstraint::Any, _) | (_, Constant::Null | Constant::Unknown) => Some(value.clone()),
        (_, Constant::Symbol(Symbol { own_type: Some(own), .. })) if own.is_scalar() && !constraint.is_scalar() => None,
        (_, Constant::Symbol(symbol)) => Some(Constant::Symbol(convert_symbol(symbol, constraint))),
        (TypeConstraint::String, _) => value.to_text().map(Constant::String),
        (TypeConstraint::Number, _) => value.to_number().map(Constant::Number),
        (TypeConstraint::Bool, _) => value.to_bool().map(Constant::Bool),
        (TypeConstraint::List(element), Constant::List(elements) | Constant::Set(elements)) => {
            Some(Constant::List(convert_all(&mut elements.iter(), element).into()))
        }
        (TypeConstraint::Set(element), Constant::List(elements) | Constant::Set(elements)) => {
            Some(Constant::set_of(convert_all(&mut elements.iter(), element)))
        }
        (TypeConstraint::Tuple(types), Constant::List(elements)) if types.len() == elements.len() => {
            Some(Constant::List(elements.iter().zip(types).map(|(part, part_type)| convert(part, part_type)).collect()))
        }
        (TypeConstraint::Map(element), Constant::Map(entries)) => {
            Some(Constant::map_of(entries.keys().cloned().zip(convert_all(&mut entries.values(), element))))
        }
        (TypeConstraint::Object(attributes), Constant::Map(entries)) => to_object(entries, attributes),
        _ => None,
    };
    converted.unwrap_or(Constant::Unknown)
}

/// `80` and `"80"` are one value to a provider, and two to `==` and to `jsonencode`.
fn convert_scalars(symbol: &Symbol, constraint: &Arc<TypeConstraint>) -> Option<Symbol> {
    let [as_string, as_number, as_bool] = SCALAR_CONVERSIONS;
    let operation = match constraint.innermost() {
        wanted if wanted == symbol.own_type.as_ref()?.innermost() => return None,
        TypeConstraint::String => as_string,
        TypeConstraint::Number => as_number,
        TypeConstraint::Bool => as_bool,
        _ => return None,
    };
    let mut converted = Symbol::made(operation, &Constant::Symbol(symbol.clone()), symbol.presence);
    converted.own_type = Some(constraint.clone());
    Some(converted)
}

fn convert_symbol(symbol: &Symbol, constraint: &Arc<TypeConstraint>) -> Symbol {
    let with_other_scalars = convert_scalars(symbol, constraint);
    let symbol = with_other_scalars.as_ref().unwrap_or(symbol);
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
            let mut either = Symbol::new(("default", symbol, default), Presence::MayBeNull);
            either.own_type.clone_from(&symbol.own_type);
            Constant::Symbol(either)
        }
        _ => given,
    }
}

/// The elements of one collection have one type, and so have the results of a conditional. So numbers and bools beside
/// a string become strings, also inside objects and tuples.
pub(super) fn unified(mut values: Vec<Constant>) -> Vec<Constant> {
    if values.len() > 1 && values.iter().any(may_become_text) {
        unify(values.iter_mut().collect());
    }
    values
}

/// It is, or holds, a number or a bool.
pub(super) fn may_become_text(value: &Constant) -> bool {
    match value {
        Constant::Number(_) | Constant::Bool(_) => true,
        Constant::Symbol(symbol) => {
            matches!(symbol.own_type.as_deref(), Some(TypeConstraint::Number | TypeConstraint::Bool))
        }
        Constant::List(elements) => elements.iter().any(may_become_text),
        Constant::Map(entries) => entries.values().any(may_become_text),
        _ => false,
    }
}

fn unify(values: Vec<&mut Constant>) {
    let is_text = |value: &&mut Constant| match value {
        Constant::Symbol(symbol) => symbol.own_type.as_deref() == Some(&TypeConstraint::String),
        _ => matches!(value, Constant::String(_)),
    };
    let text = values.iter().any(is_text).then(|| Arc::new(TypeConstraint::String));
    // For each object or tuple, its parts by their keys or positions.
    let mut wholes: Vec<Vec<(Constant, &mut Constant)>> = Vec::new();
    for value in values {
        match value {
            Constant::List(elements) => wholes.push((0..).map(Constant::Number).zip(Arc::make_mut(elements)).collect()),
            Constant::Map(entries) => {
                let parts = Arc::make_mut(entries).iter_mut();
                wholes.push(parts.map(|(key, part)| (Constant::String(key.clone()), part)).collect());
            }
            _ if let Some(text) = text.as_ref().filter(|_| may_become_text(value)) => *value = convert(value, text),
            _ => {}
        }
    }
    let has_same_keys = |pair: &[Vec<(Constant, &mut Constant)>]| {
        pair[0].iter().map(|(key, _)| key).eq(pair[1].iter().map(|(key, _)| key))
    };
    match wholes.len() {
        0 | 1 => {}
        _ if wholes.windows(2).all(has_same_keys) => {
            let mut by_key: BTreeMap<Constant, Vec<&mut Constant>> = BTreeMap::new();
            wholes.into_iter().flatten().for_each(|(key, part)| by_key.entry(key).or_default().push(part));
            by_key.into_values().for_each(unify);
        }
        // Only a map or a list can hold them all, so all their parts have one type.
        _ => unify(wholes.into_iter().flatten().map(|(_, part)| part).collect()),
    }
}
