//! The references in a module and its tests, by what they name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::module::{ExprId, HashIndex, HashIndexBuilder, Module};
use crate::syntax::{Expr, Node, Reference, Target};
use crate::text::{Span, Spanned};

/// Where the references to each target are. It borrows nothing, so it outlasts edits to other modules.
///
/// Most references are to variables, and most questions are about resources, so each kind has an index of its own.
#[derive(Default)]
struct References {
    to_variables: OnceLock<HashIndex<Span>>,
    to_others: OnceLock<HashIndex<Span>>,
}

/// The strings in `depends_on` lists, by their text. 0.11 wrote addresses that way.
struct QuotedDependencies(FxHashMap<String, Vec<ExprId>>);

/// The `moved` or `removed` block that says of an address that it is no longer in use.
struct RetiredAddresses(FxHashMap<String, Span>);

impl<'a> Module<'a> {
    /// The references to a declaration, in the order of their files.
    pub fn references_to(self, target: Target<'_>) -> Vec<Reference<'a>> {
        self.each_reference_to(target).collect()
    }

    /// As [`Self::references_to`], for a caller that may stop early.
    pub fn each_reference_to(self, target: Target<'_>) -> impl Iterator<Item = Reference<'a>> {
        let references = self.remembered(References::default);
        let by_target = match target {
            Target::Variable(_) => references.to_variables.get_or_init(|| index_of(self, |root| root == "var")),
            _ => references.to_others.get_or_init(|| index_of(self, |root| root != "var")),
        };
        let candidates = by_target.candidates(target).filter_map(move |span| self.reference_at(span));
        candidates.filter(move |reference| reference.target == target)
    }

    fn reference_at(self, span: Span) -> Option<Reference<'a>> {
        let (mut owner, mut innermost) = (None, None);
        for node in self.path_to(span) {
            match node {
                Node::Item(item) => owner = Some(item),
                Node::Expr(expr) => innermost = Some(expr),
            }
        }
        // The entries of `ignore_changes` are paths inside the resource, which may look like references.
        if owner?.name() == "ignore_changes" {
            return None;
        }
        innermost?.as_reference()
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

/// Holds at least the references whose first name `has_root` accepts.
fn index_of(module: Module<'_>, has_root: impl Fn(&str) -> bool) -> HashIndex<Span> {
    let mut references = HashIndexBuilder::with_capacity(module.files().map(|file| file.tree().traversals.len()).sum());
    for traversal in module.files().flat_map(|file| &file.tree().traversals) {
        if has_root(traversal.root.text)
            && let Some(target) = traversal.target()
        {
            references.add(target, traversal.span());
        }
    }
    for expr in module.test_items().flat_map(|item| item.value.descendants()) {
        if let Some(reference) = expr.as_reference() {
            references.add(reference.target, expr.span);
        }
    }
    references.finish()
}
