//! Has the code that Terragrunt adds to a module follow a new address.

use crate::module::Module;
use crate::refactor::{Change, Obstacle, Outcome, unfollowed};
use crate::syntax::Target;
use crate::text::{Fix, Location};

pub(super) fn follow(module: Module<'_>, old: Target<'_>, new: Target<'_>, change: &mut Change) -> Outcome {
    let mut taken = module.added_declarations(new);
    if new.has_state() {
        taken.extend(module.added_history_of(new));
    }
    if !taken.is_empty() {
        let message = format!("`{old}` cannot become `{new}`, which Terragrunt adds from {}", Location::list(taken));
        return Err(Obstacle::new(change.span, message, "Give one of them another name first."));
    }
    let mut uses = module.added_uses(old, new);
    if let Target::Variable(_) = old {
        // Another declaration of a variable is reported with the other places that give it a value.
        let declarations = module.added_declarations(old);
        let is_same = |a: &Location, b: &Location| a.range == b.range && a.source.path == b.source.path;
        uses.others.retain(|place| !declarations.iter().any(|declaration| is_same(place, declaration)));
    }
    for reference in uses.references {
        // Another type has other attributes.
        if reference.hides_new_root || old.with_name("") != new.with_name("") {
            uses.others.push(module.location(reference.span));
        } else {
            change.fix.add(Fix::replace(reference.span, new.to_string()));
        }
    }
    change.steps.extend(unfollowed::other_uses(old, uses.others, change.span));
    Ok(())
}
