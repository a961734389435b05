//! Marks each root output that reads an attribute which the upgraded provider makes sensitive.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Module, Version};
use crate::rewrite;
use crate::semantic::{Mark, Secrecy};
use crate::text::Fix;

pub(super) fn codemod() -> Codemod {
    Codemod::builtin("sensitive-attributes", Stage::Migrate, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let is_upgraded = |name| {
        let provider = module.provider_named(name);
        module
            .new_providers()
            .get(provider)
            .is_some_and(|&new| module.ran_below(provider, Version(new.0, 0, 0)) != Some(false))
    };
    let calls_modules = module.callees().next().is_some();
    if module.has_known_caller()
        || module.blocks_of("output").next().is_none()
        || !(calls_modules || module.provider_names().any(is_upgraded))
    {
        return;
    }
    for output in module.blocks_of("output") {
        let Some((target, value)) = output.target().zip(output.value_of("value")) else { continue };
        if module.secrecy(value, Mark::NewlySensitive) != Secrecy::Sensitive {
            continue;
        }
        let stated = module.arguments(target, "sensitive").pop();
        if stated.is_some_and(|stated| stated.value.text != "false") || !module.has_no_callers() {
            continue;
        }
        let fix = match stated {
            Some(stated) => Fix::replace(&stated.value, "true"),
            None => rewrite::add_entry(module.file_of(output), output, "sensitive = true"),
        };
        let help = "Its value is the same, but a plan no longer prints it. `terraform output` with its name does.";
        findings
            .fix(output.header(), "this output reads an attribute that is now sensitive, so it must say so", fix)
            .warn(help);
    }
}
