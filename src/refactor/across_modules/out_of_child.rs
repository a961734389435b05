//! Moves blocks out of a child module, into the module that calls it.

use super::boundary::{self, Boundary, WayBack};
use super::passed::PassedValues;
use super::selection::{Crossing, MovedBlocks};
use super::{checks, crossing};
use crate::module::{FileKind, Module};
use crate::refactor::addresses::write_reference;
use crate::refactor::expressions::Context;
use crate::refactor::{Change, Obstacle, Outcome, addresses, blocks, unfollowed};
use crate::rewrite::{self, as_operand};
use crate::semantic::{Interface, Purpose};
use crate::syntax::{Item, Target};
use crate::text::{Fix, Span};

/// What the moved blocks read of the child becomes an output, and what the child reads of them a variable.
pub(crate) fn move_out_of_child<'a>(
    module: Module<'a>,
    targets: &[Target<'a>],
    parent: Module<'a>,
) -> Outcome<Option<Change>> {
    let selection = MovedBlocks::new(module, targets)?;
    let Some(&first) = selection.items.first() else { return Ok(None) };
    let boundary = Boundary::between(parent, module, first)?;
    let call = boundary.call;
    let moves: Vec<_> =
        selection.with_state().iter().map(|target| (format!("{call}.{target}"), target.to_string())).collect();
    for (&target, block) in targets.iter().zip(&selection.declarations) {
        let way_back = WayBack::of(parent, &format!("{call}.{target}"), &target.to_string());
        boundary::check_free_in(parent, target, block, way_back)?;
    }
    checks::check_blocks(&selection)?;
    boundary.check_providers(&selection, first)?;
    check_order(boundary, first)?;

    let child = Interface::of(module);
    let mut inputs = PassedValues::new(module, &child).declared_in(module, Target::Variable(""));
    let mut outputs = PassedValues::new(module, &child).declared_in(module, Target::Output(""));
    for (name, output) in child.outputs.iter().filter(|(_, output)| output.block.items().len() == 1) {
        output.value.into_iter().for_each(|value| outputs.reuse(value.text, name));
    }
    let edits = read_from_parent(boundary, &selection, &mut outputs)?;
    let mut fix = follow_addresses(boundary, &selection)?;
    let mut leaving = selection.items.clone();
    for incoming in selection.incoming().into_iter().filter(|incoming| incoming.purpose != Purpose::Moved) {
        if let Some((output, reads)) = bypass_output(boundary, incoming) {
            leaving.push(output);
            fix.add(reads);
            continue;
        }
        if module.file_of(incoming.expr).kind == FileKind::Test {
            let message = format!("a test of the child module uses `{}`", incoming.target);
            return Err(Obstacle::new(incoming.expr, message, "Change that first, and run this again."));
        }
        fix.add(crossing::read_through_variable(module, incoming, &mut inputs)?);
    }

    leaving.sort_by_key(|item| item.span);
    fix.add(blocks::cut_all(module, &leaving, None).and(boundary::carry(&selection, edits, parent)?));
    let mut change = Change::new(first.header(), format!("{} moved out of `{call}`", blocks::names_of(targets)), fix);
    boundary.connect(&inputs, &outputs, &mut change)?;
    boundary.record(&moves, &mut change);
    change.fix = change.fix.untangled();
    if module
        .configuration()
        .flat_map(|file| file.body().items)
        .all(|block| leaving.iter().any(|other| other.span == block.span))
    {
        change.add_step(first.header(), format!("`{call}` is now empty"), "Delete the call.");
    }
    if selection.declarations.iter().any(|block| block.name() == "module") {
        change.add_note("Run `terraform init` to install the moved module.");
    }
    change
        .steps
        .extend(targets.iter().filter_map(|&target| unfollowed::generated_uses(module, target, first.header())));
    Ok(Some(change))
}

/// An output that only repeats what moves is no longer needed. Returns it, and has its readers read that directly.
fn bypass_output<'a>(boundary: Boundary<'a>, incoming: Crossing<'a>) -> Option<(&'a Item<'a>, Fix)> {
    let Boundary { parent, child, call, .. } = boundary;
    let output @ Target::Output(name) = child.declaration_holding(incoming.expr)? else { return None };
    let block = addresses::sole_declaration(child, output).ok()??;
    let (file, value) = (child.file_of(block), block.value_of("value")?);
    let is_plain = value.span == incoming.expr.span
        && incoming.reference()?.rest.iter().all(|step| step.key().is_some())
        && block.items().iter().all(|item| matches!(item.name(), "value" | "description"))
        && file.comments_in(rewrite::with_comments(file, block)).is_empty();
    let usages = child.usages(output);
    if !is_plain || !usages.unclear.is_empty() || !child.readers_of_output(name).keys.is_empty() {
        return None;
    }
    let mut fix = Fix::default();
    for reference in
        parent.references_to(call).into_iter().filter(|reference| parent.purpose_of(reference.expr) == Purpose::Value)
    {
        let Some(step) = reference.rest.first().filter(|step| step.key() == Some(name)) else { continue };
        // A data source waits for a resource that it names itself.
        if matches!(parent.declaration_holding(reference.expr), Some(Target::Data(..))) {
            return None;
        }
        fix.add(write_reference(parent, reference.expr.span.through(step.span), value.text).ok()?);
    }
    (fix.edits.len() == usages.found.len() && usages.in_other_text.is_empty()).then_some((block, fix))
}

/// What waits for the whole child would no longer wait for the moved blocks.
fn check_order(boundary: Boundary<'_>, at: &Item<'_>) -> Outcome {
    let Boundary { parent, call, .. } = boundary;
    let mut references = parent.references_to(call).into_iter().map(|reference| reference.expr);
    match references.find(|expr| parent.purpose_of(expr) == Purpose::DependsOn) {
        Some(waiting) => {
            let message =
                format!("the `depends_on` at {} would no longer wait for what moves", parent.location(waiting));
            Err(Obstacle::new(at.header(), message, "Take it out for the move, and then name both there."))
        }
        None => Ok(()),
    }
}

/// Has the moved blocks read what the call passes, and outputs for all else that stays in the child.
fn read_from_parent<'a>(
    boundary: Boundary<'a>,
    selection: &MovedBlocks<'a>,
    outputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    let Boundary { parent, child, call, .. } = boundary;
    let mut fix = crossing::sources_from(selection, &crossing::way(parent, child));
    for outgoing in selection.outgoing() {
        crossing::check(child, outgoing, &[outgoing.target])?;
        let (Purpose::Value, Some(reference)) = (outgoing.purpose, outgoing.reference()) else {
            let message =
                format!("`{}` would be in another module, where `depends_on` cannot name it", outgoing.target);
            return Err(Obstacle::new(outgoing.expr, message, "Move both together, or neither."));
        };
        if let Some((read, value)) = passed_value(boundary, outgoing) {
            fix.add(Fix::replace(read, value));
            continue;
        }
        let (read, name) = outputs.add_read(reference);
        fix.add(write_reference(child, read, &format!("{call}.{name}"))?);
    }
    for path in selection.module_paths() {
        crossing::check_path(child, path)?;
        fix.add(write_reference(child, path.span, &format!("{call}.{}", outputs.add_path("path")))?);
    }
    Ok(fix)
}

/// The argument of the call, for a read of the variable that it sets.
fn passed_value<'a>(boundary: Boundary<'a>, outgoing: Crossing<'a>) -> Option<(Span, String)> {
    let (Target::Variable(name), Some(reference)) = (outgoing.target, outgoing.reference()) else { return None };
    let (child, read) = (boundary.child, reference.expr.span.through(reference.name.span));
    let value = boundary.block.value_of(name).filter(|value| boundary.passes_unchanged(name, value))?;
    // A data source waits for a resource that it names itself.
    let is_data = matches!(child.declaration_holding(outgoing.expr), Some(Target::Data(..)));
    let is_simple = match value.as_reference() {
        Some(own) => {
            own.rest.iter().all(|step| step.key().is_some())
                && !(is_data && own.target.has_state())
                && write_reference(child, read, value.text).is_ok()
        }
        None => Context::Constant.refusal(value).is_none() && !value.text.contains('\n') && reference.rest.is_empty(),
    };
    is_simple.then(|| (read, as_operand(value, value.text)))
}

/// An `import` block or a test above the child names the moved block through the call.
fn follow_addresses(boundary: Boundary<'_>, selection: &MovedBlocks<'_>) -> Outcome<Fix> {
    let (child, through, mut fix) = (boundary.child, format!("{}.", boundary.call), Fix::default());
    for &target in &selection.targets {
        for address in child.addresses_in_callers(target).iter().filter(|address| address.purpose != Purpose::Moved) {
            let before = address.expr.span.head().gap_to(address.own);
            if !child.text(before).ends_with(&through) {
                return Err(Obstacle::new(address.expr, "this address cannot follow the move", "Change it by hand."));
            }
            fix.add(Fix::delete(before.with(before.end() - through.len()..before.end())));
        }
    }
    Ok(fix)
}
