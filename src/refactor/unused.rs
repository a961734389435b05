//! Finds the variables, local values and data sources that nothing uses, and removes them with what sets them.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::change::Change;
use super::remark::{Obstacle, Outcome};
use super::{blocks, data_sources};
use crate::module::terragrunt::UnitSource;
use crate::module::{FileKind, Input, Module, Setter, UnclearInput};
use crate::rewrite;
use crate::semantic::UsageKind;
use crate::syntax::{Expr, ExprKind, Item, Target};
use crate::text::{Fix, Location, Span};

/// Removes a declaration that nothing uses, with the local values that only it reads. `None` where it is in use.
pub(crate) fn remove_unused<'a>(module: Module<'a>, target: Target<'a>) -> Option<Outcome<Change>> {
    if !may_be_unused(target) {
        return None;
    }
    let declaration = module.declaration(target)?;
    let mut removal = Removal::default();
    let mut holders = module.project().holders(declaration.span.file).iter().map(|&id| module.project().module(id));
    let is_unused_in = |holder: Module<'a>| is_fragment(holder) || removal.leaves_unused(holder, target);
    if is_fragment(module) || !holders.all(is_unused_in) {
        return None;
    }
    if let Target::Variable(name) = target {
        let why = match may_have_callers_elsewhere(module) {
            true => Some("callers in other repositories may set it".to_owned()),
            false => why_still_set(module, name),
        };
        if let Some(why) = why {
            let help = format!("Once nothing sets it, run `tfmod remove {target}`.");
            return Some(Err(Obstacle::new(declaration.header(), format!("`{target}` is not used, but {why}"), help)));
        }
    }
    removal.add_with_settings(module, target);
    if !module.shares(module.file_of(declaration)) {
        removal.cascade(CascadeDepth::PlainLocals);
    }
    let message = match removal.others() {
        Some(others) => format!("`{target}` is not used, and only it uses {others}"),
        None => format!("`{target}` is not used"),
    };
    Some(Ok(Change::new(declaration.header(), message, removal.fix(module, &[]))))
}

/// How far a removal goes on to what only the removed code used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CascadeDepth {
    /// Local values with no comment, which might be a `tfmod-ignore`. The rest are found by the next pass.
    PlainLocals,
    Everything,
}

/// Declarations that go together, in one module or several, with the arguments and inputs that set them.
#[derive(Default)]
pub(super) struct Removal<'a> {
    /// By their places.
    items: BTreeMap<Span, &'a Item<'a>>,
    settings: BTreeSet<Span>,
    targets: Vec<(Module<'a>, Target<'a>)>,
    /// What the removed items read, and is still to be looked at.
    candidates: Vec<(Module<'a>, Target<'a>)>,
    /// Why a variable stays that nothing reads any more.
    pub kept: BTreeSet<String>,
}

impl<'a> Removal<'a> {
    pub fn add_with_settings(&mut self, module: Module<'a>, target: Target<'a>) {
        self.targets.push((module, target));
        for declaration in module.declarations_of(target) {
            self.add_item(module, declaration);
        }
        let Target::Variable(name) = target else { return };
        for input in module.inputs(name).iter().filter(|input| !serves_others(module, input, name)) {
            self.settings.insert(input.item.span);
            self.items.insert(input.item.span, input.item);
            if input.setter == Setter::Call {
                for &caller in module.project().holders(input.item.span.file) {
                    self.add_item(module.project().module(caller), input.item);
                }
            }
        }
    }

    fn add_item(&mut self, module: Module<'a>, item: &'a Item<'a>) {
        self.items.insert(item.span, item);
        self.candidates.extend(module.named_in(&item.value).map(|(_, read)| (module, read)));
    }

    pub fn cascade(&mut self, reach: CascadeDepth) {
        while let Some((module, target)) = self.candidates.pop() {
            let mut declarations = module.declarations_of(target);
            let can_go = |declaration: &Item<'_>| {
                let file = module.file_of(declaration);
                let is_plain_local = matches!(target, Target::Local(_))
                    && file.comments_in(rewrite::with_comments(file, declaration)).is_empty();
                file.is_editable()
                    && !module.shares(file)
                    && !self.holds(declaration.span)
                    && (reach == CascadeDepth::Everything || is_plain_local)
            };
            if !declarations.all(can_go) || !self.leaves_unused(module, target) {
                continue;
            }
            let why_kept = match target {
                Target::Variable(_) if is_published(module) => Some("callers elsewhere may set it".to_owned()),
                Target::Variable(name) => why_still_set(module, name),
                _ => None,
            };
            match why_kept {
                Some(why) => drop(self.kept.insert(format!("`{target}` is now unused. It stays, as {why}."))),
                None => self.add_with_settings(module, target),
            }
        }
    }

    fn holds(&self, span: Span) -> bool {
        let next = span.with(span.start() + 1..span.start() + 1);
        self.items.range(..next).next_back().is_some_and(|(item, _)| item.contains(span))
    }

    /// Once these items are gone, nothing reads the target, and it does nothing by itself.
    fn leaves_unused(&self, module: Module<'a>, target: Target<'a>) -> bool {
        if !may_be_unused(target) {
            return false;
        }
        let declarations: SmallVec<[&Item<'_>; 2]> = module.declarations_of(target).collect();
        let is_gone = |span: Span| self.holds(span) || declarations.iter().any(|own| own.span.contains(span));
        if !module.each_reference_to(target).all(|reference| is_gone(reference.expr.span)) {
            return false;
        }
        let usages = module.usages(target);
        usages.in_other_text.is_empty()
            && usages.found.iter().all(|usage| usage.kind == UsageKind::Set || is_gone(usage.span))
            && !declarations.iter().any(|declaration| has_effects(module, target, declaration))
            && !is_read_by_test(module, target)
    }

    /// The names of all but the first declaration.
    pub fn others(&self) -> Option<String> {
        let ((first, _), others) = self.targets.split_first().filter(|(_, others)| !others.is_empty())?;
        let name = |(module, target): &(Module<'_>, Target<'_>)| match module.id == first.id {
            true => format!("`{target}`"),
            false => format!("`{target}` in {}", module.name()),
        };
        Some(others.iter().map(name).collect::<Vec<_>>().join(", "))
    }

    pub fn has_variables(&self) -> bool {
        self.targets.iter().any(|(_, target)| matches!(target, Target::Variable(_)))
    }

    /// Takes out all but the `replaced` items.
    pub fn fix(&self, module: Module<'a>, replaced: &[&Item<'_>]) -> Fix {
        let mut items: Vec<&Item<'_>> = self.items.values().copied().collect();
        items.retain(|item| replaced.iter().all(|other| other.span != item.span));
        let (settings, declarations) = items.into_iter().partition(|item| self.settings.contains(&item.span));
        take_out(module, [blocks::whole_blocks(module, declarations), settings].concat())
    }
}

/// Resources, calls and outputs count by being there.
fn may_be_unused(target: Target<'_>) -> bool {
    matches!(target, Target::Variable(_) | Target::Local(_) | Target::Data(..) | Target::Ephemeral(..))
}

/// Removes items from any files. The comments in and round them stay.
pub(crate) fn take_out<'a>(module: Module<'a>, mut items: Vec<&'a Item<'a>>) -> Fix {
    items.sort_by_key(|item| item.span);
    let (mut fix, mut plain) = (Fix::default(), Vec::new());
    for item in items {
        let file = module.file_of(item);
        match file.comments_in(rewrite::with_comments(file, item)).is_empty() {
            true => plain.push(item),
            false => fix.add(rewrite::remove_item(file, item)),
        }
    }
    fix.and(blocks::cut_all(module, &plain, None)).untangled()
}

/// Its files are linked or copied into a module elsewhere, which may read what they declare.
fn is_fragment(module: Module<'_>) -> bool {
    struct IsFragment(bool);
    let work_out = || {
        let is_copied = module.project().units().iter().any(|unit| {
            unit.folder == module.folder() && !matches!(&unit.source, UnitSource::Folder(run) if *run == unit.folder)
        });
        let does_something = |keyword: &str| module.blocks_of(keyword).next().is_some();
        IsFragment(is_copied || !["resource", "module", "output"].into_iter().any(does_something))
    };
    module.has_unread_files() || module.remembered(work_out).0
}

/// It checks something, or does something, even if nothing reads it.
fn has_effects(module: Module<'_>, target: Target<'_>, declaration: &Item<'_>) -> bool {
    match target {
        Target::Variable(_) => module.named_in(&declaration.value).any(|(_, read)| read != target),
        Target::Data(kind, _) | Target::Ephemeral(kind, _) => {
            data_sources::has_effects(kind)
                || declaration.get("lifecycle").is_some()
                || module.owner(declaration).is_some()
        }
        _ => declaration.value.descendants().any(fails_on_purpose),
    }
}

/// Before `validation` could read other values, people wrote `ok ? true : tobool("Explain what is wrong.")`.
fn fails_on_purpose(expr: &Expr<'_>) -> bool {
    let Some(call) = expr.as_call() else { return false };
    let is_sentence = |arg: &Expr<'_>| matches!(arg.kind, ExprKind::Template(_)) && arg.text.contains(' ');
    call.name == "regex" || (matches!(call.name, "file" | "tobool" | "tonumber") && call.args.iter().any(is_sentence))
}

/// A test may pass the value that it gives a variable on to a provider, or to another variable.
fn is_read_by_test(module: Module<'_>, target: Target<'_>) -> bool {
    let mut expressions = module.test_files().flat_map(|test| test.file.expressions().iter().copied());
    matches!(target, Target::Variable(_))
        && expressions.any(|expr| expr.as_reference().is_some_and(|reference| reference.target == target))
}

fn serves_others(module: Module<'_>, input: &Input<'_>, name: &str) -> bool {
    let is_linked = input.setter == Setter::VariableFile
        && module
            .project()
            .holders(input.item.span.file)
            .iter()
            .any(|&holder| holder != module.id && module.project().module(holder).declares_variable(name));
    is_linked
        || input.shared_with.iter().any(|other| other.is_none_or(|other| other.declares_variable(name)))
        || (input.setter == Setter::Terragrunt && !module.reads_of_input(name).is_empty())
}

/// Terraform refuses an argument or a `-var` flag for a variable that is not declared. Other inputs do no harm.
pub(super) fn why_still_set(module: Module<'_>, name: &str) -> Option<String> {
    let mut places = Vec::new();
    for input in module.inputs(name) {
        let stays = match serves_others(module, &input, name) {
            true => input.setter == Setter::Call,
            false => !module.file_of(input.item).is_editable(),
        };
        places.extend(stays.then(|| module.location(input.item)));
    }
    let unclear = module.unclear_inputs(name).into_iter().filter(|(why, _)| *why != UnclearInput::Indirect);
    places.extend(unclear.map(|(_, location)| location));
    (!places.is_empty()).then(|| format!("it may be set where tfmod cannot remove that, at {}", Location::list(places)))
}

fn may_have_callers_elsewhere(module: Module<'_>) -> bool {
    let has_variable_file = module.files().any(|file| file.kind == FileKind::Variables);
    let is_root = module.has_no_callers() && (module.runs_as_root() || has_variable_file);
    is_published(module) || (module.has_users_elsewhere() && !is_root)
}

/// Only examples and tests call it or a module above it, or something takes it from git.
fn is_published(module: Module<'_>) -> bool {
    let has_only_examples = |above: &Module<'_>| above.has_known_caller() && above.has_users_elsewhere();
    module.with_all_callers().iter().any(has_only_examples) || !module.possible_calls().is_empty()
}
