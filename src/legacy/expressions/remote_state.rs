//! The outputs of a `terraform_remote_state` are now under `.outputs`.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite;
use crate::syntax::{Expr, Target};
use crate::text::Fix;

const TYPE: &str = "terraform_remote_state";

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("remote-state-outputs", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for reference in module.expressions_near(TYPE).filter_map(Expr::as_reference) {
        if !matches!(reference.target, Target::Data(TYPE, _)) || reference.is_count() {
            continue;
        }
        let Some(step) = reference.attribute() else { continue };
        if !matches!(step.attribute(), Some("outputs" | "backend" | "config" | "defaults" | "workspace")) {
            findings.fix(
                step,
                "the outputs of a remote state are now under `.outputs`",
                Fix::insert_before(step, ".outputs"),
            );
        }
    }
    for state in module.blocks().filter(|block| block.label(0) == Some(TYPE)) {
        match (state.name(), state.get("environment")) {
            ("resource", _) => {
                let help = format!(
                    "On 0.11, run `terraform state rm` on it. Then make it `data \"{TYPE}\"`, and put `data.` before each reference."
                );
                findings.report(state.header(), "a remote state can no longer be a resource", help);
            }
            ("data", Some(old)) if state.get("workspace").is_none() => {
                findings.fix(old.key(), "`environment` is now `workspace`", rewrite::rename(&old.key(), "workspace"));
            }
            _ => {}
        }
    }
}
