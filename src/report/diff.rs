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
    let mut diff = format!("--- {}\n+++ {}\n", side("a/", FileAction::Create), side("b/", FileAction::Delete));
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
    let mut ids: FxHashMap<&str, (usize, bool)> = FxHashMap::with_capacity_and_hasher(old.len(), FxBuildHasher);
    for (index, line) in old.iter().enumerate() {
        ids.entry(line).or_insert((index, false));
    }
    let shared_new = new.iter().enumerate().filter_map(|(index, line)| {
        let (id, is_shared) = ids.get_mut(line)?;
        *is_shared = true;
        Some((index, *id))
    });
    let (new_places, new_ids): (Vec<usize>, Vec<usize>) = shared_new.unzip();
    let shared_old = old
        .iter()
        .enumerate()
        .filter_map(|(index, line)| ids.get(line).filter(|known| known.1).map(|known| (index, known.0)));
    let (old_places, old_ids): (Vec<usize>, Vec<usize>) = shared_old.unzip();

    let matches =
        similar::capture_diff_slices(Algorithm::Myers, &old_ids, &new_ids).into_iter().flat_map(|op| match op {
            DiffOp::Equal { old_index, new_index, len } => (old_index..old_index + len).zip(new_index..),
            _ => (0..0).zip(0..),
        });
    let mut next = (0, 0);
    let mut replacements = Vec::new();
    for matched in matches.map(|(a, b)| (old_places[a], new_places[b])).chain([(old.len(), new.len())]) {
        if matched != next {
            replacements.push(Replacement { old: next.0..matched.0, new: next.1..matched.1 });
        }
        next = (matched.0 + 1, matched.1 + 1);
    }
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
