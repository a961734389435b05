//! Works out, once for each type, which rules of the provider presets rewrite its deprecated parts.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::narrow::{Narrowed, TypeInRelease, narrow};
use crate::declarative::definition::{CodemodFile, RuleSet};
use crate::declarative::load::built_in;
use crate::declarative::rule::{ArgumentPath, BlockKind, Rule};
use crate::module::Version;
use crate::schema::{self, Digest, Subject};

/// One major version of a provider.
#[derive(Clone, Copy)]
pub(super) struct Major<'p> {
    pub provider: &'p str,
    pub number: u64,
    pub digest: Digest,
}

/// The rules for one type whose results need the same release.
pub(super) struct RuleGroup {
    pub needs: Version,
    pub subject: Subject,
    pub type_name: String,
    /// The arguments and attributes that the rules rewrite.
    pub deprecated: Vec<ArgumentPath>,
    pub definition: CodemodFile,
}

/// A major version, and a type in it.
type TypeInMajor = (u64, Subject, String);

pub(super) struct RuleGroups {
    /// The text of each built-in `codemod.hcl` by the name of its codemod, which is read when it is first needed.
    definitions: BTreeMap<&'static str, &'static str>,
    known: Mutex<FxHashMap<TypeInMajor, Vec<Arc<RuleGroup>>>>,
}

impl RuleGroups {
    pub fn new(sources: impl Iterator<Item = (&'static str, &'static str)>) -> Self {
        Self { definitions: sources.collect(), known: Mutex::default() }
    }

    pub fn for_type(&self, major: Major<'_>, subject: Subject, type_name: &str) -> Vec<Arc<RuleGroup>> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let groups = known.entry((major.number, subject, type_name.to_owned()));
        groups.or_insert_with(|| self.derive(major, subject, type_name)).clone()
    }

    /// The next major version removes most of what this one deprecates. This one's own preset has rules for the rest.
    fn derive(&self, major: Major<'_>, subject: Subject, type_name: &str) -> Vec<Arc<RuleGroup>> {
        let Some(schema) = major.digest.block(subject, type_name) else { return Vec::new() };
        let release = TypeInRelease { subject, type_name, schema };
        let kind = match subject {
            Subject::Data => BlockKind::Data,
            Subject::Provider => BlockKind::Provider,
            Subject::Resource | Subject::Keyword => BlockKind::Resource,
        };
        let mut by_version: BTreeMap<Version, (Vec<Rule>, Vec<ArgumentPath>)> = BTreeMap::new();
        for preset in [major.number, major.number + 1] {
            let Some(source) = self.definitions.get(format!("{}-v{preset}-changes", major.provider).as_str()) else {
                continue;
            };
            let definition = built_in::definition(source);
            let selecting = definition.rules.selecting(kind, [Some(type_name), None]);
            for narrowed in selecting.into_iter().flat_map(|rule| narrow(rule, &release)) {
                let needs = if preset == major.number {
                    Version(preset, 0, 0)
                } else {
                    release_needed(&narrowed, &release, major)
                };
                let (rules, deprecated) = by_version.entry(needs).or_default();
                rules.push(narrowed.rule);
                deprecated.extend(narrowed.deprecated);
            }
        }

        let mut groups = Vec::new();
        for (needs, (rules, deprecated)) in by_version {
            let definition = CodemodFile { rules: RuleSet::new(rules), ..CodemodFile::default() };
            groups.push(Arc::new(RuleGroup {
                needs,
                subject,
                type_name: type_name.to_owned(),
                deprecated,
                definition,
            }));
        }
        groups
    }
}

/// A successor that is older than its deprecation may have learned the old argument's values only later. So where no
/// release is known to have added one, only the release whose schema is embedded is sure to take the result.
fn release_needed(narrowed: &Narrowed, release: &TypeInRelease<'_>, major: Major<'_>) -> Version {
    let mut needed = None;
    for path in &narrowed.successors {
        let added = schema::first_release_with(major.number, release.subject, release.type_name, path);
        needed = needed.max(added.and_then(|version| version.parse().ok()));
    }
    let embedded = || schema::release_version(major.provider, major.number)?.parse().ok();
    needed.or_else(embedded).unwrap_or_default()
}
