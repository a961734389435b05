//! Decides the condition of a `when` or an `unless`, as far as its literals allow.

use crate::declarative::literals::literal_text;
use crate::module::Module;
use crate::rewrite::as_operand;
use crate::syntax::{self, BinaryOp, Expr, ExprKind, Precedence, UnaryOp};

pub(crate) enum Decision {
    Always,
    Never,
    /// Only Terraform can tell, by this expression. It can stand before a `?`.
    If(String),
}

impl Decision {
    fn of(holds: bool) -> Self {
        if holds { Self::Always } else { Self::Never }
    }
}

/// A null counts as false, as a flag that is not set does.
pub(crate) fn decide(module: Module<'_>, condition: &str) -> Decision {
    let arena = syntax::Arena::new();
    match syntax::parse_expression(&arena, condition) {
        Ok(expr) => decided(module, &expr, Precedence::Or),
        Err(_) => Decision::If(format!("({condition})")),
    }
}

/// `needed` is how tightly the text of an open decision must bind.
fn decided(module: Module<'_>, expr: &Expr<'_>, needed: Precedence) -> Decision {
    let expr = expr.unwrapped();
    let open = |text: String| Decision::If(if expr.precedence() < needed { as_operand(expr, &text) } else { text });
    if let Some(literal) = literal_text(expr) {
        return Decision::of(matches!(literal.as_str(), "true" | "1"));
    }
    match &expr.kind {
        ExprKind::Null => Decision::Never,
        ExprKind::Unary(UnaryOp::Not, operand) => match decided(module, operand, Precedence::Term) {
            Decision::Always => Decision::Never,
            Decision::Never => Decision::Always,
            Decision::If(test) => open(format!("!{test}")),
        },
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), [left, right]) => {
            let binds = op.precedence().max(needed);
            match (op, decided(module, left, binds), decided(module, right, binds)) {
                (BinaryOp::And, Decision::If(left), Decision::If(right)) => open(format!("{left} && {right}")),
                (_, Decision::If(left), Decision::If(right)) => open(format!("{left} || {right}")),
                (BinaryOp::And, Decision::Never, _) | (BinaryOp::And, _, Decision::Never) => Decision::Never,
                (BinaryOp::And, Decision::Always, other) | (BinaryOp::And, other, Decision::Always) => other,
                (_, Decision::Always, _) | (_, _, Decision::Always) => Decision::Always,
                (_, Decision::Never, other) | (_, other, Decision::Never) => other,
            }
        }
        ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), [left, right]) => {
            match are_equal(module, left, right) {
                Some(equal) => Decision::of(equal == (*op == BinaryOp::Equal)),
                None => open(expr.text.to_owned()),
            }
        }
        _ if module.may_be_null(expr) => Decision::If(format!("coalesce({}, false)", expr.text)),
        _ => open(expr.text.to_owned()),
    }
}

fn are_equal(module: Module<'_>, left: &Expr<'_>, right: &Expr<'_>) -> Option<bool> {
    let (left, right) = (left.unwrapped(), right.unwrapped());
    match (left.text, right.text) {
        ("null", "null") => Some(true),
        ("null", _) => (!module.may_be_null(right)).then_some(false),
        (_, "null") => (!module.may_be_null(left)).then_some(false),
        _ => Some(literal_text(left)? == literal_text(right)?),
    }
}
