//! Keeps a file that `terraform fmt` accepted in that form.
//!
//! Every release of `terraform fmt` agrees on indentation, on the blanks between tokens and on the
//! column of `=`, so those decide whether a file was formatted. They differ on the column of
//! comments and on the inside of strings, which are therefore left alone on untouched lines.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::tokens::{self, Line, Token, TokenKind};
use crate::module::File;
use crate::syntax::{self, Tree};
use crate::text::{Fix, Span, line_end};

/// The blanks that an edited file needs, if it was formatted when it was read.
pub(crate) fn keep_formatted(file: &File) -> Fix {
    let pieces = file.pieces();
    if pieces.len() == 1 {
        // Most edits leave their blocks in order, and then the rest of the file does not matter.
        let needs_blanks = |part| {
            let layout = Layout::of_part(file.text(), file.tree(), part, LongStrings::StandApart);
            layout.wrong_gaps().next().is_some() || layout.tokens.iter().any(|token| layout.is_long_string(token))
        };
        let edited = file.edited_pieces();
        if edited != pieces && !edited.into_iter().any(needs_blanks) {
            return Fix::default();
        }
        let Some(now) = misaligned(file.text(), file.tree()) else { return Fix::default() };
        let against = |old_tree: &Tree<'_>| blanks_needed(file.span(), now, file.tree(), &file.source.text, old_tree);
        return file.with_original_tree(against).unwrap_or_default();
    }
    let in_piece = |piece: Range<usize>| {
        let (arena, text) = (syntax::Arena::new(), &file.text()[piece.clone()]);
        let old_text = file.source.text.get(file.original_range(piece.clone()))?;
        let tree = syntax::parse(&arena, file.id, text, file.tree().reading).ok()?;
        let now = misaligned(text, &tree)?;
        let old_tree = syntax::parse(&arena, file.id, old_text, tree.reading).ok()?;
        Some(blanks_needed(Span::new(file.id, piece), now, &tree, old_text, &old_tree))
    };
    pieces.into_par_iter().filter_map(in_piece).collect::<Vec<_>>().into_iter().collect()
}

/// The layout of a text that `terraform fmt` would change.
fn misaligned<'t>(text: &'t str, tree: &Tree<'_>) -> Option<Layout<'t>> {
    let layout = Layout::of(text, tree, LongStrings::StandApart);
    let has_wrong_gap = layout.wrong_gaps().next().is_some();
    has_wrong_gap.then_some(layout)
}

/// The text that is laid out as `now`, and its `tree`, stand at `place` in their file, where `old_text` stood.
fn blanks_needed(place: Span, now: Layout<'_>, tree: &Tree<'_>, old_text: &str, old_tree: &Tree<'_>) -> Fix {
    let is_formatted = |layout: &Layout<'_>| layout.wrong_gaps().all(|gap| gap.comment_run.is_some());
    let mut before = Layout::of(old_text, old_tree, LongStrings::StandApart);
    if !is_formatted(&before) && before.tokens.iter().any(|token| before.is_long_string(token)) {
        before = Layout::of(old_text, old_tree, LongStrings::Align);
    }
    if !is_formatted(&before) {
        return Fix::default();
    }
    // A string that still runs over lines keeps the rule that its file followed.
    let now = match before.long_strings {
        LongStrings::StandApart => now,
        LongStrings::Align => Layout::of(now.text, tree, LongStrings::Align),
    };
    let comments_were_aligned = before.wrong_gaps().next().is_none();
    let old_lines: FxHashSet<&str> = old_text.lines().collect();
    let mut touched: Vec<bool> = now.lines.iter().map(|line| !old_lines.contains(now.line_text(line))).collect();
    for gap in now.wrong_gaps().filter(|gap| gap.comment_run.is_none()) {
        touched[gap.line] = true;
    }
    let wanted =
        |gap: &Gap| comments_were_aligned || gap.comment_run.clone().is_none_or(|run| touched[run].contains(&true));
    now.wrong_gaps()
        .filter(wanted)
        .map(|gap| {
            Fix::replace(
                place.with(place.start() + gap.range.start..place.start() + gap.range.end),
                " ".repeat(gap.width),
            )
        })
        .collect()
}

/// Whether `terraform fmt` would have left the file alone when it was read.
pub(crate) fn was_formatted(file: &File) -> bool {
    let is_formatted = |tree: &Tree<'_>| {
        Layout::of(&file.source.text, tree, LongStrings::StandApart).wrong_gaps().all(|gap| gap.comment_run.is_some())
    };
    file.with_original_tree(is_formatted).unwrap_or(false)
}

/// The blanks before a token, and how many spaces they should be.
struct Gap {
    line: usize,
    range: Range<usize>,
    width: usize,
    /// Before a comment at the end of a line: the lines whose comments share its column.
    comment_run: Option<Range<usize>>,
}

/// Where the `=` goes before a quoted string that runs over lines. 0.11 lined it up with its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LongStrings {
    StandApart,
    Align,
}

struct Layout<'a> {
    long_strings: LongStrings,
    text: &'a str,
    tokens: Vec<Token>,
    lines: Vec<Line>,
    /// The spaces that belong before each token.
    spaces: Vec<usize>,
    comment_runs: Vec<Option<Range<usize>>>,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, tree: &Tree<'_>, long_strings: LongStrings) -> Self {
        Self::of_part(text, tree, 0..text.len(), long_strings)
    }

    fn of_part(text: &'a str, tree: &Tree<'_>, part: Range<usize>, long_strings: LongStrings) -> Self {
        let (tokens, lines) = tokens::split(text, tree, part);
        let (spaces, comment_runs) = (vec![0; tokens.len()], vec![None; lines.len()]);
        let mut layout = Self { long_strings, text, tokens, lines, spaces, comment_runs };
        layout.space_and_indent();
        layout.align(Self::equals_sign);
        for run in layout.align(Self::end_comment) {
            layout.comment_runs[run.clone()].fill(Some(run));
        }
        layout
    }

    fn is_long_string(&self, token: &Token) -> bool {
        token.kind == TokenKind::String && self.text[token.range.clone()].contains('\n')
    }

    fn line_text(&self, line: &Line) -> &'a str {
        &self.text[line.start..line_end(self.text, line.start)]
    }

    fn wrong_gaps(&self) -> impl Iterator<Item = Gap> {
        self.lines.iter().enumerate().flat_map(move |(number, line)| {
            line.tokens.clone().filter_map(move |index| {
                let start = if index == line.tokens.start { line.start } else { self.tokens[index - 1].range.end };
                let (range, width) = (start..self.tokens[index].range.start, self.spaces[index]);
                if range.len() == width && self.text[range.clone()].bytes().all(|byte| byte == b' ') {
                    return None;
                }
                let comment_run = if index + 1 == line.tokens.end { self.comment_runs[number].clone() } else { None };
                Some(Gap { line: number, range, width, comment_run })
            })
        })
    }

    fn space_and_indent(&mut self) {
        // A line that opens several brackets indents once, until all of them close.
        let mut levels: Vec<isize> = Vec::new();
        for line in self.lines.iter().filter(|line| !line.tokens.is_empty()) {
            let tokens = &self.tokens[line.tokens.clone()];
            let mut net = net_brackets(tokens);
            while net < 0
                && let Some(open) = levels.pop()
            {
                net += open;
                if net > 0 {
                    levels.push(std::mem::take(&mut net));
                }
            }
            self.spaces[line.tokens.start] = 2 * levels.len();
            if net > 0 {
                levels.push(net);
            }
            for index in line.tokens.start + 1..line.tokens.end {
                let before = (index > line.tokens.start + 1).then(|| self.tokens[index - 2].kind);
                let left = &self.tokens[index - 1];
                let is_in = &self.text[left.range.clone()] == "in" && before == Some(TokenKind::Word);
                let spaced = is_spaced(before, left.kind, self.tokens[index].kind);
                self.spaces[index] = usize::from(spaced || (is_in && self.tokens[index].kind != TokenKind::Open(b'(')));
            }
        }
    }

    /// The `=` of a line that holds its whole value.
    fn equals_sign(&self, line: &Line) -> Option<usize> {
        let index = line.tokens.clone().skip(1).find(|&index| self.tokens[index].kind == TokenKind::Equals)?;
        let value = &self.tokens[index..line.tokens.end];
        let breaks = |token: &Token| self.long_strings == LongStrings::StandApart && self.is_long_string(token);
        (net_brackets(value) == 0 && !value.iter().any(breaks)).then_some(index)
    }

    fn end_comment(&self, line: &Line) -> Option<usize> {
        line.tokens.clone().skip(1).next_back().filter(|&index| {
            self.tokens[index].kind == TokenKind::Comment
                && !self.text[self.tokens[index].range.clone()].starts_with("/*")
        })
    }

    /// Puts the chosen token of adjacent lines in one column, and returns those runs of lines.
    fn align(&mut self, choose: fn(&Self, &Line) -> Option<usize>) -> Vec<Range<usize>> {
        let width = |index: usize| self.spaces[index] + self.text[self.tokens[index].range.clone()].chars().count();
        let cell =
            |line: &Line| choose(self, line).map(|index| (index, (line.tokens.start..index).map(width).sum::<usize>()));
        let cells: Vec<Option<(usize, usize)>> = self.lines.iter().map(cell).collect();
        let (mut runs, mut first) = (Vec::new(), 0);
        for run in cells.chunk_by(|a, b| a.is_some() == b.is_some()) {
            if let Some(widest) = run.iter().flatten().map(|&(_, width)| width).max() {
                run.iter().flatten().for_each(|&(index, width)| self.spaces[index] = widest - width + 1);
                runs.push(first..first + run.len());
            }
            first += run.len();
        }
        runs
    }
}

fn net_brackets(tokens: &[Token]) -> isize {
    let step = |token: &Token| match token.kind {
        TokenKind::Open(_) => 1,
        TokenKind::Close(_) => -1,
        _ => 0,
    };
    tokens.iter().map(step).sum()
}

/// Whether a space parts `left` from `right`. `before` is the token before `left`.
fn is_spaced(before: Option<TokenKind>, left: TokenKind, right: TokenKind) -> bool {
    use TokenKind::{Bang, Close, Comma, Dot, Ellipsis, Equals, Minus, Number, Open, Operator, Word};
    match (left, right) {
        (Word, Open(b'(')) | (Dot, _) | (_, Dot | Comma | Ellipsis) => false,
        (Comma, _) => true,
        (Word | Number | Close(_), Open(b'[')) | (Bang, _) => false,
        (Minus, _) => !matches!(before, None | Some(Open(_) | Equals | Comma | Operator | Minus | Bang)),
        (Open(b'{'), Close(b'}')) => false,
        (Open(b'{'), _) | (_, Close(b'}')) => true,
        (Open(_), _) | (_, Close(_)) => false,
        _ => true,
    }
}
