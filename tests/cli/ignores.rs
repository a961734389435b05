//! `# tfmod-ignore` comments.

use super::*;

/// Whether `tags-map` converts the first and the second of two resources, where the first is `text`.
fn converted(text: &str) -> (bool, bool) {
    let second = OLD.replace("vpc", "subnet");
    let verdicts = ["\n", "\r\n"].map(|ending| {
        let tree = Tree::with(&[("main.tf", &format!("{text}\n{second}").replace('\n', ending))]);
        tree.run(APPLY).ends(0, &[]);
        let after = tree.read("main.tf");
        let (first, second) = after.split_once("aws_subnet").unwrap();
        (first.contains("tags = {"), second.contains("tags = {"))
    });
    assert_eq!(verdicts[0], verdicts[1], "line endings matter in:\n{text}");
    verdicts[0]
}

#[test]
fn a_comment_shields_its_line_or_the_block_below_it() {
    for text in [
        OLD.replace("tags {", "tags { # tfmod-ignore: tags-map"),
        OLD.replace("  tags {", "  # tfmod-ignore: tags-map\n  tags {"),
        OLD.replace("  tags {", "  // tfmod-ignore: user-data, tags-map as the provider is old\n  # More.\n  tags {"),
        OLD.replace("  tags {", "\t/* tfmod-ignore */ tags {"),
        OLD.replace("\"main\" {", "\"main\" { # tfmod-ignore"),
        format!("# tfmod-ignore: tags-map\n{OLD}"),
        format!("# tfmod-ignore: tags-map. The provider is old.\n{OLD}"),
        format!("\u{feff}#tfmod-ignore:tags-map\n\n{OLD}"),
    ] {
        assert_eq!(converted(&text), (false, true), "{text}");
    }
}

#[test]
fn a_comment_about_something_else_shields_nothing() {
    for text in [
        format!("# tfmod-ignore: user-data\n{OLD}"),
        format!("# tfmod-ignore-file: user-data\n{OLD}"),
        format!("# Do not write tfmod-ignore here.\n{OLD}"),
        OLD.replace("  tags {", "  a = 1 # tfmod-ignore\n  tags {"),
        OLD.replace("  tags {", "  a = \"# tfmod-ignore-file\"\n  tags {"),
    ] {
        assert_eq!(converted(&text), (true, true), "{text}");
    }
}

#[test]
fn a_file_can_be_ignored_whole() {
    assert_eq!(converted(&format!("{OLD}# tfmod-ignore-file")), (false, false));
    assert_eq!(converted(&format!("# tfmod-ignore-file: tags-map\n{OLD}")), (false, false));
}

#[test]
fn an_ignored_finding_does_not_fail_a_check() {
    let tree = Tree::with(&[("main.tf", &format!("# tfmod-ignore: tags-map\n{NEEDS_PERSON}# tfmod-ignore"))]);
    tree.run(CHECK).ends(0, &["0 fixes\n"]);
}

#[test]
fn a_misspelt_name_holds_the_fix_back_and_is_reported() {
    let text = format!("# tfmod-ignore: tag_map\n{OLD}");
    let tree = Tree::with(&[("main.tf", &text)]);
    tree.run(APPLY).ends(1, &["names `tag_map`", "`tags-map`?"]);
    assert_eq!(tree.read("main.tf"), text);
}

#[test]
fn the_name_of_a_like_codemod_is_no_misspelling() {
    let text = "# tfmod-ignore: aws-v4-changes\nresource \"aws_eip\" \"a\" {\n  vpc = true\n}\n";
    let tree = Tree::with(&[("main.tf", text)]);
    tree.run("apply --codemod aws-v5-changes");
    assert!(tree.read("main.tf").contains("domain = \"vpc\""), "{}", tree.read("main.tf"));
}
