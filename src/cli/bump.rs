//! `bump`.

use std::sync::Arc;

use miette::miette;

use super::args::BumpArgs;
use super::search::{self, Matches};
use super::{Exit, command};
use crate::catalogue::Catalogue;
use crate::codemod::Codemod;
use crate::module::Constraint;
use crate::refactor::bump::{self, Bumped};
use crate::refactor::{self, Package, Release};

pub(super) fn run(catalogue: &Catalogue, args: BumpArgs) -> miette::Result<Exit> {
    let matches = Arc::new(Matches::default());
    let (codemod, wanted, problem, help) = if args.provider {
        let problem = format!("nothing requires the provider `{}`", args.source);
        let help = "Give its `source` as `required_providers` has it.";
        (of_provider(args.source.clone(), args.version, matches.clone()), args.source, problem, help)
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

fn of_module(package: Package, release: Release, matches: Arc<Matches>) -> Codemod {
    search::codemod("bump", move |module, files, findings| {
        let bumps = bump::bump_module(module, files, &package, &release);
        matches.record(bumps.places.len(), bumps.passed_over);
        for Bumped { span, fix } in bumps.places {
            search::propose(module, findings, span, format!("`{package}` moves to {release}"), fix);
        }
    })
}

fn of_provider(source: String, release: Release, matches: Arc<Matches>) -> Codemod {
    let codemod = search::codemod("bump", move |module, _, findings| {
        let bumps = bump::bump_provider(module, &source, &release);
        matches.record(bumps.places.len(), bumps.passed_over);
        for Bumped { span, fix } in bumps.places {
            let is_raised = fix.as_ref().is_ok_and(|fix| !fix.is_empty());
            let finding = search::propose(module, findings, span, format!("`{source}` moves to {release}"), fix);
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
