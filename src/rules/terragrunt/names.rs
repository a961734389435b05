//! Blocks, settings and functions that now have another name, or need one.

use crate::codemod::Findings;
use crate::module::{File, Module};
use crate::rewrite::{self, quote};
use crate::syntax::{Expr, Item};
use crate::text::Fix;

const RENAMED_FUNCTIONS: [(&str, &str); 2] =
    [("get_tfvars_dir", "get_terragrunt_dir"), ("get_parent_tfvars_dir", "get_parent_terragrunt_dir")];

pub(super) fn check(module: Module<'_>, file: &File, findings: &mut Findings) {
    if let Some(bare) = file.body().all("include").find(|block| block.is_block() && block.labels.is_empty()) {
        label_include(file, bare, findings);
    }
    for dependency in file.body().all("dependency") {
        merge_strategy(file, dependency, findings);
    }
    let backend =
        file.body().get("remote_state").filter(|state| state.value_of("backend").and_then(Expr::word) == Some("s3"));
    if let Some(config) = backend.and_then(|state| state.get("config"))
        && let (Some(old), None) = (config.get("lock_table"), config.get("dynamodb_table"))
    {
        findings.fix(old.key(), "`lock_table` is now `dynamodb_table`", rewrite::rename(&old.key(), "dynamodb_table"));
    }
    for &expr in file.expressions() {
        let name = expr.as_call().map(|call| call.name);
        if let Some((old, new)) = RENAMED_FUNCTIONS.into_iter().find(|(old, _)| name == Some(old)) {
            findings.fix(expr, format!("`{old}` is now `{new}`"), rewrite::rename_call(expr, new));
        }
        if let Some(("dependency", [_, step, ..])) = expr.as_traversal()
            && step.key() == Some("inputs")
            && !expr.is_bound()
        {
            let help = "Have that unit's module return the value as an output, and read `outputs` here.";
            findings.report(expr, "a dependency's `inputs` can no longer be read", help);
        }
        let is_in_hook =
            || module.path_to(expr).filter_map(|node| node.item()).any(|item| item.name().ends_with("_hook"));
        if expr.as_string().is_some_and(|text| is_old_command_line(&text)) && is_in_hook() {
            let help = "`run-all` is now `run --all`, and flags have lost their `terragrunt-`. Some have new names.";
            findings.report(expr, "this hook runs Terragrunt with its old command line", help);
        }
    }
}

fn is_old_command_line(text: &str) -> bool {
    text.split_whitespace().any(|word| word == "run-all" || word.starts_with("--terragrunt-"))
}

/// With a label, what the include exposes is read as `include.LABEL`.
fn label_include(file: &File, bare: &Item<'_>, findings: &mut Findings) {
    let is_taken = |label: &&str| file.body().all("include").any(|other| other.label(0) == Some(label));
    let Some(label) = ["root", "parent", "base"].into_iter().find(|label| !is_taken(label)) else { return };
    let is_alone = file.body().all("include").count() == 1;
    if !is_alone && bare.get("expose").is_some() {
        let help = "Give it a label, and read it by that.";
        findings.report(bare.header(), "an `include` with no label is deprecated", help);
        return;
    }
    let mut fix = Fix::insert_after(bare.key(), format!(" {}", quote(label)));
    for &name in file.expressions().iter().filter(|expr| is_alone && expr.text == "include" && !expr.is_bound()) {
        fix.add(Fix::insert_after(name, format!(".{label}")));
    }
    findings.fix(bare.header(), "an `include` with no label is deprecated", fix);
}

fn merge_strategy(file: &File, dependency: &Item<'_>, findings: &mut Findings) {
    const NEW: &str = "mock_outputs_merge_strategy_with_state";
    let Some(old) = dependency.get("mock_outputs_merge_with_state") else { return };
    let strategy = match old.value.text {
        "true" => Fix::replace(&old.value, quote("shallow")),
        "false" => Fix::replace(&old.value, quote("no_merge")),
        _ => Fix::wrap(&old.value, "(", r#") ? "shallow" : "no_merge""#),
    };
    // The new setting wins where both are there.
    let fix = match dependency.get(NEW) {
        Some(_) => rewrite::remove_item(file, old),
        None => rewrite::rename(&old.key(), NEW).and(strategy),
    };
    findings.fix(old.key(), format!("`mock_outputs_merge_with_state` is now `{NEW}`"), fix);
}
