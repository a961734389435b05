//! Finds the reads that may be of an object, after that has gone somewhere that is not followed.

use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use super::key_reads::looked_up_in;
use super::reads::Uses;
use crate::module::{ExprId, Module, ModuleId};
use crate::semantic::PathRules;
use crate::syntax::{Expr, ExprKind, Item, Node, Step, Target};
use crate::text::Span;

/// What earlier searches have found. Thousands of objects may go into one argument.
#[derive(Default)]
struct Searches {
    /// The reads of an attribute that were found from an argument.
    by_argument: KnownReads<(ModuleId, Span, String), Arc<[ExprId]>>,
    /// For each module, its callers' reads of each output.
    by_output: KnownReads<ModuleId, Arc<ReadsByOutput>>,
}

type KnownReads<K, V> = Mutex<FxHashMap<K, V>>;

type ReadsByOutput = FxHashMap<String, Vec<OutputRead>>;

struct OutputRead {
    caller: ModuleId,
    expr: ExprId,
    /// The names that it reads inside the output.
    keys: Vec<String>,
}

/// A top-level block, and one of the arguments or nested blocks right inside it.
#[derive(Clone, Copy)]
struct ArgumentOfBlock<'a> {
    block: &'a Item<'a>,
    item: &'a Item<'a>,
}

impl<'a> Module<'a> {
    /// The reads of `attribute` in the arguments that an escaped object reaches, through locals, outputs and calls
    /// too. Other objects reach them as well, so these reads cannot be rewritten. At most `limit` are given for each
    /// place where the object escapes.
    pub fn possible_reads(self, uses: &Uses<'a>, attribute: &str, limit: usize) -> Vec<&'a Expr<'a>> {
        if uses.escapes.is_empty() {
            return Vec::new();
        }
        let followed: FxHashSet<Span> = uses.reads.iter().map(|read| read.expr.span).collect();
        let (mut found, mut searched) = (Vec::new(), FxHashSet::default());
        for &escape in &uses.escapes {
            let parent = self.parent(escape).and_then(Node::expr);
            found
                .extend(parent.filter(|call| looked_up_in(call, attribute).is_some_and(|map| map.span == escape.span)));
            found.extend(self.ancestors(escape).filter_map(Node::expr).find(|call| self.may_render(call, attribute)));
            let Some(argument) = self.argument_holding(escape) else { continue };
            if searched.insert(argument.item.span) {
                let reads = self.reads_from_argument(argument, attribute);
                let reads = reads.iter().map(|&id| self.project().expr(id));
                found.extend(reads.filter(|read| !followed.contains(&read.span)).take(limit));
            }
        }
        found.sort_by_key(|expr| expr.span);
        found.dedup_by_key(|expr| expr.span);
        found
    }

    /// It renders a template that names the attribute, or one that cannot be read.
    fn may_render(self, call: &Expr<'_>, attribute: &str) -> bool {
        let Some([path, _]) = call.args_of("templatefile") else { return false };
        let Ok(template) = self.disk().named_file(path, PathRules::default()) else { return true };
        let template = String::from_utf8_lossy(&template);
        template.contains(&format!(".{attribute}")) || template.contains(&format!("\"{attribute}\""))
    }

    fn argument_holding(self, expr: &Expr<'_>) -> Option<ArgumentOfBlock<'a>> {
        let mut items = self.path_to(expr).filter_map(Node::item);
        Some(ArgumentOfBlock { block: items.next()?, item: items.next()? })
    }

    fn reads_from_argument(self, argument: ArgumentOfBlock<'a>, attribute: &str) -> Arc<[ExprId]> {
        let known = &self.project().remembered(Searches::default).by_argument;
        remembered(known, (self.id, argument.item.span, attribute.to_owned()), || {
            let mut search = PossibleReadFinder { attribute, seen: FxHashSet::default(), found: Vec::new() };
            search.follow_argument(self, argument);
            search.found.iter().filter_map(|read| self.project().id_of(read)).collect()
        })
    }

    fn reads_of_outputs(self) -> Arc<ReadsByOutput> {
        remembered(&self.project().remembered(Searches::default).by_output, self.id, || {
            let mut by_output = FxHashMap::<_, Vec<_>>::default();
            for (caller, call) in self.callers() {
                for read in caller.uses_of(call).reads {
                    let mut keys = read.steps.iter().filter_map(Step::key).map(str::to_owned);
                    let (Some(output), Some(expr)) = (keys.next(), self.project().id_of(read.expr)) else { continue };
                    by_output.entry(output).or_default().push(OutputRead {
                        caller: caller.id,
                        expr,
                        keys: keys.collect(),
                    });
                }
            }
            Arc::new(by_output)
        })
    }
}

/// The lock is not held during the work, which may ask for other entries.
fn remembered<K: Eq + std::hash::Hash, V: Clone>(known: &KnownReads<K, V>, key: K, work_out: impl FnOnce() -> V) -> V {
    if let Some(value) = known.lock().ok().and_then(|known| known.get(&key).cloned()) {
        return value;
    }
    let value = work_out();
    if let Ok(mut known) = known.lock() {
        known.insert(key, value.clone());
    }
    value
}

struct PossibleReadFinder<'s, 'a> {
    attribute: &'s str,
    /// The arguments that have been searched.
    seen: FxHashSet<Span>,
    found: Vec<&'a Expr<'a>>,
}

impl<'a> PossibleReadFinder<'_, 'a> {
    fn follow_argument(&mut self, module: Module<'a>, first: ArgumentOfBlock<'a>) {
        let (mut pending, mut reached, mut locals) = (vec![first], Vec::new(), FxHashSet::default());
        while let Some(ArgumentOfBlock { block, item }) = pending.pop() {
            if !self.seen.insert(item.span) {
                continue;
            }
            // Through `each`, the value of `for_each` reaches the whole block.
            reached.push(if item.name() == "for_each" { &block.value } else { &item.value });
            if let Some(Target::Output(name)) = block.target() {
                self.follow_output(module, name);
            }
            if let Some(callee) = module.callee(block) {
                self.follow_variable(callee, item.name());
            }
            if block.name() == "locals" {
                locals.insert(item.name());
                let readers = module.references_to(Target::Local(item.name()));
                pending.extend(readers.iter().filter_map(|reader| module.argument_holding(reader.expr)));
            }
        }
        for expr in reached.into_iter().flat_map(Expr::descendants) {
            if self.may_read_object(module, expr, &locals) {
                self.found.push(expr);
            }
        }
    }

    /// It reads the attribute of something that is not plainly another object. `locals` are those that hold the object.
    fn may_read_object(&self, module: Module<'a>, expr: &'a Expr<'a>, locals: &FxHashSet<&str>) -> bool {
        let is_another = |object: &'a Expr<'a>| match object.as_reference().map(|reference| reference.target) {
            Some(Target::Local(name)) => !locals.contains(name),
            Some(target) => module.declaration(target).is_some(),
            None => false,
        };
        if let Some(map) = looked_up_in(expr, self.attribute) {
            return !is_another(map);
        }
        let steps = match (&expr.kind, expr.as_reference()) {
            (_, Some(reference)) if matches!(reference.target, Target::Local(_)) => reference.rest,
            (ExprKind::Access(_, steps), _) => steps,
            _ => return false,
        };
        steps.iter().any(|step| step.key() == Some(self.attribute)) && !is_another(expr)
    }

    fn follow_output(&mut self, module: Module<'a>, output: &str) {
        for read in module.reads_of_outputs().get(output).into_iter().flatten() {
            let expr = module.project().expr(read.expr);
            if read.keys.iter().any(|key| key == self.attribute) {
                self.found.push(expr);
            } else {
                self.follow_object(module.project().module(read.caller), expr);
            }
        }
        let units: Vec<_> = module.units().collect();
        if units.is_empty() {
            return;
        }
        for step in module.readers_of_unit_output(&units, output).reads {
            let Some(read) = module.path_to(step).filter_map(Node::expr).last() else { continue };
            let ExprKind::Access(_, steps) = &read.kind else { continue };
            let mut keys = steps.iter().filter(|later| later.span > step).filter_map(Step::key).peekable();
            // What takes the whole output is another unit's module, which is not searched.
            if keys.peek().is_none() || keys.any(|key| key == self.attribute) {
                self.found.push(read);
            }
        }
    }

    fn follow_variable(&mut self, module: Module<'a>, name: &str) {
        for reference in module.references_to(Target::Variable(name)) {
            if reference.rest.iter().any(|step| step.key() == Some(self.attribute)) {
                self.found.push(reference.expr);
            } else if reference.rest.iter().all(|step| step.key().is_none()) {
                self.follow_object(module, reference.expr);
            }
        }
    }

    fn follow_object(&mut self, module: Module<'a>, object: &Expr<'_>) {
        let parent = module.parent(object).and_then(Node::expr);
        self.found.extend(parent.filter(|call| looked_up_in(call, self.attribute).is_some()));
        if let Some(argument) = module.argument_holding(object) {
            self.follow_argument(module, argument);
        }
    }
}
