//! Puts into words what an upgrade cannot do.

use std::collections::{BTreeMap, BTreeSet};

use super::differences::{Changed, OUTPUT, without_keys};
use super::inputs::text_of;
use super::pair::{ComparedPlans, Pair};
use crate::module::Module;
use crate::semantic::{Check, Constant, Mark, Secrecy};
use crate::syntax::Target;
use crate::text::Span;

/// A resource can differ in a hundred places, where an input did not reach it.
const MAX_DETAILS: usize = 4;

/// A difference between two plans, in one resource or in those that are new.
pub(super) struct PlanChange {
    pub kind: PlanChangeKind,
    /// The block's address inside the module, without keys.
    pub resource: String,
    /// The block in the new release.
    pub span: Option<Span>,
    /// The verb phrase that follows the address.
    pub what: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlanChangeKind {
    Destroyed,
    Changed,
    Created,
}

/// `is_provided_for` tells the resources that the caller moves elsewhere itself.
pub(super) fn plan_changes(
    pair: Pair<'_>,
    compared: &ComparedPlans,
    is_provided_for: &dyn Fn(&str) -> bool,
) -> Vec<PlanChange> {
    let ComparedPlans { old, new, differences } = compared;
    let mut changes = Vec::new();
    let destroyed: BTreeSet<String> = differences
        .destroyed
        .iter()
        .filter(|address| !is_provided_for(address))
        .map(|address| without_keys(address))
        .collect();
    let declared: BTreeSet<String> = new.declared.iter().map(|address| without_keys(address)).collect();
    for resource in destroyed {
        let what = match declared.contains(&resource) {
            true => format!("loses an instance in {}, which would be destroyed", pair.new_name),
            false => format!("is gone in {}, and would be destroyed", pair.new_name),
        };
        changes.push(PlanChange { kind: PlanChangeKind::Destroyed, resource, span: None, what });
    }

    let mut by_resource: BTreeMap<String, (Option<Span>, Vec<&Changed>)> = BTreeMap::new();
    let later: BTreeMap<&String, &String> = differences.earlier.iter().map(|(new, old)| (old, new)).collect();
    for change in differences.changed.iter().filter(|change| change.address != OUTPUT) {
        let span =
            later.get(&change.address).and_then(|address| new.resources.get(*address)).map(|resource| resource.span);
        by_resource.entry(without_keys(&change.address)).or_insert((span, Vec::new())).1.push(change);
    }
    for (resource, (span, found)) in by_resource {
        let is_call = old.resources.get(&found[0].address).is_some_and(|resource| &*resource.kind == "module");
        let is_other_release = found.iter().any(|change| matches!(&*change.path[0], "source" | "version"));
        let what = match is_call && is_other_release {
            true => format!("calls another release of a module, which is not compared: {}", details(pair, &found)),
            false => format!("{} in {}: {}", verb(&found), pair.new_name, details(pair, &found)),
        };
        changes.push(PlanChange { kind: PlanChangeKind::Changed, resource, span, what });
    }

    let mut seen = BTreeSet::new();
    for address in differences.created.iter().filter(|address| seen.insert(without_keys(address))) {
        let (span, what) = (Some(new.resources[address].span), format!("would be created by {}", pair.new_name));
        changes.push(PlanChange { kind: PlanChangeKind::Created, resource: without_keys(address), span, what });
    }
    changes
}

/// Two values that are computed in different ways may still turn out the same.
pub(super) fn verb(found: &[&Changed]) -> &'static str {
    if found.iter().any(|change| change.old.is_known() && change.new.is_known() && !change.may_be_the_default()) {
        "changes"
    } else {
        "may change"
    }
}

/// Names each argument that differs, and says how for the first few.
pub(super) fn details(pair: Pair<'_>, found: &[&Changed]) -> String {
    let mut explained: Vec<String> = Vec::new();
    let mut named = BTreeSet::new();
    for change in found {
        let path = change.path.join(".");
        let Some((old, new)) = shown(&change.old, pair).zip(shown(&change.new, pair)) else { continue };
        let text = format!("`{path}` from {old} to {new}");
        if explained.len() < MAX_DETAILS
            && !explained.contains(&text)
            && change.path.iter().all(|key| is_public(key, pair))
        {
            explained.push(text);
            named.insert(&change.path[0]);
        }
    }
    let others: BTreeSet<_> = found.iter().map(|change| &change.path[0]).filter(|name| !named.contains(name)).collect();
    explained.extend(others.iter().map(|name| format!("`{name}`")));
    explained.join(", ")
}

/// A caller's string may be a password, so only one that a release spells out is shown.
pub(super) fn shown(value: &Constant, pair: Pair<'_>) -> Option<String> {
    match value {
        Constant::String(text) if text.len() > 60 || !is_public(text, pair) => None,
        Constant::Null | Constant::Bool(_) | Constant::Number(_) | Constant::String(_) => {
            Some(format!("`{}`", text_of(value)?))
        }
        _ => None,
    }
}

fn is_public(text: &str, pair: Pair<'_>) -> bool {
    let holds = |module: Module<'_>| module.project().files().iter().any(|file| file.text().contains(text));
    holds(pair.old.module) || holds(pair.new.module)
}

/// The conditions and values of the new release that fail, and the conditions that are new and cannot be decided.
pub(super) fn failing_checks(compared: &ComparedPlans) -> BTreeSet<(&Check, &'static str)> {
    let ComparedPlans { old, new, .. } = compared;
    let doubted = new.undecided.iter().filter(|(condition, _)| !old.undecided.contains_key(*condition));
    let refused = new.refused.difference(&old.refused).map(|check| (check, "refuses"));
    // One failure makes all that read it fail, so the first stands for the others.
    let failing = new.failing.difference(&old.failing).take(1).map(|value| (value, "fails for"));
    refused.chain(failing).chain(doubted.map(|(_, check)| (check, "may refuse"))).collect()
}

/// The blocks whose `for_each` has become sensitive.
pub(super) fn sensitive_loops(pair: Pair<'_>) -> Vec<String> {
    let is_sensitive = |module: Module<'_>, block: Target<'_>| {
        module
            .argument(block, "for_each")
            .is_some_and(|keys| module.secrecy(keys, Mark::Sensitive) == Secrecy::Sensitive)
    };
    let blocks = pair.new.module.declarations().map(|(target, _)| target).filter(|target| target.has_state());
    let changed = blocks.filter(|&block| is_sensitive(pair.new.module, block) && !is_sensitive(pair.old.module, block));
    changed.map(|block| block.to_string()).collect()
}
