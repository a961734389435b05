//! Finds the variables and the outputs that a release has only renamed.
//!
//! The evidence must be strong, as a wrong rename gives a value to something else. Like names alone are none.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::module::Module;
use crate::semantic::{Constant, Interface, Planned, TypeConstraint, Variable};
use crate::syntax::{BinaryOp, Expr, ExprKind, Node, Target};

/// The new names, by the old ones.
pub(super) type Renames = BTreeMap<Arc<str>, Arc<str>>;

const UNITS: [&[&str]; 14] = [
    &["ms", "millis", "milliseconds"],
    &["sec", "secs", "second", "seconds"],
    &["mins", "minute", "minutes"],
    &["hour", "hours"],
    &["day", "days"],
    &["week", "weeks"],
    &["month", "months"],
    &["year", "years"],
    &["byte", "bytes"],
    &["kb", "kib", "kilobytes"],
    &["mb", "mib", "megabytes"],
    &["gb", "gib", "gigabytes"],
    &["tb", "tib", "terabytes"],
    &["percent", "percentage"],
];
const NEGATIONS: [&str; 12] =
    ["no", "not", "disable", "disabled", "skip", "deny", "block", "without", "exclude", "prevent", "omit", "off"];

/// What a release shows about one of its names.
#[derive(Default)]
struct Profile<'a> {
    name: &'a str,
    description: Option<String>,
    /// The form of each argument that reads a variable, or the form and the value of an output.
    uses: BTreeSet<String>,
    /// The operators that turn its value into another.
    conversions: BTreeSet<String>,
    constraint: Option<&'a TypeConstraint>,
}

pub(super) fn of_variables(old: Module<'_>, new: Module<'_>) -> Renames {
    best_matches(&variables_only_in(old, new), &variables_only_in(new, old))
}

/// The plans are for the same inputs, and name resources alike.
pub(super) fn of_outputs(old: (Module<'_>, &Planned), new: (Module<'_>, &Planned)) -> Renames {
    best_matches(&outputs_only_in(old, new.0), &outputs_only_in(new, old.0))
}

fn variables_only_in<'a>(module: Module<'a>, other: Module<'_>) -> Vec<Profile<'a>> {
    let mut profiles = Vec::new();
    for (name, variable) in Interface::of(module).variables {
        if other.declaration(Target::Variable(name)).is_some() {
            continue;
        }
        let constraint = Variable::values_of(module).get(name).map(|value| &*value.constraint);
        let mut profile = Profile { name, description: words(variable.description), constraint, ..Profile::default() };
        for reference in module.references_to(Target::Variable(name)) {
            let (Some(argument), Some(block)) = (module.owner(reference.expr), module.block_of(reference.expr)) else {
                continue;
            };
            // The name of a block counts only where the other release has that block too.
            let place = match (block.name(), block.target()) {
                ("variable", _) => continue,
                (_, Some(target)) if other.declaration(target).is_some() => target.to_string(),
                ("resource" | "data", _) => block.label(0).unwrap_or_default().to_owned(),
                (keyword, _) => keyword.to_owned(),
            };
            profile.uses.insert(format!("{place} {} {}", argument.name(), form_of(&argument.value, name)));
            profile.conversions.extend(conversion_of(module, reference.expr));
        }
        profiles.push(profile);
    }
    profiles
}

fn outputs_only_in<'a>((module, plan): (Module<'a>, &Planned), other: Module<'_>) -> Vec<Profile<'a>> {
    let mut profiles = Vec::new();
    for (name, output) in Interface::of(module).outputs {
        if other.declaration(Target::Output(name)).is_some() {
            continue;
        }
        let mut profile = Profile { name, description: words(output.description), ..Profile::default() };
        // Many outputs are null or empty where their feature is off, so only a symbol says which one is meant.
        let form = match plan.outputs.get(name) {
            Some(Constant::Symbol(symbol)) => Some(symbol.fingerprint().to_string()),
            _ => output.value.map(|value| value.text.split_whitespace().collect()),
        };
        profile.uses.extend(form);
        profiles.push(profile);
    }
    profiles
}

fn words(description: Option<&Expr<'_>>) -> Option<String> {
    let text = description?.text.to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// The text of an expression with no blanks, with `@` for the variable, and with `_` for other variables and locals.
fn form_of<'a>(expr: &'a Expr<'a>, variable: &str) -> String {
    let (mut form, mut done) = (String::new(), expr.span.head());
    for reference in expr.descendants().filter_map(Expr::as_reference) {
        let mark = match reference.target {
            Target::Variable(name) if name == variable => "@",
            Target::Variable(_) | Target::Local(_) => "_",
            _ => continue,
        };
        if reference.expr.span.start() >= done.end() {
            form += expr.slice(done.gap_to(reference.expr.span));
            form += mark;
            done = reference.name.span;
        }
    }
    form += expr.slice(done.gap_to(expr.span.tail()));
    form.split_whitespace().collect()
}

fn conversion_of(module: Module<'_>, read: &Expr<'_>) -> Option<String> {
    let Node::Expr(parent) = module.parent(read)? else { return None };
    match &parent.kind {
        ExprKind::Unary(op, _) => Some(format!("{op:?}")),
        ExprKind::Binary(
            op @ (BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Add | BinaryOp::Subtract),
            operands,
        ) => Some(format!("{op:?} {:?}", operands.iter().find_map(Expr::as_number))),
        _ => None,
    }
}

/// Pairs the names that are each other's one best match.
fn best_matches(removed: &[Profile<'_>], added: &[Profile<'_>]) -> Renames {
    let scores: Vec<Vec<u32>> =
        removed.iter().map(|old| added.iter().map(|new| evidence(old, new)).collect()).collect();
    let mut renames = Renames::new();
    for (old, row) in removed.iter().zip(&scores) {
        for (column, (new, &score)) in added.iter().zip(row).enumerate() {
            let rivals = row.iter().chain(scores.iter().map(|other| &other[column])).filter(|other| **other >= score);
            // The pair itself is counted once in its row and once in its column.
            if score > 0 && rivals.count() == 2 {
                renames.insert(old.name.into(), new.name.into());
            }
        }
    }
    renames
}

/// 0 where the evidence is not strong enough.
fn evidence(old: &Profile<'_>, new: &Profile<'_>) -> u32 {
    let has_same_uses = !old.uses.is_empty() && old.uses == new.uses;
    let shares_a_use = !old.uses.is_disjoint(&new.uses);
    let has_same_description = old.description.is_some() && old.description == new.description;
    let (old_words, new_words) = (words_in(old.name), words_in(new.name));
    let extends_name = old_words.is_subset(&new_words) || new_words.is_subset(&old_words);

    let takes_other_values = old.constraint.zip(new.constraint).is_some_and(|(old, new)| !are_compatible(old, new));
    let means_something_else = old.conversions != new.conversions || names_disagree(old.name, new.name);
    if takes_other_values || (means_something_else && !has_same_uses) {
        return 0;
    }
    if !(has_same_uses || has_same_description || (shares_a_use && extends_name)) {
        return 0;
    }
    8 * u32::from(has_same_uses)
        + 6 * u32::from(has_same_description)
        + 2 * u32::from(shares_a_use)
        + u32::from(extends_name)
}

fn words_in(name: &str) -> BTreeSet<&str> {
    name.split(['_', '-']).collect()
}

/// The names have different units, or only one of them is a negation.
pub(super) fn names_disagree(old: &str, new: &str) -> bool {
    let unit =
        |name: &str| UNITS.iter().position(|spellings| words_in(name).iter().any(|word| spellings.contains(word)));
    let is_negated = |name: &str| words_in(name).iter().any(|word| NEGATIONS.contains(word));
    unit(old).zip(unit(new)).is_some_and(|(old, new)| old != new) || is_negated(old) != is_negated(new)
}

/// Some values are of both types.
fn are_compatible(old: &TypeConstraint, new: &TypeConstraint) -> bool {
    matches!(
        (old, new),
        (TypeConstraint::Any, _)
            | (_, TypeConstraint::Any)
            | (TypeConstraint::Bool, TypeConstraint::Bool)
            | (TypeConstraint::String | TypeConstraint::Number, TypeConstraint::String | TypeConstraint::Number)
            | (
                TypeConstraint::List(_) | TypeConstraint::Set(_) | TypeConstraint::Tuple(_),
                TypeConstraint::List(_) | TypeConstraint::Set(_) | TypeConstraint::Tuple(_)
            )
            | (TypeConstraint::Map(_) | TypeConstraint::Object(_), TypeConstraint::Map(_) | TypeConstraint::Object(_))
    )
}
