//! The parts of a module that have their 0.11 meaning.
//!
//! A half-upgraded file also holds text that only modern Terraform reads, such as a bare `a / b`.
//! That was written for modern Terraform, and keeps its modern meaning.

use crate::module::{FileKind, Module};
use crate::syntax::{Expr, ExprKind, Form, Item, PartKind, StepKind, Template};

/// A key, a literal, a list, an object or a template that HCL1 read.
#[derive(Clone, Copy)]
pub(crate) struct OldValue<'a> {
    pub expr: &'a Expr<'a>,
    /// The nearest item above it.
    pub item: &'a Item<'a>,
    /// It stands where 0.11 did not interpolate.
    pub is_constant: bool,
}

impl OldValue<'_> {
    pub fn is_key(&self) -> bool {
        self.expr.span == self.item.key().span
    }
}

/// Parents come first.
pub(crate) fn values(module: Module<'_>) -> Vec<OldValue<'_>> {
    let mut values = Vec::with_capacity(module.size() / 32);
    for file in module.files().filter(|file| !file.is_json) {
        for top in file.body().items {
            match file.kind {
                // Terragrunt, not Terraform, read this one.
                FileKind::Variables if top.name() == "terragrunt" => {}
                FileKind::Variables => {
                    collect(OldValue { expr: &top.value, item: top, is_constant: true }, &mut values)
                }
                _ => {
                    for item in top.items().iter().filter(|item| !holds_addresses(top, item)) {
                        let is_constant = top.holds_constant(|| Some(item.name()));
                        collect(OldValue { expr: &item.value, item, is_constant }, &mut values);
                    }
                }
            }
        }
    }
    values
}

fn holds_addresses(block: &Item<'_>, item: &Item<'_>) -> bool {
    block.name() != "locals" && matches!(item.name(), "depends_on" | "lifecycle" | "providers")
}

fn collect<'a>(value: OldValue<'a>, values: &mut Vec<OldValue<'a>>) {
    let OldValue { expr, item, .. } = value;
    let is_dynamic = item.name() == "dynamic" && !item.labels.is_empty();
    if is_dynamic
        || !expr.is_hcl1_form()
        || expr.as_template().is_some_and(|template| !is_legacy_template(expr, template))
    {
        return;
    }
    values.push(value);
    match &expr.kind {
        ExprKind::List(elements) => elements.iter().for_each(|expr| collect(OldValue { expr, ..value }, values)),
        ExprKind::Object(body) => {
            for entry in body.items {
                for expr in entry.key_node().into_iter().chain([&entry.value]) {
                    collect(OldValue { expr, item: entry, ..value }, values);
                }
            }
        }
        _ => {}
    }
}

fn is_legacy_template(expr: &Expr<'_>, template: &Template<'_>) -> bool {
    let is_modern = |inner: &Expr<'_>| match &inner.kind {
        ExprKind::Null | ExprKind::List(_) | ExprKind::Object(_) | ExprKind::For(_) => true,
        ExprKind::Access(_, steps) => steps.iter().any(|step| matches!(step.kind, StepKind::Splat)),
        ExprKind::Call(call) => matches!(call.name, "tostring" | "tonumber" | "tobool" | "tolist" | "try" | "parseint"),
        _ => false,
    };
    let is_legacy = |part: &crate::syntax::Part<'_>| match &part.kind {
        PartKind::Interpolation(inner) => {
            !expr.slice(part.span).ends_with("~}") && (is_dotted_path(inner) || !inner.descendants().any(is_modern))
        }
        PartKind::Directive(_) | PartKind::For(..) | PartKind::EndFor => false,
        PartKind::Malformed => true,
    };
    matches!(template.form, Form::Quoted | Form::Heredoc | Form::IndentedHeredoc)
        && template.parts.iter().all(is_legacy)
}

/// Most interpolations are like `var.name`, and need no walk.
fn is_dotted_path(expr: &Expr<'_>) -> bool {
    let ExprKind::Access(base, steps) = &expr.kind else { return false };
    matches!(base.kind, ExprKind::Name) && steps.iter().all(|step| step.attribute().is_some())
}

/// Every template that 0.11 evaluated, and every expression inside one. Parents come first.
pub(crate) fn expressions<'a>(values: &[OldValue<'a>]) -> impl Iterator<Item = &'a Expr<'a>> {
    let interpolates = |value: &&OldValue<'a>| {
        !value.is_constant && value.expr.as_template().is_some_and(|template| !template.parts.is_empty())
    };
    values.iter().filter(interpolates).flat_map(|value| value.expr.descendants())
}
