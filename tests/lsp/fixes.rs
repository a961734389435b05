//! Quick fixes, and fixing a whole file.

use serde_json::json;

use crate::editor::Editor;
use crate::support::Tree;
use crate::{MODERN, repository};

const MAIN: &str = r#"variable "team" {}

resource "aws_subnet" "a" {
  vpc_id = "${var.team}"
  tags {
    Team = "${lower(var.team)}" # → 🚀
  }
}
"#;

const OUTPUTS: &str = r#"output "id" {
  value = "${aws_subnet.a.id}"
}
"#;

#[test]
fn a_quick_fix_changes_only_its_own_finding_and_writes_no_file() {
    let tree = repository(&[("versions.tf", MODERN), ("main.tf", MAIN)]);
    for capabilities in [None, Some(json!({}))] {
        let mut editor = match capabilities {
            Some(capabilities) => Editor::with_capabilities(&tree, &capabilities),
            None => Editor::start(&tree),
        };
        editor.act("main.tf", "‹lower", "quickfix").unwrap();
        assert_eq!(editor.text("main.tf"), MAIN.replace("\"${lower(var.team)}\"", "lower(var.team)"));
        assert_eq!(editor.flagged("main.tf").len(), 2);
        assert_eq!(tree.read("main.tf"), MAIN);
    }
}

#[test]
fn fixing_a_file_gives_the_bytes_of_apply_and_leaves_the_others() {
    for text in [MAIN.to_owned(), MAIN.replace('\n', "\r\n"), MAIN.trim_end().to_owned()] {
        let config = "codemods = [\"modernize\"]\n";
        let files = [(".tfmod.hcl", config), ("versions.tf", MODERN), ("main.tf", &text), ("outputs.tf", OUTPUTS)];
        let (tree, twin) = (repository(&files), repository(&files));
        assert_eq!(twin.run("apply").code, 0);
        let mut editor = Editor::start(&tree);
        editor.act("main.tf", "‹variable", "source.fixAll").unwrap();
        assert_eq!(editor.text("main.tf"), twin.read("main.tf"));
        assert_eq!(editor.text("outputs.tf"), OUTPUTS);
        assert!(editor.flagged("main.tf").is_empty());
        assert!(editor.actions("main.tf", "‹variable", "source.fixAll").is_empty());
    }
}

#[test]
fn an_upgrade_is_made_whole_with_the_file_that_it_creates() {
    let config = "codemods = [\"upgrade\"]\nfrom = \"0.11\"\n";
    let files = [(".tfmod.hcl", config), ("main.tf", MAIN), ("outputs.tf", OUTPUTS)];
    let twin = repository(&files);
    twin.run("apply");
    assert!(twin.join("versions.tf").exists());
    for kind in ["quickfix", "source.fixAll"] {
        let tree = repository(&files);
        let mut editor = Editor::start(&tree);
        editor.act("outputs.tf", "‹aws_subnet", kind).unwrap();
        editor.assert_same_as(&twin);
    }

    let tree = repository(&files);
    let mut editor = Editor::with_capabilities(&tree, &json!({}));
    editor.act("outputs.tf", "‹aws_subnet", "quickfix").unwrap();
    assert_eq!(editor.shown, ["Nothing was changed, as this editor cannot create versions.tf. Create it first."]);
    editor.assert_same_as(&tree);
}

#[test]
fn a_provider_upgrade_raises_the_constraint_with_its_fixes() {
    let versions = r#"terraform {
  required_version = ">= 1.5"
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}
"#;
    let main = "data \"aws_region\" \"here\" {}\n\noutput \"region\" {\n  value = data.aws_region.here.name\n}\n";
    let files = [(".tfmod.hcl", "codemods = [\"aws-v6\"]\n"), ("versions.tf", versions), ("main.tf", main)];
    let (tree, twin) = (repository(&files), repository(&files));
    twin.run("apply");
    assert!(twin.read("versions.tf").contains("6.0"));
    let mut editor = Editor::start(&tree);
    editor.act("main.tf", "here.‹name", "quickfix").unwrap();
    editor.assert_same_as(&twin);
}

#[test]
fn an_action_for_an_older_text_is_refused() {
    let tree = Tree::with(&[("versions.tf", MODERN), ("main.tf", MAIN)]);
    let mut editor = Editor::start(&tree);
    let action = editor.actions("main.tf", "‹lower", "quickfix").remove(0);
    editor.set_text("main.tf", &format!("\n{MAIN}"));
    assert_eq!(editor.request("codeAction/resolve", action).unwrap_err()["code"], -32801);
}

#[test]
fn a_quick_fix_of_a_users_codemod_follows_references_and_leaves_other_findings() {
    let rule = r#"format = 1

resource "aws_subnet" {
  rename "vpc_id" { to = "network" }
}
"#;
    let subnet = "resource \"aws_subnet\" \"a\" {\n  vpc_id = \"x\"\n}\n";
    let main = subnet.to_owned() + &subnet.replace("\"a\"", "\"b\"");
    let tree = repository(&[
        (".tfmod.hcl", "codemods = [\"own\"]\n"),
        ("codemods/own/codemod.hcl", rule),
        ("versions.tf", MODERN),
        ("main.tf", &main),
        ("outputs.tf", "output \"id\" {\n  value = aws_subnet.a.vpc_id\n}\n"),
    ]);
    let mut editor = Editor::start(&tree);
    editor.act("main.tf", "‹vpc_id", "quickfix").unwrap();
    assert_eq!(editor.text("main.tf"), main.replacen("vpc_id", "network", 1));
    assert!(editor.text("outputs.tf").contains("aws_subnet.a.network"));
}
