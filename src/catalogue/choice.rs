//! Turns the names and settings that a user gives into the codemods of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Catalogue, Entry, SelectionError, migration};
use crate::codemod::{Codemod, Modernizes, Options, Reads, Role, SelectedCodemod, Selection, Setting, Stage, Wanted};
use crate::engine::{self, OnlyWanted, ProjectJob, RunOutcome, WantedFixes};
use crate::legacy::{self, DialectsSeen, KeepOldValues};
use crate::module::{ModuleId, Project, Version};
use crate::rules::{schema_check, version_conflicts};
use crate::text::did_you_mean;

/// The codemods of one run, ready to be run on each project.
pub(crate) struct Choice<'c> {
    selection: Selection<'c>,
    /// The same with all of `upgrade`, where some of that only checks.
    full_upgrade: Option<Selection<'c>>,
    /// The lowest version of each provider that the run requires.
    new_providers: Arc<BTreeMap<String, Version>>,
    fixes: WantedFixes,
}

impl<'c> Choice<'c> {
    /// What an editor runs where nothing is configured. None of these changes a plan or asks for a newer provider.
    pub const SAFE_ON_ANY_CODE: [&'static str; 2] = ["modernize", "inline-public-key"];

    /// Of two settings for one option, the later wins.
    pub fn new(catalogue: &'c Catalogue, names: &[String], settings: &[Setting]) -> Result<Self, SelectionError> {
        let implied = implied_schema_check(catalogue, names)?;
        let settings = &[implied.as_slice(), settings].concat();
        let mut selection = select(catalogue, names, settings)?;
        if selection.codemods.iter().any(|selected| selected.codemod.stage == Stage::Migrate) {
            selection.codemods.push(unlisted(catalogue, &version_conflicts::CODEMOD));
        }
        let mut full_upgrade = None;
        if selection.codemods.iter().any(|selected| selected.role == Role::CheckOnly) {
            // A user's codemod may have taken the preset's name, so its members are named instead.
            full_upgrade = Some(select(catalogue, &[&legacy::preset().members, names].concat(), settings)?);
        }
        let mut new_providers = BTreeMap::new();
        for (provider, version) in
            selection.codemods.iter().flat_map(|selected| selected.codemod.rules.required_providers(&selected.options))
        {
            new_providers
                .entry(provider)
                .and_modify(|known: &mut Version| *known = version.max(*known))
                .or_insert(version);
        }
        Ok(Self { selection, full_upgrade, new_providers: new_providers.into(), fixes: WantedFixes::All })
    }

    /// The one codemod that carries out a command.
    pub fn of_command(catalogue: &'c Catalogue, codemod: &'c Codemod) -> Self {
        Self {
            selection: Selection {
                codemods: vec![unlisted(catalogue, codemod), unlisted(catalogue, &version_conflicts::CODEMOD)],
                wanted: Wanted::Changes,
            },
            full_upgrade: None,
            new_providers: Arc::default(),
            fixes: WantedFixes::All,
        }
    }

    pub fn only_counting(mut self) -> Self {
        self.selection.wanted = Wanted::Counts;
        self
    }

    /// Applies only some of the fixes. That is not safe where [`Self::is_upgrade`] holds.
    pub fn keeping(self, fixes: WantedFixes) -> Self {
        Self { fixes, ..self }
    }

    /// The providers that the run requires a version of.
    pub fn new_providers(&self) -> impl Iterator<Item = &String> {
        self.new_providers.keys()
    }

    /// It takes a module to another version of Terraform or of a provider, so its fixes are right only together.
    pub fn is_upgrade(&self) -> bool {
        let upgrades = |codemod: &Codemod| codemod.stage.keeps_values() || codemod.modernizes == Modernizes::Module;
        let mut chosen = self.selection.codemods.iter().filter(|selected| selected.role == Role::Chosen);
        !self.new_providers.is_empty() || chosen.any(|selected| upgrades(selected.codemod))
    }

    pub fn reads(&self) -> Reads {
        self.selection.reads()
    }

    /// Rewrites projects in memory, and returns their outcomes in the same order. Each comes with its modules that
    /// could not be read, which are left alone.
    pub fn run<'p>(
        &self,
        projects: impl IntoIterator<Item = (&'p mut Project, &'p [ModuleId])>,
        seen: &DialectsSeen,
    ) -> Vec<RunOutcome> {
        let keeps_values = self.selection.codemods.iter().any(|selected| selected.codemod.stage.keeps_values());
        let (mut jobs, mut without_dialect) = (Vec::new(), Vec::new());
        for (project, unreadable) in projects {
            project.providers.new.clone_from(&self.new_providers);
            if keeps_values {
                without_dialect.push(seen.note_project(project));
            }
            let inner = KeepOldValues::new(&self.selection, self.full_upgrade.as_ref());
            jobs.push(ProjectJob::new(project, OnlyWanted { inner, wanted: &self.fixes }, unreadable));
        }
        let mut outcomes = engine::run(jobs, &self.selection);
        outcomes.iter().zip(&without_dialect).for_each(|(outcome, files)| seen.note_outcome(outcome, files));
        outcomes.iter_mut().for_each(|outcome| schema_check::drop_repeated(&mut outcome.diagnostics));
        outcomes
    }
}

/// Which providers `schema-check` looks at where it is not chosen by its own name. An upgrade of one
/// provider says nothing about the others.
fn implied_schema_check(catalogue: &Catalogue, names: &[String]) -> Result<Option<Setting>, SelectionError> {
    let mut providers = schema_check::UPGRADED;
    for name in names {
        if name == schema_check::NAME {
            return Ok(None);
        }
        if catalogue.names_under(name)?.contains(&migration::AWS_SCHEMA_CHECK) {
            providers = schema_check::AWS;
        }
    }
    let setting =
        Setting { codemod: schema_check::NAME.into(), key: schema_check::PROVIDERS.into(), value: providers.into() };
    // A user's codemod may have taken the name, and then lacks the option.
    Ok(checked_targets(catalogue, &setting).is_ok().then_some(setting))
}

fn select<'c>(
    catalogue: &'c Catalogue,
    names: &[String],
    settings: &[Setting],
) -> Result<Selection<'c>, SelectionError> {
    let mut chosen: Vec<&Codemod> = Vec::new();
    for name in names {
        let new: Vec<_> = catalogue.expand(name)?.into_iter().filter(|codemod| !holds(&chosen, codemod)).collect();
        chosen.extend(new);
    }
    // Asking for its options has a codemod read its `codemod.hcl`, and a preset has several long ones.
    chosen.par_iter().for_each(|codemod| drop(codemod.options()));
    let checks = legacy::checks_needed_by(&chosen, &catalogue.codemods);
    // Wrappers round one node nest in the order of their codemods, so that order is fixed.
    let in_fixed_order = catalogue
        .codemods
        .iter()
        .filter(|codemod| codemod.stage.keeps_values() && (holds(&checks, codemod) || holds(&chosen, codemod)));
    let codemods = in_fixed_order.chain(chosen.iter().copied().filter(|codemod| !codemod.stage.keeps_values()));

    let settings = settings.iter().map(|setting| Ok((setting, checked_targets(catalogue, setting)?)));
    let settings = settings.collect::<Result<Vec<_>, _>>()?;
    let presets = catalogue
        .presets
        .iter()
        .filter_map(|preset| Some((preset.name.as_str(), catalogue.expand(&preset.name).ok()?)));
    let presets: Vec<_> = presets.collect();
    let all_names = Arc::new(catalogue.entries().map(Entry::name).chain([migration::AWS_SCHEMA_CHECK]).collect());
    let with_options = |codemod: &'c Codemod| {
        let own = settings.iter().filter(|(_, targets)| holds(targets, codemod)).map(|(setting, _)| *setting);
        let holders = presets.iter().filter(|(_, members)| holds(members, codemod)).map(|(name, _)| *name);
        Ok(SelectedCodemod {
            codemod,
            name: codemod.name.as_str().into(),
            options: options_of(codemod, &own.collect::<Vec<_>>())?,
            role: if holds(&chosen, codemod) { Role::Chosen } else { Role::CheckOnly },
            names: holders.chain([codemod.name.as_str()]).chain(migration::former_name(&codemod.name)).collect(),
            all_names: Arc::clone(&all_names),
        })
    };
    Ok(Selection { codemods: codemods.map(with_options).collect::<Result<_, _>>()?, wanted: Wanted::Changes })
}

/// Selects a codemod that is not in the catalogue.
fn unlisted<'c>(catalogue: &'c Catalogue, codemod: &'c Codemod) -> SelectedCodemod<'c> {
    let names = vec![codemod.name.as_str()];
    let all_names = Arc::new(catalogue.entries().map(Entry::name).chain(names.clone()).collect());
    SelectedCodemod {
        codemod,
        name: codemod.name.as_str().into(),
        options: Options::default(),
        role: Role::Chosen,
        names,
        all_names,
    }
}

fn holds(codemods: &[&Codemod], wanted: &Codemod) -> bool {
    codemods.iter().any(|codemod| codemod.name == wanted.name)
}

/// The codemods that a setting is for: those under its name that have the option.
fn checked_targets<'c>(catalogue: &'c Catalogue, setting: &Setting) -> Result<Vec<&'c Codemod>, SelectionError> {
    let Setting { codemod: name, key, value } = setting;
    let codemods = catalogue.expand(name)?;
    migration::refuse_removed_option(setting)?;
    let specs = || codemods.iter().flat_map(|codemod| codemod.options());
    if !specs().any(|spec| spec.name == *key) {
        let guess = did_you_mean(key, specs().map(|spec| spec.name.as_str()));
        let help = format!("{guess}`tfmod explain {name}` shows its options.");
        return Err(SelectionError::UnknownOption { codemod: name.clone(), key: key.clone(), help });
    }
    if let Some(spec) =
        specs().find(|spec| spec.name == *key && !spec.choices.is_empty() && !spec.choices.contains(value))
    {
        let guess = did_you_mean(value, spec.choices.iter().map(String::as_str));
        let help = format!("{guess}It takes {}.", spec.choices.join(", "));
        return Err(SelectionError::UnknownChoice { option: format!("{name}.{key}"), value: value.clone(), help });
    }
    Ok(codemods)
}

fn options_of(codemod: &Codemod, settings: &[&Setting]) -> Result<Options, SelectionError> {
    let values = codemod.options().map(|spec| {
        let given = settings.iter().rfind(|setting| setting.key == spec.name).map(|setting| &setting.value);
        let missing = || SelectionError::MissingOption { codemod: codemod.name.clone(), key: spec.name.clone() };
        Ok((spec.name.clone(), given.or(spec.default.as_ref()).ok_or_else(missing)?.clone()))
    });
    let options = Options(values.collect::<Result<_, _>>()?);
    let unfit = |reason| SelectionError::UnfitOptions { codemod: codemod.name.clone(), reason };
    codemod.rules.accepts(&options).map(|()| options).map_err(unfit)
}
