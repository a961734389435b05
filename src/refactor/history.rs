//! What a module says about addresses that the state may still hold: `moved` and `removed` blocks.

use super::remark::{Obstacle, Outcome};
use crate::module::{Module, Program, Version};
use crate::rewrite::Block;
use crate::semantic::Purpose;
use crate::syntax::{Expr, Target};
use crate::text::Span;

pub(super) const MOVED_BLOCKS: Version = Version(1, 1, 0);

/// Opens the comment that `remove` leaves in the place of a resource or a call.
const REMOVAL_MARK: &str = "# tfmod-removed: ";

/// The first release that reads a `moved` block between two types.
pub(super) fn moves_between_types(module: Module<'_>) -> Version {
    if module.programs().contains(&Program::OpenTofu) { Version(1, 10, 0) } else { Version(1, 8, 0) }
}

/// The first release that reads a `removed` block with a `lifecycle` in it.
pub(super) fn removed_blocks(module: Module<'_>) -> Version {
    if module.programs().contains(&Program::OpenTofu) { Version(1, 10, 0) } else { Version(1, 7, 0) }
}

pub(super) fn moved_block(from: impl ToString, to: impl ToString) -> Block {
    Block::new("moved").argument("from", from).argument("to", to)
}

/// A block that has Terraform forget an object, and leave it as it is.
pub(super) fn removed_block(from: Target<'_>) -> Block {
    Block::new("removed").argument("from", from).blank_line().nested(Block::new("lifecycle").argument("destroy", false))
}

/// Until a removal is applied, the state holds the old object, and nothing else in the code shows that. A `removed`
/// block would show it too, but only from Terraform 1.7 on.
pub(super) fn removal_comment(target: Target<'_>) -> String {
    format!("{REMOVAL_MARK}{target} (delete this line once that is applied everywhere)")
}

/// Refuses an address that the state may still use for another object. Terraform does not move an object onto one
/// that is there: it destroys the one that was meant to move.
pub(super) fn check_unused(module: Module<'_>, address: Target<'_>) -> Outcome {
    if let Some(block) = module.history_of(&address.to_string()).or_else(|| history_in_callers(module, address)) {
        let message =
            format!("the state may still hold an older `{address}`, which this block says is no longer in use");
        let help = "Delete this block once it is applied everywhere, and run this again. Or choose another name.";
        return Err(Obstacle::new(block, message, help));
    }
    if let Some(comment) = removal_comment_for(module, address) {
        let message = format!("the state holds an older `{address}` until its removal is applied");
        let help = "Apply the removal everywhere, delete this comment, and run this again. Or choose another name.";
        return Err(Obstacle::new(comment, message, help));
    }
    Ok(())
}

fn history_in_callers(module: Module<'_>, address: Target<'_>) -> Option<Span> {
    let is_from = |expr: &Expr<'_>| module.owner(expr).is_some_and(|argument| argument.name() == "from");
    let mut addresses = module.addresses_in_callers(address).into_iter();
    let retired =
        addresses.find(|found| matches!(found.purpose, Purpose::Moved | Purpose::Removed) && is_from(found.expr));
    retired.map(|found| found.expr.span)
}

fn removal_comment_for(module: Module<'_>, address: Target<'_>) -> Option<Span> {
    struct Removals(Vec<(String, Span)>);
    let Removals(removals) = module.remembered(|| {
        let mut removals = Vec::new();
        for &comment in module.configuration().flat_map(|file| &file.tree().comments) {
            let rest = module.text(comment).strip_prefix(REMOVAL_MARK).unwrap_or_default();
            removals.extend(rest.split_whitespace().next().map(|address| (address.to_owned(), comment)));
        }
        Removals(removals)
    });
    let address = address.to_string();
    removals.iter().find(|(removed, _)| *removed == address).map(|&(_, comment)| comment)
}
