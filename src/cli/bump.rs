//! `bump`.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use miette::{bail, miette};

use super::args::BumpArgs;
use super::search::{self, Matches};
use super::{Exit, command};
use crate::catalogue::{Catalogue, Choice};
use crate::codemod::Codemod;
use crate::module::Constraint;
use crate::refactor::bump;
use crate::refactor::{self, Package, Release};
use crate::workspace::{self, Request};

pub(super) fn run(catalogue: &Catalogue, args: BumpArgs) -> miette::Result<Exit> {
    if args.provider && args.version.is_commit() {
        bail!(help = "Give a version, such as 6.0.", "a provider cannot be pinned to a commit");
    }
    let matches = Arc::new(Matches::default());
    let (codemod, wanted, problem, help) = if args.provider {
        let Some(source) = provider_source(catalogue, &args)? else { return Ok(Exit::Error) };
        let problem = format!("nothing requires the provider `{}`", args.source);
        let help = "Give its `source` as `required_providers` has it.";
        (of_provider(source, args.version, matches.clone()), args.source, problem, help)
    } else {
        let help =
            "Give a registry's module or a git repository as a `source` names it. For a provider, add `--provider`.";
        let package = Package::of(&args.source)
            .ok_or_else(|| miette!(help = help, "that is not the source of a remote module"))?;
        let (wanted, problem) = (package.to_string(), format!("nothing calls the module `{package}`"));
        (of_module(package, args.version, matches.clone()), wanted, problem, help)
    };
    let exit = command::run(catalogue, &codemod, command::request(args.paths), args.write)?;
    matches.require(&wanted, problem, help).map(|()| exit)
}

/// A type alone, such as `aws`, means the one provider of that type which the paths require. Where they require several,
/// it means HashiCorp's, as it does to Terraform. `None` where `.tfmod.hcl` has a mistake, which is then shown.
fn provider_source(catalogue: &Catalogue, args: &BumpArgs) -> miette::Result<Option<String>> {
    if args.source.contains('/') {
        return Ok(Some(args.source.clone()));
    }
    let addresses = Arc::new(Mutex::new(BTreeSet::new()));
    let (wanted, seen) = (args.source.clone(), addresses.clone());
    let codemod = search::codemod("bump", move |module, _, _| {
        let found = bump::providers_of_type(module, &wanted);
        seen.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
    });
    let request =
        Request { honours_gitignore: !args.write.no_ignore, only_checks: true, ..command::request(args.paths.clone()) };
    let Some(request) = command::configured(request)? else { return Ok(None) };
    workspace::plan(&request, &Choice::of_command(catalogue, &codemod))?;

    let addresses: Vec<String> = addresses.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect();
    let official = format!("hashicorp/{}", args.source.to_lowercase());
    if addresses.is_empty() || addresses.contains(&official) {
        return Ok(Some(args.source.clone()));
    }
    match &addresses[..] {
        [only] => Ok(Some(only.clone())),
        _ => bail!(help = "Name one of them in full.", "`{}` could be {}", args.source, addresses.join(" or ")),
    }
}

fn of_module(package: Package, release: Release, matches: Arc<Matches>) -> Codemod {
    let codemod = search::codemod("bump", move |module, files, findings| {
        let bumps = bump::bump_module(module, files, &package, &release);
        matches.record(bumps.places.len(), bumps.passed_over);
        for outcome in bumps.places {
            findings.propose(module, outcome);
        }
    });
    // A caller may set the `const` variable that holds a version.
    codemod.following_calls()
}

fn of_provider(source: String, release: Release, matches: Arc<Matches>) -> Codemod {
    let codemod = search::codemod("bump", move |module, _, findings| {
        let bumps = bump::bump_provider(module, &source, &release);
        matches.record(bumps.places.len(), bumps.passed_over);
        for outcome in bumps.places {
            let is_raised = outcome.as_ref().is_ok_and(|change| !change.fix.is_empty());
            let finding = findings.propose(module, outcome);
            if !is_raised {
                continue;
            }
            let name = source.rsplit('/').next().unwrap_or(&source);
            if let Some(note) = refactor::lock_file_note(module, name, Constraint::at_least(release.version())) {
                finding.warn(note);
            }
        }
    });
    // The lock files are those of the module's callers too.
    codemod.following_calls()
}
