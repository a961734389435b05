//! Which names a `for` expression, a `%{ for }` directive or a `dynamic` block binds, and where.
//!
//! The parser marks each use of such a name, so that [`Expr::as_reference`] never takes `var.key` for an
//! input variable inside `[for var in … : var.key]`.

use super::{Body, Expr, ExprKind, Item, Node, PartKind};
use crate::text::Span;

/// The names that one construct binds, and the nodes in which it does.
pub(crate) struct LoopScope<'a> {
    pub names: Vec<&'a str>,
    /// What it loops over, which lies outside the scope.
    pub collection: Option<&'a Expr<'a>>,
    pub nodes: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The scopes that this node opens. A template may open several.
    pub fn scopes(self) -> Vec<LoopScope<'a>> {
        let expr = match self {
            Self::Expr(expr) => expr,
            Self::Item(item) => return dynamic_scope(item).into_iter().collect(),
        };
        match &expr.kind {
            ExprKind::For(for_loop) => {
                let parts = [for_loop.key.as_ref(), Some(&for_loop.value), for_loop.condition.as_ref()];
                let nodes = parts.into_iter().flatten().map(Node::Expr).collect();
                vec![LoopScope { names: for_loop.variables.to_vec(), collection: Some(&for_loop.collection), nodes }]
            }
            ExprKind::Template(template) => {
                let (mut open, mut closed): (Vec<LoopScope<'a>>, _) = (Vec::new(), Vec::new());
                for part in template.parts {
                    open.iter_mut().for_each(|scope| scope.nodes.extend(part.expr().map(Node::Expr)));
                    match &part.kind {
                        PartKind::For(names, collection) if open.len() < super::MAX_NESTING => {
                            open.push(LoopScope {
                                names: names.to_vec(),
                                collection: Some(collection),
                                nodes: Vec::new(),
                            });
                        }
                        PartKind::EndFor => closed.extend(open.pop()),
                        _ => {}
                    }
                }
                closed.into_iter().chain(open).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each use of `name` under this node that no scope inside it binds: the name itself, or the whole
    /// of a traversal that starts with it.
    pub fn uses_of_name(self, name: &str) -> Vec<&'a Expr<'a>> {
        let mut uses = Vec::new();
        self.collect_uses(name, &mut uses);
        uses
    }

    fn collect_uses(self, name: &str, uses: &mut Vec<&'a Expr<'a>>) {
        let mut hidden: Vec<Span> = Vec::new();
        match self.expr() {
            Some(expr) if !expr.text.contains(name) => return,
            Some(expr) if matches!(expr.kind, ExprKind::Name) => {
                return uses.extend((expr.text == name).then_some(expr));
            }
            Some(expr @ Expr { kind: ExprKind::Access(base, _), .. }) if base.text == name => {
                uses.push(expr);
                hidden.push(base.span);
            }
            _ => {
                let scopes = self.scopes().into_iter().filter(|scope| scope.names.contains(&name));
                hidden.extend(scopes.flat_map(|scope| scope.nodes).map(Node::span));
                hidden.sort_unstable();
            }
        }
        let mut visit = |child: Node<'a>| {
            if hidden.binary_search(&child.span()).is_err() {
                child.collect_uses(name, uses);
            }
        };
        match self.item() {
            Some(dynamic) if dynamic.is_dynamic() => dynamic.items().iter().map(Node::Item).for_each(visit),
            _ => self.each_child(&mut visit),
        }
    }

    /// Marks the uses of the names that this node binds.
    pub(super) fn mark_bound_names(self) {
        for scope in self.scopes() {
            scope.nodes.iter().for_each(|node| node.mark_as_bound(&scope.names));
        }
    }

    fn mark_as_bound(self, names: &[&str]) {
        match self {
            Self::Expr(Expr { kind: ExprKind::Name, text, marks, .. }) if names.contains(text) => marks.set_bound(),
            _ => self.each_child(|child| child.mark_as_bound(names)),
        }
    }
}

fn dynamic_scope<'a>(item: &'a Item<'a>) -> Option<LoopScope<'a>> {
    let names = vec![item.iterator_name()?];
    let nodes =
        item.items().iter().filter(|inner| matches!(inner.name(), "content" | "labels")).map(Node::Item).collect();
    Some(LoopScope { names, collection: item.value_of("for_each"), nodes })
}

impl<'a> Body<'a> {
    /// Whether a loop or a `dynamic` block round `place` gives `name` a meaning of its own.
    pub fn binds_at(&'a self, place: Span, name: &str) -> bool {
        // Working out the scopes of a template takes as long as the template is, and few have a loop.
        let may_bind =
            |node: &Node<'_>| node.expr().is_none_or(|expr| expr.as_template().is_none() || expr.text.contains("%{"));
        let mut scopes = self.path_to(place).filter(may_bind).flat_map(Node::scopes);
        scopes.any(|scope| scope.names.contains(&name) && scope.nodes.iter().any(|node| node.span().contains(place)))
    }
}

impl<'a> Item<'a> {
    /// The name of the blocks that this item is or, as a `dynamic` block, generates.
    #[inline]
    pub fn generated_name(&self) -> &'a str {
        if self.is_dynamic() { self.label(0).unwrap_or(self.name()) } else { self.name() }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.labels.len() == 1 && self.name() == "dynamic"
    }

    /// The name by which the content of a `dynamic` block reads its element.
    pub fn iterator_name(&self) -> Option<&'a str> {
        self.is_dynamic().then(|| self.value_of("iterator").and_then(Expr::word).or(self.label(0)))?
    }

    /// The `content` of a `dynamic` block; any other item itself.
    pub fn content(&self) -> &Self {
        if self.is_dynamic() { self.get("content").unwrap_or(self) } else { self }
    }

    /// The arguments and blocks of one name inside this item, `dynamic` blocks among them.
    pub fn members<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Item<'a>> {
        let may_hold = |body: &&Body<'a>| body.may_hold(name) || body.may_hold("dynamic");
        let items = self.body().filter(may_hold).map_or(&[][..], |body| body.items);
        items.iter().filter(move |item| item.generated_name() == name)
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Arena, Node, Reading, parse};

    /// The references in a text, each by its last name.
    fn references(text: &str) -> Vec<String> {
        let arena = Arena::new();
        let tree = parse(&arena, Default::default(), text, Reading::Hcl2).unwrap();
        let references = tree.body.descendants().filter_map(Node::expr).filter_map(|expr| expr.as_reference());
        references.map(|reference| reference.target.name().to_owned()).collect()
    }

    #[test]
    fn a_loop_hides_its_variables_everywhere_but_in_its_collection() {
        assert_eq!(references("a = { for k, var in var.all : var.a => local.kept if var.b }"), ["all", "kept"]);
        assert_eq!(
            references("a = \"${var.a}%{ for var in var.b }${var.x}%{ if var.y }%{ endif }%{ endfor }${var.c}\""),
            ["a", "b", "c"]
        );
        assert_eq!(
            references(
                "a = <<E\n%{ for local in [] }%{ for x in local.y }%{ endfor }${local.z}%{ endfor }${local.a}\nE\n"
            ),
            ["a"]
        );
    }

    #[test]
    fn an_iterator_is_bound_in_the_content_wherever_it_is_named() {
        let text =
            "b {\ndynamic \"rule\" {\ncontent {\na = [var.key, rule.kept]\n}\nfor_each = var.all\niterator = var\n}\n}";
        assert_eq!(references(text), ["kept", "all"]);
    }
}
