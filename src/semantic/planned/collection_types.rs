//! Tells a list from a tuple, and a map from an object.
//!
//! A [`Constant`] shows only the elements. To a provider that is all that counts, but `==` and `terraform_data` tell
//! the two apart, so a release that changes only this can replace a resource.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::module::Module;
use crate::semantic::interface::Variable;
use crate::semantic::values::{Constant, TypeConstraint};
use crate::syntax::{Expr, ExprKind, Target};

/// Each of a few locals can double the size of the last, so no more expressions than this are looked at.
const MAX_EXPRESSIONS: usize = 1_000;
const MAX_DEPTH: usize = 32;

/// The kind of type of each collection in a value, by the keys that lead to it. What the code does not show is left out.
#[derive(Default)]
pub(crate) struct CollectionTypes(BTreeMap<String, TypeKind>);

/// As Terraform's docs call them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TypeKind {
    /// A list, a set or a map.
    Collection,
    /// A tuple or an object.
    Structural,
}

impl CollectionTypes {
    /// `variables` are those of one instance of the module.
    pub(super) fn of<'a>(module: Module<'a>, variables: &BTreeMap<Arc<str>, Constant>, value: &'a Expr<'a>) -> Self {
        let (mut types, mut pending) = (BTreeMap::new(), vec![(String::new(), value)]);
        let mut inference = Inference { module, variables, expressions_left: MAX_EXPRESSIONS };
        while let Some((path, part)) = pending.pop() {
            let Some(kind) = inference.kind_of(part, 0) else { continue };
            match &module.through_locals(part).kind {
                ExprKind::List(elements) => {
                    pending
                        .extend(elements.iter().zip(0..).map(|(element, index)| (format!("{path}[{index}]"), element)));
                }
                ExprKind::Object(object) => {
                    pending.extend(object.items.iter().map(|entry| (format!("{path}.{}", entry.name()), &entry.value)));
                }
                _ => {}
            }
            types.insert(path, kind);
        }
        Self(types)
    }

    /// In some place, one has a list or a map and the other a tuple or an object.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        self.0.iter().any(|(path, kind)| other.0.get(path).is_some_and(|other_kind| other_kind != kind))
    }

    /// The places that hold a list, a set or a map.
    pub(super) fn collections(&self) -> Vec<Constant> {
        let collections = self.0.iter().filter(|(_, kind)| **kind == TypeKind::Collection);
        collections.map(|(path, _)| Constant::String(path.as_str().into())).collect()
    }
}

struct Inference<'i, 'a> {
    module: Module<'a>,
    variables: &'i BTreeMap<Arc<str>, Constant>,
    expressions_left: usize,
}

impl<'a> Inference<'_, 'a> {
    /// `None` for a single value, and where the code does not show the type.
    fn kind_of(&mut self, expr: &'a Expr<'a>, depth: usize) -> Option<TypeKind> {
        self.expressions_left = self.expressions_left.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        let expr = self.module.through_locals(expr);
        match &expr.kind {
            ExprKind::List(_) | ExprKind::Object(_) | ExprKind::For(_) => Some(TypeKind::Structural),
            ExprKind::Conditional([_, yes, no]) => {
                // Two tuples of different lengths become a list, so only a collection in a branch decides.
                let mut branches = [yes, no].into_iter().filter_map(|branch| self.kind_of(branch, depth + 1));
                branches.find(|kind| *kind == TypeKind::Collection)
            }
            ExprKind::Call(call) if !call.expands => self.result_of(call.name, call.args, depth + 1),
            _ => self.of_variable(expr),
        }
    }

    fn result_of(&mut self, function: &str, args: &'a [Expr<'a>], depth: usize) -> Option<TypeKind> {
        match function {
            "tolist" | "tomap" | "toset" | "chunklist" | "compact" | "distinct" | "formatlist" | "range" | "sort"
            | "split" | "transpose" => Some(TypeKind::Collection),
            "flatten" => Some(TypeKind::Structural),
            "keys" | "nonsensitive" | "reverse" | "sensitive" | "slice" | "try" | "values" => {
                self.kind_of(args.first()?, depth)
            }
            "zipmap" => self.kind_of(args.get(1)?, depth),
            // One tuple or object among the arguments makes the result one.
            "concat" | "merge" => {
                let kinds: Vec<_> = args.iter().map(|arg| self.kind_of(arg, depth)).collect();
                if kinds.contains(&Some(TypeKind::Structural)) {
                    return Some(TypeKind::Structural);
                }
                kinds.iter().all(Option::is_some).then_some(TypeKind::Collection)
            }
            _ => None,
        }
    }

    fn of_variable(&self, read: &'a Expr<'a>) -> Option<TypeKind> {
        let declared = Variable::type_read_by(self.module, read)?;
        let reference = read.as_reference()?;
        let given = match (reference.target, reference.rest) {
            (Target::Variable(name), []) => self.variables.get(name),
            _ => None,
        };
        // With `any`, a value keeps the type that the caller gives it. What a call writes out is a tuple or an object.
        let own_type = match (&**declared, given) {
            (_, Some(Constant::Null)) => return None,
            (TypeConstraint::Any, Some(Constant::List(_) | Constant::Map(_))) => return Some(TypeKind::Structural),
            (TypeConstraint::Any, Some(Constant::Symbol(symbol))) => symbol.own_type.as_deref()?,
            (declared, _) => declared,
        };
        match own_type {
            TypeConstraint::List(_) | TypeConstraint::Set(_) | TypeConstraint::Map(_) => Some(TypeKind::Collection),
            TypeConstraint::Tuple(_) | TypeConstraint::Object(_) => Some(TypeKind::Structural),
            TypeConstraint::Any | TypeConstraint::String | TypeConstraint::Number | TypeConstraint::Bool => None,
        }
    }
}
