//! Has the places that read an attribute follow its change.

use super::ignore_changes::spelled;
use super::retyped_reads;
use crate::declarative::glob::Glob;
use crate::declarative::rule::{AttributeChange, Collection, ReadChange};
use crate::declarative::select::selected::Phase;
use crate::declarative::select::selected::Selected;
use crate::declarative::snippet::Snippet;
use crate::module::Module;
use crate::refactor::{Obstacle, Outcome, added_reads, unfollowed};
use crate::rewrite::{self, quote};
use crate::schema::BlockSchema;
use crate::semantic::{Purpose, Read, Uses};
use crate::syntax::{Expr, ExprKind, Item, Node, Step, StepKind, Target};
use crate::text::{Fix, Span};

#[derive(Default)]
pub(crate) struct ReferenceEdits {
    pub fix: Fix,
    /// The first edit, and what it does.
    pub first: Option<(Span, String)>,
    pub reports: Vec<Obstacle>,
    /// Manual steps, if the block changes.
    pub stale: Vec<String>,
    /// Manual steps, once the reads have changed.
    pub steps: Vec<String>,
    /// Whole instances that go where a stated change cannot follow.
    pub escapes: Vec<(Span, String)>,
}

pub(crate) fn follow(selected: &Selected<'_, '_>, changes: &[AttributeChange]) -> Outcome<ReferenceEdits> {
    let Selected { module, block, schema, .. } = *selected;
    let mut edits = ReferenceEdits::default();
    if changes.is_empty() {
        return Ok(edits);
    }
    let of_locals = (block.name() == "locals").then(|| local_uses(module, block, changes)).transpose()?;
    let uses = of_locals.as_ref().unwrap_or_else(|| selected.uses.get());
    for change in changes {
        if of_locals.is_none() && selected.uses.is_unread(&change.path) {
            follow_ignored(selected, change, &mut edits);
            continue;
        }
        let name = change.path.join(".");
        let (reads, unclear) = module.reads_of_path(uses, &change.path);
        for (read, step) in &reads {
            if change.except_in.as_ref().is_some_and(|arguments| is_value_of(module, read.expr, arguments)) {
                continue;
            }
            let (fix, to) = match &change.reads {
                ReadChange::Renamed(to) => (respelled(read, step, to)?, Some(to)),
                ReadChange::Stated { to, wrap } => {
                    let renamed = to.as_ref().map(|to| respelled(read, step, to)).transpose()?.unwrap_or_default();
                    // `replace_triggered_by` takes only references, and looks at no more than whether they change.
                    let is_trigger = module.purpose_of(read.expr) == Purpose::ReplaceTriggeredBy;
                    let wrap = wrap
                        .as_ref()
                        .filter(|wrap| !is_trigger && (to.is_some() || !is_wrapped(module, block, read, wrap)));
                    (
                        renamed.and(wrap.map(|wrap| wrapped(read, step, wrap)).transpose()?.unwrap_or_default()),
                        to.as_ref(),
                    )
                }
                ReadChange::Reported(help) => {
                    edits.reports.push(changed_read(read, &name, help));
                    continue;
                }
                ReadChange::Instead(other) => match read_of_other(read, step, &change.path, other) {
                    Some(fix) => (fix, Some(other)),
                    None => {
                        edits.reports.push(changed_read(read, &name, &format!("Read `{other}` instead.")));
                        continue;
                    }
                },
                ReadChange::Retyped(now) => {
                    let retyped = retyped_reads::follow(selected, read, step, &change.path, *now)?;
                    edits.steps.extend(retyped.step);
                    (retyped.fix, None)
                }
                ReadChange::Moved(to) if let Some(fix) = moved_read(schema, read, &change.path, to) => (fix, to.last()),
                ReadChange::Removed if is_still_computed(schema, read) => continue,
                ReadChange::Moved(_) | ReadChange::Removed | ReadChange::Stale => {
                    let file = &module.file_of(step).source.name;
                    edits.stale.push(format!("`{}` in {file} still reads the old `{name}`.", read.expr.text));
                    continue;
                }
            };
            if !fix.is_empty() {
                let what = to.map_or("has another type".to_owned(), |to| format!("is now `{to}`"));
                edits.first.get_or_insert((step.span, format!("the attribute `{name}` {what}")));
                edits.fix.add(fix);
            }
        }
        // A read of a name that stays cannot show that it was dealt with, so only the upgrade itself reports it.
        let keeps_name = matches!(change.reads, ReadChange::Retyped(_) | ReadChange::Stated { to: None, .. });
        if !change.reads.is_implied_loss()
            && (!keeps_name || selected.phase == Phase::Upgrade)
            && let Some(last) = change.path.last()
        {
            edits.reports.extend([uses].into_iter().chain(&unclear).flat_map(|uses| unfollowed(module, uses, last)));
        }
        if !keeps_name && let Some(report) = added_reads(module, block, &change.path) {
            match change.reads {
                ReadChange::Removed | ReadChange::Stale => edits.stale.push(format!("{}.", report.message)),
                _ => edits.reports.push(report),
            }
        }
        follow_ignored(selected, change, &mut edits);
        if !change.reads.is_implied_loss() && !matches!(change.reads, ReadChange::Retyped(Collection::Set)) {
            let is_changed = |expr: &&&Expr<'_>| {
                block.name() != "locals"
                    || (change.path.len() > 1
                        && expr
                            .as_reference()
                            .is_some_and(|reference| reference.target == Target::Local(&change.path[0])))
            };
            edits.escapes.extend(uses.escapes.iter().filter(is_changed).map(|expr| (expr.span, name.clone())));
        }
    }
    edits.escapes.dedup_by_key(|(span, _)| *span);
    Ok(edits)
}

/// Whether `read` is the whole value of an argument whose `TYPE.NAME` matches.
fn is_value_of(module: Module<'_>, read: &Expr<'_>, arguments: &Glob) -> bool {
    let argument = module.path_to(read).filter_map(Node::item).last();
    let type_name = module.block_of(read).and_then(|block| block.label(0));
    let (Some(argument), Some(type_name)) = (argument, type_name) else { return false };
    argument.value.unwrapped().span == read.span && arguments.matches(&format!("{type_name}.{}", argument.name()))
}

fn changed_read(read: &Read<'_>, name: &str, help: &str) -> Obstacle {
    // The message also stands in a comment above the block, so it says which read it means.
    Obstacle::new(read.expr, format!("`{}` reads the attribute `{name}`, which has changed", read.expr.text), help)
}

/// Has a read of a nested attribute read a top-level one. `None` where it does not spell out the whole way.
fn read_of_other(read: &Read<'_>, last: &Step<'_>, path: &[String], other: &str) -> Option<Fix> {
    let replaced = read.step_at(path).and(read.step_at(&path[..1]))?.span.through(last.span);
    let mut between = read.steps.iter().filter(|step| replaced.contains(step.span));
    let is_plain = between.all(|step| step.key().is_some() || retyped_reads::is_first_element(step));
    is_plain.then(|| Fix::replace(replaced, format!(".{other}")))
}

/// The path of a change in `locals` starts with the local's name.
fn local_uses<'a>(module: Module<'a>, block: &'a Item<'a>, changes: &[AttributeChange]) -> Outcome<Uses<'a>> {
    let mut uses = Uses::default();
    for local in block.items() {
        let own: Vec<_> =
            changes.iter().filter(|change| change.path.first().is_some_and(|first| first == local.name())).collect();
        for change in &own {
            if let (ReadChange::Renamed(to), [_]) = (&change.reads, change.path.as_slice())
                && module.declaration(Target::Local(to)).is_some()
            {
                return Err(Obstacle::new(local.key(), format!("`local.{to}` exists already"), "Choose another name."));
            }
        }
        let references = if own.is_empty() { Vec::new() } else { module.references_to(Target::Local(local.name())) };
        for reference in references {
            let steps = reference.expr.as_traversal().map_or(&[][..], |(_, steps)| steps);
            let named = steps.iter().filter(|step| step.key().is_some()).count();
            uses.escapes.extend(own.iter().any(|change| change.path.len() > named).then_some(reference.expr));
            uses.reads.push(Read { expr: reference.expr, steps, splat: None });
        }
    }
    Ok(uses)
}

fn respelled(read: &Read<'_>, step: &Step<'_>, to: &str) -> Outcome<Fix> {
    if matches!(step.kind, StepKind::Index(_)) && !to.contains(['.', '[']) {
        return Ok(Fix::replace(step, format!("[{}]", quote(to))));
    }
    let fix = Fix::replace(step, format!(".{to}"));
    // After `.*`, an index picks from the whole list; after `[*]`, from each element.
    match read.splat.filter(|splat| matches!(splat.kind, StepKind::DottedSplat) && to.contains('[')) {
        None => Ok(fix),
        Some(splat) if read.steps.iter().all(|other| other.attribute().is_some()) => {
            Ok(fix.and(Fix::replace(splat, "[*]")))
        }
        Some(_) => Err(Obstacle::new(read.expr, format!("this must now read `{to}`"), "Write it with `[*]` first.")),
    }
}

fn wrapped(read: &Read<'_>, step: &Step<'_>, wrap: &Snippet) -> Outcome<Fix> {
    let is_nested = read.steps.iter().any(|other| other.is_splat() && other.span < step.span);
    let ends_here = read.steps.last().is_some_and(|last| last.span == step.span);
    let can_wrap = !is_nested && (read.splat.is_none() || ends_here);
    let (Some((open, close)), true) = (wrap.around_old(), can_wrap) else {
        let help = "Write it as a `for` expression first.";
        return Err(Obstacle::new(
            read.expr,
            "the attribute changed its type, and this reads it through a splat",
            help,
        ));
    };
    if read.splat.is_some() {
        return Ok(Fix::wrap(read.expr, "[for it in ", format!(" : {open}it{close}]")));
    }
    let (open, close) = if wrap.is_term { (open, close) } else { (format!("({open}"), format!("{close})")) };
    Ok(Fix::wrap(read.expr.span.through(step.span), open, close))
}

fn is_wrapped(module: Module<'_>, block: &Item<'_>, read: &Read<'_>, wrap: &Snippet) -> bool {
    let mut above = module.path_to(read.expr).filter_map(Node::expr).filter(|outer| outer.as_object().is_none());
    above.any(|expr| {
        let each = match &expr.kind {
            ExprKind::For(for_loop) if read.splat.is_some() => &for_loop.value,
            _ => expr,
        };
        wrap.has_wrapped(module.file_of(expr), block, each)
    })
}

/// Has a read take the new way to an argument that moved. `None` unless the schema shows that way, and no longer the old.
fn moved_read(schema: Option<BlockSchema>, read: &Read<'_>, from: &[String], to: &[String]) -> Option<Fix> {
    let (shared, new) = new_way(schema, from, to)?;
    let replaced = read.step_at(&from[..=shared])?.span.through(read.step_at(from)?.span);
    let mut between = read.steps.iter().filter(|step| replaced.contains(step.span));
    let is_plain = between.all(|step| step.key().is_some() || retyped_reads::is_first_element(step));
    let has_dotted_splat = read
        .steps
        .iter()
        .chain(read.splat)
        .any(|step| matches!(step.kind, StepKind::DottedSplat) && step.span < replaced);
    (is_plain && !(has_dotted_splat && new.contains('['))).then(|| Fix::replace(replaced, format!(".{new}")))
}

/// How many names two paths share, and the rest of the new one as an expression spells it.
fn new_way(schema: Option<BlockSchema>, from: &[String], to: &[String]) -> Option<(usize, String)> {
    if !is_gone(schema, from) {
        return None;
    }
    let shared = from.iter().zip(to).take_while(|(old, new)| old == new).count();
    let parent = to[..shared].iter().try_fold(schema?, |block, name| block.member(name)?.value.block());
    Some((shared, spelled(parent, &to[shared..])?))
}

fn is_gone(schema: Option<BlockSchema>, path: &[String]) -> bool {
    schema.is_some_and(|block| block.member_at(path.iter().map(String::as_str)).is_none())
}

/// The provider gives what this reads a value, though the argument is no longer set.
fn is_still_computed(schema: Option<BlockSchema>, read: &Read<'_>) -> bool {
    let member = schema.and_then(|block| block.member_at(read.steps.iter().filter_map(Step::key)));
    member.is_some_and(|member| member.is_computed())
}

fn follow_ignored(selected: &Selected<'_, '_>, change: &AttributeChange, edits: &mut ReferenceEdits) {
    let lists = selected.block.all("lifecycle").filter_map(|lifecycle| lifecycle.value_of("ignore_changes"));
    let entries = lists.flat_map(|list| list.as_list().into_iter().flatten().map(move |entry| (list, entry)));
    for (list, entry) in entries {
        let Some(span) = ignored_name(entry, &change.path) else { continue };
        let name = change.path.join(".");
        let (fix, what) = match (&change.ignored_as, &change.reads) {
            (Some(to), _) => (Fix::replace(span, to), format!("`{name}` is now `{to}`")),
            (_, ReadChange::Moved(to)) if let Some((shared, new)) = new_way(selected.schema, &change.path, to) => {
                let first = ignored_name(entry, &change.path[..=shared]).unwrap_or(span);
                let new = if entry.as_template().is_some() { new.replace("[0]", ".0") } else { new };
                (Fix::replace(first.through(span), new), format!("`{name}` is now `{}`", to.join(".")))
            }
            // Two removals may each take the comma between them, so the second waits for the next pass.
            (_, ReadChange::Removed) if is_gone(selected.schema, &change.path) => {
                if edits.fix.edits.iter().any(|edit| list.span.contains(edit.span)) {
                    continue;
                }
                (rewrite::remove_element(selected.module, list, entry), format!("`{name}` is no longer used"))
            }
            (_, reads) => {
                edits
                    .stale
                    .extend(reads.is_implied_loss().then(|| format!("`ignore_changes` still names the old `{name}`.")));
                continue;
            }
        };
        edits.first.get_or_insert((span, what));
        edits.fix.add(fix);
    }
}

/// The last name of `path` in an entry of `ignore_changes`, quoted or not.
fn ignored_name(entry: &Expr<'_>, path: &[String]) -> Option<Span> {
    if !matches!(entry.kind, ExprKind::Name | ExprKind::Access(..) | ExprKind::Template(_)) {
        return None;
    }
    let mut offset = entry.span.start();
    let placed = entry.text.split(['.', '[', ']', '"']).map(|word| {
        let span = entry.span.with(offset..offset + word.len());
        offset += word.len() + 1;
        (span, word)
    });
    let mut names = placed.filter(|(_, word)| !word.bytes().all(|byte| byte.is_ascii_digit()));
    path.iter().try_fold(None, |_, name| names.next().filter(|(_, word)| word == name).map(|(span, _)| Some(span)))?
}
