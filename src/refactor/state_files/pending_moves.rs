//! Where the `moved` blocks of a root module and of its children will take an object of a state.

use rustc_hash::{FxHashMap, FxHashSet};

use super::address::{AddressPart, ObjectAddress};
use crate::module::{Module, ModuleId};
use crate::text::Span;

/// No chain of moves is this long. A cycle, which Terraform refuses, ends here.
const MAX_STEPS: usize = 1000;

pub(crate) struct PendingMoves<'a> {
    root: Module<'a>,
    /// The blocks of each module, by their `from`.
    moves: FxHashMap<ModuleId, FxHashMap<Vec<AddressPart>, Vec<Move>>>,
}

struct Move {
    block: Span,
    to: ObjectAddress,
    /// Either address has a key, so one with none means the instance that has none.
    is_of_instance: bool,
}

/// All that an object is called on its way, and the blocks that take it there.
pub(super) struct Way {
    pub addresses: Vec<ObjectAddress>,
    pub blocks: Vec<Span>,
}

impl<'a> PendingMoves<'a> {
    pub fn of(root: Module<'a>) -> Self {
        let mut moves: FxHashMap<ModuleId, FxHashMap<Vec<AddressPart>, Vec<Move>>> = FxHashMap::default();
        for module in Module::with_callees_of(vec![root]) {
            for block in module.blocks_of("moved") {
                let address = |name| ObjectAddress::of_expr(block.value_of(name)?);
                let (Some(from), Some(to)) = (address("from"), address("to")) else { continue };
                let is_of_instance = from.ends_in_key() || to.ends_in_key();
                let found = Move { block: block.span, to, is_of_instance };
                moves.entry(module.id).or_default().entry(from.0).or_default().push(found);
            }
        }
        Self { root, moves }
    }

    /// The address that the object has after the next apply.
    pub fn end_of(&self, start: &ObjectAddress) -> ObjectAddress {
        let mut addresses = self.way_of(start).addresses;
        let last = addresses.iter().rposition(|address| self.next_steps(address).is_empty());
        addresses.swap_remove(last.unwrap_or_default())
    }

    /// Where two blocks fit an address, both are followed.
    pub(super) fn way_of(&self, start: &ObjectAddress) -> Way {
        let mut way = Way { addresses: vec![start.clone()], blocks: Vec::new() };
        let (mut next, mut seen) = (0, FxHashSet::default());
        while let Some(address) = way.addresses.get(next).filter(|_| next < MAX_STEPS) {
            for (block, moved) in self.next_steps(address) {
                way.blocks.push(block);
                if seen.insert(moved.clone()) {
                    way.addresses.push(moved);
                }
            }
            next += 1;
        }
        way
    }

    fn next_steps(&self, address: &ObjectAddress) -> Vec<(Span, ObjectAddress)> {
        let (parts, mut steps) = (&address.0, Vec::new());
        let (mut module, mut start) = (self.root, 0);
        loop {
            for end in start + 1..=parts.len() {
                let moves = self.moves.get(&module.id).and_then(|moves| moves.get(&parts[start..end]));
                for found in moves.into_iter().flatten() {
                    if !(found.is_of_instance && parts.get(end).is_some_and(AddressPart::is_key)) {
                        steps
                            .push((found.block, ObjectAddress([&parts[..start], &found.to.0, &parts[end..]].concat())));
                    }
                }
            }
            let call = parts.get(start).and_then(AddressPart::target).and_then(|target| module.declaration(target));
            let Some(callee) = call.and_then(|call| module.callee(call)) else { return steps };
            module = callee;
            start += 1 + usize::from(parts.get(start + 1).is_some_and(AddressPart::is_key));
        }
    }
}
