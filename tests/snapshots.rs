//! Runs every case in `codemods/`, and compares its diff and messages with `snapshots/`.

mod support;

use std::collections::BTreeSet;

use rayon::prelude::*;
use support::{Case, Ran, Tree};

fn run(tree: &Tree, case: &Case, words: &[&str]) -> Ran {
    tree.command().args(words).args(&case.flags).output().unwrap().into()
}

fn all_text(tree: &Tree) -> String {
    tree.files().values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
}

/// Checks what holds for every case, and returns what its snapshot holds.
fn outcome(case: &Case) -> String {
    let title = format!("{}/{}", case.codemod, case.name);
    let tree = Tree::copy_of(&case.before);
    let (files_before, text_before) = (tree.files(), all_text(&tree));
    let dry = run(&tree, case, &["apply", "--dry-run"]);
    assert_eq!(tree.files(), files_before, "{title}: a dry run wrote");
    assert!(dry.code < 2, "{title}: {}", dry.stderr);
    assert!(!case.name.starts_with("no-op") || dry.stdout.is_empty(), "{title} changed:\n{}", dry.stdout);

    assert_eq!(run(&tree, case, &["apply"]).code, dry.code, "{title}: a dry run exits as apply does");
    let text_after = all_text(&tree);
    for comment in text_before.lines().filter_map(|line| line.split_once("# ")).map(|(_, comment)| comment) {
        assert!(text_after.contains(comment), "{title} lost the comment `{comment}`");
    }
    let again = run(&tree, case, &["apply", "--dry-run"]);
    assert!(again.code < 2, "{title}: the output does not parse: {}", again.stderr);
    assert_eq!(again.stdout, "", "{title}: a second run changes more");

    // Line endings and byte order marks are shown, as insta would normalize them.
    let diff = dry.stdout.replace('\r', "␍").replace('\u{feff}', "<BOM>");
    format!("{diff}\n{}exit code {}", dry.stderr, dry.code)
}

#[test]
fn cases_match_their_snapshots() {
    let cases = support::cases();
    let outcomes: Vec<String> = cases.par_iter().map(outcome).collect();
    for (case, outcome) in cases.iter().zip(outcomes) {
        let folder = format!("../snapshots/{}", case.codemod);
        insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(case.name.as_str(), outcome);
        });
    }
}

#[test]
fn every_codemod_has_a_case_that_must_not_change() {
    let with_no_op: BTreeSet<String> =
        support::cases().into_iter().filter(|case| case.name.starts_with("no-op")).map(|case| case.codemod).collect();
    let listing = Tree::with(&[]).run("list").stdout;
    let names = listing.lines().filter(|line| !line.contains("Preset.")).filter_map(|line| line.split(' ').next());
    assert_eq!(names.filter(|name| !with_no_op.contains(*name)).collect::<Vec<_>>(), Vec::<&str>::new());
}

#[test]
fn cases_match_their_expected_results() {
    for folder in ["codemods", "tests/codemods"] {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let ran: Ran = Tree::with(&[]).command().arg("test").arg(folder).output().unwrap().into();
        assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
    }
}
