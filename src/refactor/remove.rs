//! Removes a declaration that nothing uses.

use super::change::Change;
use super::remark::{Obstacle, Outcome};
use super::unused::{self, CascadeDepth, Removal};
use super::{addresses, blocks, history};
use crate::module::Module;
use crate::rewrite::{self, Style};
use crate::semantic::{Interface, Resource, UsageKind, Usages};
use crate::syntax::{Item, Target};
use crate::text::{Fix, Location, Span};

/// What becomes of the objects in the state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Objects {
    Destroyed,
    /// Terraform forgets them, and they stay as they are.
    Kept,
}

/// What goes with the declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RemovalExtent {
    Alone,
    Cascade,
}

/// `None` where the module does not declare the target.
pub(crate) fn remove<'a>(module: Module<'a>, target: Target<'a>, objects: Objects) -> Outcome<Option<Change>> {
    remove_to_extent(module, target, objects, RemovalExtent::Alone)
}

/// Also removes the variables, local values and data sources that only the target used, and what sets those variables.
pub(crate) fn remove_with_cascade<'a>(
    module: Module<'a>,
    target: Target<'a>,
    objects: Objects,
) -> Outcome<Option<Change>> {
    remove_to_extent(module, target, objects, RemovalExtent::Cascade)
}

fn remove_to_extent<'a>(
    module: Module<'a>,
    target: Target<'a>,
    objects: Objects,
    extent: RemovalExtent,
) -> Outcome<Option<Change>> {
    let declarations: Vec<&Item<'_>> = module.declarations_of(target).collect();
    let Some(&first) = declarations.first() else { return Ok(None) };
    let mut usages = module.usages(target);
    if let (RemovalExtent::Cascade, Target::Variable(name)) = (extent, target)
        && unused::why_still_set(module, name).is_none()
    {
        usages.found.retain(|usage| usage.kind != UsageKind::Set);
    }
    check_unused(module, target, &declarations, &usages)?;
    check_providers_stay(module, target, first)?;
    if objects == Objects::Destroyed && target.has_state() {
        check_may_be_destroyed(module, target, first)?;
    }

    let fix = declarations.iter().map(|declaration| take_out(module, target, declaration, objects)).collect();
    let mut change = Change::new(first.header(), format!("`{target}` is removed"), fix);
    if extent == RemovalExtent::Cascade {
        cascade(module, target, objects, &mut change);
    }
    match (objects, target) {
        (Objects::Kept, _) => change.require_terraform(history::removed_blocks(module)),
        (_, Target::Resource(..) | Target::Module(_)) => {
            change
                .add_note("The next apply will destroy what it manages. To keep that, use `--keep-resource` instead.");
        }
        (_, Target::Output(_) | Target::Variable(_)) => change.add_note("Users in other repositories are not seen."),
        _ => {}
    }
    if !usages.unclear.is_empty() {
        let message = format!("these may use `{target}`: {}", Location::list(usages.unclear));
        change.add_step(first.header(), message, "Check that they do not.");
    }
    Ok(Some(change))
}

fn cascade<'a>(module: Module<'a>, target: Target<'a>, objects: Objects, change: &mut Change) {
    let mut removal = Removal::default();
    removal.add_with_settings(module, target);
    removal.cascade(CascadeDepth::Everything);
    // A `removed` block or a comment takes the place of what has state.
    let replaced = if target.has_state() { addresses::base_declarations(module, target) } else { Vec::new() };
    change.fix = replaced.iter().map(|declaration| take_out(module, target, declaration, objects)).collect();
    change.fix.add(removal.fix(module, &replaced));
    if let Some(others) = removal.others() {
        change.message = format!("`{target}` is removed, and so is what only it used: {others}");
    }
    if removal.has_variables() && !matches!(target, Target::Variable(_)) {
        change.add_note("Callers in other repositories and `-var` flags must stop setting those variables.");
    }
    change.notes.extend(removal.kept);
}

fn check_unused(module: Module<'_>, target: Target<'_>, declarations: &[&Item<'_>], usages: &Usages) -> Outcome {
    // A variable's validation, for one, reads the variable itself.
    let is_own = |span: Span| declarations.iter().any(|declaration| declaration.span.contains(span));
    let mut uses = usages.in_other_text.clone();
    for usage in &usages.found {
        if usage.kind != UsageKind::History && !is_own(usage.span) {
            uses.push(module.location(usage.span));
        }
    }
    if uses.is_empty() {
        return Ok(());
    }
    let message = format!("`{target}` is not removed, as these use it: {}", Location::list(uses));
    Err(Obstacle::new(declarations[0].header(), message, "Change those first, and run this again."))
}

/// Terraform can neither destroy nor forget an object once the configuration of its provider is gone.
pub(super) fn check_providers_stay(module: Module<'_>, target: Target<'_>, block: &Item<'_>) -> Outcome {
    for inner in Module::with_callees_of(Vec::from_iter(module.callee(block))) {
        if let Some(provider) = inner.blocks_of("provider").next() {
            let location = module.location(provider);
            let message = format!("`{target}` is not removed, as its objects need the `provider` block at {location}");
            let help = "Move that block to this module and apply, then run this again.";
            return Err(Obstacle::new(block.header(), message, help));
        }
    }
    Ok(())
}

/// What a resource says about its own destruction holds only while its block is there.
fn check_may_be_destroyed<'a>(module: Module<'a>, target: Target<'a>, block: &Item<'_>) -> Outcome {
    let mut resources: Vec<Resource<'_>> = Vec::from_iter(Interface::of(module).resources.remove(&target));
    for inner in Module::with_callees_of(Vec::from_iter(module.callee(block))) {
        resources.extend(Interface::of(inner).resources.into_values());
    }
    let refuse =
        |why: String, help| Err(Obstacle::new(block.header(), format!("`{target}` is not removed, as {why}"), help));
    if let Some(protection) = resources.iter().find_map(|resource| resource.protection) {
        let why = format!("that would get round the `prevent_destroy` at {}", module.location(protection));
        return refuse(why, "Pass `--keep-resource`, or delete `prevent_destroy` first.");
    }
    if let Some(provisioner) = resources.iter().find_map(|resource| resource.destroy_provisioners.first()) {
        let why = format!("the destroy provisioner at {} would not run", module.location(provisioner));
        return refuse(why, "Set `count = 0` and apply, then delete the block. Or pass `--keep-resource`.");
    }
    Ok(())
}

/// The comments in and round the declaration stay.
fn take_out<'a>(module: Module<'a>, target: Target<'_>, declaration: &'a Item<'a>, objects: Objects) -> Fix {
    let file = module.file_of(declaration);
    let (style, item) = (Style::of(file), blocks::whole_blocks(module, vec![declaration])[0]);
    if target.has_state() && !file.is_override() {
        let mut text = String::new();
        for &comment in file.comments_in(item.span) {
            text.extend([module.text(comment), style.newline]);
        }
        text += &match objects {
            Objects::Kept => history::removed_block(target).text(style),
            Objects::Destroyed => history::removal_comment(target),
        };
        return match objects {
            Objects::Kept => Fix::replace(item, text),
            Objects::Destroyed => rewrite::replace_and_end_line(file, item.span, text),
        };
    }
    if file.comments_in(rewrite::with_comments(file, item)).is_empty() {
        return blocks::cut_all(module, &[item], None);
    }
    rewrite::remove_item(file, item)
}
