//! Finds the kind of every variable, local and output in a project.
//!
//! Each flow of a value into a declaration is evaluated again whenever something that it read
//! has grown. Nothing recurses across declarations, so long chains and cycles are safe.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluate::KindEvaluator;
use super::{Kind, Scalars};
use crate::module::{Module, ModuleId, Project};
use crate::syntax::{Expr, ExprKind, Item, Target};
use crate::text::Span;

/// A declaration, by its module and its place.
type DeclarationKey = (ModuleId, Span);

pub(crate) struct DeclaredKinds(FxHashMap<DeclarationKey, Kind>);

struct Flow<'a> {
    module: Module<'a>,
    value: &'a Expr<'a>,
    into: DeclarationKey,
    /// The `type` of the variable that it flows into.
    declared_type: Option<&'a Expr<'a>>,
}

impl DeclaredKinds {
    pub fn get(&self, module: Module<'_>, target: Target<'_>) -> Kind {
        key_of(module, target).map_or_else(Kind::opaque, |key| self.0.get(&key).cloned().unwrap_or_default())
    }

    pub fn solve(project: &Project) -> Self {
        let mut kinds = Self(FxHashMap::default());
        let mut flows = Vec::new();
        project.modules().for_each(|module| kinds.collect_flows(module, &mut flows));

        let mut readers: FxHashMap<DeclarationKey, Vec<usize>> = FxHashMap::default();
        let mut pending: VecDeque<usize> = (0..flows.len()).collect();
        let (mut is_pending, mut was_seen) = (vec![true; flows.len()], vec![false; flows.len()]);
        while let Some(index) = pending.pop_front() {
            let flow = &flows[index];
            is_pending[index] = false;
            let read = RefCell::new(Vec::new());
            let declared = |module, target: Target<'_>| {
                let Some(key) = key_of(module, target) else { return Kind::opaque() };
                if !was_seen[index] {
                    read.borrow_mut().push(key);
                }
                kinds.0.get(&key).cloned().unwrap_or_default()
            };
            let kind = converted(KindEvaluator::new(flow.module, declared).kind_of(flow.value), flow.declared_type);
            if !std::mem::replace(&mut was_seen[index], true) {
                read.take().into_iter().for_each(|key| readers.entry(key).or_default().push(index));
            }
            let known = kinds.0.entry(flow.into).or_default();
            let grown = known.clone().or(&kind);
            if std::mem::replace(known, grown) != *known {
                let readers = readers.get(&flow.into).into_iter().flatten().copied();
                pending.extend(readers.filter(|&reader| !std::mem::replace(&mut is_pending[reader], true)));
            }
        }
        kinds
    }

    fn collect_flows<'a>(&mut self, module: Module<'a>, flows: &mut Vec<Flow<'a>>) {
        let mut given = FxHashSet::default();
        let arguments =
            module.callers().flat_map(|(caller, call)| call.items().iter().map(move |argument| (caller, argument)));
        let arguments = arguments.filter(|(_, it)| !matches!(it.name(), "source" | "version" | "providers"));
        for (source, argument) in arguments.chain(module.tfvars().map(|input| (module, input))) {
            if let Some(variable) = module.declaration(Target::Variable(argument.name())) {
                given.insert(variable.span);
                let (into, declared_type) = ((module.id, variable.span), variable.value_of("type"));
                flows.push(Flow { module: source, value: &argument.value, into, declared_type });
            }
        }
        for (target, item) in module.declarations() {
            let values: Vec<&Expr<'_>> = match target {
                Target::Local(_) => vec![&item.value],
                Target::Output(_) => item.all("value").map(|argument| &argument.value).collect(),
                Target::Variable(_) => item.all("default").map(|argument| &argument.value).collect(),
                _ => continue,
            };
            let Some(into) = key_of(module, target) else { continue };
            let is_variable = matches!(target, Target::Variable(_));
            let declared_type = if is_variable { item.value_of("type") } else { None };
            if is_variable
                && !given.contains(&into.1)
                && let Some(assumed) = assumed_input(item)
            {
                self.0.insert(into, assumed);
            }
            flows.extend(values.into_iter().map(|value| Flow { module, value, into, declared_type }));
        }
    }
}

fn key_of(module: Module<'_>, target: Target<'_>) -> Option<DeclarationKey> {
    Some((module.id, module.declaration(target)?.span))
}

/// What a variable that nothing in the repository sets may be, where its default does not show it.
fn assumed_input(variable: &Item<'_>) -> Option<Kind> {
    let (list, map) = (Kind::list_of(Kind::opaque()), Kind::map_of(Kind::opaque()));
    match variable.value_of("default").map(|default| &default.kind) {
        Some(ExprKind::List(elements)) => elements.is_empty().then_some(list),
        Some(ExprKind::Object(body)) => body.items.is_empty().then_some(map),
        None | Some(ExprKind::Null) => {
            Some(match variable.value_of("type").map(|constraint| (constraint.word(), constraint)) {
                None | Some((Some("string"), _)) => Scalars::TEXT.into(),
                Some((Some("list"), _)) => list,
                Some((Some("map"), _)) => map,
                Some((_, modern)) => of_type(modern),
            })
        }
        Some(_) if variable.value_of("default").is_some_and(|default| default.text == "\"\"") => {
            Some(Scalars::TEXT.into())
        }
        Some(_) => None,
    }
}

/// A value after its variable's type has converted it.
fn converted(kind: Kind, declared_type: Option<&Expr<'_>>) -> Kind {
    match declared_type.map(|constraint| (constraint.word(), constraint)) {
        None | Some((Some("any"), _)) => kind,
        Some((Some("string"), _)) => kind.scalar().map_scalars(&Scalars::as_text),
        // The upgraded type may make strings of the elements.
        Some((Some(collection @ ("list" | "map")), _)) => {
            let element =
                || if collection == "map" && kind.list.is_some() { kind.element().element() } else { kind.element() };
            let shaped = match collection {
                "list" => Kind::list_of(element()).in_order_of(&kind),
                _ if kind.list.is_some() => Kind::map_of(element()),
                _ => kind.clone().into_map(),
            };
            shaped.map_scalars(&|scalars| scalars | scalars.as_text())
        }
        Some((_, modern)) => of_type(modern),
    }
}

fn of_type(constraint: &Expr<'_>) -> Kind {
    match (constraint.text, constraint.as_call().map(|call| (call.name, call.args))) {
        ("string", _) => Scalars::TEXT.into(),
        ("number", _) => Scalars::NUMBER.into(),
        ("bool", _) => Scalars::BOOL.into(),
        (_, Some(("list", [element]))) => Kind::list_of(of_type(element)),
        (_, Some(("set", [element]))) => Kind::set_of(of_type(element)),
        (_, Some(("map", [value]))) => Kind::map_of(of_type(value)),
        (_, Some(("object", _))) => Kind::map_of(Kind::opaque()),
        _ => Kind::opaque(),
    }
}
