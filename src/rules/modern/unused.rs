//! Removes the variables, local values and data sources that nothing uses.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::refactor;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("unused", Stage::Migrate, check).following_calls().reading_terragrunt()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for (target, declaration) in module.declarations() {
        if !module.file_of(declaration).is_json
            && let Some(outcome) = refactor::remove_unused(module, target)
            && module.declaration(target).is_some_and(|first| first.span == declaration.span)
        {
            findings.propose(module, outcome);
        }
    }
    // Fixes that each take one local value may together take them all.
    for empty in module.blocks_of("locals").filter(|block| block.items().is_empty()) {
        if module.file_of(empty).is_changed() {
            findings.fix(empty.header(), "this `locals` block is empty", refactor::take_out(module, vec![empty]));
        }
    }
}
