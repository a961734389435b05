//! Puts new and moved items where a person would.

use super::{Style, append_lines, with_comments};
use crate::module::File;
use crate::syntax::{self, Expr, Form, Item, Part, PartKind};
use crate::text::{Fix, Span, line_end, next_line_start};

/// Adds an argument to a block or an entry to an object. `lines` is as for [`Style::lay_out`].
pub(crate) fn add_entry(file: &File, holder: &Item<'_>, lines: &str) -> Fix {
    if !holder.is_block() {
        return add_to_object(file, &holder.value, lines);
    }
    let style = Style::of(file);
    let indent = style.inner_indent(holder);
    add_argument_text(file, holder, &style.lay_out(lines, &indent))
}

/// Adds text that is laid out for the holder, after the arguments that open it and before a closing `depends_on`.
pub(crate) fn add_argument_text(file: &File, holder: &Item<'_>, laid_out: &str) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let line = format!("{}{laid_out}{}", style.inner_indent(holder), style.newline);
    let is_spread = holder.items().iter().all(|item| style.starts_line(item.span));
    let arguments = || holder.items().iter().take_while(|item| !item.is_block());
    let last = arguments().filter(|argument| argument.name() != "depends_on").last().or(arguments().last());
    let end = last.map_or(holder.value.span.start() + 1, |last| with_comments(file, last).end());
    if !is_spread || holder.items().is_empty() || !text[end..line_end(text, end)].trim().is_empty() {
        return append_lines(file, holder, &line);
    }
    let at = next_line_start(text, end);
    let gap = if last.is_none() { style.newline } else { "" };
    Fix::replace(holder.span.with(at..at), line + gap)
}

/// Adds an entry at the end of an object, on a line of its own if the closing brace has one.
pub(crate) fn add_to_object(file: &File, object: &Expr<'_>, lines: &str) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let close = object.span.with(object.span.end() - 1..object.span.end());
    let blanks = close.with(text[..close.start()].trim_end().len()..close.start());
    let last = object.as_object().and_then(|body| body.items.last());
    if style.starts_line(close) {
        let indent = match last.filter(|last| style.starts_line(last.span)) {
            Some(last) => style.indent(last.span).to_owned(),
            None => format!("{}{}", style.indent(close), style.unit),
        };
        let comma = if last.is_some_and(|last| last.comma().is_some()) { "," } else { "" };
        let at = next_line_start(text, blanks.start());
        return Fix::replace(
            close.with(at..at),
            format!("{indent}{}{comma}{}", style.lay_out(lines, &indent), style.newline),
        );
    }
    let entry = style.lay_out(lines, style.indent(object.span));
    match last {
        None => Fix::replace(blanks, format!(" {entry} ")),
        Some(last) => match last.comma() {
            Some(comma) => Fix::insert_after(comma, format!(" {entry},")),
            None => Fix::insert_after(last, format!(", {entry}")),
        },
    }
}

/// An item under another name with its comments, for a place whose indentation is `indent`.
pub(crate) fn carried(file: &File, item: &Item<'_>, name: &str, indent: &str) -> String {
    let style = Style::of(file);
    let extent = with_comments(file, item);
    let piece = |span: Span| style.reindented(span, style.indent(item.span), indent);
    let named = if item.is_dynamic() { item.labels.first() } else { None };
    let (old, new) = named.map_or((item.key().span, name.to_owned()), |label| (label.span, super::quote(name)));
    let after = item.comma().unwrap_or(item.span).tail().through(extent);
    piece(extent.head().gap_to(old)) + &new + &piece(old.tail().through(item.span)) + &piece(after)
}

/// Adds top-level text that is laid out already, after a block and the comment on its last line.
pub(crate) fn insert_after_block(file: &File, block: &Item<'_>, laid_out: &str) -> Fix {
    let (newline, text) = (Style::of(file).newline, file.text());
    let end = with_comments(file, block).end();
    let rest = &text[end..line_end(text, end)];
    let (at, after) = if rest.trim().is_empty() { (end + rest.len(), "") } else { (end, newline) };
    Fix::replace(block.span.with(at..at), format!("{newline}{newline}{laid_out}{after}"))
}

/// An expression's text, in parentheses unless it can stand before `.name` or beside an operator.
pub(crate) fn as_operand(expr: &Expr<'_>, text: &str) -> String {
    match expr.precedence() {
        _ if expr.is_heredoc() => format!("({text}{})", crate::text::line_ending(text)),
        crate::syntax::Precedence::Term => text.to_owned(),
        _ => format!("({text})"),
    }
}

/// The text of an expression with the edits of a fix that lie inside it.
pub(crate) fn edited_text(expr: &Expr<'_>, fix: &Fix) -> String {
    edited(expr.span, expr.text, fix)
}

/// As [`edited_text`], for any span of a file.
pub(crate) fn edited_span(file: &File, span: Span, fix: &Fix) -> String {
    edited(span, &file.text()[span.range()], fix)
}

fn edited(span: Span, old: &str, fix: &Fix) -> String {
    let mut edits: Vec<_> = fix.edits.iter().filter(|edit| span.contains(edit.span)).collect();
    edits.sort_by_key(|edit| edit.span);
    let (mut text, mut done) = (String::new(), 0);
    for edit in edits {
        if let Some(between) = old.get(done..edit.span.start() - span.start()) {
            text.extend([between, &edit.text]);
            done = edit.span.end() - span.start();
        }
    }
    text + &old[done..]
}

/// An `import` block. With `for_each`, it imports the instance of each key.
pub(crate) fn import_block(style: Style<'_>, for_each: Option<&str>, address: &str, id: &str) -> String {
    let Style { newline, unit, .. } = style;
    let lines = match for_each {
        Some(keys) => {
            vec![format!("for_each = {keys}"), format!("to       = {address}[each.key]"), format!("id       = {id}")]
        }
        None => vec![format!("to = {address}"), format!("id = {id}")],
    };
    format!("import {{{newline}{}}}", lines.iter().map(|line| format!("{unit}{line}{newline}")).collect::<String>())
}

/// A string with the strings and whole numbers that it interpolates written in their places.
/// Any other text stays as it is.
pub(crate) fn spliced(text: &str) -> String {
    let source = format!("{text}\n");
    let arena = syntax::Arena::new();
    let Ok(expr) = syntax::parse_expression(&arena, &source) else { return text.to_owned() };
    let Some(template) = expr.as_template() else { return text.to_owned() };
    let splice = |part: &Part<'_>| {
        let PartKind::Interpolation(inner) = &part.kind else { return None };
        let content = match inner.as_template() {
            Some(string) if string.form == Form::Quoted => inner.slice(string.content),
            _ if inner.text.parse::<u64>().is_ok_and(|number| number.to_string() == inner.text) => inner.text,
            _ => return None,
        };
        // No new `${` may form at a seam, and a heredoc reads no escapes and trims its indentation.
        let is_safe = !content.is_empty()
            && !content.ends_with(['$', '%'])
            && !source[..part.span.start()].ends_with(['$', '%'])
            && expr.slice(part.span).len() == inner.text.len() + "${}".len()
            && (template.form == Form::Quoted || content.chars().all(|c| c.is_alphanumeric() || "./-_".contains(c)));
        let ends_heredoc = template.form.is_heredoc() && source[part.span.end()..].starts_with(['\r', '\n']);
        (is_safe && !ends_heredoc).then(|| Fix::replace(part.span, content))
    };
    edited_text(&expr, &template.parts.iter().filter_map(splice).collect())
}

#[cfg(test)]
mod tests {
    use super::spliced;

    #[test]
    fn splicing_keeps_the_value() {
        assert_eq!(spliced(r#""${"a"}/${"${b}.c"}:${80}""#), r#""a/${b}.c:80""#);
        for kept in [r#""${"$"}{a}""#, r#"" ${~"a"}""#, r#""${007}""#, "<<A\n${\"A\"}\nA", "var.a"] {
            assert_eq!(spliced(kept), kept);
        }
    }
}
