//! Merges fixes into one set of edits that do not overlap.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::edit::Anchor;
use super::{Edit, FileId, Fix, OffsetMap};

/// Where an edit goes in the output: by offset, then closers, insertions, openers, a replacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct OutputOrder {
    file: FileId,
    offset: u32,
    rank: Rank,
    nesting: i32,
    sequence: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Closer,
    Insertion,
    Opener,
    Replacement,
}

impl OutputOrder {
    fn of(edit: &Edit, sequence: i32) -> Self {
        let (rank, nesting, sequence) = match edit.anchor {
            Anchor::Closes(start) => (Rank::Closer, -start.cast_signed(), sequence),
            Anchor::Opens(end) => (Rank::Opener, -end.cast_signed(), -sequence),
            Anchor::Free if edit.span.is_empty() => (Rank::Insertion, 0, sequence),
            Anchor::Free => (Rank::Replacement, 0, sequence),
        };
        Self { file: edit.span.file, offset: edit.span.start() as u32, rank, nesting, sequence }
    }

    fn first_at(file: FileId, offset: usize) -> Self {
        Self { file, offset: offset as u32, rank: Rank::Closer, nesting: i32::MIN, sequence: i32::MIN }
    }
}

#[derive(Default)]
pub(crate) struct EditSet {
    /// Edits mostly come in order, which leaves the nodes of the map half empty, so they hold only pointers.
    edits: BTreeMap<OutputOrder, Box<Edit>>,
    committed: rustc_hash::FxHashSet<Vec<Edit>>,
    sequence: i32,
}

impl EditSet {
    /// Adds the whole fix, or nothing where it overlaps an earlier one. What an earlier fix
    /// already does, be it the whole fix or one of its plain edits, is done once.
    pub fn commit(&mut self, fix: &Fix) -> bool {
        // Plain edits are found among those that are there. Only the halves of a wrapper need the whole fix to compare.
        let wraps = fix.edits.iter().any(|edit| edit.anchor != Anchor::Free);
        if wraps && self.committed.contains(&fix.edits) {
            return true;
        }
        let mut added = SmallVec::<[OutputOrder; 4]>::new();
        for edit in &fix.edits {
            let is_last = self.ends_before(edit);
            if !is_last && edit.anchor == Anchor::Free && self.holds(edit, &added) {
                continue;
            }
            if !is_last && self.overlaps(edit) {
                for place in added {
                    self.edits.remove(&place);
                }
                return false;
            }
            self.sequence += 1;
            let place = OutputOrder::of(edit, self.sequence);
            self.edits.insert(place, Box::new(self.completed(edit)));
            added.push(place);
        }
        if wraps {
            self.committed.insert(fix.edits.clone());
        }
        true
    }

    /// Only the innermost wrapper can borrow a node's parentheses.
    fn completed(&self, edit: &Edit) -> Edit {
        let is_outer = || self.starting_with(edit).any(|(_, other)| other.anchor == edit.anchor);
        let text = match edit.anchor {
            Anchor::Opens(_) if edit.borrows_parenthesis && is_outer() => format!("{}(", edit.text),
            Anchor::Closes(_) if edit.borrows_parenthesis && is_outer() => format!("){}", edit.text),
            _ => edit.text.clone(),
        };
        Edit { text, ..*edit }
    }

    fn starting_with(&self, edit: &Edit) -> impl Iterator<Item = (&OutputOrder, &Edit)> {
        let (file, start) = (edit.span.file, edit.span.start());
        let found = self.edits.range(OutputOrder::first_at(file, start)..OutputOrder::first_at(file, start + 1));
        found.map(|(place, edit)| (place, &**edit))
    }

    fn holds(&self, edit: &Edit, own: &[OutputOrder]) -> bool {
        // One fix may mean to insert the same text twice.
        let repeats = |place: &OutputOrder| edit.span.is_empty() && own.contains(place);
        self.starting_with(edit).any(|(place, other)| other == edit && !repeats(place))
    }

    /// Most edits come in order, and then need no search.
    fn ends_before(&self, edit: &Edit) -> bool {
        let start = (edit.span.file, edit.span.start());
        self.edits.last_key_value().is_none_or(|(_, last)| (last.span.file, last.span.end()) < start)
    }

    fn overlaps(&self, edit: &Edit) -> bool {
        // The set has no overlaps, so only the last edit that starts before this one's end can reach it.
        let bound = OutputOrder::first_at(edit.span.file, edit.span.end());
        self.edits
            .range(..bound)
            .next_back()
            .is_some_and(|(_, other)| other.span.file == edit.span.file && other.span.end() > edit.span.start())
    }

    /// The edits of each file, in order.
    pub fn into_files(self) -> Vec<FileEdits> {
        let mut files: Vec<FileEdits> = Vec::new();
        for edit in self.edits.into_values().map(|edit| *edit) {
            match files.last_mut() {
                Some(last) if last.file == edit.span.file => last.edits.push(edit),
                _ => files.push(FileEdits { file: edit.span.file, edits: vec![edit] }),
            }
        }
        files
    }
}

pub(crate) struct FileEdits {
    pub file: FileId,
    edits: Vec<Edit>,
}

impl FileEdits {
    /// Puts a blank where an edit would join two words, across a boundary.
    pub fn keep_apart(&mut self, text: &str, in_word: fn(char) -> bool, is_boundary: impl Fn(usize) -> bool) {
        let join =
            |left: &str, right: &str, at| left.ends_with(in_word) && right.starts_with(in_word) && is_boundary(at);
        for index in 0..self.edits.len() {
            let (earlier, [edit, later @ ..]) = self.edits.split_at_mut(index) else { continue };
            let (start, end) = (edit.span.start(), edit.span.end());
            let touching = earlier.last().filter(|edit| edit.span.end() == start);
            let previous = touching.map_or(&text[..start], |edit| &edit.text);
            let next = later.first().filter(|edit| edit.span.start() == end).map_or(&text[end..], |edit| &edit.text);
            if edit.text.is_empty() && (join(previous, next, start) || join(previous, next, end)) {
                edit.text.push(' ');
            }
            if touching.is_none() && join(previous, &edit.text, start) {
                edit.text.insert(0, ' ');
            }
            if start < end && join(&edit.text, next, end) {
                edit.text.push(' ');
            }
        }
    }

    pub fn apply(&self, text: &str) -> (String, OffsetMap) {
        let mut output = String::with_capacity(text.len() + text.len() / 8);
        let mut offsets = OffsetMap::with_capacity(self.edits.len());
        let mut copied = 0;
        for edit in &self.edits {
            output.push_str(&text[copied..edit.span.start()]);
            offsets.record(edit.span.range(), output.len()..output.len() + edit.text.len());
            output.push_str(&edit.text);
            copied = edit.span.end();
        }
        output.push_str(&text[copied..]);
        (output, offsets)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::Span;

    fn span(start: usize, end: usize) -> Span {
        Span::new(FileId(0), start..end)
    }

    fn result(set: EditSet, text: &str) -> String {
        set.into_files().first().map_or(text.to_owned(), |edits| edits.apply(text).0)
    }

    #[test]
    fn wrappers_nest_by_extent_and_then_by_order() {
        let mut set = EditSet::default();
        assert!(set.commit(&Fix::wrap(span(0, 5), "f(", ")")));
        assert!(set.commit(&Fix::wrap(span(0, 5), "g[", "]")));
        assert!(set.commit(&Fix::wrap(span(0, 1), "<", ">")));
        assert!(set.commit(&Fix::replace(span(4, 5), "c")));
        assert_eq!(result(set, "a / b"), "g[f(<a> / c)]");
    }

    #[test]
    fn only_the_innermost_call_borrows_parentheses() {
        let mut set = EditSet::default();
        assert!(set.commit(&Fix::call(span(0, 3), "floor", "")));
        assert!(set.commit(&Fix::call(span(0, 3), "tobool(lower", ")")));
        assert_eq!(result(set, "(a)"), "tobool(lower(floor(a)))");
    }

    #[test]
    fn a_fix_that_overlaps_leaves_no_trace() {
        let mut set = EditSet::default();
        assert!(set.commit(&Fix::replace(span(2, 5), "X")));
        assert!(!set.commit(&Fix::replace(span(0, 1), "Y").and(Fix::replace(span(3, 3), "Z"))));
        assert!(set.commit(&Fix::replace(span(2, 5), "X")));
        assert_eq!(result(set, "0123456"), "01X56");
    }

    #[test]
    fn words_stay_apart_only_at_a_boundary() {
        for (new, boundaries, expected) in [
            ("X", [1, 2], "a X b"),
            ("X", [1, 9], "a Xb"),
            ("X", [0, 3], "aXb"),
            ("", [1, 9], "a b"),
            ("", [2, 9], "a b"),
            ("", [0, 3], "ab"),
        ] {
            let mut set = EditSet::default();
            assert!(set.commit(&Fix::replace(span(1, 2), new)));
            let mut edits = set.into_files().remove(0);
            edits.keep_apart("a?b", char::is_alphabetic, |at| boundaries.contains(&at));
            assert_eq!(edits.apply("a?b").0, expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn merging_agrees_with_a_pairwise_model(
            fixes in prop::collection::vec(prop::collection::vec((0..20usize, 0..4usize), 1..3), 0..12)
        ) {
            let text = "abcdefghijklmnopqrstuvwxyz";
            let clash = |a: &(usize, usize, String), b: &(usize, usize, String)| a.0 < b.1 && b.0 < a.1;
            let mut set = EditSet::default();
            let mut kept: Vec<(usize, usize, String)> = Vec::new();
            for (n, ranges) in fixes.iter().enumerate() {
                let mut trial = kept.clone();
                let mut fix = Fix::default();
                let mut fits = true;
                for (m, &(start, len)) in ranges.iter().enumerate() {
                    let edit = (start, start + len, format!("<{n}.{m}>"));
                    fits &= !trial.iter().any(|other| clash(other, &edit));
                    fix.add(Fix::replace(span(edit.0, edit.1), &edit.2));
                    trial.push(edit);
                }
                prop_assert_eq!(set.commit(&fix), fits);
                if fits {
                    kept = trial;
                }
            }
            kept.sort_by_key(|edit| (edit.0, edit.1));
            let mut expected = text.to_owned();
            for (start, end, new) in kept.iter().rev() {
                expected.replace_range(start..end, new);
            }
            prop_assert_eq!(result(set, text), expected);
        }
    }
}
