//! Which files a run reads, and which it may edit.

use super::*;

#[test]
fn caches_hidden_files_and_other_extensions_are_skipped() {
    let skipped = [".git/a.tf", ".terraform/modules/a.tf", "x/.terragrunt-cache/a.tf", ".#a.tf", "a.tf.bak", "a.hcl"];
    let tree = Tree::of_old(&[&skipped[..], &[".hidden/a.tf", "a/a.tf", "b/b.tofu"]].concat());
    tree.run(&format!("{APPLY} --no-ignore")).ends(0, &["3 files checked"]);
    assert_eq!(tree.rewritten(), [".hidden/a.tf", "a/a.tf", "b/b.tofu"]);
}

#[test]
fn gitignore_holds_until_it_is_overruled() {
    let tree = Tree::of_old(&["build/a.tf", "a/gen_a.tf", "b/gen_b.tf", "c/gen_c.tf", "main.tf"]).in_git();
    tree.write(".gitignore", "\u{feff}build/\r\ngen_*\r\n");
    tree.write("b/.gitignore", "!gen_b.tf");
    tree.run_in("a", APPLY).ends(0, &["0 files checked"]);
    tree.run(APPLY).ends(0, &[]);
    assert_eq!(tree.rewritten(), ["b/gen_b.tf", "main.tf"]);
    tree.run(&format!("{APPLY} c/gen_c.tf")).ends(0, &["1 changed"]);
    tree.run(&format!("{APPLY} --no-ignore")).ends(0, &["2 changed"]);
}

#[test]
fn an_exclude_also_holds_for_a_path_that_is_named() {
    let tree = Tree::of_old(&["vendor/x/a.tf", "a/old.tf", "b/main.tf", "b/vendor/main.tf"]);
    tree.run(&format!("{APPLY} --exclude ./vendor --exclude old.* vendor/x/a.tf vendor/x .")).ends(0, &[]);
    assert_eq!(tree.rewritten(), ["b/main.tf", "b/vendor/main.tf"]);
}

#[test]
fn an_exclude_may_be_a_path_from_outside() {
    for pattern in ["../live/vendor", "../live/vendor/", "../live/ven*", "TREE/live/vendor", "TREE/live/*/a.tf"] {
        for (folder, path) in [("live", "."), ("other", "../live")] {
            let tree = Tree::of_old(&["live/main.tf", "live/vendor/a.tf", "other/main.tf"]);
            let pattern = pattern.replace("TREE", &tree.path().to_string_lossy());
            let mut run = tree.command_of(&format!("{APPLY} {path}"));
            Ran::from(run.current_dir(tree.join(folder)).args(["--exclude", &pattern]).output().unwrap()).ends(0, &[]);
            assert_eq!(tree.rewritten(), ["live/main.tf"], "{pattern} in {folder}");
        }
    }
    let tree = Tree::of_old(&["a/main.tf", "b/main.tf"]);
    tree.run_in("a", &format!("{APPLY} . ../b --exclude ../b")).ends(0, &[]);
    assert_eq!(tree.rewritten(), ["a/main.tf"]);
}

#[test]
fn overlapping_paths_count_each_file_once() {
    let tree = Tree::of_old(&["a/main.tf", "b/main.tf"]);
    tree.run(&format!("{APPLY} . a a/main.tf b/../a")).ends(0, &["2 files checked, 2 changed: 2 fixes"]);
}

const BARE: &str = "resource \"aws_instance\" \"a\" {\n  user_data = ${file(\"boot.sh\")}\n}\n";

#[test]
fn a_named_file_is_edited_alone_in_the_light_of_its_module() {
    let declarations = [
        ("versions.tf", "terraform {\n  required_version = \">= 1.0\"\n}\n", "= file(\"boot.sh\")"),
        ("versions.tf.json", r#"{"terraform": {"required_version": ">= 1.0"}}"#, "= file(\"boot.sh\")"),
        ("versions.tf.json", r#"{"terraform": {"required_version": "< 0.12"}}"#, "= \"${file(\"boot.sh\")}\""),
    ];
    for (name, text, repaired) in declarations {
        let tree = Tree::with(&[("a.tf", BARE), ("b.tf", BARE), (name, text)]);
        tree.run("apply --codemod file-interpolation a.tf").ends(0, &["1 file checked, 1 changed"]);
        assert!(tree.read("a.tf").contains(repaired), "{}", tree.read("a.tf"));
        assert_eq!((&*tree.read("b.tf"), &*tree.read(name)), (BARE, text));
    }
}

#[test]
fn from_states_the_dialect() {
    let tree = Tree::with(&[("a.tf", BARE)]);
    tree.run("apply --dry-run --codemod file-interpolation --from 0.11").prints(&["+  user_data = \"${file("]);
    tree.run("apply --dry-run --codemod file-interpolation --from 1.5.7").prints(&["+  user_data = file("]);
}

/// The key's path is relative to the root module, so the edit shows whether the caller was found.
#[test]
fn callers_count_wherever_they_are_in_the_repository() {
    let key = include_str!("../../examples/legacy/deploy.pub");
    let child = "resource \"aws_key_pair\" \"a\" {\n  public_key = file(\"deploy.pub\")\n}\n";
    let callers = [
        ("live/main.tf", "module \"keys\" {\n  source = \"../keys\"\n}\n"),
        ("live/main.tf", "locals { a = 1 } \"module\" keys { source = \"../keys\" }"),
        ("live/main.tf.json", r#"{"\u006dodule": {"keys": {"source": "../keys"}}}"#),
    ];
    for caller in callers {
        let tree = Tree::with(&[("keys/main.tf", child), ("live/deploy.pub", key), caller]).in_git();
        for (folder, args) in [("keys", ""), ("", "keys/main.tf"), ("", "--exclude live")] {
            let ran = tree.run_in(folder, &format!("apply --dry-run --codemod inline-public-key {args}"));
            ran.ends(0, &[]).prints(&[key.trim()]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_absent_variables_is_only_a_warning() {
    let tree = Tree::of_old(&["a/main.tf"]);
    tree.link("a/secrets.tfvars", "../private/secrets.tfvars");
    tree.run(APPLY).ends(0, &["a/secrets.tfvars is a link that leads nowhere", "1 changed: 1 fix, 1 warning"]);
    tree.run(CHECK).ends(0, &[]);
    tree.run(&format!("{CHECK} a/secrets.tfvars")).ends(0, &[]);
}

#[cfg(unix)]
#[test]
fn a_link_to_absent_configuration_stops_its_module() {
    let tree = Tree::of_old(&["a/main.tf", "b/main.tf"]);
    tree.link("a/shared.tf", "../nowhere.tf");
    tree.run(APPLY).ends(2, &["a/shared.tf cannot be read"]);
    assert_eq!(tree.rewritten(), ["b/main.tf"]);
}

#[cfg(unix)]
#[test]
fn a_loop_of_folder_links_and_a_named_pipe_are_no_hang() {
    let tree = Tree::of_old(&["a/main.tf"]);
    tree.link("a/up", "..");
    assert!(Command::new("mkfifo").arg(tree.join("a/pipe.tf")).status().unwrap().success());
    tree.run(APPLY).ends(0, &["1 file checked, 1 changed"]);
}

#[cfg(unix)]
#[test]
fn folders_may_nest_deeper_than_the_limit_on_open_files() {
    let deepest = format!("{}main.tf", "a/".repeat(150));
    let tree = Tree::of_old(&[&deepest]);
    let mut limited = Command::new("sh");
    let script = format!("ulimit -n 64; exec \"$0\" {APPLY}");
    limited.current_dir(tree.path()).args(["-c", &script, env!("CARGO_BIN_EXE_tfmod")]);
    fed(limited, b"").ends(0, &["1 file checked, 1 changed"]);
    assert_eq!(tree.rewritten(), [deepest]);
}
