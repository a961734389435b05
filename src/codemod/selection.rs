//! The codemods of one run, with their options.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Codemod, Options, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Chosen,
    /// The user did not ask for it. It fixes nothing, and runs for the engine's policy to see what it finds.
    CheckOnly,
}

pub(crate) struct Selection<'c> {
    pub codemods: Vec<SelectedCodemod<'c>>,
    pub wanted: Wanted,
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Changes,
    /// Only the number of findings. The new text is never shown, so it is neither formatted nor guarded.
    Counts,
}

pub(crate) struct SelectedCodemod<'c> {
    pub codemod: &'c Codemod,
    /// The codemod's name, which all its messages share.
    pub name: Arc<str>,
    pub options: Options,
    pub role: Role,
    /// Its name and those of the presets that hold it, which an ignore comment may use.
    pub names: Vec<&'c str>,
    /// The name of every codemod and preset, chosen or not.
    pub all_names: Arc<FxHashSet<&'c str>>,
}

impl<'c> SelectedCodemod<'c> {
    /// The one of its names that `written` misses by a slip. The name of another codemod is no slip.
    pub fn name_meant_by(&self, written: &str) -> Option<&'c str> {
        if self.all_names.contains(written) {
            return None;
        }
        self.names.iter().copied().find(|name| strsim::osa_distance(written, name) <= 2)
    }
}

impl Selection<'_> {
    pub fn reads(&self) -> Reads {
        let reads_terragrunt = |codemod: &Codemod| codemod.reads_terragrunt || codemod.rules.reads_terragrunt();
        let codemods = || self.codemods.iter().map(|selected| selected.codemod);
        let changes_meaning = |codemod: &Codemod| matches!(codemod.stage, Stage::Migrate | Stage::Command);
        // Code that Terragrunt generates may use any address that such a codemod changes.
        let asks_for_users = |codemod: &Codemod| changes_meaning(codemod) && codemod.follows_calls();
        Reads {
            calls: codemods().any(|codemod| codemod.follows_calls()),
            tests: codemods().any(changes_meaning),
            terragrunt: codemods().any(|codemod| reads_terragrunt(codemod) || asks_for_users(codemod)),
            units: codemods().any(|codemod| reads_terragrunt(codemod) && codemod.follows_calls()),
            output_readers: codemods()
                .any(|codemod| codemod.stage == Stage::Command || codemod.rules.renames_outputs()),
        }
    }
}

/// Which files a run reads besides each module's own.
#[derive(Clone, Copy)]
pub(crate) struct Reads {
    pub calls: bool,
    /// Test files and `.tfbackend` files.
    pub tests: bool,
    /// Terragrunt's files and other HCL.
    pub terragrunt: bool,
    /// The units whose source or dependency could be any, and the readers of remote state, join every project.
    pub units: bool,
    /// With `units`, so does all that may read any module's outputs, such as a `terraform_remote_state`.
    pub output_readers: bool,
}

impl Reads {
    pub const ALL: Self = Self { calls: true, tests: true, terragrunt: true, units: true, output_readers: true };
}
