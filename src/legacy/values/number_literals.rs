//! Octal and hex numbers, and other spellings that only HCL1 read, become decimal.

use super::old_text;
use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::syntax::ExprKind;
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("number-literals", Stage::Values, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    // Inside `${…}` every number was decimal.
    for value in old_text::values(module) {
        let number = match &value.expr.kind {
            ExprKind::Number => value.expr,
            ExprKind::Unary(_, number) => number,
            _ => continue,
        };
        let text = number.text;
        let in_base = |digits: &str, radix| u64::from_str_radix(digits, radix).ok().map(|number| number.to_string());
        if let Some(decimal) = text.strip_prefix("0x").or(text.strip_prefix("0X")).and_then(|hex| in_base(hex, 16)) {
            findings
                .fix(number, "modern Terraform has no hex numbers", Fix::replace(number, decimal))
                .right_in_any_version();
        } else if let Some(decimal) = text.strip_prefix('0').and_then(|octal| in_base(octal, 8)) {
            if text.trim_start_matches('0') != decimal && decimal != "0" {
                findings.fix(number, "0.11 read this number as octal", Fix::replace(number, decimal));
            }
        } else if text.starts_with('.') || text.ends_with('.') {
            let respelled = if text.starts_with('.') { format!("0{text}") } else { format!("{text}0") };
            findings
                .fix(number, "a number needs a digit on each side of its point", Fix::replace(number, respelled))
                .right_in_any_version();
        }
    }
}
