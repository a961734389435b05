//! A module's users: callers, variable files, tests, Terragrunt units, and modules that link to its files.

use super::*;

const APP: &str = "variable \"size\" {\n  default = \"small\"\n}\n\noutput \"url\" {\n  value = var.size\n}\n";
const UNIT: &str = "terraform {\n  source = \"../../modules//app\"\n}\n";
const INCLUDE: &str = "include \"root\" {\n  path   = find_in_parent_folders(\"root.hcl\")\n  expose = true\n}\n";
const RENAME_SIZE: &str = "rename var.size node --module modules/app";
const RENAME_URL: &str = "rename output.url link --module modules/app";

fn repository(files: &[(&str, &str)]) -> Tree {
    Tree::with(&[&[("modules/app/main.tf", APP)], files].concat()).in_git()
}

#[test]
fn calls_and_their_overrides_follow_a_variable_and_an_output() {
    let call = "module \"app\" {\n  source = \"../modules/app\"\n  count  = 1\n}\n\nlocals {\n  urls = [for app in module.app : app.url]\n}\n";
    let tree = repository(&[("live/main.tf", call), ("live/override.tf", "module \"app\" {\n  size = \"big\"\n}\n")]);
    tree.run_in("modules/app", "rename var.size node").ends(0, &[]);
    tree.run(RENAME_URL).ends(0, &[]);
    assert_eq!(tree.read("live/override.tf"), "module \"app\" {\n  node = \"big\"\n}\n");
    assert_eq!(tree.read("live/main.tf"), call.replace("app.url", "app.link"));
}

#[test]
fn a_module_that_is_passed_on_whole_is_reported() {
    let call =
        "module \"app\" {\n  source = \"../modules/app\"\n}\n\noutput \"all\" {\n  value = module.app\n}\n# url\n";
    repository(&[("live/main.tf", call)]).run(RENAME_URL).ends(1, &["live/main.tf:6"]);
}

#[test]
fn addresses_in_callers_follow_a_resource_and_a_call() {
    let root = "module \"a\" {\n  source = \"./a\"\n}\n\nimport {\n  to = module.a.module.b[0].terraform_data.web\n  id = \"1\"\n}\n\n\
                removed {\n  from = module.a.module.b.terraform_data.gone\n}\n";
    let middle = "module \"b\" {\n  source = \"../b\"\n  count  = 1\n}\n";
    let tree = Tree::with(&[
        ("main.tf", root),
        ("a/main.tf", middle),
        ("b/main.tf", "resource \"terraform_data\" \"web\" {}\n"),
    ]);
    tree.run("remove terraform_data.web --module b").ends(1, &["main.tf:6"]);
    tree.run("rename terraform_data.web app --module b").ends(0, &[]);
    tree.run("rename module.b inner --module a").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), root.replace(".web", ".app").replace("module.b", "module.inner"));
}

#[test]
fn terragrunt_inputs_follow_however_the_source_is_built() {
    let sources = [
        "\"../../modules//app\"",
        "\"${get_repo_root()}/modules/${basename(get_terragrunt_dir())}\"",
        "\"${get_parent_terragrunt_dir()}/../modules/app\"",
        "\"${dirname(find_in_parent_folders(\"root.hcl\"))}/../modules/app\"",
        "\"${include.root.locals.modules}/app\"",
        "format(\"%s/app\", local.root.locals.modules)",
    ];
    for source in sources {
        let unit = format!(
            "{INCLUDE}\nlocals {{\n  root = read_terragrunt_config(find_in_parent_folders(\"root.hcl\"))\n  own  = {{ size = 1 }}\n}}\n\n\
             terraform {{\n  source = {source}\n}}\n\ninputs = merge(local.own, {{ size = \"large\" }})\n"
        );
        let root = "locals {\n  modules = \"${get_repo_root()}/modules\"\n}\n";
        let tree = repository(&[
            ("live/root.hcl", root),
            ("live/app/terragrunt.hcl", &unit),
            ("live/app/terraform.tfvars", "size = 2\n"),
        ]);
        tree.run(RENAME_SIZE).ends(0, &[]);
        assert_eq!(tree.read("live/app/terragrunt.hcl"), unit.replace("size", "node"), "{source}");
        assert_eq!(tree.read("live/app/terraform.tfvars"), "node = 2\n");
    }
}

#[test]
fn an_input_that_serves_two_modules_is_kept_until_both_are_renamed() {
    let tree = repository(&[
        ("modules/jobs/main.tf", APP),
        ("live/root.hcl", "inputs = {\n  size = \"large\" # Why.\n}\n"),
        ("live/app/terragrunt.hcl", &format!("{INCLUDE}{UNIT}")),
        ("live/jobs/terragrunt.hcl", &format!("{INCLUDE}{}", UNIT.replace("app", "jobs"))),
    ]);
    tree.run(RENAME_SIZE).ends(0, &[]);
    assert_eq!(tree.read("live/root.hcl"), "inputs = {\n  size = \"large\" # Why.\n  node = \"large\"\n}\n");
    tree.run("rename var.size node --module modules/jobs").ends(0, &[]);
    assert!(!tree.read("live/root.hcl").contains("size") && tree.read("live/root.hcl").contains("node = \"large\""));
}

#[test]
fn a_value_under_the_new_name_stops_a_rename_as_it_would_start_to_apply() {
    let tree = repository(&[("live/app/terragrunt.hcl", &format!("{UNIT}inputs = {{ node = \"idle\" }}\n"))]);
    tree.run(RENAME_SIZE).ends(1, &["live/app/terragrunt.hcl:4 sets `node` already", "0 changed"]);
}

#[test]
fn what_may_set_a_variable_unseen_is_reported() {
    let units = [
        "terraform {\n  source = \"${get_env(\"MODULES\")}/app\"\n}\ninputs = { size = 1 }\n".to_owned(),
        "terraform {\n  source = \"git::https://example.test/infra.git//modules/app?ref=v1\"\n}\ninputs = { size = 1 }\n".to_owned(),
        format!("{UNIT}inputs = yamldecode(file(\"values.yaml\"))\n"),
        format!("{UNIT}generate \"p\" {{\n  contents = trimspace(\"region = var.size\")\n}}\n"),
        "terraform {\n  source = \"../../modules/app\"\n  extra_arguments \"a\" {\n    env_vars = { TF_VAR_size = 1 }\n  }\n}\n".to_owned(),
        "inputs = { size = \n".to_owned(),
    ];
    for unit in units {
        let tree = repository(&[("live/app/terragrunt.hcl", &unit)]);
        tree.run(RENAME_SIZE).ends(1, &["live/app/terragrunt.hcl"]);
        assert_eq!(tree.read("live/app/terragrunt.hcl"), unit);
    }
    let other = "terraform {\n  source = \"${get_env(\"MODULES\")}/cache\"\n}\ninputs = { size = 1 }\n";
    repository(&[("live/cache/terragrunt.hcl", other)]).run(RENAME_SIZE).ends(0, &[]);
}

#[test]
fn dependencies_and_their_mocks_follow_an_output() {
    let reader = "dependency \"app\" {\n  config_path  = \"../app\"\n  mock_outputs = { url = \"x\" }\n}\n\n\
                  dependency \"other\" {\n  config_path = \"../other\"\n}\n\n\
                  inputs = { a = dependency.app.outputs.url, b = dependency.other.outputs.url }\n";
    let tree = repository(&[("live/app/terragrunt.hcl", UNIT), ("live/dns/terragrunt.hcl", reader)]);
    tree.run("remove output.url --module modules/app").ends(1, &["live/dns/terragrunt.hcl:10"]);
    tree.run(RENAME_URL).ends(0, &[]);
    assert_eq!(tree.read("live/dns/terragrunt.hcl"), reader.replacen("url", "link", 2));
}

#[test]
fn a_reader_of_remote_state_is_reported() {
    let reader = "data \"terraform_remote_state\" \"app\" {}\n\nlocals {\n  a = data.terraform_remote_state.app.outputs.url\n}\n";
    repository(&[("dns/main.tf", reader)]).run(RENAME_URL).ends(1, &["dns/main.tf:4"]);
}

#[test]
fn tests_follow_where_their_runs_are_of_this_module() {
    let test = |size: &str, url: &str| {
        format!(
            "variables {{\n  {size} = 1\n}}\n\nrun \"setup\" {{\n  module {{\n    source = \"./tests/setup\"\n  }}\n}}\n\n\
             run \"first\" {{\n  variables {{\n    {size} = \"${{var.{size}}}${{run.setup.url}}\"\n  }}\n\n  \
             expect_failures = [var.{size}, output.{url}]\n}}\n\nrun \"second\" {{\n  assert {{\n    condition = run.first.{url} == output.{url}\n  }}\n}}\n"
        )
    };
    let setup = "output \"url\" {\n  value = 1\n}\n";
    let tree = repository(&[
        ("modules/app/tests/a.tftest.hcl", &test("size", "url")),
        ("modules/app/tests/setup/main.tf", setup),
    ]);
    tree.run(RENAME_SIZE).ends(0, &[]);
    tree.run(RENAME_URL).ends(0, &[]);
    assert_eq!(tree.read("modules/app/tests/a.tftest.hcl"), test("node", "link"));
    tree.run("rename output.url seed --module modules/app/tests/setup").ends(0, &[]);
    assert_eq!(tree.read("modules/app/tests/a.tftest.hcl"), test("node", "link").replace("setup.url", "setup.seed"));
}

#[test]
fn a_provider_upgrade_rewrites_the_reads_in_tests_and_reports_their_mocks() {
    let main = "terraform {\n  required_providers {\n    aws = { source = \"hashicorp/aws\", version = \"~> 5.0\" }\n  }\n}\n\ndata \"aws_region\" \"here\" {}\n";
    let test = "run \"a\" {\n  assert {\n    condition = data.aws_region.here.name == \"x\"\n  }\n}\n";
    let tree = Tree::with(&[("main.tf", main), ("tests/a.tofutest.hcl", test)]);
    tree.run("apply --codemod aws-v6").ends(0, &[]);
    assert_eq!(tree.read("tests/a.tofutest.hcl"), test.replace("here.name", "here.region"));

    let mock = "mock_provider \"aws\" {\n  mock_data \"aws_region\" {\n    defaults = { name = \"x\" }\n  }\n}\n";
    Tree::with(&[("main.tf", main), ("a.tftest.hcl", &format!("{mock}{test}"))])
        .run("apply --codemod aws-v6")
        .ends(1, &["a.tftest.hcl"]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_edited_only_where_every_module_asks_for_the_edit() {
    let shared = "locals {\n  label = var.size\n}\n";
    let tree = repository(&[("modules/app/shared.tf", shared), ("modules/jobs/main.tf", APP)]);
    tree.link("modules/jobs/shared.tf", "../app/shared.tf");
    tree.run(RENAME_SIZE).ends(1, &["modules/jobs also uses", "0 changed"]);

    tree.write("codemods/both/codemod.hcl", "format = 1\nvariable \"size\" {\n  rename_block { name = \"node\" }\n}\n");
    tree.run("apply modules/app --codemod both").ends(1, &["0 changed"]);
    tree.run("apply --codemod both").ends(0, &["3 changed"]);
    assert_eq!(tree.read("modules/jobs/shared.tf"), shared.replace("size", "node"));
}

#[test]
fn a_key_is_read_from_the_file_that_the_overrides_and_the_units_choose() {
    let key =
        |name| format!("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGV4YW1wbGUtZXhhbXBsZS1leGFtcGxlLWV4YW1wbGUt {name}\n");
    let main =
        "locals {\n  file = \"old.pub\"\n}\n\nresource \"aws_key_pair\" \"a\" {\n  public_key = file(local.file)\n}\n";
    let (old, new, newer) = (key("old"), key("new"), "locals {\n  file = \"new.pub\"\n}\n");
    let tree = Tree::with(&[("main.tf", main), ("z_override.tf", newer), ("old.pub", &old), ("new.pub", &new)]);
    tree.run("apply --codemod inline-public-key --dry-run").ends(0, &[]).prints(&[" new\""]);
    tree.write("z_override.tofu", "locals {}\n");
    tree.run("apply --codemod inline-public-key").ends(1, &["depends on `local.file`"]);

    let by_variable = main.replace("locals {\n  file", "variable \"file\" {\n  default").replace("local.", "var.");
    let tree = Tree::with(&[
        ("main.tf", &by_variable),
        ("old.pub", &old),
        ("terragrunt.hcl", "inputs = { file = \"new.pub\" }\n"),
    ]);
    tree.run("apply --codemod inline-public-key --set inline-public-key.variable-defaults=true")
        .ends(1, &["0 changed"]);
}

#[test]
fn a_type_is_no_call() {
    let text = "terraform {\n  required_version = \">= 1.15\"\n}\n\noutput \"a\" {\n  type  = map(list(string))\n  value = convert({}, map(string))\n}\n";
    Tree::with(&[("main.tf", text)]).run("check --codemod upgrade").ends(0, &[]);
}

#[test]
fn every_use_in_generated_code_that_does_not_parse_is_named() {
    let unit = format!(
        "{UNIT}generate \"p\" {{\n  contents = <<EOF\na = var.size\nb = var.sizes\nc = var.size\n}}\nEOF\n}}\n"
    );
    let line = |text: &str| format!("terragrunt.hcl:{}", 1 + unit.lines().position(|it| it == text).unwrap());
    let places = format!("{}, live/app/{}.", line("a = var.size"), line("c = var.size"));
    repository(&[("live/app/terragrunt.hcl", &unit)]).run(RENAME_SIZE).ends(1, &[&places]);
}

#[test]
fn an_input_that_stays_for_another_module_is_named() {
    let tree = repository(&[
        ("modules/db/main.tf", APP),
        ("live/root.hcl", "inputs = {\n  size = 1\n}\n"),
        ("live/app/terragrunt.hcl", &format!("{INCLUDE}{UNIT}")),
        ("live/db/terragrunt.hcl", &format!("{INCLUDE}{}", UNIT.replace("app", "db"))),
    ]);
    tree.run(RENAME_SIZE).ends(0, &["stays beside the new name at live/root.hcl:2"]);
    assert_eq!(tree.read("live/root.hcl"), "inputs = {\n  size = 1\n  node = 1\n}\n");
}

#[test]
fn a_unit_given_as_the_module_is_named_as_a_unit() {
    let tree = repository(&[("live/app/terragrunt.hcl", UNIT)]);
    tree.run("rename var.size node --module live/app").ends(2, &["This is a Terragrunt unit"]);
}

#[test]
fn a_variable_file_that_belongs_to_no_module_may_serve_any_root_module() {
    let counted = "variable \"names\" {\n  default = [\"a\"]\n}\n\nresource \"terraform_data\" \"all\" {\n  count = length(var.names)\n}\n";
    let tree = repository(&[("modules/app/all.tf", counted), ("envs/prod.tfvars", "names = [\"b\"]\nsize = 1\n")]);
    tree.run("for-each terraform_data.all --module modules/app").ends(1, &["`var.names`", "0 changed"]);
    tree.run(RENAME_SIZE).ends(1, &["envs/prod.tfvars:2", "-var-file"]);
}

#[cfg(unix)]
#[test]
fn a_linked_variable_file_follows_a_rename() {
    let tree = repository(&[("shared/all.tfvars", "size = 1\n")]);
    tree.link("modules/app/terraform.tfvars", "../../shared/all.tfvars");
    tree.run(RENAME_SIZE).ends(0, &[]);
    assert_eq!(tree.read("shared/all.tfvars"), "node = 1\n");
}

#[test]
fn a_caller_that_uses_all_outputs_and_names_none_is_reported() {
    for argument in ["input = jsonencode(module.app)", "for_each = module.app", "input = keys(module.app)"] {
        let call = format!(
            "module \"app\" {{\n  source = \"../modules/app\"\n}}\nresource \"terraform_data\" \"a\" {{\n  {argument}\n}}\n"
        );
        for command in [RENAME_URL, "remove output.url --module modules/app"] {
            repository(&[("live/main.tf", &call)]).run(command).ends(1, &["live/main.tf:5"]);
        }
    }
}

#[test]
fn a_read_of_remote_state_through_a_local_is_reported() {
    let reader = "data \"terraform_remote_state\" \"app\" {}\nlocals {\n  app = data.terraform_remote_state.app.outputs\n  \
                  a   = local.app.url\n  b   = var.other.url\n}\n";
    repository(&[("dns/main.tf", reader)]).run(RENAME_URL).ends(1, &["old `url`: dns/main.tf:4. "]);
}

#[test]
fn what_terragrunt_reads_of_inputs_and_locals_is_seen() {
    let unit = |rest: &str| format!("{UNIT}{rest}\n");
    let looks_up = unit(&format!("{INCLUDE}inputs = {{ a = lookup(include.root.inputs, \"size\", 1) }}"));
    let tree = repository(&[("live/root.hcl", "inputs = { size = 2 }\n"), ("live/a/terragrunt.hcl", &looks_up)]);
    tree.run(RENAME_SIZE).ends(1, &["live/a/terragrunt.hcl:8"]);

    let reads = "inputs = { a = read_terragrunt_config(\"../a/terragrunt.hcl\").inputs.size }\n";
    let tree =
        repository(&[("live/a/terragrunt.hcl", &unit("inputs = { size = 2 }")), ("live/b/terragrunt.hcl", reads)]);
    tree.run(RENAME_SIZE).ends(1, &["live/b/terragrunt.hcl:1"]);

    let merges = unit("inputs = merge({ size = 2 }, read_terragrunt_config(\"../env.hcl\").locals)");
    let tree = repository(&[("live/env.hcl", "locals {\n  node = 3\n}\n"), ("live/a/terragrunt.hcl", &merges)]);
    tree.run(RENAME_SIZE).ends(1, &["sets `node` already", "0 changed"]);
}

#[test]
fn a_units_override_and_a_query_are_reported() {
    let tree = repository(&[("live/a/terragrunt.hcl", UNIT), ("live/a/override.tf", "variable \"size\" {}\n")]);
    tree.run(RENAME_SIZE).ends(1, &["live/a/override.tf:1"]);
    let tree = repository(&[("modules/app/all.tfquery.hcl", "locals {\n  a = var.size\n}\n")]);
    tree.run(RENAME_SIZE).ends(1, &["all.tfquery.hcl:2"]);
}

#[test]
fn nothing_goes_into_a_file_that_terragrunt_generates() {
    let unit = format!("{UNIT}generate \"versions\" {{\n  path = \"versions.tf\"\n}}\n");
    let tree =
        repository(&[("live/a/terragrunt.hcl", &unit), ("modules/app/a.tf", "resource \"terraform_data\" \"a\" {}\n")]);
    tree.run("move terraform_data.a --to versions.tf --module modules/app").ends(1, &["generates versions.tf"]);
    tree.run("rename terraform_data.a b --module modules/app").ends(0, &[]);
    assert!(!tree.join("modules/app/versions.tf").exists());
    assert!(tree.read("modules/app/a.tf").contains("required_version"));
}

#[test]
fn a_block_on_one_line_is_opened_for_the_new_name() {
    let test = "variables { size = 2 }\nrun \"a\" {\n  module {\n    source = \"./setup\"\n  }\n}\nrun \"b\" {}\n";
    let tree = repository(&[("modules/app/a.tftest.hcl", test), ("modules/app/setup/main.tf", APP)]);
    tree.run(RENAME_SIZE).ends(0, &[]);
    assert!(tree.read("modules/app/a.tftest.hcl").starts_with("variables {\n  size = 2\n  node = 2\n}\n"));
}

#[test]
fn a_call_that_takes_the_module_from_git_is_reported() {
    let call = "module \"app\" {\n  source = \"git::https://git.example/ops/kit.git//modules/app?ref=main\"\n  size   = 1\n}\n";
    for command in [RENAME_SIZE, RENAME_URL] {
        repository(&[("live/main.tf", call)]).run(command).ends(1, &["live/main.tf:1"]);
    }
    repository(&[("live/main.tf", &call.replace("modules/app", "modules/db"))]).run(RENAME_SIZE).ends(0, &[]);
}

#[test]
fn a_generated_variable_file_is_reported_where_it_may_set_the_name() {
    for (contents, code) in [("\"size = 1\"", 1), ("jsonencode(local.all)", 1), ("\"disk = ${local.disk}\"", 0)] {
        let unit = format!("{UNIT}generate \"a\" {{\n  path     = \"a.auto.tfvars\"\n  contents = {contents}\n}}\n");
        repository(&[("live/a/terragrunt.hcl", &unit)]).run(RENAME_SIZE).ends(code, &[]);
    }
}

#[test]
fn a_raised_required_version_that_a_caller_or_a_unit_shuts_out_is_reported() {
    let remove = "remove terraform_data.a --keep-resource --module modules/app";
    let resource = ("modules/app/a.tf", "resource \"terraform_data\" \"a\" {}\n");
    let caller = |version: &str| {
        format!(
            "terraform {{\n  required_version = \"{version}\"\n}}\nmodule \"m\" {{\n  source = \"../modules/app\"\n}}\n"
        )
    };
    repository(&[resource, ("live/main.tf", &caller("1.5.7"))]).run(remove).ends(1, &["1.7, which live/main.tf:2"]);
    repository(&[resource, ("live/main.tf", &caller(">= 1.5"))]).run(remove).ends(0, &[]);
    let unit = format!("terraform_version_constraint = \"< 1.6\"\n{UNIT}");
    repository(&[resource, ("live/a/terragrunt.hcl", &unit)]).run(remove).ends(1, &["live/a/terragrunt.hcl:1"]);
}
