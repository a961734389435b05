//! Reads a pattern or a replacement.

use self_cell::MutBorrow;

use crate::refactor::expressions::why_not_hcl;
use crate::syntax::{self, Arena, Expr, ExprKind, Node, is_identifier, is_word_character};

/// Stands for `$` while a pattern is parsed. It is a letter to HCL, so a hole is read as a name.
const SIGN: char = '\u{1c3}';

struct PatternStorage {
    text: String,
    arena: MutBorrow<Arena>,
}

self_cell::self_cell!(
    struct ParsedPattern {
        owner: PatternStorage,
        #[covariant]
        dependent: Expr,
    }
);

pub(crate) struct Pattern(ParsedPattern);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{message}")]
pub(crate) struct PatternError {
    pub message: String,
    #[help]
    pub help: String,
}

impl PatternError {
    pub(super) fn new(message: String, help: impl Into<String>) -> Self {
        Self { message, help: help.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hole<'p> {
    /// `$NAME`: an expression, or a name where only one can stand.
    One(&'p str),
    /// `$$$NAME`: any number of arguments, or of a list's elements.
    Many(&'p str),
}

impl<'p> Hole<'p> {
    pub fn named(word: &'p str) -> Option<Self> {
        let name = word.trim_start_matches(SIGN);
        match (word.len() - name.len()) / SIGN.len_utf8() {
            0 => None,
            1 => Some(Self::One(name)),
            _ => Some(Self::Many(name)),
        }
    }

    pub fn of(expr: &Expr<'p>) -> Option<Self> {
        if matches!(expr.kind, ExprKind::Name) { Self::named(expr.text) } else { None }
    }

    pub fn name(self) -> &'p str {
        let (Self::One(name) | Self::Many(name)) = self;
        name
    }
}

impl std::fmt::Display for Hole<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::One(name) => write!(f, "${name}"),
            Self::Many(name) => write!(f, "$$${name}"),
        }
    }
}

impl Pattern {
    /// A pattern to search for.
    pub fn parse(text: &str) -> Result<Self, PatternError> {
        let pattern = Self::parse_any(text)?;
        if Hole::of(pattern.expr().unwrapped()).is_some() && pattern.expr().as_template().is_none() {
            let help = "Put the code round the hole too, as in `lookup($MAP, $KEY)`.";
            return Err(PatternError::new(format!("`{text}` would match every expression"), help));
        }
        Ok(pattern)
    }

    pub(super) fn parse_any(text: &str) -> Result<Self, PatternError> {
        let refuse = |problem: String, help| PatternError::new(format!("`{text}` is not a pattern: {problem}"), help);
        let storage = PatternStorage { text: with_signs(text.trim()) + "\n", arena: MutBorrow::new(Arena::new()) };
        let parsed = ParsedPattern::try_new(storage, |storage| {
            syntax::parse_expression(storage.arena.borrow_mut(), &storage.text)
        });
        let help = "Write one expression, with holes such as `$NAME`. In a shell, put it in single quotes.";
        let pattern = Self(parsed.map_err(|error| refuse(error.to_string(), help))?);
        if let Some(problem) = why_not_hcl(pattern.expr()) {
            return Err(refuse(problem.to_owned(), help));
        }
        for (_, hole) in pattern.holes() {
            if hole.name().contains(['-', '.', SIGN]) || !is_identifier(hole.name()) {
                return Err(refuse(
                    format!("`{hole}` is not one hole"),
                    "Put a blank or a bracket after a hole's name.",
                ));
            }
        }
        let in_sequences = pattern.expr().descendants().filter_map(sequence).map(|elements| {
            elements.iter().filter(|element| matches!(Hole::of(element), Some(Hole::Many(_)))).count().min(1)
        });
        if in_sequences.sum::<usize>() < pattern.holes().filter(|(_, hole)| matches!(hole, Hole::Many(_))).count() {
            let help = "Use one `$$$NAME` at most among the arguments of a call or the elements of a list.";
            return Err(refuse("a `$$$` hole cannot stand there".to_owned(), help));
        }
        Ok(pattern)
    }

    pub(super) fn expr(&self) -> &Expr<'_> {
        self.0.borrow_dependent()
    }

    pub(super) fn text(&self) -> &str {
        self.0.borrow_owner().text.trim_end()
    }

    /// Each hole and where it starts, in order.
    pub(super) fn holes(&self) -> impl Iterator<Item = (usize, Hole<'_>)> {
        self.words_with_sign().filter(|(at, _)| !self.is_literal_text(*at))
    }

    /// What looks like a hole, and is the text of a string.
    pub(super) fn quoted_holes(&self) -> impl Iterator<Item = Hole<'_>> {
        self.words_with_sign().filter(|(at, _)| self.is_literal_text(*at)).map(|(_, hole)| hole)
    }

    pub(super) fn end_of_hole(&self, start: usize) -> usize {
        self.text().len() - self.text()[start..].trim_start_matches(is_word_character).len()
    }

    fn words_with_sign(&self) -> impl Iterator<Item = (usize, Hole<'_>)> {
        let text = self.text();
        let starts = text.match_indices(SIGN).map(|(at, _)| at).filter(|&at| !text[..at].ends_with(SIGN));
        starts.filter_map(|at| Some((at, Hole::named(text[at..].split(|c| !is_word_character(c)).next()?)?)))
    }

    fn is_literal_text(&self, offset: usize) -> bool {
        let templates = self.expr().descendants().filter_map(Expr::as_template);
        templates.flat_map(|template| template.literals()).any(|literal| literal.range().contains(&offset))
    }

    /// The nodes that hold the character at `offset`, outermost first.
    pub(super) fn path_to(&self, offset: usize) -> Vec<Node<'_>> {
        Node::Expr(self.expr()).descendants().filter(|node| node.span().range().contains(&offset)).collect()
    }
}

/// The arguments of a call, or the elements of a list.
pub(super) fn sequence<'a>(expr: &'a Expr<'a>) -> Option<&'a [Expr<'a>]> {
    expr.as_list().or(expr.as_call().map(|call| call.args))
}

fn with_signs(text: &str) -> String {
    let opens_hole = |rest: &str| rest.trim_start_matches('$').starts_with(|c: char| c.is_alphabetic() || c == '_');
    text.char_indices().map(|(at, c)| if c == '$' && opens_hole(&text[at..]) { SIGN } else { c }).collect()
}

/// A part of a pattern as it was written.
pub(super) fn as_written(text: &str) -> String {
    text.replace(SIGN, "$")
}
