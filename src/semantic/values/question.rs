//! The questions whose answers the evaluator remembers, and what it learns on the way to one.

use std::sync::Arc;

use super::kinds::Kinds;
use crate::module::{ExprId, Module, ModuleId};
use crate::syntax::Expr;

/// A question about something that many expressions may read, such as a local value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Question {
    /// The module whose names the subject reads.
    pub module: ModuleId,
    pub subject: QuestionSubject,
    pub topic: Topic,
    /// The part of the value that is meant. `local.sites.north` asks about `local.sites`, with the key `north`.
    pub keys: Vec<Key>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum QuestionSubject {
    Expr(ExprId),
    /// An input variable, with its default and all that its users set.
    Variable(Arc<str>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Origins,
    Type,
    Mark(Mark),
}

/// What Terraform attaches to a value, and to every value that is computed from it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Sensitive,
    /// Only the attributes that a provider makes sensitive through this run's upgrade.
    NewlySensitive,
    Ephemeral,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Named(Arc<str>),
    Position(usize),
    Any,
}

/// What holds for at least one of the values that an expression may take.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Facts {
    pub kinds: Kinds,
    pub is_marked: bool,
    /// It comes from code that cannot be seen, such as a remote module, which may have marked it.
    pub may_be_marked: bool,
}

impl Facts {
    /// The answer where the budget has ended.
    pub const ANYTHING: Self = Self { kinds: Kinds::NULL.union(Kinds::UNKNOWN), is_marked: false, may_be_marked: true };

    pub fn add(&mut self, other: Self) {
        self.kinds |= other.kinds;
        self.is_marked |= other.is_marked;
        self.may_be_marked |= other.may_be_marked;
    }
}

/// An expression whose value another one may take.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub module: Module<'a>,
    pub expr: &'a Expr<'a>,
}

/// What an expression shows by itself, and the questions that lead further.
#[derive(Default)]
pub(super) struct Lead<'a> {
    pub facts: Facts,
    pub origins: Vec<Origin<'a>>,
    pub questions: Vec<Question>,
}
