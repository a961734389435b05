//! Runs every case in `codemods/`. `snapshots/` holds the diff and messages of the core codemods and the presets.

mod support;

use std::collections::BTreeSet;
use std::path::Path;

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

fn is_preset(name: &str) -> bool {
    let definition = support::codemod_folders()[name].join("codemod.hcl");
    name == "upgrade"
        || std::fs::read_to_string(definition).is_ok_and(|text| text.lines().any(|line| line.starts_with("preset")))
}

/// `after/` and `findings.txt` hold every result, so only these show how a result looks to a user.
fn has_snapshot(case: &Case) -> bool {
    let is_core = ["tags-map", "file-interpolation", "inline-public-key"].contains(&case.codemod.as_str());
    is_core || is_preset(&case.codemod)
}

#[test]
fn cases_match_their_snapshots() {
    let cases = support::cases();
    let outcomes: Vec<String> = cases.par_iter().map(outcome).collect();
    for (case, outcome) in cases.iter().zip(outcomes).filter(|(case, _)| has_snapshot(case)) {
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
    let lacking: Vec<String> =
        support::codemod_folders().into_keys().filter(|name| !is_preset(name) && !with_no_op.contains(name)).collect();
    assert_eq!(lacking, Vec::<String>::new());
}

#[test]
fn each_output_format_matches_its_snapshot() {
    let text = r#"resource "aws_vpc" "main" {
  tags {
    Name = "main"
  }
}

resource "acme_thing" "a" {
  inner {
    tags {
      a = "b"
    }
  }
}
"#;
    let tree = Tree::with(&[("net/main.tf", text)]);
    for format in ["human", "json", "sarif", "github", "markdown"] {
        let ran = tree.run(&format!("check --codemod tags-map --format {format}"));
        let shown = match serde_json::from_str::<serde_json::Value>(&ran.stdout) {
            Ok(document) => format!("{document:#}"),
            Err(_) => ran.stdout,
        };
        insta::with_settings!({ snapshot_path => "../snapshots/formats", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(format, shown);
        });
    }
}

/// `tfmod test` lets tfmod's own messages differ, so `--update` on a copy shows that these are current too.
#[test]
fn cases_match_their_expected_results() {
    for folder in ["codemods", "tests/codemods"] {
        let copy = Tree::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        let ran: Ran = Tree::with(&[]).command().args(["test", "--update"]).arg(copy.path()).output().unwrap().into();
        assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
        let stale: Vec<&str> = ran.stdout.lines().filter(|line| line.starts_with("updated")).collect();
        assert!(stale.is_empty(), "run `cargo run -- test {folder} --update`, and read the difference: {stale:#?}");
    }
}
