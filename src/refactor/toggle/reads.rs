//! Rewrites the reads of a block that may now have no instance, so that they give null then, and do not fail.

use std::collections::BTreeSet;

use crate::module::{FileKind, Module, Repetition};
use crate::semantic::{Mark, Purpose, Secrecy};
use crate::syntax::{BinaryOp, Expr, ExprKind, Item, Node, Precedence, Reference, Target, is_word_character};
use crate::text::{Fix, Location, Span};

pub(super) struct ReadRewriter<'a> {
    module: Module<'a>,
    target: Target<'a>,
    condition: String,
    /// What is true while the block is on.
    presence: String,
    fix: Fix,
    /// The values that have become null while the block is off.
    nullable: BTreeSet<Span>,
    /// Those that are still to be followed to their readers, each with its module.
    pending: Vec<(Module<'a>, &'a Expr<'a>)>,
    /// Where null may be refused.
    unsure: Vec<Location>,
}

/// What `toggle` writes before a value that cannot be worked out without the instance.
pub(super) fn presence_test(target: Target<'_>) -> String {
    format!("length({target}) > 0")
}

impl<'a> ReadRewriter<'a> {
    pub fn new(module: Module<'a>, target: Target<'a>, condition: &Expr<'_>, presence: String) -> Self {
        let condition = condition.text.to_owned();
        let (fix, nullable) = (Fix::default(), BTreeSet::new());
        Self { module, target, condition, presence, fix, nullable, pending: Vec::new(), unsure: Vec::new() }
    }

    pub fn follow(&mut self, reference: Reference<'a>) {
        let (module, read) = (self.module, reference.expr);
        let had_instances = !matches!(module.repetition(self.target), Repetition::One);
        // A splat makes a list of one of a single object, so it means the same with `count`.
        if reference.rest.first().map_or(had_instances, |step| step.is_splat()) {
            if !self.is_guarded(read) && !self.takes_empty_list(read) {
                self.unsure.push(module.location(read));
            }
            return;
        }
        if had_instances {
            if !self.is_guarded(read) {
                self.skip_when_off(whole_value(module, read));
            }
            return;
        }
        // A function marks its whole result as sensitive if a part of its argument is.
        let can_use_one = !reference.rest.is_empty() && module.secrecy(read, Mark::Sensitive) == Secrecy::Plain;
        // An insertion at the end of the read would come after what is put round it.
        let with_step = |step: &str| Fix::replace(reference.name, [read.slice(reference.name.span), step].concat());
        if self.is_guarded(read) {
            self.fix.add(with_step("[0]"));
        } else if can_use_one && whole_value(module, read).span == read.span {
            self.fix.add(with_step("[*]").and(Fix::wrap(read, "one(", ")")));
            self.mark(module, read);
        } else {
            self.fix.add(with_step("[0]"));
            self.skip_when_off(whole_value(module, read));
        }
    }

    /// Returns the edits, and the places that may not take null.
    pub fn finish(mut self) -> (Fix, Vec<Location>) {
        while let Some((module, value)) = self.pending.pop() {
            self.follow_null(module, value);
        }
        (self.fix, self.unsure)
    }

    fn mark(&mut self, module: Module<'a>, value: &'a Expr<'a>) {
        if self.nullable.insert(value.span) {
            self.pending.push((module, value));
        }
    }

    fn skip_when_off(&mut self, value: &'a Expr<'a>) {
        if self.nullable.contains(&value.span) {
            return;
        }
        let module = self.module;
        let block = module.block_of(value);
        // A data source would come to wait for the block that the test names.
        let would_wait = block.is_some_and(|block| block.name() == "data")
            && module.named_in(value).all(|(_, read)| read != self.target);
        let is_condition =
            module.owner(value).is_some_and(|owner| matches!(owner.name(), "count" | "for_each" | "condition"));
        let mut names = self.presence.split(|next| !is_word_character(next));
        let is_captured = names.any(|name| module.binds_at(value, name));
        if value.is_heredoc() || is_condition || would_wait || is_captured {
            return self.unsure.push(module.location(value));
        }
        let (open, close) = if value.precedence() == Precedence::Conditional { ("(", ")") } else { ("", "") };
        self.fix.add(Fix::wrap(value, format!("{} ? {open}", self.presence), format!("{close} : null")));
        self.mark(module, value);
    }

    /// Checks the argument that now gets null, or goes on to those that read it.
    fn follow_null(&mut self, module: Module<'a>, value: &'a Expr<'a>) {
        let Some(argument) = argument_holding(module, value) else { return };
        let is_whole = argument.value.unwrapped().span == value.unwrapped().span;
        let block = module.block_of(value);
        let takes_null = match module.declaration_holding(value) {
            Some(local @ Target::Local(_)) => {
                let reads = module.references_to(local);
                reads
                    .iter()
                    .for_each(|read| self.follow_nullable_read(module, read.expr, read.rest.is_empty(), is_whole));
                true
            }
            Some(Target::Output(name)) if argument.name() == "value" => {
                self.follow_output(module, name, is_whole);
                true
            }
            Some(Target::Resource("terraform_data", _)) => matches!(argument.name(), "input" | "triggers_replace"),
            Some(Target::Module(_)) if is_whole => {
                let callee = block.and_then(|call| module.callee(call));
                let variable = Target::Variable(argument.name());
                callee
                    .and_then(|callee| callee.argument(variable, "default"))
                    .is_some_and(|default| default.text == "null")
            }
            // A data source that is looked up by null finds nothing, or the wrong thing.
            Some(Target::Resource(..)) if is_whole => {
                module.slot(&argument.value).member().is_some_and(|member| !member.is_required())
            }
            _ => false,
        };
        if !takes_null {
            self.unsure.push(module.location(value));
        }
    }

    fn follow_output(&mut self, module: Module<'a>, name: &str, is_whole: bool) {
        for step in module.readers_of_output(name).reads {
            let file = module.file_of(step);
            let read = module.path_to(step).filter_map(Node::expr).last();
            match (read, module.project().holders(file.id)) {
                _ if file.kind == FileKind::Test => {}
                (Some(read), &[caller]) if file.kind.is_configuration() => {
                    let ends_there = read.span.end() == step.end();
                    self.follow_nullable_read(module.project().module(caller), read, ends_there, is_whole);
                }
                _ => self.unsure.push(module.location(step)),
            }
        }
    }

    /// `read` takes a local value or an output. `is_null` tells whether that is null itself, or holds a null.
    fn follow_nullable_read(&mut self, module: Module<'a>, read: &'a Expr<'a>, ends_at_name: bool, is_null: bool) {
        let is_own = module.id == self.module.id;
        if module.purpose_of(read) != Purpose::Value || is_tried(module, read) || (is_own && self.is_guarded(read)) {
            return;
        }
        let value = whole_value(module, read);
        if value.span == read.span && (ends_at_name || !is_null) {
            self.mark(module, read);
        } else if is_own && is_null {
            self.skip_when_off(value);
        } else {
            self.unsure.push(module.location(read));
        }
    }

    /// The read is only worked out while the condition holds, or its failure is caught.
    fn is_guarded(&self, read: &Expr<'_>) -> bool {
        let module = self.module;
        if module.file_of(read).kind == FileKind::Test || is_tried(module, read) {
            return true;
        }
        let in_branch = |above: &Expr<'_>| match &above.kind {
            ExprKind::Conditional([test, yes, _]) => yes.span.contains(read.span) && self.implies_condition(test),
            _ => false,
        };
        if module.ancestors(read).filter_map(Node::expr).any(in_branch) {
            return true;
        }
        match module.declaration_holding(read).map(|reader| module.repetition(reader)) {
            Some(Repetition::Count(count)) if !count.span.contains(read.span) => matches!(
                &module.through_locals(count).kind,
                ExprKind::Conditional([test, _, none]) if none.text == "0" && self.implies_condition(test)
            ),
            _ => false,
        }
    }

    fn implies_condition(&self, test: &Expr<'_>) -> bool {
        let test = test.unwrapped();
        test.text == self.condition
            || matches!(&test.kind, ExprKind::Binary(BinaryOp::And, both) if both.iter().any(|side| self.implies_condition(side)))
    }

    fn takes_empty_list(&self, read: &Expr<'_>) -> bool {
        match self.module.parent(read).and_then(Node::expr).map(|parent| &parent.kind) {
            Some(ExprKind::Call(call)) => {
                matches!(call.name, "one" | "join" | "length" | "concat" | "flatten" | "toset" | "keys" | "values")
            }
            Some(ExprKind::For(_)) | None => true,
            Some(_) => false,
        }
    }
}

/// It stands in `can()`, or in `try()` with something to fall back on.
pub(super) fn is_tried(module: Module<'_>, read: &Expr<'_>) -> bool {
    module.ancestors(read).filter_map(Node::expr).filter_map(Expr::as_call).any(|call| {
        call.name == "can"
            || (call.name == "try" && call.args.last().is_some_and(|last| !last.span.contains(read.span)))
    })
}

fn argument_holding<'a>(module: Module<'a>, value: &Expr<'_>) -> Option<&'a Item<'a>> {
    module.path_to(value).filter_map(Node::item).find(|item| !item.is_block())
}

/// The outermost expression that is computed from a read: a whole argument, or an entry of its lists and objects.
fn whole_value<'a>(module: Module<'a>, read: &'a Expr<'a>) -> &'a Expr<'a> {
    let computes = |expr: &&Expr<'_>| {
        !matches!(expr.kind, ExprKind::Object(_) | ExprKind::List(_)) && expr.unwrapped().span == expr.span
    };
    module.path_to(read).filter_map(Node::expr).find(computes).unwrap_or(read)
}
