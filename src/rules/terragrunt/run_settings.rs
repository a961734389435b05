//! `skip` and the settings for retries, which have become the blocks `exclude` and `errors`.

use super::root_file;
use crate::codemod::Findings;
use crate::module::{File, Module};
use crate::refactor;
use crate::rewrite::{self, Block, Style};
use crate::syntax::{Expr, Item};
use crate::text::Fix;

/// Each old setting, with its new name and the value that it had by default.
const RETRY_SETTINGS: [(&str, &str, &str); 3] = [
    ("retryable_errors", "retryable_errors", "get_default_retryable_errors()"),
    ("retry_max_attempts", "max_attempts", "3"),
    ("retry_sleep_interval_sec", "sleep_interval_sec", "5"),
];

pub(super) fn check(module: Module<'_>, file: &File, findings: &mut Findings) {
    if let Some(skip) = file.body().get("skip") {
        replace_skip(module, file, skip, findings);
    }
    replace_retries(module, file, findings);
}

fn replace_skip<'a>(module: Module<'a>, file: &'a File, skip: &'a Item<'a>, findings: &mut Findings) {
    const MESSAGE: &str = "`skip` is no longer read";
    let is_included = root_file::including_units(module, file).next().is_some();
    let is_inherited = || merged_with(module, file).any(|other| other.body().get("skip").is_some());
    if skip.value.text == "false" && !is_inherited() {
        findings.fix(skip.key(), MESSAGE, rewrite::remove_item(file, skip));
    } else if skip.value.text == "true" && root_file::is_root(module, file) {
        let help =
            "It is taken to have kept `run --all` out of this folder, which is no unit once the file is `root.hcl`.";
        findings.fix(skip.key(), MESSAGE, rewrite::remove_item(file, skip)).warn(help);
    } else if is_included {
        let help = "Some releases of Terragrunt passed it on to the units that include this file, and some did not. \
                    Write an `exclude` block here for all of them, or in each unit that is meant.";
        findings.report(skip.key(), MESSAGE, help);
    } else if file.body().get("exclude").is_some()
        || merged_with(module, file).any(|other| other.body().get("exclude").is_some())
    {
        findings.report(skip.key(), MESSAGE, "Add its condition to the `exclude` block that this unit has.");
    } else {
        // Without `no_run`, a run in the unit's own folder would go ahead. Its dependents still need its outputs.
        let exclude = Block::new("exclude")
            .argument("if", nested(file, &skip.value, 1))
            .argument("no_run", true)
            .argument("actions", r#"["all_except_output"]"#);
        findings.fix(skip.key(), MESSAGE, Fix::replace(skip, exclude.text(Style::of(file))));
    }
}

fn replace_retries<'a>(module: Module<'a>, file: &'a File, findings: &mut Findings) {
    const MESSAGE: &str = "the settings for retries are now an `errors` block";
    let is_setting = |item: &&Item<'_>| RETRY_SETTINGS.iter().any(|(old, ..)| *old == item.name());
    let old: Vec<&Item<'_>> = file.body().items.iter().filter(is_setting).collect();
    let Some((first, others)) = old.split_first() else { return };
    let has_own = |other: &File| other.body().items.iter().any(|item| is_setting(&item) || item.name() == "errors");
    if file.body().get("errors").is_some() || merged_with(module, file).any(has_own) {
        let help = "A unit has more such settings, which merge in another way now. Write the `retry` blocks by hand.";
        findings.report(first.key(), MESSAGE, help);
        return;
    }
    let mut retry = Block::new("retry").label("default");
    for (old, new, default) in RETRY_SETTINGS {
        let value = file.body().get(old).map(|setting| nested(file, &setting.value, 2));
        retry = retry.argument(new, value.as_deref().unwrap_or(default));
    }
    let mut fix = Fix::replace(*first, Block::new("errors").nested(retry).text(Style::of(file)));
    for &other in others {
        // The comments inside the value have moved with it.
        let has_inner_comments = !file.comments_in(other.span).is_empty();
        fix.add(if has_inner_comments {
            rewrite::cut(file, other.span)
        } else {
            refactor::take_out(module, vec![other])
        });
    }
    findings.fix(first.key(), MESSAGE, fix.untangled());
}

/// The text of a top-level value, for a place that is some blocks deep.
fn nested(file: &File, value: &Expr<'_>, depth: usize) -> String {
    let style = Style::of(file);
    style.reindented(value.span, style.indent(value.span), &style.unit.repeat(depth))
}

/// The other files that make a unit together with this one.
fn merged_with<'a>(module: Module<'a>, file: &'a File) -> impl Iterator<Item = &'a File> {
    let project = module.project();
    let files = project.units_reading(file.id).flat_map(move |unit| project.files_of(unit));
    files.filter(move |other| other.id != file.id && !other.kind.is_in_module())
}
