//! Files that were written for an earlier release still open, and mean what they meant.

mod support;

use support::Tree;

const DATABASE: &str = r#"resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
}

output "database" {
  value = aws_db_instance.main.id
}
"#;

const OUTDATED_ARGUMENTS: &str = r#"resource "aws_flow_log" "vpc" {
  log_group_name = "flows"
}

resource "azurerm_subnet" "web" {
  address_prefix = "10.0.1.0/24"
}
"#;

fn assert_reports_only_aws(tree: &Tree, command: &str) {
    let ran = tree.run(command);
    assert_eq!(ran.code, 1, "{}", ran.stderr);
    assert!(ran.stdout.contains("log_group_name") && !ran.stdout.contains("address_prefix"), "{}", ran.stdout);
}

#[test]
fn a_stored_provider_version_becomes_from_and_outranks_it() {
    for (version, read) in [("4.67", "main.identifier\n"), ("5.1", "main.id\n"), ("auto", "main.identifier\n")] {
        let config = format!(
            r#"codemods = ["aws-v6"]
from     = "aws=4.0"
set      = {{ "aws-v6.provider-version" = "{version}" }}
"#
        );
        let tree = Tree::with(&[("main.tf", DATABASE), (".tfmod.hcl", &config)]);
        let ran = tree.run("apply");
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        assert!(tree.read("main.tf").contains(read), "{version}");
    }
}

#[test]
fn a_stored_case_may_set_provider_version() {
    let definition = r#"format = 1
preset = ["aws-v5"]
"#;
    let tree = Tree::with(&[
        ("codemods/house/codemod.hcl", definition),
        ("codemods/house/cases/old/case.hcl", r#"set = { "house.provider-version" = "4.67" }"#),
        ("codemods/house/cases/old/before/main.tf", DATABASE),
    ]);
    assert_eq!(tree.run("test --update").code, 0);
    assert!(tree.read("codemods/house/cases/old/after/main.tf").contains("main.identifier"));
}

#[test]
fn a_stored_aws_schema_check_still_checks_aws_alone() {
    let tree = Tree::with(&[("main.tf", OUTDATED_ARGUMENTS), (".tfmod.hcl", r#"codemods = ["aws-schema-check"]"#)]);
    assert_reports_only_aws(&tree, "check --format github");
    assert!(tree.run("check --format github --codemod schema-check").stdout.contains("address_prefix"));

    let definition = r#"format = 1
preset = ["aws-schema-check"]
"#;
    tree.write("codemods/house/codemod.hcl", definition);
    assert_reports_only_aws(&tree, "check --format github --codemod house");
    assert_reports_only_aws(&tree, "check --format github --codemod schema-check --set schema-check.providers=aws");
}

#[test]
fn an_ignore_comment_may_name_aws_schema_check() {
    let text = format!("# tfmod-ignore: aws-schema-check\n{OUTDATED_ARGUMENTS}");
    let ran = Tree::with(&[("main.tf", &text)]).run("check --codemod schema-check --set schema-check.providers=aws");
    assert_eq!(ran.code, 0, "{}", ran.stdout);
}

#[test]
fn the_removed_flags_say_what_replaces_them() {
    let tree = Tree::with(&[("main.tf", DATABASE)]);
    for (flags, replacement) in [
        ("--codemod aws-schema-check", "schema-check.providers=aws"),
        ("--codemod aws-v6 --set aws-v6.provider-version=4.67", "PROVIDER=VERSION"),
    ] {
        let ran = tree.run(&format!("apply {flags}"));
        assert!(ran.code == 2 && ran.stderr.contains(replacement), "{}", ran.stderr);
    }
}
