//! Lists the expressions of a file, and links each node to its parent.

use super::{Body, Expr, Item, Node, Step};
use crate::text::{Span, Spanned};

/// Stands for the file itself, which is above its top-level items.
const FILE: u32 = u32::MAX;

pub(crate) struct Parents<'a> {
    body: &'a Body<'a>,
    /// Parents come first. Each expression carries its own position in this list.
    expressions: Vec<&'a Expr<'a>>,
    /// For each expression, the position of the nearest expression above it.
    above: Vec<u32>,
}

impl<'a> Parents<'a> {
    pub fn of(body: &'a Body<'a>) -> Self {
        let expected = body.span.range().len() / 16;
        let mut parents = Self { body, expressions: Vec::with_capacity(expected), above: Vec::with_capacity(expected) };
        for item in body.items {
            parents.add(Node::Item(item), FILE);
        }
        parents
    }

    fn add(&mut self, node: Node<'a>, mut above: u32) {
        if let Node::Expr(expr) = node {
            self.above.push(above);
            above = self.expressions.len() as u32;
            expr.marks.set_number(above);
            self.expressions.push(expr);
        }
        node.each_child(|child| self.add(child, above));
    }

    pub fn expressions(&self) -> &[&'a Expr<'a>] {
        &self.expressions
    }

    /// The position of an expression in [`Self::expressions`]. `None` for one from another tree.
    pub fn number_of(&self, expr: &Expr<'_>) -> Option<u32> {
        let number = expr.marks.number();
        let listed = *self.expressions.get(number as usize)?;
        std::ptr::addr_eq(listed, expr).then_some(number)
    }

    /// The node right above another. `None` for a top-level item.
    pub fn parent(&self, node: impl InTree) -> Option<Node<'a>> {
        let span = node.span();
        // An item has the same expression above it as its value has.
        let number = node.as_node().and_then(|node| match node {
            Node::Item(item) => self.number_of(&item.value),
            Node::Expr(expr) => self.number_of(expr),
        });
        let Some(number) = number else {
            return self.body.path_to(span).take_while(|above| above.span() != span).last();
        };
        let above = self.expressions.get(self.above[number as usize] as usize).copied();
        let items = above.map_or(Some(self.body), Expr::as_object);
        match (node.as_node()?, items) {
            (Node::Expr(_), Some(items)) => items.path_to(span).next(),
            _ => above.map(Node::Expr),
        }
    }
}

/// A node, or another part of a file. What is no node is found by its span.
pub(crate) trait InTree: Spanned {
    fn as_node(&self) -> Option<Node<'_>> {
        None
    }
}

impl InTree for Span {}

impl InTree for Step<'_> {}

impl InTree for Expr<'_> {
    fn as_node(&self) -> Option<Node<'_>> {
        Some(Node::Expr(self))
    }
}

impl InTree for Item<'_> {
    fn as_node(&self) -> Option<Node<'_>> {
        Some(Node::Item(self))
    }
}

impl Spanned for Node<'_> {
    fn span(&self) -> Span {
        Node::span(*self)
    }
}

impl InTree for Node<'_> {
    fn as_node(&self) -> Option<Node<'_>> {
        Some(*self)
    }
}

impl<T: InTree> InTree for &T {
    fn as_node(&self) -> Option<Node<'_>> {
        T::as_node(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Arena, Reading, parse};
    use crate::text::FileId;

    #[test]
    fn each_child_leads_back_to_its_parent() {
        let text = r#"
resource "a" "b" {
  tags = { (var.key) = [for x in local.all : "${x.name}-${f(1 + 2)}"], plain = c.d[0].e[var.i] }
  nested { on = true }
}
top = 1
"#;
        let arena = Arena::new();
        let tree = parse(&arena, FileId::default(), text, Reading::Hcl2).unwrap();
        let parents = Parents::of(&tree.body);
        for node in tree.body.descendants() {
            node.each_child(|child| assert_eq!(parents.parent(child).map(Node::span), Some(node.span())));
        }
        assert!(tree.body.items.iter().all(|item| parents.parent(item).is_none()));
    }
}
