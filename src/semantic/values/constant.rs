//! A value that the code shows, in whole or in part.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Constant {
    /// Only Terraform can tell, or the value is secret. A collection may be known while some of its elements are not.
    Unknown,
    Null,
    Bool(bool),
    /// Fractions count as unknown, since Terraform computes them more exactly than a float does.
    Number(i64),
    String(Arc<str>),
    /// A list or a tuple.
    List(Arc<[Constant]>),
    /// In order, and with no element unknown, as that one might equal another. Symbols are taken to differ.
    Set(Arc<[Constant]>),
    /// A map or an object.
    Map(Arc<BTreeMap<Arc<str>, Constant>>),
    /// Only in the values of one instance of a module, where it takes the place of `Unknown`.
    Symbol(Symbol),
    /// Only in the values of one instance of a module: Terraform would fail here, unless a `try` is round it.
    Error,
}

/// A value that is not known, and is the same as another that was computed in the same way from the same things.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    id: u64,
    pub presence: Presence,
    /// The type that it was converted to, if that can drop, add or sort its parts.
    pub constraint: Option<Arc<TypeConstraint>>,
    /// The type that the code gives the value, where it shows one. `Any` is a value that may be of any type.
    pub own_type: Option<Arc<TypeConstraint>>,
    /// The value that it encodes, such as the argument of `jsonencode`. That shows where two symbols differ.
    pub made_of: Option<Arc<Constant>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// It is a resource, a data source or a call, so each of its attributes can be read.
    Object,
    /// It is neither null nor empty, like the id of a resource.
    Sure,
    MayBeNull,
    /// Computing it may fail, like reading a key of a map that is not known.
    MayFail,
    /// Computing it may fail, and if it does not, it is sure.
    SureUnlessFailing,
}

impl Presence {
    pub fn may_fail(self) -> bool {
        matches!(self, Self::MayFail | Self::SureUnlessFailing)
    }

    /// What is left to doubt once it is known not to have failed.
    pub fn settled(self) -> Self {
        match self {
            Self::SureUnlessFailing => Self::Sure,
            Self::MayFail => Self::MayBeNull,
            _ => self,
        }
    }

    pub fn is_sure(self) -> bool {
        matches!(self, Self::Object | Self::Sure)
    }
}

/// The operations that convert a value, or the elements of one, to a string, a number or a bool.
pub(super) const SCALAR_CONVERSIONS: [&str; 3] = ["as string", "as number", "as bool"];

/// The type constraint of a variable.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum TypeConstraint {
    Any,
    String,
    Number,
    Bool,
    List(Arc<TypeConstraint>),
    Set(Arc<TypeConstraint>),
    Map(Arc<TypeConstraint>),
    Tuple(Vec<Arc<TypeConstraint>>),
    Object(BTreeMap<Arc<str>, Attribute>),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Attribute {
    pub constraint: Arc<TypeConstraint>,
    /// An attribute with no default is required. That of a plain `optional(TYPE)` is null.
    pub default: Option<Constant>,
}

impl Symbol {
    /// `origin` is all that the value depends on.
    pub fn new(origin: impl Hash, presence: Presence) -> Self {
        let mut hasher = DefaultHasher::new();
        origin.hash(&mut hasher);
        Self { id: hasher.finish(), presence, constraint: None, own_type: None, made_of: None }
    }

    /// The value before a type converted it, which has the same keys and is null in the same cases.
    pub fn unconverted(&self) -> Self {
        Self { constraint: None, ..self.clone() }
    }

    /// What it is made of, if this operation has made it of just that.
    pub(super) fn made_by(&self, operation: &str) -> Option<&Constant> {
        self.made_of.as_deref().filter(|source| Self::made(operation, source, self.presence) == *self)
    }

    pub(super) fn made(operation: &str, source: &Constant, presence: Presence) -> Self {
        Self { made_of: Some(Arc::new(source.clone())), ..Self::new((operation, source), presence) }
    }

    /// The value before a type made strings, numbers or bools of it, as a provider would do anyway.
    pub fn before_scalar_conversion(&self) -> Option<&Constant> {
        SCALAR_CONVERSIONS.iter().find_map(|operation| self.made_by(operation))
    }

    /// A number that is the same for equal symbols.
    pub fn fingerprint(&self) -> u64 {
        self.id
    }

    fn identity(&self) -> (u64, Option<&TypeConstraint>) {
        (self.id, self.constraint.as_deref())
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Symbol {}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl Constant {
    pub fn symbol(origin: impl Hash, presence: Presence) -> Self {
        Self::Symbol(Symbol::new(origin, presence))
    }

    pub fn map_of<Key: Into<Arc<str>>>(entries: impl IntoIterator<Item = (Key, Self)>) -> Self {
        Self::Map(Arc::new(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    /// Says that a symbol is of this type.
    pub fn of_type(self, own_type: Arc<TypeConstraint>) -> Self {
        match self {
            Self::Symbol(symbol) => Self::Symbol(Symbol { own_type: Some(own_type), ..symbol }),
            value => value,
        }
    }

    /// Takes each part that is not known, and has no type of its own, to be of the type that `constraint` gives it.
    pub fn assuming_type(&self, constraint: &Arc<TypeConstraint>) -> Self {
        let part_of = |key: &str| match &**constraint {
            TypeConstraint::List(element) | TypeConstraint::Set(element) | TypeConstraint::Map(element) => {
                Some(element)
            }
            TypeConstraint::Object(attributes) => attributes.get(key).map(|attribute| &attribute.constraint),
            _ => None,
        };
        let typed = |key: &str, part: &Self| {
            part_of(key).map_or_else(|| part.clone(), |constraint| part.assuming_type(constraint))
        };
        match self {
            Self::Symbol(symbol) if symbol.own_type.is_none() && **constraint != TypeConstraint::Any => {
                self.clone().of_type(constraint.clone())
            }
            Self::List(elements) => Self::List(elements.iter().map(|element| typed("", element)).collect()),
            Self::Map(entries) => Self::map_of(entries.iter().map(|(key, part)| (key.clone(), typed(key, part)))),
            _ => self.clone(),
        }
    }

    /// The same value, once it is known that no part of it has failed.
    pub fn settled(self) -> Self {
        match self {
            Self::Symbol(symbol) => Self::Symbol(Symbol { presence: symbol.presence.settled(), ..symbol }),
            Self::List(ref elements) if !self.is_known() => {
                Self::List(elements.iter().cloned().map(Self::settled).collect())
            }
            Self::Map(ref entries) if !self.is_known() => {
                Self::map_of(entries.iter().map(|(key, part)| (key.clone(), part.clone().settled())))
            }
            value => value,
        }
    }

    /// A part of it could not be worked out, not even as a symbol. It then equals nothing.
    pub fn has_gaps(&self) -> bool {
        match self {
            Self::Unknown | Self::Error => true,
            Self::List(elements) => elements.iter().any(Self::has_gaps),
            Self::Map(entries) => entries.values().any(Self::has_gaps),
            _ => false,
        }
    }

    pub(super) fn set_of(mut elements: Vec<Self>) -> Self {
        if elements.iter().any(Self::has_gaps) {
            return Self::Unknown;
        }
        elements.sort();
        elements.dedup();
        Self::Set(elements.into())
    }

    /// No part of it is unknown.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown | Self::Symbol(_) | Self::Error => false,
            Self::List(elements) | Self::Set(elements) => elements.iter().all(Self::is_known),
            Self::Map(entries) => entries.values().all(Self::is_known),
            _ => true,
        }
    }

    /// The string that Terraform converts it to.
    pub fn to_text(&self) -> Option<Arc<str>> {
        match self {
            Self::String(text) => Some(text.clone()),
            Self::Number(number) => Some(number.to_string().into()),
            Self::Bool(flag) => Some(flag.to_string().into()),
            _ => None,
        }
    }

    pub fn to_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::String(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn to_number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::String(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The elements of a list or a set.
    pub fn elements(&self) -> Option<&[Self]> {
        match self {
            Self::List(elements) | Self::Set(elements) => Some(elements),
            _ => None,
        }
    }

    /// What `self[key]` gives. `None` where that fails, or cannot be told.
    pub fn get(&self, key: &Self) -> Option<&Self> {
        match self {
            Self::List(elements) => elements.get(usize::try_from(key.to_number()?).ok()?),
            Self::Map(entries) => entries.get(&key.to_text()?),
            _ => None,
        }
    }

    /// How much work it takes to copy it, or to compare it with another. Counting stops past `limit`.
    pub(super) fn size(&self, limit: usize) -> usize {
        let mut size = 0;
        let mut pending = vec![self];
        while let Some(part) = pending.pop()
            && size <= limit
        {
            size += 1;
            match part {
                Self::String(text) => size += text.len() / 16,
                Self::List(elements) | Self::Set(elements) => pending.extend(elements.iter()),
                Self::Map(entries) => pending.extend(entries.values()),
                _ => {}
            }
        }
        size
    }
}
