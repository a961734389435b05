//! Checks what Terragrunt adds round a unit's module: scripts, generated code, and the unit's own Terraform files.

use super::pair::Pair;
use crate::module::terragrunt::Unit;
use crate::module::{File, Mention, Module};
use crate::refactor::Remark;
use crate::semantic::Interface;
use crate::text::{Location, Span};

/// The steps for names that the release drops or adds, and that code or scripts round the unit use.
pub(super) fn check(module: Module<'_>, unit: &Unit, pair: Pair<'_>, span: Span) -> Vec<Remark> {
    let project = module.project();
    let own_code = project.module_in(&unit.folder).into_iter().flat_map(Module::configuration);
    let files: Vec<&File> = project.files_of(unit).chain(own_code).collect();
    let in_code = |words: &[String]| -> Vec<Location> {
        files.iter().flat_map(|file| file.find_words(file.span(), words)).collect()
    };
    project.users_are_needed();
    let in_scripts = |kind, name: &str| -> Vec<Location> {
        let mentions = project.loose_users.mentions(module.repository(), kind);
        mentions.filter(|mention| mention.written_text() == name).cloned().collect()
    };
    let (old, new) = (Interface::of(pair.old.module), Interface::of(pair.new.module));
    let mut steps = Vec::new();
    let mut report = |what: String, places: Vec<Location>| {
        if !places.is_empty() {
            let message = format!("{what} in {}, and {} may use that name", pair.new_name, Location::list(places));
            steps.push(Remark::new(span, message, "Where it does, change it by hand."));
        }
    };
    for name in old.variables.keys().filter(|name| !new.variables.contains_key(*name)) {
        let places = [in_code(&[format!("var.{name}")]), in_scripts(Mention::Variable, name)];
        report(format!("the variable `{name}` is gone"), places.concat());
    }
    for name in new.variables.keys().filter(|name| !old.variables.contains_key(*name)) {
        let places = [in_code(&[format!("variable \"{name}\"")]), in_scripts(Mention::Variable, name)];
        report(format!("the variable `{name}` is new"), places.concat());
    }
    for name in old.outputs.keys().filter(|name| !new.outputs.contains_key(*name)) {
        report(format!("the output `{name}` is gone"), in_scripts(Mention::Output, name));
    }
    for resource in old.resources.keys().filter(|resource| !new.resources.contains_key(*resource)) {
        report(format!("`{resource}` is gone"), in_code(&[resource.to_string()]));
    }
    steps
}
