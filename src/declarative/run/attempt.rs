//! Works out all that one rule does to one block that it selects.

use std::cell::OnceCell;

use super::effect::Effect;
use super::overrides;
use crate::declarative::actions::editor::{DraftPath, Editor};
use crate::declarative::actions::whole_blocks::{self, NeededData};
use crate::declarative::actions::{references, state};
use crate::declarative::rule::Rule;
use crate::declarative::select::conditions::layers;
use crate::declarative::select::prefilter::may_act;
use crate::declarative::select::selected::Selected;
use crate::declarative::snippet::Fillings;
use crate::module::{Module, TestFiles, Version};
use crate::refactor::{self, Obstacle, Outcome, Risk, imports, meta_arguments};
use crate::rewrite::{Draft, Style};
use crate::syntax::{Item, Target};
use crate::text::Fix;

/// What the attempts on one module share.
pub(crate) struct Attempts<'a> {
    pub module: Module<'a>,
    tests: OnceCell<TestFiles>,
}

impl<'a> Attempts<'a> {
    pub fn on(module: Module<'a>) -> Self {
        Self { module, tests: OnceCell::new() }
    }

    pub fn attempt(&self, rule: &Rule, selected: &Selected<'a, '_>) -> Outcome<Effect> {
        let (module, block) = (self.module, selected.block);
        let followed = references::follow(selected, &rule.attributes)?;
        let mut effect =
            Effect { fix: followed.fix, reports: followed.reports, steps: followed.steps, ..Effect::default() };
        let data: Vec<NeededData> =
            rule.needs_data.iter().map(|(kind, name)| NeededData::of(module, block, kind, name)).collect();
        let mut additions = match rule.acts_on_whole_block() {
            true => self.change_whole_block(rule, selected, &mut effect)?,
            false => Fix::default(),
        };
        let is_imported = rule.imports() && effect.new_address.is_some();
        if is_imported {
            self.finish_import(rule, block, &mut effect);
        }
        if !additions.is_empty() || is_imported || may_act(module, &rule.scope, block) {
            let takes = rule.new_resource.iter().flat_map(|resource| &resource.takes).map(|(path, _)| path.as_slice());
            let takes: Vec<&[String]> = if additions.is_empty() { Vec::new() } else { takes.collect() };
            if self.edit_block(rule, selected, &takes, &data, &mut effect)? {
                effect.steps.extend(followed.stale);
            }
        }
        for needed in data {
            for edit in &mut additions.edits {
                edit.text = edit.text.replace(&needed.written, &needed.actual);
            }
            if additions.edits.iter().any(|edit| edit.text.contains(&needed.actual))
                || effect.copied_text.contains(&needed.actual)
            {
                effect.data_sources.push((needed.actual, needed.declaration));
            }
        }
        effect.copied_text.extend(additions.edits.iter().map(|edit| edit.text.as_str()));
        effect.fix.add(additions);
        if !effect.fix.is_empty() {
            overrides::check(rule, selected)?;
        }
        effect.has_own_message = rule.message.is_some();
        effect.what = effect.what.or(followed.first).map(|(span, what)| (span, rule.message.clone().unwrap_or(what)));
        effect.notes.extend(rule.note.clone());
        if !effect.fix.is_empty()
            && let Some(target) = block.target()
        {
            let steps = self.steps_for_tests(rule, target, &effect);
            effect.steps.extend(steps);
        }
        // Where a rule applies for ever, a warning with no fix would never go away.
        if !effect.fix.is_empty() || rule.provider_below.is_some() {
            effect.escapes = followed.escapes;
        }
        Ok(effect)
    }

    fn finish_import(&self, rule: &Rule, block: &Item<'_>, effect: &mut Effect) {
        let module = self.module;
        effect.notes.extend(state::note_on_import(rule));
        if rule.new_resource.is_some() {
            effect.reports.extend(state::steps_for_new_resource(rule, block));
        }
        // Until the state is put right by hand, the plan makes a second object or cannot be made at all.
        let has_steps = !effect.steps.is_empty() || !effect.reports.is_empty();
        let imports_by_hand = has_steps && !module.is_surely_root();
        if imports_by_hand || (effect.old_address.is_some() && module.provider_has_dropped(block)) {
            effect.risk = Risk::Replacement;
        }
        if let Some(address) = &effect.new_address
            && module.is_surely_root()
        {
            let change = imports::for_tests(module, block, address, effect.old_address.as_deref());
            effect.fix.add(change.fix);
            effect.reports.extend(change.steps);
        }
    }

    /// Carries out `rename_block`, `add_resource` or `remove_block`. Returns the blocks that go after this one.
    fn change_whole_block(&self, rule: &Rule, selected: &Selected<'a, '_>, effect: &mut Effect) -> Outcome<Fix> {
        let block = selected.block;
        let Some(old) = block.target() else { return Ok(Fix::default()) };
        let (change, new_address) =
            if let Some((change, address)) = self.rename_block(rule, block)?.zip(rule.address.as_ref()) {
                let (kind, name) = (address.kind.as_deref(), address.name.as_deref());
                effect.old_address = Some(old.to_string());
                (Some(change), Some(refactor::NewAddress { kind, name, import_id: None }.of(old).to_string()))
            } else if let Some(new) = &rule.new_resource {
                (whole_blocks::add_resource(selected, new)?, Some(Target::Resource(&new.kind, old.name()).to_string()))
            } else if rule.removes_block {
                (whole_blocks::remove_block(selected)?, None)
            } else {
                (None, None)
            };
        let Some(change) = change else { return Ok(Fix::default()) };
        // The draft of this block must not take in a new block that starts right at its end.
        let is_addition = |edit: &crate::text::Edit| edit.span.is_empty() && edit.span.start() >= block.span.end();
        let (additions, edits) = change.fix.edits.into_iter().partition(is_addition);
        effect.fix.add(Fix { edits });
        effect.notes.extend(change.notes);
        effect.reports.extend(change.steps);
        effect.what = Some((block.header(), change.message));
        (effect.terraform, effect.new_address) = (change.required_terraform, new_address);
        Ok(Fix { edits: additions })
    }

    /// Cuts what a new resource `takes`, and runs the rule's actions. Says whether that changed the block.
    fn edit_block(
        &self,
        rule: &Rule,
        selected: &Selected<'a, '_>,
        takes: &[&[String]],
        data: &[NeededData],
        effect: &mut Effect,
    ) -> Outcome<bool> {
        let (module, block) = (self.module, selected.block);
        let bad_edit = |_| Obstacle::internal(block.header());
        let mut draft = Draft::in_place(module.file_of(block), block).map_err(bad_edit)?;
        effect.fix = draft.absorb(std::mem::take(&mut effect.fix)).map_err(bad_edit)?;
        let mut editor =
            Editor { block: Some(block), phase: selected.phase, ..Editor::new(module.for_copies_from(block), draft) };
        takes.iter().try_for_each(|path| editor.cut_all(path, "")).map_err(|_| Obstacle::internal(block.header()))?;
        let top = DraftPath { path: Vec::new(), schema: selected.schema };
        editor.run(&rule.scope, &top)?;
        if !editor.changes.is_empty() || effect.new_address.is_some() {
            editor.protect_state(rule, block, &top)?;
        }
        let has_changed = !editor.changes.is_empty();
        if has_changed {
            for NeededData { written, actual, .. } in data
                .iter()
                .filter(|needed| needed.written != needed.actual && !block.value.text.contains(&needed.written))
            {
                let reads = editor.draft.file().text().match_indices(written.as_str());
                let fix = reads.map(|(at, _)| Fix::replace(block.span.with(at..at + written.len()), actual)).collect();
                editor.draft.edit(&fix).map_err(bad_edit)?;
            }
            let edited = editor.draft.item(&[]).map_err(bad_edit)?;
            meta_arguments::check_result(block, edited, layers(module, block)[0])?;
            check_references_are_declared(module, block, edited, data)?;
            if calls_one(edited) && !calls_one(block) {
                effect.terraform = effect.terraform.max(Some(Version(0, 15, 0)));
            }
            effect.copied_text = edited.value.text.to_owned();
        }
        effect.what = effect.what.take().or(editor.changes.into_iter().next());
        effect.steps.extend(editor.steps);
        effect.notes.extend(editor.notes);
        effect.reports.extend(editor.reports);
        effect.warnings.extend(editor.warnings);
        effect.fix.add(editor.draft.into_fix());
        Ok(has_changed)
    }

    fn rename_block(&self, rule: &Rule, block: &'a Item<'a>) -> Outcome<Option<refactor::Change>> {
        let module = self.module;
        let Some((address, old)) = rule.address.as_ref().zip(block.target()) else { return Ok(None) };
        // The first declaration renames those in override files too.
        if module.declaration(old).is_some_and(|first| first.span != block.span) {
            return Ok(None);
        }
        let new =
            refactor::NewAddress { kind: address.kind.as_deref(), name: address.name.as_deref(), import_id: None };
        if new.of(old) == old {
            return Ok(None);
        }
        let file = module.file_of(block);
        let fillings = Fillings { module: Some(module), ..Fillings::of(block) };
        let import_id =
            address.import_id.as_ref().map(|id| id.fill(file, fillings, Style::of(file).unit)).transpose()?;
        refactor::rename(module, old, refactor::NewAddress { import_id: import_id.as_deref(), ..new })
    }

    fn steps_for_tests(&self, rule: &Rule, target: Target<'_>, effect: &Effect) -> Vec<String> {
        let tests = || self.tests.get_or_init(|| TestFiles::of(self.module));
        // A test sets a variable by its bare name.
        let address = if let Target::Variable(name) = target { name.to_owned() } else { target.to_string() };
        if effect.old_address.is_some() {
            return tests().step(&[&address]).into_iter().collect();
        }
        rule.attributes.iter().filter_map(|change| tests().step(&[&address, change.path.last()?])).collect()
    }
}

/// Refuses new text that reads something which the module does not declare, such as a variable.
fn check_references_are_declared(
    module: Module<'_>,
    block: &Item<'_>,
    edited: &Item<'_>,
    data: &[NeededData],
) -> Outcome {
    let is_new = |target: Target<'_>| {
        let address = target.to_string();
        !data.iter().any(|needed| needed.actual.strip_suffix('.') == Some(&address))
            && !block.value.descendants().any(|old| old.as_reference().is_some_and(|old| old.target == target))
    };
    // These hold names of providers, arguments and types, which can look like references.
    let is_value = |item: &&Item<'_>| !matches!(item.name(), "provider" | "providers" | "lifecycle" | "type");
    for expr in
        changed_items(block.items(), edited.items()).iter().filter(is_value).flat_map(|item| item.value.descendants())
    {
        // The same rule may rename the block itself, or one of its locals.
        if let Some(target) = expr.as_reference().map(|reference| reference.target)
            && module.declaration(target).is_none()
            && block.target().is_none_or(|own| own.name() != target.name())
            && !matches!(target, Target::Local(name) if edited.name() == "locals" && edited.get(name).is_some())
            && !matches!(block.name(), "terraform" | "variable")
            && is_new(target)
        {
            let message = format!("the rule would write `{target}`, which this module does not declare");
            return Err(Obstacle::new(block.header(), message, "Declare it, and run this again."));
        }
    }
    Ok(())
}

/// The `new` items without those at the start and at the end that are as they were.
fn changed_items<'i, 'a>(mut old: &[Item<'_>], mut new: &'i [Item<'a>]) -> &'i [Item<'a>] {
    let is_same = |old: &Item<'_>, new: &Item<'_>| (old.name(), old.value.text) == (new.name(), new.value.text);
    while let ([was, old_rest @ ..], [now, new_rest @ ..]) = (old, new)
        && is_same(was, now)
    {
        (old, new) = (old_rest, new_rest);
    }
    while let ([old_rest @ .., was], [new_rest @ .., now]) = (old, new)
        && is_same(was, now)
    {
        (old, new) = (old_rest, new_rest);
    }
    new
}

/// `one()`, which some actions write, is newer than the rest of the modern language.
fn calls_one(block: &Item<'_>) -> bool {
    block.value.text.contains("one(") && block.value.descendants().any(|expr| expr.args_of("one").is_some())
}
