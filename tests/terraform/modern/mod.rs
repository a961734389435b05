//! Applies generated repositories with the real Terraform, runs several commands on each, and asks that the plan is
//! empty after every exit code 0.

mod commands;
mod judge;
mod modules;
mod users;

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::prelude::*;

use crate::support::Tree;
use commands::{Session, Step, restore};
use judge::Judge;

/// How many commands are tried on each repository, one on top of the other.
const COMMANDS: usize = 8;

/// `TFMOD_SEEDS=0..1000` tries more seeds.
#[test]
#[ignore = "needs Terraform"]
fn refactorings_keep_the_plan_empty() {
    let results: Vec<_> = crate::seeds(0..24).into_par_iter().map(try_seed).collect();
    let mut counts: BTreeMap<(String, i32), usize> = BTreeMap::new();
    for outcome in results.iter().flatten().flatten() {
        *counts.entry(outcome.clone()).or_default() += 1;
    }
    println!("commands by exit code: {counts:?}");
    let problems: Vec<&str> = results.iter().filter_map(|result| result.as_ref().err()).map(String::as_str).collect();
    assert!(problems.is_empty(), "{} seeds fail:\n\n{}", problems.len(), problems.join("\n\n"));
    // A tool that refused everything would pass the comparison.
    let rare = if results.len() >= 200 { &commands::RARE_KINDS[..] } else { &[] };
    for &command in commands::COMMON_KINDS.iter().chain(rare) {
        assert!(counts.contains_key(&(command.to_owned(), 0)), "`{command}` never succeeded");
    }
}

/// Returns each command with its exit code.
fn try_seed(seed: u64) -> Result<Vec<(String, i32)>, String> {
    let mut rng = Rng::with_seed(seed);
    let mut repository = modules::generate(&mut rng);
    users::add(&mut rng, &mut repository);
    let tree = Tree::with(&[(".git/HEAD", "")]);
    for (name, text) in repository.files.iter().chain(&repository.earlier) {
        tree.write(name, text);
    }
    for (name, target) in &repository.links {
        std::os::unix::fs::symlink(target, tree.join(name)).unwrap();
    }
    let judge = Judge::new(&tree);
    judge.first_apply().map_err(|error| format!("seed {seed} is no valid repository: {error}"))?;
    for (name, text) in &repository.files {
        tree.write(name, text);
    }

    let mut session = Session::new(repository.addresses);
    let (mut outcomes, mut log) = (Vec::new(), Vec::new());
    let failure =
        |log: &[String], problem: &str| format!("seed {seed}: {problem}\n{}\n{}", log.join("\n"), shown(&tree));
    for turn in 0..COMMANDS {
        let before = tree.files();
        let (Step { kind, command }, afterwards) = session.next_command(&mut rng, turn, &tree, &judge);
        let mut ran = tree.run(&command);
        // This step is about a later day, when the condition is false. Today's plan must be empty all the same.
        if ran.stderr.matches("Left to do").count() == 1 && ran.stderr.contains("switched off") {
            ran.code = 0;
        }
        log.push(format!("tfmod {command}: exit code {}", ran.code));
        outcomes.push((kind.to_owned(), ran.code));
        match ran.code {
            0 => session = afterwards.without_removed(&tree),
            // What needs a manual step is taken back, so that the other commands are still judged.
            1 => restore(&tree, &before),
            _ => return Err(failure(&log, &ran.stderr)),
        }
        // Some commands follow an apply, and some find the changes of earlier ones still pending.
        if ran.code == 0 && turn + 1 < COMMANDS && rng.u8(..6) == 0 {
            log.push("apply".to_owned());
            judge.apply(&session.destroyed).map_err(|problem| failure(&log, &problem))?;
        }
    }
    judge.plan(&session.destroyed).map_err(|problem| failure(&log, &problem))?;
    Ok(outcomes)
}

fn shown(tree: &Tree) -> String {
    let mut text = String::new();
    for (name, bytes) in tree.files() {
        if !name.contains(".terraform") && !name.ends_with(".txt") {
            text += &format!("--- {name}\n{}", String::from_utf8_lossy(&bytes));
        }
    }
    text
}
