//! `-` with `--stdin-filename`.

use super::*;

fn piped(tree: &Tree, command: &str, name: &str, text: &str) -> Ran {
    fed(tree.command_of(&format!("{command} - --stdin-filename {name}")), text.as_bytes())
}

#[test]
fn apply_prints_the_new_text_and_leaves_the_disk() {
    let tree = Tree::with(&[("net/main.tf", BROKEN), ("net/other.tf", OLD)]);
    let before = tree.files();
    assert_eq!(piped(&tree, APPLY, "net/main.tf", OLD).ends(0, &["1 changed"]).stdout, NEW);
    assert_eq!(piped(&tree, APPLY, "net/unsaved.tf", OLD).ends(0, &[]).stdout, NEW);
    assert_eq!(tree.files(), before);
}

#[test]
fn text_that_is_not_changed_comes_back() {
    let tree = Tree::with(&[(".tfmod.hcl", "exclude = [\"generated.tf\"]")]);
    assert_eq!(piped(&tree, APPLY, "main.tf", NEW).ends(0, &[]).stdout, NEW);
    assert_eq!(piped(&tree, APPLY, "main.tf", BROKEN).ends(2, &["main.tf:3:1"]).stdout, BROKEN);
    assert_eq!(piped(&tree, APPLY, "generated.tf", OLD).ends(0, &[]).stdout, OLD);
}

#[test]
fn the_rest_of_the_module_is_read_from_the_disk() {
    let text = "locals {\n  a = ${file(\"x\")}\n}\n";
    for (constraint, repaired) in [(">= 1.0", "a = file("), ("< 0.12", "a = \"${file(")] {
        let tree =
            Tree::with(&[("versions.tf", &format!("terraform {{\n  required_version = \"{constraint}\"\n}}\n"))]);
        piped(&tree, "apply --codemod file-interpolation", "main.tf", text).prints(&[repaired]);
    }
}

#[test]
fn check_and_a_dry_run_report_under_the_name() {
    let tree = Tree::with(&[]);
    piped(&tree, CHECK, "net.tf", OLD).ends(1, &[]).prints(&["net.tf:2:3"]);
    piped(&tree, DRY_RUN, "net.tf", OLD).ends(0, &[]).prints(&["--- a/net.tf", "+  tags = {"]);
}

#[test]
fn arguments_that_do_not_fit_are_refused() {
    let tree = Tree::with(&[]);
    for (args, message) in [
        ("-", "go together"),
        ("--stdin-filename a.tf", "go together"),
        ("- . --stdin-filename a.tf", "go together"),
        ("- --stdin-filename a.txt", "is not a file that tfmod rewrites"),
        ("- --stdin-filename a.tf --format json", "--dry-run"),
        ("- --stdin-filename a.tf --verify true", "cannot be used with"),
    ] {
        fed(tree.command_of(&format!("{APPLY} {args}")), OLD.as_bytes()).ends(2, &[message]);
    }
}
