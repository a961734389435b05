//! Splits a file into lines of tokens, for layout. A string or a heredoc is one token.

use std::ops::Range;

use crate::syntax::{Node, Tree};
use crate::text::Spanned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Number,
    String,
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
    let mut whole: Vec<Token> = Vec::new();
    for item in starting_in(tree.body.items, &part) {
        collect_whole_tokens(Node::Item(item), &mut whole);
    }
    let comments = starting_in(&tree.comments, &part).iter();
    whole.extend(comments.map(|comment| Token { kind: TokenKind::Comment, range: comment.range() }));
    whole.sort_by_key(|token| token.range.start);
    let mut whole = whole.into_iter().peekable();

    let bytes = &text.as_bytes()[..part.end];
    let (mut tokens, mut lines) = (Vec::with_capacity(part.len() / 6), Vec::with_capacity(part.len() / 24));
    let mut at = part.start.max(text.len() - text.trim_start_matches('\u{feff}').len());
    let mut line = Line { start: at, tokens: 0..0 };
    while let Some(&byte) = bytes.get(at) {
        if byte == b'\n' {
            let next = Line { start: at + 1, tokens: tokens.len()..tokens.len() };
            lines.push(std::mem::replace(&mut line, next));
        }
        if byte.is_ascii_whitespace() {
            at += 1;
            continue;
        }
        while whole.next_if(|token| token.range.start < at).is_some() {}
        let token = whole.next_if(|token| token.range.start == at).unwrap_or_else(|| plain_token(bytes, at));
        at = token.range.end;
        tokens.push(token);
        line.tokens.end = tokens.len();
    }
    lines.push(line);
    (tokens, lines)
}

fn starting_in<'n, T: Spanned>(nodes: &'n [T], part: &Range<usize>) -> &'n [T] {
    let first = nodes.partition_point(|node| node.span().start() < part.start);
    &nodes[first..nodes.partition_point(|node| node.span().start() < part.end)]
}

fn collect_whole_tokens(node: Node<'_>, tokens: &mut Vec<Token>) {
    let whole = |expr: &crate::syntax::Expr<'_>| {
        let kind = match expr.kind {
            crate::syntax::ExprKind::Number => TokenKind::Number,
            _ if expr.is_heredoc() => TokenKind::Heredoc,
            _ => expr.as_template().map(|_| TokenKind::String)?,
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
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-".contains(byte);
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
        [first, ..] if in_word(&first) => {
            (TokenKind::Word, bytes[at..].iter().take_while(|byte| in_word(byte)).count())
        }
        _ => (TokenKind::Operator, 1),
    };
    Token { kind, range: at..at + length }
}
