//! Turns `null_resource` into the built-in `terraform_data`, without running a provisioner again.

use rustc_hash::FxHashSet;

use super::triggers;
use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Module, Program, Version};
use crate::refactor::{self, NewAddress, Obstacle, Outcome};
use crate::rewrite;
use crate::semantic::Read;
use crate::semantic::{Mark, Secrecy};
use crate::syntax::{Expr, Item, Target};
use crate::text::Fix;

/// The first releases whose `terraform_data` takes over the state of a `null_resource`.
const SINCE_TERRAFORM: Version = Version(1, 9, 0);
const SINCE_OPENTOFU: Version = Version(1, 10, 0);
const OLD: &str = "triggers";
const NEW: &str = "triggers_replace";

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("terraform-data", Stage::Migrate, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    if module.resources("null_resource").next().is_none() {
        return;
    }
    let lists = module.items_named("replace_triggered_by").flat_map(|item| item.value.descendants());
    let watched: FxHashSet<Target<'_>> =
        lists.filter_map(Expr::as_reference).map(|reference| reference.target).collect();
    let is_for_opentofu = module.programs().contains(&Program::OpenTofu);
    let since = if is_for_opentofu { SINCE_OPENTOFU } else { SINCE_TERRAFORM };
    let (mut seen, mut constraint) = (FxHashSet::default(), None);
    for block in module.resources("null_resource").filter(|block| !module.file_of(*block).is_override()) {
        let Some(target) = block.target().filter(|target| seen.insert(*target)) else { continue };
        let values = module.declarations_of(target).filter_map(|part| part.value_of(OLD));
        let secrecy = values.map(|value| module.secrecy(value, Mark::Sensitive)).max().unwrap_or(Secrecy::Plain);
        let constraint = constraint.get_or_insert_with(|| refactor::require_terraform(module, since));
        let converted = match constraint {
            // Terraform updates the new resource in place to mark its triggers as sensitive.
            _ if secrecy > Secrecy::Plain && watched.contains(&target) => Err(left(
                block,
                "a trigger may be sensitive, and marking it as sensitive would trigger `replace_triggered_by`",
            )),
            Some(constraint) => convert(module, block, target).map(|fix| fix.and(constraint.clone())),
            None => Err(left(block, &format!("there is no file in which to require Terraform {since}"))),
        };
        match converted {
            Ok(fix) if secrecy == Secrecy::Sensitive => {
                let help = "A trigger is sensitive, so the next plan updates it in place. That runs no provisioner.";
                findings.fix(block.header(), "`terraform_data` needs no provider", fix).warn(help)
            }
            Ok(fix) => findings.fix(block.header(), "`terraform_data` needs no provider", fix),
            Err(Obstacle { span, message, help, .. }) => findings.report(span, message, help),
        };
    }
}

fn left(block: &Item<'_>, why: &str) -> Obstacle {
    let help = "It works as it is. Change it by hand and read the plan, or add a `tfmod-ignore` comment.";
    Obstacle::new(block.header(), format!("this stays a `null_resource`: {why}"), help)
}

fn convert<'a>(module: Module<'a>, block: &'a Item<'a>, target: Target<'a>) -> Outcome<Fix> {
    let new = NewAddress { kind: Some("terraform_data"), ..NewAddress::default() };
    let Some(renamed) = refactor::rename(module, target, new)? else { return Ok(Fix::default()) };
    if let Some(obstacle) = renamed.steps.into_iter().next() {
        return Err(obstacle);
    }
    let mut fix = renamed.fix;
    let mut followed = FxHashSet::default();
    for part in module.declarations_of(target) {
        fix.add(convert_arguments(module, part)?);
        let uses = module.uses_of(part);
        if let Some(whole) = uses.escapes.first() {
            return Err(left(
                block,
                &format!("`{}` uses the whole resource, whose attributes would change", whole.text),
            ));
        }
        let is_whole = |read: &&Read<'_>| matches!(read.steps, [only] if only.key() == Some(OLD));
        let is_empty =
            |value: &Expr<'_>| value.text == "null" || value.as_object().is_some_and(|object| object.items.is_empty());
        if let Some(read) = uses.reads.iter().find(is_whole)
            && module.argument(target, OLD).is_none_or(is_empty)
        {
            return Err(left(block, &format!("it has no triggers, so `{}` would get another type", read.expr.text)));
        }
        let reads = uses.reads.iter().filter(|read| followed.insert(read.expr.span));
        fix.add(reads.map(|read| convert_read(module, read)).collect());
    }
    Ok(fix)
}

fn convert_arguments(module: Module<'_>, block: &Item<'_>) -> Outcome<Fix> {
    let mut fix = Fix::default();
    if let Some(provider) = block.get("provider") {
        fix.add(rewrite::remove_item(module.file_of(block), provider));
    }
    if let Some(old) = block.get(OLD) {
        let value = triggers::as_object_of_strings(module, old)
            .ok_or_else(|| left(block, "`triggers` is written as a block"))?;
        fix.add(rewrite::rename(&old.key(), NEW).and(value));
    }
    let ignored =
        block.all("lifecycle").filter_map(|lifecycle| lifecycle.value_of("ignore_changes")?.as_list()).flatten();
    for path in ignored {
        let start = path.span.start() + usize::from(path.text.starts_with('"'));
        if path.text.trim_matches('"').split(['.', '[']).next() == Some(OLD) {
            fix.add(Fix::replace(path.span.with(start..start + OLD.len()), NEW));
        }
    }
    Ok(fix)
}

fn convert_read(module: Module<'_>, read: &Read<'_>) -> Fix {
    let [step, rest @ ..] = read.steps else { return Fix::default() };
    if step.key() != Some(OLD) {
        return Fix::default();
    }
    let renamed = Fix::replace(step, format!(".{NEW}"));
    let is_address = module.owner(read.expr).is_some_and(|item| item.name() == "replace_triggered_by");
    // The old attribute was a map, and the new one is an object.
    match read.splat {
        _ if !rest.is_empty() || is_address => renamed,
        Some(_) => renamed.and(Fix::wrap(read.expr, "[for triggers in ", " : tomap(triggers)]")),
        None => renamed.and(Fix::wrap(read.expr, "tomap(", ")")),
    }
}
