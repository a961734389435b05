//! Where a line break would end an expression.

use super::{Expr, ExprKind, Step, StepKind};

impl Expr<'_> {
    /// It has a line break outside all its brackets, which would end it in a body.
    pub fn breaks_line(&self) -> bool {
        let has_break = |from: &Expr<'_>, to| self.slice(from.span.gap_to(to)).contains('\n');
        let operands: &[Expr<'_>] = match &self.kind {
            _ if !self.text.contains('\n') => return false,
            ExprKind::Binary(_, operands) => &**operands,
            ExprKind::Conditional(operands) => &**operands,
            ExprKind::Unary(_, operand) => return operand.breaks_line() || !self.text[1..].starts_with(operand.text),
            ExprKind::Call(call) => return !self.text[call.name.len()..].trim_start_matches(' ').starts_with('('),
            ExprKind::Access(base, steps) => {
                let is_broken =
                    |step: &Step<'_>| !matches!(step.kind, StepKind::Index(_)) && self.slice(step.span).contains('\n');
                let parted = steps.iter().any(is_broken)
                    || steps.windows(2).any(|pair| pair[0].span.end() < pair[1].span.start());
                return base.breaks_line() || parted || steps.first().is_some_and(|step| has_break(base, step.span));
            }
            _ => return self.sole_interpolation().is_some_and(Expr::breaks_line),
        };
        operands.iter().any(Expr::breaks_line) || operands.windows(2).any(|pair| has_break(&pair[0], pair[1].span))
    }
}
