//! Which release of a provider a module ran on before this run.
//!
//! The first of these that tells gives the answer:
//!
//! 1. `--from`;
//! 2. the comment that an earlier run left where it could not tell;
//! 3. the lock files of the module, of its Terragrunt units, or of the root modules that call it;
//! 4. the constraints of the module, and of those that share a root with it.
//!
//! A constraint comes last because a bot may have raised it, and left the code as it was.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::generated::constraints_in;
use super::requirements::{entries_in, provider_at};
use crate::module::{Constraint, Dialect, File, Module, Version};
use crate::schema::{self, BlockSchema};
use crate::syntax::{self, Body, Item, Reading};
use crate::text::{FileId, Span, TODO_COMMENT};

/// What one module said when it was read, by provider.
#[derive(Default)]
struct OldProviders {
    allowed: BTreeMap<String, Constraint>,
    /// From the comments that [`Module::comment_on_unknown_version`] writes.
    noted: BTreeMap<String, Constraint>,
    has_todo_comments: bool,
}

/// The ranges that have been worked out for one module.
#[derive(Default)]
struct Answers(Mutex<Vec<VersionAnswer>>);

struct VersionAnswer {
    provider: String,
    /// `status` tries several runs on one project, and some answers depend on the version that a run requires.
    new_version: Option<Version>,
    question: VersionQuestion,
    range: Constraint,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum VersionQuestion {
    /// What the lock files or the constraints say.
    Range,
    /// What the module's own constraints and those of its callees allow.
    WithCallees,
    /// Whether the module's code fits this major version.
    RangeOfCode(u64),
    /// The first range, unless it is of this major version and some code that runs with the module does not fit that.
    RangeIfCodeAgrees(u64),
}

/// What one folder's lock file says.
#[derive(Default)]
struct LockFile {
    releases: BTreeMap<String, Version>,
    is_from_tofu: bool,
}

impl OldProviders {
    fn of(module: Module<'_>) -> Self {
        let mut old = Self::default();
        for file in module.configuration() {
            let text = &*file.source.text;
            if file.has_original_tree() || text.contains("provider") {
                file.with_original_tree(|tree| old.take_constraints(module, &tree.body));
            }
            if file.had_comment_with(TODO_COMMENT) {
                old.has_todo_comments = true;
                old.noted.extend(text.lines().filter_map(noted_range).map(|(name, range)| (name.to_owned(), range)));
            }
        }
        for file in module.unit_files() {
            let original = if file.is_changed() { file.with_text(file.id, file.source.text.clone()) } else { None };
            for constraint in constraints_in(original.as_ref().unwrap_or(file)) {
                old.narrow(&constraint.provider, constraint.allowed());
            }
        }
        old
    }

    fn take_constraints<'b>(&mut self, module: Module<'_>, body: &'b Body<'b>) {
        let entries = entries_in(body.all("terraform")).map(|entry| (entry.name(), entry));
        let blocks = body.all("provider").filter_map(|block| Some((block.label(0)?, block)));
        for (local_name, item) in entries.chain(blocks) {
            if let Some(constraint) = item.provider_version().and_then(|version| Constraint::parse(version.word()?)) {
                self.narrow(module.provider_named(local_name), constraint);
            }
        }
    }

    fn narrow(&mut self, provider: &str, constraint: Constraint) {
        let allowed = self.allowed.entry(provider.to_owned()).or_insert(Constraint::ANY);
        *allowed = allowed.and(constraint);
    }
}

const UNKNOWN_VERSION: &str = ": the old version of ";

/// The provider and the range in a comment that [`Module::comment_on_unknown_version`] wrote.
fn noted_range(line: &str) -> Option<(&str, Constraint)> {
    let rest =
        line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix(TODO_COMMENT)?.strip_prefix(UNKNOWN_VERSION)?;
    let (provider, rest) = rest.split_once(" (")?;
    Some((provider, Constraint::parse(rest.split_once(')')?.0)?))
}

impl LockFile {
    fn of(module: Module<'_>) -> Option<Self> {
        let (text, arena) = (module.disk().lock_file()?, syntax::Arena::new());
        let mut file = Self { is_from_tofu: text.contains("\"registry.opentofu.org/"), ..Self::default() };
        let Ok(tree) = syntax::parse(&arena, FileId::default(), &text, Reading::Hcl2) else { return Some(file) };
        for block in tree.body.all("provider") {
            let version = block.value_of("version").and_then(|version| version.word()?.parse::<Version>().ok());
            if let Some((source, version)) = block.label(0).zip(version) {
                let known = file.releases.entry(provider_at(source).to_owned()).or_insert(version);
                *known = version.min(*known);
            }
        }
        Some(file)
    }
}

impl<'a> Module<'a> {
    /// Whether the module, as it was read, ran on a release below `version`. `None` where nothing tells.
    pub fn ran_below(self, provider: &str, version: Version) -> Option<bool> {
        self.ran_on(provider).is_below(version)
    }

    /// The range that holds the release on which the module last ran.
    pub fn ran_on(self, provider: &str) -> Constraint {
        let allowed = self.formerly_allowed(provider);
        let stated = self.project.providers.old.get(provider).copied();
        // A `from` in `.tfmod.hcl` stays there after the upgrade, so it yields to a constraint that has been raised.
        let is_current = |version: &Version| self.is_version_given_by_flag(provider) || *version >= allowed.lowest;
        if let Some(version) = stated.filter(is_current) {
            return unless_too_new(Constraint::exactly(version), allowed);
        }
        if let Some(&noted) = self.old_providers().noted.get(provider) {
            return noted;
        }
        let range = self.answer(provider, VersionQuestion::Range, || match self.recorded_range(provider) {
            Some(recorded) => unless_too_new(recorded, allowed),
            None if stated.is_some() => Constraint::exactly(allowed.lowest),
            None => self.range_from_constraints(provider, allowed),
        });
        if let Some(last) = self.last_major_it_could_run(provider)
            && range.lowest.0 <= last
        {
            return range.and(Constraint::below(Version(last + 1, 0, 0)));
        }
        let Some(&Version(major, ..)) = self.new_providers().get(provider).filter(|new| range.lowest.0 == new.0) else {
            return range;
        };
        // The module claims the new version. Where code that runs with it says otherwise, only the user can tell
        // the old one, as a bot passes over major versions.
        self.answer(provider, VersionQuestion::RangeIfCodeAgrees(major), || {
            let same_run = Self::with_callees_of(self.with_all_callers());
            let is_doubted = same_run.iter().any(|module| module.is_older_than_it_claims(provider, major));
            if is_doubted { Constraint::ANY } else { range }
        })
    }

    fn is_older_than_it_claims(self, provider: &str, major: u64) -> bool {
        let claimed = Constraint::at_least(Version(major, 0, 0));
        let shown = self.answer(provider, VersionQuestion::RangeOfCode(major), || {
            let is_older =
                self.formerly_allowed(provider).reaches(claimed.lowest) && self.uses_what_is_gone(provider, major);
            if is_older { Constraint::below(claimed.lowest) } else { Constraint::ANY }
        });
        !shown.reaches(claimed.lowest)
    }

    /// Every rule asks for each block, and the answer follows from the text as it was read.
    fn answer(self, provider: &str, question: VersionQuestion, work_out: impl FnOnce() -> Constraint) -> Constraint {
        let Answers(answers) = self.data().original_memo.get_or_init(Answers::default);
        let lock = || answers.lock().unwrap_or_else(PoisonError::into_inner);
        let new_version = self.new_providers().get(provider).copied();
        let is_it = |known: &&VersionAnswer| {
            (known.question, known.new_version, &*known.provider) == (question, new_version, provider)
        };
        if let Some(known) = lock().iter().find(is_it) {
            return known.range;
        }
        let range = work_out();
        lock().push(VersionAnswer { provider: provider.to_owned(), new_version, question, range });
        range
    }

    pub fn is_version_given_by_flag(self, provider: &str) -> bool {
        self.project.providers.given_by_flag.contains(provider)
    }

    /// The last major version of a provider that could run the module, where that was written for Terraform 0.11.
    pub fn last_major_it_could_run(self, provider: &str) -> Option<u64> {
        schema::last_major_for_hcl1(provider).filter(|_| self.dialect() == Dialect::Legacy)
    }

    /// What the lock files say: its own and its units', or else those of all the root modules that call it.
    fn recorded_range(self, provider: &str) -> Option<Constraint> {
        if let Some(own) = self.own_record(provider) {
            return Some(own);
        }
        let roots = self.roots_above();
        let records: Option<Vec<Constraint>> = roots.iter().map(|root| root.own_record(provider)).collect();
        records?.into_iter().reduce(Constraint::or)
    }

    /// The modules that call this one, directly or through others, and that nothing calls.
    fn roots_above(self) -> Vec<Self> {
        let mut roots = self.with_all_callers();
        roots.retain(|module| module.id != self.id && !module.has_known_caller());
        roots
    }

    fn own_record(self, provider: &str) -> Option<Constraint> {
        if let Some(&noted) = self.old_providers().noted.get(provider) {
            return Some(noted);
        }
        let locked = self.with_unit_folders().filter_map(|module| module.locked_version(provider));
        locked.map(Constraint::exactly).reduce(Constraint::or)
    }

    /// A root module and all that it calls run on one release.
    fn range_from_constraints(self, provider: &str, allowed: Constraint) -> Constraint {
        let range_of = |root: &Self| root.own_record(provider).unwrap_or_else(|| root.allowed_with_callees(provider));
        match self.roots_above().iter().map(range_of).reduce(Constraint::or) {
            None => self.allowed_with_callees(provider),
            // Where the two disagree, the newer one has been raised ahead of the code.
            Some(of_roots) if !of_roots.reaches(allowed.lowest) => of_roots,
            Some(of_roots) => unless_too_new(of_roots.and(allowed), allowed),
        }
    }

    fn allowed_with_callees(self, provider: &str) -> Constraint {
        self.answer(provider, VersionQuestion::WithCallees, || {
            let own = self.formerly_allowed(provider);
            let callees = Self::with_callees_of(vec![self]).into_iter().skip(1);
            let of_callees =
                callees.map(|callee| callee.formerly_allowed(provider)).fold(Constraint::ANY, Constraint::and);
            // A callee that requires the new version may have been upgraded alone, so it says nothing about its caller.
            let is_old = self.new_providers().get(provider).is_some_and(|&new| of_callees.lowest < new);
            let both = own.and(if is_old { of_callees } else { of_callees.without_lower_bound() });
            if both.is_empty() { own } else { both }
        })
    }

    /// Whether the module, as it was read, has a type or an argument that the last major version had and this one lacks.
    fn uses_what_is_gone(self, provider: &str, major: u64) -> bool {
        let old = major.checked_sub(1).and_then(|major| schema::release(provider, major));
        let (Some(old), Some(new)) = (old, schema::release(provider, major)) else { return false };
        // What an earlier run could not rewrite is still there, and that run has left its own record.
        if self.old_providers().has_todo_comments {
            return false;
        }
        let mut is_found = false;
        let mut look_in = |body: &Body<'_>| {
            // A block that names its provider may use the beta one, which has more than the schema shows.
            let is_stable =
                |block: &&Item<'_>| block.value_of("provider").is_none_or(|provider| !provider.text.contains("beta"));
            for block in body.items.iter().filter(|block| block.provider_name() == Some(provider)).filter(is_stable) {
                let Some((subject, name)) = block.subject().zip(block.label(0)) else { continue };
                if let Some(old) = old.block(subject, name) {
                    is_found |= new.block(subject, name).is_none_or(|new| sets_what_is_gone(block, old, new));
                }
            }
        };
        for file in self.configuration() {
            file.with_original_tree(|tree| look_in(&tree.body));
        }
        is_found
    }

    /// The present text would make a later run take the module as written for `version` or later.
    pub fn will_pass_for(self, provider: &str, version: Version) -> bool {
        self.with_all_callers().iter().any(|module| module.allowed_provider_versions(provider).lowest >= version)
    }

    /// The comment that keeps the old version unknown, once the constraint is raised.
    pub fn comment_on_unknown_version(self, provider: &str) -> String {
        format!(
            "{TODO_COMMENT}{UNKNOWN_VERSION}{provider} ({}) is not known. Pass --from {provider}=VERSION, or do this \
             module's manual steps and delete this line.",
            self.ran_on(provider)
        )
    }

    /// The comments of that kind that the module has now.
    pub fn comments_on_unknown_version(self, provider: &str) -> Vec<Span> {
        if !self.old_providers().noted.contains_key(provider) {
            return Vec::new();
        }
        let comments = self.configuration().flat_map(File::comments_for_tfmod);
        comments.filter(|&comment| noted_range(self.text(comment)).is_some_and(|(name, _)| name == provider)).collect()
    }

    fn old_providers(self) -> &'a OldProviders {
        self.data().original_memo.get_or_init(|| OldProviders::of(self))
    }

    /// What the module's constraints allowed when it was read.
    pub fn formerly_allowed(self, provider: &str) -> Constraint {
        self.old_providers().allowed.get(provider).copied().unwrap_or(Constraint::ANY)
    }

    fn lock_file(self) -> Option<&'a LockFile> {
        self.data().original_memo.get_or_init(|| LockFile::of(self)).as_ref()
    }

    pub fn has_lock_file(self) -> bool {
        self.lock_file().is_some()
    }

    pub fn is_locked_by_tofu(self) -> bool {
        self.lock_file().is_some_and(|file| file.is_from_tofu)
    }

    /// The release in the module's lock file.
    pub fn locked_version(self, provider: &str) -> Option<Version> {
        self.lock_file()?.releases.get(schema::stable_provider(provider)).copied()
    }

    /// This module and the folders of its Terragrunt units, where their lock files lie.
    pub fn with_unit_folders(self) -> impl Iterator<Item = Self> {
        let folders = self.units().filter_map(move |unit| self.project.module_in(&unit.folder));
        std::iter::once(self).chain(folders.filter(move |folder| folder.id != self.id))
    }

    /// Each provider that the run's codemods require, with the lowest version that they allow.
    pub fn new_providers(self) -> &'a BTreeMap<String, Version> {
        &self.project.providers.new
    }

    /// This run has raised the module's constraint on a provider.
    pub fn has_raised(self, provider: &str) -> bool {
        // The comparison asks for the module's units, which makes a run on one file list the whole repository.
        let is_edited =
            || self.provider_constraints(provider).iter().any(|constraint| self.file_of(*constraint).is_changed());
        (!self.data().units.is_empty() || is_edited())
            && self.allowed_provider_versions(provider).lowest > self.formerly_allowed(provider).lowest
    }

    /// This module and all that call it, directly or through others.
    pub fn with_all_callers(self) -> Vec<Self> {
        self.project.users_are_needed();
        if !self.has_known_caller() {
            return vec![self];
        }
        let (mut found, mut seen) = (vec![self], FxHashSet::from_iter([self.id]));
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
        if found.iter().all(|module| module.callees().next().is_none()) {
            return found;
        }
        let mut seen: FxHashSet<_> = found.iter().map(|module| module.id).collect();
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            found.extend(caller.callees().filter(|callee| seen.insert(callee.id)));
            next += 1;
        }
        found
    }
}

/// One flag speaks for a whole repository, so a module that cannot have run on so new a release knows better.
fn unless_too_new(range: Constraint, allowed: Constraint) -> Constraint {
    if allowed.reaches(range.lowest) { range } else { allowed }
}

fn sets_what_is_gone(block: &Item<'_>, old: BlockSchema, new: BlockSchema) -> bool {
    block.items().iter().any(|item| {
        let Some(was) = old.member(item.generated_name()) else { return false };
        let Some(now) = new.member(item.generated_name()) else { return true };
        match (was.value.block(), now.value.block()) {
            _ if !item.is_block() => false,
            _ if !now.accepts_blocks() => was.accepts_blocks(),
            (Some(old), Some(new)) => sets_what_is_gone(item.content(), old, new),
            _ => false,
        }
    })
}
