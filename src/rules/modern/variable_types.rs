//! `type = "list"` becomes `type = list(any)`, which is what Terraform 0.12 made of it.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::syntax::{Expr, Target};
use crate::text::Fix;

pub(crate) const MESSAGE: &str = "types are no longer quoted";

pub(crate) fn codemod() -> Codemod {
    // The variant for 0.11 looks at the values that callers pass.
    Codemod::builtin("variable-types", Stage::Syntax, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for (_, quoted) in quoted_types(module) {
        unquote(quoted, findings);
    }
}

/// Each variable whose type is a string, with that string.
pub(crate) fn quoted_types(module: Module<'_>) -> Vec<(Target<'_>, &Expr<'_>)> {
    let mut found = Vec::new();
    for block in module.blocks_of("variable") {
        if let Some(written) = block.value_of("type")
            && written.as_template().is_some()
            && let Some(variable) = block.target()
        {
            found.push((variable, written));
        }
    }
    found
}

pub(crate) fn unquote(quoted: &Expr<'_>, findings: &mut Findings) {
    let bare = match quoted.word() {
        Some("string") => "string",
        Some("list") => "list(any)",
        Some("map") => "map(any)",
        _ => {
            let help = "Write a type with no quotes, such as `string` or `list(string)`.";
            findings.report(quoted, "this is not a type", help);
            return;
        }
    };
    findings.fix(quoted, MESSAGE, Fix::replace(quoted, bare));
}
