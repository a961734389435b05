//! `type = "list"` in 0.11 code becomes the modern type that takes every value seen for the variable.

use crate::codemod::Findings;
use crate::legacy::kinds::{Kind, Scalars};
use crate::legacy::state::UpgradeProgress;
use crate::module::Module;
use crate::rules::modern::variable_types;
use crate::text::Fix;

/// The variant of `variable-types` for code that may be for 0.11, where elements could differ in type.
pub(crate) fn check(module: Module<'_>, findings: &mut Findings) {
    for (variable, quoted) in variable_types::quoted_types(module) {
        let Some(collection @ ("list" | "map")) = quoted.word() else {
            variable_types::unquote(quoted, findings);
            continue;
        };
        let kind = module.declared_kind(variable);
        if module.upgrade() == UpgradeProgress::Pending && holds_bare_bool(&kind) {
            let help =
                "0.11 read it as \"1\" or \"0\", which a modern type would hide. Run all of `upgrade`, with `--from`.";
            findings.report(quoted, "this variable is given an unquoted `true` or `false`", help);
            continue;
        }
        let modern = match element_type(&kind.element()) {
            Some(element) => format!("{collection}({element})"),
            None => "any".to_owned(),
        };
        findings.fix(quoted, variable_types::MESSAGE, Fix::replace(quoted, modern));
    }
}

fn holds_bare_bool(kind: &Kind) -> bool {
    kind.leaves().scalars.contains(Scalars::FLAG)
}

/// `None` where the elements have no one type, so that only `any` takes the collection.
fn element_type(kind: &Kind) -> Option<String> {
    match (kind.scalars.intersects(Scalars::ANY), kind.list.is_some(), kind.map.is_some()) {
        (_, false, false) if kind.is_unknown() => Some("any".to_owned()),
        (true, false, false) => Some("string".to_owned()),
        (false, true, false) if !kind.is_opaque => {
            element_type(&kind.element()).filter(|element| element != "any").map(|element| format!("list({element})"))
        }
        (false, false, true) if !kind.is_opaque => {
            element_type(&kind.element()).filter(|element| element != "any").map(|element| format!("map({element})"))
        }
        _ => None,
    }
}
