//! `--format`.

use serde_json::{Value, json};

use super::*;

fn mixed() -> Tree {
    Tree::with(&[("a/main.tf", OLD), ("b/main.tf", NEEDS_PERSON), ("c/main.tf", BROKEN)])
}

fn document(tree: &Tree, command: &str, format: &str) -> Value {
    serde_json::from_str(&tree.run(&format!("{command} --format {format}")).stdout).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

#[test]
fn json_holds_findings_edits_and_errors() {
    let tree = mixed();
    let report = document(&tree, CHECK, "json");
    assert_eq!((&report["version"], &report["mode"]), (&json!(1), &json!("check")));
    let counts = json!({"files_checked": 3, "files_changed": 1, "fixes": 1, "steps": 1, "may_replace": 0, "warnings": 0, "errors": 1});
    assert_eq!(report["summary"], counts);
    let gist = |it: &Value| json!([it["codemod"], it["path"], it["start"]["line"], it["has_fix"], it["attention"]]);
    assert_eq!(
        list(&report["findings"]).iter().map(gist).collect::<Value>(),
        json!([["tags-map", "a/main.tf", 2, true, "none"], ["tags-map", "b/main.tf", 3, false, "step"]])
    );
    let place = json!({"line": 2, "column": 8, "offset": 35});
    let edit = json!({"group": 0, "path": "a/main.tf", "creates_file": false, "deletes_file": false, "start": place, "end": place, "text": "= "});
    assert_eq!(report["edits"], json!([edit]));
    assert_eq!((&report["errors"][0]["path"], number(&report["errors"][0]["start"]["line"])), (&json!("c/main.tf"), 3));

    let applied = document(&tree, APPLY, "json");
    assert_eq!((&applied["mode"], &applied["edits"]), (&json!("apply"), &report["edits"]));
    assert_eq!(tree.rewritten(), ["a/main.tf"]);
}

/// Two files of one module, with what makes columns and offsets differ.
fn awkward() -> Tree {
    let first = "\u{feff}resource \"aws_vpc\" \"a\" { /* 😀é */ tags { a.b = \"c\" } }";
    let second = OLD.replace("  }\n", "  }\n\n  tags {\n    b = \"网\"\n  }\n").replace('\n', "\r\n");
    Tree::with(&[("my net/a.tf", first), ("my net/b.tf", &second)])
}

#[test]
fn the_edits_in_json_give_what_apply_writes() {
    let (edited, applied) = (awkward(), awkward());
    for edit in list(&document(&edited, DRY_RUN, "json")["edits"]).iter().rev() {
        let path = edit["path"].as_str().unwrap();
        let mut text = edited.read(path);
        text.replace_range(
            number(&edit["start"]["offset"])..number(&edit["end"]["offset"]),
            edit["text"].as_str().unwrap(),
        );
        edited.write(path, text);
    }
    applied.run(APPLY).ends(0, &["2 changed"]);
    assert_eq!(edited.files(), applied.files());
}

#[test]
fn the_fixes_in_sarif_give_what_apply_writes() {
    let (edited, applied) = (awkward(), awkward());
    let log = document(&edited, CHECK, "sarif");
    let fixes = list(&log["runs"][0]["results"]).iter().flat_map(|result| list(&result["fixes"]));
    for change in fixes.flat_map(|fix| list(&fix["artifactChanges"])) {
        let path = change["artifactLocation"]["uri"].as_str().unwrap().replace("%20", " ");
        let mut text = edited.read(&path);
        for replacement in list(&change["replacements"]).iter().rev() {
            let offset = |side: &str| {
                let at = |unit: &str| number(&replacement["deletedRegion"][format!("{side}{unit}")]) - 1;
                let line: usize = text.split_inclusive('\n').take(at("Line")).map(str::len).sum();
                let rest = text[line..].trim_start_matches('\u{feff}');
                text.len() - rest.len() + rest.chars().take(at("Column")).map(char::len_utf8).sum::<usize>()
            };
            text.replace_range(
                offset("start")..offset("end"),
                replacement["insertedContent"]["text"].as_str().unwrap(),
            );
        }
        edited.write(&path, text);
    }
    applied.run(APPLY).ends(0, &["2 changed"]);
    assert_eq!(edited.files(), applied.files());
}

#[test]
fn sarif_has_rules_results_and_errors() {
    let log = document(&mixed(), CHECK, "sarif");
    let run = &log["runs"][0];
    assert_eq!((&log["version"], &run["tool"]["driver"]["rules"][0]["id"]), (&json!("2.1.0"), &json!("tags-map")));
    let gist = |it: &Value| json!([it["level"], it["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]]);
    let results: Value = list(&run["results"]).iter().map(gist).collect();
    assert_eq!(results, json!([["note", "a/main.tf"], ["warning", "b/main.tf"]]));
    assert!(log["$schema"].as_str().unwrap().ends_with("sarif-2.1.0.json"));
    assert!(run["results"][0]["partialFingerprints"]["primaryLocationLineHash"].as_str().unwrap().ends_with(":1"));
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(gist(&run["invocations"][0]["toolExecutionNotifications"][0]), json!(["error", "c/main.tf"]));
}

#[test]
fn sarif_keeps_within_the_limit_of_code_scanning_and_keeps_the_steps() {
    let many =
        format!("locals {{\n{}}}\n", (0..25_000).map(|n| format!("  v{n} = \"${{f()}}\"\n")).collect::<String>());
    let tree = Tree::with(&[("a/main.tf", &many), ("z/main.tf", NEEDS_PERSON)]);
    let log = document(&tree, "check --codemod unwrap-interpolation,tags-map --from 1.0", "sarif");
    let results = list(&log["runs"][0]["results"]);
    assert_eq!((results.len(), &results[24_999]["level"]), (25_000, &json!("warning")));
    let notice = &log["runs"][0]["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(notice.as_str().unwrap().ends_with("leaves out 1 more."), "{notice}");
}

#[test]
fn a_value_between_two_edits_is_in_no_report_for_programs() {
    let values = "port = 0x50\nlogin { password = \"swordfish\" tries = 0x3 }\n";
    let tree = Tree::with(&[("main.tf", "variable \"port\" {}\nvariable \"login\" {}\n"), ("a.tfvars", values)]);
    for format in ["json", "sarif"] {
        let ran = tree.run(&format!("check --codemod upgrade --from 0.11 --format {format}")).prints(&["\"80\""]);
        assert!(!ran.stdout.contains("swordfish"), "{}", ran.stdout);
    }
}

#[test]
fn github_annotations_name_files_from_the_top_of_the_repository() {
    let tree = mixed().in_git();
    let command = format!("{CHECK} --format github");
    let first = "::notice title=tfmod tags-map,file=a/main.tf,line=2,endLine=2,col=3,endColumn=7::a/main.tf:2: ";
    tree.run_in("a", &command).ends(1, &[]).prints(&[first]);
    let ran = tree.run(&command).ends(2, &[]);
    let commands: Vec<_> = ran.stdout.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(commands, ["::notice", "::warning", "::error"]);
}

#[test]
fn markdown_has_what_is_left_and_then_counts() {
    mixed().run(&format!("{APPLY} --format markdown")).ends(2, &[]).prints(&[
        "3 files checked, 1 changed: 1 fix, 1 manual step, 1 error.",
        "| `tags-map` | 1 | 1 | 0 |\n",
        "| `a` | 1 | 0 | 0 |\n| `b` | 0 | 1 | 0 |\n",
        "\n### Errors\n",
        "\n### Manual steps\n\n- [ ] `tags-map`: ",
        " At `b/main.tf:3`.\n\n| Codemod |",
    ]);
}

#[test]
fn markdown_fits_a_pull_request_and_says_what_it_leaves_out() {
    let tree = Tree::with(&[]);
    (0..600).for_each(|number| tree.write(&format!("{}-{number}/main.tf", "long".repeat(30)), SET_TWICE));
    let ran = tree.run(&format!("{CHECK} --format markdown")).prints(&["600 manual steps", "more are not shown"]);
    assert!(ran.stdout.len() < 65_536);
}

#[cfg(unix)]
#[test]
fn users_text_stays_text_in_every_format() {
    let folder = "x\x1b[2J\u{9b}\u{202e}\n::error::y|`<b>,%0A";
    let text = NEEDS_PERSON.replace("tags {", "tags { # \x1b]0;t\x07\u{9b}\r.").replace("acme_", "acme_\u{9b}");
    let tree = Tree::with(&[(&format!("{folder}/a.tf"), &text), (&format!("{folder}/b/b.tf.json"), "{")]);
    for format in ["human", "json", "sarif", "github", "markdown"] {
        let ran = tree.run(&format!("{CHECK} --format {format}")).ends(2, &[]);
        let all = ran.stdout + &ran.stderr;
        assert!(!all.contains(['\x1b', '\x07', '\r', '\u{9b}', '\u{202e}']), "{format}: {all:?}");
        assert!(!all.lines().any(|line| line.trim_start().starts_with("::error::")), "{format}: {all}");
    }
    assert_eq!(document(&tree, CHECK, "json")["findings"][0]["path"], format!("{folder}/a.tf"));
    tree.run(&format!("{CHECK} --format github")).prints(&["%0A%3A%3Aerror%3A%3Ay|`<b>%2C%250A/a.tf,line=3"]);
    tree.run(&format!("{CHECK} --format markdown")).prints(&["| `` x␛[2J��␊::error::y\\|`<b>,%0A `` | 0 | 1 |"]);
}

#[test]
fn json_and_sarif_withhold_an_edit_that_copies_an_input_value() {
    let unit = |name: &str| {
        format!(
            "include \"root\" {{\n  path = find_in_parent_folders(\"root.hcl\")\n}}\n\n\
             terraform {{\n  source = \"../../modules/{name}\"\n}}\n"
        )
    };
    let module = "variable \"token\" {\n  type = string\n}\n";
    let tree = Tree::with(&[
        ("root.hcl", "inputs = {\n  token = \"hunter2\"\n}\n"),
        ("live/web/terragrunt.hcl", &unit("web")),
        ("live/cron/terragrunt.hcl", &unit("cron")),
        ("modules/web/main.tf", module),
        ("modules/cron/main.tf", module),
    ]);
    let rename = "rename var.token api_token --module modules/web --dry-run";
    assert!(tree.run(rename).stdout.contains("api_token = \"hunter2\""));

    let report = document(&tree, rename, "json");
    assert_eq!(report["edits"], json!([]));
    assert!(list(&report["withheld"]).contains(&json!("root.hcl")));
    assert!(!document(&tree, rename, "sarif").to_string().contains("hunter2"));
}
