//! Moves blocks into a child module that exists.

use super::boundary::{self, Boundary, WayBack};
use super::passed::PassedValues;
use super::selection::{Crossing, MovedBlocks};
use super::{checks, crossing};
use crate::module::Module;
use crate::refactor::addresses::write_reference;
use crate::refactor::{Change, Obstacle, Outcome, blocks, unfollowed};
use crate::semantic::{Interface, Purpose};
use crate::syntax::{Item, Target};
use crate::text::{Fix, Span};

/// What the moved blocks read of the rest becomes a variable, and what the rest reads of them an output.
pub(crate) fn move_into_child<'a>(
    module: Module<'a>,
    targets: &[Target<'a>],
    child: Module<'a>,
) -> Outcome<Option<Change>> {
    let selection = MovedBlocks::new(module, targets)?;
    let Some(&first) = selection.items.first() else { return Ok(None) };
    let boundary = Boundary::between(module, child, first)?;
    let call = boundary.call;
    let moves: Vec<_> =
        selection.with_state().iter().map(|target| (target.to_string(), format!("{call}.{target}"))).collect();
    check(boundary, &selection, first)?;

    let parent = Interface::of(module);
    let mut inputs = PassedValues::new(module, &parent).declared_in(child, Target::Variable(""));
    let mut outputs = PassedValues::new(module, &parent).declared_in(child, Target::Output(""));
    for argument in
        boundary.block.items().iter().filter(|argument| boundary.passes_unchanged(argument.name(), &argument.value))
    {
        inputs.reuse(argument.value.text, argument.name());
    }
    let (mut edits, mut passed) = (crossing::sources_from(&selection, &crossing::way(child, module)), Vec::new());
    for outgoing in selection.outgoing() {
        match inner_value(boundary, outgoing) {
            Some((read, value)) => edits.add(write_reference(module, read, value)?),
            None if outgoing.target == call => edits.add(pass_own_output(boundary, outgoing, &mut inputs)?),
            None => passed.push(outgoing),
        }
    }
    edits.add(crossing::read_through_variables(&selection, passed, &mut inputs)?);

    let whole = [targets, &[call]].concat();
    let mut fix = crossing::read_through_outputs(&selection, call, &whole, &mut outputs)?;
    fix.add(blocks::cut_all(module, &selection.items, None).and(boundary::carry(&selection, edits, child)?));
    let mut change = Change::new(first.header(), format!("{} moved into `{call}`", blocks::names_of(targets)), fix);
    boundary.connect(&inputs, &outputs, &mut change)?;
    boundary.record(&moves, &mut change);
    if selection.declarations.iter().any(|block| block.name() == "module") {
        change.add_note("Run `terraform init` to install the moved module.");
    }
    change
        .steps
        .extend(targets.iter().filter_map(|&target| unfollowed::generated_uses(module, target, first.header())));
    Ok(Some(change))
}

fn check<'a>(boundary: Boundary<'a>, selection: &MovedBlocks<'a>, first: &Item<'_>) -> Outcome {
    let Boundary { parent, child, call, .. } = boundary;
    for (&target, block) in selection.targets.iter().zip(&selection.declarations) {
        let called = Module::with_callees_of(Vec::from_iter(parent.callee(block)));
        if called.iter().any(|inner| inner.id == child.id) {
            return Err(Obstacle::new(block.header(), "a module cannot call itself", "Choose another folder."));
        }
        let way_back = WayBack::of(parent, &target.to_string(), &format!("{call}.{target}"));
        boundary::check_free_in(child, target, block, way_back)?;
    }
    checks::check_blocks(selection)?;
    boundary.check_providers(selection, first)?;

    let mut needed = [&selection.targets[..], &[call]].concat();
    needed.extend(parent.read_by(&needed).into_keys());
    boundary.check_whole_reads(first, &needed)?;
    for incoming in selection.incoming().into_iter().filter(|incoming| incoming.purpose == Purpose::DependsOn) {
        if let Some(reader) = parent.declaration_holding(incoming.expr).filter(|reader| needed.contains(reader)) {
            let message = format!("`{reader}` would wait for all of `{call}`, which in turn needs it");
            return Err(Obstacle::new(incoming.expr, message, "Move both together, or neither."));
        }
    }
    Ok(())
}

/// Where a moved block reads an output of the child, it can now read what that output repeats.
fn inner_value<'a>(boundary: Boundary<'a>, outgoing: Crossing<'a>) -> Option<(Span, &'a str)> {
    let reference =
        outgoing.reference().filter(|_| outgoing.target == boundary.call && outgoing.purpose == Purpose::Value)?;
    let step = reference.rest.first()?;
    let (child, output) = (boundary.child, Target::Output(step.key()?));
    // An output that marks or converts its value, or that waits for something, is more than its value.
    let is_plain = |block: &Item<'_>| block.items().iter().all(|item| matches!(item.name(), "value" | "description"));
    // A data source waits for a resource that it names itself.
    let is_data = matches!(boundary.parent.declaration_holding(outgoing.expr), Some(Target::Data(..)));
    let value = child.argument(output, "value").filter(|_| !is_data && child.declarations_of(output).all(is_plain))?;
    let is_traversal = value.as_reference()?.rest.iter().all(|step| step.key().is_some());
    is_traversal.then(|| (reference.expr.span.through(step.span), value.text))
}

/// A call can take one of its own outputs as an argument. To take all of itself would be a cycle.
fn pass_own_output<'a>(
    boundary: Boundary<'a>,
    outgoing: Crossing<'a>,
    inputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    let Boundary { parent, child, call, .. } = boundary;
    crossing::check(parent, outgoing, &[call])?;
    let step = outgoing.reference().filter(|_| outgoing.purpose == Purpose::Value).and_then(|read| read.rest.first());
    let output = step.and_then(|step| step.key()).filter(|&name| child.declaration(Target::Output(name)).is_some());
    let (Some(step), Some(output)) = (step, output) else {
        let message = format!("this needs all of `{call}`, which a block inside it cannot have");
        return Err(Obstacle::new(outgoing.expr, message, "Have it read one output that the module has."));
    };
    let variable = inputs.add_output(call, output, outgoing.expr);
    write_reference(parent, outgoing.expr.span.through(step.span), &format!("var.{variable}"))
}
