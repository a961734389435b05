//! All that one `codemod.hcl` says, with its rules indexed by the blocks that they select.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::expressions::ExpressionRule;
use super::glob::Glob;
use super::rule::{Kind, Requirement, Rule};
use crate::codemod::OptionSpec;

#[derive(Default)]
pub(crate) struct Definition {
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

impl Definition {
    pub fn find_sole_provider(&self) -> Option<String> {
        let [Requirement { provider, .. }] = self.requirements.as_slice() else { return None };
        let is_about_it = |rule: &Rule| {
            matches!(rule.kind, Kind::Resource | Kind::Data | Kind::Provider)
                && rule.labels.first().is_some_and(|label| label.is_within(provider))
        };
        (self.expressions.is_empty() && self.rules.all().iter().all(is_about_it)).then(|| provider.clone())
    }
}

/// The rules of one file, indexed so that a block meets only those that can select it.
#[derive(Default)]
pub(crate) struct RuleSet {
    all: Vec<Rule>,
    /// The positions of the rules that spell out their first label, by that label.
    by_label: FxHashMap<String, Vec<usize>>,
    /// The positions of the others.
    unindexed: Vec<usize>,
    /// The positions of all rules that match a first label which some block has had.
    by_seen_label: RwLock<FxHashMap<String, Vec<usize>>>,
    kinds: Vec<Kind>,
}

impl RuleSet {
    pub fn new(all: Vec<Rule>) -> Self {
        let mut set = Self::default();
        for (position, rule) in all.iter().enumerate() {
            if !set.has_kind(rule.kind) {
                set.kinds.push(rule.kind);
            }
            match rule.labels.first().and_then(Glob::exact_names) {
                Some(names) => {
                    names.iter().for_each(|&name| set.by_label.entry(name.to_owned()).or_default().push(position))
                }
                None => set.unindexed.push(position),
            }
        }
        Self { all, ..set }
    }

    pub fn all(&self) -> &[Rule] {
        &self.all
    }

    /// The rules for a block of this kind with these labels, in the order of the file.
    pub fn selecting(&self, kind: Kind, labels: [Option<&str>; 2]) -> Vec<&Rule> {
        let fits = |rule: &Rule, position: usize| {
            let Some(glob) = rule.labels.get(position) else { return true };
            labels[position].is_some_and(|label| glob.matches(label))
        };
        let mut rules = Vec::new();
        let mut add = |position: usize| {
            let rule = &self.all[position];
            if rule.kind == kind && fits(rule, 1) {
                rules.push(rule);
            }
        };
        let Some(label) = labels[0] else {
            self.unindexed.iter().filter(|&&position| fits(&self.all[position], 0)).for_each(|&position| add(position));
            return rules;
        };
        // Matching a type against every pattern with a wildcard is slow, and a repository has few types.
        if let Some(positions) = self.by_seen_label.read().unwrap_or_else(PoisonError::into_inner).get(label) {
            positions.iter().for_each(|&position| add(position));
            return rules;
        }
        let mut positions = self.by_label.get(label).cloned().unwrap_or_default();
        positions.extend(self.unindexed.iter().filter(|&&position| fits(&self.all[position], 0)));
        positions.sort_unstable();
        positions.dedup();
        positions.iter().for_each(|&position| add(position));
        self.by_seen_label.write().unwrap_or_else(PoisonError::into_inner).insert(label.to_owned(), positions);
        rules
    }

    /// Whether some rule is for blocks of this kind.
    pub fn has_kind(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }
}
