//! `--format markdown`: the description of a pull request.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::grouped::{Gravity, LINES_SHOWN, groups, variants};
use super::mode::Mode;
use super::place::LineFinder;
use super::summary::Summary;
use super::summary::{Counts, counted};
use super::terminal::{inert, inert_line};
use crate::engine::Diagnostic;
use crate::workspace::Plan;

/// GitHub refuses a description of more than 65,536 characters, so each part has a share.
const TABLE_BYTES: usize = 6_000;
const LIST_BYTES: usize = 13_000;

/// How many places one item names.
const PLACES_OF_A_STEP: usize = 20;
const PLACES_OF_A_WARNING: usize = 3;

pub(crate) fn markdown(plan: &Plan, mode: Mode) -> String {
    let summary = Summary::of(plan, mode);
    let mut by_module: BTreeMap<&str, Counts> = BTreeMap::new();
    for diagnostic in plan.outcome.diagnostics.iter().filter(|diagnostic| diagnostic.codemod.is_some()) {
        let folder = diagnostic.location.as_ref().and_then(|location| location.source.name.rsplit_once('/'));
        by_module.entry(folder.map_or(".", |(folder, _)| folder)).or_default().add(diagnostic);
    }
    let of_gravity = |gravity| {
        plan.outcome.diagnostics.iter().filter(|diagnostic| Gravity::of(diagnostic) == gravity).collect::<Vec<_>>()
    };
    [
        format!("## tfmod\n\n{}.\n", summary.line()),
        section("Could replace or destroy", tasks(&of_gravity(Gravity::MayReplace))),
        section("Errors", tasks(&of_gravity(Gravity::Error))),
        section("Manual steps", tasks(&of_gravity(Gravity::Step))),
        section("Warnings", warnings(&of_gravity(Gravity::Warning))),
        table("Codemod", &summary.by_codemod),
        table("Module", &by_module),
    ]
    .concat()
}

fn table(subject: &str, rows: &BTreeMap<&str, Counts>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let rows = rows.iter().map(|(name, Counts { fixes, steps, warnings, .. })| {
        (format!("| {} | {fixes} | {steps} | {warnings} |\n", code(name).replace('|', "\\|")), 1)
    });
    format!("\n| {subject} | Fixes | Steps | Warnings |\n|---|--:|--:|--:|\n{}", within(TABLE_BYTES, rows))
}

/// Each item comes with the number of findings that it stands for.
fn section(title: &str, items: Vec<(String, usize)>) -> String {
    if items.is_empty() {
        return String::new();
    }
    format!("\n### {title}\n\n{}", within(LIST_BYTES, items.into_iter()))
}

/// Findings that say exactly the same are one box.
fn tasks(diagnostics: &[&Diagnostic]) -> Vec<(String, usize)> {
    let mut items = Vec::new();
    for same in groups(diagnostics).iter().flat_map(|group| variants(group)) {
        items.push((format!("- [ ] {}", item(&same, PLACES_OF_A_STEP)), same.len()));
    }
    items
}

/// Warnings that differ only in names are one item, with the commonest of the others under it.
fn warnings(diagnostics: &[&Diagnostic]) -> Vec<(String, usize)> {
    let mut items = Vec::new();
    for group in groups(diagnostics) {
        let variants = variants(&group);
        let mut text = format!("- {}", item(&variants[0], PLACES_OF_A_WARNING));
        for same in variants.iter().skip(1).take(LINES_SHOWN) {
            let help = same[0].help.as_deref().filter(|_| same[0].help != variants[0][0].help);
            let help = help.map(|help| format!(" {}", prose(help))).unwrap_or_default();
            let _ = writeln!(text, "  - {}.{help}{}", prose(&same[0].message), places(same, 1));
        }
        let others: usize = variants.iter().skip(1 + LINES_SHOWN).map(Vec::len).sum();
        if others > 0 {
            let _ = writeln!(text, "  - And {others} more like it.");
        }
        items.push((text, group.len()));
    }
    items
}

/// A sentence with the first few places and a count of the others, or nothing where there is no place.
fn places(same: &[&Diagnostic], limit: usize) -> String {
    let mut positions = LineFinder::default();
    let mut places = Vec::new();
    for diagnostic in same.iter().take(limit) {
        if let Some((location, (start, _))) = diagnostic.location.as_ref().zip(positions.of(diagnostic)) {
            places.push(code(&format!("{}:{}", location.source.name, start.line)));
        }
    }
    match same.len().saturating_sub(limit) {
        _ if places.is_empty() => String::new(),
        0 => format!(" At {}.", places.join(", ")),
        others => format!(" At {} and {}.", places.join(", "), counted(others, "other place", "other places")),
    }
}

fn item(same: &[&Diagnostic], places_shown: usize) -> String {
    let first = same[0];
    let codemod = code(first.codemod.as_deref().unwrap_or("tfmod"));
    let mut text = format!("{codemod}: {}.", prose(&first.message));
    let (help, output) = first.help.as_deref().map_or(("", ""), |help| help.split_once('\n').unwrap_or((help, "")));
    if !help.is_empty() {
        let _ = write!(text, " {}", prose(help));
    }
    text += &places(same, places_shown);
    if !output.is_empty() {
        let fence = "`".repeat(3.max(longest_backticks(output) + 1));
        text += &format!("\n{fence}\n{}\n{fence}", inert(output.trim_end())).replace('\n', "\n  ");
    }
    text + "\n"
}

/// Joins the parts that fit, and counts what the others stand for.
fn within(bytes: usize, parts: impl Iterator<Item = (String, usize)>) -> String {
    let (mut text, mut left_out) = (String::new(), 0);
    for (part, count) in parts {
        if text.len() + part.len() <= bytes { text += &part } else { left_out += count }
    }
    if left_out > 0 {
        let _ = writeln!(text, "\n{} not shown, for length.", counted(left_out, "more is", "more are"));
    }
    text
}

/// A message, whose names stand between backticks. Any other word that could be markup, a link or
/// a mention is shown as code too, as a backslash does not stop the last two.
fn prose(message: &str) -> String {
    let is_plain = |word: &str| {
        let core = word.trim_start_matches('(').trim_end_matches([',', '.', ';', ':', ')', '?']);
        core.chars().all(|c| c.is_alphanumeric() || "'.-/\"".contains(c)) && !core.to_lowercase().contains("www.")
    };
    let mut text = String::new();
    let mut push = |part: &str, is_code: bool| {
        // Two spans must not touch, or their backticks would join.
        text += if is_code && text.ends_with('`') { " " } else { "" };
        text += &if is_code { code(part) } else { part.to_owned() };
    };
    for (index, part) in inert_line(message).split('`').enumerate().filter(|(_, part)| !part.is_empty()) {
        if index % 2 == 1 {
            push(part, true);
            continue;
        }
        for word in part.split_inclusive(' ') {
            let bare = word.trim_end_matches(' ');
            push(bare, !is_plain(bare));
            push(&word[bare.len()..], false);
        }
    }
    text
}

pub(super) fn code(text: &str) -> String {
    let (fence, padding) = ("`".repeat(longest_backticks(text) + 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", inert_line(text))
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_is_never_markup() {
        assert_eq!(prose("`a*b` is odd (see `c`)."), "`a*b` is odd (see `c`).");
        assert_eq!(prose("ask @team about #1, <b> or www.x.test"), "ask `@team` about `#1,` `<b>` or `www.x.test`");
        assert_eq!(prose("`x`[a](http://b)`y`\n# z"), "`x` `[a](http://b)` `y` `␊#` z");
        assert_eq!(code("a``b"), "``` a``b ```");
    }
}
