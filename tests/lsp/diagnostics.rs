//! What is flagged, where, and when.

use crate::editor::Editor;
use crate::{MODERN, repository};

const WRAPPED: &str = r#"variable "team" {}

output "team" {
  value = "${var.team}"
}
"#;

const FLAGGED: [&str; 1] = [r#"unwrap-interpolation: "${var.team}""#];

#[test]
fn with_no_configuration_the_core_codemods_flag_unsaved_text() {
    let key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f ops\n";
    let tree = repository(&[("versions.tf", MODERN), ("ops.pub", key), ("boot.sh", "true\n")]);
    let mut editor = Editor::start(&tree);
    let text = r#"resource "aws_key_pair" "ops" {
  public_key = file("${path.module}/ops.pub")
}

resource "aws_instance" "web" {
  user_data = ${file("boot.sh")}
  tags {
    Name = "web"
  }
}
"#;
    editor.set_text("never-saved.tf", text);
    editor.wait_for_codes("never-saved.tf", &["inline-public-key", "file-interpolation", "tags-map"]);
    assert!(!tree.join("never-saved.tf").exists());
}

#[test]
fn ranges_are_right_with_crlf_and_outside_ascii() {
    let text = "variable \"team\" {}\r\n\r\nlocals {\r\n  /* é 🚀 */ 名前 = \"${var.team}\"\r\n}\r\n";
    let tree = repository(&[("my modules/é[1]/versions.tf", MODERN), ("my modules/é[1]/main.tf", text)]);
    let mut editor = Editor::start(&tree);
    editor.open("my modules/é[1]/main.tf");
    assert_eq!(editor.flagged("my modules/é[1]/main.tf"), FLAGGED);
}

#[test]
fn half_typed_code_hides_no_finding_of_another_file() {
    let tree = repository(&[("versions.tf", MODERN), ("main.tf", WRAPPED), ("broken.tf", "locals {")]);
    let mut editor = Editor::start(&tree);
    editor.append("versions.tf", "resource \"aws_vpc\" \"ne");
    assert!(editor.diagnostics("versions.tf")[0]["message"].as_str().unwrap().contains("does not parse"));
    editor.open("main.tf");
    assert_eq!(editor.flagged("main.tf"), FLAGGED);

    editor.act("main.tf", "‹${var", "quickfix").unwrap();
    assert_eq!(editor.text("main.tf"), WRAPPED.replace("\"${var.team}\"", "var.team"));
    editor.set_text("main.tf", WRAPPED);
    editor.act("main.tf", "‹variable", "source.fixAll").unwrap();
    assert!(editor.flagged("main.tf").is_empty());
    editor.set_text("versions.tf", MODERN);
    assert!(editor.flagged("versions.tf").is_empty());
}

#[test]
fn every_prefix_of_a_file_gets_an_answer() {
    let text = "resource \"aws_vpc\" \"é\" {\n  count = 2\n  tags = { a = \"${[for x in var.y : x][0]}\" }\n}\n";
    let tree = repository(&[("versions.tf", MODERN)]);
    let mut editor = Editor::start(&tree);
    for (end, _) in text.char_indices().skip(1) {
        editor.set_text("main.tf", &text[..end]);
        editor.diagnostics("main.tf");
        editor.actions("main.tf", &format!("{}‹", &text[..end]), "");
    }
    assert_eq!(editor.shown, [""; 0]);
}

#[test]
fn a_step_that_an_upgrade_has_left_shows_whatever_is_configured() {
    let text = "# tfmod-todo(aws-v6-changes): check the script\n#   Then delete this comment.\nlocals {}\n";
    let tree = repository(&[("versions.tf", MODERN), ("main.tf", text)]);
    let mut editor = Editor::start(&tree);
    editor.open("main.tf");
    assert_eq!(editor.flagged("main.tf"), ["aws-v6-changes: # tfmod-todo(aws-v6-changes): check the script"]);

    editor.set_text(".tfmod.hcl", "codemods = [\"aws-v6\"]\n");
    editor.append("main.tf", "\n");
    assert_eq!(editor.flagged("main.tf").len(), 1);
}

#[test]
fn the_configuration_chooses_and_excludes_and_its_mistakes_are_shown() {
    let tree = repository(&[("versions.tf", MODERN), ("main.tf", WRAPPED)]);
    let mut editor = Editor::start(&tree);
    editor.open("main.tf");
    for unflagged in ["codemods = [\"tags-map\"]", "exclude = [\"main.tf\"]", "codemods = [\"tags-mop\"]"] {
        editor.set_text(".tfmod.hcl", "");
        editor.wait_for_codes("main.tf", &["unwrap-interpolation"]);
        editor.set_text(".tfmod.hcl", unflagged);
        editor.wait_for_codes("main.tf", &[]);
    }
    editor.wait_for_codes(".tfmod.hcl", &["error"]);
    editor.set_text(".tfmod.hcl", "");
    editor.wait_for_codes(".tfmod.hcl", &[]);
}

#[test]
fn changes_on_the_disk_are_picked_up_though_the_editor_reports_none() {
    let rule = "format = 1\n\nresource \"aws_vpc\" {\n  rename \"old\" { to = \"new\" }\n}\n";
    let tree = repository(&[("versions.tf", MODERN), ("main.tf", "resource \"aws_vpc\" \"a\" {\n  old = 1\n}\n")]);
    let mut editor = Editor::start(&tree);
    editor.open("main.tf");
    assert!(editor.flagged("main.tf").is_empty());

    tree.write("codemods/own/codemod.hcl", rule);
    tree.write(".tfmod.hcl", "codemods = [\"own\"]\n");
    editor.wait_for_codes("main.tf", &["own"]);
    tree.write("codemods/own/codemod.hcl", rule.replace("old", "older"));
    editor.wait_for_codes("main.tf", &[]);
}

#[test]
fn a_file_is_checked_again_when_another_of_its_module_changes() {
    let text = "output \"flag\" {\n  value = \"${7 / 2}\"\n}\n";
    let tree = repository(&[("versions.tf", MODERN), ("main.tf", text)]);
    let mut editor = Editor::start(&tree);
    editor.open("main.tf");
    editor.wait_for_codes("main.tf", &["unwrap-interpolation"]);

    let old = MODERN.replace(">= 1.5", "~> 0.11.14");
    editor.set_text("versions.tf", &old);
    editor.wait_for_codes("main.tf", &["integer-division"]);
    editor.close("versions.tf");
    editor.wait_for_codes("main.tf", &["unwrap-interpolation"]);
    tree.write("versions.tf", old);
    editor.wait_for_codes("main.tf", &["integer-division"]);
    editor.close("main.tf");
    editor.wait_for_codes("main.tf", &[]);
}

#[test]
fn downloaded_modules_are_not_flagged() {
    let tree = repository(&[(".terraform/modules/a/versions.tf", MODERN), (".terraform/modules/a/main.tf", WRAPPED)]);
    let mut editor = Editor::start(&tree);
    editor.open(".terraform/modules/a/main.tf");
    assert!(editor.flagged(".terraform/modules/a/main.tf").is_empty());
}
