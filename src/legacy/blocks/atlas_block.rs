//! Removes the `atlas` block, which only configured `terraform push`.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("atlas-block", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    // With modern syntax in it, the block is not one that 0.11 read.
    for block in module.blocks_of("atlas").filter(|block| !block.value.has_bare_expression()) {
        let fix = rewrite::remove_item(module.file_of(block), block);
        findings
            .fix(block.header(), "the `atlas` block was removed", fix)
            .warn("Only `terraform push` read it, and that command was removed too.");
    }
}
