//! Applies a `module` rule that bumps a remote module to the Terragrunt units that run it.

use crate::codemod::Findings;
use crate::declarative::rule::{Action, AttributeChange, BlockKind, Condition, ReadChange, Rule};
use crate::module::Module;
use crate::refactor::bump::units::{NameChange, NewRelease, bump_units, left};
use crate::refactor::{Change, Package, Release};
use crate::syntax::is_identifier;

impl Rule {
    pub fn bumps_to(&self) -> Option<&Release> {
        self.scope
            .actions
            .iter()
            .find_map(|action| if let Action::Bump(release) = action { release.as_ref() } else { None })
    }

    /// The package whose calls the rule selects, whatever their names.
    fn package(&self) -> Option<&Package> {
        if self.kind != BlockKind::Module || !self.labels.iter().all(|label| label.matches("")) {
            return None;
        }
        self.scope
            .conditions
            .iter()
            .find_map(|condition| if let Condition::Calls(package) = condition { package.as_ref() } else { None })
    }

    pub fn moves_units(&self) -> bool {
        self.package().is_some() && self.bumps_to().is_some()
    }

    fn is_unconditional(&self) -> bool {
        self.scope.conditions.len() == 1
    }

    /// Each action needs an input to be set, so a unit that sets none of them needs only the version.
    fn acts_only_on_inputs(&self) -> bool {
        self.scope.actions.iter().all(|action| match action {
            Action::Bump(_) => self.is_unconditional(),
            _ => change_of_input(action).is_some(),
        })
    }
}

pub(crate) fn check(module: Module<'_>, rules: &[Rule], findings: &mut Findings) {
    for (rule, package, release) in rules.iter().filter_map(|rule| Some((rule, rule.package()?, rule.bumps_to()?))) {
        // The other rules for the package say more about the same release.
        let together = || {
            rules.iter().filter(|other| other.package() == Some(package) && other.bumps_to().is_none()).chain([rule])
        };
        let mut new = NewRelease { package, release, inputs: Vec::new(), outputs: Vec::new() };
        for rule in together() {
            let if_sure = |change| if rule.is_unconditional() { change } else { NameChange { new: None, ..change } };
            new.inputs.extend(rule.scope.actions.iter().filter_map(change_of_input).map(if_sure));
            new.outputs.extend(rule.attributes.iter().map(change_of_output).map(if_sure));
        }
        for outcome in bump_units(module, &new) {
            let obstacle = match outcome {
                Ok(Change { span, message, fix, .. })
                    if fix.is_empty() || together().all(Rule::acts_only_on_inputs) =>
                {
                    let finding = findings.fix(span, message, fix);
                    if let Some(note) = &rule.note {
                        finding.warn(note.clone());
                    }
                    continue;
                }
                Ok(change) => {
                    left(change.span, "a rule has a condition or a new value, which only `module` blocks take")
                }
                Err(obstacle) => obstacle,
            };
            findings.report(obstacle.span, obstacle.message, obstacle.help);
        }
    }
}

fn change_of_input(action: &Action) -> Option<NameChange<'_>> {
    Some(match action {
        Action::Rename { from, to, conversion } if conversion.is_none() => NameChange { old: from, new: Some(to) },
        Action::Nested(name, _) => NameChange { old: name, new: None },
        Action::Move { from, .. } => NameChange { old: from.first()?, new: None },
        other => NameChange { old: other.trigger()?, new: None },
    })
}

fn change_of_output(change: &AttributeChange) -> NameChange<'_> {
    let new = match (&change.reads, change.path.len()) {
        (ReadChange::Stated { to: Some(to), wrap: None }, 1) if is_identifier(to) => Some(to.as_str()),
        _ => None,
    };
    NameChange { old: &change.path[0], new }
}
