//! Sorts findings by how grave they are, and shows those that are alike once, with a count.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::diagnostics::render_diagnostics;
use super::mode::{Mode, Places};
use super::place::LineFinder;
use super::summary::{MANY_FINDINGS, counted};
use super::terminal::inert_line;
use crate::codemod::Risk;
use crate::engine::{Diagnostic, Level};

/// How many lines follow the first finding of a group, unless the user asks for all places.
pub(super) const LINES_SHOWN: usize = 10;

/// With more messages from `apply` than this, its manual steps would be lost among its warnings.
const MANY_MESSAGES: usize = 12;

/// So many steps or warnings that are alike are one group, even in a short report.
const SMALLEST_GROUP: usize = 3;

/// The order of a report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gravity {
    MayReplace,
    Error,
    Step,
    Warning,
    Fix,
}

impl Gravity {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        match diagnostic.level {
            _ if diagnostic.risk == Risk::Replacement => Self::MayReplace,
            Level::Error => Self::Error,
            Level::Manual | Level::FixedWithStep => Self::Step,
            Level::Warning | Level::FixedWithWarning => Self::Warning,
            Level::Fixed => Self::Fix,
        }
    }
}

/// `diagnostics` are in the order of their files.
pub(crate) fn render_for_a_person(diagnostics: &[&Diagnostic], mode: Mode, places: Places) -> String {
    let is_short = diagnostics.len() <= if mode == Mode::Check { MANY_FINDINGS } else { MANY_MESSAGES };
    let mut by_gravity: BTreeMap<Gravity, Vec<&Diagnostic>> = BTreeMap::new();
    for &diagnostic in diagnostics {
        by_gravity.entry(Gravity::of(diagnostic)).or_default().push(diagnostic);
    }

    let mut text = String::new();
    for (gravity, diagnostics) in by_gravity {
        let groups = groups(&diagnostics);
        let repeats = matches!(gravity, Gravity::MayReplace | Gravity::Step | Gravity::Warning)
            && groups.iter().any(|group| group.len() >= SMALLEST_GROUP);
        if is_short && !repeats {
            text += &render_diagnostics(&diagnostics);
        } else {
            text.extend(groups.iter().map(|group| render_group(group, mode, places)));
        }
    }
    text
}

fn render_group(group: &[&Diagnostic], mode: Mode, places: Places) -> String {
    let first = group[0];
    let mut text = render_diagnostics(&[first]);
    if group.len() == 1 {
        return text;
    }
    // `check` can be run again. A step that comes with an edit may never be said again.
    let must_list_all = first.codemod.is_none() || (mode != Mode::Check && first.level.needs_person());
    let lines = if places == Places::All || must_list_all {
        lines_by_file(group)
    } else if first.level == Level::Fixed || first.level.needs_person() {
        cut_short(lines_by_file(group))
    } else {
        cut_short(lines_by_wording(group))
    };
    text.pop();
    let _ = writeln!(text, "  {} more like it:", group.len() - 1);
    for line in lines {
        let _ = writeln!(text, "    {}", inert_line(&line.text));
    }
    text + "\n"
}

/// Groups diagnostics by what they say apart from the names in it. The gravest come first, then the commonest.
pub(super) fn groups<'d>(diagnostics: &[&'d Diagnostic]) -> Vec<Vec<&'d Diagnostic>> {
    let mut by_wording: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
    for &diagnostic in diagnostics {
        let wording = (without_names(&diagnostic.message), diagnostic.help.as_deref().map(without_names));
        let key = (Gravity::of(diagnostic), diagnostic.level, &diagnostic.codemod, wording);
        by_wording.entry(key).or_default().push(diagnostic);
    }
    let mut groups: Vec<_> = by_wording.into_values().collect();
    groups.sort_by_key(|group| (Gravity::of(group[0]), Reverse(group.len())));
    groups
}

fn without_names(text: &str) -> Vec<&str> {
    text.split('`').step_by(2).collect()
}

/// The diagnostics of a group that say exactly the same. The commonest come first.
pub(super) fn variants<'d>(group: &[&'d Diagnostic]) -> Vec<Vec<&'d Diagnostic>> {
    let mut by_text: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
    for &diagnostic in group {
        by_text.entry((&diagnostic.message, &diagnostic.help)).or_default().push(diagnostic);
    }
    let mut variants: Vec<_> = by_text.into_values().collect();
    variants.sort_by_key(|same| Reverse(same.len()));
    variants
}

/// A line under the first finding of a group.
struct CountedLine {
    text: String,
    /// How many findings it stands for.
    count: usize,
}

/// A line for each file, with all its places.
fn lines_by_file(group: &[&Diagnostic]) -> Vec<CountedLine> {
    let is_same =
        |a: &&Diagnostic, b: &&Diagnostic| file_of(a) == file_of(b) && a.message == b.message && a.help == b.help;
    let mut positions = LineFinder::default();
    let mut lines = Vec::new();
    for same in group[1..].chunk_by(is_same) {
        let place = place_of(same, &mut positions);
        lines.push(CountedLine { text: with_differences(place, same[0], group[0]), count: same.len() });
    }
    lines
}

/// A line for each different text, with its first place and a count of the others.
fn lines_by_wording(group: &[&Diagnostic]) -> Vec<CountedLine> {
    let mut positions = LineFinder::default();
    let mut lines = Vec::new();
    for same in variants(&group[1..]) {
        let mut place = place_of(&same[..1], &mut positions);
        if same.len() > 1 {
            let _ = write!(place, " and {}", counted(same.len() - 1, "other place", "other places"));
        }
        lines.push(CountedLine { text: with_differences(place, same[0], group[0]), count: same.len() });
    }
    lines
}

fn cut_short(mut lines: Vec<CountedLine>) -> Vec<CountedLine> {
    if lines.len() > LINES_SHOWN {
        let count = lines.drain(LINES_SHOWN..).map(|line| line.count).sum();
        lines.push(CountedLine {
            text: format!("and {}, which `--format full` lists", counted(count, "other", "others")),
            count,
        });
    }
    lines
}

fn file_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.location.as_ref().map_or("", |location| &location.source.name)
}

/// `FILE:LINE, LINE` for diagnostics in one file.
fn place_of<'d>(diagnostics: &[&'d Diagnostic], positions: &mut LineFinder<'d>) -> String {
    let mut numbers = Vec::new();
    for diagnostic in diagnostics {
        if let Some((start, _)) = positions.of(diagnostic) {
            numbers.push(start.line.to_string());
        }
    }
    let file = file_of(diagnostics[0]);
    if numbers.is_empty() { file.to_owned() } else { format!("{file}:{}", numbers.join(", ")) }
}

/// Adds to a place whatever its diagnostic says differently from the `first` of the group.
fn with_differences(mut text: String, diagnostic: &Diagnostic, first: &Diagnostic) -> String {
    if diagnostic.message != first.message {
        text.extend(["  ", &diagnostic.message]);
    }
    if let Some(help) = &diagnostic.help
        && diagnostic.help != first.help
    {
        text.extend(["  ", help]);
    }
    text.trim().to_owned()
}
