//! The patterns for labels and values.

use wildmatch::WildMatch;

use crate::schema::provider_of_type;

/// Alternatives parted by `|`, in which `*` is any text and `?` any one character.
#[derive(Clone)]
pub(crate) struct Glob(Vec<Pattern>);

#[derive(Clone)]
enum Pattern {
    Exact(String),
    /// With the text before its first wildcard, which is quicker to compare.
    Wild(String, WildMatch),
}

impl Glob {
    pub fn new(text: &str) -> Self {
        let pattern = |part: &str| match part.split_once(['*', '?']) {
            Some((start, _)) => Pattern::Wild(start.to_owned(), WildMatch::new(part)),
            None => Pattern::Exact(part.to_owned()),
        };
        Self(text.split('|').map(pattern).collect())
    }

    /// Whether all that it matches is this provider, or one of its types.
    pub fn is_within(&self, provider: &str) -> bool {
        self.0.iter().all(|pattern| match pattern {
            Pattern::Exact(name) => provider_of_type(name) == provider,
            Pattern::Wild(start, _) => start.contains('_') && provider_of_type(start) == provider,
        })
    }

    /// The providers that its alternatives name, or whose types they start to spell.
    pub fn providers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|pattern| match pattern {
            Pattern::Exact(name) => Some(provider_of_type(name)),
            Pattern::Wild(start, _) => start.contains('_').then(|| provider_of_type(start)),
        })
    }

    /// Its alternatives, unless one of them holds a wildcard.
    pub fn exact_names(&self) -> Option<Vec<&str>> {
        self.0
            .iter()
            .map(|pattern| if let Pattern::Exact(name) = pattern { Some(name.as_str()) } else { None })
            .collect()
    }

    pub fn matches(&self, text: &str) -> bool {
        self.0.iter().any(|pattern| match pattern {
            Pattern::Exact(exact) => exact == text,
            Pattern::Wild(start, wild) => text.starts_with(start) && wild.matches(text),
        })
    }
}
