//! `extract`, `expose`, `toggle` and `remove --cascade`.

use super::same_plan::refuses;
use super::*;

/// Runs a command that must succeed, and gives the new text of one file.
#[track_caller]
fn after(files: &[(&str, &str)], command: &str, file: &str) -> String {
    let tree = Tree::with(files);
    tree.run(command).ends(0, &[]);
    tree.read(file)
}

#[test]
fn a_constant_gets_a_type_that_converts_nothing() {
    let main = r#"resource "terraform_data" "web" {
  input = ["a", "b"]
}

resource "aws_instance" "web" {
  security_groups = ["a", "b"]
}
"#;
    let exact = after(&[("main.tf", main)], "extract terraform_data.web.input var.names", "main.tf");
    assert!(
        exact.starts_with(
            "variable \"names\" {\n  type    = tuple([string, string])\n  default = [\"a\", \"b\"]\n}\n\n"
        )
    );
    assert!(exact.contains("input = var.names\n") && exact.contains(r#"security_groups = ["a", "b"]"#));
    let converted = after(&[("main.tf", main)], "extract aws_instance.web.security_groups var.names", "main.tf");
    assert!(converted.contains("type    = list(string)\n"));
}

#[test]
fn a_new_variable_must_keep_its_default() {
    let main = r#"
locals {
  size   = "s"
  folder = "app"
}
module "app" {
  source = "./${local.folder}"
}
"#;
    let files = [("main.tf", main), ("terraform.tfvars", r#"size = "l""#), ("app/main.tf", "")];
    refuses(&files, "extract local.size var.size", "is set already, at terraform.tfvars:1");
    refuses(&files, "extract local.folder var.folder", "before any module is loaded");
}

#[test]
fn a_local_replaces_only_what_means_the_same() {
    let main =
        "locals {\r\n  a = lower(var.x)\r\n  b = [for var in [] : lower(var.x)]\r\n  c = \"-${lower(var.x)}\"\r\n}\r\n";
    let expected = "locals {\r\n  a = local.n\r\n  b = [for var in [] : lower(var.x)]\r\n  c = \"-${local.n}\"\r\n  n = lower(var.x)\r\n}\r\n";
    assert_eq!(after(&[("main.tf", main)], "extract local.a local.n", "main.tf"), expected);
}

#[test]
fn a_local_is_not_worked_out_sooner_or_more_often_than_its_expression_was() {
    let main = r#"
variable "on" {}
resource "aws_vpc" "main" {
  count = var.on ? 1 : 0
}
resource "aws_subnet" "main" {
  count  = var.on ? 1 : 0
  vpc_id = aws_vpc.main[0].id
  tags   = { id = uuid(), index = count.index }
}
data "aws_vpc" "read" {
  id = one(aws_vpc.main[*].id)
}
"#;
    for (address, reason) in [
        ("aws_subnet.main.vpc_id", "may fail"),
        ("aws_subnet.main.tags.id", "its own result"),
        ("aws_subnet.main.tags.index", "reads `count.index`"),
        ("data.aws_vpc.read.id", "no longer wait"),
    ] {
        refuses(&[("main.tf", main)], &format!("extract {address} local.new"), reason);
    }
}

const BUCKET: &str = r#"variable "days" {
  type    = number
  default = 7
}

output "secret" {
  value = sensitive(var.days)
}
"#;

#[test]
fn each_call_keeps_its_own_value() {
    let main = r#"module "logs" {
  source = "./bucket"
}

module "data" {
  source = "./bucket"

  days = 3 * local.weeks
}
"#;
    let tree = Tree::with(&[("main.tf", main), ("bucket/main.tf", BUCKET)]);
    tree.run("expose var.days --module bucket").ends(0, &["1 changed"]);
    let expected = r#"variable "logs_days" {
  type    = number
  default = 7
}

variable "data_days" {
  type    = number
  default = null
}

module "logs" {
  source = "./bucket"

  days = var.logs_days
}

module "data" {
  source = "./bucket"

  days = var.data_days != null ? var.data_days : 3 * local.weeks
}
"#;
    assert_eq!(tree.read("main.tf"), expected);
    tree.run("expose var.days --module bucket").ends(0, &["0 changed"]);
}

#[test]
fn an_exposed_output_is_marked_if_its_value_is() {
    let main = "module \"logs\" {\n  source = \"./bucket\"\n  count  = 2\n}\n";
    let text =
        after(&[("main.tf", main), ("bucket/main.tf", BUCKET)], "expose output.secret --module bucket", "main.tf");
    assert!(
        text.ends_with("output \"secret\" {\n  value     = module.logs[*].secret\n  sensitive = true\n}\n"),
        "{text}"
    );
}

#[test]
fn a_toggle_and_its_removal_leave_only_a_moved_block() {
    let main = r#"variable "on" {
  default = true
}

resource "aws_eip" "edge" {
  domain = "vpc"
}

locals {
  whole = aws_eip.edge
  id    = aws_eip.edge.id
}

output "label" {
  value = "ip-${local.id}"
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("toggle aws_eip.edge var.on").ends(0, &[]);
    for part in [
        "  count = var.on ? 1 : 0\n\n  domain",
        "whole = length(aws_eip.edge) > 0 ? aws_eip.edge[0] : null\n",
        "id    = one(aws_eip.edge[*].id)\n",
        "value = length(aws_eip.edge) > 0 ? \"ip-${local.id}\" : null\n",
    ] {
        assert!(tree.read("main.tf").contains(part), "no {part} in {}", tree.read("main.tf"));
    }
    tree.run("toggle aws_eip.edge --remove").ends(0, &[]);
    let moved = "moved {\n  from = aws_eip.edge[0]\n  to   = aws_eip.edge\n}\n\nlocals";
    assert_eq!(tree.read("main.tf"), main.replace("locals", moved));
}

#[test]
fn a_toggle_destroys_nothing_and_names_what_refuses_null() {
    let main = r#"
variable "on" {}
resource "aws_vpc" "main" {}
resource "aws_subnet" "main" {
  vpc_id = aws_vpc.main.id
}
"#;
    let files = [("main.tf", main), ("prod.tfvars", "on = true"), ("test.tfvars", "on = false")];
    refuses(&files, "toggle aws_vpc.main var.on", "the next apply destroys it");
    refuses(&files, "toggle aws_vpc.main var.typo", "does not declare");
    refuses(&files, "toggle aws_vpc.main aws_subnet.main.ipv6_native", "must be known");
    Tree::with(&files[..2]).run("toggle aws_vpc.main var.on").ends(1, &["switched off: main.tf:5"]);
}

#[test]
fn a_cascade_keeps_the_variable_file_and_what_a_script_sets() {
    let main = r#"variable "size" {}

variable "zone" {}

resource "terraform_data" "cache" {
  input = [var.size, var.zone]
}
"#;
    let script = "terraform apply -var zone=a -var-file=prod.tfvars\n";
    let tree = Tree::with(&[("main.tf", main), ("prod.tfvars", "size = 2\n"), ("deploy.sh", script)]);
    tree.run("remove terraform_data.cache --cascade")
        .ends(0, &["only it used: `var.size`", "`var.zone` is now unused"]);
    assert!(tree.read("main.tf").starts_with("variable \"zone\" {}\n\n# tfmod-removed: terraform_data.cache"));
    assert_eq!(tree.read("prod.tfvars"), "");
}

#[test]
fn a_fixed_count_must_be_the_length_of_its_list() {
    let main = |count: u8| {
        let block = format!(
            "resource \"terraform_data\" \"zone\" {{\n  count = {count}\n  input = local.zones[count.index]\n}}\n"
        );
        format!("locals {{\n  zones = [\"a\", \"b\"]\n}}\n{block}")
    };
    assert!(after(&[("main.tf", &main(2))], "for-each terraform_data.zone", "main.tf").contains("toset(local.zones)"));
    refuses(&[("main.tf", &main(1))], "for-each terraform_data.zone", "not the length of `local.zones`");
}

#[test]
fn a_childs_alias_is_renamed_in_the_keys_of_its_calls() {
    let child = r#"terraform {
  required_providers {
    aws = {
      configuration_aliases = [aws.old, aws.older]
    }
  }
}

resource "aws_eip" "edge" {
  provider = aws.old
}
"#;
    let main = "module \"app\" {\n  source    = \"./app\"\n  providers = { aws.old = aws.old }\n}\n";
    let tree = Tree::with(&[("main.tf", main), ("app/main.tf", child)]);
    tree.run("rename provider.aws.old new --module app").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), main.replace("{ aws.old", "{ aws.new"));
    assert_eq!(tree.read("app/main.tf"), child.replace("aws.old,", "aws.new,").replace("= aws.old", "= aws.new"));
}

#[test]
fn a_check_is_renamed_in_tests() {
    let test = "run \"fails\" {\n  expect_failures = [check.up]\n}\n";
    let files = [("main.tf", "check \"up\" {}\n"), ("main.tftest.hcl", test)];
    assert_eq!(after(&files, "rename check.up healthy", "main.tftest.hcl"), test.replace(".up", ".healthy"));
}

#[test]
fn a_block_with_instances_is_toggled_without_a_move() {
    let main = r#"variable "on" {
  default = true
}

resource "aws_eip" "edge" {
  for_each = toset(["a"])
}

output "id" {
  value = aws_eip.edge["a"].id
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("toggle aws_eip.edge var.on").ends(0, &[]);
    let guarded = main.replace(r#"aws_eip.edge["a"].id"#, r#"var.on ? aws_eip.edge["a"].id : null"#);
    let keys = r#"{ for key, value in toset(["a"]) : key => value if var.on }"#;
    assert_eq!(tree.read("main.tf"), guarded.replace(r#"toset(["a"])"#, keys));
    tree.run("toggle aws_eip.edge --remove").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), guarded);
}

#[test]
fn a_reader_that_would_get_a_new_output_is_reported() {
    let call = |name: &str| format!("module \"{name}\" {{\n  source = \"./{name}\"\n}}\n");
    let main = call("app") + "locals {\n  secret = try(module.app.secret, null)\n}\n";
    let tree = Tree::with(&[("main.tf", &main), ("app/main.tf", &call("bucket")), ("app/bucket/main.tf", BUCKET)]);
    tree.run("expose output.secret --module app/bucket")
        .ends(1, &["may get the new output `secret` of app: main.tf:5"]);
}

#[test]
fn calls_that_feed_each_other_keep_their_constant_keys() {
    let main = r#"locals {
  names = ["web"]
  role  = "web"
}

module "a" {
  source = "acme/a/aws"
  count  = length(local.names)
  peer   = module.b.id
}

module "b" {
  source = "acme/b/aws"
  peer   = module.a[0].id
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("for-each module.a").ends(0, &[]);
    tree.run("extract local.role local.tier").ends(0, &[]);
    assert!(tree.read("main.tf").contains(r#"peer   = module.a["web"].id"#));
}
