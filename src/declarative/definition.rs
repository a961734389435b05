//! All that one `codemod.hcl` says, with its rules indexed by the blocks that they select.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::expressions::ExpressionRule;
use super::glob::Glob;
use super::rule::{BlockKind, Requirement, Rule};
use crate::codemod::OptionSpec;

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
    by_label: FxHashMap<String, Vec<usize>>,
    /// The positions of the rules whose first label has wildcards, each with only those alternatives.
    with_wildcards: Vec<(usize, Glob)>,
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
            set.with_wildcards.extend(label.only_wildcards().map(|wildcards| (position, wildcards)));
        }
        Self { all, ..set }
    }

    pub fn all(&self) -> &[Rule] {
        &self.all
    }

    /// The rules for a block of this kind with these labels, in the order of the file.
    pub fn selecting(&self, kind: BlockKind, labels: [Option<&str>; 2]) -> Vec<&Rule> {
        let mut positions = SmallVec::<[usize; 16]>::from_slice(&self.without_label);
        if let Some(label) = labels[0] {
            positions.extend_from_slice(self.by_label.get(label).map_or(&[], Vec::as_slice));
            let matching = self.with_wildcards.iter().filter(|(_, wildcards)| wildcards.matches(label));
            positions.extend(matching.map(|&(position, _)| position));
        }
        positions.sort_unstable();
        positions.dedup();
        let has_name =
            |rule: &Rule| rule.labels.get(1).is_none_or(|glob| labels[1].is_some_and(|name| glob.matches(name)));
        positions
            .iter()
            .map(|&position| &self.all[position])
            .filter(|rule| rule.kind == kind && has_name(rule))
            .collect()
    }

    /// Whether some rule is for blocks of this kind.
    pub fn has_kind(&self, kind: BlockKind) -> bool {
        self.kinds.contains(&kind)
    }
}
