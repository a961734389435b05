//! Takes the condition off a block that `count` switches.

use super::condition;
use super::reads::{is_tried, presence_test};
use crate::module::{Module, Repetition};
use crate::refactor::{Change, Obstacle, Outcome, addresses, history, unfollowed};
use crate::rewrite;
use crate::semantic::{Kinds, Purpose};
use crate::syntax::{Expr, ExprKind, Node, Reference, Step, StepKind, Target};
use crate::text::Fix;

/// `None` where the block has no `count`.
///
/// ```hcl
/// count = var.public ? 1 : 0        =>   (no count)
/// value = one(aws_eip.edge[*].id)        value = aws_eip.edge.id
/// ```
pub(crate) fn remove_toggle<'a>(module: Module<'a>, target: Target<'a>) -> Outcome<Option<Change>> {
    let Some(block) = addresses::sole_declaration(module, target)? else { return Ok(None) };
    let otherwise = if target.has_state() { "the next apply creates it" } else { "it is now read" };
    if let Some((fix, condition)) = switched_instances(module, target) {
        let mut change = Change::new(block.header(), format!("`{target}` now always has its instances"), fix);
        condition::check_holds(module, condition, true, otherwise, &mut change)?;
        return Ok(Some(change));
    }
    let switch = match module.repetition(target) {
        Repetition::One => return Ok(None),
        Repetition::Count(count) => switch_of(module.through_locals(count)),
        Repetition::ForEach(_) | Repetition::Enabled(_) => None,
    };
    let (Some((condition, value_when_on)), Some(count)) = (switch, block.get("count")) else {
        let message = format!("`{target}` has no `count` of the form `CONDITION ? 1 : 0`");
        return Err(Obstacle::new(block.header(), message, "Make the change by hand."));
    };

    let fix = rewrite::remove_item(module.file_of(block), count);
    let mut change = Change::new(block.header(), format!("`{target}` is now always there"), fix);
    condition::check_holds(module, condition, value_when_on, otherwise, &mut change)?;
    for index in block.value.descendants().filter(|expr| expr.is_path("count", "index")) {
        change.fix.add(Fix::replace(index, "0"));
    }
    for reference in module.references_to(target) {
        change.fix.add(match module.purpose_of(reference.expr) {
            Purpose::Moved | Purpose::Removed => Fix::default(),
            Purpose::Value => follow_read(module, reference),
            _ => drop_index(reference.rest.first())?,
        });
    }
    for address in module.addresses_in_callers(target).iter().filter(|address| address.purpose != Purpose::Moved) {
        change.fix.add(drop_index(address.rest.first())?);
    }
    if target.has_state() {
        change.fix.add(history::record_move(module, block, &format!("{target}[0]"), &target.to_string()));
        change.require_terraform(history::MOVED_BLOCKS);
    }
    change.steps.extend(unfollowed::generated_uses(module, target, block.header()));
    Ok(Some(change))
}

/// For `CONDITION ? COUNT : 0` and `{ for key, value in KEYS : key => value if CONDITION }`, where no address
/// changes: the fix that takes the condition out, and the condition.
fn switched_instances<'a>(module: Module<'a>, target: Target<'a>) -> Option<(Fix, &'a Expr<'a>)> {
    match module.repetition(target) {
        Repetition::Count(whole) => {
            let ExprKind::Conditional([condition, count, none]) = &whole.kind else { return None };
            let kept = if count.unwrapped().breaks_line() { count } else { count.unwrapped() };
            (none.text == "0" && count.text != "1").then(|| (keep_only(whole, kept), condition))
        }
        Repetition::ForEach(whole) => {
            let ExprKind::For(each) = &whole.kind else { return None };
            let (key, condition) = each.key.as_ref().zip(each.condition.as_ref())?;
            if each.variables != [key.text, each.value.text] || condition.descendants().any(Expr::is_bound) {
                return None;
            }
            // The loop also makes a map of a list, which `for_each` would not take.
            let kinds = module.kinds(&each.collection);
            if (kinds.is_surely(Kinds::MAP) || kinds.is_surely(Kinds::SET)) && !each.collection.breaks_line() {
                return Some((keep_only(whole, &each.collection), condition));
            }
            Some((Fix::delete(each.value.span.tail().through(condition.span)), condition))
        }
        Repetition::One | Repetition::Enabled(_) => None,
    }
}

fn keep_only(whole: &Expr<'_>, part: &Expr<'_>) -> Fix {
    Fix::delete(whole.span.head().gap_to(part.span)).and(Fix::delete(part.span.tail().through(whole.span)))
}

/// The condition of a `count`, and the value with which it gives an instance.
fn switch_of<'a>(count: &'a Expr<'a>) -> Option<(&'a Expr<'a>, bool)> {
    let ExprKind::Conditional([condition, yes, no]) = &count.kind else { return None };
    match (yes.text, no.text) {
        ("1", "0") => Some((condition, true)),
        ("0", "1") => Some((condition, false)),
        _ => None,
    }
}

fn follow_read<'a>(module: Module<'a>, reference: Reference<'a>) -> Fix {
    let (read, address) = (reference.expr, reference.expr.span.through(reference.name.span));
    let parent = module.parent(read).and_then(Node::expr);
    let one =
        parent.filter(|call| call.args_of("one").is_some() && module.file_of(read).comments_in(call.span).is_empty());
    match (reference.rest.first(), one) {
        (Some(step), Some(call)) if matches!(step.kind, StepKind::Splat) => {
            Fix::delete(step).and(keep_only(call, read))
        }
        (None, Some(call)) => keep_only(call, read),
        // A splat makes a list of one of a single object, so it means the same without `count`.
        (Some(step), _) if step.is_splat() => Fix::default(),
        (Some(step), _) if is_first(step) || (is_counted(step) && !is_tried(module, read)) => Fix::delete(step),
        _ => drop_presence_test(module, reference).unwrap_or_else(|| Fix::wrap(address, "[", "]")),
    }
}

/// Leaves the `VALUE` of `length(BLOCK) > 0 ? VALUE : null`.
fn drop_presence_test<'a>(module: Module<'a>, reference: Reference<'a>) -> Option<Fix> {
    let choice = module.ancestors(reference.expr).nth(2)?.expr()?;
    let ExprKind::Conditional([test, value, none]) = &choice.kind else { return None };
    let is_ours = test.span.contains(reference.expr.span) && test.text == presence_test(reference.target);
    if !is_ours || none.text != "null" || !module.file_of(choice).comments_in(choice.span).is_empty() {
        return None;
    }
    Some(keep_only(choice, value))
}

/// `[count.index]`, which can only have been 0, or it would have failed.
fn is_counted(step: &Step<'_>) -> bool {
    matches!(step.kind, StepKind::Index(index) if index.is_path("count", "index"))
}

fn is_first(step: &Step<'_>) -> bool {
    match &step.kind {
        StepKind::DottedIndex(digits) => *digits == "0",
        StepKind::Index(index) => index.text == "0",
        _ => false,
    }
}

/// For an address, which cannot be put in a list.
fn drop_index(step: Option<&Step<'_>>) -> Outcome<Fix> {
    match step {
        Some(step) if is_first(step) => Ok(Fix::delete(step)),
        Some(step) if step.attribute().is_none() => Err(Obstacle::new(
            step,
            "this index is in an address, and is computed",
            "Write `[0]` there, and run this again.",
        )),
        _ => Ok(Fix::default()),
    }
}
