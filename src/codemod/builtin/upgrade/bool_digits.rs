//! A bare `true` that ends up as text becomes `"1"`, which is what 0.11 made of it.

use super::{comparisons, demands, legacy};
use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Kind, Module};
use crate::syntax::Expr;
use crate::text::Fix;

pub(super) fn codemod() -> Codemod {
    Codemod::builtin("bool-digits", Stage::Normalize, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let values = legacy::values(module);
    let mut respell = |place: &Expr<'_>, kind: &Kind| {
        let digit = |literal| Fix::replace(literal, if module.text(literal) == "true" { "\"1\"" } else { "\"0\"" });
        findings.fix(
            place,
            "0.11 read a bare `true` or `false` that arrives here as \"1\" or \"0\"",
            kind.flags().map(digit).collect(),
        );
    };
    for demand in demands::all(module, &values).iter().filter(|demand| demand.needs_digits_at_source()) {
        respell(demand.expr, &demand.kind);
    }
    for expr in legacy::expressions(&values) {
        comparisons::ambiguous_flags(module, expr).iter().for_each(|kind| respell(expr, kind));
    }
}
