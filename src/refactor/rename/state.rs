//! Has the state follow a resource or a module call to its new address.

use crate::module::{Module, Repetition};
use crate::refactor::addresses::base_declarations;
use crate::refactor::imports::from_root::SoleCall;
use crate::refactor::{Change, Obstacle, Outcome, history, imports};
use crate::rewrite::{self, Style};
use crate::semantic::Purpose;
use crate::syntax::{Item, Target};
use crate::text::Fix;

/// With an `import_id`, the object is imported anew, as its provider cannot move it.
pub(super) fn follow<'a>(
    module: Module<'a>,
    block: &Item<'a>,
    old: Target<'_>,
    new: Target<'_>,
    import_id: Option<&str>,
    change: &mut Change,
) -> Outcome {
    history::check_unused(module, new)?;
    for address in module.addresses_in_callers(old) {
        if address.purpose != Purpose::Moved {
            change.fix.add(Fix::replace(address.own, new.to_string()));
        }
    }
    let from_root = import_id.and_then(|id| SoleCall::of(module)?.import(block, new, id));
    // OpenTofu does not read a `.tf` file that has a `.tofu` twin, so each declaration gets its own blocks.
    for declaration in base_declarations(module, old) {
        let file = module.file_of(declaration);
        let text = match import_id {
            None => history::moved_block(old, new).text(Style::of(file)),
            Some(_) if from_root.is_some() => history::removed_block(old).text(Style::of(file)),
            Some(id) => import_anew(module, declaration, old, new, id)?,
        };
        change.fix.add(rewrite::insert_after_block(file, declaration, &text));
    }
    match import_id {
        Some(id) => {
            explain_import(module, block, old, change);
            match from_root {
                Some(import) => {
                    change.fix.add(import.fix);
                    change.steps.extend(import.steps);
                    change.add_note(imports::IMPORT_NOTE);
                    change
                        .add_note("It is in the one root module that calls this one. Any other caller needs its own.");
                }
                None if module.is_surely_root() => change.add_note(imports::IMPORT_NOTE),
                None => {
                    let help = imports::import_by_hand(&new.to_string(), id);
                    change.add_step(block.header(), "`import` works only in a root module", help);
                }
            }
        }
        None if new.with_name("") == old.with_name("") => change.require_terraform(history::MOVED_BLOCKS),
        None => change.require_terraform(history::moves_between_types(module)),
    }
    Ok(())
}

fn explain_import<'a>(module: Module<'a>, block: &Item<'a>, old: Target<'_>, change: &mut Change) {
    change.require_terraform(history::removed_blocks(module));
    if module.provider_has_dropped(block) {
        let help = imports::forget_by_hand(&old.to_string());
        change.add_step(block.header(), "the provider no longer has the old type", help);
    }
    let mut references = module.references_to(old).into_iter().map(|reference| reference.expr);
    if let Some(trigger) = references.find(|expr| module.purpose_of(expr) == Purpose::ReplaceTriggeredBy) {
        let location = module.location(trigger);
        let message = format!("an update after the import would set off `replace_triggered_by` at {location}");
        change.add_step(block.header(), message, "Leave that entry out for one apply.");
    }
}

/// The `removed` block, and the `import` block unless the resource has one, which follows it.
fn import_anew<'a>(
    module: Module<'a>,
    block: &Item<'a>,
    old: Target<'_>,
    new: Target<'_>,
    id: &str,
) -> Outcome<String> {
    let refuse = |why: &str| {
        let help = format!(
            "To change it by hand, rename it, then run `terraform state rm` on the old address and \
             `terraform import` on `{new}`."
        );
        Err(Obstacle::new(block.header(), format!("`{old}` is not changed to `{new}`: {why}"), help))
    };
    let style = Style::of(module.file_of(block));
    let removed = history::removed_block(old).text(style);
    if !module.is_surely_root() {
        // A type that still works can wait until someone changes it by hand, and one that is gone cannot.
        if module.provider_has_dropped(block) {
            return Ok(removed);
        }
        return refuse("`import` works only in a root module, and this may not be one");
    }
    let has_import = module.imports(old);
    match (has_import, module.repetition(old)) {
        (true, Repetition::One) => Ok(removed),
        (true, _) => refuse("its `import` blocks may not cover every instance"),
        (false, _) => {
            let import = imports::import(module, block, &new.to_string(), id).text;
            Ok([removed, import].join(&style.newline.repeat(2)))
        }
    }
}
