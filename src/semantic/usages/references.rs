//! The references in a module and its tests, by what they name.

use rustc_hash::FxHashMap;

use crate::module::{ExprId, HashIndex, HashIndexBuilder, Module};
use crate::syntax::{Expr, Reference, Target};
use crate::text::Span;

/// The references to each target. It borrows nothing, so it outlasts edits to other modules.
struct References(HashIndex<ExprId>);

/// The strings in `depends_on` lists, by their text. 0.11 wrote addresses that way.
struct QuotedDependencies(FxHashMap<String, Vec<ExprId>>);

/// The `moved` or `removed` block that says of an address that it is no longer in use.
struct RetiredAddresses(FxHashMap<String, Span>);

impl<'a> Module<'a> {
    /// The references to a declaration, in the order of their files.
    pub fn references_to(self, target: Target<'_>) -> Vec<Reference<'a>> {
        let References(by_target) = self.remembered(|| References::of(self));
        let candidates = by_target.candidates(target).filter_map(|id| self.project().expr(id).as_reference());
        candidates.filter(|reference| reference.target == target).collect()
    }

    /// The strings in `depends_on` lists that name a target.
    pub fn quoted_dependencies_on(self, target: Target<'_>) -> Vec<&'a Expr<'a>> {
        let QuotedDependencies(by_address) = self.remembered(|| {
            let mut by_address = FxHashMap::<_, Vec<_>>::default();
            for element in self.items_named("depends_on").filter_map(|list| list.value.as_list()).flatten() {
                if let Some(address) = element.as_string() {
                    by_address.entry(address.into_owned()).or_default().extend(self.project().id_of(element));
                }
            }
            QuotedDependencies(by_address)
        });
        by_address.get(&target.to_string()).into_iter().flatten().map(|&id| self.project().expr(id)).collect()
    }

    /// The `moved` or `removed` block in this module that says that an address is no longer in use.
    pub fn history_of(self, address: &str) -> Option<Span> {
        let RetiredAddresses(blocks) = self.remembered(|| {
            let mut blocks = FxHashMap::default();
            for block in self.blocks_of("moved").chain(self.blocks_of("removed")) {
                if let Some(from) = block.value_of("from").and_then(Expr::as_reference) {
                    blocks.insert(from.target.to_string(), block.header());
                }
            }
            RetiredAddresses(blocks)
        });
        blocks.get(address).copied()
    }
}

impl References {
    fn of(module: Module<'_>) -> Self {
        let mut references = HashIndexBuilder::default();
        for file in module.files() {
            let may_hold_paths = file.text().contains(IGNORE_CHANGES);
            for (expr, number) in file.expressions().iter().zip(0..) {
                if let Some(reference) = expr.as_reference()
                    && !(may_hold_paths && is_path_in_resource(module, expr))
                {
                    references.add(reference.target, ExprId { file: file.id, number });
                }
            }
        }
        for expr in module.test_items().flat_map(|item| item.value.descendants()) {
            if let Some((reference, id)) = expr.as_reference().zip(module.project().id_of(expr))
                && !is_path_in_resource(module, expr)
            {
                references.add(reference.target, id);
            }
        }
        Self(references.finish())
    }
}

const IGNORE_CHANGES: &str = "ignore_changes";

/// The entries of `ignore_changes` are paths inside the resource, which may look like references.
fn is_path_in_resource(module: Module<'_>, expr: &Expr<'_>) -> bool {
    module.owner(expr).is_some_and(|owner| owner.name() == IGNORE_CHANGES)
}
