//! Compares a block with the schemas that it may have.

use smallvec::SmallVec;

use crate::schema::{BlockSchema, Member};
use crate::syntax::Item;

#[derive(Clone, Copy)]
pub(crate) enum Fit {
    /// No schema has the name.
    Unknown,
    /// The provider computes it, and takes no value for it.
    ReadOnly,
    /// It is written as a block, and is an argument.
    NotABlock,
    /// It is written as an argument, and is a block.
    MustBeABlock,
    /// It is required, and the block does not set it.
    Missing,
    /// An argument that fits, whose value is left to the caller to judge.
    Argument(Member),
}

/// One argument or nested block, and how it fits.
pub(crate) struct Compared<'p, 'a> {
    /// The item, or the block that lacks it.
    pub item: &'a Item<'a>,
    /// The nested blocks that lead to it.
    pub parents: &'p [&'a str],
    pub name: &'a str,
    pub fit: Fit,
}

/// Whether a block must hold all that is required.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Another block, such as one in an override file, may hold the rest.
    Part,
}

/// What one of `schemas` allows is allowed, and only what all of `required_by` require is required.
pub(crate) fn compare<'a>(
    block: &'a Item<'a>,
    schemas: &[BlockSchema],
    required_by: &[BlockSchema],
    extent: Extent,
    mut visit: impl FnMut(Compared<'_, 'a>),
) {
    let required_by = if extent == Extent::Whole { required_by } else { &[] };
    compare_body(block, schemas, required_by, &mut SmallVec::new(), &mut visit);
}

fn compare_body<'a>(
    block: &'a Item<'a>,
    schemas: &[BlockSchema],
    required_by: &[BlockSchema],
    parents: &mut SmallVec<[&'a str; 4]>,
    visit: &mut impl FnMut(Compared<'_, 'a>),
) {
    let mut members = SmallVec::<[Member; 2]>::new();
    for item in block.items() {
        let name = item.generated_name();
        members.clear();
        schemas.iter().filter_map(|schema| schema.member(name)).for_each(|member| members.push(member));
        let fit = match members.first() {
            None => Fit::Unknown,
            Some(_) if !members.iter().any(|member| member.is_settable()) => Fit::ReadOnly,
            Some(_) if item.is_block() && !members.iter().any(|member| member.accepts_blocks()) => Fit::NotABlock,
            Some(_) if item.is_block() => {
                let inner: SmallVec<[BlockSchema; 2]> =
                    members.iter().filter_map(|member| member.value.block()).collect();
                // The schema does not say which attributes of an object are required.
                let required_by = if members.iter().all(|member| member.is_block()) { &inner[..] } else { &[] };
                parents.push(name);
                compare_body(item.content(), &inner, required_by, parents, visit);
                parents.pop();
                continue;
            }
            Some(_) if members.iter().all(|member| member.is_block()) => Fit::MustBeABlock,
            Some(&member) => Fit::Argument(member),
        };
        visit(Compared { item, parents, name, fit });
    }

    let missing =
        |schema: &BlockSchema| schema.required_members().filter(|member| block.members(member.name).next().is_none());
    if let Some(first) = required_by.first()
        && required_by.iter().all(|schema| missing(schema).next().is_some())
    {
        let lack = |member: Member| Compared { item: block, parents, name: member.name, fit: Fit::Missing };
        // Releases may require different things, so of several schemas only one lack is sure to stop the block.
        let count = if required_by.len() == 1 { usize::MAX } else { 1 };
        missing(first).take(count).map(lack).for_each(visit);
    }
}
