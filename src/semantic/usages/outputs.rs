//! Who reads a module's output: callers, tests and Terragrunt units, all at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::key_reads::{keys_after, may_read_key};
use crate::module::Module;
use crate::module::terragrunt::Unit;
use crate::syntax::{Expr, Item, Step, Target, is_identifier};
use crate::text::{Location, Span};

const REMOTE_STATE: &str = "terraform_remote_state";

#[derive(Default)]
pub(crate) struct OutputReaders<'a> {
    /// The `.name` or `["name"]` of each read.
    pub reads: Vec<Span>,
    /// The keys under which tests and `mock_outputs` stand in for it.
    pub keys: Vec<&'a Expr<'a>>,
    /// Reads in a shared file that for another module or unit are of another output.
    pub disputed: Vec<Span>,
    /// The places that may read it in a way that cannot be followed.
    pub unclear: Vec<Location>,
}

impl<'a> Module<'a> {
    pub fn readers_of_output(self, name: &str) -> OutputReaders<'a> {
        let mut readers = OutputReaders::default();
        readers.add_callers(self, name);
        readers.add_tests(self, name);
        readers.add_units(self, self.units(), self.possible_units(), name);
        readers.add_state_readers(self, name);
        readers.unclear.extend(self.unread_mentions(name));
        readers.unclear.extend(self.git_calls().iter().map(|call| call.location.clone()));
        readers
    }

    /// Who reads an output of these units, whose own module is not in the repository.
    pub fn readers_of_unit_output(self, units: &[&'a Unit], name: &str) -> OutputReaders<'a> {
        let mut readers = OutputReaders::default();
        readers.add_units(self, units.iter().copied(), std::iter::empty(), name);
        readers
    }
}

impl<'a> OutputReaders<'a> {
    fn add_callers(&mut self, module: Module<'a>, name: &str) {
        let mut seen_by: FxHashMap<Span, FxHashSet<_>> = FxHashMap::default();
        for (caller, call) in module.callers() {
            let mut reads: Vec<Span> = Vec::new();
            if is_identifier(name) {
                let uses = caller.uses_of(call);
                let whole = uses.escapes.iter().copied().chain(caller.possible_reads(&uses, name, usize::MAX));
                self.unclear.extend(whole.map(|expr| caller.location(expr)));
                reads.extend(uses.reads.iter().filter_map(|read| Some(read.step_at(&[name.to_owned()])?.span)));
            } else {
                let references = call.target().map(|target| caller.references_to(target)).unwrap_or_default();
                reads.extend(references.iter().filter_map(|it| steps_spelling(it.expr, it.rest, &format!(".{name}"))));
            }
            for read in reads {
                seen_by.entry(read).or_default().insert(caller.id);
            }

            let overrides_call = |double: &&'a Item<'a>| {
                let target = double.value_of("target").and_then(Expr::as_reference);
                target.is_some_and(|it| Some(it.target) == call.target() && it.attribute().is_none())
            };
            let outputs = caller.test_doubles().filter(overrides_call).filter_map(|double| double.get("outputs"));
            self.keys.extend(outputs.flat_map(|outputs| keys_named(&outputs.value, name)));
        }
        for (read, callers) in seen_by {
            let is_linked = module.file_of(read).kind.is_configuration()
                && callers.len() < module.project().holders(read.file).len();
            if is_linked { self.disputed.push(read) } else { self.reads.push(read) }
        }
        self.reads.sort();
        self.disputed.sort();
    }

    /// A later run reads an earlier one's outputs as `run.NAME.OUTPUT`.
    fn add_tests(&mut self, module: Module<'a>, name: &str) {
        for test in module.test_files() {
            let runs: FxHashSet<&str> = test.runs_of(module).filter_map(|run| run.label(0)).collect();
            for expr in test.file.expressions().iter().copied().filter(|expr| !expr.is_bound()) {
                match expr.as_traversal() {
                    Some(("run", [run, rest @ ..])) if run.key().is_some_and(|run| runs.contains(run)) => {
                        self.add_read(module, expr, rest, name);
                    }
                    _ => {}
                }
            }
        }
    }

    /// `steps` follow an expression that gives all the outputs.
    fn add_read(&mut self, module: Module<'_>, expr: &Expr<'_>, steps: &[Step<'_>], name: &str) {
        match steps.first().map(|step| (step, step.key())) {
            Some((step, Some(key))) => self.reads.extend((key == name).then_some(step.span)),
            _ => self.unclear.push(module.location(expr)),
        }
    }

    /// The `sure` units have the output, and the `possible` ones may.
    fn add_units(
        &mut self,
        module: Module<'a>,
        sure: impl Iterator<Item = &'a Unit>,
        possible: impl Iterator<Item = &'a Unit>,
        name: &str,
    ) {
        let project = module.project();
        let sure: FxHashSet<_> = sure.map(|unit| &unit.folder).collect();
        let possible: FxHashSet<_> = possible.map(|unit| &unit.folder).collect();
        if sure.is_empty() && possible.is_empty() {
            return;
        }
        // `None` where nothing shows whether the dependency is a unit of this module.
        let leads_here = |unit: &Unit, label: &str| match unit.dependencies.iter().find(|(other, _)| other == label) {
            Some((_, Some(folder))) if !possible.contains(folder) => Some(sure.contains(folder)),
            Some(_) => None,
            None => Some(false),
        };

        for file in project.files().iter().filter(|file| !file.kind.is_in_module()) {
            let verdicts =
                |label: &str| project.units_reading(file.id).map(|unit| leads_here(unit, label)).collect::<Vec<_>>();
            let mut found: Vec<(&str, OutputReaders<'a>)> = Vec::new();
            for expr in file.expressions().iter().copied().filter(|expr| !expr.is_bound()) {
                let Some(("dependency", [label, rest @ ..])) = expr.as_traversal() else { continue };
                let mut of_expr = Self::default();
                match rest {
                    [outputs, steps @ ..] if outputs.key() == Some("outputs") => {
                        of_expr.add_read(module, expr, steps, name)
                    }
                    [] => of_expr.add_read(module, expr, &[], name),
                    _ => {}
                }
                found.push((label.key().unwrap_or_default(), of_expr));
            }
            for dependency in file.body().all("dependency") {
                let keys = dependency.all("mock_outputs").flat_map(|mocks| keys_named(&mocks.value, name)).collect();
                found.push((dependency.label(0).unwrap_or_default(), Self { keys, ..Self::default() }));
            }

            for (label, found) in found {
                let verdicts = verdicts(label);
                let spans = || found.reads.iter().copied().chain(found.keys.iter().map(|key| key.span));
                // No unit includes a file that `read_terragrunt_config()` reads, so its dependencies are not known.
                if verdicts.is_empty() || verdicts.contains(&None) {
                    self.unclear.extend(spans().map(|span| file.location(span)));
                } else if !verdicts.contains(&Some(true)) {
                    continue;
                } else if verdicts.contains(&Some(false)) {
                    self.disputed.extend(spans());
                } else {
                    self.reads.extend(&found.reads);
                    self.keys.extend(&found.keys);
                }
                self.unclear.extend(found.unclear);
            }
        }
    }

    /// Nothing shows whose state a `terraform_remote_state` reads, so each read of the name may be of this module's.
    fn add_state_readers(&mut self, module: Module<'a>, name: &str) {
        if module.callers().next().is_some() && module.units().next().is_none() {
            return;
        }
        for other in module.project().modules().filter(|other| other.id != module.id) {
            let references = other.expressions_near(REMOTE_STATE).filter_map(Expr::as_reference);
            let mut is_passed_on = false;
            for state in references.filter(|it| matches!(it.target, Target::Data(REMOTE_STATE, _))) {
                match keys_after(state.expr, "outputs").unwrap_or_default().first() {
                    Some(&output) if output == name => {
                        self.unclear.push(other.file_of(state.expr).location(state.expr.span))
                    }
                    Some(_) => {}
                    None => is_passed_on = true,
                }
            }
            if is_passed_on {
                let reads = other.expressions_near(name).filter(|expr| may_read_key(expr, name));
                self.unclear.extend(reads.map(|read| other.location(read)));
            }
        }
    }
}

fn keys_named<'a>(object: &'a Expr<'a>, name: &str) -> Vec<&'a Expr<'a>> {
    match object.args_of("merge") {
        Some(parts) => parts.iter().flat_map(|part| keys_named(part, name)).collect(),
        None => object
            .as_object()
            .into_iter()
            .flat_map(|body| body.items)
            .filter(|it| it.name() == name)
            .map(|it| &it.key)
            .collect(),
    }
}

/// The first of `steps` that together read `text`.
pub(crate) fn steps_spelling(expr: &Expr<'_>, steps: &[Step<'_>], text: &str) -> Option<Span> {
    let first = steps.first()?.span;
    steps.iter().map(|step| first.through(step.span)).find(|&span| expr.slice(span) == text)
}
