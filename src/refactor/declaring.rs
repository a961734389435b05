//! Adds variables, outputs and local values to a module, beside those that it has.

use super::remark::{Obstacle, Outcome};
use super::{Change, check_name};
use crate::module::{File, Module};
use crate::rewrite::{self, Block, Style};
use crate::syntax::{Expr, Item, Target};
use crate::text::{Fix, Location};

/// New text in this file is read by this module alone, and by each program that runs it.
pub(super) fn takes_new_text(module: Module<'_>, file: &File) -> bool {
    file.is_editable()
        && file.exists
        && !file.is_override()
        && !module.shares(file)
        && module.programs().iter().all(|&program| module.is_read_by(file, program))
}

/// The file with the most blocks of this keyword, or else the one that is named after them, or else `main.tf`.
pub(super) fn file_for<'a>(module: Module<'a>, keyword: &str) -> Outcome<&'a File> {
    let rank = |file: &&File| {
        let stem = file.name().split('.').next().unwrap_or_default();
        let is_named_so = stem.trim_end_matches('s') == keyword.trim_end_matches('s');
        (file.body().all(keyword).count(), is_named_so, stem == "main", std::cmp::Reverse(file.id))
    };
    let best = module.configuration().filter(|file| takes_new_text(module, file)).max_by_key(rank);
    best.ok_or_else(|| {
        let place = module.configuration().next().map(File::span).unwrap_or_default();
        let message = format!("the module in {} has no file of its own that tfmod may write to", module.name());
        Obstacle::new(place, message, "Add an empty `main.tf` there, and run this again.")
    })
}

/// Adds top-level blocks after the last one with their keyword.
pub(super) fn add_blocks(file: &File, keyword: &str, blocks: impl IntoIterator<Item = Block>) -> Fix {
    let style = Style::of(file);
    let text = Block::join(blocks, style);
    if text.is_empty() {
        return Fix::default();
    }
    match (file.body().all(keyword).last(), first_reader(file)) {
        (Some(last), _) => rewrite::insert_after_block(file, last, &text),
        (None, Some(first)) if matches!(keyword, "variable" | "locals") => {
            Fix::insert_before(rewrite::with_comments(file, first), text + &style.newline.repeat(2))
        }
        _ => rewrite::append_top_level(file, &text, style.newline),
    }
}

/// People declare values above the blocks that read them.
fn first_reader(file: &File) -> Option<&Item<'_>> {
    let first = file.body().items.iter().find(|block| !matches!(block.name(), "terraform" | "variable"))?;
    Style::of(file).starts_line(first.span).then_some(first)
}

/// The text of an expression for an argument of a top-level block in the file `to`.
pub(super) fn as_argument(module: Module<'_>, value: &Expr<'_>, to: &File) -> String {
    let (old, new) = (Style::of(module.file_of(value)), Style::of(to));
    let mut text = old.reindented(value.span, old.indent(value.span), new.unit);
    // A line ending inside a heredoc is part of its value.
    if old.newline != new.newline && !value.descendants().any(Expr::is_heredoc) {
        text = text.replace(old.newline, new.newline);
    }
    if value.breaks_line() { format!("({text})") } else { text }
}

/// Refuses a name that is declared, or that something already gives a meaning.
pub(super) fn check_free(module: Module<'_>, target: Target<'_>, at: &Item<'_>) -> Outcome {
    check_name(target).map_err(|error| Obstacle::new(at.header(), error.to_string(), error.help()))?;
    match why_taken(module, target) {
        Some(why) => Err(Obstacle::new(at.header(), format!("`{target}` {why}"), "Choose another name.")),
        None => Ok(()),
    }
}

pub(super) fn is_free(module: Module<'_>, target: Target<'_>) -> bool {
    check_name(target).is_ok() && why_taken(module, target).is_none()
}

fn why_taken(module: Module<'_>, target: Target<'_>) -> Option<String> {
    if let Some(declaration) = module.declaration(target) {
        return Some(format!("is declared already, at {}", module.location(declaration)));
    }
    // Code that is generated into the module may declare what the module reads and does not declare itself.
    let mut uses = module.generated_uses(target);
    uses.extend(module.references_to(target).iter().map(|reference| module.location(reference.expr)));
    if !uses.is_empty() {
        return Some(format!("is in use already, at {}", Location::list(uses)));
    }
    let Target::Variable(name) = target else { return None };
    let mut settings: Vec<Location> = module.inputs(name).iter().map(|input| module.location(input.item)).collect();
    settings.extend(module.indirect_inputs(name).cloned());
    if settings.is_empty() {
        return None;
    }
    Some(format!("would not keep its default, as it is set already, at {}", Location::list(settings)))
}

/// A value under the name of a new variable has had no effect so far, and would start to.
pub(super) fn report_unclear_settings(module: Module<'_>, name: &str, change: &mut Change) {
    let places: Vec<Location> = module.unclear_inputs(name).into_iter().map(|(_, location)| location).collect();
    if !places.is_empty() {
        let message = format!("these may set the new `var.{name}`: {}", Location::list(places));
        change.add_step(change.span, message, "Check that they do not, or its default will not apply.");
    }
}

/// What takes all the outputs of a module as one object changes when that gains one, and so does a read in `try()`.
pub(super) fn report_readers_of_new_output(module: Module<'_>, name: &str, change: &mut Change) {
    let readers = module.readers_of_output(name);
    let mut places = readers.unclear;
    places.extend(readers.reads.into_iter().chain(readers.disputed).map(|read| module.location(read)));
    if !places.is_empty() {
        let message = format!("these may get the new output `{name}` of {}: {}", module.name(), Location::list(places));
        change.add_step(change.span, message, "Check that the plan shows no change from that.");
    }
}

/// Has a call pass these arguments too.
pub(super) fn add_arguments<'v>(
    caller: Module<'_>,
    call: &Item<'_>,
    arguments: impl IntoIterator<Item = (&'v str, &'v str)>,
) -> Fix {
    let file = caller.file_of(call);
    let style = Style::of(file);
    let lines: Vec<String> = arguments.into_iter().map(|(name, value)| format!("{name} = {value}")).collect();
    if lines.is_empty() {
        return Fix::default();
    }
    let indent = style.inner_indent(call);
    let text = lines.join(&format!("{}{indent}", style.newline));
    // A blank line parts the inputs from `source` and its like.
    let is_setting = |item: &Item<'_>| super::meta_arguments::is_meta_argument(call, item.name());
    match call.items().iter().rfind(|item| !is_setting(item)) {
        Some(last) if !is_last_on_shared_line(file, last) => {
            Fix::insert_after(rewrite::with_comments(file, last), format!("{}{indent}{text}", style.newline))
        }
        _ => rewrite::append_lines(file, call, &format!("{0}{indent}{text}{0}", style.newline)),
    }
}

fn is_last_on_shared_line(file: &File, item: &Item<'_>) -> bool {
    let end = rewrite::with_comments(file, item).end();
    !file.text()[end..crate::text::line_end(file.text(), end)].trim().is_empty()
}
