//! `# tfmod-ignore: NAME` comments.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::module::File;
use crate::syntax::Node;
use crate::text::{Coverage, Span, line_start, next_line_start};

const KEYWORD: &str = "tfmod-ignore";

/// The codemods that a comment names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Against<'a> {
    All,
    Named(&'a str),
    /// It has another form, or names no codemod that this run knows.
    Nothing,
}

/// The ranges of one file that its comments close to codemods.
#[derive(Default)]
pub(super) struct Ignores<'a>(BTreeMap<Against<'a>, Coverage<usize>>);

impl<'a> Ignores<'a> {
    pub fn of(file: &'a File, is_codemod: impl Fn(&str) -> bool) -> Self {
        let mut ranges = BTreeMap::<_, Vec<_>>::new();
        for comment in file.comments_for_tfmod() {
            for rest in after_keyword(&file.text()[comment.range()]) {
                let (range, rest) = match rest.strip_prefix("-file") {
                    Some(rest) => (0..usize::MAX, rest),
                    None => (covered_code(file, comment), rest),
                };
                for against in read(rest, &is_codemod) {
                    ranges.entry(against).or_default().push(range.clone());
                }
            }
        }
        Self(ranges.into_iter().map(|(against, ranges)| (against, Coverage::from_iter(ranges))).collect())
    }

    /// `names` are those of a codemod and of its presets.
    pub fn covers(&self, range: Range<usize>, names: &[&str]) -> bool {
        let against = names.iter().copied().map(Against::Named).chain([Against::All]);
        against.filter_map(|against| self.0.get(&against)).any(|ranges| touches(ranges, &range))
    }

    /// Only a file's range reaches this far.
    pub fn covers_file(&self, names: &[&str]) -> bool {
        self.covers(usize::MAX - 1..usize::MAX, names)
    }

    /// The names that the comments over this range list.
    pub fn names_over(&self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter_map(move |(against, ranges)| match against {
            Against::Named(name) if touches(ranges, &range) => Some(*name),
            _ => None,
        })
    }

    /// A comment was meant for this range, and covers nothing.
    pub fn fails_over(&self, range: Range<usize>) -> bool {
        self.0.get(&Against::Nothing).is_some_and(|ranges| touches(ranges, &range))
    }
}

/// An insertion touches the text that follows it.
fn touches(ranges: &Coverage<usize>, range: &Range<usize>) -> bool {
    ranges.overlaps(range.start..range.end.max(range.start + 1))
}

/// The keyword opens a line of a comment, or follows a second `#` in it.
fn after_keyword(comment: &str) -> impl Iterator<Item = &str> {
    let is_decoration = |c: char| c.is_whitespace() || matches!(c, '/' | '*');
    comment.split(['\n', '#']).filter_map(move |part| part.trim_matches(is_decoration).strip_prefix(KEYWORD))
}

/// Names follow a colon, and a reason may follow them or the keyword.
fn read<'a>(rest: &'a str, is_codemod: impl Fn(&str) -> bool) -> Vec<Against<'a>> {
    let Some(list) = rest.trim_start().strip_prefix(':') else {
        let has_other_form = rest.starts_with(|c: char| !c.is_whitespace());
        return vec![if has_other_form { Against::Nothing } else { Against::All }];
    };
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let mut names = Vec::new();
    for entry in list.split(',') {
        let mut words = entry.split(|c| !is_in_name(c)).filter(|word| !word.is_empty() && *word != "and");
        names.extend(words.next());
        names.extend(words.take_while(|word| is_codemod(word)));
    }
    let whole = match names.iter().any(|name| is_codemod(name)) {
        true => None,
        false if names.is_empty() => Some(Against::All),
        false => Some(Against::Nothing),
    };
    names.into_iter().map(Against::Named).chain(whole).collect()
}

/// The comment's own line, or the next line of code where it stands alone, with all that starts there.
fn covered_code(file: &File, comment: Span) -> Range<usize> {
    let text = file.text();
    let skip_blanks = |from: usize| text.len() - text[from..].trim_start().len();
    let mut start = skip_blanks(line_start(text, comment.start()));
    while let Some(next) =
        file.comments_in(comment.with(start..text.len())).first().filter(|next| next.start() == start)
    {
        start = skip_blanks(next.end());
    }
    let opened = file.body().path_to(comment.with(start..start)).map(Node::span).find(|span| span.start() == start);
    start..next_line_start(text, opened.map_or(start, Span::end))
}
