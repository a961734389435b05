//! What a repository holds, and what each codemod that is worth trying would do in it. Writes nothing.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::batch::run_together;
use super::discover::ListingExtent;
use super::lasting::{WaitingProject, Workspace};
use super::load::LoadedProject;
use super::request::Request;
use super::scope::DiscoveryError;
use crate::catalogue::{Catalogue, Choice};
use crate::codemod::{Flag, Reads};
use crate::engine::{Level, RunOutcome};
use crate::legacy;
use crate::module::terragrunt::UnitSource;
use crate::module::{Access, Module, Project};
use crate::refactor::remote_module;

/// How often each version or constraint occurs. The empty text stands for none.
pub(crate) type Versions = BTreeMap<String, usize>;

#[derive(Default)]
pub(crate) struct Survey {
    pub modules: usize,
    pub units: usize,
    pub unreadable_files: usize,
    /// The modules that those files keep every codemod out of.
    pub unreadable_modules: BTreeSet<String>,
    pub terraform: Versions,
    pub providers: BTreeMap<String, Versions>,
    pub remote_modules: BTreeMap<String, Versions>,
    /// The root modules with `moved`, `import` or `removed` blocks, which a state may show to be done.
    pub with_history: BTreeSet<String>,
    /// In the order in which to run them.
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Default)]
pub(crate) struct Suggestion {
    pub name: String,
    pub fixes: usize,
    pub steps: usize,
    /// The steps that could replace or destroy something.
    pub may_replace: usize,
    /// The provider whose old version would settle some of the steps.
    pub needs_version_of: Option<String>,
}

struct Candidate<'c> {
    name: &'c str,
    provider: Option<&'c str>,
    choice: Choice<'c>,
}

/// The codemods to try. Each reads its rules here, so they do that side by side.
fn candidates(catalogue: &Catalogue) -> Vec<Candidate<'_>> {
    let candidate = |(name, provider): (_, _)| {
        // A codemod with an option that must be set cannot be tried.
        let choice = Choice::new(catalogue, &[str::to_owned(name)], &[]).ok()?;
        Some(Candidate { name, provider, choice: choice.only_counting() })
    };
    let mut candidates: Vec<Candidate<'_>> = catalogue.worth_trying().into_par_iter().filter_map(candidate).collect();
    // All else waits for the upgrade of an old module.
    candidates.sort_by_key(|candidate| candidate.name != legacy::PRESET);
    candidates
}

pub(crate) fn survey(request: &Request, catalogue: &Catalogue) -> Result<Survey, DiscoveryError> {
    let reads = Reads { calls: true, tests: true, terragrunt: true, units: false, output_readers: false };
    let (candidates, workspace) =
        rayon::join(|| candidates(catalogue), || Workspace::open_within(request, reads, ListingExtent::Repository));
    let mut workspace = workspace?;
    let of_batch = |batch: Vec<WaitingProject<'_>>| {
        // A project in which tfmod crashes is left out. Running the codemod itself says more.
        let surveys = run_together(&batch, &|projects| surveys_of(projects, &candidates));
        Vec::from_iter(surveys.into_iter().flatten().reduce(Survey::merged))
    };
    let surveys = workspace.map_batches(None, of_batch);
    workspace.close();
    let mut survey = surveys.into_iter().fold(Survey::empty(&candidates), Survey::merged);
    survey
        .suggestions
        .iter_mut()
        .zip(&candidates)
        .for_each(|(suggestion, candidate)| suggestion.name = candidate.name.to_owned());
    survey.suggestions.retain(|suggestion| suggestion.fixes + suggestion.steps > 0);
    Ok(survey)
}

fn surveys_of(mut projects: Vec<LoadedProject>, candidates: &[Candidate<'_>]) -> Vec<Survey> {
    let (mut surveys, mut wanted) = (Vec::new(), Vec::new());
    for loaded in &projects {
        surveys.push_mut(Survey::empty(candidates)).add_contents(loaded);
        wanted.push(worth_trying(&loaded.project, candidates));
    }
    // The upgrade goes last, as it leaves marks in a project that the others must not see.
    for (position, candidate) in candidates.iter().enumerate().rev() {
        let mut to_run = Vec::new();
        for (loaded, _) in projects.iter_mut().zip(&wanted).filter(|(_, wanted)| wanted[position]) {
            loaded.project.reset();
            to_run.push(loaded.for_run());
        }
        let tried = surveys.iter_mut().zip(&wanted).filter(|(_, wanted)| wanted[position]);
        for ((survey, _), mut outcome) in tried.zip(candidate.choice.run(to_run, &Default::default())) {
            outcome.put_in_order();
            survey.suggestions[position].count(outcome, candidate.provider);
        }
    }
    surveys
}

/// For each candidate, whether it may have work in the project.
fn worth_trying(project: &Project, candidates: &[Candidate<'_>]) -> Vec<bool> {
    let has_legacy = wanted_modules(project).any(legacy::needs_upgrade);
    let matters = |candidate: &Candidate<'_>| match (candidate.name, candidate.provider) {
        (legacy::PRESET, _) => has_legacy,
        ("modernize", _) => !has_legacy,
        (_, Some(provider)) => wanted_modules(project).any(|module| providers_of(module).any(|used| used == provider)),
        (_, None) => true,
    };
    candidates.iter().map(matters).collect()
}

impl Survey {
    fn empty(candidates: &[Candidate<'_>]) -> Self {
        Self { suggestions: vec![Suggestion::default(); candidates.len()], ..Self::default() }
    }

    fn add_contents(&mut self, loaded: &LoadedProject) {
        let LoadedProject { project, unreadable, problems } = loaded;
        self.unreadable_files += problems.iter().filter(|problem| problem.level == Level::Error).count();
        self.unreadable_modules.extend(unreadable.iter().map(|&id| project.module(id).name().to_owned()));
        wanted_modules(project).for_each(|module| self.add_module(module));
        for unit in project
            .units()
            .iter()
            .filter(|unit| project.files_of(unit).next().is_some_and(|file| file.access != Access::ReadOnly))
        {
            self.units += 1;
            if let UnitSource::Elsewhere(source) = &unit.source {
                self.add_remote(&source.replace('\0', "*"), None);
            }
        }
    }

    fn add_module(&mut self, module: Module<'_>) {
        self.modules += 1;
        let has_history =
            ["moved", "import", "removed"].iter().any(|keyword| module.blocks_of(keyword).next().is_some());
        if has_history && module.has_no_callers() {
            self.with_history.insert(module.name().to_owned());
        }
        let required = module.required_versions().find_map(|item| item.value.word());
        *self.terraform.entry(required.unwrap_or_default().to_owned()).or_default() += 1;

        let providers: BTreeSet<&str> = providers_of(module).collect();
        for provider in providers.into_iter().filter(|provider| !matches!(*provider, "terraform" | "")) {
            let constraint = || {
                module
                    .provider_constraints(provider)
                    .first()
                    .and_then(|constraint| constraint.word())
                    .unwrap_or_default()
                    .to_owned()
            };
            let version = module.locked_version(provider).map_or_else(constraint, |locked| locked.to_string());
            *self.providers.entry(provider.to_owned()).or_default().entry(version).or_default() += 1;
        }
        for call in module.blocks_of("module").filter(|call| module.callee(call).is_none()) {
            if let Some(source) = call.module_source() {
                self.add_remote(source, call.value_of("version").and_then(|version| version.word()));
            }
        }
    }

    fn add_remote(&mut self, source: &str, version: Option<&str>) {
        if let Some((name, in_source)) = remote_module(source) {
            *self
                .remote_modules
                .entry(name)
                .or_default()
                .entry(version.or(in_source).unwrap_or_default().to_owned())
                .or_default() += 1;
        }
    }

    fn merged(mut self, other: Self) -> Self {
        let add = |own: &mut Versions, other: Versions| {
            other.into_iter().for_each(|(version, count)| *own.entry(version).or_default() += count)
        };
        self.modules += other.modules;
        self.units += other.units;
        self.unreadable_files += other.unreadable_files;
        self.unreadable_modules.extend(other.unreadable_modules);
        self.with_history.extend(other.with_history);
        add(&mut self.terraform, other.terraform);
        other.providers.into_iter().for_each(|(name, versions)| add(self.providers.entry(name).or_default(), versions));
        other
            .remote_modules
            .into_iter()
            .for_each(|(name, versions)| add(self.remote_modules.entry(name).or_default(), versions));
        for (own, other) in self.suggestions.iter_mut().zip(other.suggestions) {
            own.fixes += other.fixes;
            own.steps += other.steps;
            own.may_replace += other.may_replace;
            own.needs_version_of = own.needs_version_of.take().or(other.needs_version_of);
        }
        self
    }
}

impl Suggestion {
    fn count(&mut self, outcome: RunOutcome, provider: Option<&str>) {
        self.fixes += outcome.diagnostics.iter().filter(|diagnostic| diagnostic.level.is_fixed()).count();
        self.steps += outcome.diagnostics.iter().filter(|diagnostic| diagnostic.level.needs_person()).count();
        self.may_replace += outcome.diagnostics.iter().filter(|diagnostic| diagnostic.is_risky_step()).count();
        if outcome.diagnostics.iter().any(|diagnostic| diagnostic.cure == Some(Flag::FromProvider)) {
            self.needs_version_of = provider.map(str::to_owned);
        }
    }
}

fn wanted_modules(project: &Project) -> impl Iterator<Item = Module<'_>> {
    project.modules().filter(|module| module.configuration().any(|file| file.exists && file.access != Access::ReadOnly))
}

fn providers_of(module: Module<'_>) -> impl Iterator<Item = &str> {
    module.provider_names().map(move |local_name| module.provider_named(local_name))
}
