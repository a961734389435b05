//! What a module declares, and which modules it calls and is called by.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::module::indexes::ItemIndex;
use crate::module::{Constraint, HashIndex, HashIndexBuilder, Module};
use crate::syntax::{Expr, Item, ItemKey, Target};
use crate::text::Span;

/// Hands over what a top-level block declares: itself, or through the items at these positions.
#[inline]
fn each_declared_by<'a>(block: &'a Item<'a>, mut visit: impl FnMut(Target<'a>, &'a Item<'a>, Option<u32>)) {
    if let Some(target) = block.target() {
        return visit(target, block, None);
    }
    let data = block.scoped_data_source();
    for (item, position) in block.items().iter().zip(0..) {
        if block.name() == "locals" {
            visit(Target::Local(item.name()), item, Some(position));
        } else if let Some(target) = data.filter(|data| data.span == item.span).and_then(Item::target) {
            visit(target, item, Some(position));
        }
    }
}

impl<'a> Item<'a> {
    /// What a top-level block declares. A `locals` block declares through its items.
    #[inline(always)]
    pub fn target(&self) -> Option<Target<'a>> {
        let first = self.label(0)?;
        Some(match self.name() {
            "variable" => Target::Variable(first),
            "output" => Target::Output(first),
            "module" => Target::Module(first),
            "resource" => Target::Resource(first, self.label(1)?),
            "data" => Target::Data(first, self.label(1)?),
            "ephemeral" => Target::Ephemeral(first, self.label(1)?),
            "action" => Target::Action(first, self.label(1)?),
            _ => return None,
        })
    }

    /// Where a declaration spells its name. A local value has no label, and its key is its name.
    pub fn declared_name(&self) -> ItemKey<'a> {
        let has_type = matches!(self.name(), "resource" | "data" | "ephemeral" | "action");
        self.labels.get(usize::from(has_type)).map_or_else(|| self.key(), ItemKey::Node)
    }

    /// Whether the argument of this top-level block that `argument` names is never interpolated.
    pub fn holds_constant<'n>(&self, argument: impl FnOnce() -> Option<&'n str>) -> bool {
        match self.name() {
            "variable" | "terraform" => true,
            "output" => argument() == Some("description"),
            "module" => argument() == Some("source"),
            _ => false,
        }
    }

    /// The data source that a `check` block may hold.
    #[inline]
    pub fn scoped_data_source(&self) -> Option<&Self> {
        if self.labels.len() == 1 && self.name() == "check" { self.get("data") } else { None }
    }

    /// The `source` of a `module` block.
    pub fn module_source(&self) -> Option<&'a str> {
        (self.name() == "module").then(|| self.value_of("source")?.word())?
    }
}

impl<'a> Expr<'a> {
    /// What tells the `source` of one call from that of another, whether it is written out or computed.
    /// An upgrade from 0.11 adds the `./`, and the call still leads to the same module.
    pub fn source_key(&self) -> &'a str {
        self.word().unwrap_or_else(|| self.unwrapped().text).trim_start_matches("./")
    }
}

impl<'a> Module<'a> {
    /// Each block that declares something, and each item of a `locals` block.
    pub fn declarations(self) -> impl Iterator<Item = (Target<'a>, &'a Item<'a>)> {
        let mut found = Vec::with_capacity(self.top_level_count());
        for block in self.configuration().flat_map(|file| file.body().items) {
            each_declared_by(block, |target, item, _| found.push((target, item)));
        }
        found.into_iter()
    }

    fn index(self) -> &'a HashIndex<ItemIndex> {
        self.data().indexes.declarations.get_or_init(|| {
            let mut places = HashIndexBuilder::with_capacity(self.top_level_count());
            for file in self.configuration() {
                for (top_level, block) in file.body().items.iter().zip(0..) {
                    each_declared_by(top_level, |target, _, inner| {
                        places.add(target, ItemIndex { file: file.id, block, inner })
                    });
                }
            }
            places.finish()
        })
    }

    fn item_at(self, span: Span) -> Option<&'a Item<'a>> {
        self.path_to(span).find(|node| node.span() == span)?.item()
    }

    /// The declarations of a target: more than one where an override file adds to it.
    pub fn declarations_of(self, target: Target<'_>) -> impl Iterator<Item = &'a Item<'a>> {
        let places = self.index().candidates(target);
        places.filter_map(move |position| self.item_in(position)).filter(move |item| match target {
            Target::Local(name) => item.name() == name,
            _ => item.target() == Some(target),
        })
    }

    pub fn declaration(self, target: Target<'_>) -> Option<&'a Item<'a>> {
        self.declarations_of(target).next()
    }

    /// The local module that a `module` block calls. In an override file, that block may have no `source` of its own.
    pub fn callee(self, call: &Item<'_>) -> Option<Module<'a>> {
        let target @ Target::Module(_) = call.target()? else { return None };
        let source = self.argument(target, "source").or(call.value_of("source"))?;
        self.module_at(source)
    }

    pub(in crate::module) fn module_at(self, source: &Expr<'_>) -> Option<Module<'a>> {
        Some(self.project.module(*self.data().callees.get(source.source_key())?))
    }

    /// The local modules that its `module` blocks call, each once, in the order of the code.
    pub fn callees(self) -> impl Iterator<Item = Module<'a>> {
        struct Callees(Vec<crate::module::ModuleId>);

        let work_out = || {
            let mut seen = FxHashSet::default();
            let ids = self.blocks_of("module").filter_map(|call| Some(self.callee(call)?.id));
            Callees(ids.filter(|&id| seen.insert(id)).collect())
        };
        let ids = if self.data().callees.is_empty() { &[][..] } else { &self.remembered(work_out).0 };
        ids.iter().map(move |&id| self.project.module(id))
    }

    fn calls(self) -> &'a FxHashMap<crate::module::ModuleId, Vec<Span>> {
        /// The `module` blocks that call each local module.
        struct Calls(FxHashMap<crate::module::ModuleId, Vec<Span>>);

        let Calls(calls) = self.remembered(|| {
            let mut calls = FxHashMap::<_, Vec<_>>::default();
            for call in self.blocks_of("module") {
                if let Some(callee) = self.callee(call) {
                    calls.entry(callee.id).or_default().push(call.span);
                }
            }
            Calls(calls)
        });
        calls
    }

    /// Each `module` block in the repository that calls this module, with its own module.
    pub fn callers(self) -> impl Iterator<Item = (Module<'a>, &'a Item<'a>)> {
        self.project.users_are_needed();
        self.data().callers.iter().flat_map(move |&id| {
            let caller = self.project.module(id);
            let calls = caller.calls().get(&self.id).into_iter().flatten();
            calls.filter_map(move |&span| Some((caller, caller.item_at(span)?)))
        })
    }

    /// The `required_version` arguments.
    pub fn required_versions(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.blocks_of("terraform").flat_map(|block| block.all("required_version"))
    }

    /// The Terraform releases that all the module's `required_version` arguments allow.
    pub fn allowed_versions(self) -> Constraint {
        *self.data().indexes.allowed_versions.get_or_init(|| {
            let constraints = self.required_versions().filter_map(|item| Constraint::parse(item.value.word()?));
            constraints.fold(Constraint::ANY, Constraint::and)
        })
    }

    /// The module's `versions.tf`, which may not exist yet.
    pub fn versions_file(self) -> Option<&'a crate::module::File> {
        self.configuration().find(|file| file.name() == "versions.tf")
    }
}
