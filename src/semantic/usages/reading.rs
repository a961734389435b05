//! What a declaration reads, directly or through others.

use rustc_hash::FxHashMap;

use super::addresses::Purpose;
use crate::module::Module;
use crate::syntax::{Expr, Reference, Target};

impl<'a> Module<'a> {
    /// Each place in an expression that names one of the module's declarations. That is a reference, or a string in
    /// a `depends_on`, as 0.11 wrote them.
    pub fn named_in(self, value: &'a Expr<'a>) -> impl Iterator<Item = (&'a Expr<'a>, Target<'a>)> {
        value.descendants().filter_map(move |expr| {
            let target = match (expr.as_reference(), expr.quoted_word()) {
                (Some(reference), _) => reference.target,
                (_, Some(address)) if self.purpose_of(expr) == Purpose::DependsOn => Target::parse(address)?,
                _ => return None,
            };
            // The entries of `ignore_changes` are paths inside the resource, which may look like references.
            let is_path = self.owner(expr).is_some_and(|owner| owner.name() == "ignore_changes");
            (self.declaration(target).is_some() && !is_path).then_some((expr, target))
        })
    }

    pub fn directly_read_by(self, reader: Target<'a>) -> impl Iterator<Item = Target<'a>> {
        self.declarations_of(reader).flat_map(move |item| self.named_in(&item.value)).map(|(_, target)| target)
    }

    /// All that some declarations read, directly or through others, each with the declaration that reads it on the way.
    pub fn read_by(self, start: &[Target<'a>]) -> FxHashMap<Target<'a>, Target<'a>> {
        let mut reader_of = FxHashMap::default();
        let mut pending = start.to_vec();
        while let Some(reader) = pending.pop() {
            for read in self.directly_read_by(reader) {
                if let std::collections::hash_map::Entry::Vacant(entry) = reader_of.entry(read) {
                    entry.insert(reader);
                    pending.push(read);
                }
            }
        }
        reader_of
    }

    /// The references that are worked out before any module is loaded, such as those in a `source` or a backend.
    pub fn early_references(self) -> Vec<Reference<'a>> {
        let settings = self.blocks_of("terraform").map(|block| &block.value);
        let sources = self.blocks_of("module").flat_map(|call| [call.value_of("source"), call.value_of("version")]);
        let instances = self.blocks_of("provider").map(|block| block.value_of("for_each"));
        let values = settings.chain(sources.chain(instances).flatten());
        values.flat_map(Expr::descendants).filter_map(Expr::as_reference).collect()
    }

    /// The declaration that holds an expression: its block, or its local value.
    pub fn declaration_holding(self, expr: &Expr<'_>) -> Option<Target<'a>> {
        let block = self.block_of(expr)?;
        if block.name() != "locals" {
            return block.target();
        }
        let local = self.path_to(expr).filter_map(|node| node.item()).nth(1)?;
        Some(Target::Local(local.name()))
    }
}
