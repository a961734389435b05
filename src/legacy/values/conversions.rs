//! Fixes that convert one scalar as 0.11 did.

use crate::legacy::kinds::Scalars;
use crate::legacy::state::UpgradeProgress;
use crate::module::Module;
use crate::rewrite;
use crate::syntax::{Expr, ExprKind, Node, Precedence, Target, UnaryOp};
use crate::text::Fix;

/// The string that 0.11 had for a scalar.
pub(crate) fn to_text(module: Module<'_>, expr: &Expr<'_>, scalars: Scalars) -> Fix {
    match expr.kind {
        _ if scalars.are_only(Scalars::TEXT) => Fix::default(),
        _ if scalars.are_only(Scalars::FLAG) => {
            rewrite::wrap_in_operator(module, expr, " ? \"1\" : \"0\"", Precedence::Conditional)
        }
        ExprKind::Bool(_) => Fix::wrap(expr, "\"", "\""),
        _ if let Some(number) = expr.as_number() => Fix::replace(expr, format!("\"{number}\"")),
        _ => rewrite::call_with(expr, "tostring(", ")"),
    }
}

pub(crate) fn flag_to_number(module: Module<'_>, flag: &Expr<'_>) -> Fix {
    rewrite::wrap_in_operator(module, flag, " ? 1 : 0", Precedence::Conditional)
}

/// 0.11 took `"t"` and `"f"` for bools, in either case.
pub(crate) fn letter_to_bool(expr: &Expr<'_>) -> Fix {
    match expr.as_string() {
        Some(letter) => Fix::replace(expr, letter.eq_ignore_ascii_case("t").to_string()),
        None => rewrite::call_with(expr, "contains([\"1\", \"t\", \"true\"], lower(", "))"),
    }
}

/// Whether the expression's value is only ever used as a bool.
pub(crate) fn is_condition(module: Module<'_>, expr: &Expr<'_>) -> bool {
    module.parent(expr).and_then(Node::expr).is_some_and(|parent| match &parent.kind {
        ExprKind::Conditional(operands) => operands[0].span == expr.span,
        ExprKind::Binary(op, _) => op.precedence() <= Precedence::And,
        ExprKind::Unary(op, _) => *op == UnaryOp::Not,
        ExprKind::Parenthesized(_) => is_condition(module, parent),
        _ => false,
    })
}

/// Gives an untyped input of a root module the type that a comparison relies on, as
/// `-var` passes a string and an outside caller may pass either.
pub(crate) fn pin_type(module: Module<'_>, side: &Expr<'_>, type_name: &str) -> Fix {
    let target = side
        .unwrapped()
        .as_reference()
        .filter(|reference| reference.rest.is_empty() && matches!(reference.target, Target::Variable(_)));
    let variable = target
        .and_then(|reference| module.declaration(reference.target))
        .filter(|variable| variable.get("type").is_none());
    if module.upgrade() != UpgradeProgress::InThisRun || module.callers().next().is_some() {
        return Fix::default();
    }
    match variable.filter(|variable| variable.body().is_some()).map(|variable| (module.file_of(variable), variable)) {
        Some((file, variable)) if file.is_editable() && !module.shares(file) => {
            rewrite::append_item(file, variable, &format!("type = {type_name}"))
        }
        _ => Fix::default(),
    }
}
