//! A bare `true` that ends up as text becomes `"1"`, which is what 0.11 made of it.

use super::comparisons;
use super::expected_types;
use super::old_text;
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::kinds::Kind;
use crate::module::Module;
use crate::syntax::Expr;
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("bool-digits", Stage::Normalize, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let values = old_text::values(module);
    let mut respell = |place: &Expr<'_>, kind: &Kind| {
        let digit = |literal| Fix::replace(literal, if module.text(literal) == "true" { "\"1\"" } else { "\"0\"" });
        findings.fix(
            place,
            "0.11 read the unquoted `true` or `false` that reaches this place as \"1\" or \"0\"",
            kind.flags().map(digit).collect(),
        );
    };
    for conversion in
        expected_types::all(module, &values).iter().filter(|conversion| conversion.needs_digits_at_source())
    {
        respell(conversion.expr, &conversion.kind);
    }
    for expr in old_text::expressions(&values) {
        comparisons::ambiguous_flags(module, expr).iter().for_each(|kind| respell(expr, kind));
    }
}
