//! 0.11 dropped the remainder of a division, unless an operand was a float.

use super::old_text;
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::kinds::{LegacyType, Operation, Parameter, Scalars, parameter};
use crate::module::Module;
use crate::rewrite;
use crate::schema::Shape;
use crate::syntax::{BinaryOp, Expr, ExprKind, Node, Precedence, Target, UnaryOp};
use crate::text::Fix;

/// Each becomes a call round those before it, and the check of the result reads 64 levels at most.
const MAX_DIVISIONS: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    NeverNegative,
    MayBeNegative,
}

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("integer-division", Stage::Values, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    // Parents come first, so a calculation is met before those on its left side, which are checked with it.
    let mut last_calculation = None;
    for expr in old_text::expressions(&old_text::values(module)) {
        if expr.is_arithmetic() {
            if last_calculation.replace(expr.span.head()) == Some(expr.span.head()) {
                continue;
            }
            check_calculation(module, expr, findings);
        }
        if matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Unary(..))
            && module.kind_of(expr).scalars.contains(Scalars::NEGATIVE)
            && may_be_negative_zero(module, expr)
            && may_be_printed(module, expr)
        {
            let message = "where this is zero, modern Terraform may write it as \"-0\"";
            findings.fix(expr, message, Fix::wrap(expr, "", " + 0"));
        }
    }
}

fn check_calculation(module: Module<'_>, calculation: &Expr<'_>, findings: &mut Findings) {
    let (first, operations) = Operation::chain(calculation);
    let is_whole_division = |step: &Operation<'_>| step.op == BinaryOp::Divide && step.result == LegacyType::Int;
    if operations.iter().filter(|step| is_whole_division(step)).count() > MAX_DIVISIONS {
        let help = "The module is left alone. Keep parts of the calculation in `locals`, then run tfmod again.";
        findings.block(calculation, format!("more than {MAX_DIVISIONS} divisions in a row cannot be upgraded"), help);
        return;
    }
    let is_negative = |operand| module.kind_of(operand).scalars.contains(Scalars::NEGATIVE);
    let mut left_sign = if is_negative(first) { Sign::MayBeNegative } else { Sign::NeverNegative };
    for operation in &operations {
        if is_whole_division(operation) {
            let fix = whole_quotient(module, operation, left_sign);
            findings.fix(operation.expr, "0.11 dropped the remainder of this division", fix);
        }
        if operation.op == BinaryOp::Subtract || is_negative(operation.right) {
            left_sign = Sign::MayBeNegative;
        }
    }
    if LegacyType::of(calculation) == LegacyType::Float && shows_rounding(module, calculation) {
        let message = "0.11 kept 16 digits of this result, and modern Terraform keeps many more";
        let help =
            "Where the exact digits matter, round the result with `format`, `floor` or `ceil`, and read the plan.";
        findings.report(calculation, message, help);
    }
}

/// `0 * -1` keeps its sign in modern Terraform, until something is added to it.
fn may_be_negative_zero(module: Module<'_>, expr: &Expr<'_>) -> bool {
    let may_be_zero = |operand: &Expr<'_>| operand.unwrapped().as_number().is_none_or(|value| value == 0.0);
    let is_negative = |operand| module.kind_of(operand).scalars.contains(Scalars::NEGATIVE);
    let inner = |operand| may_be_negative_zero(module, operand);
    match &expr.kind {
        ExprKind::Parenthesized(operand) => inner(operand),
        ExprKind::Unary(UnaryOp::Negate, operand) => may_be_zero(operand),
        ExprKind::Binary(op, operands) => match (op, &**operands) {
            (BinaryOp::Add, [a, b]) => inner(b) && inner(a),
            (BinaryOp::Subtract, [a, b]) => may_be_zero(b) && inner(a),
            (BinaryOp::Remainder, [a, _]) => inner(a),
            (BinaryOp::Multiply, [a, b]) => {
                (may_be_zero(a) && is_negative(b)) || (may_be_zero(b) && is_negative(a)) || inner(a)
            }
            _ => false,
        },
        _ => false,
    }
}

/// The result of a calculation that nothing is sure to take as a number.
pub(super) fn may_be_printed(module: Module<'_>, expr: &Expr<'_>) -> bool {
    let takes_number = || module.slot(expr).value().is_some_and(|expected| matches!(expected.shape(), Shape::Number));
    match module.parent(expr).and_then(Node::expr).map(|parent| (parent, &parent.kind)) {
        // A string on the left makes a string of it.
        Some((_, ExprKind::Binary(op, sides))) => {
            op.precedence() == Precedence::Equality && LegacyType::of(&sides[0]) == LegacyType::String
        }
        Some((_, ExprKind::Unary(..) | ExprKind::Access(..))) => false,
        Some((parent, ExprKind::Parenthesized(_))) => may_be_printed(module, parent),
        Some((_, ExprKind::Call(call))) => {
            let position = call.args.iter().position(|arg| arg.span == expr.span).unwrap_or_default();
            matches!(call.name, "max" | "min") || parameter(call.name, position) != Parameter::Number
        }
        _ => !takes_number(),
    }
}

fn whole_quotient(module: Module<'_>, operation: &Operation<'_>, dividend_sign: Sign) -> Fix {
    let (division, dividend, divisor) = (operation.expr, operation.left, operation.right);
    let is_exact = match (dividend.as_number(), divisor.as_number()) {
        (Some(a), Some(b)) => a % b == 0.0,
        (_, b) => b == Some(1.0) || drops_remainder(dividend, divisor),
    };
    let parent = module.parent(division).and_then(Node::expr);
    match (dividend_sign == Sign::MayBeNegative, module.kind_of(divisor).scalars.contains(Scalars::NEGATIVE)) {
        _ if is_exact => Fix::default(),
        (false, false) if parent.is_some_and(|parent| parent.args_of("floor").is_some()) => Fix::default(),
        (false, false) => rewrite::call_with(
            parent.filter(|parent| matches!(parent.kind, ExprKind::Parenthesized(_))).unwrap_or(division),
            "floor(",
            ")",
        ),
        // `floor` rounds a negative quotient the other way.
        (true, false) if is_plain(module, dividend) && is_plain(module, divisor) => Fix::wrap(
            division.span.head().through(dividend.span),
            "(",
            format!(" - {} % {})", dividend.text, divisor.text),
        ),
        _ => truncate(division, Scalars::NEGATIVE),
    }
}

/// Rounds towards zero, as 0.11 did wherever it needed an integer.
pub(crate) fn truncate(expr: &Expr<'_>, scalars: Scalars) -> Fix {
    match expr.as_number() {
        Some(number) => Fix::replace(expr, (number.trunc() + 0.0).to_string()),
        None if scalars.contains(Scalars::NEGATIVE) => Fix::wrap(expr, "parseint(split(\".\", ", ")[0], 10)"),
        None => rewrite::call_with(expr, "floor(", ")"),
    }
}

/// `(a - a % b)`, over `b`.
fn drops_remainder(dividend: &Expr<'_>, divisor: &Expr<'_>) -> bool {
    let ExprKind::Binary(BinaryOp::Subtract, terms) = &dividend.unwrapped().kind else { return false };
    terms[1].text == format!("{} % {}", terms[0].text, divisor.text)
}

/// No codemod changes the value of this text, so it may be repeated.
fn is_plain(module: Module<'_>, expr: &Expr<'_>) -> bool {
    let is_plain_part = |part: &Expr<'_>| match &part.kind {
        ExprKind::Number | ExprKind::Name | ExprKind::Parenthesized(_) | ExprKind::Unary(..) => true,
        ExprKind::Binary(op, _) => op.precedence() >= Precedence::Sum && *op != BinaryOp::Divide,
        ExprKind::Call(call) => call.name == "length",
        ExprKind::Access(..) => {
            let is_local = part
                .as_reference()
                .is_none_or(|reference| matches!(reference.target, Target::Variable(_) | Target::Local(_)));
            is_local && !module.kind_of(part).scalars.contains(Scalars::FLAG)
        }
        _ => false,
    };
    expr.text.len() <= 40 && !may_be_negative_zero(module, expr) && expr.descendants().all(is_plain_part)
}

/// The end of a float calculation that binary fractions cannot hold exactly.
fn shows_rounding(module: Module<'_>, expr: &Expr<'_>) -> bool {
    let above = module.path_to(expr).filter_map(Node::expr).take_while(|above| above.span != expr.span);
    let hides_digits = |outer: &Expr<'_>| match &outer.kind {
        ExprKind::Binary(..) => true,
        ExprKind::Call(call) => matches!(call.name, "ceil" | "floor" | "format" | "signum"),
        _ => false,
    };
    let is_binary_fraction = |value: f64| (value * 1_048_576.0).fract() == 0.0;
    let is_inexact = |part: &Expr<'_>| match &part.kind {
        ExprKind::Binary(BinaryOp::Divide, operands) if LegacyType::of(part) == LegacyType::Float => {
            // One division by 5 or 10 prints alike; its error shows only in further arithmetic.
            let scale = if part.span == expr.span { 15_625.0 } else { 1.0 };
            operands[1].unwrapped().as_number().is_none_or(|divisor| !is_binary_fraction(scale / divisor))
        }
        _ => part.as_number().is_some_and(|value| !is_binary_fraction(value)),
    };
    expr.descendants().any(is_inexact) && !{ above }.any(hides_digits)
}
