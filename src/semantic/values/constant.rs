//! A value that the code shows, in whole or in part.

use std::collections::BTreeMap;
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
    /// In order, and with no element unknown, as that one might equal another.
    Set(Arc<[Constant]>),
    /// A map or an object.
    Map(Arc<BTreeMap<Arc<str>, Constant>>),
}

impl Constant {
    pub(super) fn set_of(mut elements: Vec<Self>) -> Self {
        if !elements.iter().all(Self::is_known) {
            return Self::Unknown;
        }
        elements.sort();
        elements.dedup();
        Self::Set(elements.into())
    }

    /// No part of it is unknown.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown => false,
            Self::List(elements) => elements.iter().all(Self::is_known),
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
