//! Gives a block a `count` that a condition switches.

use super::condition;
use super::reads::Reads;
use crate::module::{Module, Repetition};
use crate::refactor::values::NewValue;
use crate::refactor::{Change, Obstacle, Outcome, addresses, history, unfollowed};
use crate::rewrite::{self, Style};
use crate::semantic::Purpose;
use crate::syntax::{self, Arena, Expr, Item, Precedence, Target};
use crate::text::{Fix, Location, next_line_start};

/// `None` where the module does not declare the target, or has it under this condition already.
///
/// ```hcl
/// resource "aws_eip" "edge" {}        resource "aws_eip" "edge" {
///                                       count = var.public ? 1 : 0
/// output "ip" {                  =>   }
///   value = aws_eip.edge.id           moved { … }
/// }                                   output "ip" { value = one(aws_eip.edge[*].id) }
/// ```
pub(crate) fn add_toggle<'a>(module: Module<'a>, target: Target<'a>, condition: &NewValue) -> Outcome<Option<Change>> {
    let Some(block) = addresses::sole_declaration(module, target)? else { return Ok(None) };
    let arena = Arena::new();
    let condition =
        syntax::parse_expression(&arena, condition.text()).map_err(|_| Obstacle::internal(block.header()))?;
    let count = match condition.precedence() == Precedence::Conditional || condition.breaks_line() {
        true => format!("({}) ? 1 : 0", condition.text),
        false => format!("{} ? 1 : 0", condition.text),
    };
    match module.repetition(target) {
        Repetition::One => {}
        Repetition::Count(old) if old.text == count => return Ok(None),
        _ => {
            let message = format!("`{target}` has `count`, `for_each` or `enabled` already");
            return Err(Obstacle::new(block.header(), message, "Add the condition to that. No address changes."));
        }
    }
    condition::check_usable(module, block, &condition)?;
    check_takes_count(module, target, block)?;

    let mut change =
        Change::new(block.header(), format!("`{target}` is now optional"), add_count(module, block, &count));
    if target.has_state() {
        condition::check_holds(module, &condition, true, "the next apply destroys it", &mut change)?;
        change.fix.add(history::record_move(module, block, &target.to_string(), &format!("{target}[0]")));
        change.require_terraform(history::MOVED_BLOCKS);
    } else {
        condition::check_holds(module, &condition, true, "its readers get null", &mut change)?;
    }
    follow_references(module, target, &condition, &mut change);
    change.steps.extend(unfollowed::generated_uses(module, target, block.header()));
    Ok(Some(change))
}

fn check_takes_count<'a>(module: Module<'a>, target: Target<'a>, block: &Item<'_>) -> Outcome {
    let refuse =
        |why: String, help| Err(Obstacle::new(block.header(), format!("`{target}` stays as it is: {why}"), help));
    for inner in Module::with_callees_of(Vec::from_iter(module.callee(block))) {
        if let Some(provider) = inner.blocks_of("provider").next() {
            let why = format!(
                "a module with a `provider` block takes no `count`, and one is at {}",
                module.location(provider)
            );
            return refuse(why, "Move that block to the root module first.");
        }
    }
    // A read of one output waits only for that output, and a read of all instances for the whole module.
    if module.read_by(&[target]).contains_key(&target) {
        return refuse(
            "its arguments read its own outputs, which would be a cycle".to_owned(),
            "Make the change by hand.",
        );
    }
    Ok(())
}

/// `count` opens the block, with a blank line after it.
fn add_count(module: Module<'_>, block: &Item<'_>, count: &str) -> Fix {
    let file = module.file_of(block);
    let style = Style::of(file);
    let line = format!("{}count = {count}{}", style.inner_indent(block), style.newline);
    let Some(first) = block.items().first().filter(|first| style.starts_line(first.span)) else {
        return rewrite::append_lines(file, block, &line);
    };
    let source = block.items().iter().take_while(|item| matches!(item.name(), "source" | "version")).last();
    match source.filter(|_| block.name() == "module") {
        Some(source) => {
            let start = next_line_start(file.text(), source.span.end());
            Fix::replace(block.span.with(start..start), line)
        }
        None => {
            let start = crate::text::line_start(file.text(), rewrite::with_comments(file, first).start());
            Fix::replace(block.span.with(start..start), line + style.newline)
        }
    }
}

fn follow_references<'a>(module: Module<'a>, target: Target<'a>, condition: &Expr<'_>, change: &mut Change) {
    let mut reads = Reads::new(module, target, condition.text);
    let mut need_instance = Vec::new();
    for reference in module.references_to(target) {
        let purpose = module.purpose_of(reference.expr);
        if purpose == Purpose::Value {
            reads.follow(reference);
        } else if purpose == Purpose::Import || (purpose == Purpose::ReplaceTriggeredBy && !reference.rest.is_empty()) {
            change.fix.add(Fix::insert_after(reference.name, "[0]"));
            need_instance.push(module.location(reference.expr));
        } else if purpose == Purpose::ReplaceTriggeredBy {
            need_instance.push(module.location(reference.expr));
        }
    }
    for address in module.addresses_in_callers(target).iter().filter(|address| address.purpose == Purpose::Import) {
        change.fix.add(Fix::insert_after(address.own, "[0]"));
        need_instance.push(module.location(address.expr));
    }
    let (fix, unsure) = reads.finish();
    change.fix.add(fix);
    need_instance.extend(unsure);
    if !need_instance.is_empty() {
        let message = format!("these may fail once `{target}` is switched off: {}", Location::list(need_instance));
        change.add_step(change.span, message, "Give them another value for that case, or the same condition.");
    }
}
