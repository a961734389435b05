//! Applies a codemod's rules to a module.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::Attempts;
use super::effect::{Effect, shown};
use super::requirement::{Raise, is_met, may_stay};
use crate::codemod::{Author, Findings};
use crate::declarative::rule::{Definition, Kind, Reads, Rule};
use crate::declarative::select::conditions::{Verdict, judge, layers};
use crate::declarative::select::prefilter::may_act;
use crate::declarative::select::selected::Phase;
use crate::declarative::select::selected::Selected;
use crate::module::{Constraint, Module, Version};
use crate::refactor::{self, Obstacle, Outcome};
use crate::syntax::{Item, is_word_character};
use crate::text::{Fix, Span};

/// A codemod with the values of its options.
#[derive(Clone, Copy)]
pub(crate) struct Configured<'d> {
    pub definition: &'d Definition,
    /// Who wrote the messages in the definition.
    pub author: Author,
    pub raise: Raise,
}

pub(crate) struct Run<'a, 'd> {
    codemod: Configured<'d>,
    module: Module<'a>,
    attempts: Attempts<'a>,
    /// Each answer takes a look at the whole module, so it is kept.
    allowed: RefCell<BTreeMap<&'a str, Constraint>>,
    ran_below: RefCell<BTreeMap<(&'a str, Version), Option<bool>>>,
}

impl<'a: 'd, 'd> Run<'a, 'd> {
    pub fn new(codemod: Configured<'d>, module: Module<'a>) -> Self {
        Self {
            codemod,
            module,
            attempts: Attempts::on(module),
            allowed: RefCell::default(),
            ran_below: RefCell::default(),
        }
    }

    pub fn check(&self, findings: &mut Findings) {
        let (module, requirements) = (self.module, &self.codemod.definition.requirements);
        let has_no_fix = |results: &Vec<Outcome<Effect>>| results.iter().flatten().all(|effect| effect.fix.is_empty());
        let may_be_left = self.codemod.raise == Raise::IfNeeded && requirements.iter().all(|it| may_stay(module, it));
        let results = match may_be_left.then(|| self.results()).filter(has_no_fix) {
            Some(results) => results,
            // A new spelling under the old bound would break the module, so the rules wait for the bound.
            None if !requirements.iter().all(|requirement| is_met(module, requirement, findings)) => return,
            None => self.results(),
        };
        let mut effects = Vec::new();
        for result in results {
            match result {
                Ok(effect) => effects.push(effect),
                Err(Obstacle { span, message, help, cure, .. }) => {
                    findings.report(shown(module, span), message, help).cured_by(cure);
                }
            }
        }
        let effects = that_fit_together(effects);
        let terraform = effects.iter().filter_map(|effect| effect.terraform).max();
        let raised = terraform.and_then(|version| refactor::require_terraform(module, version)).unwrap_or_default();
        let mut declarations: FxHashMap<String, Fix> = FxHashMap::default();
        for mut effect in effects {
            if effect.terraform.is_some() {
                effect.fix.add(raised.clone());
            }
            // Equal edits are made once, so all that need a data source add it in the same place.
            for (address, declaration) in std::mem::take(&mut effect.data_sources) {
                effect.fix.add(declarations.entry(address).or_insert(declaration).clone());
            }
            effect.tell(module, self.codemod.author, findings);
        }
    }

    fn results(&self) -> Vec<Outcome<Effect>> {
        let (module, mut results) = (self.module, Vec::new());
        for block in module.blocks().filter(|block| block.body().is_some()) {
            let rules = self.rules_for(block);
            if rules.is_empty() {
                continue;
            }
            let schema = module.provider_of(block).and_then(|provider| {
                let allowed = *self
                    .allowed
                    .borrow_mut()
                    .entry(provider)
                    .or_insert_with(|| module.allowed_provider_versions(provider));
                module.schema_within(block, allowed)
            });
            let selected = Selected {
                index: &self.attempts.index,
                block,
                schema,
                phase: self.phase(block),
                uses: OnceCell::new(),
            };
            for result in rules.into_iter().filter_map(|rule| self.effect(rule, &selected).transpose()) {
                // Two rules may each add what the other adds, so the later ones see the result first.
                let ends_pass =
                    result.as_ref().is_ok_and(|it| !it.fix.is_empty() && !may_be_dropped(module, block, &it.fix));
                results.push(result);
                if ends_pass {
                    break;
                }
            }
        }
        results
    }

    fn phase(&self, block: &'a Item<'a>) -> Phase {
        let provider = self.module.provider_of(block);
        let required = self.codemod.definition.requirements.iter().find(|it| Some(it.provider.as_str()) == provider);
        match required.map(|requirement| self.ran_below(block, requirement.lowest())) {
            None | Some(Some(false)) => Phase::Afterwards,
            Some(_) => Phase::Upgrade,
        }
    }

    fn ran_below(&self, block: &'a Item<'a>, version: Version) -> Option<bool> {
        let provider = self.module.provider_of(block)?;
        let ask = || self.module.ran_below(provider, version, None);
        *self.ran_below.borrow_mut().entry((provider, version)).or_insert_with(ask)
    }

    fn rules_for(&self, block: &'a Item<'a>) -> Vec<&'d Rule> {
        let Definition { rules, requirements, .. } = self.codemod.definition;
        let Some(kind) = Kind::of(block.name()) else { return Vec::new() };
        let mut found = rules.selecting(kind, [block.label(0), block.label(1)]);
        if found.is_empty() && kind != Kind::Provider {
            return found;
        }
        let provider = self.module.provider_of(block);
        if provider != block.provider_name()
            && requirements.iter().any(|it| Some(it.provider.as_str()) == block.provider_name())
        {
            // The name is that of the codemod's provider, and the module gives it to another.
            return Vec::new();
        }
        if kind == Kind::Provider && provider != block.label(0) {
            let by_source = rules.selecting(kind, [provider, None]);
            found.retain(|rule| !by_source.iter().any(|other| std::ptr::eq(*other, *rule)));
            found.extend(by_source);
        }
        found
    }

    fn effect(&self, rule: &Rule, selected: &Selected<'_, 'a>) -> Outcome<Option<Effect>> {
        let (module, block) = (self.module, selected.block);
        let ran_on_old = self.ran_within(rule, block);
        let acts_on_whole = rule.address.is_some() || rule.new_resource.is_some() || rule.removes_block;
        let follows_reads = rule.attributes.iter().any(|it| !matches!(it.reads, Reads::Stale | Reads::Removed));
        let may_be_ignored = !rule.attributes.is_empty() && block.get("lifecycle").is_some();
        if ran_on_old == Some(false)
            || !(acts_on_whole || follows_reads || may_be_ignored || may_act(module, &rule.scope, block))
        {
            return Ok(None);
        }
        // What goes with a bump is for the old release's inputs and outputs, and must not be done twice.
        if rule
            .bumps_to()
            .is_some_and(|release| refactor::bump::is_high_enough(module, &layers(module, block), release))
        {
            return Ok(None);
        }
        let verdict = judge(module, &rule.scope.conditions, &layers(module, block), selected.phase, || selected.schema);
        if matches!(verdict, Verdict::No) {
            return Ok(None);
        }
        let effect = self.attempts.attempt(rule, selected);
        let at = match &effect {
            // A warning changes nothing, so it is given wherever it may be true.
            Ok(effect) if effect.only_warns() => None,
            Ok(effect) => match effect.place() {
                None => return Ok(None),
                place => place,
            },
            Err(obstacle) => Some((obstacle.span, obstacle.message.as_str())),
        };
        match (at, verdict, ran_on_old) {
            (Some((_, message)), Verdict::Unknown(unknown), _) => {
                Err(Obstacle { help: format!("Where it applies, {message}. {}", unknown.help), ..unknown })
            }
            (Some((span, message)), _, None) => Err(self.unknown_version(rule, block, span, message)),
            _ => effect.map(Some),
        }
    }

    /// Whether the old provider was one that the rule is for. `None` where nothing tells.
    fn ran_within(&self, rule: &Rule, block: &'a Item<'a>) -> Option<bool> {
        let ran_below = |version: Version| self.ran_below(block, version);
        let is_old_enough = rule.provider_below.map_or(Some(true), ran_below);
        let is_too_old = rule.provider_since.map_or(Some(false), ran_below);
        match (is_old_enough, is_too_old) {
            (Some(false), _) | (_, Some(true)) => Some(false),
            (Some(true), Some(false)) => Some(true),
            _ => None,
        }
    }

    fn unknown_version(&self, rule: &Rule, block: &'a Item<'a>, span: Span, message: &str) -> Obstacle {
        let provider = self.module.provider_of(block).unwrap_or_default();
        let since = rule.provider_since.map(|version| format!("{version} or later"));
        let bounds: Vec<String> =
            since.into_iter().chain(rule.provider_below.map(|version| format!("below {version}"))).collect();
        Obstacle::new(
            span,
            format!("if this was written for {provider} {}: {message}", bounds.join(" and ")),
            format!(
                "No lock file or constraint tells which version it was. Change it by hand, or undo this run, new \
                 files too, and run with `--from {provider}=VERSION`: once the constraint is raised, a later run \
                 takes the module as done."
            ),
        )
        .cured_by(crate::refactor::Flag::FromProvider)
    }
}

/// Leaves to the next pass each effect that claims an address a second time, or copies one that another gives up.
fn that_fit_together(mut effects: Vec<Effect>) -> Vec<Effect> {
    let mut claimed = FxHashSet::default();
    effects.retain(|effect| effect.new_address.clone().is_none_or(|address| claimed.insert(address)));
    let given_up: FxHashSet<String> = effects.iter().filter_map(|effect| effect.old_address.clone()).collect();
    let must_wait = |effect: &Effect| {
        let is_given_up = |address: &str| given_up.contains(address) && Some(address) != effect.old_address.as_deref();
        let mut traversals = effect.copied_text.split(|c: char| !is_word_character(c) && c != '.');
        traversals.any(|text| text.match_indices('.').map(|(at, _)| &text[..at]).chain([text]).take(3).any(is_given_up))
    };
    // Where the blocks that are renamed read each other in a circle, one of them must go first.
    match effects.iter().position(|effect| effect.old_address.is_some()) {
        None => {}
        Some(_) if effects.iter().any(|it| it.old_address.is_some() && !must_wait(it)) => {
            effects.retain(|it| !must_wait(it))
        }
        Some(first) => effects = vec![effects.swap_remove(first)],
    }
    effects
}

/// The engine may drop this fix, so later rules must not wait for it.
fn may_be_dropped(module: Module<'_>, block: &Item<'_>, fix: &Fix) -> bool {
    let is_closed = |span: Span| module.file_of(span).is_json || !module.file_of(span).is_editable();
    module.text(block.span).contains("tfmod-ignore") || fix.edits.iter().any(|edit| is_closed(edit.span))
}
