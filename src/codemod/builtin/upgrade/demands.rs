//! The places where 0.11 converted a value without a word, and to what.

use super::legacy::{self, Value};
use crate::module::{Kind, LegacyType, Module, Parameter, Scalars, parameter};
use crate::schema::{Shape, Type};
use crate::syntax::{Expr, ExprKind, Item, PartKind, Precedence, UnaryOp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Text,
    /// Text or a number, which come to the same: part of a string, or a key.
    Digits,
    Number,
    Bool,
}

pub(super) struct Demand<'a> {
    pub expr: &'a Expr<'a>,
    pub want: Want,
    /// The scalars that are converted.
    pub kind: Kind,
    /// They are inside a collection, so no wrapper round `expr` reaches them.
    pub is_nested: bool,
    /// A provider, and not an operator or a function, takes the value.
    pub is_argument: bool,
}

impl Demand<'_> {
    /// Bare bools reach this place, and only respelling them where they are written keeps its value.
    pub fn needs_digits_at_source(&self) -> bool {
        let scalars = self.kind.scalars;
        let is_literal = matches!(self.expr.kind, ExprKind::Bool(_));
        let can_wrap = !self.is_nested && !is_literal && scalars.are_only(Scalars::FLAG);
        self.want != Want::Bool && scalars.contains(Scalars::FLAG) && !can_wrap
    }
}

pub(super) fn all<'a>(module: Module<'a>, values: &[Value<'a>]) -> Vec<Demand<'a>> {
    let mut demands = Demands { module, found: Vec::new() };
    values.iter().filter(|value| !value.is_constant).for_each(|value| demands.of_value(value));
    legacy::expressions(values).for_each(|expr| demands.of_operands(expr));
    demands.found
}

struct Demands<'a> {
    module: Module<'a>,
    found: Vec<Demand<'a>>,
}

impl<'a> Demands<'a> {
    fn of_value(&mut self, value: &Value<'a>) {
        let expr = value.expr.sole_interpolation().unwrap_or(value.expr);
        if value.is_key() {
            return self.add(expr, Want::Digits);
        }
        let is_result =
            || value.item.name() == "value" && self.module.owner(value.item).is_some_and(|it| it.name() == "output");
        // A bare bool may leave as a bool, but not as the string "true" that a type made of it.
        if is_result()
            && self.module.callers().next().is_none()
            && self.module.kind_of(expr).leaves().scalars.contains(Scalars::FLAG | Scalars::BOOL_TEXT)
        {
            self.add_at_source(expr);
        }
        let is_state = || self.module.block_of(expr).is_some_and(|it| it.label(0) == Some("terraform_remote_state"));
        if value.item.name() == "defaults" && is_state() {
            self.add_at_source(expr);
        }
        if value.expr.as_list().is_some() || value.expr.as_object().is_some() {
            return;
        }
        let kind = self.module.kind_of(expr);
        let may_differ =
            Scalars::FLAG | Scalars::NUMBER | Scalars::EMPTY | Scalars::CAPITALIZED_BOOL | Scalars::OTHER_BASE;
        if kind.leaves().scalars.intersects(may_differ)
            && let Some(expected) = expected_type(self.module, value.item)
        {
            self.of_argument(expr, &kind, expected, false);
        }
    }

    fn of_argument(&mut self, expr: &'a Expr<'a>, kind: &Kind, expected: Type, is_nested: bool) {
        if let Some(element) = &kind.list {
            self.of_argument(expr, element, expected, true);
        }
        let entries = kind
            .map
            .iter()
            .flat_map(|map| map.named.iter().map(|(key, it)| (key.as_str(), it)).chain([("", &map.other)]));
        let want = match expected.innermost().shape() {
            Shape::String => Want::Text,
            Shape::Number => Want::Number,
            Shape::Bool => Want::Bool,
            shape => {
                let module = self.module;
                for (key, entry) in entries.filter(|(key, _)| !is_read_as_bool(module, expr, key)) {
                    let inner = match shape {
                        Shape::Map(value) => Some(value),
                        _ => expected.block().and_then(|block| block.member(key)).map(|member| member.value),
                    };
                    inner.into_iter().for_each(|inner| self.of_argument(expr, entry, inner, true));
                }
                return;
            }
        };
        self.found.push(Demand { expr, want, kind: kind.scalar(), is_nested, is_argument: true });
    }

    fn of_operands(&mut self, expr: &'a Expr<'a>) {
        match &expr.kind {
            ExprKind::Template(template) if expr.sole_interpolation().is_none() => {
                for part in template.parts {
                    if let PartKind::Interpolation(inner) = &part.kind {
                        self.add(inner, Want::Digits);
                    }
                }
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.add(operand, Want::Bool),
            ExprKind::Unary(UnaryOp::Negate, operand) => self.add(operand, Want::Number),
            ExprKind::Binary(op, operands) => match op.precedence() {
                Precedence::Equality => {}
                Precedence::Or | Precedence::And => operands.iter().for_each(|it| self.add(it, Want::Bool)),
                _ => operands.iter().for_each(|it| self.add(it, Want::Number)),
            },
            ExprKind::Conditional(operands) => {
                self.add(&operands[0], Want::Bool);
                self.of_results(expr, &operands[1..]);
            }
            ExprKind::Access(_, steps) => {
                for step in *steps {
                    if let crate::syntax::StepKind::Index(key) = &step.kind {
                        self.add(key, Want::Digits);
                    }
                }
            }
            ExprKind::Call(call) => {
                for (position, arg) in call.args.iter().enumerate() {
                    match parameter(call.name, position) {
                        Parameter::Text => self.add(arg, Want::Text),
                        Parameter::Number => self.add(arg, Want::Number),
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
        let want = match LegacyType::of(conditional) {
            LegacyType::Bool => Want::Bool,
            LegacyType::Int | LegacyType::Float => Want::Number,
            LegacyType::String if results.iter().all(is_flag) => return,
            LegacyType::String => return results.iter().for_each(|result| self.add_at_source(result)),
        };
        results.iter().for_each(|result| self.add(result, want));
    }

    fn add(&mut self, expr: &'a Expr<'a>, want: Want) {
        let kind = self.module.kind_of(expr);
        self.found.push(Demand {
            expr,
            want,
            is_nested: kind.is_collection(),
            kind: kind.leaves(),
            is_argument: false,
        });
    }

    /// For a value whose type matters beyond this place, so that it is not to be wrapped here.
    fn add_at_source(&mut self, expr: &'a Expr<'a>) {
        let kind = self.module.kind_of(expr).leaves();
        self.found.push(Demand { expr, want: Want::Text, is_nested: true, kind, is_argument: false });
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
