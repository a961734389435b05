//! Every measured change of a provider has a rule, a report, or a stated reason to need neither.
//! providers/README.md describes the files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use hcl_edit::structure::{Block, Body};
use wildmatch::WildMatch;

#[test]
fn every_difference_is_answered() {
    let differences = differences_by_upgrade();
    assert!(differences.contains_key("aws-5-6"), "providers/ was not read");
    let problems: Vec<String> = differences.iter().flat_map(|(upgrade, lines)| problems_of(upgrade, lines)).collect();
    assert!(problems.is_empty(), "{} problems:\n{}", problems.len(), problems.join("\n"));
}

#[test]
fn a_rule_answers_only_the_change_that_it_deals_with() {
    let actions = actions_of(
        r#"
        resource "acme_box|acme_bag" {
          nested "lid" {
            default "size" { value = 1 }
          }
          change "colour" { spellings = ["Red"] }
        }
        "#,
    );
    let is_answered = |line| Finding::parse(line).is_answered_by(&actions);
    assert!(is_answered("acme_bag.lid.size default 1 -> 2"));
    assert!(is_answered("acme_box.colour case-sensitive [\"Red\"]"));
    assert!(!is_answered("acme_box.size default 1 -> 2"));
    assert!(!is_answered("acme_tin.lid.size default 1 -> 2"));
    assert!(!is_answered("data.acme_box.lid.size default 1 -> 2"));
    assert!(!is_answered("acme_box.colour default \"Red\" -> \"Blue\""));
    assert!(!is_answered("acme_box.colour refuses [\"Pink\"]"));
    assert!(!is_answered("acme_box.lid.size retyped number -> string"));
}

/// The lines of all files in `providers/`, by a name such as `azurerm-3-4`.
fn differences_by_upgrade() -> BTreeMap<String, BTreeSet<String>> {
    let mut differences: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in fs::read_dir(in_repository("providers")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !name.ends_with(".txt") || name.ends_with(".reasons.txt") || name.matches('-').count() < 2 {
            continue;
        }
        let text = fs::read_to_string(in_repository(&format!("providers/{name}"))).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned);
        differences.entry(name.split('.').next().unwrap().to_owned()).or_default().extend(lines);
    }
    differences
}

fn problems_of(upgrade: &str, lines: &BTreeSet<String>) -> Vec<String> {
    let read = |path: String| fs::read_to_string(in_repository(&path));
    let [major, _, provider] = upgrade.rsplitn(3, '-').collect::<Vec<_>>()[..] else { panic!("{upgrade}") };
    let preset = format!("{provider}-v{major}");
    assert!(runs_schema_check(provider, &preset), "{preset} does not run schema-check");
    let codemod = read(format!("codemods/{provider}/{preset}-changes/codemod.hcl")).unwrap();
    assert!(!codemod.contains("# TODO"), "{preset}-changes still holds guesses of scripts/draft-preset");
    let actions = actions_of(&codemod);
    let open: Vec<&String> = lines.iter().filter(|line| !Finding::parse(line).is_answered_by(&actions)).collect();

    let reasons = read(format!("providers/{upgrade}.reasons.txt")).unwrap_or_default().replace("\r\n", "\n");
    for paragraph in reasons.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
        assert!(paragraph.starts_with("# "), "{upgrade}: these patterns have no reason:\n{paragraph}");
    }
    let patterns = reasons.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let patterns: Vec<WildMatch> = patterns.map(WildMatch::new).collect();
    let unanswered = open.iter().filter(|line| !patterns.iter().any(|pattern| pattern.matches(line)));
    let unused = patterns.iter().filter(|pattern| !open.iter().any(|line| pattern.matches(line)));
    unanswered
        .map(|line| format!("{upgrade}: no rule, report or reason: {line}"))
        .chain(unused.map(|pattern| format!("{upgrade}: this reason is not needed: {pattern}")))
        .collect()
}

fn runs_schema_check(provider: &str, codemod: &str) -> bool {
    let Ok(text) = fs::read_to_string(in_repository(&format!("codemods/{provider}/{codemod}/codemod.hcl"))) else {
        return codemod.ends_with("schema-check");
    };
    let body: Body = text.parse().unwrap();
    strings(&body, "preset").iter().any(|member| runs_schema_check(provider, member))
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One line of a measurement.
struct Finding<'a> {
    /// A type such as `data.aws_region`, or `provider`.
    subject: &'a str,
    path: &'a str,
    change: &'a str,
}

impl<'a> Finding<'a> {
    fn parse(line: &'a str) -> Self {
        let mut words = line.split(' ');
        let (address, change) = (words.next().unwrap(), words.next().unwrap());
        let start = if address.starts_with("data.") { "data.".len() } else { 0 };
        let end = address[start..].find('.').map_or(address.len(), |dot| start + dot);
        Self { subject: &address[..end], path: address[end..].trim_start_matches('.'), change }
    }

    fn is_answered_by(&self, actions: &[Action]) -> bool {
        // `schema-check` reports the first three, and the last is a gap in the measurement.
        if ["gone", "read-only", "required", "unplanned"].contains(&self.change) {
            return true;
        }
        // `provider_upgrade` works out a rule for each of these.
        if ["case-sensitive", "refuses-empty"].contains(&self.change) {
            return true;
        }
        let is_about = |action: &&Action| action.subjects.iter().any(|pattern| pattern.matches(self.subject));
        actions.iter().filter(is_about).any(|action| action.answers(self))
    }
}

/// An action of a rule, with the paths that it is about.
struct Action {
    subjects: Vec<WildMatch>,
    paths: Vec<String>,
    block: Block,
}

impl Action {
    fn answers(&self, finding: &Finding<'_>) -> bool {
        let (name, body) = (self.block.ident.as_str(), &self.block.body);
        let is_here = self.paths.iter().any(|path| path == finding.path);
        let is_above = self.paths.iter().any(|path| finding.path.starts_with(&format!("{path}.")));
        let has = |argument| body.has_attribute(argument);
        let converts = has("wrap") || has("values") || has("replace");
        match (name, finding.change) {
            ("report" | "warn", _) => is_here,
            ("remove", _) => (is_here || is_above) && !has("unless"),
            ("default" | "add" | "set" | "ignore_changes", "default" | "new-default" | "not-computed") => is_here,
            // The successor of an argument takes the value that the old one had.
            ("rename" | "move", "new-default" | "not-computed") => is_here,
            ("to_block" | "to_argument", "retyped") => is_here || is_above,
            ("references" | "add" | "set", "retyped") => is_here,
            ("change" | "rename" | "move", "retyped" | "refuses") => is_here && converts,
            _ => false,
        }
    }
}

fn actions_of(codemod: &str) -> Vec<Action> {
    let mut actions = Vec::new();
    for rule in codemod.parse::<Body>().unwrap().blocks() {
        let types = rule.labels.first().map_or("*", |label| label.as_str()).split('|');
        let subjects: Vec<WildMatch> = match rule.ident.as_str() {
            "resource" => types.map(WildMatch::new).collect(),
            "data" => types.map(|pattern| WildMatch::new(&format!("data.{pattern}"))).collect(),
            "provider" => vec![WildMatch::new("provider")],
            _ => continue,
        };
        collect_actions(&rule.body, &subjects, "", &mut actions);
    }
    actions
}

/// `prefix` is the path of the `nested` blocks round `scope`, with a final dot.
fn collect_actions(scope: &Body, subjects: &[WildMatch], prefix: &str, actions: &mut Vec<Action>) {
    for block in scope.blocks() {
        let label = block.labels.first().map(|label| label.as_str());
        let mut paths: Vec<String> = label.into_iter().map(str::to_owned).collect();
        let to = block.body.get_attribute("to").and_then(|to| to.value.as_str());
        match (block.ident.as_str(), label.zip(to)) {
            ("nested", _) => collect_actions(&block.body, subjects, &format!("{prefix}{}.", paths[0]), actions),
            ("move", Some((_, to))) => paths.push(to.to_owned()),
            ("rename", Some((from, to))) => {
                paths.push(from.rsplit_once('.').map_or(to.to_owned(), |(parent, _)| format!("{parent}.{to}")));
            }
            // A finding about an argument that is not set has no path to point at.
            ("report" | "warn", _) => paths.extend(strings(scope, "lacks")),
            _ => {}
        }
        let paths = paths.iter().map(|path| format!("{prefix}{path}")).collect();
        actions.push(Action { subjects: subjects.to_vec(), paths, block: block.clone() });
    }
}

fn strings(body: &Body, argument: &str) -> Vec<String> {
    let list = body.get_attribute(argument).and_then(|attribute| attribute.value.as_array());
    list.into_iter().flatten().filter_map(|item| item.as_str().map(str::to_owned)).collect()
}
