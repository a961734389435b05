//! Reports a `required_version` that a run has raised above what the modules round it allow.
//!
//! Many codemods and commands raise one, so every run that may do so ends with this check.

use std::sync::LazyLock;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Constraint, Module, Version};
use crate::syntax::Item;

pub(crate) static CODEMOD: LazyLock<Codemod> =
    LazyLock::new(|| Codemod::builtin("version-conflicts", Stage::Audit, check));

fn check(module: Module<'_>, findings: &mut Findings) {
    let is_edited = |item: &&Item<'_>| {
        let file = module.file_of(*item);
        file.is_changed()
            && file.source.text.get(file.original_range(item.span.range())) != Some(module.text(item.span))
    };
    let Some(raised) = module.required_versions().find(is_edited) else { return };
    let lowest = module.allowed_versions().lowest;
    // The upgrade from 0.11 has its own report for a module that stays behind.
    if lowest < Version(1, 0, 0) {
        return;
    }
    let mut constraints: Vec<&Item<'_>> = Vec::new();
    for other in module.with_all_callers().into_iter().chain(Module::with_callees_of(vec![module])) {
        constraints.extend(other.required_versions());
        let files = other.units().flat_map(|unit| module.project().files_of(unit));
        constraints.extend(files.filter_map(|file| file.body().get("terraform_version_constraint")));
    }
    constraints.retain(|item| item.value.word().and_then(Constraint::parse).is_some_and(|it| !it.reaches(lowest)));
    let mut places: Vec<String> = constraints.iter().map(|item| module.location(item).to_string()).collect();
    places.sort();
    places.dedup();
    if !places.is_empty() {
        let message = format!("this module now needs Terraform {lowest}, which {} does not allow", places.join(", "));
        findings.report(&raised.value, message, "One release runs a module with all that it calls. Raise that too.");
    }
}
