//! `state`: keeps an object whose state lacks a value after a rename, a move or an import.

use super::editor::{DraftPath, Editor};
use crate::declarative::rule::{ArgumentPath, InState, Rule};
use crate::declarative::select::conditions::items_at;
use crate::refactor::{Obstacle, Outcome};
use crate::syntax::Item;

impl Editor<'_> {
    /// Runs after the actions of a rule that has changed the `original` block, or given it another type.
    pub fn protect_state(&mut self, rule: &Rule, original: &Item<'_>, top: &DraftPath) -> Outcome {
        for (path, outcome) in &rule.state {
            let is_set = items_at(self.holder(top)?, path).iter().any(|item| item.value.text != "null");
            let is_new = is_set && (rule.imports() || items_at(original, path).is_empty());
            let name = path.join(".");
            match outcome {
                InState::Updates if is_new && !rule.imports() => {
                    self.notes.push(format!("The state lacks `{name}`, so the next apply updates this in place."));
                }
                InState::Replaces if is_new && rule.new_resource.is_none() => {
                    if self.ignore_changes(top, path).is_ok() {
                        self.notes.push(format!(
                            "The state lacks `{name}`, and a change of it would replace this, so it is now in \
                             `ignore_changes`."
                        ));
                    } else {
                        self.reports.push(would_replace(original, path));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// What to say about an import that leaves the state without some values.
pub(crate) fn note_on_import(rule: &Rule) -> Option<String> {
    let updated = rule.state.iter().filter(|(_, outcome)| *outcome == InState::Updates);
    let names: Vec<String> = updated.map(|(path, _)| path.join(".")).collect();
    match names.as_slice() {
        [] => None,
        _ if names.iter().any(|name| name == "*") => Some(
            "The import leaves out what only Terraform knows, so the next apply may update this in place.".to_owned(),
        ),
        _ => {
            Some(format!("The import leaves out `{}`, so the next apply may update this in place.", names.join("`, `")))
        }
    }
}

/// The steps for a new resource whose import leaves out a value that forces replacement.
pub(crate) fn steps_for_new_resource(rule: &Rule, block: &Item<'_>) -> Vec<Obstacle> {
    let replaced = rule.state.iter().filter(|(_, outcome)| *outcome == InState::Replaces);
    replaced.map(|(path, _)| would_replace(block, path)).collect()
}

fn would_replace(block: &Item<'_>, path: &ArgumentPath) -> Obstacle {
    let message = format!("the state will lack `{}`, and a change of it replaces the resource", path.join("."));
    Obstacle::new(block.header(), message, "If the plan shows that, put it in `ignore_changes`.").may_replace()
}
