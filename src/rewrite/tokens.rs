//! Splits a file into lines of tokens, for layout. A string or a heredoc is one token.

use std::ops::Range;

use crate::syntax::{Node, Tree};
use crate::text::{ascii_word_length, length_of_run, starting_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// Such as `for` or `var.name`.
    Word,
    Number,
    String,
    /// A quoted string that runs over lines.
    LongString,
    Heredoc,
    Comment,
    /// `(`, `[` or `{`
    Open(u8),
    /// `)`, `]` or `}`
    Close(u8),
    Equals,
    Comma,
    /// `.` or `::`
    Dot,
    Ellipsis,
    Minus,
    Bang,
    Operator,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

pub(super) struct Line {
    pub start: usize,
    /// Indexes into the tokens.
    pub tokens: Range<usize>,
}

/// `part` starts a line, and holds only whole top-level items.
pub(super) fn split(text: &str, tree: &Tree<'_>, part: Range<usize>) -> (Vec<Token>, Vec<Line>) {
    let mut whole: Vec<Token> = Vec::with_capacity(part.len() / 24);
    for item in starting_in(tree.body.items, &part) {
        collect_whole_tokens(Node::Item(item), &mut whole);
    }
    let comments = starting_in(&tree.comments, &part).iter();
    whole.extend(comments.map(|comment| Token { kind: TokenKind::Comment, range: comment.range() }));
    whole.sort_by_key(|token| token.range.start);
    let mut whole = whole.as_slice();

    let bytes = &text.as_bytes()[..part.end];
    let (mut tokens, mut lines) = (Vec::with_capacity(part.len() / 5), Vec::with_capacity(part.len() / 16));
    let mut at = part.start.max(text.len() - text.trim_start_matches('\u{feff}').len());
    let mut line = Line { start: at, tokens: 0..0 };
    while let Some(&byte) = bytes.get(at) {
        if byte.is_ascii_whitespace() {
            at += 1;
            if byte == b'\n' {
                lines.push(std::mem::replace(&mut line, Line { start: at, tokens: tokens.len()..tokens.len() }));
            }
            at += length_of_run(&bytes[at..], *b" ");
            continue;
        }
        while whole.first().is_some_and(|token| token.range.start < at) {
            whole = &whole[1..];
        }
        let token = match whole.first() {
            Some(token) if token.range.start == at => token.clone(),
            _ => plain_token(bytes, at),
        };
        at = token.range.end;
        tokens.push(token);
        line.tokens.end = tokens.len();
        at += usize::from(bytes.get(at) == Some(&b' '));
    }
    lines.push(line);
    (tokens, lines)
}

fn collect_whole_tokens(node: Node<'_>, tokens: &mut Vec<Token>) {
    let whole = |expr: &crate::syntax::Expr<'_>| {
        let kind = match expr.kind {
            crate::syntax::ExprKind::Number => TokenKind::Number,
            _ if expr.is_heredoc() => TokenKind::Heredoc,
            _ if expr.as_template().is_none() => return None,
            _ if memchr::memchr(b'\n', expr.text.as_bytes()).is_some() => TokenKind::LongString,
            _ => TokenKind::String,
        };
        Some(Token { kind, range: expr.span.range() })
    };
    match node {
        Node::Item(item) => tokens.extend(item.labels.iter().filter_map(whole)),
        Node::Expr(expr) => {
            if let Some(token) = whole(expr) {
                return tokens.push(token);
            }
        }
    }
    node.each_child(|child| collect_whole_tokens(child, tokens));
}

fn plain_token(bytes: &[u8], at: usize) -> Token {
    let (kind, length) = match bytes[at..] {
        [b'.', b'.', b'.', ..] => (TokenKind::Ellipsis, 3),
        [b':', b':', ..] => (TokenKind::Dot, 2),
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'=', b'>', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => {
            (TokenKind::Operator, 2)
        }
        [open @ (b'(' | b'[' | b'{'), ..] => (TokenKind::Open(open), 1),
        [close @ (b')' | b']' | b'}'), ..] => (TokenKind::Close(close), 1),
        [b'=', ..] => (TokenKind::Equals, 1),
        [b',', ..] => (TokenKind::Comma, 1),
        [b'.', ..] => (TokenKind::Dot, 1),
        // After a dot, 0.11 took `-` as part of a name.
        [b'-', ..] if !bytes[..at].trim_ascii_end().ends_with(b".") => (TokenKind::Minus, 1),
        [b'!', ..] => (TokenKind::Bang, 1),
        [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' | 0x80.., ..] => {
            (TokenKind::Word, word_length(&bytes[at..]))
        }
        _ => (TokenKind::Operator, 1),
    };
    Token { kind, range: at..at + length }
}

/// A word takes in the `.name` after it, as no blank belongs in between and fewer tokens are quicker to lay out.
/// Outside strings and comments, a character of another script can only be part of a word.
fn word_length(bytes: &[u8]) -> usize {
    let mut length = ascii_word_length(bytes);
    while let [0x80..=0xff, ..] | [b'.', b'a'..=b'z' | b'A'..=b'Z', ..] = bytes[length..] {
        length += 1 + ascii_word_length(&bytes[length + 1..]);
    }
    length
}
