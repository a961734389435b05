//! Which text must stay out of reports.

use super::queries::Secrecy;
use super::question::Mark;
use crate::module::Module;
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::Span;

impl<'a> Module<'a> {
    /// A value that is written here comes from a variable file or from Terragrunt, and not from a module's own code.
    pub fn is_input_value(self, origin: Span) -> bool {
        !self.file_of(origin).kind.is_configuration()
    }

    /// Whether a declaration spells out a string that is sensitive, or that becomes so where it is used.
    pub fn spells_secret(self, declaration: &'a Item<'a>) -> bool {
        let is_text = |expr: &Expr<'_>| {
            expr.as_template().is_some_and(|template| template.literals().any(|literal| !literal.is_empty()))
        };
        let mut strings = declaration.value.descendants().filter(|expr| is_text(expr));
        if strings.any(|string| self.is_hidden_at(string)) {
            return true;
        }
        let is_local = self.owner(declaration).is_some_and(|block| block.name() == "locals");
        let target = if is_local { Some(Target::Local(declaration.name())) } else { declaration.target() };
        let value = if is_local { Some(&declaration.value) } else { declaration.value_of("default") };
        let Some((target, value)) = target.zip(value) else { return false };
        value.descendants().any(is_text) && self.references_to(target).iter().any(|read| self.is_hidden_at(read.expr))
    }

    /// Terraform hides the value that stands here from its own output.
    fn is_hidden_at(self, expr: &Expr<'_>) -> bool {
        let is_wrapped = self.ancestors(expr).filter_map(Node::expr).any(|call| call.args_of("sensitive").is_some());
        let mut items = self.path_to(expr).filter_map(Node::item);
        let (Some(block), Some(argument)) = (items.next(), items.next()) else { return is_wrapped };
        let is_marked = match (block.target(), argument.name()) {
            (Some(target @ Target::Variable(_)), "default") | (Some(target @ Target::Output(_)), "value") => {
                self.has_flag(target, "sensitive")
            }
            (Some(Target::Module(_)), name) => {
                self.callee(block).is_some_and(|callee| callee.has_flag(Target::Variable(name), "sensitive"))
            }
            _ => self.slot(expr).member().is_some_and(|member| member.is_sensitive()),
        };
        is_wrapped || is_marked || self.secrecy(expr, Mark::Sensitive) == Secrecy::Sensitive
    }
}
