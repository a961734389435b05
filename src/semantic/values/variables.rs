//! The constants that a variable can be, from its callers, the variable files and its default.

use rustc_hash::FxHashSet;

use super::constant::{Constant, TypeConstraint};
use super::constants::{Evaluation, Possibilities, is_secret};
use super::conversion::convert;
use super::definitions::GivenValue;
use super::question::QuestionSubject;
use crate::module::{Module, Setter};
use crate::syntax::{Item, Target};
use crate::text::Span;

impl Evaluation<'_> {
    pub(super) fn of_variable(&mut self, module: Module<'_>, name: &str, read: Span) -> Possibilities {
        let target = Target::Variable(name);
        let declaration = module.declaration(target);
        let (Some(declaration), false) = (declaration, is_secret(module, target)) else {
            return Possibilities::one(Constant::Unknown, read);
        };
        self.remembered(module, QuestionSubject::Variable(name.into()), read, |evaluation| {
            let mut values = evaluation.given_to(module, name, declaration.header());
            if module.argument(target, "nullable").is_some_and(|flag| flag.text == "false") {
                let default = module.argument(target, "default").map(|default| evaluation.of(module, default).only());
                for null in values.all.iter_mut().filter(|possibility| possibility.value == Constant::Null) {
                    null.value = default.clone().unwrap_or(Constant::Unknown);
                }
            }
            for constraint in module.arguments(target, "type") {
                let constraint =
                    TypeConstraint::of(&constraint.value, &mut |default| evaluation.of(module, default).only());
                for possibility in &mut values.all {
                    possibility.value = convert(&possibility.value, &constraint);
                }
            }
            values.without_repeats()
        })
    }

    /// What each user of a module gives to a variable, before its type converts that.
    fn given_to(&mut self, module: Module<'_>, name: &str, declaration: Span) -> Possibilities {
        let settings = module.settings(name);
        let mut values = Possibilities::default();
        for setting in &settings {
            values.add(self.of(setting.scope, setting.value));
        }
        let given = self.given.0.get(&module.id).map_or(&[][..], Vec::as_slice);
        for value in given.iter().filter_map(|file| file.get(name)) {
            values.add(Possibilities::one(value.clone(), declaration));
        }
        if !given.iter().any(|file| file.contains_key(name)) && takes_default(module, name, &settings) {
            for default in module.arguments(Target::Variable(name), "default") {
                values.add(self.of(module, &default.value));
            }
        }
        if values.all.is_empty() || !module.unclear_inputs(name).is_empty() {
            values.add(Possibilities::one(Constant::Unknown, declaration));
        }
        // Variable files show how a root module is run. Without one, a flag or a workspace may set the variable.
        let has_variable_file =
            !given.is_empty() || settings.iter().any(|setting| setting.setter == Setter::VariableFile);
        let is_published = module.callers().next().is_some();
        if module.has_users_elsewhere() && (is_published || !has_variable_file) {
            values.open_variable = Some(declaration);
        }
        values
    }
}

/// Whether one of a module's users leaves the variable unset.
fn takes_default(module: Module<'_>, name: &str, settings: &[GivenValue<'_>]) -> bool {
    let leaves_it_out = |(caller, call): (Module<'_>, &Item<'_>)| {
        call.target().is_none_or(|call| caller.arguments(call, name).is_empty())
    };
    if module.callers().any(leaves_it_out) || module.has_other_caller_without(name) {
        return true;
    }
    let files: FxHashSet<_> = settings.iter().map(|setting| setting.value.span.file).collect();
    for file in files.iter().map(|&id| module.project().file(id)) {
        let file_name = file.name().trim_end_matches(".json");
        let is_automatic = file_name == "terraform.tfvars" || file_name.ends_with(".auto.tfvars");
        if is_automatic && file.source.path.parent() == Some(module.folder()) {
            return false;
        }
    }
    if module.units().next().is_none() {
        return module.callers().next().is_none();
    }
    !module.units().all(|unit| module.project().files_of(unit).any(|file| files.contains(&file.id)))
}
