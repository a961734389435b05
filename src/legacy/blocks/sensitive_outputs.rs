//! A root module's output that holds a secret must now say so.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Dialect, Module};
use crate::rewrite;
use crate::semantic::{Mark, Secrecy};

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("sensitive-outputs", Stage::Migrate, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    if module.dialect() == Dialect::Modern || module.callers().next().is_some() {
        return;
    }
    for output in
        module.blocks_of("output").filter(|output| output.body().is_some() && output.get("sensitive").is_none())
    {
        let Some(value) = output.value_of("value") else { continue };
        if module.secrecy(value, Mark::Sensitive) == Secrecy::Sensitive {
            let fix = rewrite::append_item(module.file_of(output), output, "sensitive = true");
            let help = "Its value is the same, but a plan no longer prints it. `terraform output -raw` does.";
            let finding = findings
                .fix(output.header(), "an output that holds a secret must now be marked as sensitive", fix)
                .warn(help);
            // Only a caller could be stopped by the mark.
            let project = module.project();
            finding.suits_linked_modules =
                project.holders(output.span.file).iter().all(|&holder| project.module(holder).has_no_callers());
        }
    }
}
