//! Copies a block to the tree of a text in which it stands unchanged, which is quicker than to parse it again.

use super::tree::Punctuation;
use super::{Arena, Body, Call, Expr, ExprKind, For, Item, Part, PartKind, Step, StepKind, Template, Traversal};
use crate::text::Span;

/// One block's text, at its place in the old file and in the new one.
pub(super) struct BlockCopier<'old, 'a> {
    pub arena: &'a Arena,
    pub old_text: &'old str,
    pub old_start: usize,
    pub new_text: &'a str,
    pub new_start: usize,
    /// Those of the new tree.
    pub traversals: &'old mut Vec<Traversal<'a>>,
}

impl<'a> BlockCopier<'_, 'a> {
    #[inline]
    pub fn item(&mut self, item: &Item<'_>) -> Item<'a> {
        Item {
            span: self.span(item.span),
            name: if item.name.is_empty() { "" } else { self.text(item.name) },
            key_node: item.key_node.map(|key| self.inner(key)),
            labels: self.each(item.labels, Self::expr),
            assign: self.punctuation(item.assign()),
            value: self.expr(&item.value),
            comma: self.punctuation(item.comma()),
        }
    }

    pub fn span(&self, span: Span) -> Span {
        let start = span.start() - self.old_start + self.new_start;
        span.with(start..start + span.range().len())
    }

    fn punctuation(&self, old: Option<Span>) -> Punctuation {
        old.map_or(Punctuation::NONE, |span| Punctuation::ending_at(self.span(span).end()))
    }

    /// `part` is a slice of the old text.
    #[inline(always)]
    fn text(&self, part: &str) -> &'a str {
        let start = part.as_ptr().addr() - self.old_text.as_ptr().addr();
        &self.new_text[start..start + part.len()]
    }

    fn expr(&mut self, expr: &Expr<'_>) -> Expr<'a> {
        let kind = match &expr.kind {
            ExprKind::Null => ExprKind::Null,
            ExprKind::Bool(value) => ExprKind::Bool(*value),
            ExprKind::Number => ExprKind::Number,
            ExprKind::Name => ExprKind::Name,
            ExprKind::Template(Template { form, content, parts }) => ExprKind::Template(Template {
                form: *form,
                content: self.span(*content),
                parts: self.each(parts, Self::part),
            }),
            ExprKind::List(elements) => ExprKind::List(self.each(elements, Self::expr)),
            ExprKind::Object(body) => {
                let items = self.each(body.items, Self::item);
                ExprKind::Object(self.arena.alloc(Body::new(self.span(body.span), items)))
            }
            ExprKind::Access(base, steps) => {
                let (base, steps) = (self.inner(base), self.each(steps, Self::step));
                if matches!(base.kind, ExprKind::Name) {
                    self.traversals.push(Traversal { root: base, steps });
                }
                ExprKind::Access(base, steps)
            }
            ExprKind::Call(call) => {
                let (name, args) = (self.text(call.name), self.each(call.args, Self::expr));
                ExprKind::Call(self.arena.alloc(Call { name, args, expands: call.expands }))
            }
            ExprKind::Unary(op, operand) => ExprKind::Unary(*op, self.inner(operand)),
            ExprKind::Binary(op, operands) => ExprKind::Binary(*op, self.operands(operands)),
            ExprKind::Conditional(operands) => ExprKind::Conditional(self.operands(operands)),
            ExprKind::Parenthesized(inner) => ExprKind::Parenthesized(self.inner(inner)),
            ExprKind::For(for_loop) => ExprKind::For(self.for_loop(for_loop)),
        };
        Expr { span: self.span(expr.span), text: self.text(expr.text), kind, marks: expr.marks.for_copy() }
    }

    fn inner(&mut self, expr: &Expr<'_>) -> &'a Expr<'a> {
        self.arena.alloc_with(|| self.expr(expr))
    }

    fn operands<const N: usize>(&mut self, operands: &[Expr<'_>; N]) -> &'a [Expr<'a>; N] {
        self.arena.alloc_with(|| operands.each_ref().map(|operand| self.expr(operand)))
    }

    fn for_loop(&mut self, for_loop: &For<'_>) -> &'a For<'a> {
        self.arena.alloc(For {
            variables: self.names(for_loop.variables),
            collection: self.expr(&for_loop.collection),
            key: for_loop.key.as_ref().map(|key| self.expr(key)),
            value: self.expr(&for_loop.value),
            condition: for_loop.condition.as_ref().map(|condition| self.expr(condition)),
        })
    }

    fn step(&mut self, step: &Step<'_>) -> Step<'a> {
        let kind = match step.kind {
            StepKind::Attribute(name) => StepKind::Attribute(self.text(name)),
            StepKind::DottedIndex(digits) => StepKind::DottedIndex(self.text(digits)),
            StepKind::Index(key) => StepKind::Index(self.inner(key)),
            StepKind::DottedSplat => StepKind::DottedSplat,
            StepKind::Splat => StepKind::Splat,
        };
        Step { span: self.span(step.span), kind }
    }

    fn part(&mut self, part: &Part<'_>) -> Part<'a> {
        let kind = match &part.kind {
            PartKind::Interpolation(inner) => PartKind::Interpolation(self.expr(inner)),
            PartKind::Directive(condition) => PartKind::Directive(condition.as_ref().map(|inner| self.expr(inner))),
            PartKind::For(variables, collection) => PartKind::For(self.names(variables), self.expr(collection)),
            PartKind::EndFor => PartKind::EndFor,
            PartKind::Malformed => PartKind::Malformed,
        };
        Part { span: self.span(part.span), kind }
    }

    fn names(&mut self, names: &[&str]) -> &'a [&'a str] {
        self.each(names, |copier, name| copier.text(name))
    }

    fn each<Old, New>(&mut self, nodes: &[Old], copy: impl Fn(&mut Self, &Old) -> New) -> &'a [New] {
        if nodes.is_empty() {
            return &[];
        }
        self.arena.alloc_slice_fill_with(nodes.len(), |position| copy(self, &nodes[position]))
    }
}
