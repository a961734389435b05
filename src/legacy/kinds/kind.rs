//! What a value may be. A kind only ever grows, so inference ends even on a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::schema::{Shape, Type};
use crate::text::Span;

/// Collections nested deeper than this are not looked into.
pub(super) const MAX_DEPTH: u8 = 5;

bitflags::bitflags! {
    /// The scalars that a value may be in modern Terraform, told apart wherever 0.11, which
    /// held them all as strings, treated them differently.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Scalars: u16 {
        /// A string that is neither a number nor a bool.
        const WORD = 1;
        /// A string that spells a number.
        const DIGITS = 1 << 1;
        /// `"true"` or `"false"`.
        const BOOL_TEXT = 1 << 2;
        const INTEGER = 1 << 3;
        const FRACTION = 1 << 4;
        /// A computed bool, which 0.11 spelled `"true"` or `"false"`.
        const BOOL = 1 << 5;
        /// A bare `true` or `false`, which 0.11 spelled `"1"` or `"0"`.
        const FLAG = 1 << 6;

        /// The rest qualify those above, and are set only where the code shows such a value.
        const EMPTY = 1 << 7;
        const NEGATIVE = 1 << 8;
        /// `"True"`, which only 0.11 took for a bool.
        const CAPITALIZED_BOOL = 1 << 9;
        /// `"010"` or `"0x10"`, which 0.11 read as octal or hex.
        const OTHER_BASE = 1 << 10;
        const NON_ASCII = 1 << 11;
        /// `"t"` or `"F"`, which only 0.11 took for a bool.
        const LETTER_BOOL = 1 << 12;
        /// Text with `<`, `>` or `&`, which JSON escapes.
        const MARKUP = 1 << 13;
        /// A number of a million or more.
        const MILLIONS = 1 << 14;

        const TEXT = Self::WORD.bits() | Self::DIGITS.bits() | Self::BOOL_TEXT.bits();
        const NUMBER = Self::INTEGER.bits() | Self::FRACTION.bits();
        const ANY = Self::TEXT.bits() | Self::NUMBER.bits() | Self::BOOL.bits() | Self::FLAG.bits();
    }
}

impl Scalars {
    pub fn of_text(text: &str) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_number = digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok();
        let mut scalars = match text {
            "" => Self::WORD | Self::EMPTY,
            "true" | "false" => Self::BOOL_TEXT,
            "True" | "TRUE" | "False" | "FALSE" => Self::WORD | Self::CAPITALIZED_BOOL,
            "t" | "T" | "f" | "F" => Self::WORD | Self::LETTER_BOOL,
            _ if is_number && digits.len() < text.len() => Self::DIGITS | Self::NEGATIVE,
            _ if is_number => Self::DIGITS,
            _ => Self::WORD,
        };
        let is_octal = is_number && digits.starts_with('0') && digits.len() > 1 && !digits.contains('.');
        scalars.set(Self::OTHER_BASE, is_octal || digits.starts_with("0x"));
        scalars.set(Self::MILLIONS, is_number && digits.parse().is_ok_and(|number: f64| number >= 1e6));
        scalars | Self::of_characters(text)
    }

    /// What the characters of a text, or of a part of it, tell.
    pub fn of_characters(text: &str) -> Self {
        let mut scalars = Self::empty();
        scalars.set(Self::NON_ASCII, !text.is_ascii());
        scalars.set(Self::MARKUP, memchr::memchr3(b'<', b'>', b'&', text.as_bytes()).is_some());
        scalars
    }

    pub fn of_number(number: f64) -> Self {
        let mut scalars = if number.fract() == 0.0 { Self::INTEGER } else { Self::FRACTION };
        scalars.set(Self::MILLIONS, number >= 1e6);
        scalars
    }

    /// Some scalar is possible, and each possible one is among `allowed`.
    pub fn are_only(self, allowed: Self) -> bool {
        self.intersects(Self::ANY) && allowed.contains(self & Self::ANY)
    }

    /// What these are once modern Terraform has made strings of them. A flag stays a flag,
    /// as its text is still not what 0.11 had.
    pub fn as_text(self) -> Self {
        let mut text = self - Self::NUMBER - Self::BOOL;
        text.set(Self::DIGITS, self.intersects(Self::NUMBER | Self::DIGITS));
        text.set(Self::BOOL_TEXT, self.intersects(Self::BOOL | Self::FLAG | Self::BOOL_TEXT));
        text
    }
}

/// The default kind is that of no value at all, such as the elements of `[]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Kind {
    pub scalars: Scalars,
    /// The bare bools that this value may come from.
    flags: Option<Arc<BTreeSet<Span>>>,
    /// The elements, where it may be a list or a set.
    pub list: Option<Arc<Kind>>,
    pub is_set: bool,
    /// It is a set, or a list that was made from one.
    pub has_set_order: bool,
    pub map: Option<Arc<Entries>>,
    /// It may be anything else too.
    pub is_opaque: bool,
    depth: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entries {
    pub named: BTreeMap<String, Kind>,
    /// The values under keys that are not known.
    pub other: Kind,
}

impl From<Scalars> for Kind {
    fn from(scalars: Scalars) -> Self {
        Self { scalars, ..Self::default() }
    }
}

impl FromIterator<Kind> for Kind {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::default(), |all, kind| all.or(&kind))
    }
}

impl Kind {
    pub fn opaque() -> Self {
        Self { is_opaque: true, ..Self::default() }
    }

    pub fn flag(literal: Span) -> Self {
        Self { flags: Some(Arc::new(BTreeSet::from([literal]))), ..Scalars::FLAG.into() }
    }

    pub fn list_of(element: Self) -> Self {
        let element = element.capped();
        Self { depth: element.depth + 1, list: Some(Arc::new(element)), ..Self::default() }
    }

    pub fn set_of(element: Self) -> Self {
        Self { is_set: true, has_set_order: true, ..Self::list_of(element) }
    }

    /// This list, whose elements stand in the order that they had in `source`.
    #[must_use]
    pub fn in_order_of(self, source: &Self) -> Self {
        Self { has_set_order: self.has_set_order || source.has_set_order, ..self }
    }

    pub fn map_of(value: Self) -> Self {
        Self::object([(None, value)])
    }

    /// A map with these keys, of which some may not be known.
    pub fn object(entries: impl IntoIterator<Item = (Option<String>, Self)>) -> Self {
        let (mut map, mut depth) = (Entries::default(), 0);
        for (key, value) in entries {
            let value = value.capped();
            depth = depth.max(value.depth);
            let slot = match key {
                Some(key) => map.named.entry(key).or_default(),
                None => &mut map.other,
            };
            slot.add(&value);
        }
        Self { depth: depth + 1, map: Some(Arc::new(map)), ..Self::default() }
    }

    pub fn of_type(value: Type) -> Self {
        Self::of_type_within(value, MAX_DEPTH)
    }

    fn of_type_within(value: Type, levels: u8) -> Self {
        let inner = |inner| levels.checked_sub(1).map_or_else(Self::opaque, |left| Self::of_type_within(inner, left));
        match value.shape() {
            Shape::String => Scalars::TEXT.into(),
            Shape::Number => Scalars::INTEGER.into(),
            Shape::Bool => Scalars::BOOL.into(),
            Shape::Any => Self::opaque(),
            Shape::List(element) => Self::list_of(inner(element)),
            Shape::Set(element) => Self::set_of(inner(element)),
            Shape::Map(value) => Self::map_of(inner(value)),
            Shape::Object(block) => {
                Self::object(block.members().map(|member| (Some(member.name.to_owned()), inner(member.value))))
            }
        }
    }

    fn capped(self) -> Self {
        if self.depth < MAX_DEPTH { self } else { Self::opaque() }
    }

    #[must_use]
    pub fn or(mut self, other: &Self) -> Self {
        self.add(other);
        self
    }

    fn add(&mut self, other: &Self) {
        fn merge<T: Clone>(own: &mut Option<Arc<T>>, other: Option<&Arc<T>>, add: impl FnOnce(&mut T, &T)) {
            match (own.as_mut(), other) {
                (Some(own), Some(other)) if !Arc::ptr_eq(own, other) => add(Arc::make_mut(own), other),
                (None, _) => *own = other.cloned(),
                _ => {}
            }
        }
        self.scalars |= other.scalars;
        self.is_set |= other.is_set;
        self.has_set_order |= other.has_set_order;
        self.is_opaque |= other.is_opaque;
        self.depth = self.depth.max(other.depth);
        merge(&mut self.flags, other.flags.as_ref(), |own, other| own.extend(other));
        merge(&mut self.list, other.list.as_ref(), Self::add);
        merge(&mut self.map, other.map.as_ref(), |own, other| {
            own.other.add(&other.other);
            for (key, value) in &other.named {
                match own.named.get_mut(key) {
                    Some(known) => known.add(value),
                    None => drop(own.named.insert(key.clone(), value.clone())),
                }
            }
        });
    }

    pub fn flags(&self) -> impl Iterator<Item = Span> {
        self.flags.iter().flat_map(|flags| flags.iter().copied())
    }

    pub fn is_collection(&self) -> bool {
        self.list.is_some() || self.map.is_some()
    }

    /// Nothing is known, or no value was seen.
    pub fn is_unknown(&self) -> bool {
        self.is_opaque || *self == Self::default()
    }

    pub fn is_only_list(&self) -> bool {
        self.list.is_some() && self.map.is_none() && !self.is_opaque && !self.scalars.intersects(Scalars::ANY)
    }

    /// The elements of a list, and the values of a map.
    pub fn element(&self) -> Self {
        let values = self.map.iter().flat_map(|map| map.named.values().chain([&map.other]));
        let own = Self { is_opaque: self.is_opaque, ..Self::default() };
        self.list.as_deref().into_iter().chain(values).fold(own, Self::or)
    }

    /// The value under one key of a map.
    pub fn entry(&self, key: &str) -> Self {
        let values = self.map.iter().flat_map(|map| map.named.get(key).into_iter().chain([&map.other]));
        values.fold(Self { is_opaque: self.is_opaque, ..Self::default() }, Self::or)
    }

    /// The same kind, where it cannot be a list.
    pub fn without_list(&self) -> Self {
        Self { list: None, is_set: false, has_set_order: false, ..self.clone() }
    }

    /// The same kind, where it must be a map.
    pub fn into_map(self) -> Self {
        let unknown = Self::map_of(Self { is_opaque: self.is_opaque, ..Self::default() });
        unknown.or(&Self { map: self.map, depth: self.depth, ..Self::default() })
    }

    /// The same kind, where it cannot be a collection.
    pub fn scalar(&self) -> Self {
        let scalars = if self.is_opaque { self.scalars | Scalars::TEXT } else { self.scalars };
        Self { scalars, flags: self.flags.clone(), ..Self::default() }
    }

    /// Every scalar in the value, at any depth.
    pub fn leaves(&self) -> Self {
        let own = Self { list: None, map: None, is_set: false, has_set_order: false, depth: 0, ..self.clone() };
        if self.is_collection() { own.or(&self.element().leaves()) } else { own }
    }

    /// The same shape, with each scalar changed.
    pub fn map_scalars(&self, change: &impl Fn(Scalars) -> Scalars) -> Self {
        let entries = |map: &Arc<Entries>| Entries {
            named: map.named.iter().map(|(key, value)| (key.clone(), value.map_scalars(change))).collect(),
            other: map.other.map_scalars(change),
        };
        Self {
            scalars: change(self.scalars),
            list: self.list.as_ref().map(|element| Arc::new(element.map_scalars(change))),
            map: self.map.as_ref().map(|map| Arc::new(entries(map))),
            ..self.clone()
        }
    }
}
