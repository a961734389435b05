//! Has an `aws_key_pair` ignore its `public_key`, which an import cannot read.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("key-pair-import", Stage::Migrate, |module, findings| check(module, "public_key", findings))
}

/// `name` is how `ignore_changes` is to list the argument.
pub(crate) fn check(module: Module<'_>, name: &str, findings: &mut Findings) {
    for key_pair in module.resources("aws_key_pair").filter(|block| block.get("public_key").is_some()) {
        let file = module.file_of(key_pair);
        let lifecycle = key_pair.get("lifecycle").filter(|lifecycle| lifecycle.body().is_some());
        let fix = match (lifecycle, lifecycle.and_then(|lifecycle| lifecycle.value_of("ignore_changes"))) {
            (None, _) => {
                rewrite::append_item(file, key_pair, &format!("lifecycle {{\n\tignore_changes = [{name}]\n}}"))
            }
            (Some(lifecycle), None) => rewrite::append_item(file, lifecycle, &format!("ignore_changes = [{name}]")),
            (_, Some(ignored)) => match ignored.as_list() {
                Some(names) if names.iter().any(|name| matches!(name.word(), Some("public_key" | "*"))) => continue,
                Some(_) => rewrite::append_element(module, ignored, name),
                None if ignored.word() == Some("all") => continue,
                None => {
                    findings.report(
                        ignored,
                        "`ignore_changes` is not a list",
                        "Write it as a list, with `public_key` in it.",
                    );
                    continue;
                }
            },
        };
        findings.fix(key_pair.header(), "after an import, the plan would replace this key pair", fix);
    }
}
