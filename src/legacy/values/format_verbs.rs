//! 0.11 passed the arguments of `format` to Go's `Sprintf`. Modern Terraform has verbs of its own.

use super::number_text;
use crate::codemod::Findings;
use crate::legacy::kinds::{Kind, LegacyType, Scalars};
use crate::module::Module;
use crate::syntax::{Call, Expr, Target};
use crate::text::{Fix, Span};

const READ_THE_PLAN: &str = "The result changes. Check in the plan that nothing was named after the old one.";

struct Verb<'a> {
    /// What stands between the `%` and the letter: flags, a width, a precision and an argument's number.
    modifiers: &'a str,
    letter: char,
    letter_span: Span,
    /// The argument that it takes, counted from 0 after the pattern.
    argument: usize,
}

pub(super) fn check<'a>(module: Module<'a>, call: &Call<'a>, findings: &mut Findings) {
    let [pattern, args @ ..] = call.args else { return };
    let written = written_pattern(module, pattern).unwrap_or(pattern);
    for verb in verbs(written) {
        let Some(arg) = args.get(verb.argument) else { continue };
        let mut kind = module.kind_of(arg);
        if call.name == "formatlist" && kind.list.is_some() {
            kind = kind.element();
        }
        if report_misfit(&verb, arg, &kind, findings) {
            continue;
        }
        if verb.letter == 'q' || (verb.letter == 'v' && verb.modifiers.contains('#')) {
            check_quoting(module, &verb, arg, &kind, findings);
        } else if let Some(letter) = exact_letter(&verb, arg, &kind) {
            let message = "`%v` now writes a number of a million or more with an exponent, and ignores a precision";
            if written.span == pattern.span {
                findings.fix(arg, message, Fix::replace(verb.letter_span, letter));
            } else {
                findings.report(arg, message, format!("Write `%{letter}` for this argument in `{}`.", pattern.text));
            }
        }
    }
}

/// The default of the variable, or the value of the local, that is passed as the pattern.
fn written_pattern<'a>(module: Module<'a>, pattern: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
    let reference = pattern.as_reference().filter(|reference| reference.rest.is_empty())?;
    let declaration = module.declaration(reference.target)?;
    match reference.target {
        Target::Variable(_) => declaration.value_of("default"),
        Target::Local(_) => Some(&declaration.value),
        _ => None,
    }
}

/// The verbs in the literal text of a string. What it interpolates is taken to hold none.
fn verbs<'a>(pattern: &Expr<'a>) -> Vec<Verb<'a>> {
    let mut verbs: Vec<Verb<'a>> = Vec::new();
    for literal in pattern.as_template().into_iter().flat_map(|template| template.literals()) {
        let (text, mut at) = (pattern.slice(literal), 0);
        while let Some(sign) = text[at..].find('%') {
            let start = at + sign + 1;
            let end = text.len() - text[start..].trim_start_matches(|c| "+-# .[]0123456789".contains(c)).len();
            let Some(letter) = text[end..].chars().next() else { break };
            at = end + letter.len_utf8();
            if !letter.is_ascii_alphabetic() {
                continue;
            }
            let modifiers = &text[start..end];
            let argument = match modifiers.split(['[', ']']).nth(1).and_then(|number| number.parse::<usize>().ok()) {
                Some(number) => number.saturating_sub(1),
                None => verbs.last().map_or(0, |last| last.argument + 1),
            };
            let letter_span = literal.with(literal.start() + end..literal.start() + at);
            verbs.push(Verb { modifiers, letter, letter_span, argument });
        }
    }
    verbs
}

/// Reports an argument of which 0.11 made something that modern Terraform cannot. Says whether it did.
fn report_misfit(verb: &Verb<'_>, arg: &Expr<'_>, kind: &Kind, findings: &mut Findings) -> bool {
    let (letter, legacy_type) = (verb.letter, LegacyType::of(arg));
    let fitting_letters = match legacy_type {
        LegacyType::String => "sqv",
        LegacyType::Int => "dboxXv",
        LegacyType::Float => "eEfFgGv",
        LegacyType::Bool => "tv",
    };
    if kind.is_collection() {
        let help = "Modern Terraform writes JSON for `%v`, and fails on other verbs. Use `join` or `jsonencode`.";
        findings.report(arg, "0.11 wrote a list or a map as `[{Variable (TypeString): …}]`", help);
    } else if !fitting_letters.contains(letter) {
        let message = format!("0.11 did not convert this for `%{letter}`, and wrote something like `%!{letter}(…)`");
        findings.report(arg, message, READ_THE_PLAN);
    } else if letter == 't' && verb.modifiers.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
        findings.report(arg, "`%t` no longer pads to a width", "Write `%s` with that width.");
    } else {
        return false;
    }
    true
}

fn check_quoting(module: Module<'_>, verb: &Verb<'_>, arg: &Expr<'_>, kind: &Kind, findings: &mut Findings) {
    if LegacyType::of(arg) != LegacyType::String {
        return;
    }
    let verb_text = format!("%{}{}", verb.modifiers, verb.letter);
    let message = format!("`{verb_text}` now writes JSON, in which `<`, `>` and `&` become `\\u003c` and the like");
    let holds_markup = |part: &Expr<'_>| module.kind_of(part).leaves().scalars.contains(Scalars::MARKUP);
    let help = "To keep the old text of a value with no quotes or backslashes in it, write `\\\"%s\\\"`.";
    if verb.letter == 'v' && kind.scalars.intersects(Scalars::NUMBER | Scalars::BOOL) {
        findings.report(arg, "`%#v` no longer puts quotes around a number or a bool", "Write `%q`.");
    } else if arg.descendants().any(holds_markup) {
        findings.report(arg, message, help);
    } else if kind.is_unknown() || kind.scalars.contains(Scalars::TEXT) {
        // The code does not show this text.
        findings.warn(arg, message, help);
    }
}

/// The verb that gives what `%v` gave in 0.11, where `%v` may no longer do so.
fn exact_letter(verb: &Verb<'_>, arg: &Expr<'_>, kind: &Kind) -> Option<char> {
    if verb.letter != 'v' {
        return None;
    }
    let has_precision = verb.modifiers.contains('.');
    let has_sign = verb.modifiers.contains(['+', ' ']);
    match LegacyType::of(arg) {
        LegacyType::Int if has_precision || has_sign || number_text::may_be_large(arg) => Some('d'),
        LegacyType::Float if has_precision => Some('g'),
        LegacyType::String if has_precision || kind.is_opaque || kind.scalars.intersects(Scalars::NUMBER) => Some('s'),
        _ => None,
    }
}
