//! Infers what kind of value an expression has, through variables, locals, outputs, local module
//! calls, function results and schemas.

mod evaluate;
mod functions;
mod kind;
mod legacy_type;
mod scalar_typing;
mod solve;

pub(crate) use functions::{Parameter, READ_AS_BOOL, becomes_digit, is_known_function, parameter};
pub(crate) use kind::{Kind, Scalars};
pub(crate) use legacy_type::LegacyType;
pub(crate) use scalar_typing::Operation;
pub(super) use solve::DeclaredKinds;

use crate::module::Module;
use crate::syntax::{Expr, Target};
use evaluate::KindEvaluator;

impl<'a> Module<'a> {
    fn evaluator(self) -> KindEvaluator<'a, impl Fn(Module<'a>, Target<'_>) -> Kind> {
        // Solving covers the whole project, so it waits for the first reference that needs it.
        KindEvaluator::new(self, |module: Module<'a>, target: Target<'_>| module.declared_kind(target))
    }

    pub fn kind_of(self, expr: &Expr<'_>) -> Kind {
        self.evaluator().kind_of(expr)
    }

    /// The kind of a traversal up to, but without, one of its steps.
    pub fn kind_before_step(self, expr: &Expr<'_>, step: usize) -> Kind {
        // An address has four steps at most, and an index may come before each level of a value.
        if step > 4 + 2 * usize::from(kind::MAX_DEPTH) {
            return Kind::opaque();
        }
        self.evaluator().access(expr, step)
    }
}
