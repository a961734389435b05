//! `to_argument { unique = … }`: blocks that were a set become a list, in which the last of two with one key wins.

use std::collections::BTreeSet;

use super::editor::{DraftPath, Editor};
use crate::declarative::literals::shown_scalars;
use crate::module::Module;
use crate::refactor::Outcome;
use crate::syntax::{Expr, ExprKind, Item};

impl Editor<'_> {
    /// Says so where two blocks of this name have the same `key`, or may have.
    pub fn check_repeated_keys(&mut self, place: &DraftPath, name: &str, key: &str) -> Outcome {
        let blocks: Vec<&Item<'_>> = self.holder(place)?.members(name).filter(|item| item.is_block()).collect();
        let (mut seen, mut repeated, mut has_computed) = (BTreeSet::new(), BTreeSet::new(), false);
        for (block, value) in blocks.iter().filter_map(|block| Some((block, block.content().value_of(key)?))) {
            has_computed |= block.is_dynamic() && value.as_string().is_none();
            repeated.extend(shown_keys(self.module, block, value).into_iter().filter(|it| !seen.insert(it.clone())));
        }
        // Blocks under a condition may never be there together.
        let is_sure = blocks
            .iter()
            .filter_map(|block| block.value_of("for_each"))
            .all(|it| !matches!(it.unwrapped().kind, ExprKind::Conditional(_)));
        let (has_several, change) = (blocks.len() > 1, "the last one now wins, where the old provider took any");
        match repeated.first() {
            Some(first) if is_sure => self.steps.push(format!("`{name}` has `{first}` twice, and {change}. Keep one.")),
            _ if !repeated.is_empty() || (has_computed && has_several) => {
                self.notes.push(format!("If `{name}` has one `{key}` twice, {change}."));
            }
            _ => {}
        }
        Ok(())
    }
}

/// The texts that the code shows for a block's key.
fn shown_keys(module: Module<'_>, block: &Item<'_>, value: &Expr<'_>) -> BTreeSet<String> {
    let mut keys = BTreeSet::from_iter(shown_scalars(module, value));
    if let Some((iterator, collection)) = block.iterator_name().zip(block.value_of("for_each"))
        && value.unwrapped().text == format!("{iterator}.key")
    {
        for origin in module.origins(collection) {
            let entries = origin.expr.as_object().into_iter().flat_map(|body| body.items);
            keys.extend(entries.map(Item::name).filter(|name| !name.is_empty()).map(str::to_owned));
        }
    }
    keys
}
