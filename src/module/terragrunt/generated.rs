//! The Terraform code that `generate` blocks write into a unit's module.

use crate::module::{File, FileKind};
use crate::syntax::{self, Arena, Body, Expr, Item, PartKind, Reading};
use crate::text::{Location, Span};

/// The `contents` of one `generate` block.
pub(crate) struct Generated<'a> {
    /// Its spans count from the start of the heredoc's text.
    pub body: &'a Body<'a>,
    start: Span,
}

impl Generated<'_> {
    /// Where a span of the generated code is in the Terragrunt file.
    pub fn place_of(&self, span: Span) -> Span {
        self.start.with(self.start.start() + span.start()..self.start.start() + span.end())
    }

    /// Each `version` of a provider, after its `source` or else its local name.
    pub fn provider_constraints(&self) -> impl Iterator<Item = (&str, &Expr<'_>)> {
        let entries = self.body.all("terraform").flat_map(|it| it.all("required_providers")).flat_map(Item::items);
        let entries =
            entries.map(|entry| (entry.value_of("source").and_then(Expr::word).unwrap_or(entry.name()), entry));
        let blocks = self.body.all("provider").filter_map(|block| Some((block.label(0)?, block)));
        entries.chain(blocks).filter_map(|(source, item)| Some((source, item.provider_version()?)))
    }
}

impl File {
    fn generate_blocks(&self) -> impl Iterator<Item = &Item<'_>> {
        let is_terragrunts = matches!(self.kind, FileKind::Terragrunt | FileKind::OtherHcl);
        let blocks = if is_terragrunts { self.body().items } else { &[] };
        blocks.iter().filter(|block| block.name() == "generate")
    }

    /// The `generate` block that writes a file of this name.
    pub fn generator_of(&self, file_name: &str) -> Option<&Item<'_>> {
        self.generate_blocks().find(|block| block.value_of("path").and_then(Expr::word) == Some(file_name))
    }

    /// The places where a generated variable file sets this name or may do so.
    pub fn generated_inputs(&self, name: &str) -> Vec<Location> {
        let writes_variables =
            |block: &&Item<'_>| block.value_of("path").is_some_and(|path| path.text.contains(".tfvars"));
        let mut places = Vec::new();
        for contents in self.generate_blocks().filter(writes_variables).filter_map(|block| block.value_of("contents")) {
            let shows_all_names = match (contents.as_template(), contents.args_of("jsonencode")) {
                (Some(template), _) => template.parts.iter().all(|part| {
                    let starts_line =
                        self.text()[..part.span.start()].trim_end_matches([' ', '\t']).ends_with(['\n', '"']);
                    matches!(part.kind, PartKind::Interpolation(_)) && !starts_line
                }),
                (_, Some([object])) => {
                    object.as_object().is_some_and(|it| it.items.iter().all(|it| !it.name().is_empty()))
                }
                _ => false,
            };
            match shows_all_names {
                true => places.extend(self.find_words(contents.span, &[name.to_owned()])),
                false => places.push(self.location(contents.span)),
            }
        }
        places
    }

    /// Visits the generated code that is a heredoc, and parses as it stands.
    pub fn each_generated(&self, mut visit: impl FnMut(&Generated<'_>)) {
        let contents = self.generate_blocks().filter_map(|block| block.value_of("contents"));
        for heredoc in contents.filter(|it| it.is_heredoc()).filter_map(Expr::as_template) {
            let (arena, text) = (Arena::new(), &self.text()[heredoc.content.range()]);
            if let Ok(tree) = syntax::parse(&arena, self.id, text, Reading::Hcl2) {
                visit(&Generated { body: &tree.body, start: heredoc.content });
            }
        }
    }
}
