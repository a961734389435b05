//! The calls between a module and its roots.

use rustc_hash::FxHashSet;

use crate::module::Module;
use crate::refactor::{Obstacle, Outcome, addresses, declaring};
use crate::syntax::{Item, Target};

pub(super) struct CallOfModule<'a> {
    pub target: Target<'a>,
    /// The block that is no override.
    pub block: &'a Item<'a>,
    pub callee: Module<'a>,
}

/// Each module above this one with its calls that lead here. A module comes after all those that it calls.
pub(super) fn upwards<'a>(module: Module<'a>, at: &Item<'_>) -> Outcome<Vec<(Module<'a>, Vec<CallOfModule<'a>>)>> {
    let mut waiting = module.with_all_callers();
    let on_the_way: FxHashSet<_> = waiting.iter().map(|above| above.id).collect();
    waiting.remove(0);
    if waiting.is_empty() {
        let help = "Pass `--module` the folder of the child module that declares it.";
        return Err(Obstacle::new(at.header(), "no module in the repository calls this one", help));
    }

    let mut pending = Vec::new();
    for caller in waiting {
        let mut calls = Vec::new();
        for block in caller.blocks_of("module").filter(|block| !caller.file_of(*block).is_override()) {
            let (Some(target), Some(callee)) = (block.target(), caller.callee(block)) else { continue };
            if !on_the_way.contains(&callee.id) {
                continue;
            }
            if caller.shares(caller.file_of(block)) || addresses::base_declarations(caller, target).len() > 1 {
                let message = format!("`{target}` at {} is in a linked file, or has a twin", caller.location(block));
                return Err(Obstacle::new(at.header(), message, "Make the change by hand."));
            }
            calls.push(CallOfModule { target, block, callee });
        }
        pending.push((caller, calls));
    }

    let (mut ordered, mut done) = (Vec::new(), FxHashSet::from_iter([module.id]));
    while !pending.is_empty() {
        let ready: Vec<_> =
            pending.extract_if(.., |(_, calls)| calls.iter().all(|call| done.contains(&call.callee.id))).collect();
        if ready.is_empty() {
            return Err(Obstacle::new(at.header(), "its callers call one another in a circle", "Break the circle."));
        }
        done.extend(ready.iter().map(|(caller, _)| caller.id));
        ordered.extend(ready);
    }
    Ok(ordered)
}

/// Whether a new declaration can have the name that it has in the called module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Same,
    /// Several calls need one each.
    AfterCall,
}

/// `taken` are the names that this change has given out in the caller.
pub(super) fn free_name(
    caller: Module<'_>,
    call: &CallOfModule<'_>,
    wanted: Target<'_>,
    naming: Naming,
    taken: &[&str],
) -> Outcome<String> {
    let prefixed = format!("{}_{}", call.target.name(), wanted.name());
    let names = [(naming == Naming::Same).then_some(wanted.name()), Some(prefixed.as_str())];
    for name in names.into_iter().flatten() {
        if !taken.contains(&name) && declaring::is_free(caller, wanted.with_name(name)) {
            return Ok(name.to_owned());
        }
    }
    let message = format!("the module in {} has a use for `{}` already", caller.name(), wanted.with_name(&prefixed));
    Err(Obstacle::new(call.block.header(), message, "Rename that, and run this again."))
}
