//! Finds what is round a node: its parent, its siblings and its block.

use crate::module::{FileKind, Module};
use crate::syntax::{Expr, ExprKind, InTree, Item, Node};
use crate::text::Spanned;

impl<'a> Module<'a> {
    /// The nodes that hold `node`, outermost first, down to the node itself.
    pub fn path_to(self, node: impl Spanned) -> impl Iterator<Item = Node<'a>> {
        self.file_of(&node).body().path_to(node.span())
    }

    /// The one of [`Self::blocks`] that holds a node.
    pub fn block_of(self, node: impl Spanned) -> Option<&'a Item<'a>> {
        let top = self.path_to(&node).next()?.item()?;
        top.scoped_data_source().filter(|data| data.span.contains(node.span())).or(Some(top))
    }

    /// A loop or a `dynamic` block round this place binds `name`, so new text there cannot use it as a reference.
    pub fn binds_at(self, place: impl Spanned, name: &str) -> bool {
        self.file_of(&place).body().binds_at(place.span(), name)
    }

    /// It is part of a type, in which `list(string)` is no call and `string` no reference.
    pub fn is_type(self, node: impl Spanned) -> bool {
        let mut items = self.path_to(&node).filter_map(Node::item).map(Item::name);
        if matches!((items.next(), items.next()), (Some("variable" | "output"), Some("type"))) {
            return true;
        }
        let mut conversions =
            self.path_to(&node).filter_map(Node::expr).filter_map(|call| call.args_of("convert")?.get(1));
        conversions.any(|wanted| wanted.span.contains(node.span()))
    }

    /// The node right above an item or an expression.
    pub fn parent(self, node: impl InTree) -> Option<Node<'a>> {
        self.file_of(&node).parents().parent(node)
    }

    /// The nodes above an item or an expression, innermost first.
    pub fn ancestors(self, node: impl InTree) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(node), move |&below| self.parent(below))
    }

    /// The items of the file, block or object that holds `item`, itself among them.
    pub fn siblings(self, item: &Item<'_>) -> &'a [Item<'a>] {
        let object = self.parent(item).and_then(Node::expr).and_then(Expr::as_object);
        object.unwrap_or(self.file_of(item).body()).items
    }

    /// Only objects and lists hold the expression, so HCL1 read it, and not the `${…}` language.
    pub fn is_structural(self, expr: &Expr<'_>) -> bool {
        let mut above = self.ancestors(expr).filter_map(Node::expr);
        above.all(|above| matches!(above.kind, ExprKind::Object(_) | ExprKind::List(_)))
    }

    /// It stands where no Terraform interpolates, such as in a default or a `.tfvars` file.
    pub fn is_constant(self, node: impl Spanned) -> bool {
        let mut items = self.path_to(&node).filter_map(Node::item);
        self.file_of(&node).kind == FileKind::Variables
            || items.next().is_some_and(|block| block.holds_constant(|| items.next().map(Item::name)))
            || self.is_type(&node)
    }

    /// The nearest item above a node.
    pub fn owner(self, node: impl InTree) -> Option<&'a Item<'a>> {
        self.ancestors(node).find_map(Node::item)
    }
}
