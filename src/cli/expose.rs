//! `expose`.

use clap::Args;
use miette::bail;

use super::Exit;
use super::args::ModuleArgs;
use super::subject::{ChosenModule, declared, target};
use crate::catalogue::Catalogue;
use crate::refactor;
use crate::syntax::Target;

#[derive(Args)]
pub(super) struct ExposeArgs {
    /// A variable or an output of the child module that --module names
    #[arg(value_name = "var.NAME|output.NAME")]
    address: String,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: ExposeArgs) -> miette::Result<Exit> {
    let ExposeArgs { address, module } = args;
    if !matches!(target(&address)?, Target::Variable(_) | Target::Output(_)) {
        bail!(help = "Write it as `var.size` or `output.id`.", "`{address}` is neither a variable nor an output");
    }
    let subject = ChosenModule::find(module, std::slice::from_ref(&address))?;
    let focus = subject.focus();
    subject.run(catalogue, "expose", focus, move |module| match declared(module, &address) {
        Some(variable @ Target::Variable(_)) => refactor::expose_variable(module, variable),
        Some(output) => refactor::expose_output(module, output),
        None => Ok(None),
    })
}
