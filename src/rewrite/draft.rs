//! A scratch copy of one top-level block, so that several edits in a row become one fix.

use std::ops::Range;
use std::sync::Arc;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Style;
use crate::module::{Access, File, FileKind};
use crate::syntax::{Item, Reading};
use crate::text::{EditSet, Fix, OffsetMap, Source, Span, lines_of};

pub(crate) struct Draft {
    file: File,
    /// The block in the real file.
    original: Span,
    form: DraftText,
}

enum DraftText {
    /// Nothing is edited yet, so the file is the real one, with the block at this position among its items.
    InPlace(usize),
    /// The file holds only the block, with text of these lengths before and after it.
    Copy { head: usize, tail: usize },
}

/// An edit overlapped itself, or left text that does not parse.
pub(crate) struct BadEdit;

impl Draft {
    pub fn of(file: &File, block: &Item<'_>) -> Result<Self, BadEdit> {
        Self::with_text(file, block, &file.text()[block.span.range()])
    }

    /// As [`Self::of`], but the block is copied only for its first edit, as most rules just read it.
    /// A span from before that edit means nothing after it.
    pub fn in_place(file: &File, block: &Item<'_>) -> Result<Self, BadEdit> {
        match file.body().items.binary_search_by_key(&block.span, |item| item.span) {
            Ok(position) if file.tree().reading == Reading::Hcl2 => {
                Ok(Self { file: file.share(), original: block.span, form: DraftText::InPlace(position) })
            }
            _ => Self::of(file, block),
        }
    }

    /// A draft of a new block, in the style of the file that holds `block`.
    pub fn with_text(file: &File, block: &Item<'_>, text: &str) -> Result<Self, BadEdit> {
        Self::with_text_at(file, block.span, text)
    }

    /// A draft of an item that stands for the text at `place`, and is indented as that is.
    pub fn with_text_at(file: &File, place: Span, text: &str) -> Result<Self, BadEdit> {
        let (source, head, tail) = scratch_source(file, place, text);
        let file = File::parse(file.id, source, FileKind::Configuration, Access::Editable).map_err(|_| BadEdit)?;
        Ok(Self { file, original: place, form: DraftText::Copy { head, tail } })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// The block as it stands now.
    pub fn text(&self) -> &str {
        self.block_in(self.file.text())
    }

    fn block_in<'t>(&self, text: &'t str) -> &'t str {
        match self.form {
            DraftText::InPlace(_) => &text[self.original.range()],
            DraftText::Copy { head, tail } => &text[head..text.len() - tail],
        }
    }

    /// The item that these indexes lead to from the block. With none, the block itself.
    pub fn item(&self, path: &[usize]) -> Result<&Item<'_>, BadEdit> {
        let position = match self.form {
            DraftText::InPlace(position) => position,
            DraftText::Copy { .. } => 1,
        };
        let block = self.file.body().items.get(position);
        path.iter().fold(block, |item, &index| item?.items().get(index)).ok_or(BadEdit)
    }

    pub fn edit(&mut self, fix: &Fix) -> Result<(), BadEdit> {
        if fix.is_empty() {
            return Ok(());
        }
        if let DraftText::Copy { .. } = self.form {
            let (text, offsets) = applied(fix, self.file.text())?;
            return self.file.update(text, offsets, self.file.tree().reading).map_err(|_| BadEdit);
        }
        let (source, head, tail) = scratch_source(&self.file, self.original, self.text());
        let (text, offsets) = applied(&self.moved_to(head, fix.clone())?, &source.text)?;
        self.file = File::edited(self.file.id, source, text, offsets).map_err(|_| BadEdit)?;
        self.form = DraftText::Copy { head, tail };
        Ok(())
    }

    /// Takes the edits of a fix for the real files that lie in the block, and returns the others.
    /// Only as the first edit.
    pub fn absorb(&mut self, fix: Fix) -> Result<Fix, BadEdit> {
        let (inside, outside): (Vec<_>, _) = fix.edits.into_iter().partition(|edit| self.original.contains(edit.span));
        let inside = match self.form {
            DraftText::InPlace(_) => Fix { edits: inside },
            DraftText::Copy { head, .. } => self.moved_to(head, Fix { edits: inside })?,
        };
        self.edit(&inside).map(|()| Fix { edits: outside })
    }

    /// A fix of the real block, for a copy that starts at `head`.
    fn moved_to(&self, head: usize, mut fix: Fix) -> Result<Fix, BadEdit> {
        for edit in &mut fix.edits {
            if !self.original.contains(edit.span) {
                return Err(BadEdit);
            }
            let start = edit.span.start() - self.original.start() + head;
            edit.span = edit.span.with(start..start + edit.span.range().len());
        }
        Ok(fix)
    }

    /// Where a span of the scratch file comes from in the real one.
    pub fn origin(&self, span: Span) -> Span {
        let (range, head) = match self.form {
            DraftText::InPlace(_) => (span.range(), self.original.start()),
            DraftText::Copy { head, .. } => (self.file.original_range(span.range()), head),
        };
        let real = |offset: usize| (offset.saturating_sub(head) + self.original.start()).min(self.original.end());
        self.original.with(real(range.start)..real(range.end))
    }

    /// The edits to the real file, each as narrow as it can be, so that other fixes fit between them.
    pub fn into_fix(self) -> Fix {
        if !self.file.is_changed() {
            return Fix::default();
        }
        let (old, new) = (self.block_in(&self.file.source.text), self.text());
        let (old_lines, new_lines) = (lines_of(old), lines_of(new));
        let (mut offset, mut lines_passed) = (self.original.start(), 0);
        let mut fix = Fix::default();
        for (old_range, new_range) in changed_lines(&old_lines, &new_lines) {
            offset += old_lines[lines_passed..old_range.start].iter().map(|line| line.len()).sum::<usize>();
            lines_passed = old_range.start;
            let (was, now) = (old_lines[old_range].concat(), new_lines[new_range].concat());
            let head = shared_length(was.chars(), now.chars());
            let tail = shared_length(was[head..].chars().rev(), now[head..].chars().rev());
            let span = self.original.with(offset + head..offset + was.len() - tail);
            fix.add(Fix::replace(span, &now[head..now.len() - tail]));
        }
        fix
    }
}

/// Each run of old lines that differs, with the new lines in its place.
fn changed_lines(old: &[&str], new: &[&str]) -> Vec<(Range<usize>, Range<usize>)> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (old_range, new_range) = (head..old.len() - tail, head..new.len() - tail);
    // Most drafts add lines in one place, delete some, or change one, and that needs no search.
    if old_range.is_empty() || new_range.is_empty() || (old_range.len(), new_range.len()) == (1, 1) {
        return vec![(old_range, new_range)];
    }
    let changes = capture_diff_slices(Algorithm::Myers, old, new).into_iter();
    changes
        .filter(|change| change.tag() != DiffTag::Equal)
        .map(|change| (change.old_range(), change.new_range()))
        .collect()
}

/// The text of a scratch file for an item at `place`, and the lengths of what stands before and after the item.
fn scratch_source(file: &File, place: Span, item: &str) -> (Arc<Source>, usize, usize) {
    let style = Style::of(file);
    let Style { newline, unit, .. } = style;
    // The first block hands the real file's style on to the scratch file.
    let text = ["style {", newline, unit, "a = 1", newline, "}", newline, style.indent(place), item, newline].concat();
    let head = text.len() - item.len() - newline.len();
    (Arc::new(Source { path: Default::default(), name: String::new(), text: text.into() }), head, newline.len())
}

fn applied(fix: &Fix, text: &str) -> Result<(String, OffsetMap), BadEdit> {
    let mut set = EditSet::default();
    if !set.commit(fix) {
        return Err(BadEdit);
    }
    Ok(set.into_files().pop().ok_or(BadEdit)?.apply(text))
}

fn shared_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
