//! `# tfmod-ignore: NAME` comments.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::module::File;
use crate::syntax::Node;
use crate::text::{Coverage, Span, line_start, next_line_start};

/// The ranges of one file that its comments shield from codemods.
#[derive(Default)]
pub(super) struct Ignores<'a> {
    /// By each name after a colon. No name means every codemod.
    ranges: BTreeMap<Option<&'a str>, Coverage<usize>>,
}

impl<'a> Ignores<'a> {
    pub fn of(file: &'a File) -> Self {
        if !file.text().contains("tfmod-ignore") {
            return Self::default();
        }
        let read = |&comment: &Span| {
            let words = file.text()[comment.range()].trim_start_matches(['#', '/', '*']).trim_end_matches(['*', '/']);
            let (directive, list) = words.split_once(':').unwrap_or((words, ""));
            // Each name is one word, so a reason may follow the last.
            let names = list.split(',').filter_map(|name| name.split_whitespace().next());
            let names: Vec<_> = names.map(|name| Some(name.trim_end_matches(['.', ';', ':']))).collect();
            let names = if names.is_empty() { vec![None] } else { names };
            match directive.split_whitespace().next()? {
                "tfmod-ignore" => Some((shielded(file, comment), names)),
                "tfmod-ignore-file" => Some((0..usize::MAX, names)),
                _ => None,
            }
        };
        let mut ranges = BTreeMap::<_, Vec<_>>::new();
        for (range, names) in file.tree().comments.iter().filter_map(read) {
            names.into_iter().for_each(|name| ranges.entry(name).or_default().push(range.clone()));
        }
        Self { ranges: ranges.into_iter().map(|(name, ranges)| (name, Coverage::from_iter(ranges))).collect() }
    }

    /// `names` are those of a codemod and of its presets.
    pub fn covers(&self, offset: usize, names: &[&str]) -> bool {
        let names = names.iter().copied().map(Some).chain([None]);
        names.filter_map(|name| self.ranges.get(&name)).any(|ranges| ranges.overlaps(offset..offset + 1))
    }

    /// The names that the comments over this place list.
    pub fn names_at(&self, offset: usize) -> impl Iterator<Item = &'a str> {
        self.ranges.iter().filter(move |(_, ranges)| ranges.overlaps(offset..offset + 1)).filter_map(|(name, _)| *name)
    }

    /// Only a file's range reaches this far.
    pub fn covers_file(&self, names: &[&str]) -> bool {
        self.covers(usize::MAX - 1, names)
    }
}

/// The comment's own line, or the next line of code where it stands alone, with all that starts there.
fn shielded(file: &File, comment: Span) -> Range<usize> {
    let text = file.text();
    let skip_blanks = |from: usize| text.len() - text[from..].trim_start().len();
    let mut start = skip_blanks(line_start(text, comment.start()));
    while let Some(next) = file.comments_in(comment.with(start..text.len())).first().filter(|it| it.start() == start) {
        start = skip_blanks(next.end());
    }
    let opened = file.body().path_to(comment.with(start..start)).map(Node::span).find(|span| span.start() == start);
    start..next_line_start(text, opened.map_or(start, Span::end))
}
