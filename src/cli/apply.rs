//! `apply` and `check`.

use std::io::Read;
use std::path::Path;

use miette::{bail, miette};

use super::args::RunArgs;
use super::run::{self, RunSettings};
use super::verify::Verifier;
use super::{Exit, output};
use crate::catalogue::{Catalogue, Choice};
use crate::module::WrittenFor;
use crate::report::{self, Mode};
use crate::schema::Schemas;
use crate::workspace::{Config, Request, Scope};

pub(super) fn run(
    catalogue: &Catalogue,
    args: RunArgs,
    mode: Mode,
    verifier: Option<Verifier>,
) -> miette::Result<Exit> {
    let mut request = request(&args, mode)?;
    let scope = Scope::of(&request)?;
    let configured = Config::find(&scope).and_then(|config| {
        let choices = config.as_ref().map(|config| config.choices(catalogue)).transpose()?;
        Ok((config, choices.unwrap_or_default()))
    });
    let (config, defaults) = match configured {
        Ok(configured) => configured,
        Err(error) => {
            output::talk(&report::render_diagnostics(&[&error]));
            return Ok(Exit::Error);
        }
    };
    request.from = args.from.into_iter().fold(defaults.from, WrittenFor::overridden_by);
    request.config = config.map(Config::into_excludes);
    for name in &args.codemods {
        catalogue.find(name)?;
    }
    let codemods = if args.codemods.is_empty() { defaults.codemods } else { args.codemods };
    if codemods.is_empty() {
        let help = "`tfmod status` shows which would help here, and `tfmod list` shows them all. Pass `--codemod NAME`, or set \
                    `codemods` in .tfmod.hcl.";
        bail!(help = help, "no codemod is chosen");
    }
    let choice = Choice::new(catalogue, &codemods, &[defaults.settings, args.settings].concat())?;

    run::run(RunSettings { catalogue, choice: &choice, request, mode, format: args.format, verifier })
}

fn request(args: &RunArgs, mode: Mode) -> miette::Result<Request> {
    let mut schemas = Schemas::default();
    for path in &args.schemas {
        let bytes = std::fs::read(path).map_err(|error| miette!("cannot read {}: {error}", path.display()))?;
        // Windows PowerShell's `>` writes UTF-16, with a byte order mark that this call honours.
        let (json, ..) = encoding_rs::UTF_8.decode(&bytes);
        schemas.add(&json).map_err(|error| miette!("cannot use {} as a schema: {error}", path.display()))?;
    }
    let request = Request {
        working_folder: ".".into(),
        paths: args.paths.clone(),
        excludes: args.excludes.clone(),
        honours_gitignore: !args.no_ignore,
        schemas,

        ..Request::default()
    };
    let is_stdin = |path: &Path| path.as_os_str() == "-";
    match (&args.paths[..], &args.stdin_filename) {
        (paths, None) if !paths.iter().any(|path| is_stdin(path)) => Ok(request),
        ([path], Some(name)) if is_stdin(path) => {
            if mode == Mode::Apply && !args.format.is_for_a_terminal() {
                bail!(help = "Add `--dry-run`.", "`apply -` prints the new text, so it cannot print a report too");
            }
            let mut text = Vec::new();
            std::io::stdin().read_to_end(&mut text).map_err(|error| miette!("cannot read standard input: {error}"))?;
            Ok(Request { paths: vec![name.clone()], unsaved_texts: [(name.clone(), text.into())].into(), ..request })
        }
        _ => bail!(
            help = "Write `- --stdin-filename FILE`, with no other path.",
            "`-` and `--stdin-filename` go together"
        ),
    }
}
