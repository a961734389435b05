//! What a module says about addresses that the state may still hold: `moved` and `removed` blocks.

use super::remark::{Obstacle, Outcome};
use crate::module::{Module, Program, Version};
use crate::rewrite::{self, Block, Style};
use crate::semantic::Purpose;
use crate::syntax::{Expr, Item, Target};
use crate::text::{Fix, Location, Span};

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

/// The `moved` block that says the opposite of a new one. The two together would be a cycle.
pub(super) fn reverse_of<'a>(module: Module<'a>, from: &str, to: &str) -> Option<&'a Item<'a>> {
    let says =
        |block: &Item<'_>, name: &str, address: &str| block.value_of(name).is_some_and(|value| value.text == address);
    module.blocks_of("moved").find(|block| says(block, "from", to) && says(block, "to", from))
}

/// Writes a `moved` block after `block`. One that says the opposite is turned round instead: a state that has not
/// seen that one has the object at the new address already.
pub(super) fn record_move(module: Module<'_>, block: &Item<'_>, from: &str, to: &str) -> Fix {
    turn_round(module, from, to).unwrap_or_else(|| {
        let file = module.file_of(block);
        rewrite::insert_after_block(file, block, &moved_block(from, to).text(Style::of(file)))
    })
}

pub(super) fn turn_round(module: Module<'_>, from: &str, to: &str) -> Option<Fix> {
    let reverse = reverse_of(module, from, to)?;
    let turned = Fix::replace(reverse.value_of("from")?, from).and(Fix::replace(reverse.value_of("to")?, to));
    Some(turned.and(keep_one_chain(module, from, to)))
}

/// Terraform takes only one move to each address, so an earlier one must now lead to the start of the new one.
/// A move of a whole resource and a move of one instance do not count as two.
pub(super) fn keep_one_chain(module: Module<'_>, from: &str, to: &str) -> Fix {
    let mut fix = Fix::default();
    for earlier in module.blocks_of("moved") {
        let Some((start, end)) = earlier.value_of("from").zip(earlier.value_of("to")) else { continue };
        let is_of_instance = |one: &str, other: &str| one.ends_with(']') || other.ends_with(']');
        if end.text == to && is_of_instance(start.text, to) == is_of_instance(from, to) {
            fix.add(Fix::replace(end, from));
        }
    }
    fix
}

/// The `removed` blocks, and the comments that `remove` has left.
pub(super) fn removals(module: Module<'_>) -> Vec<Location> {
    let comments = module.configuration().flat_map(|file| file.tree().comments.iter().copied());
    let marks = comments.filter(|&comment| module.text(comment).starts_with(REMOVAL_MARK));
    marks.chain(module.blocks_of("removed").map(Item::header)).map(|place| module.location(place)).collect()
}
