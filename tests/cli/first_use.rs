//! `status`, `list`, and what a first run says.

use super::*;

const SHOP: &str = "terraform {\n  required_version = \">= 1.5\"\n\n  required_providers {\n    azurerm = { source = \"hashicorp/azurerm\", version = \"~> 3.62\" }\n  }\n}\n\n\
                    resource \"azurerm_public_ip\" \"gateway\" {\n  name                = \"${var.name}\"\n  location            = \"westeurope\"\n  \
                    resource_group_name = \"shop\"\n  allocation_method   = \"Static\"\n}\n\n\
                    module \"net\" {\n  source  = \"acme/network/azurerm//modules/hub\"\n  version = \"2.1.0\"\n}\n";

fn shop() -> Tree {
    let unit = "terraform {\n  source = \"git::https://user:secret@example.test/acme/dns.git?ref=v1.0.0\"\n}\n";
    Tree::with(&[
        ("my shop/main.tf", SHOP),
        ("b/main.tf", &SHOP.replace("2.1.0", "3.0.0")),
        ("live/terragrunt.hcl", unit),
    ])
}

#[test]
fn status_surveys_the_repository_and_writes_nothing() {
    let tree = shop();
    let before = tree.files();
    let ran = tree.run("status").ends(0, &[]).prints(&[
        "2 modules, 1 Terragrunt unit\nTerraform: >= 1.5 (2)\n",
        "azurerm  ~> 3.62 (2)\n",
        "acme/network/azurerm   2.1.0 (1); 3.0.0 (1)\n",
        "example.test/acme/dns  v1.0.0 (1)\n",
        "tfmod apply --codemod azurerm-v5\n",
        "      2             0              0  tfmod apply --codemod modernize\n",
    ]);
    assert!(!["0.11", "aws", "azurerm-v3", "secret"].iter().any(|word| ran.stdout.contains(word)), "{}", ran.stdout);
    assert_eq!(tree.files(), before);
    tree.run("status --format markdown").prints(&["| `tfmod apply --codemod modernize` | 2 | 0 |"]);
}

#[cfg(unix)]
#[test]
fn each_command_that_status_prints_runs_and_does_what_was_counted() {
    let tree = shop();
    let status = || -> serde_json::Value {
        serde_json::from_slice(&tree.command().args(["status", "my shop", "--format=json"]).output().unwrap().stdout)
            .unwrap()
    };
    let first = status();
    assert_eq!((first["modules"].as_u64(), first["suggestions"].as_array().unwrap().len()), (Some(1), 2));
    for suggestion in first["suggestions"].as_array().unwrap() {
        let line = suggestion["command"].as_str().unwrap().replacen("tfmod", "\"$0\"", 1);
        let ran: Ran = Command::new("sh")
            .args(["-c", &line, env!("CARGO_BIN_EXE_tfmod")])
            .current_dir(tree.path())
            .output()
            .unwrap()
            .into();
        ran.ends(0, &[&format!(": {} fix", suggestion["fixes"])]);
    }
    assert_eq!(status()["suggestions"], serde_json::json!([]));
}

#[test]
fn status_fits_one_screen_and_puts_an_old_module_first() {
    let tree = Tree::with(&[("old/main.tf", OLD), ("broken/main.tf", BROKEN)]);
    for number in 0..60 {
        let text =
            SHOP.replace("acme/network", &format!("acme/network{number}")).replace("1.5", &format!("1.{number}"));
        tree.write(&format!("m{number}/main.tf"), text + &format!("resource \"p{number}_thing\" \"a\" {{}}\n"));
    }
    let ran = tree.run("status").ends(0, &[]).prints(&["1 file that cannot be read, in broken\n", "(4 of 60;"]);
    assert!(ran.stdout.lines().count() <= 30, "{}", ran.stdout);
    assert!(ran.stdout.lines().find(|line| line.contains("tfmod apply")).unwrap().ends_with("--codemod upgrade"));
}

#[test]
fn status_names_the_first_module_that_cannot_be_read() {
    let tree = Tree::with(&[("b/main.tf", BROKEN), ("a/main.tf", BROKEN), ("a/more.tf", BROKEN)]);
    tree.run("status").ends(0, &[]).prints(&["3 files that cannot be read, in a and 1 other module\n"]);
    tree.run("status --format markdown").ends(0, &[]).prints(&["in `a` and 1 other module."]);
}

#[test]
fn a_run_with_no_codemod_points_to_status() {
    for command in ["apply", "check"] {
        shop().run(command).ends(2, &["tfmod status"]);
    }
}

#[test]
fn status_suggests_no_part_of_a_preset() {
    let tree = shop();
    tree.write(
        "codemods/azurerm-v4-changes/codemod.hcl",
        include_str!("../../codemods/azurerm/azurerm-v4-changes/codemod.hcl"),
    );
    tree.write("codemods/house/codemod.hcl", "format = 1\npreset = [\"owners\"]\n");
    tree.write("codemods/owners/codemod.hcl", "format = 1\nresource {\n  set \"tags.Owner\" { value = \"a\" }\n}\n");
    let shown = tree.run("status").prints(&["--codemod azurerm-v5\n", "--codemod house\n"]).stdout;
    assert!(!shown.contains("-changes") && !shown.contains("owners"), "{shown}");
}

#[test]
fn status_repeats_the_folder_of_a_codemod() {
    let tree = shop();
    tree.write("extra/owners/codemod.hcl", "format = 1\nresource {\n  set \"tags.Owner\" { value = \"a\" }\n}\n");
    tree.run("status --codemod-dir extra").prints(&["tfmod apply --codemod-dir extra --codemod owners\n"]);
}

#[test]
fn list_is_grouped_and_completions_know_the_names() {
    let tree = Tree::with(&[("codemods/mine/codemod.hcl", "format = 1\npreset = [\"tags-map\"]\n")]);
    let short = tree
        .run("list")
        .prints(&["Upgrade a provider:\n", "  azurerm-v4 ", "  tags-map ", "Your own:\n  mine "])
        .stdout;
    assert!(!short.contains("heredocs") && !short.contains("aws-v6-changes"), "{short}");
    tree.run("list --all").prints(&["  heredocs ", "  aws-v6-changes "]);
    tree.run("completions bash").prints(&["azurerm-v4", "mine"]);
}

#[test]
fn findings_that_one_flag_settles_are_said_once() {
    let tree = Tree::with(&[]);
    (0..9).for_each(|number| {
        tree.write(&format!("m{number}/main.tf"), NEEDS_PERSON.replace("acme", &format!("p{number}")))
    });
    let ran = tree.run(APPLY).ends(1, &["settles 8 more places in 8 files", "1 manual step"]);
    assert_eq!(ran.stderr.matches("--schema").count(), 1);
    assert_eq!(tree.run(&format!("{CHECK} --format json")).stdout.matches("--schema").count(), 9);
}

#[test]
fn a_run_names_the_files_that_it_creates() {
    let tree = Tree::with(&[("net/main.tf", "resource \"aws_eip\" \"a\" {\n  vpc = true\n}\n")]);
    tree.run("apply --codemod aws-v6 --from aws=4.67").ends(0, &["created net/versions.tf\n"]);
}

#[test]
fn a_module_large_enough_for_several_threads_gets_the_fixes_of_a_small_one() {
    let padding = format!("# {}\n", "x".repeat(200_000));
    let module = |argument: &str, tags: &str| -> String {
        let block = |n| {
            format!(
                "resource \"aws_vpc\" \"v{n}\" {{\n  cidr_block = {argument}\n\n  {tags} {{\n    a = \"b\"\n  }}\n}}\n"
            )
        };
        (0..6).map(|n| block(n) + &padding).collect()
    };
    let tree = Tree::with(&[("main.tf", &module("\"${terraform.workspace}\"", "tags"))]);
    tree.run("apply --codemod upgrade --from 0.11").ends(0, &[]);
    assert!(tree.read("main.tf") == module("terraform.workspace", "tags ="));
}
