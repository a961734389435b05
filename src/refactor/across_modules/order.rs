//! Keeps the order in which Terraform reads and applies things, where that shows in a plan.
//!
//! A data source is read during the plan, unless it waits for a resource with changes pending: then its values are
//! unknown, and whatever reads them may be replaced. It waits for the resources that it names itself. Through a
//! `depends_on` that names a variable or a module, it also waits for all that those depend on.

use rustc_hash::FxHashSet;

use super::selection::{Crossing, MovedBlocks};
use crate::module::Module;
use crate::refactor::{Obstacle, Outcome, data_sources};
use crate::semantic::Purpose;
use crate::syntax::{Item, Target};

const TOGETHER: &str = "Move both together, or neither.";

/// Refuses a move after which a declaration that stays would both feed the new module and depend on it.
pub(super) fn check_cycles(selection: &MovedBlocks<'_>, at: &Item<'_>) -> Outcome {
    let reader_of = selection.module.read_by(&selection.targets);
    let mut staying: Vec<Target<'_>> = reader_of.keys().copied().filter(|&target| !selection.moves(target)).collect();
    staying.sort();
    for between in staying {
        let Some(moved) = selection.module.directly_read_by(between).find(|&read| selection.moves(read)) else {
            continue;
        };
        let mut way = vec![moved, between];
        while let Some(&last) = way.last()
            && !selection.moves(last)
            && let Some(&reader) = reader_of.get(&last)
        {
            way.push(reader);
        }
        let names: Vec<String> = way.iter().rev().map(|target| format!("`{target}`")).collect();
        let message = format!("the new module would be in a cycle: {}", names.join(" reads "));
        let help = format!("Move `{between}` and what lies between too, or fewer blocks.");
        return Err(Obstacle::new(at.header(), message, help));
    }
    Ok(())
}

/// Refuses a reference from a data source to a resource, which would no longer make the data source wait.
pub(super) fn check_read_time(module: Module<'_>, crossing: Crossing<'_>) -> Outcome {
    let reader = module.block_of(crossing.expr).and_then(Item::target);
    let (Some(reader @ Target::Data(kind, _)), Target::Resource(..)) = (reader, crossing.target) else { return Ok(()) };
    if crossing.purpose != Purpose::Value || data_sources::only_computes(kind) {
        return Ok(());
    }
    let message = format!(
        "`{reader}` is read after `{}` is applied, and would be read before that from another module",
        crossing.target
    );
    Err(Obstacle::new(crossing.expr, message, TOGETHER))
}

/// Refuses a `depends_on` that would come to wait for more resources, where that shows in later plans. `named` is
/// what it will name in effect: the one target of a variable, or all the blocks of the new module.
pub(super) fn check_waiting<'a>(module: Module<'a>, crossing: Crossing<'a>, named: &[Target<'a>]) -> Outcome {
    let Some(block) = module.block_of(crossing.expr) else { return Ok(()) };
    let Some(waiting) = block.target() else { return Ok(()) };
    // Terraform passes this setting on to all that a resource depends on.
    let creates_first =
        block.get("lifecycle").is_some_and(|lifecycle| lifecycle.get("create_before_destroy").is_some());
    if crossing.purpose != Purpose::DependsOn || !(creates_first || reads_data(module, block)) {
        return Ok(());
    }
    let listed = module.arguments(waiting, "depends_on").into_iter().flat_map(|list| list.value.descendants());
    let mut before: FxHashSet<Target<'_>> = listed.filter_map(|expr| Some(expr.as_reference()?.target)).collect();
    before.insert(crossing.target);
    // What is no resource always stood for all that it depends on, and the setting always passed that far.
    let whole: Vec<Target<'_>> =
        before.iter().copied().filter(|target| creates_first || !matches!(target, Target::Resource(..))).collect();
    before.extend(module.read_by(&whole).into_keys());
    let after = module.read_by(named).into_keys().chain(named.iter().copied());
    let Some(added) = after.filter(|target| target.has_state() && !before.contains(target)).min() else {
        return Ok(());
    };
    let message = format!("`{waiting}` waits for `{}`, and would wait for `{added}` too", crossing.target);
    let help = format!("That could replace resources in later plans. {TOGETHER}");
    Err(Obstacle::new(crossing.expr, message, help))
}

/// It is a data source, or calls a module that has one or cannot be seen.
pub(super) fn reads_data(module: Module<'_>, block: &Item<'_>) -> bool {
    match (block.name(), module.callee(block)) {
        ("module", Some(callee)) => Module::with_callees_of(vec![callee]).into_iter().any(|inner| {
            inner.blocks_of("data").next().is_some()
                || inner.blocks_of("module").any(|call| inner.callee(call).is_none())
        }),
        (keyword, _) => matches!(keyword, "data" | "module"),
    }
}
