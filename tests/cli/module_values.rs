//! `upgrade-module`, where a value keeps its spelling and a release gives it another type, form or source.

use super::module_upgrades::{Package, assert_holds};

/// A module with one variable, which one resource reads.
fn module(name: &str, settings: &str, input: &str) -> String {
    format!(
        r#"variable "{name}" {{
  {settings}
}}
resource "terraform_data" "user" {{
  input = {input}
}}
"#
    )
}

/// The end of a call that passes on the caller's variable of this type.
fn passing(argument: &str, constraint: &str) -> String {
    format!("  {argument}\n}}\nvariable \"own\" {{\n  type = {constraint}\n}}\n")
}

#[test]
fn a_conversion_of_a_value_that_is_not_known_is_a_step() {
    for (old, new, call) in [
        ("number", "string", passing("v = var.own", "number")),
        ("any", "string", passing("v = var.own", "bool")),
        ("any", "object({ port = number })", passing("v = { port = var.own }", "string")),
        ("map(any)", "map(string)", passing("v = var.own", "map(number)")),
    ] {
        let release = |constraint| module("v", &format!("type = {constraint}"), "jsonencode(var.v)");
        assert_holds(&Package::from_to(&release(old), &release(new)).upgrade_call(&call).1, &["`terraform_data.user`"]);
    }
}

#[test]
fn a_stricter_type_that_the_value_has_already_is_no_step() {
    let package = Package::from_to(&module("v", "type = any", "var.v"), &module("v", "type = string", "var.v"));
    assert_eq!(package.upgrade_call(&passing("v = var.own", "string")).1, "");
}

#[test]
fn a_variable_that_becomes_sensitive_is_a_step() {
    let package = Package::from_to(&module("v", "", "var.v"), &module("v", "sensitive = true", "var.v"));
    assert_holds(&package.upgrade_call("  v = \"x\"\n}\n").1, &["`v` is now sensitive"]);
}

#[test]
fn one_value_becomes_a_list_under_the_plural_name() {
    let upgrade = |old_input, new_input| {
        let old = module("subnet_id", "type = string", old_input);
        let new = module("subnet_ids", "type = list(string)", new_input);
        Package::from_to(&old, &new).upgrade_call("  subnet_id = \"a\"\n}\n")
    };
    let (call, steps) = upgrade("var.subnet_id", r#"join(",", var.subnet_ids)"#);
    assert_holds(&call, &[r#"subnet_ids = ["a"]"#]);
    assert_eq!(steps, "");

    // `terraform_data` keeps the type of its input, which was a tuple.
    assert_holds(&upgrade("[var.subnet_id]", "var.subnet_ids").1, &["`subnet_ids` has another type"]);
}

#[test]
fn a_changed_template_behind_a_choice_of_paths_is_a_step() {
    let code = module("path", "default = null", r#"file(coalesce(var.path, "${path.module}/boot.sh"))"#);
    let package = Package::of(&[&[("main.tf", &code), ("boot.sh", "1")], &[("main.tf", &code), ("boot.sh", "2")]]);
    assert_holds(&package.upgrade_call(&passing("path = var.own", "string")).1, &["`terraform_data.user`"]);
}

#[test]
fn every_key_that_has_lost_its_default_gets_it_back() {
    let old = "resource \"terraform_data\" \"user\" {\n  input = { create = \"10m\", delete = \"20m\" }\n}\n";
    let (call, steps) = Package::from_to(old, &module("input", "default = {}", "var.input")).upgrade_call("}\n");
    assert_holds(&call, &[r#"create = "10m" delete = "20m""#]);
    assert_eq!(steps, "");
}

#[test]
fn one_key_of_a_merged_map_gets_its_old_value() {
    let release =
        |name| module("input", "default = {}", &format!("merge({{ Name = \"{name}\", Team = \"web\" }}, var.input)"));
    let (call, steps) = Package::from_to(&release("old"), &release("new")).upgrade_call("}\n");
    assert_holds(&call, &[r#"Name = "old""#]);
    assert!(!call.contains("Team") && steps.is_empty(), "{call}{steps}");
}
