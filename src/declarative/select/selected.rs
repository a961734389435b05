//! A block that rules have selected.

use std::cell::OnceCell;

use crate::module::Module;
use crate::schema::BlockSchema;
use crate::semantic::Uses;
use crate::syntax::Item;

/// A top-level block, with what all the rules that select it want to know.
pub(crate) struct Selected<'a, 'u> {
    pub module: Module<'a>,
    pub block: &'a Item<'a>,
    pub provider: Option<&'a str>,
    pub schema: Option<BlockSchema>,
    pub phase: Phase,
    pub uses: &'u BlockUses<'a>,
}

/// The uses of a top-level block, which are followed once some rule needs them.
pub(crate) struct BlockUses<'a> {
    pub module: Module<'a>,
    pub block: &'a Item<'a>,
    found: OnceCell<Uses<'a>>,
}

impl<'a> BlockUses<'a> {
    pub fn of(module: Module<'a>, block: &'a Item<'a>) -> Self {
        Self { module, block, found: OnceCell::new() }
    }

    pub fn get(&self) -> &Uses<'a> {
        self.found.get_or_init(|| self.module.uses_of(self.block))
    }

    /// The module shows every read of the block, and none may be of the attribute at `path`.
    pub fn is_unread(&self, path: &[String]) -> bool {
        let (module, uses) = (self.module, self.get());
        uses.escapes.is_empty()
            && !uses.reads.iter().any(|read| read.starts_like(path))
            && module.units().chain(module.possible_units()).next().is_none()
    }
}

/// Where a module stands with the providers that a codemod requires.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// It may have run on an older one, so this run is the last to see its code with the old meaning.
    Upgrade,
    /// It had them already, or the codemod requires none.
    Afterwards,
}
