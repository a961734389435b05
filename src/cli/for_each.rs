//! `for-each`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use miette::miette;

use super::Exit;
use super::args::ModuleArgs;
use super::subject::{ChosenModule, declared};
use crate::catalogue::Catalogue;
use crate::module::{Access, File, FileKind};
use crate::refactor::{self, KeyChoice};
use crate::text::{FileId, Source};

#[derive(Args)]
pub(super) struct ForEachArgs {
    /// A resource, a data source or a module call
    address: String,
    /// A variable file that the root module is applied with. Give one for each environment
    #[arg(long = "var-file", value_name = "FILE")]
    var_files: Vec<PathBuf>,
    /// The attribute that names an element of the list
    #[arg(long, value_name = "ATTRIBUTE")]
    key: Option<String>,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: ForEachArgs) -> miette::Result<Exit> {
    let ForEachArgs { address, var_files, key, module } = args;
    let subject = ChosenModule::find(module, std::slice::from_ref(&address))?;
    let files = var_files.iter().map(|path| read_variables(path)).collect::<miette::Result<Vec<File>>>()?;
    let focus = subject.focus();
    subject.run(catalogue, "for-each", focus, move |module| {
        let mut choice = KeyChoice { attribute: key.as_deref(), ..KeyChoice::default() };
        for file in &files {
            choice.given.add_file(module, file);
        }
        declared(module, &address).map_or(Ok(None), |target| refactor::count_to_for_each(module, target, &choice))
    })
}

fn read_variables(path: &Path) -> miette::Result<File> {
    let name = path.display().to_string();
    let text = std::fs::read_to_string(path).map_err(|error| miette!("cannot read {name}: {error}"))?;
    let source = Arc::new(Source { path: path.to_owned(), name: name.clone(), text: text.into() });
    // The parser's own message may quote a value.
    File::parse(FileId::default(), source, FileKind::Variables, Access::ReadOnly).map_err(|_| {
        miette!(
            help = "It holds lines such as `zones = [\"a\"]`, or JSON if its name ends in `.json`.",
            "{name} is no variable file"
        )
    })
}
