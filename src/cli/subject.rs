//! What the commands share that act on one module and follow its users.

use std::path::{Component, Path, PathBuf};

use miette::{IntoDiagnostic, bail, miette};

use super::args::ModuleArgs;
use super::{Exit, command};
use crate::catalogue::Catalogue;
use crate::codemod::Codemod;
use crate::module::{Module, ModuleId, Project};
use crate::refactor::{Change, Outcome};
use crate::syntax::Target;
use crate::text::did_you_mean;
use crate::workspace::{self, Focus};

/// The module that a command acts on, once its addresses are known to be in it.
pub(super) struct ChosenModule {
    args: ModuleArgs,
    pub folder: PathBuf,
    pub repository: PathBuf,
    project: Project,
}

pub(super) fn target(address: &str) -> miette::Result<Target<'_>> {
    let help = "Write it as `aws_instance.web`, `data.aws_ami.base`, `module.net`, `var.size`, `local.name` or `output.id`, with no index.";
    if let Some((keyword @ ("check" | "provider"), _)) = address.split_once('.') {
        bail!(help = "Make the change by hand.", "a `{keyword}` block can only be renamed");
    }
    Target::parse(address).ok_or_else(|| miette!(help = help, "`{address}` is not an address"))
}

/// The address as the module spells it, which lasts as long as the module does.
pub(super) fn declared<'a>(module: Module<'a>, address: &str) -> Option<Target<'a>> {
    let wanted = Target::parse(address);
    module.declarations().map(|(target, _)| target).find(|target| Some(*target) == wanted)
}

pub(super) fn all_declared<'a>(module: Module<'a>, addresses: &[String]) -> Vec<Target<'a>> {
    let mut wanted: rustc_hash::FxHashSet<_> =
        addresses.iter().filter_map(|address| Target::parse(address)).map(|target| target.to_string()).collect();
    module.declarations().map(|(target, _)| target).filter(|target| wanted.remove(&target.to_string())).collect()
}

impl ChosenModule {
    pub fn find(args: ModuleArgs, addresses: &[String]) -> miette::Result<Self> {
        let shown = args.module.display();
        let folder = dunce::canonicalize(&args.module).map_err(|error| miette!("cannot open {shown}: {error}"))?;
        let project: Project = workspace::read_module(&folder, &command::request(Vec::new()))?.ok_or_else(|| {
            let help = match folder.join("terragrunt.hcl").is_file() {
                true => "This is a Terragrunt unit. Pass `--module` the folder that its `terraform.source` names.",
                false => "Run this in a folder with `.tf` files, or name one with `--module DIR`.",
            };
            miette!(help = help, "there is no module in {shown}")
        })?;
        let module = project.module(ModuleId(0));
        for address in addresses {
            // The run itself shows what is wrong with a file that does not parse.
            if module.declaration(target(address)?).is_none() && !module.has_unread_files() {
                let known: Vec<String> = module.declarations().map(|(target, _)| target.to_string()).collect();
                let help =
                    did_you_mean(address, known.iter().map(String::as_str)) + "`--module DIR` picks another module.";
                bail!(help = help, "the module in {shown} has no `{address}`");
            }
        }
        let here = dunce::canonicalize(".").into_diagnostic()?;
        let without_git = if folder.starts_with(&here) { &here } else { &folder };
        let repository = workspace::work_tree(&folder).unwrap_or(without_git).to_owned();
        Ok(Self { args, folder, repository, project })
    }

    /// The module by itself, without its users.
    pub fn module(&self) -> Module<'_> {
        self.project.module(ModuleId(0))
    }

    /// The error for an address that leads nowhere. The run itself shows what is wrong with a file that does not parse.
    pub fn require(&self, is_there: bool, address: impl std::fmt::Display) -> miette::Result<()> {
        if is_there || self.module().has_unread_files() {
            return Ok(());
        }
        let shown = self.args.module.display();
        bail!(help = "`--module DIR` picks another module.", "the module in {shown} has no `{address}`")
    }

    /// A path starts from the module's folder, as a `source` does, unless it leads into that from the working folder.
    pub fn destination(&self, to: &Path) -> miette::Result<PathBuf> {
        let resolved = |base: &Path| {
            let mut path = base.to_owned();
            for component in to.components() {
                match component {
                    Component::ParentDir => drop(path.pop()),
                    Component::CurDir => {}
                    _ => path.push(component),
                }
                // The last name stays, as a link is part of the module in which it stands.
                if path.is_dir() {
                    path = dunce::canonicalize(&path).unwrap_or(path);
                }
            }
            path
        };
        let from_here = resolved(&dunce::canonicalize(".").into_diagnostic()?);
        let leads_in = from_here.starts_with(&self.folder) && from_here != self.folder && !to.starts_with("..");
        Ok(if leads_in { from_here } else { resolved(&self.folder) })
    }

    pub fn focus(&self) -> Focus {
        Focus::on(self.folder.clone())
    }

    pub fn run(
        self,
        catalogue: &Catalogue,
        name: &str,
        focus: Focus,
        operation: impl Fn(Module<'_>) -> Outcome<Option<Change>> + Send + Sync + 'static,
    ) -> miette::Result<Exit> {
        let codemod = Codemod::of_operation(name, self.folder, operation);
        let mut request = command::request(vec![self.repository, focus.folder.clone()]);
        request.paths.extend(focus.other_folder.clone());
        request.focus = Some(focus);
        command::run(catalogue, &codemod, request, self.args.write)
    }
}
