//! Compares a pattern with the tree.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{Hole, Pattern, as_written};
use super::term::Term;
use crate::module::{File, Module};
use crate::refactor::expressions::{Context, arguments, is_global};
use crate::syntax::{Body, Expr, ExprKind, For, Item, Node, Part, Step, StepKind, Template};
use crate::text::Span;

/// What a hole stands for.
#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Value(Term<'a>),
    /// An attribute's name or a bare key, whose value is that text.
    Key(&'a str),
    /// The name of a function or of a loop's variable.
    Name(&'a str),
    /// Some of the arguments of a call or of the elements of a list.
    Many(&'a Expr<'a>, &'a [Expr<'a>]),
}

impl<'a> Binding<'a> {
    /// The name that it spells, bare or in quotes.
    pub fn word(self) -> Option<&'a str> {
        match self {
            Self::Key(word) | Self::Name(word) => Some(word),
            Self::Value(term) if term.steps.is_empty() => term.base.word(),
            _ => None,
        }
    }
}

pub(super) struct Match<'p, 'a> {
    pub bindings: Vec<(&'p str, Binding<'a>)>,
    /// The names in the code that the pattern spells out, each with its own in the pattern.
    spelled: Vec<(&'p Expr<'p>, &'a Expr<'a>)>,
}

/// Every place in a file that the pattern matches, those inside another match too.
pub(crate) fn find(module: Module<'_>, file: &File, pattern: &Pattern) -> Vec<Span> {
    let mut found = Vec::new();
    for (argument, _) in arguments(file).into_iter().filter(|(_, place)| *place != Context::Syntax) {
        let mut pending = vec![Term::of(&argument.value)];
        while let Some(term) = pending.pop() {
            found.extend(Match::of(module, pattern, term).map(|_| term.span()));
            pending.extend(values_in(term).into_iter().rev());
        }
    }
    found
}

/// The parts of a term, without the type that `convert` takes.
pub(super) fn values_in(term: Term<'_>) -> Vec<Term<'_>> {
    let mut parts = term.parts();
    if term.steps.is_empty() && term.base.args_of("convert").is_some() {
        parts.truncate(1);
    }
    parts
}

impl<'p, 'a> Match<'p, 'a> {
    pub fn of(module: Module<'_>, pattern: &'p Pattern, term: Term<'a>) -> Option<Self> {
        let found = Self::by_form(pattern, term)?;
        let is_shadowed = |name: &Expr<'_>| is_global(module, name.text) && name.is_bound();
        let has_shadowed_name = found.outer_names().any(is_shadowed);
        (!has_shadowed_name).then_some(found)
    }

    /// A match that does not ask what the names mean.
    pub fn by_form(pattern: &'p Pattern, term: Term<'a>) -> Option<Self> {
        let in_parentheses =
            |term: Term<'_>| term.steps.is_empty() && matches!(term.base.kind, ExprKind::Parenthesized(_));
        let wanted = Term::of(pattern.expr());
        // What is in parentheses is matched by itself, so that they stay.
        if in_parentheses(term) != in_parentheses(wanted) {
            return None;
        }
        let mut found = Self { bindings: Vec::new(), spelled: Vec::new() };
        found.terms(wanted, term).then_some(found)
    }

    /// The names in the code that the pattern spells out, apart from the variables of its own loops.
    pub fn outer_names(&self) -> impl Iterator<Item = &'a Expr<'a>> {
        self.spelled.iter().filter(|(own, _)| !own.is_bound()).map(|(_, name)| *name)
    }

    pub fn get(&self, hole: &str) -> Option<Binding<'a>> {
        self.bindings.iter().find(|(name, _)| *name == hole).map(|(_, binding)| *binding)
    }

    fn bind(&mut self, hole: &'p str, new: Binding<'a>) -> bool {
        match (self.get(hole), new) {
            _ if hole == "_" => true,
            (None, _) => {
                self.bindings.push((hole, new));
                true
            }
            (Some(Binding::Value(a)), Binding::Value(b)) => are_equal(a, b),
            (Some(Binding::Many(_, a)), Binding::Many(_, b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(Term::of(a), Term::of(b)))
            }
            (Some(Binding::Key(key)), Binding::Value(value)) | (Some(Binding::Value(value)), Binding::Key(key)) => {
                value.steps.is_empty() && value.base.quoted_word() == Some(key)
            }
            (Some(Binding::Name(name)), Binding::Value(value)) | (Some(Binding::Value(value)), Binding::Name(name)) => {
                value.text() == name
            }
            (Some(old), _) => old.word().is_some() && old.word() == new.word(),
        }
    }

    fn terms(&mut self, wanted: Term<'p>, found: Term<'a>) -> bool {
        let (wanted, found) = (wanted.without_parentheses(), found.without_parentheses());
        let Some(extra) = found.steps.len().checked_sub(wanted.steps.len()) else { return false };
        let bases_match = match Hole::of(wanted.base) {
            Some(hole) => {
                // `var` of `var.name` is no value. A pattern such as `$TYPE.$NAME` may still ask for it.
                let takes_address = wanted.steps.first().and_then(Step::attribute).and_then(Hole::named).is_some();
                let is_value = |start: &Term<'_>| takes_address || !ends_inside_address(*start);
                let start = found.first_steps(extra).filter(is_value);
                start.is_some_and(|start| self.bind(hole.name(), Binding::Value(start.without_parentheses())))
            }
            None if wanted.steps.is_empty() => extra == 0 && self.bases(wanted.base, found.base),
            None => extra == 0 && self.values(wanted.base, found.base),
        };
        bases_match && wanted.steps.iter().zip(&found.steps[extra..]).all(|(wanted, found)| self.steps(wanted, found))
    }

    fn values(&mut self, wanted: &'p Expr<'p>, found: &'a Expr<'a>) -> bool {
        self.terms(Term::of(wanted), Term::of(found))
    }

    fn all(&mut self, wanted: &'p [Expr<'p>], found: &'a [Expr<'a>]) -> bool {
        wanted.len() == found.len() && wanted.iter().zip(found).all(|(wanted, found)| self.values(wanted, found))
    }

    fn optional(&mut self, wanted: Option<&'p Expr<'p>>, found: Option<&'a Expr<'a>>) -> bool {
        self.all(wanted.map_or(&[], std::slice::from_ref), found.map_or(&[], std::slice::from_ref))
    }

    fn words(&mut self, wanted: &'p str, found: Binding<'a>) -> bool {
        match Hole::named(wanted) {
            Some(hole) => self.bind(hole.name(), found),
            None => Some(wanted) == found.word(),
        }
    }

    fn steps(&mut self, wanted: &'p Step<'p>, found: &'a Step<'a>) -> bool {
        match (&wanted.kind, &found.kind) {
            (StepKind::Attribute(wanted), StepKind::Attribute(found)) => self.words(wanted, Binding::Key(found)),
            (StepKind::DottedIndex(wanted), StepKind::DottedIndex(found)) => wanted == found,
            (StepKind::Index(wanted), StepKind::Index(found)) => self.values(wanted, found),
            (StepKind::DottedSplat, StepKind::DottedSplat) | (StepKind::Splat, StepKind::Splat) => true,
            _ => false,
        }
    }

    fn bases(&mut self, wanted: &'p Expr<'p>, found: &'a Expr<'a>) -> bool {
        match (&wanted.kind, &found.kind) {
            (ExprKind::Null, ExprKind::Null) => true,
            (ExprKind::Bool(a), ExprKind::Bool(b)) => a == b,
            (ExprKind::Number, ExprKind::Number) => wanted.text == found.text,
            (ExprKind::Name, ExprKind::Name) => {
                self.spelled.push((wanted, found));
                wanted.text == found.text
            }
            (ExprKind::Template(a), ExprKind::Template(b)) => self.templates((wanted, a), (found, b)),
            (ExprKind::List(a), ExprKind::List(b)) => self.sequences(a, found, b),
            (ExprKind::Object(a), ExprKind::Object(b)) => self.objects(a, b),
            (ExprKind::Call(a), ExprKind::Call(b)) => {
                a.expands == b.expands
                    && self.words(a.name, Binding::Name(b.name))
                    && self.sequences(a.args, found, b.args)
            }
            (ExprKind::Unary(op, a), ExprKind::Unary(other, b)) => op == other && self.values(a, b),
            (ExprKind::Binary(op, a), ExprKind::Binary(other, b)) => op == other && self.all(*a, *b),
            (ExprKind::Conditional(a), ExprKind::Conditional(b)) => self.all(*a, *b),
            (ExprKind::For(a), ExprKind::For(b)) => groups(wanted, a) == groups(found, b) && self.loops(a, b),
            _ => false,
        }
    }

    fn sequences(&mut self, wanted: &'p [Expr<'p>], holder: &'a Expr<'a>, found: &'a [Expr<'a>]) -> bool {
        let many = |(at, element)| if let Some(Hole::Many(name)) = Hole::of(element) { Some((at, name)) } else { None };
        let Some((start, hole)) = wanted.iter().enumerate().find_map(many) else { return self.all(wanted, found) };
        let Some(taken) = (found.len() + 1).checked_sub(wanted.len()) else { return false };
        self.all(&wanted[..start], &found[..start])
            && self.bind(hole, Binding::Many(holder, &found[start..start + taken]))
            && self.all(&wanted[start + 1..], &found[start + taken..])
    }

    /// Keys that the pattern spells out match in any order, and the others in theirs.
    fn objects(&mut self, wanted: &'p Body<'p>, found: &'a Body<'a>) -> bool {
        if wanted.items.len() != found.items.len() {
            return false;
        }
        let is_spelled = |entry: &Item<'_>| !entry.name().is_empty() && Hole::of(&entry.key()).is_none();
        // Two large maps may be compared, so neither is searched once for each entry.
        let spelled: FxHashSet<&str> = wanted.items.iter().filter(|entry| is_spelled(entry)).map(Item::name).collect();
        let by_name: FxHashMap<&str, &Item<'_>> = found.items.iter().rev().map(|entry| (entry.name(), entry)).collect();
        let mut others = found.items.iter().filter(|entry| !spelled.contains(entry.name()));
        wanted.items.iter().all(|entry| {
            let twin = if is_spelled(entry) { by_name.get(entry.name()).copied() } else { others.next() };
            let Some(twin) = twin.filter(|twin| twin.labels.is_empty()) else { return false };
            let keys_match = match (Hole::of(&entry.key()), twin.key_node()) {
                _ if is_spelled(entry) => true,
                (Some(hole), None) => self.bind(hole.name(), Binding::Key(twin.name())),
                (Some(hole), Some(key)) => self.bind(hole.name(), Binding::Value(Term::of(key).without_parentheses())),
                (None, key) => entry.key_node().zip(key).is_some_and(|(wanted, found)| self.values(wanted, found)),
            };
            keys_match && self.values(&entry.value, &twin.value)
        })
    }

    fn loops(&mut self, wanted: &'p For<'p>, found: &'a For<'a>) -> bool {
        wanted.variables.len() == found.variables.len()
            && wanted.variables.iter().zip(found.variables).all(|(a, b)| self.words(a, Binding::Name(b)))
            && self.values(&wanted.collection, &found.collection)
            && self.optional(wanted.key.as_ref(), found.key.as_ref())
            && self.values(&wanted.value, &found.value)
            && self.optional(wanted.condition.as_ref(), found.condition.as_ref())
    }

    fn templates(
        &mut self,
        (wanted, a): (&Expr<'p>, &'p Template<'p>),
        (found, b): (&Expr<'a>, &'a Template<'a>),
    ) -> bool {
        let is_same_text = |(x, y): (Span, Span)| as_written(wanted.slice(x)) == as_written(found.slice(y));
        // The keywords of a directive, and the `~` that strips blanks.
        let frame = |string: &Expr<'_>, part: &Part<'_>| -> String {
            let inner = part.expr().map_or(part.span.tail(), |value| value.span);
            let outside = [part.span.head().gap_to(inner), inner.gap_to(part.span.tail())];
            outside.into_iter().flat_map(|span| string.slice(span).split_whitespace()).collect()
        };
        a.form == b.form
            && a.parts.len() == b.parts.len()
            && a.literals().zip(b.literals()).all(is_same_text)
            && a.parts
                .iter()
                .zip(b.parts)
                .all(|(x, y)| frame(wanted, x) == frame(found, y) && self.optional(x.expr(), y.expr()))
    }
}

fn are_equal(a: Term<'_>, b: Term<'_>) -> bool {
    Match { bindings: Vec::new(), spelled: Vec::new() }.terms(a, b)
}

/// The `...` after the value of a `for` expression, which groups values by their key.
fn groups(expr: &Expr<'_>, repetition: &For<'_>) -> bool {
    expr.slice(repetition.value.span.gap_to(expr.span.tail())).trim_start().starts_with("...")
}

fn ends_inside_address(start: Term<'_>) -> bool {
    if !matches!(start.base.kind, ExprKind::Name) || start.is_whole() {
        return false;
    }
    let length = match start.base.text {
        "data" | "ephemeral" => 2,
        "var" | "local" | "module" | "each" | "count" | "path" | "terraform" | "dependency" => 1,
        _ => 0,
    };
    start.steps.len() < length
}

/// The variables of the loops on a path that are in scope at `place`.
pub(super) fn loop_variables<'p>(path: &[Node<'p>], place: Span) -> Vec<&'p str> {
    let scopes = path.iter().flat_map(|node| node.scopes());
    scopes
        .filter(|scope| scope.nodes.iter().any(|node| node.span().contains(place)))
        .flat_map(|scope| scope.names)
        .collect()
}
