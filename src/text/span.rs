use std::ops::Range;

/// A file's place in its project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in one file. The limit on file size keeps offsets within `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Another range of the same file.
    pub fn with(self, range: Range<usize>) -> Self {
        Self::new(self.file, range)
    }

    /// The empty span at this one's start.
    pub fn head(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// The empty span at this one's end.
    pub fn tail(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// From this span's start to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// What lies between this span and `next`.
    pub fn gap_to(self, next: Self) -> Self {
        Self { start: self.end, end: next.start, ..self }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// Anything that has a place in a file.
pub(crate) trait Spanned {
    fn span(&self) -> Span;
}

impl Spanned for Span {
    fn span(&self) -> Span {
        *self
    }
}

impl<T: Spanned> Spanned for &T {
    fn span(&self) -> Span {
        T::span(self)
    }
}

/// Those of the `nodes` that start in a part of their file. They are in the order of that file.
pub(crate) fn starting_in<'n, T: Spanned>(nodes: &'n [T], part: &Range<usize>) -> &'n [T] {
    let first = nodes.partition_point(|node| node.span().start() < part.start);
    &nodes[first..nodes.partition_point(|node| node.span().start() < part.end)]
}
