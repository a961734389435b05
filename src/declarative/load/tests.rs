//! Holds the built-in rules to what they must say about the state.

use super::definition::definition;
use super::reader::parse;
use crate::declarative::definition::CodemodFile;
use crate::declarative::rule::{Action, ArgumentPath, BlockKind, Rule, RuleBody};
use crate::schema::{Prefer, Schemas, Subject};
use crate::syntax::Arena;

fn read(source: &str) -> CodemodFile {
    definition(source, &parse(&Arena::new(), source).unwrap().body, None).unwrap()
}

fn built_in() -> Vec<(String, CodemodFile)> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("codemods");
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(3) {
        let path = entry.unwrap().into_path();
        if path.ends_with("codemod.hcl") {
            found.push((path.display().to_string(), read(&std::fs::read_to_string(path).unwrap())));
        }
    }
    assert!(found.len() > 10);
    found
}

/// The paths that the renames and moves of a scope lead to, once all of them are done.
fn new_paths(scope: &RuleBody, parents: &[String], paths: &mut Vec<ArgumentPath>) {
    for action in &scope.actions {
        let (from, to) = match action {
            Action::Nested(name, inner) => {
                new_paths(inner, &[parents, std::slice::from_ref(name)].concat(), paths);
                continue;
            }
            Action::Rename { from, to, .. } => (std::slice::from_ref(from), std::slice::from_ref(to)),
            Action::Move { from, to, .. } => (from.as_slice(), to.as_slice()),
            _ => continue,
        };
        let from = [parents, from].concat();
        paths.retain(|earlier| !earlier.starts_with(&from));
        paths.push([parents, to].concat());
    }
}

/// What a rule moves in the state, and does not account for.
fn unaccounted(rule: &Rule) -> Vec<String> {
    if rule.kind != BlockKind::Resource {
        return Vec::new();
    }
    let changes_type =
        rule.new_resource.is_some() || rule.address.as_ref().is_some_and(|address| address.kind.is_some());
    let mut paths = Vec::new();
    if changes_type {
        paths.push(vec!["*".to_owned()]);
    } else {
        new_paths(&rule.scope, &[], &mut paths);
    }
    // Time limits are not compared with the state.
    paths.retain(|path| path[0] != "timeouts" && !rule.state.iter().any(|(known, _)| path.starts_with(known)));
    paths.iter().map(|path| path.join(".")).collect()
}

#[test]
fn each_rename_move_and_import_says_what_the_state_holds_afterwards() {
    let mut problems = Vec::new();
    for (file, definition) in built_in() {
        for (position, rule) in definition.rules.all().iter().enumerate() {
            for path in unaccounted(rule) {
                problems.push(format!("{file}: the `state` of rule {} lacks `{path}`", position + 1));
            }
        }
    }
    assert!(problems.is_empty(), "See `state` in docs/codemod-format.md.\n{}", problems.join("\n"));
}

#[test]
fn a_rule_that_leaves_out_a_new_path_is_found() {
    let definition = read(
        r#"
        format = 1
        resource "acme_box" {
          state = { volume = "refreshed" }
          rename "size" { to = "volume" }
          move "lid.colour" { to = "paint.colour" }
        }
        resource "acme_bag" {
          rename_block {
            type      = "acme_sack"
            import_id = self.name
          }
        }
        "#,
    );
    let lacks: Vec<_> = definition.rules.all().iter().map(unaccounted).collect();
    assert_eq!(lacks, [["paint.colour"], ["*"]]);
}

#[test]
fn no_rule_adds_a_data_source_that_puts_a_secret_in_the_state() {
    for (file, definition) in built_in() {
        for (name, _) in definition.rules.all().iter().flat_map(|rule| &rule.needs_data) {
            let schema = Schemas::default().find(Subject::Data, name, Prefer::Newest).next().unwrap();
            assert!(!schema.members().any(|member| member.is_sensitive()), "{file}: {name}");
        }
    }
}
