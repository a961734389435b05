//! The syntax tree. Nodes borrow the source and an arena, and a legacy spelling is a fact on a node.

use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};

use super::summary::FileSummary;
use crate::text::{Span, Spanned};

/// Holds the nodes of trees. Allocating and dropping them one by one costs as much as reading them.
pub(crate) type Arena = bumpalo::Bump;

/// How to read the few texts that HCL1 and HCL2 split differently: `%{`, runs of `$`, a `}` in
/// a comment inside `${…}`, and the end of a heredoc. Everything else parses the same under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The language of Terraform 0.11 and earlier.
    Hcl1,
    Hcl2,
}

#[derive(Debug)]
pub(crate) struct Tree<'a> {
    pub body: Body<'a>,
    /// Every comment, in order. A line comment ends before its line ending.
    pub comments: Vec<Span>,
    /// Every `name.step…`, so that a search for references need not walk the tree. One inside another comes first.
    pub traversals: Vec<Traversal<'a>>,
    pub summary: FileSummary,
    pub reading: Reading,
    /// The first place where the other reading might give another tree.
    pub readings_part_at: Option<usize>,
    /// Each top-level block was read without a look past its end, so it has the same tree wherever it stands.
    pub blocks_stand_alone: bool,
}

/// The parts of an `Access` node whose base is a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traversal<'a> {
    pub root: &'a Expr<'a>,
    pub steps: &'a [Step<'a>],
}

/// The items of a file, a block or an object. HCL1 does not tell the last two apart.
#[derive(Debug)]
pub(crate) struct Body<'a> {
    /// With the braces, if it has any.
    pub span: Span,
    pub items: &'a [Item<'a>],
    /// The [`bit_of`] each item's name. Most searches are for a name that is not there, and this ends them without a
    /// look at the items.
    name_bits: u32,
}

fn bit_of(name: &str) -> u32 {
    let first = name.bytes().next().unwrap_or_default();
    1 << ((usize::from(first) * 5 + name.len()) % 32)
}

/// `key = value`, or `key labels { … }`, whose value is an object.
#[derive(Debug)]
pub(crate) struct Item<'a> {
    /// From the key to the end of the value.
    pub span: Span,
    /// Every search for an item compares this, so it is worked out once.
    pub(super) name: &'a str,
    /// `None` for a bare key, of which `name` tells all. Nearly every key is bare, and a tree is the quicker to build
    /// and to walk the less room it takes.
    pub(super) key_node: Option<&'a Expr<'a>>,
    pub labels: &'a [Expr<'a>],
    pub(super) assign: Punctuation,
    pub value: Expr<'a>,
    pub(super) comma: Punctuation,
}

/// The key of an item, as an expression.
pub(crate) enum ItemKey<'a> {
    /// A `Name`, dots and all. It is no node of the tree.
    Bare(Expr<'a>),
    /// A string, or any other expression.
    Node(&'a Expr<'a>),
}

impl<'a> Deref for ItemKey<'a> {
    type Target = Expr<'a>;

    #[inline]
    fn deref(&self) -> &Expr<'a> {
        match self {
            Self::Bare(name) => name,
            Self::Node(node) => node,
        }
    }
}

/// The place of one character that an item may have. It takes a quarter of the room of an optional span, and walks over
/// a large tree take the longer the more memory they touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Punctuation(Option<NonZeroU32>);

impl Punctuation {
    pub const NONE: Self = Self(None);

    pub fn ending_at(end: usize) -> Self {
        Self(NonZeroU32::new(end as u32))
    }

    fn span(self, item: Span) -> Option<Span> {
        let end = self.0?.get() as usize;
        Some(item.with(end - 1..end))
    }
}

#[derive(Debug)]
pub(crate) struct Expr<'a> {
    pub span: Span,
    pub text: &'a str,
    pub kind: ExprKind<'a>,
    pub(super) marks: Marks,
}

/// What is learned about an expression after it is built. Both facts share one word, as a large file has millions of nodes.
#[derive(Debug, Default)]
pub(super) struct Marks(AtomicU32);

impl Marks {
    const BOUND: u32 = 1 << 31;

    /// Whether it is a name that a loop or a `dynamic` block binds. The parser knows once it has read all of that.
    pub fn is_bound(&self) -> bool {
        self.0.load(Ordering::Relaxed) & Self::BOUND != 0
    }

    pub fn set_bound(&self) {
        self.0.fetch_or(Self::BOUND, Ordering::Relaxed);
    }

    /// A copy has no position yet.
    pub fn for_copy(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Ordering::Relaxed) & Self::BOUND))
    }

    /// Its position among the expressions of its file, once those have been listed.
    pub fn number(&self) -> u32 {
        self.0.load(Ordering::Relaxed) & !Self::BOUND
    }

    pub fn set_number(&self, number: u32) {
        self.0.store(number | (self.0.load(Ordering::Relaxed) & Self::BOUND), Ordering::Relaxed);
    }
}

#[derive(Debug)]
pub(crate) enum ExprKind<'a> {
    Null,
    Bool(bool),
    Number,
    Name,
    Template(Template<'a>),
    List(&'a [Expr<'a>]),
    Object(&'a Body<'a>),
    /// `base.name[0]`, with all its steps.
    Access(&'a Expr<'a>, &'a [Step<'a>]),
    Call(&'a Call<'a>),
    Unary(UnaryOp, &'a Expr<'a>),
    Binary(BinaryOp, &'a [Expr<'a>; 2]),
    /// The condition and its two results.
    Conditional(&'a [Expr<'a>; 3]),
    Parenthesized(&'a Expr<'a>),
    For(&'a For<'a>),
}

#[derive(Debug)]
pub(crate) struct Call<'a> {
    pub name: &'a str,
    pub args: &'a [Expr<'a>],
    /// The last argument is followed by `...`.
    pub expands: bool,
}

#[derive(Debug)]
pub(crate) struct For<'a> {
    pub variables: &'a [&'a str],
    pub collection: Expr<'a>,
    /// Only an object has one.
    pub key: Option<Expr<'a>>,
    pub value: Expr<'a>,
    pub condition: Option<Expr<'a>>,
}

#[derive(Debug)]
pub(crate) struct Step<'a> {
    /// With the dot or the brackets.
    pub span: Span,
    pub kind: StepKind<'a>,
}

#[derive(Debug)]
pub(crate) enum StepKind<'a> {
    /// `.name`
    Attribute(&'a str),
    /// `.0`
    DottedIndex(&'a str),
    /// `[key]`
    Index(&'a Expr<'a>),
    /// `.*`
    DottedSplat,
    /// `[*]`
    Splat,
}

/// A string or heredoc. What its parts do not cover is literal text.
#[derive(Debug)]
pub(crate) struct Template<'a> {
    pub form: Form,
    /// Between the quotes, or the lines of a heredoc up to its closing marker.
    pub content: Span,
    pub parts: &'a [Part<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Quoted,
    /// `<<END`
    Heredoc,
    /// `<<-END`
    IndentedHeredoc,
    /// The mistake `${…}` with no quotes.
    Bare,
    /// The mistake `'…'`.
    SingleQuoted,
    /// The mistake `\"…\"`, inside an interpolation.
    EscapedQuotes,
    /// The mistake of a quoted string with raw line breaks.
    BrokenLines,
}

#[derive(Debug)]
pub(crate) struct Part<'a> {
    /// From `${` or `%{` to `}`.
    pub span: Span,
    pub kind: PartKind<'a>,
}

#[derive(Debug)]
pub(crate) enum PartKind<'a> {
    Interpolation(Expr<'a>),
    /// `%{ if … }`, or its `else` or `endif`, which have no expression.
    Directive(Option<Expr<'a>>),
    /// `%{ for … }`, with its variables and its collection.
    For(&'a [&'a str], Expr<'a>),
    EndFor,
    /// A `${…}` that holds no expression. HCL1 allows it where nothing is interpolated.
    Malformed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// How tightly an expression binds, which is the same in both dialects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Conditional,
    Or,
    And,
    Equality,
    Comparison,
    Sum,
    Product,
    Unary,
    Term,
}

impl ExprKind<'_> {
    #[inline(always)]
    pub(super) fn of_word(word: &str) -> Self {
        match word {
            "true" => Self::Bool(true),
            "false" => Self::Bool(false),
            "null" => Self::Null,
            _ => Self::Name,
        }
    }
}

impl BinaryOp {
    pub fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Equal | Self::NotEqual => Precedence::Equality,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => Precedence::Comparison,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::Remainder => Precedence::Product,
        }
    }
}

impl Form {
    pub fn is_heredoc(self) -> bool {
        matches!(self, Self::Heredoc | Self::IndentedHeredoc)
    }
}

impl<'a> Part<'a> {
    pub fn expr(&self) -> Option<&Expr<'a>> {
        match &self.kind {
            PartKind::Interpolation(expr) | PartKind::Directive(Some(expr)) | PartKind::For(_, expr) => Some(expr),
            PartKind::Directive(None) | PartKind::EndFor | PartKind::Malformed => None,
        }
    }
}

impl Template<'_> {
    /// The literal text before each part, and after the last. Some of it may be empty.
    pub fn literals(&self) -> impl Iterator<Item = Span> {
        let parts = || self.parts.iter().map(|part| part.span);
        let before = std::iter::once(self.content.head()).chain(parts());
        before.zip(parts().chain([self.content.tail()])).map(|(before, after)| before.gap_to(after))
    }
}

impl<'a> Body<'a> {
    #[inline]
    pub fn new(span: Span, items: &'a [Item<'a>]) -> Self {
        Self { span, items, name_bits: items.iter().fold(0, |bits, item| bits | bit_of(item.name)) }
    }

    /// The first item with this name, be it written as an argument or as a block.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Item<'a>> {
        self.candidates(name).iter().find(|item| item.name() == name)
    }

    #[inline]
    pub fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Item<'a>> {
        self.candidates(name).iter().filter(move |item| item.name() == name)
    }

    /// Whether two items may have the same name. If not, each has a bit of its own.
    pub fn may_repeat_name(&self) -> bool {
        (self.name_bits.count_ones() as usize) < self.items.len()
    }

    #[inline]
    pub(super) fn may_hold(&self, name: &str) -> bool {
        self.name_bits & bit_of(name) != 0
    }

    #[inline]
    fn candidates(&self, name: &str) -> &'a [Item<'a>] {
        if self.may_hold(name) { self.items } else { &[] }
    }
}

impl<'a> Item<'a> {
    /// The key without its quotes. A computed key has the empty name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    #[inline]
    pub fn key(&self) -> ItemKey<'a> {
        let span = self.span.with(self.span.start()..self.span.start() + self.name.len());
        let bare = || ItemKey::Bare(Expr { span, text: self.name, kind: ExprKind::Name, marks: Marks::default() });
        self.key_node.map_or_else(bare, ItemKey::Node)
    }

    /// The key, unless it is a bare name.
    #[inline]
    pub fn key_node(&self) -> Option<&'a Expr<'a>> {
        self.key_node
    }

    #[inline(always)]
    pub fn label(&self, index: usize) -> Option<&'a str> {
        self.labels.get(index)?.word()
    }

    /// The key and the labels.
    pub fn header(&self) -> Span {
        self.labels.last().map_or_else(|| self.key().span, |last| self.span.head().through(last.span))
    }

    /// Written with no `=`.
    pub fn is_block(&self) -> bool {
        self.assign().is_none()
    }

    /// The `=` or `:`.
    pub fn assign(&self) -> Option<Span> {
        self.assign.span(self.span)
    }

    /// The comma after the value.
    pub fn comma(&self) -> Option<Span> {
        self.comma.span(self.span)
    }

    /// What is between the braces of `name { … }` or `name = { … }`.
    #[inline]
    pub fn body(&self) -> Option<&Body<'a>> {
        self.value.as_object()
    }

    /// The items of the body; none where the value is not an object.
    #[inline]
    pub fn items(&self) -> &[Item<'a>] {
        self.body().map_or(&[], |body| body.items)
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Item<'a>> {
        self.body()?.get(name)
    }

    pub fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Item<'a>> {
        self.body().map_or(&[][..], |body| body.candidates(name)).iter().filter(move |item| item.name() == name)
    }

    /// The value of the item `name` inside this one.
    #[inline]
    pub fn value_of(&self, name: &str) -> Option<&Expr<'a>> {
        self.get(name).map(|item| &item.value)
    }
}

impl<'a> Expr<'a> {
    /// The text of a part of this expression.
    pub fn slice(&self, inner: Span) -> &'a str {
        &self.text[inner.start() - self.span.start()..inner.end() - self.span.start()]
    }

    /// A bare name, or the text of a quoted string with no interpolation, escapes and all.
    #[inline(always)]
    pub fn word(&self) -> Option<&'a str> {
        match &self.kind {
            ExprKind::Name => Some(self.text),
            ExprKind::Template(Template { form: Form::Quoted, parts: [], .. }) => {
                self.text.strip_prefix('"')?.strip_suffix('"')
            }
            _ => None,
        }
    }

    /// The text of a quoted string with no interpolation, escapes and all.
    pub fn quoted_word(&self) -> Option<&'a str> {
        self.as_template().and(self.word())
    }

    #[inline]
    pub fn as_template(&self) -> Option<&Template<'a>> {
        if let ExprKind::Template(template) = &self.kind { Some(template) } else { None }
    }

    #[inline]
    pub fn as_object(&self) -> Option<&Body<'a>> {
        if let ExprKind::Object(body) = &self.kind { Some(body) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Expr<'a>]> {
        if let ExprKind::List(elements) = &self.kind { Some(elements) } else { None }
    }

    pub fn as_call(&self) -> Option<&Call<'a>> {
        if let ExprKind::Call(call) = &self.kind { Some(call) } else { None }
    }

    /// The arguments, where this calls the function `name`.
    pub fn args_of(&self, name: &str) -> Option<&[Expr<'a>]> {
        self.as_call().filter(|call| call.name == name && !call.expands).map(|call| call.args)
    }

    pub fn is_heredoc(&self) -> bool {
        self.as_template().is_some_and(|template| template.form.is_heredoc())
    }

    /// The `x` of `"${x}"` or of a bare `${x}`.
    pub fn sole_interpolation(&self) -> Option<&Expr<'a>> {
        let template = self.as_template().filter(|template| matches!(template.form, Form::Quoted | Form::Bare))?;
        match template.parts {
            [Part { span, kind: PartKind::Interpolation(inner) }] if *span == template.content => Some(inner),
            _ => None,
        }
    }

    /// Each `${…}` of this string that holds no expression.
    pub fn malformed_parts(&self) -> impl Iterator<Item = &Part<'a>> {
        let parts = self.as_template().into_iter().flat_map(|template| template.parts);
        parts.filter(|part| matches!(part.kind, PartKind::Malformed))
    }

    /// This expression without the parentheses and `"${…}"` round it, which keep its value.
    pub fn unwrapped(&self) -> &Self {
        match &self.kind {
            ExprKind::Parenthesized(inner) => inner.unwrapped(),
            _ => self.sole_interpolation().map_or(self, Self::unwrapped),
        }
    }

    /// How tightly this binds once any `"${…}"` round it is gone.
    pub fn binding(&self) -> Precedence {
        self.sole_interpolation().map_or_else(|| self.precedence(), Self::binding)
    }

    pub fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Conditional(_) => Precedence::Conditional,
            ExprKind::Binary(op, _) => op.precedence(),
            ExprKind::Unary(..) => Precedence::Unary,
            _ => Precedence::Term,
        }
    }
}

impl<'a> Step<'a> {
    pub fn attribute(&self) -> Option<&'a str> {
        if let StepKind::Attribute(name) = self.kind { Some(name) } else { None }
    }

    /// The name in `.name` or `["name"]`.
    pub fn key(&self) -> Option<&'a str> {
        match &self.kind {
            StepKind::Index(key) if key.as_template().is_some() => key.word(),
            _ => self.attribute(),
        }
    }

    pub fn is_splat(&self) -> bool {
        matches!(self.kind, StepKind::DottedSplat | StepKind::Splat)
    }
}

impl Spanned for Expr<'_> {
    fn span(&self) -> Span {
        self.span
    }
}

impl Spanned for ItemKey<'_> {
    fn span(&self) -> Span {
        self.span
    }
}

impl Spanned for Item<'_> {
    fn span(&self) -> Span {
        self.span
    }
}

impl Spanned for Traversal<'_> {
    fn span(&self) -> Span {
        self.steps.last().map_or(self.root.span, |last| self.root.span.through(last.span))
    }
}

impl Spanned for Step<'_> {
    fn span(&self) -> Span {
        self.span
    }
}
