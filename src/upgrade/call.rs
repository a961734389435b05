//! Upgrades the inputs of one call, and lists what is left for a person.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::addresses::Moves;
use super::fit::{InputProblem, Misfit, doubtful_parts, misfits};
use super::inputs::{self, CallerNames, follow, written_objects};
use super::outputs::{Outputs, ReadOfOutput};
use super::pair::{ComparedPlans, Pair};
use super::paths::{InputEdit, PathStep, spelled};
use super::renames::Renames;
use super::same_value;
use super::search::InputSearch;
use super::steps::{PlanChangeKind, failing_checks, plan_changes, sensitive_loops};
use crate::declarative::CallText;
use crate::module::Module;
use crate::refactor::bump::BumpProgress;
use crate::refactor::{Obstacle, Outcome, Remark};
use crate::rewrite::Draft;
use crate::semantic::{Constant, Inputs, Variable};
use crate::syntax::Target;
use crate::text::Span;

/// A `module` block or a Terragrunt unit.
pub(super) struct CallUpgrade<'c, 'a> {
    /// How messages name it.
    pub name: String,
    /// Where they are shown.
    pub span: Span,
    pub pair: Pair<'c>,
    pub renames: &'c Renames,
    pub outputs: &'c Outputs,
    pub used_outputs: &'c BTreeMap<Arc<str>, ReadOfOutput>,
    pub progress: BumpProgress,
    /// Its text for the old release.
    pub old_text: &'c str,
    /// What the codemods have made of that.
    pub text: &'c CallText<'a>,
    /// The inputs that are set elsewhere, such as in an override or an included file. They can only be renamed.
    pub other_inputs: Inputs,
    pub editing: Editing,
    /// The addresses inside the module for which the caller has a `moved` or a `removed` block.
    pub is_provided_for: &'c dyn Fn(&str) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Editing {
    Possible,
    /// Its inputs are an expression that takes no new key.
    Impossible,
}

#[derive(Default)]
pub(super) struct Upgraded {
    pub text: String,
    /// The inputs that got another name, wherever they are set.
    pub renames: Vec<(Arc<str>, Arc<str>)>,
    pub moves: Moves,
    pub steps: Vec<Remark>,
    pub notes: Vec<String>,
}

impl CallUpgrade<'_, '_> {
    pub fn upgrade(&self) -> Outcome<Upgraded> {
        let CallText { module, file, place, .. } = *self.text;
        let internal = || Obstacle::internal(self.span);
        let names = CallerNames::of(module, file);
        let inputs_in = |draft: &Draft| {
            let mut inputs = names.values(draft.item(&[]).ok()?.items());
            inputs.extend(self.other_inputs.clone());
            Some(inputs)
        };
        let old_draft = Draft::with_text(file, place, self.old_text).map_err(|_| internal())?;
        let mut draft = Draft::with_text(file, place, &self.text.text).map_err(|_| internal())?;
        if self.text.text != self.old_text {
            inputs::simplify(&mut draft, self.old_text, module).ok_or_else(internal)?;
        }
        let (mut old_inputs, mut new_inputs) = inputs_in(&old_draft).zip(inputs_in(&draft)).ok_or_else(internal)?;
        self.assume_old_types(&mut old_inputs, &mut new_inputs);
        let mut upgraded = Upgraded { text: self.text.text.clone(), ..Upgraded::default() };
        if self.progress == BumpProgress::Raised && !self.take_back_renames(&mut old_inputs) {
            upgraded.steps =
                misfits(&new_inputs, self.pair.new.module).iter().filter_map(|misfit| self.step_for(misfit)).collect();
            let (name, old) = (&self.name, self.pair.old_name);
            upgraded.notes.push(format!("{name} sets inputs that {old} does not have, so its plan is not compared."));
            return Ok(upgraded);
        }

        let mut written = BTreeSet::new();
        if self.editing == Editing::Possible {
            written = written_objects(draft.item(&[]).map_err(|_| internal())?, &names);
        }
        let named = |old: &Arc<str>| Some((old.clone(), self.outputs.new_name(old)?.into()));
        let outputs: Vec<_> = self.used_outputs.keys().filter_map(named).collect();
        let search = InputSearch::run(
            self.pair,
            self.renames,
            &outputs,
            (&old_inputs, new_inputs),
            (written, self.other_inputs.keys().cloned().collect()),
        );
        let mut stated = Vec::new();
        for edit in &search.edits {
            inputs::write(&mut draft, edit, &names, self.pair.old.module).ok_or_else(internal)?;
            match edit {
                InputEdit::Rename { holder, from, to } if holder.is_empty() => {
                    upgraded.renames.push((from.clone(), to.clone()))
                }
                InputEdit::Rename { .. } | InputEdit::Reshape { .. } => {}
                InputEdit::Set { name, .. } => stated.push(format!("`{name}`")),
            }
        }
        upgraded.text = draft.text().to_owned();
        if !stated.is_empty() {
            let stated = Vec::from_iter(BTreeSet::from_iter(stated)).join(", ");
            upgraded.notes.push(format!("These are now written out, to keep what the old release did: {stated}."));
        }

        self.check_fit(&search, &old_inputs, &mut upgraded);
        self.check_types(&search, &old_inputs, &mut upgraded);
        if !file.kind.is_configuration() {
            self.check_untyped(&search, &old_inputs, &mut upgraded);
        }
        let compared = self.pair.compare_after(&search.best.differences, &old_inputs, &search.best.inputs);
        self.check_plan(&compared, &mut upgraded);
        for change in same_value::changes(self.pair, &search, &compared) {
            let message = format!("in {}, {change} of {}", self.pair.new_name, self.name);
            upgraded.steps.push(Remark::new(self.span, message, "The value is the same. Check the plan."));
        }
        upgraded.moves = Moves::of(&compared);
        Ok(upgraded)
    }

    /// The call plans today, so a value whose type the code does not show is taken to be of the old release's type.
    fn assume_old_types(&self, old_inputs: &mut Inputs, new_inputs: &mut Inputs) {
        for (old_name, variable) in Variable::values_of(self.pair.old.module) {
            let Some(old) = old_inputs.get_mut(old_name) else { continue };
            *old = old.assuming_type(&variable.constraint);
            let name = self.renames.get(old_name).filter(|_| !new_inputs.contains_key(old_name)).unwrap_or(old_name);
            if let Some(new) = new_inputs.get_mut(name).filter(|new| *new == old) {
                new.clone_from(old);
            }
        }
    }

    /// Gives the inputs of a call that someone has begun to upgrade their old names. Says whether the old release
    /// then takes them all.
    fn take_back_renames(&self, inputs: &mut Inputs) -> bool {
        let old_variables = Variable::values_of(self.pair.old.module);
        for (old, new) in self.renames.iter().filter(|(_, new)| !old_variables.contains_key(*new)) {
            if !inputs.contains_key(old)
                && let Some(value) = inputs.remove(new)
            {
                inputs.insert(old.clone(), value);
            }
        }
        let in_new = misfits(inputs, self.pair.new.module);
        misfits(inputs, self.pair.old.module)
            .iter()
            .all(|misfit| misfit.problem == InputProblem::Missing || in_new.contains(misfit))
    }

    fn check_fit(&self, search: &InputSearch<'_>, old_inputs: &Inputs, upgraded: &mut Upgraded) {
        let earlier = misfits(old_inputs, self.pair.old.module);
        let was_required = |name: &Arc<str>| {
            let old_name = self.renames.iter().find(|(_, new)| *new == name).map_or(name, |(old, _)| old);
            earlier.contains(&Misfit { path: vec![PathStep::Name(old_name.clone())], problem: InputProblem::Missing })
        };
        for misfit in misfits(&search.best.inputs, self.pair.new.module) {
            // Terragrunt passes over an input that has no variable, and a required one may come from the environment.
            let is_new = match (&misfit.problem, &misfit.path[..]) {
                (InputProblem::Unknown, [_]) if self.text.file.kind.is_configuration() => true,
                (InputProblem::Missing, [PathStep::Name(name)]) => !was_required(name),
                _ => !earlier.contains(&misfit),
            };
            let is_key = misfit.problem == InputProblem::Unknown && misfit.path.len() > 1;
            if is_new && is_key && search.old_effect_of(&misfit.path).is_some_and(|effect| effect.distance == 0) {
                let (path, new) = (spelled(&misfit.path), self.pair.new_name);
                upgraded.notes.push(format!("`{path}` has had no effect, and {new} drops it."));
            } else if is_new {
                upgraded.steps.extend(self.step_for(&misfit));
            }
        }
    }

    /// Terragrunt hands each input over as text, which Terraform parses only for a variable that has a `type`.
    fn check_untyped(&self, search: &InputSearch<'_>, old_inputs: &Inputs, upgraded: &mut Upgraded) {
        let is_untyped = |module: Module<'_>, name: &str| {
            module.declaration(Target::Variable(name)).is_some()
                && module.argument(Target::Variable(name), "type").is_none()
        };
        for (name, value) in &search.best.inputs {
            let old_name = self.renames.iter().find(|(_, new)| *new == name).map_or(name, |(old, _)| old);
            let was_text = old_inputs.contains_key(old_name) && is_untyped(self.pair.old.module, old_name);
            let is_declared = Variable::values_of(self.pair.new.module).contains_key(name);
            if is_declared
                && !matches!(value, Constant::String(_))
                && was_text != is_untyped(self.pair.new.module, name)
            {
                let message = format!("`{name}` of {} may change its type in {}", self.name, self.pair.new_name);
                let help = "A variable with no `type` gets an input as a string. Check its value in the plan.";
                upgraded.steps.push(Remark::new(self.span, message, help));
            }
        }
    }

    /// A value that is not known cannot be checked, but it was of the old type.
    fn check_types(&self, search: &InputSearch<'_>, old_inputs: &Inputs, upgraded: &mut Upgraded) {
        let new_variables = Variable::values_of(self.pair.new.module);
        for (old_name, old) in Variable::values_of(self.pair.old.module) {
            let name = self.renames.get(old_name).unwrap_or(old_name);
            let (Some(value), Some(new)) = (search.best.inputs.get(name), new_variables.get(name)) else { continue };
            if old_inputs.get(old_name) == Some(value) {
                let misfits =
                    doubtful_parts(value, &old.constraint, &new.constraint, vec![PathStep::Name(name.clone())]);
                upgraded.steps.extend(misfits.iter().filter_map(|misfit| self.step_for(misfit)));
            }
        }
    }

    fn step_for(&self, misfit: &Misfit) -> Option<Remark> {
        let (name, new, path) = (&self.name, self.pair.new_name, spelled(&misfit.path));
        let (message, help) = match (&misfit.problem, misfit.path.len()) {
            (InputProblem::Unknown, 1) => (
                format!("{name} sets `{path}`, which {new} does not have"),
                "Replace it as the module's changelog says, or remove it.",
            ),
            (InputProblem::Unknown, _) => (
                format!(
                    "{name} sets `{path}`, which the type in {new} does not name, so Terraform drops it in silence"
                ),
                "The variable's type shows the keys that it takes.",
            ),
            (InputProblem::OtherType, _) => (
                format!(
                    "`{path}` of {name} has another type in {new}, and the code does not show whether its value fits"
                ),
                "Compare the value with the variable's type. Terraform drops in silence each key that a type does not name.",
            ),
            (InputProblem::Missing, _) => {
                (format!("{name} does not set `{path}`, which {new} requires"), "Choose a value for it.")
            }
            (InputProblem::WrongKind(kind), _) => (
                format!("`{path}` of {name} must be {kind} in {new}"),
                "The variable's type shows the form that it takes.",
            ),
        };
        let mut old_path = misfit.path.clone();
        if let PathStep::Name(input) = old_path.first_mut()?
            && let Some((old, _)) =
                self.renames.iter().find(|(old, new)| *new == input && self.text.place.get(old).is_some())
        {
            *input = old.clone();
        }
        let (item, _) = follow(self.text.place, &old_path, &CallerNames::of(self.text.module, self.text.file));
        Some(Remark::new(if item.span == self.text.place.span { self.span } else { item.key().span }, message, help))
    }

    fn check_plan(&self, compared: &ComparedPlans, upgraded: &mut Upgraded) {
        let name = &self.name;
        for (check, verdict) in failing_checks(compared) {
            let message = format!("in {}, {} {verdict} the inputs of {name}", self.pair.new_name, check.words);
            upgraded.steps.push(Remark::new(self.span, message, "`terraform plan` shows its message."));
        }
        for block in sensitive_loops(self.pair) {
            let message = format!("in {}, the `for_each` of `{block}` in {name} is sensitive", self.pair.new_name);
            upgraded.steps.push(Remark::new(self.span, message, "Terraform refuses that. Tell the module's author."));
        }
        let (mut created, mut destroyed) = (Vec::new(), Vec::new());
        for change in plan_changes(self.pair, compared, self.is_provided_for) {
            match change.kind {
                PlanChangeKind::Created => created.push(format!("`{}`", change.resource)),
                PlanChangeKind::Destroyed => destroyed.push(format!("`{}`", change.resource)),
                PlanChangeKind::Changed => {
                    let message = format!("`{}` in {name} {}", change.resource, change.what);
                    upgraded.steps.push(Remark::new(self.span, message, "Check it in the plan."));
                }
            }
        }
        if !destroyed.is_empty() {
            let message = format!("{} would destroy objects of {name}: {}", self.pair.new_name, destroyed.join(", "));
            let help = "To keep one, declare it elsewhere and add a `moved` block, or take it out of the state.";
            upgraded.steps.push(Remark::new(self.span, message, help).may_replace());
        }
        if !created.is_empty() {
            let message = format!("{} adds resources to {name}: {}", self.pair.new_name, created.join(", "));
            upgraded.steps.push(Remark::new(self.span, message, "Check them in the plan. Import those that exist."));
        }
        upgraded.steps.extend(self.outputs.check(self.pair, compared, self.used_outputs, name));
    }
}
