//! `to_block`: an object, or a list of them, becomes blocks.

use super::editor::{DraftPath, Editor, renamed};
use crate::declarative::rule::ArgumentForm;
use crate::module::{File, Module};
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Style, as_operand};
use crate::schema::{BlockSchema, Member};
use crate::syntax::{Expr, ExprKind, Item, is_identifier};
use crate::text::{Fix, Span, line_end};

impl Editor<'_> {
    pub fn make_blocks(&mut self, place: &DraftPath, name: &str, to: &str, keys: &[String]) -> Outcome {
        let (file, holder) = (self.file(), self.holder(place)?);
        let Some(item) = holder.members(name).find(|item| !item.is_block() || name != to) else { return Ok(()) };
        let message = format!("`{name}` is now written as `{to}` blocks");
        let value = item.value.unwrapped();
        let objects = value.as_list().unwrap_or(std::slice::from_ref(value));
        let fix = if item.is_block() {
            renamed(file, item, to)
        } else if objects.is_empty() || value.text == "null" {
            rewrite::remove_item(file, item)
        } else if let Some(opened) = rewrite::open_block(file, holder) {
            opened
        } else if objects.iter().all(is_plain_object) {
            apart(file, item, &static_blocks(file, item, to, objects))
        } else {
            apart(file, item, &dynamic_block(self.module, file, place, item, to, keys)?)
        };
        self.edit(item.key().span, message, &fix)?;
        self.make_blocks(place, name, to, keys)
    }

    /// `join_blocks`: several blocks become a list, and that becomes one `dynamic` block.
    pub fn join_blocks(&mut self, place: &DraftPath, name: &str) -> Outcome {
        let blocks: Vec<&Item<'_>> = self.holder(place)?.members(name).collect();
        if blocks.len() < 2 || !blocks.iter().any(|block| block.is_dynamic()) {
            return Ok(());
        }
        let mut keys: Vec<String> = Vec::new();
        for argument in blocks.iter().flat_map(|block| block.content().items()) {
            if !keys.iter().any(|key| key == argument.name()) {
                keys.push(argument.name().to_owned());
            }
        }
        let earlier_changes = self.changes.len();
        self.make_argument(place, name, &ArgumentForm::List)?;
        self.make_blocks(place, name, name, &keys)?;
        if let Some((_, what)) = self.changes.get_mut(earlier_changes) {
            *what = format!("the `{name}` blocks become one `dynamic` block");
        }
        Ok(())
    }
}

/// An object whose keys can be the names of arguments.
fn is_plain_object(expr: &Expr<'_>) -> bool {
    let is_name = |items: &[Item<'_>], item: &Item<'_>| {
        is_identifier(item.name()) && items.iter().filter(|other| other.name() == item.name()).count() == 1
    };
    expr.as_object().is_some_and(|body| body.items.iter().all(|item| is_name(body.items, item)))
}

/// Puts blocks in an argument's place, with a blank line between them and their neighbours.
fn apart(file: &File, item: &Item<'_>, blocks: &str) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let extent = rewrite::with_comments(file, item);
    let last_comment = file.comments_in(item.span).last().filter(|comment| blocks.ends_with(&text[comment.range()]));
    let replaced = item.span.through(item.comma().unwrap_or(item.span));
    let mut fix = rewrite::replace_with_last_comment(file, replaced, blocks.to_owned(), last_comment);
    let (before, after) = (text[..extent.start()].trim_end(), text[extent.end()..].trim_start());
    let is_tight = |gap: &str| gap.matches('\n').count() == 1;
    if !before.ends_with('{') && is_tight(&text[before.len()..extent.start()]) {
        let at = line_end(text, before.len());
        fix.add(Fix::replace(extent.with(at..at), style.newline));
    }
    if !after.starts_with('}') && is_tight(&text[extent.end()..text.len() - after.len()]) {
        let at = line_end(text, extent.end());
        fix.add(Fix::replace(extent.with(at..at), style.newline));
    }
    fix
}

/// One block for each object, with every comment near where it was.
fn static_blocks(file: &File, item: &Item<'_>, name: &str, objects: &[Expr<'_>]) -> String {
    let (style, text) = (Style::of(file), file.text());
    let outer = style.indent(item.span);
    let inner = format!("{outer}{}", style.unit);
    let mut lines: Vec<String> = Vec::new();
    let mut done = item.span.head();
    // Writes the comments up to `next`. One that followed code on its line still does.
    let mut catch_up = |lines: &mut Vec<String>, next: Span, indent: &str, blank_first: bool| {
        let mut blank = blank_first;
        for &comment in file.comments_in(done.gap_to(next)) {
            let is_on_same_line = !text[done.gap_to(comment).range()].contains('\n');
            match lines.last_mut() {
                Some(line) if is_on_same_line => *line += &format!(" {}", &text[comment.range()]),
                _ => {
                    lines.extend(std::mem::take(&mut blank).then(String::new));
                    lines.push(format!("{indent}{}", &text[comment.range()]));
                }
            }
            done = comment;
        }
        lines.extend(blank.then(String::new));
        done = next;
    };
    for (index, object) in objects.iter().enumerate() {
        catch_up(&mut lines, object.span.head(), outer, index > 0);
        lines.push(format!("{outer}{name} {{"));
        let entries = object.as_object().map_or(&[][..], |body| body.items);
        let width = entries.iter().map(|entry| entry.name().chars().count()).max().unwrap_or_default();
        for entry in entries {
            catch_up(&mut lines, entry.value.span, &inner, false);
            let value = style.reindented(entry.value.span, style.indent(entry.span), &inner);
            lines.push(format!("{inner}{:width$} = {value}", entry.name()));
        }
        catch_up(&mut lines, object.span.tail(), &inner, false);
        lines.push(format!("{outer}}}"));
    }
    catch_up(&mut lines, item.span.tail(), outer, false);
    lines.join(style.newline).trim_start().to_owned()
}

fn dynamic_block(
    module: Module<'_>,
    file: &File,
    place: &DraftPath,
    item: &Item<'_>,
    name: &str,
    keys: &[String],
) -> Outcome<String> {
    let schema = place.member(name).and_then(|member| member.value.block());
    let Some(lines) = content_lines(name, schema, keys, shown_keys(&item.value)) else {
        let message = format!("`{}` is an expression, and it is not known what goes into `{name}`", item.name());
        let help = "Write the `dynamic` block by hand. In a codemod of your own, `keys` can list the arguments.";
        return Err(Obstacle::new(item.key(), message, help));
    };
    let content = rewrite::in_block("content", &lines);
    let style = Style::of(file);
    let (outer, newline) = (style.indent(item.span), style.newline);
    let inner = format!("{outer}{}", style.unit);
    let mut assignment = style.reindented(item.key().span.tail().through(item.span), outer, &inner);
    // Where the schema does not say that the value is a list, `[*]` makes one of a single object.
    let takes_many = place.member(name).is_some_and(|member| !member.holds_one() && member.value.element().is_some());
    let value = style.reindented(item.value.span, outer, &inner);
    let (equals, operand) = (assignment.strip_suffix(&value).unwrap_or(" = "), as_operand(&item.value, &value));
    if !takes_many && item.value.as_list().is_none() && shown_keys(&item.value).is_none() {
        assignment = format!("{equals}{operand}[*]");
    } else if module.may_be_null(&item.value) {
        assignment = format!("{equals}{operand} == null ? [] : {operand}");
    }
    let assignment = assignment.trim_start_matches(' ');
    let content = style.lay_out(&content, &inner);
    Ok(format!(
        "dynamic \"{name}\" {{{newline}{inner}for_each {assignment}{newline}{newline}{inner}{content}{newline}{outer}}}"
    ))
}

/// The keys of the objects that a `for` expression makes, where it writes them all out.
fn shown_keys<'a>(value: &'a Expr<'a>) -> Option<Vec<&'a str>> {
    let ExprKind::For(for_loop) = &value.unwrapped().kind else { return None };
    let object = for_loop.value.as_object().filter(|_| is_plain_object(&for_loop.value))?;
    Some(object.items.iter().map(Item::name).collect())
}

/// What the `content` of `dynamic "name"` holds: the rule's `keys`, or else those that the code `shows`, or else all
/// that the schema allows. A nested block becomes a `dynamic` block too.
fn content_lines(name: &str, schema: Option<BlockSchema>, keys: &[String], shown: Option<Vec<&str>>) -> Option<String> {
    let is_shown = keys.is_empty() && shown.is_some();
    let keys: Vec<&str> = match shown {
        _ if !keys.is_empty() => keys.iter().map(String::as_str).collect(),
        Some(shown) => shown,
        None => schema?.members().filter(|member| member.is_settable()).map(|member| member.name).collect(),
    };
    let member = |key: &str| schema.and_then(|schema| schema.member(key));
    let (blocks, arguments): (Vec<&str>, Vec<&str>) =
        keys.iter().partition(|key| member(key).is_some_and(Member::is_block));
    let read = |key: &str| {
        if is_shown || member(key).is_some_and(Member::is_required) {
            format!("{name}.value.{key}")
        } else {
            format!("lookup({name}.value, \"{key}\", null)")
        }
    };

    let width = arguments.iter().map(|key| key.chars().count()).max().unwrap_or_default();
    let mut lines: String = arguments.iter().map(|key| format!("{key:width$} = {}\n", read(key))).collect();
    for key in blocks {
        let content = content_lines(key, member(key)?.value.block(), &[], None)?;
        // A splat makes an empty list of a null.
        let body = format!("for_each = {}[*]\n\n{}", read(key), rewrite::in_block("content", &content));
        lines += &format!("\n{}\n", rewrite::in_block(&format!("dynamic \"{key}\""), &body));
    }
    (!lines.is_empty()).then_some(lines)
}
