//! Adds to a generated repository the other parts that Terraform or Terragrunt would load.

use fastrand::Rng;

use super::modules::{ROOT, Repository};

pub const UNIT: &str = "live/app";
pub const OLD_ROOT_FILE: &str = "live/terragrunt.hcl";
pub const DEPLOY_SCRIPT: &str = "deploy.sh";

const VALUES: &str = r#"name  = "set"
users = ["ops", "audit", "a b"]
"#;

const JSON_VALUES: &str = r#"{ "name": "set", "users": ["ops", "audit"] }
"#;

const JSON_CONFIGURATION: &str = r#"{
  "output": { "from_json": { "value": "${READ}" } },
  "check": { "json": { "assert": { "condition": "${READ != \"\"}", "error_message": "Empty." } } }
}
"#;

const TEST: &str = r#"variables {
  name = "tested"
}

run "plans" {
  command = plan

  assert {
    condition     = var.name == "tested" && local.first != ""
    error_message = "The variable is not set."
  }
}
"#;

const UNIT_FILE: &str = r#"include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../stack"
}

inputs = {
  users = ["tg", "unit"]
}
"#;

const INCLUDED_FILE: &str = r#"inputs = merge({ name = "included" }, {})

generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = CONTENTS
}
"#;

const GENERATED_CODE: &str = r#"output "generated" {
  value = "${READ}"
}
"#;

pub fn add(rng: &mut Rng, repository: &mut Repository) {
    let read = *rng.choice(&["var.name", "local.first", "local.teams[0].name", "var.users[0]"]).unwrap();
    let mut add = |name: &str, text: &str| repository.files.insert(name.to_owned(), text.to_owned());
    if rng.u8(..5) == 0 {
        add(&format!("{ROOT}/extra.tf.json"), &JSON_CONFIGURATION.replace("READ", read));
    }
    // Terragrunt is slow to start, so it gets few seeds. It would copy a link as a file.
    if rng.u8(..8) == 0 && repository.links.is_empty() {
        let code = GENERATED_CODE.replace("READ", read);
        let contents = match rng.bool() {
            true => format!("<<EOT\n{}EOT", code.replace("${", "$${")),
            false => r#"file("${get_parent_terragrunt_dir()}/extra.tf.tmpl")"#.to_owned(),
        };
        add("live/extra.tf.tmpl", &code);
        let (root, unit) = match rng.bool() {
            true => ("live/root.hcl", UNIT_FILE.to_owned()),
            false => (OLD_ROOT_FILE, UNIT_FILE.replace(r#" "root" "#, " ").replace(r#""root.hcl""#, "")),
        };
        add(root, &INCLUDED_FILE.replace("CONTENTS", &contents));
        add(&format!("{UNIT}/terragrunt.hcl"), &unit);
        return;
    }
    if rng.u8(..10) == 0 {
        add(&format!("{ROOT}/tests/main.tftest.hcl"), TEST);
    }
    match rng.u8(..8) {
        0..=2 => add(&format!("{ROOT}/terraform.tfvars"), VALUES),
        3 => add(&format!("{ROOT}/.auto.tfvars"), VALUES),
        4 => add(&format!("{ROOT}/values.auto.tfvars.json"), JSON_VALUES),
        5 => add(DEPLOY_SCRIPT, "export TF_VAR_name=piped\nexport TF_VAR_users=[\"ci\",\"cd\"]\nterraform apply\n"),
        _ => None,
    };
}
