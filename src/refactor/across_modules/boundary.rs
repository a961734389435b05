//! The call between a module and a child that exists already, across which blocks move in either direction.

use super::passed::PassedValues;
use super::providers::{Providers, provider_block};
use super::selection::MovedBlocks;
use crate::module::{Module, Repetition};
use crate::refactor::{Change, Obstacle, Outcome, addresses, blocks, declaring, history};
use crate::rewrite::{self, Block, Style};
use crate::semantic::{Kinds, Purpose};
use crate::syntax::{Expr, Item, Target};
use crate::text::{Fix, Location};

#[derive(Clone, Copy)]
pub(super) struct Boundary<'a> {
    pub parent: Module<'a>,
    pub child: Module<'a>,
    pub call: Target<'a>,
    pub block: &'a Item<'a>,
}

impl<'a> Boundary<'a> {
    /// Refuses a child that has more than this one instance, as each would gain or lose what moves.
    pub fn between(parent: Module<'a>, child: Module<'a>, at: &Item<'_>) -> Outcome<Self> {
        let refuse = |why: String, help: &str| Obstacle::new(at.header(), format!("nothing is moved, as {why}"), help);
        let mut calls = child.callers().filter(|(caller, _)| caller.id == parent.id);
        let (_, block) = calls.next().ok_or_else(|| Obstacle::internal(at.header()))?;
        let call = block.target().ok_or_else(|| Obstacle::internal(at.header()))?;
        addresses::sole_declaration(parent, call)?;

        let other_calls = child.callers().filter(|(caller, other)| caller.id != parent.id || other.span != block.span);
        let mut users: Vec<Location> = other_calls.map(|(caller, other)| caller.location(other)).collect();
        users.extend(child.possible_calls().iter().map(|other| other.location.clone()));
        let configs =
            child.units().chain(child.possible_units()).filter_map(|unit| child.project().files_of(unit).next());
        users.extend(configs.map(|file| file.location(file.span())));
        if !users.is_empty() || child.has_users_elsewhere() || parent.shares(parent.file_of(block)) {
            let users =
                if users.is_empty() { "in other modules or repositories".to_owned() } else { Location::list(users) };
            let why = format!("the module in {} has other users, whose plans would change: {users}", child.name());
            return Err(refuse(why, "Move the blocks into a new module."));
        }
        if !matches!(parent.repetition(call), Repetition::One) {
            return Err(refuse(format!("`{call}` has `count` or `for_each`"), "Make the change by hand."));
        }
        if block.get("depends_on").is_some() {
            let why = format!("the `depends_on` of `{call}` holds for all that is inside it");
            return Err(refuse(why, "Take that out for the move."));
        }
        Ok(Self { parent, child, call, block })
    }

    /// Each block must get the same configuration of its provider on both sides.
    pub fn check_providers(self, selection: &MovedBlocks<'a>, at: &Item<'_>) -> Outcome {
        let providers = Providers::used_by(selection.module, &selection.declarations);
        let other = if selection.module.id == self.parent.id { self.child } else { self.parent };
        providers.check_same_sources(selection.module, other, at)?;
        let passed = self.block.get("providers").map_or(&[][..], Item::items);
        for configuration in providers.configurations() {
            let name = configuration.split('.').next().unwrap_or_default();
            let is_passed_as_it_is =
                match passed.iter().find(|entry| entry.key().text.trim_matches('"') == configuration) {
                    Some(entry) => entry.value.text.trim_matches('"') == configuration,
                    None => name == configuration && passed.is_empty(),
                };
            if !is_passed_as_it_is || provider_block(self.child, configuration).is_some() {
                let message =
                    format!("`{configuration}` is not the same configuration inside `{}` and outside", self.call);
                return Err(Obstacle::new(at.header(), message, "Pass it under its own name in `providers`."));
            }
        }
        Ok(())
    }

    /// Refuses a move after which something waits for the whole child that the child itself needs.
    pub fn check_whole_reads(self, at: &Item<'_>, needed: &[Target<'a>]) -> Outcome {
        for reference in self.parent.references_to(self.call) {
            let is_whole = match self.parent.purpose_of(reference.expr) {
                Purpose::DependsOn => true,
                Purpose::Value => reference.rest.is_empty(),
                _ => false,
            };
            let Some(reader) = self.parent.declaration_holding(reference.expr).filter(|_| is_whole) else { continue };
            let reads_data = self
                .parent
                .declaration(reader)
                .is_some_and(|declaration| super::order::reads_data(self.parent, declaration));
            if needed.contains(&reader) || reads_data {
                let message = format!("`{reader}` waits for all of `{}`, which this move would change", self.call);
                return Err(Obstacle::new(at.header(), message, "Have it name the outputs that it needs."));
            }
        }
        Ok(())
    }

    /// The child's variable has the very value that the call gives it: nothing converts or marks that.
    pub fn passes_unchanged(self, name: &str, value: &Expr<'_>) -> bool {
        let (child, variable) = (self.child, Target::Variable(name));
        let has_default_for_null = child.argument(variable, "nullable").is_some() && self.parent.may_be_null(value);
        if !child.declares_variable(name)
            || has_default_for_null
            || child.has_flag(variable, "sensitive")
            || child.has_flag(variable, "ephemeral")
        {
            return false;
        }
        let kinds = self.parent.kinds(value);
        match child.argument(variable, "type").map(|constraint| constraint.text) {
            None | Some("any") => true,
            Some("string") => kinds == Kinds::STRING,
            Some("number") => kinds == Kinds::NUMBER,
            Some("bool") => kinds == Kinds::BOOL,
            Some(constraint) => {
                let own = value.as_reference().filter(|reference| reference.rest.is_empty());
                own.and_then(|own| self.parent.argument(own.target, "type")).is_some_and(|own| own.text == constraint)
            }
        }
    }

    /// Declares the new variables and outputs of the child, and has the call set the variables.
    pub fn connect(
        self,
        inputs: &PassedValues<'_, '_>,
        outputs: &PassedValues<'_, '_>,
        change: &mut Change,
    ) -> Outcome {
        let child = self.child;
        if !inputs.is_empty() {
            change.fix.add(declaring::add_blocks(
                declaring::file_for(child, "variable")?,
                "variable",
                inputs.variables(),
            ));
            change.fix.add(declaring::add_arguments(self.parent, self.block, inputs.values()));
            if let Some(test) = child.test_files().find(|test| test.runs_of(child).next().is_some()) {
                let message = format!("{} runs the child module, which has new variables", test.file.source.name);
                change.add_step(change.span, message, "Give them values there.");
            }
        }
        if !outputs.is_empty() {
            change.fix.add(declaring::add_blocks(declaring::file_for(child, "output")?, "output", outputs.outputs()));
            for (name, _) in outputs.values() {
                declaring::report_readers_of_new_output(child, name, change);
            }
        }
        if self.parent.test_doubles().any(|double| double.name() == "override_module") {
            change.add_step(
                change.span,
                "a test has an `override_module`",
                "Check that it still gives all that is read.",
            );
        }
        Ok(())
    }

    /// The `moved` blocks, in the parent. Each pair has the old address and the new one.
    pub fn record(self, moves: &[(String, String)], change: &mut Change) {
        let mut blocks = Vec::new();
        for (from, to) in moves {
            match history::turn_round(self.parent, from, to) {
                Some(fix) => change.fix.add(fix),
                None => blocks.push(history::moved_block(from, to)),
            }
        }
        let file = self.parent.file_of(self.block);
        if !blocks.is_empty() {
            change.fix.add(rewrite::insert_after_block(file, self.block, &Block::join(blocks, Style::of(file))));
            match crate::refactor::require_terraform(self.parent, history::MOVED_BLOCKS) {
                Some(raised) => change.fix.add(raised),
                None => change.add_note("`moved` blocks need Terraform 1.1 or later."),
            }
        }
    }
}

/// Refuses an address that the other module has, or has had.
pub(super) fn check_free_in(to: Module<'_>, target: Target<'_>, at: &Item<'_>, way_back: WayBack) -> Outcome {
    if !declaring::is_free(to, target) && (to.declaration(target).is_some() || !target.has_state()) {
        let message = format!("the module in {} has its own `{target}`", to.name());
        return Err(Obstacle::new(at.header(), message, "Rename one of them first."));
    }
    if way_back == WayBack::No && target.has_state() {
        history::check_unused(to, target)?;
    }
    Ok(())
}

/// Whether a block returns to the address that a `moved` block has taken it from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WayBack {
    Yes,
    No,
}

impl WayBack {
    pub fn of(parent: Module<'_>, from: &str, to: &str) -> Self {
        if history::reverse_of(parent, from, to).is_some() { Self::Yes } else { Self::No }
    }
}

/// Cuts the selection out of its module, and writes it with `edits` beside the resources of another.
pub(super) fn carry(selection: &MovedBlocks<'_>, edits: Fix, to: Module<'_>) -> Outcome<Fix> {
    let module = selection.module;
    if let Some(linked) = selection.items.iter().find(|item| module.shares(module.file_of(**item))) {
        return Err(Obstacle::new(linked.header(), "this block is in a linked file", "Move it by hand."));
    }
    for call in selection.items.iter().flat_map(|item| item.value.descendants()) {
        let provider = call.as_call().and_then(|call| call.name.strip_prefix("provider::")?.split("::").next());
        if let Some(name) = provider.filter(|name| to.provider_entries().all(|entry| entry.name() != *name)) {
            let message = format!("this function needs `{name}` in the `required_providers` of {}", to.name());
            return Err(Obstacle::new(call, message, "Add it there, and run this again."));
        }
    }
    let file = declaring::file_for(to, "resource")?;
    let style = Style::of(file);
    let text = blocks::laid_out(module, &selection.items, edits, style);
    let written = match file.body().all("resource").last() {
        Some(last) => rewrite::insert_after_block(file, last, &text),
        None => rewrite::append_top_level(file, &text, style.newline),
    };
    Ok(blocks::private_if_secret(module, &selection.targets, written))
}
