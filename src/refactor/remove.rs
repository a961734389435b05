//! Removes a declaration that nothing uses.

use super::addresses::{self, Purpose, purpose_of};
use super::done::Done;
use super::obstacle::{Obstacle, Outcome};
use super::{blocks, generated_code, outputs};
use crate::module::{Indexes, Module};
use crate::rewrite::{self, Style};
use crate::syntax::{Item, Target};
use crate::text::{Fix, Span};

/// What becomes of the objects in the state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Objects {
    Destroyed,
    /// Terraform forgets them, and they stay as they are.
    Kept,
}

pub(crate) fn remove<'a>(module: Module<'a>, target: Target<'a>, objects: Objects) -> Outcome<Option<Done>> {
    let declarations: Vec<&Item<'_>> = module.declarations_of(target).collect();
    let Some(first) = declarations.first() else { return Ok(None) };
    let (uses, unclear) = uses_of(module, target, &declarations);
    if !uses.is_empty() {
        let message = format!("`{target}` is not removed, as these use it: {}", uses.join(", "));
        return Err(Obstacle::new(first.header(), message, "Change those first, and run this again."));
    }
    if let Some(place) = provider_inside(module, first) {
        let message = format!("`{target}` is not removed, as its objects need the `provider` block at {place}");
        return Err(Obstacle::new(
            first.header(),
            message,
            "Move that block to this module and apply, then run this again.",
        ));
    }

    let mut done = Done::new(first.header(), format!("`{target}` is removed"), Fix::default());
    for &declaration in &declarations {
        let file = module.file_of(declaration);
        let item = blocks::whole_blocks(module, vec![declaration])[0];
        let has_comments = !file.comments_in(rewrite::with_comments(file, item)).is_empty();
        done.fix.add(if objects == Objects::Kept && !file.is_override() {
            let style = Style::of(file);
            let comments =
                file.comments_in(item.span).iter().map(|&comment| format!("{}{}", module.text(comment), style.newline));
            Fix::replace(item, comments.collect::<String>() + &addresses::removed_block(style, target))
        } else if has_comments {
            rewrite::remove_item(file, item)
        } else {
            blocks::cut_all(module, &[item], None)
        });
    }

    let is_protected = |block: &&Item<'_>| {
        block.get("lifecycle").and_then(|it| it.value_of("prevent_destroy")).is_some_and(|it| it.text != "false")
    };
    match (objects, target) {
        (Objects::Kept, _) => done.require(module, addresses::removed_blocks(module)),
        (_, Target::Resource(..)) if declarations.iter().any(is_protected) => {
            let message = format!("`{target}` is not removed, as that would get round its `prevent_destroy`");
            return Err(Obstacle::new(
                first.header(),
                message,
                "Pass `--keep-resource`, or delete `prevent_destroy` first.",
            ));
        }
        (_, Target::Resource(..) | Target::Module(_)) => {
            done.notes.push(
                "The next apply will destroy what it manages. To keep that, use `--keep-resource` instead.".to_owned(),
            );
        }
        (_, Target::Output(_) | Target::Variable(_)) => {
            done.notes.push("Users in other repositories are not seen.".to_owned())
        }
        _ => {}
    }
    if !unclear.is_empty() {
        done.steps.push(format!("Check that these do not use it: {}.", unclear.join(", ")));
    }
    Ok(Some(done))
}

/// Terraform can neither destroy nor forget an object once the configuration of its provider is gone.
fn provider_inside(module: Module<'_>, call: &Item<'_>) -> Option<String> {
    let inner = Module::with_callees_of(Vec::from_iter(module.callee(call)));
    let block = inner.into_iter().find_map(|inner| inner.blocks_of("provider").next())?;
    Some(module.file_of(block).place(block.span))
}

/// The places that use a target, and those that may.
fn uses_of<'a>(module: Module<'a>, target: Target<'a>, declarations: &[&Item<'_>]) -> (Vec<String>, Vec<String>) {
    let indexes = Indexes::default();
    let is_use = |purpose| !matches!(purpose, Purpose::Moved | Purpose::Removed);
    let is_outside = |span: &Span| !declarations.iter().any(|declaration| declaration.span.contains(*span));
    let index = indexes.of(module);
    let references = index.references_to(target).into_iter().filter(|it| is_use(purpose_of(module, it.expr)));
    let mut spans: Vec<Span> = references.map(|it| it.expr.span).filter(is_outside).collect();
    spans.extend(index.quoted_dependencies_on(target).iter().map(|it| it.span));

    let mut unclear = Vec::new();
    match target {
        Target::Variable(name) => {
            spans.extend(module.inputs(name).iter().map(|input| input.item.span));
            unclear.extend(module.unclear_inputs(name).into_iter().map(|(_, place)| place));
        }
        Target::Output(name) => {
            let readers = outputs::readers(&indexes, module, name);
            spans.extend(readers.reads.into_iter().chain(readers.disputed));
            unclear = readers.unclear;
        }
        Target::Local(_) => {}
        _ => {
            spans.extend(addresses::in_callers(module, target).iter().filter(|it| is_use(it.purpose)).map(|it| it.own))
        }
    }
    spans.sort();
    let mut places: Vec<String> = spans.into_iter().map(|span| module.file_of(span).place(span)).collect();
    places.extend(generated_code::mentions(module, target));
    places.dedup();
    (places, unclear)
}
