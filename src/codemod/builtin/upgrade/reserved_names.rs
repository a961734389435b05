//! Renames what modern Terraform no longer lets a module call so, with every use of the name.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite;
use crate::syntax::{Expr, Item, Step, Target, is_identifier};
use crate::text::Fix;

/// These are a `module` block's own arguments and blocks.
const RESERVED: [&str; 9] =
    ["count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"];
/// A call used these for itself in 0.11 too, so they never reached the variable.
const NEVER_PASSED: [&str; 3] = ["providers", "source", "version"];

pub(super) fn codemod() -> Codemod {
    Codemod::builtin("reserved-names", Stage::Syntax, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for (target, declaration) in module.declarations() {
        let old = target.name();
        let is_reserved = matches!(target, Target::Variable(_)) && RESERVED.contains(&old);
        if old.is_empty()
            || (is_identifier(old) && !is_reserved)
            || matches!(target, Target::Resource(..) | Target::Module(_))
        {
            continue;
        }
        let new = free_name(module, target);
        let label = declaration.labels.get(usize::from(matches!(target, Target::Data(..))));
        let label = label.filter(|_| !matches!(target, Target::Local(_))).unwrap_or(&declaration.key);
        let mut fix = rewrite::rename(label, &new);
        let step = match target {
            Target::Output(_) => {
                for (caller, call) in module.callers() {
                    fix.add(references(caller, &format!("module.{}", call.label(0).unwrap_or_default()), old, &new));
                }
                Some(format!("Callers outside this repository, and readers of this state, must now use `{new}`."))
            }
            Target::Variable(_) => {
                let calls =
                    module.callers().filter(|_| !NEVER_PASSED.contains(&old)).flat_map(|(_, call)| call.all(old));
                let inputs = calls.chain(module.tfvars().filter(|it| it.name() == old));
                fix.add(inputs.map(|input: &Item<'_>| rewrite::rename(&input.key, &new)).collect());
                fix.add(references(module, "var", old, &new));
                Some(format!(
                    "Callers outside this repository, `-var` flags and `TF_VAR_` variables must now use `{new}`."
                ))
            }
            _ => {
                let address = target.to_string();
                fix.add(references(module, &address[..address.len() - old.len() - 1], old, &new));
                None
            }
        };
        let finding =
            findings.fix(label, format!("modern Terraform forbids the name `{old}`, so it is now `{new}`"), fix);
        if let Some(step) = step {
            finding.then(step);
        }
    }
}

/// A name near the old one that nothing of its kind has.
pub(super) fn free_name(module: Module<'_>, target: Target<'_>) -> String {
    let plain: String = target.name().chars().map(|c| if is_identifier(&format!("_{c}")) { c } else { '_' }).collect();
    let mut name = match is_identifier(&plain) {
        true if RESERVED.contains(&plain.as_str()) => format!("{plain}_value"),
        true => plain,
        false => format!("_{plain}"),
    };
    while module.declaration(target.with_name(&name)).is_some() {
        name.push('_');
    }
    name
}

/// Renames `prefix.old` wherever it is read. A name with dots spans several steps.
fn references(module: Module<'_>, prefix: &str, old: &str, new: &str) -> Fix {
    let address = format!("{prefix}.{old}");
    let rename = |expr: &Expr<'_>| {
        let end = expr.span.start() + address.len();
        let name = expr.span.with(end - old.len()..end);
        if let Some(word) =
            expr.word().filter(|it| *it == address && module.owner(expr).is_some_and(|it| it.name() == "depends_on"))
        {
            return Some(Fix::replace(expr, rewrite::quote(&format!("{}{new}", &word[..=prefix.len()]))));
        }
        let (_, steps) = expr.as_traversal().filter(|_| expr.text.starts_with(&address))?;
        steps.iter().any(|step: &Step<'_>| step.span.end() == end).then(|| Fix::replace(name, new))
    };
    module.expressions_near(&address).filter_map(rename).collect()
}
