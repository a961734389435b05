//! What the commands share that look for something in the paths given.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use miette::miette;

use super::args::Format;
use super::{Exit, command, output, run};
use crate::catalogue::{Catalogue, Choice};
use crate::codemod::{Codemod, Findings, Options, Stage};
use crate::engine::{Diagnostic, Level};
use crate::module::{Access, File, FileKind, Module};
use crate::refactor::Address;
use crate::report::{self, Mode};
use crate::text::did_you_mean;
use crate::workspace;

/// Whether anything matched in any module, and else what came closest.
#[derive(Default)]
pub(super) struct Matches {
    has_any: AtomicBool,
    passed_over: Mutex<BTreeSet<String>>,
}

impl Matches {
    pub fn record(&self, count: usize, passed_over: Vec<String>) {
        if count > 0 {
            self.has_any.store(true, Ordering::Relaxed);
        } else if !self.has_any.load(Ordering::Relaxed)
            && let Ok(mut known) = self.passed_over.lock()
        {
            known.extend(passed_over);
        }
    }

    pub fn require_address(&self, address: &Address) -> miette::Result<()> {
        let help =
            "`tfmod get` with `*` for a name lists what is there. A file that is not Terraform's may need to be named.";
        self.require(&address.to_string(), format!("nothing is at `{address}`"), help)
    }

    /// An error that suggests the nearest, if nothing matched.
    pub fn require(&self, wanted: &str, problem: String, help: &str) -> miette::Result<()> {
        if self.has_any.load(Ordering::Relaxed) {
            return Ok(());
        }
        let nearest = self.passed_over.lock().map(|known| {
            let others = known.iter().map(String::as_str).filter(|other| *other != wanted);
            did_you_mean(wanted, others)
        });
        Err(miette!(help = format!("{}{help}", nearest.unwrap_or_default()), "{problem}"))
    }
}

/// The codemod that carries out a command. `check` gets the files of each module that are among the paths given.
pub(super) fn codemod(
    name: &str,
    check: impl for<'a> Fn(Module<'a>, &[&'a File], &mut Findings) + Send + Sync + 'static,
) -> Codemod {
    let rules = move |module: Module<'_>, _: &Options, findings: &mut Findings| {
        let files: Vec<&File> = module.all_files().filter(|file| file.access != Access::ReadOnly).collect();
        // Other HCL files may be templates, or in a dialect of their own.
        for file in files.iter().filter(|file| file.is_unread && file.kind != FileKind::OtherHcl) {
            let message = format!("{} does not parse, so it was not searched", file.source.name);
            findings.report(file.span(), message, "Mend the file, or exclude it in .tfmod.hcl.");
        }
        check(module, &files, findings);
    };
    Codemod::with_options(name, Stage::Command, Vec::new(), rules).reading_terragrunt()
}

/// How a person or a script gets each match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MatchFormat {
    WithPlaces,
    /// A single match is printed by itself.
    BareIfAlone,
}

/// Prints what a codemod finds. Its matches are findings with no fix that need no person.
pub(super) fn list(
    catalogue: &Catalogue,
    codemod: &Codemod,
    paths: Vec<PathBuf>,
    format: Format,
    listing: MatchFormat,
) -> miette::Result<Exit> {
    let Some(mut request) = command::configured(command::request(paths))? else { return Ok(Exit::Error) };
    request.only_checks = true;
    let plan = workspace::plan(&request, &Choice::of_command(catalogue, codemod))?;
    let is_match = |diagnostic: &&Diagnostic| diagnostic.codemod.is_some() && diagnostic.level == Level::Warning;
    let (matches, problems): (Vec<_>, Vec<_>) = plan.outcome.diagnostics.iter().partition(is_match);
    let lines = match (format, &matches[..]) {
        (Format::Human | Format::Full, [only]) if listing == MatchFormat::BareIfAlone => format!("{}\n", only.message),
        (Format::Human | Format::Full, _) => report::listing(&matches),
        _ => return run::show(&plan, catalogue, Mode::Check, format).map(|()| exit(&matches, &problems)),
    };
    output::emit(if output::is_for_a_person() { report::inert(&lines) } else { lines })?;
    output::talk(&report::render_diagnostics(&problems));
    Ok(exit(&matches, &problems))
}

/// As grep's: 1 where nothing matches.
fn exit(matches: &[&Diagnostic], problems: &[&Diagnostic]) -> Exit {
    match matches {
        _ if problems.iter().any(|problem| problem.level > Level::Warning) => Exit::Error,
        [] => Exit::NeedsPerson,
        _ => Exit::Done,
    }
}
