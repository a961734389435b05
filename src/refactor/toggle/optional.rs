//! Gives a block a `count` that a condition switches.

use super::condition;
use super::reads::{ReadRewriter, presence_test};
use crate::module::{Module, Repetition};
use crate::refactor::NewValue;
use crate::refactor::{Change, Obstacle, Outcome, addresses, history, unfollowed};
use crate::rewrite::{self, Style};
use crate::semantic::{Mark, Purpose, Secrecy};
use crate::syntax::{self, Arena, Item, Precedence, Target};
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
    let test = match condition.precedence() == Precedence::Conditional || condition.breaks_line() {
        true => format!("({})", condition.text),
        false => condition.text.to_owned(),
    };
    let repetition = module.repetition(target);
    let fix = match repetition {
        Repetition::One => add_count(module, block, &format!("{test} ? 1 : 0")),
        Repetition::Count(old) if old.text.starts_with(&format!("{test} ? ")) && old.text.ends_with(" : 0") => {
            return Ok(None);
        }
        Repetition::ForEach(old) if old.text.ends_with(&format!(" if {test} }}")) => return Ok(None),
        Repetition::Count(old) if old.precedence() == Precedence::Conditional => {
            Fix::wrap(old, format!("{test} ? ("), ") : 0")
        }
        Repetition::Count(old) => Fix::wrap(old, format!("{test} ? "), " : 0"),
        // `?:` would convert unlike elements to one type.
        Repetition::ForEach(old) => Fix::wrap(old, "{ for key, value in ", format!(" : key => value if {test} }}")),
        Repetition::Enabled(enabled) => {
            return Err(Obstacle::new(
                enabled,
                format!("`{target}` has `enabled` already"),
                "Add the condition to that.",
            ));
        }
    };
    condition::check_usable(module, block, &condition)?;
    let is_single = matches!(repetition, Repetition::One);
    if is_single {
        check_takes_count(module, target, block)?;
    } else if module.secrecy(&condition, Mark::Sensitive) != Secrecy::Plain {
        let message = "the condition is sensitive, and would make the keys or the readers of the instances so";
        return Err(Obstacle::new(block.header(), message, "Choose another."));
    }

    let mut change = Change::new(block.header(), format!("`{target}` is now optional"), fix);
    let otherwise = if target.has_state() { "the next apply destroys it" } else { "its readers get null" };
    condition::check_holds(module, &condition, true, otherwise, &mut change)?;
    if is_single && target.has_state() {
        change.fix.add(history::record_move(module, block, &target.to_string(), &format!("{target}[0]")));
        change.require_terraform(history::MOVED_BLOCKS);
    }
    // A block that has instances may have none today, so only the condition itself tells whether it is off.
    let presence = if is_single { presence_test(target) } else { test };
    let reads = ReadRewriter::new(module, target, &condition, presence);
    follow_references(module, target, reads, &mut change);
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

fn follow_references<'a>(module: Module<'a>, target: Target<'a>, mut reads: ReadRewriter<'a>, change: &mut Change) {
    let index = if matches!(module.repetition(target), Repetition::One) { "[0]" } else { "" };
    let mut need_instance = Vec::new();
    for reference in module.references_to(target) {
        let purpose = module.purpose_of(reference.expr);
        if purpose == Purpose::Value {
            reads.follow(reference);
        } else if purpose == Purpose::Import || (purpose == Purpose::ReplaceTriggeredBy && !reference.rest.is_empty()) {
            change.fix.add(Fix::insert_after(reference.name, index));
            need_instance.push(module.location(reference.expr));
        } else if purpose == Purpose::ReplaceTriggeredBy {
            need_instance.push(module.location(reference.expr));
        }
    }
    for address in module.addresses_in_callers(target).iter().filter(|address| address.purpose == Purpose::Import) {
        change.fix.add(Fix::insert_after(address.own, index));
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
