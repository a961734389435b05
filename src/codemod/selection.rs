//! The codemods of one run, with their options.

use super::{Catalogue, Caution, Codemod, Options, Setting, Stage, did_you_mean};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum SelectionError {
    #[error("there is no codemod `{name}`")]
    UnknownCodemod {
        name: String,
        #[help]
        help: String,
    },
    #[error("`{codemod}` has no option `{key}`")]
    UnknownOption {
        codemod: String,
        key: String,
        #[help]
        help: String,
    },
    #[error("`{value}` is not a value of `{option}`")]
    UnknownChoice {
        option: String,
        value: String,
        #[help]
        help: String,
    },
    #[error("`{codemod}` needs a value for its option `{key}`")]
    #[diagnostic(help("Pass `--set {codemod}.{key}=VALUE`."))]
    MissingOption { codemod: String, key: String },
    #[error("`{codemod}` cannot run with these options: {}", reason.escape_debug())]
    #[diagnostic(help("`tfmod explain {codemod}` shows its options."))]
    UnfitOptions { codemod: String, reason: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Chosen,
    /// Not chosen: it shows each place where the chosen codemods would lose a 0.11 meaning.
    Watches,
    /// Not chosen, and says nothing: it only holds back the fixes to a value that it must change too.
    Reserves,
}

pub(crate) struct Step<'c> {
    pub codemod: &'c Codemod,
    pub options: Options,
    pub duty: Duty,
    /// Its name and those of the presets that hold it, which an ignore comment may use.
    pub names: Vec<&'c str>,
    catalogue: &'c Catalogue,
}

impl<'c> Step<'c> {
    /// The one of its names that `written` misses by a slip. The name of another codemod is no slip.
    pub fn name_meant_by(&self, written: &str) -> Option<&'c str> {
        let near = self.names.iter().find(|name| strsim::osa_distance(written, name) <= 2)?;
        (!self.knows(written)).then_some(near)
    }

    /// The run has a codemod or a preset of this name, chosen or not.
    pub fn knows(&self, name: &str) -> bool {
        self.catalogue.entries().any(|entry| entry.name() == name)
    }
}

pub(crate) struct Selection<'c> {
    pub steps: Vec<Step<'c>>,
    /// With all of `upgrade` too, where some of it only watches.
    completed: Option<Box<Self>>,
}

impl<'c> Selection<'c> {
    /// Of two settings for one option, the later wins.
    pub fn new(catalogue: &'c Catalogue, names: &[String], settings: &[Setting]) -> Result<Self, SelectionError> {
        let mut chosen: Vec<&Codemod> = Vec::new();
        for name in names {
            let new: Vec<_> = catalogue.expand(name)?.into_iter().filter(|it| !holds(&chosen, it)).collect();
            chosen.extend(new);
        }
        let is_cautious = chosen.iter().any(|codemod| matches!(codemod.caution, Caution::Expression | Caution::Module));
        let keeps_values = |codemod: &Codemod| codemod.stage.keeps_values();
        // What one of these writes is modern text, which the others no longer touch.
        let has_company = is_cautious || chosen.iter().any(|codemod| codemod.stage == Stage::Values);
        // Wrappers round one node nest in the order of their codemods, so that order is fixed.
        let value_keepers =
            catalogue.codemods.iter().filter(|it| keeps_values(it) && (has_company || holds(&chosen, it)));
        let codemods = value_keepers.chain(chosen.iter().copied().filter(|it| !keeps_values(it)));

        let given = settings;
        let settings = settings.iter().map(|setting| Ok((setting, checked_targets(catalogue, setting)?)));
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        let presets =
            catalogue.presets.iter().filter_map(|it| Some((it.name.as_str(), catalogue.expand(&it.name).ok()?)));
        let presets: Vec<_> = presets.collect();
        let step = |codemod: &'c Codemod| {
            let own = settings.iter().filter(|(_, targets)| holds(targets, codemod)).map(|(setting, _)| *setting);
            let holders = presets.iter().filter(|(_, members)| holds(members, codemod)).map(|(name, _)| *name);
            Ok(Step {
                codemod,
                options: options_of(codemod, &own.collect::<Vec<_>>())?,
                duty: match holds(&chosen, codemod) {
                    true => Duty::Chosen,
                    false if is_cautious => Duty::Watches,
                    false => Duty::Reserves,
                },
                names: holders.chain([codemod.name.as_str()]).collect(),
                catalogue,
            })
        };
        let steps: Vec<Step<'c>> = codemods.map(step).collect::<Result<_, _>>()?;
        let completed = match steps.iter().any(|step| step.duty == Duty::Watches) {
            true => Some(Self::new(catalogue, &[&["upgrade".to_owned()], names].concat(), given)?.into()),
            false => None,
        };
        Ok(Self { steps, completed })
    }

    /// The run that secures the 0.11 meanings which this one leaves in doubt, if it rewrites expressions.
    pub fn completed(&self) -> Option<&Self> {
        self.completed.as_deref().or(self.upgrades().then_some(self))
    }

    pub fn follows_calls(&self) -> bool {
        self.steps.iter().any(|step| step.codemod.follows_calls)
    }

    /// The run keeps every 0.11 value and then declares the module modern.
    pub fn upgrades(&self) -> bool {
        let records = self.steps.iter().any(|step| step.codemod.caution == Caution::Module);
        records && self.steps.iter().all(|step| step.duty == Duty::Chosen)
    }
}

fn holds(codemods: &[&Codemod], wanted: &Codemod) -> bool {
    codemods.iter().any(|codemod| codemod.name == wanted.name)
}

/// The codemods that a setting is for: those under its name that have the option.
fn checked_targets<'c>(catalogue: &'c Catalogue, setting: &Setting) -> Result<Vec<&'c Codemod>, SelectionError> {
    let Setting { codemod: name, key, value } = setting;
    let codemods = catalogue.expand(name)?;
    let specs = || codemods.iter().flat_map(|codemod| &codemod.options);
    if !specs().any(|spec| spec.name == *key) {
        let guess = did_you_mean(key, specs().map(|spec| spec.name.as_str()));
        let help = format!("{guess}`tfmod explain {name}` shows its options.");
        return Err(SelectionError::UnknownOption { codemod: name.clone(), key: key.clone(), help });
    }
    if let Some(spec) = specs().find(|it| it.name == *key && !it.choices.is_empty() && !it.choices.contains(value)) {
        let guess = did_you_mean(value, spec.choices.iter().map(String::as_str));
        let help = format!("{guess}It takes {}.", spec.choices.join(", "));
        return Err(SelectionError::UnknownChoice { option: format!("{name}.{key}"), value: value.clone(), help });
    }
    Ok(codemods)
}

fn options_of(codemod: &Codemod, settings: &[&Setting]) -> Result<Options, SelectionError> {
    let values = codemod.options.iter().map(|spec| {
        let given = settings.iter().rfind(|setting| setting.key == spec.name).map(|setting| &setting.value);
        let missing = || SelectionError::MissingOption { codemod: codemod.name.clone(), key: spec.name.clone() };
        Ok((spec.name.clone(), given.or(spec.default.as_ref()).ok_or_else(missing)?.clone()))
    });
    let options = Options(values.collect::<Result<_, _>>()?);
    let unfit = |reason| SelectionError::UnfitOptions { codemod: codemod.name.clone(), reason };
    codemod.rules.accepts(&options).map(|()| options).map_err(unfit)
}
