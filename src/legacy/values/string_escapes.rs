//! Respells `$$`, `%{` and backslash escapes, so that each string keeps its 0.11 value.

use super::old_text;
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::state::UpgradeProgress;
use crate::module::Module;
use crate::syntax::{Expr, Form, Reading, Template, decode_escape};
use crate::text::{Fix, Span};

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("string-escapes", Stage::Values, check)
}

/// How 0.11 read the literal text of a string.
#[derive(Clone, Copy)]
struct EscapeRules {
    /// `$$` was one `$`.
    interpolated: bool,
    backslashes: Backslashes,
    /// The result must read the same in 0.11, as the module is not recorded as upgraded.
    portable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Backslashes {
    /// In a heredoc.
    Literal,
    /// Escapes, except between the braces of a `$${…}`.
    Outer,
    /// In a string inside `${…}`.
    Inner,
}

/// What follows a run of literal text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Interpolation,
    End,
}

/// A piece of source, and the character that 0.11 took it for.
struct SourceCharacter {
    span: Span,
    value: char,
    /// Modern Terraform does not read this spelling as that character.
    misread: bool,
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for file in module.files().filter(|file| file.tree().reading == Reading::Hcl1) {
        let strings = file.expressions().iter().copied().filter(|expr| expr.as_template().is_some());
        strings.filter(|string| !module.is_constant(*string)).for_each(|string| check_hidden_braces(string, findings));
    }
    for value in old_text::values(module).into_iter().filter(|value| value.expr.as_template().is_some()) {
        if !value.expr.text.is_ascii()
            && !unicode_normalization::is_nfc(value.expr.text)
            && value.item.name() != "description"
        {
            let help = "Its bytes change, though it looks the same. Read the plan for what is made from it.";
            findings.report(value.expr, "modern Terraform normalizes this text (Unicode NFC)", help);
        }
        if !value.expr.text.contains(['$', '%', '\\']) {
            continue;
        }
        let Some(outer) = value.expr.as_template() else { continue };
        let backslashes = if outer.form.is_heredoc() { Backslashes::Literal } else { Backslashes::Outer };
        let rules = EscapeRules {
            interpolated: !value.is_constant,
            backslashes,
            portable: module.upgrade() != UpgradeProgress::InThisRun,
        };
        check_string(value.expr, outer, rules, findings);
        if value.is_constant {
            continue;
        }
        for inner in value.expr.descendants().skip(1) {
            if let Some(template) = inner.as_template().filter(|template| template.form == Form::Quoted) {
                check_string(inner, template, EscapeRules { backslashes: Backslashes::Inner, ..rules }, findings);
            }
        }
    }
}

/// In `${name#prefix}`, modern Terraform takes the `}` and the code after it for a comment.
fn check_hidden_braces(string: &Expr<'_>, findings: &mut Findings) {
    for part in string.malformed_parts() {
        if ["#", "//", "/*"].iter().any(|opener| string.slice(part.span).contains(opener)) {
            let help = "The module is left alone. If this is meant as text, write `$${` for `${`.";
            findings.block(part.span, "this `${…}` holds no expression, and a comment would hide its end", help);
        }
    }
}

fn check_string(string: &Expr<'_>, template: &Template<'_>, rules: EscapeRules, findings: &mut Findings) {
    let literals: Vec<Span> = if rules.interpolated { template.literals().collect() } else { vec![template.content] };
    let mut fix = Some(Fix::default());
    for literal in literals {
        let text = string.slice(literal);
        if text.contains(['$', '%', '\\', '\n']) {
            let next = if literal.end() < template.content.end() { Next::Interpolation } else { Next::End };
            let respelled = pieces(text, literal, rules).and_then(|pieces| respell(string, &pieces, next, rules));
            fix = fix.zip(respelled).map(|(fix, respelled)| fix.and(respelled));
        }
    }
    match fix {
        Some(fix) => {
            let place = fix.edits.iter().map(|edit| edit.span).min().unwrap_or(string.span);
            findings.fix(place, "modern Terraform reads this text differently", fix)
        }
        None => findings.report(
            string,
            "this string has no modern spelling that keeps its value",
            "Write each character as itself or as `\\uXXXX`, and `${` as `$${`.",
        ),
    };
}

fn pieces(text: &str, span: Span, rules: EscapeRules) -> Option<Vec<SourceCharacter>> {
    let mut pieces: Vec<SourceCharacter> = Vec::new();
    let (mut at, mut open_braces) = (0, 0usize);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_raw = open_braces > 0 && rules.backslashes == Backslashes::Outer;
        let (value, length, misread) = match next {
            '\\' | '"' if is_raw => (next, 1, true),
            // A brace in a nested string has closed the `${` early, and 0.11 ended the string here.
            '"' if rules.backslashes == Backslashes::Outer => return None,
            '\n' if rules.backslashes != Backslashes::Literal => (next, 1, true),
            '\r' if rules.backslashes != Backslashes::Literal && rest.starts_with("\r\n") => ('\n', 2, true),
            '\\' if rules.backslashes != Backslashes::Literal => {
                let (value, length) = decode_escape(rest).or_else(|| decode_bytes(rest))?;
                (value, length, !rest[1..].starts_with(['n', 'r', 't', '"', '\\', 'u', 'U']))
            }
            '$' if rules.interpolated && rest.starts_with("$$") => ('$', 2, true),
            _ => (next, next.len_utf8(), false),
        };
        match next {
            '{' if open_braces > 0 || text[..at].ends_with('$') => open_braces += 1,
            '}' => open_braces = open_braces.saturating_sub(1),
            _ => {}
        }
        pieces.push(SourceCharacter { span: span.with(span.start() + at..span.start() + at + length), value, misread });
        at += length;
    }
    Some(pieces)
}

/// One character that is written as its UTF-8 bytes, such as `\xc3\xa9`.
fn decode_bytes(text: &str) -> Option<(char, usize)> {
    let mut bytes = Vec::new();
    while bytes.len() < 4 {
        let escape = text.get(4 * bytes.len()..4 * bytes.len() + 4)?.strip_prefix('\\')?;
        bytes.push(
            escape.strip_prefix('x').map_or(u8::from_str_radix(escape, 8), |hex| u8::from_str_radix(hex, 16)).ok()?,
        );
        if let Ok(character) = std::str::from_utf8(&bytes) {
            return Some((character.chars().next()?, 4 * bytes.len()));
        }
    }
    None
}

fn respell(string: &Expr<'_>, pieces: &[SourceCharacter], after_text: Next, rules: EscapeRules) -> Option<Fix> {
    let mut before_interpolation = after_text == Next::Interpolation;
    let mut fix = Fix::default();
    // A `$` right before `${` would escape it, so the text is respelled from its end.
    for (index, piece) in pieces.iter().enumerate().rev() {
        let precedes_interpolation = std::mem::take(&mut before_interpolation);
        let old = string.slice(piece.span);
        let next = pieces.get(index + 1);
        let opens = next.is_some_and(|next| string.slice(next.span) == "{");
        let set_apart = |sign: char| match rules.backslashes {
            _ if rules.interpolated => Some(format!("${{\"{sign}\"}}")),
            Backslashes::Literal => None,
            _ => Some(format!("\\u{:04x}", u32::from(sign))),
        };
        let new = match piece.value {
            _ if old.starts_with("\\u") => continue,
            '$' if precedes_interpolation => set_apart('$')?,
            '$' if opens && (rules.interpolated || !rules.portable) => "$$".to_owned(),
            '$' if rules.portable && rules.interpolated && next.is_some_and(|next| next.value == '$') => {
                set_apart('$')?
            }
            sign @ ('$' | '%') if opens && rules.portable => set_apart(sign)?,
            '%' if opens => "%%".to_owned(),
            _ if !piece.misread => continue,
            '\\' | '"' | '\n' if rules.portable && rules.backslashes == Backslashes::Outer && old.len() == 1 => {
                return None;
            }
            '$' => "$".to_owned(),
            other => crate::rewrite::quote(&other.to_string()).strip_prefix('"')?.strip_suffix('"')?.to_owned(),
        };
        before_interpolation = new.starts_with("${");
        if new != old {
            fix.add(Fix::replace(piece.span, new));
        }
    }
    Some(fix)
}
