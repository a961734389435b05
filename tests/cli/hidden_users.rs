//! The parts and users of a module that no plain `source = "./path"` leads to. Each is followed, or reported.

use super::*;

const QUEUE: &str = r#"variable "depth" {
  default = 1
}

variable "topics" {
  default = ["default"]
}

locals {
  stem = "queue"
}

resource "terraform_data" "topic" {
  count = length(var.topics)

  input = var.topics[count.index]
}

resource "terraform_data" "broker" {}

output "address" {
  value = var.depth
}
"#;

const UNIT: &str = r#"terraform {
  source = "../../lib/queue"
}
"#;

const RENAME_VARIABLE: &str = "rename var.depth limit --module lib/queue";
const RENAME_OUTPUT: &str = "rename output.address endpoint --module lib/queue";
const RENAME_RESOURCE: &str = "rename terraform_data.broker server --module lib/queue";
const FOR_EACH: &str = "for-each terraform_data.topic --module lib/queue";

fn repository(files: &[(&str, &str)]) -> Tree {
    Tree::with(&[&[("lib/queue/main.tf", QUEUE)], files].concat()).in_git()
}

/// Renames the variable and the output, which must change every mention of them in these files.
#[track_caller]
fn assert_followed(files: &[(&str, &str)]) {
    let tree = repository(files);
    tree.run(RENAME_VARIABLE).ends(0, &[]);
    tree.run(RENAME_OUTPUT).ends(0, &[]);
    for (name, text) in files {
        let expected = text.replace("depth", "limit").replace("address", "endpoint");
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        assert_eq!(words(&tree.read(name)), words(&expected), "{name}");
    }
}

fn call_with_source(source: &str) -> String {
    let text = r#"locals {
  library = "../lib"
}

variable "library" {
  const   = true
  default = "../lib"
}

module "jobs" {
  source = SOURCE

  depth  = 5
  topics = ["mail"]
}

output "jobs" {
  value = module.jobs.address
}
"#;
    text.replace("SOURCE", source)
}

fn unit_that_generates(path: &str, contents: &str) -> String {
    format!("{UNIT}generate \"extra\" {{\n  path     = \"{path}\"\n  contents = {contents}\n}}\n")
}

#[test]
fn a_call_is_followed_however_its_source_is_written() {
    let sources = [
        r#""${local.library}/queue""#,
        r#"format("%s/queue", local.library)"#,
        r#""${var.library}/queue""#,
        r#""..\\lib\\queue""#,
    ];
    for source in sources {
        let call = call_with_source(source);
        assert_followed(&[("prod/main.tf", &call)]);
        let tree = repository(&[("prod/main.tf", &call)]);
        tree.run(FOR_EACH).ends(0, &[]);
        assert!(tree.read("lib/queue/main.tf").contains(r#"topic["mail"]"#), "{source}");
    }
}

#[test]
fn a_call_that_may_lead_to_the_module_is_reported_for_inputs_outputs_and_addresses() {
    let import = r#"import {
  to = module.jobs.terraform_data.broker
  id = "1"
}
"#;
    for source in [r#""../lib/${var.kind}""#, r#""${var.elsewhere}/queue""#, "var.elsewhere"] {
        let tree = || repository(&[("prod/main.tf", &call_with_source(source)), ("prod/imports.tf", import)]);
        tree().run(RENAME_VARIABLE).ends(1, &["prod/main.tf:10"]);
        tree().run(RENAME_OUTPUT).ends(1, &["prod/main.tf:10"]);
        tree().run(RENAME_RESOURCE).ends(1, &["prod/imports.tf:2"]);
        tree().run(FOR_EACH).ends(1, &["0 changed"]);
    }
    for source in
        [r#""./own/${var.kind}""#, r#""${var.elsewhere}/cache""#, r#""git::https://a.example/b?ref=${var.tag}""#]
    {
        repository(&[("prod/main.tf", &call_with_source(source))]).run(RENAME_OUTPUT).ends(0, &[]);
    }
}

#[test]
fn a_default_does_not_settle_a_source_that_a_caller_can_set() {
    let outer = r#"module "inner" {
  source  = "../wrapper"
  library = "../lib"
}
"#;
    let wrapper =
        call_with_source(r#""${var.library}/queue""#).replace(r#"default = "../lib""#, r#"default = "../old""#);
    let tree = repository(&[("prod/main.tf", outer), ("wrapper/main.tf", &wrapper), ("old/queue/main.tf", QUEUE)]);
    tree.run(RENAME_VARIABLE).ends(1, &["wrapper/main.tf:10"]);
}

#[test]
fn a_caller_that_does_not_parse_is_reported() {
    let broken = call_with_source(r#""../lib/queue""#) + "locals {\n";
    repository(&[("prod/main.tf", &broken)]).run(RENAME_VARIABLE).ends(1, &["prod/main.tf:13", "does not parse"]);
    repository(&[("prod/main.tf", &broken.replace("queue", "cache"))]).run(RENAME_VARIABLE).ends(0, &[]);
}

#[test]
fn generated_code_follows_a_rename_and_keeps_its_escapes() {
    let heredoc = r#"<<-CODE
    %{if local.loud}
    output "label" {
      value = "${local.depth}-$${var.depth}-%%{if var.depth > 1}s%%{endif}"
    }
    %{endif}
  CODE"#;
    let quoted = r#""output \"label\" {\n  value = \"$${var.depth}\"\n}\n""#;
    for contents in [heredoc, quoted] {
        let unit = unit_that_generates("extra.tf", contents);
        let tree = repository(&[("live/a/terragrunt.hcl", &unit)]);
        tree.run("remove var.depth --module lib/queue").ends(1, &["live/a/terragrunt.hcl"]);
        tree.run(RENAME_VARIABLE).ends(0, &[]);
        assert_eq!(tree.read("live/a/terragrunt.hcl"), unit.replace("var.depth", "var.limit"));
    }
}

#[test]
fn a_local_of_terragrunt_is_not_one_of_the_module() {
    let unit = unit_that_generates("extra.tf", r#""locals {\n  own = \"${local.stem}\"\n}\n""#);
    let tree = repository(&[("live/a/terragrunt.hcl", &unit)]);
    tree.run("rename local.stem base --module lib/queue").ends(0, &[]);
    assert_eq!(tree.read("live/a/terragrunt.hcl"), unit);
}

#[test]
fn generated_code_that_other_modules_get_too_is_reported() {
    let root = unit_that_generates("extra.tf", r#""locals { own = var.depth }""#).replace(UNIT, "");
    let unit = format!("include {{\n  path = find_in_parent_folders(\"root.hcl\")\n}}\n{UNIT}");
    let tree = repository(&[
        ("root.hcl", &root),
        ("lib/cache/main.tf", QUEUE),
        ("live/a/terragrunt.hcl", &unit),
        ("live/b/terragrunt.hcl", &unit.replace("queue", "cache")),
    ]);
    tree.run(RENAME_VARIABLE).ends(1, &["root.hcl:3"]);
    assert_eq!(tree.read("root.hcl"), root);
}

#[test]
fn generated_code_is_searched_wherever_it_comes_from() {
    let shared = r#"locals {
  code = "locals { own = var.depth }"
}

generate "extra" {
  path     = "extra.tf"
  contents = local.code
}
"#;
    let from = |contents| unit_that_generates("extra.tf", contents);
    let units = [
        (from(r#"file("../extra.tftpl")"#), "live/extra.tftpl:2"),
        (from(r#"templatefile(find_in_parent_folders("extra.tftpl"), {})"#), "live/extra.tftpl:2"),
        (from(r#"read_terragrunt_config("../shared.hcl").locals.code"#), "live/shared.hcl:2"),
        (from(r#""\n${file("../extra.tftpl")}\n""#), "live/extra.tftpl:2"),
        (from(r#"run_cmd("./make-code")"#), "live/a/terragrunt.hcl:6"),
        (format!(r#"{UNIT}generate = read_terragrunt_config("../shared.hcl").generate"#), "live/shared.hcl:2"),
    ];
    for (unit, place) in units {
        let template = "locals {\n  own = var.depth\n}\n";
        let tree = || {
            repository(&[("live/a/terragrunt.hcl", &unit), ("live/extra.tftpl", template), ("live/shared.hcl", shared)])
        };
        tree().run(RENAME_VARIABLE).ends(1, &[place]);
        tree().run(RENAME_RESOURCE).ends(i32::from(unit.contains("run_cmd")), &[]);
    }
}

#[test]
fn a_name_that_terragrunt_adds_is_declared_and_taken() {
    let declaration = "variable \"limit\" {}\n";
    let in_heredoc = unit_that_generates("extra.tf", &format!("<<CODE\n{declaration}CODE"));
    let in_file = unit_that_generates("extra.tf", r#"file("extra.txt")"#);
    let ways = [(&*in_heredoc, "live/a/notes.txt"), (&in_file, "live/a/extra.txt"), (UNIT, "live/a/extra.tf")];
    for (unit, other_file) in ways {
        let tree = repository(&[("live/a/terragrunt.hcl", unit), (other_file, declaration)]);
        tree.run(RENAME_VARIABLE).ends(1, &["which Terragrunt adds", "0 changed"]);
        tree.run("set terraform_data.broker.input var.limit lib/queue").ends(0, &[]);
        tree.run("set terraform_data.broker.input var.limits lib/queue").ends(1, &[]);
    }
}

#[test]
fn a_generated_override_and_a_generated_call_are_reported() {
    let overriding = unit_that_generates("a_override.tf", "<<CODE\nvariable \"depth\" {\n  default = 2\n}\nCODE");
    repository(&[("live/a/terragrunt.hcl", &overriding)]).run(RENAME_VARIABLE).ends(1, &["live/a/terragrunt.hcl:7"]);

    let call = "<<CODE\nmodule \"jobs\" {\n  source = \"${get_repo_root()}/lib/queue\"\n  depth = 2\n}\nCODE";
    let calling = unit_that_generates("main.tf", call).replace(UNIT, "");
    repository(&[("live/a/terragrunt.hcl", &calling)]).run(RENAME_VARIABLE).ends(1, &["live/a/terragrunt.hcl:4"]);
}

#[test]
fn what_is_generated_into_a_caller_may_use_the_module() {
    let caller = "module \"jobs\" {\n  source = \"../queue\"\n}\n";
    let uses = [
        ("output \"a\" {\n  value = module.jobs.address\n}", RENAME_OUTPUT),
        ("import {\n  to = module.jobs.terraform_data.broker\n}", RENAME_RESOURCE),
        ("module \"jobs\" {\n  depth = 2\n}", RENAME_VARIABLE),
    ];
    for (code, command) in uses {
        let unit = unit_that_generates("override.tf", &format!("<<CODE\n{code}\nCODE")).replace("queue", "app");
        let tree = repository(&[("lib/app/main.tf", caller), ("live/a/terragrunt.hcl", &unit)]);
        tree.run(command).ends(1, &["live/a/terragrunt.hcl:8"]);
    }
}

#[test]
fn a_units_own_terraform_files_follow() {
    assert_followed(&[("live/a/terragrunt.hcl", UNIT), ("live/a/extra.tf", "locals {\n  own = var.depth\n}\n")]);
}

#[test]
fn an_include_that_is_not_merged_gives_no_source_and_no_inputs() {
    let unit = r#"include "base" {
  path           = "../../base.hcl"
  merge_strategy = "no_merge"
}

inputs = { depth = 2 }
"#;
    let base = "terraform {\n  source = \"../cache\"\n}\n";
    assert_followed(&[("lib/queue/terragrunt.hcl", unit), ("base.hcl", base), ("lib/cache/main.tf", "")]);
}

#[test]
fn a_unit_in_a_file_of_another_name_follows() {
    assert_followed(&[("live/a/staging.hcl", &format!("{UNIT}inputs = {{ depth = 2 }}\n"))]);
}

#[test]
fn a_dependency_of_a_file_that_is_only_read_follows() {
    let shared = r#"dependency "jobs" {
  config_path  = "a"
  mock_outputs = { address = "mock" }
}

inputs = { own = dependency.jobs.outputs.address }
"#;
    let reader = r#"locals {
  shared = read_terragrunt_config("../shared.hcl")
}

inputs = { jobs = local.shared.dependency.jobs.outputs["address"] }
"#;
    assert_followed(&[("live/a/terragrunt.hcl", UNIT), ("live/shared.hcl", shared), ("live/b/terragrunt.hcl", reader)]);
}

#[test]
fn mocks_follow_through_a_local_or_are_reported() {
    let reader = |mocks: &str, rest: &str| {
        format!("dependency \"jobs\" {{\n  config_path  = \"../a\"\n  mock_outputs = {mocks}\n}}\n{rest}\n")
    };
    let local = r#"locals { mocks = { address = "mock" } }"#;
    assert_followed(&[
        ("live/a/terragrunt.hcl", UNIT),
        ("live/b/terragrunt.hcl", &reader("merge(local.mocks)", local)),
    ]);

    let unclear = [
        reader(r#"yamldecode(file("mocks.yaml"))"#, ""),
        reader("local.mocks", &format!("{local}\ninputs = local.mocks")),
        reader("{}", "inputs = { own = dependency[local.name].outputs.address }"),
        reader("{}", "inputs = { for name, unit in dependency : name => unit.outputs }"),
    ];
    for text in unclear {
        let tree = repository(&[("live/a/terragrunt.hcl", UNIT), ("live/b/terragrunt.hcl", &text)]);
        tree.run(RENAME_OUTPUT).ends(1, &["live/b/terragrunt.hcl"]);
    }
}

#[test]
fn flags_and_variable_files_of_extra_arguments_are_followed_through_locals() {
    let arguments = [
        "env_vars = local.environment",
        r#"env_vars = { for name, value in local.all : "TF_VAR_${name}" => value }"#,
        r#"arguments = concat(["-lock=false"], local.flags)"#,
        r#"required_var_files = ["${get_terragrunt_dir()}/values.conf"]"#,
    ];
    let locals = r#"locals {
  environment = { TF_VAR_depth = 2 }
  flags       = ["-var", "depth=2"]
}
"#;
    for argument in arguments {
        let unit = UNIT.replace('}', &format!("extra_arguments \"a\" {{\n{argument}\n}}\n}}")) + locals;
        let tree = repository(&[("live/a/terragrunt.hcl", &unit), ("live/a/values.conf", "depth = 2\n")]);
        tree.run(RENAME_VARIABLE).ends(1, &["live/a/"]);
    }
}

#[test]
fn the_units_of_a_stack_follow_from_where_they_run() {
    let outer = r#"stack "eu" {
  source = "../catalog/region"
  path   = "eu"
  values = { kind = "queue" }
}
"#;
    let inner = r#"unit "jobs" {
  source = "${get_repo_root()}/catalog/any"
  path   = "jobs"
  values = { kind = values.kind }

  autoinclude {
    inputs = { depth = 3 }
  }
}

unit "web" {
  source = "${get_repo_root()}/catalog/web"
  path   = "web"

  autoinclude {
    dependency "first" {
      config_path  = unit.jobs.path
      mock_outputs = { address = "mock" }
    }
    inputs = { first = dependency.first.outputs.address }
  }
}
"#;
    let any = r#"terraform {
  source = "../../../../../lib/${values.kind}"
}

inputs = { depth = 2 }
"#;
    let web = r#"dependency "second" {
  config_path = "../jobs"
}

inputs = { second = dependency.second.outputs.address }
"#;
    assert_followed(&[
        ("live/terragrunt.stack.hcl", outer),
        ("catalog/region/terragrunt.stack.hcl", inner),
        ("catalog/any/terragrunt.hcl", any),
        ("catalog/web/terragrunt.hcl", web),
    ]);
}

#[test]
fn a_stack_changes_only_the_inputs_of_this_modules_units() {
    let block = |name: &str| {
        format!(
            "unit \"{name}\" {{\n source = \"../catalog/{name}\"\n path = \"{name}\"\n autoinclude {{\n inputs = {{ depth = 3 }}\n }}\n}}\n"
        )
    };
    let unit = UNIT.replace("../..", "${get_repo_root()}");
    let tree = repository(&[
        ("live/terragrunt.stack.hcl", &(block("queue") + &block("cache"))),
        ("catalog/queue/terragrunt.hcl", &unit),
        ("catalog/cache/terragrunt.hcl", &unit.replace("queue", "cache")),
        ("lib/cache/main.tf", QUEUE),
    ]);
    tree.run(RENAME_VARIABLE).ends(0, &[]);
    assert_eq!(tree.read("live/terragrunt.stack.hcl"), block("queue").replace("depth", "limit") + &block("cache"));

    let remote = block("queue").replace("../catalog", "git::https://git.example/kit.git//units");
    repository(&[("live/terragrunt.stack.hcl", &remote)]).run(RENAME_VARIABLE).ends(1, &["terragrunt.stack.hcl:5"]);
}

#[test]
fn a_unit_whose_source_leads_nowhere_may_be_copied_to_where_it_does() {
    let unit = UNIT.replace("../..", "../../../..") + "inputs = { depth = 2 }\n";
    repository(&[("catalog/a/terragrunt.hcl", &unit)]).run(RENAME_VARIABLE).ends(1, &["catalog/a/terragrunt.hcl:4"]);
}

#[test]
fn the_components_of_a_terraform_stack_follow() {
    let components = r#"component "jobs" {
  for_each = var.regions
  source   = "../lib/queue"
  inputs   = merge({ depth = 2 }, { topics = ["mail"] })
}

component "web" {
  source     = "acme/web/aws"
  inputs     = { jobs = component.jobs["eu"].address }
  depends_on = [component.jobs]
}
"#;
    assert_followed(&[("stack/main.tfcomponent.hcl", components)]);
    let computed = components.replace("{ depth = 2 }", "var.settings");
    repository(&[("stack/main.tfstack.hcl", &computed)]).run(RENAME_VARIABLE).ends(1, &["stack/main.tfstack.hcl:4"]);
}

#[test]
fn a_use_in_any_json_file_stops_the_change() {
    let broker = [
        r#"{"check": {"up": {"assert": [{"condition": "${terraform_data.broker.id \u003e 0}"}]}}}"#,
        r#"{"import": [{"to": "terraform_data.broker", "id": "1"}]}"#,
        r#"{"ephemeral": {"a_b": {"c": {"name": "${terraform_data.broker.id}"}}}}"#,
        r#"{"resource": {"a_b": {"c": {"lifecycle": {"replace_triggered_by": ["terraform_data.broker.id"]}}}}}"#,
        r#"{"locals": {"a": "${terraform_data.broker.id}"}, "locals": {"b": 1}}"#,
    ];
    for json in broker {
        let tree = repository(&[("lib/queue/more.tf.json", &format!("\n\n{json}"))]);
        tree.run(RENAME_RESOURCE).ends(1, &["more.tf.json, which is JSON", "0 changed"]);
        tree.run("remove terraform_data.broker --module lib/queue").ends(1, &["lib/queue/more.tf.json:3"]);
    }
    let depth = [
        ("live/a/terragrunt.hcl.json", r#"{"terraform": {"source": "../../lib/queue"}, "inputs": {"depth": 2}}"#),
        ("lib/queue/tests/a.tftest.json", r#"{"run": {"first": {"variables": {"depth": 2}}}}"#),
        ("a.tfcomponent.json", r#"{"component": {"a": {"source": "./lib/queue", "inputs": {"depth": 2}}}}"#),
        ("lib/queue/.local.auto.tfvars.json", r#"{"depth": 2}"#),
    ];
    for (name, json) in depth {
        repository(&[(name, json)]).run(RENAME_VARIABLE).ends(1, &[name, "0 changed"]);
    }
}

#[test]
fn a_hidden_variable_file_follows() {
    assert_followed(&[("lib/queue/.auto.tfvars", "depth = 2\n"), ("lib/queue/.eu.auto.tfvars", "depth = 3\n")]);
}

#[test]
fn what_scripts_and_pipelines_name_is_reported() {
    let scripts = [
        (".gitlab-ci.yml", "variables:\n  TF_VAR_depth: 2\n", RENAME_VARIABLE),
        ("lib/queue/.envrc", "\nexport TF_VAR_depth=2\n", RENAME_VARIABLE),
        ("Makefile", "apply:\n\tterraform apply -var 'depth=2'\n", RENAME_VARIABLE),
        ("ci/main.tf", "locals {\n  env = { TF_VAR_depth = 2 }\n}\n", RENAME_VARIABLE),
        ("Jenkinsfile", "\nenv.TF_VAR_limit = 9\n", RENAME_VARIABLE),
        ("bin/url", "\nterraform output -raw address\n", RENAME_OUTPUT),
        ("bin/first.ps1", "\ntofu apply -target=\"terraform_data.broker\"\n", RENAME_RESOURCE),
    ];
    for (name, text, command) in scripts {
        repository(&[(name, text)]).run(command).ends(1, &[&format!("{name}:2")]);
    }
    let passes_file = ("run.sh", "cd lib/queue && terraform apply -var-file=../../prod/$STAGE.tfvars\n");
    let tree = repository(&[passes_file, ("prod/main.tf", ""), ("prod/eu.tfvars", "depth = 2\n")]);
    tree.run(RENAME_VARIABLE).ends(1, &["prod/eu.tfvars:1"]);
}

#[test]
fn prose_and_the_environment_of_another_root_module_are_no_users() {
    let others = [("README.md", "Set TF_VAR_depth."), ("run.sh", "# TF_VAR_depth=1\nTF_VAR_depths=2\n")];
    repository(&others).run(RENAME_VARIABLE).ends(0, &[]);
    let call = call_with_source(r#""../lib/queue""#);
    repository(&[("prod/main.tf", &call), ("run.sh", "TF_VAR_depth=1\n")]).run(RENAME_VARIABLE).ends(0, &[]);
}

#[test]
fn an_ignored_file_is_written_only_with_no_ignore() {
    let tree =
        repository(&[(".gitignore", "*.tfvars\nout/\nlocal.tf\n"), ("lib/queue/terraform.tfvars", "depth = 2\n")]);
    tree.run(RENAME_VARIABLE).ends(1, &["ignored", "0 changed"]);
    tree.run(&format!("{RENAME_VARIABLE} --no-ignore")).ends(0, &[]);
    assert_eq!(tree.read("lib/queue/terraform.tfvars"), "limit = 2\n");

    for to in ["out/broker", "local.tf"] {
        tree.run(&format!("move terraform_data.broker --to {to} --module lib/queue"))
            .ends(1, &["ignored", "0 changed"]);
    }
    tree.run("move terraform_data.broker --to out/broker --module lib/queue --no-ignore").ends(0, &[]);
}

#[test]
fn a_hook_may_name_any_hcl_file() {
    let tree = repository(&[("live/a/terragrunt.hcl", UNIT), ("lib/queue/.terraform.lock.hcl", "")]);
    tree.run("check --codemod tags-map live/a/terragrunt.hcl lib/queue/.terraform.lock.hcl").ends(0, &[]);
}

#[test]
fn bump_reaches_components_and_generated_calls() {
    let call = "module \"a\" {\n  source  = \"acme/queue/aws\"\n  version = \"1.0.0\"\n}\n";
    let files = [
        ("a.tfcomponent.hcl", &*call.replace("module", "component")),
        ("live/a/terragrunt.hcl", &unit_that_generates("a.tf", &format!("<<CODE\n{call}CODE"))),
    ];
    let tree = repository(&files);
    tree.run("bump acme/queue/aws 1.4.0").ends(0, &[]);
    for (name, text) in files {
        assert_eq!(tree.read(name), text.replace("1.0.0", "1.4.0"));
    }
}

#[test]
fn bump_follows_or_reports_a_computed_source() {
    let bump = "bump git.example/acme/kit v1.4.0";
    let call = |source: &str| format!("module \"a\" {{\n  source = {source}\n}}\n");
    let base = "variable \"base\" {\n  default = \"git::https://git.example/acme/kit.git\"\n}\n";
    let tree = Tree::with(&[("main.tf", &call(r#""${var.base}//dns?ref=v1.0.0""#)), ("variables.tf", base)]);
    tree.run(bump).ends(0, &[]);
    assert!(tree.read("main.tf").contains("v1.4.0"));

    for source in [
        r#""git::https://${var.host}/acme/kit.git?ref=v1.0.0""#,
        r#"var.new ? "git::https://git.example/acme/kit?ref=v1.0.0" : "./kit""#,
    ] {
        Tree::with(&[("main.tf", &call(source))]).run(bump).ends(1, &["main.tf", "computed"]);
    }
    Tree::with(&[("main.tf", &call(r#""git::https://${var.host}/acme/other.git?ref=v1.0.0""#))]).run(bump).ends(2, &[]);
}

#[test]
fn a_bare_provider_type_names_one_publishers_provider() {
    let versions = |source: &str| {
        format!(
            "terraform {{\n  required_providers {{\n    db = {{ source = \"{source}\", version = \"1.0.0\" }}\n  }}\n}}\n"
        )
    };
    let tree = Tree::with(&[("a/versions.tf", &versions("north/db")), ("b/versions.tf", &versions("south/db"))]);
    tree.run("bump --provider db 1.4.0").ends(2, &["north/db", "south/db"]);
    tree.run("bump --provider db 1.4.0 a").ends(0, &["1 changed"]);
    tree.write("c/versions.tf", versions("hashicorp/db"));
    tree.run("bump --provider db 1.5.0").ends(0, &["1 changed"]);
    assert!(tree.read("c/versions.tf").contains("1.5.0"));
}

#[test]
fn users_at_one_more_remove_are_reported() {
    let git_call = "module \"jobs\" {\n  source = \"git::https://git.example/a/b.git//lib/queue\"\n}\n";
    let hook = UNIT.replace('}', "after_hook \"a\" {\n execute = [\"tofu\", \"output\", \"address\"]\n}\n}");
    let lost_include = "include {\n  path = get_env(\"BASE\")\n}\n";
    let reader = format!(
        "{lost_include}terraform {{\n source = \"tfr:///a/b/c\"\n}}\ninputs = {{ a = dependency.a.outputs.address }}\n"
    );
    let repositories: [(&str, &[(&str, &str)]); 10] = [
        (RENAME_VARIABLE, &[("envs/prod.tfvars", "depth = 2\n"), ("main.tf", "")]),
        (RENAME_VARIABLE, &[("prod/main.tf", git_call), ("prod/override.tf", "module \"jobs\" {\n  depth = 2\n}\n")]),
        (RENAME_VARIABLE, &[("admin/main.tf", "resource \"tfe_variable\" \"a\" {\n  key = \"depth\"\n}\n")]),
        (RENAME_VARIABLE, &[("run.sh", "for name in depth zone; do export \"TF_VAR_$name=1\"; done\n")]),
        (RENAME_VARIABLE, &[("lib/queue/terraform.tfvars.j2", "depth = {{ wanted }}\n")]),
        (RENAME_OUTPUT, &[("web/main.tf", "locals {\n  a = data.tfe_outputs.jobs.values.address\n}\n")]),
        (RENAME_OUTPUT, &[("live/a/terragrunt.hcl", &hook)]),
        (RENAME_OUTPUT, &[("live/b/terragrunt.hcl", &reader), ("live/a/terragrunt.hcl", UNIT)]),
        (RENAME_RESOURCE, &[("live/a/terragrunt.hcl", &format!("{lost_include}{UNIT}"))]),
        (
            RENAME_RESOURCE,
            &[
                ("live/a/extra.in", "locals { a = terraform_data.broker.id }"),
                ("live/a/print.sh", "cat \"$HERE/extra.in\""),
                ("live/a/terragrunt.hcl", &unit_that_generates("a.tf", r#"jsondecode(run_cmd("./print.sh")).code"#)),
            ],
        ),
    ];
    for (command, files) in repositories {
        repository(files).run(command).ends(1, &[files[0].0]);
    }
}

#[test]
fn a_test_with_no_module_above_it_follows() {
    let test = "run \"a\" {\n  module {\n    source = \"./lib/queue\"\n  }\n  variables {\n    depth = 2\n  }\n}\n";
    assert_followed(&[("tests/queue.tftest.hcl", test)]);
}

#[cfg(unix)]
#[test]
fn a_call_by_a_file_address_follows() {
    let tree = repository(&[]);
    let source = format!("\"file://{}\"", tree.join("lib/queue").display());
    tree.write("prod/main.tf", call_with_source(&source));
    tree.run(RENAME_VARIABLE).ends(0, &[]);
    assert!(tree.read("prod/main.tf").contains("limit"));
}

#[test]
fn what_a_units_own_files_declare_has_the_units_users() {
    let unit = format!("{UNIT}inputs = {{ zone = \"a\" }}\n");
    let tree = repository(&[("live/a/terragrunt.hcl", &unit), ("live/a/extra.tf", "variable \"zone\" {}\n")]);
    tree.run("rename var.zone area --module live/a").ends(0, &[]);
    assert_eq!(tree.read("live/a/terragrunt.hcl"), unit.replace("zone", "area"));
    tree.write("lib/queue/area.tf", "locals {\n  area = var.area\n}\n");
    tree.run("remove var.area --module live/a").ends(1, &["lib/queue/area.tf:2"]);
}

#[test]
fn nothing_moves_into_a_file_that_a_unit_replaces() {
    let backend = format!("{UNIT}remote_state {{\n  generate = {{ path = \"backend.tf\" }}\n}}\n");
    let tree = repository(&[("live/a/terragrunt.hcl", &backend), ("live/a/extra.tf", "locals {}\n")]);
    for file in ["backend.tf", "extra.tf"] {
        tree.run(&format!("move terraform_data.broker --to {file} --module lib/queue")).ends(1, &["0 changed"]);
    }
}

#[test]
fn generated_overrides_and_history_are_heeded() {
    let generating = |code: &str| {
        repository(&[("live/a/terragrunt.hcl", &unit_that_generates("override.tf", &format!("<<CODE\n{code}\nCODE")))])
    };
    let overriding = generating(r#"resource "terraform_data" "broker" { input = 2 }"#);
    let calling = generating(r#"module "part" { source = "acme/part/aws" }"#);
    calling.run("move terraform_data.broker --to part --module lib/queue").ends(1, &["is taken", "0 changed"]);
    overriding.run("set terraform_data.broker.input 1 lib/queue").ends(1, &["live/a/terragrunt.hcl:7"]);
    generating("moved {\n  from = terraform_data.server\n  to = terraform_data.other\n}")
        .run(RENAME_RESOURCE)
        .ends(1, &["0 changed"]);
}

#[test]
fn codemods_heed_what_generated_code_reads() {
    let blocks = [
        ("terraform-data", r#"resource "null_resource" "a" {}"#, "null_resource.a.triggers"),
        ("templatefile", r#"data "template_file" "a" { template = "text" }"#, "data.template_file.a.rendered"),
        ("aws-v6", r#"data "aws_region" "a" {}"#, "data.aws_region.a.name"),
    ];
    for (codemod, block, read) in blocks {
        let unit = unit_that_generates("extra.tf", &format!("\"locals {{ a = {read} }}\""));
        let module = format!("terraform {{\n  required_version = \">= 1.9\"\n}}\n{block}\n");
        let tree = Tree::with(&[("lib/queue/main.tf", &module), ("live/a/terragrunt.hcl", &unit)]);
        tree.run(&format!("apply --codemod {codemod} --from aws=5.0")).ends(1, &["live/a/terragrunt.hcl:6"]);
    }
}

#[test]
fn for_each_takes_no_keys_from_a_list_that_a_unit_overrides() {
    let by_local = QUEUE.replace("var.topics", "local.topics") + "locals {\n  topics = [\"default\"]\n}\n";
    let overrides = [
        (QUEUE, "variable \"topics\" {\n  default = [\"mail\"]\n}"),
        (&by_local, "locals {\n  topics = [\"mail\"]\n}"),
    ];
    for (module, code) in overrides {
        let generating = unit_that_generates("override.tf", &format!("<<CODE\n{code}\nCODE"));
        for (unit, file, exit) in [(&*generating, "notes.txt", 1), (UNIT, "override.tf", 1), (UNIT, "notes.txt", 0)] {
            let own_file = format!("live/a/{file}");
            let tree = Tree::with(&[("lib/queue/main.tf", module), ("live/a/terragrunt.hcl", unit), (&own_file, code)]);
            tree.run(FOR_EACH).ends(exit, &[]);
        }
    }
}

#[test]
fn a_caller_that_may_take_the_default_list_stops_for_each() {
    let without_topics = call_with_source("var.elsewhere").replace(r#"topics = ["mail"]"#, "");
    let tree =
        repository(&[("prod/main.tf", &call_with_source(r#""../lib/queue""#)), ("test/main.tf", &without_topics)]);
    tree.run(FOR_EACH).ends(1, &["differs", "0 changed"]);
}

#[test]
fn each_of_hundreds_of_scripts_is_searched() {
    let names: Vec<String> = (0..400).map(|number| format!("ci/{number:03}.sh")).collect();
    let text_of = |name: &str| if name.ends_with("99.sh") { "terraform apply -var depth=2\n" } else { "true\n" };
    let tree = repository(&Vec::from_iter(names.iter().map(|name| (name.as_str(), text_of(name)))));
    let places = ["ci/099.sh:1", "ci/199.sh:1", "ci/299.sh:1", "ci/399.sh:1"];
    tree.run(&format!("{RENAME_VARIABLE} --jobs 3")).ends(1, &places);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_script_is_searched_and_a_named_pipe_is_not() {
    let tree = repository(&[("ci/run.txt", "terraform apply -var depth=2\n")]);
    assert!(Command::new("mkfifo").arg(tree.join("ci/pipe.sh")).status().unwrap().success());
    tree.link("ci/to-pipe.sh", "pipe.sh");
    tree.link("ci/run.sh", "run.txt");
    tree.run(RENAME_VARIABLE).ends(1, &["ci/run.sh:1"]);
}
