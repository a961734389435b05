//! Reads the Terraform code that a `generate` block writes into a unit's module.

use std::ops::Range;

use crate::module::file::{OriginalOffsets, Translation};
use crate::module::{File, FileKind};
use crate::syntax::{self, Arena, Body, Expr, Item, PartKind, Reading, Target, decode_escape};
use crate::text::{FileId, Span};

/// The `contents` of one `generate` block, as Terraform will read them.
pub(crate) struct Generated<'a> {
    /// Its spans count in the generated text. `${unknown}` stands for what Terragrunt interpolates.
    pub body: &'a Body<'a>,
    file: FileId,
    offsets: &'a OriginalOffsets,
}

impl Generated<'_> {
    /// Where a span of the generated code is in the Terragrunt file.
    pub fn place_of(&self, span: Span) -> Span {
        Span::new(self.file, self.offsets.back(span.range()))
    }

    /// Each `version` of a provider, after its `source` or else its local name.
    pub fn provider_constraints(&self) -> impl Iterator<Item = (&str, &Expr<'_>)> {
        let entries =
            self.body.all("terraform").flat_map(|terraform| terraform.all("required_providers")).flat_map(Item::items);
        let entries =
            entries.map(|entry| (entry.value_of("source").and_then(Expr::word).unwrap_or(entry.name()), entry));
        let blocks = self.body.all("provider").filter_map(|block| Some((block.label(0)?, block)));
        entries.chain(blocks).filter_map(|(source, item)| Some((source, item.provider_version()?)))
    }
}

impl File {
    /// The `generate` blocks and the entries of a `generate` argument, also in the `autoinclude` blocks of a stack.
    fn generate_blocks(&self) -> Vec<&Item<'_>> {
        if !matches!(self.kind, FileKind::Terragrunt | FileKind::OtherHcl) {
            return Vec::new();
        }
        let in_stack = self.body().all("unit").flat_map(|unit| unit.all("autoinclude")).flat_map(Item::items);
        let mut blocks = Vec::new();
        for generate in self.body().items.iter().chain(in_stack).filter(|item| item.name() == "generate") {
            if generate.is_block() { blocks.push(generate) } else { blocks.extend(generate.items()) }
        }
        blocks
    }

    /// The `generate` block, or that of `remote_state`, that writes a file of this name.
    pub fn generator_of(&self, file_name: &str) -> Option<&Item<'_>> {
        let writes_it = |block: &&Item<'_>| {
            let Some(mut path) = block.value_of("path").map(Expr::unwrapped) else { return false };
            if let Some(Target::Local(name)) = path.as_reference().map(|reference| reference.target) {
                path = self.body().all("locals").find_map(|locals| locals.value_of(name)).unwrap_or(path);
            }
            path.quoted_word().is_some_and(|path| path.trim_start_matches("./") == file_name)
        };
        let of_backend = self.body().all("remote_state").flat_map(|state| state.all("generate"));
        self.generate_blocks().into_iter().chain(of_backend).find(writes_it)
    }

    /// The `contents` of a `generate` block that started at this offset when the file was read.
    pub fn generated_contents_at(&self, original_start: usize) -> Option<&Expr<'_>> {
        let mut contents = self.generate_blocks().into_iter().filter_map(|block| block.value_of("contents"));
        contents.find(|contents| self.original_range(contents.span.range()).start == original_start)
    }

    /// Visits the generated code that is a heredoc, and parses.
    pub fn each_generated(&self, mut visit: impl FnMut(&Generated<'_>)) {
        let contents = self.generate_blocks().into_iter().filter_map(|block| block.value_of("contents"));
        for heredoc in contents.filter(|contents| contents.is_heredoc()) {
            Generated::read(heredoc, &mut visit);
        }
    }
}

impl Generated<'_> {
    /// Parses the text that a string gives, and hands it to `visit`. `None` where that is no HCL.
    pub fn read<T>(string: &Expr<'_>, visit: impl FnOnce(&Generated<'_>) -> T) -> Option<T> {
        let (translation, arena, file) = (translate(string)?, Arena::new(), string.span.file);
        let tree = syntax::parse(&arena, file, &translation.text, Reading::Hcl2).ok()?;
        Some(visit(&Generated { body: &tree.body, file, offsets: &translation.offsets }))
    }
}

/// Directives are left out, so that the text has all their branches once.
fn translate(string: &Expr<'_>) -> Option<Translation> {
    let template = string.as_template()?;
    let mut translation = Translation::default();
    let mut parts = template.parts.iter();
    let mut last_part = None;
    for literal in template.literals() {
        if let Some(span) = last_part.take() {
            // On a line of its own it stands for whole blocks or arguments, which no placeholder could be.
            let starts_line = translation.text.rsplit('\n').next().is_none_or(|line| line.trim().is_empty());
            let ends_line = string.slice(literal).lines().next().is_none_or(|line| line.trim().is_empty());
            if !(starts_line && ends_line) {
                translation.push("${unknown}", span);
            }
        }
        push_literal(&mut translation, string, literal);
        if let Some(part) = parts.next()
            && matches!(part.kind, PartKind::Interpolation(_))
        {
            last_part = Some(part.span.range());
        }
    }
    Some(translation)
}

fn push_literal(translation: &mut Translation, string: &Expr<'_>, literal: Span) {
    let text = string.slice(literal);
    let in_file = |range: Range<usize>| literal.start() + range.start..literal.start() + range.end;
    let mut copied_to = 0;
    for (at, sign) in text.match_indices(['$', '%', '\\']) {
        let rest = &text[at..];
        let escape = match sign {
            _ if at < copied_to => None,
            "\\" if !string.is_heredoc() => decode_escape(rest),
            "$" if rest.starts_with("$${") => Some(('$', 2)),
            "%" if rest.starts_with("%%{") => Some(('%', 2)),
            _ => None,
        };
        let Some((character, length)) = escape else { continue };
        translation.push(&text[copied_to..at], in_file(copied_to..at));
        translation.push(character.encode_utf8(&mut [0; 4]), in_file(at..at + length));
        copied_to = at + length;
    }
    translation.push(&text[copied_to..], in_file(copied_to..text.len()));
}
