//! `--verify`, and interrupts.

use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use super::*;

fn verifying(tree: &Tree, command: &str, flags: &str) -> Command {
    let mut run = tree.command_of(&format!("{APPLY} {flags}"));
    run.args(["--verify", command]).stdout(Stdio::piped()).stderr(Stdio::piped());
    run
}

fn verified(tree: &Tree, command: &str, flags: &str) -> Ran {
    verifying(tree, command, flags).output().unwrap().into()
}

fn signal(child: &Child, name: &str) {
    let command = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

#[test]
fn the_command_runs_in_each_changed_module_after_all_is_written() {
    let tree = Tree::with(&[("a/main.tf", OLD), ("b/main.tf", OLD), ("c/main.tf", NEW)]);
    verified(&tree, "cat ../a/main.tf ../b/main.tf > seen", "--jobs 1").ends(0, &["2 changed"]);
    assert_eq!([tree.read("a/seen"), tree.read("b/seen")], [NEW.repeat(2), NEW.repeat(2)]);
    assert!(!tree.join("c/seen").exists());
}

#[test]
fn an_empty_command_is_refused() {
    let tree = Tree::of_old(&["main.tf"]);
    verified(&tree, "", "").ends(2, &["a value is required for '--verify <COMMAND>'"]);
    assert_eq!(tree.read("main.tf"), OLD);
}

#[test]
fn commands_run_side_by_side() {
    let tree = Tree::of_old(&["a/main.tf", "b/main.tf"]);
    let meet = "touch here; until [ -e ../a/here ] && [ -e ../b/here ]; do sleep 0.01; done";
    verified(&tree, meet, "--jobs 2 --verify-timeout 60").ends(0, &["2 changed"]);
}

#[test]
fn a_failure_undoes_its_module_and_those_tied_to_it() {
    let tree = Tree::of_old(&["bad/main.tf", "good/main.tf", "tied/main.tf", "shared/common.tf"]);
    tree.link("bad/common.tf", "../shared/common.tf");
    tree.link("tied/common.tf", "../shared/common.tf");
    tree.write("bad/fail", "");
    let command = r"[ ! -e fail ] || { printf '\033[31mout\033[0m\n'; echo err >&2; exit 3; }";
    let told = ["(exit status: 3) in bad", " out\n", " err\n", "1 changed: 1 fix, 1 error"];
    verified(&tree, command, "").ends(2, &told);
    assert_eq!(tree.rewritten(), ["good/main.tf"]);
    assert_eq!([tree.read("bad/common.tf"), tree.read("tied/main.tf")], [OLD, OLD]);

    let report = verified(&tree, command, "--format json").prints(&[r#""findings":[],"edits":[]"#]);
    report.prints(&[r"It said:\nout\nerr"]);
    verified(&tree, command, "--format markdown").prints(&["\n  ```\n  out\n  err\n  ```\n"]);
}

#[test]
fn the_time_limit_stops_all_that_the_command_started() {
    let tree = Tree::of_old(&["main.tf"]);
    assert!(Command::new("mkfifo").arg(tree.join("pipe")).status().unwrap().success());
    let run = verifying(&tree, "sleep 600 > pipe & wait", "--verify-timeout 1").spawn().unwrap();
    // The pipe ends only when `sleep` does.
    assert_eq!(tree.read("pipe"), "");
    Ran::from(run.wait_with_output().unwrap()).ends(2, &["was stopped after 1 s in ."]);
    assert_eq!(tree.read("main.tf"), OLD);
}

#[test]
fn undoing_keeps_a_copy_of_a_later_edit() {
    let (tree, scratch) = (Tree::of_old(&["main.tf"]), Tree::with(&[]));
    let output = verifying(&tree, "echo mine > main.tf; false", "").env("TMPDIR", scratch.path()).output().unwrap();
    Ran::from(output).ends(2, &["main.tf was edited after tfmod wrote it"]);
    assert_eq!(tree.read("main.tf"), OLD);
    assert_eq!(scratch.files().into_values().collect::<Vec<_>>(), [b"mine\n"]);
}

#[test]
fn an_interrupt_undoes_what_is_not_yet_verified() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let tree = Tree::of_old(&["a/main.tf", "b/main.tf", "b/more.tf", "c/main.tf"]);
        tree.write("a/quick", "");
        let run = verifying(&tree, "[ -e quick ] || { touch ../slow; sleep 600; }", "--jobs 1").spawn().unwrap();
        wait_until(|| tree.join("slow").exists());
        signal(&run, name);
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert!(Ran::from(output).stderr.contains("interrupted before `b` was verified"));
        assert_eq!(tree.rewritten(), ["a/main.tf"]);
    }
}

#[test]
fn a_signal_in_the_middle_of_writing_leaves_no_file_or_module_in_pieces() {
    let names: Vec<String> = (0..600).map(|number| format!("m{:03}/{}.tf", number / 6, number % 6)).collect();
    for name in ["TERM", "KILL"] {
        let tree = Tree::of_old(&names.iter().map(String::as_str).collect::<Vec<_>>());
        let mut run = tree.command_of(APPLY).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| tree.read("m000/0.tf") == NEW);
        signal(&run, name);
        run.wait().unwrap();
        let texts: Vec<String> = names.iter().map(|name| tree.read(name)).collect();
        assert!(texts.iter().all(|text| text == OLD || text == NEW));
        assert_eq!(tree.files().keys().filter(|name| name.ends_with(".tf")).count(), names.len());
        if name == "TERM" {
            assert!(texts.chunks(6).all(|module| module.iter().all(|text| *text == module[0])));
            assert_eq!(tree.files().len(), names.len());
        }
        tree.run(APPLY).ends(0, &[]);
        assert!(names.iter().all(|name| tree.read(name) == NEW));
    }
}
