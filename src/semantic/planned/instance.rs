//! Evaluates one instance of a module, and those that it calls.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::collection_types::CollectionTypes;
use super::expansion::{Expansion, InstanceKeys};
use super::files::PackageFiles;
use super::result::{Check, CheckOwner, Planned, PlannedResource};
use crate::module::Module;
use crate::semantic::interface::Variable;
use crate::semantic::values::{
    Bindings, Constant, Elements, Names, Presence, Symbol, TypeConstraint, convert, elements_of, or_default,
};
use crate::syntax::{Expr, Item, Target};

/// How many names may wait for one another, which bounds the stack.
const MAX_DEPTH: usize = 200;
/// Modules that call one another with `count` can multiply without end.
const MAX_INSTANCES: usize = 100_000;
/// These say nothing about the objects that a block makes.
const META_ARGUMENTS: [&str; 6] = ["count", "for_each", "depends_on", "lifecycle", "provisioner", "connection"];

/// The values that a call gives, by the variable's name.
pub(crate) type Inputs = BTreeMap<Arc<str>, Constant>;

/// What makes a reference to a resource the same as another.
#[derive(Clone, Copy)]
pub(crate) enum ResourceIdentity<'i> {
    /// Its type. This serves to find out which resources have new addresses.
    Type,
    /// Its address, or the one that it had before, where this lists one.
    Address(&'i BTreeMap<String, String>),
}

#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub module: Module<'a>,
    pub files: &'a PackageFiles,
}

impl Planner<'_> {
    pub fn plan(self, inputs: &Inputs, identity: ResourceIdentity<'_>) -> Planned {
        let run = PlanRun {
            files: self.files,
            root: self.files.path_of(self.module.folder()),
            identity,
            planned: RefCell::default(),
            depth: Cell::new(0),
            instances: Cell::new(0),
        };
        let outputs = Instance::new(&run, self.module, String::new(), inputs).plan();
        Planned { outputs, ..run.planned.into_inner() }
    }
}

struct PlanRun<'r> {
    files: &'r PackageFiles,
    /// The value of `path.root`, which is the outermost module's folder where Terragrunt runs that.
    root: String,
    identity: ResourceIdentity<'r>,
    planned: RefCell<Planned>,
    depth: Cell<usize>,
    instances: Cell<usize>,
}

impl PlanRun<'_> {
    fn must_not_be_null(&self, value: &Constant, check: Check) {
        if let Constant::Symbol(symbol) = value
            && !symbol.presence.is_sure()
        {
            let condition = Constant::symbol(("is not null", symbol.unconverted()), Presence::Sure);
            self.planned.borrow_mut().undecided.entry(condition).or_insert(check);
        }
    }
}

struct Instance<'r> {
    run: &'r PlanRun<'r>,
    module: Module<'r>,
    /// Its address and a dot, or nothing for the outermost module.
    prefix: String,
    variables: Inputs,
    known: RefCell<FxHashMap<String, Constant>>,
    /// What is bound everywhere in it.
    bound: Bindings,
}

impl Names for Instance<'_> {
    fn value_of(&self, target: Target<'_>) -> Constant {
        if let Target::Variable(name) = target {
            return self.variables.get(name).cloned().unwrap_or(Constant::Error);
        }
        let address = target.to_string();
        if let Some(value) = self.known.borrow().get(&address) {
            return value.clone();
        }
        if self.run.depth.get() >= MAX_DEPTH {
            return Constant::Unknown;
        }
        // Two calls may read each other's outputs, so a value can lead back to itself. It then finds this.
        self.known.borrow_mut().insert(address.clone(), Constant::symbol(&address, Presence::MayBeNull));
        self.run.depth.update(|depth| depth + 1);
        let value = match target {
            Target::Local(name) => {
                self.module.local(name).map_or(Constant::Unknown, |value| self.value(value, &self.bound))
            }
            Target::Module(_) => self.plan_call(target),
            _ => self.objects_of(target),
        };
        self.run.depth.update(|depth| depth - 1);
        self.known.borrow_mut().insert(address, value.clone());
        value
    }

    fn files_at(&self, path: &str) -> Option<u64> {
        self.run.files.content_at(path)
    }

    fn path_from_root(&self, relative: &str) -> String {
        format!("{}/{relative}", self.run.root)
    }

    fn declared_type(&self, read: &Expr<'_>) -> Option<Arc<TypeConstraint>> {
        Variable::type_read_by(self.module, read).cloned()
    }

    fn must_not_be_null(&self, value: &Constant, what: &str) {
        self.run.must_not_be_null(value, Check { words: what.to_owned(), owner: CheckOwner::Other });
    }
}

impl<'r> Instance<'r> {
    fn new(run: &'r PlanRun<'r>, module: Module<'r>, prefix: String, inputs: &Inputs) -> Self {
        let mut variables = Inputs::new();
        for (name, variable) in Variable::values_of(module) {
            let value = match inputs.get(name) {
                Some(given) if variable.is_nullable => given.clone().settled(),
                Some(given) => or_default(given.clone().settled(), variable.default.as_ref()),
                None => variable.default.clone().unwrap_or_else(|| Constant::symbol(name, Presence::MayBeNull)),
            };
            if !variable.is_nullable && variable.default.is_none() && inputs.contains_key(name) {
                let words = format!("the `nullable = false` of `{name}`");
                run.must_not_be_null(&value, Check { words, owner: CheckOwner::Variable });
            }
            variables.insert(name.clone(), convert(&value, &variable.constraint));
        }
        let path = Constant::map_of([
            ("module", Constant::String(run.files.path_of(module.folder()).into())),
            ("root", Constant::String(run.root.as_str().into())),
            ("cwd", Constant::symbol("path.cwd", Presence::Sure)),
        ]);
        Self { run, module, prefix, variables, known: RefCell::default(), bound: vec![("path".into(), path)] }
    }

    /// Adds its resources to the plan, and returns its outputs.
    fn plan(&self) -> BTreeMap<Arc<str>, Constant> {
        let mut outputs = BTreeMap::new();
        for (target, block) in self.module.declarations() {
            match target {
                Target::Resource(kind, _) => self.plan_resource(target, kind, block),
                Target::Module(_) => drop(self.value_of(target)),
                Target::Variable(name) => self.check(block, "validation", name, &self.bound),
                Target::Output(name) => drop(outputs.insert(name.into(), self.plan_output(target, block))),
                Target::Local(_) => self.note_failure(target, &self.value_of(target)),
                Target::Data(..) if block.get("lifecycle").is_some() => {
                    self.expand(target)
                        .instances
                        .iter()
                        .for_each(|(_, bound)| self.check_lifecycle(target, block, bound));
                }
                _ => {}
            }
        }
        for block in self.module.blocks_of("provider") {
            let alias = block.value_of("alias").and_then(Expr::word).map(|alias| format!(".{alias}"));
            let address =
                format!("{}provider.{}{}", self.prefix, block.label(0).unwrap_or_default(), alias.unwrap_or_default());
            let settings = self.body(block.items().iter(), "provider", &self.bound);
            self.add(block, ("provider", &address, ""), settings, &InstanceKeys::Single);
        }
        for block in self.module.blocks_of("moved") {
            if let (Some(from), Some(to)) = (block.value_of("from"), block.value_of("to")) {
                let address = |end: &Expr<'_>| format!("{}{}", self.prefix, end.text);
                self.run.planned.borrow_mut().moves.push((address(from), address(to)));
            }
        }
        outputs
    }

    fn plan_output(&self, target: Target<'_>, block: &Item<'_>) -> Constant {
        self.check(block, "precondition", target.name(), &self.bound);
        let Some(expr) = self.module.argument(target, "value") else { return Constant::Unknown };
        let value = self.value(expr, &self.bound);
        self.note_failure(target, &value);
        if self.prefix.is_empty() {
            let types = CollectionTypes::of(self.module, &self.variables, expr);
            self.run.planned.borrow_mut().output_types.insert(target.name().into(), types);
        }
        value
    }

    fn note_failure(&self, target: Target<'_>, value: &Constant) {
        if *value == Constant::Error {
            let check = Check { words: format!("`{target}`"), owner: CheckOwner::Other };
            self.run.planned.borrow_mut().failing.insert(check);
        }
    }

    fn check_lifecycle(&self, target: Target<'_>, block: &Item<'_>, bound: &Bindings) {
        for lifecycle in block.all("lifecycle") {
            self.check(lifecycle, "precondition", &target.to_string(), bound);
            self.check(lifecycle, "postcondition", &target.to_string(), bound);
        }
    }

    fn value(&self, expr: &Expr<'_>, bound: &Bindings) -> Constant {
        match self.module.value_in(expr, self, bound) {
            // Had it failed, the plan would have ended here.
            value @ Constant::Symbol(_) => value.settled(),
            value => value,
        }
    }

    /// Evaluates the conditions in the `keyword` blocks of `holder`, which belong to what is called `name`.
    fn check(&self, holder: &Item<'_>, keyword: &str, name: &str, bound: &Bindings) {
        let owner = if holder.name() == "variable" { CheckOwner::Variable } else { CheckOwner::Other };
        let check = || Check { words: format!("a `{keyword}` of `{name}`"), owner };
        for condition in holder.all(keyword).filter_map(|check| check.value_of("condition")) {
            let value = self.value(condition, bound);
            let mut planned = self.run.planned.borrow_mut();
            match value.to_bool() {
                Some(true) => {}
                Some(false) => planned.refused.extend([check()]),
                None => drop(planned.undecided.insert(value, check())),
            }
        }
    }

    fn expand(&self, target: Target<'_>) -> Expansion {
        let expansion =
            Expansion::of(self.module.repetition(target), &self.bound, |expr| self.value(expr, &self.bound));
        self.run.instances.update(|count| count + expansion.instances.len());
        if self.run.instances.get() > MAX_INSTANCES {
            return Expansion::not_known("count", Constant::Unknown, self.bound.clone());
        }
        expansion
    }

    /// What a reference to a resource or a data source gives.
    fn objects_of(&self, target: Target<'_>) -> Constant {
        if self.module.declaration(target).is_none() {
            return Constant::Error;
        }
        let expansion = self.expand(target);
        let mut objects = Vec::new();
        for (key, bound) in &expansion.instances {
            objects.push(match (target, self.run.identity) {
                (Target::Resource(kind, _), ResourceIdentity::Type) => Constant::symbol(kind, Presence::Object),
                (Target::Resource(..), ResourceIdentity::Address(earlier)) => {
                    let address = format!("{}{target}{key}", self.prefix);
                    Constant::symbol(earlier.get(&address).unwrap_or(&address), Presence::Object)
                }
                // A data source has no state, so it is the same as another of its type with the same arguments.
                (Target::Data(kind, _) | Target::Ephemeral(kind, _) | Target::Action(kind, _), _) => {
                    let arguments = Constant::Map(Arc::new(self.arguments_of(target, kind, bound)));
                    let mut object = Symbol::new((kind, &arguments), Presence::Object);
                    if arguments.has_gaps() {
                        Constant::Unknown
                    } else {
                        object.made_of = Some(Arc::new(arguments));
                        Constant::Symbol(object)
                    }
                }
                _ => Constant::Error,
            });
        }
        expansion.shape.holding(objects)
    }

    fn plan_resource(&self, target: Target<'_>, kind: &str, block: &Item<'_>) {
        let block_address = format!("{}{target}", self.prefix);
        // An override file declares it a second time.
        if !self.run.planned.borrow_mut().declared.insert(block_address.clone()) {
            return;
        }
        let expansion = self.expand(target);
        for (key, bound) in &expansion.instances {
            self.check_lifecycle(target, block, bound);
            let arguments = self.arguments_of(target, kind, bound);
            self.add(block, (kind, &block_address, key), arguments, &expansion.shape);
        }
    }

    fn add(
        &self,
        block: &Item<'_>,
        (kind, address, key): (&str, &str, &str),
        mut arguments: Inputs,
        shape: &InstanceKeys,
    ) {
        if let InstanceKeys::NotKnown(name, value) = shape {
            arguments.insert((*name).into(), value.clone());
        }
        let ignored = block.get("lifecycle").and_then(|lifecycle| lifecycle.value_of("ignore_changes"));
        let ignored = ignored.map(|list| list.as_list().unwrap_or(std::slice::from_ref(list)));
        let resource = PlannedResource {
            kind: kind.into(),
            block_address: address.to_owned(),
            span: block.header(),
            arguments,
            provisioners: block
                .all("provisioner")
                .flat_map(|provisioner| provisioner.value.text.split_whitespace())
                .collect(),
            ignored: ignored
                .unwrap_or_default()
                .iter()
                .map(|entry| entry.word().unwrap_or(entry.text).into())
                .collect(),
        };
        self.run.planned.borrow_mut().resources.insert(format!("{address}{key}"), resource);
    }

    /// Adds the resources of a call to the plan, and returns what a reference to the call gives.
    fn plan_call(&self, target: Target<'_>) -> Constant {
        let Some(block) = self.module.declaration(target) else { return Constant::Error };
        let address = format!("{}{target}", self.prefix);
        let expansion = self.expand(target);
        let mut objects = Vec::new();
        for (key, bound) in &expansion.instances {
            let mut inputs = Inputs::new();
            for argument in self.module.declarations_of(target).flat_map(Item::items) {
                if !matches!(argument.name(), "count" | "for_each" | "depends_on" | "lifecycle") {
                    inputs.insert(argument.name().into(), self.value_of_argument(argument, bound));
                }
            }
            let Some(callee) = self.module.callee(block).filter(|callee| !callee.has_unread_files()) else {
                objects.push(Constant::symbol((&address, key), Presence::Object));
                inputs.retain(|_, value| *value != Constant::Null);
                // A folder that cannot be read, such as a git submodule, may hold anything.
                if block.module_source().is_some_and(|source| source.starts_with('.')) {
                    inputs.insert("source".into(), Constant::Unknown);
                }
                self.add(block, ("module", &address, key), inputs, &expansion.shape);
                continue;
            };
            if matches!(expansion.shape, InstanceKeys::NotKnown(..)) || inputs.contains_key("providers") {
                let providers = inputs.remove_entry("providers").into_iter().collect();
                self.add(block, ("module", &address, key), providers, &expansion.shape);
            }
            let instance = Instance::new(self.run, callee, format!("{address}{key}."), &inputs);
            objects.push(Constant::Map(Arc::new(instance.plan())));
            self.run.planned.borrow_mut().inner_variables.insert(format!("{address}{key}"), instance.variables);
        }
        expansion.shape.holding(objects)
    }

    fn value_of_argument(&self, argument: &Item<'_>, bound: &Bindings) -> Constant {
        if matches!(argument.name(), "provider" | "providers")
            && self.module.owner(argument).is_some_and(|owner| !owner.labels.is_empty() && !owner.is_dynamic())
        {
            return Constant::String(argument.value.text.split_whitespace().collect::<String>().into());
        }
        match self.value(&argument.value, bound) {
            Constant::String(text)
                if let Some(files) = self.files_at(&text)
                    && !self.passes_to_module(argument) =>
            {
                Constant::symbol((files, text), Presence::Sure)
            }
            value => value,
        }
    }

    fn passes_to_module(&self, argument: &Item<'_>) -> bool {
        self.module.owner(argument).is_some_and(|block| block.name() == "module")
    }

    fn arguments_of(&self, target: Target<'_>, kind: &str, bound: &Bindings) -> Inputs {
        let layers = self.module.layers_of(target);
        let mut arguments = Inputs::new();
        for layer in layers {
            let own = layer.items().iter().filter(|item| !META_ARGUMENTS.contains(&item.name()));
            arguments.extend(self.body(own, kind, bound));
        }
        arguments
    }

    fn body<'i>(&self, items: impl Iterator<Item = &'i Item<'i>>, kind: &str, bound: &Bindings) -> Inputs {
        let mut arguments = Inputs::new();
        let mut blocks: BTreeMap<&str, Vec<Constant>> = BTreeMap::new();
        for item in items {
            if item.is_block() {
                blocks.entry(item.generated_name()).or_default().extend(self.blocks_made_by(item, kind, bound));
                continue;
            }
            let value = self.value_of_argument(item, bound);
            // A constant does not tell a list from a tuple, and Terraform's own resource does.
            if !PlannedResource::converts_values(kind) {
                let collections = CollectionTypes::of(self.module, &self.variables, &item.value).collections();
                if !collections.is_empty() {
                    arguments.insert(format!("{} (its type)", item.name()).into(), Constant::List(collections.into()));
                }
            }
            let is_empty = value.elements().is_some_and(<[Constant]>::is_empty)
                || matches!(&value, Constant::Map(entries) if entries.is_empty());
            if value != Constant::Null && !(is_empty && PlannedResource::converts_values(kind)) {
                arguments.insert(item.name().into(), value);
            }
        }
        for (name, made) in blocks {
            if !made.is_empty() {
                arguments.insert(name.into(), Constant::List(made.into()));
            }
        }
        arguments
    }

    fn blocks_made_by(&self, block: &Item<'_>, kind: &str, bound: &Bindings) -> Vec<Constant> {
        let Some(collection) = block.value_of("for_each").filter(|_| block.is_dynamic()) else {
            return vec![Constant::Map(Arc::new(self.body(block.items().iter(), kind, bound)))];
        };
        let content = |key: Constant, value: Constant| {
            let mut inner = bound.clone();
            let iterator = block.iterator_name().unwrap_or_default();
            inner.push((iterator.into(), Constant::map_of([("key", key), ("value", value)])));
            self.body(block.content().items().iter(), kind, &inner)
        };
        match elements_of(&self.value(collection, bound)) {
            Elements::Known(elements) => {
                elements.into_iter().map(|(key, value)| Constant::Map(Arc::new(content(key, value)))).collect()
            }
            Elements::Symbolic { collection, key, value } => {
                let mut arguments = content(key, value);
                arguments.insert("for_each".into(), collection);
                vec![Constant::Map(Arc::new(arguments))]
            }
            Elements::None => vec![Constant::Unknown],
        }
    }
}
