//! Every measured change of a provider has a rule, a report, or a stated reason to need neither.
//! providers/README.md describes the files.

use std::fs;
use std::path::{Path, PathBuf};

use hcl_edit::structure::{Block, Body};
use wildmatch::WildMatch;

#[test]
fn aws() {
    assert_all_answered("aws");
}

#[test]
fn azurerm() {
    assert_all_answered("azurerm");
}

#[test]
fn google() {
    assert_all_answered("google");
}

#[test]
fn helm() {
    assert_all_answered("helm");
}

#[test]
fn kubernetes() {
    assert_all_answered("kubernetes");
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

fn assert_all_answered(provider: &str) {
    let files = fs::read_dir(in_repository("providers")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<String> = files.map(|name| name.into_string().unwrap()).collect();
    let stems = names.iter().filter_map(|name| name.strip_suffix(".txt"));
    let upgrades: Vec<&str> = stems.filter(|stem| stem.starts_with(provider) && !stem.ends_with(".reasons")).collect();
    assert!(!upgrades.is_empty(), "nothing is measured for {provider}");
    let problems: Vec<String> = upgrades.iter().flat_map(|upgrade| problems_of(provider, upgrade)).collect();
    assert!(problems.is_empty(), "{} problems:\n{}", problems.len(), problems.join("\n"));
}

/// `upgrade` is a name such as `azurerm-3-4`.
fn problems_of(provider: &str, upgrade: &str) -> Vec<String> {
    let read = |path: String| fs::read_to_string(in_repository(&path));
    let major = upgrade.rsplit('-').next().unwrap();
    let preset = format!("{provider}-v{major}");
    assert!(runs_schema_check(provider, &preset), "{preset} does not run schema-check");
    let actions = actions_of(&read(format!("codemods/{provider}/{preset}-changes/codemod.hcl")).unwrap());
    let measured = read(format!("providers/{upgrade}.txt")).unwrap();
    let lines = measured.lines().filter(|line| !line.starts_with('#'));
    let open: Vec<&str> = lines.filter(|line| !Finding::parse(line).is_answered_by(&actions)).collect();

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
