//! Applies a codemod's rules to a module.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::attempt::Attempts;
use super::effect::Effect;
use super::requirement::{Raise, is_met, may_stay, settle_old_version};
use crate::codemod::{Author, Findings, Flag, Reminder, Risk};
use crate::declarative::definition::CodemodFile;
use crate::declarative::rule::{Action, BlockKind, Rule};
use crate::declarative::select::conditions::{Applies, judge, layers};
use crate::declarative::select::prefilter::may_have_work;
use crate::declarative::select::selected::{BlockUses, Phase, Selected};
use crate::module::{Constraint, Module, Version};
use crate::refactor::{self, Obstacle, Outcome};
use crate::syntax::{Item, is_word_character};
use crate::text::{Edit, Fix, Span};

/// A codemod with the values of its options.
#[derive(Clone, Copy)]
pub(crate) struct Configured<'d> {
    pub definition: &'d CodemodFile,
    /// Who wrote the messages in the definition.
    pub author: Author,
    pub raise: Raise,
}

/// The edits that each rule has made to reads. A block and its override have the same reads, which must be wrapped
/// only once.
type ReadsEdited = FxHashSet<(*const Rule, Edit)>;

pub(crate) struct Run<'a, 'd> {
    codemod: Configured<'d>,
    module: Module<'a>,
    attempts: Attempts<'a>,
    /// Each answer takes a look at the whole module or its callers, so it is kept.
    allowed: KnownByProvider<&'a str, Constraint>,
    ran_on: KnownByProvider<&'a str, Constraint>,
    will_pass_for: KnownByProvider<(&'a str, Version), bool>,
}

/// Answers by their question. A module has few providers, and most have one that a codemod is about.
struct KnownByProvider<Q, A>(RefCell<SmallVec<[(Q, A); 1]>>);

impl<Q: Copy + PartialEq, A: Copy> KnownByProvider<Q, A> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    fn get(&self, question: Q, work_out: impl FnOnce() -> A) -> A {
        if let Some(&(_, answer)) = self.0.borrow().iter().find(|(known, _)| *known == question) {
            return answer;
        }
        let answer = work_out();
        self.0.borrow_mut().push((question, answer));
        answer
    }
}

impl<'a: 'd, 'd> Run<'a, 'd> {
    pub fn new(codemod: Configured<'d>, module: Module<'a>) -> Self {
        Self {
            codemod,
            module,
            attempts: Attempts::on(module),
            allowed: KnownByProvider::new(),
            ran_on: KnownByProvider::new(),
            will_pass_for: KnownByProvider::new(),
        }
    }

    pub fn check(&self, findings: &mut Findings) {
        let (module, requirements) = (self.module, &self.codemod.definition.requirements);
        for requirement in requirements.iter().filter(|requirement| requirement.is_upgrade) {
            settle_old_version(module, &requirement.provider, findings);
        }
        let (mut blocks, mut reads_edited, mut effects) =
            (self.blocks().into_iter(), ReadsEdited::default(), Vec::new());
        let may_be_left = self.codemod.raise == Raise::IfNeeded
            && requirements.iter().all(|requirement| may_stay(module, requirement));
        // The first fix shows that the constraint must be raised, and the others would be found again after that.
        let needs_constraint = !may_be_left
            || blocks.any(|block| {
                let known = effects.len();
                self.add_effects_on(block, &mut reads_edited, &mut effects);
                effects[known..].iter().any(|effect| !effect.fix.is_empty())
            });
        // A new spelling under the old bound would break the module, so the rules wait for the bound.
        if needs_constraint && !requirements.iter().all(|requirement| is_met(module, requirement, findings)) {
            return;
        }
        blocks.for_each(|block| self.add_effects_on(block, &mut reads_edited, &mut effects));
        if effects.is_empty() {
            return;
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
            effect.tell(self.codemod.author, findings);
        }
    }

    /// The blocks that a rule may select. Most blocks are variables and outputs, and no provider's rule is for those.
    fn blocks(&self) -> SmallVec<[&'a Item<'a>; 16]> {
        let mut blocks = SmallVec::new();
        match self.codemod.definition.sole_provider {
            Some(_) => blocks.extend(self.module.blocks_with_provider()),
            None => blocks.extend(self.module.blocks()),
        }
        blocks
    }

    /// Hands a block to the rules for its type.
    #[inline]
    fn add_effects_on(&self, block: &'a Item<'a>, reads_edited: &mut ReadsEdited, effects: &mut Vec<Effect>) {
        let Some(kind) = BlockKind::of(block.name()).filter(|&kind| self.codemod.definition.rules.has_kind(kind))
        else {
            return;
        };
        let rules = self.rules_for(kind, block);
        if !rules.is_empty() && block.body().is_some() {
            self.apply_rules(&rules, block, reads_edited, effects);
        }
    }

    fn apply_rules(
        &self,
        rules: &[&Rule],
        block: &'a Item<'a>,
        reads_edited: &mut ReadsEdited,
        effects: &mut Vec<Effect>,
    ) {
        let (module, requirements) = (self.module, &self.codemod.definition.requirements);
        let (provider, by_name) = (module.provider_of(block), block.provider_name());
        if provider != by_name && requirements.iter().any(|requirement| Some(requirement.provider.as_str()) == by_name)
        {
            // The name is that of the codemod's provider, and the module gives it to another.
            return;
        }
        let uses = BlockUses::of(module, block);
        let has_work = |rule: &&&Rule| self.ran_within(rule, provider) != Some(false) && may_have_work(rule, &uses);
        let mut rules = rules.iter().filter(has_work).peekable();
        if rules.peek().is_none() {
            return;
        }
        let schema = provider.and_then(|provider| {
            module.schema_within(block, provider, self.allowed.get(provider, || self.versions_in_view(provider)))
        });
        let selected = Selected { module, block, provider, schema, phase: self.phase(provider), uses: &uses };
        for rule in rules {
            let Some(mut effect) = self.effect_or_obstacle(rule, &selected) else { continue };
            let is_left_to_person = match effect.fix.is_empty() {
                true => !effect.reports.is_empty(),
                false => edits_closed_file(module, &effect.fix),
            };
            if is_left_to_person && self.codemod.definition.leaves_todo_comments {
                effect.reminder = self.reminder(rule, &selected, &effect);
            }
            // Two rules may each add what the other adds, so the later ones see the result first.
            let ends_pass = !effect.fix.is_empty() && !may_be_dropped(module, block, &effect.fix);
            if ends_pass && !rule.attributes.is_empty() && layers(module, block).len() > 1 {
                effect.fix.edits.retain(|edit| reads_edited.insert((std::ptr::from_ref(rule), edit.clone())));
            }
            effects.push(effect);
            if ends_pass {
                break;
            }
        }
    }

    /// The releases whose schemas the rules go by. Those of a module whose constraint may stay are the run's.
    fn versions_in_view(&self, provider: &str) -> Constraint {
        let allowed = self.module.allowed_provider_versions(provider);
        match self.module.new_providers().get(provider) {
            Some(&new) if allowed.reaches(new) => allowed.and(Constraint::at_least(new)),
            _ => allowed,
        }
    }

    fn required_version(&self, provider: Option<&str>) -> Option<Version> {
        let mut requirements = self.codemod.definition.requirements.iter();
        Some(requirements.find(|requirement| Some(requirement.provider.as_str()) == provider)?.lowest())
    }

    fn phase(&self, provider: Option<&'a str>) -> Phase {
        match self.required_version(provider).map(|version| self.ran_below(provider, version)) {
            None | Some(Some(false)) => Phase::Afterwards,
            Some(_) => Phase::Upgrade,
        }
    }

    fn ran_below(&self, provider: Option<&'a str>, version: Version) -> Option<bool> {
        let provider = provider?;
        self.ran_on.get(provider, || self.module.ran_on(provider)).is_below(version)
    }

    /// What keeps the steps of an effect open, where a later run would not find them.
    fn reminder(&self, rule: &Rule, selected: &Selected<'a, '_>, effect: &Effect) -> Reminder {
        let version = rule.provider_below.or(self.required_version(selected.provider));
        let (Some(provider), Some(version)) = (selected.provider, version) else { return Reminder::None };
        let will_pass = || self.module.will_pass_for(provider, version);
        if !self.will_pass_for.get((provider, version), will_pass) {
            return Reminder::None;
        }
        if rule.provider_below.is_some() && self.ran_within(rule, selected.provider).is_some() {
            return Reminder::AtBlock;
        }
        if rule.provider_below.is_none() {
            let afterwards = Selected { phase: Phase::Afterwards, ..*selected };
            let later = self.effect_or_obstacle(rule, &afterwards).unwrap_or_default();
            let has_same_reports = later
                .reports
                .iter()
                .map(|report| &report.message)
                .eq(effect.reports.iter().map(|report| &report.message));
            if has_same_reports && later.fix.edits == effect.fix.edits {
                return Reminder::None;
            }
            if self.ran_below(selected.provider, version).is_some() {
                return Reminder::AtBlock;
            }
        }
        Reminder::InModule(self.module.comment_on_unknown_version(provider).into())
    }

    fn rules_for(&self, kind: BlockKind, block: &'a Item<'a>) -> SmallVec<[&'d Rule; 8]> {
        let rules = &self.codemod.definition.rules;
        let mut found = rules.selecting(kind, [block.label(0), block.label(1)]);
        if kind == BlockKind::Provider
            && let provider = self.module.provider_of(block)
            && provider != block.label(0)
        {
            let by_source = rules.selecting(kind, [provider, None]);
            found.retain(|rule| !by_source.iter().any(|other| std::ptr::eq(*other, *rule)));
            found.extend(by_source);
        }
        found
    }

    fn effect_or_obstacle(&self, rule: &Rule, selected: &Selected<'a, '_>) -> Option<Effect> {
        self.effect(rule, selected).unwrap_or_else(|obstacle| Some(Effect::of_obstacle(obstacle)))
    }

    fn effect(&self, rule: &Rule, selected: &Selected<'a, '_>) -> Outcome<Option<Effect>> {
        let (module, block) = (self.module, selected.block);
        let ran_on_old = self.ran_within(rule, selected.provider);
        // What goes with a bump is for the old release's inputs and outputs, and must not be done twice.
        let layers = layers(module, block);
        let is_bumped = rule.bumps_to().is_some_and(|release| refactor::bump::is_high_enough(module, &layers, release));
        let verdict = judge(module, &rule.scope.conditions, &layers, selected.phase, || selected.schema);
        if is_bumped && matches!(verdict, Applies::Yes) {
            return Ok(old_input(rule, block).map(Effect::of_obstacle));
        }
        if is_bumped || matches!(verdict, Applies::No) {
            return Ok(None);
        }
        let mut effect = self.attempts.attempt(rule, selected);
        if let Ok(effect) = &mut effect
            && let Some(version) = rule.provider_below
        {
            // A read that keeps its spelling and changes its value gives no error, and what takes it may be replaced.
            for report in effect.reports.iter_mut().filter(|report| !report.is_quoted) {
                report.risk = Risk::Replacement;
            }
            effect.notes.extend(self.note_on_flag(selected.provider, version));
        }
        let may_replace = effect
            .as_ref()
            .is_ok_and(|effect| effect.may_replace() || (rule.depends_on_old_version() && !effect.fix.is_empty()));
        let risk = if may_replace { Risk::Replacement } else { Risk::None };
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
            (Some((_, message)), Applies::Unknown(unknown), _) => {
                Err(Obstacle { help: format!("Where it applies, {message}. {}", unknown.help), risk, ..unknown })
            }
            (Some((span, message)), _, None) => {
                Err(Obstacle { risk, ..unknown_version(rule, selected.provider.unwrap_or_default(), span, message) })
            }
            _ => effect.map(Some),
        }
    }

    /// Whether the old provider was one that the rule is for. `None` where nothing tells.
    fn ran_within(&self, rule: &Rule, provider: Option<&'a str>) -> Option<bool> {
        let ran_below = |version: Version| self.ran_below(provider, version);
        let is_old_enough = rule.provider_below.map_or(Some(true), ran_below);
        let is_too_old = rule.provider_since.map_or(Some(false), ran_below);
        match (is_old_enough, is_too_old) {
            (Some(false), _) | (_, Some(true)) => Some(false),
            (Some(true), Some(false)) => Some(true),
            _ => None,
        }
    }

    /// One flag speaks for every module, also for one that really is written for the new version.
    fn note_on_flag(&self, provider: Option<&str>, version: Version) -> Option<String> {
        let provider = provider.filter(|provider| self.module.is_version_given_by_flag(provider))?;
        (self.module.formerly_allowed(provider).lowest >= version)
            .then(|| format!("The module already required {provider} {version}, so this rests on `--from` alone."))
    }
}

fn unknown_version(rule: &Rule, provider: &str, span: Span, message: &str) -> Obstacle {
    let since = rule.provider_since.map(|version| format!("{version} or later"));
    let below = rule.provider_below.map(|version| format!("below {version}"));
    let bounds: Vec<String> = since.into_iter().chain(below).collect();
    let help = format!("Nothing shows which version it ran on. Run this again with `--from {provider}=VERSION`.");
    Obstacle::new(span, format!("if this was written for {provider} {}: {message}", bounds.join(" and ")), help)
        .cured_by(Flag::FromProvider)
}

/// A call that has the new version, as a bot leaves it, and still sets an input that the rule renames or removes.
/// A later release may have brought the name back, so the rule does not run.
fn old_input(rule: &Rule, call: &Item<'_>) -> Option<Obstacle> {
    let is_new_name =
        |name: &str| rule.scope.actions.iter().any(|action| matches!(action, Action::Rename { to, .. } if to == name));
    for action in &rule.scope.actions {
        let (name, help) = match action {
            Action::Rename { from, to, .. } => (from, format!("It is now `{to}`.")),
            Action::Move { from, to, .. } if from.len() == 1 => (&from[0], format!("It is now `{}`.", to.join("."))),
            Action::Remove(name) => (name, "It is gone.".to_owned()),
            _ => continue,
        };
        if let Some(input) = call.get(name).filter(|_| !is_new_name(name)) {
            let message = format!("this call has the new version, and still sets the old input `{name}`");
            return Some(Obstacle::new(input.key(), message, help + " Put the old version back, and run this again."));
        }
    }
    None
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
        Some(_) if effects.iter().any(|effect| effect.old_address.is_some() && !must_wait(effect)) => {
            effects.retain(|effect| !must_wait(effect))
        }
        Some(first) => effects = vec![effects.swap_remove(first)],
    }
    effects
}

/// The engine may drop this fix, so later rules must not wait for it.
fn may_be_dropped(module: Module<'_>, block: &Item<'_>, fix: &Fix) -> bool {
    module.text(block.span).contains("tfmod-ignore") || edits_closed_file(module, fix)
}

/// A fix of JSON, or of a file that this run does not write, becomes a manual step.
fn edits_closed_file(module: Module<'_>, fix: &Fix) -> bool {
    fix.edits.iter().any(|edit| !module.file_of(edit.span).is_editable())
}
