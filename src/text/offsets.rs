use std::ops::Range;

/// Leads from a place in edited text back to the text before the edits.
#[derive(Default)]
pub(crate) struct OffsetMap {
    /// The old and the new range of each edit, in order.
    edits: Vec<(Range<usize>, Range<usize>)>,
}

impl OffsetMap {
    pub(super) fn record(&mut self, old: Range<usize>, new: Range<usize>) {
        self.edits.push((old, new));
    }

    /// A range that starts or ends in new text widens to what that text replaced.
    pub fn back(&self, range: Range<usize>) -> Range<usize> {
        let start = match self.last_starting(|start| start <= range.start) {
            Some((old, new)) if range.start < new.end => old.start,
            Some((old, new)) => old.end + (range.start - new.end),
            None => range.start,
        };
        let end = match self.last_starting(|start| start < range.end) {
            Some((old, new)) => old.end + range.end.saturating_sub(new.end),
            None => range.end,
        };
        start..end.max(start)
    }

    fn last_starting(&self, early: impl Fn(usize) -> bool) -> Option<&(Range<usize>, Range<usize>)> {
        self.edits[..self.edits.partition_point(|(_, new)| early(new.start))].last()
    }
}
