//! Keeps a manual step open where a later run could not find it again, by writing it into the code.
//!
//! Some steps come with an edit, and others depend on the provider's old version. Once the edit is made or the
//! constraint is raised, nothing shows them. So each gets a comment above its block, which later runs report until
//! someone deletes it:
//!
//! ```text
//! # tfmod-todo(aws-v6-changes, may replace): `aws_instance.web.user_data` has another value now
//! #   It was a hash, and is now the text itself.
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;

use rustc_hash::FxHashMap;

use super::outcome::{Diagnostic, Level, Location};
use crate::codemod::{Author, Reminder, Risk};
use crate::module::{Access, File, Module, ModuleId, Project};
use crate::rewrite::Style;
use crate::text::{EditSet, FileId, Fix, Span, TODO_COMMENT};

const MAY_REPLACE: &str = ", may replace";
const HELP_PREFIX: &str = "#   ";
const LINE_WIDTH: usize = 116;
const WHEN_DONE: &str = "Then delete this comment.";

#[derive(Default)]
pub(super) struct Todos {
    /// The comments that are still to be written.
    pub edits: EditSet,
    /// The steps that only a comment shows.
    pub reported: Vec<(ModuleId, Diagnostic)>,
    /// The positions of the steps that say the same as an earlier one about the same block, which has one comment.
    pub repeated: BTreeSet<usize>,
}

/// The step in a comment, and the top-level block below it.
struct StepInComment {
    diagnostic: Diagnostic,
    block: Option<Span>,
}

/// Matches the manual `steps` of a run with the comments in the project. `is_selected` takes the name of a codemod.
pub(super) fn compare(project: &Project, is_selected: impl Fn(&str) -> bool, steps: &[&Diagnostic]) -> Todos {
    let mut todos = Todos::default();
    let mut written: BTreeMap<_, Vec<StepInComment>> = BTreeMap::new();
    for file in project.files().iter().filter(|file| file.access != Access::ReadOnly && !file.is_json) {
        for comment in comments_in(file) {
            // The comments of other codemods are for other runs.
            if !comment.diagnostic.codemod.as_deref().is_some_and(&is_selected) {
                continue;
            }
            written.entry(key_of(file.id, &comment.diagnostic)).or_default().push(comment);
        }
    }
    if written.is_empty() && steps.iter().all(|step| step.reminder == Reminder::None) {
        return todos;
    }

    let files: FxHashMap<&OsStr, &File> =
        project.files().iter().map(|file| (file.source.path.as_os_str(), file)).collect();
    let (mut seen, mut first_steps) = (BTreeSet::new(), BTreeMap::new());
    let (mut unmatched, mut optional, mut commented) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut module_comments = BTreeSet::new();
    for (position, &step) in steps.iter().enumerate() {
        let Some(location) = &step.location else { continue };
        let Some(file) = files.get(location.source.path.as_os_str()) else { continue };
        let Some(&holder) = project.holders(file.id).first() else { continue };
        let module = project.module(holder);
        if let Reminder::InModule(comment) = &step.reminder {
            if module_comments.insert((holder, comment)) {
                todos.edits.commit(&comment_for_module(module, comment));
            }
            commented.insert(holder);
            continue;
        }
        let Some(block) = block_at(file, location).or_else(|| main_block(module)) else { continue };
        let key = key_of(block.file, step);
        let needs_comment = !matches!(step.reminder, Reminder::None | Reminder::IfModuleHasNone);
        if needs_comment {
            commented.insert(holder);
        } else if step.reminder == Reminder::IfModuleHasNone {
            optional.push((block, module));
        }
        // A rule has better advice than the schema check, and comes before it.
        first_steps.entry(block).or_insert(step);
        if needs_comment && !seen.insert((block, key.clone(), &step.help)) {
            todos.repeated.insert(position);
        } else if !take_comment(written.get_mut(&key), |comment| comment.block == Some(block)) {
            unmatched.push((step, block, key, needs_comment));
        }
    }
    for (step, block, key, needs_comment) in unmatched {
        // A step about a block that an earlier run added was shown at a neighbour then.
        if !take_comment(written.get_mut(&key), |_| true) && needs_comment {
            todos.edits.commit(&above(project.file(block.file), block, &lines_for(step)));
        }
    }
    for (block, module) in optional {
        if commented.insert(module.id) && !module.configuration().any(|file| file.text().contains(TODO_COMMENT)) {
            todos.edits.commit(&above(project.file(block.file), block, &lines_for(first_steps[&block])));
        }
    }
    for ((file, ..), comments) in written {
        if let Some(&holder) = project.holders(file).first() {
            todos.reported.extend(comments.into_iter().map(|comment| (holder, comment.diagnostic)));
        }
    }
    todos
}

/// What a step and its comment have in common.
fn key_of(file: FileId, step: &Diagnostic) -> (FileId, String, String) {
    (file, step.codemod.as_deref().unwrap_or_default().to_owned(), on_one_line(&step.message))
}

fn take_comment(comments: Option<&mut Vec<StepInComment>>, is_wanted: impl Fn(&StepInComment) -> bool) -> bool {
    let Some(comments) = comments else { return false };
    // The comments are in the order of the file, and so are most steps.
    let Some(position) = comments.iter().position(is_wanted) else { return false };
    comments.remove(position);
    true
}

/// The open steps in a file, whichever codemods have left them.
pub(crate) fn steps_in_comments(file: &File) -> Vec<Diagnostic> {
    comments_in(file).into_iter().map(|comment| comment.diagnostic).collect()
}

fn comments_in(file: &File) -> Vec<StepInComment> {
    let text_of = |comment: &Span| &file.text()[comment.range()];
    let (comments, blocks) = (&file.tree().comments, file.body().items);
    let mut found = Vec::new();
    for comment in file.comments_for_tfmod() {
        let Some(rest) = text_of(&comment).strip_prefix(TODO_COMMENT) else { continue };
        let Some((label, message)) = rest.strip_prefix('(').and_then(|rest| rest.split_once("):")) else { continue };
        let (name, risk) = match label.strip_suffix(MAY_REPLACE) {
            Some(name) => (name, Risk::Replacement),
            None => (label, Risk::None),
        };
        let help: Vec<&str> = comments[comments.partition_point(|other| *other <= comment)..]
            .iter()
            .map_while(|next| text_of(next).trim_end().strip_prefix(HELP_PREFIX))
            .collect();
        let diagnostic = Diagnostic {
            level: Level::Manual,
            codemod: Some(name.into()),
            message: message.trim().to_owned().into(),
            author: Author::Tfmod,
            cure: None,
            risk,
            reminder: Reminder::None,
            help: Some(help.join(" ").into()),
            location: Some(Location::of(file, comment.range())),
            fixed_in: None,
        };
        let block = blocks.get(blocks.partition_point(|block| block.span.end() <= comment.start()));
        found.push(StepInComment { diagnostic, block: block.map(|block| block.span) });
    }
    found
}

/// The top-level block that now holds a place of the text as it was read. `None` where the file takes no comment.
fn block_at(file: &File, location: &Location) -> Option<Span> {
    if !file.is_editable() {
        return None;
    }
    let blocks = file.body().items;
    let position = blocks.partition_point(|block| file.original_range(block.span.range()).end <= location.range.start);
    blocks.get(position).or(blocks.last()).map(|block| block.span)
}

/// The block for a comment about the module as a whole.
fn main_block(module: Module<'_>) -> Option<Span> {
    let mut blocks = module.blocks_of("terraform").chain(module.configuration().flat_map(|file| file.body().items));
    blocks.find(|block| module.file_of(*block).is_editable()).map(|block| block.span)
}

fn comment_for_module(module: Module<'_>, comment: &str) -> Fix {
    let has_it = |file: &File| file.comments_for_tfmod().any(|other| module.text(other).contains(comment));
    match main_block(module) {
        Some(block) if !module.configuration().any(has_it) => {
            above(module.file_of(block), block, &[comment.to_owned()])
        }
        _ => Fix::default(),
    }
}

fn above(file: &File, block: Span, lines: &[String]) -> Fix {
    let style = Style::of(file);
    let text: String = lines.iter().flat_map(|line| [line, style.newline, style.indent(block)]).collect();
    Fix::insert_before(block, text)
}

fn lines_for(step: &Diagnostic) -> Vec<String> {
    let name = step.codemod.as_deref().unwrap_or_default();
    let risk = if step.risk == Risk::Replacement { MAY_REPLACE } else { "" };
    let mut lines = vec![format!("{TODO_COMMENT}({name}{risk}): {}", on_one_line(&step.message))];
    let help = match &step.reminder {
        Reminder::AtBlockWith(help) => help,
        _ => step.help.as_deref().unwrap_or_default(),
    };
    let help = on_one_line(&format!("{help} {WHEN_DONE}"));
    let mut line = String::new();
    for word in help.split(' ') {
        if !line.is_empty() && line.len() + word.len() >= LINE_WIDTH {
            lines.push(std::mem::take(&mut line));
        }
        line += if line.is_empty() { HELP_PREFIX } else { " " };
        line += word;
    }
    lines.push(line);
    lines
}

/// A message may quote the user's code, which must not end the comment.
fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}
