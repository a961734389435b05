//! `upgrade-module` for registry modules, and the upgrades that are built in. A script stands in for `terraform get`.

use std::os::unix::fs::PermissionsExt;

use super::module_upgrades::{BUCKET_1, assert_holds, steps_of};
use super::*;

/// Copies the release that the stub call names, and fails as Terraform does for a call that lacks an input.
const GET: &str = r#"#!/bin/sh
registry=$(dirname "$0")
version=$(sed 's/.*"version":"[~> ]*\([^"]*\)".*/\1/' main.tf.json)
echo "$version" >>"$registry/log"
[ -d "$registry/$version" ] || { echo "Error: Unresolvable module version constraint" >&2; exit 1; }
mkdir -p .terraform/modules && cp -R "$registry/$version" .terraform/modules/release
echo "Downloading registry.example/a/b/c $version for release..."
echo "- release in .terraform/modules/release"
exit 1
"#;

struct Registry(Tree);

impl Registry {
    /// Each file's path starts with the version of its release.
    fn with(files: &[(&str, &str)]) -> Self {
        Self::running(GET, files)
    }

    fn running(script: &str, files: &[(&str, &str)]) -> Self {
        let tree = Tree::with(files);
        tree.write("terraform", script);
        std::fs::set_permissions(tree.join("terraform"), std::fs::Permissions::from_mode(0o755)).unwrap();
        Self(tree)
    }

    fn upgrade(&self, caller: &Tree, arguments: &str) -> Ran {
        let path = format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap());
        caller
            .command_of(&format!("upgrade-module {arguments} --format json"))
            .env("PATH", path)
            .output()
            .unwrap()
            .into()
    }
}

fn call(source: &str, version: &str, lines: &str) -> String {
    format!("module \"app\" {{\n  source  = \"{source}\"\n  version = \"{version}\"\n{lines}\n")
}

#[test]
fn each_release_is_fetched_once_for_all_spellings() {
    let registry =
        Registry::with(&[("1.0.0/main.tf", BUCKET_1), ("2.0.0/main.tf", &BUCKET_1.replace("title", "name"))]);
    let caller = Tree::with(&[
        ("a/main.tf", &call("acme/bucket/aws", "1.0.0", "  title = \"a\"\n}")),
        ("b/main.tf", &call("registry.terraform.io/acme/bucket/aws", "1.0.0", "  title = \"b\"\n}")),
        (
            "c/terragrunt.hcl",
            "terraform {\n  source = \"tfr:///acme/bucket/aws?version=1.0.0\"\n}\ninputs = { title = \"c\" }\n",
        ),
    ]);
    assert_eq!(steps_of(&registry.upgrade(&caller, "acme/bucket/aws 2.0.0")), "");
    assert_eq!(registry.0.read("log"), "2.0.0\n1.0.0\n");
    assert_holds(&caller.read("b/main.tf"), &["version = \"2.0.0\" name = \"b\""]);
    assert_holds(&caller.read("c/terragrunt.hcl"), &["version=2.0.0", "name = \"c\""]);
}

#[test]
fn a_constraint_that_allows_both_major_versions_needs_the_old_release_named() {
    let registry = Registry::with(&[("1.0.0/main.tf", BUCKET_1), ("= 2.0/main.tf", &BUCKET_1.replace("cold", "warm"))]);
    let caller = Tree::with(&[("main.tf", &call("acme/bucket/aws", ">= 1.0", "  title = \"a\"\n}"))]);
    assert_holds(&steps_of(&registry.upgrade(&caller, "acme/bucket/aws 2.0.0")), &["the old release is not known"]);
    assert_eq!(steps_of(&registry.upgrade(&caller, "acme/bucket/aws 2.0.0 --from 1.0.0")), "");
    assert_holds(&caller.read("main.tf"), &["\">= 2.0\"", "tier = \"cold\""]);
}

#[test]
fn a_missing_or_hanging_download_is_an_error() {
    let before = call("acme/bucket/aws", "1.0.0", "}");
    let caller = Tree::with(&[("main.tf", &before)]);
    Registry::with(&[]).upgrade(&caller, "acme/bucket/aws 2.0.0").ends(2, &["2.0.0", "Unresolvable"]);
    let hanging = Registry::running("#!/bin/sh\nexec sleep 600\n", &[]);
    hanging.upgrade(&caller, "acme/bucket/aws 2.0.0 --fetch-timeout 1").ends(2, &["stopped"]);
    assert_eq!(caller.read("main.tf"), before);
}

#[test]
fn a_provider_that_the_caller_rules_out_is_a_step_that_names_the_preset() {
    let needs = |version| {
        format!(
            "terraform {{\n  required_providers {{\n    aws = {{ source = \"hashicorp/aws\", version = \"{version}\" }}\n  }}\n}}\n"
        )
    };
    let registry = Registry::with(&[("1.0.0/main.tf", &needs(">= 5.0")), ("2.0.0/main.tf", &needs(">= 6.2"))]);
    let caller = Tree::with(&[("main.tf", &(needs("~> 5.9") + &call("acme/bucket/aws", "1.0.0", "}")))]);
    registry.upgrade(&caller, "acme/bucket/aws 2.0.0").prints(&["provider aws 6.2", "--codemod aws-v6"]).ends(1, &[]);
}

/// Runs a built-in upgrade between two releases that take any of these inputs, and have these outputs.
fn built_in(module: &str, major: u32, folders: [&str; 2], names: [&str; 2], lines: &str) -> String {
    let declare =
        |name: &str| format!("variable \"{name}\" {{ default = null }}\noutput \"{name}\" {{ value = null }}\n");
    let versions = [major - 1, major].map(|major| format!("{major}.0.0"));
    let registry = Registry::with(&[]);
    for ((version, folder), names) in versions.iter().zip(folders).zip(names) {
        registry.0.write(&format!("{version}/{folder}/main.tf"), names.split(' ').map(declare).collect::<String>());
    }
    let source = format!("terraform-aws-modules/{module}/aws");
    let called = if folders[0] == "." { source.clone() } else { format!("{source}//{}", folders[0]) };
    let caller = Tree::with(&[("main.tf", &call(&called, &versions[0], lines))]);
    assert!(registry.upgrade(&caller, &format!("{source} {}", versions[1])).code < 2);
    caller.read("main.tf")
}

#[test]
fn an_iam_role_moves_to_its_new_folder_with_its_trust_policy() {
    let lines = r#"  role_name               = "deploy"
  trusted_role_arns       = [var.account]
  custom_role_policy_arns = ["arn:one", "arn:two"]
  allow_self_assume_role  = true
}
locals {
  role = [module.app.iam_role_arn, module.app.iam_role_path]
}"#;
    let names = ["role_name iam_role_arn iam_role_path", "name use_name_prefix policies trust_policy_permissions arn"];
    let text = built_in("iam", 6, ["modules/iam-assumable-role", "modules/iam-role"], names, lines);
    assert_holds(
        &text,
        &[
            "aws//modules/iam-role\"",
            "use_name_prefix = false",
            r#"policies = { policy0 = "arn:one", policy1 = "arn:two" }"#,
            r#"principals = [ { type = "AWS" identifiers = [var.account] }, ]"#,
            "aws:MultiFactorAuthPresent",
            r#"data "aws_caller_identity" "current" {}"#,
            r#"role = [module.app.arn, "/"]"#,
        ],
    );
}

#[test]
fn the_lists_of_a_load_balancer_become_maps() {
    let lines = r#"  target_groups = [{ backend_port = 80 }]
  https_listeners = [
    # The shop.
    { port = 443 },
  ]
  https_listener_rules = [
    {
      https_listener_index = 0
      conditions           = [{ path_patterns = ["/api"] }]
    },
  ]
  extra_ssl_certs = [{ https_listener_index = 0, certificate_arn = "arn:other" }]
  security_group_rules = {
    web = {
      type        = "ingress"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}
locals {
  first = module.app.target_group_arns[0]
}"#;
    let text = built_in(
        "alb",
        9,
        [".", "."],
        ["target_group_arns", "listeners target_groups security_group_ingress_rules"],
        lines,
    );
    assert_holds(
        &text,
        &[
            r#"target_groups = { "0" = { port = 80, create_attachment = false } }"#,
            "listeners = { # The shop. https-0 = {",
            "target_group_key = 0",
            "rules = { rule-0 = {",
            r#"values = ["/api"]"#,
            r#""arn:other""#,
            r#"security_group_ingress_rules = { web = { cidr_ipv4 = "10.0.0.0/8" } }"#,
            "[for group in module.app.target_groups : group.arn][0]",
        ],
    );
    assert!(!text.contains("https_listener"), "{text}");
}

#[test]
fn the_defaults_of_eks_node_groups_go_into_each_group() {
    let lines = r#"  eks_managed_node_group_defaults = {
    # Cheap enough.
    disk_size = 20
    ami_type  = "A"
  }
  eks_managed_node_groups = {
    blue  = {}
    green = { ami_type = "B" }
    red   = local.red
  }
}"#;
    assert_holds(
        &built_in("eks", 21, [".", "."], ["eks_managed_node_groups", "eks_managed_node_groups"], lines),
        &[
            r#"blue = { # Cheap enough. disk_size = 20 ami_type = "A" }"#,
            r#"green = { ami_type = "B" disk_size = 20 }"#,
            r#"ami_type = "A" }, local.red)"#,
        ],
    );
}

#[test]
fn a_name_that_karpenter_gave_to_another_role_is_renamed_once() {
    let names = ["iam_role_name irsa_name irsa_arn", "iam_role_name node_iam_role_name enable_irsa iam_role_arn"];
    let lines =
        "  iam_role_name = \"node\"\n  irsa_name     = \"controller\"\n}\nlocals {\n  arn = module.app.irsa_arn\n}";
    assert_holds(
        &built_in("eks", 20, ["modules/karpenter"; 2], names, lines),
        &[r#"node_iam_role_name = "node" iam_role_name = "controller""#, "module.app.iam_role_arn"],
    );
}

#[test]
fn an_encoded_policy_of_a_queue_becomes_its_object() {
    let text =
        built_in("sqs", 4, ["."; 2], ["redrive_policy"; 2], "  redrive_policy = jsonencode({ target = var.arn })\n}");
    assert_holds(&text, &["redrive_policy = { target = var.arn }"]);
}
