//! Works out the constants that an expression can be: one for each way in which the module is used.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Budget;
use super::constant::{Constant, Presence, Symbol, TypeConstraint};
use super::conversion::unified;
use super::question::QuestionSubject;
use super::{functions, parts};
use crate::module::{File, Module, ModuleId, Repetition};
use crate::syntax::{Expr, ExprKind, Form, Item, Part, PartKind, Reference, Step, StepKind, Target, Template, UnaryOp};
use crate::text::Span;

/// A value that is larger than this counts as unknown. Each of a few locals can double the size of the last.
const MAX_SIZE: usize = 1 << 20;

/// Each constant that an expression can be, with no repeats. Where a value is not known, one of them is unknown.
#[derive(Clone, Default)]
pub(crate) struct Possibilities {
    pub all: Vec<Possibility>,
    /// The declaration of a variable that it reads, which a `-var` flag or a caller elsewhere may set to anything.
    pub open_variable: Option<Span>,
}

#[derive(Clone)]
pub(crate) struct Possibility {
    pub value: Constant,
    /// Where it is written. For a computed value, that is where one of its operands is written.
    pub origin: Span,
}

/// The variable files that the command line names for each root module. They add to those in the repository.
#[derive(Default)]
pub(crate) struct Given(pub FxHashMap<ModuleId, Vec<BTreeMap<String, Constant>>>);

impl Given {
    /// Adds the values of a variable file for each root module that may run `module`.
    pub fn add_file(&mut self, module: Module<'_>, file: &File) {
        let value_of =
            |item: &Item<'_>| (item.name().to_owned(), module.constants_given(&item.value, &Self::default()).only());
        let values: BTreeMap<String, Constant> = file.body().items.iter().map(value_of).collect();
        for root in module.roots() {
            self.0.entry(root.id).or_default().push(values.clone());
        }
    }
}

/// What earlier questions have found out about locals, outputs and variables.
#[derive(Default)]
pub(super) struct KnownConstants(FxHashMap<(ModuleId, QuestionSubject), Possibilities>);

pub(super) fn evaluate(
    module: Module<'_>,
    expr: &Expr<'_>,
    known: &mut KnownConstants,
    given: &Given,
) -> Possibilities {
    Evaluation { known, given, budget: Budget::new(), depth: 0, names: None, bound: Vec::new() }.of(module, expr)
}

/// What the names of one instance of a module stand for.
pub(crate) trait Names {
    fn value_of(&self, target: Target<'_>) -> Constant;

    /// Stands for the content of the module's files whose paths start with this text. `None` for any other text.
    fn files_at(&self, _path: &str) -> Option<u64> {
        None
    }

    /// The path that [`Self::files_at`] takes for a relative one. A Terragrunt unit's module reads its files so.
    fn path_from_root(&self, relative: &str) -> String {
        relative.to_owned()
    }

    /// The declared type of the variable, or the part of one, that an expression reads.
    fn declared_type(&self, _read: &Expr<'_>) -> Option<Arc<TypeConstraint>> {
        None
    }

    /// Notes that Terraform fails at `what` if the value is null.
    fn must_not_be_null(&self, _value: &Constant, _what: &str) {}
}

/// The names that a loop, a `dynamic` block or Terraform itself binds, innermost last.
pub(crate) type Bindings = Vec<(Arc<str>, Constant)>;

impl Module<'_> {
    /// The one value of an expression in one instance of a module. What is not known of it is a [`Symbol`].
    pub fn value_in(self, expr: &Expr<'_>, names: &dyn Names, bound: &Bindings) -> Constant {
        let (known, given) = (&mut KnownConstants::default(), &Given::default());
        let mut evaluation =
            Evaluation { known, given, budget: Budget::new(), depth: 0, names: Some(names), bound: bound.clone() };
        evaluation.of(self, expr).only()
    }
}

impl Possibilities {
    /// The value, where there is just one and nothing outside the repository can change it.
    pub fn only(&self) -> Constant {
        match (&self.all[..], self.open_variable) {
            ([only], None) => only.value.clone(),
            _ => Constant::Unknown,
        }
    }

    pub(super) fn one(value: Constant, origin: Span) -> Self {
        Self { all: vec![Possibility { value, origin }], open_variable: None }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.all.extend(other.all);
        self.open_variable = self.open_variable.or(other.open_variable);
    }

    pub(super) fn without_repeats(mut self) -> Self {
        if self.all.len() > 1 {
            let mut seen = FxHashSet::default();
            self.all.retain(|possibility| seen.insert(possibility.value.clone()));
        }
        self
    }
}

pub(super) struct Evaluation<'e> {
    known: &'e mut KnownConstants,
    pub given: &'e Given,
    budget: Budget,
    depth: usize,
    /// With these, it evaluates one instance of the module. Without, it follows every user.
    pub names: Option<&'e dyn Names>,
    pub bound: Bindings,
}

impl Evaluation<'_> {
    pub fn of(&mut self, module: Module<'_>, expr: &Expr<'_>) -> Possibilities {
        if self.depth >= Budget::DEPTH || !self.budget.spend(1) {
            return Possibilities::one(Constant::Unknown, expr.span);
        }
        self.depth += 1;
        let possibilities = self.of_unwrapped(module, expr.unwrapped());
        self.depth -= 1;
        possibilities.without_repeats()
    }

    fn of_unwrapped(&mut self, module: Module<'_>, expr: &Expr<'_>) -> Possibilities {
        let value = match &expr.kind {
            ExprKind::Null => Some(Constant::Null),
            ExprKind::Bool(flag) => Some(Constant::Bool(*flag)),
            ExprKind::Number => match expr.text.parse() {
                Ok(number) => Some(Constant::Number(number)),
                Err(_) => Some(self.not_known(expr.text, &[], Presence::Sure)),
            },
            ExprKind::Template(template) => return self.of_template(module, expr, template),
            ExprKind::List(elements) => {
                let values: Vec<Constant> = elements.iter().map(|element| self.of(module, element).only()).collect();
                Some(if values.contains(&Constant::Error) { Constant::Error } else { Constant::List(values.into()) })
            }
            ExprKind::Object(body) => Some(self.of_object(module, body.items)),
            ExprKind::Access(base, steps) => return self.of_access(module, expr, base, steps),
            ExprKind::Conditional([condition, yes, no]) if self.names.is_some() => {
                Some(self.of_branch_taken(module, condition, yes, no))
            }
            ExprKind::Conditional([condition, yes, no]) => return self.of_conditional(module, condition, yes, no),
            ExprKind::Unary(op, operand) => {
                let operands = vec![self.of(module, operand)];
                let name = if *op == UnaryOp::Not { "!" } else { "-" };
                return self.combine(expr, name, operands, |values| functions::unary(*op, &values[0]));
            }
            ExprKind::Binary(op, [left, right]) => {
                let operands = vec![self.of(module, left), self.of(module, right)];
                let name = functions::sign_of(*op);
                return self.combine(expr, name, operands, |values| functions::binary(*op, &values[0], &values[1]));
            }
            ExprKind::Call(call) => {
                let mut operands: Vec<Possibilities> = call.args.iter().map(|arg| self.of(module, arg)).collect();
                if call.name == "lookup" {
                    self.prepare_lookup(call.args, &mut operands);
                }
                return self.combine(expr, call.name, operands, |values| match call.expands {
                    true => functions::call_expanding(call.name, values),
                    false => functions::call(call.name, values),
                });
            }
            ExprKind::For(for_loop) => Some(self.of_loop(module, expr, for_loop)),
            ExprKind::Name => {
                let bound = self.bound.iter().rfind(|(name, _)| **name == *expr.text).map(|(_, value)| value.clone());
                return Possibilities::one(
                    bound.unwrap_or_else(|| self.not_known(expr.text, &[], Presence::MayBeNull)),
                    expr.span,
                );
            }
            ExprKind::Parenthesized(_) => None,
        };
        Possibilities::one(self.within_budget(value), expr.span)
    }

    fn within_budget(&mut self, value: Option<Constant>) -> Constant {
        let Some(value) = value else { return Constant::Unknown };
        if value == Constant::Error && self.names.is_none() {
            return Constant::Unknown;
        }
        let size = value.size(MAX_SIZE);
        if size <= MAX_SIZE && self.budget.spend(size / 16) { value } else { Constant::Unknown }
    }

    /// The result of an operation that cannot be carried out here.
    pub fn not_known(&self, operation: &str, operands: &[Constant], presence: Presence) -> Constant {
        let Some(names) = self.names else { return Constant::Unknown };
        if operands.contains(&Constant::Error) {
            return Constant::Error;
        }
        if operands.iter().any(Constant::has_gaps) {
            return Constant::Unknown;
        }
        if let ("jsonencode" | "yamlencode", [encoded]) = (operation, operands) {
            let presence = if functions::may_fail(encoded) { Presence::SureUnlessFailing } else { Presence::Sure };
            return Constant::Symbol(Symbol::made(operation, encoded, presence));
        }
        // A path to one of the module's files stands for what is in that file.
        let reads_file = operation.starts_with("file") || operation == "templatefile";
        let mut inputs = operands.to_vec();
        for (position, input) in inputs.iter_mut().enumerate() {
            let Constant::String(text) = input else { continue };
            let relative = || (reads_file && position == 0).then(|| names.files_at(&names.path_from_root(text)));
            if let Some(files) = names.files_at(text).or_else(|| relative().flatten()) {
                *input = Constant::symbol(files, Presence::Sure);
            }
        }
        Constant::symbol((operation, inputs), presence)
    }

    /// A result that is not known may be any path that is among the operands, as with `coalesce`. A later `file`
    /// cannot tell which, so the result stands for the content of all those files.
    fn with_files(&self, result: Constant, operands: &[Constant]) -> Constant {
        let (Some(names), Constant::Symbol(symbol)) = (self.names, &result) else { return result };
        if symbol.made_of.is_some() || operands.contains(&result) {
            return result;
        }
        let (mut files, mut pending) = (Vec::new(), Vec::from_iter(operands));
        while let Some(part) = pending.pop() {
            match part {
                Constant::String(text) => files.extend(names.files_at(text)),
                Constant::List(elements) | Constant::Set(elements) => pending.extend(elements.iter()),
                Constant::Map(entries) => pending.extend(entries.values()),
                _ => {}
            }
        }
        if files.is_empty() { result } else { Constant::symbol((symbol, files), symbol.presence) }
    }

    /// Applies an operation to each combination of the values of its operands.
    fn combine(
        &mut self,
        expr: &Expr<'_>,
        name: &str,
        operands: Vec<Possibilities>,
        operation: impl Fn(&[Constant]) -> Option<Constant>,
    ) -> Possibilities {
        let count = operands.iter().fold(1_usize, |count, operand| count.saturating_mul(operand.all.len()));
        let varying = operands.iter().max_by_key(|operand| operand.all.len());
        // Thousands of callers may each give one operand its own value. Only a product of several is too much.
        if count > Budget::COMBINATIONS.max(varying.map_or(0, |operand| operand.all.len())) {
            return Possibilities::one(Constant::Unknown, expr.span);
        }
        let open_variable = operands.iter().find_map(|operand| operand.open_variable);
        let mut results = Possibilities { all: Vec::new(), open_variable };
        for combination in 0..count {
            let (mut rest, mut values, mut origin) = (combination, Vec::new(), expr.span);
            for operand in &operands {
                let chosen = &operand.all[rest % operand.all.len()];
                rest /= operand.all.len();
                values.push(chosen.value.clone());
                if operand.all.len() > 1 || operands.len() == 1 || chosen.origin.file != expr.span.file {
                    origin = chosen.origin;
                }
            }
            let value = match operation(&values) {
                Some(value) => self.with_files(value, &values),
                None => self.with_files(self.not_known(name, &values, Presence::MayFail), &values),
            };
            results.all.push(Possibility { value: self.within_budget(Some(value)), origin });
        }
        results
    }

    fn of_template(&mut self, module: Module<'_>, expr: &Expr<'_>, template: &Template<'_>) -> Possibilities {
        let literals: Option<Vec<_>> = template.literals().map(|literal| expr.literal_at(literal)).collect();
        let is_plain = |part: &Part<'_>| {
            let strips_blanks = expr.slice(part.span).starts_with("${~") || expr.slice(part.span).ends_with("~}");
            matches!(part.kind, PartKind::Interpolation(_)) && !strips_blanks
        };
        let (Some(literals), Form::Quoted, true) = (literals, template.form, template.parts.iter().all(is_plain))
        else {
            return Possibilities::one(self.of_unread_template(module, expr, template), expr.span);
        };
        let operands: Vec<Possibilities> =
            template.parts.iter().filter_map(Part::expr).map(|inner| self.of(module, inner)).collect();
        if self.names.is_some() {
            let values: Vec<Constant> = operands.iter().map(Possibilities::only).collect();
            let text = self.joined(&literals, &values);
            return Possibilities::one(self.within_budget(Some(text)), expr.span);
        }
        self.combine(expr, "", operands, |values| {
            let mut text = literals[0].to_string();
            for (value, literal) in values.iter().zip(&literals[1..]) {
                text += &value.to_text()?;
                text += literal;
            }
            Some(Constant::String(text.into()))
        })
    }

    fn of_object(&mut self, module: Module<'_>, entries: &[Item<'_>]) -> Constant {
        let mut pairs = Vec::new();
        for entry in entries {
            let key = match entry.key_node() {
                None => Constant::String(entry.name().into()),
                Some(key) => self.of(module, key).only(),
            };
            pairs.push([key, self.of(module, &entry.value).only()]);
        }
        self.object_of(&pairs)
    }

    fn of_conditional(
        &mut self,
        module: Module<'_>,
        condition: &Expr<'_>,
        yes: &Expr<'_>,
        no: &Expr<'_>,
    ) -> Possibilities {
        let decided = self.of(module, condition).only().to_bool();
        let mut both = self.of(module, yes);
        let (yes_count, yes_is_open) = (both.all.len(), both.open_variable);
        let otherwise = self.of(module, no);
        let no_is_open = otherwise.open_variable;
        both.add(otherwise);
        // The result has the type of both branches, whichever is taken.
        let values = unified(both.all.iter().map(|possibility| possibility.value.clone()).collect());
        for (possibility, value) in both.all.iter_mut().zip(values) {
            possibility.value = value;
        }
        match decided {
            Some(true) => Possibilities { all: both.all[..yes_count].to_vec(), open_variable: yes_is_open },
            Some(false) => Possibilities { all: both.all[yes_count..].to_vec(), open_variable: no_is_open },
            None => both,
        }
    }

    fn of_access(&mut self, module: Module<'_>, expr: &Expr<'_>, base: &Expr<'_>, steps: &[Step<'_>]) -> Possibilities {
        let (mut value, steps) = match expr.as_reference() {
            Some(reference) => self.of_reference(module, reference),
            None => (self.of(module, base), steps),
        };
        for (position, step) in steps.iter().enumerate() {
            let key = match &step.kind {
                StepKind::Attribute(name) | StepKind::DottedIndex(name) => {
                    Possibilities::one(Constant::String((*name).into()), step.span)
                }
                StepKind::Index(index) => self.of(module, index),
                StepKind::Splat | StepKind::DottedSplat => {
                    let result = self.after_steps(module, value.only(), &steps[position..]);
                    return Possibilities::one(self.within_budget(Some(result)), expr.span);
                }
            };
            let origin = value.all.first().map(|first| first.origin);
            value = self.combine(expr, "[]", vec![value, key], |values| parts::part_of(&values[0], &values[1]));
            // A part of a value is written where the value is.
            if let ([only], Some(origin)) = (&mut value.all[..], origin) {
                only.origin = origin;
            }
        }
        value
    }

    /// Returns the steps that are left to take, too.
    fn of_reference<'r>(&mut self, module: Module<'_>, reference: Reference<'r>) -> (Possibilities, &'r [Step<'r>]) {
        if let Some(names) = self.names {
            return (Possibilities::one(names.value_of(reference.target), reference.expr.span), reference.rest);
        }
        let unknown = Possibilities::one(Constant::Unknown, reference.expr.span);
        let found = match (reference.target, reference.rest) {
            (Target::Local(name), rest) => {
                module.local_for(reference.expr, name).map(|local| (self.of_shared(module, &local.value), rest))
            }
            _ if module.is_outside_configuration(reference.expr) => None,
            (Target::Variable(name), rest) => Some((self.of_variable(module, name, reference.expr.span), rest)),
            (Target::Module(_), [output, rest @ ..]) => {
                self.of_output(module, reference.target, output).map(|value| (value, rest))
            }
            _ => None,
        };
        found.unwrap_or((unknown, &[]))
    }

    fn of_output(&mut self, module: Module<'_>, call: Target<'_>, output: &Step<'_>) -> Option<Possibilities> {
        let callee = module.callee(module.declaration(call)?)?;
        let output = Target::Output(output.key()?);
        if !matches!(module.repetition(call), Repetition::One) || is_secret(callee, output) {
            return None;
        }
        Some(self.of_shared(callee, callee.argument(output, "value")?))
    }

    /// Evaluates an expression that many others may read.
    fn of_shared(&mut self, module: Module<'_>, expr: &Expr<'_>) -> Possibilities {
        let Some(id) = module.project().id_of(expr) else { return self.of(module, expr) };
        self.remembered(module, QuestionSubject::Expr(id), expr.span, |evaluation| evaluation.of(module, expr))
    }

    pub(super) fn remembered(
        &mut self,
        module: Module<'_>,
        subject: QuestionSubject,
        span: Span,
        evaluate: impl FnOnce(&mut Self) -> Possibilities,
    ) -> Possibilities {
        let key = (module.id, subject);
        if let Some(known) = self.known.0.get(&key) {
            return known.clone();
        }
        // A value that leads back to itself finds this.
        self.known.0.insert(key.clone(), Possibilities::one(Constant::Unknown, span));
        let possibilities = evaluate(self);
        self.known.0.insert(key, possibilities.clone());
        possibilities
    }
}

pub(super) fn is_secret(module: Module<'_>, target: Target<'_>) -> bool {
    module.has_flag(target, "sensitive") || module.has_flag(target, "ephemeral")
}
