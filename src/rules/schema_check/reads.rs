//! Checks what the module reads from a block, and what its `ignore_changes` names.

use std::cell::LazyCell;

use super::release::Within;
use crate::codemod::Findings;
use crate::module::Module;
use crate::schema::{BlockSchema, Member, Shape};
use crate::semantic::Read;
use crate::syntax::{Expr, ExprKind, Item, Node, Step, StepKind};
use crate::text::Span;

const SET_ADVICE: &str = "Use `for_each` over it, or `tolist()` where any order will do.";

pub(super) fn check<'a>(
    module: Module<'a>,
    block: &'a Item<'a>,
    declarations: &[&Item<'_>],
    schema: BlockSchema,
    top: &Within<'a>,
    findings: &mut Findings,
) {
    let ignored =
        block.all("lifecycle").filter_map(|lifecycle| lifecycle.value_of("ignore_changes")?.as_list()).flatten();
    for entry in ignored {
        let bare = matches!(entry.kind, ExprKind::Name).then_some((entry.text, &[][..]));
        if let Some((name, steps)) = entry.as_traversal().or(bare) {
            TraversalCheck { module, expr: entry, under_dotted_splat: false, findings }.follow(
                top,
                schema,
                name,
                entry.span.tail(),
                steps,
            );
        }
    }
    // The first declaration stands for those in override files too.
    if declarations.first().is_none_or(|first| first.span != block.span) {
        return;
    }
    for read in module.uses_of(block).reads {
        let Some((name, first, steps)) =
            read.steps.split_first().and_then(|(first, rest)| Some((first.key()?, first, rest)))
        else {
            continue;
        };
        let under_dotted_splat = read.splat.is_some_and(|splat| matches!(splat.kind, StepKind::DottedSplat));
        let mut walk = TraversalCheck { module, expr: read.expr, under_dotted_splat, findings };
        if let Some((within, member, shape)) = walk.follow(top, schema, name, first.span, steps) {
            check_use(module, &read, &within, member, shape, findings);
        }
    }
}

/// One traversal, followed in step with the schema.
struct TraversalCheck<'w, 'a> {
    module: Module<'a>,
    expr: &'a Expr<'a>,
    /// An index in brackets then picks from the whole result.
    under_dotted_splat: bool,
    findings: &'w mut Findings,
}

impl<'a> TraversalCheck<'_, 'a> {
    /// Follows the attribute `name` and the steps after it. Returns the last attribute and the shape of
    /// the result, unless a step is wrong or cannot be followed.
    fn follow(
        &mut self,
        within: &Within<'a>,
        object: BlockSchema,
        name: &'a str,
        at: Span,
        steps: &'a [Step<'a>],
    ) -> Option<(Within<'a>, Member, Shape)> {
        let span = self.expr.span.through(at);
        let Some(member) = object.member(name) else {
            within.report_unknown(span, name, self.findings);
            return None;
        };
        let mut shape = member.value.shape();
        for (position, step) in steps.iter().enumerate() {
            let (problem, help) = match (shape, &step.kind) {
                (_, StepKind::Index(_)) if self.under_dotted_splat => return None,
                (Shape::Object(inner), _) if let Some(next) = step.key() => {
                    return self.follow(&within.inside(name), inner, next, step.span, &steps[position + 1..]);
                }
                (Shape::List(element) | Shape::Set(element), StepKind::Splat | StepKind::DottedSplat) => {
                    self.under_dotted_splat |= matches!(step.kind, StepKind::DottedSplat);
                    shape = element.shape();
                    continue;
                }
                (Shape::Object(_), StepKind::Splat | StepKind::DottedSplat) => {
                    self.under_dotted_splat |= matches!(step.kind, StepKind::DottedSplat);
                    continue;
                }
                (Shape::Any, _) | (_, StepKind::Splat | StepKind::DottedSplat) => return None,
                (Shape::List(element), StepKind::Index(_) | StepKind::DottedIndex(_)) | (Shape::Map(element), _) => {
                    shape = element.shape();
                    continue;
                }
                (Shape::Object(_), StepKind::Index(key)) if key.as_number().is_none() => return None,
                (Shape::Object(_), _) => ("is one object", "Take the index away."),
                (Shape::List(_), _) => ("is a list", "Pick an element, such as with `[0]`."),
                (Shape::Set(_), _) => ("is a set", SET_ADVICE),
                (Shape::String | Shape::Number | Shape::Bool, _) => ("is a single value", "Read it whole."),
            };
            // Code for several releases tries each form in turn.
            if !is_inside_call(self.module, self.expr, &["try", "can"]) {
                within.advise(span, name, problem, help, self.findings);
            }
            return None;
        }
        Some((within.clone(), member, shape))
    }
}

/// Checks the place that a read's value goes to.
fn check_use(
    module: Module<'_>,
    read: &Read<'_>,
    within: &Within<'_>,
    member: Member,
    shape: Shape,
    findings: &mut Findings,
) {
    let (span, block) = (read.expr.span, LazyCell::new(|| module.block_of(read.expr)));
    let is_whole = || read.splat.is_none() && !read.steps.iter().any(Step::is_splat);
    let is_picked_from = || {
        let call = module.parent(read.expr).and_then(Node::expr);
        call.and_then(|call| call.args_of("element")?.first()).is_some_and(|first| first.span == span)
    };
    let gives_instances =
        || block.and_then(|block| block.value_of("for_each")).is_some_and(|for_each| for_each.span == span);
    match shape {
        Shape::Set(_) if is_whole() && is_picked_from() => {
            within.advise(span, member.name, "is a set", SET_ADVICE, findings)
        }
        Shape::List(_) if is_whole() && gives_instances() => {
            within.advise(
                span,
                member.name,
                "is a list",
                "`for_each` takes a set or a map, so use `toset()`.",
                findings,
            );
        }
        _ => {}
    }
    let is_plain_output = || {
        block.is_some_and(|block| {
            block.name() == "output" && block.value_of("sensitive").is_none_or(|sensitive| sensitive.text == "false")
        })
    };
    if member.is_sensitive()
        && is_plain_output()
        && module.has_no_callers()
        && within.had(member.name, |old| !old.is_sensitive())
        && !is_inside_call(module, read.expr, &["nonsensitive"])
    {
        within.advise(
            span,
            member.name,
            "is sensitive",
            "In a root module, give this output `sensitive = true`.",
            findings,
        );
    }
}

fn is_inside_call(module: Module<'_>, expr: &Expr<'_>, functions: &[&str]) -> bool {
    module.path_to(expr).filter_map(Node::expr).filter_map(Expr::as_call).any(|call| functions.contains(&call.name))
}
