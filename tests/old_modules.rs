//! Terraform 0.11 stays inside `legacy/`, and a module that is still on it stays readable by it.

mod support;

use std::path::Path;

use support::Tree;

const OLD_MODULE: &str = r#"terraform {
  required_version = "~> 0.11.14"

  backend "s3" {
    dynamodb_table = "locks"
  }
}

variable "name" {}

resource "null_resource" "user" {
  triggers = {
    name = "${lower(var.name)}"
  }
}
"#;

fn old_module() -> Tree {
    Tree::with(&[("main.tf", OLD_MODULE)])
}

#[test]
fn a_fix_that_terraform_0_11_could_not_read_is_held_back() {
    for (command, needed) in [
        ("rename null_resource.user admin", "a `moved` block"),
        ("remove null_resource.user --keep-resource", "a `removed` block"),
        ("set null_resource.user.triggers.name var.name", "an expression outside"),
        ("rewrite lower($A) tostring($A)", "`tostring()`"),
        ("apply --codemod s3-lockfile", "`use_lockfile`"),
    ] {
        let tree = old_module();
        let before = tree.files();
        let ran = tree.run(&format!("{command} --format json"));
        assert_eq!(ran.code, 1, "{command}: {}", ran.stderr);
        assert!(ran.stdout.contains(&format!("This needs {needed}")), "{command}: {}", ran.stdout);
        assert_eq!(tree.files(), before, "{command}");
    }
}

#[test]
fn a_fix_that_terraform_0_11_can_read_is_applied() {
    let tree = old_module();
    assert_eq!(tree.run("rewrite lower($A) upper($A)").code, 0);
    assert_eq!(tree.run("rename var.name title").code, 0);
    assert!(tree.read("main.tf").contains(r#"name = "${upper(var.title)}""#));
}

#[test]
fn an_inline_template_waits_for_the_upgrade() {
    let text = r#"data "template_file" "boot" {
  template = "echo $$$$HOME"
}
"#;
    let tree = Tree::with(&[("main.tf", text)]);
    assert_eq!(tree.run("apply --codemod templatefile --from 0.11").code, 1);
    assert_eq!(tree.read("main.tf"), text);
}

#[test]
fn a_configured_0_11_does_not_apply_to_a_module_that_is_modern_by_now() {
    const MODERN: &str = r#"variable "disks" {
  type = number
}

output "label" {
  value = "pairs-${var.disks / 2}"
}
"#;
    let plain = MODERN.replace("type = number", "default = 7");
    let config = r#"from = "0.11""#;
    let tree = Tree::with(&[(".tfmod.hcl", config), ("new/main.tf", MODERN), ("old/main.tf", &plain)]);
    assert_eq!(tree.run("apply --codemod upgrade").code, 0);
    assert_eq!(tree.read("new/main.tf"), MODERN);
    assert!(tree.read("old/main.tf").contains("floor(var.disks / 2)"));

    // The flag is taken at its word, since the module may have been half upgraded by hand.
    assert_eq!(tree.run("apply --codemod upgrade --from 0.11").code, 0);
    assert!(tree.read("new/main.tf").contains("floor(var.disks / 2)"));
}

#[test]
fn few_lines_outside_legacy_ask_for_the_dialect() {
    const QUESTIONS: [&str; 7] =
        [".dialect(", ".known_dialect(", "Dialect::", "needs_hcl1(", "takes_hcl2(", "Syntax::Hcl", "Syntax::Both"];
    // `module/dialect.rs` defines the questions.
    const AT_HOME: [&str; 3] = ["legacy", "syntax", "module/dialect.rs"];

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut asking = Vec::new();
    for entry in walkdir::WalkDir::new(&source) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&source).unwrap();
        if name.extension().is_none_or(|extension| extension != "rs")
            || AT_HOME.iter().any(|home| name.starts_with(home))
        {
            continue;
        }
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            if QUESTIONS.iter().any(|question| line.contains(question)) {
                asking.push(format!("{}: {}", name.display(), line.trim()));
            }
        }
    }
    assert!(asking.len() <= 8, "see \"Terraform 0.11\" in docs/architecture.md:\n{}", asking.join("\n"));
}
