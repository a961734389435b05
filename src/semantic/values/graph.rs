//! Remembers the answer to each question, so that thousands of readers of one value follow it once.
//!
//! A question leads to others, and those may lead back to it. So the questions are first gathered as a graph, and
//! the facts then flow back along its edges until nothing changes.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::budget::Budget;
use super::marks;
use super::origins::{self, LargeObjects};
use super::question::{Facts, Lead, Origin, Question, Topic};
use crate::module::{ExprId, ModuleId, Project};
use crate::syntax::{Expr, ExprKind};

/// A node lists all the origins that it leads to if there are at most this many. Longer lists would take
/// quadratic space in a long chain of locals.
const FEW: usize = 16;

type StoredOrigin = (ModuleId, ExprId);

#[derive(Default)]
pub(super) struct Graph {
    positions: FxHashMap<Question, usize>,
    nodes: Vec<QuestionNode>,
    pub large_objects: LargeObjects,
}

#[derive(Default)]
struct QuestionNode {
    /// These include the facts of all the nodes that it leads to.
    facts: Facts,
    own_origins: Vec<StoredOrigin>,
    all_origins: AllOrigins,
    next: SmallVec<[usize; 2]>,
}

#[derive(Clone)]
enum AllOrigins {
    Few(Vec<StoredOrigin>),
    Many,
}

impl Default for AllOrigins {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl Graph {
    /// The facts of a lead, and of all that it leads to.
    pub fn facts(&mut self, project: &Project, lead: Lead<'_>, budget: &mut Budget) -> Facts {
        let mut facts = lead.facts;
        for position in self.answer(project, lead.questions, budget) {
            facts.add(self.nodes[position].facts);
        }
        facts
    }

    /// The origins of a lead, and of all that it leads to. One literal stands for all that are spelled like it.
    pub fn origins<'a>(&mut self, project: &'a Project, lead: Lead<'a>, budget: &mut Budget) -> Vec<Origin<'a>> {
        let mut origins = lead.origins;
        let mut pending = self.answer(project, lead.questions, budget);
        let mut seen: FxHashSet<usize> = pending.iter().copied().collect();
        while let Some(position) = pending.pop() {
            let node = &self.nodes[position];
            let stored = match &node.all_origins {
                AllOrigins::Few(all) => all,
                AllOrigins::Many => {
                    pending.extend(node.next.iter().filter(|&&next| seen.insert(next)));
                    &node.own_origins
                }
            };
            for &(module, expr) in stored {
                origins.push(Origin { module: project.module(module), expr: project.expr(expr) });
            }
        }
        let mut origins = distinct(origins);
        // The order must not depend on which questions were asked before.
        origins.sort_by_key(|origin| origin.expr.text);
        origins
    }

    /// Returns the node of each question.
    fn answer(&mut self, project: &Project, questions: Vec<Question>, budget: &mut Budget) -> Vec<usize> {
        let first_new = self.nodes.len();
        let mut unanswered = Vec::new();
        let positions = questions.into_iter().map(|question| self.position_of(question, &mut unanswered)).collect();
        while let Some((position, question)) = unanswered.pop() {
            let lead = match question.topic {
                _ if !budget.spend(1) => Lead { facts: Facts::ANYTHING, ..Lead::default() },
                Topic::Origins | Topic::Type => origins::answer(project, &question, &mut self.large_objects, budget),
                Topic::Mark(mark) => marks::answer(project, &question, mark),
            };
            let mut node = QuestionNode { facts: lead.facts, ..QuestionNode::default() };
            for origin in distinct(lead.origins) {
                node.own_origins.extend(project.id_of(origin.expr).map(|id| (origin.module.id, id)));
            }
            node.all_origins.add(project, &node.own_origins);
            for next in lead.questions {
                node.next.push(self.position_of(next, &mut unanswered));
            }
            self.nodes[position] = node;
        }
        self.spread_facts(project, first_new);
        positions
    }

    fn position_of(&mut self, question: Question, unanswered: &mut Vec<(usize, Question)>) -> usize {
        if let Some(&position) = self.positions.get(&question) {
            return position;
        }
        let position = self.nodes.len();
        self.nodes.push(QuestionNode::default());
        self.positions.insert(question.clone(), position);
        unanswered.push((position, question));
        position
    }

    /// Completes the nodes from `first_new` on. A node can change only a few times, so this takes linear time.
    fn spread_facts(&mut self, project: &Project, first_new: usize) {
        let mut readers = vec![Vec::new(); self.nodes.len() - first_new];
        let mut edges = Vec::new();
        for reader in first_new..self.nodes.len() {
            for &read in &self.nodes[reader].next {
                edges.push((reader, read));
                if read >= first_new {
                    readers[read - first_new].push(reader);
                }
            }
        }
        while let Some((reader, read)) = edges.pop() {
            let (facts, origins) = (self.nodes[read].facts, self.nodes[read].all_origins.clone());
            let node = &mut self.nodes[reader];
            let before = (node.facts, node.all_origins.count());
            node.facts.add(facts);
            match origins {
                AllOrigins::Few(origins) => node.all_origins.add(project, &origins),
                AllOrigins::Many => node.all_origins = AllOrigins::Many,
            }
            if (node.facts, node.all_origins.count()) != before {
                edges.extend(readers[reader - first_new].iter().map(|&above| (above, reader)));
            }
        }
    }
}

impl AllOrigins {
    fn add(&mut self, project: &Project, origins: &[StoredOrigin]) {
        let Self::Few(all) = self else { return };
        let identity = |&(module, expr): &StoredOrigin| OriginKey::of(module, project.expr(expr));
        for origin in origins {
            if all.iter().any(|known| identity(known) == identity(origin)) {
                continue;
            }
            if all.len() == FEW {
                *self = Self::Many;
                return;
            }
            all.push(*origin);
        }
    }

    fn count(&self) -> Option<usize> {
        if let Self::Few(all) = self { Some(all.len()) } else { None }
    }
}

/// What tells one origin from another.
#[derive(PartialEq, Eq, Hash)]
enum OriginKey<'a> {
    Literal(&'a str),
    Other(ModuleId, *const Expr<'a>),
}

impl<'a> OriginKey<'a> {
    fn of(module: ModuleId, expr: &'a Expr<'a>) -> Self {
        match &expr.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number | ExprKind::List([]) => Self::Literal(expr.text),
            ExprKind::Template(template) if template.parts.is_empty() => Self::Literal(expr.text),
            _ => Self::Other(module, expr),
        }
    }
}

fn distinct(mut origins: Vec<Origin<'_>>) -> Vec<Origin<'_>> {
    if origins.len() > 1 {
        let mut seen = FxHashSet::default();
        origins.retain(|origin| seen.insert(OriginKey::of(origin.module.id, origin.expr)));
    }
    origins
}
