//! `["${a_list}"]`: 0.11 flattened this list inside a list.

use super::old_text;
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::kinds::Kind;
use crate::module::Module;
use crate::schema::Shape;
use crate::syntax::{Expr, Item, Target};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("list-brackets", Stage::Values, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for value in old_text::values(module).into_iter().filter(|value| !value.is_constant) {
        let (list, Some(elements)) = (value.expr, value.expr.as_list()) else { continue };
        if elements.iter().all(|element| element.as_template().is_some() && element.sole_interpolation().is_none()) {
            continue;
        }
        let slot = module.slot(value.item);
        if slot.member().is_some_and(|member| member.accepts_blocks()) {
            continue;
        }
        let expected = slot.value().map(|expected| expected.shape());
        if list.span == value.item.value.span
            && (matches!(expected, Some(Shape::Map(_))) || is_map_input(module, value.item))
        {
            let fix = unbracket(module, list).unwrap_or_else(|| to_call(list, "merge"));
            findings.fix(list, "0.11 read a list of maps as one map", fix).right_in_any_version();
            continue;
        }
        let takes_list = matches!(expected, Some(Shape::List(_) | Shape::Set(_)));
        let kinds: Vec<Kind> = elements
            .iter()
            .map(|element| if element.is_hcl1_form() { module.kind_of(element) } else { Kind::opaque().scalar() })
            .collect();
        let holds_lists = |kind: &Kind| kind.list.as_ref().is_some_and(|inner| inner.list.is_some());
        let fix = match kinds.as_slice() {
            _ if !kinds.iter().any(|kind| kind.list.is_some() || kind.is_unknown()) => continue,
            // A set would stay a set, which takes no index.
            [only]
                if only.is_only_list()
                    && (takes_list || !only.is_set)
                    && let Some(fix) = unbracket(module, list) =>
            {
                fix
            }
            _ if kinds.iter().any(holds_lists) => concatenate(list, elements, &kinds),
            _ => Fix::wrap(list, "flatten(", ")"),
        };
        let is_flat = |inner: crate::schema::Type| inner.element().is_none() && !matches!(inner.shape(), Shape::Any);
        let finding = findings.fix(list, "0.11 flattened this list inside a list", fix);
        if slot.value().and_then(|expected| expected.element()).is_some_and(is_flat) {
            finding.right_in_any_version();
        }
    }
}

fn is_map_input(module: Module<'_>, argument: &Item<'_>) -> bool {
    let callee = module.owner(argument).and_then(|call| module.callee(call));
    callee.and_then(|callee| callee.declaration(Target::Variable(argument.name()))).is_some_and(|variable| {
        match variable.value_of("type") {
            Some(declared) => declared.word() == Some("map"),
            None => variable.value_of("default").is_some_and(|default| default.as_object().is_some()),
        }
    })
}

/// Drops the brackets around a list's only element, unless they hold a comment.
fn unbracket(module: Module<'_>, list: &Expr<'_>) -> Option<Fix> {
    let [only] = list.as_list()? else { return None };
    let edges = [list.span.head().gap_to(only.span), only.span.gap_to(list.span.tail())];
    let file = module.file_of(list);
    edges.iter().all(|&edge| file.comments_in(edge).is_empty()).then(|| edges.into_iter().map(Fix::delete).collect())
}

/// 0.11 spliced one level, where `flatten` would undo them all.
fn concatenate(list: &Expr<'_>, elements: &[Expr<'_>], kinds: &[Kind]) -> Fix {
    let singles = elements.iter().zip(kinds).filter(|(_, kind)| kind.list.is_none());
    singles.map(|(element, _)| Fix::wrap(element, "[", "]")).collect::<Fix>().and(to_call(list, "concat"))
}

/// Passes the elements of a list to a function.
fn to_call(list: &Expr<'_>, function: &str) -> Fix {
    let (span, start, end) = (list.span, list.span.start(), list.span.end());
    Fix::replace(span.with(start..start + 1), format!("{function}(")).and(Fix::replace(span.with(end - 1..end), ")"))
}
