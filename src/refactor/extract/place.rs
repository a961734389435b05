//! Which expressions a reference can take the place of.

use crate::module::Module;
use crate::refactor::expressions::Context;
use crate::refactor::{Address, Obstacle, Outcome};
use crate::syntax::{Expr, ExprKind, Item, Node};

/// The one value at an address. `None` where there is none.
pub(crate) fn value_at<'a>(module: Module<'a>, address: &Address) -> Outcome<Option<&'a Expr<'a>>> {
    let found: Vec<_> = module.configuration().flat_map(|file| address.search(file).found).collect();
    match &found[..] {
        [] => Ok(None),
        [only] if only.is_block() => {
            Err(Obstacle::new(only.item.header(), format!("`{address}` is a block"), "Name one of its arguments."))
        }
        [only] => Ok(Some(only.value)),
        [first, second, ..] => {
            let message = format!("`{address}` has a second value, at {}", module.location(second.value));
            let help = "Name one value. Blocks of one type are told apart by number, as in `ingress[1].port`.";
            Err(Obstacle::new(first.value, message, help))
        }
    }
}

pub(super) fn check_takes_reference(module: Module<'_>, expr: &Expr<'_>) -> Outcome {
    match why_no_reference(module, expr) {
        Some(why) => Err(Obstacle::new(expr, format!("this value is not extracted, as {why}"), "Leave it in place.")),
        None => Ok(()),
    }
}

pub(super) fn why_no_reference(module: Module<'_>, expr: &Expr<'_>) -> Option<&'static str> {
    let file = module.file_of(expr);
    if !file.kind.is_configuration() {
        return Some("it is not in one of the module's `.tf` files");
    }
    if !module.programs().iter().all(|&program| module.is_read_by(file, program)) {
        return Some("only one of Terraform and OpenTofu reads its file");
    }
    let items: Vec<&Item<'_>> = module.path_to(expr).filter_map(Node::item).collect();
    let depth = items.iter().take_while(|item| item.is_block()).count();
    let (blocks, Some(argument)) = (&items[..depth], items.get(depth)) else { return Some("it is no value") };
    let is_key = items.last().is_some_and(|item| !item.value.span.contains(expr.span));
    if is_key || matches!(expr.kind, ExprKind::Name) || module.is_type(expr) {
        return Some("it is a name, and no value");
    }
    let names: Vec<&str> = blocks.iter().map(|block| block.name()).collect();
    let is_read_early = matches!(
        (&names[..], argument.name()),
        (["variable" | "terraform" | "removed", ..], _)
            | (["provider"], "alias" | "version")
            | (["output"], "ephemeral" | "deprecated")
            | ([.., "action_trigger"], "actions" | "events")
    );
    if is_read_early || Context::of(file, blocks, argument.name()) != Context::Expression {
        return Some("Terraform takes no variable or local value there");
    }
    let has_destroy_provisioner = blocks.first().is_some_and(|block| block.items().iter().any(Item::runs_on_destroy));
    if blocks.iter().any(|block| block.runs_on_destroy()) || (has_destroy_provisioner && names.contains(&"connection"))
    {
        return Some("a destroy provisioner can read only its own resource");
    }
    None
}

/// The new declaration repeats the value, which may be a secret.
pub(super) fn is_in_secret(module: Module<'_>, expr: &Expr<'_>) -> bool {
    let declaration = module.declaration_holding(expr).and_then(|target| module.declaration(target));
    declaration.or(module.block_of(expr)).is_some_and(|declaration| module.spells_secret(declaration))
}
