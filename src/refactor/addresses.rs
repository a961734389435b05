//! Writes references, and finds the declarations that an operation acts on.

use super::remark::{Obstacle, Outcome};
use crate::module::Module;
use crate::syntax::{Item, Target};
use crate::text::{Fix, Span};

/// Puts `text`, which starts with a reference, in place of `span`, unless a loop there would capture it.
pub(crate) fn write_reference(module: Module<'_>, span: Span, text: &str) -> Outcome<Fix> {
    let root = text.split(['.', '[']).next().unwrap_or_default();
    if module.binds_at(span, root) {
        let message =
            format!("`{text}` cannot be written here, where a loop or a `dynamic` block has a variable `{root}`");
        return Err(Obstacle::new(span, message, "Give that variable another name, and run this again."));
    }
    Ok(Fix::replace(span, text))
}

/// The declarations that are no overrides: one, or one each for Terraform and for OpenTofu.
pub(super) fn base_declarations<'a>(module: Module<'a>, target: Target<'_>) -> Vec<&'a Item<'a>> {
    module.declarations_of(target).filter(|block| !module.file_of(*block).is_override()).collect()
}

/// The only declaration of a target, for an operation that cannot follow it into an override or a twin.
pub(super) fn sole_declaration<'a>(module: Module<'a>, target: Target<'_>) -> Outcome<Option<&'a Item<'a>>> {
    let mut declarations = module.declarations_of(target);
    let (Some(first), second) = (declarations.next(), declarations.next()) else { return Ok(None) };
    if let Some(second) = second {
        let message = format!("`{target}` is also declared in {}", module.file_of(second).source.name);
        return Err(Obstacle::new(first.header(), message, "Join the two declarations, and run this again."));
    }
    if first.name() == "data" && module.owner(first).is_some() {
        let message = format!("`{target}` is part of a `check` block");
        return Err(Obstacle::new(first.header(), message, "Make the change by hand."));
    }
    Ok(Some(first))
}
