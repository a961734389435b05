//! Takes declarations out of their files, and moves them to another file of the module.

use std::collections::BTreeMap;

use super::addresses::base_declarations;
use super::change::Change;
use super::remark::{Obstacle, Outcome};
use crate::module::{File, Module};
use crate::rewrite::{self, Style};
use crate::syntax::{Item, Target};
use crate::text::{Fix, Span};

/// Moves declarations, with their comments, to the end of `to`.
pub(crate) fn move_to_file<'a>(module: Module<'a>, targets: &[Target<'_>], to: &File) -> Outcome<Option<Change>> {
    let mut items = Vec::new();
    for &target in targets {
        for item in base_declarations(module, target) {
            let refuse =
                |why: &str| Obstacle::new(item.header(), format!("`{target}` is not moved: {why}"), "Move it by hand.");
            let from = module.file_of(item);
            if module
                .programs()
                .iter()
                .any(|&program| module.is_read_by(from, program) != module.is_read_by(to, program))
            {
                return Err(refuse(&format!(
                    "Terraform and OpenTofu do not both read {} and {}",
                    from.name(),
                    to.name()
                )));
            }
            if !to.exists
                && let Some(hidden) = module.file_hidden_by(to)
            {
                return Err(refuse(&format!("OpenTofu would read {} in place of {}", to.name(), hidden.name())));
            }
            if let Some(block) = module.generator_of(to.name()) {
                return Err(refuse(&format!("{} generates {}", module.location(block), to.name())));
            }
            if item.name() == "data" && module.owner(item).is_some() {
                return Err(refuse("it is part of a `check` block"));
            }
            items.extend((from.id != to.id).then_some(item));
        }
    }
    let items = whole_blocks(module, items);
    let Some(first) = items.first() else { return Ok(None) };

    let style = Style::of(if to.text().is_empty() { module.file_of(*first) } else { to });
    let text = laid_out(module, &items, Fix::default(), style);
    let fix = cut_all(module, &items, None).and(rewrite::append_top_level(to, &text, style.newline));
    let fix = private_if_secret(module, targets, fix);
    Ok(Some(Change::new(first.header(), format!("{} moved to {}", names_of(targets), to.source.name), fix)))
}

/// Moving a declaration writes its text anew, and a report would repeat that.
pub(super) fn private_if_secret(module: Module<'_>, moved: &[Target<'_>], fix: Fix) -> Fix {
    let mut declarations = moved.iter().flat_map(|&target| module.declarations_of(target));
    if declarations.any(|declaration| module.spells_secret(declaration)) { fix.private() } else { fix }
}

pub(super) fn names_of(targets: &[Target<'_>]) -> String {
    targets.iter().map(|target| format!("`{target}`")).collect::<Vec<_>>().join(", ")
}

/// The items in the order of their files, with a `locals` block in place of its values where all of them are there.
pub(super) fn whole_blocks<'a>(module: Module<'a>, mut items: Vec<&'a Item<'a>>) -> Vec<&'a Item<'a>> {
    items.sort_by_key(|item| item.span);
    items.dedup_by_key(|item| item.span);
    let owner = |item: &Item<'_>| module.owner(item);
    let mut blocks = Vec::new();
    for together in items
        .chunk_by(|a, b| owner(a).is_some() && owner(a).map(|block| block.span) == owner(b).map(|block| block.span))
    {
        match owner(together[0]) {
            Some(locals) if locals.items().len() == together.len() => blocks.push(locals),
            _ => blocks.extend(together),
        }
    }
    blocks
}

/// The text of the items as top-level blocks, with their comments and with `edits` made in them.
pub(super) fn laid_out(module: Module<'_>, items: &[&Item<'_>], mut fix: Fix, style: Style<'_>) -> String {
    fix.edits.sort_by_key(|edit| edit.span);
    let newline = style.newline;
    let text_of = |item: &Item<'_>| {
        let file = module.file_of(item);
        let extent = rewrite::with_comments(file, item);
        let later = &fix.edits[fix.edits.partition_point(|edit| edit.span.head() < extent.head())..];
        let own = Fix { edits: later.iter().take_while(|edit| extent.contains(edit.span)).cloned().collect() };
        let text = rewrite::edited_span(file, extent, &own);
        // A line ending inside a heredoc is part of its value.
        let keeps_endings =
            Style::of(file).newline == newline || item.value.descendants().any(|expr| expr.is_heredoc());
        if keeps_endings { text } else { text.replace(Style::of(file).newline, newline) }
    };
    let is_local = |item: &Item<'_>| module.owner(item).is_some();
    let block = |together: &[&Item<'_>]| match together {
        [block] if !is_local(block) => text_of(block),
        locals => format!(
            "locals {{{newline}{}}}",
            locals.iter().map(|local| format!("{}{}{newline}", style.unit, text_of(local))).collect::<String>()
        ),
    };
    items.chunk_by(|a, b| is_local(a) && is_local(b)).map(block).collect::<Vec<_>>().join(&newline.repeat(2))
}

/// Cuts the items, which are in order, with their comments. A file with nothing left is deleted.
/// `instead` takes the place of one of them, which is a top-level block.
pub(super) fn cut_all(module: Module<'_>, items: &[&Item<'_>], instead: Option<(Span, &str)>) -> Fix {
    // Neighbours go as one, so that just one blank line stays where they were.
    let mut by_file: BTreeMap<_, Vec<Span>> = BTreeMap::new();
    for item in items {
        let file = module.file_of(*item);
        let (extent, spans) = (rewrite::with_comments(file, item), by_file.entry(file.id).or_default());
        match spans.last_mut() {
            Some(last) if module.text(last.gap_to(extent)).trim().is_empty() => *last = last.through(extent),
            _ => spans.push(extent),
        }
    }

    let mut fix = Fix::default();
    for span in by_file.into_values().flatten() {
        let file = module.file_of(span);
        let (before, after) = (&file.text()[..span.start()], &file.text()[span.end()..]);
        fix.add(match instead {
            Some((place, text)) if span.contains(place) => Fix::replace(span, text),
            _ if before.trim_start_matches('\u{feff}').trim().is_empty() && after.trim().is_empty() => {
                // Without the file, OpenTofu would read the one that it hides.
                let rest = if module.file_hidden_by(file).is_some() { Style::of(file).newline } else { "" };
                Fix::replace(file.span(), rest)
            }
            _ => rewrite::cut(file, span),
        });
    }
    fix
}
