//! Writes the `moved` blocks for the resources that a release gave new addresses.

use std::collections::{BTreeMap, BTreeSet};

use super::differences::without_keys;
use super::pair::ComparedPlans;
use crate::module::{Module, Repetition};
use crate::rewrite::quote;
use crate::semantic::Constant;
use crate::syntax::Target;

/// The moves between addresses inside the module.
#[derive(Default)]
pub(super) struct Moves {
    pub known: Vec<(String, String)>,
    /// Those whose instances have keys that are not known, without any keys.
    pub unknown: BTreeSet<(String, String)>,
    /// Those that the release makes itself, in whole or in part. Only an `import` block must follow them.
    pub by_release: Vec<(String, String)>,
    /// The old addresses with no key, of resources for which the release moves an instance with a key. Terraform takes
    /// a second `moved` block for such a resource as a cycle.
    pub contested: BTreeSet<String>,
}

impl Moves {
    pub fn of(compared: &ComparedPlans) -> Self {
        let ComparedPlans { old, new, differences } = compared;
        let mut by_block: BTreeMap<&str, Vec<(&String, &String)>> = BTreeMap::new();
        for (from, to) in &differences.moves {
            by_block.entry(&new.resources[to].block_address).or_default().push((from, to));
        }
        let mut moves = Self::default();
        let all = differences.earlier.iter().map(|(now, before)| (before.clone(), now.clone()));
        moves.by_release.extend(all.filter(|pair| pair.0 != pair.1 && !differences.moves.contains(pair)));
        for (to_block, instances) in by_block {
            // One block moves all instances of a resource, if each keeps its key and the old resource is gone.
            let old_block = |(from, to): &(&String, &String)| {
                let block = &old.resources.get(*from)?.block_address;
                (from[block.len()..] == to[to_block.len()..] && !new.declared.contains(block)).then_some(block)
            };
            let blocks: BTreeSet<_> = instances.iter().map(old_block).collect();
            let count_in =
                |block: &str| old.resources.values().filter(|resource| resource.block_address == block).count();
            let is_shared = differences.earlier.iter().any(|(now, _)| {
                new.resources[now].block_address == to_block && !instances.iter().any(|(_, to)| *to == now)
            });
            match Vec::from_iter(blocks)[..] {
                [Some(block)] if count_in(block) == instances.len() && !is_shared => moves.add(block, to_block),
                _ => instances.iter().for_each(|(from, to)| moves.add(from, to)),
            }
        }
        let is_contested = |from: &&String| {
            let has_key = |end: &String| end.strip_prefix(from.as_str()).is_some_and(|rest| rest.starts_with('['));
            new.moves.iter().any(|(release_from, _)| has_key(release_from))
        };
        moves.contested = moves.known.iter().map(|(from, _)| from).filter(is_contested).cloned().collect();
        moves
    }

    fn add(&mut self, from: &str, to: &str) {
        if from.contains("[*]") || to.contains("[*]") {
            self.unknown.insert((without_keys(from), without_keys(to)));
        } else {
            self.known.push((from.to_owned(), to.to_owned()));
        }
    }
}

/// The address of each instance of a call. `None` where the repository does not show them all.
pub(super) fn instances_of(module: Module<'_>, call: Target<'_>) -> Option<Vec<String>> {
    let (Repetition::Count(expr) | Repetition::ForEach(expr)) = module.repetition(call) else {
        return Some(vec![call.to_string()]);
    };
    let is_counted = matches!(module.repetition(call), Repetition::Count(_));
    let possibilities = module.constants(expr);
    // A flag that chooses between two numbers allows no more than those, whoever sets it.
    if possibilities.open_variable.is_some() && !is_counted_by_flag(expr) {
        return None;
    }
    let mut keys = BTreeSet::new();
    for possibility in &possibilities.all {
        match &possibility.value {
            Constant::Number(count @ 0..=1000) if is_counted => keys.extend((0..*count).map(|index| index.to_string())),
            Constant::Map(entries) => keys.extend(entries.keys().map(|key| quote(key))),
            Constant::Set(elements) => {
                keys.extend(elements.iter().filter_map(Constant::to_text).map(|key| quote(&key)))
            }
            _ => return None,
        }
    }
    Some(keys.iter().map(|key| format!("{call}[{key}]")).collect())
}

fn is_counted_by_flag(count: &crate::syntax::Expr<'_>) -> bool {
    matches!(&count.unwrapped().kind, crate::syntax::ExprKind::Conditional([_, yes, no]) if yes.as_number().and(no.as_number()).is_some())
}

/// The caller has a `moved` or a `removed` block for this address, or for something that holds it.
pub(super) fn is_provided_for(module: Module<'_>, address: &str) -> bool {
    let blocks = module.blocks_of("moved").chain(module.blocks_of("removed"));
    let mut sources = blocks.filter_map(|block| block.value_of("from")).map(|from| from.text);
    // A block that moves the whole call is about an earlier name of it.
    let is_inside_call = |from: &str| without_keys(from).matches('.').count() > 1;
    sources.any(|from| {
        is_inside_call(from)
            && address.strip_prefix(from).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    })
}
