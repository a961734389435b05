//! `infer-moves`.

use std::path::PathBuf;

use clap::Args;

use super::args::ModuleArgs;
use super::subject::ChosenModule;
use super::{Exit, state_files};
use crate::catalogue::Catalogue;
use crate::refactor;

#[derive(Args)]
pub(super) struct InferMovesArgs {
    /// What `terraform show -json` prints for a saved plan, or `-` for standard input
    #[arg(value_name = "PLAN.json")]
    plan: PathBuf,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: InferMovesArgs) -> miette::Result<Exit> {
    let subject = ChosenModule::find(args.module, &[])?;
    let plan = state_files::read_plan(&args.plan)?;
    let focus = subject.focus();
    subject.run(catalogue, "infer-moves", focus, move |module| refactor::infer_moves(module, &plan))
}
