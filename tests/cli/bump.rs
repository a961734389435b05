//! `bump`.

use super::*;

fn call(source: &str, version: &str) -> String {
    let version = if version.is_empty() { String::new() } else { format!("  version = {version}\n") };
    format!("module \"m\" {{\n  source  = \"{source}\"\n{version}}}\n")
}

fn unit(source: &str) -> String {
    format!("terraform {{\n  source = \"{source}\"\n}}\n")
}

/// Runs a bump on files in which `@@` is the version, and asserts that it raises each from 1.0.0 to 2.1.0.
#[track_caller]
fn assert_bumps(source: &str, files: &[(&str, String)]) {
    let tree = Tree::with(&[]);
    files.iter().for_each(|(name, text)| tree.write(name, text.replace("@@", "1.0.0")));
    tree.run(&format!("bump {source} v2.1.0")).ends(0, &[]);
    files.iter().for_each(|(name, text)| assert_eq!(tree.read(name), text.replace("@@", "2.1.0")));
    tree.run(&format!("bump {source} 2.0.0")).ends(0, &["0 changed"]);
}

#[test]
fn a_registry_module_is_bumped_wherever_it_is_called() {
    assert_bumps(
        "ops/dns/aws",
        &[
            ("a/main.tf", call("ops/dns/aws", "\"@@\" # pinned")),
            ("b/main.tf", call("registry.opentofu.org/ops/dns/aws//zone", "\"~> @@\"")),
            ("b/a.tftest.hcl", format!("run \"a\" {{\n{}}}\n", call("ops/dns/aws", "\"@@\"").replace(" \"m\"", ""))),
            ("c/main.tf", call("ops/dns/aws", "\"@@\"")),
            ("c/override.tf", "module \"m\" {\n  version = \"= @@\"\n}\n".into()),
            ("d/terragrunt.hcl", unit("tfr:///ops/dns/aws//zone?version=@@")),
            ("other/main.tf", call("ops/dns/google", "\"1.0.0\"")),
            ("private/main.tf", call("registry.example/ops/dns/aws", "\"1.0.0\"")),
        ],
    );
}

#[test]
fn a_git_module_is_bumped_in_its_ref() {
    assert_bumps(
        "https://git.example/ops/kit.git",
        &[
            ("a/main.tf", call("git::ssh://git@git.example/ops/kit//dns?ref=v@@&depth=1", "")),
            ("b/main.tf", call("git@git.example:ops/kit.git?ref=@@", "")),
            ("other/main.tf", call("git::https://git.example/ops/kit2.git?ref=v1.0.0", "")),
        ],
    );
    assert_bumps(
        "github.com/ops/kit//dns",
        &[
            ("a/main.tf", call("github.com/ops/kit//dns?ref=v@@", "")),
            ("b/main.tf", call("github.com/ops/kit//cdn?ref=v1.0.0", "")),
        ],
    );
}

#[test]
fn a_source_that_is_built_from_locals_is_bumped_where_the_version_is_written() {
    let include = "include \"common\" {\n  path   = \"../common.hcl\"\n  expose = true\n}\n";
    assert_bumps(
        "github.com/ops/kit",
        &[
            ("common.hcl", "locals {\n  base = \"git::git@github.com:ops/kit.git//dns\"\n}\n".into()),
            ("a/terragrunt.hcl", include.to_owned() + &unit("${include.common.locals.base}?ref=v@@")),
            (
                "b/terragrunt.hcl",
                "locals {\n  tag = \"@@\"\n}\n".to_owned() + &unit("github.com/ops/kit?ref=v${local.tag}"),
            ),
        ],
    );
}

#[test]
fn what_cannot_be_bumped_is_reported() {
    let shared = "locals {\n  tag = \"v1.0.0\"\n}\ninputs = { image = local.tag }\n";
    for (name, text, message) in [
        ("main.tf", call("github.com/ops/kit?ref=main", ""), "a branch or a commit"),
        ("main.tf", call("github.com/ops/kit", ""), "names no version"),
        ("terragrunt.hcl", unit("github.com/ops/kit?ref=${get_env(\"TAG\")}"), "is computed"),
        ("terragrunt.hcl", shared.to_owned() + &unit("github.com/ops/kit?ref=${local.tag}"), "other things read"),
        ("main.tf.json", r#"{"module": {"m": {"source": "github.com/ops/kit?ref=v1.0.0"}}}"#.into(), "JSON"),
    ] {
        Tree::with(&[(name, &text)]).run("bump github.com/ops/kit 2.0.0").ends(1, &[message, "0 changed"]);
    }
}

#[test]
fn a_wrong_source_or_version_is_an_error() {
    let tree = Tree::with(&[("main.tf", &call("ops/dns/aws", "\"1.0.0\""))]);
    tree.run("bump ops/dsn/aws 2.0.0").ends(2, &["did you mean `ops/dns/aws`"]);
    tree.run("bump ./dns 2.0.0").ends(2, &["not the source of a remote module"]);
    tree.run("bump ops/dns/aws latest").ends(2, &["is not a version"]);
}

#[test]
fn a_provider_is_known_by_its_source_and_its_lock_file_is_named() {
    let requirements = |aws: &str| {
        format!(
            "terraform {{\n  required_providers {{\n    cloud = {{ source = \"hashicorp/aws\", version = \"{aws}\" }}\n    \
             aws   = {{ source = \"fork/aws\", version = \"1.0.0\" }}\n  }}\n}}\n"
        )
    };
    let tree = Tree::with(&[
        ("main.tf", &call("./child", "")),
        (".terraform.lock.hcl", "provider \"registry.terraform.io/hashicorp/aws\" {\n  version = \"5.1.0\"\n}\n"),
        ("child/versions.tf", &requirements("~> 5.0")),
    ]);
    tree.run("bump --provider hashicorp/aws 5.80.0").ends(0, &["terraform init -upgrade", ".terraform.lock.hcl"]);
    assert_eq!(tree.read("child/versions.tf"), requirements("~> 5.80"));
    tree.run("bump --provider hashicorp/awz 5.80.0").ends(2, &["did you mean `hashicorp/aws`"]);
}

#[test]
fn a_local_that_another_unit_reads_for_another_module_stays() {
    let common = format!("locals {{\n  tag = \"v1.0.0\"\n}}\n{}", unit("github.com/ops/kit?ref=${local.tag}"));
    let reader = |name: &str| {
        let source = unit(&format!("github.com/ops/{name}?ref=${{local.env.locals.tag}}"));
        format!("locals {{\n  env = read_terragrunt_config(\"../env.hcl\")\n}}\n{source}")
    };
    let tree = Tree::with(&[("env.hcl", &common), ("a/terragrunt.hcl", &reader("other"))]);
    tree.run("bump github.com/ops/kit 2.0.0").ends(1, &["other things read `local.tag`", "0 changed"]);
}

#[test]
fn a_provider_is_bumped_in_generated_code() {
    let root = |version: &str| {
        format!(
            "generate \"a\" {{\n  contents = <<-TF\n    provider \"aws\" {{\n      version = \"{version}\"\n    }}\n  TF\n}}\n"
        )
    };
    let tree = Tree::with(&[("root.hcl", &root("~> 5.0"))]);
    tree.run("bump --provider hashicorp/aws 5.80.0").ends(0, &[]);
    assert_eq!(tree.read("root.hcl"), root("~> 5.80"));
}

#[test]
fn a_commit_an_oci_tag_and_a_const_variable_are_versions_too() {
    let call = |source: &str| format!("module \"a\" {{\n  source = \"{source}\"\n}}\n");
    let (old, new) = ("a1".repeat(20), "b2".repeat(20));
    let tree = Tree::with(&[("main.tf", &call(&format!("github.com/acme/kit?ref={old}")))]);
    tree.run(&format!("bump github.com/acme/kit {new}")).ends(0, &[]);
    assert_eq!(tree.read("main.tf"), call(&format!("github.com/acme/kit?ref={new}")));
    Tree::with(&[("main.tf", &call("github.com/acme/kit?ref=v1.0.0"))])
        .run(&format!("bump github.com/acme/kit {new}"))
        .ends(1, &[]);

    let tree = Tree::with(&[("main.tofu", &call("oci://images.example/acme/kit//dns?tag=v1.0.0"))]);
    tree.run("bump oci://images.example/acme/kit 2.0.0").ends(0, &["upgrade-module"]);
    assert_eq!(tree.read("main.tofu"), call("oci://images.example/acme/kit//dns?tag=v2.0.0"));

    let constant = r#"variable "kit" {
  const   = true
  default = "1.0.0"
}
module "a" {
  source  = "acme/kit/aws"
  version = var.kit
}
"#;
    let tree = Tree::with(&[("main.tf", constant)]);
    tree.run("bump acme/kit/aws 1.1.0").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), constant.replace("1.0.0", "1.1.0"));
    for other in [("terraform.tfvars", "kit = \"1.0.5\"\n"), ("other.tf", "output \"kit\" {\n  value = var.kit\n}\n")] {
        let tree = Tree::with(&[("main.tf", constant), other]);
        tree.run("bump acme/kit/aws 1.1.0").ends(1, &[]);
        assert_eq!(tree.read("main.tf"), constant);
    }
}
