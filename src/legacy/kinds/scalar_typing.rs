//! Works out the type that 0.11 gave to a scalar, which follows from the text alone, since
//! every variable and attribute was a string.

use super::functions::signature;
use super::legacy_type::LegacyType;
use crate::syntax::{BinaryOp, Expr, ExprKind, Precedence, UnaryOp};

impl LegacyType {
    pub fn of(expr: &Expr<'_>) -> Self {
        match &expr.kind {
            ExprKind::Bool(_) | ExprKind::Unary(UnaryOp::Not, _) => Self::Bool,
            ExprKind::Number if expr.text.contains('.') => Self::Float,
            ExprKind::Number => Self::Int,
            ExprKind::Parenthesized(inner) => Self::of(inner),
            ExprKind::Unary(UnaryOp::Negate, operand) => Self::of_arithmetic(std::slice::from_ref(operand)),
            ExprKind::Binary(op, operands) if op.precedence() >= Precedence::Sum => Self::of_arithmetic(&**operands),
            ExprKind::Binary(..) => Self::Bool,
            // The first result decides, unless it is a string.
            ExprKind::Conditional(operands) => match Self::of(&operands[1]) {
                Self::String => Self::of(&operands[2]),
                first => first,
            },
            ExprKind::Call(call) => signature(call.name).and_then(|(_, result)| result).unwrap_or(Self::String),
            _ if expr.is_path("count", "index")
                || expr.as_reference().is_some_and(|reference| reference.is_count()) =>
            {
                Self::Int
            }
            _ => Self::String,
        }
    }

    /// Arithmetic is on integers unless an operand is a float.
    fn of_arithmetic(operands: &[Expr<'_>]) -> Self {
        if operands.iter().any(|operand| Self::of(operand) == Self::Float) { Self::Float } else { Self::Int }
    }
}

/// One operator of a calculation such as `a / b * c`.
pub(crate) struct Operation<'a> {
    /// The calculation up to and with this operator's right side.
    pub expr: &'a Expr<'a>,
    pub op: BinaryOp,
    pub left: &'a Expr<'a>,
    pub right: &'a Expr<'a>,
    pub result: LegacyType,
}

impl<'a> Operation<'a> {
    /// The first operand and the operations on it, in the order in which they are done. Each is the
    /// left side of the next, so to ask about them one by one would take quadratic time.
    pub fn chain(calculation: &'a Expr<'a>) -> (&'a Expr<'a>, Vec<Self>) {
        let (mut first, mut operations) = (calculation, Vec::new());
        while let ExprKind::Binary(op, [left, right]) = &first.kind
            && op.precedence() >= Precedence::Sum
        {
            operations.push(Self { expr: first, op: *op, left, right, result: LegacyType::Int });
            first = left;
        }
        operations.reverse();
        let mut is_float = !operations.is_empty() && LegacyType::of(first) == LegacyType::Float;
        for operation in &mut operations {
            is_float = is_float || LegacyType::of(operation.right) == LegacyType::Float;
            if is_float {
                operation.result = LegacyType::Float;
            }
        }
        (first, operations)
    }
}

impl Expr<'_> {
    pub(in crate::legacy) fn is_arithmetic(&self) -> bool {
        matches!(self.kind, ExprKind::Binary(op, _) if op.precedence() >= Precedence::Sum)
    }
}
