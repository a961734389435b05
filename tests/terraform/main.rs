//! Compares the outputs of Terraform 0.11 before an upgrade with those of Terraform 1.x after it. `modern`
//! does the like for refactorings.
//!
//! These tests need `scripts/install-terraform`. Run them with `cargo test --test terraform -- --ignored`.

mod generator;
#[cfg(unix)]
mod modern;
mod provisioners;
mod runner;
#[path = "../support/mod.rs"]
mod support;

use rayon::prelude::*;
use runner::{Outputs, Terraform, differences};
use support::Tree;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Route {
    Direct,
    /// First a run that cannot tell the dialect, and so makes only some of the edits.
    UnknownDialectFirst,
    /// First a run with this `--codemod`.
    After(&'static str),
}

/// Each codemod that rewrites expressions or their types, and each module without the other.
const FIRST_STEPS: [&str; 10] = [
    "string-escapes",
    "heredocs",
    "integer-division",
    "changed-functions",
    "implicit-conversions",
    "list-brackets",
    "unwrap-interpolation",
    "variable-types",
    "upgrade --exclude child",
    "upgrade --exclude /*.tf --exclude /*.tfvars",
];

fn routes(turn: usize) -> [Route; 3] {
    [Route::Direct, Route::UnknownDialectFirst, Route::After(FIRST_STEPS[turn % FIRST_STEPS.len()])]
}

/// Upgrades a tree, and returns its outputs before and after.
fn upgrade(tree: &Tree, terraform: Terraform, route: Route) -> (Result<Outputs, String>, Result<Outputs, String>) {
    let before = terraform.outputs(tree);
    if let Route::After(codemod) = route {
        let ran = tree.run(&format!("apply --codemod {codemod} --from 0.11"));
        assert!(ran.code < 2, "{}", ran.stderr);
    }
    if route == Route::UnknownDialectFirst {
        tree.write("half.tf", "locals {\n  modern_form = path.module\n  legacy_form = \"${7 / 2}\"\n}\n");
        let ran = tree.run("apply --codemod upgrade");
        assert!(ran.code < 2, "{}", ran.stderr);
    }
    let ran = tree.run("apply --codemod upgrade --from 0.11");
    assert!(ran.code < 2, "{}", ran.stderr);
    assert_eq!(tree.run("apply --codemod upgrade --from 0.11 --dry-run").stdout, "", "a second run changes more");
    (before, Terraform::Modern.outputs(tree))
}

#[test]
#[ignore = "needs Terraform"]
fn cases_keep_their_outputs() {
    let has_outputs = |case: &support::Case| {
        let text = std::fs::read_to_string(case.before.join("main.tf")).unwrap_or_default();
        let needs_cloud = ["\"aws", "\"azurerm", "\"acme", "terraform_remote_state"].iter().any(|it| text.contains(it));
        let cannot_run = ["reported", "half-upgraded", "no-op", "no-op-names"].contains(&case.name.as_str());
        case.flags.contains(&"--from=0.11".to_owned()) && text.contains("output \"") && !needs_cloud && !cannot_run
    };
    let cases: Vec<_> = support::cases().into_iter().filter(has_outputs).collect();
    let compare = |(case, route): (&support::Case, Route)| {
        let tree = Tree::copy_of(&case.before);
        let main = tree.read("main.tf");
        // 0.11 cannot read a byte order mark, nor a module that already requires a later release.
        tree.write("main.tf", main.trim_start_matches('\u{feff}'));
        let terraform = if main.contains("required_version") { Terraform::Modern } else { Terraform::Legacy };
        tree.write("main.tf", tree.read("main.tf").replace("~> 0.12.6", ">= 0.12.6"));
        let problems = match upgrade(&tree, terraform, route) {
            (Ok(before), Ok(after)) => differences(&before, &after),
            (Err(error), _) | (_, Err(error)) => vec![error],
        };
        problems
            .into_iter()
            .map(|problem| format!("{}/{}, {route:?}: {problem}", case.codemod, case.name))
            .collect::<Vec<_>>()
    };
    let problems: Vec<String> = cases
        .par_iter()
        .enumerate()
        .flat_map(|(turn, case)| routes(turn).map(|route| (case, route)))
        .flat_map(compare)
        .collect();
    assert!(cases.len() >= 15, "only {} cases were compared", cases.len());
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// `TFMOD_SEEDS=100..200` tries other seeds.
#[test]
#[ignore = "needs Terraform"]
fn generated_expressions_keep_their_values() {
    let compare = |(seed, route)| {
        let generator::Module { files, values } = generator::module(seed);
        let tree = Tree::with(&[]);
        files.iter().for_each(|(name, text)| tree.write(name, text));
        let problems = match upgrade(&tree, Terraform::Legacy, route) {
            (Ok(before), Ok(after)) if before.len() == values.len() => differences(&before, &after),
            (Err(error), _) | (_, Err(error)) => return vec![format!("seed {seed}, {route:?}: {error}")],
            _ => return vec![format!("seed {seed}: 0.11 left outputs out")],
        };
        let upgraded = tree.read("main.tf");
        let explain = |problem: String| {
            let name = problem.split(':').next().unwrap();
            let after = upgraded.split(&format!("output \"{name}\" {{")).nth(1).unwrap().split("\n}\n").next().unwrap();
            format!("seed {seed}, {route:?}, {problem}\n  value = {}{after}", values[name])
        };
        problems.into_iter().map(explain).collect::<Vec<_>>()
    };
    let problems: Vec<String> = seeds(0..10)
        .into_par_iter()
        .flat_map(|seed| routes(seed as usize).map(|route| (seed, route)))
        .flat_map(compare)
        .collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// The seeds that `TFMOD_SEEDS` names, or else the usual ones.
fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("TFMOD_SEEDS") else { return usual };
    let (first, end) = range.split_once("..").expect("a range such as 0..500");
    first.parse().unwrap()..end.parse().unwrap()
}
