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

#[test]
fn a_number_that_another_expression_makes_a_string_of_is_a_step() {
    for (settings, old, new, call) in [
        ("default = true", "var.v ? 80 : null", r#"var.v ? 80 : """#, "}\n".to_owned()),
        (
            "default = true",
            r#"var.v ? { a = 80, b = "x" } : null"#,
            r#"var.v ? { a = 80, b = "x" } : {}"#,
            "}\n".to_owned(),
        ),
        ("type = map(number)", r#"try(var.v.a, "5")"#, r#"lookup(var.v, "a", "5")"#, "  v = {}\n}\n".to_owned()),
        ("default = 1", r#"[1, "a"]"#, r#"concat(tolist([1]), tolist(["a"]))"#, "}\n".to_owned()),
        ("type = number", "var.v", r#""${var.v}${""}""#, passing("v = var.own", "number")),
    ] {
        let release = |input| module("v", settings, &format!("jsonencode({input})"));
        assert_holds(&Package::from_to(&release(old), &release(new)).upgrade_call(&call).1, &["`terraform_data.user`"]);
    }
}

#[test]
fn an_output_that_becomes_a_tuple_or_an_object_is_a_step() {
    let steps = |constraint: &str, value: &str, new: &str| {
        let release =
            |output| format!("variable \"v\" {{ type = {constraint} }}\noutput \"all\" {{ value = {output} }}\n");
        let call =
            format!("  v = {value}\n}}\nresource \"terraform_data\" \"user\" {{\n  input = module.app.all\n}}\n");
        Package::from_to(&release("var.v"), &release(new)).upgrade_call(&call).1
    };
    let has_another_type = ["the output `all` of `module.app` has another type"];
    assert_holds(&steps("list(string)", r#"["a"]"#, "[for name in var.v : name]"), &has_another_type);
    assert_holds(&steps("map(string)", r#"{ a = "b" }"#, "merge(var.v, {})"), &has_another_type);
    assert_eq!(steps("list(string)", r#"["a"]"#, "tolist([for name in var.v : name])"), "");
}

#[test]
fn a_new_way_to_fail_is_a_step() {
    let old = module("v", "", r#"try(var.v.a, "none")"#);
    let steps = |new: &str, call: &str| Package::from_to(&old, new).upgrade_call(call).1;
    let (known, not_known) = ("  v = \"a\"\n}\n", passing("v = var.own", "any"));

    let with_lookup = module("v", "", r#"lookup(var.v, "a", "none")"#);
    assert_holds(&steps(&with_lookup, &not_known), &["a `lookup` in a value that may be null may refuse"]);

    let not_nullable = module("v", "nullable = false", r#"try(var.v.a, "none")"#);
    assert_holds(&steps(&not_nullable, &not_known), &["the `nullable = false` of `v` may refuse"]);
    assert_eq!(steps(&not_nullable, known), "");

    let postcondition = r#"
  lifecycle {
    postcondition {
      condition     = self.input != "none"
      error_message = "Choose one."
    }
  }
  input ="#;
    assert_holds(
        &steps(&old.replace("\n  input =", postcondition), known),
        &["a `postcondition` of `terraform_data.user`"],
    );

    let unread_local = r#"locals { suffix = split("-", var.v)[1] }"#;
    assert_holds(&steps(&format!("{old}{unread_local}\n"), known), &["`local.suffix` fails for the inputs"]);
}

#[test]
fn a_heredoc_becomes_the_element_of_a_list() {
    let package =
        Package::from_to(&module("v", "type = string", "var.v"), &module("v", "type = list(string)", "var.v[0]"));
    let (text, steps) = package.upgrade_call("  v = <<EOT\nline\nEOT\n}\n");
    assert_eq!(steps, "");
    assert!(text.contains("[<<EOT\nline\nEOT\n  ]\n"), "{text}");
}
