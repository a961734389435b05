//! Turns `count` over a list into `for_each`, and moves each instance to its key.

use std::collections::BTreeSet;

use super::addresses::{self, MOVED_BLOCKS, Purpose, purpose_of};
use super::done::Done;
use super::generated_code;
use super::obstacle::{Obstacle, Outcome};
use crate::module::{Element, Module, ReferenceIndex, Repetition};
use crate::rewrite::{self, Style, as_operand, quote};
use crate::syntax::{Expr, ExprKind, Item, Node, Reference, Step, StepKind, Target};
use crate::text::{Fix, Span};

/// The list that `count` counts, and the keys that take the place of its indexes.
struct Counted<'a> {
    module: Module<'a>,
    list: &'a Expr<'a>,
    /// The `x` of `count = x ? length(list) : 0`.
    condition: Option<&'a Expr<'a>>,
    keys: Vec<String>,
    key_of: KeyOf,
}

enum KeyOf {
    String,
    Number,
    /// The elements are objects, and this attribute tells them apart.
    Attribute(String),
}

pub(crate) fn count_to_for_each<'a>(module: Module<'a>, target: Target<'a>) -> Outcome<Option<Done>> {
    let Some(block) = addresses::sole_declaration(module, target)? else { return Ok(None) };
    let count = match module.repetition(target) {
        Repetition::Count(count) => count,
        Repetition::ForEach(_) => return Ok(None),
        _ => {
            return Err(Obstacle::new(
                block.header(),
                format!("`{target}` has no `count`"),
                "There is nothing to turn into `for_each`.",
            ));
        }
    };
    let counted = Counted::of(module, count)?;

    let mut fix = counted.for_each(count)?.and(counted.inside(block)?);
    fix.add(block.all("count").map(|argument| rewrite::rename(&argument.key, "for_each")).collect());
    for reference in ReferenceIndex::new(module).references_to(target) {
        fix.add(counted.follow(reference)?);
    }
    for address in addresses::in_callers(module, target).iter().filter(|it| it.purpose != Purpose::Moved) {
        fix.add(counted.fixed_key(address.rest.first())?);
    }

    let mut done = Done::new(block.header(), format!("`{target}` now has `for_each`"), fix);
    if !matches!(target, Target::Data(..)) {
        let (file, style) = (module.file_of(block), Style::of(module.file_of(block)));
        let moved = |(index, key): (usize, &String)| {
            addresses::moved_block(style, &format!("{target}[{index}]"), &format!("{target}[{}]", quote(key)))
        };
        let blocks: Vec<String> = counted.keys.iter().enumerate().map(moved).collect();
        done.fix.add(rewrite::insert_after_block(file, block, &blocks.join(&style.newline.repeat(2))));
        done.require(module, MOVED_BLOCKS);
    }
    if counted.list.as_list().is_none() {
        done.notes.push("The keys are those in this repository. Where the list is set from outside it, add `moved` blocks for those.".to_owned());
    }
    done.add_steps(generated_code::report(module, target, block.header()).into_iter().collect());
    Ok(Some(done))
}

impl<'a> Counted<'a> {
    fn of(module: Module<'a>, count: &'a Expr<'a>) -> Outcome<Self> {
        let by_hand = |message: String| {
            Obstacle::new(count, message, "Write `for_each` and a `moved` block for each instance by hand.")
        };
        let written = match count.unwrapped().as_reference() {
            Some(Reference { target: Target::Local(name), rest: [], .. }) => module.local(name).unwrap_or(count),
            _ => count,
        };
        let (condition, length) = match &written.unwrapped().kind {
            ExprKind::Conditional([condition, length, none]) if none.text == "0" => {
                (Some(condition), length.unwrapped())
            }
            _ => (None, written.unwrapped()),
        };
        let Some([list]) = length.args_of("length") else {
            return Err(by_hand("this `count` is not the length of a list".to_owned()));
        };
        let elements =
            module.known_list(list).map_err(|why| by_hand(format!("the keys cannot be worked out, as {why}")))?;
        if elements.is_empty() {
            return Err(by_hand(format!(
                "the keys cannot be worked out, as `{}` is empty wherever the code shows it",
                list.text
            )));
        }

        let attributes = if let Element::Object(attributes) = &elements[0] { &attributes[..] } else { &[] };
        let attributes = ["name", "key", "id"].into_iter().chain(attributes.iter().map(|(name, _)| name.as_str()));
        let attributes =
            attributes.filter(|name| crate::syntax::is_identifier(name)).map(|name| KeyOf::Attribute(name.to_owned()));
        for key_of in [KeyOf::String, KeyOf::Number].into_iter().chain(attributes) {
            let keys: Option<Vec<String>> = elements.iter().map(|element| key_of.key(element)).collect();
            if let Some(keys) = keys.filter(|keys| BTreeSet::from_iter(keys).len() == keys.len()) {
                return Ok(Self { module, list, condition, keys, key_of });
            }
        }
        Err(by_hand(format!("the elements of `{}` have no key that tells each from the others", list.text)))
    }

    /// What takes the place of the value of `count`.
    fn for_each(&self, count: &Expr<'_>) -> Outcome<Fix> {
        let kept = [Some(self.list), self.condition];
        let is_lost = |comment: &Span| !kept.iter().flatten().any(|part| part.span.contains(*comment));
        if self.module.file_of(count).comments_in(count.span).iter().any(is_lost) {
            return Err(Obstacle::new(count, "a comment stands inside `count`", "Move it, and run this again."));
        }
        let list = self.list.text;
        let keys = match (&self.key_of, self.condition) {
            (KeyOf::String, None) => format!("toset({list})"),
            (KeyOf::String, Some(condition)) => format!("{} ? toset({list}) : toset([])", condition.text),
            (key_of, _) => {
                format!("{{ for element in {list} : element{} => element{} }}", key_of.step(), self.filter())
            }
        };
        // Parentheses let a condition run over several lines.
        let needs_parentheses = self.condition.is_some_and(Expr::breaks_line) || self.list.breaks_line();
        Ok(Fix::replace(count, if needs_parentheses { format!("({keys})") } else { keys }))
    }

    /// The end of a loop over the list. `?:` would convert unlike elements to one type.
    fn filter(&self) -> String {
        self.condition.map(|condition| format!(" if {}", condition.text)).unwrap_or_default()
    }

    /// Rewrites each `count.index` in the block.
    fn inside(&self, block: &'a Item<'a>) -> Outcome<Fix> {
        let mut fix = Fix::default();
        for index in block.value.descendants().filter(|expr| expr.is_path("count", "index")) {
            if let Some(element) = self.element_at(index) {
                fix.add(addresses::write_reference(self.module, element, "each.value")?);
                continue;
            }
            let takes_no_variables = |item: &Item<'_>| {
                item.name() == "replace_triggered_by"
                    || item.value_of("when").is_some_and(|when| when.word() == Some("destroy"))
            };
            if self.module.path_to(index).filter_map(Node::item).any(takes_no_variables) {
                let message =
                    "`count.index` cannot be worked out from the key here, where Terraform allows no other references";
                return Err(Obstacle::new(index, message, "Make the change by hand."));
            }
            addresses::write_reference(self.module, index.span, "each.key")?;
            let list = self.list_at(index.span)?;
            fix.add(Fix::replace(
                index,
                match &self.key_of {
                    KeyOf::Attribute(name) => format!("index({list}[*].{name}, each.key)"),
                    _ => format!("index({list}, each.value)"),
                },
            ));
        }
        Ok(fix)
    }

    /// The `list[count.index]` or `element(list, count.index)` that holds an index.
    fn element_at(&self, index: &Expr<'_>) -> Option<Span> {
        let parent = self.module.parent(index)?.expr()?;
        let (list, element) = match (&parent.kind, parent.args_of("element")) {
            (_, Some([list, _])) => (list.text, parent.span),
            (ExprKind::Access(_, steps), _) => {
                let step = steps.iter().find(|step| step.span.contains(index.span))?;
                (parent.slice(parent.span.head().gap_to(step.span)), parent.span.through(step.span))
            }
            _ => return None,
        };
        let is_same_list = list == self.list.text && self.list_at(index.span).is_ok();
        (is_same_list && self.module.file_of(index).comments_in(element).is_empty()).then_some(element)
    }

    /// The list's text for another place, unless a loop there would capture a name in it.
    fn list_at(&self, place: Span) -> Outcome<String> {
        for reference in self
            .list
            .descendants()
            .chain(self.condition.into_iter().flat_map(Expr::descendants))
            .filter_map(Expr::as_reference)
        {
            addresses::write_reference(self.module, place, reference.expr.text)?;
        }
        Ok(as_operand(self.list, self.list.text))
    }

    /// Has a reference give what it gave before, in the same order.
    fn follow(&self, reference: Reference<'a>) -> Outcome<Fix> {
        let (instance, _) = reference.split_instance();
        match purpose_of(self.module, reference.expr) {
            Purpose::Moved if instance.is_some_and(|step| step.key().is_some()) => {
                let message = "this `moved` block already names an instance by a key";
                return Err(Obstacle::new(reference.expr, message, "Delete it once it is applied everywhere."));
            }
            Purpose::Moved | Purpose::Removed => return Ok(Fix::default()),
            Purpose::Value => {}
            _ => return self.fixed_key(instance),
        }

        let address = reference.expr.span.through(reference.name.span);
        let (list, key) = (self.list_at(address)?, self.key_of.step());
        let parent = self.module.parent(reference.expr).and_then(Node::expr);
        match instance.map(|step| (step, &step.kind)) {
            Some((step, StepKind::DottedIndex(digits))) => {
                return Ok(Fix::replace(step, format!("[{list}[{digits}]{key}]")));
            }
            Some((_, StepKind::Index(index))) => return Ok(Fix::wrap(index, format!("{list}["), format!("]{key}"))),
            None if parent.is_some_and(|call| call.args_of("length").is_some()) => return Ok(Fix::default()),
            _ => {}
        }

        let mut name = if matches!(self.key_of, KeyOf::Attribute(_)) { "element" } else { "key" }.to_owned();
        while !Node::Expr(reference.expr).uses_of_name(&name).is_empty() {
            name.push('_');
        }
        let (open, close) = (format!("[for {name} in {list} : "), format!("{}]", self.filter()));
        Ok(match instance {
            // All that follows `[*]` applies to each element, as it does inside the loop.
            Some(splat) if matches!(splat.kind, StepKind::Splat) => {
                Fix::wrap(reference.expr, open, close).and(Fix::replace(splat, format!("[{name}{key}]")))
            }
            _ => Fix::wrap(address, open, format!("[{name}{key}]{close}")),
        })
    }

    /// For an address, which cannot compute its key.
    fn fixed_key(&self, instance: Option<&Step<'_>>) -> Outcome<Fix> {
        let Some(step) = instance.filter(|step| step.attribute().is_none()) else { return Ok(Fix::default()) };
        match literal_index(step).and_then(|index| self.keys.get(index)) {
            Some(key) => Ok(Fix::replace(step, format!("[{}]", quote(key)))),
            None => Err(Obstacle::new(
                step,
                "this index is in an address, and does not show which key it stands for",
                "Make the change by hand.",
            )),
        }
    }
}

fn literal_index(step: &Step<'_>) -> Option<usize> {
    match &step.kind {
        StepKind::DottedIndex(digits) => digits.parse().ok(),
        StepKind::Index(index) => index.text.parse().ok(),
        _ => None,
    }
}

impl KeyOf {
    fn key(&self, element: &Element) -> Option<String> {
        match (self, element) {
            (Self::String, Element::Text(key)) | (Self::Number, Element::Number(key)) => Some(key.clone()),
            (Self::Attribute(wanted), Element::Object(attributes)) => {
                attributes.iter().rfind(|(name, _)| name == wanted).map(|(_, key)| key.clone())
            }
            _ => None,
        }
    }

    /// What follows an element to give its key.
    fn step(&self) -> String {
        if let Self::Attribute(name) = self { format!(".{name}") } else { String::new() }
    }
}
