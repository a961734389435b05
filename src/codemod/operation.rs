//! Makes a codemod of one operation, so that a command and an editor both get the engine's guards.

use std::path::PathBuf;

use super::{Codemod, Findings, Options, Stage};
use crate::module::Module;
use crate::refactor::{Change, Outcome};

impl Codemod {
    /// It acts once, on the module in `folder`, with all that module's users loaded.
    pub fn of_operation(
        name: &str,
        folder: PathBuf,
        operation: impl Fn(Module<'_>) -> Outcome<Option<Change>> + Send + Sync + 'static,
    ) -> Self {
        let check = move |module: Module<'_>, _: &Options, findings: &mut Findings| {
            if module.folder() == folder
                && let Some(outcome) = operation(module).transpose()
            {
                findings.propose(module, outcome).about_module();
            }
        };
        Self::with_options(name, Stage::Command, Vec::new(), check).following_calls().reading_terragrunt()
    }
}
