//! Refuses the edits that are right for one block, and wrong once Terraform has merged it with its override files.

use std::collections::BTreeSet;

use crate::declarative::actions::editor::{DraftPath, Editor};
use crate::declarative::rule::Rule;
use crate::declarative::select::conditions::layers;
use crate::declarative::select::selected::Selected;
use crate::declarative::snippet::Snippet;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::Draft;
use crate::syntax::Item;

const BY_HAND: &str = "Make the change by hand, or merge the two blocks.";

pub(super) fn check(rule: &Rule, selected: &Selected<'_, '_>) -> Outcome {
    let layers = layers(selected.module, selected.block);
    if layers.len() == 1 {
        return Ok(());
    }
    check_copied_arguments(rule, selected, &layers)?;
    check_replaced_arguments(rule, selected, &layers)
}

/// New text must not copy an argument from this block, where another file has the last word on that argument.
fn check_copied_arguments(rule: &Rule, selected: &Selected<'_, '_>, layers: &[&Item<'_>]) -> Outcome {
    for name in rule.snippets().into_iter().flat_map(Snippet::own_names) {
        let winner = layers.iter().rfind(|layer| layer.members(name).next().is_some());
        if let Some(winner) = winner.filter(|winner| winner.span != selected.block.span) {
            let file = &selected.module.file_of(*winner).source.name;
            let message = format!("the new text for this block depends on `{name}`, which {file} sets");
            return Err(Obstacle::new(selected.block.header(), message, BY_HAND));
        }
    }
    Ok(())
}

/// What an override replaces must stay replaced. An empty list that becomes no block at all no longer replaces the
/// blocks that the base's list becomes.
fn check_replaced_arguments<'a>(rule: &Rule, selected: &Selected<'a, '_>, layers: &[&'a Item<'a>]) -> Outcome {
    for (position, &base) in layers.iter().enumerate() {
        for &overriding in &layers[position + 1..] {
            let of_base = names_after(rule, selected, base, None);
            let of_override = names_after(rule, selected, overriding, None);
            for name in names_in(base).intersection(&names_in(overriding)) {
                if of_base.contains(name) && of_override.contains(name) {
                    continue;
                }
                let unrelated = names_after(rule, selected, base, Some(name));
                if of_base.difference(&unrelated).any(|successor| !of_override.contains(successor)) {
                    let file = &selected.module.file_of(overriding).source.name;
                    let message = format!("after this change, {file} would no longer override `{name}`");
                    return Err(Obstacle::new(selected.block.header(), message, BY_HAND));
                }
            }
        }
    }
    Ok(())
}

/// What a block sets once the rule has run on it, or on a copy that lacks the argument `without`.
fn names_after<'a>(
    rule: &Rule,
    selected: &Selected<'a, '_>,
    block: &'a Item<'a>,
    without: Option<&str>,
) -> BTreeSet<String> {
    let edited = || {
        let draft = Draft::in_place(selected.module.file_of(block), block).ok()?;
        let module = selected.module.for_copies_from(block);
        let mut editor = Editor { block: Some(block), phase: selected.phase, ..Editor::new(module, draft) };
        let top = DraftPath { path: Vec::new(), schema: selected.schema };
        without.map(|name| editor.remove(&top, name)).transpose().ok()?;
        editor.run(&rule.scope, &top).ok()?;
        Some(names_in(editor.draft.item(&[]).ok()?))
    };
    // A rule that meets an obstacle leaves the block as it is.
    edited().unwrap_or_else(|| names_in(block).into_iter().filter(|name| Some(name.as_str()) != without).collect())
}

fn names_in(block: &Item<'_>) -> BTreeSet<String> {
    block.items().iter().map(|item| item.generated_name().to_owned()).collect()
}
