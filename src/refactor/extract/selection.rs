//! The declarations that move, and what they and the rest of the module read of one another.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::module::Module;
use crate::refactor::{Outcome, addresses, blocks};
use crate::semantic::Purpose;
use crate::syntax::{Expr, Item, Reference, Target};
use crate::text::Span;

pub(super) struct Selection<'a> {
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

impl<'a> Selection<'a> {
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

    fn holds(&self, span: Span) -> bool {
        let before = &self.items[..self.items.partition_point(|item| item.span.head() <= span.head())];
        before.last().is_some_and(|item| item.span.contains(span))
    }

    /// Where the moved blocks name what stays behind.
    pub fn outgoing(&self) -> Vec<Crossing<'a>> {
        let mut crossings = Vec::new();
        for item in &self.items {
            crossings.extend(named_in(self.module, &item.value).filter(|crossing| !self.moves(crossing.target)));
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

/// Each place in an expression that names one of the module's declarations.
fn named_in<'a>(module: Module<'a>, value: &'a Expr<'a>) -> impl Iterator<Item = Crossing<'a>> {
    value.descendants().filter_map(move |expr| {
        let target = match (expr.as_reference(), expr.quoted_word()) {
            (Some(reference), _) => reference.target,
            (_, Some(address)) if module.purpose_of(expr) == Purpose::DependsOn => Target::parse(address)?,
            _ => return None,
        };
        // The entries of `ignore_changes` are paths inside the resource, which may look like references.
        let is_path = module.owner(expr).is_some_and(|owner| owner.name() == "ignore_changes");
        let purpose = module.purpose_of(expr);
        (module.declaration(target).is_some() && !is_path).then_some(Crossing { expr, target, purpose })
    })
}

/// All that some declarations read, directly or through others, each with the declaration that reads it on the way.
pub(super) fn read_by<'a>(module: Module<'a>, start: &[Target<'a>]) -> FxHashMap<Target<'a>, Target<'a>> {
    let mut reader_of = FxHashMap::default();
    let mut pending = start.to_vec();
    while let Some(reader) = pending.pop() {
        for read in directly_read_by(module, reader) {
            if !reader_of.contains_key(&read) {
                reader_of.insert(read, reader);
                pending.push(read);
            }
        }
    }
    reader_of
}

pub(super) fn directly_read_by<'a>(module: Module<'a>, reader: Target<'a>) -> impl Iterator<Item = Target<'a>> {
    module.declarations_of(reader).flat_map(move |item| named_in(module, &item.value)).map(|crossing| crossing.target)
}
