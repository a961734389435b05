//! `upgrade-module`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use miette::{IntoDiagnostic, miette};

use super::args::WriteArgs;
use super::interrupt::Interrupt;
use super::search::{self, Matches};
use super::{Exit, command, output};
use crate::catalogue::{Catalogue, Choice};
use crate::codemod::{Findings, Options, Rules};
use crate::module::Module;
use crate::refactor::bump::{Remote, Sites, WantedRelease};
use crate::refactor::{Package, Release};
use crate::report;
use crate::upgrade::{Releases, Upgrade};
use crate::workspace::{self, FetchError, Fetcher, Limits, Request};

const NAME: &str = "upgrade-module";

#[derive(Args)]
pub(super) struct UpgradeModuleArgs {
    /// The address of a registry module or of a git repository. `//FOLDER` limits the upgrade to that folder
    source: String,
    /// The release to move to, such as 21.0.0 or v1.8.0
    #[arg(id = "release", value_name = "VERSION")]
    version: Release,
    /// Files or folders
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The release that the calls were written for, where a bot has raised their version already
    #[arg(long, value_name = "VERSION")]
    from: Option<Release>,
    /// How long each run of git, terraform or tofu may take
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    fetch_timeout: u64,
    #[command(flatten)]
    write: WriteArgs,
}

/// Where each release is, and whether the run can do without it.
type Needed = BTreeMap<WantedRelease, (Remote, NeedForRelease)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NeedForRelease {
    /// Without it, its calls are left as they are.
    InUse,
    /// The command line names it.
    Named,
}

pub(super) fn run(catalogue: &Catalogue, args: UpgradeModuleArgs) -> miette::Result<Exit> {
    let help = "Give a registry's module or a git repository as a `source` names it.";
    let package =
        Package::of(&args.source).ok_or_else(|| miette!(help = help, "that is not the source of a remote module"))?;
    if args.from.as_ref().is_some_and(|from| from.version() >= args.version.version()) {
        return Err(miette!(
            help = "Give the release that the calls were on before.",
            "`--from` is not earlier than {}",
            args.version
        ));
    }
    let presets: Vec<String> = catalogue.entries().map(|entry| entry.name().to_owned()).collect();
    let upgrade =
        |releases| Upgrade::new(package.clone(), args.version.clone(), args.from.clone(), presets.clone(), releases);

    let Some(needed) = find_releases(catalogue, upgrade(Releases::new()), &args, help)? else { return Ok(Exit::Error) };
    if needed.is_empty() && args.from.is_none() {
        output::talk(
            "no release is compared; for calls whose version is raised already, name the old one with `--from`\n",
        );
    }
    let releases = fetch(needed, Duration::from_secs(args.fetch_timeout))?;
    let upgrade = upgrade(releases);
    let mut codemod = search::codemod(NAME, move |module, files, findings| upgrade.check(module, files, findings));
    codemod.rules = Box::new(WithTodoComments(codemod.rules));
    command::run(catalogue, &codemod.following_calls(), command::request(args.paths), args.write)
}

/// Looks through the paths for the releases that the calls are on. `None` where the configuration has a mistake.
fn find_releases(
    catalogue: &Catalogue,
    upgrade: Upgrade,
    args: &UpgradeModuleArgs,
    help: &str,
) -> miette::Result<Option<Needed>> {
    let request =
        Request { honours_gitignore: !args.write.no_ignore, only_checks: true, ..command::request(args.paths.clone()) };
    let Some(request) = command::configured(request)? else { return Ok(None) };
    let package = upgrade.package.to_string();
    let found = Arc::new((Matches::default(), Mutex::new(Needed::new())));
    let shared = found.clone();
    let codemod = search::codemod(NAME, move |module, files, _| {
        let sites = Sites::of(module, files, &upgrade.package);
        for route in sites.all.iter().filter_map(|site| upgrade.route_of(module, site).ok().flatten()) {
            let mut needed = shared.1.lock().unwrap_or_else(PoisonError::into_inner);
            let named = [Some(route.new), route.commit.flatten()]
                .into_iter()
                .flatten()
                .map(|revision| (revision, NeedForRelease::Named));
            for (wanted, role) in named.chain([(route.old, NeedForRelease::InUse)]) {
                let known = needed.entry(wanted).or_insert((route.remote.clone(), role));
                *known = (known.0.clone().min(route.remote.clone()), known.1.max(role));
            }
        }
        shared.0.record(sites.all.len() + sites.out_of_reach.len(), sites.passed_over);
    });
    workspace::plan(&request, &Choice::of_command(catalogue, &codemod.following_calls()))?;
    found.0.require(&package, format!("nothing calls the module `{package}`"), help)?;
    Ok(Some(std::mem::take(&mut *found.1.lock().unwrap_or_else(PoisonError::into_inner))))
}

fn fetch(needed: Needed, time: Duration) -> miette::Result<Releases> {
    // An interrupt waits until the temporary folder is gone.
    let interrupt = Interrupt::hold().into_diagnostic()?;
    let releases = fetch_each(needed, Limits { time, is_interrupted: &|| interrupt.has_come() });
    interrupt.release();
    interrupt.obey();
    releases
}

fn fetch_each(needed: Needed, limits: Limits<'_>) -> miette::Result<Releases> {
    let mut fetcher = Fetcher::new(limits).into_diagnostic()?;
    let mut in_order = Vec::from_iter(needed);
    in_order.sort_by_key(|(_, (_, role))| std::cmp::Reverse(*role));
    let mut releases = Releases::new();
    for (wanted, (remote, role)) in in_order {
        let release = format!("{} {}", wanted.package, wanted.revision.text());
        output::talk(&report::inert(&format!("fetching {release}\n")));
        match (fetcher.fetch(&remote, &wanted), role) {
            (Ok(fetched), _) => releases.insert(wanted, Ok(fetched)),
            (Err(FetchError::Unavailable(why)), NeedForRelease::InUse) => releases.insert(wanted, Err(why)),
            (Err(FetchError::Unavailable(why)), NeedForRelease::Named) => {
                return Err(miette!(help = format!("{why} Nothing was written."), "cannot fetch {release}"));
            }
            (Err(error), _) => return Err(miette!(help = "Nothing was written.", "cannot fetch {release}: {error}")),
        };
    }
    Ok(releases)
}

/// Once a version is raised, a later run has nothing to compare. So each manual step is also written into the code.
struct WithTodoComments(Box<dyn Rules>);

impl Rules for WithTodoComments {
    fn check(&self, module: Module<'_>, options: &Options, findings: &mut Findings) {
        self.0.check(module, options, findings);
    }

    fn leaves_todo_comments(&self) -> bool {
        true
    }
}
