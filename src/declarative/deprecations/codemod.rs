//! Runs the narrowed rules on a module, and reports the rest.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::rule_groups::{Major, RuleGroup, RuleGroups};
use super::uses::{ProviderBlocks, Use};
use crate::codemod::{Author, Codemod, Findings, Options, Rules, Stage};
use crate::declarative::rule::Requirement;
use crate::declarative::run::requirement::{Raise, is_met};
use crate::declarative::run::walk::{Configured, Run};
use crate::module::{Module, Version};
use crate::refactor::{Bound, Flag};
use crate::schema;
use crate::text::Span;

/// `definitions` are the name and the text of each built-in `codemod.hcl`.
pub(crate) fn deprecations(definitions: impl Iterator<Item = (&'static str, &'static str)>) -> Codemod {
    let rules = Deprecations { groups: RuleGroups::new(definitions) };
    Codemod::with_options("deprecations", Stage::Migrate, Vec::new(), rules).following_calls()
}

struct Deprecations {
    groups: RuleGroups,
}

impl Rules for Deprecations {
    fn leaves_todo_comments(&self) -> bool {
        true
    }

    fn check(&self, module: Module<'_>, _: &Options, findings: &mut Findings) {
        let providers: BTreeSet<&str> = module.provider_names().map(|name| module.provider_named(name)).collect();
        for provider in providers.into_iter().filter(|provider| schema::has_deprecated_parts(provider)) {
            let ran_on = LazyCell::new(|| module.ran_on(provider));
            let ran_below = |number| ran_on.is_below(Version(number, 0, 0));
            let blocks = LazyCell::new(|| ProviderBlocks::of(module, provider));
            let mut seen = BTreeSet::new();
            for number in schema::majors(provider) {
                if ran_below(number) == Some(true) || ran_below(number + 1) == Some(false) {
                    continue;
                }
                let uses = blocks.deprecated_uses(number);
                if uses.is_empty() {
                    continue;
                }
                let Some(digest) = schema::release(provider, number) else { continue };
                let major = Major { provider, number, digest };
                if ran_below(number).is_none() {
                    report_unsure(major, &uses, &mut seen, findings);
                    continue;
                }
                self.rewrite(module, major, &uses, findings);
                seen.extend(uses.iter().map(|found| found.span));
            }
        }
    }
}

impl Deprecations {
    fn rewrite(&self, module: Module<'_>, major: Major<'_>, uses: &[Use<'_>], findings: &mut Findings) {
        let (mut answered, mut waiting) = (BTreeSet::new(), Vec::new());
        for group in self.groups_for(major, uses) {
            if runs_below(module, major.provider, group.needs) {
                waiting.push(group);
                continue;
            }
            let mut results = Findings::default();
            let codemod = Configured { definition: &group.definition, author: Author::Tfmod, raise: Raise::Always };
            Run::new(codemod, module).check(&mut results);
            // A new spelling under the old bound would break the module, so the rules wait for the bound.
            if results.iter().any(|finding| finding.fix.is_some())
                && !is_met(module, &requirement(major.provider, group.needs), findings)
            {
                return;
            }
            answered.extend(results.iter().map(|finding| finding.span));
            findings.append(results);
        }

        for found in uses {
            let next_answer = answered.range(found.whole.head()..).next();
            if next_answer.is_some_and(|span| found.whole.contains(*span)) {
                continue;
            }
            let (span, message) = (found.span, message_for(found, major));
            match waiting.iter().find(|group| rewrites(group, found)) {
                Some(group) => {
                    let help = format!(
                        "It can be rewritten from {} {} on, and the module runs on an older release. Move to that \
                         one, then run this again.",
                        major.provider, group.needs
                    );
                    findings.warn(span, message, help);
                }
                None => {
                    let help = "No rule can change it and be sure of the same plan. `terraform validate` shows the \
                                provider's advice.";
                    findings.report(span, message, help);
                }
            }
        }
    }

    /// The group that needs the highest release goes first, so that the constraint is raised once.
    fn groups_for(&self, major: Major<'_>, uses: &[Use<'_>]) -> Vec<Arc<RuleGroup>> {
        let mut groups: Vec<Arc<RuleGroup>> = Vec::new();
        for found in uses.iter().filter(|found| !found.path.is_empty()) {
            for group in self.groups.for_type(major, found.subject, found.type_name) {
                if rewrites(&group, found) && !groups.iter().any(|known| Arc::ptr_eq(known, &group)) {
                    groups.push(group);
                }
            }
        }
        groups.sort_by_key(|group| Reverse(group.needs));
        groups
    }
}

fn rewrites(group: &RuleGroup, found: &Use<'_>) -> bool {
    group.subject == found.subject && group.type_name == found.type_name && group.deprecated.contains(&found.path)
}

/// A higher bound must not change the release that runs, as another release may plan something else.
fn runs_below(module: Module<'_>, provider: &str, version: Version) -> bool {
    let lowest = module.formerly_allowed(provider).lowest;
    for user in module.with_all_callers() {
        // A caller that allows no release which the module allows cannot run it, and so holds nothing back.
        if user.formerly_allowed(provider).reaches(lowest) && user.ran_below(provider, version) == Some(true) {
            return true;
        }
    }
    false
}

fn requirement(provider: &str, lowest: Version) -> Requirement {
    let source = format!("hashicorp/{provider}");
    Requirement { provider: provider.to_owned(), source, bound: Bound::AtLeast(lowest), is_upgrade: false }
}

/// Reports what a major version deprecates that the module may or may not run on. Each place is reported once.
fn report_unsure(major: Major<'_>, uses: &[Use<'_>], seen: &mut BTreeSet<Span>, findings: &mut Findings) {
    let provider = major.provider;
    for found in uses {
        if !seen.insert(found.span) {
            continue;
        }
        let help = format!("No lock file or constraint tells which version runs. Pass `--from {provider}=VERSION`.");
        findings.report(found.span, message_for(found, major), help).cured_by(Some(Flag::FromProvider));
    }
}

fn message_for(found: &Use<'_>, major: Major<'_>) -> String {
    let Use { type_name, path, .. } = found;
    let release = format!("{} provider {}", major.provider, major.number);
    if path.is_empty() {
        return format!("`{type_name}` is deprecated in {release}");
    }
    format!("`{}` of `{type_name}` is deprecated in {release}", path.join("."))
}
