//! Which release of a provider a module ran on before this run.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::requirements::{entries_in, provider_at};
use crate::module::{Constraint, Dialect, Module, Version};
use crate::schema;
use crate::syntax::{self, Body, Item, Reading};
use crate::text::FileId;

/// What one module said when it was read, by provider.
#[derive(Default)]
struct OldProviders {
    allowed: BTreeMap<String, Constraint>,
    locked: BTreeMap<String, Version>,
}

impl OldProviders {
    fn of(module: Module<'_>) -> Self {
        let mut old = Self::default();
        let arena = syntax::Arena::new();
        for file in module.configuration() {
            if !file.is_changed() {
                old.take_constraints(module, file.body());
            } else if file.source.text.contains("provider")
                && let Ok(tree) = syntax::parse(&arena, file.id, &file.source.text, file.tree().reading)
            {
                old.take_constraints(module, &tree.body);
            }
        }
        let text = module.disk().lock_file().unwrap_or_default();
        let Ok(lock) = syntax::parse(&arena, FileId::default(), &text, Reading::Hcl2) else { return old };
        let release = |block: &Item<'_>| {
            Some((provider_at(block.label(0)?).to_owned(), block.value_of("version")?.word()?.parse::<Version>().ok()?))
        };
        for (provider, version) in lock.body.all("provider").filter_map(release) {
            old.locked.entry(provider).and_modify(|known| *known = version.min(*known)).or_insert(version);
        }
        old
    }

    fn take_constraints<'b>(&mut self, module: Module<'_>, body: &'b Body<'b>) {
        let entries = entries_in(body.all("terraform")).map(|entry| (entry.name(), entry));
        let blocks = body.all("provider").filter_map(|block| Some((block.label(0)?, block)));
        for (local_name, item) in entries.chain(blocks) {
            let Some(constraint) = item.provider_version().and_then(|it| Constraint::parse(it.word()?)) else {
                continue;
            };
            let allowed = self.allowed.entry(module.provider_named(local_name).to_owned()).or_insert(Constraint::ANY);
            *allowed = allowed.and(constraint);
        }
    }
}

impl<'a> Module<'a> {
    fn old_providers(self) -> &'a OldProviders {
        self.data().original_memo.get_or_init(|| OldProviders::of(self))
    }

    fn formerly_allowed(self, provider: &str) -> Constraint {
        self.old_providers().allowed.get(provider).copied().unwrap_or(Constraint::ANY)
    }

    /// The release in the module's lock file.
    pub fn locked_version(self, provider: &str) -> Option<Version> {
        self.old_providers().locked.get(schema::stable_provider(provider)).copied()
    }

    /// Each provider that the run's codemods require, with the lowest version that they allow.
    pub fn new_providers(self) -> &'a BTreeMap<String, Version> {
        &self.project.providers.new
    }

    /// This run has raised the module's constraint on a provider.
    pub fn has_raised(self, provider: &str) -> bool {
        self.files().any(|file| file.is_changed())
            && self.allowed_provider_versions(provider).lowest > self.formerly_allowed(provider).lowest
    }

    /// This module and all that call it, directly or through others.
    pub fn with_all_callers(self) -> Vec<Self> {
        let (mut found, mut seen) = (vec![self], FxHashSet::from_iter([self.id]));
        self.project.users_are_needed();
        let mut next = 0;
        while let Some(&module) = found.get(next) {
            found
                .extend(module.data().callers.iter().filter(|&&id| seen.insert(id)).map(|&id| self.project.module(id)));
            next += 1;
        }
        found
    }

    /// These modules and all that they call, directly or through others.
    pub fn with_callees_of(mut found: Vec<Self>) -> Vec<Self> {
        let mut seen: FxHashSet<_> = found.iter().map(|it| it.id).collect();
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            found.extend(
                caller.blocks_of("module").filter_map(|call| caller.callee(call)).filter(|it| seen.insert(it.id)),
            );
            next += 1;
        }
        found
    }

    /// The lock files, of this module and of those that call it, whose release of a provider is not `allowed`.
    pub fn lock_files_outside(self, provider: &str, allowed: Constraint) -> Vec<String> {
        let outdated = self
            .with_all_callers()
            .into_iter()
            .filter(|it| it.locked_version(provider).is_some_and(|locked| !allowed.allows(locked)));
        let name = |module: Self| match module.data().name.as_str() {
            "" | "." => ".terraform.lock.hcl".to_owned(),
            folder => format!("{folder}/.terraform.lock.hcl"),
        };
        outdated.map(name).collect()
    }

    /// Whether the module, as it was read, ran on a release below `version`. `None` where nothing
    /// tells. A module that does not say runs on what its callers run on, if they agree.
    pub fn ran_below(self, provider: &str, version: Version, stated: Option<Version>) -> Option<bool> {
        let stated = stated.or(self.project.providers.old.get(provider).copied());
        let (mut pending, mut seen, mut verdict) = (vec![self], FxHashSet::from_iter([self.id]), None);
        while let Some(module) = pending.pop() {
            match module.own_verdict(provider, version, stated) {
                Some(below) if verdict.replace(below) == Some(!below) => return None,
                Some(_) => {}
                None if module.has_no_callers() => return None,
                None => pending.extend(module.callers().map(|(caller, _)| caller).filter(|it| seen.insert(it.id))),
            }
        }
        verdict
    }

    fn own_verdict(self, provider: &str, version: Version, stated: Option<Version>) -> Option<bool> {
        let allowed = self.formerly_allowed(provider);
        // An upgrade records itself in the constraint, so this outranks a flag and a stale lock file.
        if allowed.lowest >= version {
            return Some(false);
        }
        // One flag speaks for a whole repository, so a module that cannot have run on that release knows better.
        if !allowed.reaches(version) {
            return Some(true);
        }
        if let Some(known) = stated.or_else(|| self.locked_version(provider)) {
            return Some(known < version);
        }
        let ran_on_hcl1 = self.dialect() == Dialect::Legacy;
        (ran_on_hcl1 && schema::last_major_for_hcl1(provider).is_some_and(|major| major < version.0)).then_some(true)
    }
}
