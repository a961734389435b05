//! What providers and the language itself allow in each block.

mod additions;
mod block;
mod digest;
mod generate;
mod memo;
mod shared_lines;

pub(crate) use additions::first_release_with;
pub(crate) use block::{BlockSchema, Member, Shape, Type};
pub(crate) use digest::{Digest, Subject};
pub(crate) use generate::{SchemaError, digest_of};

use std::sync::LazyLock;

struct EmbeddedRelease {
    provider: &'static str,
    major: u64,
    version: &'static str,
    digest: Digest,
    deprecated_parts: Digest,
}

/// The lines of all the [`RELEASES`].
static PROVIDER_LINES: &str = include_str!(concat!(env!("OUT_DIR"), "/provider_lines.txt"));

/// One for each file that `scripts/update-schemas` has written to `data/`. Each provider's stand together, oldest first.
static RELEASES: &[EmbeddedRelease] = include!(concat!(env!("OUT_DIR"), "/releases.rs"));

/// The blocks that Terraform defines, which `language.txt` lists in the digest format.
pub(crate) static LANGUAGE: Digest = include!(concat!(env!("OUT_DIR"), "/language.rs"));

/// Which release of a provider to ask first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefer {
    Oldest,
    Newest,
}

/// The embedded digests, and those that the user gave.
#[derive(Clone, Default)]
pub(crate) struct Schemas {
    given: Vec<Digest>,
}

impl Schemas {
    /// Adds the output of `terraform providers schema -json`, which outranks the embedded digests.
    pub fn add(&mut self, json: &str) -> Result<(), SchemaError> {
        self.given.push(Digest::of(&digest_of(json)?));
        Ok(())
    }

    /// The digests that the user gave.
    pub fn given(&self) -> &[Digest] {
        &self.given
    }

    /// The schema of a resource type, data source or provider in each release that has it.
    pub fn find<'s>(&'s self, subject: Subject, name: &'s str, prefer: Prefer) -> impl Iterator<Item = BlockSchema> {
        let given = self.given.iter().find_map(|digest| digest.block(subject, name));
        let provider = provider_of_type(name);
        let name = if subject == Subject::Provider { provider } else { name };
        let mut releases = if given.is_none() { releases_of(provider) } else { &[] }.iter();
        let ordered = std::iter::from_fn(move || match prefer {
            Prefer::Oldest => releases.next(),
            Prefer::Newest => releases.next_back(),
        });
        let built_in = (provider == "terraform").then_some(LANGUAGE);
        let digests = ordered.map(|release| release.digest).chain(built_in);
        given.into_iter().chain(digests.filter_map(move |digest| digest.block(subject, name)))
    }
}

fn releases_of(provider: &str) -> &'static [EmbeddedRelease] {
    static BY_PROVIDER: LazyLock<Vec<&[EmbeddedRelease]>> =
        LazyLock::new(|| RELEASES.chunk_by(|a, b| a.provider == b.provider).collect());
    BY_PROVIDER.iter().copied().find(|releases| releases[0].provider == provider).unwrap_or_default()
}

fn embedded(provider: &str, major: u64) -> Option<&'static EmbeddedRelease> {
    releases_of(provider).iter().find(|release| release.major == major)
}

/// The embedded digest of one major version of a provider.
pub(crate) fn release(provider: &str, major: u64) -> Option<Digest> {
    embedded(provider, major).map(|release| release.digest)
}

/// As [`release`], with only the types and members that are deprecated or hold one that is. It is small,
/// so it is quick to ask about every release.
pub(crate) fn deprecated_parts(provider: &str, major: u64) -> Option<Digest> {
    embedded(provider, major).map(|release| release.deprecated_parts)
}

pub(crate) fn has_deprecated_parts(provider: &str) -> bool {
    releases_of(provider).iter().any(|release| !release.deprecated_parts.starts.is_empty())
}

/// The version of the release that [`release`] describes.
pub(crate) fn release_version(provider: &str, major: u64) -> Option<&'static str> {
    embedded(provider, major).map(|release| release.version)
}

/// The major versions of a provider that are embedded, oldest first.
pub(crate) fn majors(provider: &str) -> impl DoubleEndedIterator<Item = u64> {
    releases_of(provider).iter().map(|release| release.major)
}

/// A beta provider has the versions of its stable one, and all that is in its schema.
pub(crate) fn stable_provider(name: &str) -> &str {
    name.strip_suffix("-beta").unwrap_or(name)
}

/// The major version of a provider's last release for Terraform 0.11, where a later one is embedded too.
pub(crate) fn last_major_for_hcl1(provider: &str) -> Option<u64> {
    match releases_of(provider) {
        // The oldest embedded release is already too new for Terraform 0.11.
        _ if provider == "azuread" => Some(0),
        [oldest, _, ..] => Some(oldest.major),
        _ => None,
    }
}

/// The provider that a resource type, or a provider's name, belongs to.
pub(crate) fn provider_of_type(name: &str) -> &str {
    stable_provider(first_word_of_type(name))
}

/// The part of a type before its first `_`. Names are too short for a general search to pay.
#[inline]
pub(crate) fn first_word_of_type(name: &str) -> &str {
    &name[..name.bytes().position(|byte| byte == b'_').unwrap_or(name.len())]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Each embedded digest, with the text of its file.
    fn digests_and_files() -> impl Iterator<Item = (&'static EmbeddedRelease, String)> {
        RELEASES.iter().map(|release| {
            let path = format!("src/schema/data/{}-{}.txt", release.provider, release.version);
            (release, std::fs::read_to_string(path).unwrap())
        })
    }

    fn block_with_key(digest: Digest, key: &str) -> Option<BlockSchema> {
        let (prefix, name) = key.split_once(':').unwrap();
        let subject = match prefix {
            "r" => Subject::Resource,
            "d" => Subject::Data,
            "p" => Subject::Provider,
            _ => Subject::Keyword,
        };
        digest.block(subject, name)
    }

    fn top_level_keys(text: &str) -> impl Iterator<Item = &str> {
        text.lines().filter(|line| !line.starts_with(['#', '!'])).map(|line| line.split(' ').next().unwrap())
    }

    fn nested_block(member: Member) -> Option<BlockSchema> {
        let mut shape = member.value.shape();
        while let Shape::List(element) | Shape::Set(element) | Shape::Map(element) = shape {
            shape = element.shape();
        }
        if let Shape::Object(block) = shape { Some(block) } else { None }
    }

    fn assert_is_as_written(block: BlockSchema, key: &str, lines: &BTreeMap<&str, &str>) {
        assert_eq!(block.is_deprecated(), lines.contains_key(format!("!{key}").as_str()), "{key}");
        let written: Vec<Vec<&str>> = lines[key].split_terminator(' ').map(|word| word.split(':').collect()).collect();
        assert_eq!(block.members().count(), written.len(), "{key}");
        for (member, fields) in block.members().zip(written) {
            assert_eq!((member.name, member.is_required()), (fields[0], fields[1].contains('r')), "{key}");
            match fields[2].find('#') {
                Some(id) => assert_is_as_written(nested_block(member).unwrap(), &fields[2][id..], lines),
                None => assert!(nested_block(member).is_none(), "{key}"),
            }
        }
    }

    #[test]
    fn every_digest_holds_what_its_file_says() {
        let of_providers = digests_and_files().map(|(release, text)| (release.digest, text));
        for (digest, text) in of_providers.chain([(LANGUAGE, include_str!("language.txt").to_owned())]) {
            let lines = text.lines().map(|line| line.split_once(' ').unwrap_or((line, ""))).collect();
            for key in top_level_keys(&text) {
                assert_is_as_written(block_with_key(digest, key).unwrap(), key, &lines);
                assert!(block_with_key(digest, &format!("{key}!")).is_none(), "{key}");
            }
        }
    }

    /// Returns whether a member of `whole` is deprecated, or holds one that is.
    fn assert_has_deprecated_members(part: Option<BlockSchema>, whole: BlockSchema) -> bool {
        let mut has_any = false;
        for member in whole.members() {
            let kept = part.and_then(|part| part.member(member.name));
            let holds_one = nested_block(member)
                .is_some_and(|nested| assert_has_deprecated_members(kept.and_then(nested_block), nested));
            let expected = (member.is_deprecated() || holds_one).then_some(member.is_deprecated());
            assert_eq!(kept.map(Member::is_deprecated), expected, "{}", member.name);
            has_any |= expected.is_some();
        }
        has_any
    }

    #[test]
    fn the_deprecated_parts_lack_nothing_that_leads_to_one() {
        for (release, text) in digests_and_files() {
            for key in top_level_keys(&text) {
                let whole = block_with_key(release.digest, key).unwrap();
                let part = block_with_key(release.deprecated_parts, key);
                assert_eq!(part.is_some_and(BlockSchema::is_deprecated), whole.is_deprecated(), "{key}");
                assert_has_deprecated_members(part, whole);
            }
        }
    }

    #[test]
    fn releases_are_asked_in_the_preferred_order() {
        let schemas = Schemas::default();
        let has_vpc =
            |prefer| schemas.find(Subject::Resource, "aws_eip", prefer).next().unwrap().member("vpc").is_some();
        assert!(has_vpc(Prefer::Oldest));
        assert!(!has_vpc(Prefer::Newest));
    }

    #[test]
    fn a_given_schema_tells_blocks_from_maps() {
        let json = r#"{"provider_schemas": {"example.test/acme/acme": {"resource_schemas": {"acme_box": {"block": {
            "attributes": {"tags": {"type": ["map", "string"], "optional": true}},
            "block_types": {"lid": {"nesting_mode": "list", "max_items": 1, "block": {}}}}}}}}}"#;
        let mut schemas = Schemas::default();
        schemas.add(json).unwrap();
        let block = schemas.find(Subject::Resource, "acme_box", Prefer::Newest).next().unwrap();
        assert!(matches!(block.member("tags").unwrap().value.shape(), Shape::Map(_)));
        assert!(block.member("lid").unwrap().is_block());
        assert!(block.member("li").is_none());
    }
}
