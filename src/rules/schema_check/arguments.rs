//! Checks what a block sets.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::aws_literals;
use super::release::Within;
use crate::codemod::Findings;
use crate::module::Module;
use crate::refactor::schema_check::{Compared, Extent, Fit, compare};
use crate::schema::{BlockSchema, LANGUAGE, Member, Shape, Subject, Type};
use crate::semantic::Kinds;
use crate::syntax::{Expr, ExprKind, Item, Target};

/// `declarations` are all those of the block's address.
pub(super) fn check<'a>(
    module: Module<'a>,
    block: &'a Item<'a>,
    declarations: &[&Item<'_>],
    schema: BlockSchema,
    top: &Within<'a>,
    findings: &mut Findings,
) {
    let language = LazyCell::new(|| {
        LANGUAGE.block(Subject::Keyword, if top.subject == Subject::Provider { "provider" } else { "resource" })
    });
    let is_meta_argument =
        |name: &str| language.is_some_and(|language| language.member(name).is_some()) || name == "for_each";
    let extent = if is_whole(module, block, declarations, is_meta_argument) { Extent::Whole } else { Extent::Part };
    // An argument that only the beta provider has may stand in for one that the stable one requires.
    let mut unjudged: FxHashSet<Vec<&str>> = FxHashSet::default();
    if top.release.is_beta {
        compare(block, &[schema], &[], Extent::Part, |compared| {
            if matches!(compared.fit, Fit::Unknown) && !compared.parents.is_empty() {
                unjudged.insert(compared.parents.to_vec());
            }
        });
    }
    compare(block, &[schema], &[schema], extent, |Compared { item, parents, name, fit }| {
        match fit {
            Fit::Missing if unjudged.contains(parents) => return,
            Fit::Unknown if parents.is_empty() && is_meta_argument(name) => return,
            _ => {}
        }
        let nested = (!parents.is_empty()).then(|| Within { path: SmallVec::from_slice(parents), ..*top });
        let (within, at) = (nested.as_ref().unwrap_or(top), item.header());
        match fit {
            Fit::Unknown => within.report_unknown(at, name, findings),
            Fit::ReadOnly if within.had(name, Member::is_settable) => {
                within.report(at, name, "can no longer be set", findings)
            }
            Fit::ReadOnly if within.is_sure() && !module.may_be_null(&item.value) => {
                within.report_while_sure(at, name, "cannot be set", "Delete it.", findings)
            }
            Fit::ReadOnly => {}
            Fit::NotABlock => within.report(at, name, "is not a block", findings),
            Fit::MustBeABlock => within.report(at, name, "must be a block", findings),
            // With the brace, so that it is not taken for a repeat of a finding about the whole block.
            Fit::Missing => {
                within.report(at.with(at.start()..item.value.span.start() + 1), name, "is required", findings)
            }
            Fit::Argument(member) if member.is_required() && item.value.text == "null" => {
                within.report(at, name, "is required", findings)
            }
            Fit::Argument(member) => {
                ArgumentCheck { module, within, member, findings }.check(&item.value, member.value);
                if within.release.provider == "aws" {
                    aws_literals::check(item, findings);
                }
            }
        }
    });
    check_repeats(block, schema, top, findings);
}

/// No other block, such as one in an override file, may hold what this one lacks.
fn is_whole<'a>(
    module: Module<'a>,
    block: &'a Item<'a>,
    declarations: &[&Item<'_>],
    is_meta_argument: impl Fn(&str) -> bool,
) -> bool {
    if !declarations.is_empty() {
        return declarations.len() == 1;
    }
    // A `provider` block with no settings only stands for the one that a caller passes.
    let is_overridden = |other: &Item<'_>| other.label(0) == block.label(0) && module.file_of(other).is_override();
    block.items().iter().any(|item| !is_meta_argument(item.name())) && !module.blocks_of("provider").any(is_overridden)
}

fn check_repeats<'a>(block: &'a Item<'a>, schema: BlockSchema, within: &Within<'a>, findings: &mut Findings) {
    let mut seen = SmallVec::<[&str; 8]>::new();
    for item in block.items().iter().filter(|item| item.is_block()) {
        let Some(member) = schema.member(item.generated_name()) else { continue };
        if member.holds_one() && !item.is_dynamic() {
            match seen.contains(&member.name) {
                true => within.report(item.header(), member.name, "can be given only once", findings),
                false => seen.push(member.name),
            }
        }
        if item.content().items().iter().any(Item::is_block)
            && let Some(inner) = member.value.block()
        {
            check_repeats(item.content(), inner, &within.inside(member.name), findings);
        }
    }
}

/// The kind of value that an expression surely has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueKind {
    Scalar,
    Sequence,
    Mapping,
}

fn form_of(module: Module<'_>, value: &Expr<'_>) -> Option<ValueKind> {
    // Every argument comes here, so values are not followed further than to a variable's type.
    let kinds = match value.as_reference() {
        Some(read) if read.rest.is_empty() && matches!(read.target, Target::Variable(_)) => {
            Kinds::of_constraint(module.argument(read.target, "type")?)?
        }
        _ => Kinds::of_form(value),
    };
    if (Kinds::STRING | Kinds::NUMBER | Kinds::BOOL).contains(kinds) {
        Some(ValueKind::Scalar)
    } else if (Kinds::LIST | Kinds::SET).contains(kinds) {
        Some(ValueKind::Sequence)
    } else {
        (kinds == Kinds::MAP).then_some(ValueKind::Mapping)
    }
}

/// The value of one argument.
struct ArgumentCheck<'v, 'w> {
    module: Module<'v>,
    within: &'v Within<'w>,
    member: Member,
    findings: &'v mut Findings,
}

impl ArgumentCheck<'_, '_> {
    fn check(&mut self, value: &Expr<'_>, expected: Type) {
        let value = value.unwrapped();
        let Some(form) = form_of(self.module, value) else { return };
        let wanted = match (expected.shape(), form) {
            (Shape::String | Shape::Number | Shape::Bool, ValueKind::Sequence | ValueKind::Mapping) => {
                "takes one value, not a collection"
            }
            (Shape::Number, _) if value.as_string().is_some_and(|text| text.parse::<f64>().is_err()) => {
                "takes a number"
            }
            (Shape::Number, _) if matches!(value.kind, ExprKind::Bool(_)) => "takes a number",
            (Shape::Bool, _)
                if value.as_string().is_some_and(|text| !matches!(&*text, "true" | "false" | "1" | "0")) =>
            {
                "takes a bool"
            }
            (Shape::Bool, _) if matches!(value.kind, ExprKind::Number) => "takes a bool",
            (Shape::List(_) | Shape::Set(_), ValueKind::Scalar | ValueKind::Mapping) => "takes a list",
            (Shape::Map(_), ValueKind::Scalar | ValueKind::Sequence) => "takes a map",
            (Shape::Object(_), ValueKind::Scalar | ValueKind::Sequence) => "takes an object",
            (Shape::List(element) | Shape::Set(element), _) => {
                return value.as_list().into_iter().flatten().for_each(|value| self.check(value, element));
            }
            (Shape::Object(attributes), _) => return self.check_object(value, attributes),
            _ => return,
        };
        self.within.advise(value.span, self.member.name, wanted, "Convert the value.", self.findings);
    }

    fn check_object(&mut self, object: &Expr<'_>, attributes: BlockSchema) {
        let Some(body) = object.as_object().filter(|body| body.items.iter().all(|entry| !entry.name().is_empty()))
        else {
            return;
        };
        let within = self.within.inside(self.member.name);
        for entry in body.items {
            match attributes.member(entry.name()) {
                None => within.report_unknown(entry.header(), entry.name(), self.findings),
                Some(member) => ArgumentCheck { module: self.module, within: &within, member, findings: self.findings }
                    .check(&entry.value, member.value),
            }
        }
        // An object of a plain type must name every attribute, if only to give it null.
        let needs_all = !self.member.has_nested_attributes() && within.is_sure();
        for missing in
            attributes.members().filter(|member| (needs_all || member.is_required()) && body.get(member.name).is_none())
        {
            let brace = object.span.with(object.span.start()..object.span.start() + 1);
            if missing.is_required() {
                within.advise(brace, missing.name, "is required", "Set it.", self.findings);
            } else {
                let help = "Set it, to null if it has no use, or write this as a block.";
                within.report_while_sure(brace, missing.name, "is required", help, self.findings);
            }
        }
    }
}
