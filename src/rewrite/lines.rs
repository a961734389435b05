//! A file's line ending and indentation.

use crate::module::File;
use crate::syntax::{Item, Node};
use crate::text::{Span, indent_at, line_ending, line_start};

#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    file: &'a File,
    pub newline: &'static str,
    /// One level of indentation.
    pub unit: &'a str,
}

impl<'a> Style<'a> {
    pub fn of(file: &'a File) -> Self {
        let text = file.text();
        let firsts = file.body().items.iter().take(50).filter_map(|block| Some((block, block.items().first()?)));
        let mut units = firsts.filter_map(|(block, first)| {
            let unit = indent_at(text, first.span.start()).strip_prefix(indent_at(text, block.span.start()));
            unit.filter(|unit| !unit.is_empty())
        });
        Self { file, newline: line_ending(text), unit: units.next().unwrap_or("  ") }
    }

    /// The indentation of the line on which a span starts.
    pub fn indent(self, span: Span) -> &'a str {
        indent_at(self.file.text(), span.start())
    }

    /// Nothing but blanks comes before the span on its line.
    pub fn starts_line(self, span: Span) -> bool {
        line_start(self.file.text(), span.start()) + self.indent(span).len() == span.start()
    }

    /// The indentation for a new item inside a block.
    pub fn inner_indent(self, block: &Item<'_>) -> String {
        match block.items().last().filter(|last| self.starts_line(last.span)) {
            Some(last) => self.indent(last.span).to_owned(),
            None => format!("{}{}", self.indent(block.span), self.unit),
        }
    }

    /// Lays out new text whose first line goes at `indent`. In `lines`, `\n` breaks a line and
    /// each leading tab is one level.
    pub fn lay_out(self, lines: &str, indent: &str) -> String {
        let mut laid = String::with_capacity(2 * lines.len());
        for (number, line) in lines.split('\n').enumerate() {
            let content = line.trim_start_matches('\t');
            if number > 0 {
                laid += self.newline;
                laid += if content.is_empty() { "" } else { indent };
            }
            let levels = if content.is_empty() { 0 } else { line.len() - content.len() };
            laid.extend(std::iter::repeat_n(self.unit, levels));
            laid += content;
        }
        laid
    }

    /// Each comment on a line of its own, to be put before something that stands at `indent`.
    pub fn comment_lines<'c>(self, comments: impl IntoIterator<Item = &'c Span>, indent: &str) -> String {
        comments.into_iter().flat_map(|comment| [&self.file.text()[comment.range()], self.newline, indent]).collect()
    }

    /// The text of a span, with its later lines moved from the indentation `from` to `to`.
    /// Lines inside a string or a heredoc are values, and stay.
    pub fn reindented(self, span: Span, from: &str, to: &str) -> String {
        let text = self.file.text();
        if from == to || !text[span.range()].contains('\n') {
            return text[span.range()].to_owned();
        }
        let in_string = |offset: usize| {
            let mut above = self.file.body().path_to(span.with(offset - 1..offset)).filter_map(Node::expr);
            above.any(|expr| expr.as_template().is_some())
        };
        let mut moved = String::new();
        let mut offset = span.start();
        for line in text[span.range()].split_inclusive('\n') {
            let is_blank = line.ends_with('\n') && line.trim().is_empty();
            match line.strip_prefix(from) {
                Some(rest) if offset > span.start() && !is_blank && !in_string(offset) => moved.extend([to, rest]),
                _ => moved += line,
            }
            offset += line.len();
        }
        moved
    }
}
