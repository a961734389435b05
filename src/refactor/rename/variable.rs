//! Has all that sets a variable follow its new name.

use crate::module::{Input, Module, Setter, TestFile, UnclearInput};
use crate::refactor::{Change, Obstacle, Outcome};
use crate::rewrite;
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::{Fix, Location};

pub(super) fn follow(module: Module<'_>, old: &str, new: &str, change: &mut Change) -> Outcome {
    let at = change.span;
    let refuse = |location: Location, why: &str| {
        let message = format!("`var.{old}` cannot become `var.{new}`: {location} {why}");
        Err(Obstacle::new(at, message, "Choose another name, or change that first."))
    };
    // A value under the new name has had no effect on this module so far, and would start to.
    if let Some(idle) = module.inputs(new).iter().find(|input| copy_of(module, input.item, old).is_none()) {
        return refuse(module.location(idle.item), &format!("sets `{new}` already"));
    }
    if let Some(location) = module.indirect_inputs(new).next() {
        return refuse(location.clone(), &format!("sets `{new}` already"));
    }

    let mut kept = Vec::new();
    for input in module.inputs(old) {
        let (file, location) = (module.file_of(input.item), module.location(input.item));
        if input.setter == Setter::Call && !input.shared_with.is_empty() {
            return refuse(location, "is in a linked file, where the same call leads to another module too");
        }
        if input.shared_with.iter().any(Option::is_none) {
            let message = format!("{location} now passes `{new}` to a module that cannot be read too");
            change.add_step(input.item, message, "Check that it has no variable of that name.");
        }
        if copy_of(module, input.item, new).is_some() {
            if !is_needed_by_others(&input, old) {
                change.fix.add(rewrite::remove_item(file, input.item));
            }
        } else if let Some(other) = input.shared_with.iter().flatten().find(|other| other.declares_variable(new)) {
            return refuse(location, &format!("also serves the module in {}, which has its own `{new}`", other.name()));
        } else if is_needed_by_others(&input, old) {
            change.fix.add(rewrite::copy_under_name(file, input.item, new));
            kept.push(location);
        } else {
            change.fix.add(rewrite::rename(&input.item.key(), new));
        }
    }
    for test in module.test_files() {
        change.fix.add(follow_in_test(module, test, old, new));
    }

    report_unclear_inputs(module, old, change);
    report_values_that_would_apply(module, new, change);
    change.add_note(format!("Callers in other repositories, `-var` flags and `TF_VAR_{old}` must follow."));
    if !kept.is_empty() {
        let kept = Location::list(kept);
        change.add_note(format!("Other modules need `{old}`, so it stays beside the new name at {kept}."));
    }
    Ok(())
}

fn is_needed_by_others(input: &Input<'_>, name: &str) -> bool {
    input.shared_with.iter().any(|other| other.is_none_or(|other| other.declares_variable(name)))
}

fn report_unclear_inputs(module: Module<'_>, old: &str, change: &mut Change) {
    for alike in module.unclear_inputs(old).chunk_by(|a, b| a.0 == b.0) {
        let places = Location::list(alike.iter().map(|(_, location)| location.clone()));
        let (message, help) = explain(alike[0].0, &places, old);
        change.add_step(change.span, message, help);
    }
    let reads = if module.units().next().is_some() { module.reads_of_input(old) } else { Vec::new() };
    if !reads.is_empty() {
        let message = format!("`inputs.{old}` is read at {}", Location::list(reads));
        change.add_step(change.span, message, "Where that is this module's input, rename it.");
    }
}

/// Terraform ignores an environment variable or a value in a file until a variable has its name.
fn report_values_that_would_apply(module: Module<'_>, new: &str, change: &mut Change) {
    let mut places = module.unclear_inputs(new);
    // What may hold any name has been reported for the old one.
    places.retain(|(why, place)| {
        matches!(why, UnclearInput::Flag | UnclearInput::LooseFile | UnclearInput::Indirect)
            && place.written_text().trim_start_matches("TF_VAR_").trim_start_matches('"').starts_with(new)
    });
    if !places.is_empty() {
        let places = Location::list(places.into_iter().map(|(_, place)| place));
        let help = "If that reaches this module, the value starts to apply. Check that it is the right one.";
        change.add_step(change.span, format!("`{new}` is set at {places} already"), help);
    }
}

fn explain(why: UnclearInput, places: &str, old: &str) -> (String, &'static str) {
    match why {
        UnclearInput::Indirect => (
            format!("inputs that tfmod cannot rewrite come from {places}, and may hold the key `{old}`"),
            "If they do, rename it: Terragrunt ignores an input that no variable takes.",
        ),
        UnclearInput::Flag => {
            (format!("a flag or an environment variable sets `{old}` at {places}"), "Rename it there.")
        }
        UnclearInput::OtherSource => (
            format!("`{old}` is set at {places}, for a `source` that may be this module or a release of it"),
            "Rename it once that source has this change. Terragrunt would ignore an input that no variable takes.",
        ),
        UnclearInput::LooseFile => (
            format!("`{old}` is set at {places}, in a variable file outside this module"),
            "If `-var-file` passes that to this module, rename it there: otherwise the default would apply.",
        ),
        UnclearInput::Override => (format!("Terragrunt adds another `var.{old}` from {places}"), "Rename it there."),
        UnclearInput::Unparsed => (format!("`{old}` stands in {places}, which does not parse"), "Rename it there."),
    }
}

/// The same value under the name `other` beside an item, as a rename in another module leaves it.
fn copy_of<'a>(module: Module<'a>, item: &Item<'_>, other: &str) -> Option<&'a Item<'a>> {
    module.siblings(item).iter().find(|sibling| sibling.name() == other && sibling.value.text == item.value.text)
}

/// A test file's own `var.NAME` is what it or the command line sets, for whichever module a run has.
fn follow_in_test(module: Module<'_>, test: TestFile<'_>, old: &str, new: &str) -> Fix {
    let is_needed_by = |other: Module<'_>| other.id != module.id && other.declares_variable(old);
    if test.runs().any(|(_, tested)| tested.is_none_or(is_needed_by)) {
        return Fix::default();
    }
    let body = test.file.body();
    let references = body.descendants().filter_map(Node::expr).filter_map(Expr::as_reference);
    let mut fix: Fix = references
        .filter(|reference| reference.target == Target::Variable(old))
        .map(|reference| Fix::replace(reference.expr.span.through(reference.name.span), format!("var.{new}")))
        .collect();
    let declared = body.all("variable").filter(|block| block.label(0) == Some(old)).map(|block| &block.labels[0]);
    fix.add(declared.map(|label| rewrite::rename(label, new)).collect());
    let set = test.runs().flat_map(|(run, _)| run.all("variables")).flat_map(|block| block.all(old));
    fix.add(set.map(|input| rewrite::rename(&input.key(), new)).collect());
    fix
}
