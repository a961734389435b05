//! Whether a value is computed from a sensitive or an ephemeral one. Terraform passes these marks on through
//! every function and operator, so every reference in an expression counts.

use super::question::{Lead, Mark, Question, QuestionSubject, Topic};
use crate::module::{Module, Project, Repetition, Version};
use crate::schema::{self, BlockSchema, Member};
use crate::syntax::{Expr, Item, Node, Reference, Step, Target};

pub(super) fn lead<'a>(module: Module<'a>, expr: &'a Expr<'a>, mark: Mark) -> Lead<'a> {
    let mut search = MarkFinder { module, mark, lead: Lead::default() };
    search.follow(expr);
    search.lead
}

pub(super) fn answer<'a>(project: &'a Project, question: &Question, mark: Mark) -> Lead<'a> {
    let mut search = MarkFinder { module: project.module(question.module), mark, lead: Lead::default() };
    match &question.subject {
        QuestionSubject::Expr(id) => search.follow(project.expr(*id)),
        QuestionSubject::Variable(name) => search.follow_variable(name),
    }
    search.lead
}

struct MarkFinder<'a> {
    module: Module<'a>,
    mark: Mark,
    lead: Lead<'a>,
}

impl<'a> MarkFinder<'a> {
    fn follow(&mut self, value: &'a Expr<'a>) {
        let removes_mark = if self.mark == Mark::Ephemeral { "ephemeralasnull" } else { "nonsensitive" };
        let mut unmarked = value.span.head();
        for expr in value.descendants() {
            if unmarked.contains(expr.span) {
                continue;
            } else if expr.args_of(removes_mark).is_some() {
                unmarked = expr.span;
            } else if self.is_marked_by_itself(expr) {
                self.lead.facts.is_marked = true;
            } else if let Some(reference) = expr.as_reference() {
                self.follow_reference(reference);
            }
        }
    }

    fn is_marked_by_itself(&self, expr: &Expr<'_>) -> bool {
        match self.mark {
            Mark::Sensitive => expr.args_of("sensitive").is_some(),
            Mark::Ephemeral => expr.is_path("terraform", "applying"),
            Mark::NewlySensitive => false,
        }
    }

    fn follow_reference(&mut self, reference: Reference<'a>) {
        let module = self.module;
        for block in module.declarations_of(reference.target) {
            match reference.target {
                Target::Local(_) => self.ask(module, &block.value),
                Target::Variable(name) => self.ask_about(module, QuestionSubject::Variable(name.into())),
                Target::Module(_) => self.follow_call(reference, block),
                Target::Ephemeral(..) => self.lead.facts.is_marked |= self.mark == Mark::Ephemeral,
                _ => {
                    let path = self.attribute_path(reference);
                    if self.mark == Mark::Sensitive {
                        self.follow_arguments(block, path.first().copied());
                    }
                    self.lead.facts.is_marked |= match self.mark {
                        Mark::Sensitive => module.schemas_of(block).any(|schema| holds_secret(schema, &path)),
                        Mark::NewlySensitive if path.is_empty() && self.is_taken_apart(reference) => false,
                        Mark::NewlySensitive => became_secret(module, block, &path),
                        Mark::Ephemeral => false,
                    };
                }
            }
        }
    }

    /// An attribute keeps the mark of the argument that sets it. With no attribute, the whole object is read.
    fn follow_arguments(&mut self, block: &'a Item<'a>, attribute: Option<&str>) {
        for argument in block.items() {
            let name = argument.generated_name();
            let is_in_object =
                !matches!(name, "count" | "for_each" | "depends_on" | "lifecycle" | "provisioner" | "connection");
            if is_in_object && attribute.is_none_or(|attribute| attribute == name) {
                self.ask(self.module, &argument.value);
            }
        }
    }

    fn follow_variable(&mut self, name: &str) {
        self.lead.facts.is_marked |= self.is_flagged(self.module, Target::Variable(name));
        // Only a variable that says so can take an ephemeral value.
        if self.mark == Mark::Ephemeral {
            return;
        }
        for (caller, call) in self.module.callers() {
            if let Some(value) = call.value_of(name) {
                self.ask(caller, value);
            }
        }
    }

    fn follow_call(&mut self, reference: Reference<'a>, call: &'a Item<'a>) {
        let Some(callee) = self.module.callee(call) else {
            self.lead.facts.may_be_marked |= self.mark != Mark::NewlySensitive;
            return;
        };
        let outputs: Vec<&Item<'_>> = match self.attribute_path(reference).first() {
            Some(name) => callee.declarations_of(Target::Output(name)).collect(),
            None if self.mark == Mark::NewlySensitive && self.is_taken_apart(reference) => Vec::new(),
            None => callee.blocks_of("output").collect(),
        };
        for output in outputs {
            self.lead.facts.is_marked |= output.target().is_some_and(|target| self.is_flagged(callee, target));
            if let Some(value) = output.value_of("value") {
                self.ask(callee, value);
            }
        }
    }

    /// The names that a reference reads inside an instance. After `for_each`, the first step is the instance's key.
    fn attribute_path(&self, reference: Reference<'a>) -> Vec<&'a str> {
        let has_key = matches!(self.module.repetition(reference.target), Repetition::ForEach(_));
        reference.rest.iter().skip(usize::from(has_key)).filter_map(Step::key).collect()
    }

    /// What a loop or a function takes from a whole object is not known.
    fn is_taken_apart(&self, reference: Reference<'_>) -> bool {
        self.module.parent(reference.expr).and_then(Node::expr).is_some_and(|parent| parent.as_list().is_none())
    }

    fn is_flagged(&self, module: Module<'_>, target: Target<'_>) -> bool {
        match self.mark {
            Mark::Sensitive => module.has_flag(target, "sensitive"),
            Mark::Ephemeral => module.has_flag(target, "ephemeral"),
            Mark::NewlySensitive => false,
        }
    }

    fn ask(&mut self, module: Module<'_>, expr: &Expr<'_>) {
        match module.project().id_of(expr) {
            Some(id) => self.ask_about(module, QuestionSubject::Expr(id)),
            None => self.lead.facts.may_be_marked = true,
        }
    }

    fn ask_about(&mut self, module: Module<'_>, subject: QuestionSubject) {
        let topic = Topic::Mark(self.mark);
        self.lead.questions.push(Question { module: module.id, subject, topic, keys: Vec::new() });
    }
}

/// Whether the attribute at `path`, one on the way to it, or one right inside it is sensitive.
fn holds_secret(schema: BlockSchema, path: &[&str]) -> bool {
    let Some((name, rest)) = path.split_first() else { return schema.members().any(Member::is_sensitive) };
    schema.member(name).is_some_and(|member| {
        member.is_sensitive() || member.value.block().is_some_and(|inner| holds_secret(inner, rest))
    })
}

/// The release that the run requires hides this attribute, and one that the module may have run on did not.
fn became_secret<'a>(module: Module<'a>, block: &'a Item<'a>, path: &[&str]) -> bool {
    let (Some(subject), Some(kind), Some(provider)) = (block.subject(), block.label(0), module.provider_of(block))
    else {
        return false;
    };
    let Some(&Version(new, ..)) = module.new_providers().get(provider) else { return false };
    let is_secret_in = |major| Some(holds_secret(schema::release(provider, major)?.block(subject, kind)?, path));
    let may_have_run_on = |major: u64| {
        let ran_below = |major| module.ran_below(provider, Version(major, 0, 0));
        ran_below(major + 1) != Some(false) && ran_below(major) != Some(true)
    };
    is_secret_in(new) == Some(true)
        && module.ran_below(provider, Version(new, 0, 0)) != Some(false)
        && (0..new).any(|old| is_secret_in(old) == Some(false) && may_have_run_on(old))
}
