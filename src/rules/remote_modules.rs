//! Names the modules that this run cannot upgrade, and that a raised provider will also run.

use rustc_hash::FxHashSet;

use crate::codemod::{Codemod, Findings, Reminder, Stage};
use crate::module::terragrunt::UnitSource;
use crate::module::{Access, Module};
use crate::syntax::Item;

pub(super) fn codemod() -> Codemod {
    Codemod::builtin("remote-modules", Stage::Audit, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    check_remote_calls(module, findings);
    check_remote_units(module, findings);
    for call in module.blocks_of("module") {
        if let Some(callee) = module.callee(call)
            && !callee.configuration().any(|file| file.access != Access::ReadOnly)
        {
            check_left_out(module, call, callee, findings);
        }
    }
}

/// Once its caller is raised, a local module that was left out of the run would pass for upgraded.
fn check_left_out(module: Module<'_>, call: &Item<'_>, callee: Module<'_>, findings: &mut Findings) {
    for (provider, &new) in module.new_providers() {
        let uses_old_version = |user: &Module<'_>| {
            let allowed = user.allowed_provider_versions(provider);
            // One that rules the new version out is reported as a conflict.
            allowed.lowest < new && allowed.reaches(new) && user.blocks_using(provider).next().is_some()
        };
        if module.has_raised(provider)
            && module.ran_below(provider, new) != Some(false)
            && Module::with_callees_of(vec![callee]).iter().any(uses_old_version)
        {
            let message = format!("`{}` now runs on {provider} {new}, and was not part of this run", callee.name());
            let help = format!("Run the preset on it too, with `--from {provider}=VERSION` for the old version.");
            findings.report(call.header(), message, help).may_replace().reminder = Reminder::AtBlock;
        }
    }
}

/// A unit that runs a remote module may get a generated constraint which was raised for a local one.
fn check_remote_units(module: Module<'_>, findings: &mut Findings) {
    let project = module.project();
    for file in module.other_files() {
        let Some(unit) = project.units_reading(file.id).find(|unit| unit.configs.first() == Some(&file.source.path))
        else {
            continue;
        };
        if let UnitSource::Elsewhere(source) = &unit.source
            && project.files_of(unit).any(|file| file.is_changed() && file.text().contains("required_providers"))
            && let Some(block) = file.body().items.first()
        {
            let help = "The generated constraint is raised. Choose a release of the module that works with it.";
            findings.warn(
                file.body().get("terraform").unwrap_or(block).header(),
                not_upgraded(&source.replace('\0', "*")),
                help,
            );
        }
    }
}

fn not_upgraded(source: &str) -> String {
    format!("the module `{}` is not in the repository, so it was not upgraded", without_secrets(source))
}

fn check_remote_calls(module: Module<'_>, findings: &mut Findings) {
    let is_remote = |call: &&Item<'_>| {
        call.module_source().is_some_and(|source| !source.starts_with('.')) && module.callee(call).is_none()
    };
    let mut calls = module.blocks_of("module").filter(is_remote).peekable();
    if calls.peek().is_none() {
        return;
    }
    let family = modules_that_share_providers(module);
    let raised =
        module.new_providers().iter().filter(|(provider, _)| family.iter().any(|member| member.has_raised(provider)));
    let providers: Vec<String> = raised.map(|(provider, version)| format!("{provider} {version}")).collect();
    if providers.is_empty() {
        return;
    }
    let mut named = FxHashSet::default();
    for call in calls {
        let (source, version) =
            (call.module_source().unwrap_or_default(), call.value_of("version").map(|version| version.text));
        if named.insert((source, version)) {
            let help = format!("Choose a release of it that works with {} or later.", providers.join(" and "));
            findings.warn(call.header(), not_upgraded(source), help);
        }
    }
}

/// A root module and all that it calls run on one release of each provider.
fn modules_that_share_providers(module: Module<'_>) -> Vec<Module<'_>> {
    Module::with_callees_of(module.with_all_callers())
}

/// A URL may hold a password before its host, and a key or a token in its query.
fn without_secrets(source: &str) -> String {
    let address = source.split('?').next().unwrap_or(source);
    let Some((scheme, rest)) = address.split_once("://") else { return address.to_owned() };
    let host_end = rest.find('/').unwrap_or(rest.len());
    format!("{scheme}://{}", &rest[rest[..host_end].rfind('@').map_or(0, |at| at + 1)..])
}
