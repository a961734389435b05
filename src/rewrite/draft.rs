//! A scratch copy of one top-level block, so that several edits in a row become one fix.

use std::sync::Arc;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Style;
use crate::module::{Access, File, FileKind};
use crate::syntax::Item;
use crate::text::{EditSet, Fix, Source, Span};

pub(crate) struct Draft {
    file: File,
    /// The block in the real file.
    original: Span,
    /// Where the block starts in the scratch file.
    start: usize,
    /// The length of what follows it there.
    tail: usize,
}

/// An edit overlapped itself, or left text that does not parse.
pub(crate) struct BadEdit;

impl Draft {
    pub fn of(file: &File, block: &Item<'_>) -> Result<Self, BadEdit> {
        Self::with_text(file, block, &file.text()[block.span.range()])
    }

    /// A draft of a new block, in the style of the file that holds `block`.
    pub fn with_text(file: &File, block: &Item<'_>, text: &str) -> Result<Self, BadEdit> {
        Self::with_text_at(file, block.span, text)
    }

    /// A draft of an item that stands for the text at `place`, and is indented as that is.
    pub fn with_text_at(file: &File, place: Span, text: &str) -> Result<Self, BadEdit> {
        let style = Style::of(file);
        let Style { newline, unit, .. } = style;
        // The first block hands the real file's style on to the scratch file.
        let head = format!("style {{{newline}{unit}a = 1{newline}}}{newline}{}", style.indent(place));
        let text = format!("{head}{text}{newline}");
        let source = Arc::new(Source { path: Default::default(), name: String::new(), text: text.into() });
        let file = File::parse(file.id, source, FileKind::Configuration, Access::Editable).map_err(|_| BadEdit)?;
        Ok(Self { file, original: place, start: head.len(), tail: newline.len() })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// The block as it stands now.
    pub fn text(&self) -> &str {
        &self.file.text()[self.start..self.file.text().len() - self.tail]
    }

    /// The item that these indexes lead to from the block. With none, the block itself.
    pub fn item(&self, path: &[usize]) -> Result<&Item<'_>, BadEdit> {
        let block = self.file.body().items.get(1);
        path.iter().fold(block, |item, &index| item?.items().get(index)).ok_or(BadEdit)
    }

    pub fn edit(&mut self, fix: &Fix) -> Result<(), BadEdit> {
        let mut set = EditSet::default();
        if !set.commit(fix) {
            return Err(BadEdit);
        }
        let Some(edits) = set.into_files().pop() else { return Ok(()) };
        let (text, offsets) = edits.apply(self.file.text());
        self.file.update(text, offsets, self.file.tree().reading).map_err(|_| BadEdit)
    }

    /// Takes the edits of a fix for the real files that lie in the block, and returns the others.
    /// Only as the first edit.
    pub fn absorb(&mut self, fix: Fix) -> Result<Fix, BadEdit> {
        let (mut inside, outside): (Vec<_>, _) = fix.edits.into_iter().partition(|it| self.original.contains(it.span));
        let moved = |offset: usize| offset - self.original.start() + self.start;
        inside.iter_mut().for_each(|edit| edit.span = edit.span.with(moved(edit.span.start())..moved(edit.span.end())));
        self.edit(&Fix { edits: inside }).map(|()| Fix { edits: outside })
    }

    /// Where a span of the scratch file comes from in the real one.
    pub fn origin(&self, span: Span) -> Span {
        let range = self.file.original_range(span.range());
        let real = |offset: usize| (offset.saturating_sub(self.start) + self.original.start()).min(self.original.end());
        self.original.with(real(range.start)..real(range.end))
    }

    /// The edits to the real file, each as narrow as it can be, so that other fixes fit between them.
    pub fn into_fix(self) -> Fix {
        if !self.file.is_changed() {
            return Fix::default();
        }
        let old = &*self.file.source.text;
        let (old, new) = (&old[self.start..old.len() - self.tail], self.text());
        let (old_lines, new_lines): (Vec<&str>, Vec<&str>) =
            (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
        let mut offset = self.original.start();
        let mut fix = Fix::default();
        for change in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
            let (was, now) = (old_lines[change.old_range()].concat(), new_lines[change.new_range()].concat());
            if change.tag() != DiffTag::Equal {
                let head = shared_length(was.chars(), now.chars());
                let tail = shared_length(was[head..].chars().rev(), now[head..].chars().rev());
                let span = self.original.with(offset + head..offset + was.len() - tail);
                fix.add(Fix::replace(span, &now[head..now.len() - tail]));
            }
            offset += was.len();
        }
        fix
    }
}

fn shared_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
