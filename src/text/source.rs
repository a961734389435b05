//! A file as it was read, and places in it.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// A file as it was read.
#[derive(Debug)]
pub(crate) struct Source {
    /// Absolute, with symbolic links resolved.
    pub path: PathBuf,
    /// The path to show, with `/` between its parts.
    pub name: String,
    pub text: Arc<str>,
}

/// A range of a file's text as it was read. Unlike a span, it stays valid after edits and outside its project.
/// It is displayed as `FILE:LINE`.
#[derive(Clone)]
pub(crate) struct Location {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Location {
    /// The locations as `FILE:LINE, FILE:LINE`, in order, with each line once.
    pub fn list(locations: impl IntoIterator<Item = Self>) -> String {
        let mut locations = Vec::from_iter(locations);
        locations.sort_by(|a, b| (&a.source.name, a.range.start).cmp(&(&b.source.name, b.range.start)));
        let mut shown = Vec::new();
        for in_one_file in locations.chunk_by(|a, b| a.source.name == b.source.name) {
            // Counting on from the last location keeps a list of thousands linear.
            let (mut counted_to, mut line) = (0, 1);
            for location in in_one_file {
                line += location.line_breaks_since(counted_to);
                counted_to = location.range.start;
                shown.push(format!("{}:{line}", location.source.name));
            }
        }
        shown.dedup();
        shown.join(", ")
    }

    fn line_breaks_since(&self, offset: usize) -> usize {
        let between = self.source.text.as_bytes().get(offset..self.range.start).unwrap_or_default();
        memchr::memchr_iter(b'\n', between).count()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line_breaks_since(0) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_in_order_and_names_each_line_once() {
        let source = |name: &str| Arc::new(Source { path: name.into(), name: name.into(), text: "a\nb c\nd\n".into() });
        let (first, second) = (source("a.tf"), source("b.tf"));
        let at = |source: &Arc<Source>, offset| Location { source: source.clone(), range: offset..offset };
        let locations = [at(&second, 6), at(&first, 4), at(&first, 0), at(&first, 2)];
        assert_eq!(Location::list(locations), "a.tf:1, a.tf:2, b.tf:3");
    }
}
