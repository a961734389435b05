//! Adds, removes and renames blocks and arguments.

use super::{Style, quote};
use crate::module::File;
use crate::syntax::{Expr, ExprKind, Item, Node, is_identifier};
use crate::text::{Fix, Span, line_end, line_start, next_line_start};

/// Gives a key or a label another name, quoted if it was or must be.
pub(crate) fn rename(key: &Expr<'_>, name: &str) -> Fix {
    let bare = matches!(key.kind, ExprKind::Name) && is_identifier(name);
    Fix::replace(key, if bare { name.to_owned() } else { quote(name) })
}

/// Removes an item and its line. The comments inside and beside it stay.
pub(crate) fn remove_item(file: &File, item: &Item<'_>) -> Fix {
    let style = Style::of(file);
    let comments = file.comments_in(whole(item)).iter().map(|comment| &file.text()[comment.range()]);
    let kept: Vec<&str> = comments.collect();
    if kept.is_empty() {
        return cut(file, whole(item));
    }
    let separator = format!("{}{}", style.newline, style.indent(item.span));
    replace_and_end_line(file, whole(item), kept.join(&separator))
}

/// An item with the comments on the lines right above it, and the one at the end of its last line.
pub(crate) fn with_comments(file: &File, item: &Item<'_>) -> Span {
    let (style, text) = (Style::of(file), file.text());
    let is_near =
        |gap: Span, breaks| text[gap.range()].trim().is_empty() && text[gap.range()].matches('\n').count() == breaks;
    let mut span = whole(item);
    for &above in file.comments_in(span.with(0..span.start())).iter().rev() {
        if !style.starts_line(above) || !is_near(above.gap_to(span), 1) {
            break;
        }
        span = above.through(span);
    }
    let after = file.comments_in(span.with(span.end()..text.len())).first();
    after.filter(|&&after| is_near(span.gap_to(after), 0)).map_or(span, |&after| span.through(after))
}

/// Removes a span with its lines and the comments inside it, for a fix that writes them elsewhere.
pub(crate) fn cut(file: &File, span: Span) -> Fix {
    let text = file.text();
    let rest = &text[span.end()..line_end(text, span.end())];
    if !Style::of(file).starts_line(span) || !rest.trim().is_empty() {
        let blanks = rest.len() - rest.trim_start().len();
        return Fix::delete(span.with(span.start()..span.end() + blanks));
    }
    let (mut start, mut end) = (line_start(text, span.start()), next_line_start(text, span.end()));
    let above = (start > line_start(text, 0).max(3)).then(|| line_start(text, start - 1));
    let line_above = above.map(|above| text[above..start].trim());
    let line_below = text[end..next_line_start(text, end)].trim();
    // One blank line stays between neighbours, and none at either end of a block.
    match (above, line_above) {
        (Some(above), Some("")) if line_below.is_empty() || line_below.starts_with('}') => start = above,
        _ if line_below.is_empty() && line_above.is_none_or(|line| line.ends_with('{')) => {
            end = next_line_start(text, end)
        }
        _ => {}
    }
    if !text[..end].ends_with('\n') {
        start = text[..start].trim_end_matches(['\r', '\n']).len();
    }
    Fix::delete(span.with(start..end))
}

/// Replaces a span by text that may end in a comment, which must not swallow the rest of the line.
pub(crate) fn replace_with_last_comment(file: &File, span: Span, text: String, comment: Option<&Span>) -> Fix {
    match comment.is_some_and(|comment| !file.text()[comment.range()].starts_with("/*")) {
        true => replace_and_end_line(file, span, text),
        false => Fix::replace(span, text),
    }
}

/// What follows the span on its line moves to the next.
pub(crate) fn replace_and_end_line(file: &File, span: Span, text: String) -> Fix {
    let rest = &file.text()[span.end()..line_end(file.text(), span.end())];
    if rest.trim().is_empty() {
        return Fix::replace(span, text);
    }
    let (style, blanks) = (Style::of(file), rest.len() - rest.trim_start().len());
    Fix::replace(span.with(span.start()..span.end() + blanks), text + style.newline + style.indent(span))
}

/// An item with its comma.
pub(super) fn whole(item: &Item<'_>) -> Span {
    item.comma().map_or(item.span, |comma| item.span.through(comma))
}

/// Adds an item at the end of a block or an object. `lines` is in the form that
/// [`Style::lay_out`] takes; text of several lines gets a blank line before it.
pub(crate) fn append_item(file: &File, block: &Item<'_>, lines: &str) -> Fix {
    let style = Style::of(file);
    let (newline, indent) = (style.newline, style.inner_indent(block));
    let gap =
        if block.items().last().is_some_and(|last| lines.contains('\n') || last.is_block()) { newline } else { "" };
    append_lines(file, block, &format!("{gap}{indent}{}{newline}", style.lay_out(lines, &indent)))
}

/// Adds whole lines, as they are, at the end of a block.
pub(crate) fn append_lines(file: &File, block: &Item<'_>, lines: &str) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let close = closing_brace(block);
    let blanks = blanks_before(file, close);
    if style.starts_line(close) {
        let at = next_line_start(text, blanks.start());
        return Fix::replace(close.with(at..at), lines);
    }
    let last_lines = Fix::replace(blanks, format!("{}{lines}{}", style.newline, style.indent(block.span)));
    break_between_items(file, block).and(last_lines)
}

/// Gives each item of a block, and its closing brace, a line. `None` where they have one.
pub(crate) fn open_block(file: &File, block: &Item<'_>) -> Option<Fix> {
    let mut fix = break_between_items(file, block);
    let close = closing_brace(block);
    let after_last = block.items().last().map_or(block.value.span.head(), |last| last.span);
    if !file.ends_line_in(after_last.gap_to(close)) {
        let style = Style::of(file);
        fix.add(Fix::replace(blanks_before(file, close), format!("{}{}", style.newline, style.indent(block.span))));
    }
    (!fix.is_empty()).then_some(fix)
}

fn break_between_items(file: &File, block: &Item<'_>) -> Fix {
    let mut before = block.value.span.head();
    let mut fix = Fix::default();
    for item in block.items() {
        if !file.ends_line_in(before.gap_to(item.span)) {
            let style = Style::of(file);
            fix.add(Fix::replace(
                blanks_before(file, item.span),
                format!("{}{}", style.newline, style.inner_indent(block)),
            ));
            if block.is_block()
                && let Some(comma) = item.comma()
            {
                fix.add(Fix::delete(comma));
            }
        }
        before = item.span;
    }
    fix
}

fn closing_brace(block: &Item<'_>) -> Span {
    block.span.with(block.span.end() - 1..block.span.end())
}

pub(crate) fn blanks_before(file: &File, span: Span) -> Span {
    span.with(file.text()[..span.start()].trim_end().len()..span.start())
}

/// Adds a top-level block at the end of a file.
pub(crate) fn append_block(file: &File, lines: &str) -> Fix {
    let style = Style::of(file);
    append_top_level(file, &style.lay_out(lines, ""), style.newline)
}

/// Adds text that is laid out already at the end of a file.
pub(crate) fn append_top_level(file: &File, block: &str, newline: &str) -> Fix {
    let text = file.text().trim_start_matches('\u{feff}');
    let new = match text.strip_suffix(newline) {
        _ if text.is_empty() => format!("{block}{newline}"),
        Some(rest) if rest.is_empty() || rest.ends_with('\n') => format!("{block}{newline}"),
        Some(_) => format!("{newline}{block}{newline}"),
        None => format!("{newline}{newline}{block}"),
    };
    Fix::insert_after(file.span(), new)
}

/// Puts lines, in the form that [`Style::lay_out`] takes, inside a block.
pub(crate) fn in_block(header: &str, lines: &str) -> String {
    let mut block = String::with_capacity(header.len() + 2 * lines.len());
    block.extend([header, " {\n"]);
    for line in lines.lines() {
        block.extend([if line.is_empty() { "" } else { "\t" }, line, "\n"]);
    }
    block + "}"
}

/// Adds a copy of an input after it, under another name. Any input may be a password, so the copy is private.
pub(crate) fn copy_under_name(file: &File, item: &Item<'_>, name: &str) -> Fix {
    let spells_value = |expr: &Expr<'_>| expr.as_template().is_some() || matches!(expr.kind, ExprKind::Number);
    let copy = copy_after(file, item, name);
    if item.value.descendants().any(spells_value) { copy.private() } else { copy }
}

fn copy_after(file: &File, item: &Item<'_>, name: &str) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let copy = format!("{name}{}", &text[item.key().span.tail().through(item.span).range()]);
    let end = with_comments(file, item);
    if !text[end.end()..line_end(text, end.end())].trim().is_empty() {
        let holder =
            file.body().path_to(item.span).filter_map(Node::item).filter(|above| above.span != item.span).last();
        return match holder.filter(|holder| holder.is_block()) {
            Some(block) => append_lines(file, block, &format!("{}{copy}{}", style.inner_indent(block), style.newline)),
            None => Fix::insert_after(item, format!(", {copy}")),
        };
    }
    let comma = if item.comma().is_some() { "," } else { "" };
    Fix::insert_after(end, format!("{}{}{copy}{comma}", style.newline, style.indent(item.span)))
}
