//! Comments and line breaks between any two tokens.

use super::*;

fn rewrites(codemod: &str, frame: &str, pairs: &[(&str, &str)]) {
    for (before, after) in pairs {
        let tree = Tree::with(&[("main.tf", &frame.replace('@', before))]);
        let ran = tree.run(&format!("apply --codemod {codemod}"));
        assert!(ran.code < 2, "{before}\n{}", ran.stderr);
        assert_eq!(tree.read("main.tf"), frame.replace('@', after));
    }
}

#[test]
fn a_collection_keeps_each_comment() {
    rewrites(
        "collection-literals --from 0.11",
        "locals {\n  m = @\n}\n",
        &[
            ("map(\n    # \"a\", 1,\n  )", "{\n    # \"a\", 1,\n  }"),
            ("map /* (One.) */ (\"a\", 1)", "{ /* (One.) */ a = 1 }"),
            ("list /* One. */ (1)", "[/* One. */ 1]"),
        ],
    );
}

#[test]
fn a_line_break_inside_a_comment_ends_no_line() {
    let unchanged = "a = { b = 1 /* One,\n  two. */, c = 2 }";
    rewrites(
        "block-syntax --from 0.11",
        "locals {\n  @\n}\n",
        &[(unchanged, unchanged), ("a = 1 /* One,\n  two. */ b = 2", "a = 1 /* One,\n  two. */\n  b = 2")],
    );
}

#[test]
fn ignored_changes_keep_each_comment() {
    rewrites(
        "bare-references --from 0.11",
        "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = @\n  }\n}\n",
        &[
            ("[\n      \"*\", # One.\n    ] # Two.", "all\n    # One.\n    # Two."),
            ("[\n      \"tags.%\" # One, two.\n      , \"ami\"\n    ]", "[\n      # One, two.\n      ami\n    ]"),
        ],
    );
}

#[test]
fn a_comparison_with_a_bare_bool_keeps_its_comment() {
    rewrites(
        "upgrade --from 0.11",
        "variable \"on\" {\n  default = true\n}\n\noutput \"o\" {\n  value = @\n}\n",
        &[("\"${var.on == /* On. */ 1}\"", "tobool(var.on) == /* On. */ true")],
    );
}

#[test]
fn a_repaired_call_that_breaks_its_line_gets_parentheses() {
    rewrites(
        "file-interpolation --from 1.0",
        "locals {\n  a = @\n}\n",
        &[("${file\n  (\"a.sh\")}", "(file\n  (\"a.sh\"))")],
    );
}

#[test]
fn an_overridden_key_leaves_its_comment() {
    rewrites(
        "upgrade --from 0.11",
        "locals {\n  m = {\n    @\n  }\n}\n",
        &[("a = /* One. */ 1 a = 2", "/* One. */\n    a = 2")],
    );
}

#[test]
fn an_index_that_holds_a_comment_is_reported() {
    let text = "resource \"aws_vpc\" \"a\" {}\nlocals {\n  id = aws_vpc.a[0 /* First. */].id\n}\n";
    let tree = Tree::with(&[("main.tf", text)]);
    tree.run("apply --codemod counted-references --from 0.11").ends(1, &["Move the comment"]);
    assert_eq!(tree.read("main.tf"), text);
}
