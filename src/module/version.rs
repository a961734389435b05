//! Versions and version constraints, as Terraform writes them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version(pub u64, pub u64, pub u64);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a version, such as 0.11 or 1.5.7")]
pub(crate) struct VersionError(String);

impl Version {
    /// The first release of the modern language.
    pub const MODERN: Self = Self(0, 12, 0);
    const END: Self = Self(u64::MAX, 0, 0);

    /// The version, and how many of its parts were written.
    fn parse(text: &str) -> Option<(Self, usize)> {
        let release = text.trim().trim_start_matches('v').split(['-', '+']).next()?;
        let parts: SmallVec<[u64; 3]> =
            release.split('.').map(|part| part.parse::<u32>().ok().map(u64::from)).collect::<Option<_>>()?;
        let part = |index| parts.get(index).copied().unwrap_or(0);
        (parts.len() <= 3).then(|| (Self(part(0), part(1), part(2)), parts.len()))
    }

    fn next_patch(self) -> Self {
        Self(self.0, self.1, self.2 + 1)
    }
}

impl FromStr for Version {
    type Err = VersionError;

    fn from_str(text: &str) -> Result<Self, VersionError> {
        Self::parse(text).map(|(version, _)| version).ok_or_else(|| VersionError(text.to_owned()))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(major, minor, 0) => write!(f, "{major}.{minor}"),
            Self(major, minor, patch) => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum StatedIn {
    /// `--from`, which speaks of the code as it is today.
    #[default]
    Flag,
    /// `.tfmod.hcl`, which may be older than some of the modules.
    Configuration,
}

/// The versions that the code was written for, as `--from` gives them: `0.11,aws=2.70`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WrittenFor {
    pub terraform: Option<Version>,
    pub terraform_stated_in: StatedIn,
    pub providers: BTreeMap<String, Version>,
    /// The providers whose version is from `--from`, and not from `.tfmod.hcl`.
    pub providers_in_flag: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WrittenForError {
    #[error("{0}, or a provider with one, such as aws=4.67")]
    Terraform(VersionError),
    #[error(transparent)]
    Provider(VersionError),
    #[error("`{0}` is not the name of a provider, such as aws")]
    Name(String),
    #[error("it gives two versions of {0}")]
    Repeated(String),
}

impl WrittenFor {
    /// Where both give a version of the same thing, that of `other` holds.
    #[must_use]
    pub fn overridden_by(mut self, other: Self) -> Self {
        self.providers.extend(other.providers);
        self.providers_in_flag.extend(other.providers_in_flag);
        if other.terraform.is_some() {
            self.terraform = other.terraform;
            self.terraform_stated_in = other.terraform_stated_in;
        }
        self
    }
}

impl FromStr for WrittenFor {
    type Err = WrittenForError;

    fn from_str(text: &str) -> Result<Self, WrittenForError> {
        let mut all = Self::default();
        for part in text.split(',').map(str::trim) {
            let (name, earlier) = match part.split_once('=').map(|(name, version)| (name.trim(), version)) {
                None => ("Terraform", all.terraform.replace(part.parse().map_err(WrittenForError::Terraform)?)),
                Some((name, _)) if !crate::syntax::is_identifier(name) => {
                    return Err(WrittenForError::Name(name.to_owned()));
                }
                Some((name, version)) => {
                    let provider = crate::schema::stable_provider(name).to_lowercase();
                    all.providers_in_flag.insert(provider.clone());
                    (name, all.providers.insert(provider, version.parse().map_err(WrittenForError::Provider)?))
                }
            };
            if earlier.is_some() && !name.ends_with("-beta") {
                return Err(WrittenForError::Repeated(name.to_owned()));
            }
        }
        Ok(all)
    }
}

/// The range of versions that a constraint allows. Single exclusions (`!=`) do not narrow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Constraint {
    pub lowest: Version,
    /// The first version past the range.
    end: Version,
}

impl Constraint {
    pub const ANY: Self = Self { lowest: Version(0, 0, 0), end: Version::END };

    pub fn at_least(lowest: Version) -> Self {
        Self { lowest, ..Self::ANY }
    }

    pub fn exactly(version: Version) -> Self {
        Self { lowest: version, end: version.next_patch() }
    }

    pub fn below(end: Version) -> Self {
        Self { end, ..Self::ANY }
    }

    pub fn parse(text: &str) -> Option<Self> {
        text.split(',').try_fold(Self::ANY, |range, clause| Some(range.and(Self::clause(clause.trim())?)))
    }

    fn clause(text: &str) -> Option<Self> {
        let number = text.trim_start_matches(['<', '>', '=', '!', '~']);
        let (version, parts) = Version::parse(number)?;
        let Version(major, minor, _) = version;
        let (lowest, end) = match &text[..text.len() - number.len()] {
            "" | "=" => (version, version.next_patch()),
            "!=" => return Some(Self::ANY),
            ">=" => (version, Version::END),
            ">" => (version.next_patch(), Version::END),
            "<=" => (Version::default(), version.next_patch()),
            "<" => (Version::default(), version),
            "~>" if parts == 3 => (version, Version(major, minor + 1, 0)),
            "~>" => (version, Version(major + 1, 0, 0)),
            _ => return None,
        };
        Some(Self { lowest, end })
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { lowest: self.lowest.max(other.lowest), end: self.end.min(other.end) }
    }

    /// The smallest range that holds both.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self { lowest: self.lowest.min(other.lowest), end: self.end.max(other.end) }
    }

    #[must_use]
    pub fn without_lower_bound(self) -> Self {
        Self::below(self.end)
    }

    pub fn is_empty(self) -> bool {
        self.end <= self.lowest
    }

    /// Whether its versions are below `version`. `None` where only some are.
    pub fn is_below(self, version: Version) -> Option<bool> {
        if self.lowest >= version {
            return Some(false);
        }
        (!self.reaches(version)).then_some(true)
    }

    pub fn allows(self, version: Version) -> bool {
        self.lowest <= version && self.reaches(version)
    }

    /// Whether it allows `version` or anything later.
    pub fn reaches(self, version: Version) -> bool {
        self.end > version
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ">= {}", self.lowest)?;
        if self.end == Version::END { Ok(()) } else { write!(f, ", < {}", self.end) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terraform_and_providers_share_one_list() {
        let both: WrittenFor = "0.11, google-beta=3.90".parse().unwrap();
        assert_eq!((both.terraform, both.providers["google"]), (Some(Version(0, 11, 0)), Version(3, 90, 0)));
        let merged = both.overridden_by("google=4,aws=2.70".parse().unwrap());
        assert_eq!(merged, "0.11,aws=2.70,google=4.0".parse().unwrap());
        for wrong in ["", "aws", "aws=", "=1.0", "aws=>= 4", "0.11,1.0", "aws=4,aws=5", "0.11,"] {
            assert!(wrong.parse::<WrittenFor>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn constraints_become_ranges() {
        let reaches_modern = |text| Constraint::parse(text).unwrap().reaches(Version::MODERN);
        assert!(!reaches_modern("~> 0.11.7") && !reaches_modern("0.11.14") && !reaches_modern(">= 0.9, <0.12"));
        assert!(reaches_modern("~> 0.11") && reaches_modern("> 0.10, != 0.11.2") && reaches_modern("<= 0.12"));
        assert_eq!(Constraint::parse(">= v1.3.0-beta1").unwrap().lowest, Version(1, 3, 0));
        assert_eq!(Constraint::parse("latest"), None);
    }
}
