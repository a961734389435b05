//! Where new text needs parentheses.

use super::term::Term;
use crate::rewrite::Style;
use crate::syntax::{self, Arena, Expr, ExprKind, Node, Precedence};
use crate::text::Span;

/// Where an expression stands, as far as that decides whether it needs parentheses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// It is the whole value of an argument or an entry.
    Alone,
    InBrackets,
    /// It must bind at least so tightly.
    Operand(Precedence),
    /// It must bind more tightly than this.
    RightOperand(Precedence),
    BeforeStep,
    Key,
}

impl Position {
    pub fn under(parent: Node<'_>, child: Span) -> Self {
        let is_first = parent.span().start() == child.start();
        match parent.expr().map(|expr| &expr.kind) {
            None if is_first => Self::Key,
            None => Self::Alone,
            Some(ExprKind::Binary(op, _)) if is_first => Self::Operand(op.precedence()),
            Some(ExprKind::Binary(op, _)) => Self::RightOperand(op.precedence()),
            Some(ExprKind::Conditional(_)) => Self::RightOperand(Precedence::Conditional),
            Some(ExprKind::Unary(..)) => Self::Operand(Precedence::Term),
            Some(ExprKind::Access(..)) if is_first => Self::BeforeStep,
            Some(_) => Self::InBrackets,
        }
    }

    pub fn fit(self, text: String, style: Style<'_>) -> String {
        let judge = |expr: &Expr<'_>| {
            let needs_parentheses = match self {
                Self::InBrackets => false,
                _ if expr.is_heredoc() || expr.breaks_line() => true,
                Self::Alone => false,
                Self::Operand(needed) => expr.precedence() < needed,
                Self::RightOperand(beside) => expr.precedence() <= beside,
                // After a splat, a step would be read of each element.
                Self::BeforeStep => {
                    expr.precedence() < Precedence::Term || Term::of(expr).steps.iter().any(|step| step.is_splat())
                }
                Self::Key => expr.as_template().is_none() && !matches!(expr.kind, ExprKind::Parenthesized(_)),
            };
            (needs_parentheses, if expr.is_heredoc() { style.newline } else { "" })
        };
        match with_parsed(&text, judge) {
            Some((true, line_break)) => format!("({text}{line_break})"),
            Some((false, line_break)) => text + line_break,
            None => text,
        }
    }
}

pub(super) fn with_parsed<T>(text: &str, read: impl FnOnce(&Expr<'_>) -> T) -> Option<T> {
    // Parentheses let it run over lines, and a heredoc needs a line break after it.
    let (arena, source) = (Arena::new(), format!("({text}\n)"));
    let parsed = syntax::parse_expression(&arena, &source).ok()?;
    if let ExprKind::Parenthesized(inner) = parsed.kind { Some(read(inner)) } else { None }
}
