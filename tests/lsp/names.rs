//! Rename and references.

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{MODERN, repository};

const QUEUE: &str = r#"variable "depth" {}

resource "terraform_data" "jobs" {
  input = "🚀 é ${var.depth}"
}

output "address" {
  value = terraform_data.jobs.id
}
"#;

const CALLER: &str = "\u{feff}module \"queue\" {\r
  source = \"../queue\"\r
  depth  = 3\r
}\r
\r
locals {\r
  where = module.queue.address\r
}\r
";

const READER: &str = r#"dependency "queue" {
  config_path  = "../queue"
  mock_outputs = { address = "none" }
}

inputs = {
  target = dependency.queue.outputs.address
}
"#;

const FILES: [(&str, &str); 9] = [
    ("queue/versions.tf", MODERN),
    ("queue/main.tf", QUEUE),
    ("queue/env/small.tfvars", "depth = 1\n"),
    ("queue/tests/deep.tftest.hcl", "variables {\n  depth = 9\n}\n\nrun \"plans\" {}\n"),
    ("shop/main.tf", CALLER),
    ("live/shared.hcl", "inputs = {\n  depth = 5\n}\n"),
    (
        "live/queue/terragrunt.hcl",
        "include {\n  path = \"../shared.hcl\"\n}\n\nterraform {\n  source = \"../../queue\"\n}\n",
    ),
    ("live/worker/terragrunt.hcl", READER),
    ("other/main.tf", "variable \"depth\" {}\n"),
];

fn assert_renames_like_the_command(address: &str, places: &[(&str, &str)]) {
    let twin = repository(&FILES);
    assert_eq!(twin.run(&format!("rename {address} fresh --module queue")).code, 0);
    for (name, marked) in places {
        let tree = repository(&FILES);
        let mut editor = Editor::start(&tree);
        let params = editor.at(name, marked);
        let prepared = editor.request("textDocument/prepareRename", params).unwrap();
        assert_eq!(editor.text_in(name, &prepared["range"]), address.rsplit('.').next().unwrap(), "{marked}");
        editor.rename(name, marked, "fresh").unwrap();
        editor.assert_same_as(&twin);
        assert_eq!(tree.files(), repository(&FILES).files());
    }
}

#[test]
fn a_variable_is_renamed_from_its_declaration_and_from_each_kind_of_use() {
    let places = [
        ("queue/main.tf", "‹variable"),
        ("queue/main.tf", "\"de‹pth"),
        ("queue/main.tf", "${v‹ar.depth"),
        ("queue/main.tf", "var.depth‹}"),
        ("queue/env/small.tfvars", "‹depth"),
        ("queue/tests/deep.tftest.hcl", "‹depth"),
        ("shop/main.tf", "‹depth"),
        ("live/shared.hcl", "‹depth"),
    ];
    assert_renames_like_the_command("var.depth", &places);
}

#[test]
fn an_output_is_renamed_from_its_readers() {
    let worker = "live/worker/terragrunt.hcl";
    let places = [("shop/main.tf", "queue.‹address"), (worker, "outputs.‹address"), (worker, "{ ‹address")];
    assert_renames_like_the_command("output.address", &places);
}

#[test]
fn a_resource_is_renamed_with_its_moved_block() {
    let places = [("queue/main.tf", "\"‹terraform_data"), ("queue/main.tf", "terraform_data.‹jobs")];
    assert_renames_like_the_command("terraform_data.jobs", &places);
}

#[test]
fn unsaved_files_and_changes_on_the_disk_count() {
    let tree = repository(&FILES);
    let mut editor = Editor::start(&tree);
    editor.rename("queue/main.tf", "\"‹depth", "size").unwrap();
    editor.set_text("queue/never-saved.tf", "locals {\n  twice = var.size * 2\n}\n");
    tree.write("new/main.tf", "module \"q\" {\n  source = \"../queue\"\n  size   = 1\n}\n");

    editor.rename("queue/main.tf", "\"‹size", "var.length").unwrap();
    assert!(editor.text("queue/never-saved.tf").contains("var.length * 2"));
    for name in ["new/main.tf", "shop/main.tf", "live/shared.hcl", "queue/env/small.tfvars"] {
        assert!(editor.text(name).contains("length ="), "{name}");
    }
}

#[test]
fn an_unsaved_file_counts_before_its_folder_exists() {
    let tree = repository(&FILES);
    let mut editor = Editor::start(&tree);
    let files = [
        ("new/eu/main.tf", "module \"q\" {\n  source = \"../../queue\"\n  depth = 1\n}\n"),
        ("unit/terragrunt.hcl", "terraform {\n  source = \"../queue\"\n}\n\ninputs = { depth = 1 }\n"),
        ("queue/sizes/large.tfvars", "depth = 1\n"),
    ];
    for (name, text) in files {
        editor.set_text(name, text);
    }
    editor.rename("queue/main.tf", "\"‹depth", "size").unwrap();
    for (name, text) in files {
        assert_eq!(editor.text(name), text.replace("depth", "size"));
    }
}

#[test]
fn what_the_command_refuses_is_refused_with_its_reason() {
    let tree = repository(&FILES);
    let mut editor = Editor::start(&tree);
    editor.append("queue/main.tf", "variable \"taken\" {}\n");
    for (name, reason) in [("taken", "exists already"), ("9 lives", "is not a name"), ("count", "cannot be called")] {
        let refusal = editor.rename("queue/main.tf", "\"‹depth", name).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }

    editor.append("queue/versions.tf", "locals { half = var.depth +");
    let refusal = editor.rename("queue/main.tf", "\"‹depth", "size").unwrap_err();
    assert!(refusal.contains("queue/versions.tf:4: the file does not parse"), "{refusal}");

    let params = editor.at("queue/main.tf", "‹input");
    assert_eq!(editor.request("textDocument/prepareRename", params), Ok(Value::Null));
}

#[test]
fn what_the_command_leaves_to_a_person_is_shown() {
    let tree = repository(&FILES);
    tree.write("deploy.sh", "TF_VAR_depth=2 terraform apply\n");
    let mut editor = Editor::start(&tree);
    editor.rename("queue/main.tf", "\"‹depth", "size").unwrap();
    assert!(matches!(&editor.shown[..], [step] if step.contains("deploy.sh:1")), "{:?}", editor.shown);
}

#[test]
fn references_reach_every_kind_of_file_and_name_what_cannot_be_followed() {
    let tree = repository(&FILES);
    tree.write("queue/large.tfvars.json", "{\n  \"depth\": 100\n}\n");
    tree.write("deploy.sh", "TF_VAR_depth=2 terraform apply\n");
    let mut editor = Editor::start(&tree);
    let uses = [
        "live/shared.hcl: depth",
        "queue/env/small.tfvars: depth",
        "queue/large.tfvars.json: \"depth\"",
        "queue/main.tf: var.depth",
        "queue/tests/deep.tftest.hcl: depth",
        "shop/main.tf: depth",
    ];
    assert_eq!(editor.references("shop/main.tf", "‹depth", json!({ "includeDeclaration": false })), uses);
    assert_eq!(editor.shown, ["It may also be used at deploy.sh:1, which tfmod cannot follow."]);

    let all = editor.references("shop/main.tf", "module.‹queue", json!({ "includeDeclaration": true }));
    assert_eq!(all, ["shop/main.tf: \"queue\"", "shop/main.tf: module.queue"]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_edited_once_in_the_buffer_that_holds_it() {
    let tree = repository(&[("shared/locals.txt", "locals {\n  env = \"dev\"\n}\n"), ("app/main.tf", MODERN)]);
    std::os::unix::fs::symlink("../shared/locals.txt", tree.join("app/locals.tf")).unwrap();
    let mut editor = Editor::start(&tree);
    editor.append("app/locals.tf", "\noutput \"env\" {\n  value = local.env\n}\n");
    editor.rename("app/locals.tf", "local.‹env", "stage").unwrap();
    assert_eq!(editor.text("app/locals.tf").matches("stage").count(), 2);
    assert!(!editor.text("shared/locals.txt").contains("stage"));
}
