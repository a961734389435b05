//! `upgrade-module`, with releases in a git repository.

use super::*;

/// A repository whose tags are `v1.0.0`, `v2.0.0` and so on.
pub(super) struct Package(pub Tree);

impl Package {
    pub fn of(releases: &[&[(&str, &str)]]) -> Self {
        let package = Self(Tree::with(&[]).in_git());
        for (position, files) in releases.iter().enumerate() {
            package.0.git("", &["rm", "-rq", "--ignore-unmatch", "."], "");
            files.iter().for_each(|(name, text)| package.0.write(name, text));
            package.release(&format!("v{}.0.0", position + 1));
        }
        package
    }

    /// Each release is one `main.tf`.
    pub fn from_to(old: &str, new: &str) -> Self {
        Self::of(&[&[("main.tf", old)], &[("main.tf", new)]])
    }

    pub fn release(&self, tag: &str) {
        self.0.git("", &["add", "--all"], "");
        let author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        self.0.git("", &[&author[..], &["commit", "--quiet", "--allow-empty", "-m", tag]].concat(), "");
        self.0.git("", &["tag", tag], "");
    }

    pub fn source(&self) -> String {
        format!("git::file://{}", self.0.path().display())
    }

    /// `PACKAGE` in the files stands for its address.
    pub fn caller(&self, files: &[(&str, &str)]) -> Tree {
        let tree = Tree::with(&[]).in_git();
        files.iter().for_each(|(name, text)| tree.write(name, text.replace("PACKAGE", &self.source())));
        tree
    }

    pub fn upgrade(&self, caller: &Tree, arguments: &str) -> Ran {
        caller.run(&format!("upgrade-module {} {arguments}", self.source()))
    }

    /// Moves one call with these lines to `v2.0.0`. Gives its text and the messages of the manual steps.
    pub fn upgrade_call(&self, lines: &str) -> (String, String) {
        let caller =
            self.caller(&[("main.tf", &format!("module \"app\" {{\n  source = \"PACKAGE?ref=v1.0.0\"\n{lines}"))]);
        let steps = steps_of(&self.upgrade(&caller, "v2.0.0 --format json"));
        (caller.read("main.tf").replace(&self.source(), "PACKAGE"), steps)
    }
}

/// The messages of the manual steps, one on each line. It checks that the exit code goes with them.
#[track_caller]
pub(super) fn steps_of(ran: &Ran) -> String {
    let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr));
    let steps = report["findings"].as_array().unwrap().iter().filter(|finding| finding["attention"] == "step");
    let messages: String = steps.map(|step| format!("{}\n", step["message"].as_str().unwrap())).collect();
    assert_eq!(ran.code, i32::from(!messages.is_empty()), "{}{}", ran.stdout, ran.stderr);
    messages
}

#[track_caller]
pub(super) fn assert_holds(text: &str, parts: &[&str]) {
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(squeezed.contains(part), "no `{part}` in:\n{text}");
    }
}

pub(super) const BUCKET_1: &str = r#"
variable "title" {
  description = "Name of the bucket"
  type        = string
}
variable "tier" {
  type    = string
  default = "cold"
}
resource "terraform_data" "bucket" {
  input = { name = var.title, tier = var.tier }
}
output "bucket_id" {
  value = terraform_data.bucket.id
}
"#;

pub(super) const BUCKET_2: &str = r#"
variable "name" {
  description = "What the bucket is called"
  type        = string
}
variable "tier" {
  type    = string
  default = "warm"
}
resource "terraform_data" "this" {
  input = { name = var.name, tier = var.tier }
}
output "id" {
  value = terraform_data.this.id
}
"#;

#[test]
fn a_call_keeps_its_plan() {
    let package = Package::from_to(BUCKET_1, BUCKET_2);
    let before = r#"terraform {
  required_version = ">= 1.1"
}

module "logs" {
  source = "PACKAGE?ref=v1.0.0"

  title = "logs" # Kept for a year.
}

module "copy" {
  source = "PACKAGE?ref=v1.0.0"

  title = "copy-of-${module.logs.bucket_id}"
  tier  = "hot"
}

import {
  to = module.logs.terraform_data.bucket
  id = "logs"
}
"#;
    let after = r#"terraform {
  required_version = ">= 1.3"
}

module "logs" {
  source = "PACKAGE?ref=v2.0.0"

  name = "logs" # Kept for a year.
  tier = "cold"
}

moved {
  from = module.logs.terraform_data.bucket
  to   = module.logs.terraform_data.this
}

module "copy" {
  source = "PACKAGE?ref=v2.0.0"

  name = "copy-of-${module.logs.id}"
  tier = "hot"
}

moved {
  from = module.copy.terraform_data.bucket
  to   = module.copy.terraform_data.this
}

import {
  to = module.logs.terraform_data.this
  id = "logs"
}
"#;
    for newline in ["\n", "\r\n"] {
        let caller = package.caller(&[("main.tf", &before.replace('\n', newline))]);
        for arguments in ["v2.0.0", "v2.0.0", "v2.0.0 --from 1.0.0"] {
            package.upgrade(&caller, arguments).ends(0, &[]);
            assert_eq!(caller.read("main.tf"), after.replace("PACKAGE", &package.source()).replace('\n', newline));
        }
    }
}

#[test]
fn each_instance_of_a_call_gets_its_moved_block_or_a_step() {
    let package = Package::from_to(BUCKET_1, BUCKET_2);
    let (text, steps) = package.upgrade_call(
        r#"  for_each = toset(["a", "b"])
  title    = each.key
}
output "ids" {
  value = [for bucket in module.app : bucket.bucket_id]
}
"#,
    );
    assert_eq!(steps, "");
    assert_holds(&text, &[r#"from = module.app["b"].terraform_data.bucket"#, "bucket.id]"]);

    let (_, steps) = package.upgrade_call("  for_each = var.names\n  title = each.key\n}\nvariable \"names\" {}\n");
    assert_holds(&steps, &["`terraform_data.bucket` in `module.app` is now `terraform_data.this`"]);
}

#[test]
fn a_step_stays_open_in_later_runs() {
    let package = Package::from_to(BUCKET_1, &BUCKET_1.replace("tier = var.tier", "tier = var.tier, locked = true"));
    let caller =
        package.caller(&[("main.tf", "module \"a\" {\n  source = \"PACKAGE?ref=v1.0.0\"\n  title  = \"a\"\n}\n")]);
    for _ in 0..2 {
        let steps = steps_of(&package.upgrade(&caller, "v2.0.0 --format json"));
        assert_holds(&steps, &["`terraform_data.bucket` in `module.a`", "`input.locked` from `null` to `true`"]);
    }
    assert_eq!(caller.read("main.tf").matches("tfmod-todo").count(), 1);
}

#[test]
fn a_change_that_the_inputs_switch_off_is_left_out() {
    let module = |port| {
        format!(
            r#"
variable "public" {{ default = false }}
resource "terraform_data" "rule" {{
  count = var.public ? 1 : 0
  input = {port}
}}
"#
        )
    };
    let package = Package::from_to(&module(80), &module(443));
    assert_eq!(package.upgrade_call("}\n").1, "");
    assert_holds(&package.upgrade_call("  public = true\n}\n").1, &["`input` from `80` to `443`"]);
    assert_holds(
        &package.upgrade_call("  public = var.public\n}\nvariable \"public\" { default = false }\n").1,
        &["`input`"],
    );
}

#[test]
fn what_only_looks_like_a_rename_is_none() {
    let module = |name: &str, kind: &str, value: &str| {
        format!(
            r#"
variable "{name}" {{
  description = "The same words"
  type        = {kind}
  default     = null
}}
resource "terraform_data" "this" {{
  input = {value}
}}
"#
        )
    };
    for (kind, given, (old, old_use), (new, new_use)) in [
        ("number", "5", ("wait_minutes", "var.wait_minutes * 60"), ("wait_seconds", "var.wait_seconds")),
        ("number", "5", ("wait", "var.wait * 60"), ("pause", "var.pause")),
        ("bool", "true", ("private", "!var.private"), ("public", "var.public")),
        ("bool", "true", ("private", r#"var.private ? "in" : "out""#), ("public", r#"var.public ? "out" : "in""#)),
    ] {
        let package = Package::from_to(&module(old, kind, old_use), &module(new, kind, new_use));
        let (text, steps) = package.upgrade_call(&format!("  {old} = {given}\n}}\n"));
        assert_holds(&steps, &[&format!("sets `{old}`")]);
        assert_holds(&text, &[&format!("{old} = {given}")]);
    }
}

#[test]
fn an_input_is_not_given_to_something_that_only_makes_the_plans_look_alike() {
    let module = |flag: &str, extra: &str| {
        format!(
            r#"
variable "{flag}" {{ default = false }}
resource "terraform_data" "policy" {{
  input = concat([{{ who = "team", may = "read" }}], var.{flag} ? [{extra}] : [])
}}
"#
        )
    };
    let package = Package::from_to(
        &module("trust_itself", r#"{ who = "self", may = "read" }"#),
        &module("open_up", r#"{ who = "anyone", may = "read" }"#),
    );
    let (text, steps) = package.upgrade_call("  trust_itself = true\n}\n");
    assert_holds(&steps, &["sets `trust_itself`"]);
    assert!(!text.contains("open_up"), "{text}");
}

const POOLS_1: &str = r#"
variable "pools" { type = any }
variable "zone" { type = any }
module "pool" {
  source   = "./pool"
  for_each = var.pools
  size     = try(each.value.machine_size, "small")
  watched  = try(each.value.watched, true)
  zones    = [var.zone]
}
"#;
const POOLS_2: &str = r#"
variable "pools" {
  type = map(object({ size = optional(string, "small"), watched = optional(bool, false) }))
}
variable "zone" { type = list(string) }
module "pool" {
  source   = "./pool"
  for_each = var.pools
  size     = each.value.size
  watched  = each.value.watched
  zones    = var.zone
}
"#;
const POOL: &str = r#"
variable "size" {}
variable "watched" {}
variable "zones" {}
resource "acme_pool" "this" {
  input = { size = var.size, watched = var.watched, zones = var.zones }
}
"#;

#[test]
fn keys_defaults_and_shapes_inside_an_input_follow() {
    let package = Package::of(&[
        &[("main.tf", POOLS_1), ("pool/main.tf", POOL)],
        &[("main.tf", POOLS_2), ("pool/main.tf", POOL)],
    ]);
    let (text, steps) = package.upgrade_call(
        r#"  zone = "north"
  pools = {
    web = {
      machine_size = "large"
    }
  }
}
"#,
    );
    assert_eq!(steps, "");
    assert_holds(&text, &[r#"zone = ["north"]"#, r#"web = { size = "large" watched = true }"#]);

    // What is not written in the call cannot be edited there.
    let (_, steps) = package.upgrade_call(
        "  zone = \"north\"\n  pools = local.pools\n}\nlocals {\n  pools = { web = { machine_size = \"large\" } }\n}\n",
    );
    assert_holds(&steps, &["sets `pools.web.machine_size`", "drops it in silence"]);
    let (_, steps) = package.upgrade_call("  zone = \"north\"\n  pools = var.pools\n}\nvariable \"pools\" {}\n");
    assert_holds(&steps, &["`pools` of `module.app` has another type"]);
}

#[test]
fn changes_that_no_variable_shows_are_steps() {
    let user = |value: &str| format!("resource \"terraform_data\" \"user\" {{\n  input = {value}\n}}\n");
    let two = "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" { input = 1 }\n";
    let variable =
        |settings: &str| format!("variable \"v\" {{\n  default = \"x\"\n  {settings}\n}}\n{}", user("var.v"));
    let remote = |version| format!("module \"key\" {{\n  source = \"acme/key/aws\"\n  version = \"{version}\"\n}}\n");
    let provider = |region| format!("provider \"aws\" {{\n  region = \"{region}\"\n}}\n");
    let output = |value| format!("output \"port\" {{\n  value = {value}\n}}\n");
    let refusing = "validation {\n condition = var.v != \"y\"\n error_message = \"No.\"\n}";
    for (old, new, call, expected) in [
        (
            two.to_owned() + &user("terraform_data.a.id"),
            two.to_owned() + &user("terraform_data.b.id"),
            "}",
            "`terraform_data.user`",
        ),
        (variable(""), variable("nullable = false"), "v = null\n}", "`input` from `null` to `\"x\"`"),
        (variable(""), variable(refusing), "v = \"y\"\n}", "`validation` of `v` refuses"),
        (variable("type = list(string)"), variable("type = set(string)"), "v = [\"b\", \"a\"]\n}", "`input`"),
        (user("1"), user("\"1\""), "}", "`input`"),
        (user("<<-A\none\nA"), user("<<-A\ntwo\nA"), "}", "`input`"),
        (user("1"), user("1") + "resource \"terraform_data\" \"extra\" {}\n", "}", "adds resources"),
        (
            user("1") + two,
            user("1"),
            "}",
            "would destroy objects of `module.app`: `terraform_data.a`, `terraform_data.b`",
        ),
        (remote("1.0.0"), remote("2.0.0"), "}", "`module.key`"),
        (
            two.to_owned() + &user("try(terraform_data.a.output.key, 1)"),
            two.to_owned() + &user("try(terraform_data.a.output.key, 2)"),
            "}",
            "`terraform_data.user`",
        ),
        (
            two.to_owned() + &user("coalesce(terraform_data.a.output, 1)"),
            two.to_owned() + &user("coalesce(terraform_data.a.output, 2)"),
            "}",
            "`terraform_data.user`",
        ),
        (variable(""), variable(refusing), "v = var.v\n}\nvariable \"v\" {}", "may refuse"),
        (user("1\n lifecycle { ignore_changes = [input] }"), user("1"), "}", "no longer ignored"),
        (
            user("1"),
            user("1\n lifecycle {\n precondition {\n condition = false\n error_message = \"No.\"\n}\n}"),
            "}",
            "`precondition`",
        ),
        (user("[1]"), user("tolist([1])"), "}", "its type"),
        (user("1"), user("1") + &output(1), "}\nlocals {\n  all = jsonencode(module.app)\n}", "`port`"),
        (user("1"), user("1") + &output(1), "}\nlocals {\n  port = try(module.app.port, 0)\n}", "no longer fails"),
        (provider("north"), provider("south"), "}", "`region`"),
        (output(80), output(443), "}\nlocals {\n  port = module.app.port\n}", "`port` from `80` to `443`"),
        (
            output(80),
            user("null").replace("resource", "data"),
            "}\nlocals {\n  port = module.app.port\n}",
            "`port` of `module.app` is gone",
        ),
    ] {
        assert_holds(&Package::from_to(&old, &new).upgrade_call(&format!("{call}\n")).1, &[expected]);
    }
}

#[test]
fn a_changed_template_is_a_step() {
    for path in ["${path.module}/start.sh", "start.sh"] {
        let module = format!("resource \"terraform_data\" \"vm\" {{\n  input = templatefile(\"{path}\", {{}})\n}}\n");
        let release = |script, notes| [("main.tf", &*module), ("start.sh", script), ("README.md", notes)];
        let package = Package::of(&[&release("one", "a"), &release("two", "a")]);
        assert_holds(&package.upgrade_call("}\n").1, &["`terraform_data.vm`"]);
        assert_eq!(Package::of(&[&release("one", "a"), &release("one", "b")]).upgrade_call("}\n").1, "");
    }
}

#[test]
fn no_value_of_a_caller_reaches_a_report() {
    let module =
        |value| format!("variable \"password\" {{}}\nresource \"terraform_data\" \"db\" {{\n  input = {value}\n}}\n");
    let (_, steps) =
        Package::from_to(&module("var.password"), &module("null")).upgrade_call("  password = \"hunter2\"\n}\n");
    assert!(steps.contains("`input`") && !steps.contains("hunter2"), "{steps}");
}

#[test]
fn an_input_in_an_override_file_is_renamed_there() {
    let package = Package::from_to(BUCKET_1, &BUCKET_1.replace("title", "name"));
    let caller = package.caller(&[
        ("main.tf", "module \"a\" {\n  source = \"PACKAGE?ref=v1.0.0\"\n  title  = \"a\"\n}\n"),
        ("override.tf", "module \"a\" {\n  title = \"b\"\n}\n"),
    ]);
    package.upgrade(&caller, "v2.0.0").ends(0, &[]);
    assert_holds(&caller.read("main.tf"), &["name = \"a\""]);
    assert_eq!(caller.read("override.tf"), "module \"a\" {\n  name = \"b\"\n}\n");
}

#[test]
fn calls_that_share_a_version_with_one_that_must_stay_stay_too() {
    let package = Package::of(&[&[("a/main.tf", BUCKET_1), ("b/main.tf", BUCKET_1)], &[("a/main.tf", BUCKET_1)]]);
    let call = |name| {
        format!("module \"{name}\" {{\n  source = \"PACKAGE//{name}?ref=${{local.tag}}\"\n  title  = \"x\"\n}}\n")
    };
    let caller =
        package.caller(&[("main.tf", &format!("locals {{\n  tag = \"v1.0.0\"\n}}\n{}{}", call("a"), call("b")))]);
    let before = caller.read("main.tf");
    assert_holds(&steps_of(&package.upgrade(&caller, "v2.0.0 --format json")), &["`b` is gone", "shares its version"]);
    assert_eq!(caller.read("main.tf"), before);
}

#[test]
fn a_pinned_commit_gets_the_commit_of_the_release_and_never_an_earlier_one() {
    let package = Package::of(&[&[("main.tf", BUCKET_1)], &[("main.tf", BUCKET_1)], &[("main.tf", BUCKET_1)]]);
    let commit = |tag: &str| package.0.read(&format!(".git/refs/tags/{tag}")).trim().to_owned();
    let call = |name, tag| {
        format!("module \"{name}\" {{\n  source = \"PACKAGE?ref={}\" # tag {tag}\n  title  = \"x\"\n}}\n", commit(tag))
    };
    let caller = package.caller(&[("main.tf", &(call("a", "v1.0.0") + &call("b", "v3.0.0")))]);
    package.upgrade(&caller, "2.0.0").ends(0, &[]);
    assert_eq!(
        caller.read("main.tf"),
        (call("a", "v2.0.0") + &call("b", "v3.0.0")).replace("PACKAGE", &package.source())
    );
}

#[test]
fn units_follow_in_their_own_files_and_in_those_that_they_include() {
    let package = Package::from_to(BUCKET_1, &BUCKET_2.replace("\"this\"", "\"bucket\"").replace(".this", ".bucket"));
    let include = "include {\n  path = \"../shared.hcl\"\n}\n";
    let caller = package.caller(&[
        ("shared.hcl", "terraform {\n  source = \"PACKAGE?ref=v1.0.0\"\n}\n\ninputs = {\n  title = \"shared\"\n}\n"),
        ("plain/terragrunt.hcl", include),
        ("hot/terragrunt.hcl", &format!("{include}\ninputs = {{\n  tier = \"hot\"\n}}\n")),
        ("own/terragrunt.hcl", &format!("{include}\ninputs = merge({{}}, {{\n  title = \"own\"\n}})\n")),
        (
            "user/terragrunt.hcl",
            "dependency \"b\" {\n  config_path = \"../own\"\n}\ninputs = {\n  id = dependency.b.outputs.bucket_id\n}\n",
        ),
    ]);
    assert_eq!(steps_of(&package.upgrade(&caller, "v2.0.0 --format json")), "");
    assert_holds(&caller.read("shared.hcl"), &["ref=v2.0.0", "name = \"shared\""]);
    assert_eq!(caller.read("plain/terragrunt.hcl"), format!("{include}\ninputs = {{\n  tier = \"cold\"\n}}\n"));
    assert_holds(&caller.read("hot/terragrunt.hcl"), &["{ tier = \"hot\" }"]);
    assert_holds(&caller.read("own/terragrunt.hcl"), &["{ name = \"own\" tier = \"cold\" })"]);
    assert_holds(&caller.read("user/terragrunt.hcl"), &["outputs.id"]);
}

#[test]
fn a_unit_gets_steps_for_moves_and_for_inputs_that_it_may_set() {
    let unit = |inputs: &str| format!("terraform {{\n  source = \"PACKAGE?ref=v1.0.0\"\n}}\ninputs = {inputs}\n");
    let package = Package::from_to(BUCKET_1, BUCKET_2);
    let caller = package.caller(&[("terragrunt.hcl", &unit("{ title = \"a\" }"))]);
    package
        .upgrade(&caller, "v2.0.0 --format json")
        .prints(&["state mv terraform_data.bucket terraform_data.this"])
        .ends(1, &[]);

    let package = Package::from_to(BUCKET_1, &BUCKET_1.replace("cold", "warm"));
    let caller =
        package.caller(&[("terragrunt.hcl", &unit("merge(yamldecode(file(\"site.yaml\")), { title = \"a\" })"))]);
    assert_holds(&steps_of(&package.upgrade(&caller, "v2.0.0 --format json")), &["the default of `tier` changes"]);
    assert!(!caller.read("terragrunt.hcl").contains("cold"));
}

#[test]
fn a_shipped_codemod_reaches_only_the_inputs_of_its_own_calls() {
    let upgrade_with = |rules: &str| {
        let codemod = format!("format = 1\n{rules}\n");
        let new = [
            (
                "main.tf",
                &*BUCKET_1.replace("var.title", "lower(var.label)").replace("title", "label").replace("Name of", "For"),
            ),
            (".tfmod/next/codemod.hcl", &codemod),
        ];
        let package = Package::of(&[&[("main.tf", BUCKET_1)], &new]);
        package.upgrade_call("  title = \"a\"\n}\nresource \"acme_thing\" \"own\" {\n  title = \"mine\"\n}\n")
    };
    let (text, steps) =
        upgrade_with("module {\n  rename \"title\" {\n    to = \"label\"\n    wrap = upper(old)\n  }\n}");
    assert_eq!(steps, "");
    assert_holds(&text, &["label = \"A\"", "title = \"mine\""]);

    for rules in [
        "resource \"acme_thing\" {\n  remove \"title\" {}\n}",
        "module {\n  set \"source\" { value = \"git::https://elsewhere.example/x.git\" }\n}",
        "module {\n  set \"count\" { value = 0 }\n}",
        "module {\n  remove_block {}\n}",
        "module {\n  new_folder = \"../other\"\n}",
        "module {\n  needs_data = { external = \"run\" }\n  set \"label\" { value = data.external.run.id }\n}",
    ] {
        let (text, steps) = upgrade_with(rules);
        assert_holds(&steps, &["codemod"]);
        assert_holds(&text, &["source = \"PACKAGE?ref=v2.0.0\"", "title = \"mine\""]);
        assert!(!text.contains("count =") && !text.contains("data \""), "{text}");
    }
}

#[test]
fn a_release_that_cannot_be_had_changes_nothing() {
    let package = Package::from_to(BUCKET_1, BUCKET_2);
    let caller =
        package.caller(&[("main.tf", "module \"a\" {\n  source = \"PACKAGE?ref=v0.5.0\"\n  title  = \"a\"\n}\n")]);
    let before = caller.files();
    package.upgrade(&caller, "v2.0.0").ends(1, &["v0.5.0"]);
    package.upgrade(&caller, "v9.0.0").ends(2, &["v9.0.0"]);
    package.upgrade(&caller, "v2.0.0 --from 3.0.0").ends(2, &["`--from` is not earlier"]);
    let without_git =
        caller.command_of(&format!("upgrade-module {} v2.0.0", package.source())).env("PATH", "").output();
    Ran::from(without_git.unwrap()).ends(2, &["`git`"]);
    assert_eq!(caller.files(), before);
}

#[test]
fn an_import_follows_a_move_that_the_release_makes() {
    let moved = "moved {\n  from = terraform_data.bucket\n  to = terraform_data.this\n}\n";
    let package = Package::from_to(BUCKET_1, &format!("{BUCKET_2}{moved}"));
    let (text, _) = package
        .upgrade_call("  title = \"a\"\n}\nimport {\n  to = module.app.terraform_data.bucket\n  id = \"a\"\n}\n");
    assert_holds(&text, &["to = module.app.terraform_data.this"]);
}

#[test]
fn what_is_round_a_unit_is_checked() {
    let unit = "terraform {\n  source = \"PACKAGE?ref=v1.0.0\"\n}\n";
    let package = Package::from_to("variable \"size\" { default = 1 }\n", "variable \"zone\" { default = 1 }\n");
    for (name, text, expected) in [
        ("extra.tf", "output \"size\" { value = var.size }\n", "`size` is gone"),
        ("extra.tf", "variable \"zone\" {}\n", "`zone` is new"),
        ("ci.sh", "TF_VAR_size=2 terragrunt apply\n", "`size`"),
    ] {
        let caller = package.caller(&[("terragrunt.hcl", unit), (name, text)]);
        assert_holds(&steps_of(&package.upgrade(&caller, "v2.0.0 --format json")), &[expected]);
    }
}

#[test]
fn an_old_value_that_is_not_known_is_copied_from_the_input_that_gave_it() {
    let module = |more: &str, label: &str| {
        format!(
            "variable \"name\" {{}}\n{more}\nresource \"terraform_data\" \"this\" {{\n  input = {{ label = {label} }}\n}}\n"
        )
    };
    let package =
        Package::from_to(&module("", "var.name"), &module("variable \"label\" { default = \"none\" }", "var.label"));
    let (text, steps) = package.upgrade_call("  name = var.site\n}\nvariable \"site\" {}\n");
    assert_eq!(steps, "");
    assert_holds(&text, &["label = var.site"]);
}

const DISKS_1: &str = r#"
variable "boot_disk" {
  type    = list(any)
  default = []
}
variable "data_disks" {
  type    = list(any)
  default = []
}
resource "acme_server" "this" {
  dynamic "boot_disk" {
    for_each = var.boot_disk
    content {
      disk_size = try(boot_disk.value.disk_size, null)
      encrypted = try(boot_disk.value.encrypted, null)
    }
  }
}
resource "acme_disk" "this" {
  for_each = { for disk in var.data_disks : disk.name => disk }
  name     = each.key
  size     = try(each.value.disk_size, null)
}
"#;

const DISKS_2: &str = r#"
variable "boot_disk" {
  type    = object({ size = optional(number), encrypted = optional(bool) })
  default = null
}
variable "data_disks" {
  type    = map(object({ size = optional(number) }))
  default = {}
}
resource "acme_server" "this" {
  dynamic "boot_disk" {
    for_each = var.boot_disk != null ? [var.boot_disk] : []
    content {
      disk_size = boot_disk.value.size
      encrypted = boot_disk.value.encrypted
    }
  }
}
resource "acme_disk" "this" {
  for_each = var.data_disks
  name     = each.key
  size     = each.value.size
}
"#;

#[test]
fn a_list_of_one_object_becomes_that_object_and_its_keys_follow() {
    let package = Package::from_to(DISKS_1, DISKS_2);
    let (text, steps) = package.upgrade_call(
        r#"
  boot_disk = [ # Large enough for the logs.
    {
      disk_size = 50
      encrypted = true
    },
  ]
}
"#,
    );
    assert_eq!(steps, "");
    assert!(text.contains("  # Large enough for the logs.\n  boot_disk = {\n    size"), "{text}");
    assert_holds(&text, &["boot_disk = { size = 50 encrypted = true }"]);

    let (text, steps) = package.upgrade_call("  boot_disk = []\n}\n");
    assert_eq!(steps, "");
    assert_holds(&text, &["boot_disk = null"]);

    let (text, steps) =
        package.upgrade_call("  boot_disk = local.disk\n}\nlocals {\n  disk = [{ encrypted = true }]\n}\n");
    assert_eq!(steps, "");
    assert_holds(&text, &["boot_disk = one(local.disk)"]);
}

#[test]
fn a_list_of_two_objects_stays_where_one_object_is_wanted() {
    let lines = "  boot_disk = [{ encrypted = true }, { encrypted = false }]\n}\n";
    let (text, steps) = Package::from_to(DISKS_1, DISKS_2).upgrade_call(lines);
    assert_holds(&steps, &["`boot_disk` of `module.app` must be an object"]);
    assert!(text.contains(lines), "{text}");
}

#[test]
fn the_keys_inside_a_list_that_becomes_a_map_follow() {
    let lines = r#"  data_disks = [{ name = "logs", disk_size = 10 }, { name = "cache", disk_size = 20 }]
}
"#;
    let (text, steps) = Package::from_to(DISKS_1, DISKS_2).upgrade_call(lines);
    assert_eq!(steps, "");
    assert_holds(&text, &["logs = { size = 10 }", "cache = { size = 20 }"]);
}

#[test]
fn a_key_that_is_taken_from_an_element_goes_on_following_its_expression() {
    let (text, steps) = Package::from_to(DISKS_1, DISKS_2).upgrade_call(
        r#"  data_disks = [
    { name = local.stage, disk_size = 10 }
    , { name = "${local.stage}-logs", disk_size = 20 }
  ]
}
locals {
  stage = "prod"
}
"#,
    );
    assert_eq!(steps, "");
    assert_holds(&text, &[r#"(local.stage) = { size = 10 } "${local.stage}-logs" = { size = 20 }"#]);
}

#[test]
fn no_moved_block_is_written_that_would_form_a_cycle_with_one_of_the_release() {
    let new = r#"
resource "terraform_data" "main" { input = "a" }
moved {
  from = terraform_data.this[0]
  to   = terraform_data.main
}
"#;
    let (text, steps) =
        Package::from_to(r#"resource "terraform_data" "this" { input = "a" }"#, new).upgrade_call("}\n");
    assert_holds(&steps, &["`terraform_data.this` in `module.app` is now `terraform_data.main`"]);
    assert!(!text.contains("moved {"), "{text}");
}
