//! The release that a bump leads to, and what it makes of a git tag.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::module::Version;

/// `1.8.0`, `v2.0.0-rc.1`, or the tag `network/v1.8.0`.
#[derive(Clone, Debug)]
pub(crate) struct Release {
    /// What a tag has before the version, in a repository that releases several things.
    series: String,
    pub(super) version: Version,
    /// The numbers, as they were written.
    numbers: String,
    /// `-rc.1` or `+build`, as it was written.
    pub(super) suffix: String,
    /// What a call that is pinned to a commit gets.
    pub(super) commit: Option<Commit>,
}

#[derive(Clone, Debug)]
pub(super) struct Commit {
    pub hash: String,
    /// The tag that names it, where that is known.
    pub tag: Option<String>,
}

/// Whether a git `ref` is the hash of a commit, whole or shortened.
pub(crate) fn is_commit(text: &str) -> bool {
    (7..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a version, such as 3.2.0 or v1.8.0")]
pub(crate) struct ReleaseError(String);

/// Why a constraint or a tag is left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kept {
    /// It asks for this release or a later one already.
    HighEnough,
    /// The tag is one of something else in the same repository.
    OtherSeries,
    Unclear(&'static str),
}

impl FromStr for Release {
    type Err = ReleaseError;

    fn from_str(text: &str) -> Result<Self, ReleaseError> {
        let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "./-_+".contains(c));
        let starts =
            text.char_indices().map(|(at, _)| at).filter(|&at| at == 0 || text[..at].ends_with(['/', '-', '_']));
        let read = |start: usize| {
            let rest = text[start..].trim_start_matches('v');
            let (numbers, suffix) = rest.split_at(rest.find(['-', '+']).unwrap_or(rest.len()));
            // Digits alone may be a commit, or the end of a branch's name.
            let is_version = numbers.contains('.') || text[start..].starts_with('v');
            let version = numbers.parse().ok()?;
            is_version.then(|| Self {
                series: text[..start].into(),
                version,
                numbers: numbers.into(),
                suffix: suffix.into(),
                commit: None,
            })
        };
        { starts }
            .find_map(read)
            .filter(|release| is_plain && !release.suffix.contains('/'))
            .ok_or_else(|| ReleaseError(text.to_owned()))
    }
}

impl From<Version> for Release {
    fn from(version: Version) -> Self {
        Self { series: String::new(), version, numbers: version.to_string(), suffix: String::new(), commit: None }
    }
}

impl std::fmt::Display for Release {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.numbers, self.suffix)
    }
}

impl Release {
    /// Reads a version, a tag, or the whole hash of a commit.
    pub fn or_commit(text: &str) -> Result<Self, ReleaseError> {
        if !(is_commit(text) && matches!(text.len(), 40 | 64)) {
            return text.parse();
        }
        let commit = Some(Commit { hash: text.to_owned(), tag: None });
        Ok(Self { numbers: text.to_owned(), commit, ..Self::from(Version::default()) })
    }

    /// The same release, for the calls that are pinned to a commit.
    pub fn at_commit(&self, hash: &str, tag: &str) -> Self {
        Self { commit: Some(Commit { hash: hash.to_owned(), tag: Some(tag.to_owned()) }), ..self.clone() }
    }

    /// A bare version is one of the same thing as `other`, in a repository that releases several.
    pub fn in_series_of(&self, other: &Self) -> Self {
        Self { series: if self.series.is_empty() { other.series.clone() } else { self.series.clone() }, ..self.clone() }
    }

    /// It is `other`, or a later release of the same thing.
    pub fn includes(&self, other: &Self) -> bool {
        self.series == other.series && self.compare(other).is_ge()
    }

    pub fn is_commit(&self) -> bool {
        self.commit.is_some()
    }

    /// Its tag is one of these, the more usual first.
    pub fn tags(&self) -> [String; 2] {
        [format!("{}v{self}", self.series), format!("{}{self}", self.series)]
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        // A pre-release comes before its release. Its parts compare as numbers where they are numbers.
        fn rank(release: &Release) -> impl Ord {
            let parts =
                release.suffix.split('+').next().unwrap_or_default().split(['.', '-']).filter(|word| !word.is_empty());
            let parts = parts.map(|part| {
                let word = part.trim_end_matches(|c: char| c.is_ascii_digit());
                (word, part[word.len()..].parse::<u64>().ok())
            });
            (release.version, !release.is_pre_release(), parts.collect::<Vec<_>>())
        }
        rank(self).cmp(&rank(other))
    }

    pub(super) fn is_pre_release(&self) -> bool {
        self.suffix.starts_with('-')
    }

    /// The version with so many numbers.
    pub(super) fn with_parts(&self, count: usize) -> String {
        let Version(major, minor, patch) = self.version;
        match count {
            ..=1 => major.to_string(),
            2 => format!("{major}.{minor}"),
            _ => format!("{major}.{minor}.{patch}"),
        }
    }

    /// The tag of this release, spelled as `old` is.
    pub(super) fn tag_like(&self, old: &str) -> Result<String, Kept> {
        if let Some(Commit { hash, .. }) = &self.commit {
            return match is_commit(old) {
                true if hash.starts_with(old) => Err(Kept::HighEnough),
                true => Ok(hash.clone()),
                false => Err(Kept::Unclear("its `ref` is no commit, so it may be later than that one")),
            };
        }
        let name = ["refs/tags/", "tags/"].iter().find_map(|start| old.strip_prefix(start)).unwrap_or(old);
        let Ok(present) = name.parse::<Self>() else { return Err(Kept::Unclear("its `ref` is a branch or a commit")) };
        if present.series != self.series {
            let why = "its `ref` has a name before the version, so it may be a branch or the tag of something else";
            return Err(if self.series.is_empty() { Kept::Unclear(why) } else { Kept::OtherSeries });
        }
        let count = present.numbers.split('.').count();
        if count < self.numbers.split('.').count() && self.with_parts(count) == present.numbers {
            return Err(Kept::Unclear("its `ref` may be a tag that moves, and so be newer already"));
        }
        if present.compare(self).is_ge() {
            return Err(Kept::HighEnough);
        }
        Ok(format!("{}{self}", &old[..old.len() - present.to_string().len()]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(text: &str) -> Release {
        text.parse().unwrap()
    }

    #[test]
    fn a_tag_keeps_its_spelling() {
        for (target, old, new) in [
            ("1.10.0", "v1.9.0", "v1.10.0"),
            ("v1.10.0", "1.9", "1.10.0"),
            ("1.10.0", "refs/tags/v1.10.0-rc.2", "refs/tags/v1.10.0"),
            ("2.0.0-rc10", "v2.0.0-rc9", "v2.0.0-rc10"),
            ("dns/v1.10.0", "dns/v1.0.0", "dns/v1.10.0"),
        ] {
            assert_eq!(release(target).tag_like(old).as_deref(), Ok(new));
        }
        assert_eq!(release("1.9.0").tag_like("v1.10.0"), Err(Kept::HighEnough));
        assert_eq!(release("dns-1.9.0").tag_like("cdn-1.0.0"), Err(Kept::OtherSeries));
        for old in ["main", "1234567", "03b38ee", "fix-12", "release/1.2", "v1"] {
            assert!(matches!(release("1.9.0").tag_like(old), Err(Kept::Unclear(_))), "{old}");
        }
    }
}
