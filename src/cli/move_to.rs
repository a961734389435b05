//! `move`.

use std::path::{Path, PathBuf};

use clap::Args;
use miette::bail;

use super::args::ModuleArgs;
use super::subject::{ChosenModule, all_declared, target};
use super::{Exit, command, state_files};
use crate::catalogue::Catalogue;
use crate::module::FileKind;
use crate::refactor::{self, CHILD_FILES, Child, State};
use crate::syntax::Target;
use crate::workspace::{self, Focus, display_name};

#[derive(Args)]
pub(super) struct MoveArgs {
    /// What to move
    #[arg(required = true, value_name = "ADDRESS")]
    addresses: Vec<String>,
    /// A `.tf` file of the module, or a folder: a new one, a child module's, the caller's or another root module's
    #[arg(long, value_name = "FILE|DIR")]
    to: PathBuf,
    /// For a move to another root module: this module's state, from `terraform state pull`. `-` is standard input
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    module: ModuleArgs,
}

pub(super) fn run(catalogue: &Catalogue, args: MoveArgs) -> miette::Result<Exit> {
    let MoveArgs { addresses, to, state, module } = args;
    let subject = ChosenModule::find(module, &addresses)?;
    let to = subject.destination(&to)?;
    let shown = display_name(&to, &subject.folder);
    let is_module = to.is_dir() && workspace::read_module(&to, &command::request(Vec::new()))?.is_some();
    if state.is_some() && !is_module {
        bail!(help = "`--state` is for a move to a root module that exists.", "there is no module in {shown}");
    }
    match to.file_name().and_then(|name| FileKind::of(&name.to_string_lossy())) {
        None => check_for_other_module(&subject, &addresses, &to)?,
        Some(FileKind::Configuration) if to.extension().is_some_and(|ending| ending != "json") => {
            return to_file(catalogue, subject, addresses, to);
        }
        Some(_) => {
            bail!(help = "Name an ordinary `.tf` or `.tofu` file, or a folder.", "blocks cannot move to {shown}")
        }
    }
    if is_module {
        let state = state.as_deref().map(state_files::read_state).transpose()?;
        return to_module(catalogue, subject, addresses, to, state);
    }
    to_new_module(catalogue, subject, addresses, &to)
}

fn check_for_other_module(subject: &ChosenModule, addresses: &[String], to: &Path) -> miette::Result<()> {
    for address in addresses {
        if matches!(target(address)?, Target::Variable(_) | Target::Output(_)) {
            let help = "Name resources, data sources, module calls and locals. The modules get the variables and outputs that they need.";
            bail!(help = help, "`{address}` cannot move to another module");
        }
    }
    let shown = display_name(to, &subject.folder);
    if to.is_file() || to == subject.folder {
        bail!(help = "Name a new folder, or that of another module.", "{shown} is taken");
    }
    if !to.starts_with(&subject.repository) {
        bail!(help = "tfmod writes nothing outside it.", "{shown} is outside the repository");
    }
    Ok(())
}

fn to_file(catalogue: &Catalogue, subject: ChosenModule, addresses: Vec<String>, to: PathBuf) -> miette::Result<Exit> {
    if to.parent() != Some(&subject.folder) {
        let help = "Name a file beside the module's others, or a folder to move to another module.";
        bail!(help = help, "{} is not in the module's folder", display_name(&to, &subject.folder));
    }
    let real = dunce::canonicalize(&to).unwrap_or_else(|_| to.clone());
    let focus = Focus {
        word: Some(target(&addresses[0])?.name().to_owned()),
        new_files: Vec::from_iter((!to.exists()).then_some(to)),
        ..subject.focus()
    };
    subject.run(catalogue, "move", focus, move |module| {
        let Some(file) = module.configuration().find(|file| file.source.path == real) else { return Ok(None) };
        refactor::move_to_file(module, &all_declared(module, &addresses), file)
    })
}

fn to_new_module(
    catalogue: &Catalogue,
    subject: ChosenModule,
    addresses: Vec<String>,
    to: &Path,
) -> miette::Result<Exit> {
    let shown = display_name(to, &subject.folder);
    let name = refactor::name_from(&to.file_name().unwrap_or_default().to_string_lossy());
    let source = if shown.starts_with("../") { shown } else { format!("./{shown}") };
    let way_back = display_name(&subject.folder, to);

    let focus = Focus { new_files: CHILD_FILES.map(|name| to.join(name)).into(), ..subject.focus() };
    subject.run(catalogue, "move", focus, move |module| {
        let child = Child { name: &name, source: &source, way_back: &way_back };
        refactor::move_to_new_module(module, &all_declared(module, &addresses), &child)
    })
}

fn to_module(
    catalogue: &Catalogue,
    subject: ChosenModule,
    addresses: Vec<String>,
    to: PathBuf,
    state: Option<State>,
) -> miette::Result<Exit> {
    let focus = Focus { other_folder: Some(to.clone()), ..subject.focus() };
    subject.run(catalogue, "move", focus, move |module| {
        refactor::move_to_module(module, &all_declared(module, &addresses), &to, state.as_ref())
    })
}
