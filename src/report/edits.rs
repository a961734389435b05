//! The edits that JSON and SARIF carry. CI uploads those reports, so they hold only the words that
//! change, and not a password that stands between two of them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::diff::{Replacement, replacements};
use crate::engine::FileChange;
use crate::text::lines_of;

/// The most words that are compared at once, as that takes quadratic time at worst.
const MAX_COMPARED: usize = 1000;

/// A range of a file's text as it was read, and what takes its place.
pub(crate) struct TextEdit<'a> {
    pub range: Range<usize>,
    pub text: &'a str,
}

pub(crate) fn text_edits(change: &FileChange) -> Vec<TextEdit<'_>> {
    let (old, new) = (&*change.source.text, &*change.text);
    let mut changed = vec![Replacement { old: 0..old.len(), new: 0..new.len() }];
    let mut narrow = |split: fn(&str) -> Vec<&str>, compare: fn(&[&str], &[&str]) -> Vec<Replacement>| {
        let narrowed = changed.iter().flat_map(|bytes| {
            let (before, after) = (split(&old[bytes.old.clone()]), split(&new[bytes.new.clone()]));
            let (old_starts, new_starts) = (starts(&before, bytes.old.start), starts(&after, bytes.new.start));
            compare(&before, &after).into_iter().map(move |pieces| Replacement {
                old: old_starts[pieces.old.start]..old_starts[pieces.old.end],
                new: new_starts[pieces.new.start]..new_starts[pieces.new.end],
            })
        });
        changed = narrowed.collect();
    };
    narrow(lines_of, replacements);
    narrow(words_of, between_rare_words);
    narrow(words_of, in_portions);
    changed.into_iter().map(|bytes| TextEdit { range: bytes.old, text: &new[bytes.new] }).collect()
}

/// Where each piece of a text starts, and where the last one ends.
fn starts(pieces: &[&str], first: usize) -> Vec<usize> {
    let mut starts = vec![first];
    for piece in pieces {
        starts.push(starts[starts.len() - 1] + piece.len());
    }
    starts
}

/// Runs of letters and digits, and each other character. CRLF is one word, as no line and column name its middle.
fn words_of(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let letters = rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
        let (word, after) = rest.split_at(if rest.starts_with("\r\n") { 2 } else { letters.max(first.len_utf8()) });
        words.push(word);
        rest = after;
    }
    words
}

/// Cuts a long text at the words that each side has just once.
fn between_rare_words(old: &[&str], new: &[&str]) -> Vec<Replacement> {
    if old.len().max(new.len()) <= MAX_COMPARED {
        return vec![Replacement { old: 0..old.len(), new: 0..new.len() }];
    }
    let mut counts: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    old.iter().for_each(|word| counts.entry(word).or_default().0 += 1);
    new.iter().for_each(|word| counts.entry(word).or_default().1 += 1);
    // No word is empty or has two blanks, so these stand-ins match nothing.
    let (mut rare_old, mut rare_new) = (old.to_vec(), new.to_vec());
    rare_old.iter_mut().filter(|word| counts[**word] != (1, 1)).for_each(|word| *word = "");
    rare_new.iter_mut().filter(|word| counts[**word] != (1, 1)).for_each(|word| *word = "  ");
    replacements(&rare_old, &rare_new)
}

/// Compares the texts in like portions, none of which is too long.
fn in_portions(old: &[&str], new: &[&str]) -> Vec<Replacement> {
    let count = old.len().max(new.len()).div_ceil(MAX_COMPARED);
    let mut all: Vec<Replacement> = Vec::new();
    for index in 0..count {
        let portion = |words: &[&str]| words.len() * index / count..words.len() * (index + 1) / count;
        let (before, after) = (portion(old), portion(new));
        for found in replacements(&old[before.clone()], &new[after.clone()]) {
            let old = before.start + found.old.start..before.start + found.old.end;
            let new = after.start + found.new.start..after.start + found.new.end;
            match all.last_mut() {
                Some(last) if last.old.end == old.start => (last.old.end, last.new.end) = (old.end, new.end),
                _ => all.push(Replacement { old, new }),
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::Source;

    fn change(old: &str, new: &str) -> FileChange {
        let source = Source { path: "a.tf".into(), name: "a.tf".into(), text: old.into() };
        FileChange { source: source.into(), text: new.into(), action: crate::engine::FileAction::Edit }
    }

    #[test]
    fn no_edit_holds_a_value_that_stays() {
        for count in [1, 2, 3000] {
            let old: String = (0..count).map(|n| format!("db{n} {{ password = \"hunter2\" port = 0x10 }}\n")).collect();
            let change = change(&old, &old.replace(" {", " = {").replace(" port = 0x10", ", port = 16"));
            let edits = text_edits(&change);
            assert!(edits.iter().all(|edit| !edit.text.contains("hunter")));
            let mut text = old;
            edits.into_iter().rev().for_each(|edit| text.replace_range(edit.range, edit.text));
            assert_eq!(text, *change.text);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn the_edits_turn_the_old_text_into_the_new(old in "(a|é|è|\n|\r\n|\r){0,12}", new in "(a|é|è|\n|\r\n|\r){0,12}") {
            let change = change(&old, &new);
            let mut text = old.clone();
            for edit in text_edits(&change).into_iter().rev() {
                for at in [edit.range.start, edit.range.end] {
                    prop_assert!(!(old[..at].ends_with('\r') && old[at..].starts_with('\n')));
                }
                text.replace_range(edit.range, edit.text);
            }
            prop_assert_eq!(text, new);
        }
    }
}
