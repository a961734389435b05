//! Blocks that are added, and blocks that exist only under a condition or once for each element.

use std::collections::BTreeSet;

use super::condition::{Decision, decide};
use super::editor::{DraftPath, Editor};
use super::iterators::ForLoop;
use super::set::is_same;
use crate::declarative::rule::{Existing, Repeat};
use crate::declarative::snippet::{Fillings, Snippet};
use crate::module::{File, Module};
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Style, as_operand, quote};
use crate::schema::Shape;
use crate::semantic::Kinds;
use crate::syntax::{self, Expr, ExprKind, Item, Precedence, Target};
use crate::text::Fix;

/// A block to add: its braces with what they hold, and the `for_each` that makes it `dynamic`.
struct NewBlock {
    body: String,
    for_each: Option<String>,
}

impl Editor<'_> {
    /// `add` adds the block unless its like is there; `set` makes it the only one of its name.
    pub fn set_block(
        &mut self,
        place: &DraftPath,
        name: &str,
        content: &Snippet,
        existing: Existing,
        repeat: &Repeat,
    ) -> Outcome {
        let holder = self.holder(place)?;
        let present: Vec<_> = holder.members(name).collect();
        let takes_one = place.member(name).is_some_and(|member| member.holds_one());
        if (existing == Existing::Kept && takes_one && !present.is_empty())
            || (present.is_empty() && self.belongs_elsewhere(place, name))
        {
            return Ok(());
        }
        let mut new = self.new_blocks(place, name, content, repeat)?;
        if existing == Existing::Kept || present.len() == 1 {
            new.retain(|block| !present.iter().any(|item| is_same(&item.content().value, &block.body)));
        }
        if existing == Existing::Replaced && !new.is_empty() {
            self.remove(place, name)?;
        }
        for NewBlock { body, for_each } in new {
            let (file, holder) = (self.file(), self.holder(place)?);
            let style = Style::of(file);
            let gap = if holder.items().is_empty() { "" } else { style.newline };
            let lines = format!("{gap}{}{name} {body}{}", style.inner_indent(holder), style.newline);
            let (last, fix) = (holder.items().len(), rewrite::append_lines(file, holder, &lines));
            self.edit(holder.header(), format!("a `{name}` block is missing"), &fix)?;
            if let Some(collection) = for_each {
                let uses_iterator =
                    if matches!(repeat, Repeat::ForEach(_)) { IteratorUse::Read } else { IteratorUse::Unused };
                self.make_dynamic(place, last, &collection, uses_iterator)?;
            }
        }
        Ok(())
    }

    fn new_blocks(&self, place: &DraftPath, name: &str, content: &Snippet, repeat: &Repeat) -> Outcome<Vec<NewBlock>> {
        let (file, holder) = (self.file(), self.holder(place)?);
        let (indent, fillings) = (Style::of(file).inner_indent(holder), Fillings::of(holder));
        let condition = match repeat {
            Repeat::When(condition) => self.decide(holder, condition)?,
            // A block that would hold a null where none may stand is left out, as its source was.
            Repeat::Once => {
                let values = content.values_that_refuse_null(holder);
                let tests = values.iter().map(|value| format!("{} != null", as_operand(value, value.text)));
                decide(self.module, &tests.chain(["true".to_owned()]).collect::<Vec<_>>().join(" && "))
            }
            Repeat::ForEach(collection) => {
                let text = collection.fill(file, Fillings { unset: Some("null"), ..fillings }, &indent)?;
                let drops_repeats = self.takes_set_to_list(place, collection, name)?;
                if let Some(mut elements) = literal_elements(collection.sole_value(holder), &text) {
                    let mut seen = BTreeSet::new();
                    elements.retain(|(_, value)| !drops_repeats || seen.insert(value.text));
                    let block = |(key, value): &(String, &Expr<'_>)| {
                        let each = Fillings { each_key: key, each_value: (value.text, value.precedence()), ..fillings };
                        Ok(NewBlock { body: content.fill(file, each, &indent)?, for_each: None })
                    };
                    return elements.iter().map(block).collect();
                }
                let (key, value) = (format!("{name}.key"), format!("{name}.value"));
                let each = Fillings { each_key: &key, each_value: (&value, Precedence::Term), ..fillings };
                let for_each =
                    collection.sole_value(holder).and_then(|value| self.null_as_empty(value)).unwrap_or(text);
                // The provider made a list of a set, whose own keys are no positions.
                let is_set = content.reads_each_key()
                    && collection.sole_value(holder).is_some_and(|value| self.may_be_set(value));
                let may_repeat = |value: &Expr<'_>| !self.module.kinds(value).is_surely(Kinds::SET);
                let for_each = if drops_repeats && collection.sole_value(holder).is_some_and(may_repeat) {
                    format!("distinct({for_each})")
                } else if is_set {
                    format!("tolist({for_each})")
                } else {
                    for_each
                };
                return Ok(vec![NewBlock { body: content.fill(file, each, &indent)?, for_each: Some(for_each) }]);
            }
        };
        let for_each = match condition {
            Decision::Never => return Ok(Vec::new()),
            Decision::Always => None,
            Decision::If(test) => Some(once_if(&test)),
        };
        Ok(vec![NewBlock { body: content.fill(file, fillings, &indent)?, for_each }])
    }

    /// The old argument was a set, so the provider dropped a repeated element, and the new blocks are a list.
    fn takes_set_to_list(&self, place: &DraftPath, collection: &Snippet, new_name: &str) -> Outcome<bool> {
        let is_list = place.member(new_name).is_some_and(|member| matches!(member.value.shape(), Shape::List(_)));
        let (true, Some(block), Some(old_name)) = (is_list, self.block, collection.own_names().next()) else {
            return Ok(false);
        };
        let mut path = Vec::new();
        for depth in 1..=place.path.len() {
            let parent = self.holder(&DraftPath { path: place.path[..depth].to_vec(), schema: None })?;
            if parent.name() != "content" {
                path.push(parent.generated_name());
            }
        }
        path.push(old_name);
        let old = self.module.schemas_of(block).find_map(|schema| schema.member_at(path.iter().copied()));
        Ok(old.is_some_and(|member| matches!(member.value.shape(), Shape::Set(_))))
    }

    fn may_be_set(&self, collection: &Expr<'_>) -> bool {
        self.module.kinds(collection).contains(Kinds::SET)
    }

    /// A `dynamic` block refuses a null, so a collection that may be one needs an empty one of its kind.
    fn null_as_empty(&self, collection: &Expr<'_>) -> Option<String> {
        if !self.module.may_be_null(collection) {
            return None;
        }
        let operand = as_operand(collection, collection.text);
        let kinds = self.module.kinds(collection);
        Some(if kinds.is_surely(Kinds::LIST) || kinds.is_surely(Kinds::SET) {
            format!("{operand} == null ? [] : {operand}")
        } else if kinds.is_surely(Kinds::MAP) && is_declared_as(self.module, collection, "map(") {
            format!("{operand} == null ? {{}} : {operand}")
        } else {
            format!("try(coalesce({}), [])", collection.text)
        })
    }

    fn decide(&self, holder: &Item<'_>, condition: &Snippet) -> Outcome<Decision> {
        let fillings = Fillings { unset: Some("null"), module: Some(self.module), ..Fillings::of(holder) };
        Ok(decide(self.module, &condition.fill(self.file(), fillings, "")?))
    }

    /// Keeps each block of this name only where a condition on its own arguments holds.
    pub fn remove_unless(&mut self, place: &DraftPath, name: &str, condition: &Snippet) -> Outcome {
        // From the last, so that a removal leaves the indexes of those still to do.
        for index in (0..self.holder(place)?.items().len()).rev() {
            let Some(item) = self.holder(place)?.items().get(index).filter(|item| item.generated_name() == name) else {
                continue;
            };
            if !item.is_block() {
                return Err(Obstacle::new(
                    item.key(),
                    format!("`{name}` is not written as a block"),
                    "Make the change by hand.",
                ));
            }
            // The rule usually removes the flag next, and its second run must not take that for `false`.
            if condition.lacks_a_value(item.content()) {
                continue;
            }
            match self.decide(item.content(), condition)? {
                Decision::Always => {}
                Decision::Never => {
                    let fix = rewrite::remove_item(self.file(), item);
                    self.edit(item.header(), format!("a `{name}` block that is turned off must be left out"), &fix)?;
                }
                Decision::If(test) => self.make_conditional(place, index, &test)?,
            }
        }
        Ok(())
    }

    /// Has the block at `index` exist only where `test` holds.
    pub fn make_conditional(&mut self, place: &DraftPath, index: usize, test: &str) -> Outcome {
        let Some(item) = self.holder(place)?.items().get(index) else { return Ok(()) };
        let Some(collection) =
            item.value_of("for_each").filter(|collection| item.is_dynamic() && !collection.is_heredoc())
        else {
            return self.make_dynamic(place, index, &once_if(test), IteratorUse::Unused);
        };
        let arena = syntax::Arena::new();
        let test = syntax::parse_expression(&arena, test).map_err(|_| Obstacle::internal(item.header()))?;
        let (for_loop, content_loop) = (ForLoop::over(item, &test)?, ForLoop::over(item, &item.content().value)?);
        if content_loop.reads_key && !self.has_string_keys(collection) {
            let message = format!(
                "`{}` must now be left out where it is turned off, which would change its keys",
                item.generated_name()
            );
            return Err(Obstacle::new(item.header(), message, "Filter its `for_each` by hand."));
        }
        let (element, condition) = (for_loop.element, rewrite::edited_text(&test, &for_loop.fix));
        let (opening, filter) = match content_loop.reads_key {
            true => (
                format!("{{ for {} in ", content_loop.variables()),
                format!(" : {element}_key => {element} if {condition} }}"),
            ),
            false => (format!("[for {} in ", for_loop.variables()), format!(" : {element} if {condition}]")),
        };
        if collection.text.ends_with(&filter) || collection.text == once_if(test.text) {
            return Ok(());
        }
        let fix = Fix::wrap(collection, opening, filter);
        self.edit(item.header(), format!("`{}` must be left out where it is turned off", item.generated_name()), &fix)
    }

    /// The code shows a map or a set of strings, so a `for` that makes an object gives the same keys.
    fn has_string_keys(&self, collection: &Expr<'_>) -> bool {
        self.module.kinds(collection).is_surely(Kinds::MAP) || is_declared_as(self.module, collection, "set(string)")
    }

    fn make_dynamic(&mut self, place: &DraftPath, index: usize, for_each: &str, iterator: IteratorUse) -> Outcome {
        let Some(item) = self.holder(place)?.items().get(index) else { return Ok(()) };
        let fix = Fix::replace(item, dynamic_text(self.file(), item, for_each, iterator));
        self.edit(item.header(), format!("`{}` must be left out where it is turned off", item.name()), &fix)
    }
}

/// Whether the content of a new `dynamic` block means its iterator by the block's name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IteratorUse {
    Read,
    Unused,
}

/// Whether this reads a variable whose `type` starts so. [`Kinds`] tells neither maps from objects, nor element types.
fn is_declared_as<'a>(module: Module<'a>, value: &'a Expr<'a>, start: &str) -> bool {
    let Some(read) = module.through_locals(value).as_reference().filter(|read| read.rest.is_empty()) else {
        return false;
    };
    matches!(read.target, Target::Variable(_))
        && module.argument(read.target, "type").is_some_and(|declared| declared.text.starts_with(start))
}

fn once_if(test: &str) -> String {
    format!("{test} ? [1] : []")
}

fn dynamic_text(file: &File, block: &Item<'_>, for_each: &str, iterator: IteratorUse) -> String {
    let (style, name) = (Style::of(file), block.name());
    let (newline, outer) = (style.newline, style.indent(block.span));
    let inner = format!("{outer}{}", style.unit);
    let is_captured = |expr: &Expr<'_>| matches!(expr.kind, ExprKind::Name) && expr.text == name;
    let would_capture = iterator == IteratorUse::Unused
        && block
            .value
            .descendants()
            .filter(|read| read.as_traversal().is_some())
            .any(|read| read.descendants().any(is_captured));
    let iterator = if would_capture { format!("{inner}iterator = {name}_block{newline}") } else { String::new() };
    let content = style.reindented(block.key().span.tail().through(block.span), outer, &inner);
    format!(
        "dynamic {} {{{newline}{inner}for_each = {for_each}{newline}{iterator}{newline}{inner}content{content}{newline}{outer}}}",
        quote(name)
    )
}

/// The keys and the values of a collection that is written out, or of none for a null.
fn literal_elements<'a>(collection: Option<&'a Expr<'a>>, text: &str) -> Option<Vec<(String, &'a Expr<'a>)>> {
    if text == "null" {
        return Some(Vec::new());
    }
    let collection = collection?.unwrapped();
    let elements: Vec<(String, &Expr<'_>)> = match &collection.kind {
        ExprKind::List(elements) => {
            elements.iter().enumerate().map(|(index, element)| (index.to_string(), element)).collect()
        }
        ExprKind::Object(body) => {
            body.items.iter().map(|entry| (rewrite::key_as_expression(entry), &entry.value)).collect()
        }
        _ => return None,
    };
    elements.iter().all(|(_, value)| !value.is_heredoc()).then_some(elements)
}
