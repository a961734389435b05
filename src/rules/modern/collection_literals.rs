//! `list(a, b)` becomes `[a, b]`, and `map("k", v)` becomes `{ k = v }`.

use crate::codemod::{Codemod, Findings, Modernizes, Stage};
use crate::module::{File, Module};
use crate::syntax::{Expr, ExprKind, is_identifier};
use crate::text::{Fix, Span};

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("collection-literals", Stage::Syntax, |module, findings| {
        check(module, Literal::Converted, findings)
    })
    .modernizing(Modernizes::Expression)
}

/// How the new literal is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Literal {
    /// `tolist([a, b])`. In 0.12 the functions gave a list or a map, where a literal is a tuple or an object.
    Converted,
    /// `[a, b]`
    Bare,
}

pub(crate) fn check(module: Module<'_>, literal: Literal, findings: &mut Findings) {
    for name in ["list", "map"] {
        for call in module.expressions_calling(name) {
            // In a variable these are types.
            if !module.is_constant(call) {
                replace_call(module, call, name, literal, findings);
            }
        }
    }
}

fn replace_call(module: Module<'_>, call: &Expr<'_>, name: &str, literal: Literal, findings: &mut Findings) {
    let Some(args) = call.args_of(name).filter(|args| name == "list" || args.len().is_multiple_of(2)) else {
        findings.report(
            call,
            format!("`{name}()` was removed, and these arguments cannot be written as a literal"),
            "Write a list as `[a, b]`, and a map as `{ key = value }`.",
        );
        return;
    };
    let file = module.file_of(call);
    let Some(parenthesis) = file.find_in_code(call.span, '(') else { return };
    let mut open = call.span.head().through(parenthesis);
    let mut fix = Fix::default();
    if !file.comments_in(open).is_empty() {
        open = open.with(open.start()..open.start() + name.len());
        fix.add(Fix::delete(parenthesis));
    }
    let close = call.span.with(call.span.end() - 1..call.span.end());
    if name == "list" {
        fix.add(Fix::replace(open, "[").and(Fix::replace(close, "]")));
    } else {
        fix.add(object(file, open, args, close));
    }
    if literal == Literal::Converted {
        fix.add(Fix::wrap(call, format!("to{name}("), ")"));
    }
    findings.fix(open, format!("`{name}()` was removed in Terraform 0.15"), fix);
}

fn object(file: &File, open: Span, args: &[Expr<'_>], close: Span) -> Fix {
    let (Some(first), Some(last)) = (args.first(), args.last()) else {
        return match file.comments_in(open.gap_to(close)) {
            [] => Fix::replace(open.through(close), "{}"),
            _ => Fix::replace(open, "{").and(Fix::replace(close, "}")),
        };
    };
    let padding = |gap: Span| if gap.is_empty() { " " } else { "" };
    let mut fix = Fix::replace(open, format!("{{{}", padding(open.gap_to(first.span))));
    fix.add(Fix::replace(close, format!("{}}}", padding(last.span.gap_to(close)))));
    for (index, pair) in args.chunks_exact(2).enumerate() {
        let (key, value) = (&pair[0], &pair[1]);
        fix.add(match key.quoted_word() {
            Some(word) if is_identifier(word) && !matches!(word, "for" | "true" | "false" | "null") => {
                Fix::replace(key, word)
            }
            _ if matches!(key.kind, ExprKind::Parenthesized(_))
                || (key.as_template().is_some() && key.sole_interpolation().is_none()) =>
            {
                Fix::default()
            }
            _ => Fix::wrap(key, "(", ")"),
        });
        let gap = key.span.gap_to(value.span);
        match file.comments_in(gap).first() {
            Some(comment) => {
                fix.add(Fix::replace(key.span.gap_to(*comment), " = ( ").and(Fix::insert_after(value, ")")));
                fix.add(file.find_in_code(comment.gap_to(value.span), ',').map(Fix::delete).unwrap_or_default());
            }
            None if value.breaks_line() => fix.add(Fix::replace(gap, " = (").and(Fix::insert_after(value, ")"))),
            None => fix.add(Fix::replace(gap, " = ")),
        }
        // A line break parts two entries, and no comma may follow one.
        let after = value.span.gap_to(args.get(2 * index + 2).map_or(close, |next| next.span));
        if let Some((comma, line_break)) = file.find_in_code(after, ',').zip(file.find_in_code(after, '\n'))
            && (line_break.start() < comma.start() || file.comments_in(after).is_empty())
        {
            fix.add(Fix::delete(comma));
        }
    }
    fix
}
