//! Terraform's operators and functions, on constants. `None` stands for a result that is not known.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant::{Constant, Presence};
use super::conversion::unified;
use super::parts::{first_that_works, part_of};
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
                (Some(_), None) if matches!(right, Constant::Symbol(_)) => right.clone(),
                (None, Some(_)) if matches!(left, Constant::Symbol(_)) => left.clone(),
                _ => return None,
            }
        }
        BinaryOp::Equal | BinaryOp::NotEqual => match (are_equal(left, right), left, right) {
            (Some(is_equal), ..) => Constant::Bool(is_equal == (op == BinaryOp::Equal)),
            (None, Constant::Symbol(symbol), Constant::Null) | (None, Constant::Null, Constant::Symbol(symbol)) => {
                Constant::symbol((sign_of(op), "null", symbol.unconverted()), Presence::MayFail)
            }
            _ => return None,
        },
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

pub(super) fn sign_of(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Or => "||",
        BinaryOp::And => "&&",
        BinaryOp::Equal => "==",
        BinaryOp::NotEqual => "!=",
        BinaryOp::Less => "<",
        BinaryOp::LessOrEqual => "<=",
        BinaryOp::Greater => ">",
        BinaryOp::GreaterOrEqual => ">=",
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::Remainder => "%",
    }
}

/// Collections are equal only if their types are too, and a constant does not tell a list from a tuple.
fn are_equal(left: &Constant, right: &Constant) -> Option<bool> {
    let is_collection = |value: &Constant| matches!(value, Constant::List(_) | Constant::Set(_) | Constant::Map(_));
    match (left, right) {
        (Constant::Unknown | Constant::Error, _) | (_, Constant::Unknown | Constant::Error) => None,
        (Constant::Symbol(symbol), other) | (other, Constant::Symbol(symbol)) => {
            (symbol.presence.is_sure() && is_blank(other) == Some(true)).then_some(false)
        }
        _ if is_collection(left) && is_collection(right) => None,
        _ => Some(left == right),
    }
}

/// Whether it is null or the empty string, which `coalesce` and `compact` pass over.
fn is_blank(value: &Constant) -> Option<bool> {
    match value {
        Constant::Null => Some(true),
        Constant::String(text) => Some(text.is_empty()),
        Constant::Symbol(symbol) => (symbol.presence.is_sure()).then_some(false),
        Constant::Unknown | Constant::Error => None,
        _ => Some(false),
    }
}

pub(super) fn may_fail(value: &Constant) -> bool {
    matches!(value, Constant::Symbol(symbol) if symbol.presence.may_fail())
}

/// A call whose last argument is followed by `...`.
pub(super) fn call_expanding(function: &str, args: &[Constant]) -> Option<Constant> {
    let (last, first) = args.split_last()?;
    call(function, &[first, last.elements()?].concat())
}

pub(super) fn call(function: &str, args: &[Constant]) -> Option<Constant> {
    match (function, args) {
        ("try", _) => first_that_works(args),
        ("can", [Constant::Unknown]) => None,
        ("can", [Constant::Symbol(symbol)]) if symbol.presence.may_fail() => None,
        ("can", [value]) => (!value.has_gaps() || *value == Constant::Error).then(|| Constant::Bool(!value.has_gaps())),
        _ if args.contains(&Constant::Error) => Some(Constant::Error),
        _ => of_collections(function, args).or_else(|| of_lists(function, args)).or_else(|| of_scalars(function, args)),
    }
}

fn of_collections(function: &str, args: &[Constant]) -> Option<Constant> {
    Some(match (function, args) {
        ("length" | "keys" | "values" | "lookup" | "element", [Constant::Null, ..]) => Constant::Error,
        ("length" | "keys", [Constant::Symbol(symbol)]) => {
            Constant::symbol((function, symbol.unconverted()), Presence::MayFail)
        }
        ("length", [Constant::Map(entries)]) => Constant::Number(entries.len().try_into().ok()?),
        ("length", [Constant::String(text)]) if text.is_ascii() => Constant::Number(text.len().try_into().ok()?),
        ("length", [collection]) => Constant::Number(collection.elements()?.len().try_into().ok()?),
        ("keys", [Constant::Map(entries)]) => Constant::List(entries.keys().cloned().map(Constant::String).collect()),
        ("values", [Constant::Map(entries)]) => Constant::List(entries.values().cloned().collect()),
        ("lookup", [map @ (Constant::Map(_) | Constant::Symbol(_)), key, default @ ..]) => {
            first_that_works(&[&[part_of(map, key)?], default].concat())?
        }
        ("tomap", [Constant::Map(entries)]) => {
            Constant::map_of(entries.keys().cloned().zip(unified(entries.values().cloned().collect())))
        }
        ("zipmap", [keys, values]) if keys.elements()?.len() == values.elements()?.len() => {
            Constant::map_of(texts_of(keys)?.into_iter().zip(values.elements()?.iter().cloned()))
        }
        ("merge", maps) => merge(maps)?,
        _ => return None,
    })
}

fn merge(maps: &[Constant]) -> Option<Constant> {
    let is_empty =
        |map: &&Constant| **map == Constant::Null || matches!(map, Constant::Map(entries) if entries.is_empty());
    let filled: Vec<&Constant> = maps.iter().filter(|map| !is_empty(map)).collect();
    // Neighbours that are known become one, so that it does not matter how they were split up.
    let mut parts: Vec<Constant> = Vec::new();
    for map in filled {
        match (parts.last_mut(), map) {
            (Some(Constant::Map(merged)), Constant::Map(entries)) => {
                Arc::make_mut(merged).extend(entries.iter().map(|(key, value)| (key.clone(), value.clone())));
            }
            (_, Constant::Map(_) | Constant::Symbol(_)) => parts.push(map.clone()),
            _ => return None,
        }
    }
    match &parts[..] {
        [] => Some(Constant::Map(Arc::new(BTreeMap::new()))),
        [only] => Some(only.clone()),
        _ if parts.iter().any(Constant::has_gaps) => None,
        _ => Some(Constant::symbol(("merge", parts), Presence::MayBeNull)),
    }
}

fn of_lists(function: &str, args: &[Constant]) -> Option<Constant> {
    Some(match (function, args) {
        ("tolist", [collection]) => Constant::List(unified(collection.elements()?.to_vec()).into()),
        ("toset", [collection]) => Constant::set_of(unified(collection.elements()?.to_vec())),
        ("concat", [only @ Constant::Symbol(_), empty] | [empty, only @ Constant::Symbol(_)])
            if empty.elements().is_some_and(<[Constant]>::is_empty) =>
        {
            only.clone()
        }
        ("concat", lists) => {
            let lists: Option<Vec<&[Constant]>> = lists.iter().map(Constant::elements).collect();
            let joined = lists?.concat();
            // Lists of numbers and of strings give a list of strings, and tuples keep both. A constant does not tell which.
            let is_text = |element: &Constant| matches!(element, Constant::String(_));
            let is_other_scalar = |element: &Constant| matches!(element, Constant::Number(_) | Constant::Bool(_));
            if joined.iter().any(is_text) && joined.iter().any(is_other_scalar) {
                return None;
            }
            Constant::List(joined.into())
        }
        ("sort", [list]) => {
            let mut texts = texts_of(list)?;
            texts.sort();
            Constant::List(texts.into_iter().map(Constant::String).collect())
        }
        ("element", [Constant::List(elements), _]) if elements.is_empty() => Constant::Error,
        ("element", [Constant::List(elements), index]) => {
            elements[usize::try_from(index.to_number()?).ok()? % elements.len()].clone()
        }
        ("one", [collection]) => match collection.elements()? {
            [] => Constant::Null,
            [only] => only.clone(),
            _ => Constant::Error,
        },
        ("contains", [list, wanted]) => {
            let answers: Vec<Option<bool>> =
                list.elements()?.iter().map(|element| are_equal(element, wanted)).collect();
            let is_found = answers.contains(&Some(true));
            (is_found || !answers.contains(&None)).then_some(Constant::Bool(is_found))?
        }
        ("compact", [list]) => {
            let mut kept = Vec::new();
            for element in list.elements()? {
                if !is_blank(element)? {
                    kept.push(element.to_text().map_or_else(|| element.clone(), Constant::String));
                }
            }
            Constant::List(kept.into())
        }
        ("distinct", [list]) if !list.has_gaps() => {
            let mut seen = std::collections::BTreeSet::new();
            let elements = unified(list.elements()?.to_vec());
            Constant::List(elements.iter().filter(|element| seen.insert(*element)).cloned().collect())
        }
        ("flatten", [list]) => {
            let mut flat = Vec::new();
            flatten(list.elements()?, &mut flat)?;
            Constant::List(flat.into())
        }
        ("coalescelist", lists) => {
            for list in lists.iter().filter(|list| **list != Constant::Null) {
                if !list.elements()?.is_empty() {
                    return Some(list.clone());
                }
            }
            Constant::Error
        }
        ("slice", [Constant::List(elements), start, end]) => {
            let range = usize::try_from(start.to_number()?).ok()?..usize::try_from(end.to_number()?).ok()?;
            elements.get(range).map_or(Constant::Error, |part| Constant::List(part.into()))
        }
        ("range", [end]) if (0..=1024).contains(&end.to_number()?) => {
            Constant::List((0..end.to_number()?).map(Constant::Number).collect())
        }
        ("alltrue" | "anytrue", [list]) => {
            let decisive = function == "anytrue";
            let flags: Vec<Option<bool>> = list.elements()?.iter().map(Constant::to_bool).collect();
            let is_decided = flags.contains(&Some(decisive));
            (is_decided || !flags.contains(&None)).then_some(Constant::Bool(is_decided == decisive))?
        }
        _ => return None,
    })
}

/// `None` where an element may or may not be a list.
fn flatten(elements: &[Constant], flat: &mut Vec<Constant>) -> Option<()> {
    for element in elements {
        match element {
            Constant::List(inner) | Constant::Set(inner) => flatten(inner, flat)?,
            Constant::Unknown | Constant::Symbol(_) => return None,
            _ => flat.push(element.clone()),
        }
    }
    Some(())
}

fn of_scalars(function: &str, args: &[Constant]) -> Option<Constant> {
    let text = |text: &str| Constant::String(text.into());
    Some(match (function, args) {
        ("coalesce", values) => {
            let values = unified(values.to_vec());
            let left: Vec<&Constant> = values.iter().filter(|value| is_blank(value) != Some(true)).collect();
            match left[..] {
                [] => Constant::Error,
                [first, ..] if is_blank(first) == Some(false) => first.clone(),
                _ if values.iter().any(Constant::has_gaps) => return None,
                [Constant::Symbol(only)] => {
                    let mut given = only.clone();
                    given.presence = Presence::SureUnlessFailing;
                    Constant::Symbol(given)
                }
                _ => {
                    let is_safe = left.iter().any(|value| is_blank(value) == Some(false))
                        && !left.iter().any(|value| may_fail(value));
                    Constant::symbol(
                        ("coalesce", left),
                        if is_safe { Presence::Sure } else { Presence::SureUnlessFailing },
                    )
                }
            }
        }
        ("nonsensitive", [value]) => value.clone(),
        ("jsondecode", [Constant::Symbol(encoded)]) => encoded.made_by("jsonencode")?.clone(),
        ("jsondecode", [Constant::Null | Constant::List(_) | Constant::Set(_) | Constant::Map(_)]) => Constant::Error,
        ("tostring" | "tonumber" | "tobool", [Constant::Null]) => Constant::Null,
        ("tostring", [value]) => Constant::String(value.to_text()?),
        ("tonumber", [value]) => Constant::Number(value.to_number()?),
        ("tobool", [value]) => Constant::Bool(value.to_bool()?),
        ("max", numbers) => Constant::Number(numbers_of(numbers)?.into_iter().max()?),
        ("min", numbers) => Constant::Number(numbers_of(numbers)?.into_iter().min()?),
        ("join", [separator, list]) => match list.elements()? {
            [only @ Constant::Symbol(_)] => only.clone(),
            _ => Constant::String(texts_of(list)?.join(&separator.to_text()?).into()),
        },
        ("split", [separator, whole]) if !separator.to_text()?.is_empty() => {
            Constant::List(whole.to_text()?.split(&*separator.to_text()?).map(text).collect())
        }
        ("lower", [value]) => text(&value.to_text().filter(|text| text.is_ascii())?.to_lowercase()),
        ("upper", [value]) => text(&value.to_text().filter(|text| text.is_ascii())?.to_uppercase()),
        ("trimspace", [value]) => text(value.to_text()?.trim()),
        ("trimprefix", [value, prefix]) => {
            let value = value.to_text()?;
            text(value.strip_prefix(&*prefix.to_text()?).unwrap_or(&value))
        }
        ("trimsuffix", [value, suffix]) => {
            let value = value.to_text()?;
            text(value.strip_suffix(&*suffix.to_text()?).unwrap_or(&value))
        }
        ("startswith", [value, prefix]) => Constant::Bool(value.to_text()?.starts_with(&*prefix.to_text()?)),
        ("endswith", [value, suffix]) => Constant::Bool(value.to_text()?.ends_with(&*suffix.to_text()?)),
        ("strcontains", [value, part]) => Constant::Bool(value.to_text()?.contains(&*part.to_text()?)),
        // A pattern between slashes is a regular expression.
        ("replace", [value, old, new]) => {
            let is_plain = |old: &str| old.len() == 1 || old.starts_with(|first| first != '/');
            let old = old.to_text().filter(|old| is_plain(old))?;
            text(&value.to_text()?.replace(&*old, &new.to_text()?))
        }
        ("format", [pattern, values @ ..]) => text(&format(&pattern.to_text()?, values)?),
        _ => return None,
    })
}

/// Knows the verbs `%s` and `%d` with no flags.
fn format(pattern: &str, values: &[Constant]) -> Option<String> {
    let mut pieces = pattern.split('%');
    let mut text = pieces.next()?.to_owned();
    let mut values = values.iter();
    for piece in pieces {
        match piece.split_at_checked(1)? {
            ("s", rest) => text += &format!("{}{rest}", values.next()?.to_text()?),
            ("d", rest) => text += &format!("{}{rest}", values.next()?.to_number()?),
            _ => return None,
        }
    }
    values.next().is_none().then_some(text)
}

fn numbers_of(values: &[Constant]) -> Option<Vec<i64>> {
    values.iter().map(Constant::to_number).collect()
}

fn texts_of(list: &Constant) -> Option<Vec<Arc<str>>> {
    list.elements()?.iter().map(Constant::to_text).collect()
}
