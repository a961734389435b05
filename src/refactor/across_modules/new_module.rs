//! Writes the new module, and the call that takes the place of its blocks.

use super::passed::PassedValues;
use super::providers::Providers;
use super::selection::MovedBlocks;
use super::{checks, crossing, order};
use crate::module::Module;
use crate::refactor::{Change, Obstacle, Outcome, blocks, history, unfollowed};
use crate::rewrite::{self, Block, Style, quote};
use crate::semantic::Interface;
use crate::syntax::Target;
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
pub(crate) fn move_to_new_module<'a>(
    module: Module<'a>,
    targets: &[Target<'a>],
    child: &Child<'_>,
) -> Outcome<Option<Change>> {
    let selection = MovedBlocks::new(module, targets)?;
    let Some(&first) = selection.items.first() else { return Ok(None) };
    checks::check_name_is_free(module, Target::Module(child.name))?;
    checks::check_blocks(&selection)?;
    order::check_cycles(&selection, first)?;

    let parent = Interface::of(module);
    let (mut inputs, mut outputs) = (PassedValues::new(module, &parent), PassedValues::new(module, &parent));
    let edits_inside = crossing::read_through_variables(&selection, selection.outgoing(), &mut inputs)?
        .and(crossing::sources_from(&selection, child.way_back));
    let mut fix =
        crossing::read_through_outputs(&selection, Target::Module(child.name), &selection.targets, &mut outputs)?;

    let style = Style::of(module.file_of(first));
    let providers = Providers::used_by(module, &selection.declarations);
    let with_state = selection.with_state();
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

fn call(child: &Child<'_>, providers: &Providers<'_>, inputs: &PassedValues<'_, '_>) -> Block {
    let mut call = Block::new("module").label(child.name).argument("source", quote(child.source)).blank_line();
    if let Some(passed) = providers.passed() {
        call = call.nested(passed).blank_line();
    }
    inputs.values().fold(call, |call, (name, value)| call.argument(name, value))
}

/// The new text takes the place of the first whole block that moves.
fn replace_items(selection: &MovedBlocks<'_>, text: &str, style: Style<'_>) -> Fix {
    let (module, items) = (selection.module, &selection.items);
    match items.iter().find(|item| module.owner(**item).is_none()) {
        Some(block) => blocks::cut_all(module, items, Some((block.span, text))),
        None => {
            let call = rewrite::append_top_level(module.file_of(items[0]), text, style.newline);
            blocks::cut_all(module, items, None).and(call)
        }
    }
}
