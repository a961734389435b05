//! `"${x}"` becomes `x`.

use crate::codemod::{Codemod, Findings, Modernizes, Stage};
use crate::module::Module;
use crate::rewrite;
use crate::syntax::{Expr, ExprKind, Form, Node};
use crate::text::{Fix, Span};

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("unwrap-interpolation", Stage::Syntax, check).modernizing(Modernizes::Expression)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for template in module.sole_interpolations() {
        unwrap(module, template, findings);
    }
}

/// Unwraps the expression, if it is a `"${…}"` that can do without its quotes.
pub(crate) fn unwrap(module: Module<'_>, template: &Expr<'_>, findings: &mut Findings) {
    let Some(inner) = template.sole_interpolation() else { return };
    if template.as_template().is_none_or(|string| string.form != Form::Quoted)
        || inner.is_heredoc()
        || holds_broken_string(inner)
        || module.is_constant(template)
        || is_in_header(module, template)
    {
        return;
    }
    let opening = template.span.head().gap_to(inner.span);
    let closing = inner.span.gap_to(template.span.tail());
    let file = module.file_of(template);
    let holds_comment = !file.comments_in(opening).is_empty() || !file.comments_in(closing).is_empty();
    let fix = if holds_comment || touches_word(file.text(), template.span) || needs_parentheses(module, template, inner)
    {
        rewrite::interpolation_to_parentheses(template)
    } else {
        Fix::delete(opening).and(Fix::delete(closing))
    };
    findings.fix(template, "`\"${…}\"` around one expression is no longer needed", fix);
}

/// Only inside `${…}` did 0.11 let a string run over lines.
fn holds_broken_string(inner: &Expr<'_>) -> bool {
    let is_broken = |string: &Expr<'_>| {
        let quoted = string.as_template().filter(|template| template.form == Form::Quoted);
        quoted.is_some_and(|template| template.literals().any(|literal| string.slice(literal).contains('\n')))
    };
    inner.text.contains('\n') && inner.descendants().any(is_broken)
}

/// The expression inside any number of `"${…}"`.
pub(crate) fn innermost<'a>(inner: &'a Expr<'a>) -> &'a Expr<'a> {
    std::iter::successors(Some(inner), |wrapper| wrapper.sole_interpolation()).last().unwrap_or(inner)
}

/// Without its quotes, `"${a}"-1` would be the one name `a-1`.
fn touches_word(text: &str, span: Span) -> bool {
    text[..span.start()].ends_with(char::is_alphanumeric)
        || text[span.end()..].starts_with(|next: char| next == '-' || next.is_alphanumeric())
}

/// The words before a block's `{` are no expressions.
fn is_in_header(module: Module<'_>, template: &Expr<'_>) -> bool {
    let item = module.parent(template).and_then(Node::item);
    item.is_some_and(|item| !item.labels.is_empty() && item.value.span != template.span)
}

fn needs_parentheses(module: Module<'_>, template: &Expr<'_>, inner: &Expr<'_>) -> bool {
    // Only the outermost of several `"${…}"` in one another stands in a place that matters.
    let core = innermost(inner);
    match module.parent(template) {
        Some(Node::Item(item)) if item.key().span == template.span => {
            !matches!(core.kind, ExprKind::Template(_) | ExprKind::Parenthesized(_))
        }
        Some(Node::Expr(Expr { kind: ExprKind::Access(base, _), .. })) if base.span == template.span => {
            let has_splat =
                matches!(&core.kind, ExprKind::Access(_, steps) if steps.iter().any(|step| step.is_splat()));
            has_splat || core.as_number().is_some() || rewrite::needs_parentheses(module, template, core.precedence())
        }
        _ => {
            rewrite::needs_parentheses(module, template, core.precedence())
                || (core.breaks_line() && line_breaks_end(module, template))
        }
    }
}

/// No bracket stands between the expression and its item. An outer `"${…}"` sees to itself.
fn line_breaks_end(module: Module<'_>, expr: &Expr<'_>) -> bool {
    match module.parent(expr).and_then(Node::expr) {
        Some(parent) => {
            matches!(parent.kind, ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::Conditional(_))
                && line_breaks_end(module, parent)
        }
        None => true,
    }
}
