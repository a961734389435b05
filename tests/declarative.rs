//! Users' codemods through the command line: loading, mistakes, `tfmod test`, and the tutorial.

mod support;

use std::path::Path;

use support::Tree;

const RENAME: &str = "format = 1\nresource \"acme_box\" {\n  rename \"size\" { to = \"volume\" }\n}\n";
const BOX: &str = "resource \"acme_box\" \"a\" {\n  size = 1 # litres\n}\n";

fn with_codemod(definition: &str, input: &str) -> Tree {
    Tree::with(&[("codemods/mine/codemod.hcl", definition), ("main.tf", input)])
}

fn repository_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn a_mistake_is_shown_where_it_is() {
    let rule = |body: &str| format!("format = 1\nresource {{\n  {body}\n}}\n");
    let mistakes = [
        ("resource {}\n".to_owned(), ":1:1]", "does not state its format"),
        ("format = 2\n".to_owned(), ":1:10]", "reads only format 1"),
        ("format = 1\npreset = [\"aws-v7\"]\n".to_owned(), ":2:11]", "there is no codemod `aws-v7`"),
        (rule("renam \"a\" { to = \"b\" }"), ":3:3]", "did you mean `rename`?"),
        (rule("rename \"a\" {}"), ":3:3]", "needs `to`"),
        (rule("rename \"a\" { to = var.b }"), ":3:21]", "must be text"),
        (rule("set \"a\" { value = option.b }"), ":3:21]", "is not an option"),
        (rule("set \"a\" { value = old }"), ":3:21]", "no old value"),
        (rule("change \"a\" { wrap = 1 }"), ":3:23]", "does not use the old value"),
        (rule("change \"a\" { values = { x = \"y\", y = \"z\" } }"), ":3:31]", "also an old one"),
        (rule("move \"a\" { to = \"a.b\" }"), ":3:19]", "nothing can move"),
        (rule("has = [\"a\"]"), ":2:1]", "does nothing"),
        (rule("remove \"a\" {"), "codemod.hcl:", "does not parse"),
    ];
    for (definition, place, message) in mistakes {
        let ran = with_codemod(&definition, BOX).run("apply --codemod mine");
        assert_eq!(ran.code, 2, "{definition}");
        assert!(ran.stderr.contains(place) && ran.stderr.contains(message), "{definition}\n{}", ran.stderr);
    }
}

#[test]
fn a_codemod_dir_is_listed_explained_and_run() {
    let page = "# mine\n\nRenames \x1b[2Jsize.\n";
    let tree = Tree::with(&[("shared/mine/codemod.hcl", RENAME), ("shared/mine/README.md", page), ("main.tf", BOX)]);
    assert_eq!(tree.run("apply --codemod mine").code, 2);
    assert!(tree.run("list --codemod-dir shared").stdout.contains("Renames [2Jsize."));
    assert!(tree.run("explain mine --codemod-dir shared/mine").stdout.starts_with("# mine"));
    assert_eq!(tree.run("apply --codemod mine --codemod-dir shared").code, 0);
    assert_eq!(tree.read("main.tf"), BOX.replace("size", "volume"));
    assert_eq!(tree.run("list --codemod-dir absent").code, 2);
}

#[test]
fn an_option_that_makes_no_name_stops_the_run() {
    let definition = "format = 1\noption \"to\" {}\nresource {\n  rename_block { name = option.to }\n}\n";
    let tree = with_codemod(definition, BOX);
    let ran = tree.run("apply --codemod mine --set mine.to=a\"b");
    assert!(ran.code == 2 && ran.stderr.contains("is not a name"), "{}", ran.stderr);
    assert_eq!(tree.read("main.tf"), BOX);
}

#[test]
fn test_shows_a_difference_and_update_accepts_it() {
    let tree = Tree::with(&[("codemods/mine/codemod.hcl", RENAME), ("codemods/mine/cases/a/before/main.tf", BOX)]);
    let failed = tree.run("test");
    assert!(failed.code == 1 && failed.stdout.contains("+  volume = 1 # litres"), "{}", failed.stdout);
    assert_eq!(tree.run("test --update").code, 0);
    assert_eq!(tree.read("codemods/mine/cases/a/after/main.tf"), BOX.replace("size", "volume"));
    assert_eq!(tree.read("codemods/mine/cases/a/before/main.tf"), BOX);
    assert_eq!(tree.run("test codemods/mine").code, 0);

    tree.write("codemods/mine/cases/no-op/before/main.tf", BOX);
    let changed = tree.run("test --update");
    assert!(changed.code == 1 && changed.stdout.contains("changes this case"), "{}", changed.stdout);
}

#[test]
fn rules_that_undo_each_other_change_nothing() {
    let undo = "resource \"acme_box\" {\n  rename \"volume\" { to = \"size\" }\n}\n";
    let tree = with_codemod(&format!("{RENAME}{undo}"), BOX);
    let ran = tree.run("apply --codemod mine");
    assert!(ran.code == 2 && ran.stderr.contains("does not settle"), "{}", ran.stderr);
    assert_eq!(tree.read("main.tf"), BOX);
}

#[test]
fn a_new_spelling_waits_for_its_bound() {
    let region = "data \"aws_region\" \"a\" {}\n\noutput \"a\" {\n  value = data.aws_region.a.name\n}\n";
    let versions = "terraform {\n  required_providers {\n    aws = \">= 5.0\"\n  }\n}\n";
    let tree = Tree::with(&[("main.tf", region), ("versions.tf", versions)]);
    assert_eq!(tree.run("apply main.tf --codemod aws-v6").code, 1);
    assert_eq!(tree.run("apply versions.tf --codemod aws-v6").code, 1);
    assert_eq!((tree.read("main.tf"), tree.read("versions.tf")), (region.to_owned(), versions.to_owned()));
    assert_eq!(tree.run("apply --codemod aws-v6").code, 0);
    assert!(tree.read("main.tf").contains("a.region") && tree.read("versions.tf").contains(">= 6.0"));
}

#[test]
fn a_stated_provider_version_decides_what_id_meant() {
    let input = repository_file("codemods/aws/aws-v5-changes/cases/version-unknown/before/main.tf");
    for (version, read) in [("4.67", "main.identifier\n"), ("5.1", "main.id\n")] {
        let tree = Tree::with(&[("main.tf", &input)]);
        assert_eq!(tree.run(&format!("apply --codemod aws-v6 --from aws={version}")).code, 0);
        assert!(tree.read("main.tf").contains(read));
    }
}

#[test]
fn a_block_in_json_is_reported() {
    let tree = with_codemod(RENAME, "");
    tree.write("more.tf.json", r#"{"resource": {"acme_box": {"a": {"size": 1}}}}"#);
    let ran = tree.run("apply --codemod mine");
    assert!(ran.code == 1 && ran.stderr.contains("is JSON"), "{}", ran.stderr);
}

#[test]
fn a_file_as_saved_on_windows_gets_the_same_result() {
    let windows = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/codemods");
    for (root, codemod, case) in [
        ("tests/codemods", "reshape", "static"),
        ("tests/codemods", "reshape", "dynamic"),
        ("tests/codemods", "owner-tag", "forms"),
        ("codemods/aws", "aws-v3-changes", "rules"),
        ("codemods/aws", "aws-v4-changes", "rules"),
        ("codemods/aws", "aws-v5-changes", "rules"),
        ("codemods/aws", "aws-s3-split", "settings"),
        ("codemods/modern", "templatefile", "inline"),
    ] {
        let read = |side| windows(&repository_file(&format!("{root}/{codemod}/cases/{case}/{side}/main.tf")));
        let tree = Tree::with(&[("main.tf", &read("before"))]);
        tree.command().args(["apply", "--codemod", codemod, "--codemod-dir"]).arg(&own).output().unwrap();
        assert_eq!(tree.read("main.tf"), read("after"), "{codemod}/{case}");
    }
}

#[test]
fn the_tutorial_works_as_written() {
    let page = repository_file("docs/writing-codemods.md");
    let examples: Vec<&str> = page.split("```hcl\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let [owner, vpc, network, report, preset] = examples[..] else { panic!("the tutorial has other examples now") };
    let call = "module \"a\" {\n  source  = \"acme/network/aws\"\n  version = \"~> 2.1\"\n  cidr    = 1\n}\n";
    let project = "resource \"google_project\" \"a\" {}\n";
    let tree = Tree::with(&[
        ("codemods/owner-tag/codemod.hcl", owner),
        ("codemods/network-v3/codemod.hcl", network),
        ("codemods/public/codemod.hcl", report),
        ("codemods/all/codemod.hcl", preset),
        ("live/main.tf", &format!("{vpc}\n{call}\n{project}")),
    ]);
    assert_eq!(tree.run("apply live --codemod all,public --set owner-tag.owner=payments").code, 0);
    let result = tree.read("live/main.tf");
    assert!(result.contains("tags = merge(var.tags, { Owner = \"payments\" }) # from the caller"), "{result}");
    assert!(result.contains("  version    = \"~> 3.0\"\n  cidr_block = 1\n"), "{result}");
    assert!(result.ends_with(project), "{result}");
}

fn rule(text: &str) -> String {
    format!("format = 1\n{text}\n")
}

#[test]
fn a_run_leaves_the_cases_of_a_codemod_alone() {
    let (tree, case) = (with_codemod(RENAME, BOX), "codemods/mine/cases/a/before/main.tf");
    tree.write(case, BOX);
    tree.write("cases/main.tf", BOX);
    tree.run("apply --codemod mine");
    tree.run(&format!("apply --codemod mine {case}"));
    assert_eq!(tree.read(case), BOX);
    assert_eq!(tree.read("cases/main.tf"), BOX.replace("size", "volume"));
}

#[test]
fn a_block_and_its_override_are_selected_together() {
    let definition = rule("module {\nwhere = { source = \"acme/net/aws\" }\nrename \"cidr\" { to = \"range\" }\n}");
    let base = "module \"n\" {\n  source = \"registry.terraform.io/acme/net/aws\"\n  cidr = 1\n}\n";
    let (tree, over) = (with_codemod(&definition, base), "module \"n\" {\n  cidr = 2\n}\n");
    tree.write("a_override.tf", over);
    assert_eq!(tree.run("apply --codemod mine").code, 0);
    assert_eq!(tree.read("main.tf"), base.replace("cidr", "range"));
    assert_eq!(tree.read("a_override.tf"), over.replace("cidr", "range"));
}

#[test]
fn a_read_that_cannot_be_followed_is_reported() {
    let definition = rule("module \"a\" {\nreferences \"id\" { to = \"vpc_id\" }\n}");
    let code = |read: &str| {
        let call = |name| format!("module \"{name}\" {{\n  source = \"acme/net/aws\"\n}}\n");
        let input = format!("{}{}locals {{\n  h = {{ net = module.a }}\n  x = {read}\n}}\n", call("a"), call("b"));
        let ran = with_codemod(&definition, &input).run("apply --codemod mine");
        assert_eq!(ran.stderr.contains("may read the old `id`"), ran.code == 1, "{read}\n{}", ran.stderr);
        ran.code
    };
    for read in [
        "lookup(module.a, \"id\", null)",
        "try(module.b, module.a).id",
        "local.h.net.id",
        "[for it in [module.a, module.b] : it.id]",
    ] {
        assert_eq!(code(read), 1, "{read}");
    }
    for read in ["local.h.net.vpc_id", "[module.a, module.b.id]", "[module.a, lookup(module.b, \"id\")]", "module.a.id"]
    {
        assert_eq!(code(read), 0, "{read}");
    }
}

#[test]
fn a_wrapper_passes_over_null_and_settles() {
    let definition = rule("resource {\nchange \"size\" { wrap = old * 60 }\n}");
    let input = "variable \"n\" {\n  default = null\n}\nresource \"acme_box\" \"a\" {\n  size = var.n\n}\n";
    let tree = with_codemod(&definition, input);
    for _ in 0..2 {
        assert_eq!(tree.run("apply --codemod mine").code, 0);
        assert_eq!(tree.read("main.tf"), input.replace("= var.n", "= var.n == null ? null : (var.n * 60)"));
    }
}

#[test]
fn a_for_variable_is_not_renamed_with_its_namesake() {
    let definition = rule("variable \"size\" {\nrename_block { name = \"disk\" }\n}");
    let text = |name| format!("variable \"{name}\" {{}}\nlocals {{\n  x = [for var in var.{name} : var.size]\n}}\n");
    let tree = with_codemod(&definition, &text("size"));
    tree.run("apply --codemod mine");
    assert_eq!(tree.read("main.tf"), text("disk"));
}

#[test]
fn a_new_address_minds_tests_and_earlier_moves() {
    let definition = rule("resource \"*\" \"a\" {\nrename_block { name = \"b\" }\n}");
    let tree = with_codemod(&definition, BOX);
    tree.write("tests/box.tftest.hcl", "run \"r\" {\n  assert {\n    condition = acme_box.a.size == 1\n  }\n}\n");
    tree.write("other.tftest.hcl", "# acme_box.all\n");
    let ran = tree.run("apply --codemod mine --format json");
    assert_eq!(ran.code, 0);
    assert!(tree.read("tests/box.tftest.hcl").contains("condition = acme_box.b.size == 1"));

    let input = format!("{BOX}moved {{\n  from = acme_box.b\n  to = acme_box.a\n}}\n");
    let tree = with_codemod(&definition, &input);
    assert_eq!(tree.run("apply --codemod mine").code, 1);
    assert_eq!(tree.read("main.tf"), input);
}

#[test]
fn a_read_of_a_removed_argument_is_reported() {
    let input = format!("{BOX}output \"o\" {{\n  value = acme_box.a.size\n}}\n");
    let ran = with_codemod(&rule("resource {\nremove \"size\" {}\n}"), &input).run("apply --codemod mine");
    assert_eq!(ran.code, 1);
    assert!(ran.stderr.contains("still reads the old `size`"), "{}", ran.stderr);
}

#[test]
fn a_step_names_each_read_of_a_removed_argument_once() {
    let input = format!("{BOX}output \"o\" {{\n  value = [acme_box.a.size, acme_box.a.size[0], acme_box.a.size]\n}}\n");
    let ran = with_codemod(&rule("resource {\nremove \"size\" {}\n}"), &input).run("apply --codemod mine");
    assert_eq!(ran.stderr.matches("still reads the old `size`").count(), 2, "{}", ran.stderr);
}

#[test]
fn a_comment_in_a_merge_stays_with_its_map() {
    let definition = rule("resource {\nset \"tags.Owner\" { value = \"me\" }\n}");
    let text = |lines: &str| format!("resource \"acme_box\" \"a\" {{\n  tags = merge(\n    {lines}\n  )\n}}\n");
    for (comma, last) in [("", "{ Owner = \"me\" }"), (",", "{ Owner = \"me\" },")] {
        let tree = with_codemod(&definition, &text(&format!("var.tags{comma} # given")));
        tree.run("apply --codemod mine");
        assert_eq!(tree.read("main.tf"), text(&format!("var.tags, # given\n    {last}")));
    }
}

#[test]
fn a_wrong_expression_rule_or_bump_is_refused() {
    for (text, message) in [
        ("expression {\n matches = \"var.a\"\n to = \"lower(var.a)\"\n}", "matches this replacement too"),
        ("expression {\n matches = \"f($A)\"\n to = \"$B\"\n}", "does not fill"),
        ("expression {\n matches = \"f($A)\"\n}", "needs `message`"),
        ("module {\n bump { version = \"newest\" }\n}", "`newest` cannot be read here"),
        ("resource {\n bump { version = \"1.0.0\" }\n}", "`bump` means nothing here"),
    ] {
        let ran = Tree::with(&[("codemods/mine/codemod.hcl", &rule(text))]).run("check --codemod mine");
        assert!(ran.code == 2 && ran.stderr.contains(message), "{}", ran.stderr);
    }
}
