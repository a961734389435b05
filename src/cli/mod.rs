//! Arguments, commands and exit codes.

mod apply;
mod args;
mod breaking;
mod bump;
mod catalogue;
mod command;
mod commands;
mod expected_findings;
mod expose;
mod extract;
mod find;
mod for_each;
mod get;
mod help;
mod infer_moves;
mod interrupt;
mod lsp;
mod move_to;
mod output;
mod progress;
mod prune;
#[cfg(test)]
mod reference;
mod remove;
mod rename;
mod rewrite;
mod run;
mod search;
mod set;
mod sources;
mod state_files;
mod status;
mod subject;
mod test;
mod toggle;
mod upgrade_module;
mod verify;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, FromArgMatches};
use miette::{IntoDiagnostic, miette};

use crate::catalogue::Catalogue;
use crate::engine::panic_cause;
use crate::report::{self, Mode};
use catalogue::Parts;
use commands::{Cli, Command};
use test::OnDifference;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    NeedsPerson = 1,
    Error = 2,
}

/// Runs the `tfmod` command line. The first argument is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let matches = help::by_job(Cli::command()).try_get_matches_from(args);
    let exit = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => survive(|| execute(cli)).unwrap_or_else(|error| {
            output::talk(&report::render_error(error.as_ref()));
            Exit::Error
        }),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { Exit::Error } else { Exit::Done }
        }
    };
    ExitCode::from(exit as u8)
}

/// A crash outside any module still ends with a message and the exit code of an error.
fn survive(work: impl FnOnce() -> miette::Result<Exit>) -> miette::Result<Exit> {
    let help = "This is a fault in tfmod, not in your code. `RUST_BACKTRACE=1` shows where.";
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(miette!(help = help, "tfmod crashed ({})", panic_cause(&*panic))))
}

fn completions(catalogue: &Catalogue, shell: clap_complete::Shell) -> miette::Result<Exit> {
    // The script outlasts the run, so it offers the names that are known now. Any other can still be typed.
    let names = || PossibleValuesParser::new(catalogue.entries().map(|entry| entry.name().to_owned()));
    let mut command = Cli::command();
    for (subcommand, argument) in [("apply", "codemods"), ("check", "codemods"), ("explain", "name")] {
        command = command.mut_subcommand(subcommand, |subcommand| {
            subcommand.mut_args(|arg| if arg.get_id() == argument { arg.value_parser(names()) } else { arg })
        });
    }
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tfmod", &mut script);
    output::emit(script).map(|()| Exit::Done)
}

fn execute(cli: Cli) -> miette::Result<Exit> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.map_or(0, usize::from));
    let pool = threads.stack_size(crate::syntax::STACK_BYTES).build().into_diagnostic()?;
    pool.install(|| {
        let catalogue = match sources::catalogue(&cli) {
            Ok(catalogue) => catalogue,
            Err(error) => {
                output::talk(&test::render_load_error(error));
                return Ok(Exit::Error);
            }
        };
        match cli.command {
            Command::Apply { run, writing } => {
                let mode = if writing.dry_run { Mode::DryRun } else { Mode::Apply };
                apply::run(&catalogue, run, mode, writing.verifier())
            }
            Command::Check { run } => apply::run(&catalogue, run, Mode::Check, None),
            Command::Rename(args) => rename::run(&catalogue, args),
            Command::Move(args) => move_to::run(&catalogue, args),
            Command::Remove(args) => remove::run(&catalogue, args),
            Command::Extract(args) => extract::run(&catalogue, args),
            Command::Expose(args) => expose::run(&catalogue, args),
            Command::Toggle(args) => toggle::run(&catalogue, args),
            Command::ForEach(args) => for_each::run(&catalogue, args),
            Command::InferMoves(args) => infer_moves::run(&catalogue, args),
            Command::Prune(args) => prune::run(&catalogue, args),
            Command::Status { paths, format } => status::run(&catalogue, paths, &cli.codemod_dirs, format),
            Command::List { all } => catalogue::list(&catalogue, if all { Parts::Shown } else { Parts::Hidden }),
            Command::Bump(args) => bump::run(&catalogue, args),
            Command::UpgradeModule(args) => upgrade_module::run(&catalogue, args),
            Command::Breaking(args) => breaking::run(&catalogue, args),
            Command::Get(args) => get::run(&catalogue, args),
            Command::Set(args) => set::run(&catalogue, args),
            Command::Find(args) => find::run(&catalogue, args),
            Command::Rewrite(args) => rewrite::run(&catalogue, args),
            Command::Test { folder, update } => {
                let on_difference = if update { OnDifference::Update } else { OnDifference::Fail };
                test::run(&catalogue, &sources::test_folder(folder.as_deref()), on_difference)
            }
            Command::Explain { name } => catalogue::explain(&catalogue, &name),
            Command::Lsp => Ok(lsp::run(&cli.codemod_dirs)),
            Command::Completions { shell } => completions(&catalogue, shell),
        }
    })
}
