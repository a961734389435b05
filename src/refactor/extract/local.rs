//! Turns an expression into a local value, wherever it stands in the module.

use super::place;
use crate::module::{Module, Repetition, Version};
use crate::refactor::addresses::write_reference;
use crate::refactor::{Change, Obstacle, Outcome, data_sources, declaring};
use crate::rewrite::{self, Block};
use crate::semantic::{Constant, Kinds};
use crate::syntax::{BinaryOp, Expr, ExprKind, Item, Node, PartKind, Target};
use crate::text::Fix;

/// Each call of these gives another result, so two calls are not one value.
const UNREPEATABLE: [&str; 3] = ["bcrypt", "timestamp", "uuid"];

/// These fail only on null, or on a value of the wrong type.
const SAFE_FUNCTIONS: [&str; 19] = [
    "base64encode",
    "compact",
    "concat",
    "contains",
    "distinct",
    "flatten",
    "format",
    "join",
    "jsonencode",
    "keys",
    "length",
    "lower",
    "merge",
    "replace",
    "split",
    "toset",
    "trimspace",
    "upper",
    "values",
];

/// ```hcl
/// name  = "${var.team}-web"   =>   name  = local.label      locals {
/// value = "${var.team}-web"        value = local.label        label = "${var.team}-web"
///                                                           }
/// ```
pub(crate) fn extract_local<'a>(module: Module<'a>, value: &'a Expr<'a>, name: &str) -> Outcome<Change> {
    let target = Target::Local(name);
    place::check_takes_reference(module, value)?;
    let refuse = |why: String, help: &str| Obstacle::new(value, format!("this cannot be a local value: {why}"), help);
    if let Some(why) = why_bound_to_place(module, value) {
        return Err(refuse(why, "Extract a part that does not."));
    }
    let block = module.block_of(value).ok_or_else(|| Obstacle::internal(value))?;
    declaring::check_free(module, target, block)?;

    let places = equal_expressions(module, value);
    if places.iter().all(|place| is_sometimes_skipped(module, place)) {
        if is_unrepeatable(value) {
            return Err(refuse("each instance gets its own result".to_owned(), "Leave it in place."));
        }
        if may_fail(module, value) {
            let why = "Terraform may skip it where it stands, and would always work out a local value, which may fail";
            return Err(refuse(why.to_owned(), "Put it in `try()` first, or leave it in place."));
        }
    }

    let mut fix = declare(module, value, name)?;
    for place in &places {
        fix.add(write_reference(module, place.span, &target.to_string())?);
    }
    if places.iter().any(|place| place::is_in_secret(module, place)) {
        fix = fix.private();
    }
    let message = match places.len() {
        1 => format!("this value is now `{target}`"),
        count => format!("this value is now `{target}`, in {count} places"),
    };
    let mut change = Change::new(value, message, fix);
    if places.iter().any(|place| module.block_of(place).is_some_and(|block| block.name() == "import")) {
        change.require_terraform(Version(1, 6, 0));
    }
    Ok(change)
}

/// In the `locals` block that holds the value, or else in one of its file, or else beside the module's others.
fn declare(module: Module<'_>, value: &Expr<'_>, name: &str) -> Outcome<Fix> {
    let own = module.file_of(value);
    let has_locals = module.blocks_of("locals").next().is_some();
    let stays_in_file = declaring::takes_new_text(module, own) && (own.body().get("locals").is_some() || !has_locals);
    let file = if stays_in_file { own } else { declaring::file_for(module, "locals")? };
    let text = declaring::as_argument(module, value, file);
    let holder = file.body().all("locals").find(|block| block.span.contains(value.span));
    Ok(match holder.or(file.body().get("locals")) {
        Some(locals) => rewrite::add_argument_text(file, locals, &format!("{name} = {text}")),
        None => declaring::add_blocks(file, "locals", [Block::new("locals").argument(name, text)]),
    })
}

fn why_bound_to_place(module: Module<'_>, value: &Expr<'_>) -> Option<String> {
    for part in value.descendants() {
        if matches!(part.kind, ExprKind::Name)
            && (part.is_bound() || matches!(part.text, "count" | "each" | "self"))
            && let Some(read) = Node::Expr(value).uses_of_name(part.text).first()
        {
            return Some(format!("it reads `{}`, which has a value only where it stands", read.text));
        }
    }
    for (_, target) in module.named_in(value) {
        let is_scoped = matches!(target, Target::Data(..))
            && module.declaration(target).is_some_and(|data| module.owner(data).is_some());
        if is_scoped {
            return Some(format!("it reads `{target}`, which only its `check` block can"));
        }
        // A data source waits for the resources that it names itself, and not for those behind a local value.
        if let (Some(Target::Data(kind, _)), Target::Resource(..)) = (module.declaration_holding(value), target)
            && !data_sources::only_computes(kind)
        {
            return Some(format!("it reads `{target}`, for which this data source would no longer wait"));
        }
    }
    None
}

/// The value itself, and each other expression that is written the same and means the same.
fn equal_expressions<'a>(module: Module<'a>, value: &'a Expr<'a>) -> Vec<&'a Expr<'a>> {
    // One `true` or `0` has nothing to do with the next.
    let is_commonplace = matches!(value.kind, ExprKind::Null | ExprKind::Bool(_))
        || value.as_number().is_some()
        || matches!(value.text, "\"\"" | "[]" | "{}");
    let mut places = vec![value];
    if is_commonplace || is_unrepeatable(value) {
        return places;
    }
    for other in module.expressions_near(value.text) {
        let file = module.file_of(other);
        if other.text == value.text
            && other.span != value.span
            && file.is_editable()
            && !module.shares(file)
            && file.comments_in(other.span).is_empty()
            && !module.binds_at(other, "local")
            && !picks_instance(module, other)
            && place::why_no_reference(module, other).is_none()
            && why_bound_to_place(module, other).is_none()
        {
            places.push(other);
        }
    }
    places
}

/// With a constant key, Terraform waits for one output of a module, and with any other for all of it.
fn picks_instance(module: Module<'_>, key: &Expr<'_>) -> bool {
    let read = module.parent(key).and_then(Node::expr).and_then(Expr::as_reference);
    key.as_string().is_some() && read.is_some_and(|read| matches!(read.target, Target::Module(_)))
}

fn is_unrepeatable(value: &Expr<'_>) -> bool {
    value.descendants().filter_map(Expr::as_call).any(|call| UNREPEATABLE.contains(&call.name))
}

/// Terraform may not work the expression out during a plan, or may do so several times, or pass over its errors.
fn is_sometimes_skipped(module: Module<'_>, value: &Expr<'_>) -> bool {
    for node in module.ancestors(value) {
        let skips = match node {
            Node::Item(item) => item.is_block() && block_may_skip(module, item, value),
            Node::Expr(above) => match &above.kind {
                ExprKind::Conditional([condition, ..]) => !condition.span.contains(value.span),
                ExprKind::Binary(op, _) => matches!(op, BinaryOp::And | BinaryOp::Or),
                ExprKind::For(each) => !each.collection.span.contains(value.span),
                ExprKind::Call(call) => matches!(call.name, "try" | "can"),
                ExprKind::Template(template) => {
                    template.parts.iter().any(|part| !matches!(part.kind, PartKind::Interpolation(_)))
                }
                _ => false,
            },
        };
        if skips {
            return true;
        }
    }
    // An override file may replace the value.
    module.declaration_holding(value).is_some_and(|target| module.declarations_of(target).nth(1).is_some())
}

fn block_may_skip(module: Module<'_>, block: &Item<'_>, value: &Expr<'_>) -> bool {
    if matches!(block.name(), "content" | "provisioner" | "connection" | "check" | "postcondition" | "precondition") {
        return true;
    }
    let Some(target) = block.target().filter(|_| module.owner(block).is_none()) else {
        return block.name() == "import" && block.get("for_each").is_some();
    };
    let instances = match module.repetition(target) {
        Repetition::One => return false,
        Repetition::Count(instances) | Repetition::ForEach(instances) | Repetition::Enabled(instances) => instances,
    };
    if instances.span.contains(value.span) {
        return false;
    }
    let has_instances = match module.constants(instances).only() {
        Constant::Number(count) => count > 0,
        Constant::Set(keys) => !keys.is_empty(),
        Constant::Map(entries) => !entries.is_empty(),
        _ => false,
    };
    !has_instances || is_unrepeatable(value)
}

/// It is more than names, literals and what is put together from those.
fn may_fail(module: Module<'_>, value: &Expr<'_>) -> bool {
    let operand_may_fail = |operand: &Expr<'_>| may_fail(module, operand) || may_be_left_out(module, operand);
    match &value.kind {
        ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number | ExprKind::Name => false,
        ExprKind::Parenthesized(inner) => may_fail(module, inner),
        ExprKind::List(elements) => elements.iter().any(|element| may_fail(module, element)),
        ExprKind::Object(body) => {
            body.items.iter().any(|entry| operand_may_fail(&entry.key()) || may_fail(module, &entry.value))
        }
        ExprKind::Template(template) => template.parts.iter().filter_map(|part| part.expr()).any(operand_may_fail),
        ExprKind::Unary(_, operand) => operand_may_fail(operand),
        ExprKind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, operands) => {
            operands.iter().any(|operand| may_fail(module, operand))
        }
        ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, _) | ExprKind::For(_) => true,
        ExprKind::Binary(_, operands) => operands.iter().any(operand_may_fail),
        ExprKind::Conditional([condition, yes, no]) => {
            operand_may_fail(condition) || may_fail(module, yes) || may_fail(module, no)
        }
        ExprKind::Call(call) if call.name == "can" => false,
        ExprKind::Call(call) if call.name == "try" => call.args.last().is_none_or(|last| may_fail(module, last)),
        ExprKind::Call(call) => !SAFE_FUNCTIONS.contains(&call.name) || call.args.iter().any(operand_may_fail),
        ExprKind::Access(..) => match value.as_reference() {
            Some(reference) if matches!(reference.target, Target::Variable(_) | Target::Local(_)) => {
                !reference.rest.is_empty() && !module.constants(value).only().is_known()
            }
            Some(reference) => {
                let is_single = matches!(module.repetition(reference.target), Repetition::One);
                reference.rest.len() > usize::from(is_single)
            }
            None => !matches!(value.as_traversal(), Some(("path" | "terraform", [_]))),
        },
    }
}

fn may_be_left_out(module: Module<'_>, operand: &Expr<'_>) -> bool {
    module.may_be_null(operand) || module.kinds(operand).contains(Kinds::NULL)
}
