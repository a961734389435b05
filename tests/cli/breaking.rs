//! `breaking`.

use super::module_upgrades::{BUCKET_1, BUCKET_2, Package, assert_holds, steps_of};

fn breaking(old: &str, new: &str) -> String {
    let package = Package::of(&[&[("main.tf", old)]]);
    package.0.write("main.tf", new);
    steps_of(&package.0.run("breaking --since v1.0.0 --format json"))
}

#[test]
fn a_harmless_change_passes() {
    let additions = r#"
variable "extra" { default = false }
variable "alias" { default = null }
resource "terraform_data" "extra" {
  count = var.extra ? 1 : 0
}
moved {
  from = terraform_data.bucket
  to   = terraform_data.main
}
output "more" { value = 1 }
"#;
    let renamed = BUCKET_1.replace("\"bucket\"", "\"main\"").replace(".bucket", ".main");
    assert_eq!(breaking(BUCKET_1, &(renamed.replace("var.title", "coalesce(var.alias, var.title)") + additions)), "");
}

#[test]
fn each_kind_of_break_is_listed() {
    assert_holds(
        &breaking(BUCKET_1, BUCKET_2),
        &[
            "the variable `title` is now `name`",
            "the default of `tier` changes, from `\"cold\"` to `\"warm\"`",
            "the output `bucket_id` is now `id`",
            "`terraform_data.bucket` is now `terraform_data.this`, and no `moved` block",
        ],
    );
    let variable = |settings: &str| format!("variable \"v\" {{\n{settings}\n}}\n");
    let optional = |input| {
        format!(
            "variable \"on\" {{ default = false }}\nresource \"terraform_data\" \"x\" {{\n count = var.on ? 1 : 0\n input = {input}\n}}\n"
        )
    };
    let terraform = |version| format!("terraform {{\n  required_version = \">= {version}\"\n}}\n");
    for (old, new, expected) in [
        (variable(""), terraform("0.0"), "`v` is removed"),
        (variable("default = 1"), variable(""), "`v` is now required"),
        (terraform("1.0"), terraform("1.0") + &variable(""), "the new variable `v` is required"),
        (variable("type = any"), variable("type = string"), "now takes only a string"),
        (variable("type = object({ a = string })"), variable("type = object({})"), "no longer takes the key `a`"),
        (variable("type = object({})"), variable("type = object({ a = string })"), "now requires the key `a`"),
        (terraform("1.0"), terraform("1.9"), "releases of Terraform"),
        (optional(1), optional(2), "`terraform_data.x` changes"),
        (optional(1), "variable \"on\" { default = false }\n".to_owned(), "would be destroyed"),
    ] {
        assert_holds(&breaking(&old, &new), &[expected]);
    }
}

#[test]
fn a_new_precondition_is_listed_whatever_its_output_is_called() {
    for name in ["result", "validation"] {
        let output = |check: &str| format!("variable \"v\" {{}}\noutput \"{name}\" {{\n  value = 1\n{check}}}\n");
        let check = "  precondition {\n    condition = var.v != \"x\"\n    error_message = \"Not x.\"\n  }\n";
        assert_holds(&breaking(&output(""), &output(check)), &[&format!("a `precondition` of `{name}` may refuse")]);
    }
}

#[test]
fn folders_below_are_compared_but_examples_are_not() {
    let files = [("kit/a/main.tf", BUCKET_1), ("kit/b/main.tf", BUCKET_1), ("kit/examples/x/main.tf", BUCKET_1)];
    let package = Package::of(&[&files]);
    package.0.write("kit/examples/x/main.tf", BUCKET_2);
    package.0.run("breaking --since v1.0.0 --module kit").ends(0, &["0 breaking changes"]);
    std::fs::remove_dir_all(package.0.join("kit/b")).unwrap();
    for format in ["human", "json", "sarif", "github", "markdown"] {
        package
            .0
            .run(&format!("breaking --since v1.0.0 --module kit --format {format}"))
            .prints(&["kit/b"])
            .ends(1, &[]);
    }
    package.0.run("breaking --since v7").ends(2, &["`v7`"]);
    package.0.run("breaking --since=--all").ends(2, &["`--all`"]);
}

#[test]
fn the_written_codemod_serves_the_next_release_and_replaces_no_edited_one() {
    let package = Package::of(&[&[("kit/a/main.tf", BUCKET_1)]]);
    package.0.write("kit/a/main.tf", BUCKET_1.replace("title", "label"));
    let write = || package.0.run("breaking --since v1.0.0 --module kit --write-codemod");
    write().ends(1, &["wrote"]);
    let path = "kit/.tfmod/after-v1.0.0/codemod.hcl";
    assert_holds(&package.0.read(path), &[r#"module { folder = "a" rename "title" { to = "label" } }"#]);
    package.0.write(path, package.0.read(path) + "# Reviewed.\n");
    write().ends(2, &["cannot write"]);

    // The release itself no longer shows the rename, since the value has no effect on the plan.
    package.0.write("kit/a/main.tf", "variable \"label\" {}\n");
    package.release("v2.0.0");
    let caller = package
        .caller(&[("main.tf", "module \"a\" {\n  source = \"PACKAGE//kit/a?ref=v1.0.0\"\n  title  = \"a\"\n}\n")]);
    package.upgrade(&caller, "v2.0.0");
    assert_holds(&caller.read("main.tf"), &["label = \"a\""]);
}
