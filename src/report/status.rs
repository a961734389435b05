//! `tfmod status`: one screen about a repository, however large it is.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};

use super::json::inert_json;
use super::markdown::code;
use super::summary::counted;
use super::terminal::inert_line;
use crate::workspace::{Suggestion, Survey, Versions};

/// How many providers, remote modules and suggestions are shown. JSON has all.
const ROWS: usize = 4;
const SUGGESTIONS: usize = 9;
const VERSIONS: usize = 3;
const NAME_WIDTH: usize = 44;

pub(crate) struct Status<'s> {
    pub survey: &'s Survey,
    /// The paths and flags that each command repeats, each with a space before it.
    pub arguments: String,
}

impl Status<'_> {
    fn command(&self, suggestion: &Suggestion) -> String {
        format!("tfmod apply{} --codemod {}", self.arguments, suggestion.name)
    }

    fn headline(&self, shown: impl Fn(&str) -> String) -> String {
        let Survey { modules, units, unreadable_files, .. } = *self.survey;
        let mut line = counted(modules, "module", "modules");
        if units > 0 {
            let _ = write!(line, ", {}", counted(units, "Terragrunt unit", "Terragrunt units"));
        }
        if unreadable_files > 0 {
            let _ = write!(line, ", {} that cannot be read", counted(unreadable_files, "file", "files"));
        }
        if let Some(first) = self.survey.unreadable_modules.first() {
            let _ = write!(line, ", in {}", shown(&shortened(first, NAME_WIDTH)));
            if let others @ 1.. = self.survey.unreadable_modules.len() - 1 {
                let _ = write!(line, " and {}", counted(others, "other module", "other modules"));
            }
        }
        line
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.notes_on_codemods();
        if let count @ 1.. = self.survey.with_history.len() {
            let modules = counted(count, "root module has", "root modules have");
            notes.push(format!("{modules} `moved`, `import` or `removed` blocks. `tfmod prune --state FILE` removes those that are done."));
        }
        notes
    }

    fn notes_on_codemods(&self) -> Vec<String> {
        let suggestions = &self.survey.suggestions;
        if suggestions.is_empty() {
            return vec![
                "No codemod has anything to do here. `tfmod --help` shows the commands for refactoring.".to_owned(),
            ];
        }
        let unknown: Vec<String> = suggestions
            .iter()
            .filter_map(|suggestion| Some(format!("{}=VERSION", suggestion.needs_version_of.as_ref()?)))
            .collect();
        let mut notes = vec!["Add `--dry-run` to see the diff first.".to_owned()];
        if !unknown.is_empty() {
            notes.push(format!(
                "Some modules do not say which provider they run on. Add `--from {}` to `apply`, and fewer steps are left.",
                unknown.join(",")
            ));
        }
        notes
    }

    pub fn text(&self) -> String {
        let survey = self.survey;
        let mut text = format!("{}\n", self.headline(inert_line));
        if survey.modules > 0 {
            let _ = writeln!(text, "Terraform: {}", spread(&survey.terraform, inert_line));
        }
        for (title, all) in [("Providers", &survey.providers), ("Remote modules", &survey.remote_modules)] {
            let rows = most_used(all);
            let names: Vec<String> = rows.iter().map(|(name, _)| shortened(&inert_line(name), NAME_WIDTH)).collect();
            let Some(width) = names.iter().map(|name| name.chars().count()).max() else { continue };
            let _ = writeln!(text, "\n{}:", heading(title, all.len(), ROWS));
            for (name, (_, versions)) in names.iter().zip(rows) {
                let _ = writeln!(text, "  {name:width$}  {}", spread(versions, inert_line));
            }
        }
        if !survey.suggestions.is_empty() {
            let title = heading("What would help", survey.suggestions.len(), SUGGESTIONS);
            let _ = writeln!(text, "\n  Fixes  Manual steps  Could replace  {title}");
        }
        for suggestion in survey.suggestions.iter().take(SUGGESTIONS) {
            let Suggestion { fixes, steps, may_replace, .. } = suggestion;
            let _ =
                writeln!(text, "{fixes:7}  {steps:12}  {may_replace:13}  {}", inert_line(&self.command(suggestion)));
        }
        format!("{text}\n{}\n", self.notes().join("\n"))
    }

    pub fn markdown(&self) -> String {
        let (survey, cell) = (self.survey, |text: &str| code(text).replace('|', "\\|"));
        let mut text = format!("## tfmod status\n\n{}.\n", self.headline(code));
        if survey.modules > 0 {
            let _ = writeln!(text, "\nTerraform: {}.", spread(&survey.terraform, code));
        }
        for (title, all) in [("Providers", &survey.providers), ("Remote modules", &survey.remote_modules)] {
            if !all.is_empty() {
                let _ = writeln!(text, "\n| {} | Versions |\n|---|---|", heading(title, all.len(), ROWS));
            }
            text.extend(
                most_used(all)
                    .iter()
                    .map(|(name, versions)| format!("| {} | {} |\n", cell(name), spread(versions, cell))),
            );
        }
        if !survey.suggestions.is_empty() {
            text += "\n| What would help | Fixes | Manual steps | Could replace |\n|---|--:|--:|--:|\n";
        }
        for suggestion in &survey.suggestions {
            let Suggestion { fixes, steps, may_replace, .. } = suggestion;
            let _ = writeln!(text, "| {} | {fixes} | {steps} | {may_replace} |", cell(&self.command(suggestion)));
        }
        format!("{text}\n{}\n", self.notes().join(" "))
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let survey = self.survey;
        let versions = |all: &Versions| -> Value {
            all.iter()
                .map(|(version, count)| json!({ "version": (!version.is_empty()).then_some(version), "count": count }))
                .collect()
        };
        let named = |all: &BTreeMap<String, Versions>| -> Value {
            all.iter().map(|(name, all)| json!({ "name": name, "versions": versions(all) })).collect()
        };
        let suggestion = |suggestion: &Suggestion| {
            json!({
                "codemod": suggestion.name,
                "fixes": suggestion.fixes,
                "steps": suggestion.steps,
                "may_replace": suggestion.may_replace,
                "command": self.command(suggestion),
            })
        };
        inert_json(&json!({
            "version": 1,
            "modules": survey.modules,
            "terragrunt_units": survey.units,
            "unreadable_files": survey.unreadable_files,
            "terraform": versions(&survey.terraform),
            "providers": named(&survey.providers),
            "remote_modules": named(&survey.remote_modules),
            "modules_to_prune": survey.with_history,
            "suggestions": survey.suggestions.iter().map(suggestion).collect::<Value>(),
        }))
    }
}

fn heading(title: &str, count: usize, shown: usize) -> String {
    if count > shown { format!("{title} ({shown} of {count}; --format json has all)") } else { title.to_owned() }
}

fn most_used(all: &BTreeMap<String, Versions>) -> Vec<(&String, &Versions)> {
    let mut rows: Vec<_> = all.iter().collect();
    rows.sort_by_key(|(_, versions)| Reverse(versions.values().sum::<usize>()));
    rows.truncate(ROWS);
    rows
}

/// The commonest versions, each with how often it occurs.
fn spread(versions: &Versions, shown: impl Fn(&str) -> String) -> String {
    let mut all: Vec<(&String, &usize)> = versions.iter().collect();
    all.sort_by_key(|(_, count)| Reverse(**count));
    let part = |(version, count): &(&String, &usize)| match version.is_empty() {
        true => format!("not set ({count})"),
        false => format!("{} ({count})", shown(&shortened(version, 20))),
    };
    let mut parts: Vec<String> = all.iter().take(VERSIONS).map(part).collect();
    parts.extend((all.len() > VERSIONS).then(|| format!("{} more", all.len() - VERSIONS)));
    parts.join("; ")
}

/// The end of a source tells more than its start.
fn shortened(text: &str, width: usize) -> String {
    let extra = text.chars().count().saturating_sub(width);
    if extra == 0 { text.to_owned() } else { ['…'].into_iter().chain(text.chars().skip(extra + 1)).collect() }
}
