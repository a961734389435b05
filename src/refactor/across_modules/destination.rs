//! Chooses the kind of move by how two modules are related.

use std::path::Path;

use super::into_child::move_into_child;
use super::other_root::move_to_other_root;
use super::out_of_child::move_out_of_child;
use crate::module::Module;
use crate::refactor::{Change, Obstacle, Outcome, State};
use crate::syntax::Target;

/// Moves declarations to the module in `folder`: a child, the caller or, with this module's `state`, another root.
pub(crate) fn move_to_module<'a>(
    module: Module<'a>,
    targets: &[Target<'a>],
    folder: &Path,
    state: Option<&State>,
) -> Outcome<Option<Change>> {
    let Some(first) = targets.first().and_then(|&target| module.declaration(target)) else { return Ok(None) };
    let Some(to) = module.project().modules().find(|other| other.folder() == folder) else {
        let help = "Take it out of `.gitignore` and of the excludes.";
        return Err(Obstacle::new(first.header(), "the other module is not among those that tfmod reads", help));
    };
    let calls = |caller: Module<'_>, callee: Module<'_>| callee.callers().any(|(found, _)| found.id == caller.id);
    if calls(module, to) {
        return move_into_child(module, targets, to);
    }
    if calls(to, module) {
        return move_out_of_child(module, targets, to);
    }
    let Some(state) = state else {
        let message = format!("the module in {} neither calls this one nor is called by it", to.name());
        let help = "Within one state, move the blocks one call at a time. For another root module, pass `--state` \
                    what `terraform state pull` prints in this one.";
        return Err(Obstacle::new(first.header(), message, help));
    };
    move_to_other_root(module, targets, to, state)
}
