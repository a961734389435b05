//! The release, within a major version, that brought an argument or an attribute.
//!
//! `scripts/read-schema --additions` writes the files. A line is the key of a type in a digest, a path, and a version.

use super::Subject;

static ADDITIONS: &[(&str, u64, &str)] =
    &[("azuread", 2, include_str!("additions/azuread-2.txt")), ("azurerm", 4, include_str!("additions/azurerm-4.txt"))];

/// `None` where that is not known, or where the member is as old as the block that holds it.
pub(crate) fn first_release_with(
    major: u64,
    subject: Subject,
    type_name: &str,
    path: &[String],
) -> Option<&'static str> {
    let provider = super::provider_of_type(type_name);
    let (_, _, lines) = ADDITIONS.iter().find(|(name, version, _)| (*name, *version) == (provider, major))?;
    let address = format!("{}{type_name}.{} ", subject.prefix(), path.join("."));
    lines.lines().find_map(|line| line.strip_prefix(&address))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_known_only_for_the_very_member() {
        let release = |subject, name: &str| first_release_with(4, subject, "azurerm_eventhub", &[name.to_owned()]);
        assert_eq!(release(Subject::Resource, "namespace_id"), Some("4.12.0"));
        assert_eq!(release(Subject::Resource, "namespace"), None);
        assert_eq!(release(Subject::Resource, "name"), None);
        assert_eq!(release(Subject::Data, "namespace_id"), None);
    }
}
