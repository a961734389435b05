//! The refactorings that need no input but a place in the code, which an editor can therefore offer.

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::extract::{extract_local, extract_variable};
use super::for_each::{KeyChoice, count_to_for_each};
use super::names::{check_name, name_from};
use super::remark::{Obstacle, Outcome};
use super::unused::remove_unused;
use crate::module::Module;
use crate::syntax::{Expr, Target};
use crate::text::Span;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refactoring {
    RemoveUnused,
    CountToForEach,
    ExtractLocal,
    ExtractVariable,
}

/// A refactoring that suits a selection.
pub(crate) struct Offer {
    pub title: String,
    /// What stands in its way, as far as the module shows that without its users.
    pub obstacle: Option<Obstacle>,
}

impl Refactoring {
    pub const ALL: [Self; 4] = [Self::RemoveUnused, Self::CountToForEach, Self::ExtractLocal, Self::ExtractVariable];

    /// The command or the codemod that does the same, whose name a `tfmod-ignore` comment may give.
    pub fn command(self) -> &'static str {
        match self {
            Self::RemoveUnused => "unused",
            Self::CountToForEach => "for-each",
            Self::ExtractLocal | Self::ExtractVariable => "extract",
        }
    }

    /// The module's users need not be loaded for this.
    pub fn offer(self, module: Module<'_>, selection: Span) -> Option<Offer> {
        let title = match self {
            Self::RemoveUnused => {
                let (target, _) = module.declaration_at(selection)?;
                remove_unused(module, target).map(|_| format!("Remove the unused `{target}`"))?
            }
            Self::CountToForEach => format!("Turn `count` of `{}` into `for_each`", counted_at(module, selection)?),
            Self::ExtractLocal | Self::ExtractVariable => {
                let value = module.value_at_selection(selection)?;
                let name = self.free_name(module, value);
                let title = format!("Extract to `{}`", self.declared_as(&name));
                return Some(Offer { title, obstacle: self.run(module, selection).err() });
            }
        };
        Some(Offer { title, obstacle: None })
    }

    pub fn run(self, module: Module<'_>, selection: Span) -> Outcome<Option<Change>> {
        match self {
            Self::RemoveUnused => {
                let Some((target, declaration)) = module.declaration_at(selection) else { return Ok(None) };
                let is_used = || Obstacle::new(declaration.header(), format!("`{target}` is in use"), "It stays.");
                remove_unused(module, target).ok_or_else(is_used)?.map(Some)
            }
            Self::CountToForEach => match counted_at(module, selection) {
                Some(target) => count_to_for_each(module, target, &KeyChoice::default()),
                None => Ok(None),
            },
            Self::ExtractLocal | Self::ExtractVariable => {
                let Some(value) = module.value_at_selection(selection) else { return Ok(None) };
                let extract = if self == Self::ExtractLocal { extract_local } else { extract_variable };
                extract(module, value, &self.free_name(module, value)).map(Some)
            }
        }
    }

    fn declared_as(self, name: &str) -> Target<'_> {
        if self == Self::ExtractLocal { Target::Local(name) } else { Target::Variable(name) }
    }

    /// The name of the value's argument, with a number if that is taken. The user can rename it afterwards.
    fn free_name(self, module: Module<'_>, value: &Expr<'_>) -> String {
        let plain = name_from(module.owner(value).map_or("value", |argument| argument.name()));
        let (mut name, mut number) = (plain.clone(), 1);
        while module.has_declaration(self.declared_as(&name)) || check_name(self.declared_as(&name)).is_err() {
            number += 1;
            name = format!("{plain}_{number}");
        }
        name
    }
}

/// The block with a `count` whose header or `count` argument holds the selection.
fn counted_at<'a>(module: Module<'a>, selection: Span) -> Option<Target<'a>> {
    let block = module.block_of(selection.head())?;
    let is_on_count = block.get("count")?.span.contains(selection.head());
    if is_on_count || module.declaration_at(selection).is_some() { block.target() } else { None }
}
