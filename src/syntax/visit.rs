//! Walks a tree downwards, and finds the way to a node by its span.

use smallvec::{SmallVec, smallvec};

use super::{Body, Expr, ExprKind, For, Item, StepKind};
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Node<'a> {
    Item(&'a Item<'a>),
    Expr(&'a Expr<'a>),
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Item(item) => item.span,
            Self::Expr(expr) => expr.span,
        }
    }

    pub fn item(self) -> Option<&'a Item<'a>> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn expr(self) -> Option<&'a Expr<'a>> {
        if let Self::Expr(expr) = self { Some(expr) } else { None }
    }

    /// Visits the nodes right under this one, in order. Bare keys and labels are not expressions.
    pub fn each_child(self, mut visit: impl FnMut(Node<'a>)) {
        let mut expr = |expr| visit(Node::Expr(expr));
        let parent = match self {
            Self::Item(item) => {
                if let Some(key) = item.key_node {
                    expr(key);
                }
                return expr(&item.value);
            }
            Self::Expr(parent) => parent,
        };
        match &parent.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number | ExprKind::Name => {}
            ExprKind::Template(template) => template.parts.iter().filter_map(|part| part.expr()).for_each(expr),
            ExprKind::List(elements) => elements.iter().for_each(expr),
            ExprKind::Object(body) => body.items.iter().map(Node::Item).for_each(visit),
            ExprKind::Access(base, steps) => {
                expr(base);
                for step in *steps {
                    if let StepKind::Index(key) = &step.kind {
                        expr(key);
                    }
                }
            }
            ExprKind::Call(call) => call.args.iter().for_each(expr),
            ExprKind::Unary(_, inner) | ExprKind::Parenthesized(inner) => expr(inner),
            ExprKind::Binary(_, operands) => operands.iter().for_each(expr),
            ExprKind::Conditional(operands) => operands.iter().for_each(expr),
            ExprKind::For(For { collection, key, value, condition, .. }) => {
                let parts = [Some(collection), key.as_ref(), Some(value), condition.as_ref()];
                parts.into_iter().flatten().for_each(expr);
            }
        }
    }

    /// This node and all under it, parents first.
    pub fn descendants(self) -> Descendants<'a> {
        Descendants { pending: smallvec![self] }
    }

    /// Whether `test` holds for this node or one under it. This is quicker than a search of [`Self::descendants`].
    pub fn any(self, test: &impl Fn(Node<'a>) -> bool) -> bool {
        let mut is_found = test(self);
        self.each_child(|child| is_found = is_found || child.any(test));
        is_found
    }

    #[inline(always)]
    pub fn child_holding(self, span: Span) -> Option<Node<'a>> {
        // Sequences can be long, so they are searched by halves.
        fn search<T>(nodes: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> Option<&T> {
            nodes[..nodes.partition_point(|node| span_of(node).start() <= span.start())].last()
        }
        let mut found = None;
        if let Self::Item(item) = self
            && item.value.span.contains(span)
        {
            return Some(Self::Expr(&item.value));
        }
        match self.expr().map(|expr| &expr.kind) {
            Some(ExprKind::Object(body)) => found = search(body.items, span, |item| item.span).map(Node::Item),
            Some(ExprKind::List(elements)) => found = search(elements, span, |element| element.span).map(Node::Expr),
            Some(ExprKind::Call(call)) => found = search(call.args, span, |arg| arg.span).map(Node::Expr),
            Some(ExprKind::Template(template)) => {
                found = search(template.parts, span, |part| part.span)?.expr().map(Node::Expr)
            }
            Some(ExprKind::Access(base, steps)) => match search(steps, span, |step| step.span).map(|step| &step.kind) {
                _ if base.span.contains(span) => found = Some(Node::Expr(base)),
                Some(StepKind::Index(key)) => found = Some(Node::Expr(key)),
                _ => {}
            },
            _ => self.each_child(|child| found = found.or(child.span().contains(span).then_some(child))),
        }
        found.filter(|child| child.span().contains(span))
    }
}

pub(crate) struct Descendants<'a> {
    /// Most walks are of a small expression, and then allocate nothing.
    pending: SmallVec<[Node<'a>; 16]>,
}

impl<'a> Iterator for Descendants<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.pending.pop()?;
        let first_child = self.pending.len();
        node.each_child(|child| self.pending.push(child));
        self.pending[first_child..].reverse();
        Some(node)
    }
}

impl<'a> Expr<'a> {
    /// This expression and all inside it, parents first.
    pub fn descendants(&'a self) -> impl Iterator<Item = &'a Expr<'a>> {
        Node::Expr(self).descendants().filter_map(Node::expr)
    }
}

impl<'a> Body<'a> {
    pub fn descendants(&'a self) -> Descendants<'a> {
        Descendants { pending: self.items.iter().rev().map(Node::Item).collect() }
    }

    /// One item ends at this offset, and the next starts there.
    pub fn items_touch_at(&'a self, offset: usize) -> bool {
        let Some(first) = self.items.first() else { return false };
        let items_over = |byte: usize| self.path_to(first.span.with(byte..byte + 1)).filter_map(Node::item);
        offset > 0
            && items_over(offset - 1).any(|item| item.span.end() == offset)
            && items_over(offset).any(|item| item.span.start() == offset)
    }

    /// The nodes that hold `span`, outermost first. The node with just that span is the last.
    pub fn path_to(&'a self, span: Span) -> impl Iterator<Item = Node<'a>> {
        let before = &self.items[..self.items.partition_point(|item| item.span.start() <= span.start())];
        let top = before.last().filter(|item| item.span.contains(span)).map(Node::Item);
        std::iter::successors(top, move |node| node.child_holding(span))
    }
}
