//! Tells, without a scratch copy of a block, that an action has nothing to do there. Most have not.

use super::selected::BlockUses;
use crate::declarative::literals::{may_compute, shown_literals};
use crate::declarative::rule::{Action, Others, ReadChange, Report, Rule, RuleBody};
use crate::module::Module;
use crate::syntax::{Expr, Item, Node};

/// A quick first test of a rule, before its conditions are judged.
pub(crate) fn may_have_work(rule: &Rule, uses: &BlockUses<'_>) -> bool {
    rule.acts_on_whole_block() || may_act(uses.module, &rule.scope, uses.block) || may_change_reads(rule, uses)
}

/// Whether an attribute that the rule changes may be read, or be named in `ignore_changes`.
fn may_change_reads(rule: &Rule, uses: &BlockUses<'_>) -> bool {
    if rule.attributes.is_empty() {
        return false;
    }
    if uses.block.get("lifecycle").is_some() {
        return true;
    }
    // The other reads are only reported, and only where the block itself changes.
    let follows_reads =
        rule.attributes.iter().any(|change| !matches!(change.reads, ReadChange::Stale | ReadChange::Removed));
    let may_be_read =
        || uses.block.name() == "locals" || !rule.attributes.iter().all(|change| uses.is_unread(&change.path));
    follows_reads && (rule.bumps_to().is_some() || may_be_read())
}

pub(crate) fn may_act(module: Module<'_>, scope: &RuleBody, holder: &Item<'_>) -> bool {
    scope.actions.iter().any(|action| may_act_in(module, action, holder))
}

fn may_act_in(module: Module<'_>, action: &Action, holder: &Item<'_>) -> bool {
    let has = |name: &str| holder.members(name).next().is_some() || holder.all("").any(|item| may_compute(item, name));
    match action {
        Action::Nested(name, scope) => holder.members(name).any(|item| match item.body() {
            Some(_) => may_act(module, scope, item.content()),
            None => scope.actions.iter().any(|action| may_act_inside(module, action, &item.value)),
        }),
        Action::Change(name, conversion)
            if conversion.others == Others::Kept
                && conversion.id_of.is_none()
                && let Some(item) = holder.get(name) =>
        {
            item.is_block()
                || shown_literals(module, &item.value).iter().any(|literal| conversion.changes(literal))
                || item.value.descendants().any(|part| part.as_list().is_some())
        }
        Action::Move { from, .. } => has(&from[0]) && holder.value.text.contains(&from[from.len() - 1]),
        Action::Default { name, .. } => holder.value_of(name).is_none_or(|value| module.may_be_null(value)),
        _ => action.trigger().is_none_or(has),
    }
}

/// Whether an action may have work inside an expression that gives a block's worth of values.
pub(crate) fn may_act_inside(module: Module<'_>, action: &Action, value: &Expr<'_>) -> bool {
    let literals_of = |name: &str| {
        let entries = Node::Expr(value).descendants().filter_map(Node::item).filter(|entry| entry.name() == name);
        entries.flat_map(|entry| shown_literals(module, &entry.value)).collect::<Vec<_>>()
    };
    match action {
        Action::Nested(_, scope) if scope.actions.len() == 1 => may_act_inside(module, &scope.actions[0], value),
        Action::Change(name, conversion) if conversion.others == Others::Kept => {
            literals_of(name).iter().any(|literal| conversion.changes(literal))
        }
        Action::Report(Report { at: Some(name), values: Some(pattern), .. }) => {
            literals_of(name).iter().any(|literal| pattern.matches(literal))
        }
        // An expression holds no blocks.
        Action::ToArgument { .. } => false,
        _ => action.trigger().is_some_and(|word| value.text.contains(word)),
    }
}
