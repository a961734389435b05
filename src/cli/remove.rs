//! `remove`.

use clap::Args;
use miette::bail;

use super::Exit;
use super::args::ModuleArgs;
use super::subject::{ChosenModule, declared, target};
use crate::catalogue::Catalogue;
use crate::refactor::{self, Objects};
use crate::workspace::Focus;

#[derive(Args)]
pub(super) struct RemoveArgs {
    /// What to remove
    address: String,
    /// Write a `removed` block, so that Terraform forgets the object and does not destroy it
    #[arg(long)]
    keep_resource: bool,
    /// Also remove the variables, locals and data sources that only it used, and what sets those variables
    #[arg(long)]
    cascade: bool,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: RemoveArgs) -> miette::Result<Exit> {
    let RemoveArgs { address, keep_resource, cascade, module } = args;
    let objects = if keep_resource { Objects::Kept } else { Objects::Destroyed };
    let remove = if cascade { refactor::remove_with_cascade } else { refactor::remove };
    let subject = ChosenModule::find(module, std::slice::from_ref(&address))?;
    let removed = target(&address)?;
    if objects == Objects::Kept && !removed.has_state() {
        bail!(help = "Leave out `--keep-resource`.", "`{removed}` manages no object that could be kept");
    }
    let focus = if cascade { subject.focus() } else { Focus::on_users(subject.folder.clone(), removed) };
    subject.run(catalogue, "remove", focus, move |module| {
        declared(module, &address).map_or(Ok(None), |target| remove(module, target, objects))
    })
}
