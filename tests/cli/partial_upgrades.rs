//! Runs that upgrade only in part, and the whole upgrade that follows them.

use super::*;

/// The text after both runs, which must be what the second gives by itself.
fn upgraded_in_two_steps(text: &str) -> String {
    let (tree, direct) = (Tree::with(&[("main.tf", text)]), Tree::with(&[("main.tf", text)]));
    tree.run("apply --codemod upgrade").ends(1, &["--from"]);
    tree.run("apply --codemod upgrade").ends(1, &["--from", "0 changed"]);
    tree.run("apply --codemod upgrade --from 0.11").ends(0, &[]);
    direct.run("apply --codemod upgrade --from 0.11").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), direct.read("main.tf"));
    tree.read("main.tf")
}

#[test]
fn a_bare_expression_does_not_turn_ambiguous_text_into_a_directive() {
    let text = "locals {\n  a = \"%{if true}a%{endif}\"\n  b = \"${path.module}\"\n}\n";
    assert!(upgraded_in_two_steps(text).contains("\"%%{if true}a%%{endif}\""));
}

#[test]
fn a_module_whose_fixes_would_make_it_look_modern_is_left_alone() {
    let text = "locals {\n  a = \"half: ${7 / 2}\"\n  b = \"${local.a}\"\n}\n";
    let tree = Tree::with(&[("main.tf", text)]);
    tree.run("apply --codemod upgrade").ends(1, &["dropped the remainder", "would hide that", "0 changed"]);
    assert!(upgraded_in_two_steps(text).contains("floor(7 / 2)"));
}

#[test]
fn a_literal_is_not_unwrapped_where_a_later_run_would_read_it_as_legacy() {
    let text = "locals {\n  a = \"${7 / 2}\"\n  b = \"${010}\"\n  c = \"${true}\"\n  d = \"is ${local.c}\"\n}\n";
    assert!(upgraded_in_two_steps(text).contains("b = 010\n  c = true\n"));
}

#[test]
fn a_modern_type_does_not_hide_a_bare_bool() {
    let text = "variable \"v\" {\n  type    = \"map\"\n  default = { on = true }\n}\n\n\
                locals {\n  a = \"is ${var.v[\"on\"]}\"\n  b = local.a\n  c = \"${7 / 2}\"\n}\n";
    assert!(upgraded_in_two_steps(text).contains("\"1\""));
}

#[test]
fn one_codemod_does_not_make_a_file_look_modern_while_its_strings_are_legacy() {
    let text = "variable \"v\" {\n  type    = \"string\"\n  default = \"%{if true}a%{endif}\"\n}\n";
    let tree = Tree::with(&[("main.tf", text)]);
    tree.run("apply --codemod variable-types").ends(1, &["would hide that", "main.tf:3:14", "0 changed"]);
    tree.run("apply --codemod string-escapes,variable-types").ends(0, &["1 changed: 2 fixes"]);
}

#[test]
fn one_codemod_leaves_a_value_that_another_must_change_too() {
    let text = "locals {\n  a = [\"${split(\",\", \"a${7 / 2}\")}\", \"b\"]\n  b = [\"${split(\",\", \"a\")}\"]\n  c = \"${7 / 2}\"\n}\n";
    let tree = Tree::with(&[("main.tf", text)]);
    tree.run("apply --codemod list-brackets --from 0.11")
        .ends(1, &["main.tf:2:", "another part of this value", "1 fix, 1 manual step"]);
    tree.run("apply --codemod upgrade --from 0.11").ends(0, &[]);
    assert_eq!(tree.read("main.tf").matches("floor(7 / 2)").count(), 2);
}
