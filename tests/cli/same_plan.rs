//! The refactorings refuse what would destroy or replace something, or would leak a secret.

use super::*;

/// Runs a command that must be refused for this reason, and must change nothing.
#[track_caller]
pub fn refuses(files: &[(&str, &str)], command: &str, reason: &str) {
    let tree = Tree::with(files);
    let before = tree.files();
    tree.run(command).ends(1, &[reason]);
    assert_eq!(tree.files(), before);
}

#[test]
fn a_removed_name_is_taken_until_the_removal_is_applied() {
    let main = r#"resource "terraform_data" "old" {}

resource "terraform_data" "next" {}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("remove terraform_data.old").ends(0, &[]);
    let comment = "# tfmod-removed: terraform_data.old (delete this line once that is applied everywhere)";
    assert_eq!(tree.read("main.tf"), main.replace(r#"resource "terraform_data" "old" {}"#, comment));
    tree.run("rename terraform_data.next old").ends(1, &["until its removal is applied", "0 changed"]);
    tree.write("main.tf", tree.read("main.tf").replace(comment, ""));
    tree.run("rename terraform_data.next old").ends(0, &[]);
}

#[test]
fn a_name_that_a_caller_has_retired_is_taken() {
    let root = r#"
module "app" {
  source = "./app"
}
removed {
  from = module.app.terraform_data.disk
}
"#;
    let files = [("main.tf", root), ("app/main.tf", r#"resource "terraform_data" "volume" {}"#)];
    refuses(&files, "rename terraform_data.volume disk --module app", "no longer in use");
}

#[test]
fn a_removal_gets_round_nothing_in_the_modules_below() {
    let call = |name: &str| format!("module \"{name}\" {{\n  source = \"./{name}\"\n}}\n");
    let (outer, inner) = (call("outer"), call("inner"));
    for (setting, reason) in [
        ("lifecycle {\n prevent_destroy = true\n}", "`prevent_destroy` at outer/inner/main.tf:3"),
        ("provisioner \"local-exec\" {\n when = destroy\n}", "destroy provisioner at outer/inner/main.tf:2"),
    ] {
        let resource = format!("resource \"terraform_data\" \"db\" {{\n{setting}\n}}\n");
        let files = [("main.tf", &*outer), ("outer/main.tf", &inner), ("outer/inner/main.tf", &resource)];
        refuses(&files, "remove module.outer", reason);
        Tree::with(&files).run("remove module.outer --keep-resource").ends(0, &[]);
    }
}

const ACCOUNTS: &str = r#"
variable "accounts" {}

resource "terraform_data" "account" {
  count = length(var.accounts)
  input = var.accounts[count.index]
}
"#;

#[test]
fn for_each_leaves_a_module_that_only_its_examples_call() {
    let example = r#"
module "accounts" {
  source   = "../.."
  accounts = ["a"]
}
"#;
    refuses(
        &[("main.tf", ACCOUNTS), ("examples/one/main.tf", example)],
        "for-each terraform_data.account",
        "real callers",
    );
    Tree::with(&[("main.tf", ACCOUNTS), ("live/one/main.tf", example)])
        .run("for-each terraform_data.account")
        .ends(0, &[]);
}

#[test]
fn for_each_takes_no_key_that_may_be_a_secret() {
    let values = r#"accounts = [{ login = "a", pin = "hunter1" }, { login = "a", pin = "hunter2" }]"#;
    refuses(&[("main.tf", ACCOUNTS), ("terraform.tfvars", values)], "for-each terraform_data.account", "--key");
    let tokens = ACCOUNTS.replace("accounts", "api_tokens");
    let files = [("main.tf", &*tokens), ("terraform.tfvars", r#"api_tokens = ["hunter1"]"#)];
    refuses(&files, "for-each terraform_data.account", "may be secrets");
}

#[test]
fn for_each_takes_the_list_and_the_key_from_its_flags() {
    let values = r#"accounts = [{ name = "Ann", login = "an" }, { name = "Ben", login = "be" }]"#;
    let tree = Tree::with(&[("main.tf", ACCOUNTS), ("kept.elsewhere", values)]);
    tree.run("for-each terraform_data.account --var-file kept.elsewhere --key size").ends(1, &["`size` does not tell"]);
    tree.run("for-each terraform_data.account --var-file absent").ends(2, &["cannot read absent"]);
    tree.run("for-each terraform_data.account --var-file kept.elsewhere --key login").ends(0, &[]);
    assert!(tree.read("main.tf").contains(r#"to   = terraform_data.account["be"]"#));
}

#[test]
fn for_each_refuses_a_sensitive_condition() {
    let main = r#"
variable "key" {
  sensitive = true
}
locals {
  is_on = var.key != null
}
resource "terraform_data" "a" {
  count = local.is_on ? length(["x"]) : 0
}
"#;
    refuses(&[("main.tf", main)], "for-each terraform_data.a", "`local.is_on` is sensitive");
}

#[test]
fn a_move_keeps_the_time_at_which_a_data_source_is_read() {
    let main = r#"
resource "aws_s3_object" "settings" {}

data "aws_s3_object" "current" {
  key = aws_s3_object.settings.key
}

data "aws_iam_policy_document" "reader" {
  policy_id = aws_s3_object.settings.key
}
"#;
    for moved in ["data.aws_s3_object.current", "aws_s3_object.settings"] {
        refuses(&[("main.tf", main)], &format!("move {moved} --to part"), "would be read before that");
    }
    Tree::with(&[("main.tf", main)])
        .run("move aws_s3_object.settings data.aws_s3_object.current --to part")
        .ends(0, &[]);
}

#[test]
fn a_move_makes_no_data_source_wait_for_more() {
    let main = r#"
resource "terraform_data" "base" {}

resource "terraform_data" "network" {
  input = terraform_data.base.id
}

data "terraform_remote_state" "images" {
  depends_on = [terraform_data.network]
}
"#;
    for moved in ["terraform_data.network", "data.terraform_remote_state.images"] {
        refuses(&[("main.tf", main)], &format!("move {moved} --to part"), "would wait for `terraform_data.base` too");
    }
}

#[test]
fn every_form_of_depends_on_survives_a_move() {
    let main = r#"
resource "terraform_data" "gateway" {
  count = 2
}
resource "terraform_data" "subnet" {}

resource "terraform_data" "route" {
  depends_on = [terraform_data.gateway[1], "terraform_data.subnet"]
}
resource "terraform_data" "check" {
  depends_on = ["terraform_data.route"]
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("move terraform_data.route --to part").ends(0, &[]);
    assert!(tree.read("part/main.tf").contains("depends_on = [var.gateway, var.subnet]"));
    assert!(tree.read("main.tf").contains("depends_on = [module.part]"));
}

#[test]
fn what_cannot_cross_into_a_module_is_not_moved() {
    let main = r#"
locals {
  library = "./modules"
}
module "app" {
  source = "${local.library}/app"
}
action "local_command" "notify" {}

resource "terraform_data" "release" {
  lifecycle {
    action_trigger {
      actions = [action.local_command.notify]
    }
  }
}
resource "random_id" "site" {
  provider = random.zone["north"]
}
"#;
    for (moved, reason) in [
        ("module.app", "is computed"),
        ("local.library", "before any module is loaded"),
        ("terraform_data.release", "`action_trigger`"),
        ("action.local_command.notify", "`action_trigger`"),
        ("random_id.site", "instances of a provider"),
    ] {
        refuses(&[("main.tf", main)], &format!("move {moved} --to part"), reason);
    }
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("move terraform_data.release action.local_command.notify --to part").ends(0, &[]);
    assert!(tree.read("part/versions.tf").contains("hashicorp/local"));
}

#[test]
fn ephemeral_resources_and_actions_are_renamed_with_their_uses() {
    let main = r#"
ephemeral "random_password" "first" {}

action "local_command" "first" {
  config {
    stdin = ephemeral.random_password.first.result
  }
}
resource "terraform_data" "a" {
  lifecycle {
    action_trigger {
      actions = [action.local_command.first]
    }
  }
}
"#;
    let tree = Tree::with(&[("main.tf", main)]);
    tree.run("rename ephemeral.random_password.first second").ends(0, &[]);
    tree.run("rename action.local_command.first second").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), main.replace("first", "second"));
}

#[test]
fn a_computed_key_on_a_single_call_picks_an_output() {
    let root = r#"
module "pools" {
  source = "./pools"
}
output "live" {
  value = module.pools[var.colour].size
}
"#;
    let tree = Tree::with(&[("main.tf", root), ("pools/main.tf", "output \"size\" {\n  value = 1\n}\n")]);
    tree.run("rename output.size count --module pools").ends(1, &["main.tf:6"]);
    assert_eq!(tree.read("main.tf"), root);
}
