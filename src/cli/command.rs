//! Runs a command such as `rename` as a codemod of its own, so that it gets the guards, the safe
//! writes, the formats and the exit codes of `apply`.

use std::path::PathBuf;

use super::args::WriteArgs;
use super::run::{self, RunSettings};
use super::{Exit, output};
use crate::catalogue::{Catalogue, Choice};
use crate::codemod::Codemod;
use crate::report::{self, Mode};
use crate::workspace::{Config, Request, Scope};

/// A request for these paths that honours `.gitignore`, and takes a named file of any kind as HCL.
pub(super) fn request(paths: Vec<PathBuf>) -> Request {
    Request { working_folder: ".".into(), paths, honours_gitignore: true, takes_any_hcl: true, ..Request::default() }
}

/// Adds what `.tfmod.hcl` excludes. `None` where that file has a mistake, which is then shown.
pub(super) fn configured(request: Request) -> miette::Result<Option<Request>> {
    match Config::find(&Scope::of(&request)?) {
        Ok(config) => Ok(Some(Request { config: config.map(Config::into_excludes), ..request })),
        Err(error) => {
            output::talk(&report::render_diagnostics(&[&error]));
            Ok(None)
        }
    }
}

pub(super) fn run(catalogue: &Catalogue, codemod: &Codemod, request: Request, args: WriteArgs) -> miette::Result<Exit> {
    let request = Request { honours_gitignore: !args.no_ignore, ..request };
    let Some(request) = configured(request)? else { return Ok(Exit::Error) };
    let mode = if args.writing.dry_run { Mode::DryRun } else { Mode::Apply };
    let choice = &Choice::of_command(catalogue, codemod);
    run::run(RunSettings { catalogue, choice, request, mode, format: args.format, verifier: args.writing.verifier() })
}
