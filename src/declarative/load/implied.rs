//! Works out what a rule's actions mean for the places that read their arguments.

use crate::declarative::rule::{Action, AttributeChange, ReadChange, RuleBody};
use crate::syntax::is_identifier;

/// Which of the blocks at a path an action reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BlocksReached {
    All,
    /// Those that meet a condition. A read does not show whether its block does.
    Some,
}

/// Adds a change for each argument that an action touches, unless the rule states one.
pub(crate) fn implied_changes(scope: &RuleBody, changes: &mut Vec<AttributeChange>) {
    collect(scope, &[], BlocksReached::All, changes);
}

fn collect(scope: &RuleBody, parents: &[String], reach: BlocksReached, changes: &mut Vec<AttributeChange>) {
    for action in &scope.actions {
        let (from, reads, ignored_as) = match action {
            Action::Nested(name, inner) => {
                let reach = if inner.conditions.is_empty() { reach } else { BlocksReached::Some };
                collect(inner, &[parents, std::slice::from_ref(name)].concat(), reach, changes);
                continue;
            }
            Action::Rename { from, to, conversion } if reach == BlocksReached::All && is_identifier(to) => {
                let reads = if conversion.is_none() { ReadChange::Renamed(to.clone()) } else { ReadChange::Stale };
                (std::slice::from_ref(from), reads, Some(to.clone()))
            }
            Action::ToBlock { name, to, .. } if name != to => {
                (std::slice::from_ref(name), ReadChange::Stale, Some(to.clone()))
            }
            Action::Move { from, to, conversion } if reach == BlocksReached::All && conversion.is_none() => {
                (from.as_slice(), ReadChange::Moved([parents, to].concat()), None)
            }
            Action::Remove(name) if reach == BlocksReached::All => {
                (std::slice::from_ref(name), ReadChange::Removed, None)
            }
            Action::Rename { from, .. } | Action::Remove(from) => (std::slice::from_ref(from), ReadChange::Stale, None),
            Action::Move { from, .. } => (from.as_slice(), ReadChange::Stale, None),
            _ => continue,
        };
        let path = [parents, from].concat();
        if !changes.iter().any(|change| change.path == path) {
            changes.push(AttributeChange { path, reads, ignored_as, except_in: None });
        }
    }
}
