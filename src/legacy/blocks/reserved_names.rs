//! Renames what modern Terraform no longer lets a module call so, with every use of the name.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::refactor::{self, NewAddress};
use crate::syntax::{Target, is_identifier};

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("reserved-names", Stage::Syntax, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for (target, declaration) in module.declarations() {
        let old = target.name();
        let is_reserved = matches!(target, Target::Variable(_)) && refactor::RESERVED_VARIABLES.contains(&old);
        if old.is_empty()
            || (is_identifier(old) && !is_reserved)
            || matches!(target, Target::Resource(..) | Target::Module(_))
        {
            continue;
        }
        let new = free_name(module, target);
        let renamed = refactor::rename(module, target, NewAddress { name: Some(&new), ..NewAddress::default() });
        let fix = match renamed {
            Ok(renamed) => renamed.map(|renamed| renamed.fix).unwrap_or_default(),
            Err(obstacle) => {
                findings.report(obstacle.span, obstacle.message, obstacle.help);
                continue;
            }
        };
        let step = match target {
            Target::Output(_) => {
                Some(format!("Callers outside this repository, and readers of this state, must now use `{new}`."))
            }
            Target::Variable(_) => Some(format!(
                "Callers outside this repository, `-var` flags and `TF_VAR_` variables must now use `{new}`."
            )),
            _ => None,
        };
        let label = declaration.labels.last().map_or(declaration.key().span, |label| label.span);
        let finding =
            findings.fix(label, format!("modern Terraform forbids the name `{old}`, so it must become `{new}`"), fix);
        if let Some(step) = step {
            finding.then(step);
        }
    }
}

/// A name near the old one that nothing of its kind has.
pub(crate) fn free_name(module: Module<'_>, target: Target<'_>) -> String {
    let plain: String = target.name().chars().map(|c| if is_identifier(&format!("_{c}")) { c } else { '_' }).collect();
    let mut name = match is_identifier(&plain) {
        true if refactor::RESERVED_VARIABLES.contains(&plain.as_str()) => format!("{plain}_value"),
        true => plain,
        false => format!("_{plain}"),
    };
    while module.declaration(target.with_name(&name)).is_some() {
        name.push('_');
    }
    name
}
