//! Finds the places where a module uses what a provider release deprecates.

use crate::module::Module;
use crate::schema::{BlockSchema, Digest, Member, Subject};
use crate::semantic::Read;
use crate::syntax::{Item, Step};
use crate::text::Span;

/// A place that uses a deprecated type, argument or attribute.
pub(super) struct Use<'a> {
    pub subject: Subject,
    pub type_name: &'a str,
    /// Empty where the whole type is deprecated.
    pub path: Vec<String>,
    /// Where a message points.
    pub span: Span,
    /// All of the argument, the block or the read.
    pub whole: Span,
}

/// The blocks of one provider in a module. Each of several releases may be compared with them.
pub(super) struct ProviderBlocks<'a>(Vec<BlockWithReads<'a>>);

struct BlockWithReads<'a> {
    block: &'a Item<'a>,
    subject: Subject,
    type_name: &'a str,
    reads: Vec<Read<'a>>,
}

impl<'a> ProviderBlocks<'a> {
    pub fn of(module: Module<'a>, provider: &'a str) -> Self {
        let mut blocks = Vec::new();
        for block in module.blocks_using(provider) {
            let (Some(subject), Some(label)) = (block.subject(), block.label(0)) else { continue };
            let type_name = if subject == Subject::Provider { provider } else { label };
            // The first declaration stands for those in override files too.
            let first = block.target().and_then(|target| module.declaration(target));
            let is_first = first.is_some_and(|first| first.span == block.span);
            let reads = if is_first { module.uses_of(block).reads } else { Vec::new() };
            blocks.push(BlockWithReads { block, subject, type_name, reads });
        }
        Self(blocks)
    }

    pub fn deprecated_uses(&self, digest: Digest) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        for &BlockWithReads { block, subject, type_name, ref reads } in &self.0 {
            let Some(schema) = digest.block(subject, type_name) else { continue };
            let mut found = |path: &[&str], span, whole| {
                let path = path.iter().map(|name| (*name).to_owned()).collect();
                uses.push(Use { subject, type_name, path, span, whole });
            };
            if schema.is_deprecated() {
                found(&[], block.header(), block.span);
                continue;
            }
            find_arguments(block, schema, &[], &mut found);
            for read in reads {
                if let Some(path) = deprecated_path(read, schema) {
                    found(&path, read.expr.span, read.expr.span);
                }
            }
        }
        uses
    }
}

fn find_arguments<'a>(
    holder: &'a Item<'a>,
    schema: BlockSchema,
    parents: &[&'a str],
    found: &mut impl FnMut(&[&str], Span, Span),
) {
    for item in holder.content().items().iter().filter(|item| item.is_block() || schema.has_deprecated_member()) {
        let Some(member) = schema.member(item.generated_name()) else { continue };
        let path = || [parents, &[member.name]].concat();
        if member.is_deprecated() {
            found(&path(), item.header(), item.span);
        } else if item.is_block()
            && let Some(inner) = member.value.block()
        {
            find_arguments(item, inner, &path(), found);
        }
    }
}

/// The names up to the first deprecated one in a read.
fn deprecated_path<'a>(read: &Read<'a>, schema: BlockSchema) -> Option<Vec<&'a str>> {
    let names = || read.steps.iter().filter_map(Step::key);
    let shortest = if schema.has_deprecated_member() { 1 } else { 2 };
    let is_deprecated = |&length: &usize| schema.member_at(names().take(length)).is_some_and(Member::is_deprecated);
    let length = (shortest..=names().count()).find(is_deprecated)?;
    Some(names().take(length).collect())
}
