//! What providers and the language itself allow in each block.

mod additions;
mod block;
mod digest;
mod generate;
mod memo;
mod packed;

pub(crate) use additions::first_release_with;
pub(crate) use block::{BlockSchema, Member, Shape, Type};
pub(crate) use digest::{Digest, Subject};
pub(crate) use generate::{SchemaError, digest_of};

use std::sync::LazyLock;

use packed::Piece;

/// A digest is searched where it lies in the binary. One that is `packed` takes less room, and is unpacked at first use.
macro_rules! release {
    ($provider:literal, $major:literal, $rest:literal) => {
        release!($provider, $major, $rest, || {
            Digest::Text(include_str!(concat!("data/", $provider, "-", $major, ".", $rest, ".txt")))
        })
    };
    ($provider:literal, $major:literal, $rest:literal, packed) => {
        release!($provider, $major, $rest, || {
            static PIECES: LazyLock<Vec<Piece>> = LazyLock::new(|| {
                include!(concat!(env!("OUT_DIR"), "/", $provider, "-", $major, ".", $rest, ".rs")).into()
            });
            Digest::Packed(&PIECES)
        })
    };
    ($provider:literal, $major:literal, $rest:literal, $digest:expr) => {
        EmbeddedRelease {
            provider: $provider,
            major: $major,
            version: concat!($major, ".", $rest),
            digest: $digest,
            deprecated_parts: include_str!(concat!(
                env!("OUT_DIR"),
                "/",
                $provider,
                "-",
                $major,
                ".",
                $rest,
                ".deprecated.txt"
            )),
        }
    };
}

struct EmbeddedRelease {
    provider: &'static str,
    major: u64,
    version: &'static str,
    digest: fn() -> Digest,
    deprecated_parts: &'static str,
}

/// Each provider's stand together, oldest first. `scripts/update-schemas` writes the files.
/// The large ones are packed, but for those that most runs ask: the newest, and AWS's last for Terraform 0.11.
static RELEASES: &[EmbeddedRelease] = &[
    release!("aws", 2, "70.0"),
    release!("aws", 3, "74.1", packed),
    release!("aws", 4, "67.0", packed),
    release!("aws", 5, "100.0", packed),
    release!("aws", 6, "46.0"),
    release!("google", 2, "18.1", packed),
    release!("google", 3, "90.0", packed),
    release!("google", 4, "84.0", packed),
    release!("google", 5, "42.0", packed),
    release!("google", 6, "49.2", packed),
    release!("google", 7, "33.0", packed),
    release!("google", 8, "0.0"),
    release!("azuread", 2, "53.1"),
    release!("azuread", 3, "8.0"),
    release!("azurerm", 1, "44.0", packed),
    release!("azurerm", 2, "99.0", packed),
    release!("azurerm", 3, "62.1", packed),
    release!("azurerm", 4, "74.0", packed),
    release!("azurerm", 5, "2.0"),
    release!("helm", 2, "17.0"),
    release!("helm", 3, "1.2"),
    release!("kubernetes", 2, "38.0"),
    release!("kubernetes", 3, "1.0"),
    release!("archive", 1, "3.0"),
    release!("archive", 2, "8.0"),
    release!("cloudinit", 2, "4.0"),
    release!("dns", 2, "2.0"),
    release!("dns", 3, "5.0"),
    release!("external", 1, "2.0"),
    release!("external", 2, "4.0"),
    release!("http", 1, "2.0"),
    release!("http", 3, "6.0"),
    release!("local", 1, "4.0"),
    release!("local", 2, "9.0"),
    release!("null", 2, "1.2"),
    release!("null", 3, "3.0"),
    release!("random", 2, "3.0"),
    release!("random", 3, "9.0"),
    release!("template", 2, "2.0"),
    release!("time", 0, "14.0"),
    release!("tls", 2, "2.0"),
    release!("tls", 4, "3.0"),
];

/// The blocks that Terraform defines, written by hand in the digest format.
pub(crate) static LANGUAGE: Digest = Digest::Text(include_str!("language.txt"));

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
        // A digest serves the whole run, like the embedded ones.
        self.given.push(Digest::Text(digest_of(json)?.leak()));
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
        let digests = ordered.map(|release| (release.digest)()).chain(built_in);
        given.into_iter().chain(digests.filter_map(move |digest| digest.block(subject, name)))
    }
}

fn releases_of(provider: &str) -> &'static [EmbeddedRelease] {
    static BY_PROVIDER: LazyLock<Vec<&[EmbeddedRelease]>> =
        LazyLock::new(|| RELEASES.chunk_by(|a, b| a.provider == b.provider).collect());
    BY_PROVIDER.iter().copied().find(|releases| releases[0].provider == provider).unwrap_or_default()
}

/// The embedded digest of one major version of a provider.
pub(crate) fn release(provider: &str, major: u64) -> Option<Digest> {
    releases_of(provider).iter().find(|release| release.major == major).map(|release| (release.digest)())
}

/// As [`release`], with only the types and members that are deprecated or hold one that is. It is small and not packed,
/// so it is quick to ask about every release.
pub(crate) fn deprecated_parts(provider: &str, major: u64) -> Option<Digest> {
    releases_of(provider)
        .iter()
        .find(|release| release.major == major)
        .map(|release| Digest::Text(release.deprecated_parts))
}

pub(crate) fn has_deprecated_parts(provider: &str) -> bool {
    releases_of(provider).iter().any(|release| !release.deprecated_parts.is_empty())
}

/// The version of the release that [`release`] describes.
pub(crate) fn release_version(provider: &str, major: u64) -> Option<&'static str> {
    releases_of(provider).iter().find(|release| release.major == major).map(|release| release.version)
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
    use super::*;

    fn text_of(digest: Digest) -> String {
        match digest {
            Digest::Text(text) => text.to_owned(),
            Digest::Packed(pieces) => pieces.iter().map(Piece::text).collect(),
        }
    }

    #[test]
    fn the_deprecated_parts_lack_nothing_that_leads_to_one() {
        for release in RELEASES {
            let (whole, parts) = ((release.digest)(), Digest::Text(release.deprecated_parts));
            let find = |digest, line: &str| BlockSchema::find(digest, "", line.split(' ').next().unwrap());
            for line in text_of(whole).lines().filter(|line| !line.starts_with('!')) {
                let (block, part) = (find(whole, line).unwrap(), find(parts, line));
                assert_eq!(part.is_some_and(BlockSchema::is_deprecated), block.is_deprecated(), "{line}");
                for (member, written) in block.members().zip(line.split(' ').skip(1)) {
                    let holds_one = written.find('#').is_some_and(|id| find(parts, &written[id..]).is_some());
                    let expected = (member.is_deprecated() || holds_one).then_some(member.is_deprecated());
                    assert_eq!(
                        part.and_then(|part| part.member(member.name)).map(Member::is_deprecated),
                        expected,
                        "{written}"
                    );
                }
            }
        }
    }

    #[test]
    fn every_line_of_every_digest_is_found() {
        for digest in RELEASES.iter().map(|release| (release.digest)()).chain([LANGUAGE]) {
            let text = text_of(digest);
            for line in text.lines() {
                let mut words = line.split(' ');
                let key = words.next().unwrap();
                assert_eq!(
                    BlockSchema::find(digest, "", key).map(|block| block.members().count()),
                    Some(words.count()),
                    "{key}"
                );
                assert!(BlockSchema::find(digest, key, "!").is_none(), "{key}");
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
