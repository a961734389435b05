//! The many spellings of one remote module's `source`.

use std::ops::Range;

const PUBLIC_REGISTRIES: [&str; 2] = ["registry.terraform.io/", "registry.opentofu.org/"];

/// A package in a registry or a git repository, or a folder in one, without what may differ in its spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Package {
    /// `acme/network/aws` or `github.com/acme/modules`, in lower case.
    name: String,
    folder: String,
}

/// How a source says which version it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Versioning {
    /// A registry's module, with a `version` beside its `source`.
    Argument,
    /// `?ref=`
    GitRef,
    /// `tfr://…?version=`
    Terragrunt,
    /// `oci://…?tag=`
    OciTag,
}

impl Versioning {
    pub fn of(source: &str) -> Option<Self> {
        let is_git = ["git::", "git@", "github.com/", "bitbucket.org/"].iter().any(|start| source.starts_with(start));
        match source {
            _ if source.starts_with("tfr://") => Some(Self::Terragrunt),
            _ if source.starts_with("oci://") => Some(Self::OciTag),
            _ if is_git || query_value(source, "ref").is_some() => Some(Self::GitRef),
            _ => is_registry_address(source).then_some(Self::Argument),
        }
    }
}

/// `NAMESPACE/NAME/PROVIDER`, with or without a host before it and a `//folder` after it.
pub(crate) fn is_registry_address(source: &str) -> bool {
    let address = source.split("//").next().unwrap_or(source);
    let is_name = |part: &&str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    match address.split('/').collect::<Vec<_>>().as_slice() {
        ["github.com" | "bitbucket.org" | "." | "..", ..] => false,
        [host, names @ ..] if names.len() == 3 => {
            host.contains('.') && !host.contains(['@']) && !host.contains("::") && names.iter().all(is_name)
        }
        names => names.len() == 3 && names.iter().all(is_name),
    }
}

/// Where the value of a query's parameter is.
pub(super) fn query_value(source: &str, name: &str) -> Option<Range<usize>> {
    let start = ['?', '&'].iter().find_map(|sign| source.find(&format!("{sign}{name}=")))? + name.len() + 2;
    let rest = source[start..].split('&').next().unwrap_or_default();
    // People put the folder after the query too, and Terraform reads it there.
    Some(start..start + rest.split("//").next().unwrap_or_default().len())
}

impl Package {
    /// `None` for a local path.
    pub fn of(source: &str) -> Option<Self> {
        if source.starts_with(['.', '/']) {
            return None;
        }
        let (address, query) = source.split_once('?').unwrap_or((source, ""));
        let address = address.split_once("::").map_or(address, |(_, rest)| rest);
        let address = address.split_once("://").map_or(address, |(_, rest)| rest).trim_start_matches('/');
        let (address, folder) =
            address.split_once("//").unwrap_or((address, query.split_once("//").map_or("", |halves| halves.1)));

        let (host, path) = address.split_once('/').unwrap_or((address, ""));
        let host = host.rsplit('@').next().unwrap_or(host);
        // After a colon comes a port, or in `git@host:acme/modules` the start of the path.
        let host = match host.split_once(':') {
            Some((name, port)) if port.parse::<u16>().is_ok() => name.to_owned(),
            _ => host.replace(':', "/"),
        };
        let name = format!("{host}/{path}").to_lowercase();
        let name = PUBLIC_REGISTRIES.iter().find_map(|registry| name.strip_prefix(registry)).unwrap_or(&name);
        let name = name.replace("ssh.dev.azure.com/v3/", "dev.azure.com/").replace("/_git/", "/");

        // On GitHub, whatever follows the owner and the repository is a folder.
        let length = if name.starts_with("github.com/") { 3 } else { usize::MAX };
        let segments = name.split('/').filter(|segment| !segment.is_empty());
        let folder = segments.clone().skip(length).chain(folder.split('/')).filter(|part| !matches!(*part, "" | "."));
        let (name, folder) =
            (segments.take(length).collect::<Vec<_>>().join("/"), folder.collect::<Vec<_>>().join("/"));
        name.contains('/').then(|| Self { name: name.trim_end_matches(".git").to_owned(), folder })
    }

    /// The folder that a source names inside a git repository.
    pub fn folder_in_git(source: &str) -> Option<String> {
        let is_git = Versioning::of(source) == Some(Versioning::GitRef);
        Self::of(source).filter(|package| is_git && package.is_folder()).map(|package| package.folder)
    }

    /// Its address, without the folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Empty for the root of the package.
    pub fn folder(&self) -> &str {
        &self.folder
    }

    pub(super) fn is_folder(&self) -> bool {
        !self.folder.is_empty()
    }

    /// It is `other`, or the package or folder that holds it.
    pub fn holds(&self, other: &Self) -> bool {
        let is_inside =
            other.folder.strip_prefix(&self.folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.name == other.name && (self.folder.is_empty() || is_inside)
    }
}

/// This leaves out any user name and token.
impl std::fmt::Display for Package {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.folder.is_empty() { write!(f, "{}", self.name) } else { write!(f, "{}//{}", self.name, self.folder) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spellings_of_a_source_name_one_package() {
        let spellings = [
            (
                "github.com/acme/kit//dns",
                Versioning::GitRef,
                "git::https://token:x@GitHub.com/Acme/kit.git//dns/?ref=v1",
            ),
            ("github.com/acme/kit//dns", Versioning::GitRef, "git@github.com:acme/kit.git//dns?depth=1&ref=v1"),
            ("github.com/acme/kit//dns", Versioning::GitRef, "github.com/acme/kit/dns"),
            ("github.com/acme/kit//dns", Versioning::GitRef, "github.com/acme/kit?ref=v1//dns"),
            ("git.example/a/b/kit", Versioning::GitRef, "git::ssh://git@git.example:2222/a/b/kit.git?ref=v1"),
            ("dev.azure.com/a/b/kit", Versioning::GitRef, "git::https://a@dev.azure.com/a/b/_git/kit?ref=v1"),
            ("dev.azure.com/a/b/kit", Versioning::GitRef, "git::git@ssh.dev.azure.com:v3/a/b/kit?ref=v1"),
            ("acme/dns/aws//zone", Versioning::Argument, "registry.opentofu.org/acme/dns/aws//zone"),
            ("app.terraform.io/acme/dns/aws", Versioning::Argument, "app.terraform.io/acme/dns/aws"),
            ("acme/dns/aws", Versioning::Terragrunt, "tfr:///acme/dns/aws//.?version=1.0.0"),
            ("acme/dns/aws", Versioning::Terragrunt, "tfr://registry.terraform.io/acme/dns/aws?version=1.0.0"),
        ];
        for (package, versioning, source) in spellings {
            assert_eq!(Package::of(source).unwrap().to_string(), package);
            assert_eq!(Versioning::of(source), Some(versioning), "{source}");
        }
        for source in ["./a/b", "../a/b", "s3::https://bucket.example/a/b.zip", "https://example.com/a.zip"] {
            assert_eq!(Versioning::of(source), None, "{source}");
        }
    }

    #[test]
    fn only_a_registry_address_takes_a_version() {
        for source in ["acme/vpc/aws", "acme/vpc/aws//modules/nat", "tf.example.com:8443/acme/vpc/aws"] {
            assert!(is_registry_address(source), "{source}");
        }
        for source in
            ["./a/b", "../a/b/c", "github.com/acme/vpc", "git::https://example.com/a/b", "git@example.com:a/b/c/d"]
        {
            assert!(!is_registry_address(source), "{source}");
        }
    }

    #[test]
    fn a_folder_holds_only_what_is_in_it() {
        let holds = |outer, inner| Package::of(outer).unwrap().holds(&Package::of(inner).unwrap());
        assert!(holds("a/b/c", "a/b/c//d") && holds("a/b/c//d", "a/b/c//d/e"));
        assert!(!holds("a/b/c//d", "a/b/c") && !holds("a/b/c//d", "a/b/c//dd") && !holds("a/b/c", "a/b/cc"));
    }
}
