//! The checks that every rewritten module must pass before it may be written.

use rustc_hash::{FxHashMap, FxHashSet};

use super::outcome::{LeftAlone, Location};
use crate::module::{File, FileKind, Module};
use crate::refactor::is_commit;
use crate::syntax::{self, Arena, Item, Node, Reading};
use crate::text::{Span, TODO_COMMENT, line_start};

pub(super) fn check(module: Module<'_>) -> Option<LeftAlone> {
    let changed: Vec<&File> = module.all_files().filter(|file| file.is_changed()).collect();
    for file in &changed {
        if let Some(refusal) = file.refusal_of_edits()
            && file.was_modern_hcl()
        {
            let problem = format!("the result would not be valid HCL ({})", refusal.reason);
            return Some(LeftAlone::by_fault(module, &problem).at(Location::of(file, refusal.offset..refusal.offset)));
        }
    }
    let lost = lost_comment(&changed)?;
    // A block may have moved to another module, with its comments.
    let all_changed: Vec<&File> = module.project().files().iter().filter(|file| file.is_changed()).collect();
    lost_comment(&all_changed)?;
    Some(LeftAlone::by_fault(module, "a comment would be lost").at(lost))
}

/// A comment may move, also to another file, and its lines may be indented anew. One that tfmod wrote may go.
fn lost_comment(files: &[&File]) -> Option<Location> {
    let has_same_comments = |file: &&File| {
        let old = file.original_comments().iter().map(|comment| &file.source.text[comment.range()]);
        old.eq(file.tree().comments.iter().map(|comment| &file.text()[comment.range()]))
    };
    if files.iter().all(has_same_comments) {
        return None;
    }
    let old_comments = || {
        let comments =
            files.iter().flat_map(|&file| file.original_comments().iter().map(move |&comment| (file, comment)));
        comments.map(|(file, comment)| (file, comment, trimmed_lines(&file.source.text[comment.range()])))
    };
    let mut kept: FxHashMap<Vec<&str>, usize> = FxHashMap::default();
    for file in files {
        for comment in &file.tree().comments {
            *kept.entry(trimmed_lines(&file.text()[comment.range()])).or_default() += 1;
        }
    }
    let mut left = kept.clone();
    let scarce: FxHashSet<_> =
        old_comments().map(|(.., lines)| lines).filter(|lines| !take_one(&mut left, lines)).collect();
    // What was only text must not claim the place of a like comment.
    let (file, lost, _) = old_comments()
        .filter(|(file, comment, lines)| scarce.contains(lines) && !was_text(file, *comment))
        .filter(|(.., lines)| !lines.first().is_some_and(|line| line.starts_with(TODO_COMMENT)))
        .filter(|(file, comment, _)| !names_another_tag(file, *comment))
        .find(|(.., lines)| !take_one(&mut kept, lines))?;
    Some(Location { source: file.source.clone(), range: lost.range() })
}

/// The comment after a commit names its tag, so it changes with the commit. Its other words must stay.
fn names_another_tag(file: &File, comment: Span) -> bool {
    let before = &file.source.text[line_start(&file.source.text, comment.start())..comment.start()];
    let other_words = |text: &str| -> Vec<String> {
        text.split_whitespace().filter(|word| !word.contains(|c: char| c.is_ascii_digit())).map(str::to_owned).collect()
    };
    let old = other_words(&file.source.text[comment.range()]);
    before.split(|c: char| !c.is_ascii_alphanumeric()).any(is_commit)
        && file.tree().comments.iter().any(|new| other_words(&file.text()[new.range()]) == old)
}

fn take_one<'a>(counts: &mut FxHashMap<Vec<&'a str>, usize>, lines: &[&'a str]) -> bool {
    counts.get_mut(lines).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

/// HCL1 did not interpolate a default or a `.tfvars` value, so a `#` inside its `${…}` was text.
fn was_text(file: &File, comment: Span) -> bool {
    let arena = Arena::new();
    [Reading::Hcl2, Reading::Hcl1].into_iter().any(|reading| {
        let Ok(tree) = syntax::parse(&arena, file.id, &file.source.text, reading) else { return false };
        let mut items = tree.body.path_to(comment).filter_map(Node::item);
        let is_constant = file.kind == FileKind::Variables
            || items.next().is_some_and(|block| block.holds_constant(|| items.next().map(Item::name)));
        is_constant && tree.body.path_to(comment).filter_map(Node::expr).any(|expr| expr.as_template().is_some())
    })
}

fn trimmed_lines(comment: &str) -> Vec<&str> {
    comment.lines().map(str::trim).collect()
}
