//! Finds what changes a plan though every value stays the same: a mark of `sensitive`, or a tuple that becomes a list.
//!
//! A [`Constant`] shows neither, so these follow from the two declarations of each variable.

use std::collections::BTreeSet;

use super::differences::{OUTPUT, without_keys};
use super::pair::{ComparedPlans, Pair};
use super::paths::{PathStep, type_at};
use super::search::InputSearch;
use crate::semantic::{Constant, PlannedResource, TypeConstraint, Variable, convert};
use crate::syntax::Target;

/// Each is a clause that ends with the address of a resource in the call.
pub(super) fn changes(pair: Pair<'_>, search: &InputSearch<'_>, compared: &ComparedPlans) -> BTreeSet<String> {
    let mut changes = BTreeSet::new();
    for (old_name, old) in Variable::values_of(pair.old.module) {
        let name = search.new_name_of(old_name);
        let Some(new) = Variable::values_of(pair.new.module).get(name) else { continue };
        let value = search.best.inputs.get(name).or(new.default.as_ref());
        let Some(value) = value.filter(|value| **value != Constant::Null) else { continue };
        let converted = convert(value, &new.constraint);

        let was_sensitive = pair.old.module.has_flag(Target::Variable(old_name), "sensitive");
        if was_sensitive != pair.new.module.has_flag(Target::Variable(name), "sensitive") {
            let effect = search.old_effect_of(&[PathStep::Name(name.clone())]).unwrap_or_default();
            let affected = effect.changed.iter().map(|change| &change.address).find(|address| *address != OUTPUT);
            let holder = || resources_holding(compared, &converted).next().map(|(address, _)| address);
            if let Some(address) = affected.or_else(holder) {
                let now = if was_sensitive { "no longer" } else { "now" };
                changes.insert(format!("`{name}` is {now} sensitive, which updates `{}`", without_keys(address)));
            }
        }

        // A provider converts each value to the type of its argument, and Terraform's own resource does not.
        let mut parts = Vec::new();
        retyped_parts(&converted, &old.constraint, &new.constraint, &mut parts);
        for (address, resource) in parts.into_iter().flat_map(|part| resources_holding(compared, part)) {
            if !PlannedResource::converts_values(&resource.kind) && &*resource.kind != "module" {
                changes.insert(format!(
                    "`{name}` has another type, which updates or replaces `{}`",
                    without_keys(address)
                ));
            }
        }
    }
    changes
}

/// The parts of a value that one of the two types makes a list or a map of, and the other leaves a tuple or an object.
fn retyped_parts<'v>(value: &'v Constant, old: &TypeConstraint, new: &TypeConstraint, found: &mut Vec<&'v Constant>) {
    let is_collection =
        |constraint: &TypeConstraint| matches!(constraint, TypeConstraint::List(_) | TypeConstraint::Map(_));
    let parts: Vec<(PathStep, &Constant)> = match value {
        Constant::List(elements) => (0..).map(PathStep::Position).zip(elements.iter()).collect(),
        Constant::Map(entries) => entries.iter().map(|(key, part)| (PathStep::Name(key.clone()), part)).collect(),
        // With `any`, a value keeps the type that the caller gives it.
        Constant::Symbol(symbol)
            if [old, new].contains(&&TypeConstraint::Any) && symbol.own_type.as_deref().is_some_and(is_collection) =>
        {
            return;
        }
        Constant::Symbol(_) => Vec::new(),
        _ => return,
    };
    if is_collection(old) != is_collection(new) {
        found.push(value);
    }
    for (key, part) in parts {
        let step = std::slice::from_ref(&key);
        if let (Some(old), Some(new)) = (type_at(old, step), type_at(new, step)) {
            retyped_parts(part, old, new, found);
        }
    }
}

/// The resources that both releases have, and that hold the value in an argument.
fn resources_holding<'c>(
    compared: &'c ComparedPlans,
    value: &Constant,
) -> impl Iterator<Item = (&'c String, &'c PlannedResource)> {
    let kept = compared.new.resources.iter().filter(|(address, _)| compared.differences.earlier.contains_key(*address));
    kept.filter(move |(_, resource)| resource.arguments.values().any(|argument| holds(argument, value)))
}

fn holds(whole: &Constant, part: &Constant) -> bool {
    match whole {
        _ if whole == part => true,
        Constant::List(elements) | Constant::Set(elements) => elements.iter().any(|element| holds(element, part)),
        Constant::Map(entries) => entries.values().any(|entry| holds(entry, part)),
        _ => false,
    }
}
