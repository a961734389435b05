//! Writes the new module, and the call that takes the place of its blocks.

use super::passed::PassedValues;
use super::providers::Providers;
use super::selection::{Crossing, Selection};
use super::{checks, order};
use crate::module::Module;
use crate::refactor::addresses::write_reference;
use crate::refactor::{Change, Obstacle, Outcome, blocks, history, unfollowed};
use crate::rewrite::{self, Block, Style, quote};
use crate::semantic::{Interface, Purpose};
use crate::syntax::{Item, Target};
use crate::text::Fix;

/// The files that a new module may get.
pub(crate) const CHILD_FILES: [&str; 4] = ["main.tf", "variables.tf", "outputs.tf", "versions.tf"];

pub(crate) struct Child<'c> {
    /// The label of the new `module` block.
    pub name: &'c str,
    /// Its `source`, which starts with `./` or `../`.
    pub source: &'c str,
    /// The way from its folder back to the parent's.
    pub way_back: &'c str,
}

/// What the moved blocks read of the rest becomes a variable, and what the rest reads of them an output.
pub(crate) fn extract<'a>(module: Module<'a>, targets: &[Target<'a>], child: &Child<'_>) -> Outcome<Option<Change>> {
    let selection = Selection::new(module, targets)?;
    let Some(&first) = selection.items.first() else { return Ok(None) };
    checks::check_name_is_free(module, Target::Module(child.name))?;
    checks::check_blocks(&selection)?;
    order::check_cycles(&selection, first)?;

    let parent = Interface::of(module);
    let (mut inputs, mut outputs) = (PassedValues::new(module, &parent), PassedValues::new(module, &parent));
    let edits_inside = read_through_variables(&selection, child, &mut inputs)?;
    let mut fix = read_through_outputs(&selection, child, &mut outputs)?;

    let style = Style::of(module.file_of(first));
    let providers = Providers::used_by(module, &selection.declarations);
    let with_state: Vec<Target<'_>> = targets.iter().copied().filter(|target| target.has_state()).collect();
    let moves = with_state.iter().map(|target| history::moved_block(target, format!("module.{}.{target}", child.name)));
    let in_parent = Block::join([call(child, &providers, &inputs)].into_iter().chain(moves), style);
    fix.add(replace_items(&selection, &in_parent, style));

    let texts = [
        blocks::laid_out(module, &selection.items, edits_inside, style),
        Block::join(inputs.variables(), style),
        Block::join(outputs.outputs(), style),
        Block::join(providers.required(&parent), style),
    ];
    for (name, text) in CHILD_FILES.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
        let file = module.other_files().find(|file| !file.exists && file.name() == name);
        let file = file.ok_or_else(|| Obstacle::internal(first.header()))?;
        fix.add(Fix::insert_after(file.span(), text + style.newline));
    }

    let message = format!("{} moved to the new `module.{}`", blocks::names_of(targets), child.name);
    let mut change = Change::new(first.header(), message, blocks::private_if_secret(module, targets, fix));
    if !with_state.is_empty() {
        change.require_terraform(history::MOVED_BLOCKS);
    }
    change.add_note("Run `terraform init` to install the new module.");
    change
        .steps
        .extend(targets.iter().filter_map(|&target| unfollowed::generated_uses(module, target, first.header())));
    if child.source.starts_with("../") && module.units().next().is_some() {
        let message = "Terragrunt copies only the folder before the `//` of a source";
        change.add_step(first.header(), message, "Check that the new folder is within that.");
    }
    Ok(Some(change))
}

/// Has the moved blocks read a variable for all that stays behind.
fn read_through_variables<'a>(
    selection: &Selection<'a>,
    child: &Child<'_>,
    inputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    let (module, mut fix) = (selection.module, Fix::default());
    for crossing in selection.outgoing() {
        check(module, crossing, &[crossing.target])?;
        let (span, name) = match crossing.reference() {
            Some(reference) if crossing.purpose != Purpose::DependsOn => inputs.add_read(reference),
            // Terraform waits for all instances whichever one is named, and takes no index on a variable here.
            _ => (crossing.expr.span, inputs.add_whole(crossing.target, crossing.expr)),
        };
        fix.add(write_reference(module, span, &format!("var.{name}"))?);
    }
    for item in &selection.items {
        fix.add(source_from_child(item, child));
        // The same text must come out, as it may be part of a resource's arguments.
        for path in item.value.descendants().filter(|expr| expr.is_path("path", "module")) {
            if module.ancestors(path).filter_map(|node| node.item()).any(Item::runs_on_destroy) {
                let message = "a destroy provisioner cannot read a variable, which this would become";
                return Err(Obstacle::new(path, message, "Make the change by hand."));
            }
            fix.add(write_reference(module, path.span, &format!("var.{}", inputs.add_path()))?);
        }
    }
    Ok(fix)
}

/// Has all that stays behind read the moved declarations from the new module.
fn read_through_outputs<'a>(
    selection: &Selection<'a>,
    child: &Child<'_>,
    outputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    let (module, call, mut fix) = (selection.module, Target::Module(child.name), Fix::default());
    for &target in &selection.targets {
        for address in module.addresses_in_callers(target).iter().filter(|it| it.purpose != Purpose::Moved) {
            fix.add(Fix::replace(address.own, format!("{call}.{target}")));
        }
    }
    for crossing in selection.incoming() {
        check(module, crossing, &selection.targets)?;
        match (crossing.purpose, crossing.reference()) {
            (Purpose::Moved, _) => {}
            (Purpose::Import | Purpose::Removed | Purpose::TestTarget, Some(reference)) => {
                let address = reference.expr.span.through(reference.name.span);
                fix.add(Fix::replace(address, format!("{call}.{}", crossing.target)));
            }
            (Purpose::Value, Some(reference)) => {
                let (span, name) = outputs.add_read(reference);
                fix.add(write_reference(module, span, &format!("{call}.{name}"))?);
            }
            _ => fix.add(Fix::replace(crossing.expr, call.to_string())),
        }
    }
    Ok(fix)
}

fn check<'a>(module: Module<'a>, crossing: Crossing<'a>, named: &[Target<'a>]) -> Outcome {
    checks::check_crossing(module, crossing)?;
    order::check_read_time(module, crossing)?;
    order::check_waiting(module, crossing, named)
}

/// A local `source` starts from the folder of the module that holds the call.
fn source_from_child(item: &Item<'_>, child: &Child<'_>) -> Fix {
    let Some(value) = item.value_of("source").filter(|_| item.name() == "module") else { return Fix::default() };
    let source = value.as_string().unwrap_or_default().replace('\\', "/");
    if !source.starts_with("./") && !source.starts_with("../") {
        return Fix::default();
    }
    Fix::replace(value, quote(&format!("{}/{}", child.way_back, source.trim_start_matches("./"))))
}

fn call(child: &Child<'_>, providers: &Providers<'_>, inputs: &PassedValues<'_, '_>) -> Block {
    let mut call = Block::new("module").label(child.name).argument("source", quote(child.source)).blank_line();
    if let Some(passed) = providers.passed() {
        call = call.nested(passed).blank_line();
    }
    inputs.values().fold(call, |call, (name, value)| call.argument(name, value))
}

/// The new text takes the place of the first whole block that moves.
fn replace_items(selection: &Selection<'_>, text: &str, style: Style<'_>) -> Fix {
    let (module, items) = (selection.module, &selection.items);
    match items.iter().find(|item| module.owner(**item).is_none()) {
        Some(block) => blocks::cut_all(module, items, Some((block.span, text))),
        None => {
            let call = rewrite::append_top_level(module.file_of(items[0]), text, style.newline);
            blocks::cut_all(module, items, None).and(call)
        }
    }
}
