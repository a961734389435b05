//! `.tfmod.hcl`.

use super::*;

const BARE: &str = r#"resource "aws_instance" "a" {
  user_data = ${file("boot.sh")}
}
"#;
const QUOTED: &str = r#"+  user_data = "${file("boot.sh")}""#;
const CALL: &str = r#"+  user_data = file("boot.sh")"#;

#[test]
fn it_gives_defaults_however_it_was_saved() {
    let clean = r#"# Défauts
codemods = ["tags-map"]
exclude = [
  "/vendor",
  "旧/",
]
"#;
    for text in [clean.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n")), clean.trim().replace(' ', "\t")] {
        let tree = Tree::of_old(&["a/vendor/main.tf", "vendor/main.tf", "a/旧/main.tf"]);
        tree.write(".tfmod.hcl", text);
        tree.run("apply").ends(0, &[]);
        assert_eq!(tree.rewritten(), ["a/vendor/main.tf"]);
    }
}

#[test]
fn flags_win() {
    let tree = Tree::with(&[("a/main.tf", BARE), ("b/main.tf", OLD)]);
    tree.write(
        ".tfmod.hcl",
        r#"codemods = ["file-interpolation"]
from = 0.11
"#,
    );
    tree.run("apply --dry-run").prints(&[QUOTED]);
    tree.run("apply --dry-run --from 1.0").prints(&[CALL]);
    tree.run(DRY_RUN).ends(0, &["1 would change"]).prints(&["b/main.tf"]);

    let text = r#"codemods = ["file-interpolation"]
set = { "file-interpolation.form" = "quoted" }
exclude = ["b"]"#;
    tree.write(".tfmod.hcl", text);
    tree.run("apply --dry-run --from 1.0").prints(&[QUOTED]);
    tree.run("apply --dry-run --set file-interpolation.form=call").prints(&[CALL]);
    tree.run(&format!("{DRY_RUN} --exclude a")).ends(0, &["0 files checked"]);
    tree.run(&format!("{DRY_RUN} --exclude !b")).prints(&["b/main.tf"]);
}

#[test]
fn it_is_found_from_a_subfolder_and_from_outside() {
    let tree = Tree::of_old(&["live/a/main.tf", "live/old/main.tf"]).in_git();
    tree.write(
        ".tfmod.hcl",
        r#"codemods = ["tags-map"]
exclude = ["live/old"]
"#,
    );
    tree.run_in("live", "check").ends(1, &["1 file checked"]);
    tree.run_in("live/old", "check").ends(0, &["0 files checked"]);
    tree.run("check live/old/main.tf live/a/main.tf").ends(1, &["1 file checked"]);
    Ran::from(Tree::with(&[]).command_of("check").arg(tree.path()).output().unwrap()).ends(1, &["1 file checked"]);
}

#[test]
fn one_that_is_not_read_is_not_passed_over_in_silence() {
    let tree = Tree::of_old(&["a/main.tf", "b/main.tf"]);
    tree.write(
        "a/.tfmod.hcl",
        r#"exclude = ["*"]
"#,
    );
    tree.run(&format!("{DRY_RUN} a")).ends(0, &["0 files checked"]);
    tree.run(DRY_RUN).ends(0, &["a/.tfmod.hcl is not read", "2 files checked"]);
    tree.run(&format!("{DRY_RUN} a b")).ends(2, &["a/.tfmod.hcl applies to only some of the paths"]);
}

#[test]
fn each_mistake_is_pointed_at() {
    let deep = format!("exclude = {}", "[".repeat(100_000));
    for (text, place, message) in [
        ("\u{feff}# é\r\nexlude = []\r\n", "2:1", "did you mean `exclude`?"),
        (r#"verify = "touch ran""#, "1:1", "there is no key `verify`"),
        ("set {\n}", "1:1", "`set` is not a block"),
        (r#"codemods = ["tags-map", "user-dta"]"#, "1:25", "did you mean `user-data`?"),
        (r#"codemods = "tags-map""#, "1:12", "this is not a list"),
        (r#"from = "old""#, "1:8", "is not a version"),
        ("from = var.version", "1:8", "this is not plain text"),
        (
            r#"set = {
  "file-interpolation.from" = "call"
}"#,
            "2:3",
            "did you mean `form`?",
        ),
        (
            r#"set = {
  form = "call"
}"#,
            "2:3",
            "NAME.KEY",
        ),
        (r#"exclude = ["a{b"]"#, "1:11", "glob"),
        (
            r#"from = "1"
from = "2""#,
            "2:",
            "does not parse",
        ),
        (&deep, "1:", "nested more than"),
    ] {
        let tree = Tree::with(&[("main.tf", OLD), (".tfmod.hcl", text)]);
        tree.run(APPLY).ends(2, &[&format!(".tfmod.hcl:{place}"), message]);
        assert_eq!((tree.files().len(), &*tree.read("main.tf")), (2, OLD));
    }
}
