//! `prune`.

use std::path::PathBuf;

use clap::Args;

use super::args::ModuleArgs;
use super::subject::ChosenModule;
use super::{Exit, state_files};
use crate::catalogue::Catalogue;
use crate::refactor::{self, State};

#[derive(Args)]
pub(super) struct PruneArgs {
    /// What `terraform state pull` prints, or `-` for standard input. Give one for each workspace or environment
    #[arg(long = "state", value_name = "FILE", required = true, num_args = 1..)]
    states: Vec<PathBuf>,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: PruneArgs) -> miette::Result<Exit> {
    let subject = ChosenModule::find(args.module, &[])?;
    let states =
        args.states.iter().map(|path| state_files::read_state(path)).collect::<miette::Result<Vec<State>>>()?;
    let focus = subject.focus();
    subject.run(catalogue, "prune", focus, move |module| refactor::prune(module, &states))
}
