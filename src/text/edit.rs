use super::{Span, Spanned};

/// What inserted text leans on, which orders insertions at one offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Anchor {
    /// Ends a wrapper round the range that starts at this offset.
    Closes(usize),
    Free,
    /// Starts a wrapper round the range that ends at this offset.
    Opens(usize),
}

/// The replacement of one range of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
    pub(super) anchor: Anchor,
}

/// Edits that apply whole or not at all. They may span files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fix {
    pub edits: Vec<Edit>,
}

impl Fix {
    pub fn replace(node: impl Spanned, text: impl Into<String>) -> Self {
        Self { edits: vec![Edit { span: node.span(), text: text.into(), anchor: Anchor::Free }] }
    }

    pub fn delete(node: impl Spanned) -> Self {
        Self::replace(node, "")
    }

    pub fn insert_before(node: impl Spanned, text: impl Into<String>) -> Self {
        Self::replace(node.span().head(), text)
    }

    pub fn insert_after(node: impl Spanned, text: impl Into<String>) -> Self {
        Self::replace(node.span().tail(), text)
    }

    /// Puts text round a node. Other fixes may edit inside it in the same pass, and wrappers
    /// nest: of two round the same node, the earlier is the inner one.
    pub fn wrap(node: impl Spanned, open: impl Into<String>, close: impl Into<String>) -> Self {
        let span = node.span();
        let open = Edit { span: span.head(), text: open.into(), anchor: Anchor::Opens(span.end()) };
        let close = Edit { span: span.tail(), text: close.into(), anchor: Anchor::Closes(span.start()) };
        Self { edits: vec![open, close] }
    }

    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.add(other);
        self
    }

    pub fn add(&mut self, other: Self) {
        self.edits.extend(other.edits);
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }
}

impl FromIterator<Fix> for Fix {
    fn from_iter<I: IntoIterator<Item = Fix>>(fixes: I) -> Self {
        Self { edits: fixes.into_iter().flat_map(|fix| fix.edits).collect() }
    }
}
