//! Follows a value backwards to the expressions that it may come from.
//!
//! The walk carries the keys that are still to be taken from the value, so `each.value.sku` is found as the `sku` of
//! any element of the block's `for_each`. It stays inside one expression. At a name, it leaves a [`Question`].

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::kinds::Kinds;
use super::question::{Facts, Key, Lead, Origin, Question, QuestionSubject, Topic};
use crate::module::{ExprId, Module, Project, Repetition};
use crate::syntax::{Call, Expr, ExprKind, Item, Node, Reference, Step, StepKind, Target};

/// The functions whose result has the keys or the elements of their arguments.
const KEEP_ELEMENTS: [&str; 12] = [
    "coalesce",
    "coalescelist",
    "concat",
    "distinct",
    "merge",
    "reverse",
    "setunion",
    "slice",
    "sort",
    "tolist",
    "tomap",
    "toset",
];

/// An object with more entries than this gets an index, as each of its entries may be asked for in turn.
const LARGE_OBJECT: usize = 32;

/// The positions of the entries of each large object, by their names. A computed key has the empty name.
#[derive(Default)]
pub(super) struct LargeObjects(FxHashMap<ExprId, FxHashMap<Box<str>, Vec<usize>>>);

pub(super) fn lead<'a>(
    module: Module<'a>,
    expr: &'a Expr<'a>,
    topic: Topic,
    large_objects: &mut LargeObjects,
    budget: &mut Budget,
) -> Lead<'a> {
    let mut walk = OriginFinder { module, topic, large_objects, pending: Vec::new(), lead: Lead::default() };
    walk.pending.push(PartOfValue { expr, keys: Vec::new(), conditions: Vec::new() });
    walk.finish(budget)
}

pub(super) fn answer<'a>(
    project: &'a Project,
    question: &Question,
    large_objects: &mut LargeObjects,
    budget: &mut Budget,
) -> Lead<'a> {
    let (module, topic) = (project.module(question.module), question.topic);
    let mut walk = OriginFinder { module, topic, large_objects, pending: Vec::new(), lead: Lead::default() };
    match &question.subject {
        QuestionSubject::Expr(id) => {
            walk.pending.push(PartOfValue {
                expr: project.expr(*id),
                keys: question.keys.clone(),
                conditions: Vec::new(),
            });
        }
        QuestionSubject::Variable(name) => walk.follow_variable(name, &question.keys),
    }
    walk.finish(budget)
}

struct OriginFinder<'w, 'a> {
    module: Module<'a>,
    topic: Topic,
    large_objects: &'w mut LargeObjects,
    pending: Vec<PartOfValue<'a>>,
    lead: Lead<'a>,
}

/// A value, or the part of it that some keys lead to.
struct PartOfValue<'a> {
    expr: &'a Expr<'a>,
    keys: Vec<Key>,
    /// The conditions under which it is used. One that names the value has dealt with what that may be.
    conditions: Vec<&'a Expr<'a>>,
}

impl<'a> OriginFinder<'_, 'a> {
    fn finish(mut self, budget: &mut Budget) -> Lead<'a> {
        while let Some(mut wanted) = self.pending.pop() {
            wanted.expr = wanted.expr.unwrapped();
            if wanted.keys.len() > Budget::KEYS || !budget.spend(1) {
                self.lead.facts.add(Facts::ANYTHING);
            } else if self.topic == Topic::Origins && wanted.is_tested() {
                self.lead.facts.kinds |= Kinds::UNKNOWN;
            } else {
                self.follow(&wanted);
            }
        }
        self.lead
    }

    fn follow(&mut self, wanted: &PartOfValue<'a>) {
        match (&wanted.expr.kind, wanted.keys.as_slice()) {
            (ExprKind::Conditional([condition, yes, no]), keys) => {
                self.note_conversion(keys);
                for branch in [yes, no] {
                    self.pending.push(wanted.then(branch, keys).under(Some(condition)));
                }
            }
            (ExprKind::Object(_), [key, rest @ ..]) => {
                for entry in self.entries(wanted.expr, key) {
                    self.pending.push(wanted.then(&entry.value, rest));
                }
            }
            (ExprKind::List(elements), [Key::Position(index), rest @ ..]) => {
                self.pending.extend(elements.get(*index).map(|element| wanted.then(element, rest)));
            }
            (ExprKind::List(elements), [_, rest @ ..]) => {
                self.pending.extend(elements.iter().map(|element| wanted.then(element, rest)));
            }
            (ExprKind::For(each), [_, rest @ ..]) => {
                self.pending.push(wanted.then(&each.value, rest).under(each.condition.as_ref()));
            }
            (ExprKind::Call(call), _) => self.follow_call(wanted, call),
            (ExprKind::Name, keys) => self.follow_loop(wanted, wanted.expr.text, keys),
            (ExprKind::Access(base, steps), _) => self.follow_access(wanted, base, steps),
            // Nothing can be taken from null, so only a value that has the key goes on.
            (ExprKind::Null, [_, ..]) => {}
            _ => self.end_at(wanted, Kinds::of_form(wanted.expr)),
        }
    }

    /// The walk goes no further than this expression, which as a whole is of these kinds.
    fn end_at(&mut self, wanted: &PartOfValue<'a>, kinds: Kinds) {
        self.lead.facts.kinds |= if wanted.keys.is_empty() { kinds } else { Kinds::UNKNOWN };
        self.note_origin(wanted);
    }

    fn note_origin(&mut self, wanted: &PartOfValue<'a>) {
        if wanted.keys.is_empty() && self.topic == Topic::Origins {
            self.lead.origins.push(Origin { module: self.module, expr: wanted.expr });
        }
    }

    /// Terraform converts the elements of collections that it joins or chooses between to one type.
    fn note_conversion(&mut self, keys: &[Key]) {
        if !keys.is_empty() {
            self.lead.facts.kinds |= Kinds::UNKNOWN;
        }
    }

    /// The entries of an object that a key may lead to.
    fn entries(&mut self, object: &'a Expr<'a>, key: &Key) -> Vec<&'a Item<'a>> {
        let entries = object.as_object().map_or(&[][..], |body| body.items);
        let Key::Named(name) = key else { return entries.iter().collect() };
        let id = if entries.len() > LARGE_OBJECT { self.module.project().id_of(object) } else { None };
        let Some(id) = id else {
            return entries.iter().filter(|entry| entry.name() == &**name || entry.name().is_empty()).collect();
        };
        let positions = self.large_objects.0.entry(id).or_insert_with(|| {
            let mut positions = FxHashMap::<Box<str>, Vec<usize>>::default();
            for (position, entry) in entries.iter().enumerate() {
                positions.entry(entry.name().into()).or_default().push(position);
            }
            positions
        });
        let found = [&**name, ""].into_iter().filter_map(|name| positions.get(name)).flatten();
        found.map(|&position| &entries[position]).collect()
    }

    fn follow_call(&mut self, wanted: &PartOfValue<'a>, call: &'a Call<'a>) {
        let keys = wanted.keys.as_slice();
        // Positions do not last through a function that joins or sorts.
        let loose: Vec<Key> =
            keys.iter().map(|key| if let Key::Position(_) = key { Key::Any } else { key.clone() }).collect();
        match (call.name, call.args) {
            ("try", args) => self.pending.extend(args.iter().map(|arg| wanted.then(arg, keys))),
            ("lookup", [map, key, default @ ..]) => {
                let key = key.quoted_word().map_or(Key::Any, |name| Key::Named(name.into()));
                self.pending.push(wanted.then(map, &after(key, keys)));
                self.pending.extend(default.iter().map(|default| wanted.then(default, keys)));
            }
            ("element" | "one", [list, ..]) => {
                if call.name == "one" && keys.is_empty() && !matches!(list.as_list(), Some([_])) {
                    self.lead.facts.kinds |= Kinds::NULL;
                }
                self.pending.push(wanted.then(list, &after(Key::Any, keys)));
            }
            _ if keys.is_empty() => return self.end_at(wanted, Kinds::of_form(wanted.expr)),
            ("values", [map]) => self.pending.push(wanted.then(map, &loose)),
            ("flatten", [list]) => {
                self.note_conversion(keys);
                self.pending.extend([wanted.then(list, &loose), wanted.then(list, &after(Key::Any, &loose))]);
            }
            (name, args) if KEEP_ELEMENTS.contains(&name) => {
                self.note_conversion(keys);
                let inner = if call.expands && args.len() == 1 { after(Key::Any, &loose) } else { loose };
                self.pending.extend(args.iter().map(|arg| wanted.then(arg, &inner)));
            }
            _ => return self.end_at(wanted, Kinds::UNKNOWN),
        }
        self.note_origin(wanted);
    }

    fn follow_access(&mut self, wanted: &PartOfValue<'a>, base: &'a Expr<'a>, steps: &'a [Step<'a>]) {
        // A splat gives a list, so the first key that is wanted picks one of its elements.
        let splats = steps.iter().filter(|step| step.is_splat()).count();
        let Some(later) = wanted.keys.get(splats..) else { return self.end_at(wanted, Kinds::LIST) };
        let keys: Vec<Key> = steps.iter().map(key_of).chain(later.iter().cloned()).collect();
        if !matches!(base.kind, ExprKind::Name) {
            return self.pending.push(wanted.then(base, &keys));
        }
        let Some(reference) = wanted.expr.as_reference() else { return self.follow_loop(wanted, base.text, &keys) };
        let inner_keys = &keys[steps.len() - reference.rest.len()..];
        if self.module.is_outside_configuration(wanted.expr) {
            let local = self.module.local_for(wanted.expr, reference.target.name());
            return match (reference.target, local) {
                (Target::Local(_), Some(local)) => self.ask(self.module, &local.value, inner_keys),
                _ => self.end_at(wanted, Kinds::UNKNOWN),
            };
        }
        match self.module.declaration(reference.target) {
            Some(declaration) => self.follow_reference(wanted, reference, declaration, inner_keys),
            // In a copy, nothing marks the iterator of a `dynamic` block round the original.
            None => self.follow_loop(wanted, base.text, &keys),
        }
    }

    fn follow_reference(
        &mut self,
        wanted: &PartOfValue<'a>,
        reference: Reference<'a>,
        block: &'a Item<'a>,
        keys: &[Key],
    ) {
        let module = self.module;
        let is_repeated =
            || matches!(module.repetition(reference.target), Repetition::Count(_) | Repetition::ForEach(_));
        match reference.target {
            Target::Local(_) => {
                for local in module.declarations_of(reference.target) {
                    self.ask(module, &local.value, keys);
                }
            }
            Target::Variable(name) => {
                self.note_origin(wanted);
                let subject = QuestionSubject::Variable(name.into());
                self.lead.questions.push(Question {
                    module: module.id,
                    subject,
                    topic: self.topic,
                    keys: keys.to_vec(),
                });
            }
            Target::Module(_) => match (module.callee(block), keys.get(usize::from(is_repeated())..)) {
                (Some(callee), Some([Key::Named(name), rest @ ..])) => {
                    for value in
                        callee.declarations_of(Target::Output(name)).filter_map(|output| output.value_of("value"))
                    {
                        self.ask(callee, value, rest);
                    }
                }
                _ => self.end_at(wanted, Kinds::UNKNOWN),
            },
            _ if self.topic == Topic::Type => {
                self.lead.facts.kinds |= match keys.get(usize::from(is_repeated())..) {
                    Some([Key::Named(attribute)]) => attribute_kinds(module, block, attribute),
                    _ => Kinds::UNKNOWN,
                };
            }
            _ => self.end_at(wanted, Kinds::UNKNOWN),
        }
    }

    /// Follows `each`, the iterator of a `dynamic` block, or the variable of a loop.
    fn follow_loop(&mut self, wanted: &PartOfValue<'a>, name: &str, keys: &[Key]) {
        let (block, above) = surroundings(self.module, wanted.expr);
        let mut scopes = above.into_iter().flat_map(|node| node.scopes().into_iter().map(move |scope| (node, scope)));
        // A loop's own collection is outside its scope.
        let holds_it =
            |collection: &Expr<'_>| collection.text.as_bytes().as_ptr_range().contains(&wanted.expr.text.as_ptr());
        let binding = scopes.find(|(_, scope)| scope.names.contains(&name) && !scope.collection.is_some_and(holds_it));
        let after_value = match keys {
            [Key::Named(first), rest @ ..] if &**first == "value" => Some(rest),
            _ => None,
        };
        let source = match binding {
            Some((Node::Expr(_), scope)) if scope.names.last() == Some(&name) => scope.collection.zip(Some(keys)),
            Some((Node::Item(_), scope)) => scope.collection.zip(after_value),
            None if name == "each" => match block.and_then(Item::target).map(|target| self.module.repetition(target)) {
                Some(Repetition::ForEach(collection)) => Some(collection).zip(after_value),
                _ => None,
            },
            _ => None,
        };
        match source {
            Some((collection, keys)) => self.ask(self.module, collection, &after(Key::Any, keys)),
            None => self.end_at(wanted, Kinds::of_form(wanted.expr)),
        }
    }

    fn follow_variable(&mut self, name: &str, keys: &[Key]) {
        let declarations = || self.module.declarations_of(Target::Variable(name));
        let types: Vec<&Expr<'_>> = declarations().filter_map(|block| block.value_of("type")).collect();
        let defaults: Vec<&Expr<'_>> = declarations().filter_map(|block| block.value_of("default")).collect();
        let mut declared = Kinds::empty();
        for constraint in types {
            declared |= self.follow_type(constraint, keys);
        }
        if self.topic == Topic::Type {
            if !declared.is_empty() && !declared.contains(Kinds::UNKNOWN) {
                self.lead.facts.kinds |= declared;
                return;
            }
            // With no type, a user outside the repository may give anything.
            self.lead.facts.kinds |= Kinds::UNKNOWN;
        }
        for default in defaults {
            self.ask(self.module, default, keys);
        }
        for setting in self.module.settings(name) {
            self.ask(setting.scope, setting.value, keys);
        }
    }

    /// The kinds that a type allows under some keys. An `optional()` attribute takes its default, or else is null.
    fn follow_type(&mut self, constraint: &'a Expr<'a>, keys: &[Key]) -> Kinds {
        let (name, args) = constraint.as_call().map_or(("", &[][..]), |call| (call.name, call.args));
        match (name, args, keys) {
            ("optional", [inner, default @ ..], _) => {
                match default.first() {
                    Some(default) if self.topic == Topic::Origins => self.ask(self.module, default, keys),
                    None if keys.is_empty() => self.lead.facts.kinds |= Kinds::NULL,
                    _ => {}
                }
                self.follow_type(inner, keys)
            }
            (_, _, []) => Kinds::of_constraint(constraint).unwrap_or(Kinds::UNKNOWN),
            ("list" | "set" | "map", [element], [_, rest @ ..]) => self.follow_type(element, rest),
            ("object", [attributes], [key, rest @ ..]) => {
                let mut kinds = Kinds::empty();
                for attribute in self.entries(attributes, key) {
                    kinds |= self.follow_type(&attribute.value, rest);
                }
                kinds
            }
            _ => Kinds::UNKNOWN,
        }
    }

    /// Leaves a question about an expression that others may read too.
    fn ask(&mut self, module: Module<'a>, expr: &'a Expr<'a>, keys: &[Key]) {
        match module.project().id_of(expr) {
            Some(id) => {
                let subject = QuestionSubject::Expr(id);
                self.lead.questions.push(Question {
                    module: module.id,
                    subject,
                    topic: self.topic,
                    keys: keys.to_vec(),
                });
            }
            None => self.lead.facts.kinds |= Kinds::UNKNOWN,
        }
    }
}

impl<'a> PartOfValue<'a> {
    fn then(&self, expr: &'a Expr<'a>, keys: &[Key]) -> Self {
        Self { expr, keys: keys.to_vec(), conditions: self.conditions.clone() }
    }

    fn under(mut self, condition: Option<&'a Expr<'a>>) -> Self {
        self.conditions.extend(condition);
        self
    }

    /// One of its conditions names it, as in `var.size == null ? 1 : var.size`.
    fn is_tested(&self) -> bool {
        if self.conditions.is_empty() || !matches!(self.expr.kind, ExprKind::Name | ExprKind::Access(..)) {
            return false;
        }
        let mut text = self.expr.text.to_owned();
        for key in &self.keys {
            let Key::Named(name) = key else { return false };
            text = format!("{text}.{name}");
        }
        self.conditions.iter().flat_map(|condition| condition.descendants()).any(|part| part.text == text)
    }
}

/// The block that holds an expression, and the nodes that may bind a name for it, innermost first.
fn surroundings<'a>(module: Module<'a>, expr: &Expr<'_>) -> (Option<&'a Item<'a>>, Vec<Node<'a>>) {
    if module.project().id_of(expr).is_some() {
        return (module.block_of(expr), module.ancestors(expr).collect());
    }
    let original = module.copied_block;
    (original, original.into_iter().flat_map(|block| Node::Item(block).descendants()).collect())
}

/// The kinds that an attribute has in any release of its provider.
fn attribute_kinds<'a>(module: Module<'a>, block: &'a Item<'a>, attribute: &str) -> Kinds {
    let members = module.schemas_of(block).filter_map(|schema| schema.member(attribute));
    let kinds: Kinds = members.map(|member| Kinds::of_schema(member.value)).collect();
    if kinds.is_empty() { Kinds::UNKNOWN } else { kinds }
}

fn after(first: Key, rest: &[Key]) -> Vec<Key> {
    [first].into_iter().chain(rest.iter().cloned()).collect()
}

fn key_of(step: &Step<'_>) -> Key {
    let position = |digits: &str| digits.parse().map_or(Key::Any, Key::Position);
    match (step.key(), &step.kind) {
        (Some(name), _) => Key::Named(name.into()),
        (_, StepKind::DottedIndex(digits)) => position(digits),
        (_, StepKind::Index(index)) => position(index.text),
        _ => Key::Any,
    }
}
