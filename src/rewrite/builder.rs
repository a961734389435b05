//! Builds the text of a new block, laid out as `terraform fmt` would.

use super::{Style, quote};

/// A block or an object. Arguments that follow one another get their `=` in one column.
pub(crate) struct Block {
    header: String,
    parts: Vec<BlockPart>,
}

enum BlockPart {
    /// The value is written as it is given, also where it has several lines.
    Argument {
        name: String,
        value: String,
    },
    Nested(Block),
    BlankLine,
}

impl Block {
    pub fn new(keyword: &str) -> Self {
        Self { header: keyword.to_owned(), parts: Vec::new() }
    }

    /// An argument whose value is an object, such as `providers = { … }`.
    pub fn object(name: &str) -> Self {
        Self::new(&format!("{name} ="))
    }

    pub fn label(mut self, label: &str) -> Self {
        self.header = format!("{} {}", self.header, quote(label));
        self
    }

    /// `value` is the text of an expression. Text that is meant as a string goes through [`quote`] first.
    pub fn argument(mut self, name: &str, value: impl ToString) -> Self {
        self.parts.push(BlockPart::Argument { name: name.to_owned(), value: value.to_string() });
        self
    }

    pub fn optional_argument(self, name: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.argument(name, value),
            None => self,
        }
    }

    pub fn nested(mut self, block: Self) -> Self {
        self.parts.push(BlockPart::Nested(block));
        self
    }

    /// Parts what comes before from what comes after, if there is both.
    pub fn blank_line(mut self) -> Self {
        if !matches!(self.parts.last(), None | Some(BlockPart::BlankLine)) {
            self.parts.push(BlockPart::BlankLine);
        }
        self
    }

    /// The text of a top-level block, with no line ending after it.
    pub fn text(&self, style: Style<'_>) -> String {
        self.text_at(style, "")
    }

    /// The text of several top-level blocks, with blank lines between them.
    pub fn join(blocks: impl IntoIterator<Item = Self>, style: Style<'_>) -> String {
        let texts: Vec<String> = blocks.into_iter().map(|block| block.text(style)).collect();
        texts.join(&style.newline.repeat(2))
    }

    /// The text for a line that already has this indentation.
    pub fn text_at(&self, style: Style<'_>, indent: &str) -> String {
        let parts = match self.parts.split_last() {
            Some((BlockPart::BlankLine, before)) => before,
            Some(_) => &self.parts,
            None => return format!("{} {{}}", self.header),
        };
        let inner = format!("{indent}{}", style.unit);
        let mut text = format!("{} {{{}", self.header, style.newline);
        for run in parts.chunk_by(|a, b| a.aligned_width().is_some() && b.aligned_width().is_some()) {
            let width = run.iter().filter_map(BlockPart::aligned_width).max().unwrap_or_default();
            for part in run {
                match part {
                    BlockPart::Argument { name, value } => text += &format!("{inner}{name:width$} = {value}"),
                    BlockPart::Nested(block) => text += &format!("{inner}{}", block.text_at(style, &inner)),
                    BlockPart::BlankLine => {}
                }
                text += style.newline;
            }
        }
        format!("{text}{indent}}}")
    }
}

impl BlockPart {
    /// A value that opens a bracket and goes on in later lines is not lined up with its neighbours.
    fn aligned_width(&self) -> Option<usize> {
        match self {
            Self::Argument { name, value } if !value.contains('\n') || value.starts_with("<<") => {
                Some(name.chars().count())
            }
            _ => None,
        }
    }
}
