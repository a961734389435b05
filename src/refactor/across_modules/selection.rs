//! The declarations that move, and what they and the rest of the module read of one another.

use rustc_hash::FxHashSet;

use crate::module::Module;
use crate::refactor::{Outcome, addresses, blocks};
use crate::semantic::Purpose;
use crate::syntax::{Expr, Item, Reference, Target};
use crate::text::Span;

pub(super) struct MovedBlocks<'a> {
    pub module: Module<'a>,
    pub targets: Vec<Target<'a>>,
    pub declarations: Vec<&'a Item<'a>>,
    /// The same in the order of their files, with a whole `locals` block where all its values move.
    pub items: Vec<&'a Item<'a>>,
    set: FxHashSet<Target<'a>>,
}

/// A reference from one side of the move to the other.
#[derive(Clone, Copy)]
pub(super) struct Crossing<'a> {
    /// A reference, or a string in a `depends_on`, as 0.11 wrote them.
    pub expr: &'a Expr<'a>,
    pub target: Target<'a>,
    pub purpose: Purpose,
}

impl<'a> MovedBlocks<'a> {
    pub fn new(module: Module<'a>, targets: &[Target<'a>]) -> Outcome<Self> {
        let mut declarations = Vec::new();
        for &target in targets {
            declarations.extend(addresses::sole_declaration(module, target)?);
        }
        let items = blocks::whole_blocks(module, declarations.clone());
        Ok(Self { module, targets: targets.to_vec(), declarations, items, set: targets.iter().copied().collect() })
    }

    pub fn moves(&self, target: Target<'a>) -> bool {
        self.set.contains(&target)
    }

    /// The resources and the calls among what moves.
    pub fn with_state(&self) -> Vec<Target<'a>> {
        self.targets.iter().copied().filter(|target| target.has_state()).collect()
    }

    /// Each `path.module` in what moves.
    pub fn module_paths(&self) -> impl Iterator<Item = &'a Expr<'a>> {
        let expressions = self.items.iter().flat_map(|item| item.value.descendants());
        expressions.filter(|expr| expr.is_path("path", "module"))
    }

    pub fn holds(&self, span: Span) -> bool {
        let before = &self.items[..self.items.partition_point(|item| item.span.head() <= span.head())];
        before.last().is_some_and(|item| item.span.contains(span))
    }

    /// Where the moved blocks name what stays behind.
    pub fn outgoing(&self) -> Vec<Crossing<'a>> {
        let mut crossings = Vec::new();
        for item in &self.items {
            for (expr, target) in self.module.named_in(&item.value).filter(|&(_, target)| !self.moves(target)) {
                crossings.push(Crossing { expr, target, purpose: self.module.purpose_of(expr) });
            }
        }
        crossings
    }

    /// Where the rest of the module, and its tests, name what moves.
    pub fn incoming(&self) -> Vec<Crossing<'a>> {
        let mut crossings = Vec::new();
        for &target in &self.targets {
            let references = self.module.references_to(target).into_iter().map(|reference| reference.expr);
            for expr in references.chain(self.module.quoted_dependencies_on(target)) {
                if !self.holds(expr.span) {
                    crossings.push(Crossing { expr, target, purpose: self.module.purpose_of(expr) });
                }
            }
        }
        crossings
    }
}

impl<'a> Crossing<'a> {
    pub fn reference(self) -> Option<Reference<'a>> {
        self.expr.as_reference()
    }
}
