//! `move`: takes an argument or a block into or out of nested blocks.

use super::editor::{Converted, DraftPath, Editor};
use super::iterators::over_elements;
use crate::declarative::rule::Conversion;
use crate::declarative::select::conditions::items_at;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Style};
use crate::syntax::Item;
use crate::text::Fix;

impl Editor<'_> {
    pub fn relocate(&mut self, place: &DraftPath, from: &[String], to: &[String], conversion: &Conversion) -> Outcome {
        let (Some((old, sources)), Some((new, targets))) = (from.split_last(), to.split_last()) else { return Ok(()) };
        let holder = self.holder(place)?;
        let Some(first) = items_at(holder, from).first().copied() else { return Ok(()) };
        let (old_path, new_path) = (from.join("."), to.join("."));
        if !items_at(holder, to).is_empty() {
            let message = format!("`{old_path}` cannot move to `{new_path}`, which is set too");
            return Err(Obstacle::new(first.key(), message, format!("Join the two values in `{new_path}`.")));
        }
        let message = format!("`{old_path}` is now `{new_path}`");
        self.changes.push((self.draft.origin(first.header()), message.clone()));
        let source = self.descend(place, sources)?;
        self.convert(&source, old, conversion, Converted::Never)?;
        self.leave_dynamic(place, sources, old)?;
        let creates_block = !targets.is_empty() && items_at(self.holder(place)?, targets).is_empty();
        if self.holder(&source)?.members(old).next().is_some() {
            self.make_way(place, targets, &old_path)?;
        }
        while self.holder(&self.descend(place, sources)?)?.members(old).next().is_some() {
            let (source, target) = (self.descend(place, sources)?, self.descend(place, targets)?);
            let (file, target) = (self.file(), self.holder(&target)?);
            let Some(item) = self.holder(&source)?.members(old).next() else { break };
            let (style, indent) = (Style::of(file), Style::of(file).inner_indent(target));
            let text = rewrite::carried(file, item, new, &indent);
            let keeps_iterator = item.is_dynamic() && item.get("iterator").is_none() && old != new;
            let (at, fix) = match (keeps_iterator, item.is_block()) {
                (true, _) => (item.header(), rewrite::add_entry(file, item, &format!("iterator = {old}"))),
                (_, true) => {
                    let gap = if target.items().is_empty() { "" } else { style.newline };
                    let lines = format!("{gap}{indent}{text}{}", style.newline);
                    (item.header(), rewrite::append_lines(file, target, &lines))
                }
                (_, false) => (item.header(), rewrite::add_argument_text(file, target, &text)),
            };
            // The copy and the cut may touch the same blank line, so they are two edits.
            self.edit(at, message.clone(), &fix)?;
            if !keeps_iterator {
                self.cut_first(place, sources, old, &message)?;
            }
        }
        if creates_block && !items_at(self.holder(place)?, to).is_empty() {
            self.leave_out_for_null(place, targets, new)?;
        }
        self.drop_emptied(place, sources, &message)
    }

    /// A null meant "not set" in the old place. Where the new block requires a value, the block must go with it.
    fn leave_out_for_null(&mut self, place: &DraftPath, parents: &[String], name: &str) -> Outcome {
        let block = self.descend(place, parents)?;
        let Some(value) = self.holder(&block)?.value_of(name) else { return Ok(()) };
        let is_needed = block.member(name).is_some_and(|member| member.is_required()) && self.module.may_be_null(value);
        let Some((&index, outer)) = block.path.split_last() else { return Ok(()) };
        if !is_needed || !self.holder(&block)?.is_block() {
            return Ok(());
        }
        let test = format!("{} != null", rewrite::as_operand(value, value.text));
        self.make_conditional(&DraftPath { path: outer.to_vec(), schema: None }, index, &test)
    }

    /// Takes away the items at a path, with their comments, for a fix that writes them elsewhere.
    pub fn cut_all(&mut self, path: &[String], message: &str) -> Outcome {
        let (Some((name, parents)), top) = (path.split_last(), DraftPath::default()) else { return Ok(()) };
        while !items_at(self.holder(&top)?, path).is_empty() {
            self.cut_first(&top, parents, name, message)?;
        }
        self.drop_emptied(&top, parents, message)
    }

    fn cut_first(&mut self, place: &DraftPath, parents: &[String], name: &str, message: &str) -> Outcome {
        let file = self.file();
        let Some(item) = self.holder(&self.descend(place, parents)?)?.members(name).next() else { return Ok(()) };
        let fix = rewrite::cut(file, rewrite::with_comments(file, item));
        self.edit(item.header(), message.to_owned(), &fix)
    }

    /// The one block or object that `names` lead to.
    fn descend(&self, place: &DraftPath, names: &[String]) -> Outcome<DraftPath> {
        names.iter().try_fold(place.clone(), |place, name| {
            let holder = self.holder(&place)?;
            let mut found = holder.items().iter().enumerate().filter(|(_, item)| item.generated_name() == name);
            match (found.next(), found.next()) {
                (Some((index, item)), None) if item.body().is_some() => Ok(place.inside(index, item)),
                (Some((_, item)), _) => {
                    let message = format!("`{name}` is not one block or object, so nothing can move into or out of it");
                    Err(Obstacle::new(item.header(), message, "Make the change by hand."))
                }
                (None, _) => Err(Obstacle::internal(holder.header())),
            }
        })
    }

    /// Creates the blocks on the way to the new place.
    fn make_way(&mut self, place: &DraftPath, names: &[String], moved: &str) -> Outcome {
        for (depth, name) in names.iter().enumerate() {
            let parent = self.descend(place, &names[..depth])?;
            if self.holder(&parent)?.members(name).any(Item::is_dynamic) {
                let step = format!("`{moved}` is now set only where `dynamic \"{name}\"` makes a block.");
                self.steps.push(step + " Check its `for_each`.");
            }
            let (file, holder) = (self.file(), self.holder(&parent)?);
            let fix = match holder.members(name).next() {
                Some(_) => continue,
                None if self.overrides(&parent) => {
                    let message =
                        format!("a new `{name}` in an override file would replace all of the one that it overrides");
                    return Err(Obstacle::new(holder.header(), message, format!("Move `{moved}` by hand.")));
                }
                None if holder.is_block()
                    && parent.member(name).is_none_or(|member| member.accepts_blocks())
                    && !self.takes_no_blocks(&parent) =>
                {
                    rewrite::append_item(file, holder, &format!("{name} {{\n}}"))
                }
                None => rewrite::add_entry(file, holder, &format!("{name} = {{\n}}")),
            };
            self.edit(holder.header(), format!("`{name}` is missing"), &fix)?;
        }
        Ok(())
    }

    fn takes_no_blocks(&self, place: &DraftPath) -> bool {
        place.path.is_empty() && self.holder(place).is_ok_and(|block| matches!(block.name(), "module" | "locals"))
    }

    /// An argument that leaves a `dynamic` block is null where that made no block.
    fn leave_dynamic(&mut self, place: &DraftPath, parents: &[String], name: &str) -> Outcome {
        for depth in (1..=parents.len()).rev() {
            let holder = self.holder(place)?;
            let Some(dynamic) = items_at(holder, &parents[..depth]).pop().filter(|parent| parent.is_dynamic()) else {
                continue;
            };
            let Some(item) = self.holder(&self.descend(place, parents)?)?.members(name).next() else { continue };
            if item.is_block() {
                let message = format!("the block `{name}` cannot leave a `dynamic` block");
                return Err(Obstacle::new(item.header(), message, "Make the change by hand."));
            }
            let fix = Fix::replace(&item.value, format!("one({})", over_elements(dynamic, &item.value)?));
            self.edit(item.key().span, format!("`{name}` leaves a `dynamic` block"), &fix)?;
        }
        Ok(())
    }

    fn drop_emptied(&mut self, place: &DraftPath, parents: &[String], message: &str) -> Outcome {
        for depth in (1..=parents.len()).rev() {
            let emptied = items_at(self.holder(place)?, &parents[..depth]).pop();
            let Some(item) = emptied.filter(|item| item.content().items().is_empty()) else { break };
            let fix = rewrite::remove_item(self.file(), item);
            self.edit(item.header(), message.to_owned(), &fix)?;
        }
        Ok(())
    }
}
