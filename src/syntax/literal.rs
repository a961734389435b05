//! The values of literals.

use std::borrow::Cow;

use super::{Expr, ExprKind, Form, UnaryOp};

pub(crate) fn is_word_character(c: char) -> bool {
    unicode_ident::is_xid_continue(c) || c == '-'
}

/// Whether modern HCL takes this as a bare name.
pub(crate) fn is_identifier(text: &str) -> bool {
    if text.is_ascii() {
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        return text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && text.bytes().all(is_in_name);
    }
    let mut chars = text.chars();
    chars.next().is_some_and(|c| c == '_' || unicode_ident::is_xid_start(c)) && chars.all(is_word_character)
}

/// The character that the backslash escape at the start of `text` stands for, and its length.
/// Takes the escapes of both dialects; a byte above 127 is no character.
pub(crate) fn decode_escape(text: &str) -> Option<(char, usize)> {
    let code = |from: usize, end: usize, radix| {
        let digits = text.get(from..end).filter(|digits| !digits.starts_with('+'))?;
        Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, end))
    };
    let character = match text.as_bytes().get(1)? {
        b'u' => return code(2, 6, 16),
        b'U' => return code(2, 10, 16),
        b'x' => return code(2, 4, 16).filter(|(c, _)| c.is_ascii()),
        b'0'..=b'7' => return code(1, 4, 8).filter(|(c, _)| c.is_ascii()),
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'"' => '"',
        b'\\' => '\\',
        b'a' => '\x07',
        b'b' => '\x08',
        b'f' => '\x0c',
        b'v' => '\x0b',
        _ => return None,
    };
    Some((character, 2))
}

/// The value that modern HCL gives to literal text between quotes.
fn decode(raw: &str) -> Option<Cow<'_, str>> {
    if memchr::memchr2(b'\\', b'{', raw.as_bytes()).is_none() {
        return Some(Cow::Borrowed(raw));
    }
    let mut value = String::new();
    let mut rest = raw;
    while let Some(next) = rest.chars().next() {
        let (character, length) = match next {
            '\\' => decode_escape(rest)?,
            _ if rest.starts_with("$${") || rest.starts_with("%%{") => (next, 2),
            _ => (next, next.len_utf8()),
        };
        value.push(character);
        rest = &rest[length..];
    }
    Some(Cow::Owned(value))
}

impl<'a> Expr<'a> {
    /// The value of a string in quotes that interpolates nothing.
    pub fn as_string(&self) -> Option<Cow<'a, str>> {
        let template = self.as_template().filter(|template| template.parts.is_empty())?;
        let quoted = matches!(template.form, Form::Quoted | Form::SingleQuoted | Form::EscapedQuotes);
        quoted.then(|| decode(self.slice(template.content)))?
    }

    /// The value of the literal text at `span` inside this quoted string.
    pub fn literal_at(&self, span: crate::text::Span) -> Option<Cow<'a, str>> {
        decode(self.slice(span))
    }

    /// HCL1 has this form outside quotes. Any other must have been written for HCL2.
    pub fn is_hcl1_form(&self) -> bool {
        match &self.kind {
            ExprKind::Bool(_) | ExprKind::Number | ExprKind::Template(_) | ExprKind::List(_) | ExprKind::Object(_) => {
                true
            }
            _ => self.as_number().is_some(),
        }
    }

    /// The value of a decimal literal, with its sign.
    pub fn as_number(&self) -> Option<f64> {
        match &self.kind {
            ExprKind::Number => self.text.parse().ok(),
            ExprKind::Unary(UnaryOp::Negate, operand) => operand.as_number().map(|value| -value),
            _ => None,
        }
    }
}
