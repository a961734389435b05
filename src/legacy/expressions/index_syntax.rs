//! `.0.` becomes `[0].`, and `.*.` becomes `[*].` where that means the same.

use crate::codemod::{Codemod, Findings, Modernizes, Stage};
use crate::legacy::kinds::Scalars;
use crate::legacy::values::set_order::SET_ORDER;
use crate::module::{Dialect, Module};
use crate::rewrite;
use crate::syntax::{Expr, ExprKind, Step, StepKind, Target, is_identifier};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("index-syntax", Stage::Syntax, check).modernizing(Modernizes::Expression).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    if module.dialect() == Dialect::Modern {
        return;
    }
    for expr in module.expressions() {
        let ExprKind::Access(_, steps) = &expr.kind else { continue };
        if expr.is_path("terraform", "env") {
            findings.fix(expr, "`terraform.env` is now `terraform.workspace`", Fix::replace(&steps[0], ".workspace"));
        }
        let reference = expr.as_reference();
        let own = steps.len() - reference.map_or(steps.len(), |reference| reference.rest.len());
        // An output's name may hold dots, and `reserved-names` sees to that.
        let is_output =
            |index| matches!(reference.map(|reference| reference.target), Some(Target::Module(_))) && index == own;
        let splat = steps.iter().position(|step| matches!(step.kind, StepKind::DottedSplat));
        // After `.*`, an index in brackets picks from the whole list, and after `[*]` from each element.
        let keeps_splat = splat.filter(|&at| {
            steps[at + 1..].iter().any(|step| matches!(step.kind, StepKind::Index(_)) || step.is_splat())
        });
        let first_splat = steps.iter().position(Step::is_splat).unwrap_or(steps.len());
        for (index, step) in steps
            .iter()
            .enumerate()
            .take(keeps_splat.unwrap_or(steps.len()))
            .skip(own)
            .filter(|(index, _)| !is_output(*index))
        {
            if index < first_splat && respell(module, expr, steps, index, own, findings) {
                break;
            }
            match step.kind {
                StepKind::DottedSplat => findings.fix(step, "a splat is now written `[*]`", Fix::replace(step, "[*]")),
                StepKind::DottedIndex(digits) => {
                    findings.fix(step, "an index is now written in brackets", Fix::replace(step, format!("[{digits}]")))
                }
                StepKind::Attribute(name) if !is_identifier(name) => findings.fix(
                    step,
                    "this key is not a valid name, so it needs brackets",
                    Fix::replace(step, format!("[{}]", rewrite::quote(name))),
                ),
                _ => continue,
            };
        }
    }
}

/// Fixes a step that fit 0.11's flat view of a value, and not its type. Says whether it did.
fn respell(
    module: Module<'_>,
    expr: &Expr<'_>,
    steps: &[Step<'_>],
    index: usize,
    own: usize,
    findings: &mut Findings,
) -> bool {
    let step = &steps[index];
    let follows_address = index == own && step.attribute().is_some();
    if follows_address {
        return false;
    }
    let before = module.kind_before_step(expr, index);
    if !before.is_collection() {
        return false;
    }
    let dotted: Vec<&Step<'_>> = steps[index..].iter().take_while(|step| step.attribute().is_some()).collect();
    let holds_scalars = || {
        before.map.is_some()
            && before.element().scalars.intersects(Scalars::ANY)
            && !before.element().is_collection()
            && !before.element().is_opaque
    };
    let so_far = expr.span.head().gap_to(step.span);
    match (step.attribute(), dotted.as_slice()) {
        (None, _) if before.is_set => findings
            .fix(step, "this is a set, which cannot be indexed", Fix::wrap(so_far, "tolist(", ")"))
            .then(SET_ORDER),
        (Some(_), _) if before.is_only_list() && before.element().map.is_some() => {
            findings.fix(step, "this block is now a list", Fix::insert_before(step, "[0]"))
        }
        (_, [first, .., last]) if holds_scalars() => {
            let key = first.span.through(last.span);
            findings.fix(
                key,
                "this is one key with dots in it",
                Fix::replace(key, format!("[{}]", rewrite::quote(&expr.slice(key)[1..]))),
            )
        }
        _ => return false,
    };
    true
}
