//! The dotted address of a value, such as `local.sites.*.size`, and the places that it leads to.

use std::str::FromStr;

use wildmatch::WildMatch;

use crate::module::File;
use crate::syntax::{Expr, ExprKind, Item, is_identifier};

/// The top-level blocks of a module. Any other first name is the type of a resource.
const KEYWORDS: [&str; 14] = [
    "action",
    "check",
    "data",
    "ephemeral",
    "import",
    "locals",
    "module",
    "moved",
    "output",
    "provider",
    "removed",
    "resource",
    "terraform",
    "variable",
];

#[derive(Clone, Debug)]
pub(crate) struct Address(Vec<Segment>);

#[derive(Clone, Debug)]
pub(super) enum Segment {
    Name(String),
    /// A name with `*` in it.
    Pattern(WildMatch),
    Index(usize),
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an address, such as local.sites.north, aws_instance.*.ami or module.dns.tags[\"a.b\"]")]
pub(crate) struct AddressError(String);

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let (mut segments, mut rest) = (Vec::new(), text);
        loop {
            let (segment, after) = Segment::first_of(rest).ok_or_else(|| AddressError(text.to_owned()))?;
            segments.push(segment);
            rest = match after.strip_prefix('.') {
                Some(rest) => rest,
                None if after.is_empty() => return Ok(Self(segments)),
                None if after.starts_with('[') => after,
                None => return Err(AddressError(text.to_owned())),
            };
        }
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let add = |start: String, segment: &Segment| match segment {
            Segment::Name(name) => joined(&start, name),
            Segment::Pattern(pattern) if start.is_empty() => pattern.to_string(),
            Segment::Pattern(pattern) => format!("{start}.{pattern}"),
            Segment::Index(index) => format!("{start}[{index}]"),
        };
        f.write_str(&self.0.iter().fold(String::new(), add))
    }
}

impl Segment {
    fn first_of(text: &str) -> Option<(Self, &str)> {
        if let Some(quoted) = text.strip_prefix("[\"") {
            return quoted.split_once("\"]").map(|(name, rest)| (Self::Name(name.to_owned()), rest));
        }
        if let Some(quoted) = text.strip_prefix('"') {
            return quoted.split_once('"').map(|(name, rest)| (Self::Name(name.to_owned()), rest));
        }
        if let Some(bracketed) = text.strip_prefix('[') {
            let (index, rest) = bracketed.split_once(']')?;
            let segment =
                if index == "*" { Self::Pattern(WildMatch::new("*")) } else { Self::Index(index.parse().ok()?) };
            return Some((segment, rest));
        }
        let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
        let segment =
            if name.contains('*') { Self::Pattern(WildMatch::new(name)) } else { Self::Name(name.to_owned()) };
        (!name.is_empty()).then_some((segment, rest))
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    fn matches(&self, name: &str) -> bool {
        match self {
            Self::Name(own) => own == name,
            Self::Pattern(pattern) => pattern.matches(name),
            Self::Index(_) => false,
        }
    }

    fn matches_index(&self, index: usize) -> bool {
        if let Self::Index(own) = self { *own == index } else { self.matches(&index.to_string()) }
    }
}

/// A block or a value that an address, or the start of one, leads to.
#[derive(Clone)]
pub(super) struct Stop<'a> {
    /// The address with no `*`.
    pub address: String,
    /// The argument or block, or the one that holds the list.
    pub item: &'a Item<'a>,
    pub value: &'a Expr<'a>,
    /// The blocks that hold the argument, outermost first, and then the argument. Entries of objects are not among them.
    pub path: Vec<&'a Item<'a>>,
}

impl Stop<'_> {
    pub fn is_block(&self) -> bool {
        self.item.is_block() && self.item.value.span == self.value.span
    }
}

#[derive(Default)]
pub(super) struct AddressMatches<'a, 's> {
    pub found: Vec<Stop<'a>>,
    /// Where the way ends early, with the segments that are left.
    pub dead_ends: Vec<(Stop<'a>, &'s [Segment])>,
    /// The addresses that were passed over, from which to suggest one.
    pub passed_over: Vec<String>,
}

impl Address {
    pub fn has_wildcard(&self) -> bool {
        self.0.iter().any(|segment| matches!(segment, Segment::Pattern(_)))
    }

    /// Its start has `*`, so it asks for resources of many types.
    pub(super) fn spans_types(&self) -> bool {
        let kind = self.0.iter().find(|segment| !matches!(segment.name(), Some("data" | "resource")));
        matches!(kind, Some(Segment::Pattern(_)))
    }

    pub(super) fn search<'a, 's>(&'s self, file: &'a File) -> AddressMatches<'a, 's> {
        let mut search = AddressMatches::default();
        let Some((first, rest)) = self.0.split_first() else { return search };
        for item in file.body().items {
            // A module's blocks go by the names that references give them.
            let (shown, segments) = match (item.name(), first.name()) {
                ("locals", Some("local")) => ("local", rest),
                ("variable", Some("var")) => ("var", rest),
                ("resource", name) if !name.is_some_and(|name| KEYWORDS.contains(&name)) => ("", &self.0[..]),
                (_, None) if file.kind.is_configuration() => continue,
                (name, _) if first.matches(name) => (name, rest),
                (name, _) => {
                    search.passed_over.push(match name {
                        "locals" => "local".to_owned(),
                        "variable" => "var".to_owned(),
                        _ => name.to_owned(),
                    });
                    continue;
                }
            };
            let stop = Stop { address: shown.to_owned(), item, value: &item.value, path: vec![item] };
            match item.value_of("alias").filter(|_| item.name() == "provider" && file.kind.is_configuration()) {
                Some(alias) => search.pass_alias(stop, alias, segments),
                None => search.pass_labels(stop, item.labels, segments),
            }
        }
        search
    }
}

impl<'a, 's> AddressMatches<'a, 's> {
    /// `provider.aws` names the default configuration, and `provider.aws.west` an alias, which is there to differ.
    /// A `*` in the provider's name takes all configurations.
    fn pass_alias(&mut self, mut stop: Stop<'a>, alias: &'a Expr<'a>, segments: &'s [Segment]) {
        let (labels, name) = (stop.item.labels, stop.item.label(0).unwrap_or_default());
        let alias = alias.word().unwrap_or_default();
        stop.address = joined(&joined(&stop.address, name), alias);
        match segments {
            [provider, second, rest @ ..] if provider.matches(name) && second.matches(alias) => {
                self.descend(stop, rest)
            }
            [Segment::Pattern(provider), rest @ ..] if provider.matches(name) && labels.len() == 1 => {
                self.descend(stop, rest)
            }
            [] => self.found.push(stop),
            _ => self.passed_over.push(stop.address),
        }
    }

    fn pass_labels(&mut self, mut stop: Stop<'a>, labels: &'a [Expr<'a>], segments: &'s [Segment]) {
        let mut fits = true;
        for (position, label) in labels.iter().enumerate() {
            let name = label.word().unwrap_or_default();
            stop.address = joined(&stop.address, name);
            fits &= segments.get(position).is_none_or(|segment| segment.matches(name));
        }
        match fits {
            true => self.descend(stop, segments.get(labels.len()..).unwrap_or_default()),
            false => self.passed_over.push(stop.address),
        }
    }

    fn descend(&mut self, stop: Stop<'a>, segments: &'s [Segment]) {
        let Some((segment, rest)) = segments.split_first() else { return self.found.push(stop) };
        let mut has_it = false;
        let collections = collections(stop.value);
        for (index, element) in collections.iter().filter_map(|collection| collection.as_list()).flatten().enumerate() {
            if segment.matches_index(index) {
                has_it = true;
                self.descend(
                    Stop { address: format!("{}[{index}]", stop.address), value: element, ..stop.clone() },
                    rest,
                );
            }
        }
        let items = || collections.iter().filter_map(|collection| collection.as_object()).flat_map(|body| body.items);
        let mut blocks_before = rustc_hash::FxHashMap::<&str, usize>::default();
        for item in items() {
            let name = item.generated_name();
            let mut inner = Stop { address: joined(&stop.address, name), item, value: &item.value, path: Vec::new() };
            if name.is_empty() || !segment.matches(name) {
                self.passed_over.push(inner.address);
                continue;
            }
            has_it = true;
            inner.path.clone_from(&stop.path);
            inner.path.extend(stop.is_block().then_some(item));
            if !item.is_block() {
                self.descend(inner, rest);
                continue;
            }
            // Like blocks are told apart by their number, as a reference does.
            let count = blocks_before.entry(name).or_default();
            let number = std::mem::replace(count, *count + 1);
            let rest = match rest {
                [Segment::Index(wanted), rest @ ..] if *wanted == number => rest,
                [Segment::Index(_), ..] => continue,
                _ => rest,
            };
            if item.is_dynamic() {
                (inner.item, inner.value) = (item.content(), &item.content().value);
                inner.path.push(item.content());
                self.descend(inner, rest);
            } else {
                self.pass_labels(inner, item.labels, rest);
            }
        }
        if !has_it {
            self.dead_ends.push((stop, segments));
        }
    }
}

/// The objects and lists that are written out in a value, and whose keys or elements it has.
pub(super) fn collections<'a>(value: &'a Expr<'a>) -> Vec<&'a Expr<'a>> {
    let value = value.unwrapped();
    match &value.kind {
        ExprKind::Object(_) | ExprKind::List(_) => vec![value],
        ExprKind::Call(call) if matches!(call.name, "merge" | "tomap" | "tolist" | "jsonencode" | "yamlencode") => {
            call.args.iter().flat_map(collections).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn joined(address: &str, name: &str) -> String {
    match address {
        "" => name.to_owned(),
        _ if is_identifier(name) => format!("{address}.{name}"),
        _ => format!("{address}[\"{name}\"]"),
    }
}

/// What an address leads to in one module.
pub(crate) struct Lookup<T> {
    pub places: Vec<T>,
    /// The addresses that came close.
    pub passed_over: Vec<String>,
}
