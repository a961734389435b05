//! A resource with `count` is now a list, and one without is not.

use crate::codemod::{Codemod, Findings, Modernizes, Stage};
use crate::module::{Dialect, Module};
use crate::syntax::{Expr, ExprKind, Item, Node, PartKind, Reference, StepKind, Target};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("counted-references", Stage::Syntax, check).modernizing(Modernizes::Expression)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    // In a modern module these are mistakes, and what was meant is not known.
    if module.dialect() == Dialect::Modern {
        return;
    }
    for expr in module.expressions() {
        if expr.is_path("count", "index") {
            check_count_index(module, expr, findings);
        } else if let Some(reference) =
            expr.as_reference().filter(|reference| matches!(reference.target, Target::Resource(..) | Target::Data(..)))
        {
            check_reference(module, reference, findings);
        }
    }
}

fn check_count_index(module: Module<'_>, expr: &Expr<'_>, findings: &mut Findings) {
    let Some(target) = module.block_of(expr).and_then(Item::target) else { return };
    if !matches!(target, Target::Resource(..) | Target::Data(..))
        || module.declarations_of(target).any(|declaration| declaration.get("count").is_some())
    {
        return;
    }
    // `"web-${count.index}"` reads best as `"web-0"`.
    let template = module
        .parent(expr)
        .and_then(Node::expr)
        .filter(|parent| parent.sole_interpolation().is_none())
        .and_then(Expr::as_template);
    let part = template.and_then(|template| {
        template.parts.iter().find(|part| {
            matches!(part.kind, PartKind::Interpolation(_))
                && module.text(part.span) == "${count.index}"
                && part.span.contains(expr.span)
        })
    });
    findings.fix(
        expr,
        "there is no `count` here, so `count.index` was 0 in Terraform 0.11",
        Fix::replace(part.map_or(expr.span, |part| part.span), "0"),
    );
}

fn check_reference(module: Module<'_>, reference: Reference<'_>, findings: &mut Findings) {
    let (expr, target) = (reference.expr, reference.target);
    let has = |name| module.declarations_of(target).any(|block| block.get(name).is_some());
    if module.declaration(target).is_none() || has("for_each") {
        return;
    }
    let is_address = || {
        module
            .owner(expr)
            .is_some_and(|owner| matches!(owner.name(), "depends_on" | "from" | "to" | "replace_triggered_by"))
    };
    match (reference.split_instance(), has("count")) {
        ((None, [count]), true) if reference.is_count() => {
            findings.fix(expr, "`.count` is now `length()`", Fix::wrap(expr, "length(", ")").and(Fix::delete(count)));
        }
        (_, false) if reference.is_count() => {
            findings.fix(expr, "a resource with no `count` has one instance", Fix::replace(expr, "1"));
        }
        ((None, [_, ..]), true) if !is_address() => {
            findings.fix(
                expr,
                format!("`{target}` has `count`, so it needs an index"),
                Fix::insert_after(reference.name, "[0]"),
            );
        }
        ((Some(instance), _), false) => {
            let is_first = match &instance.kind {
                StepKind::DottedIndex(digits) => *digits == "0",
                StepKind::Index(key) => matches!(key.kind, ExprKind::Number) && key.text == "0",
                _ => false,
            };
            if !is_first {
                return;
            }
            let message = format!("`{target}` has no `count`, so it takes no index");
            match module.file_of(expr).comments_in(instance.span) {
                [] => findings.fix(expr, message, Fix::delete(instance)),
                _ => findings.report(expr, message, "Move the comment out of the index, and run tfmod again."),
            };
        }
        _ => {}
    }
}
