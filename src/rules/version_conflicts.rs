//! Reports a constraint on Terraform or on a provider that the modules round it rule out, so that `init` would fail.
//!
//! Many codemods and commands raise one, so every run that may do so ends with this check.

use std::sync::LazyLock;

use crate::codemod::{Codemod, Findings, Reminder, Stage};
use crate::module::{Constraint, File, Module, Version};
use crate::syntax::{Item, Target};

pub(crate) static CODEMOD: LazyLock<Codemod> =
    LazyLock::new(|| Codemod::builtin("version-conflicts", Stage::Audit, check));

/// How many of the other modules a message names.
const NAMED: usize = 3;

fn check(module: Module<'_>, findings: &mut Findings) {
    // A bump names no provider to the run, so what it has raised counts too.
    let is_changed = module.files().any(File::is_changed);
    if is_changed {
        check_terraform(module, findings);
    } else if module.new_providers().is_empty() {
        return;
    }
    let mut providers: Vec<&str> = module.provider_names().map(|name| module.provider_named(name)).collect();
    providers.sort_unstable();
    providers.dedup();
    for provider in providers {
        if module.new_providers().contains_key(provider) || (is_changed && module.has_raised(provider)) {
            check_provider(module, provider, findings);
        }
    }
}

fn check_provider(module: Module<'_>, provider: &str, findings: &mut Findings) {
    if !module.has_known_caller() && module.blocks_of("module").next().is_none() {
        // A caller may still be elsewhere in the repository.
        return module.project().users_are_needed();
    }
    let lowest = module.allowed_provider_versions(provider).lowest;
    if module.new_providers().get(provider).is_some_and(|&new| lowest < new) {
        return;
    }
    let own = module.provider_constraints(provider).first().map(|constraint| constraint.span);
    let Some(place) = own.or_else(|| module.blocks_using(provider).next().map(Item::header)) else { return };
    let needs = format_args!("this module now needs {provider} {lowest} or later");

    let mut locations = Vec::new();
    for other in modules_around(module).filter(|other| other.id != module.id) {
        let constraints = other.provider_constraints(provider).into_iter();
        let too_low = constraints.filter(|constraint| rules_out(constraint.word(), lowest));
        locations.extend(too_low.map(|constraint| module.location(constraint).to_string()));
    }
    if !locations.is_empty() {
        let help = "A root module and all that it calls share one release of a provider. Upgrade that module too.";
        findings.report(place, format!("{needs}, which `{}` rules out", some_of(locations)), help);
    }

    if module.blocks_of("module").next().is_none() {
        return;
    }
    for installed in module.installed_constraints() {
        if installed.provider == provider && rules_out(Some(&installed.text), lowest) {
            let first_call = installed.key.split('.').next().and_then(|name| module.declaration(Target::Module(name)));
            let address = format!("module.{}", installed.key.replace('.', ".module."));
            findings.report(
                first_call.map_or(place, Item::header),
                format!("{needs}, and the installed `{address}` requires `{}`", installed.text),
                "Call a release of that module which allows the new provider.",
            );
        }
    }
}

fn modules_around(module: Module<'_>) -> impl Iterator<Item = Module<'_>> {
    module.with_all_callers().into_iter().chain(Module::with_callees_of(vec![module]))
}

fn rules_out(constraint: Option<&str>, lowest: Version) -> bool {
    constraint.and_then(Constraint::parse).is_some_and(|allowed| !allowed.reaches(lowest))
}

fn some_of(mut locations: Vec<String>) -> String {
    locations.sort();
    locations.dedup();
    if locations.len() <= NAMED {
        return locations.join(", ");
    }
    format!("{} and {} more", locations[..NAMED].join(", "), locations.len() - NAMED)
}

fn check_terraform(module: Module<'_>, findings: &mut Findings) {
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
    for other in modules_around(module) {
        constraints.extend(other.required_versions());
        let files = other.units().flat_map(|unit| module.project().files_of(unit));
        constraints.extend(files.filter_map(|file| file.body().get("terraform_version_constraint")));
    }
    constraints.retain(|item| rules_out(item.value.word(), lowest));
    let locations: Vec<String> = constraints.iter().map(|item| module.location(item).to_string()).collect();
    if !locations.is_empty() {
        let message = format!("this module now needs Terraform {lowest}, which {} does not allow", some_of(locations));
        let help = "One release runs a module with all that it calls. Raise that too.";
        findings.report(&raised.value, message, help).reminder = Reminder::AtBlock;
    }
}
