//! `breaking`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use miette::{IntoDiagnostic, miette};

use super::args::Format;
use super::{Exit, command, output, search};
use crate::catalogue::{Catalogue, Choice};
use crate::engine::{Diagnostic, Level};
use crate::report::{self, Mode};
use crate::upgrade::{Breaking, codemod_text};
use crate::workspace::{self, CODEMODS, Fetcher, Limits};

/// Git only reads the repository here, so this is only for one that hangs.
const TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Args)]
pub(super) struct BreakingArgs {
    /// The tag, branch or commit of the last release
    #[arg(long, value_name = "REF")]
    since: String,
    /// The folder of the module. The modules in the folders below it are compared too
    #[arg(long, value_name = "DIR", default_value = ".")]
    module: PathBuf,
    /// Write the codemod that has callers follow the renames, to DIR/.tfmod
    #[arg(long)]
    write_codemod: bool,
    /// What to print on standard output
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

pub(super) fn run(catalogue: &Catalogue, args: BreakingArgs) -> miette::Result<Exit> {
    let shown = args.module.display();
    let root = dunce::canonicalize(&args.module).ok().filter(|root| root.is_dir());
    let root =
        root.ok_or_else(|| miette!(help = "Give the module's folder to `--module`.", "`{shown}` is not a folder"))?;
    let limits = Limits { time: TIME_LIMIT, is_interrupted: &|| false };
    let old = Fetcher::new(limits).into_diagnostic()?.earlier_state(&root, &args.since);
    let old =
        old.map_err(|error| miette!(help = error.to_string(), "cannot read `{shown}` as it was at `{}`", args.since))?;
    let breaking = Arc::new(Breaking { old, files: workspace::files_in(&root) });
    if breaking.folders().is_empty() {
        return Err(miette!(help = "Check `--module` and `--since`.", "`{shown}` held no module at `{}`", args.since));
    }

    let rules = Arc::new(Mutex::new(BTreeMap::new()));
    let (for_check, rules_found, writes_codemod) = (breaking.clone(), rules.clone(), args.write_codemod);
    let codemod = search::codemod("breaking", move |module, _, findings| {
        for remark in for_check.check(module) {
            findings.report_remark(remark);
        }
        if writes_codemod {
            rules_found.lock().unwrap_or_else(PoisonError::into_inner).extend(for_check.rule_for(module));
        }
    });
    let Some(mut request) = command::configured(command::request(vec![args.module.clone()]))? else {
        return Ok(Exit::Error);
    };
    request.only_checks = true;
    let mut plan = workspace::plan(&request, &Choice::of_command(catalogue, &codemod.following_calls()))?;
    for folder in breaking.folders_gone() {
        let message = format!("the module in `{}` is removed", args.module.join(folder).display());
        let gone =
            Diagnostic::error(message, "Its callers cannot upgrade. Undo it, or release it in a new major version.");
        plan.outcome.diagnostics.push(Diagnostic { level: Level::Manual, codemod: Some("breaking".into()), ..gone });
    }
    super::run::show(&plan, catalogue, Mode::Check, args.format)?;

    let levels: BTreeSet<Level> = plan.outcome.diagnostics.iter().map(|diagnostic| diagnostic.level).collect();
    let errors: Vec<&Diagnostic> =
        plan.outcome.diagnostics.iter().filter(|diagnostic| diagnostic.level == Level::Error).collect();
    output::talk(&report::render_diagnostics(&errors));
    let count = plan.outcome.diagnostics.iter().filter(|diagnostic| diagnostic.level.needs_person()).count();
    let noun = if count == 1 { "breaking change" } else { "breaking changes" };
    output::talk(&report::inert(&format!("{count} {noun} since {}\n", args.since)));
    if args.write_codemod {
        let rules = std::mem::take(&mut *rules.lock().unwrap_or_else(PoisonError::into_inner));
        write_codemod(&args.module, &args.since, rules.into_values().collect())?;
    }
    Ok(match count {
        _ if levels.contains(&Level::Error) => Exit::Error,
        0 => Exit::Done,
        _ => Exit::NeedsPerson,
    })
}

fn write_codemod(module: &Path, since: &str, rules: Vec<String>) -> miette::Result<()> {
    if rules.is_empty() {
        output::talk("no codemod is written, as nothing was renamed\n");
        return Ok(());
    }
    let name: String = since.chars().map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' }).collect();
    let (path, text) = (module.join(CODEMODS).join(format!("after-{name}/codemod.hcl")), codemod_text(rules));
    let help = "It may hold your own rules. Delete it to have it written again.";
    workspace::create_file(&path, &text)
        .map_err(|error| miette!(help = help, "cannot write {}: {error}", path.display()))?;
    output::talk(&report::inert(&format!("wrote {}; review it, and commit it before the release\n", path.display())));
    Ok(())
}
