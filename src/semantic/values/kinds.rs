//! The type of a value, as far as a rewrite needs it.

use crate::schema::{Shape, Type};
use crate::syntax::{BinaryOp, Expr, ExprKind, UnaryOp};

bitflags::bitflags! {
    /// The kinds of value that an expression may give.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Kinds: u8 {
        const NULL = 1;
        const STRING = 1 << 1;
        const NUMBER = 1 << 2;
        const BOOL = 1 << 3;
        /// A list or a tuple.
        const LIST = 1 << 4;
        const SET = 1 << 5;
        /// A map or an object.
        const MAP = 1 << 6;
        /// The code does not show one of its values.
        const UNKNOWN = 1 << 7;
    }
}

impl Kinds {
    /// Whether each value but null is of this kind.
    pub fn is_surely(self, kind: Self) -> bool {
        self.difference(Self::NULL) == kind
    }

    /// What an expression gives by its form alone.
    pub fn of_form(expr: &Expr<'_>) -> Self {
        use BinaryOp::{Add, Divide, Multiply, Remainder, Subtract};
        match &expr.kind {
            ExprKind::Null => Self::NULL,
            ExprKind::Template(_) => Self::STRING,
            ExprKind::Number | ExprKind::Unary(UnaryOp::Negate, _) => Self::NUMBER,
            ExprKind::Binary(Add | Subtract | Multiply | Divide | Remainder, _) => Self::NUMBER,
            ExprKind::Bool(_) | ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Binary(..) => Self::BOOL,
            ExprKind::Object(_) => Self::MAP,
            ExprKind::For(each) if each.key.is_some() => Self::MAP,
            ExprKind::List(_) | ExprKind::For(_) => Self::LIST,
            ExprKind::Call(call) => Self::of_function(call.name),
            _ if expr.is_path("count", "index") => Self::NUMBER,
            _ if expr.is_path("each", "key") || expr.is_path("terraform", "workspace") => Self::STRING,
            _ if ["module", "root", "cwd"].iter().any(|name| expr.is_path("path", name)) => Self::STRING,
            _ => Self::UNKNOWN,
        }
    }

    fn of_function(name: &str) -> Self {
        match name {
            "abspath" | "base64decode" | "base64encode" | "base64gzip" | "base64sha256" | "base64sha512"
            | "basename" | "chomp" | "cidrhost" | "cidrnetmask" | "cidrsubnet" | "dirname" | "file" | "filebase64"
            | "filebase64sha256" | "filemd5" | "filesha1" | "filesha256" | "format" | "formatdate" | "indent"
            | "join" | "jsonencode" | "lower" | "md5" | "pathexpand" | "replace" | "sha1" | "sha256" | "sha512"
            | "substr" | "timestamp" | "title" | "tostring" | "trim" | "trimprefix" | "trimspace" | "trimsuffix"
            | "upper" | "urlencode" | "uuid" | "yamlencode" => Self::STRING,
            "abs" | "ceil" | "floor" | "index" | "length" | "max" | "min" | "parseint" | "pow" | "sum" | "tonumber" => {
                Self::NUMBER
            }
            "alltrue" | "anytrue" | "can" | "contains" | "endswith" | "fileexists" | "startswith" | "strcontains"
            | "tobool" => Self::BOOL,
            "chunklist" | "cidrsubnets" | "coalescelist" | "compact" | "concat" | "distinct" | "flatten"
            | "formatlist" | "keys" | "range" | "regexall" | "reverse" | "slice" | "sort" | "split" | "tolist"
            | "values" => Self::LIST,
            "fileset" | "setintersection" | "setsubtract" | "setunion" | "toset" => Self::SET,
            // It gives a set if one of its arguments is a set.
            "setproduct" => Self::LIST | Self::SET,
            "merge" | "tomap" | "transpose" | "zipmap" => Self::MAP,
            _ => Self::UNKNOWN,
        }
    }

    /// What a variable's `type` allows. `None` for `any`, which leaves the value as it is given.
    pub fn of_constraint(constraint: &Expr<'_>) -> Option<Self> {
        match constraint.as_call().map(|call| call.name).or(constraint.word())? {
            "string" => Some(Self::STRING),
            "number" => Some(Self::NUMBER),
            "bool" => Some(Self::BOOL),
            "list" | "tuple" => Some(Self::LIST),
            "set" => Some(Self::SET),
            "map" | "object" => Some(Self::MAP),
            _ => None,
        }
    }

    pub(super) fn of_schema(value: Type) -> Self {
        match value.shape() {
            Shape::String => Self::STRING,
            Shape::Number => Self::NUMBER,
            Shape::Bool => Self::BOOL,
            Shape::List(_) => Self::LIST,
            Shape::Set(_) => Self::SET,
            Shape::Map(_) | Shape::Object(_) => Self::MAP,
            Shape::Any => Self::UNKNOWN,
        }
    }
}
