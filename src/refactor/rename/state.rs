//! Has the state follow a resource or a module call to its new address.

use crate::module::{Module, ReferenceIndex, Repetition, Version};
use crate::refactor::addresses::{self, MOVED_BLOCKS, Purpose, purpose_of};
use crate::refactor::imports;
use crate::refactor::obstacle::{Obstacle, Outcome};
use crate::rewrite::{self, Style};
use crate::syntax::{Item, Reference, Target};
use crate::text::Fix;

pub(super) struct Carried {
    /// The blocks that go after the declarations.
    pub additions: Fix,
    /// The addresses in calling modules.
    pub fix: Fix,
    pub terraform: Version,
    pub note: Option<String>,
    /// What a person must do about the state.
    pub reports: Vec<Obstacle>,
}

/// With an `import_id`, the object is imported anew, as its provider cannot move it.
pub(super) fn carry<'a>(
    index: &ReferenceIndex<'a>,
    block: &Item<'a>,
    old: Target<'a>,
    new: Target<'_>,
    import_id: Option<&str>,
) -> Outcome<Carried> {
    let (module, address) = (index.module, new.to_string());
    if let Some(earlier) = index.history_of(&address) {
        let message = format!("`{old}` cannot become `{address}`, which this block says is no longer in use");
        return Err(Obstacle::new(earlier, message, "Delete this block once it is applied everywhere."));
    }
    let in_callers = addresses::in_callers(module, old).into_iter().filter(|it| it.purpose != Purpose::Moved);
    let mut carried = Carried {
        additions: Fix::default(),
        fix: in_callers.map(|it| Fix::replace(it.own, &address)).collect(),
        terraform: if new.with_name("") == old.with_name("") {
            MOVED_BLOCKS
        } else {
            addresses::moves_between_types(module)
        },
        note: None,
        reports: Vec::new(),
    };
    // OpenTofu does not read a `.tf` file that has a `.tofu` twin, so each declaration gets its own blocks.
    for declaration in addresses::base_declarations(module, old) {
        let file = module.file_of(declaration);
        let text = match import_id {
            None => addresses::moved_block(Style::of(file), &old.to_string(), &address),
            Some(id) => import_anew(index, declaration, old, &address, id)?,
        };
        carried.additions.add(rewrite::insert_after_block(file, declaration, &text));
    }
    if let Some(id) = import_id {
        carried.terraform = addresses::removed_blocks(module);
        if module.provider_has_dropped(block) {
            let message = "the provider no longer has the old type";
            carried.reports.push(Obstacle::new(block.header(), message, imports::forget_by_hand(&old.to_string())));
        }
        let mut references = index.references_to(old).into_iter().map(|reference| reference.expr);
        if let Some(trigger) = references.find(|expr| purpose_of(module, expr) == Purpose::ReplaceTriggeredBy) {
            let place = module.file_of(trigger).place(trigger.span);
            let message = format!("an update after the import would set off `replace_triggered_by` at {place}");
            carried.reports.push(Obstacle::new(block.header(), message, "Leave that entry out for one apply."));
        }
        if module.is_surely_root() {
            carried.note = Some(imports::IMPORT_NOTE.into());
        } else {
            let message = "`import` works only in a root module";
            carried.reports.push(Obstacle::new(block.header(), message, imports::import_by_hand(&address, id)));
        }
    }
    Ok(carried)
}

/// The `removed` block, and the `import` block unless the resource has one, which follows it.
fn import_anew<'a>(
    index: &ReferenceIndex<'a>,
    block: &Item<'a>,
    old: Target<'a>,
    address: &str,
    id: &str,
) -> Outcome<String> {
    let module: Module<'_> = index.module;
    let by_hand = format!(
        "To change it by hand, rename it, then run `terraform state rm` on the old address and \
         `terraform import` on `{address}`."
    );
    let refuse =
        |why: &str| Obstacle::new(block.header(), format!("`{old}` is not changed to `{address}`: {why}"), &by_hand);
    let style = Style::of(module.file_of(block));
    let removed = addresses::removed_block(style, old);
    if !module.is_surely_root() {
        // A type that still works can wait for a person, and one that is gone cannot.
        return match module.provider_has_dropped(block) {
            true => Ok(removed),
            false => Err(refuse("`import` works only in a root module, and this may not be one")),
        };
    }

    let is_import = |reference: &Reference<'_>| purpose_of(module, reference.expr) == Purpose::Import;
    match (index.references_to(old).iter().any(is_import), module.repetition(old)) {
        (true, Repetition::One) => Ok(removed),
        (true, _) => Err(refuse("its `import` blocks may not cover every instance")),
        (false, _) => {
            Ok(format!("{removed}{0}{0}{1}", style.newline, imports::import(module, block, address, id).text))
        }
    }
}
