//! The schema that a provider's blocks are checked against, and how sure a finding from it is.

use smallvec::SmallVec;

use crate::codemod::{Findings, Reminder};
use crate::module::{Module, Version};
use crate::schema::{self, Digest, Member, Subject};
use crate::text::Span;

pub(super) struct CheckedRelease<'a> {
    pub provider: &'a str,
    /// The name under which the digest has the `provider` block.
    pub own_name: &'a str,
    pub digest: Digest,
    /// `None` for a schema that the user gave.
    major: Option<u64>,
    strangers: Strangers,
    /// The blocks use the beta provider, and the digests are of the stable one.
    pub is_beta: bool,
    is_raised: bool,
    /// A later run will take the code as written for this release, and so allow names that it does not know.
    will_be_trusted: bool,
}

/// Version 4 of the Google provider moved some types and arguments to its beta provider, where they still are.
const BETA_DIFFERS_BELOW: u64 = 4;

/// What a name is that no known release of the provider has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strangers {
    /// The code is older than the schema, or the schema is the user's own.
    Wrong,
    /// The run raised the provider from a release that is not known.
    Doubtful,
    /// It may be newer than the embedded schema, or belong to a beta provider.
    Allowed,
}

impl<'a> CheckedRelease<'a> {
    pub fn of(module: Module<'a>, local_name: &'a str) -> Option<Self> {
        let (provider, source) = (module.provider_named(local_name), module.provider_source(local_name));
        let own_name = source.rsplit('/').next().unwrap_or(source);
        let is_raised = module.has_raised(provider);
        let required = module.new_providers().get(provider).map(|version| version.0);
        let embedded = major_to_check(module, provider, required)
            .and_then(|major| Some((major, schema::release(provider, major)?)));
        let given = module.schemas().given().iter().find(|digest| digest.block(Subject::Provider, own_name).is_some());
        // A schema that is dumped before an upgrade is that of the old release.
        if let Some(&digest) = given
            && (required.is_none() || embedded.is_none())
        {
            return Some(Self {
                provider,
                own_name,
                digest,
                major: None,
                strangers: Strangers::Wrong,
                is_beta: false,
                is_raised,
                will_be_trusted: false,
            });
        }
        let (major, digest) = embedded?;
        let strangers = match module.ran_below(provider, Version(major, 0, 0)) {
            _ if own_name != provider => Strangers::Allowed,
            _ if module.last_major_it_could_run(provider).is_some() => Strangers::Wrong,
            Some(true) => Strangers::Wrong,
            None if is_raised => Strangers::Doubtful,
            _ => Strangers::Allowed,
        };
        Some(Self {
            provider,
            own_name: provider,
            digest,
            major: Some(major),
            strangers,
            is_beta: own_name != provider,
            is_raised,
            will_be_trusted: strangers == Strangers::Wrong && module.will_pass_for(provider, Version(major, 0, 0)),
        })
    }

    fn older(&self) -> impl Iterator<Item = Digest> {
        self.older_from(if self.is_beta { BETA_DIFFERS_BELOW } else { 0 })
    }

    /// The run upgrades a beta provider, and an early stable release had something that this one lacks.
    fn may_be_only_in_beta(&self, had_it: impl Fn(Digest) -> bool) -> bool {
        self.is_beta && self.is_raised && self.older_from(0).any(had_it)
    }

    fn older_from(&self, oldest: u64) -> impl Iterator<Item = Digest> {
        (oldest..self.major.unwrap_or_default()).filter_map(|major| schema::release(self.provider, major))
    }
}

impl std::fmt::Display for CheckedRelease<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.major, self.provider) {
            (None, _) => write!(f, "the given schema"),
            (Some(major), "aws") => write!(f, "AWS provider {major}"),
            (Some(major), provider) => write!(f, "{provider} provider {major}"),
        }
    }
}

/// The major version that the run or the module requires. With no lower bound, the one that `init` would take.
fn major_to_check(module: Module<'_>, provider: &str, required: Option<u64>) -> Option<u64> {
    let (allowed, oldest) = (module.allowed_provider_versions(provider), schema::majors(provider).next()?);
    let lowest =
        allowed.lowest.0.max(required.filter(|&major| allowed.reaches(Version(major, 0, 0))).unwrap_or_default());
    if lowest > oldest {
        return Some(lowest);
    }
    let locked = module.locked_version(provider).filter(|&version| allowed.allows(version)).map(|version| version.0);
    locked.or(schema::majors(provider).rfind(|&major| allowed.reaches(Version(major, 0, 0))))
}

/// A place in the schema of one type.
#[derive(Clone)]
pub(super) struct Within<'w> {
    pub release: &'w CheckedRelease<'w>,
    pub subject: Subject,
    pub kind: &'w str,
    pub path: SmallVec<[&'w str; 3]>,
}

impl<'w> Within<'w> {
    pub fn inside(&self, name: &'w str) -> Self {
        let mut inner = self.clone();
        inner.path.push(name);
        inner
    }

    /// Whether an older release had a member here that passes `test`.
    pub fn had(&self, name: &str, test: fn(Member) -> bool) -> bool {
        self.release.older().filter_map(|digest| self.member_in(digest, name)).any(test)
    }

    fn member_in(&self, digest: Digest, name: &str) -> Option<Member> {
        digest.block(self.subject, self.kind)?.member_at(self.path.iter().copied().chain([name]))
    }

    /// Whether the code can have meant no release but this one or an older.
    pub fn is_sure(&self) -> bool {
        self.release.strangers == Strangers::Wrong
    }

    fn describe(&self, name: &str, problem: &str) -> String {
        format!("`{}` of `{}` {problem} in {}", [&self.path[..], &[name]].concat().join("."), self.kind, self.release)
    }

    pub fn report(&self, span: Span, name: &str, problem: &str, findings: &mut Findings) {
        self.advise(span, name, problem, SEE_GUIDES, findings);
    }

    /// Reports what is a mistake only because [`Self::is_sure`] holds.
    pub fn report_while_sure(
        &self,
        span: Span,
        name: &str,
        problem: &str,
        help: &'static str,
        findings: &mut Findings,
    ) {
        findings.report(span, self.describe(name, problem), help).reminder = self.reminder();
    }

    fn reminder(&self) -> Reminder {
        if self.release.will_be_trusted { Reminder::AtBlock } else { Reminder::None }
    }

    /// For what is gone in the new release, and so would make a later run doubt the raised constraint.
    fn record_of_run(&self) -> Reminder {
        if self.release.is_raised { Reminder::IfModuleHasNone } else { Reminder::None }
    }

    pub fn advise(&self, span: Span, name: &str, problem: &str, help: &'static str, findings: &mut Findings) {
        findings.report(span, self.describe(name, problem), help);
    }

    pub fn report_unknown(&self, span: Span, name: &str, findings: &mut Findings) {
        if self.had(name, |_| true) {
            findings.report(span, self.describe(name, "does not exist"), SEE_GUIDES).reminder = self.record_of_run();
        } else if self.is_sure() {
            self.report_while_sure(span, name, "does not exist", SEE_GUIDES, findings);
        } else if self.release.strangers == Strangers::Doubtful {
            findings.warn(span, self.describe(name, "is not known"), MAY_BE_NEWER);
        } else if self.release.may_be_only_in_beta(|digest| self.member_in(digest, name).is_some()) {
            findings.warn(span, self.describe(name, "is not known"), MAY_BE_BETA);
        }
    }

    pub fn report_unknown_type(&self, span: Span, findings: &mut Findings) {
        let message = format!("{} has no `{}`", self.release, self.kind);
        let was_known = self.release.older().any(|digest| digest.block(self.subject, self.kind).is_some());
        if was_known || self.is_sure() {
            let help = match self.subject {
                Subject::Resource => {
                    "See the provider's upgrade guides for its successor. To keep the object, run `terraform state rm` on it, and import it there."
                }
                _ => "See the provider's upgrade guides for its successor.",
            };
            let finding = findings.report(span, message, help);
            finding.reminder = if was_known { self.record_of_run() } else { self.reminder() };
            // Deleting the block, which is the obvious way to make the error go, would destroy the object.
            if self.subject == Subject::Resource {
                finding.may_replace();
            }
        } else if self.release.strangers == Strangers::Doubtful {
            findings.warn(span, message, MAY_BE_NEWER);
        } else if self.release.may_be_only_in_beta(|digest| digest.block(self.subject, self.kind).is_some()) {
            findings.warn(span, message, MAY_BE_BETA);
        }
    }
}

const SEE_GUIDES: &str = "No rule can make this change. See the provider's upgrade guides.";
const MAY_BE_NEWER: &str = "Unless it is newer than the schema in tfmod, it is gone. `terraform validate` tells which.";
const MAY_BE_BETA: &str = "Unless the beta provider has kept it, it is gone. `terraform validate` tells which.";
