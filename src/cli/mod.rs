//! Arguments, commands and exit codes.

mod args;
mod catalogue;
mod output;
mod rewrite;
mod sources;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use miette::IntoDiagnostic;

use crate::report::{self, Mode};
use args::{Cli, Command};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    NeedsPerson = 1,
    Error = 2,
}

/// Runs the `tfmod` command line. The first argument is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let exit = match Cli::try_parse_from(args) {
        Ok(cli) => execute(cli).unwrap_or_else(|error| {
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
            Command::Apply { run, dry_run: false } => rewrite::run(&catalogue, run, Mode::Apply),
            Command::Apply { run, dry_run: true } => rewrite::run(&catalogue, run, Mode::DryRun),
            Command::Check { run } => rewrite::run(&catalogue, run, Mode::Check),
            Command::List => catalogue::list(&catalogue),
            Command::Test { folder, update } => test::run(&catalogue, &sources::test_folder(folder.as_deref()), update),
            Command::Explain { name } => catalogue::explain(&catalogue, &name),
        }
    })
}
