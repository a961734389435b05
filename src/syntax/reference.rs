//! What an expression such as `aws_vpc.main.id` refers to.

use std::hash::{Hash, Hasher};

use super::{Expr, ExprKind, Step, StepKind, Traversal};

/// Something that a module declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target<'a> {
    Variable(&'a str),
    Local(&'a str),
    Output(&'a str),
    Module(&'a str),
    /// A type and a name.
    Resource(&'a str, &'a str),
    /// A type and a name.
    Data(&'a str, &'a str),
    /// A type and a name.
    Ephemeral(&'a str, &'a str),
    /// A type and a name.
    Action(&'a str, &'a str),
}

impl<'a> Target<'a> {
    /// Reads an address as a person types it.
    pub fn parse(address: &'a str) -> Option<Self> {
        let names: Vec<&str> = address.split('.').collect();
        if !names.iter().all(|name| super::is_identifier(name)) {
            return None;
        }
        Some(match names[..] {
            ["var" | "variable", name] => Self::Variable(name),
            ["local" | "locals", name] => Self::Local(name),
            ["output", name] => Self::Output(name),
            ["module", name] => Self::Module(name),
            ["data", kind, name] => Self::Data(kind, name),
            ["ephemeral", kind, name] => Self::Ephemeral(kind, name),
            ["action", kind, name] => Self::Action(kind, name),
            ["resource", kind, name] | [kind, name] => Self::Resource(kind, name),
            _ => return None,
        })
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Variable(name) | Self::Local(name) | Self::Output(name) | Self::Module(name) => name,
            Self::Resource(_, name) | Self::Data(_, name) | Self::Ephemeral(_, name) | Self::Action(_, name) => name,
        }
    }

    /// The state holds objects at this address, which are destroyed unless they follow it.
    pub fn has_state(self) -> bool {
        matches!(self, Self::Resource(..) | Self::Module(_))
    }

    /// The new name that a person means, who may give it as a whole address too.
    pub fn name_in(self, typed: &'a str) -> &'a str {
        Self::parse(typed).filter(|new| new.with_name("") == self.with_name("")).map_or(typed, Self::name)
    }

    pub fn with_name(self, name: &'a str) -> Self {
        match self {
            Self::Variable(_) => Self::Variable(name),
            Self::Local(_) => Self::Local(name),
            Self::Output(_) => Self::Output(name),
            Self::Module(_) => Self::Module(name),
            Self::Resource(kind, _) => Self::Resource(kind, name),
            Self::Data(kind, _) => Self::Data(kind, name),
            Self::Ephemeral(kind, _) => Self::Ephemeral(kind, name),
            Self::Action(kind, _) => Self::Action(kind, name),
        }
    }
}

/// Indexes hash every address in a module. Types are long, and their length and last letter tell most of them apart.
impl Hash for Target<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let kind = match self {
            Self::Variable(_) => 0,
            Self::Local(_) => 1,
            Self::Output(_) => 2,
            Self::Module(_) => 3,
            Self::Resource(kind, _) | Self::Data(kind, _) | Self::Ephemeral(kind, _) | Self::Action(kind, _) => {
                kind.len() << 8 | usize::from(kind.bytes().next_back().unwrap_or_default())
            }
        };
        state.write(self.name().as_bytes());
        state.write_usize(kind);
    }
}

impl std::fmt::Display for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Variable(name) => write!(f, "var.{name}"),
            Self::Local(name) => write!(f, "local.{name}"),
            Self::Output(name) => write!(f, "output.{name}"),
            Self::Module(name) => write!(f, "module.{name}"),
            Self::Resource(kind, name) => write!(f, "{kind}.{name}"),
            Self::Data(kind, name) => write!(f, "data.{kind}.{name}"),
            Self::Ephemeral(kind, name) => write!(f, "ephemeral.{kind}.{name}"),
            Self::Action(kind, name) => write!(f, "action.{kind}.{name}"),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub expr: &'a Expr<'a>,
    pub target: Target<'a>,
    /// The `.name` that ends the target's address.
    pub name: &'a Step<'a>,
    /// What follows the address.
    pub rest: &'a [Step<'a>],
}

impl<'a> Reference<'a> {
    /// The index or splat that picks instances, if any, and the steps after it.
    pub fn split_instance(&self) -> (Option<&'a Step<'a>>, &'a [Step<'a>]) {
        match self.rest.split_first() {
            Some((first, rest)) if first.attribute().is_none() => (Some(first), rest),
            _ => (None, self.rest),
        }
    }

    /// `aws_instance.web.count`, which in 0.11 was the number of instances.
    pub fn is_count(&self) -> bool {
        matches!(self.target, Target::Resource(..) | Target::Data(..))
            && matches!(self.rest, [only] if only.attribute() == Some("count"))
    }

    /// The first attribute, past any index or splat.
    pub fn attribute(&self) -> Option<&'a Step<'a>> {
        self.split_instance().1.first().filter(|step| step.attribute().is_some())
    }
}

impl<'a> Expr<'a> {
    /// The first name of `name.step…`, and its steps.
    pub fn as_traversal(&'a self) -> Option<(&'a str, &'a [Step<'a>])> {
        match &self.kind {
            ExprKind::Access(base, steps) if matches!(base.kind, ExprKind::Name) => Some((base.text, steps)),
            _ => None,
        }
    }

    /// Whether this is just `root.name`, such as `count.index`.
    pub fn is_path(&self, root: &str, name: &str) -> bool {
        matches!(self.as_traversal(), Some((first, [step])) if first == root && step.attribute() == Some(name))
            && !self.is_bound()
    }

    /// It is, or starts with, a name that a loop or a `dynamic` block binds.
    pub fn is_bound(&self) -> bool {
        let root = if let ExprKind::Access(base, _) = &self.kind { base } else { self };
        root.marks.is_bound()
    }

    /// What this refers to, which the module may or may not declare. A loop's variable is no reference.
    #[inline]
    pub fn as_reference(&'a self) -> Option<Reference<'a>> {
        let ExprKind::Access(root @ Expr { kind: ExprKind::Name, .. }, steps) = self.kind else { return None };
        let (target, last) = Traversal { root, steps }.address()?;
        Some(Reference { expr: self, target, name: &steps[last], rest: &steps[last + 1..] })
    }
}

impl<'a> Traversal<'a> {
    /// What it refers to, if it is a reference.
    pub fn target(self) -> Option<Target<'a>> {
        self.address().map(|(target, _)| target)
    }

    /// The target, and the position of the step that ends its address.
    #[inline(always)]
    fn address(self) -> Option<(Target<'a>, usize)> {
        if self.root.marks.is_bound() {
            return None;
        }
        let name = |index: usize| match self.steps.get(index)?.kind {
            StepKind::Attribute(name) | StepKind::DottedIndex(name) => Some(name),
            _ => None,
        };
        Some(match self.root.text {
            "var" => (Target::Variable(name(0)?), 0),
            "local" => (Target::Local(name(0)?), 0),
            // Only a test can refer to an output of its own module.
            "output" => (Target::Output(name(0)?), 0),
            "module" => (Target::Module(name(0)?), 0),
            "data" => (Target::Data(name(0)?, name(1)?), 1),
            "ephemeral" => (Target::Ephemeral(name(0)?, name(1)?), 1),
            "action" => (Target::Action(name(0)?, name(1)?), 1),
            "resource" => (Target::Resource(name(0)?, name(1)?), 1),
            "count" | "each" | "path" | "self" | "terraform" => return None,
            root => (Target::Resource(root, name(0)?), 0),
        })
    }
}
