//! `get` and `set`.

use super::*;

const MODULE: &str = r#"locals {
  pools = {
    web   = { nodes = 2 } # doubled in winter
    "a.b" = { nodes = 1 }
  }
  zones = ["a", "b"]
}

resource "aws_instance" "web" {
  tags = merge(local.common, { Name = "web" })
}

resource "aws_vpc" "main" {
  tags = local.common
}

resource "aws_route" "out" {}

resource "aws_security_group" "web" {
  ingress {
    from_port = 80
  }

  dynamic "ingress" {
    for_each = [443]
    content {
      from_port = ingress.value
    }
  }
}
"#;

/// The lines that a `set` adds to `MODULE`.
#[track_caller]
fn added(address: &str, value: &str) -> Vec<String> {
    let ran = Tree::with(&[("main.tf", MODULE)]).run_with(&["set", "--dry-run", address, value]).ends(0, &[]);
    let lines = ran.stdout.lines().skip(2).filter_map(|line| line.strip_prefix('+'));
    lines.map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

#[test]
fn get_prints_one_value_alone_and_several_with_their_places() {
    let tree = Tree::with(&[("main.tf", MODULE), ("prod.tfvars", "size = 3\n")]);
    for (address, printed) in [
        ("local.pools.web.nodes", "2\n"),
        ("local.pools[\"a.b\"]", "{ nodes = 1 }\n"),
        ("local.zones[1]", "\"b\"\n"),
        ("aws_instance.web.tags.Name", "\"web\"\n"),
        ("aws_security_group.web.ingress[1].from_port", "ingress.value\n"),
        ("aws_route.out", "resource \"aws_route\" \"out\" {}\n"),
        ("size", "3\n"),
        (
            "local.pools.*.nodes",
            "main.tf:3:23: local.pools.web.nodes = 2\nmain.tf:4:23: local.pools[\"a.b\"].nodes = 1\n",
        ),
    ] {
        assert_eq!(tree.run(&format!("get {address}")).ends(0, &[]).stdout, printed);
    }
    assert_eq!(tree.run("get local.pools.wbe").ends(1, &["did you mean `local.pools.web`"]).stdout, "");
    tree.run("get local..a").ends(2, &["is not an address"]);
}

#[test]
fn set_changes_the_value_alone() {
    assert_eq!(added("local.pools.web.nodes", "-4"), ["web   = { nodes = -4 } # doubled in winter"]);
    assert_eq!(added("local.zones[0]", "\"c\""), ["zones = [\"c\", \"b\"]"]);
    assert_eq!(added("aws_security_group.web.ingress.from_port", "22"), ["from_port = 22", "from_port = 22"]);
    assert_eq!(added("local.pools.web.nodes", "2"), [""; 0]);
}

#[test]
fn set_adds_what_is_missing_where_it_belongs() {
    assert_eq!(added("local.pools.web.spot", "true"), ["web   = { nodes = 2, spot = true } # doubled in winter"]);
    assert_eq!(
        added("aws_*.*.tags.Team", "\"x\""),
        [
            "tags = merge(local.common, { Name = \"web\", Team = \"x\" })",
            "tags = merge(local.common, { Team = \"x\" })",
            "tags = {",
            "Team = \"x\"",
            "}",
        ]
    );
    assert_eq!(
        added("aws_instance.web.root_block_device.encrypted", "true"),
        ["root_block_device {", "encrypted = true", "}"]
    );
    assert_eq!(added("aws_vpc.main.lifecycle.prevent_destroy", "true"), ["lifecycle {", "prevent_destroy = true", "}"]);
    assert_eq!(
        added("aws_instance.web.user_data", "<<A\n  a\nA"),
        ["tags      = merge(local.common, { Name = \"web\" })", "user_data = <<A", "a", "A"]
    );
}

#[test]
fn set_refuses_what_would_not_mean_what_it_says() {
    let tree = Tree::with(&[("main.tf", MODULE)]);
    tree.run("set aws_instance.web.instance_type t3.micro").ends(1, &["`t3.micro` is not declared", "double quotes"]);
    tree.run("set local.zones[0] eu-west-1").ends(1, &["refers to nothing"]);
    tree.run("set aws_instance.web.monitorng true").ends(1, &["did you mean `monitoring`"]);
    tree.run("set aws_instance.web 1").ends(1, &["is a block"]);
    tree.run("set aws_instance.wbe.ami 1").ends(2, &["did you mean `aws_instance.web`"]);
    tree.run("set local.zone 1").ends(2, &["did you mean `local.zones`"]);
    tree.run("set local.pools.db.nodes 1").ends(2, &["nothing is at"]);
    tree.run_with(&["set", "local.zones", "1\nb = 2"]).ends(2, &["not one expression"]);
    assert_eq!(tree.read("main.tf"), MODULE);
}

#[test]
fn a_block_and_its_overrides_are_set_as_one() {
    let (base, over) = ("module \"m\" {\n  a = 1\n}\n", "module \"m\" {\n  a = 2\n  b = 2\n}\n");
    let tree = Tree::with(&[("main.tf", base), ("a_override.tf", over)]);
    for name in ["a", "b", "c"] {
        tree.run(&format!("set module.m.{name} 3")).ends(0, &[]);
    }
    assert_eq!(tree.read("main.tf"), "module \"m\" {\n  a = 3\n  c = 3\n}\n");
    assert_eq!(tree.read("a_override.tf"), "module \"m\" {\n  a = 3\n  b = 3\n}\n");
}

#[test]
fn the_comments_of_a_replaced_value_stay() {
    let tree = Tree::with(&[("a.tfvars", "zones = [\r\n  \"a\", # the cheapest\r\n]\r\n")]);
    tree.run("set zones []").ends(0, &[]);
    assert_eq!(tree.read("a.tfvars"), "# the cheapest\r\nzones = []\r\n");
}

#[test]
fn other_hcl_is_addressed_by_its_names_and_labels() {
    let tree = Tree::with(&[
        ("web.nomad", "job \"web\" {\n  group \"a\" {\n    count = 1\n  }\n\n  group \"b\" {}\n}\n"),
        ("live/terragrunt.hcl", "inputs = {\n  size = 1\n}\n"),
    ]);
    tree.run("set job.web.group.*.count 2 web.nomad").ends(0, &["2 fixes"]);
    assert_eq!(tree.read("web.nomad").matches("    count = 2\n").count(), 2);
    tree.run("set inputs.size local.size").ends(0, &[]);
    assert_eq!(tree.read("live/terragrunt.hcl"), "inputs = {\n  size = local.size\n}\n");
}

#[test]
fn set_writes_nothing_that_terraform_refuses() {
    let text = "module \"a\" {\n  source = \"./a\"\n}\nresource \"terraform_data\" \"b\" {\n  for_each = {}\n}\n";
    let tree = Tree::with(&[("main.tf", text), ("a/main.tf", "variable \"size\" {}\n")]);
    tree.run("set module.a.version \"1.0.0\"").ends(1, &["takes no `version`"]);
    tree.run("set module.a.sise 1").ends(1, &["takes no `sise`"]);
    tree.run("set module.a.size each.key").ends(1, &["has no `each`"]);
    tree.run("set terraform_data.b.count 1").ends(1, &["add or remove `count`"]);
    assert_eq!(tree.read("main.tf"), text);
    tree.run("set module.*.size 1").ends(0, &["1 changed"]);
}

#[test]
fn set_is_not_done_where_a_later_argument_of_merge_may_win() {
    let main = r#"
variable "tags" {
  default = {}
}
locals {
  tags = merge({ Team = 1 }, var.tags)
}
"#;
    Tree::with(&[("main.tf", main)]).run("set local.tags.Team 2").ends(0, &["would win if it had the same key"]);
    let tree = Tree::with(&[("main.tf", main), ("prod.tfvars", "tags = { Team = 3 }\n")]);
    tree.run("set local.tags.Team 2").ends(1, &["`var.tags` is merged in after it"]);
}

#[test]
fn set_changes_an_alias_only_where_the_address_names_it() {
    let main = r#"
provider "google" {
  region = "one"
}
provider "google" {
  alias  = "backup"
  region = "two"
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run(r#"set provider.google.region "new""#).ends(0, &[]);
    assert_eq!(tree.read("main.tf"), main.replace("one", "new"));
    tree.run(r#"set provider.google.backup.region "far""#).ends(0, &[]);
    assert_eq!(tree.read("main.tf"), main.replace("one", "new").replace("two", "far"));
    tree.run(r#"set provider.goo*.region "all""#).ends(0, &["2 fixes"]);
}

#[test]
fn set_knows_the_arguments_of_the_language_and_of_the_allowed_provider() {
    let main = r#"
terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}
output "id" {
  value = 1
}
resource "aws_sns_topic" "news" {}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("set output.id.sensitve true").ends(1, &["did you mean `sensitive`"]);
    tree.run(r#"set terraform.require_version "1.5""#).ends(1, &["did you mean `required_version`"]);
    tree.run(r#"set aws_sns_topic.news.region "far""#).ends(1, &["takes no `region`"]);
    assert_eq!(tree.read("main.tf"), main);
}

#[test]
fn set_writes_no_cycle_no_default_of_another_type_and_no_unmarked_secret() {
    let main = r#"
terraform {
  backend "local" {}
}
variable "size" {
  type    = number
  default = 1
}
variable "token" {
  sensitive = true
}
locals {
  first  = 1
  second = local.first
}
output "shown" {
  value = 1
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("set local.first local.second").ends(1, &["would then depend on itself"]);
    tree.run(r#"set var.size.default "big""#).ends(1, &["does not fit the type"]);
    tree.run(r#"set var.size.type "string""#).ends(1, &["a type has no quotes"]);
    tree.run("set output.shown.value var.token").ends(1, &["sensitive = true"]);
    assert_eq!(tree.read("main.tf"), main);
    tree.run("set var.size.default 2").ends(0, &[]);
}

#[test]
fn a_new_argument_goes_before_a_closing_depends_on() {
    let before = r#"resource "aws_sqs_queue" "jobs" {
  name = "jobs"

  depends_on = [aws_kms_key.main]
}
"#;
    let tree = Tree::with(&[("main.tf", before)]);
    assert_eq!(tree.run("set aws_sqs_queue.jobs.tags {}").code, 0);
    assert_eq!(tree.read("main.tf"), before.replace("\"jobs\"\n", "\"jobs\"\n  tags = {}\n"));
}
