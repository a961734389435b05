//! `test`: runs the cases of codemods on scratch copies, and compares the results with `after/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use miette::miette;
use rayon::prelude::*;

use super::expected_findings::ExpectedFindings;
use super::{Exit, output};
use crate::catalogue::Choice;
use crate::catalogue::{Catalogue, LoadError, codemod_folders};
use crate::declarative::CaseSettings;
use crate::engine::{Diagnostic, FileChange, Level, Location, RunOutcome};
use crate::report;
use crate::text::Source;
use crate::workspace::{self, Request};

/// What a case expects besides its files: the findings that are more than a plain fix.
const FINDINGS: &str = "findings.txt";

/// Contents by path, with `/` between the parts.
type CaseFiles = BTreeMap<String, Vec<u8>>;

/// What to do where a result is not the stored one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnDifference {
    Fail,
    Update,
}

struct Case {
    codemod: String,
    folder: PathBuf,
}

/// Why a case fails, ready for the terminal.
struct CaseFailure(String);

impl CaseFailure {
    fn of(message: impl Into<String>, help: &'static str) -> Self {
        Self(report::render_diagnostics(&[&Diagnostic::error(message.into(), help)]))
    }
}

impl From<io::Error> for CaseFailure {
    fn from(error: io::Error) -> Self {
        Self::of(format!("a file of the case cannot be read or written: {error}"), "A case is a folder with `before/`.")
    }
}

pub(super) fn render_load_error(error: LoadError) -> String {
    let LoadError { message, help, place } = error;
    let location = place.map(|(source, range)| Location { source, range });
    report::render_diagnostics(&[&Diagnostic { location, ..Diagnostic::error(message, help) }])
}

pub(super) fn run(catalogue: &Catalogue, folder: &Path, on_difference: OnDifference) -> miette::Result<Exit> {
    let unreadable = |error| miette!("cannot read {}: {error}", folder.display());
    let cases = find_cases(folder).map_err(unreadable)?;
    if cases.is_empty() {
        let help = "A case is a folder `NAME/cases/CASE/before/` with Terraform files.";
        return Err(miette!(help = help, "there are no cases in {}", folder.display()));
    }
    let results: Vec<_> = cases.par_iter().map(|case| case.check(catalogue, on_difference)).collect();
    let mut text = String::new();
    for (case, result) in cases.iter().zip(&results) {
        let (verdict, detail) =
            result.as_ref().map_or_else(|failure| ("FAILED", &*failure.0), |verdict| (*verdict, ""));
        let title = format!("{}/{}", case.codemod, name_of(&case.folder)).replace(char::is_control, "?");
        let _ = write!(text, "{verdict:8}{title}\n{detail}");
    }
    let failed = results.iter().filter(|result| result.is_err()).count();
    output::show(&format!("{text}\n{} passed, {failed} failed\n", results.len() - failed))?;
    Ok(if failed == 0 { Exit::Done } else { Exit::NeedsPerson })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn subfolders(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.is_dir()).collect())
}

/// `folder` is one codemod, or holds codemods.
fn find_cases(folder: &Path) -> io::Result<Vec<Case>> {
    let codemods = if folder.join("cases").is_dir() { vec![folder.to_owned()] } else { codemod_folders(folder)? };
    let mut cases = Vec::new();
    for codemod in codemods.iter().filter(|codemod| codemod.join("cases").is_dir()) {
        let name = name_of(&dunce::canonicalize(codemod)?);
        let folders = subfolders(&codemod.join("cases"))?.into_iter();
        cases.extend(folders.map(|folder| Case { codemod: name.clone(), folder }));
    }
    Ok(cases)
}

fn read_files(folder: &Path) -> io::Result<CaseFiles> {
    let mut files = CaseFiles::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn write_files(folder: &Path, files: &CaseFiles) -> io::Result<()> {
    files.iter().try_for_each(|(name, content)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)
    })
}

/// A file that is absent reads as empty.
fn read_optional(path: &Path) -> io::Result<String> {
    if path.exists() { fs::read_to_string(path) } else { Ok(String::new()) }
}

fn changed_files(outcome: &RunOutcome) -> CaseFiles {
    outcome.files().iter().map(|change| (change.source.name.clone(), change.text.as_bytes().to_vec())).collect()
}

/// The diff from `old` to `new`. What either lacks is taken from `base`.
fn differences(base: &CaseFiles, old: &CaseFiles, new: &CaseFiles) -> String {
    let text = |files: &CaseFiles, name: &String| -> Arc<str> {
        files.get(name).or(base.get(name)).map(|bytes| String::from_utf8_lossy(bytes)).unwrap_or_default().into()
    };
    let diff = |name: &String| {
        let source = Arc::new(Source { path: name.into(), name: name.clone(), text: text(old, name) });
        let change = FileChange { source, text: text(new, name), action: crate::engine::FileAction::Edit };
        (change.text != change.source.text).then(|| report::colour_diff(&report::unified_diff(&change)))
    };
    old.keys().chain(new.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(diff).collect()
}

impl Case {
    fn settings(&self) -> Result<CaseSettings, CaseFailure> {
        let path = self.folder.join("case.hcl");
        let text = read_optional(&path)?;
        CaseSettings::read(&text)
            .map_err(|mistake| CaseFailure(render_load_error(LoadError::at(&path, &text, mistake))))
    }

    /// The changed files and the findings, if the run holds to what every codemod promises.
    fn result(&self, catalogue: &Catalogue, before: &CaseFiles) -> Result<(CaseFiles, ExpectedFindings), CaseFailure> {
        let CaseSettings { mut from, mut with, settings: stored } = self.settings()?;
        let mut settings = Vec::new();
        for setting in stored {
            let migrated = catalogue.migrate_setting(setting, &mut from);
            settings.extend(migrated.map_err(|error| CaseFailure(report::render_error(&error)))?);
        }
        with.push(self.codemod.clone());
        let choice =
            Choice::new(catalogue, &with, &settings).map_err(|error| CaseFailure(report::render_error(&error)))?;
        let scratch = tempfile::tempdir()?;
        // The copy is a repository of its own, wherever temporary folders are.
        fs::create_dir(scratch.path().join(".git"))?;
        let run_on = |files: &CaseFiles| {
            write_files(scratch.path(), files)?;
            let working_folder = scratch.path().to_owned();
            let request = Request { working_folder, paths: vec![".".into()], from: from.clone(), ..Request::default() };
            let outcome =
                workspace::plan(&request, &choice).map_err(|error| CaseFailure(report::render_error(&error)))?.outcome;
            // The engine refuses, as errors, a result that does not parse, loses a comment or does not settle.
            let errors: Vec<_> =
                outcome.diagnostics.iter().filter(|diagnostic| diagnostic.level == Level::Error).collect();
            if errors.is_empty() { Ok(outcome) } else { Err(CaseFailure(report::render_diagnostics(&errors))) }
        };
        let first = run_on(before)?;
        let changed = changed_files(&first);
        let refuse = |message: &str, help, diff: String| Err(CaseFailure(CaseFailure::of(message, help).0 + &diff));
        if name_of(&self.folder).starts_with("no-op") && !changed.is_empty() {
            let help = "A case whose name starts with `no-op` must stay as it is.";
            return refuse("the codemod changes this case", help, differences(before, before, &changed));
        }
        let again = changed_files(&run_on(&changed)?);
        if !again.is_empty() {
            let help = "Have each rule select only what it has not changed yet.";
            return refuse("a second run changes more", help, differences(&changed, &CaseFiles::new(), &again));
        }
        Ok((changed, ExpectedFindings::of(&first.diagnostics)))
    }

    fn check(&self, catalogue: &Catalogue, on_difference: OnDifference) -> Result<&'static str, CaseFailure> {
        let before = read_files(&self.folder.join("before"))?;
        let (changed, findings) = self.result(catalogue, &before)?;
        let (after, findings_path) = (self.folder.join("after"), self.folder.join(FINDINGS));
        let expected = if after.exists() { read_files(&after)? } else { CaseFiles::new() };
        let as_file = |text: &str| CaseFiles::from([(FINDINGS.to_owned(), text.replace("\r\n", "\n").into_bytes())]);
        let mut diff = differences(&before, &expected, &changed);
        let stored = read_optional(&findings_path)?;
        let passes = diff.is_empty() && findings.fit(&stored);
        let findings = findings.text();
        diff += &differences(&CaseFiles::new(), &as_file(&stored), &as_file(&findings));
        if diff.is_empty() || (passes && on_difference == OnDifference::Fail) {
            return Ok("ok");
        }
        if on_difference == OnDifference::Fail {
            let help = "`-` is what the case expects, and `+` what the codemod gives. `--update` accepts that.";
            return Err(CaseFailure(CaseFailure::of("the result is not the expected one", help).0 + &diff));
        }
        if after.exists() {
            fs::remove_dir_all(&after)?;
        }
        write_files(&after, &changed)?;
        match (findings.is_empty(), findings_path.exists()) {
            (false, _) => fs::write(findings_path, findings)?,
            (true, true) => fs::remove_file(findings_path)?,
            (true, false) => {}
        }
        Ok("updated")
    }
}
