//! The references in a module and its tests, by what they name.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::module::{ExprId, Module};
use crate::syntax::{Expr, Reference, Target};
use crate::text::Span;

/// The references to each target, by its hash. It borrows nothing, so it outlasts edits to other modules.
#[derive(Default)]
struct References(FxHashMap<u64, SmallVec<[ExprId; 2]>>);

/// The strings in `depends_on` lists, by their text. 0.11 wrote addresses that way.
struct QuotedDependencies(FxHashMap<String, Vec<ExprId>>);

/// The `moved` or `removed` block that says of an address that it is no longer in use.
struct RetiredAddresses(FxHashMap<String, Span>);

impl<'a> Module<'a> {
    /// The references to a declaration, in the order of their files.
    pub fn references_to(self, target: Target<'_>) -> Vec<Reference<'a>> {
        let References(by_target) = self.remembered(|| References::of(self));
        let mut references = Vec::new();
        for &id in by_target.get(&FxBuildHasher.hash_one(target)).into_iter().flatten() {
            let Some(reference) = self.project().expr(id).as_reference() else { continue };
            // The entries of `ignore_changes` are paths inside the resource, which may look like references.
            let is_path = self.owner(reference.expr).is_some_and(|owner| owner.name() == "ignore_changes");
            if reference.target == target && !is_path {
                references.push(reference);
            }
        }
        references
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
        let mut references = Self::default();
        for file in module.files() {
            for (expr, number) in file.expressions().iter().zip(0..) {
                references.add(expr, ExprId { file: file.id, number });
            }
        }
        for expr in module.test_items().flat_map(|item| item.value.descendants()) {
            if let Some(id) = module.project().id_of(expr) {
                references.add(expr, id);
            }
        }
        references
    }

    fn add(&mut self, expr: &Expr<'_>, id: ExprId) {
        if let Some(reference) = expr.as_reference() {
            self.0.entry(FxBuildHasher.hash_one(reference.target)).or_default().push(id);
        }
    }
}
