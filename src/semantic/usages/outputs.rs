//! Who reads a module's output: callers, tests, Terragrunt units, components and scripts, all at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dependencies::{Certainty, DependencyForm, DependencySearch, mock_forms};
use super::key_reads::{keys_after, may_read_key};
use crate::module::terragrunt::Unit;
use crate::module::{Component, Mention, Module};
use crate::syntax::{Expr, Item, ItemKey, Step, Target, is_identifier};
use crate::text::{Location, Span};

const REMOTE_STATE: &str = "terraform_remote_state";

#[derive(Default)]
pub(crate) struct OutputReaders<'a> {
    /// The `.name` or `["name"]` of each read.
    pub reads: Vec<Span>,
    /// The keys under which tests and `mock_outputs` stand in for it.
    pub keys: Vec<ItemKey<'a>>,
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
        let (sure, possible): (Vec<_>, Vec<_>) = (self.units().collect(), self.possible_units().collect());
        readers.add_units(self, &sure, &possible, name);
        for component in self.components() {
            readers.add_component(component, name);
        }
        readers.add_state_readers(self, name);
        readers.unclear.extend(self.unread_mentions(name));
        readers.unclear.extend(self.possible_calls().iter().map(|call| call.location.clone()));
        let in_scripts = self.script_mentions(Mention::Output).into_iter();
        readers.unclear.extend(in_scripts.filter(|mention| mention.written_text() == name).cloned());
        readers
    }

    /// Who reads an output of these units, whose own module is not in the repository.
    pub fn readers_of_unit_output(self, units: &[&'a Unit], name: &str) -> OutputReaders<'a> {
        let mut readers = OutputReaders::default();
        readers.add_units(self, units, &[], name);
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
                reads.extend(
                    references
                        .iter()
                        .filter_map(|reference| steps_spelling(reference.expr, reference.rest, &format!(".{name}"))),
                );
            }
            for read in reads {
                seen_by.entry(read).or_default().insert(caller.id);
            }

            let overrides_call = |double: &&'a Item<'a>| {
                let target = double.value_of("target").and_then(Expr::as_reference);
                target
                    .is_some_and(|reference| Some(reference.target) == call.target() && reference.attribute().is_none())
            };
            let outputs = caller.test_doubles().filter(overrides_call).filter_map(|double| double.get("outputs"));
            for outputs in outputs {
                for form in mock_forms(caller, caller.file_of(outputs), &outputs.value, name) {
                    self.add(module, form, Certainty::Yes);
                }
            }
            if let Some(target) = call.target() {
                self.unclear.extend(caller.added_reads(target, name));
            }
        }
        for (read, callers) in seen_by {
            let is_linked = module.file_of(read).kind.is_configuration()
                && callers.len() < module.project().holders(read.file).len();
            if is_linked { self.disputed.push(read) } else { self.reads.push(read) }
        }
        self.reads.sort();
        self.disputed.sort();
    }

    /// The files of a stack read an output as `component.NAME.OUTPUT`, with an index between the two under `for_each`.
    fn add_component(&mut self, component: Component<'a>, name: &str) {
        let Component { stack, block } = component;
        let is_repeated = block.get("for_each").is_some();
        for &expr in stack.component_files().flat_map(|file| file.expressions()) {
            let Some(("component", [label, steps @ ..])) = expr.as_traversal() else { continue };
            let is_address = stack.owner(expr).is_some_and(|argument| matches!(argument.name(), "depends_on" | "from"));
            if label.key() == block.label(0) && !expr.is_bound() && !is_address {
                self.add_read(stack, expr, steps.get(usize::from(is_repeated)..).unwrap_or_default(), name);
            }
        }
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
    fn add_units(&mut self, module: Module<'a>, sure: &[&'a Unit], possible: &[&'a Unit], name: &str) {
        for found in DependencySearch::new(module, sure, possible, name).uses() {
            self.add(module, found.form, found.certainty);
        }
    }

    fn add(&mut self, module: Module<'a>, form: DependencyForm<'a>, certainty: Certainty) {
        let span = match form {
            DependencyForm::Read(span) | DependencyForm::Whole(span) => span,
            DependencyForm::MockEntry(entry) => entry.key().span,
        };
        match (form, certainty) {
            (DependencyForm::Read(_), Certainty::Yes) => self.reads.push(span),
            (DependencyForm::MockEntry(entry), Certainty::Yes) => self.keys.push(entry.key()),
            (DependencyForm::Read(_) | DependencyForm::MockEntry(_), Certainty::Disputed) => self.disputed.push(span),
            _ => self.unclear.push(module.location(span)),
        }
    }

    /// Nothing shows whose state a `terraform_remote_state` reads, so each read of the name may be of this module's.
    fn add_state_readers(&mut self, module: Module<'a>, name: &str) {
        if !module.may_be_root() {
            return;
        }
        for other in module.project().modules().filter(|other| other.id != module.id) {
            let references = other.expressions_near(REMOTE_STATE).filter_map(Expr::as_reference);
            let mut is_passed_on = false;
            for state in references.filter(|reference| matches!(reference.target, Target::Data(REMOTE_STATE, _))) {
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

/// The first of `steps` that together read `text`.
pub(crate) fn steps_spelling(expr: &Expr<'_>, steps: &[Step<'_>], text: &str) -> Option<Span> {
    let first = steps.first()?.span;
    steps.iter().map(|step| first.through(step.span)).find(|&span| expr.slice(span) == text)
}
