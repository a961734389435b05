//! All that one `codemod.hcl` says, with its rules indexed by the blocks that they select.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::expressions::ExpressionRule;
use super::glob::Glob;
use super::rule::{BlockKind, Requirement, Rule};
use crate::codemod::OptionSpec;
use crate::text::length_until;

#[derive(Default)]
pub(crate) struct CodemodFile {
    pub options: Vec<OptionSpec>,
    /// The file declares some of them, so its text depends on their values.
    pub has_own_options: bool,
    /// The members, where the file is a preset.
    pub preset: Option<Vec<String>>,
    pub requirements: Vec<Requirement>,
    pub rules: RuleSet,
    pub expressions: Vec<ExpressionRule>,
    /// The one provider that it requires, where every rule is about that provider's blocks.
    pub sole_provider: Option<String>,
    /// A manual step that a later run could not find again gets a comment.
    pub leaves_todo_comments: bool,
}

impl CodemodFile {
    pub fn find_sole_provider(&self) -> Option<String> {
        let [Requirement { provider, .. }] = self.requirements.as_slice() else { return None };
        let is_about_it = |rule: &Rule| {
            matches!(rule.kind, BlockKind::Resource | BlockKind::Data | BlockKind::Provider)
                && rule.labels.first().is_some_and(|label| label.is_within(provider))
        };
        (self.expressions.is_empty() && self.rules.all().iter().all(is_about_it)).then(|| provider.clone())
    }
}

/// The rules of one file, indexed so that a block meets only those that can select it.
#[derive(Default)]
pub(crate) struct RuleSet {
    all: Vec<Rule>,
    /// The positions of the rules whose first label spells out a name, by that name.
    by_label: FxHashMap<String, SmallVec<[usize; 2]>>,
    /// The alternatives with wildcards in first labels, each with the position of its rule. Most spell out
    /// [`first_two_words`], and are listed under those.
    wildcards_by_start: FxHashMap<String, Vec<(usize, Glob)>>,
    other_wildcards: Vec<(usize, Glob)>,
    without_label: Vec<usize>,
    kinds: Vec<BlockKind>,
}

impl RuleSet {
    pub fn new(all: Vec<Rule>) -> Self {
        let mut set = Self::default();
        for (position, rule) in all.iter().enumerate() {
            if !set.has_kind(rule.kind) {
                set.kinds.push(rule.kind);
            }
            let Some(label) = rule.labels.first() else {
                set.without_label.push(position);
                continue;
            };
            for name in label.exact_names() {
                set.by_label.entry(name.to_owned()).or_default().push(position);
            }
            for (start, alternative) in label.wildcard_alternatives() {
                match first_two_words(start) {
                    Some(words) => {
                        set.wildcards_by_start.entry(words.to_owned()).or_default().push((position, alternative))
                    }
                    None => set.other_wildcards.push((position, alternative)),
                }
            }
        }
        Self { all, ..set }
    }

    pub fn all(&self) -> &[Rule] {
        &self.all
    }

    /// The rules for a block of this kind with these labels, in the order of the file.
    pub fn selecting(&self, kind: BlockKind, labels: [Option<&str>; 2]) -> SmallVec<[&Rule; 8]> {
        let mut positions = SmallVec::<[usize; 8]>::new();
        self.without_label.iter().for_each(|&position| positions.push(position));
        if let Some(label) = labels[0] {
            self.by_label.get(label).into_iter().flatten().for_each(|&position| positions.push(position));
            let alike = first_two_words(label).and_then(|words| self.wildcards_by_start.get(words));
            for (position, alternative) in alike.into_iter().flatten().chain(&self.other_wildcards) {
                if alternative.matches(label) {
                    positions.push(*position);
                }
            }
        }
        if positions.len() > 1 {
            positions.sort_unstable();
            positions.dedup();
        }
        let mut rules = SmallVec::new();
        for rule in positions.iter().map(|&position| &self.all[position]) {
            let has_name = rule.labels.get(1).is_none_or(|glob| labels[1].is_some_and(|name| glob.matches(name)));
            if rule.kind == kind && has_name {
                rules.push(rule);
            }
        }
        rules
    }

    /// Whether some rule is for blocks of this kind.
    pub fn has_kind(&self, kind: BlockKind) -> bool {
        self.kinds.contains(&kind)
    }
}

/// The `aws_s3_` of `aws_s3_bucket`.
fn first_two_words(name: &str) -> Option<&str> {
    let word_end = |start: usize| Some(start + length_until(name.as_bytes().get(start..)?, *b"_") + 1);
    name.get(..word_end(word_end(0)?)?)
}
