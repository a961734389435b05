//! Removes the `moved`, `import` and `removed` blocks that have done their work.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::address::{AddressPart, ObjectAddress};
use super::pending_moves::PendingMoves;
use super::state::State;
use crate::module::Module;
use crate::refactor::{Change, Obstacle, Outcome, unused};
use crate::semantic::Constant;
use crate::syntax::Item;
use crate::text::{Location, Span};

/// `None` where no block is done in all the states.
pub(crate) fn prune(module: Module<'_>, states: &[State]) -> Outcome<Option<Change>> {
    let keywords = ["moved", "import", "removed"];
    let blocks: Vec<&Item<'_>> = keywords.into_iter().flat_map(|keyword| module.blocks_of(keyword)).collect();
    let Some(first) = blocks.first() else { return Ok(None) };
    if !module.has_no_callers() {
        let message = "other modules call this one, so it keeps its history";
        return Err(Obstacle::new(
            first.header(),
            message,
            "Their states may still need it. Run this in a root module.",
        ));
    }

    let (moves, mut done) = (PendingMoves::of(module), blocks.clone());
    for state in states {
        state.check_belongs_to(module, first.header())?;
        let contents = Contents::of(state, &moves);
        done.retain(|block| contents.has_seen(module, block));
    }
    // A linked file is part of other modules too, which have states of their own.
    done.retain(|block| module.file_of(*block).is_editable() && !module.shares(module.file_of(*block)));
    let Some(&first) = done.first() else { return Ok(None) };

    let message = match done.len() {
        1 => "this block has done its work".to_owned(),
        count => format!("{count} blocks have done their work"),
    };
    let left: Vec<Location> = blocks
        .iter()
        .filter(|block| done.iter().all(|finished| finished.span != block.span))
        .map(|block| module.location(*block))
        .collect();
    let mut change = Change::new(first.header(), message, unused::take_out(module, done));
    let given = states.iter().map(|state| &state.lineage).collect::<BTreeSet<_>>().len();
    let needed = module.least_number_of_states();
    if given < needed {
        let message =
            format!("its units, backends or variable files suggest {needed} states, and {given} came with `--state`");
        change.add_step(
            first.header(),
            message,
            "A state that has not seen a move would destroy the object. Check the others.",
        );
    }
    if !left.is_empty() {
        change.add_note(format!("These may still have work to do, and stay: {}.", Location::list(left)));
    }
    Ok(Some(change))
}

/// What one state holds, once the moves that are still to be applied have been.
#[derive(Default)]
struct Contents {
    needed_moves: FxHashSet<Span>,
    objects: FxHashSet<ObjectAddress>,
    /// Each resource and each call that holds an object, with no keys.
    blocks: FxHashSet<Vec<AddressPart>>,
}

impl Contents {
    fn of(state: &State, moves: &PendingMoves<'_>) -> Self {
        let mut contents = Self::default();
        for object in state.objects.iter().filter(|object| !object.address.is_data()) {
            let way = moves.way_of(&object.address);
            contents.needed_moves.extend(way.blocks);
            for address in way.addresses {
                let names = address.without_keys().0;
                if !contents.blocks.contains(&names) {
                    contents.blocks.extend((1..=names.len()).map(|end| names[..end].to_vec()));
                }
                contents.objects.insert(address);
            }
        }
        contents
    }

    fn has_seen(&self, module: Module<'_>, block: &Item<'_>) -> bool {
        let address = |name| ObjectAddress::of_expr(block.value_of(name)?);
        match block.name() {
            "moved" => address("from").and(address("to")).is_some() && !self.needed_moves.contains(&block.span),
            "removed" => address("from").is_some_and(|from| !self.blocks.contains(&from.without_keys().0)),
            _ => imported_by(module, block).is_some_and(|all| all.iter().all(|to| self.objects.contains(to))),
        }
    }
}

/// `None` where the code does not show the instances.
fn imported_by(module: Module<'_>, block: &Item<'_>) -> Option<Vec<ObjectAddress>> {
    let (start, key) = ObjectAddress::start_of(block.value_of("to")?)?;
    let Some(key) = key else { return Some(vec![start]) };
    let mut parts = Vec::new();
    for possible in module.constants(block.value_of("for_each").filter(|_| key.is_path("each", "key"))?).all {
        match possible.value {
            Constant::Map(entries) => parts.extend(entries.keys().cloned().map(AddressPart::Key)),
            Constant::List(elements) => parts.extend((0..elements.len() as u64).map(AddressPart::Index)),
            Constant::Set(elements) => {
                parts.extend(
                    elements
                        .iter()
                        .map(|element| element.to_text().map(AddressPart::Key))
                        .collect::<Option<Vec<_>>>()?,
                );
            }
            _ => return None,
        }
    }
    Some(parts.into_iter().map(|part| ObjectAddress([&start.0[..], &[part]].concat())).collect())
}
