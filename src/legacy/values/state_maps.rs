//! 0.11 read `"true"` as `"1"` when it took a whole map out of the state.

use super::conversions::is_condition;
use crate::codemod::Findings;
use crate::legacy::kinds::{Kind, READ_AS_BOOL, Scalars};
use crate::module::Module;
use crate::syntax::{Expr, ExprKind, Node, Precedence, Reference, Step, StepKind, Target};

/// Reports a read of a resource's map that may hold such a value.
pub(crate) fn check(module: Module<'_>, expr: &Expr<'_>, findings: &mut Findings) {
    let Some(reference) = expr.as_reference() else { return };
    let (Target::Resource(kind, _) | Target::Data(kind, _)) = reference.target else { return };
    let (attribute, key) = match reference.split_instance().1 {
        [attribute] => (attribute, lookup_key(module, expr)),
        // `.key` read the one string, which stayed as it was.
        [attribute, index] if matches!(index.kind, StepKind::Index(_)) => (attribute, index.key()),
        _ => return,
    };
    let name = if kind == "null_data_source" { Some("inputs") } else { attribute.attribute() };
    let written = module.declaration(reference.target).zip(name).and_then(|(block, name)| block.get(name));
    if written.is_none() {
        return check_unseen_value(module, reference, findings);
    }
    let Some(map) = written
        .filter(|argument| module.slot(argument).member().is_none_or(|member| !member.is_block()))
        .and_then(|argument| module.kind_of(&argument.value).map)
    else {
        return;
    };
    let is_bool_text = |kind: &Kind| kind.scalars.are_only(Scalars::BOOL | Scalars::BOOL_TEXT);
    let is_read = |name: &str| key.map_or(name != READ_AS_BOOL, |key| key == name);
    if let Some((name, _)) = map.named.iter().find(|(name, kind)| is_read(name) && is_bool_text(kind)) {
        let message =
            format!("0.11 read the `{name}` of this map as \"1\" or \"0\", and it is now \"true\" or \"false\"");
        findings.report(expr, message, "A condition takes both. Check any other use of it.");
    }
}

/// The provider fills this map, so only the use of a value tells whether it may be a bool.
fn check_unseen_value(module: Module<'_>, reference: Reference<'_>, findings: &mut Findings) {
    const MESSAGE: &str = "if this value is \"true\" or \"false\", 0.11 read it as \"1\" or \"0\"";
    let parent = |expr: &Expr<'_>| module.parent(expr).and_then(Node::expr);
    let last_step = reference.expr.as_traversal().map_or(0, |(_, steps)| steps.len() - 1);
    let is_list_index =
        |step: &Step<'_>| step.key().is_none() && module.kind_before_step(reference.expr, last_step).map.is_none();
    let value = match reference.split_instance().1 {
        [_, index] if !is_list_index(index) => Some(reference.expr),
        [_] => parent(reference.expr).filter(|call| is_lookup_in(call, reference.expr)),
        _ => None,
    };
    let Some((value, user)) = value.and_then(|value| Some((value, parent(value)?))) else { return };
    let spells_bool = |side: &Expr<'_>| matches!(side.word().unwrap_or(side.text), "1" | "0" | "true" | "false");
    let is_compared = match &user.kind {
        ExprKind::Binary(op, sides) => op.precedence() == Precedence::Equality && sides.iter().any(spells_bool),
        _ => false,
    };
    let is_count =
        || user.sole_interpolation().is_some() && module.owner(user).is_some_and(|owner| owner.name() == "count");
    if is_compared || is_count() {
        findings.report(
            value,
            MESSAGE,
            "It is no longer changed to a digit. Use it as a condition, which takes both spellings.",
        );
    } else if matches!(reference.target, Target::Data("external", _)) && !is_condition(module, value) {
        findings.warn(value, MESSAGE, "It is no longer changed to a digit. Check what the program prints.");
    }
}

fn is_lookup_in(call: &Expr<'_>, map: &Expr<'_>) -> bool {
    call.args_of("lookup").and_then(<[_]>::first).is_some_and(|first| first.span == map.span)
}

fn lookup_key<'a>(module: Module<'a>, map: &Expr<'_>) -> Option<&'a str> {
    let key = module.parent(map).and_then(Node::expr)?.args_of("lookup")?.get(1)?;
    key.as_template().and(key.word())
}
