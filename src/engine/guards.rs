//! The checks that every rewritten module must pass before it may be written.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagnostic, Halt, Level, Location};
use crate::module::{File, Module, Role};
use crate::syntax::{self, Arena, Item, Node, Reading};
use crate::text::Span;

/// Leaves a module alone because a codemod went wrong in it.
pub(super) fn halt(module: Module<'_>, problem: &str) -> Halt {
    let help = "This is a fault in a codemod, not in your code. Run the codemods one at a time to see which.";
    left_alone(module, problem, help)
}

/// Leaves a module alone because its fixes would make text look modern whose 0.11 meaning is not secured.
pub(super) fn halt_for_doubt(module: Module<'_>, location: Location) -> Halt {
    let help = "Run all of `upgrade`, and say the dialect with `--from 0.11` or `--from 1.0`.";
    let Halt { module, diagnostic } =
        left_alone(module, "the dialects differ here, and the fixes would hide that from the next run", help);
    Halt { module, diagnostic: Diagnostic { level: Level::Manual, ..diagnostic.at(location) } }
}

fn left_alone(module: Module<'_>, problem: &str, help: &'static str) -> Halt {
    let first_file = module.files().next().map_or("", |file| file.source.name.as_str());
    let folder = first_file.rsplit_once('/').map_or(".", |(folder, _)| folder);
    Halt {
        module: module.id,
        diagnostic: Diagnostic::error(format!("the module in {folder} is left alone: {problem}"), help),
    }
}

pub(super) fn halt_at(module: Module<'_>, problem: &str, location: Location) -> Halt {
    let Halt { module, diagnostic } = halt(module, problem);
    Halt { module, diagnostic: diagnostic.at(location) }
}

pub(super) fn check(module: Module<'_>) -> Option<Halt> {
    let changed: Vec<&File> = module.files().filter(|file| file.is_changed()).collect();
    let refused = changed.iter().find_map(|file| Some((file, file.refusal().filter(|_| file.was_modern_hcl())?)));
    if let Some((file, refusal)) = refused {
        let problem = format!("the result would not be valid HCL ({})", refusal.reason);
        return Some(halt_at(module, &problem, Location::of(file, refusal.offset..refusal.offset)));
    }
    lost_comment(&changed).map(|location| halt_at(module, "a comment would be lost", location))
}

/// A comment may move, also to another file, and its lines may be indented anew.
fn lost_comment(files: &[&File]) -> Option<Location> {
    let old_comments = || {
        let comments = files.iter().flat_map(|&file| file.original_comments().iter().map(move |&it| (file, it)));
        comments.map(|(file, comment)| (file, comment, lines_of(&file.source.text[comment.range()])))
    };
    let mut kept: FxHashMap<Vec<&str>, usize> = FxHashMap::default();
    for file in files {
        for comment in &file.tree().comments {
            *kept.entry(lines_of(&file.text()[comment.range()])).or_default() += 1;
        }
    }
    let mut left = kept.clone();
    let scarce: FxHashSet<_> = old_comments().map(|(.., lines)| lines).filter(|it| !take_one(&mut left, it)).collect();
    // What was only text must not claim the place of a like comment.
    let (file, lost, _) = old_comments()
        .filter(|(file, comment, lines)| scarce.contains(lines) && !was_text(file, *comment))
        .find(|(.., lines)| !take_one(&mut kept, lines))?;
    Some(Location { source: file.source.clone(), range: lost.range() })
}

fn take_one<'a>(counts: &mut FxHashMap<Vec<&'a str>, usize>, lines: &[&'a str]) -> bool {
    counts.get_mut(lines).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

/// 0.11 did not interpolate a default or a `.tfvars` value, so a `#` inside its `${…}` was text.
fn was_text(file: &File, comment: Span) -> bool {
    let arena = Arena::new();
    [Reading::Modern, Reading::Legacy].into_iter().any(|reading| {
        let Ok(tree) = syntax::parse(&arena, file.id, &file.source.text, reading) else { return false };
        let mut items = tree.body.path_to(comment).filter_map(Node::item);
        let is_constant = file.role == Role::Variables
            || items.next().is_some_and(|block| block.holds_constant(|| items.next().map(Item::name)));
        is_constant && tree.body.path_to(comment).filter_map(Node::expr).any(|it| it.as_template().is_some())
    })
}

fn lines_of(comment: &str) -> Vec<&str> {
    comment.lines().map(str::trim).collect()
}
