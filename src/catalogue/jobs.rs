//! Sorts the catalogue by what a user has come to do.

use super::{Catalogue, Entry};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    UpgradeProvider,
    Modernize,
    RepairOldSyntax,
    /// A codemod from the repository or from `--codemod-dir`.
    Own,
    /// It is run through a preset, and seldom by itself.
    PartOfPreset,
}

/// What stands by itself, apart from the provider presets. `status` tries those that are worth doing in any repository.
const BY_NAME: &[(&str, Job, Suggested)] = &[
    ("deprecations", Job::UpgradeProvider, Suggested::WhereItHelps),
    ("aws-s3-split", Job::UpgradeProvider, Suggested::WhereItHelps),
    ("kubernetes-versioned-types", Job::UpgradeProvider, Suggested::WhereItHelps),
    ("schema-check", Job::UpgradeProvider, Suggested::Never),
    ("modernize", Job::Modernize, Suggested::WhereItHelps),
    ("templatefile", Job::Modernize, Suggested::WhereItHelps),
    ("terraform-data", Job::Modernize, Suggested::WhereItHelps),
    ("s3-lockfile", Job::Modernize, Suggested::WhereItHelps),
    ("unused", Job::Modernize, Suggested::WhereItHelps),
    ("terragrunt", Job::Modernize, Suggested::WhereItHelps),
    ("inline-public-key", Job::Modernize, Suggested::Never),
    ("key-pair-import", Job::Modernize, Suggested::Never),
    ("tags-map", Job::RepairOldSyntax, Suggested::Never),
    ("file-interpolation", Job::RepairOldSyntax, Suggested::Never),
    ("user-data", Job::RepairOldSyntax, Suggested::WhereItHelps),
    ("upgrade", Job::RepairOldSyntax, Suggested::WhereItHelps),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Suggested {
    WhereItHelps,
    /// It is a matter of taste, or a suggested preset holds it.
    Never,
}

impl Job {
    pub const ALL: [Self; 5] =
        [Self::UpgradeProvider, Self::Modernize, Self::RepairOldSyntax, Self::Own, Self::PartOfPreset];

    pub fn title(self) -> &'static str {
        match self {
            Self::UpgradeProvider => "Upgrade a provider",
            Self::Modernize => "Modernize 1.x code",
            Self::RepairOldSyntax => "Repair old syntax",
            Self::Own => "Your own",
            Self::PartOfPreset => "Parts of presets",
        }
    }
}

/// The provider and the major version of a name such as `azurerm-v4`.
fn provider_upgrade(name: &str) -> Option<(&str, u64)> {
    let (provider, major) = name.rsplit_once("-v")?;
    Some((provider, major.parse().ok()?))
}

impl Catalogue {
    pub fn job_of(&self, name: &str) -> Job {
        match BY_NAME.iter().find(|(listed, ..)| *listed == name) {
            _ if self.own.iter().any(|own| own == name) => Job::Own,
            Some(&(_, job, _)) => job,
            None if provider_upgrade(name).is_some() => Job::UpgradeProvider,
            None => Job::PartOfPreset,
        }
    }

    pub fn entries_for(&self, job: Job) -> Vec<Entry<'_>> {
        let mut entries: Vec<Entry<'_>> = self.entries().filter(|entry| self.job_of(entry.name()) == job).collect();
        entries.sort_by_key(|entry| (BY_NAME.iter().position(|(name, ..)| *name == entry.name()), entry.name()));
        entries
    }

    /// The names that `status` tries, each with the provider that a module must use for it to matter.
    pub fn worth_trying(&self) -> Vec<(&str, Option<&str>)> {
        let upgrades = || {
            self.entries_for(Job::UpgradeProvider)
                .into_iter()
                .filter_map(|entry| Some((entry.name(), provider_upgrade(entry.name())?)))
        };
        let newest = upgrades().filter(|(_, own)| upgrades().all(|(_, other)| other.0 != own.0 || other.1 <= own.1));
        let by_name =
            BY_NAME.iter().filter(|(.., suggested)| *suggested == Suggested::WhereItHelps).map(|(name, ..)| *name);
        let built_in = by_name.filter(|name| self.job_of(name) != Job::Own);
        let own_presets = || self.presets.iter().filter(|preset| self.own.contains(&preset.name));
        let own = self.own.iter().filter(|name| !own_presets().any(|preset| preset.members.contains(name)));
        let others = built_in.chain(own.map(String::as_str)).map(|name| (name, None));
        newest.map(|(name, (provider, _))| (name, Some(provider))).chain(others).collect()
    }
}
