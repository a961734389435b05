//! The kind of one expression, given the kinds of the declarations that it refers to.
//!
//! In a 0.11 module this is the kind that the expression has once its value is kept: `7 / 2` is
//! an integer, and `["${list}"]` is flat.

use super::functions::{becomes_digit, signature};
use super::{Kind, LegacyType, Operation, Scalars};
use crate::module::{Dialect, Module};
use crate::syntax::{BinaryOp, Call, Expr, ExprKind, Item, Precedence, Step, StepKind, Target, Template, UnaryOp};

pub(super) struct KindEvaluator<'a, F> {
    module: Module<'a>,
    declared: F,
    is_legacy: bool,
}

impl<'a, F: Fn(Module<'a>, Target<'_>) -> Kind> KindEvaluator<'a, F> {
    pub fn new(module: Module<'a>, declared: F) -> Self {
        Self { module, declared, is_legacy: module.dialect() != Dialect::Modern }
    }

    pub fn kind_of(&self, expr: &Expr<'_>) -> Kind {
        match &expr.kind {
            ExprKind::Null => Kind::default(),
            ExprKind::Name => Kind::opaque(),
            ExprKind::Bool(_) if self.module.is_structural(expr) => Kind::flag(expr.span),
            ExprKind::Bool(_) | ExprKind::Unary(UnaryOp::Not, _) => Scalars::BOOL.into(),
            ExprKind::Number => expr.as_number().map_or(Scalars::INTEGER, Scalars::of_number).into(),
            ExprKind::Parenthesized(inner) => self.kind_of(inner),
            ExprKind::Template(template) => self.template(expr, template),
            ExprKind::List(elements) => self.list(expr, elements),
            ExprKind::Object(body) => Kind::object(body.items.iter().map(|entry| self.entry(entry))),
            ExprKind::Access(_, steps) => self.access(expr, steps.len()),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Unary(UnaryOp::Negate, operand) => (self.number(operand) | Scalars::NEGATIVE).into(),
            ExprKind::Binary(op, _) if op.precedence() >= Precedence::Sum => self.arithmetic(expr).into(),
            ExprKind::Binary(..) => Scalars::BOOL.into(),
            ExprKind::Conditional(operands) => self.conditional(expr, &operands[1], &operands[2]),
            ExprKind::For(for_loop) if for_loop.key.is_some() => Kind::map_of(self.kind_of(&for_loop.value)),
            ExprKind::For(for_loop) => Kind::list_of(self.kind_of(&for_loop.value)),
        }
    }

    fn template(&self, expr: &Expr<'_>, template: &Template<'_>) -> Kind {
        if let Some(inner) = expr.sole_interpolation() {
            return self.kind_of(inner);
        }
        if let Some(text) = expr.as_string() {
            return Scalars::of_text(&text).into();
        }
        let is_wordy = |span| expr.slice(span).contains(|c: char| !c.is_ascii_digit() && c != '.' && c != '-');
        let mut scalars = if template.literals().any(is_wordy) { Scalars::WORD } else { Scalars::TEXT };
        scalars.set(Scalars::NON_ASCII, !expr.text.is_ascii());
        template.literals().fold(scalars, |all, span| all | Scalars::of_characters(expr.slice(span))).into()
    }

    fn list(&self, list: &Expr<'_>, elements: &[Expr<'_>]) -> Kind {
        let mut has_set_order = false;
        let element = |element: &Expr<'_>| {
            let kind = self.kind_of(element);
            let flattens = || {
                self.is_legacy
                    && element.is_hcl1_form()
                    && self.module.is_structural(list)
                    && !self.module.is_constant(list)
            };
            match &kind.list {
                Some(inner) if flattens() => {
                    has_set_order |= kind.has_set_order;
                    kind.without_list().or(inner)
                }
                _ => kind,
            }
        };
        let mut kind = Kind::list_of(elements.iter().map(element).collect());
        kind.has_set_order = has_set_order;
        kind
    }

    fn entry(&self, entry: &Item<'_>) -> (Option<String>, Kind) {
        let value = entry.labels.iter().fold(self.kind_of(&entry.value), |inner, _| Kind::map_of(inner));
        (entry.key().word().map(str::to_owned), value)
    }

    /// What an operand is as a number.
    fn number(&self, operand: &Expr<'_>) -> Scalars {
        self.kind_of(operand).scalars & (Scalars::FRACTION | Scalars::NEGATIVE) | Scalars::INTEGER
    }

    fn arithmetic(&self, expr: &Expr<'_>) -> Scalars {
        let (first, operations) = Operation::chain(expr);
        operations.iter().fold(self.number(first), |left, operation| {
            let either = left | self.number(operation.right);
            match operation.op {
                BinaryOp::Subtract => either | Scalars::NEGATIVE,
                BinaryOp::Divide if self.is_legacy && operation.result == LegacyType::Int => either - Scalars::FRACTION,
                BinaryOp::Divide => either | Scalars::FRACTION,
                _ => either,
            }
        })
    }

    fn conditional(&self, expr: &Expr<'_>, yes: &Expr<'_>, no: &Expr<'_>) -> Kind {
        let (yes, no) = (self.kind_of(yes), self.kind_of(no));
        let is_mixed = yes.scalars & Scalars::ANY != no.scalars & Scalars::ANY;
        let either = yes.or(&no);
        let signs = either.scalars & Scalars::NEGATIVE;
        match LegacyType::of(expr) {
            _ if !self.is_legacy || either.is_collection() => either,
            LegacyType::Bool if either.scalars.intersects(Scalars::BOOL_TEXT) => {
                (Scalars::BOOL | Scalars::BOOL_TEXT).into()
            }
            LegacyType::Bool => Scalars::BOOL.into(),
            number @ (LegacyType::Int | LegacyType::Float) => {
                let mut scalars = Scalars::INTEGER | signs;
                scalars
                    .set(Scalars::FRACTION, number == LegacyType::Float && either.scalars.contains(Scalars::FRACTION));
                scalars.set(Scalars::DIGITS, either.is_opaque || either.scalars.intersects(Scalars::TEXT));
                scalars.into()
            }
            // Modern Terraform makes a string of both results where one is a string.
            LegacyType::String if is_mixed => either.map_scalars(&|scalars| scalars | scalars.as_text()),
            LegacyType::String => either,
        }
    }

    /// The kind of a traversal after its first `count` steps.
    pub fn access(&self, expr: &Expr<'_>, count: usize) -> Kind {
        let ExprKind::Access(base, all) = &expr.kind else { return self.kind_of(expr) };
        let steps = &all[..count];
        let Some(reference) = expr.as_reference() else {
            return match base.text {
                "count" => Scalars::INTEGER.into(),
                "path" | "terraform" => Scalars::WORD.into(),
                "self" => self.module.block_of(expr).map_or_else(Kind::opaque, |block| self.instance(block, steps)),
                _ => self.follow(self.kind_of(base), steps),
            };
        };
        let Some(rest) = steps.get(all.len() - reference.rest.len()..) else { return Kind::opaque() };
        match (reference.target, self.module.declaration(reference.target)) {
            (_, None) => Kind::opaque(),
            (Target::Variable(_) | Target::Local(_), _) => {
                self.follow((self.declared)(self.module, reference.target), rest)
            }
            _ if self.is_legacy && reference.is_count() => Scalars::INTEGER.into(),
            (_, Some(block)) => match rest.split_first() {
                Some((first, after)) if first.is_splat() => {
                    self.splat(first, after, |steps| self.instance(block, steps))
                }
                Some((first, after)) if first.attribute().is_none() => self.instance(block, after),
                _ => self.instance(block, rest),
            },
        }
    }

    /// The kind of an attribute of one resource, data source or module call.
    fn instance(&self, block: &'a Item<'a>, steps: &[Step<'_>]) -> Kind {
        let Some((name, rest)) = steps.split_first().and_then(|(first, rest)| Some((first.attribute()?, rest))) else {
            return Kind::opaque();
        };
        let member = self.module.schemas_of(block).find_map(|schema| schema.member(name));
        let kind = match (member, self.module.callee(block)) {
            (Some(member), _) => Kind::of_type(member.value),
            (None, Some(callee)) if callee.declaration(Target::Output(name)).is_some() => {
                (self.declared)(callee, Target::Output(name))
            }
            // Whatever the provider, these are strings.
            _ if block.name() == "resource" && matches!(name, "id" | "name") => Scalars::TEXT.into(),
            _ => Kind::opaque(),
        };
        self.follow(kind, rest)
    }

    fn follow(&self, mut kind: Kind, steps: &[Step<'_>]) -> Kind {
        for (index, step) in steps.iter().enumerate() {
            kind = match &step.kind {
                // 0.11 needed no index into a block that occurs once.
                StepKind::Attribute(name) if kind.is_only_list() => kind.element().entry(name),
                StepKind::Attribute(name) => kind.entry(name),
                StepKind::Index(key) => self.at_key(&kind, key),
                StepKind::DottedIndex(_) => kind.element(),
                StepKind::DottedSplat | StepKind::Splat => {
                    let element = kind.without_list().or(kind.list.as_deref().unwrap_or(&Kind::default()));
                    return self.splat(step, &steps[index + 1..], |steps| self.follow(element, steps));
                }
            };
        }
        kind
    }

    /// `[*]` applies all later steps to each element, and `.*` only those with a dot.
    fn splat(&self, splat: &Step<'_>, after: &[Step<'_>], each: impl FnOnce(&[Step<'_>]) -> Kind) -> Kind {
        let is_inside = |step: &&Step<'_>| {
            !step.is_splat() && (matches!(splat.kind, StepKind::Splat) || !matches!(step.kind, StepKind::Index(_)))
        };
        let (inside, outside) = after.split_at(after.iter().take_while(is_inside).count());
        if outside.iter().any(Step::is_splat) {
            Kind::opaque()
        } else {
            self.follow(Kind::list_of(each(inside)), outside)
        }
    }

    fn at_key(&self, collection: &Kind, key: &Expr<'_>) -> Kind {
        match key.unwrapped().as_string() {
            Some(key) if collection.list.is_none() => collection.entry(&key),
            _ => collection.element(),
        }
    }

    fn call(&self, call: &Call<'_>) -> Kind {
        let args = call.args;
        let all = || args.iter().map(|arg| self.kind_of(arg)).collect::<Kind>();
        let nth = |index: usize| args.get(index).map_or_else(Kind::opaque, |arg| self.kind_of(arg));
        // In 0.11 these functions gave only strings.
        let scalar = |kind: Kind| if self.is_legacy && !kind.is_collection() { kind.scalar() } else { kind };
        let numbers = || args.iter().fold(Scalars::INTEGER, |all, arg| all | self.number(arg));
        match (call.name, args) {
            _ if call.expands => Kind::opaque(),
            ("list", _) => Kind::list_of(all()),
            ("map", _) => {
                let value = |pair: &[Expr<'_>]| match self.is_legacy && becomes_digit(&pair[0], &pair[1]) {
                    true => Scalars::DIGITS.into(),
                    false => self.kind_of(&pair[1]),
                };
                Kind::object(args.chunks_exact(2).map(|pair| (pair[0].as_string().map(Into::into), value(pair))))
            }
            ("element", _) => scalar(nth(0).element()),
            ("lookup", [map, key, ..]) => {
                // A typed map converts the default to its own type.
                let default = args.get(2).map(|default| self.kind_of(default)).unwrap_or_default();
                let converted = default.map_scalars(&|scalars| {
                    if scalars.contains(Scalars::FLAG) { scalars } else { scalars | scalars.as_text() }
                });
                scalar(self.at_key(&self.kind_of(map), key).or(&converted))
            }
            ("coalesce", _) => {
                let may_be_empty = args.iter().all(|arg| self.kind_of(arg).scalars.contains(Scalars::EMPTY));
                let empty = if may_be_empty { Scalars::empty() } else { Scalars::EMPTY };
                scalar(all()).map_scalars(&|scalars| (scalars | scalars.as_text()) - empty)
            }
            ("concat" | "distinct" | "coalescelist" | "tolist", _) => {
                let all = all();
                Kind::list_of(all.element().map_scalars(&unified)).in_order_of(&all)
            }
            ("slice" | "matchkeys" | "values", _) => {
                let first = nth(0);
                Kind::list_of(first.element().map_scalars(&unified)).in_order_of(&first)
            }
            ("chunklist", _) => Kind::list_of(Kind::list_of(nth(0).element())),
            ("flatten", _) => {
                let first = nth(0);
                Kind::list_of(flattened(&first)).in_order_of(&first).in_order_of(&first.element())
            }
            ("merge", _) => all().into_map(),
            ("zipmap", _) => Kind::map_of(nth(1).element()),
            ("transpose", _) => Kind::map_of(Kind::list_of(Scalars::TEXT.into())),
            ("try", _) => all(),
            ("tostring", _) => nth(0).scalar().map_scalars(&Scalars::as_text),
            ("tobool", _) => Scalars::BOOL.into(),
            ("tonumber" | "parseint" | "max" | "min" | "pow", _) => numbers().into(),
            ("abs", _) => (numbers() & Scalars::NUMBER).into(),
            ("log", _) => (Scalars::NUMBER | Scalars::NEGATIVE).into(),
            ("ceil" | "floor" | "signum", _) => (numbers() - Scalars::FRACTION).into(),
            ("compact" | "formatlist", _) => Kind::list_of(Scalars::TEXT.into()).in_order_of(&all()),
            ("keys" | "sort" | "split", _) => Kind::list_of(Scalars::TEXT.into()),
            (name, _) => match signature(name).and_then(|(_, result)| result) {
                Some(LegacyType::String) => Scalars::TEXT.into(),
                Some(LegacyType::Bool) => Scalars::BOOL.into(),
                Some(_) => Scalars::INTEGER.into(),
                None => Kind::opaque(),
            },
        }
    }
}

/// A list of strings and other scalars may become a list of strings.
fn unified(scalars: Scalars) -> Scalars {
    if scalars.intersects(Scalars::TEXT) { scalars | scalars.as_text() } else { scalars }
}

fn flattened(kind: &Kind) -> Kind {
    kind.list.iter().fold(kind.without_list(), |all, element| all.or(&flattened(element)))
}
