//! Works out the rules that follow from a comparison of two real releases of a provider.
//!
//! `providers/README.md` describes the lines. Two kinds of them say all that a rule needs: an argument that now
//! refuses an empty string, and one whose values are now case-sensitive.

use super::actions::under;
use crate::declarative::glob::Glob;
use crate::declarative::rule::{Action, BlockKind, Conversion, LetterCase, Others, Report, Rule, RuleBody};

/// The lines about values in one file of `providers/`. `build.rs` writes the list.
struct Measured {
    provider: &'static str,
    major: u64,
    lines: &'static str,
}

static MEASURED: &[Measured] = include!(concat!(env!("OUT_DIR"), "/measured.rs"));

/// One rule for each type that changed in this major version. Where one of the `written` rules has its own answer to
/// an empty string, that answer stands alone.
pub(super) fn rules_for(provider: &str, major: u64, written: &[Rule]) -> Vec<Rule> {
    let Some(measured) = MEASURED.iter().find(|upgrade| upgrade.provider == provider && upgrade.major == major) else {
        return Vec::new();
    };
    let mut rules: Vec<Rule> = Vec::new();
    let mut last_subject = None;
    for line in measured.lines.lines() {
        let mut words = line.splitn(3, ' ');
        let (kind, type_name, path) = split_address(words.next().unwrap_or_default(), provider);
        let Some((name, parents)) = path.split_last() else { continue };
        let mut conversion = Conversion { others: Others::Kept, ..Conversion::default() };
        match words.nth(1) {
            Some(spellings) => {
                conversion.case = Some(LetterCase::Spellings(serde_json::from_str(spellings).unwrap_or_default()));
            }
            None if written.iter().any(|rule| answers_empty(&rule.scope, &path) && rule.is_for(kind, type_name)) => {
                continue;
            }
            None => conversion.values.push((String::new(), None)),
        }

        if last_subject.replace((kind, type_name)) != Some((kind, type_name)) {
            rules.push(Rule::new(kind, vec![Glob::new(type_name)]));
        }
        if let Some(rule) = rules.last_mut() {
            rule.scope.actions.push(under(parents, Action::Change(name.clone(), conversion)));
        }
    }
    rules
}

/// Splits an address such as `data.aws_region.name` into the kind of block, its type and the path of the argument.
fn split_address<'a>(address: &'a str, provider: &'a str) -> (BlockKind, &'a str, Vec<String>) {
    let mut names = address.split('.');
    let (kind, type_name) = match names.next().unwrap_or_default() {
        "data" => (BlockKind::Data, names.next().unwrap_or_default()),
        "provider" => (BlockKind::Provider, provider),
        resource => (BlockKind::Resource, resource),
    };
    (kind, type_name, names.map(str::to_owned).collect())
}

/// Whether an action converts or reports an empty string at this path.
fn answers_empty(scope: &RuleBody, path: &[String]) -> bool {
    scope.actions.iter().any(|action| match (action, path) {
        (Action::Nested(name, inner), [first, rest @ ..]) => name == first && answers_empty(inner, rest),
        (Action::Change(name, conversion), [last]) => name == last && conversion.changes(""),
        (Action::Report(Report { at: Some(name), values: Some(values), .. }), [last]) => {
            name == last && values.matches("")
        }
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_list_of_spellings_is_json() {
        for line in MEASURED.iter().flat_map(|measured| measured.lines.lines()) {
            if let Some((_, spellings)) = line.split_once(" case-sensitive ") {
                assert!(serde_json::from_str::<Vec<String>>(spellings).is_ok(), "{line}");
            }
        }
    }
}
