//! Finds the places where a module uses what a provider release deprecates.

use crate::module::Module;
use crate::schema::{BlockSchema, Digest, Subject};
use crate::syntax::Item;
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

pub(super) fn uses_in<'a>(module: Module<'a>, provider: &'a str, digest: Digest) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    for block in module.blocks_using(provider) {
        let (Some(subject), Some(label)) = (block.subject(), block.label(0)) else { continue };
        let type_name = if subject == Subject::Provider { provider } else { label };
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
        find_reads(module, block, schema, &mut found);
    }
    uses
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

fn find_reads<'a>(
    module: Module<'a>,
    block: &'a Item<'a>,
    schema: BlockSchema,
    found: &mut impl FnMut(&[&str], Span, Span),
) {
    // The first declaration stands for those in override files too.
    let first = block.target().and_then(|target| module.declaration(target));
    if first.is_none_or(|first| first.span != block.span) {
        return;
    }
    for read in module.uses_of(block).reads {
        let mut path = Vec::new();
        for name in read.steps.iter().filter_map(|step| step.key()) {
            path.push(name);
            if schema.member_at(path.iter().copied()).is_some_and(|member| member.is_deprecated()) {
                found(&path, read.expr.span, read.expr.span);
                break;
            }
        }
    }
}
