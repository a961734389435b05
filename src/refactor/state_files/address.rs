//! The address of an object in a state, or of a module or a resource that holds objects.

use std::fmt;
use std::sync::Arc;

use crate::module::Module;
use crate::rewrite::quote;
use crate::syntax::{self, Arena, Expr, StepKind, Target};

/// Such as `module.app["eu"].aws_instance.web[0]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ObjectAddress(pub(super) Vec<AddressPart>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum AddressPart {
    Call(Arc<str>),
    /// A type and a name.
    Resource(Arc<str>, Arc<str>),
    Data(Arc<str>, Arc<str>),
    Index(u64),
    Key(Arc<str>),
}

impl AddressPart {
    pub fn is_key(&self) -> bool {
        matches!(self, Self::Index(_) | Self::Key(_))
    }

    pub fn target(&self) -> Option<Target<'_>> {
        match self {
            Self::Call(name) => Some(Target::Module(name)),
            Self::Resource(kind, name) => Some(Target::Resource(kind, name)),
            Self::Data(kind, name) => Some(Target::Data(kind, name)),
            Self::Index(_) | Self::Key(_) => None,
        }
    }
}

impl ObjectAddress {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let arena = Arena::new();
        Self::of_expr(&syntax::parse_expression(&arena, text).ok()?)
    }

    /// `None` where a key is computed.
    pub(super) fn of_expr(expr: &Expr<'_>) -> Option<Self> {
        let (address, rest) = Self::start_of(expr)?;
        rest.is_none().then_some(address)
    }

    /// The address, and its last key if that is computed.
    pub(super) fn start_of<'e>(expr: &'e Expr<'e>) -> Option<(Self, Option<&'e Expr<'e>>)> {
        let (root, steps) = expr.as_traversal()?;
        let (mut parts, mut names) = (Vec::new(), vec![root]);
        for (position, step) in steps.iter().enumerate() {
            match &step.kind {
                StepKind::Attribute(name) => names.push(name),
                StepKind::DottedIndex(digits) => parts.push(AddressPart::Index(digits.parse().ok()?)),
                StepKind::Index(key) => match (key.as_string(), key.text.parse()) {
                    (Some(text), _) => parts.push(AddressPart::Key(text.into())),
                    (_, Ok(index)) => parts.push(AddressPart::Index(index)),
                    _ => return (position + 1 == steps.len()).then_some((Self(parts), Some(key))),
                },
                StepKind::DottedSplat | StepKind::Splat => return None,
            }
            parts.push(match names[..] {
                ["module", name] => AddressPart::Call(name.into()),
                ["data", kind, name] => AddressPart::Data(kind.into(), name.into()),
                ["resource", kind, name] => AddressPart::Resource(kind.into(), name.into()),
                [kind, name] if !matches!(kind, "data" | "resource") => AddressPart::Resource(kind.into(), name.into()),
                _ => continue,
            });
            names.clear();
        }
        names.is_empty().then_some((Self(parts), None))
    }

    pub fn of_target(target: Target<'_>) -> Self {
        Self::parse(&target.to_string()).unwrap_or_default()
    }

    pub fn starts_with(&self, start: &Self) -> bool {
        self.0.starts_with(&start.0)
    }

    pub fn is_data(&self) -> bool {
        self.0.iter().any(|part| matches!(part, AddressPart::Data(..)))
    }

    pub fn resource_type(&self) -> &str {
        let kind =
            self.0.iter().find_map(|part| if let AddressPart::Resource(kind, _) = part { Some(kind) } else { None });
        kind.map_or("", |kind| kind)
    }

    pub(super) fn ends_in_key(&self) -> bool {
        self.0.last().is_some_and(AddressPart::is_key)
    }

    /// The form for messages, and for `removed` blocks.
    pub(super) fn without_keys(&self) -> Self {
        Self(self.0.iter().filter(|part| !part.is_key()).cloned().collect())
    }

    /// Whether the configuration has this block. `None` inside a module that is not in the repository.
    pub(super) fn is_declared(&self, root: Module<'_>) -> Option<bool> {
        let mut module = Some(root);
        for target in self.0.iter().filter_map(AddressPart::target) {
            let Some(block) = module?.declaration(target) else { return Some(false) };
            module = module?.callee(block);
        }
        Some(true)
    }
}

impl fmt::Display for ObjectAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, part) in self.0.iter().enumerate() {
            match (part, part.target()) {
                (AddressPart::Index(index), _) => write!(f, "[{index}]")?,
                (AddressPart::Key(key), _) => write!(f, "[{}]", quote(key))?,
                (_, Some(target)) if position > 0 => write!(f, ".{target}")?,
                (_, Some(target)) => write!(f, "{target}")?,
                (_, None) => {}
            }
        }
        Ok(())
    }
}
