//! What Terraform does not allow to cross into another module.

use super::selection::{Crossing, MovedBlocks};
use crate::module::Module;
use crate::refactor::{Obstacle, Outcome, history};
use crate::semantic::Purpose;
use crate::syntax::{Expr, ExprKind, Item, Node, StepKind, Target};

const BY_HAND: &str = "Make the change by hand.";
const TOGETHER: &str = "Move both together, or neither.";

pub(super) fn check_name_is_free(module: Module<'_>, call: Target<'_>) -> Outcome {
    if let Some(taken) = module.declaration(call) {
        let help = "Choose a folder with another name.";
        return Err(Obstacle::new(taken.header(), format!("the name `{call}` is taken"), help));
    }
    if let Some((taken, file)) = module.added_declarations(call).first().zip(module.configuration().next()) {
        let message = format!("the name `{call}` is taken by code that Terragrunt adds from {taken}");
        return Err(Obstacle::new(file.span(), message, "Choose a folder with another name."));
    }
    history::check_unused(module, call)
}

pub(super) fn check_blocks(selection: &MovedBlocks<'_>) -> Outcome {
    let module = selection.module;
    for &block in &selection.items {
        if !module.programs().iter().all(|&program| module.is_read_by(module.file_of(block), program)) {
            let message = "only one of Terraform and OpenTofu reads this block";
            return Err(Obstacle::new(block.header(), message, "Move it by hand."));
        }
        if let Some(computed) = source_arguments(block).find(|value| value.as_string().is_none()) {
            let message = "this call's `source` or `version` is computed, and might name another module after a move";
            return Err(Obstacle::new(computed, message, BY_HAND));
        }
        if let Some(instance) = provider_choices(block).find(|choice| picks_instance(choice)) {
            let message = "OpenTofu cannot pass the instances of a provider with `for_each` on to a module";
            return Err(Obstacle::new(instance, message, BY_HAND));
        }
    }
    check_early_values(selection)
}

fn source_arguments<'a>(block: &'a Item<'a>) -> impl Iterator<Item = &'a Expr<'a>> {
    let names = if block.name() == "module" { &["source", "version"][..] } else { &[] };
    names.iter().filter_map(|name| block.value_of(name))
}

fn provider_choices<'a>(block: &'a Item<'a>) -> impl Iterator<Item = &'a Expr<'a>> {
    let is_local = block.name() == "locals" || !block.is_block();
    let passed = block.all("providers").flat_map(Item::items).map(|entry| &entry.value);
    block.value_of("provider").into_iter().chain(passed).filter(move |_| !is_local)
}

fn picks_instance(choice: &Expr<'_>) -> bool {
    matches!(choice.kind, ExprKind::Access(_, steps) if steps.iter().any(|step| matches!(step.kind, StepKind::Index(_))))
}

/// Some values are worked out before any module is loaded, so they cannot read an output.
fn check_early_values(selection: &MovedBlocks<'_>) -> Outcome {
    let module = selection.module;
    for reference in module.early_references() {
        let mut needed = module.read_by(&[reference.target]).into_keys().chain([reference.target]);
        if let Some(moved) = needed.find(|&target| selection.moves(target)) {
            let message = format!("`{moved}` cannot move, as this needs it before any module is loaded");
            return Err(Obstacle::new(reference.expr, message, "Leave it where it is."));
        }
    }
    Ok(())
}

pub(super) fn check_crossing(module: Module<'_>, crossing: Crossing<'_>) -> Outcome {
    let argument = match crossing.purpose {
        Purpose::ReplaceTriggeredBy => "`replace_triggered_by`",
        Purpose::TriggeredAction => "an `action_trigger`",
        Purpose::ExpectedFailure => "`expect_failures`",
        _ if module.ancestors(crossing.expr).filter_map(Node::item).any(Item::runs_on_destroy) => {
            "a destroy provisioner"
        }
        _ => return Ok(()),
    };
    let message = format!("`{}` would be in another module, where {argument} cannot reach it", crossing.target);
    Err(Obstacle::new(crossing.expr, message, TOGETHER))
}
