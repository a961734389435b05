//! Spells out the conversions between strings, numbers and bools that only 0.11 made.

use super::comparisons;
use super::conversions::{flag_to_number, is_condition, letter_to_bool, pin_type, to_text};
use super::expected_types::{self, Expected, ImplicitConversion};
use super::integer_division;
use super::old_text;
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::kinds::{LegacyType, Scalars};
use crate::module::Module;
use crate::rewrite;
use crate::syntax::{Expr, ExprKind, Precedence};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("implicit-conversions", Stage::Values, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let values = old_text::values(module);
    // Inner expressions first: a comparison's own rewrite may then be converted in turn.
    for expr in old_text::expressions(&values) {
        comparisons::check(module, expr, findings);
        if let ExprKind::Conditional(operands) = &expr.kind {
            findings.fix(expr, "0.11 converted these results to one type", unify(module, expr, &operands[1..]));
        }
    }
    for conversion in expected_types::all(module, &values) {
        convert(module, &conversion, findings);
    }
}

fn convert(module: Module<'_>, conversion: &ImplicitConversion<'_>, findings: &mut Findings) {
    let (expr, scalars) = (conversion.expr, conversion.kind.scalars);
    if conversion.needs_digits_at_source() {
        let help = "Write that bool as \"1\" or \"0\" where it is set, which `bool-digits` does.";
        findings.report(expr, "this can be an unquoted `true` or `false`, which 0.11 read as \"1\" or \"0\"", help);
        return;
    }
    if conversion.is_nested {
        return;
    }
    match conversion.expected_as {
        Expected::Bool if scalars.intersects(Scalars::NUMBER | Scalars::CAPITALIZED_BOOL | Scalars::LETTER_BOOL) => {
            findings
                .fix(expr, "only 0.11 converted this to a bool", to_condition(module, conversion))
                .right_in_any_version();
        }
        Expected::Number | Expected::Bool if conversion.is_argument && scalars.contains(Scalars::EMPTY) => {
            // Not certain, as a `null` would show the next run a modern module.
            findings.fix(
                expr,
                "only 0.11 took an empty string for an unset number or bool",
                empty_to_null(expr, scalars),
            );
        }
        Expected::Number if scalars.contains(Scalars::FLAG) => {
            findings
                .fix(expr, "only 0.11 converted a bool to a number", flag_to_number(module, expr))
                .right_in_any_version();
        }
        Expected::Number if scalars.contains(Scalars::OTHER_BASE) => {
            let help = "Write the number in decimal where it is set.";
            findings.report(expr, "0.11 read a string that starts with `0` as an octal or hex number", help);
        }
        Expected::Digits if scalars.contains(Scalars::FLAG) => {
            findings.fix(expr, "0.11 wrote a bare bool as \"1\" or \"0\"", flag_to_number(module, expr));
        }
        Expected::Text if scalars.contains(Scalars::FLAG) => {
            findings.fix(expr, "0.11 wrote a bare bool as \"1\" or \"0\"", to_text(module, expr, scalars));
        }
        _ => {}
    }
}

/// Modern Terraform takes the strings `"1"` and `"0"` for bools, but not the numbers.
fn to_condition(module: Module<'_>, conversion: &ImplicitConversion<'_>) -> Fix {
    let (expr, scalars) = (conversion.expr, conversion.kind.scalars);
    match (expr.as_number(), expr.as_string()) {
        (Some(number), _) => Fix::replace(expr, (number != 0.0).to_string()),
        _ if scalars.contains(Scalars::LETTER_BOOL) => letter_to_bool(expr),
        (_, Some(text)) => Fix::replace(expr, text.to_lowercase()),
        _ if scalars.contains(Scalars::CAPITALIZED_BOOL) => rewrite::call_with(expr, "lower(", ")"),
        _ if scalars.are_only(Scalars::NUMBER) => {
            rewrite::wrap_in_operator(module, expr, " != 0", Precedence::Equality).and(pin_type(module, expr, "number"))
        }
        // The result of a conditional may be printed or compared, so it must be a real bool.
        _ if !conversion.is_argument && !is_condition(module, expr) => {
            rewrite::call_with(expr, "tobool(tostring(", "))")
        }
        _ => rewrite::call_with(expr, "tostring(", ")"),
    }
}

/// Only where the empty string is in plain sight: a literal, or a variable whose value it may be.
fn empty_to_null(expr: &Expr<'_>, scalars: Scalars) -> Fix {
    match expr.as_reference() {
        _ if expr.text == "\"\"" => Fix::replace(expr, "null"),
        Some(reference) if reference.rest.is_empty() && !scalars.contains(Scalars::FLAG) => {
            Fix::wrap(expr, "", format!(" == \"\" ? null : {}", expr.text))
        }
        _ => Fix::default(),
    }
}

/// Gives both results of a conditional the type that 0.11 chose, where modern Terraform would not.
fn unify(module: Module<'_>, conditional: &Expr<'_>, results: &[Expr<'_>]) -> Fix {
    let scalars: Vec<Scalars> = results.iter().map(|result| module.kind_of(result).scalars).collect();
    let any = |wanted: Scalars| scalars.iter().any(|scalars| scalars.intersects(wanted));
    let convert = |(result, &scalars): (&Expr<'_>, &Scalars)| match LegacyType::of(conditional) {
        LegacyType::Int if scalars.contains(Scalars::FRACTION) => integer_division::truncate(result, scalars),
        LegacyType::Bool
            if scalars.are_only(Scalars::DIGITS | Scalars::BOOL_TEXT | Scalars::BOOL | Scalars::FLAG)
                && scalars.contains(Scalars::DIGITS) =>
        {
            rewrite::call_with(result, "tobool(", ")")
        }
        LegacyType::String if scalars.intersects(Scalars::NUMBER) && any(Scalars::BOOL) => {
            to_text(module, result, scalars)
        }
        _ => Fix::default(),
    };
    results.iter().zip(&scalars).map(convert).collect()
}
