//! What every command that rewrites files does once it knows its codemods: plan, write, verify and report.

use std::sync::Once;

use miette::IntoDiagnostic;
use rayon::prelude::*;

use super::args::Format;
use super::interrupt::Interrupt;
use super::verify::Verifier;
use super::{Exit, output, progress};
use crate::catalogue::Catalogue;
use crate::catalogue::Choice;
use crate::engine::{ChangeSet, Diagnostic, FileChange, Level};
use crate::report::{self, Mode, Places, Summary};

use crate::workspace::{self, Lock, Plan, Progress, Request, Scope, display_name};

pub(super) struct RunSettings<'j> {
    pub catalogue: &'j Catalogue,
    pub choice: &'j Choice<'j>,
    pub request: Request,
    pub mode: Mode,
    pub format: Format,
    pub verifier: Option<Verifier>,
}

pub(super) fn run(job: RunSettings<'_>) -> miette::Result<Exit> {
    let RunSettings { catalogue, choice, mut request, mode, format, verifier } = job;
    request.only_checks = mode == Mode::Check;
    request.only_counts_plain_fixes = format.is_for_a_terminal() && mode != Mode::Check;
    let scope = Scope::of(&request)?;
    let writes = mode == Mode::Apply && request.unsaved_texts.is_empty();
    // Taken before anything is read, so that a second run starts from what the first wrote.
    let lock = writes.then(|| lock(&scope));
    let mut plan = progress::showing("checking", &request.progress, || workspace::plan(&request, choice))?;
    if mode != Mode::Check && request.unsaved_texts.is_empty() {
        plan.withdraw(plan.outcome.changes.par_iter().map(workspace::check_writable).collect());
    }
    let interrupt = writes.then(|| write(&mut plan, verifier)).transpose()?;
    drop(lock);

    if matches!(format, Format::Human | Format::Markdown) {
        report::say_once(&mut plan.outcome.diagnostics);
    }
    let show_result = || match request.unsaved_texts.values().next() {
        Some(old) if mode == Mode::Apply => {
            output::emit(plan.outcome.files().first().map_or(&**old, |change| change.text.as_bytes()))
        }
        _ => show(&plan, catalogue, mode, format),
    };
    let (shown, messages) = rayon::join(show_result, || messages(&plan, mode, format));
    if format.is_for_a_terminal() && mode != Mode::Check {
        suggest_old_version(&plan, choice, &request);
    }
    output::talk(&messages);
    interrupt.into_iter().for_each(Interrupt::obey);
    let exit = exit(&plan, mode);
    // To free thousands of texts takes a while, and the exit need not wait for that.
    rayon::spawn(move || drop(plan));
    shown.map(|()| exit)
}

fn lock(scope: &Scope) -> Lock {
    let told = Once::new();
    Lock::acquire(scope.outer_folder(), || told.call_once(|| output::talk("waiting for another run in this tree\n")))
}

fn write(plan: &mut Plan, verifier: Option<Verifier>) -> miette::Result<Interrupt> {
    let (interrupt, progress) = (Interrupt::hold().into_diagnostic()?, Progress::default());
    progress.expect(plan.outcome.changes.iter().map(|set| set.modules.len()).sum());
    let write = |set: &ChangeSet| {
        if interrupt.has_come() {
            let help = "The modules that are counted below were written whole. Run tfmod again for the rest.";
            return Err(vec![Diagnostic::error("interrupted before all was written", help)]);
        }
        progress.advance(set.modules.len());
        workspace::write(set)
    };
    plan.withdraw(progress::showing("writing", &progress, || plan.outcome.changes.par_iter().map(write).collect()));
    if let Some(verifier) = verifier {
        verifier.verify(plan, &interrupt);
    }
    interrupt.release();
    Ok(interrupt)
}

pub(super) fn show(plan: &Plan, catalogue: &Catalogue, mode: Mode, format: Format) -> miette::Result<()> {
    match (format, mode) {
        (Format::Human | Format::Full, Mode::Apply) => Ok(()),
        (Format::Human | Format::Full, Mode::DryRun) => show_diff(plan),
        (Format::Human | Format::Full, Mode::Check) => {
            output::show(&rendered(plan, mode, format, |level| level != Level::Error))
        }
        (Format::Json, _) => output::emit(report::json(plan, mode).into_diagnostic()?),
        (Format::Sarif, _) => output::emit(report::sarif(plan, catalogue).into_diagnostic()?),
        (Format::Github, _) => output::emit(report::github(plan)),
        (Format::Markdown, _) => output::emit(report::markdown(plan, mode)),
    }
}

fn show_diff(plan: &Plan) -> miette::Result<()> {
    let (folder, here) = (report::diff_folder(plan), &plan.scope.working_folder);
    if folder != here {
        output::talk(&report::inert(&format!("the diff's paths start from {}\n", display_name(folder, here))));
    }
    let diff = |change: &&FileChange| match folder == here {
        true => report::unified_diff(change),
        false => report::diff_under_name(change, &display_name(&change.source.path, folder)),
    };
    let for_a_person = output::is_for_a_person();
    for files in plan.outcome.files().chunks(512) {
        let diffs = files.par_iter().map(diff);
        match for_a_person {
            true => output::show(&diffs.map(|diff| report::colour_diff(&diff)).collect::<String>())?,
            false => output::emit(diffs.collect::<String>())?,
        }
    }
    Ok(())
}

/// An upgrade that finds nothing to do may have been misled by a constraint that a bot raised.
fn suggest_old_version(plan: &Plan, choice: &Choice<'_>, request: &Request) {
    let found_nothing = plan.outcome.changes.is_empty() && plan.outcome.diagnostics.is_empty();
    let unstated = choice.new_providers().find(|provider| !request.from.providers_in_flag.contains(*provider));
    if let Some(provider) = unstated.filter(|_| found_nothing) {
        output::talk(&format!(
            "If a bot has already raised the version of {provider}, pass `--from {provider}=OLD_VERSION`.\n"
        ));
    }
}

/// What goes to standard error.
fn messages(plan: &Plan, mode: Mode, format: Format) -> String {
    let summary = Summary::of(plan, mode);
    let is_talk = |level| if mode == Mode::Check { level == Level::Error } else { level != Level::Fixed };
    let details = match format {
        Format::Human | Format::Full => rendered(plan, mode, format, is_talk) + &summary.table() + &summary.new_files(),
        // A description has a limit on its length, so it may not hold every step.
        Format::Markdown => rendered(plan, mode, format, is_talk),
        Format::Json | Format::Sarif | Format::Github => String::new(),
    };
    format!("{details}{}\n", summary.line())
}

fn rendered(plan: &Plan, mode: Mode, format: Format, wanted: impl Fn(Level) -> bool) -> String {
    let diagnostics: Vec<_> = plan.outcome.diagnostics.iter().filter(|diagnostic| wanted(diagnostic.level)).collect();
    let places = if format == Format::Full { Places::All } else { Places::Some };
    report::render_for_a_person(&diagnostics, mode, places)
}

fn exit(plan: &Plan, mode: Mode) -> Exit {
    let exit = |diagnostic: &Diagnostic| match diagnostic.level {
        Level::Error => Exit::Error,
        // A warning about the tree, such as a link to absent secrets, must not fail every check.
        level if level.needs_person() || (mode == Mode::Check && diagnostic.codemod.is_some()) => Exit::NeedsPerson,
        _ => Exit::Done,
    };
    plan.outcome.diagnostics.iter().map(exit).max().unwrap_or(Exit::Done)
}
