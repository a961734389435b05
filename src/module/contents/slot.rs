//! What the language or a provider expects of an item.

use smallvec::SmallVec;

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
        self.schemas_in_order(block, self.likeliest_release())
    }

    fn likeliest_release(self) -> Prefer {
        let modern = self.project.dialects().known_dialect(self.id) == Some(Dialect::Modern);
        if modern { Prefer::Newest } else { Prefer::Oldest }
    }

    fn schemas_in_order(self, block: &'a Item<'a>, prefer: Prefer) -> impl Iterator<Item = BlockSchema> {
        let named = block.subject().zip(block.label(0));
        named.into_iter().flat_map(move |(subject, name)| self.schemas().find(subject, name, prefer))
    }

    /// The slot of an item, or of the nearest item above another node.
    pub fn slot(self, node: impl Spanned) -> Slot {
        self.project.dialects().settle(self.project);
        self.find_slot(node.span(), self.likeliest_release(), |_| true).unwrap_or(Slot::Unknown)
    }

    /// Whether `test` holds for the item's slot in every provider release that knows it.
    pub fn slots_agree(self, item: &Item<'_>, test: impl Fn(Slot) -> bool) -> bool {
        let mut is_known = false;
        let disagrees = |slot| {
            is_known = true;
            !test(slot)
        };
        // Any order gives the same answer, and most code fits the newest schemas.
        self.find_slot(item.span, Prefer::Newest, disagrees).is_none() && (is_known || test(Slot::Unknown))
    }

    /// Whether `test` holds for the item's slot, on whichever release the module may be.
    pub fn is_surely(self, item: &Item<'_>, test: impl Fn(Slot) -> bool) -> bool {
        if self.dialect() == Dialect::Legacy { test(self.slot(item)) } else { self.slots_agree(item, test) }
    }

    /// The first slot that `is_wanted` takes: the language's, or else one from the releases that know the item.
    fn find_slot(self, span: Span, prefer: Prefer, mut is_wanted: impl FnMut(Slot) -> bool) -> Option<Slot> {
        let block = if self.file_of(span).kind.is_configuration() { self.block_of(span) } else { None };
        let mut only = |slot: Slot| is_wanted(slot).then_some(slot);
        let Some(block) = block else { return only(Slot::Entry(Type::ANY)) };
        let names = match SchemaPath::of(block, span) {
            SchemaPath::Names(names) => names,
            SchemaPath::InExpression => return only(Slot::Entry(Type::ANY)),
            SchemaPath::InDynamicSettings => return None,
        };
        let Some((first, inner)) = names.split_first() else { return only(Slot::Declaration) };
        let slot_in = |schema: BlockSchema| {
            let slot = inner.iter().fold(Slot::Member(schema.member(first)?), |slot, name| slot.inner(name));
            (!matches!(slot, Slot::Unknown)).then_some(slot)
        };
        if let Some(slot) = language_schema(block.name()).and_then(slot_in) {
            return only(slot);
        }
        let common = || LANGUAGE.block(Subject::Keyword, "resource-fallback").filter(|_| block.name() == "resource");
        let schemas = self.schemas_in_order(block, prefer).chain(std::iter::once_with(common).flatten());
        schemas.filter_map(slot_in).find_map(only)
    }
}

/// The way from a top-level block down to a place in it, as a schema sees it.
enum SchemaPath<'a> {
    Names(SmallVec<[&'a str; 4]>),
    InExpression,
    /// In the `for_each`, `iterator` or `labels` of a `dynamic` block.
    InDynamicSettings,
}

impl<'a> SchemaPath<'a> {
    fn of(block: &'a Item<'a>, span: Span) -> Self {
        let mut names = SmallVec::new();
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
                return Self::InExpression;
            }
            if std::mem::take(&mut in_dynamic) {
                if item.name() == "content" {
                    continue;
                }
                return Self::InDynamicSettings;
            }
            in_dynamic = item.is_dynamic();
            names.push(item.generated_name());
        }
        Self::Names(names)
    }
}

fn language_schema(keyword: &str) -> Option<BlockSchema> {
    LANGUAGE.block(Subject::Keyword, if keyword == "data" { "resource" } else { keyword })
}
