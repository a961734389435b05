//! Fixes `user_data` that is a list, or has the wrong encoding.

use super::encoding::{Base64, Encoding, RESTART_WARNING, move_to_twin};
use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite::{self, Style};
use crate::schema::Shape;
use crate::syntax::{Expr, ExprKind, Form, Item, Template};
use crate::text::{Fix, line_end, line_start};

const ARGUMENTS: [&str; 3] = ["user_data", "user_data_base64", "custom_data"];

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("user-data", Stage::Repair, |module, findings| {
        check(module, Lines::Joined, Bytes::Filebase64, findings)
    })
}

/// How a list of lines becomes one string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    /// With `join()`.
    Joined,
    /// As a heredoc, where the lines are plain strings with no comment between them.
    HeredocOrJoined,
    HeredocOrReported,
}

/// How a file that is not text is read as base64.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bytes {
    Filebase64,
    /// With `base64encode(file(…))`.
    EncodedFile,
}

pub(crate) fn check(module: Module<'_>, form: Lines, bytes: Bytes, findings: &mut Findings) {
    for argument in ARGUMENTS.into_iter().flat_map(|name| module.items_named(name)) {
        let value = &argument.value;
        let takes_string =
            || module.slot(argument).value().is_some_and(|expected| matches!(expected.shape(), Shape::String));
        if let Some(template) = value.as_template().filter(|template| template.form == Form::BrokenLines) {
            let script = script_text(value, template, Style::of(module.file_of(value)));
            findings.fix(value, "a quoted string cannot hold line breaks", to_heredoc(module, argument, &script));
        } else if let Some(lines) = value.as_list()
            && takes_string()
        {
            join_lines(module, argument, lines, form, findings);
        } else if let Some(resource) = module.owner(argument) {
            check_encoding(module, resource, argument, bytes, findings);
        }
    }
}

/// The text of a quoted string as it must stand in a heredoc, which knows no backslash escapes.
fn script_text(string: &Expr<'_>, template: &Template<'_>, style: Style<'_>) -> String {
    let mut parts = template.parts.iter();
    let mut script = String::new();
    for literal in template.literals() {
        let mut rest = string.slice(literal);
        while let Some(at) = rest.find('\\') {
            let known = rest[at + 1..].starts_with(['n', 'r', 't', '"', '\\', 'u', 'U']);
            let escape = if known { crate::syntax::decode_escape(&rest[at..]) } else { None };
            let (character, length) = escape.unwrap_or(('\\', 1));
            script += &rest[..at];
            script += &character.to_string().replace('\n', style.newline);
            rest = &rest[at + length..];
        }
        script += rest;
        script += parts.next().map_or("", |part| string.slice(part.span));
    }
    script
}

fn to_heredoc(module: Module<'_>, argument: &Item<'_>, script: &str) -> Fix {
    let file = module.file_of(argument);
    let (style, text, span) = (Style::of(file), file.text(), argument.span);
    let last_line = line_start(script, script.len());
    let lines = if script[last_line..].trim().is_empty() {
        script[..last_line].to_owned()
    } else {
        script.to_owned() + style.newline
    };
    // The closing marker must be alone on its line, so a comment there moves up.
    let after = span.with(span.end()..line_end(text, span.end()));
    match file.comments_in(after).first() {
        Some(comment) if text[span.gap_to(*comment).range()].trim().is_empty() => {
            let above = style.comment_lines([comment], style.indent(span));
            Fix::insert_before(argument, above)
                .and(Fix::replace(argument.value.span.through(*comment), rewrite::heredoc(style, &lines)))
        }
        _ if text[after.range()].trim().is_empty() => {
            Fix::replace(argument.value.span.through(after), rewrite::heredoc(style, &lines))
        }
        _ => Fix::replace(&argument.value, rewrite::heredoc(style, &lines) + style.newline),
    }
}

fn join_lines(module: Module<'_>, argument: &Item<'_>, lines: &[Expr<'_>], form: Lines, findings: &mut Findings) {
    let (list, file) = (&argument.value, module.file_of(argument));
    let style = Style::of(file);
    let message = format!("`{}` takes one string, not a list", argument.name());
    let as_line = |line: &Expr<'_>| {
        let template = line
            .as_template()
            .filter(|template| template.form == Form::Quoted && line.sole_interpolation().is_none())?;
        Some(script_text(line, template, style) + style.newline)
    };
    let has_comments = !file.comments_in(list.span).is_empty();
    let script: Option<String> = if has_comments { None } else { lines.iter().map(as_line).collect() };
    match script {
        Some(script) if form != Lines::Joined => findings.fix(list, message, to_heredoc(module, argument, &script)),
        None if form == Lines::HeredocOrReported => findings.report(list, message, "Write the lines as a heredoc."),
        _ => findings.fix(list, message, Fix::wrap(list, "join(\"\\n\", ", ")")),
    };
}

fn check_encoding<'a>(
    module: Module<'a>,
    resource: &'a Item<'a>,
    argument: &Item<'_>,
    bytes: Bytes,
    findings: &mut Findings,
) {
    let Some(base64) = Base64::of(resource, argument) else { return };
    let (name, value) = (argument.name(), &argument.value);
    match (base64, Encoding::of(module, value)) {
        (Base64::InTwin, Encoding::Encoded) if resource.get("user_data_base64").is_some() => {
            findings.report(
                argument.key().span,
                "`user_data` holds base64, and `user_data_base64` is set too",
                "Keep one of them.",
            );
        }
        (Base64::InTwin, Encoding::Encoded) if is_set_in_other_layer(module, resource) => {
            findings.report(
                argument.key().span,
                "`user_data` holds base64, and an override file or a `.tofu` file sets the script too",
                "Use the same one of `user_data` and `user_data_base64` in all of them.",
            );
        }
        (Base64::InTwin, Encoding::Encoded) => {
            let (fix, step) = move_to_twin(module, resource, argument);
            let finding = findings.fix(argument.key().span, "an encoded value belongs in `user_data_base64`", fix);
            match step {
                Some(step) => finding.then(format!("{step} {RESTART_WARNING}")),
                None => finding.warn(RESTART_WARNING),
            };
        }
        (Base64::Required, encoding @ (Encoding::Plain | Encoding::Binary)) => {
            let reads_binary = encoding == Encoding::Binary && value.unwrapped().args_of("file").is_some();
            let fix = match reads_binary && bytes == Bytes::Filebase64 {
                true => Some(rewrite::rename_call(value.unwrapped(), "filebase64")),
                false => encoded(module, value),
            };
            let message = format!("`{name}` takes base64 here, and this is plain text");
            match fix {
                Some(fix) => findings.fix(value, message, fix).warn(RESTART_WARNING),
                None => findings.report(
                    argument.key().span,
                    message,
                    "Pass the text to `base64encode`, which takes no null. On 0.11, move a heredoc to a local first.",
                ),
            };
        }
        (Base64::Required, Encoding::UnreadFile) => {
            findings.report(
                value,
                format!("`{name}` takes base64 here, and the file cannot be read to see whether it holds that"),
                "If it holds plain text, read it with `filebase64`.",
            );
        }
        (Base64::Required, Encoding::Unknown) if !name.ends_with("_base64") && !value.text.contains("64") => {
            findings.warn(
                value,
                format!("`{name}` takes base64 here, and this may be plain text"),
                "If it is, pass it to `base64encode`.",
            );
        }
        _ => {}
    }
}

/// `base64encode` takes no null, so that stays outside the call.
fn encoded(module: Module<'_>, value: &Expr<'_>) -> Option<Fix> {
    let inner = value.unwrapped();
    match &inner.kind {
        _ if !module.may_be_null(value) => rewrite::wrap_in_call(module, value, "base64encode", ""),
        ExprKind::Null => Some(Fix::default()),
        ExprKind::Conditional([_, yes, no]) => Some(encoded(module, yes)?.and(encoded(module, no)?)),
        ExprKind::Access(..) => Some(Fix::wrap(inner, format!("{} == null ? null : base64encode(", inner.text), ")")),
        _ => None,
    }
}

fn is_set_in_other_layer(module: Module<'_>, resource: &Item<'_>) -> bool {
    let mut layers = resource.target().into_iter().flat_map(|target| module.declarations_of(target));
    layers
        .any(|layer| layer.span != resource.span && layer.get("user_data").or(layer.get("user_data_base64")).is_some())
}
