use super::{Span, Spanned};

/// What inserted text leans on, which orders insertions at one offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Anchor {
    /// Ends a wrapper round the range that starts at this offset.
    Closes(u32),
    Free,
    /// Starts a wrapper round the range that ends at this offset.
    Opens(u32),
}

/// The replacement of one range of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
    pub(super) anchor: Anchor,
    /// Half of a wrapper that leaves out its parenthesis, as the node has its own.
    pub(super) borrows_parenthesis: bool,
    /// Its text repeats a secret, or a value from a variable file, a plan or a state.
    pub(super) is_private: bool,
}

impl Edit {
    fn new(span: Span, text: String, anchor: Anchor) -> Self {
        Self { span, text, anchor, borrows_parenthesis: false, is_private: false }
    }
}

/// Edits that apply whole or not at all. They may span files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fix {
    pub edits: Vec<Edit>,
}

impl Fix {
    pub fn replace(node: impl Spanned, text: impl Into<String>) -> Self {
        Self { edits: vec![Edit::new(node.span(), text.into(), Anchor::Free)] }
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
        let open = Edit::new(span.head(), open.into(), Anchor::Opens(span.end() as u32));
        let close = Edit::new(span.tail(), close.into(), Anchor::Closes(span.start() as u32));
        Self { edits: vec![open, close] }
    }

    /// Makes a call of a node in parentheses. Round another wrapper, it gets parentheses of its own.
    pub fn call(node: impl Spanned, before: &str, after: &str) -> Self {
        let mut fix = Self::wrap(node, before, after);
        fix.edits.iter_mut().for_each(|edit| edit.borrows_parenthesis = true);
        fix
    }

    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.add(other);
        self
    }

    /// Keeps the new text out of the reports that CI uploads. It is written to the files all the same.
    #[must_use]
    pub fn private(mut self) -> Self {
        for edit in &mut self.edits {
            edit.is_private = true;
        }
        self
    }

    pub fn is_private(&self) -> bool {
        self.edits.iter().any(|edit| edit.is_private)
    }

    pub fn add(&mut self, other: Self) {
        if self.edits.is_empty() { *self = other } else { self.edits.extend(other.edits) }
    }

    /// Starts each edit no earlier than the last one ends, for removals that take the same blank line.
    #[must_use]
    pub fn untangled(mut self) -> Self {
        self.edits.sort_by_key(|edit| edit.span);
        for in_one_file in self.edits.chunk_by_mut(|a, b| a.span.file == b.span.file) {
            let mut done = 0;
            for Edit { span, .. } in in_one_file {
                *span = span.with(span.start().max(done)..span.end().max(done));
                done = span.end();
            }
        }
        self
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
