//! The parser's state, and the scanning of blanks, comments and words.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::error::Problem;
use super::literal::is_word_character;
use super::{Arena, Expr, ExprKind, FileSummary, Item, MAX_NESTING, ParseError, Part, Reading, Step, Traversal};
use crate::text::{FileId, Span, ascii_word_length, length_of_run, line_end};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// The nodes of the sequences that are being read, innermost last. A finished sequence moves to
/// the arena, where it takes just the room that it needs.
pub(super) struct Open<T>(Vec<T>);

impl<T> Open<T> {
    pub fn mark(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn push(&mut self, node: T) -> &T {
        self.0.push_mut(node)
    }

    /// Drops the nodes that were pushed since `mark`.
    pub fn truncate(&mut self, mark: usize) {
        self.0.truncate(mark);
    }

    /// The nodes that were pushed since `mark`.
    #[inline]
    pub fn close<'a>(&mut self, mark: usize, arena: &'a Arena) -> &'a [T] {
        if mark == self.0.len() { &[] } else { arena.alloc_slice_fill_iter(self.0.drain(mark..)) }
    }
}

/// What a line break does to an expression. It ends one in a body, but not between brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineBreak {
    Ends,
    IsBlank,
}

pub(super) struct Parser<'a> {
    pub arena: &'a Arena,
    file: FileId,
    pub text: &'a str,
    pub at: usize,
    pub reading: Reading,
    pub readings_part_at: Option<usize>,
    pub comments: Vec<Span>,
    pub traversals: Vec<Traversal<'a>>,
    pub summary: FileSummary,
    pub open_items: Open<Item<'a>>,
    pub open_exprs: Open<Expr<'a>>,
    pub open_steps: Open<Step<'a>>,
    pub open_parts: Open<Part<'a>>,
    pub line_break: LineBreak,
    pub in_interpolation: bool,
    depth: usize,
    /// The longest run of operators in the expression being read, which bounds the tree's height.
    pub operators: usize,
    /// The braces that hold no expression or directive, by their start and the end of the text round them.
    pub failed_braces: FxHashMap<(usize, usize), ParseError>,
    /// The bytes that have been read twice. They are limited, so that many mistakes cannot take quadratic time.
    retried: usize,
    retry_budget: usize,
}

impl<'a> Parser<'a> {
    pub fn new(arena: &'a Arena, file: FileId, text: &'a str, reading: Reading) -> Self {
        Self {
            arena,
            file,
            text,
            at: text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(),
            reading,
            readings_part_at: None,
            comments: Vec::with_capacity(text.len() / 128),
            traversals: Vec::with_capacity(text.len() / 64),
            summary: FileSummary::default(),
            // Growing would copy the nodes again and again. A long file has many top-level items. With few sizes, a parser
            // mostly gets the memory that the last one has freed, and that is still in the processor's cache.
            open_items: Open(Vec::with_capacity((text.len() / 256).next_power_of_two().max(64))),
            open_exprs: Open(Vec::with_capacity(12)),
            open_steps: Open(Vec::with_capacity(8)),
            open_parts: Open(Vec::new()),
            line_break: LineBreak::Ends,
            in_interpolation: false,
            depth: 0,
            operators: 0,
            failed_braces: FxHashMap::default(),
            retried: 0,
            retry_budget: (4 << 20) + 8 * text.len(),
        }
    }

    /// The next byte; zero at the end.
    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.peek_at(0)
    }

    #[inline(always)]
    pub fn peek_at(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    #[inline(always)]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token.as_bytes());
        self.at += if found { token.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, token: &str, description: &'static str) -> Parsed<()> {
        self.skip_space();
        if self.eat(token) { Ok(()) } else { Err(self.expected(description)) }
    }

    #[inline(always)]
    pub fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.file, start..end)
    }

    /// A node from `start` to the cursor.
    #[inline(always)]
    pub fn node(&self, start: usize, kind: ExprKind<'a>) -> Expr<'a> {
        self.node_in(start..self.at, kind)
    }

    #[inline(always)]
    pub fn node_in(&self, range: Range<usize>, kind: ExprKind<'a>) -> Expr<'a> {
        Expr { span: self.span(range.start, range.end), text: &self.text[range], kind, marks: Default::default() }
    }

    /// The kind of the node for `base` and its steps, which this adds to the traversals if it is one.
    #[inline(always)]
    pub fn access_kind(&mut self, base: Expr<'a>, steps: &'a [Step<'a>]) -> ExprKind<'a> {
        let base = &*self.arena.alloc(base);
        if matches!(base.kind, ExprKind::Name) {
            self.traversals.push(Traversal { root: base, steps });
        }
        ExprKind::Access(base, steps)
    }

    pub fn error(&self, at: usize, problem: Problem) -> ParseError {
        let width = self.text.get(at..).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8);
        ParseError { range: at..at + width, problem }
    }

    pub fn expected(&self, what: &'static str) -> ParseError {
        let found = self.text.get(self.at..).and_then(|rest| rest.chars().next());
        match self.rest().starts_with(b"/*") {
            true => self.error(self.at, Problem::Unclosed("comment")),
            false => self.error(self.at, found.and_then(Problem::lookalike).unwrap_or(Problem::Expected(what))),
        }
    }

    /// Skips blanks, line breaks and comments.
    #[inline(always)]
    pub fn skip_space(&mut self) {
        self.skip(LineBreak::IsBlank);
    }

    /// Skips what may stand inside an expression here.
    #[inline(always)]
    pub fn skip_inner_space(&mut self) {
        self.skip(self.line_break);
    }

    #[inline(always)]
    fn skip(&mut self, line_break: LineBreak) {
        // Most gaps are one space, or none.
        self.at += usize::from(self.peek() == b' ');
        if matches!(self.peek(), b' ' | b'\t' | b'\r' | b'\n' | b'#' | b'/') {
            self.skip_long_gap(line_break);
        }
    }

    #[inline(never)]
    fn skip_long_gap(&mut self, line_break: LineBreak) {
        self.skip_gap(line_break);
    }

    #[inline(always)]
    pub fn skip_gap(&mut self, line_break: LineBreak) {
        self.at += match line_break {
            LineBreak::IsBlank => length_of_run(self.rest(), *b" \t\r\n"),
            LineBreak::Ends => length_of_run(self.rest(), *b" \t\r"),
        };
        if matches!(self.peek(), b'#' | b'/') {
            self.skip_comments(line_break);
        }
    }

    #[inline(never)]
    fn skip_comments(&mut self, line_break: LineBreak) {
        let across_lines = line_break == LineBreak::IsBlank;
        loop {
            let end = match (self.peek(), self.peek_at(1)) {
                (b' ' | b'\t' | b'\r', _) => {
                    self.at += self.rest().iter().take_while(|b| matches!(b, b' ' | b'\t' | b'\r')).count();
                    continue;
                }
                (b'\n', _) if across_lines => {
                    self.at += 1;
                    continue;
                }
                (b'#', _) | (b'/', b'/') if across_lines => line_end(self.text, self.at),
                (b'/', b'*') => match memchr::memmem::find(&self.rest()[2..], b"*/") {
                    Some(length) => self.at + length + 4,
                    None => return,
                },
                _ => return,
            };
            // Looking ahead passes some comments twice.
            if self.comments.last().is_none_or(|last| last.end() <= self.at) {
                self.comments.push(self.span(self.at, end));
            }
            self.at = end;
        }
    }

    /// Reads letters, digits, `_` and `-`.
    #[inline(always)]
    pub fn word(&mut self) -> &'a str {
        let start = self.at;
        self.skip_word();
        &self.text[start..self.at]
    }

    #[inline(always)]
    pub fn skip_word(&mut self) {
        self.at += ascii_word_length(self.rest());
        if !self.peek().is_ascii() {
            self.at += self.word_length_in_any_script();
        }
    }

    #[cold]
    fn word_length_in_any_script(&self) -> usize {
        self.text[self.at..].chars().take_while(|&next| is_word_character(next)).map(char::len_utf8).sum()
    }

    #[inline(always)]
    pub fn at_word(&self) -> bool {
        let next = self.peek();
        next.is_ascii_alphabetic() || next == b'_' || (!next.is_ascii() && self.word_length_in_any_script() > 0)
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let start = self.at;
        let found = self.peek() == keyword.as_bytes()[0] && self.word() == keyword;
        if !found {
            self.at = start;
        }
        found
    }

    /// Reads something one level deeper, where line breaks do or do not end an expression.
    pub fn nested<T>(&mut self, line_break: LineBreak, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.error(self.at, Problem::TooDeep));
        }
        let outer = std::mem::replace(&mut self.line_break, line_break);
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        self.line_break = outer;
        result
    }

    /// Tries one way to read the text. Where it fails, the cursor goes back.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Parsed<T>> {
        let (start, comments, traversals) = (self.at, self.comments.len(), self.traversals.len());
        let (items, exprs, steps, parts) =
            (self.open_items.mark(), self.open_exprs.mark(), self.open_steps.mark(), self.open_parts.mark());
        match read(self) {
            Err(error) if error.problem.is_limit() => Err(error),
            Err(error) => {
                self.spend(self.at - start + 1)?;
                self.at = start;
                self.comments.truncate(comments);
                self.traversals.truncate(traversals);
                self.open_items.truncate(items);
                self.open_exprs.truncate(exprs);
                self.open_steps.truncate(steps);
                self.open_parts.truncate(parts);
                Ok(Err(error))
            }
            success => Ok(success),
        }
    }

    /// Notes that the other reading splits the text differently here.
    pub fn readings_part(&mut self, at: usize) {
        self.readings_part_at.get_or_insert(at);
    }

    pub fn spend(&mut self, bytes: usize) -> Parsed<()> {
        self.retried += bytes;
        if self.retried > self.retry_budget { Err(self.error(self.at, Problem::TooManyRetries)) } else { Ok(()) }
    }

    pub fn has_retried(&self) -> bool {
        self.retried > 0
    }
}
