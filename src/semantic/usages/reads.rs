//! Follows the instances of a block through a module, to where their attributes are read.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::module::{FileKind, Module, Repetition};
use crate::syntax::{Expr, ExprKind, Item, Node, Reference, Step, StepKind, Target};
use crate::text::Span;

/// A read of an attribute of one block's instances.
#[derive(Clone, Copy)]
pub(crate) struct Read<'a> {
    pub expr: &'a Expr<'a>,
    /// From the attribute on.
    pub steps: &'a [Step<'a>],
    /// The splat that comes before the attribute.
    pub splat: Option<&'a Step<'a>>,
}

#[derive(Default)]
pub(crate) struct Uses<'a> {
    pub reads: Vec<Read<'a>>,
    /// Where whole instances go somewhere that is not followed, such as an output.
    pub escapes: Vec<&'a Expr<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Instances {
    One,
    List,
    Map,
}

impl<'a> Read<'a> {
    /// It reads the first attribute of `path`.
    pub fn starts_like(&self, path: &[String]) -> bool {
        self.steps.first().and_then(Step::key) == path.first().map(String::as_str)
    }

    /// The step that ends `path`, where this reads that path. Indexes and splats on the way are passed over.
    pub fn step_at(&self, path: &[String]) -> Option<&'a Step<'a>> {
        let mut named = self.steps.iter().filter(|step| step.key().is_some());
        let is_named = |name: &String| named.next().filter(|step| step.key() == Some(name));
        self.steps.first()?.key()?;
        path.iter().map(is_named).collect::<Option<Vec<_>>>()?.pop()
    }
}

impl<'a> Module<'a> {
    /// Follows the instances of a `resource`, `data` or `module` block through `self`, locals,
    /// `for`, `for_each` and the functions that pick instances.
    pub fn uses_of(self, block: &'a Item<'a>) -> Uses<'a> {
        let mut references = SmallVec::<[Reference<'a>; 4]>::new();
        if let Some(target) = block.target() {
            self.each_reference_to(target).for_each(|reference| references.push(reference));
        }
        let mut walk = ReadFinder::new(self);
        // Terraform takes `self` only in these blocks.
        for holder in block.all("provisioner").chain(block.all("connection")).chain(block.all("lifecycle")) {
            walk.follow_name(Node::Item(holder), "self", None);
        }
        walk.follow_pending();
        if references.is_empty() {
            return walk.uses;
        }
        let instances = match self.repetition_of(block) {
            Repetition::ForEach(_) => Instances::Map,
            Repetition::Count(_) => Instances::List,
            _ => Instances::One,
        };
        walk.uses.reads.reserve(references.len());
        for reference in references.iter().rev() {
            walk.follow(reference.expr, reference.rest, instances);
            walk.follow_pending();
        }
        walk.uses
    }

    /// Each read of an attribute inside nested blocks, with the step that names it. A read that stops at one of those
    /// blocks is followed on, as into `for s in x.subnet`. Also gives those further uses, some of which may escape.
    pub fn reads_of_path(self, uses: &Uses<'a>, path: &[String]) -> (Vec<(Read<'a>, &'a Step<'a>)>, Vec<Uses<'a>>) {
        let (mut found, mut further) = (Vec::new(), Vec::new());
        for read in &uses.reads {
            if let Some(step) = read.step_at(path) {
                found.push((*read, step));
                continue;
            }
            let depth = read.steps.iter().filter_map(Step::key).count();
            let stops_on_the_way = (1..path.len()).contains(&depth) && read.step_at(&path[..depth]).is_some();
            if !stops_on_the_way || read.splat.is_some() {
                continue;
            }
            let is_picked = read.steps.last().is_some_and(|last| last.key().is_none() && !last.is_splat());
            let mut walk = ReadFinder::new(self);
            walk.pending.push((read.expr, &[], if is_picked { Instances::One } else { Instances::List }));
            walk.follow_pending();
            let inner = walk.uses;
            let (reads, deeper) = self.reads_of_path(&inner, &path[depth..]);
            found.extend(reads);
            further.extend(deeper.into_iter().chain([inner]));
        }
        (found, further)
    }
}

struct ReadFinder<'a> {
    module: Module<'a>,
    pending: Vec<(&'a Expr<'a>, &'a [Step<'a>], Instances)>,
    /// Locals may form a cycle.
    seen: FxHashSet<Span>,
    uses: Uses<'a>,
}

impl<'a> ReadFinder<'a> {
    fn new(module: Module<'a>) -> Self {
        Self { module, pending: Vec::new(), seen: FxHashSet::default(), uses: Uses::default() }
    }

    fn follow_pending(&mut self) {
        while let Some((expr, steps, instances)) = self.pending.pop() {
            if self.seen.insert(expr.span) {
                self.follow(expr, steps, instances);
            }
        }
    }

    fn follow(&mut self, expr: &'a Expr<'a>, mut steps: &'a [Step<'a>], mut instances: Instances) {
        let mut splat = None;
        while let Some((step, rest)) = steps.split_first() {
            if step.is_splat() {
                splat = Some(step);
            } else if step.key().is_some() && instances != Instances::Map {
                return self.uses.reads.push(Read { expr, steps, splat });
            } else if instances == Instances::One && splat.is_none() && is_computed_key(step) {
                // With no instances to choose from, the key picks an attribute, and may pick any.
                return self.uses.escapes.push(expr);
            }
            (steps, instances) = (rest, Instances::One);
        }
        self.follow_whole(expr, if splat.is_some() { Instances::List } else { instances });
    }

    fn follow_whole(&mut self, expr: &'a Expr<'a>, instances: Instances) {
        let module = self.module;
        let only_orders = |argument: &Item<'_>| matches!(argument.name(), "depends_on" | "replace_triggered_by");
        let is_address = |block: &Item<'_>| matches!(block.name(), "moved" | "import" | "removed");
        let names_in_test = |argument: &Item<'_>| {
            module.file_of(argument).kind == FileKind::Test
                && matches!(argument.name(), "target" | "replace" | "expect_failures")
        };
        // Most whole instances stand in `depends_on`, and this finds that without linking all the nodes of the file.
        let argument = module.path_to(expr).filter_map(Node::item).last();
        if argument.is_some_and(|owner| only_orders(owner) || names_in_test(owner))
            || module.block_of(expr).is_some_and(is_address)
        {
            return;
        }
        match module.parent(expr) {
            Some(Node::Expr(parent)) => match &parent.kind {
                ExprKind::Access(base, steps) if base.span == expr.span => {
                    self.pending.push((parent, steps, instances))
                }
                _ if parent.unwrapped().span == expr.unwrapped().span => self.pending.push((parent, &[], instances)),
                ExprKind::Call(call) if call.args.first().is_some_and(|first| first.span == expr.span) => {
                    match call.name {
                        "can" => {}
                        "length" | "keys" if instances != Instances::One => {}
                        "one" | "element" => self.pending.push((parent, &[], Instances::One)),
                        "values" | "tolist" if instances != Instances::One => {
                            self.pending.push((parent, &[], Instances::List));
                        }
                        _ => self.uses.escapes.push(expr),
                    }
                }
                ExprKind::Template(_) | ExprKind::For(_) if instances != Instances::One => {
                    let mut scopes = Node::Expr(parent).scopes().into_iter();
                    let Some(scope) =
                        scopes.find(|scope| scope.collection.is_some_and(|collection| collection.span == expr.span))
                    else {
                        return self.uses.escapes.push(expr);
                    };
                    let element = scope.names.last().copied().unwrap_or_default();
                    scope.nodes.iter().for_each(|&node| self.follow_name(node, element, None));
                }
                _ => self.uses.escapes.push(expr),
            },
            Some(Node::Item(item)) => match module.owner(item) {
                Some(owner) if owner.name() == "locals" && module.owner(owner).is_none() => {
                    let references = module.references_to(Target::Local(item.name()));
                    self.pending.extend(references.iter().map(|reference| (reference.expr, reference.rest, instances)));
                }
                Some(owner) if item.name() == "for_each" && owner.is_block() && instances != Instances::One => {
                    let iterator = owner.iterator_name().unwrap_or("each");
                    self.follow_name(Node::Expr(&owner.content().value), iterator, Some("value"));
                }
                _ => self.uses.escapes.push(expr),
            },
            None => {}
        }
    }

    /// Follows `root`, or `root.field`, which stands for one instance inside `scope`.
    fn follow_name(&mut self, scope: Node<'a>, root: &str, field: Option<&str>) {
        for expr in scope.uses_of_name(root) {
            match (expr.as_traversal().map_or(&[][..], |(_, steps)| steps), field) {
                (steps, None) => self.pending.push((expr, steps, Instances::One)),
                ([first, steps @ ..], Some(_)) if first.key() == field => {
                    self.pending.push((expr, steps, Instances::One))
                }
                ([], Some(_)) => self.uses.escapes.push(expr),
                _ => {}
            }
        }
    }
}

/// `[0]` is no such key: Terraform 0.11 allowed it on a block with no `count`.
fn is_computed_key(step: &Step<'_>) -> bool {
    matches!(step.kind, StepKind::Index(key) if !matches!(key.kind, ExprKind::Number) && !key.is_path("count", "index"))
}
