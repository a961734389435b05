//! What the code shows about the text that a value or a key has.

use super::glob::Glob;
use crate::module::Module;
use crate::semantic::Origin;
use crate::syntax::{Expr, ExprKind, Item};

/// The literals that may reach a value, or an element of it, from anywhere in the repository.
pub(crate) fn shown_literals(module: Module<'_>, value: &Expr<'_>) -> Vec<String> {
    if let Some(text) = value.as_string() {
        return vec![text.into()];
    }
    let origins = module.origins(value);
    let mut found = literals_among(&origins);
    found.extend(elements_among(origins));
    found
}

pub(crate) fn shown_scalars(module: Module<'_>, value: &Expr<'_>) -> Vec<String> {
    literals_among(&module.origins(value))
}

pub(crate) fn shown_elements(module: Module<'_>, value: &Expr<'_>) -> Vec<String> {
    elements_among(module.origins(value))
}

fn literals_among(origins: &[Origin<'_>]) -> Vec<String> {
    origins.iter().filter_map(|origin| literal_text(origin.expr)).collect()
}

fn elements_among(origins: Vec<Origin<'_>>) -> Vec<String> {
    let mut lists = Vec::new();
    for origin in origins {
        lists.push(origin);
        for part in joined_lists(origin.expr) {
            lists.extend(origin.module.origins(part));
        }
    }
    let mut found = Vec::new();
    for list in lists {
        for element in list.expr.as_list().unwrap_or_default() {
            found.extend(shown_scalars(list.module, element));
        }
    }
    found
}

/// Whether one of the expressions that a value may come from matches as it is written, and no string fails to.
pub(crate) fn is_shown_to_match(module: Module<'_>, value: &Expr<'_>, pattern: &Glob) -> bool {
    let (mut has_match, mut has_other) = (false, false);
    for origin in module.origins(value) {
        let source = origin.expr;
        let matches = pattern.matches(source.text.trim_matches('"'));
        has_match |= matches;
        has_other |= !matches && source.as_template().is_some();
    }
    has_match && !has_other
}

/// The lists whose elements a call passes on as they are.
pub(crate) fn joined_lists<'a>(expr: &'a Expr<'a>) -> &'a [Expr<'a>] {
    let functions = ["concat", "distinct", "setunion", "tolist", "toset"];
    functions.iter().find_map(|name| expr.args_of(name)).unwrap_or_default()
}

/// Whether an entry's key is an expression that may give `name`.
#[inline]
pub(crate) fn may_compute(entry: &Item<'_>, name: &str) -> bool {
    entry.key_node().is_some_and(|key| key.as_string().is_none() && may_give(key.unwrapped(), name))
}

fn may_give(key: &Expr<'_>, name: &str) -> bool {
    if let Some(literal) = literal_text(key) {
        return literal == name;
    }
    let Some(template) = key.as_template() else { return true };
    let text = |span| key.literal_at(span).unwrap_or_default();
    let (first, last) = (template.literals().next().map(text), template.literals().last().map(text));
    first.is_none_or(|start| name.starts_with(&*start)) && last.is_none_or(|end| name.ends_with(&*end))
}

/// The text that Terraform would make of a literal string, number or bool.
pub(crate) fn literal_text(expr: &Expr<'_>) -> Option<String> {
    let expr = expr.unwrapped();
    match expr.kind {
        ExprKind::Bool(value) => Some(value.to_string()),
        _ => expr.as_number().map(|number| number.to_string()).or_else(|| expr.as_string().map(Into::into)),
    }
}

/// The `y` of `x == null ? null : y`.
pub(crate) fn unguarded<'a>(value: &'a Expr<'a>) -> &'a Expr<'a> {
    match &value.kind {
        ExprKind::Conditional([test, none, rest]) if test.text.ends_with("null") && none.text == "null" => {
            rest.unwrapped()
        }
        _ => value,
    }
}
