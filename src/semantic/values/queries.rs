//! The questions that codemods and operations ask about a value.

use std::sync::Mutex;

use super::budget::Budget;
use super::constants::{self, Given, KnownConstants, Possibilities};
use super::graph::Graph;
use super::kinds::Kinds;
use super::question::{Facts, Mark, Origin, Topic};
use super::{marks, origins};
use crate::module::Module;
use crate::syntax::{Expr, ExprKind, Item};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Secrecy {
    Plain,
    /// It reads a module that is not in the repository.
    Unknown,
    Sensitive,
}

impl<'a> Module<'a> {
    /// The code shows that the value can be null. A value from outside the repository is not seen.
    pub fn may_be_null(self, expr: &Expr<'_>) -> bool {
        // Most values that rules ask about are written out.
        let is_written_out = matches!(expr.kind, ExprKind::Bool(_) | ExprKind::Number) || expr.quoted_word().is_some();
        !is_written_out && self.facts(expr, Topic::Origins).kinds.contains(Kinds::NULL)
    }

    /// One of these literals reaches the value as a default, an input, a local, an element, a branch or a fallback.
    pub fn may_be(self, expr: &Expr<'_>, literals: &[&str]) -> bool {
        (literals.contains(&"null") && self.may_be_null(expr))
            || self.origins(expr).iter().any(|origin| literals.contains(&origin.expr.text))
    }

    /// The expressions whose value this one may take, in any module. A read of an input variable is among them, as
    /// users outside the repository may set that. One literal stands for all that are spelled like it.
    pub fn origins(self, expr: &'a Expr<'a>) -> Vec<Origin<'a>> {
        self.with_memory(|graph: &mut Graph| {
            let mut budget = Budget::new();
            let lead = origins::lead(self, expr, Topic::Origins, &mut graph.large_objects, &mut budget);
            graph.origins(self.project(), lead, &mut budget)
        })
    }

    /// The kinds of value that an expression may give, after the conversions that variables' types make.
    pub fn kinds(self, expr: &Expr<'_>) -> Kinds {
        self.facts(expr, Topic::Type).kinds
    }

    /// Whether the value is computed from one that has this mark.
    pub fn secrecy(self, expr: &Expr<'_>, mark: Mark) -> Secrecy {
        match self.facts(expr, Topic::Mark(mark)) {
            Facts { is_marked: true, .. } => Secrecy::Sensitive,
            Facts { may_be_marked: true, .. } => Secrecy::Unknown,
            _ => Secrecy::Plain,
        }
    }

    pub fn is_ephemeral(self, expr: &Expr<'_>) -> bool {
        self.facts(expr, Topic::Mark(Mark::Ephemeral)).is_marked
    }

    /// Each constant that the value may be. A sensitive value is never among them: it counts as unknown.
    pub fn constants(self, expr: &Expr<'_>) -> Possibilities {
        self.with_memory(|known: &mut KnownConstants| constants::evaluate(self, expr, known, &Given::default()))
    }

    /// As [`Self::constants`], with more variable files.
    pub fn constants_given(self, expr: &Expr<'_>, given: &Given) -> Possibilities {
        constants::evaluate(self, expr, &mut KnownConstants::default(), given)
    }

    /// The same module, for questions about copies of a block's expressions, which read that block's loops.
    pub fn for_copies_from(mut self, block: &'a Item<'a>) -> Self {
        self.copied_block = Some(block);
        self
    }

    fn facts(self, expr: &Expr<'_>, topic: Topic) -> Facts {
        self.with_memory(|graph: &mut Graph| {
            let mut budget = Budget::new();
            let lead = match topic {
                Topic::Mark(mark) => marks::lead(self, expr, mark),
                Topic::Origins | Topic::Type => origins::lead(self, expr, topic, &mut graph.large_objects, &mut budget),
            };
            graph.facts(self.project(), lead, &mut budget)
        })
    }

    /// Lends out the project's earlier answers. A thread that finds them in use starts a set of its own, so none waits.
    fn with_memory<Memory: Default + Send + 'static, T>(self, ask: impl FnOnce(&mut Memory) -> T) -> T {
        let idle = self.project().remembered(Mutex::<Vec<Memory>>::default);
        let mut memory = idle.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
        let answer = ask(&mut memory);
        if let Ok(mut idle) = idle.lock() {
            idle.push(memory);
        }
        answer
    }
}
