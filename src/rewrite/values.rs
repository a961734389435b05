//! Writes values.

use super::{Style, quote};
use crate::module::Module;
use crate::syntax::{Expr, ExprKind, Node, Precedence};
use crate::text::Fix;

/// Text as it must stand between quotes to stay text in this module.
pub(crate) fn escape(module: Module<'_>, text: &str) -> String {
    let modern = |text: &str| {
        let quoted = quote(text);
        quoted[1..quoted.len() - 1].to_owned()
    };
    let mut escaped = String::new();
    let mut plain_from = 0;
    for (at, spelling) in module.spelling().special_escapes(text) {
        escaped.extend([modern(&text[plain_from..at]).as_str(), spelling]);
        plain_from = at + 1;
    }
    escaped + &modern(&text[plain_from..])
}

/// A heredoc round template text that ends with a line break.
pub(crate) fn heredoc(style: Style<'_>, content: &str) -> String {
    let mut marker = String::from("EOT");
    while content.lines().any(|line| line.trim_end().ends_with(&marker)) {
        marker.push('_');
    }
    format!("<<{marker}{}{content}{marker}", style.newline)
}

/// Passes an argument's value to a function, in syntax that the module can read.
/// `after` holds any further arguments. 0.11 cannot pass a heredoc to a function.
pub(crate) fn wrap_in_call(module: Module<'_>, value: &Expr<'_>, function: &str, after: &str) -> Option<Fix> {
    let open = format!("{function}(");
    if let Some(inner) = value.sole_interpolation() {
        return Some(Fix::wrap(inner, open, format!("{after})")));
    }
    let (prefix, suffix) = module.spelling().around_call(value)?;
    // The closing marker of a heredoc must be alone on its line.
    let style = Style::of(module.file_of(value));
    let line_break =
        if value.is_heredoc() { format!("{}{}", style.newline, style.indent(value.span)) } else { String::new() };
    Some(Fix::wrap(value, format!("{prefix}{open}"), format!("{line_break}{after}){suffix}")))
}

/// Makes an expression the argument of a call, reusing any parentheses round it.
pub(crate) fn call_with(expr: &Expr<'_>, open: &str, close: &str) -> Fix {
    match (&expr.kind, open.strip_suffix('('), close.strip_prefix(')')) {
        (ExprKind::Parenthesized(_), Some(open), Some(close)) => Fix::call(expr, open, close),
        _ => Fix::wrap(expr, open, close),
    }
}

/// Removes an element of a list, with its comma.
pub(crate) fn remove_element(module: Module<'_>, list: &Expr<'_>, element: &Expr<'_>) -> Fix {
    remove_from_list(module.file_of(list), list, element)
}

pub(crate) fn remove_from_list(file: &crate::module::File, list: &Expr<'_>, element: &Expr<'_>) -> Fix {
    let next = list.as_list().into_iter().flatten().find(|next| next.span.start() >= element.span.end());
    let comma = file.find_in_code(element.span.gap_to(next.map_or(list.span.tail(), |next| next.span)), ',');
    let before = file.text()[..element.span.start()].trim_end_matches(' ').strip_suffix(',');
    match (comma, before) {
        (Some(comma), _) if file.comments_in(element.span.gap_to(comma)).is_empty() => {
            super::cut(file, element.span.through(comma))
        }
        (Some(comma), _) => super::cut(file, element.span).and(super::cut(file, comma)),
        (None, Some(before)) => Fix::delete(element.span.with(before.len()..element.span.end())),
        (None, None) => super::cut(file, element.span),
    }
}

/// Puts a low-binding form such as `… ? 1 : 0` round an expression, with the parentheses that
/// the expression and its place need. `binds` is how tightly the new form binds.
pub(crate) fn wrap_in_operator(module: Module<'_>, expr: &Expr<'_>, after: &str, binds: Precedence) -> Fix {
    let inner = if expr.binding() <= binds { ("(", ")") } else { ("", "") };
    let outer = if needs_parentheses(module, expr, binds) { ("(", ")") } else { ("", "") };
    Fix::wrap(expr, format!("{}{}", outer.0, inner.0), format!("{}{after}{}", inner.1, outer.1))
}

/// Whether something that binds like `binds` needs parentheses where `place` stands.
pub(crate) fn needs_parentheses(module: Module<'_>, place: &Expr<'_>, binds: Precedence) -> bool {
    match module.parent(place).and_then(Node::expr).map(|parent| &parent.kind) {
        Some(ExprKind::Binary(op, operands)) if operands[0].span == place.span => binds < op.precedence(),
        Some(ExprKind::Binary(op, _)) => binds <= op.precedence(),
        Some(ExprKind::Conditional(_)) => binds == Precedence::Conditional,
        Some(ExprKind::Unary(..)) => binds < Precedence::Term,
        Some(ExprKind::Access(base, _)) => base.span == place.span && binds < Precedence::Term,
        _ => false,
    }
}

/// Has a call name another function.
pub(crate) fn rename_call(call: &Expr<'_>, function: &str) -> Fix {
    let length = call.as_call().map_or(0, |call| call.name.len());
    Fix::replace(call.span.with(call.span.start()..call.span.start() + length), function)
}

/// Turns `"${ x }"` or a bare `${ x }` into `( x )`, with the comments and line breaks inside.
pub(crate) fn interpolation_to_parentheses(template: &Expr<'_>) -> Fix {
    let (span, text) = (template.span, template.text);
    let open = text.len()
        - text.trim_start_matches(['"', '$']).get(1..).unwrap_or_default().trim_start_matches(['~', ' ']).len();
    let close = text.trim_end_matches('"').strip_suffix('}').unwrap_or(text).trim_end_matches('~');
    let close = if close.trim_end_matches([' ', '\t']).ends_with('\n') { close.len() } else { close.trim_end().len() };
    Fix::replace(span.with(span.start()..span.start() + open), "(")
        .and(Fix::replace(span.with(span.start() + close..span.end()), ")"))
}

/// Adds an element at the end of a list, on its own line if the last one has its own.
pub(crate) fn append_element(module: Module<'_>, list: &Expr<'_>, element: &str) -> Fix {
    append_to_list(module.file_of(list), list, element)
}

pub(crate) fn append_to_list(file: &crate::module::File, list: &Expr<'_>, element: &str) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let close = list.span.with(list.span.end() - 1..list.span.end());
    let Some(last) = list.as_list().and_then(<[_]>::last) else {
        return Fix::insert_after(list.span.with(list.span.start()..list.span.start() + 1), element);
    };
    if !style.starts_line(last.span) || !style.starts_line(close) {
        return Fix::insert_after(last, format!(", {element}"));
    }
    let line = crate::text::line_start(text, close.start());
    let new = Fix::replace(close.with(line..line), format!("{}{element},{}", style.indent(last.span), style.newline));
    let has_comma = text[last.span.end()..].trim_start().starts_with(',');
    if has_comma { new } else { new.and(Fix::insert_after(last, ",")) }
}
