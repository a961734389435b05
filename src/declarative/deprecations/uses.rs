//! Finds the places where a module uses what a provider release deprecates.

use std::cell::OnceCell;

use crate::module::Module;
use crate::schema::{self, BlockSchema, Member, Subject};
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
pub(super) struct ProviderBlocks<'a> {
    module: Module<'a>,
    provider: &'a str,
    blocks: Vec<BlockWithReads<'a>>,
}

struct BlockWithReads<'a> {
    block: &'a Item<'a>,
    subject: Subject,
    type_name: &'a str,
    /// Most types have nothing deprecated, and then their reads are not followed.
    reads: OnceCell<Vec<Read<'a>>>,
}

impl<'a> ProviderBlocks<'a> {
    pub fn of(module: Module<'a>, provider: &'a str) -> Self {
        let mut blocks = Vec::new();
        for block in module.blocks_using(provider) {
            let (Some(subject), Some(label)) = (block.subject(), block.label(0)) else { continue };
            let type_name = if subject == Subject::Provider { provider } else { label };
            blocks.push(BlockWithReads { block, subject, type_name, reads: OnceCell::new() });
        }
        Self { module, provider, blocks }
    }

    fn reads_of(&self, block: &'a Item<'a>) -> Vec<Read<'a>> {
        // The first declaration stands for those in override files too.
        let first = block.target().and_then(|target| self.module.declaration(target));
        if first.is_some_and(|first| first.span == block.span) { self.module.uses_of(block).reads } else { Vec::new() }
    }

    pub fn deprecated_uses(&self, major: u64) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        let Some(digest) = schema::deprecated_parts(self.provider, major) else { return uses };
        for &BlockWithReads { block, subject, type_name, ref reads } in &self.blocks {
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
            for read in reads.get_or_init(|| self.reads_of(block)) {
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
    for item in holder.content().items() {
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
    let is_deprecated = |&length: &usize| schema.member_at(names().take(length)).is_some_and(Member::is_deprecated);
    let length = (1..=names().count()).find(is_deprecated)?;
    Some(names().take(length).collect())
}
