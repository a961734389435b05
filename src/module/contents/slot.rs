//! What the language or a provider expects of an item.

use crate::module::{Dialect, Module};
use crate::schema::{BlockSchema, LANGUAGE, Member, Prefer, Shape, Subject, Type};
use crate::syntax::{ExprKind, Item, Node};
use crate::text::{Span, Spanned};

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// A top-level block.
    Declaration,
    /// An argument or a nested block that a schema lists.
    Member(Member),
    /// A key of a map, or a value in a `.tfvars` file.
    Entry(Type),
    /// No schema says.
    Unknown,
}

impl Slot {
    pub fn member(self) -> Option<Member> {
        if let Self::Member(member) = self { Some(member) } else { None }
    }

    pub fn value(self) -> Option<Type> {
        match self {
            Self::Member(member) => Some(member.value),
            Self::Entry(value) => Some(value),
            Self::Declaration | Self::Unknown => None,
        }
    }

    /// The slot of the key `name` inside a value in this slot.
    fn inner(self, name: &str) -> Self {
        match self.value().map(|value| value.innermost().shape()) {
            Some(Shape::Object(block)) => block.member(name).map_or(Self::Unknown, Self::Member),
            Some(Shape::Map(value)) => Self::Entry(value),
            Some(_) => Self::Entry(Type::ANY),
            None => Self::Unknown,
        }
    }
}

impl<'a> Module<'a> {
    /// The provider's schemas for a `resource`, `data` or `provider` block, likeliest first.
    pub fn schemas_of(self, block: &'a Item<'a>) -> impl Iterator<Item = BlockSchema> {
        // Inferring the dialect asks for schemas too, and then the order does not matter.
        let modern = self.project.dialects().known_dialect(self.id) == Some(Dialect::Modern);
        let prefer = if modern { Prefer::Newest } else { Prefer::Oldest };
        let named = block.subject().zip(block.label(0));
        named.into_iter().flat_map(move |(subject, name)| self.schemas().find(subject, name, prefer))
    }

    /// The slot of an item, or of the nearest item above another node.
    pub fn slot(self, node: impl Spanned) -> Slot {
        self.project.dialects().settle(self.project);
        self.slots(node.span()).next().unwrap_or(Slot::Unknown)
    }

    /// Whether `test` holds for the item's slot in every provider release that knows it.
    pub fn slots_agree(self, item: &Item<'_>, test: impl Fn(Slot) -> bool) -> bool {
        let mut slots = self.slots(item.span).peekable();
        if slots.peek().is_some() { slots.all(test) } else { test(Slot::Unknown) }
    }

    /// Whether `test` holds for the item's slot, on whichever release the module may be.
    pub fn is_surely(self, item: &Item<'_>, test: impl Fn(Slot) -> bool) -> bool {
        if self.dialect() == Dialect::Legacy { test(self.slot(item)) } else { self.slots_agree(item, test) }
    }

    fn slots(self, span: Span) -> impl Iterator<Item = Slot> {
        let block = if self.file_of(span).kind.is_configuration() { self.block_of(span) } else { None };
        let by_language = match block {
            Some(block) => follow(block, span, language_schema(block.name())),
            None => Slot::Entry(Type::ANY),
        };
        let block = if matches!(by_language, Slot::Unknown) { block } else { None };
        let by_provider = block.into_iter().flat_map(move |block| {
            let common =
                if block.name() == "resource" { LANGUAGE.block(Subject::Keyword, "resource-fallback") } else { None };
            self.schemas_of(block).chain(common).map(move |schema| follow(block, span, Some(schema)))
        });
        std::iter::once(by_language).chain(by_provider).filter(|slot| !matches!(slot, Slot::Unknown))
    }
}

/// Walks from a top-level block down to `span`, in step with that block's schema.
fn follow<'a>(block: &'a Item<'a>, span: Span, schema: Option<BlockSchema>) -> Slot {
    let mut slot = Slot::Declaration;
    let (mut in_dynamic, mut in_expression) = (false, false);
    for node in std::iter::successors(Node::Item(block).child_holding(span), |node| node.child_holding(span)) {
        let item = match node {
            Node::Item(item) => item,
            Node::Expr(expr) => {
                in_expression |= !matches!(expr.kind, ExprKind::Object(_) | ExprKind::List(_));
                continue;
            }
        };
        if in_expression {
            return Slot::Entry(Type::ANY);
        }
        if std::mem::take(&mut in_dynamic) {
            if item.name() == "content" {
                continue;
            }
            return Slot::Unknown;
        }
        in_dynamic = item.is_dynamic();
        let name = item.generated_name();
        slot = match slot {
            Slot::Declaration => schema.and_then(|schema| schema.member(name)).map_or(Slot::Unknown, Slot::Member),
            _ => slot.inner(name),
        };
    }
    slot
}

fn language_schema(keyword: &str) -> Option<BlockSchema> {
    LANGUAGE.block(Subject::Keyword, if keyword == "data" { "resource" } else { keyword })
}
