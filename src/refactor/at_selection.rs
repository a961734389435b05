//! The refactorings that need no input but a place in the code, which an editor can therefore offer.

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::for_each::{KeyChoice, count_to_for_each};
use super::remark::{Obstacle, Outcome};
use crate::module::Module;
use crate::syntax::Target;
use crate::text::Span;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refactoring {
    CountToForEach,
}

/// A refactoring that suits a selection.
pub(crate) struct Offer {
    pub title: String,
    /// What stands in its way, as far as the module shows that without its users.
    pub obstacle: Option<Obstacle>,
}

impl Refactoring {
    pub const ALL: [Self; 1] = [Self::CountToForEach];

    pub fn command(self) -> &'static str {
        "for-each"
    }

    pub fn offer(self, module: Module<'_>, selection: Span) -> Option<Offer> {
        let title = format!("Turn `count` of `{}` into `for_each`", counted_at(module, selection)?);
        Some(Offer { title, obstacle: None })
    }

    pub fn run(self, module: Module<'_>, selection: Span) -> Outcome<Option<Change>> {
        match counted_at(module, selection) {
            Some(target) => count_to_for_each(module, target, &KeyChoice::default()),
            None => Ok(None),
        }
    }
}

/// The block with a `count` whose header or `count` argument holds the selection.
fn counted_at<'a>(module: Module<'a>, selection: Span) -> Option<Target<'a>> {
    let block = module.block_of(selection.head())?;
    let is_on_count = block.get("count")?.span.contains(selection.head());
    if is_on_count || module.declaration_at(selection).is_some() { block.target() } else { None }
}
