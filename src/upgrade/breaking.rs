//! Lists what a module's working copy would break for the callers of an earlier release, or change in their plans.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::addresses::Moves;
use super::differences::Differences;
use super::fit::kind_of;
use super::outputs::is_marked;
use super::pair::{ComparedPlans, Pair, Renamed, VariablesSet};
use super::paths::{PathStep, spelled, with};
use super::releases::{Fetched, folder_of};
use super::requirements::Requirements;
use super::steps::{PlanChangeKind, failing_checks, plan_changes, shown, verb};
use crate::module::{FileKind, Module};
use crate::refactor::Remark;
use crate::rewrite::{Block, Style, quote};
use crate::semantic::{CheckOwner, Constant, Interface, PackageFiles, Planner, Presence, TypeConstraint, Variable};
use crate::syntax::Target;
use crate::text::Span;

/// No caller's `source` leads into a folder with such a name.
const NOT_CALLED: [&str; 6] = ["example", "examples", "test", "tests", "fixtures", "testdata"];
const NEW_NAME: &str = "this version";
const FOR_A_MAJOR: &str = "Undo it, or release it in a new major version.";
const FOR_A_CODEMOD: &str = "With `--write-codemod`, `tfmod upgrade-module` does this for your callers.";

pub(crate) struct Breaking {
    pub old: Fetched,
    /// Those of the working copy. Its root stands for that of the old release.
    pub files: PackageFiles,
}

impl Breaking {
    /// The old release's folders that callers can use.
    pub fn folders(&self) -> Vec<String> {
        let is_called =
            |folder: &String| !folder.split('/').any(|name| NOT_CALLED.contains(&name) || name.starts_with('.'));
        self.old.folders().filter(is_called).collect()
    }

    /// The folder of a module in the working copy, with both its versions.
    fn pair<'p>(&'p self, module: Module<'p>) -> Option<(String, Pair<'p>)> {
        let folder = folder_of(module, &self.files).filter(|folder| self.folders().contains(folder))?;
        module.configuration().find(|file| file.exists)?;
        let (old, new) = (self.old.module_at(&folder)?, Planner { module, files: &self.files });
        Some((folder, Pair { old, new, old_name: &self.old.name, new_name: NEW_NAME }))
    }

    /// The old release's folders that no longer hold a module.
    pub fn folders_gone(&self) -> Vec<String> {
        let is_configuration = |name: &str| FileKind::of(name).is_some_and(FileKind::is_configuration);
        let paths = self.files.hashes.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        let present: BTreeSet<&str> =
            paths.filter(|(_, name)| is_configuration(name)).map(|(folder, _)| folder).collect();
        self.folders().into_iter().filter(|folder| !present.contains(folder.as_str())).collect()
    }

    /// What a module breaks. One that the old release did not have breaks nothing.
    pub fn check(&self, module: Module<'_>) -> Vec<Remark> {
        let (Some((_, pair)), Some(file)) = (self.pair(module), module.configuration().next()) else {
            return Vec::new();
        };
        let first = module.blocks().next().map_or(file.span(), |block| block.header());
        let mut check = ReleaseComparison { pair, renamed: pair.renamed(), anywhere: first, remarks: Vec::new() };
        if pair.old.module.has_unread_files() {
            check.add(
                first,
                format!("a file of {} does not parse, so the comparison is not complete", pair.old_name),
                "Compare it by hand.",
            );
        }
        check.variables();
        check.outputs();
        check.requirements();
        check.plans();
        let mut seen = BTreeSet::new();
        check.remarks.retain(|remark| seen.insert(remark.message.clone()));
        check.remarks
    }

    /// The rule that has a module's callers follow its renames. `None` where it has none.
    pub fn rule_for(&self, module: Module<'_>) -> Option<(String, String)> {
        let (folder, pair) = self.pair(module)?;
        let Renamed { variables, outputs } = pair.renamed();
        if variables.is_empty() && outputs.is_empty() {
            return None;
        }
        let mut rule = Block::new("module").optional_argument("folder", (!folder.is_empty()).then(|| quote(&folder)));
        for (action, renames) in [("rename", variables), ("references", outputs)] {
            for (old, new) in renames {
                rule = rule.blank_line().nested(Block::new(action).label(&old).argument("to", quote(&new)));
            }
        }
        let style = Style::of(module.configuration().next()?);
        Some((folder, rule.text(style).replace("\r\n", "\n")))
    }
}

/// The text of a `codemod.hcl` with these rules.
pub(crate) fn codemod_text(rules: impl IntoIterator<Item = String>) -> String {
    let head = "# `tfmod upgrade-module` runs this on the calls of each release that does not have this folder yet.";
    format!("{head}\nformat = 1\n\n{}\n", Vec::from_iter(rules).join("\n\n"))
}

struct ReleaseComparison<'p> {
    pair: Pair<'p>,
    renamed: Renamed,
    /// Where to show what has no place in the new code.
    anywhere: Span,
    remarks: Vec<Remark>,
}

impl ReleaseComparison<'_> {
    fn add(&mut self, span: Span, message: String, help: &str) {
        self.remarks.push(Remark::new(span, message, help));
    }

    fn place_of(&self, target: Target<'_>) -> Span {
        self.pair.new.module.declaration(target).map_or(self.anywhere, |block| block.header())
    }

    fn variables(&mut self) {
        let (old_variables, new_variables) =
            (Variable::values_of(self.pair.old.module), Variable::values_of(self.pair.new.module));
        for (old_name, old) in old_variables {
            let name = self.renamed.variables.get(old_name).unwrap_or(old_name).clone();
            let span = self.place_of(Target::Variable(&name));
            let Some(new) = new_variables.get(&name) else {
                self.add(span, format!("the variable `{name}` is removed"), FOR_A_MAJOR);
                continue;
            };
            if name != *old_name {
                self.add(span, format!("the variable `{old_name}` is now `{name}`"), FOR_A_CODEMOD);
            }
            match (&old.default, &new.default) {
                (Some(_), None) => self.add(span, format!("the variable `{name}` is now required"), FOR_A_MAJOR),
                (Some(before), Some(now)) => self.default(span, &name, before, now),
                (None, _) => {}
            }
            if old.is_nullable != new.is_nullable && new.default != Some(Constant::Null) {
                self.add(span, format!("a null for the variable `{name}` now means something else"), FOR_A_MAJOR);
            }
            self.constraint(span, &[PathStep::Name(name.clone())], &old.constraint, &new.constraint);
            self.validations(span, old_name, &name);
            for flag in ["sensitive", "ephemeral"] {
                let has_flag = |module: Module<'_>, name| module.has_flag(Target::Variable(name), flag);
                if has_flag(self.pair.new.module, &name) && !has_flag(self.pair.old.module, old_name) {
                    self.add(span, format!("the variable `{name}` is now {flag}"), FOR_A_MAJOR);
                }
            }
        }
        for (name, _) in new_variables.iter().filter(|(_, variable)| variable.default.is_none()) {
            if !old_variables.contains_key(name) && !self.renamed.variables.values().any(|new| new == name) {
                self.add(
                    self.place_of(Target::Variable(name)),
                    format!("the new variable `{name}` is required"),
                    "Give it a default.",
                );
            }
        }
    }

    fn default(&mut self, span: Span, name: &str, old: &Constant, new: &Constant) {
        if old != new && (old.to_text().is_none() || old.to_text() != new.to_text()) {
            let how =
                shown(old, self.pair).zip(shown(new, self.pair)).map(|(old, new)| format!(", from {old} to {new}"));
            self.add(span, format!("the default of `{name}` changes{}", how.unwrap_or_default()), FOR_A_MAJOR);
        }
    }

    /// Reports where the new type takes less than the old one.
    fn constraint(&mut self, span: Span, path: &[PathStep], old: &TypeConstraint, new: &TypeConstraint) {
        let name = spelled(path);
        match (old, new) {
            (_, TypeConstraint::Any) | (TypeConstraint::Number | TypeConstraint::Bool, TypeConstraint::String) => {}
            (TypeConstraint::List(old), TypeConstraint::List(new))
            | (TypeConstraint::Set(old), TypeConstraint::Set(new))
            | (TypeConstraint::Map(old), TypeConstraint::Map(new)) => {
                self.constraint(span, &with(path, PathStep::Name("*".into())), old, new);
            }
            (TypeConstraint::Object(old), TypeConstraint::Object(new)) => {
                for (key, before) in old {
                    let inner = with(path, PathStep::Name(key.clone()));
                    let Some(now) = new.get(key) else {
                        self.add(
                            span,
                            format!("`{name}` no longer takes the key `{key}`, which Terraform then drops in silence"),
                            FOR_A_MAJOR,
                        );
                        continue;
                    };
                    if let (Some(before), Some(now)) = (&before.default, &now.default) {
                        self.default(span, &spelled(&inner), before, now);
                    }
                    self.constraint(span, &inner, &before.constraint, &now.constraint);
                }
                for (key, _) in new.iter().filter(|(_, attribute)| attribute.default.is_none()) {
                    if old.get(key).is_none_or(|before| before.default.is_some()) {
                        self.add(span, format!("`{name}` now requires the key `{key}`"), "Make it `optional()`.");
                    }
                }
            }
            _ if old == new => {}
            _ => self.add(
                span,
                format!("`{name}` took {}, and now takes only {}", kind_of(old), kind_of(new)),
                FOR_A_MAJOR,
            ),
        }
    }

    fn validations(&mut self, span: Span, old_name: &str, name: &str) {
        let conditions = |module: Module<'_>, name: &str| -> BTreeSet<String> {
            let blocks = module.declarations_of(Target::Variable(name)).flat_map(|block| block.all("validation"));
            let texts = blocks.filter_map(|block| block.value_of("condition")).map(|condition| condition.text);
            texts.map(|text| text.replace(&format!("var.{name}"), "").split_whitespace().collect()).collect()
        };
        if !conditions(self.pair.new.module, name).is_subset(&conditions(self.pair.old.module, old_name)) {
            self.add(
                span,
                format!("the variable `{name}` has another `validation`, which may refuse a caller's value"),
                FOR_A_MAJOR,
            );
        }
    }

    fn outputs(&mut self) {
        let new_outputs = Interface::of(self.pair.new.module).outputs;
        for old_name in Interface::of(self.pair.old.module).outputs.into_keys() {
            let name: Arc<str> = self.renamed.outputs.get(old_name).cloned().unwrap_or(old_name.into());
            let Some(new) = new_outputs.get(&*name) else {
                self.add(self.anywhere, format!("the output `{name}` is removed"), FOR_A_MAJOR);
                continue;
            };
            if *name != *old_name {
                self.add(new.block.header(), format!("the output `{old_name}` is now `{name}`"), FOR_A_CODEMOD);
            }
            if is_marked(self.pair.new.module, &name) && !is_marked(self.pair.old.module, old_name) {
                self.add(new.block.header(), format!("the output `{name}` is now sensitive or ephemeral"), FOR_A_MAJOR);
            }
        }
    }

    fn requirements(&mut self) {
        let module = self.pair.new.module;
        let (old, new) = (Requirements::of(self.pair.old.module), Requirements::of(module));
        let span = module.blocks_of("terraform").next().map_or(self.anywhere, |block| block.header());
        if old.terraform.and(new.terraform) != old.terraform {
            self.add(
                span,
                format!("fewer releases of Terraform are allowed, from {} on", new.terraform.lowest),
                FOR_A_MAJOR,
            );
        }
        for change in old.other_changes(&new) {
            self.add(span, change, FOR_A_MAJOR);
        }
        for (provider, allowed) in new.providers {
            if old.providers.get(provider).is_some_and(|&before| before.and(allowed) != before) {
                self.add(
                    span,
                    format!("fewer releases of the provider {provider} are allowed, from {} on", allowed.lowest),
                    FOR_A_MAJOR,
                );
            }
        }
    }

    /// Compares the plans of a call that sets only what it must, and of one that sets everything.
    fn plans(&mut self) {
        let mut reported = BTreeSet::new();
        for setting in [VariablesSet::Required, VariablesSet::All] {
            let (old_inputs, mut new_inputs) = self.pair.any_call(setting, &self.renamed.variables);
            // A changed default is reported by itself, so what follows from it is left out.
            for (name, variable) in Variable::values_of(self.pair.old.module) {
                let name = self.renamed.variables.get(name).unwrap_or(name);
                let default = variable.default.clone().unwrap_or_else(|| Constant::symbol(name, Presence::MayBeNull));
                new_inputs.entry(name.clone()).or_insert(default);
            }
            let compared = self.pair.compare(&old_inputs, &new_inputs);
            for change in plan_changes(self.pair, &compared, &|_| false) {
                if reported.insert(change.resource.clone()) {
                    let remark = Remark::new(
                        change.span.unwrap_or(self.anywhere),
                        format!("`{}` {}", change.resource, change.what),
                        FOR_A_MAJOR,
                    );
                    self.remarks.push(if change.kind == PlanChangeKind::Destroyed {
                        remark.may_replace()
                    } else {
                        remark
                    });
                }
            }
            for (check, verdict) in failing_checks(&compared) {
                // The comparison of the variables has reported their own checks.
                if check.owner != CheckOwner::Variable {
                    self.add(self.anywhere, format!("{} {verdict} a caller's inputs", check.words), FOR_A_MAJOR);
                }
            }
            self.moves(&compared, &mut reported);
            self.output_values(&compared, &mut reported);
        }
    }

    fn moves(&mut self, compared: &ComparedPlans, reported: &mut BTreeSet<String>) {
        let moves = Moves::of(compared);
        for (from, to) in moves.known.iter().chain(&moves.unknown) {
            let resource = compared.new.resources.iter().find(|(address, _)| address.starts_with(to.as_str()));
            if reported.insert(format!("moved {}", super::differences::without_keys(from))) {
                let message = format!("`{from}` is now `{to}`, and no `moved` block says so");
                let span = resource.map_or(self.anywhere, |(_, resource)| resource.span);
                self.remarks
                    .push(Remark::new(span, message, "Add one, or each caller's object is destroyed.").may_replace());
            }
        }
    }

    fn output_values(&mut self, compared: &ComparedPlans, reported: &mut BTreeSet<String>) {
        for (old_name, old) in &compared.old.outputs {
            let name = self.renamed.outputs.get(old_name).unwrap_or(old_name).clone();
            let Some(new) = compared.new.outputs.get(&name) else { continue };
            let mut differences = Differences::default();
            differences.compare_output(&name, old, new);
            if !differences.changed.is_empty() && reported.insert(format!("output {name}")) {
                let message =
                    format!("the value of the output `{name}` {}", verb(&Vec::from_iter(&differences.changed)));
                self.add(self.place_of(Target::Output(&name)), message, FOR_A_MAJOR);
            } else if compared.changes_type_of_output(old_name, &name) && reported.insert(format!("output {name}")) {
                let message = format!("the output `{name}` has another type, which `==` and `terraform_data` notice");
                self.add(self.place_of(Target::Output(&name)), message, FOR_A_MAJOR);
            }
        }
    }
}
