//! Terraform's operators and functions, on constants. `None` stands for a result that is not known.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant::Constant;
use super::conversion::unified;
use crate::syntax::{BinaryOp, UnaryOp};

pub(super) fn unary(op: UnaryOp, operand: &Constant) -> Option<Constant> {
    match op {
        UnaryOp::Not => Some(Constant::Bool(!operand.to_bool()?)),
        UnaryOp::Negate => Some(Constant::Number(operand.to_number()?.checked_neg()?)),
    }
}

pub(super) fn binary(op: BinaryOp, left: &Constant, right: &Constant) -> Option<Constant> {
    let numbers = || left.to_number().zip(right.to_number());
    Some(match op {
        // One operand can decide these, whatever the other is.
        BinaryOp::And | BinaryOp::Or => {
            let decisive = op == BinaryOp::Or;
            match (left.to_bool(), right.to_bool()) {
                (Some(flag), _) | (_, Some(flag)) if flag == decisive => Constant::Bool(decisive),
                (Some(_), Some(_)) => Constant::Bool(!decisive),
                _ => return None,
            }
        }
        BinaryOp::Equal => Constant::Bool(are_equal(left, right)?),
        BinaryOp::NotEqual => Constant::Bool(!are_equal(left, right)?),
        BinaryOp::Less => Constant::Bool(numbers().map(|(a, b)| a < b)?),
        BinaryOp::LessOrEqual => Constant::Bool(numbers().map(|(a, b)| a <= b)?),
        BinaryOp::Greater => Constant::Bool(numbers().map(|(a, b)| a > b)?),
        BinaryOp::GreaterOrEqual => Constant::Bool(numbers().map(|(a, b)| a >= b)?),
        BinaryOp::Add => Constant::Number(numbers().and_then(|(a, b)| a.checked_add(b))?),
        BinaryOp::Subtract => Constant::Number(numbers().and_then(|(a, b)| a.checked_sub(b))?),
        BinaryOp::Multiply => Constant::Number(numbers().and_then(|(a, b)| a.checked_mul(b))?),
        BinaryOp::Divide | BinaryOp::Remainder => return None,
    })
}

/// Collections are equal only if their types are too, and a constant does not tell a list from a tuple.
fn are_equal(left: &Constant, right: &Constant) -> Option<bool> {
    let is_collection = |value: &Constant| matches!(value, Constant::List(_) | Constant::Set(_) | Constant::Map(_));
    if *left == Constant::Unknown || *right == Constant::Unknown || (is_collection(left) && is_collection(right)) {
        return None;
    }
    Some(left == right)
}

pub(super) fn call(function: &str, args: &[Constant]) -> Option<Constant> {
    Some(match (function, args) {
        ("length", [Constant::Map(entries)]) => Constant::Number(entries.len().try_into().ok()?),
        ("length", [collection]) => Constant::Number(collection.elements()?.len().try_into().ok()?),
        ("tolist", [collection]) => Constant::List(unified(collection.elements()?.to_vec()).into()),
        ("toset", [collection]) => Constant::set_of(unified(collection.elements()?.to_vec())),
        ("tostring", [value]) => Constant::String(value.to_text()?),
        ("concat", lists) => {
            let lists: Option<Vec<&[Constant]>> = lists.iter().map(Constant::elements).collect();
            Constant::List(lists?.concat().into())
        }
        ("sort", [list]) => {
            let mut texts = texts_of(list)?;
            texts.sort();
            Constant::List(texts.into_iter().map(Constant::String).collect())
        }
        ("keys", [Constant::Map(entries)]) => Constant::List(entries.keys().cloned().map(Constant::String).collect()),
        ("values", [Constant::Map(entries)]) => Constant::List(entries.values().cloned().collect()),
        ("lookup", [Constant::Map(entries), key, default @ ..]) => {
            entries.get(&key.to_text()?).or(default.first())?.clone()
        }
        ("merge", maps) => {
            let mut merged = BTreeMap::new();
            for map in maps.iter().filter(|map| **map != Constant::Null) {
                let Constant::Map(entries) = map else { return None };
                merged.extend(entries.iter().map(|(key, value)| (key.clone(), value.clone())));
            }
            Constant::Map(Arc::new(merged))
        }
        ("join", [separator, list]) => Constant::String(texts_of(list)?.join(&separator.to_text()?).into()),
        _ => return None,
    })
}

fn texts_of(list: &Constant) -> Option<Vec<Arc<str>>> {
    list.elements()?.iter().map(Constant::to_text).collect()
}
