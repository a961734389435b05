//! `rename`.

use clap::Args;
use miette::miette;

use super::Exit;
use super::args::ModuleArgs;
use super::subject::{ChosenModule, declared, target};
use crate::catalogue::Catalogue;
use crate::refactor::{self, NewAddress};
use crate::syntax::Target;
use crate::workspace::Focus;

#[derive(Args)]
pub(super) struct RenameArgs {
    /// A resource, or `data.TYPE.NAME`, `module.NAME`, `var.NAME`, `local.NAME`, `output.NAME`, `check.NAME` or
    /// `provider.NAME.ALIAS`
    address: String,
    /// Its new name
    name: String,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: RenameArgs) -> miette::Result<Exit> {
    let RenameArgs { address, name, module } = args;
    // The new name may be given as a whole address too.
    let start = address.rsplit_once('.').map_or(String::new(), |(start, _)| format!("{start}."));
    let name = name.strip_prefix(&start).unwrap_or(&name).to_owned();
    match address.split('.').collect::<Vec<_>>()[..] {
        ["provider", provider, alias] => rename_alias(catalogue, module, provider.to_owned(), alias.to_owned(), name),
        ["provider", ..] => Err(miette!(help = "Write it as `provider.aws.west`.", "`{address}` names no alias")),
        ["check", check] => rename_check(catalogue, module, check.to_owned(), name),
        _ => rename_declaration(catalogue, module, address.clone(), name),
    }
}

fn check_name(new: Target<'_>) -> miette::Result<()> {
    refactor::check_name(new).map_err(|error| miette!(help = error.help(), "{error}"))
}

fn rename_declaration(catalogue: &Catalogue, args: ModuleArgs, address: String, name: String) -> miette::Result<Exit> {
    let subject = ChosenModule::find(args, std::slice::from_ref(&address))?;
    let old = target(&address)?;
    let name = old.name_in(&name).to_owned();
    check_name(old.with_name(&name))?;
    let focus = Focus::on_users(subject.folder.clone(), old);
    subject.run(catalogue, "rename", focus, move |module| {
        declared(module, &address).map_or(Ok(None), |old| refactor::rename(module, old, NewAddress::named(&name)))
    })
}

fn rename_alias(
    catalogue: &Catalogue,
    args: ModuleArgs,
    provider: String,
    old: String,
    new: String,
) -> miette::Result<Exit> {
    let subject = ChosenModule::find(args, &[])?;
    let is_there = !refactor::alias_declarations(subject.module(), &provider, &old).is_empty();
    subject.require(is_there, format!("provider.{provider}.{old}"))?;
    check_name(Target::Local(&new))?;
    let focus = subject.focus();
    subject.run(catalogue, "rename", focus, move |module| refactor::rename_alias(module, &provider, &old, &new))
}

fn rename_check(catalogue: &Catalogue, args: ModuleArgs, old: String, new: String) -> miette::Result<Exit> {
    let subject = ChosenModule::find(args, &[])?;
    let is_there = subject.module().blocks_of("check").any(|block| block.label(0) == Some(&old));
    subject.require(is_there, format!("check.{old}"))?;
    check_name(Target::Local(&new))?;
    let focus = subject.focus();
    subject.run(catalogue, "rename", focus, move |module| refactor::rename_check(module, &old, &new))
}
