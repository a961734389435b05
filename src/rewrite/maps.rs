//! Turns the blocks that 0.11 took for a map, or for a list of maps, into one argument.

use rustc_hash::FxHashSet;

use super::items::{append_lines, cut, open_block, whole, with_comments};
use super::{Style, quote, remove_item};
use crate::module::File;
use crate::syntax::{Item, is_identifier};
use crate::text::{Fix, Span, line_end};

/// An expression that gives the key of an entry. A bare key would be a reference there, so it is quoted.
pub(crate) fn key_as_expression(entry: &Item<'_>) -> String {
    entry.key_node().map_or_else(|| quote(entry.name()), |key| key.text.to_owned())
}

/// Quotes a bare key that modern HCL would read as something else, in an object that starts with `first`.
pub(crate) fn quote_key(entry: &Item<'_>, first: &Item<'_>) -> Fix {
    let name = entry.name();
    let misread = !is_identifier(name) || (name == "for" && entry.span == first.span);
    if entry.key_node().is_none() && misread { Fix::replace(entry.key(), quote(name)) } else { Fix::default() }
}

/// Joins items of one name, whose values are objects, into one `name = { … }`.
/// Where a key is set twice, the later value wins, as in 0.11.
pub(crate) fn blocks_to_map(file: &File, blocks: &[&Item<'_>]) -> Fix {
    match blocks {
        [only] => add_equals(file, only, "").and(tidy_entries(file, only, None)),
        [first, second] if open_block(file, first).is_none() => {
            add_equals(file, first, "").and(absorb(file, first, second))
        }
        // They join in pairs, so that the next pass sees the keys in place, and few passes are needed.
        _ => blocks.chunks_exact(2).map(|pair| absorb(file, pair[0], pair[1])).collect(),
    }
}

fn absorb(file: &File, first: &Item<'_>, second: &Item<'_>) -> Fix {
    open_block(file, first).unwrap_or_else(|| {
        let lines = inner_lines(file, second, &Style::of(file).inner_indent(first));
        tidy_entries(file, first, Some(second))
            .and(append_lines(file, first, &lines))
            .and(cut(file, with_comments(file, second)))
            .untangled()
    })
}

/// Gives a block's items an object's punctuation, and removes those that the `later` block sets again.
fn tidy_entries(file: &File, first: &Item<'_>, later: Option<&Item<'_>>) -> Fix {
    let replaced: FxHashSet<&str> = later.iter().flat_map(|block| block.items()).map(Item::name).collect();
    let mut fix = Fix::default();
    let entries = first.items();
    for (index, entry) in entries.iter().enumerate() {
        if !entry.name().is_empty() && replaced.contains(entry.name()) {
            fix.add(remove_item(file, entry));
            continue;
        }
        fix.add(quote_key(entry, &entries[0]));
        let shares_line = entries.get(index + 1).is_some_and(|next| !file.ends_line_in(entry.span.gap_to(next.span)));
        if shares_line && entry.comma().is_none() {
            fix.add(Fix::insert_after(entry, ","));
        }
    }
    fix
}

/// Joins blocks of one name into `name = [{ … }, { … }]`.
pub(crate) fn blocks_to_list(file: &File, blocks: &[&Item<'_>]) -> Fix {
    let Some((first, later)) = blocks.split_first() else { return Fix::default() };
    if later.is_empty() {
        return add_equals(file, first, "[").and(Fix::insert_after(&first.value, "]"));
    }
    let (style, text) = (Style::of(file), file.text());
    let (newline, outer) = (style.newline, style.indent(first.span));
    let indent = format!("{outer}{}", style.unit);
    let mut list = format!("{} = [{newline}", first.key().text);
    let mut fix = Fix::default();
    for (index, block) in blocks.iter().enumerate() {
        let extent = if index == 0 { whole(block) } else { with_comments(file, block) };
        for comment in file.comments_in(extent).iter().filter(|&&comment| !block.value.span.contains(comment)) {
            list.extend([&indent, &text[comment.range()], newline]);
        }
        list.extend([&indent, &style.reindented(block.value.span, style.indent(block.span), &indent), ",", newline]);
        fix.add(if index == 0 { Fix::default() } else { cut(file, extent) });
    }
    fix.and(Fix::replace(first, format!("{list}{outer}]")))
}

fn add_equals(file: &File, item: &Item<'_>, opener: &str) -> Fix {
    let gap = item.key().span.gap_to(item.value.span);
    let between = &file.text()[gap.range()];
    let open = if opener.is_empty() { Fix::default() } else { Fix::insert_before(&item.value, opener) };
    match item.assign() {
        Some(_) => open,
        None if between.trim().is_empty() && (between.is_empty() || between.contains('\n')) => {
            Fix::replace(gap, format!(" = {opener}"))
        }
        // A comment before the brace must not part the `=` from its value.
        None if between.contains('\n') => {
            let brace = gap.with(gap.end()..gap.end() + 1);
            Fix::insert_after(item.key(), format!(" = {opener}{{")).and(Fix::delete(brace))
        }
        // Blanks that lined the brace up with its neighbours now line up the `=`.
        None => Fix::insert_before(&item.value, format!("= {opener}")),
    }
}

/// The entries and comments of a block as whole lines at `indent`, with their keys quoted.
fn inner_lines(file: &File, block: &Item<'_>, indent: &str) -> String {
    let (style, text) = (Style::of(file), file.text());
    let mut lines = String::new();
    let mut line = |content: &str, blank_before: bool| {
        lines.extend([if blank_before { style.newline } else { "" }, indent, content, style.newline]);
    };
    let extent = with_comments(file, block);
    let mut done = extent.head();
    let follows_blank = |done: Span, next: Span| {
        done.end() > block.value.span.start() && text[done.gap_to(next).range()].matches('\n').count() > 1
    };
    for entry in block.items().iter().map(Some).chain([None]) {
        let next = entry.map_or(extent.tail(), |entry| entry.span);
        for &comment in file.comments_in(done.gap_to(next)) {
            line(&text[comment.range()], follows_blank(done, comment));
            done = comment;
        }
        let Some(entry) = entry else { break };
        let rest_of_line = whole(entry).end()..line_end(text, whole(entry).end()).min(block.span.end());
        let beside = file.comments_in(entry.span.with(rest_of_line)).first();
        let trailing = beside.filter(|&&comment| text[whole(entry).gap_to(comment).range()].trim().is_empty());
        let end = trailing.copied().unwrap_or(whole(entry));
        let key = quote_key(entry, entry).edits.pop().map_or(entry.key().text.to_owned(), |edit| edit.text);
        let rest = style.reindented(entry.key().span.tail().through(end), style.indent(entry.span), indent);
        line(&(key + &rest), follows_blank(done, entry.span));
        done = end;
    }
    lines
}
