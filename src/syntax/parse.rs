//! The ways into the parser.

use super::cursor::Parser;
use super::edited::BeforeEdit;
use super::error::{ParseError, Problem};
use super::{Arena, Expr, Reading, Tree};
use crate::text::FileId;

/// Parses with the preferred reading, or with the other where only that one works.
pub(crate) fn parse<'a>(
    arena: &'a Arena,
    file: FileId,
    text: &'a str,
    preferred: Reading,
) -> Result<Tree<'a>, ParseError> {
    let other = match preferred {
        Reading::Hcl1 => Reading::Hcl2,
        Reading::Hcl2 => Reading::Hcl1,
    };
    if let Some(at) = first_of_lone_carriage_returns(text) {
        return Err(ParseError { range: at..at + 1, problem: Problem::LoneCarriageReturns });
    }
    Parser::new(arena, file, text, preferred).file().or_else(|first| {
        let second = Parser::new(arena, file, text, other).file();
        second.map_err(|second| if second.range.start > first.range.start { second } else { first })
    })
}

/// Gives the same result as [`parse`], in less time where most top-level blocks are as they were.
pub(crate) fn parse_edited<'a>(
    arena: &'a Arena,
    text: &'a str,
    preferred: Reading,
    before: BeforeEdit<'_>,
) -> Result<Tree<'a>, ParseError> {
    let file = before.tree.body.span.file;
    if before.tree.blocks_stand_alone
        && preferred == before.tree.reading
        && first_of_lone_carriage_returns(text).is_none()
        && let Ok(tree) = Parser::new(arena, file, text, preferred).edited_file(before)
    {
        return Ok(tree);
    }
    parse(arena, file, text, preferred)
}

/// Where the first line ends, if most lines end with CR alone. Such a file often parses, as one long comment.
fn first_of_lone_carriage_returns(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut lone = memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    let first = lone.next()?;
    (1 + lone.count() > memchr::memchr_iter(b'\n', bytes).count()).then_some(first)
}

/// Parses a text that holds one expression and nothing else.
pub(crate) fn parse_expression<'a>(arena: &'a Arena, text: &'a str) -> Result<Expr<'a>, ParseError> {
    Parser::new(arena, FileId::default(), text, Reading::Hcl2).lone_expression()
}
