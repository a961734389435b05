//! `toggle`.

use clap::Args;
use miette::bail;

use super::Exit;
use super::args::ModuleArgs;
use super::subject::{ChosenModule, declared, target};
use crate::catalogue::Catalogue;
use crate::refactor;
use crate::refactor::NewValue;
use crate::syntax::Target;

#[derive(Args)]
pub(super) struct ToggleArgs {
    /// A resource, a data source or a module call
    address: String,
    /// An expression that is true wherever the module runs today, such as var.enabled
    #[arg(required_unless_present = "remove")]
    condition: Option<NewValue>,
    /// Take the condition off, so that the block is always there
    #[arg(long, conflicts_with = "condition")]
    remove: bool,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: ToggleArgs) -> miette::Result<Exit> {
    let ToggleArgs { address, condition, module, .. } = args;
    if !matches!(target(&address)?, Target::Resource(..) | Target::Data(..) | Target::Module(_)) {
        bail!(help = "Name a resource, a data source or a module call.", "`{address}` cannot be made optional");
    }
    let subject = ChosenModule::find(module, std::slice::from_ref(&address))?;
    let focus = subject.focus();
    subject.run(catalogue, "toggle", focus, move |module| match (declared(module, &address), &condition) {
        (Some(target), Some(condition)) => refactor::add_toggle(module, target, condition),
        (Some(target), None) => refactor::remove_toggle(module, target),
        (None, _) => Ok(None),
    })
}
