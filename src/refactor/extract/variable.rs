//! Turns a constant into a variable that has it as its default.

use super::place;
use crate::module::{Module, Version};
use crate::refactor::addresses::write_reference;
use crate::refactor::expressions::Context;
use crate::refactor::{Change, Obstacle, Outcome, declaring};
use crate::rewrite::Block;
use crate::schema::Shape;
use crate::semantic::Kinds;
use crate::syntax::{Expr, ExprKind, Target, is_identifier};

/// ```hcl
/// size = "small"   =>   size = var.size      variable "size" {
///                                              type    = string
///                                              default = "small"
///                                            }
/// ```
pub(crate) fn extract_variable<'a>(module: Module<'a>, value: &'a Expr<'a>, name: &str) -> Outcome<Change> {
    let target = Target::Variable(name);
    place::check_takes_reference(module, value)?;
    if Context::Constant.refusal(value).is_some() {
        let message = "this value is computed, and the default of a variable must be a constant";
        return Err(Obstacle::new(value, message, format!("Extract it to `local.{name}`.")));
    }
    let block = module.block_of(value).ok_or_else(|| Obstacle::internal(value))?;
    declaring::check_free(module, target, block)?;
    if is_needed_early(module, value) {
        let message = "this value is needed before any module is loaded, where an ordinary variable has none";
        return Err(Obstacle::new(value, message, "Declare a variable with `const = true` by hand."));
    }

    let file = declaring::file_for(module, "variable")?;
    let conversion = if is_converted_by_reader(module, value) { TypeConversion::Allowed } else { TypeConversion::None };
    let variable = Block::new("variable")
        .label(name)
        .argument("type", type_of(module, value, conversion))
        .argument("default", declaring::as_argument(module, value, file));
    let mut fix = write_reference(module, value.span, &target.to_string())?;
    fix.add(declaring::add_blocks(file, "variable", [variable]));
    if place::is_in_secret(module, value) {
        fix = fix.private();
    }

    let mut change = Change::new(value, format!("this value is now the default of `{target}`"), fix);
    if block.name() == "import" {
        change.require_terraform(Version(1, 6, 0));
    }
    declaring::report_unclear_settings(module, name, &mut change);
    Ok(change)
}

/// A `source` or a backend reads the value, here or through a `const` variable of a called module.
fn is_needed_early(module: Module<'_>, value: &Expr<'_>) -> bool {
    let mut early: Vec<Target<'_>> = module.early_references().iter().map(|reference| reference.target).collect();
    for call in module.blocks_of("module") {
        let Some(callee) = module.callee(call) else { continue };
        for argument in call.items().iter().filter(|item| callee.has_flag(Target::Variable(item.name()), "const")) {
            if argument.span.contains(value.span) {
                return true;
            }
            early.extend(module.named_in(&argument.value).map(|(_, target)| target));
        }
    }
    let holder = module.declaration_holding(value);
    holder.is_some_and(|holder| early.contains(&holder) || module.read_by(&early).contains_key(&holder))
}

/// `["a"]` is a tuple. Made a list, it no longer equals a tuple, and an argument of any type would change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TypeConversion {
    Allowed,
    None,
}

/// The value is a whole argument that is made a list, a set or a map anyway.
fn is_converted_by_reader(module: Module<'_>, value: &Expr<'_>) -> bool {
    let Some(argument) = module.owner(value).filter(|argument| argument.value.span == value.span) else { return false };
    let Some(block) = module.owner(argument).filter(|block| block.is_block()) else { return false };
    if let Some(callee) = module.callee(block) {
        let constraint = callee.argument(Target::Variable(argument.name()), "type");
        return constraint.is_some_and(|constraint| {
            constraint.as_call().is_some_and(|call| matches!(call.name, "list" | "set" | "map"))
        });
    }
    let wanted = module.slot(value).member().map(|member| member.value.shape());
    matches!(wanted, Some(Shape::List(_) | Shape::Set(_) | Shape::Map(_)))
}

fn type_of(module: Module<'_>, value: &Expr<'_>, conversion: TypeConversion) -> String {
    let exact = |part: &Expr<'_>| type_of(module, part, TypeConversion::None);
    let collection = |keyword: &str, types: &[String]| {
        let first = types.first().filter(|first| types.iter().all(|other| other == *first && other != "any"))?;
        (conversion == TypeConversion::Allowed).then(|| format!("{keyword}({first})"))
    };
    match &value.unwrapped().kind {
        ExprKind::List(elements) if !elements.is_empty() => {
            let types: Vec<String> = elements.iter().map(exact).collect();
            collection("list", &types).unwrap_or_else(|| format!("tuple([{}])", types.join(", ")))
        }
        ExprKind::Object(body) if !body.items.is_empty() => {
            let types: Vec<String> = body.items.iter().map(|entry| exact(&entry.value)).collect();
            if let Some(map) = collection("map", &types) {
                return map;
            }
            if !body.items.iter().all(|entry| is_identifier(entry.name()) && entry.name() != "for") {
                return "any".to_owned();
            }
            let attributes = body.items.iter().zip(types).map(|(entry, kind)| format!("{} = {kind}", entry.name()));
            format!("object({{ {} }})", attributes.collect::<Vec<_>>().join(", "))
        }
        _ => {
            let kinds = module.kinds(value);
            let primitives = [(Kinds::STRING, "string"), (Kinds::NUMBER, "number"), (Kinds::BOOL, "bool")];
            primitives.into_iter().find(|&(kind, _)| kinds == kind).map_or("any", |(_, name)| name).to_owned()
        }
    }
}
