//! What the condition of a `count` must be like, and what is known about its value.

use crate::module::Module;
use crate::refactor::expressions::undeclared;
use crate::refactor::{Change, Obstacle, Outcome};
use crate::semantic::Kinds;
use crate::syntax::{Expr, ExprKind, Item, Target};
use crate::text::Span;

/// Refuses a condition that Terraform could not work out when it plans the block.
pub(super) fn check_usable<'a>(module: Module<'a>, block: &Item<'_>, condition: &'a Expr<'a>) -> Outcome {
    let refuse = |why: String, help: &str| Err(Obstacle::new(block.header(), format!("the condition {why}"), help));
    let mut named = Vec::new();
    for part in condition.descendants() {
        if let Some(missing) = undeclared(module, part) {
            return refuse(format!("reads `{missing}`, which the module does not declare"), "Declare it first.");
        }
        if matches!(part.as_traversal(), Some(("count" | "each" | "self", _))) && !part.is_bound() {
            return refuse(format!("reads `{}`, which has no value in `count`", part.text), "Choose another.");
        }
        named.extend(part.as_reference().map(|reference| reference.target));
    }
    let kinds = module.kinds(condition);
    if matches!(condition.kind, ExprKind::Name) || !kinds.intersects(Kinds::BOOL | Kinds::STRING | Kinds::UNKNOWN) {
        return refuse("is not true or false".to_owned(), "Give one such as `var.enabled` or `var.size > 0`.");
    }
    if module.may_be_null(condition) {
        return refuse("may be null, which `count` refuses".to_owned(), "Compare it, as in `var.enabled == true`.");
    }
    if module.is_ephemeral(condition) {
        return refuse("is ephemeral, which `count` refuses".to_owned(), "Choose another.");
    }
    let mut read: Vec<Target<'_>> = module.read_by(&named).into_keys().chain(named.iter().copied()).collect();
    read.sort();
    if let Some(late) = read.into_iter().find(|&other| other.has_state() || Some(other) == block.target()) {
        let help = "Choose one that is made of variables and local values.";
        return refuse(format!("depends on `{late}`, and must be known before anything is applied"), help);
    }
    Ok(())
}

/// The plan is empty only where the condition has the `wanted` value. `otherwise` says what happens elsewhere.
pub(super) fn check_holds<'a>(
    module: Module<'a>,
    condition: &'a Expr<'a>,
    wanted: bool,
    otherwise: &str,
    change: &mut Change,
) -> Outcome {
    let possibilities = module.constants(condition);
    let values: Vec<Option<bool>> = possibilities.all.iter().map(|possible| possible.value.to_bool()).collect();
    let text = condition.text;
    if values.contains(&Some(!wanted)) {
        let message = format!("`{text}` is {} for a user of this module, where {otherwise}", !wanted);
        let help = format!("Make it {wanted} everywhere first. A plan then shows this change by itself.");
        return Err(Obstacle::new(change.span, message, help));
    }
    if values.is_empty() || values.contains(&None) {
        let message = format!("the code does not show that `{text}` is {wanted}");
        change.add_step(change.span, message, format!("Check that it is: where it is not, {otherwise}."));
    } else if possibilities.open_variable.is_some_and(|variable| is_of_called_module(module, variable)) {
        let message = format!("callers in other repositories may make `{text}` {}, where {otherwise}", !wanted);
        change.add_step(change.span, message, "Release this as a breaking change if they do.");
    } else if possibilities.open_variable.is_some() {
        change.add_note(format!("Where a flag or another repository makes `{text}` {}, {otherwise}.", !wanted));
    }
    Ok(())
}

/// Only examples call the module that declares the variable, or it would not be open.
fn is_of_called_module(module: Module<'_>, variable: Span) -> bool {
    let project = module.project();
    project.holders(variable.file).iter().any(|&holder| project.module(holder).has_known_caller())
}
