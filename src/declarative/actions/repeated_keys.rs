//! `to_argument { unique = … }`: blocks that were a set become a list, in which the last of two with one key wins.

use std::collections::{BTreeMap, BTreeSet};

use super::editor::{DraftPath, Editor};
use crate::declarative::literals::{literal_text, shown_scalars};
use crate::module::Module;
use crate::refactor::Outcome;
use crate::syntax::BinaryOp::{Equal, NotEqual};
use crate::syntax::{Expr, ExprKind, Item};

impl Editor<'_> {
    /// Gives a manual step where the repository shows the same `key` in two blocks of this name.
    pub fn check_repeated_keys(&mut self, place: &DraftPath, name: &str, key: &str) -> Outcome {
        let blocks: Vec<&Item<'_>> = self.holder(place)?.members(name).filter(|item| item.is_block()).collect();
        let mut blocks_by_key: BTreeMap<String, Vec<&Item<'_>>> = BTreeMap::new();
        let (mut repeated, mut has_computed) = (None, false);
        for &block in &blocks {
            let Some(value) = block.content().value_of(key) else { continue };
            has_computed |= block.is_dynamic() && value.as_string().is_none();
            repeated = repeated.or_else(|| repeated_in_one_block(self.module, block, value));
            for text in shown_keys(self.module, block, value) {
                let earlier = blocks_by_key.entry(text.clone()).or_default();
                if earlier.iter().any(|other| !are_alternatives(other, block)) {
                    repeated.get_or_insert(text);
                }
                earlier.push(block);
            }
        }
        let (has_several, change) = (blocks.len() > 1, "the last one now wins, where the old provider took any");
        if let Some(text) = repeated {
            self.steps.push(format!("`{name}` can have `{text}` twice, and {change}. Keep one."));
        } else if has_computed && has_several {
            self.notes.push(format!("If a caller elsewhere gives `{name}` one `{key}` twice, {change}."));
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

/// A key that one `dynamic` block gets twice: from one list, or from a local value and another list that it is joined to.
/// Two callers that each give it once are no repeat.
fn repeated_in_one_block(module: Module<'_>, block: &Item<'_>, value: &Expr<'_>) -> Option<String> {
    let is_joined = module.through_locals(block.value_of("for_each")?).args_of("concat").is_some();
    let mut seen: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for origin in module.origins(value) {
        let (Some(text), Some(_)) = (literal_text(origin.expr), module.project().id_of(origin.expr)) else { continue };
        let list = origin.module.ancestors(origin.expr).find(|node| node.expr().and_then(Expr::as_list).is_some());
        let Some(list) = list.map(|list| list.span()) else { continue };
        let is_own = origin.module.id == module.id
            && module.block_of(origin.expr).is_some_and(|holder| matches!(holder.name(), "locals" | "resource"));
        let earlier = seen.entry(text.clone()).or_default();
        if earlier.iter().any(|&(other, other_is_own)| other == list || (is_joined && (is_own || other_is_own))) {
            return Some(text);
        }
        earlier.push((list, is_own));
    }
    None
}

/// Both are `dynamic`, and one makes its blocks only where the other makes none.
fn are_alternatives(first: &Item<'_>, second: &Item<'_>) -> bool {
    let (Some((test, holds)), Some((other_test, other_holds))) = (condition_of(first), condition_of(second)) else {
        return false;
    };
    match (&test.kind, &other_test.kind) {
        _ if test.text == other_test.text => holds != other_holds,
        (ExprKind::Binary(op, [left, right]), ExprKind::Binary(other_op, [other_left, other_right]))
            if left.text == other_left.text && holds && other_holds =>
        {
            match (op, other_op) {
                (Equal, NotEqual) | (NotEqual, Equal) => right.text == other_right.text,
                (Equal, Equal) => literal_text(right).zip(literal_text(other_right)).is_some_and(|(a, b)| a != b),
                _ => false,
            }
        }
        _ => false,
    }
}

/// The test in `for_each = test ? [1] : []`, without a `!`, and the result for which there are blocks.
fn condition_of<'a>(block: &'a Item<'a>) -> Option<(&'a Expr<'a>, bool)> {
    let ExprKind::Conditional([test, yes, no]) = &block.value_of("for_each")?.unwrapped().kind else { return None };
    let is_empty = |collection: &Expr<'_>| matches!(collection.text, "[]" | "{}");
    if is_empty(yes) == is_empty(no) {
        return None;
    }
    Some(match &test.unwrapped().kind {
        ExprKind::Unary(_, inner) => (inner.unwrapped(), is_empty(yes)),
        _ => (test.unwrapped(), is_empty(no)),
    })
}
