//! Refactorings as code actions.

use crate::editor::Editor;
use crate::{MODERN, repository};

const MAIN: &str = r#"variable "spare" {}

locals {
  names = ["ana", "bo"]
  input = "taken"
}

resource "terraform_data" "user" {
  count = length(local.names)
  input = local.names[count.index]
}

resource "terraform_data" "site" {
  input = "${upper("eu")}-${local.input}"
}
"#;

const FILES: [(&str, &str); 3] = [("versions.tf", MODERN), ("main.tf", MAIN), ("terraform.tfvars", "spare = 1\n")];

#[test]
fn a_selection_is_extracted_under_a_free_name() {
    let tree = repository(&FILES);
    let mut editor = Editor::start(&tree);
    editor.act("main.tf", "‹upper(\"eu\")›", "refactor.extract.local").unwrap();
    assert!(editor.text("main.tf").contains("  input_2 = upper(\"eu\")\n"));
    assert!(editor.text("main.tf").contains("\"${local.input_2}-${local.input}\""));

    editor.act("main.tf", "\"e‹u\"", "refactor.extract.variable").unwrap();
    assert!(editor.text("main.tf").contains("upper(var.input_2)"));
    assert!(editor.text("main.tf").contains("default = \"eu\""));
}

#[test]
fn what_cannot_be_extracted_is_disabled_with_the_reason() {
    let tree = repository(&FILES);
    let mut editor = Editor::start(&tree);
    let actions = editor.actions("main.tf", "‹input = local.names", "refactor.extract");
    assert_eq!(actions.len(), 2);
    assert!(actions[0]["disabled"]["reason"].as_str().unwrap().contains("count.index"), "{actions:?}");
    assert!(actions[1]["disabled"]["reason"].as_str().unwrap().contains("constant"), "{actions:?}");
}

#[test]
fn count_becomes_for_each_as_with_the_command() {
    let twin = repository(&FILES);
    assert_eq!(twin.run("for-each terraform_data.user").code, 0);
    for marked in ["‹count =", "\"‹user\""] {
        let tree = repository(&FILES);
        let mut editor = Editor::start(&tree);
        editor.act("main.tf", marked, "refactor.rewrite").unwrap();
        editor.assert_same_as(&twin);
    }
}

#[test]
fn an_unused_variable_goes_with_what_sets_it() {
    let tree = repository(&FILES);
    let mut editor = Editor::start(&tree);
    assert!(editor.actions("main.tf", "‹names =", "refactor.rewrite").is_empty());
    editor.act("main.tf", "‹spare", "refactor.rewrite").unwrap();
    assert_eq!(editor.text("main.tf"), MAIN.replace("variable \"spare\" {}\n\n", ""));
    assert_eq!(editor.text("terraform.tfvars"), "");
}
