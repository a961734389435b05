//! The values that pass into or out of a child module, with their names and types.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::module::{Module, Repetition};
use crate::refactor::{RESERVED_VARIABLES, declaring};
use crate::rewrite::{Block, quote};
use crate::schema::{Shape, Type};
use crate::semantic::{Interface, Kinds};
use crate::syntax::{Expr, Node, Reference, Target, is_identifier};
use crate::text::Span;

/// The variables of the new module, or its outputs.
pub(super) struct PassedValues<'p, 'a> {
    module: Module<'a>,
    interface: &'p Interface<'a>,
    by_name: BTreeMap<String, PassedValue>,
    /// The name of each value, by its expression.
    names: FxHashMap<String, String>,
    /// The next number to try after each name that is taken.
    suffixes: FxHashMap<String, usize>,
    /// The module that gets the declarations, if it exists already, and which kind they are.
    declarer: Option<(Module<'a>, Target<'static>)>,
}

#[derive(Default)]
struct PassedValue {
    /// The expression that gives it, on the side where it comes from.
    value: String,
    description: Option<String>,
    constraint: Option<String>,
    is_sensitive: bool,
    /// An ephemeral value passes only a variable or an output that is marked so.
    is_ephemeral: bool,
}

impl<'p, 'a> PassedValues<'p, 'a> {
    pub fn new(module: Module<'a>, interface: &'p Interface<'a>) -> Self {
        Self {
            module,
            interface,
            by_name: BTreeMap::new(),
            names: Default::default(),
            suffixes: Default::default(),
            declarer: None,
        }
    }

    /// The names must be free in a module that exists. `kind` is a variable or an output of any name.
    pub fn declared_in(self, module: Module<'a>, kind: Target<'static>) -> Self {
        Self { declarer: Some((module, kind)), ..self }
    }

    /// Says that a value is passed under this name already.
    pub fn reuse(&mut self, value: &str, name: &str) {
        self.names.entry(value.to_owned()).or_insert_with(|| name.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    fn is_free(&self, name: &str) -> bool {
        !self.by_name.contains_key(name)
            && !RESERVED_VARIABLES.contains(&name)
            && self.declarer.is_none_or(|(module, kind)| declaring::is_free(module, kind.with_name(name)))
    }

    /// Returns the part of the reference that is passed, and the name under which it is.
    pub fn add_read(&mut self, reference: Reference<'a>) -> (Span, String) {
        let (module, target) = (self.module, reference.target);
        let address = reference.expr.span.through(reference.name.span);
        // What only some instances have, or what may fail, must still be picked out where it is read.
        let mut calls = module.ancestors(reference.expr).filter_map(Node::expr).filter_map(Expr::as_call);
        let is_tried = calls.any(|call| matches!(call.name, "try" | "can"));
        let is_single = !matches!(target, Target::Variable(_) | Target::Local(_))
            && matches!(module.repetition(target), Repetition::One);
        let attribute = reference.rest.first().and_then(|step| Some((step, step.attribute()?)));
        let (Some((step, attribute)), true, false) = (attribute, is_single, is_tried) else {
            return (address, self.add_whole(target, reference.expr));
        };
        let member = module.declaration(target).and_then(|block| module.schemas_of(block).next()?.member(attribute));
        let passed = PassedValue {
            value: format!("{target}.{attribute}"),
            constraint: member.and_then(|member| schema_type(member.value)),
            is_ephemeral: module.is_ephemeral(reference.expr),
            ..PassedValue::default()
        };
        (address.through(step.span), self.name_for(passed, &format!("{}_{attribute}", plain_name(target))))
    }

    /// Passes one output of the call that `read` starts with.
    pub fn add_output(&mut self, call: Target<'_>, output: &str, read: &Expr<'_>) -> String {
        let is_ephemeral = self.module.is_ephemeral(read);
        self.name_for(PassedValue { value: format!("{call}.{output}"), is_ephemeral, ..PassedValue::default() }, output)
    }

    /// Passes all of a target, which `read` names.
    pub fn add_whole(&mut self, target: Target<'a>, read: &Expr<'_>) -> String {
        let is_ephemeral = matches!(target, Target::Ephemeral(..)) || self.module.is_ephemeral(read);
        let mut passed = PassedValue { value: target.to_string(), is_ephemeral, ..PassedValue::default() };
        match target {
            Target::Variable(name) => {
                if let Some(variable) = self.interface.variables.get(name) {
                    passed.description = variable.description.map(|description| description.text.to_owned());
                    passed.constraint = variable.constraint.map(|constraint| constraint.text.to_owned());
                    passed.is_sensitive = variable.is_sensitive;
                    passed.is_ephemeral = variable.is_ephemeral;
                }
            }
            Target::Local(name) => {
                let kinds = self.module.local(name).map(|value| self.module.kinds(value));
                passed.constraint = kinds.and_then(primitive_type).map(str::to_owned);
            }
            _ => {}
        }
        self.name_for(passed, plain_name(target))
    }

    pub fn add_path(&mut self, name: &str) -> String {
        let passed = PassedValue {
            value: "path.module".to_owned(),
            description: Some(quote("The folder of the calling module, which holds the files that this one reads.")),
            constraint: Some("string".to_owned()),
            ..PassedValue::default()
        };
        self.name_for(passed, name)
    }

    fn name_for(&mut self, passed: PassedValue, wanted: &str) -> String {
        if let Some(name) = self.names.get(&passed.value) {
            return name.clone();
        }
        let mut name = wanted.to_owned();
        while !self.is_free(&name) {
            let suffix = self.suffixes.entry(wanted.to_owned()).or_insert(1);
            *suffix += 1;
            name = format!("{wanted}_{suffix}");
        }
        self.names.insert(passed.value.clone(), name.clone());
        self.by_name.insert(name.clone(), passed);
        name
    }

    /// Each name, with the expression that gives its value.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.by_name.iter().map(|(name, passed)| (name.as_str(), passed.value.as_str()))
    }

    pub fn variables(&self) -> impl Iterator<Item = Block> {
        self.by_name.iter().map(|(name, passed)| {
            Block::new("variable")
                .label(name)
                .optional_argument("description", passed.description.as_ref())
                .argument("type", passed.constraint.as_deref().unwrap_or("any"))
                .optional_argument("sensitive", passed.is_sensitive.then_some(true))
                .optional_argument("ephemeral", passed.is_ephemeral.then_some(true))
        })
    }

    pub fn outputs(&self) -> impl Iterator<Item = Block> {
        self.by_name.iter().map(|(name, passed)| {
            Block::new("output")
                .label(name)
                .argument("value", &passed.value)
                .optional_argument("ephemeral", passed.is_ephemeral.then_some(true))
        })
    }
}

/// A name such as `this` says nothing once its type is gone.
fn plain_name(target: Target<'_>) -> &str {
    match target {
        Target::Resource(kind, "this" | "main" | "default")
        | Target::Data(kind, "this" | "main" | "default" | "current") => {
            kind.split_once('_').map(|(_, rest)| rest).filter(|rest| is_identifier(rest)).unwrap_or(kind)
        }
        _ => target.name(),
    }
}

/// A type that converts nothing. A list or an object would be converted by any other than `any`.
fn primitive_type(kinds: Kinds) -> Option<&'static str> {
    let types = [(Kinds::STRING, "string"), (Kinds::NUMBER, "number"), (Kinds::BOOL, "bool")];
    types.into_iter().find(|&(kind, _)| kinds.is_surely(kind)).map(|(_, name)| name)
}

fn schema_type(value: Type) -> Option<String> {
    match value.shape() {
        Shape::Map(element) => Some(format!("map({})", schema_type(element)?)),
        Shape::String => Some("string".to_owned()),
        Shape::Number => Some("number".to_owned()),
        Shape::Bool => Some("bool".to_owned()),
        // Another release of the provider may have a set where this one has a list.
        Shape::List(_) | Shape::Set(_) | Shape::Any | Shape::Object(_) => None,
    }
}
