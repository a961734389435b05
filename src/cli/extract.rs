//! `extract`.

use clap::Args;
use miette::{bail, miette};

use super::Exit;
use super::args::ModuleArgs;
use super::subject::ChosenModule;
use crate::catalogue::Catalogue;
use crate::refactor::{self, Address};
use crate::syntax::Target;

#[derive(Args)]
pub(super) struct ExtractArgs {
    /// The value, as for `get`: such as aws_instance.web.ami or module.dns.tags.team
    address: Address,
    /// `var.NAME` for a constant, or `local.NAME` for any expression
    #[arg(value_name = "var.NAME|local.NAME")]
    name: String,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: ExtractArgs) -> miette::Result<Exit> {
    let ExtractArgs { address, name, module } = args;
    let Some(new @ (Target::Variable(_) | Target::Local(_))) = Target::parse(&name) else {
        bail!(help = "Write it as `var.size` or `local.name`.", "`{name}` is neither a variable nor a local value");
    };
    refactor::check_name(new).map_err(|error| miette!(help = error.help(), "{error}"))?;
    let subject = ChosenModule::find(module, &[])?;
    subject.require(!matches!(refactor::value_at(subject.module(), &address), Ok(None)), &address)?;

    let focus = subject.focus();
    subject.run(catalogue, "extract", focus, move |module| {
        match (refactor::value_at(module, &address)?, Target::parse(&name)) {
            (Some(value), Some(Target::Variable(name))) => refactor::extract_variable(module, value, name).map(Some),
            (Some(value), Some(Target::Local(name))) => refactor::extract_local(module, value, name).map(Some),
            _ => Ok(None),
        }
    })
}
