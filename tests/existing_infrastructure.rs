//! What a provider upgrade does for infrastructure that exists: the old version, open steps, constraints and imports.

mod support;

use std::path::Path;

use serde_json::Value;
use support::Tree;

const ADDRESS: &str = r#"resource "aws_eip" "nat" {
  vpc = true
}
"#;

/// Provider 5 gave `id` another value, so the rewrite depends on the old version.
const DATABASE: &str = r#"resource "aws_db_instance" "orders" {
  instance_class = "db.t3.micro"
}

output "name" {
  value = aws_db_instance.orders.id
}
"#;

/// Provider 6 gave `user_data` another value, which only a person can follow up.
const READS_USER_DATA: &str = r#"resource "aws_instance" "web" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  user_data     = "reboot"
}

output "hash" {
  value = aws_instance.web.user_data
}
"#;

const ROOT: &str = r#"provider "aws" {
  region = "eu-west-1"
}
"#;

fn aws(version: &str) -> String {
    format!(
        r#"terraform {{
  required_providers {{
    aws = {{ source = "hashicorp/aws", version = "{version}" }}
  }}
}}
"#
    )
}

fn lock(version: &str) -> String {
    format!("provider \"registry.terraform.io/hashicorp/aws\" {{\n  version = \"{version}\"\n}}\n")
}

fn json(tree: &Tree, command: &str) -> Value {
    serde_json::from_str(&tree.run(&format!("{command} --format json")).stdout).unwrap()
}

fn steps(report: &Value) -> Vec<&str> {
    let findings = report["findings"].as_array().unwrap();
    findings.iter().filter(|it| it["attention"] == "step").map(|it| it["message"].as_str().unwrap()).collect()
}

#[test]
fn the_lock_file_outranks_a_constraint_that_a_bot_raised() {
    let tree = Tree::with(&[("versions.tf", &aws("~> 6.0")), ("main.tf", DATABASE)]);
    assert_eq!(tree.run("check --codemod aws-v6").code, 0);
    assert!(tree.run("apply --codemod aws-v6").stderr.contains("pass `--from aws=OLD_VERSION`"));

    tree.write(".terraform.lock.hcl", lock("4.67.0"));
    tree.run("apply --codemod aws-v6");
    assert!(tree.read("main.tf").contains("orders.identifier"));
}

#[test]
fn old_code_under_a_new_constraint_has_no_known_version() {
    let tree = Tree::with(&[("versions.tf", &aws("~> 6.0")), ("main.tf", READS_USER_DATA), ("nat.tf", ADDRESS)]);
    let report = json(&tree, "check --codemod aws-v6");
    assert!(steps(&report).iter().any(|step| step.contains("user_data")), "{report}");
}

#[test]
fn a_step_stays_open_until_its_comment_is_deleted() {
    let tree = Tree::with(&[("versions.tf", &aws("~> 5.0")), ("main.tf", READS_USER_DATA)]);
    let first = json(&tree, "apply --codemod aws-v6");
    assert_eq!(steps(&first).len(), 1, "{first}");
    assert!(tree.read("main.tf").contains("# tfmod-todo(aws-v6-changes, may replace): "));

    let upgraded = tree.files();
    let second = json(&tree, "apply --codemod aws-v6");
    assert_eq!((steps(&second), &second["summary"]["may_replace"]), (steps(&first), &1.into()));
    assert_eq!(tree.files(), upgraded);
    assert!(json(&tree, "status")["suggestions"].to_string().contains(r#""may_replace":1"#));

    tree.write("main.tf", READS_USER_DATA);
    assert_eq!(tree.run("check --codemod aws-v6").code, 0);
}

#[test]
fn an_unknown_old_version_can_be_given_in_a_later_run() {
    let tree = Tree::with(&[("versions.tf", &aws(">= 3.0")), ("main.tf", DATABASE), ("nat.tf", ADDRESS)]);
    assert_eq!(tree.run("apply --codemod aws-v6").code, 1);
    assert!(tree.read("versions.tf").contains("# tfmod-todo: the old version of aws"));
    assert_eq!(tree.run("check --codemod aws-v6").code, 1);

    assert_eq!(tree.run("apply --codemod aws-v6 --from aws=4.67").code, 0);
    assert!(tree.read("main.tf").contains("orders.identifier"));
    assert!(!tree.read("versions.tf").contains("tfmod-todo"));
}

#[test]
fn a_constraint_keeps_its_kind_and_a_root_gets_an_upper_bound() {
    for (old, new) in [("4.67.0", "6.46.0"), ("~> 4.0", "~> 6.0"), (">= 4.0", ">= 6.0, < 7.0")] {
        let tree = Tree::with(&[("versions.tf", &aws(old)), ("main.tf", ADDRESS), ("provider.tf", ROOT)]);
        tree.run("apply --codemod aws-v6");
        assert_eq!(tree.read("versions.tf"), aws(new));
    }
}

#[test]
fn a_constraint_that_terragrunt_generates_is_the_one_to_raise() {
    let unit = |version: &str| {
        format!(
            "generate \"versions\" {{\n  path      = \"versions.tf\"\n  if_exists = \"overwrite\"\n  contents  = <<EOF\n{}EOF\n}}\n",
            aws(version)
        )
    };
    let tree = Tree::with(&[("terragrunt.hcl", &unit("~> 4.0")), ("main.tf", ADDRESS)]);
    tree.run("apply --codemod aws-v6");
    assert_eq!(tree.read("terragrunt.hcl"), unit("~> 6.0"));
    assert!(!tree.join("versions.tf").exists());
}

#[test]
fn an_installed_module_that_rules_out_the_new_provider_is_a_step() {
    let call = "module \"net\" {\n  source  = \"acme/net/aws\"\n  version = \"1.0.0\"\n}\n";
    let manifest = r#"{"Modules": [{"Key": "net", "Source": "acme/net/aws", "Dir": ".terraform/modules/net"}]}"#;
    let tree = Tree::with(&[("versions.tf", &aws("~> 5.0")), ("main.tf", call), ("provider.tf", ROOT)]);
    tree.write(".terraform/modules/modules.json", manifest);
    tree.write(".terraform/modules/net/versions.tf", aws("< 6.0"));
    let report = json(&tree, "apply --codemod aws-v6");
    assert!(steps(&report).iter().any(|step| step.contains("the installed `module.net` requires `< 6.0`")), "{report}");
}

#[test]
fn an_import_hides_no_sensitive_id_and_spares_tests_with_a_mock() {
    let cluster = r#"variable "name" {
  type      = string
  sensitive = true
}

resource "aws_ecs_cluster" "jobs" {
  name               = var.name
  capacity_providers = ["FARGATE"]
}
"#;
    let test = "mock_provider \"aws\" {}\n\nrun \"plans\" {\n  command = plan\n}\n";
    let tree = Tree::with(&[("versions.tf", &aws("~> 4.0")), ("main.tf", cluster), ("provider.tf", ROOT)]);
    tree.write("main.tftest.hcl", test);
    tree.run("apply --codemod aws-v6");
    assert!(tree.read("main.tf").contains("nonsensitive("), "{}", tree.read("main.tf"));
    assert!(tree.read("main.tftest.hcl").contains("target = aws_ecs_cluster_capacity_providers.jobs"));
}

#[test]
fn the_report_leads_with_what_could_replace() {
    let gone = "resource \"aws_sqs_queue\" \"jobs\" {\n  colour = \"red\"\n}\n";
    let tree = Tree::with(&[("versions.tf", &aws("~> 5.0")), ("a.tf", gone), ("z.tf", READS_USER_DATA)]);
    let page = tree.run("check --codemod aws-v6 --format markdown").stdout;
    let at = |text: &str| page.find(text).unwrap_or_else(|| panic!("no `{text}` in\n{page}"));
    assert!(at("Could replace or destroy") < at("z.tf") && at("z.tf") < at("Manual steps"));
    assert!(at("Manual steps") < at("a.tf"));
}

#[test]
fn a_list_of_blocks_that_a_loop_builds_becomes_a_dynamic_block() {
    let instance = r#"resource "google_compute_instance" "gpu" {
  guest_accelerator = [for kind in var.kinds : { type = kind, count = 1 }]
}

variable "kinds" {
  type = list(string)
}
"#;
    let tree = Tree::with(&[("main.tf", instance)]);
    tree.run("apply --codemod google-v7 --from google=5.42");
    assert!(tree.read("main.tf").contains("dynamic \"guest_accelerator\""), "{}", tree.read("main.tf"));
}

#[test]
fn a_project_comes_from_the_provider_block_and_never_with_a_token() {
    let member = "resource \"google_project_iam_member\" \"a\" {\n  role   = \"r\"\n  member = \"m\"\n}\n";
    let tree = Tree::with(&[("child/main.tf", member), ("root/main.tf", member)]);
    tree.write("root/provider.tf", "provider \"google\" {\n  project = \"shop\"\n}\n");
    tree.run("apply --codemod google-v4 --from google=3.90");
    assert!(tree.read("root/main.tf").contains("project = \"shop\""));
    assert!(tree.read("child/main.tf").contains("data.google_project.current.project_id"));
}

/// The types that a mock cannot create. tests/live/README.md gives the reasons.
const NO_LIVE_CASE: [&str; 3] =
    ["aws_networkmanager_core_network", "kubernetes_default_service_account", "kubernetes_persistent_volume"];

#[test]
fn each_aws_and_kubernetes_rule_that_imports_has_a_live_case() {
    let mut cases = String::new();
    for case in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/live")).unwrap() {
        cases += &std::fs::read_to_string(case.unwrap().path().join("before/main.tf")).unwrap_or_default();
    }
    for (name, folder) in support::codemod_folders() {
        if !["aws-", "helm-", "kubernetes-"].iter().any(|prefix| name.starts_with(prefix)) {
            continue;
        }
        let rules = std::fs::read_to_string(folder.join("codemod.hcl")).unwrap_or_default();
        for rule in rules.split("\nresource \"").skip(1).filter(|rule| rule.contains("import_id")) {
            let kind = rule.split('"').next().unwrap();
            assert!(cases.contains(&format!("resource \"{kind}\"")) || NO_LIVE_CASE.contains(&kind), "{name}: {kind}");
        }
    }
}

fn requires(provider: &str, version: &str) -> String {
    aws(version).replace("aws", provider)
}

/// Runs a codemod twice, checks that the second run changes nothing and leaves the same steps, and gives those.
#[track_caller]
fn open_steps(tree: &Tree, codemod: &str) -> String {
    let first = json(tree, &format!("apply --codemod {codemod}"));
    let upgraded = tree.files();
    let second = json(tree, &format!("apply --codemod {codemod}"));
    assert_eq!((steps(&second), tree.files()), (steps(&first), upgraded));
    steps(&first).join("\n")
}

#[test]
fn old_code_in_a_caller_puts_the_raised_constraint_of_its_callee_in_doubt() {
    let root = format!("{ADDRESS}module \"db\" {{\n  source = \"./db\"\n}}\n");
    let tree = Tree::with(&[("main.tf", &root), ("db/main.tf", DATABASE)]);
    tree.write("versions.tf", aws("~> 6.0"));
    tree.write("db/versions.tf", aws("~> 6.0"));
    let steps = open_steps(&tree, "aws-v6");
    assert!(steps.contains("below 5.0") && steps.contains("`id`"), "{steps}");
}

const PUBLIC_IP: &str = r#"resource "azurerm_public_ip" "front" {
  name                = "front"
  location            = "westeurope"
  resource_group_name = "web"
  allocation_method   = "Static"
}
"#;

#[test]
fn a_changed_default_in_json_stays_a_step() {
    let code = r#"{"resource": {"azurerm_public_ip": {"front": {"allocation_method": "Static"}}}}"#;
    let tree = Tree::with(&[("versions.tf", &requires("azurerm", "~> 3.110")), ("main.tf.json", code)]);
    assert!(open_steps(&tree, "azurerm-v4").contains("`sku`"));
}

#[test]
fn a_resource_that_terragrunt_generates_is_checked() {
    let renamed = "resource \"azurerm_network_interface\" \"web\" {\n  enable_ip_forwarding = true\n}\n";
    for (code, expected) in [(PUBLIC_IP, "`sku`"), (renamed, "`enable_ip_forwarding` is gone")] {
        let unit = format!(
            r#"terraform {{
  source = "../module"
}}

generate "extra" {{
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = <<EOF
{code}EOF
}}
"#
        );
        let tree = Tree::with(&[("module/main.tf", &requires("azurerm", "~> 3.110")), ("unit/terragrunt.hcl", &unit)]);
        let steps = open_steps(&tree, "azurerm-v4");
        assert!(steps.contains(expected), "{steps}");
    }
}

#[test]
fn a_changed_attribute_that_a_unit_reads_from_a_whole_object_is_a_step() {
    let group = r#"resource "azuread_group" "admins" {
  display_name = "admins"
}

output "group" {
  value = azuread_group.admins
}
"#;
    let reader = r#"dependency "groups" {
  config_path = "../groups"
}

inputs = { principal = dependency.groups.outputs.group.id }
"#;
    let tree = Tree::with(&[("module/main.tf", group), ("roles/terragrunt.hcl", reader)]);
    tree.write("module/versions.tf", requires("azuread", "~> 2.53"));
    tree.write("groups/terragrunt.hcl", "terraform {\n  source = \"../module\"\n}\n");
    assert!(open_steps(&tree, "azuread-v3").contains("dependency.groups.outputs.group.id"));
}

#[test]
fn a_read_is_wrapped_once_where_its_resource_has_an_override() {
    let location = r#"resource "azuread_named_location" "office" {
  display_name = "office"
}

output "id" {
  value = azuread_named_location.office.id
}
"#;
    let tree = Tree::with(&[("versions.tf", &requires("azuread", "~> 2.53")), ("main.tf", location)]);
    tree.write("override.tf", "resource \"azuread_named_location\" \"office\" {\n  display_name = \"test\"\n}\n");
    assert_eq!(open_steps(&tree, "azuread-v3"), "");
    assert!(tree.read("main.tf").contains("value = basename(azuread_named_location.office.id)\n"));
}

#[test]
fn an_import_id_is_not_built_from_what_an_override_replaces() {
    let map =
        |name| format!("resource \"kubernetes_config_map\" \"a\" {{\n  metadata {{\n    name = \"{name}\"\n  }}\n}}\n");
    let tree = Tree::with(&[("main.tf", &map("base")), ("override.tf", &map("other"))]);
    tree.write("backend.tf", "terraform {\n  backend \"local\" {}\n}\n");
    tree.write("versions.tf", requires("kubernetes", "~> 2.38"));
    assert!(open_steps(&tree, "kubernetes-versioned-types").contains("which override.tf sets"));
    assert_eq!(tree.read("main.tf"), map("base"));
}

#[test]
fn a_deprecated_read_stays_while_its_successor_has_another_value() {
    // `id` is the Resource Manager ID only once the data source has `storage_account_id`.
    let container = r#"data "azurerm_storage_container" "logs" {
  name                 = "logs"
  storage_account_name = "shop"
}

output "scope" {
  value = data.azurerm_storage_container.logs.resource_manager_id
}
"#;
    let tree = Tree::with(&[("versions.tf", &requires("azurerm", "~> 4.74")), ("main.tf", container)]);
    assert!(open_steps(&tree, "deprecations").contains("`resource_manager_id`"));
    assert_eq!(tree.read("main.tf"), container);
}

#[test]
fn an_object_that_leaves_whole_is_a_warning_whether_or_not_the_old_version_is_known() {
    let code = "resource \"aws_s3_bucket\" \"logs\" {}\n\noutput \"bucket\" {\n  value = aws_s3_bucket.logs\n}\n";
    for constraint in [">= 4.3", "~> 5.0"] {
        let ran = Tree::with(&[("versions.tf", &aws(constraint)), ("main.tf", code)]).run("apply --codemod aws-v6");
        assert!(ran.code == 0 && ran.stderr.contains("this passes on a whole object"), "{}", ran.stderr);
    }
}

#[test]
fn an_override_that_would_stop_overriding_is_a_step() {
    let group = |tags: &str| format!("resource \"aws_autoscaling_group\" \"web\" {{\n  tags = [{tags}]\n}}\n");
    let tag = r#"{ key = "Team", value = "shop", propagate_at_launch = true }"#;
    let upgraded = |overriding: &str| {
        let tree = Tree::with(&[("versions.tf", &aws("~> 4.0")), ("main.tf", &group(tag))]);
        tree.write("override.tf", group(overriding));
        (open_steps(&tree, "aws-v6"), tree.read("main.tf"), tree.read("override.tf"))
    };

    let (steps, base, overriding) = upgraded("");
    assert!(steps.contains("override.tf would no longer override `tags`"), "{steps}");
    assert!(base.contains(&group(tag)) && overriding.contains(&group("")), "{base}{overriding}");

    let (steps, base, overriding) = upgraded(tag);
    assert!(!steps.contains("override"), "{steps}");
    assert!(base.contains("tag {") && overriding.contains("tag {"), "{base}{overriding}");
}

#[test]
fn a_name_stands_for_a_resource_only_in_the_same_resource_group() {
    let upgraded = |settings: &str| {
        let zone = r#"
resource "azurerm_resource_group" "spoke" {
  name = var.spoke
}
resource "azurerm_private_dns_zone" "blob" {
  name                = "privatelink.blob.core.windows.net"
  resource_group_name = azurerm_resource_group.spoke.name
}
resource "azurerm_private_dns_a_record" "files" {
  zone_name = azurerm_private_dns_zone.blob.name
  SETTINGS
}
variable "spoke" {}
variable "hub" {}
"#;
        let tree = Tree::with(&[("versions.tf", &requires("azurerm", "~> 4.0"))]);
        tree.write("main.tf", zone.replace("SETTINGS", settings));
        tree.run("apply --codemod azurerm-v5");
        tree.read("main.tf")
    };
    for same_group in ["var.spoke", "azurerm_private_dns_zone.blob.resource_group_name"] {
        let text = upgraded(&format!("resource_group_name = {same_group}"));
        assert!(text.contains("private_dns_zone_id = azurerm_private_dns_zone.blob.id"), "{text}");
    }
    let text = upgraded("resource_group_name = var.hub");
    assert!(text.contains("/resourceGroups/${var.hub}/providers/"), "{text}");
    let text = upgraded("resource_group_name = var.spoke\n  provider = azurerm.hub");
    assert!(
        text.contains("/resourceGroups/${var.spoke}/providers/") && text.contains("client_config.current_hub"),
        "{text}"
    );
}

#[test]
fn a_setting_of_the_provider_in_a_test_is_a_step() {
    let test = r#"provider "aws" {
  s3_force_path_style = true
}
"#;
    let tree = Tree::with(&[("versions.tf", &aws("~> 4.0")), ("main.tf", ADDRESS), ("tests/local.tftest.hcl", test)]);
    assert!(open_steps(&tree, "aws-v6").contains("`s3_force_path_style` is gone"));
}

#[test]
fn what_a_run_leaves_to_a_person_does_not_make_the_next_doubt_the_old_version() {
    let storage = r#"
variable "account" {}

resource "azurerm_storage_container" "logs" {
  name                 = "logs"
  storage_account_name = var.account
}

resource "azurerm_storage_account" "files" {
  name                     = "files"
  resource_group_name      = "main"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}
"#;
    let tree = Tree::with(&[("versions.tf", &requires("azurerm", "~> 4.0")), ("main.tf", storage)]);
    assert!(open_steps(&tree, "azurerm-v5").contains("`storage_account_name`"));
    assert_eq!(tree.read("main.tf").matches("tfmod-todo").count(), 1);
}

#[test]
fn comments_before_and_after_the_end_of_a_list_that_becomes_blocks_stay() {
    let group = r#"resource "aws_autoscaling_group" "web" {
  min_size = 1
  max_size = 2

  tags = [
    { key = "Name", value = "web", propagate_at_launch = true }, # Shown in the console.
  ] # Billing needs these.
}
"#;
    let tree = Tree::with(&[("versions.tf", &aws("~> 4.0")), ("main.tf", group)]);
    assert_eq!(tree.run("apply --codemod aws-v6").code, 0);
    let text = tree.read("main.tf");
    assert!(text.contains("} # Shown in the console.\n  # Billing needs these.\n"), "{text}");
}
