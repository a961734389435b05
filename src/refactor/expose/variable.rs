//! Gives each caller a variable that it passes on, whose default is what the call gets today.

use rustc_hash::FxHashMap;

use super::callers::{self, CallOfModule, Naming};
use crate::module::{Module, ModuleId};
use crate::refactor::expressions::Context;
use crate::refactor::{Change, Obstacle, Outcome, declaring};
use crate::rewrite::{self, Block};
use crate::syntax::{Expr, ExprKind, Precedence, Target};
use crate::text::Fix;

/// A variable that the next caller must pass.
#[derive(Clone)]
struct VariableToPass<'a> {
    name: String,
    /// The declaration that gives its type and its description.
    model: (Module<'a>, Target<'a>),
    default: TodaysValue<'a>,
}

#[derive(Clone, Copy)]
enum TodaysValue<'a> {
    Required,
    Constant(&'a Expr<'a>),
    /// Null stands for a value that the caller computes.
    Null,
}

/// `None` where every caller passes it on already.
///
/// ```hcl
/// module "bucket" {         module "bucket" {                 variable "retention" {
///   retention = 30     =>     retention = var.retention         type    = number
/// }                         }                                   default = 30
///                                                             }
/// ```
pub(crate) fn expose_variable<'a>(module: Module<'a>, target: Target<'a>) -> Outcome<Option<Change>> {
    let Some(declaration) = module.declaration(target) else { return Ok(None) };
    let mut change = Change::new(declaration.header(), String::new(), Fix::default());
    let mut passed = FxHashMap::from_iter([(module.id, vec![VariableToPass::declared(module, target)])]);
    let mut added = Vec::new();
    for (caller, calls) in callers::upwards(module, declaration)? {
        let mut level = VariablesOfCaller { caller, new: Vec::new(), existing: Vec::new() };
        level.pass_on(&calls, &passed, &mut change)?;
        if !level.new.is_empty() {
            let file = declaring::file_for(caller, "variable")?;
            let blocks = level.new.iter().map(|variable| variable.block(file));
            change.fix.add(declaring::add_blocks(file, "variable", blocks));
        }
        for variable in &level.new {
            declaring::report_unclear_settings(caller, &variable.name, &mut change);
            added.push(format!("`var.{}` in {}", variable.name, caller.name()));
        }
        passed.insert(caller.id, [level.new, level.existing].concat());
    }
    if added.is_empty() {
        return Ok(None);
    }
    if passed.values().flatten().any(|variable| variable.has_flag("sensitive") || variable.has_flag("ephemeral")) {
        change.fix = change.fix.private();
    }
    change.message = format!("`{target}` is now set by {}", added.join(", "));
    change.add_note("Each call keeps the value that it had.");
    Ok(Some(change))
}

/// The variables that one caller passes on.
struct VariablesOfCaller<'a> {
    caller: Module<'a>,
    new: Vec<VariableToPass<'a>>,
    existing: Vec<VariableToPass<'a>>,
}

impl<'a> VariablesOfCaller<'a> {
    fn pass_on(
        &mut self,
        calls: &[CallOfModule<'a>],
        below: &FxHashMap<ModuleId, Vec<VariableToPass<'a>>>,
        change: &mut Change,
    ) -> Outcome {
        let caller = self.caller;
        let mut wanted = Vec::new();
        for call in calls {
            for inner in below.get(&call.callee.id).into_iter().flatten() {
                let given = caller.argument(call.target, &inner.name);
                match given.and_then(|value| plain_variable(caller, value)) {
                    Some(own) if self.existing.iter().any(|known| known.name == own.name()) => {}
                    Some(own) => self.existing.push(VariableToPass::declared(caller, own)),
                    None => wanted.push((call, inner, given, inner.with_todays_value(given))),
                }
            }
        }

        let mut arguments: Vec<(&CallOfModule<'a>, String, String)> = Vec::new();
        let mut shared: Option<String> = None;
        let all_agree = wanted.windows(2).all(|pair| pair[0].3.is_same_as(&pair[1].3));
        for (call, inner, given, variable) in wanted {
            let name = match &shared {
                Some(name) => name.clone(),
                None => {
                    self.declare(call, variable.clone(), if all_agree { Naming::Same } else { Naming::AfterCall })?
                }
            };
            shared = all_agree.then(|| name.clone());
            let read = format!("var.{name}");
            change.fix.add(match (given, variable.default) {
                (None, _) => {
                    arguments.push((call, inner.name.clone(), read));
                    continue;
                }
                (Some(value), TodaysValue::Null) => fall_back_on(caller, inner, &read, value)?,
                (Some(value), _) => Fix::replace(value, read),
            });
        }
        for of_call in arguments.chunk_by(|a, b| a.0.target == b.0.target) {
            let pairs = of_call.iter().map(|(_, name, value)| (name.as_str(), value.as_str()));
            change.fix.add(declaring::add_arguments(caller, of_call[0].0.block, pairs));
        }
        Ok(())
    }

    fn declare(&mut self, call: &CallOfModule<'a>, variable: VariableToPass<'a>, naming: Naming) -> Outcome<String> {
        let taken: Vec<&str> = self.new.iter().map(|other| other.name.as_str()).collect();
        let name = callers::free_name(self.caller, call, Target::Variable(&variable.name), naming, &taken)?;
        self.new.push(VariableToPass { name: name.clone(), ..variable });
        Ok(name)
    }
}

/// The variable that a call passes as it is, or as [`fall_back_on`] writes it.
fn plain_variable<'a>(caller: Module<'a>, value: &'a Expr<'a>) -> Option<Target<'a>> {
    let value = match &value.unwrapped().kind {
        ExprKind::Conditional([test, set, _]) if test.text == format!("{} != null", set.text) => set,
        _ => value.unwrapped(),
    };
    let reference = value.as_reference().filter(|reference| reference.rest.is_empty())?;
    let is_declared = matches!(reference.target, Target::Variable(name) if caller.declares_variable(name));
    is_declared.then_some(reference.target)
}

/// A default cannot be computed, so the call keeps its expression for when the new variable is not set.
fn fall_back_on(caller: Module<'_>, inner: &VariableToPass<'_>, read: &str, value: &Expr<'_>) -> Outcome<Fix> {
    // `?:` converts both results to one type. That changes nothing only where the called module converts as much.
    let constraint = inner.argument("type").map_or("any", |constraint| constraint.text);
    let converts_more = constraint != "any" && ["any", "object", "tuple"].iter().any(|word| constraint.contains(word));
    if converts_more || value.is_heredoc() || inner.has_flag("const") {
        let message =
            format!("{} computes `{}`, and no default can stand for that", caller.location(value), inner.name);
        return Err(Obstacle::new(value, message, "Pass a variable there by hand, and run this again."));
    }
    let start = format!("{read} != null ? {read} : ");
    Ok(match value.precedence() {
        Precedence::Conditional => rewrite::call_with(value, &format!("{start}("), ")"),
        _ => Fix::insert_before(value, start),
    })
}

impl<'a> VariableToPass<'a> {
    fn declared(module: Module<'a>, target: Target<'a>) -> Self {
        let default = module.argument(target, "default").map_or(TodaysValue::Required, TodaysValue::Constant);
        Self { name: target.name().to_owned(), model: (module, target), default }
    }

    fn with_todays_value(&self, given: Option<&'a Expr<'a>>) -> Self {
        let default = match given {
            None => self.default,
            Some(value) if Context::Constant.refusal(value).is_none() => TodaysValue::Constant(value),
            Some(_) => TodaysValue::Null,
        };
        Self { default, ..self.clone() }
    }

    /// One variable can serve both.
    fn is_same_as(&self, other: &Self) -> bool {
        let same_default = match (self.default, other.default) {
            // A value with a comment in it moves, comment and all, to a declaration of its own.
            (TodaysValue::Constant(own), TodaysValue::Constant(others)) => {
                own.text == others.text && self.model.0.file_of(own).comments_in(own.span).is_empty()
            }
            (TodaysValue::Required, TodaysValue::Required) | (TodaysValue::Null, TodaysValue::Null) => true,
            _ => false,
        };
        same_default && self.name == other.name && (self.model.0.id, self.model.1) == (other.model.0.id, other.model.1)
    }

    fn argument(&self, name: &str) -> Option<&'a Expr<'a>> {
        self.model.0.argument(self.model.1, name)
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.model.0.has_flag(self.model.1, flag)
    }

    /// Validations stay in the called module, which still checks the value.
    fn block(&self, file: &crate::module::File) -> Block {
        let copied = |value: &Expr<'_>| declaring::as_argument(self.model.0, value, file);
        let default = match self.default {
            TodaysValue::Required => None,
            TodaysValue::Constant(value) => Some(copied(value)),
            TodaysValue::Null => Some("null".to_owned()),
        };
        let mut block = Block::new("variable")
            .label(&self.name)
            .optional_argument("description", self.argument("description").map(copied))
            .optional_argument("type", self.argument("type").map(copied))
            .optional_argument("default", default);
        for flag in ["sensitive", "ephemeral", "const"] {
            block = block.optional_argument(flag, self.has_flag(flag).then_some(true));
        }
        block
    }
}
