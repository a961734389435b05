//! The places where 0.11 converted a value without a word, and to what.

use super::old_text::{self, OldValue};
use crate::legacy::kinds::{Kind, LegacyType, Parameter, Scalars, parameter};
use crate::module::Module;
use crate::schema::{Shape, Type};
use crate::syntax::{Expr, ExprKind, Item, PartKind, Precedence, UnaryOp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Text,
    /// Text or a number, which come to the same: part of a string, or a key.
    Digits,
    Number,
    Bool,
}

pub(crate) struct ImplicitConversion<'a> {
    pub expr: &'a Expr<'a>,
    pub expected_as: Expected,
    /// The scalars that are converted.
    pub kind: Kind,
    /// They are inside a collection, so no wrapper around `expr` reaches them.
    pub is_nested: bool,
    /// A provider, and not an operator or a function, takes the value.
    pub is_argument: bool,
}

impl ImplicitConversion<'_> {
    /// Bare bools reach this place, and only respelling them where they are written keeps its value.
    pub fn needs_digits_at_source(&self) -> bool {
        let scalars = self.kind.scalars;
        let is_literal = matches!(self.expr.kind, ExprKind::Bool(_));
        let can_wrap = !self.is_nested && !is_literal && scalars.are_only(Scalars::FLAG);
        self.expected_as != Expected::Bool && scalars.contains(Scalars::FLAG) && !can_wrap
    }
}

pub(crate) fn all<'a>(module: Module<'a>, values: &[OldValue<'a>]) -> Vec<ImplicitConversion<'a>> {
    let mut conversions = ConversionFinder { module, found: Vec::new() };
    values.iter().filter(|value| !value.is_constant).for_each(|value| conversions.of_value(value));
    old_text::expressions(values).for_each(|expr| conversions.of_operands(expr));
    conversions.found
}

/// What a provider converts of an argument's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ConvertedPart {
    Whole,
    Elements,
}

struct ConversionFinder<'a> {
    module: Module<'a>,
    found: Vec<ImplicitConversion<'a>>,
}

impl<'a> ConversionFinder<'a> {
    fn of_value(&mut self, value: &OldValue<'a>) {
        let expr = value.expr.sole_interpolation().unwrap_or(value.expr);
        if value.is_key() {
            return self.add(expr, Expected::Digits);
        }
        let is_result = || {
            value.item.name() == "value" && self.module.owner(value.item).is_some_and(|owner| owner.name() == "output")
        };
        // A bare bool may leave as a bool, but not as the string "true" that a type made of it.
        if is_result()
            && self.module.callers().next().is_none()
            && self.module.kind_of(expr).leaves().scalars.contains(Scalars::FLAG | Scalars::BOOL_TEXT)
        {
            self.add_at_source(expr);
        }
        let is_state =
            || self.module.block_of(expr).is_some_and(|block| block.label(0) == Some("terraform_remote_state"));
        if value.item.name() == "defaults" && is_state() {
            self.add_at_source(expr);
        }
        if value.expr.as_list().is_some() || value.expr.as_object().is_some() {
            return;
        }
        let kind = self.module.kind_of(expr);
        let may_differ = Scalars::FLAG
            | Scalars::NUMBER
            | Scalars::EMPTY
            | Scalars::CAPITALIZED_BOOL
            | Scalars::LETTER_BOOL
            | Scalars::OTHER_BASE;
        if kind.leaves().scalars.intersects(may_differ)
            && let Some(expected) = expected_type(self.module, value.item)
        {
            self.of_argument(expr, &kind, expected, ConvertedPart::Whole);
        }
    }

    fn of_argument(&mut self, expr: &'a Expr<'a>, kind: &Kind, expected: Type, reach: ConvertedPart) {
        if let Some(element) = &kind.list {
            self.of_argument(expr, element, expected, ConvertedPart::Elements);
        }
        let entries = kind
            .map
            .iter()
            .flat_map(|map| map.named.iter().map(|(key, it)| (key.as_str(), it)).chain([("", &map.other)]));
        let expected_as = match expected.innermost().shape() {
            Shape::String => Expected::Text,
            Shape::Number => Expected::Number,
            Shape::Bool => Expected::Bool,
            shape => {
                let module = self.module;
                for (key, entry) in entries.filter(|(key, _)| !is_read_as_bool(module, expr, key)) {
                    let inner = match shape {
                        Shape::Map(value) => Some(value),
                        _ => expected.block().and_then(|block| block.member(key)).map(|member| member.value),
                    };
                    inner.into_iter().for_each(|inner| self.of_argument(expr, entry, inner, ConvertedPart::Elements));
                }
                return;
            }
        };
        let is_nested = reach == ConvertedPart::Elements;
        self.found.push(ImplicitConversion { expr, expected_as, kind: kind.scalar(), is_nested, is_argument: true });
    }

    fn of_operands(&mut self, expr: &'a Expr<'a>) {
        match &expr.kind {
            ExprKind::Template(template) if expr.sole_interpolation().is_none() => {
                for part in template.parts {
                    if let PartKind::Interpolation(inner) = &part.kind {
                        self.add(inner, Expected::Digits);
                    }
                }
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.add(operand, Expected::Bool),
            ExprKind::Unary(UnaryOp::Negate, operand) => self.add(operand, Expected::Number),
            ExprKind::Binary(op, operands) => match op.precedence() {
                Precedence::Equality => {}
                Precedence::Or | Precedence::And => {
                    operands.iter().for_each(|operand| self.add(operand, Expected::Bool))
                }
                // What arithmetic gives is a number already.
                _ => operands
                    .iter()
                    .filter(|operand| !operand.is_arithmetic())
                    .for_each(|operand| self.add(operand, Expected::Number)),
            },
            ExprKind::Conditional(operands) => {
                self.add(&operands[0], Expected::Bool);
                self.of_results(expr, &operands[1..]);
            }
            ExprKind::Access(_, steps) => {
                for step in *steps {
                    if let crate::syntax::StepKind::Index(key) = &step.kind {
                        self.add(key, Expected::Digits);
                    }
                }
            }
            ExprKind::Call(call) => {
                for (position, arg) in call.args.iter().enumerate() {
                    match parameter(call.name, position) {
                        Parameter::Text => self.add(arg, Expected::Text),
                        Parameter::Number => self.add(arg, Expected::Number),
                        // These compare or print strings, where modern Terraform sees the types.
                        Parameter::Any if matches!(call.name, "contains" | "index" | "jsonencode" | "distinct") => {
                            self.add_at_source(arg)
                        }
                        Parameter::Any => {}
                    }
                }
            }
            _ => {}
        }
    }

    /// The two results of a conditional must have one type.
    fn of_results(&mut self, conditional: &Expr<'_>, results: &'a [Expr<'a>]) {
        let is_flag = |result: &Expr<'_>| self.module.kind_of(result).scalars.are_only(Scalars::FLAG);
        let expected_as = match LegacyType::of(conditional) {
            LegacyType::Bool => Expected::Bool,
            LegacyType::Int | LegacyType::Float => Expected::Number,
            LegacyType::String if results.iter().all(is_flag) => return,
            LegacyType::String => return results.iter().for_each(|result| self.add_at_source(result)),
        };
        results.iter().for_each(|result| self.add(result, expected_as));
    }

    fn add(&mut self, expr: &'a Expr<'a>, expected_as: Expected) {
        let kind = self.module.kind_of(expr);
        self.found.push(ImplicitConversion {
            expr,
            expected_as,
            is_nested: kind.is_collection(),
            kind: kind.leaves(),
            is_argument: false,
        });
    }

    /// For a value whose type matters beyond this place, so that it is not to be wrapped here.
    fn add_at_source(&mut self, expr: &'a Expr<'a>) {
        let kind = self.module.kind_of(expr).leaves();
        self.found.push(ImplicitConversion {
            expr,
            expected_as: Expected::Text,
            is_nested: true,
            kind,
            is_argument: false,
        });
    }
}

fn expected_type(module: Module<'_>, item: &Item<'_>) -> Option<Type> {
    let is_input = module.callee(module.block_of(item)?).is_some();
    let expected = (!is_input).then(|| module.slot(item).value())??;
    let is_lenient = matches!(expected.shape(), Shape::String) && is_read_as_bool(module, &item.value, item.name());
    (!is_lenient).then_some(expected)
}

/// Strings in the schema that the provider reads as bools, so that either spelling gives the same
/// plan. Its later releases refuse `"1"`.
fn is_read_as_bool(module: Module<'_>, value: &Expr<'_>, name: &str) -> bool {
    let resource_type = match name {
        "propagate_at_launch" => "aws_autoscaling_group",
        "associate_carrier_ip_address"
        | "associate_public_ip_address"
        | "delete_on_termination"
        | "ebs_optimized"
        | "encrypted" => "aws_launch_template",
        _ => return false,
    };
    module.block_of(value).is_some_and(|block| block.label(0) == Some(resource_type))
}
