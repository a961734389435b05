//! Writes what a `dynamic` block does as a `for` expression.

use rustc_hash::FxHashSet;

use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, as_operand};
use crate::syntax::{Expr, ExprKind, Item, Node};
use crate::text::Fix;

/// The `for` that takes the place of a `dynamic` block, for one expression inside that block.
pub(crate) struct ForLoop<'a> {
    /// The variable for each element. It has the iterator's name, which no other name there can have.
    pub element: &'a str,
    pub collection: &'a Expr<'a>,
    pub reads_key: bool,
    /// Has the expression read the loop's variables.
    pub fix: Fix,
}

impl<'a> ForLoop<'a> {
    pub fn over(dynamic: &'a Item<'a>, expr: &Expr<'_>) -> Outcome<Self> {
        let unclear = || {
            let message = "this `dynamic` block cannot be written as an expression";
            Obstacle::new(dynamic.header(), message, "Make the change by hand.")
        };
        let (element, collection) = dynamic.iterator_name().zip(dynamic.value_of("for_each")).ok_or_else(unclear)?;
        let mut done = Self { element, collection, reads_key: false, fix: Fix::default() };
        // An inner loop may have a variable of the same name, which is not the iterator.
        let uses: FxHashSet<usize> =
            Node::Expr(expr).uses_of_name(element).iter().map(|read| read.span.start()).collect();
        for inner in expr.descendants().filter(|part| uses.contains(&part.span.start())) {
            let ExprKind::Access(Expr { kind: ExprKind::Name, .. }, [step, ..]) = &inner.kind else { continue };
            match step.key() {
                Some("value") => done.fix.add(Fix::delete(step)),
                Some("key") => {
                    done.reads_key = true;
                    done.fix.add(Fix::replace(step, "_key"));
                }
                _ => return Err(unclear()),
            }
        }
        let key = format!("{element}_key");
        let would_capture =
            done.reads_key && expr.descendants().any(|part| matches!(part.kind, ExprKind::Name) && part.text == key);
        if would_capture || uses.len() != done.fix.edits.len() { Err(unclear()) } else { Ok(done) }
    }

    pub fn variables(&self) -> String {
        if self.reads_key { format!("{0}_key, {0}", self.element) } else { self.element.to_owned() }
    }

    /// All that comes before the value.
    pub fn opening(&self) -> String {
        format!("[for {} in {} : ", self.variables(), as_operand(self.collection, self.collection.text))
    }
}

/// A list with `expr` for each block that a `dynamic` block makes.
pub(crate) fn over_elements(dynamic: &Item<'_>, expr: &Expr<'_>) -> Outcome<String> {
    let for_loop = ForLoop::over(dynamic, expr)?;
    let value = rewrite::edited_text(expr, &for_loop.fix);
    let value = if expr.is_heredoc() { as_operand(expr, &value) } else { value };
    Ok(format!("{}{value}]", for_loop.opening()))
}
