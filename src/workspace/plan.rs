//! Works out every change of a run, and writes nothing.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::run_together;
use super::folder::Folder;
use super::lasting::{ProjectId, WaitingProject, Workspace};
use super::load::{self, FolderGroup, LoadedProject};
use super::paths::display_name;
use super::request::{Focus, Request};
use super::scope::{DiscoveryError, Scope};
use crate::catalogue::Choice;
use crate::codemod::Reads;
use crate::engine::{Diagnostic, Level, RunOutcome};
use crate::legacy::DialectsSeen;
use crate::module::Project;
use crate::text::Source;

pub(crate) struct Plan {
    pub outcome: RunOutcome,
    /// The fixes that are not among the outcome's diagnostics.
    pub unlisted_fixes: Vec<FixCount>,
    /// How many files the codemods looked at.
    pub files_checked: usize,
    pub scope: Scope,
}

pub(crate) struct FixCount {
    pub codemod: String,
    pub count: usize,
    fixed_in: Arc<Source>,
}

pub(crate) fn plan(request: &Request, choice: &Choice<'_>) -> Result<Plan, DiscoveryError> {
    let mut workspace = Workspace::open(request, choice.reads())?;
    for (path, text) in &request.unsaved_texts {
        workspace.update(path, Some(text.clone()))?;
    }
    let runs = workspace.run_projects(choice, request.focus.as_ref())?;
    // One thread frees the listing while another joins the outcomes.
    workspace.close();
    Ok(runs.into_plan())
}

/// The module in one folder, without its users. `None` where that holds no Terraform file.
pub(crate) fn read_module(folder: &Path, request: &Request) -> Result<Option<Project>, DiscoveryError> {
    let unreadable = |error| DiscoveryError::Unreadable { path: folder.to_owned(), error };
    let reads = Reads { calls: false, tests: false, terragrunt: false, units: false, output_readers: false };
    let listing = Folder::list(folder.to_owned(), folder.into(), reads).map_err(unreadable)?;
    let base = dunce::canonicalize(&request.working_folder).map_err(unreadable)?;
    let has_configuration = listing.folder.has_configuration();
    Ok(has_configuration.then(|| load::load(&[listing.folder], &FolderGroup::of_one(), request, &base).project))
}

impl Workspace<'_> {
    /// With a `focus`, only that module and its users are loaded.
    pub fn plan(&mut self, choice: &Choice<'_>, focus: Option<&Focus>) -> Result<Plan, DiscoveryError> {
        self.run_projects(choice, focus).map(ProjectRuns::into_plan)
    }

    fn run_projects(&mut self, choice: &Choice<'_>, focus: Option<&Focus>) -> Result<ProjectRuns, DiscoveryError> {
        let mut runs = self.run_once_dialects_are_known(choice, focus);
        let needs_users = choice.reads().calls && runs.iter().any(|run| run.needs_users);
        // Modules elsewhere may link to a file, and only a fix for its own module's sake could be wrong for them.
        let may_edit_links =
            !self.request.only_checks && choice.reads().tests && runs.iter().any(|run| !run.outcome.changes.is_empty());
        // Most runs on a few files need nothing from the rest of the repository, which may be very large.
        if (needs_users || may_edit_links) && self.has_unlisted_surroundings() {
            drop(runs);
            self.list_surroundings()?;
            runs = self.run_once_dialects_are_known(choice, focus);
        }
        let (problems, files_checked) = (self.problems().to_vec(), self.files_checked());
        Ok(ProjectRuns { runs, problems, files_checked, scope: self.scope.clone() })
    }

    fn run_once_dialects_are_known(&mut self, choice: &Choice<'_>, focus: Option<&Focus>) -> Vec<ProjectRun> {
        let (request, scope, seen) = (self.request, self.scope.clone(), DialectsSeen::default());
        let run = |batch: &[WaitingProject<'_>], seen: &DialectsSeen| run_batch(batch, choice, seen, request, &scope);
        let mut runs = self.map_batches(focus, |batch| run(&batch, &seen));
        if let Some(seen) = seen.conclusion() {
            let again = self.map_batches(focus, |mut batch| {
                batch.retain(|waiting| waiting.folders().any(|folder| seen.bears_on(folder)));
                run(&batch, &seen)
            });
            let mut again: FxHashMap<_, _> = again.into_iter().map(|new| (new.project, new)).collect();
            runs = runs.into_iter().map(|first| again.remove(&first.project).unwrap_or(first)).collect();
        }
        runs
    }
}

/// All that a plan is made of.
struct ProjectRuns {
    runs: Vec<ProjectRun>,
    /// Those of the listing.
    problems: Vec<Diagnostic>,
    files_checked: usize,
    scope: Scope,
}

impl ProjectRuns {
    fn into_plan(self) -> Plan {
        let Self { mut runs, problems, files_checked, scope } = self;
        // The projects are then nearly in the order of their files, and little is left to sort.
        runs.sort_by_key(|run| run.project);
        let mut outcome = RunOutcome { changes: Vec::with_capacity(runs.len()), diagnostics: problems };
        outcome.diagnostics.reserve(runs.iter().map(|run| run.outcome.diagnostics.len()).sum());
        let mut unlisted_fixes = Vec::with_capacity(runs.iter().map(|run| run.unlisted_fixes.len()).sum());
        for mut run in runs {
            outcome.changes.append(&mut run.outcome.changes);
            outcome.diagnostics.append(&mut run.outcome.diagnostics);
            unlisted_fixes.append(&mut run.unlisted_fixes);
        }
        outcome.put_in_order();
        Plan { outcome, unlisted_fixes, files_checked, scope }
    }
}

/// One project's part of a plan.
struct ProjectRun {
    project: ProjectId,
    outcome: RunOutcome,
    unlisted_fixes: Vec<FixCount>,
    /// A codemod asked who uses a module.
    needs_users: bool,
}

fn run_batch(
    batch: &[WaitingProject<'_>],
    choice: &Choice<'_>,
    seen: &DialectsSeen,
    request: &Request,
    scope: &Scope,
) -> Vec<ProjectRun> {
    let results = run_together(batch, &|mut projects| {
        let outcomes = choice.run(projects.iter_mut().map(LoadedProject::for_run), seen);
        let with_problems = |(mut outcome, mut loaded): (RunOutcome, LoadedProject)| {
            outcome.diagnostics.append(&mut loaded.problems);
            // What is found twice must be counted once.
            outcome.put_in_order();
            (outcome, loaded.project.needs_users())
        };
        outcomes.into_iter().zip(projects).map(with_problems).collect()
    });
    let mut runs = Vec::with_capacity(batch.len());
    for (waiting, result) in batch.iter().zip(results) {
        let (mut outcome, needs_users) = result.unwrap_or_else(|cause| (crashed(waiting, &cause, scope), false));
        let unlisted_fixes = if request.only_counts_plain_fixes { count_plain_fixes(&mut outcome) } else { Vec::new() };
        outcome.diagnostics.shrink_to_fit();
        runs.push(ProjectRun { project: waiting.id(), outcome, unlisted_fixes, needs_users });
    }
    runs
}

/// Modules that are read together fail together, as nothing tells which of them was at fault.
fn crashed(project: &WaitingProject<'_>, cause: &str, scope: &Scope) -> RunOutcome {
    let error = |folder: &Path| {
        let name = display_name(folder, &scope.working_folder);
        let help = "This is a fault in tfmod, not in your code. `RUST_BACKTRACE=1` shows where.";
        Diagnostic::error(format!("the module in {name} is left alone: tfmod crashed ({cause})"), help)
    };
    RunOutcome { changes: Vec::new(), diagnostics: project.folders().map(error).collect() }
}

fn count_plain_fixes(outcome: &mut RunOutcome) -> Vec<FixCount> {
    let mut counts: FxHashMap<_, FixCount> = FxHashMap::default();
    for fix in outcome
        .diagnostics
        .extract_if(.., |diagnostic| diagnostic.level == Level::Fixed && diagnostic.fixed_in.is_some())
    {
        let Some((codemod, fixed_in)) = fix.codemod.zip(fix.fixed_in) else { continue };
        let entry = counts.entry((codemod, Arc::as_ptr(&fixed_in)));
        entry.or_insert_with_key(|(name, _)| FixCount { codemod: name.to_string(), count: 0, fixed_in }).count += 1;
    }
    counts.into_values().collect()
}

impl Plan {
    /// Takes one verdict for each change set. A set that failed is dropped with its fixes and the
    /// steps that would follow them, and its reasons are told instead.
    pub fn withdraw(&mut self, verdicts: Vec<Result<(), Vec<Diagnostic>>>) {
        if verdicts.iter().all(Result::is_ok) {
            return;
        }
        let mut failures = verdicts.iter().map(Result::is_err);
        let dropped: Vec<_> = self.outcome.changes.extract_if(.., |_| failures.next() == Some(true)).collect();
        let files: FxHashSet<_> = dropped.iter().flat_map(|set| &set.files).map(|change| &change.source.path).collect();
        self.unlisted_fixes.retain(|fixes| !files.contains(&fixes.fixed_in.path));
        self.outcome
            .diagnostics
            .retain(|diagnostic| diagnostic.fixed_in.as_ref().is_none_or(|file| !files.contains(&file.path)));
        self.outcome.diagnostics.extend(verdicts.into_iter().filter_map(Result::err).flatten());
        self.outcome.put_in_order();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::Catalogue;
    use crate::codemod::{Findings, Options};
    use crate::module::Module;
    use crate::text::{Fix, Spanned};

    fn good_files() -> Vec<String> {
        (0..16 * rayon::current_num_threads()).map(|number| format!("good-{number:04}/main.tf")).collect()
    }

    /// Runs a codemod that turns `x = 1` into `x = 2`, and calls `fault` in the module `bad`.
    /// There are enough other modules for `bad` to share its batch with some.
    fn changes_and_errors(fault: fn(Module<'_>, &mut Findings)) -> (Vec<String>, Vec<String>) {
        let root = tempfile::tempdir().unwrap();
        for file in good_files().into_iter().chain(["bad/main.tf".to_owned()]) {
            let path = root.path().join(file);
            std::fs::create_dir(path.parent().unwrap()).unwrap();
            std::fs::write(path, "locals {\n  x = 1 # é\n}\n").unwrap();
        }
        let mut catalogue = Catalogue::builtin();
        let codemod = catalogue.codemods.iter_mut().find(|codemod| codemod.name == "key-pair-import").unwrap();
        codemod.rules = Box::new(move |module: Module<'_>, _: &Options, findings: &mut Findings| {
            if module.folder().ends_with("bad") {
                fault(module, findings);
            }
            for item in module.items_named("x").filter(|item| item.value.text == "1") {
                findings.fix(item, "one", Fix::replace(&item.value, "2"));
            }
        });
        let choice = Choice::new(&catalogue, &["key-pair-import".into()], &[]).unwrap();
        let request = Request { working_folder: root.path().into(), paths: vec![".".into()], ..Request::default() };
        let outcome = plan(&request, &choice).unwrap().outcome;
        let errors = outcome
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.level == Level::Error)
            .map(|diagnostic| diagnostic.message.to_string());
        (outcome.files().iter().map(|change| change.source.name.clone()).collect(), errors.collect())
    }

    #[test]
    fn a_check_of_one_file_does_not_list_the_rest_of_the_repository() {
        let root = tempfile::tempdir().unwrap();
        let module = r#"
terraform {
  required_version = ">= 1.5"
}
resource "aws_vpc" "main" {
  cidr_block = "${var.cidr}"
}
"#;
        for (name, text) in [(".git/HEAD", ""), ("app/main.tf", module), ("other/main.tf", module)] {
            std::fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(root.path().join(name), text).unwrap();
        }
        let paths = vec!["app/main.tf".into()];
        let request = Request { working_folder: root.path().into(), paths, only_checks: true, ..Request::default() };
        let catalogue = Catalogue::builtin();
        for preset in ["modernize", "upgrade"] {
            let choice = Choice::new(&catalogue, &[preset.into()], &[]).unwrap();
            let mut workspace = Workspace::open(&request, choice.reads()).unwrap();
            assert_eq!(workspace.plan(&choice, None).unwrap().outcome.files().len(), 1, "{preset}");
            assert!(workspace.has_unlisted_surroundings(), "{preset}");
        }
    }

    #[test]
    fn a_panic_in_a_codemod_stops_only_its_module() {
        let (changes, errors) = changes_and_errors(|_, _| panic!("boom"));
        assert_eq!(changes, good_files());
        assert_eq!(errors, ["the module in bad is left alone: `key-pair-import` crashed (boom)"]);
    }

    #[test]
    fn a_codemod_that_does_not_settle_stops_only_its_module() {
        let (changes, errors) = changes_and_errors(|module, findings| {
            for item in module.items_named("x").filter(|item| item.value.text == "2") {
                findings.fix(item, "two", Fix::replace(&item.value, "1"));
            }
        });
        assert_eq!(changes, good_files());
        assert!(
            matches!(&errors[..], [it] if it.starts_with("the module in bad is left alone") && it.contains("settle"))
        );
    }

    #[test]
    fn a_panic_in_the_engine_stops_only_its_module() {
        let (changes, errors) = changes_and_errors(|module, findings| {
            let block = module.blocks().next().unwrap();
            let letter = module.text(block.span()).find('é').unwrap();
            findings.fix(block, "half a letter", Fix::replace(block.span().with(letter..letter + 1), "e"));
        });
        assert_eq!(changes, good_files());
        assert!(matches!(&errors[..], [it] if it.starts_with("the module in bad is left alone: tfmod crashed")));
    }
}
