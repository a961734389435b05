//! `apply` and `check`.

use miette::miette;
use rayon::prelude::*;

use super::args::RunArgs;
use super::{Exit, output};
use crate::codemod::{Catalogue, Selection};
use crate::engine::{Diagnostic, Level, Outcome};
use crate::report::{self, Mode};
use crate::schema::Schemas;
use crate::workspace::{self, Plan, Request};

pub(super) fn run(catalogue: &Catalogue, args: RunArgs, mode: Mode) -> miette::Result<Exit> {
    let selection = Selection::new(catalogue, &args.codemods, &args.settings)?;
    let Plan { mut outcome, files_checked } = workspace::plan(&request(args)?, &selection)?;
    match mode {
        Mode::Apply => write(&mut outcome),
        Mode::DryRun => print_diff(&outcome)?,
        Mode::Check => output::show(&rendered(&outcome, |level| level != Level::Error))?,
    }
    let is_talk = |level| if mode == Mode::Check { level == Level::Error } else { level != Level::Fixed };
    output::talk(&format!("{}{}\n", rendered(&outcome, is_talk), report::summary(&outcome, files_checked, mode)));
    let exit = |diagnostic: &Diagnostic| match diagnostic.level {
        Level::Error => Exit::Error,
        level if mode == Mode::Check || level.needs_person() => Exit::NeedsPerson,
        _ => Exit::Done,
    };
    Ok(outcome.diagnostics.iter().map(exit).max().unwrap_or(Exit::Done))
}

fn request(args: RunArgs) -> miette::Result<Request> {
    let mut schemas = Schemas::default();
    for path in &args.schemas {
        let json = std::fs::read_to_string(path).map_err(|error| miette!("cannot read {}: {error}", path.display()))?;
        schemas.add(&json).map_err(|error| miette!("cannot use {} as a schema: {error}", path.display()))?;
    }
    Ok(Request {
        working_folder: ".".into(),
        paths: args.paths,
        excludes: args.excludes,
        honours_gitignore: !args.no_ignore,
        from: args.from,
        schemas,
    })
}

fn write(outcome: &mut Outcome) {
    let results: Vec<_> = outcome.changes.par_iter().map(workspace::write).collect();
    let mut written = results.iter().map(Result::is_ok);
    outcome.changes.retain(|_| written.next() == Some(true));
    outcome.diagnostics.extend(results.into_iter().filter_map(|result| result.err().map(|error| *error)));
}

fn print_diff(outcome: &Outcome) -> miette::Result<()> {
    let for_a_person = output::is_for_a_person();
    for files in outcome.files().chunks(512) {
        let diffs = files.par_iter().map(|change| report::unified_diff(change));
        match for_a_person {
            true => output::show(&diffs.map(|diff| report::colour_diff(&diff)).collect::<String>())?,
            false => output::emit(&diffs.collect::<String>())?,
        }
    }
    Ok(())
}

fn rendered(outcome: &Outcome, wanted: impl Fn(Level) -> bool) -> String {
    report::render_diagnostics(&outcome.diagnostics.iter().filter(|it| wanted(it.level)).collect::<Vec<_>>())
}
