//! Writes `for_each` in the place of `count`, and has every index follow.

use super::keys::{KeyChoice, KeyKind, Keys};
use crate::module::{Module, Repetition};
use crate::refactor::{Change, Obstacle, Outcome, addresses, history, unfollowed};
use crate::rewrite::{self, Block, Style, as_operand, quote};
use crate::semantic::Purpose;
use crate::syntax::{Arena, Expr, ExprKind, Item, Node, Reference, Step, StepKind, Target};
use crate::text::{Fix, Span};

/// `None` where the block has `for_each` already.
///
/// ```hcl
/// count = length(var.users)        =>   for_each = toset(var.users)
/// name  = var.users[count.index]        name     = each.value
/// ```
pub(crate) fn count_to_for_each<'a>(
    module: Module<'a>,
    target: Target<'a>,
    choice: &KeyChoice<'_>,
) -> Outcome<Option<Change>> {
    let Some(block) = addresses::sole_declaration(module, target)? else { return Ok(None) };
    let count = match module.repetition(target) {
        Repetition::Count(count) => count,
        Repetition::ForEach(_) => return Ok(None),
        Repetition::One | Repetition::Enabled(_) => {
            let help = "There is nothing to turn into `for_each`.";
            return Err(Obstacle::new(block.header(), format!("`{target}` has no `count`"), help));
        }
    };
    let arena = Arena::new();
    let may_feed_itself = module.read_by(&[target]).contains_key(&target);
    let conversion = ForEachRewriter { module, keys: Keys::of(module, block, count, choice, &arena)?, may_feed_itself };

    let mut fix = conversion.for_each(count)?.and(conversion.inside(block)?);
    for argument in block.all("count") {
        fix.add(rewrite::rename(&argument.key(), "for_each"));
    }
    for reference in module.references_to(target) {
        fix.add(conversion.follow(reference)?);
    }
    for address in module.addresses_in_callers(target) {
        if address.purpose != Purpose::Moved {
            fix.add(conversion.fixed_key(address.rest.first())?);
        }
    }
    let mut change = Change::new(block.header(), format!("`{target}` now has `for_each`"), fix);
    if target.has_state() {
        let file = module.file_of(block);
        let keys = conversion.keys.by_index.iter().enumerate();
        let moves = keys.map(|(index, key)| {
            history::moved_block(format!("{target}[{index}]"), format!("{target}[{}]", quote(key)))
        });
        change.fix.add(rewrite::insert_after_block(file, block, &Block::join(moves, Style::of(file))));
        change.require_terraform(history::MOVED_BLOCKS);
    }
    if conversion.keys.are_private {
        change.fix = change.fix.private();
    }
    change.steps.extend(unfollowed::generated_uses(module, target, block.header()));
    Ok(Some(change))
}

struct ForEachRewriter<'a> {
    module: Module<'a>,
    keys: Keys<'a>,
    /// The block's arguments depend on what it gives, as when two calls each take an output of the other.
    may_feed_itself: bool,
}

impl<'a> ForEachRewriter<'a> {
    /// What takes the place of the value of `count`.
    fn for_each(&self, count: &Expr<'_>) -> Outcome<Fix> {
        let kept = [Some(self.keys.list), self.keys.condition];
        let is_lost = |comment: &Span| !kept.iter().flatten().any(|part| part.span.contains(*comment));
        if self.module.file_of(count).comments_in(count.span).iter().any(is_lost) {
            return Err(Obstacle::new(count, "a comment stands inside `count`", "Move it, and run this again."));
        }
        let list = self.keys.list.text;
        let keys = match (&self.keys.kind, self.keys.condition) {
            (KeyKind::String, None) => format!("toset({list})"),
            (KeyKind::String, Some(condition)) => format!("{} ? toset({list}) : toset([])", condition.text),
            (kind, _) => {
                format!("{{ for element in {list} : element{} => element{} }}", kind.step(), self.filter())
            }
        };
        // Parentheses let a condition run over several lines.
        let needs_parentheses = self.keys.condition.is_some_and(Expr::breaks_line) || self.keys.list.breaks_line();
        Ok(Fix::replace(count, if needs_parentheses { format!("({keys})") } else { keys }))
    }

    /// The end of a loop over the list. `?:` would convert unlike elements to one type.
    fn filter(&self) -> String {
        self.keys.condition.map(|condition| format!(" if {}", condition.text)).unwrap_or_default()
    }

    /// Rewrites each `count.index` in the block.
    fn inside(&self, block: &'a Item<'a>) -> Outcome<Fix> {
        let mut fix = Fix::default();
        for index in block.value.descendants().filter(|expr| expr.is_path("count", "index")) {
            // Terraform reads these places before it knows any value but the key.
            let mut above = self.module.ancestors(index).filter_map(Node::item);
            let takes_only_key = |item: &Item<'_>| {
                let is_trigger = || self.module.owner(item).is_some_and(|block| block.name() == "action_trigger");
                item.name() == "replace_triggered_by"
                    || item.runs_on_destroy()
                    || (item.name() == "actions" && is_trigger())
            };
            if above.any(takes_only_key) {
                let message =
                    "`count.index` cannot be worked out from the key here, where Terraform allows no other references";
                return Err(Obstacle::new(index, message, "Make the change by hand."));
            }
            if let Some(element) = self.element_at(index) {
                fix.add(addresses::write_reference(self.module, element, "each.value")?);
                continue;
            }
            addresses::write_reference(self.module, index.span, "each.key")?;
            let list = self.list_at(index.span)?;
            fix.add(Fix::replace(
                index,
                match &self.keys.kind {
                    KeyKind::Attribute(name) => format!("index({list}[*].{name}, each.key)"),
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
        let is_same_list = list == self.keys.list.text && self.list_at(index.span).is_ok();
        (is_same_list && self.module.file_of(index).comments_in(element).is_empty()).then_some(element)
    }

    /// The list's text for another place, unless a loop there would capture a name in it.
    fn list_at(&self, place: Span) -> Outcome<String> {
        for reference in self
            .keys
            .list
            .descendants()
            .chain(self.keys.condition.into_iter().flat_map(Expr::descendants))
            .filter_map(Expr::as_reference)
        {
            addresses::write_reference(self.module, place, reference.expr.text)?;
        }
        Ok(as_operand(self.keys.list, self.keys.list.text))
    }

    /// Has a reference give what it gave before, in the same order.
    fn follow(&self, reference: Reference<'a>) -> Outcome<Fix> {
        let (instance, _) = reference.split_instance();
        match self.module.purpose_of(reference.expr) {
            Purpose::Moved if instance.is_some_and(|step| step.key().is_some()) => {
                let message = "this `moved` block already names an instance by a key";
                return Err(Obstacle::new(reference.expr, message, "Delete it once it is applied everywhere."));
            }
            Purpose::Moved | Purpose::Removed => return Ok(Fix::default()),
            Purpose::Value => {}
            _ => return self.fixed_key(instance),
        }

        // With a constant key, Terraform waits for one output of a call, and with any other for all of it.
        if matches!(reference.target, Target::Module(_))
            && instance.and_then(literal_index).is_some_and(|index| index < self.keys.by_index.len())
            && self.may_feed_itself
        {
            return self.fixed_key(instance);
        }

        let address = reference.expr.span.through(reference.name.span);
        let (list, key) = (self.list_at(address)?, self.keys.kind.step());
        let parent = self.module.parent(reference.expr).and_then(Node::expr);
        match instance.map(|step| (step, &step.kind)) {
            Some((step, StepKind::DottedIndex(digits))) => {
                return Ok(Fix::replace(step, format!("[{list}[{digits}]{key}]")));
            }
            Some((_, StepKind::Index(index))) => return Ok(Fix::wrap(index, format!("{list}["), format!("]{key}"))),
            None if parent.is_some_and(|call| call.args_of("length").is_some()) => return Ok(Fix::default()),
            _ => {}
        }

        let mut name = if matches!(self.keys.kind, KeyKind::Attribute(_)) { "element" } else { "key" }.to_owned();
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
        match literal_index(step).and_then(|index| self.keys.by_index.get(index)) {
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
