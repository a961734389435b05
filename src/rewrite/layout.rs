//! Keeps a file that `terraform fmt` accepted in that form.
//!
//! Every release of `terraform fmt` agrees on indentation, on the blanks between tokens and on the
//! column of `=`, so those decide whether a file was formatted. They differ on the column of
//! comments and on the inside of strings, which are therefore left alone on untouched lines.

use std::cell::LazyCell;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::tokens::{self, Line, Token, TokenKind};
use crate::module::{File, pieces_of};
use crate::syntax::{self, Tree};
use crate::text::{Fix, Span, length_of_run, line_end, starting_in};

/// The old text is checked in parts of this size, as the first wrong blank ends the check.
const CHECKED_BYTES: usize = 1 << 10;

/// The blanks that an edited file needs, if it was formatted when it was read.
pub(crate) fn keep_formatted(file: &File) -> Fix {
    let pieces = file.pieces();
    if pieces.len() == 1 {
        // Most edits leave their blocks in order, and then the rest of the file does not matter.
        let now = misaligned(file.text(), file.tree(), file.edited_pieces());
        if now.is_empty() {
            return Fix::default();
        }
        let against = |old_tree: &Tree<'_>| blanks_needed(file.span(), now, file.tree(), &file.source.text, old_tree);
        return file.with_original_tree(against).unwrap_or_default();
    }
    let in_piece = |piece: Range<usize>| {
        let (arena, text) = (syntax::Arena::new(), &file.text()[piece.clone()]);
        let old_text = file.source.text.get(file.original_range(piece.clone()))?;
        let tree = syntax::parse(&arena, file.id, text, file.tree().reading).ok()?;
        let now = misaligned(text, &tree, vec![tree.body.span.range()]);
        if now.is_empty() {
            return None;
        }
        let old_tree = syntax::parse(&arena, file.id, old_text, tree.reading).ok()?;
        Some(blanks_needed(Span::new(file.id, piece), now, &tree, old_text, &old_tree))
    };
    pieces.into_par_iter().filter_map(in_piece).collect::<Vec<_>>().into_iter().collect()
}

/// The layouts of those `parts` of a text that `terraform fmt` would change.
fn misaligned<'t>(text: &'t str, tree: &Tree<'_>, parts: Vec<Range<usize>>) -> Vec<Layout<'t>> {
    let layout_of = |part| Layout::of(text, tree, part, LongStrings::StandApart);
    let mut layouts: Vec<Layout<'t>> = parts.into_iter().map(layout_of).collect();
    // Only the rest of the text shows which rule holds for a string that runs over lines.
    if layouts.iter().any(Layout::has_long_string) {
        layouts = vec![layout_of(0..text.len())];
    }
    layouts.retain(|layout| !layout.wrong_gaps.is_empty());
    layouts
}

/// The text whose parts are laid out as `now`, and its `tree`, stand at `place` in their file, where `old_text` stood.
fn blanks_needed(place: Span, now: Vec<Layout<'_>>, tree: &Tree<'_>, old_text: &str, old_tree: &Tree<'_>) -> Fix {
    let mut fix = Fix::default();
    let Some(before) = Formatting::of(old_text, old_tree) else { return fix };
    let old_lines = LazyCell::new(|| old_text.lines().collect::<FxHashSet<&str>>());
    for mut layout in now {
        // A string that still runs over lines keeps the rule that its file followed.
        if before.long_strings != layout.long_strings {
            layout = Layout::of(layout.text, tree, layout.part, before.long_strings);
        }
        let touched = LazyCell::new(|| layout.touched_lines(&old_lines));
        let is_wanted = |gap: &&Gap| {
            before.are_comments_aligned || gap.comment_run.clone().is_none_or(|run| touched[run].contains(&true))
        };
        for gap in layout.wrong_gaps.iter().filter(is_wanted) {
            let blanks = place.with(place.start() + gap.range.start..place.start() + gap.range.end);
            fix.add(Fix::replace(blanks, " ".repeat(gap.width)));
        }
    }
    fix
}

/// Whether `terraform fmt` would have left the file alone when it was read.
pub(crate) fn was_formatted(file: &File) -> bool {
    let is_formatted = |tree: &Tree<'_>| Formatting::with(LongStrings::StandApart, &file.source.text, tree).is_ok();
    file.with_original_tree(is_formatted).unwrap_or(false)
}

/// What a formatted text shows of the release of `terraform fmt` that it follows.
struct Formatting {
    long_strings: LongStrings,
    are_comments_aligned: bool,
}

impl Formatting {
    /// `None` where no release would leave the text alone.
    fn of(text: &str, tree: &Tree<'_>) -> Option<Self> {
        match Self::with(LongStrings::StandApart, text, tree) {
            Err(wrong_part) if wrong_part.has_long_string() => Self::with(LongStrings::Align, text, tree).ok(),
            formatting => formatting.ok(),
        }
    }

    /// The error is the first part that is not formatted.
    fn with<'t>(long_strings: LongStrings, text: &'t str, tree: &Tree<'_>) -> Result<Self, Box<Layout<'t>>> {
        let mut are_comments_aligned = true;
        for part in pieces_of(text, &tree.body, CHECKED_BYTES) {
            let layout = Layout::of(text, tree, part, long_strings);
            if layout.wrong_gaps.iter().any(|gap| gap.comment_run.is_none()) {
                return Err(Box::new(layout));
            }
            are_comments_aligned &= layout.wrong_gaps.is_empty();
        }
        Ok(Self { long_strings, are_comments_aligned })
    }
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

/// Where `terraform fmt` puts the tokens in one part of a text.
struct Layout<'a> {
    long_strings: LongStrings,
    text: &'a str,
    part: Range<usize>,
    tokens: Vec<Token>,
    lines: Vec<Line>,
    /// The spaces that belong before each token.
    spaces: Vec<usize>,
    wrong_gaps: Vec<Gap>,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, tree: &Tree<'_>, part: Range<usize>, long_strings: LongStrings) -> Self {
        let (tokens, lines) = tokens::split(text, tree, part.clone());
        let spaces = vec![0; tokens.len()];
        let mut layout = Self { long_strings, text, part, tokens, lines, spaces, wrong_gaps: Vec::new() };
        layout.space_and_indent();
        layout.align(Self::equals_sign);
        let has_comments = !starting_in(&tree.comments, &layout.part).is_empty();
        let comment_runs = if has_comments { layout.align(Self::end_comment) } else { Vec::new() };
        layout.find_wrong_gaps(&comment_runs);
        layout
    }

    fn has_long_string(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == TokenKind::LongString)
    }

    /// For each line, whether an edit has changed it, or its code must move.
    fn touched_lines(&self, old_lines: &FxHashSet<&str>) -> Vec<bool> {
        let is_new = |line: &Line| !old_lines.contains(&self.text[line.start..line_end(self.text, line.start)]);
        let mut touched: Vec<bool> = self.lines.iter().map(is_new).collect();
        for gap in self.wrong_gaps.iter().filter(|gap| gap.comment_run.is_none()) {
            touched[gap.line] = true;
        }
        touched
    }

    fn find_wrong_gaps(&mut self, comment_runs: &[Range<usize>]) {
        for (number, line) in self.lines.iter().enumerate() {
            let mut start = line.start;
            for index in line.tokens.clone() {
                let (range, width) = (start..self.tokens[index].range.start, self.spaces[index]);
                start = self.tokens[index].range.end;
                if range.len() == width && length_of_run(&self.text.as_bytes()[range.start..], *b" ") == width {
                    continue;
                }
                let next_run = comment_runs.get(comment_runs.partition_point(|run| run.end <= number));
                let comment_run = next_run.filter(|run| run.contains(&number) && index + 1 == line.tokens.end).cloned();
                self.wrong_gaps.push(Gap { line: number, range, width, comment_run });
            }
        }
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
                let is_in = before == Some(TokenKind::Word) && &self.text.as_bytes()[left.range.clone()] == b"in";
                let spaced = is_spaced(before, left.kind, self.tokens[index].kind);
                self.spaces[index] = usize::from(spaced || (is_in && self.tokens[index].kind != TokenKind::Open(b'(')));
            }
        }
    }

    /// The `=` of a line that holds its whole value.
    fn equals_sign(&self, line: &Line) -> Option<usize> {
        let index = line.tokens.clone().skip(1).find(|&index| self.tokens[index].kind == TokenKind::Equals)?;
        let value = &self.tokens[index..line.tokens.end];
        let breaks =
            |token: &Token| self.long_strings == LongStrings::StandApart && token.kind == TokenKind::LongString;
        (net_brackets(value) == 0 && !value.iter().any(breaks)).then_some(index)
    }

    fn end_comment(&self, line: &Line) -> Option<usize> {
        line.tokens.clone().skip(1).next_back().filter(|&index| {
            self.tokens[index].kind == TokenKind::Comment
                && !self.text[self.tokens[index].range.clone()].starts_with("/*")
        })
    }

    /// Puts the chosen token of adjacent lines in one column, and returns those runs of lines.
    fn align(&mut self, choose: impl Fn(&Self, &Line) -> Option<usize>) -> Vec<Range<usize>> {
        let is_ascii = self.text[self.part.clone()].is_ascii();
        let characters = |range: Range<usize>| if is_ascii { range.len() } else { self.text[range].chars().count() };
        let width = |index: usize| self.spaces[index] + characters(self.tokens[index].range.clone());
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
