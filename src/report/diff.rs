//! Unified diffs that `git apply` accepts.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use rustc_hash::{FxBuildHasher, FxHashMap};
use similar::{Algorithm, DiffOp};

use super::terminal::inert;
use crate::engine::{FileAction, FileChange};
use crate::text::lines_of;

const CONTEXT: usize = 3;

/// Lines or words of the old text, and those of the new text that replace them.
pub(super) struct Replacement {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub(crate) fn unified_diff(change: &FileChange) -> String {
    diff_under_name(change, &change.source.name)
}

pub(crate) fn diff_under_name(change: &FileChange, name: &str) -> String {
    let (old, new) = (lines_of(&change.source.text), lines_of(&change.text));
    let side = |prefix, absent_after: FileAction| {
        if change.action == absent_after { "/dev/null".to_owned() } else { header_name(prefix, name) }
    };
    let mut diff = String::with_capacity(1 << 10);
    let _ = writeln!(diff, "--- {}\n+++ {}", side("a/", FileAction::Create), side("b/", FileAction::Delete));
    for hunk in replacements(&old, &new).chunk_by(|a, b| b.old.start - a.old.end <= 2 * CONTEXT) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let (before, after) = (CONTEXT.min(first.old.start), CONTEXT.min(old.len() - last.old.end));
        let old_range = hunk_range(first.old.start - before..last.old.end + after);
        let _ = writeln!(diff, "@@ -{old_range} +{} @@", hunk_range(first.new.start - before..last.new.end + after));
        let mut shown = first.old.start - before;
        for replacement in hunk {
            push_lines(&mut diff, ' ', &old[shown..replacement.old.start]);
            push_lines(&mut diff, '-', &old[replacement.old.clone()]);
            push_lines(&mut diff, '+', &new[replacement.new.clone()]);
            shown = replacement.old.end;
        }
        push_lines(&mut diff, ' ', &old[shown..shown + after]);
    }
    diff
}

pub(super) fn replacements(old: &[&str], new: &[&str]) -> Vec<Replacement> {
    // A line that only one side has cannot match. Leaving those out keeps the search linear
    // where most lines of a file change.
    let mut ids: FxHashMap<&str, usize> = FxHashMap::with_capacity_and_hasher(old.len(), FxBuildHasher);
    let id_of_old: Vec<usize> = old.iter().enumerate().map(|(index, line)| *ids.entry(line).or_insert(index)).collect();
    let (mut new_places, mut new_ids) = (Vec::with_capacity(new.len()), Vec::with_capacity(new.len()));
    let (mut is_shared, mut expected) = (vec![false; old.len()], 0);
    for (index, line) in new.iter().enumerate() {
        // Most lines follow the same line as before, and then need no hash.
        let Some(in_old) = (old.get(expected) == Some(line)).then_some(expected).or_else(|| ids.get(line).copied())
        else {
            continue;
        };
        expected = in_old + 1;
        is_shared[id_of_old[in_old]] = true;
        new_places.push(index);
        new_ids.push(id_of_old[in_old]);
    }
    let mut old_places = Vec::from_iter(0..old.len());
    old_places.retain(|&index| is_shared[id_of_old[index]]);
    let old_ids: Vec<usize> = old_places.iter().map(|&index| id_of_old[index]).collect();
    let runs =
        similar::capture_diff_slices(Algorithm::Myers, &old_ids, &new_ids).into_iter().filter_map(|op| match op {
            DiffOp::Equal { old_index, new_index, len } => {
                Some(old_places[old_index..][..len].iter().zip(&new_places[new_index..]))
            }
            _ => None,
        });

    let (mut next, mut replacements) = ((0, 0), Vec::new());
    let mut add_match = |in_old: usize, in_new: usize| {
        if (in_old, in_new) != next {
            replacements.push(Replacement { old: next.0..in_old, new: next.1..in_new });
        }
        next = (in_old + 1, in_new + 1);
    };
    runs.flatten().for_each(|(&in_old, &in_new)| add_match(in_old, in_new));
    add_match(old.len(), new.len());
    replacements
}

fn hunk_range(lines: Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
}

fn push_lines(diff: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        diff.push(sign);
        diff.push_str(line);
        if !line.ends_with('\n') {
            diff.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// A path as git writes it: quoted if it must be, and ended by a tab if it holds a space.
fn header_name(prefix: &str, name: &str) -> String {
    if name.contains(|c: char| c.is_control() || c == '"' || c == '\\') {
        let escape = |byte: u8| {
            if byte.is_ascii_alphanumeric() || b"./-_".contains(&byte) {
                char::from(byte).to_string()
            } else {
                format!("\\{byte:03o}")
            }
        };
        return format!("\"{prefix}{}\"", name.bytes().map(escape).collect::<String>());
    }
    format!("{prefix}{name}{}", if name.contains(' ') { "\t" } else { "" })
}

/// One file's diff for a person to read at a terminal.
pub(crate) fn colour_diff(diff: &str) -> String {
    let mut coloured = String::new();
    for (number, line) in diff.lines().enumerate() {
        let style = match line.bytes().next() {
            _ if number < 2 => Style::new().bold(),
            Some(b'@') => AnsiColor::Cyan.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        let _ = writeln!(coloured, "{style}{}{style:#}", inert(line));
    }
    coloured
}
