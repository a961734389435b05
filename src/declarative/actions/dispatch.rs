//! Runs a rule's actions in order, and carries out the small ones itself.

use super::editor::{Converted, DraftPath, Editor, renamed};
use crate::declarative::literals::{is_shown_to_match, may_compute, shown_literals};
use crate::declarative::rule::{Action, CollectionAction, Conversion, Report, RuleBody, Severity};
use crate::declarative::select::conditions::{Applies, judge};
use crate::declarative::select::prefilter::may_act_inside;
use crate::refactor::meta_arguments::is_meta_argument;
use crate::refactor::{Obstacle, Outcome, Release, bump};
use crate::syntax::Item;

impl Editor<'_> {
    pub fn run(&mut self, scope: &RuleBody, place: &DraftPath) -> Outcome {
        self.run_scope(scope, place).map_err(|obstacle| Obstacle { span: self.draft.origin(obstacle.span), ..obstacle })
    }

    fn run_scope(&mut self, scope: &RuleBody, place: &DraftPath) -> Outcome {
        for action in &scope.actions {
            check_meta_arguments(self.holder(place)?, place.path.len(), action)?;
            if let Action::Rename { from: name, .. } | Action::Change(name, _) | Action::Remove(name) = action {
                self.check_no_computed_key(place, name)?;
            }
            match action {
                Action::Nested(name, scope) => self.nested(place, name, scope),
                Action::Rename { from, to, conversion } => self.rename(place, from, to, conversion),
                Action::Move { from, to, conversion } => self.relocate(place, from, to, conversion),
                Action::Change(name, conversion) => self.convert(place, name, conversion, self.converted),
                Action::Set { path, value, existing } => self.set(place, path, value, *existing),
                Action::Default { name, value } => self.state_default(place, name, value, &scope.required_paths()),
                Action::SetBlock { name, content, existing, repeat } => {
                    self.set_block(place, name, content, *existing, repeat)
                }
                Action::Remove(name) => self.remove(place, name),
                Action::RemoveUnless(name, condition) => self.remove_unless(place, name, condition),
                Action::IgnoreChanges(path) => self.ignore_changes(place, path),
                Action::ToArgument { name, form, unique } => {
                    unique.iter().try_for_each(|key| self.check_repeated_keys(place, name, key))?;
                    self.make_argument(place, name, form)
                }
                Action::ToBlock { name, to, keys } => self.make_blocks(place, name, to, keys),
                Action::JoinBlocks(name) => self.join_blocks(place, name),
                Action::Collection(name, action) => self.reshape(place, name, action),
                Action::Report(report) => self.report(place, report),
                Action::Bump(release) => release.iter().try_for_each(|release| self.bump(place, release)),
            }?;
        }
        Ok(())
    }

    fn bump(&mut self, place: &DraftPath, release: &Release) -> Outcome {
        let call = self.holder(place)?;
        let base_source = self.block.and_then(|block| self.module.argument(block.target()?, "source"));
        let (at, fix) = (call.header(), bump::bump_call(call, base_source, release)?);
        if fix.is_empty() { Ok(()) } else { self.edit(at, format!("this call moves to {release}"), &fix) }
    }

    fn nested(&mut self, place: &DraftPath, name: &str, scope: &RuleBody) -> Outcome {
        // Actions edit only inside a nested block, so the indexes of its siblings hold.
        for index in 0..self.holder(place)?.items().len() {
            let Some(item) = self.holder(place)?.items().get(index).filter(|item| item.generated_name() == name) else {
                continue;
            };
            if item.body().is_none() {
                if scope.actions.iter().any(|action| may_act_inside(self.module, action, &item.value)) {
                    let message = format!("`{name}` is set by an expression, which the rule cannot look into");
                    let help = "Make the change by hand. Or start again from the old code, with it written as blocks.";
                    return Err(Obstacle::new(item.key(), message, help));
                }
                continue;
            }
            let inner = place.inside(index, item);
            let done = self.changes.len() + self.reports.len();
            match judge(self.module, &scope.conditions, &[item], self.phase, || inner.schema) {
                Applies::No => {}
                Applies::Yes => self.run_scope(scope, &inner)?,
                Applies::Unknown(unknown) => {
                    self.run_scope(scope, &inner)?;
                    if self.changes.len() + self.reports.len() > done {
                        let holder = self.holder(place)?;
                        let span = holder.items().get(index).unwrap_or(holder).key().span;
                        return Err(Obstacle { span, ..unknown });
                    }
                }
            }
        }
        Ok(())
    }

    fn rename(&mut self, place: &DraftPath, from: &str, to: &str, conversion: &Conversion) -> Outcome {
        let holder = self.holder(place)?;
        let Some(first) = holder.members(from).next() else { return Ok(()) };
        let repeats = place.member(to).is_none_or(|member| !member.holds_one());
        if holder.members(to).any(|other| !(other.is_block() && first.is_block() && repeats)) {
            let message = format!("`{from}` cannot become `{to}`, which is set too");
            return Err(Obstacle::new(first.key(), message, format!("Join the two values in `{to}`.")));
        }
        let earlier_changes = self.changes.len();
        self.convert(place, from, conversion, Converted::Never)?;
        let (file, holder) = (self.file(), self.holder(place)?);
        let Some(at) = holder.members(from).next().map(Item::header) else { return Ok(()) };
        let fix = holder.members(from).map(|item| renamed(file, item, to)).collect();
        // The new name says more than the new value does.
        self.changes.truncate(earlier_changes);
        self.edit(at, format!("`{from}` is now `{to}`"), &fix)
    }

    fn report(&mut self, place: &DraftPath, report: &Report) -> Outcome {
        let holder = self.holder(place)?;
        let Some(item) = report.at.as_deref().map_or(Some(holder), |name| holder.members(name).next()) else {
            return Ok(());
        };
        if let Some(pattern) = &report.values
            && !shown_literals(self.module, &item.value).iter().any(|literal| pattern.matches(literal))
        {
            return Ok(());
        }
        if report.other_than.as_ref().is_some_and(|pattern| is_shown_to_match(self.module, &item.value, pattern)) {
            return Ok(());
        }
        let span = self.draft.origin(item.header());
        let found =
            Obstacle { is_quoted: true, risk: report.risk, ..Obstacle::new(span, &report.message, &report.help) };
        match report.severity {
            Severity::NeedsPerson => self.reports.push(found),
            Severity::Warning => self.warnings.push(found),
        }
        Ok(())
    }

    /// Refuses to act on a key of an object that may also give it by an expression.
    fn check_no_computed_key(&self, place: &DraftPath, name: &str) -> Outcome {
        let Some(entry) = self.holder(place)?.items().iter().find(|entry| may_compute(entry, name)) else {
            return Ok(());
        };
        let message = format!("this key is computed, so it may be `{name}`");
        Err(Obstacle::new(entry.key(), message, "If it is, make the change by hand."))
    }
}

/// Refuses an action that gives a meta-argument another name or form, or makes one of an argument.
/// `depth` is how far `holder` lies inside its top-level block.
fn check_meta_arguments(holder: &Item<'_>, depth: usize, action: &Action) -> Outcome {
    let (source, names) = match action {
        _ if depth > 0 => return Ok(()),
        Action::Rename { from, to, .. } | Action::ToBlock { name: from, to, .. } => (from, [Some(from), Some(to)]),
        Action::Move { from, to, .. } => (&from[0], [from.first(), to.first()]),
        Action::Collection(name, CollectionAction::Join { into: to, .. } | CollectionAction::Spread(to)) => {
            (name, [Some(name), Some(to)])
        }
        Action::ToArgument { name, .. }
        | Action::JoinBlocks(name)
        | Action::RemoveUnless(name, _)
        | Action::Collection(name, _) => (name, [Some(name), None]),
        _ => return Ok(()),
    };
    let touched = names.into_iter().flatten().find(|name| is_meta_argument(holder, name));
    match holder.members(source).next().zip(touched) {
        Some((item, name)) => {
            let message = format!("`{name}` is a meta-argument, so a rule cannot rename, move or reshape it");
            Err(Obstacle::new(item.header(), message, "Make the change by hand."))
        }
        None => Ok(()),
    }
}
