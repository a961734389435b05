//! Where a release of a remote module can be fetched from.

use crate::refactor::Package;
use crate::refactor::sources::Versioning;

/// One release of a package. Two spellings of the package's address want the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WantedRelease {
    pub package: String,
    pub revision: Revision,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Revision {
    /// The newest release in a registry that this allows.
    Constraint(String),
    /// A tag or a commit, as it is written.
    Exact(String),
    /// The tag of a release, with or without a `v` before its number.
    Release(String),
}

/// An address, without a folder or a version. It may hold a password, so it is never shown.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Remote {
    Registry(String),
    Git(String),
    Oci(String),
}

impl Remote {
    pub(super) fn of(source: &str) -> Option<Self> {
        let address = source.split('?').next()?;
        Some(match Versioning::of(source)? {
            Versioning::Argument => Self::Registry(without_folder(address).to_owned()),
            Versioning::Terragrunt => {
                Self::Registry(without_folder(address.strip_prefix("tfr://")?.trim_start_matches('/')).to_owned())
            }
            Versioning::OciTag => Self::Oci(without_folder(address).to_owned()),
            Versioning::GitRef => {
                let address = without_folder(address.trim_start_matches("git::"));
                match ["github.com/", "bitbucket.org/", "gitlab.com/"].iter().any(|host| address.starts_with(host)) {
                    true => Self::Git(format!("https://{}.git", Package::of(address)?.name())),
                    false => Self::Git(address.to_owned()),
                }
            }
        })
    }
}

fn without_folder(address: &str) -> &str {
    // The slashes of `file:///srv` start no folder.
    let path = address.split_once("://").map_or(address, |(_, rest)| rest.trim_start_matches('/'));
    &address[..address.len() - path.len() + path.find("//").unwrap_or(path.len())]
}

impl Revision {
    pub fn text(&self) -> &str {
        let (Self::Constraint(text) | Self::Exact(text) | Self::Release(text)) = self;
        text
    }
}
