//! Checks that the caller allows the providers and the Terraform that a release needs.

use std::collections::{BTreeMap, BTreeSet};

use super::pair::Pair;
use crate::module::terragrunt::Unit;
use crate::module::{Constraint, Module, provider_at};
use crate::refactor::{Package, Remark};
use crate::syntax::Expr;
use crate::text::Span;

/// What a module and those that it calls allow together.
pub(super) struct Requirements<'a> {
    pub terraform: Constraint,
    pub providers: BTreeMap<&'a str, Constraint>,
    /// The `source` of each provider, where that is stated.
    pub sources: BTreeMap<&'a str, String>,
    /// The `configuration_aliases`, which each call must pass.
    pub aliases: BTreeSet<&'a str>,
}

impl<'a> Requirements<'a> {
    pub fn of(module: Module<'a>) -> Self {
        let mut requirements = Self {
            terraform: Constraint::ANY,
            providers: BTreeMap::new(),
            sources: BTreeMap::new(),
            aliases: BTreeSet::new(),
        };
        for entry in module.provider_entries() {
            let aliases = entry.value_of("configuration_aliases").and_then(Expr::as_list).unwrap_or_default();
            requirements.aliases.extend(aliases.iter().map(|alias| alias.text));
            let source = entry.value_of("source").and_then(Expr::word).and_then(Package::of);
            requirements.sources.extend(source.map(|source| (entry.name(), source.to_string())));
        }
        for inner in Module::with_callees_of(vec![module]) {
            requirements.terraform = requirements.terraform.and(inner.allowed_versions());
            for provider in inner.provider_names().map(|name| inner.provider_named(name)) {
                let allowed = requirements.providers.entry(provider).or_insert(Constraint::ANY);
                *allowed = allowed.and(inner.allowed_provider_versions(provider));
            }
        }
        requirements
    }

    /// What else a caller must do about providers for the `new` release, as clauses.
    pub fn other_changes(&self, new: &Self) -> Vec<String> {
        let aliases = new.aliases.difference(&self.aliases);
        let mut changes: Vec<String> =
            aliases.map(|alias| format!("each call must now pass the provider `{alias}`")).collect();
        for (name, source) in &new.sources {
            if let Some(old) = self.sources.get(name).filter(|old| *old != source) {
                changes.push(format!("the provider `{name}` is now {source}, in place of {old}"));
            }
        }
        changes
    }
}

/// The code that runs a call, with its constraints.
pub(super) struct CallingCode<'c, 'a> {
    pub module: Module<'a>,
    pub units: &'c [&'a Unit],
    pub span: Span,
    /// The names of the presets that tfmod has.
    pub presets: &'c [String],
}

impl CallingCode<'_, '_> {
    pub fn check(&self, pair: Pair<'_>, package: &str, steps: &mut Vec<Remark>, notes: &mut Vec<String>) {
        let (old, new) = (Requirements::of(pair.old.module), Requirements::of(pair.new.module));
        let subject = format!("`{package}` {}", pair.new_name);
        let conflict =
            |needed: Constraint, allowed: Constraint| !needed.and(allowed).reaches(needed.lowest.max(allowed.lowest));
        if conflict(new.terraform, self.allowed_terraform()) {
            let message = format!("{subject} needs Terraform {}, which the caller rules out", new.terraform.lowest);
            steps.push(Remark::new(self.span, message, "Raise `required_version`, and the Terraform that runs it."));
        }
        for change in old.other_changes(&new) {
            let help = "Change the call's `providers` and the caller's `required_providers` to match.";
            steps.push(Remark::new(self.span, format!("with {subject}, {change}"), help));
        }
        for (&provider, &needed) in &new.providers {
            let major = needed.lowest.0;
            let preset = format!("{provider}-v{major}");
            let help = match self.presets.contains(&preset) {
                true => format!("Run `tfmod apply --codemod {preset}` before the next plan."),
                false => "Upgrade the provider before the next plan.".to_owned(),
            };
            let needs = format!("{subject} needs the provider {provider} {}", needed.lowest);
            let modules = self.module.with_all_callers();
            let is_locked_below =
                modules.iter().filter_map(|module| module.locked_version(provider)).any(|locked| locked.0 < major);
            let allowed = self.allowed(provider);
            if conflict(needed, allowed) {
                steps.push(Remark::new(self.span, format!("{needs}, which the caller rules out"), help));
            } else if is_locked_below {
                steps.push(Remark::new(
                    self.span,
                    format!("{needs}, and the lock file has an older major version"),
                    help,
                ));
            } else if old.providers.get(provider).is_some_and(|old| old.lowest.0.max(allowed.lowest.0) < major) {
                notes.push(format!(
                    "It needs the provider {provider} {}. If the caller ran on an older one: {help}",
                    needed.lowest
                ));
            }
        }
    }

    fn allowed_terraform(&self) -> Constraint {
        let of_modules = self.module.with_all_callers().into_iter().map(Module::allowed_versions);
        let files = self.units.iter().flat_map(|unit| self.module.project().files_of(unit));
        let of_units = files.filter_map(|file| parsed(&file.body().get("terraform_version_constraint")?.value));
        of_modules.chain(of_units).fold(Constraint::ANY, Constraint::and)
    }

    fn allowed(&self, provider: &str) -> Constraint {
        let of_modules =
            self.module.with_all_callers().into_iter().map(|module| module.allowed_provider_versions(provider));
        let mut allowed = of_modules.fold(Constraint::ANY, Constraint::and);
        for file in self.units.iter().flat_map(|unit| self.module.project().files_of(unit)) {
            file.each_generated(|code| {
                for (_, version) in code.provider_constraints().filter(|(source, _)| provider_at(source) == provider) {
                    allowed = allowed.and(parsed(version).unwrap_or(Constraint::ANY));
                }
            });
        }
        allowed
    }
}

fn parsed(constraint: &Expr<'_>) -> Option<Constraint> {
    Constraint::parse(constraint.word()?)
}
