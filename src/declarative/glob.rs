//! The patterns for labels and values.

use wildmatch::WildMatch;

use crate::schema::provider_of_type;

/// Alternatives parted by `|`, in which `*` is any text and `?` any one character.
#[derive(Clone)]
pub(crate) struct Glob(Vec<Alternative>);

#[derive(Clone)]
enum Alternative {
    Exact(String),
    /// With the text before its first wildcard and after its last, which is quicker to compare.
    Wild {
        start: String,
        end: String,
        whole: WildMatch,
    },
}

impl Glob {
    pub fn new(text: &str) -> Self {
        let pattern = |part: &str| match part.split_once(['*', '?']) {
            Some((start, rest)) => {
                let end = rest.rsplit(['*', '?']).next().unwrap_or_default();
                Alternative::Wild { start: start.to_owned(), end: end.to_owned(), whole: WildMatch::new(part) }
            }
            None => Alternative::Exact(part.to_owned()),
        };
        Self(text.split('|').map(pattern).collect())
    }

    /// Whether all that it matches is this provider, or one of its types.
    pub fn is_within(&self, provider: &str) -> bool {
        self.0.iter().all(|pattern| match pattern {
            Alternative::Exact(name) => provider_of_type(name) == provider,
            Alternative::Wild { start, .. } => start.contains('_') && provider_of_type(start) == provider,
        })
    }

    /// The providers that its alternatives name, or whose types they start to spell.
    pub fn providers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|pattern| match pattern {
            Alternative::Exact(name) => Some(provider_of_type(name)),
            Alternative::Wild { start, .. } => start.contains('_').then(|| provider_of_type(start)),
        })
    }

    /// Its alternatives that hold no wildcard.
    pub fn exact_names(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|pattern| if let Alternative::Exact(name) = pattern { Some(name.as_str()) } else { None })
    }

    /// Its other alternatives, each with the text before its first wildcard.
    pub fn wildcard_alternatives(&self) -> impl Iterator<Item = (&str, Self)> {
        self.0.iter().filter_map(|pattern| match pattern {
            Alternative::Exact(_) => None,
            Alternative::Wild { start, .. } => Some((start.as_str(), Self(vec![pattern.clone()]))),
        })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.0.iter().any(|pattern| match pattern {
            Alternative::Exact(exact) => exact == text,
            Alternative::Wild { start, end, whole } => {
                // Types share their provider's name, so they are compared from the other end.
                let has_start = text.get(..start.len()).is_some_and(|own| own.bytes().rev().eq(start.bytes().rev()));
                has_start && text.ends_with(end) && whole.matches(text)
            }
        })
    }
}
