//! `rename`, `move`, `remove` and `for-each`: the commands that act on one module and follow its users.

use std::path::{Component, Path, PathBuf};

use miette::{IntoDiagnostic, bail, miette};

use super::args::ModuleArgs;
use super::{Exit, command};
use crate::catalogue::Catalogue;
use crate::codemod::{Codemod, Findings, Options, Stage};
use crate::module::{FileKind, Module, ModuleId, Project};
use crate::refactor::{self, CHILD_FILES, Change, Child, KeyChoice, NewAddress, Objects, Outcome};
use crate::syntax::Target;
use crate::text::did_you_mean;
use crate::workspace::{self, Focus, display_name};

/// The module that a command acts on, once its addresses are known to be in it.
struct Subject {
    args: ModuleArgs,
    folder: PathBuf,
    repository: PathBuf,
}

pub(super) fn rename(catalogue: &Catalogue, args: ModuleArgs, address: String, name: String) -> miette::Result<Exit> {
    let subject = Subject::find(args, std::slice::from_ref(&address))?;
    let old = target(&address)?;
    // The new name may be given as a whole address too.
    let name = Target::parse(&name)
        .filter(|new| new.with_name("") == old.with_name(""))
        .map_or(&*name, Target::name)
        .to_owned();
    refactor::check_name(old.with_name(&name)).map_err(|error| miette!(help = error.help(), "{error}"))?;
    let focus = subject.focus(word_in_users(old), Vec::new());
    subject.run(catalogue, "rename", focus, move |module| {
        declared(module, &address).map_or(Ok(None), |old| refactor::rename(module, old, NewAddress::named(&name)))
    })
}

pub(super) fn remove(
    catalogue: &Catalogue,
    args: ModuleArgs,
    address: String,
    objects: Objects,
) -> miette::Result<Exit> {
    let subject = Subject::find(args, std::slice::from_ref(&address))?;
    let removed = target(&address)?;
    if objects == Objects::Kept && !removed.has_state() {
        bail!(help = "Leave out `--keep-resource`.", "`{removed}` manages no object that could be kept");
    }
    let focus = subject.focus(word_in_users(removed), Vec::new());
    subject.run(catalogue, "remove", focus, move |module| {
        declared(module, &address).map_or(Ok(None), |target| refactor::remove(module, target, objects))
    })
}

pub(super) fn for_each(catalogue: &Catalogue, args: ModuleArgs, address: String) -> miette::Result<Exit> {
    let subject = Subject::find(args, std::slice::from_ref(&address))?;
    let focus = subject.focus(None, Vec::new());
    subject.run(catalogue, "for-each", focus, move |module| {
        declared(module, &address)
            .map_or(Ok(None), |target| refactor::count_to_for_each(module, target, &KeyChoice::default()))
    })
}

pub(super) fn move_to(
    catalogue: &Catalogue,
    args: ModuleArgs,
    addresses: Vec<String>,
    to: &Path,
) -> miette::Result<Exit> {
    let subject = Subject::find(args, &addresses)?;
    let to = subject.destination(to)?;
    match to.file_name().and_then(|name| FileKind::of(&name.to_string_lossy())) {
        None => move_to_child(catalogue, subject, addresses, &to),
        Some(FileKind::Configuration) if to.extension().is_some_and(|it| it != "json") => {
            move_to_file(catalogue, subject, addresses, to)
        }
        Some(_) => bail!(
            help = "Name an ordinary `.tf` or `.tofu` file, or a folder.",
            "blocks cannot move to {}",
            to.display()
        ),
    }
}

fn move_to_file(catalogue: &Catalogue, subject: Subject, addresses: Vec<String>, to: PathBuf) -> miette::Result<Exit> {
    if to.parent() != Some(&subject.folder) {
        let help = "Name a file beside the module's others, or a new folder to make a child module.";
        bail!(help = help, "{} is not in the module's folder", display_name(&to, &subject.folder));
    }
    let real = dunce::canonicalize(&to).unwrap_or_else(|_| to.clone());
    let focus = subject.focus(Some(target(&addresses[0])?.name()), Vec::from_iter((!to.exists()).then_some(to)));
    subject.run(catalogue, "move", focus, move |module| {
        let Some(file) = module.configuration().find(|file| file.source.path == real) else { return Ok(None) };
        refactor::move_to_file(module, &all_declared(module, &addresses), file)
    })
}

fn move_to_child(catalogue: &Catalogue, subject: Subject, addresses: Vec<String>, to: &Path) -> miette::Result<Exit> {
    for address in &addresses {
        if matches!(target(address)?, Target::Variable(_) | Target::Output(_)) {
            let help = "Name resources, data sources, module calls and locals. The new module gets the variables and outputs that they need.";
            bail!(help = help, "`{address}` cannot move to another module");
        }
    }
    let shown = display_name(to, &subject.folder);
    if to.is_file() || (to.is_dir() && workspace::read_module(to, &command::request(Vec::new()))?.is_some()) {
        bail!(help = "Name a folder that holds no Terraform files yet.", "{shown} is taken");
    }
    if !to.starts_with(&subject.repository) {
        bail!(help = "tfmod writes nothing outside it.", "{shown} is outside the repository");
    }
    let name = refactor::name_from(&to.file_name().unwrap_or_default().to_string_lossy());
    let source = if shown.starts_with("../") { shown } else { format!("./{shown}") };
    let way_back = display_name(&subject.folder, to);

    let focus = subject.focus(None, CHILD_FILES.map(|name| to.join(name)).into());
    subject.run(catalogue, "move", focus, move |module| {
        refactor::extract(
            module,
            &all_declared(module, &addresses),
            &Child { name: &name, source: &source, way_back: &way_back },
        )
    })
}

/// A word that each user of a declaration must hold. A caller can use all of a module's outputs at once, and
/// bears on the `required_version` that a `moved` or `removed` block needs.
fn word_in_users(target: Target<'_>) -> Option<&str> {
    matches!(target, Target::Variable(_) | Target::Local(_) | Target::Data(..)).then(|| target.name())
}

fn target(address: &str) -> miette::Result<Target<'_>> {
    let help = "Write it as `aws_instance.web`, `data.aws_ami.base`, `module.net`, `var.size`, `local.name` or `output.id`, with no index.";
    if let Some((keyword @ ("check" | "provider"), _)) = address.split_once('.') {
        bail!(help = "Make the change by hand.", "tfmod does not refactor `{keyword}` blocks");
    }
    Target::parse(address).ok_or_else(|| miette!(help = help, "`{address}` is not an address"))
}

/// The address as the module spells it, which lasts as long as the module does.
fn declared<'a>(module: Module<'a>, address: &str) -> Option<Target<'a>> {
    let wanted = Target::parse(address);
    module.declarations().map(|(target, _)| target).find(|target| Some(*target) == wanted)
}

fn all_declared<'a>(module: Module<'a>, addresses: &[String]) -> Vec<Target<'a>> {
    let mut wanted: rustc_hash::FxHashSet<_> =
        addresses.iter().filter_map(|address| Target::parse(address)).map(|it| it.to_string()).collect();
    module.declarations().map(|(target, _)| target).filter(|target| wanted.remove(&target.to_string())).collect()
}

impl Subject {
    fn find(args: ModuleArgs, addresses: &[String]) -> miette::Result<Self> {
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
        Ok(Self { args, folder, repository })
    }

    /// A path starts from the module's folder, as a `source` does, unless it leads into that from the working folder.
    fn destination(&self, to: &Path) -> miette::Result<PathBuf> {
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

    fn focus(&self, word: Option<&str>, new_files: Vec<PathBuf>) -> Focus {
        Focus { folder: self.folder.clone(), word: word.map(str::to_owned), new_files }
    }

    fn run(
        self,
        catalogue: &Catalogue,
        name: &str,
        focus: Focus,
        operation: impl Fn(Module<'_>) -> Outcome<Option<Change>> + Send + Sync + 'static,
    ) -> miette::Result<Exit> {
        let folder = self.folder;
        let check = move |module: Module<'_>, _: &Options, findings: &mut Findings| {
            if module.folder() == folder
                && let Some(outcome) = operation(module).transpose()
            {
                findings.propose(module, outcome).about_module();
            }
        };
        let codemod =
            Codemod::with_options(name, Stage::Command, Vec::new(), check).following_calls().reading_terragrunt();
        let mut request = command::request(vec![self.repository, focus.folder.clone()]);
        request.focus = Some(focus);
        command::run(catalogue, &codemod, request, self.args.write)
    }
}
