//! `references { now = … }`: has a read fit an attribute that became a list, an object or a set.

use crate::declarative::rule::Collection;
use crate::declarative::select::conditions::items_at;
use crate::declarative::select::selected::Phase;
use crate::declarative::select::selected::Selected;
use crate::module::Module;
use crate::refactor::{Obstacle, Outcome};
use crate::schema::Shape;
use crate::semantic::Read;
use crate::syntax::{Expr, ExprKind, Item, Node, Step, StepKind};
use crate::text::Fix;

/// The functions that take a list and refuse a set.
const NEED_A_LIST: [&str; 6] = ["coalescelist", "concat", "element", "index", "slice", "zipmap"];

#[derive(Default)]
pub(crate) struct Retyped {
    pub fix: Fix,
    /// What a person must check after the fix.
    pub step: Option<String>,
}

/// The functions that give the same for a list and for a set of its elements.
const TAKE_ANY_ORDER: [&str; 11] = [
    "can",
    "contains",
    "length",
    "one",
    "setintersection",
    "setsubtract",
    "setunion",
    "sort",
    "sum",
    "tolist",
    "toset",
];

/// `step` is the one that names the attribute, which lies at `path` in the selected block.
pub(crate) fn follow<'a>(
    selected: &Selected<'a, '_>,
    read: &Read<'a>,
    step: &Step<'a>,
    path: &[String],
    now: Collection,
) -> Outcome<Retyped> {
    let (module, block) = (selected.module, selected.block);
    let later: Vec<&Step<'_>> = read.steps.iter().filter(|other| other.span > step.span).collect();
    let splat = read.splat.or(read.steps.iter().find(|other| other.is_splat() && other.span < step.span));
    let call = module.parent(read.expr).and_then(Node::expr).and_then(|parent| parent.as_call()).map(|call| call.name);
    let by_hand = || {
        let message = format!("`{}` changed its type, and this reads it through a splat", path.join("."));
        Err(Obstacle::new(read.expr, message, "Write it as a `for` expression first."))
    };
    let is_index = |step: &Step<'_>| step.key().is_none() && !step.is_splat();
    let is_dotted = splat.is_some_and(|splat| matches!(splat.kind, StepKind::DottedSplat));
    // After `.*`, an index in brackets picks from the whole result.
    let later = if is_dotted && later.first().is_some_and(|next| matches!(next.kind, StepKind::Index(_))) {
        &[]
    } else {
        later.as_slice()
    };
    let fix = match (now, later) {
        (Collection::List, [next, ..]) if next.key().is_some() => {
            Fix::insert_after(step, if is_dotted { ".0" } else { "[0]" })
        }
        (Collection::List, []) if call == Some("one") => Fix::default(),
        (Collection::List, []) if splat.is_some() => return by_hand(),
        (Collection::Object, []) if is_dotted => return by_hand(),
        (Collection::List, []) => Fix::wrap(read.expr, "one(", ")"),
        // A splat makes a list of one object, so what it gives is what the old attribute gave.
        (Collection::Object, []) => Fix::insert_after(step, "[*]"),
        (Collection::Object, [first, _, ..]) if is_first_element(first) => Fix::delete(*first),
        (Collection::Object, [first]) if is_first_element(first) && splat.is_none() => {
            Fix::wrap(read.expr, "one(", ")").and(Fix::replace(*first, "[*]"))
        }
        (Collection::Set, [next, ..]) if is_index(next) && splat.is_some() => return by_hand(),
        (Collection::Set, [next, ..]) if is_index(next) => Fix::wrap(read.expr.span.through(step.span), "tolist(", ")"),
        (Collection::Set, []) if splat.is_none() && call.is_some_and(|name| NEED_A_LIST.contains(&name)) => {
            Fix::wrap(read.expr, "tolist(", ")")
        }
        (Collection::Set, [next, ..])
            if next.is_splat()
                && splat.is_none()
                && selected.phase == Phase::Upgrade
                && !takes_a_set(module, read.expr) =>
        {
            Fix::wrap(read.expr.span.through(step.span), "tolist(", ")")
        }
        // What a local, an output or a function gets here was a list, which later code may index.
        (Collection::Set, [])
            if splat.is_none() && selected.phase == Phase::Upgrade && !takes_a_set(module, read.expr) =>
        {
            Fix::wrap(read.expr, "tolist(", ")")
        }
        _ => Fix::default(),
    };
    let may_differ = now == Collection::Set && !fix.is_empty() && !keeps_order(module, block, path);
    let step =
        may_differ.then(|| format!("A set has its own order, so check which element `{}` now gives.", read.expr.text));
    Ok(Retyped { fix, step })
}

pub(crate) fn is_first_element(step: &Step<'_>) -> bool {
    match step.kind {
        StepKind::Index(index) => index.text == "0",
        StepKind::DottedIndex(index) => index == "0",
        _ => false,
    }
}

/// The place that a value goes to has no use for its order.
fn takes_a_set(module: Module<'_>, value: &Expr<'_>) -> bool {
    match module.parent(value) {
        Some(Node::Expr(parent)) => match &parent.kind {
            ExprKind::Call(call) => TAKE_ANY_ORDER.contains(&call.name),
            ExprKind::For(for_loop) => {
                for_loop.collection.span == value.span && for_loop.key.is_some() && for_loop.variables.len() == 1
            }
            ExprKind::List(_) => {
                module.owner(parent).is_some_and(|owner| matches!(owner.name(), "depends_on" | "replace_triggered_by"))
            }
            ExprKind::Binary(_, operands) => operands.iter().any(|operand| operand.text == "null"),
            _ => false,
        },
        Some(Node::Item(item)) => {
            module.slot(item).member().is_some_and(|member| matches!(member.value.shape(), Shape::Set(_)))
        }
        None => true,
    }
}

/// The code shows the elements that the block sets, and a set has them in the same order.
fn keeps_order<'a>(module: Module<'a>, block: &'a Item<'a>, path: &[String]) -> bool {
    let [only] = items_at(block, path)[..] else { return false };
    if only.is_block() {
        return !only.is_dynamic();
    }
    let (mut has_list, mut is_ordered) = (false, true);
    for origin in module.origins(&only.value) {
        match &origin.expr.kind {
            ExprKind::List(elements) => {
                let texts: Option<Vec<_>> = elements.iter().map(Expr::as_string).collect();
                has_list |= !elements.is_empty();
                is_ordered &= elements.len() < 2 || texts.is_some_and(|texts| texts.is_sorted_by(|a, b| a < b));
            }
            ExprKind::Call(_) | ExprKind::For(_) => is_ordered = false,
            _ => {}
        }
    }
    has_list && is_ordered
}
