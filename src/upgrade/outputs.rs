//! Has the reads of a call's outputs follow the new release, and checks that they give what they gave.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::differences::Differences;
use super::pair::{ComparedPlans, Pair};
use super::renames::Renames;
use super::steps::{shown, verb};
use crate::declarative::NewRead;
use crate::module::{Module, Repetition};
use crate::refactor::{Remark, unfollowed};
use crate::rewrite::{self, quote};
use crate::semantic::{Constant, Interface, Mark, NoNames, Read, Secrecy};
use crate::syntax::{self, Arena, Expr, Item, Node, StepKind, Target};
use crate::text::{Fix, Span};

const OTHER_TYPE: &str = "Its elements are the same, and a provider sees no difference. `==` and `terraform_data` tell a \
                          list or a map from a tuple or an object, so check those.";

/// What becomes of the reads of each output of the old release. `None` for one that is gone.
pub(super) struct Outputs(pub BTreeMap<Arc<str>, Option<NewRead>>);

#[derive(Default)]
pub(super) struct OutputReads {
    pub fix: Fix,
    pub steps: Vec<Remark>,
    /// The outputs whose values matter, by their old names, each with a place that reads it.
    pub used: BTreeMap<Arc<str>, ReadOfOutput>,
}

pub(super) struct ReadOfOutput {
    span: Span,
    /// The caller's resources and calls that read it, and so change with it.
    readers: BTreeSet<String>,
}

impl ReadOfOutput {
    pub fn at(span: Span) -> Self {
        Self { span, readers: BTreeSet::new() }
    }
}

impl Outputs {
    pub fn of(pair: Pair<'_>, stated: &BTreeMap<String, NewRead>, found: &Renames) -> Self {
        let mut outputs = BTreeMap::new();
        for &name in Interface::of(pair.old.module).outputs.keys() {
            let stays = pair.new.module.declaration(Target::Output(name)).map(|_| name);
            let to = stays.or(found.get(name).map(|to| &**to));
            let read = stated.get(name).cloned().or(to.map(|to| NewRead::From { to: to.to_owned(), wrap: None }));
            // A codemod may be for another release than this one, or be wrong.
            let exists = |read: &NewRead| match read {
                NewRead::From { to, .. } => {
                    pair.new.module.declaration(Target::Output(to.split('.').next().unwrap_or_default())).is_some()
                }
                NewRead::Value(_) | NewRead::Reported(_) => true,
            };
            outputs.insert(name.into(), read.filter(exists));
        }
        Self(outputs)
    }

    /// The name of an output in the new release, where nothing else about it changes.
    pub fn new_name(&self, old: &str) -> Option<&str> {
        match self.0.get(old)? {
            Some(NewRead::From { to, wrap: None }) if !to.contains('.') => Some(to),
            _ => None,
        }
    }

    pub fn changed(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0.keys().filter(|old| self.new_name(old) != Some(old))
    }

    pub fn follow<'a>(&self, module: Module<'a>, call: &'a Item<'a>, pair: Pair<'_>) -> OutputReads {
        let new_name = pair.new_name;
        let mut added = Interface::of(pair.new.module).outputs;
        added.retain(|name, _| !self.0.contains_key(*name));
        let uses = module.uses_of(call);
        let mut reads = OutputReads::default();
        let mut whole = uses.escapes.clone();
        for read in &uses.reads {
            let Some(name) = read.steps.first().and_then(|step| step.key()) else {
                whole.push(read.expr);
                continue;
            };
            let is_guard = |node: Node<'_>| {
                node.expr().and_then(Expr::as_call).is_some_and(|call| matches!(call.name, "try" | "can"))
            };
            if added.contains_key(name) && module.path_to(read.expr).any(is_guard) {
                let message =
                    format!("{new_name} adds the output `{name}` to `{}`, so this no longer fails", address_of(call));
                reads.steps.push(Remark::new(read.expr, message, "Check the value that it now gives."));
            }
            // A call that someone has begun to upgrade reads the new name already.
            let renamed = || self.0.iter().find(|(old, _)| self.new_name(old) == Some(name));
            let Some((old, new)) = self.0.get_key_value(name).or_else(renamed) else { continue };
            match rewritten(module, call, read, name, new.as_ref()) {
                Ok(fix) => {
                    reads.fix.add(fix);
                    let reader = module.block_of(read.expr).and_then(Item::target).filter(|target| target.has_state());
                    let found = reads.used.entry(old.clone()).or_insert(ReadOfOutput::at(read.expr.span));
                    found.readers.extend(reader.map(|reader| format!("`{reader}`")));
                }
                Err(help) => {
                    let message = format!("the output `{name}` of `{}` is gone in {new_name}", address_of(call));
                    reads.steps.push(Remark::new(read.expr, message, help));
                }
            }
        }
        let changed = self.changed().map(|name| &**name).chain(added.keys().copied());
        let changed: Vec<String> = changed.map(|name| format!("`{name}`")).collect();
        for expr in whole {
            for name in self.0.keys() {
                reads.used.entry(name.clone()).or_insert(ReadOfOutput::at(expr.span));
            }
            if !changed.is_empty() {
                let (call, changed) = (address_of(call), changed.join(", "));
                let message = format!("this passes on all of `{call}`, whose outputs change in {new_name}: {changed}");
                reads.steps.push(Remark::new(expr, message, "Check what reads them from here."));
            }
        }
        for name in self.changed() {
            reads.steps.extend(unfollowed(module, &uses, name));
            reads.fix.add(self.new_name(name).map(|new| renamed_in_tests(module, call, name, new)).unwrap_or_default());
        }
        reads
    }

    /// The steps for the outputs in use whose values change.
    pub fn check(
        &self,
        pair: Pair<'_>,
        compared: &ComparedPlans,
        used: &BTreeMap<Arc<str>, ReadOfOutput>,
        call: &str,
    ) -> Vec<Remark> {
        let (mut steps, mut changed, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for (name, &ReadOfOutput { span, ref readers }) in used {
            let (Some(old), Some(Some(NewRead::From { to, wrap }))) =
                (compared.old.outputs.get(name), self.0.get(name))
            else {
                continue;
            };
            let (open, close) = wrap.clone().unwrap_or_default();
            let (arena, text) = (Arena::new(), format!("{open}(outputs).{to}{close}"));
            let bound = vec![("outputs".into(), Constant::Map(Arc::new(compared.new.outputs.clone())))];
            let new = match syntax::parse_expression(&arena, &text) {
                Ok(expr) => pair.new.module.value_in(&expr, &NoNames, &bound),
                Err(_) => Constant::Unknown,
            };
            let mut differences = Differences::default();
            differences.compare_output(name, old, &new);
            if !differences.changed.is_empty() {
                let how = shown(old, pair).zip(shown(&new, pair)).map(|(old, new)| format!(" from {old} to {new}"));
                let readers = Vec::from_iter(readers.iter().cloned()).join(", ");
                let readers = if readers.is_empty() { readers } else { format!(" (in {readers})") };
                changed.push((span, format!("`{name}`{}{readers}", how.unwrap_or_default())));
                found.append(&mut differences.changed);
            } else if wrap.is_none() && compared.changes_type_of_output(name, to) {
                let message = format!("the output `{name}` of {call} has another type in {}", pair.new_name);
                steps.push(Remark::new(span, message, OTHER_TYPE));
            }
            if is_marked(pair.new.module, to) && !is_marked(pair.old.module, name) {
                let message = format!("the output `{name}` of {call} is sensitive or ephemeral in {}", pair.new_name);
                steps.push(Remark::new(
                    span,
                    message,
                    "An output that passes it on needs that flag too, and not every argument takes it.",
                ));
            }
        }
        if let Some(&(span, _)) = changed.first() {
            let (verb, names) =
                (verb(&Vec::from_iter(&found)), Vec::from_iter(changed.into_iter().map(|(_, name)| name)));
            let message = format!("{} {verb} what is read from {call}: {}", pair.new_name, names.join(", "));
            steps.push(Remark::new(span, message, "Check what uses these outputs."));
        }
        steps
    }
}

/// The edit for one read, or else what a person can do about it.
fn rewritten(
    module: Module<'_>,
    call: &Item<'_>,
    read: &Read<'_>,
    name: &str,
    new: Option<&NewRead>,
) -> Result<Fix, String> {
    let step = &read.steps[0];
    let through_output = read.expr.span.through(step.span);
    match new {
        None | Some(NewRead::Value(None)) => Err("Read another output, or get the value elsewhere.".to_owned()),
        Some(NewRead::Reported(help)) => Err(help.clone()),
        Some(NewRead::From { to, wrap: None }) if to == name => Ok(Fix::default()),
        Some(NewRead::From { to, wrap }) => {
            let is_index = matches!(step.kind, StepKind::Index(_)) && !to.contains('.');
            let fix = Fix::replace(step, if is_index { format!("[{}]", quote(to)) } else { format!(".{to}") });
            match wrap {
                None => Ok(fix),
                Some((open, close)) if read.splat.is_none() => Ok(fix.and(Fix::wrap(through_output, open, close))),
                Some((open, close)) => Err(format!("For each instance, read `{open}INSTANCE.{to}{close}`.")),
            }
        }
        // The text is copied from the call, so it must mean the same here, and need no edit itself.
        Some(NewRead::Value(Some(text))) => {
            let is_single = call.target().is_some_and(|target| matches!(module.repetition(target), Repetition::One));
            match is_single && !text.contains("module.") && module.file_of(read.expr).kind.is_configuration() {
                true => Ok(Fix::replace(through_output, text)),
                false => Err("It only repeated an input of the call, so use that value.".to_owned()),
            }
        }
    }
}

/// A test may stand in for the call, with an object of its outputs.
fn renamed_in_tests(module: Module<'_>, call: &Item<'_>, old: &str, new: &str) -> Fix {
    let is_for_call = |double: &&Item<'_>| {
        double
            .value_of("target")
            .and_then(Expr::as_reference)
            .is_some_and(|reference| Some(reference.target) == call.target())
    };
    let entries = module.test_doubles().filter(is_for_call).filter_map(|double| double.get("outputs")?.get(old));
    entries.map(|entry| rewrite::rename(&entry.key(), new)).collect()
}

pub(super) fn address_of(call: &Item<'_>) -> String {
    call.target().map(|target| target.to_string()).unwrap_or_default()
}

/// The output is sensitive or ephemeral, by its own flag or by what it reads.
pub(super) fn is_marked(module: Module<'_>, output: &str) -> bool {
    let output = Target::Output(output);
    let value = module.argument(output, "value");
    module.has_flag(output, "sensitive")
        || module.has_flag(output, "ephemeral")
        || value.is_some_and(|value| module.secrecy(value, Mark::Sensitive) == Secrecy::Sensitive)
}
