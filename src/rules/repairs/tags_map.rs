//! `tags { … }` becomes `tags = { … }`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{FileKind, Module, Slot};
use crate::rewrite;
use crate::schema::Shape;
use crate::syntax::Item;
use crate::text::Span;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("tags-map", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let mut converter = Converter::new(module);
    for tags in module.items_named("tags").filter(|tags| tags.is_block() && tags.labels.is_empty()) {
        let Some(owner) = module.owner(tags) else {
            if module.file_of(tags).kind == FileKind::Variables {
                converter.convert(tags, BlockContent::Map, findings);
            }
            continue;
        };
        let is_top_level = module.owner(owner).is_none();
        match module.slot(tags) {
            Slot::Unknown if is_top_level => converter.convert(tags, BlockContent::Map, findings),
            Slot::Unknown => {
                findings
                    .report(
                        tags.key().span,
                        "no schema tells whether this `tags` is a map or a nested block",
                        "If the provider's docs call it a map, write `tags = {`. Or pass `--schema FILE`, \
                     with the output of `terraform providers schema -json`.",
                    )
                    .cured_by(Some(crate::codemod::Flag::Schema));
            }
            _ => BlockContent::of(module, tags).into_iter().for_each(|form| converter.convert(tags, form, findings)),
        }
    }
}

/// What an argument that is written as a block really holds.
#[derive(Clone, Copy)]
pub(crate) enum BlockContent {
    Map,
    ListOfMaps,
}

impl BlockContent {
    /// `None` for a real block, or where no schema says.
    pub(crate) fn of(module: Module<'_>, item: &Item<'_>) -> Option<Self> {
        let of_slot = |slot: Slot| match slot.value()?.shape() {
            _ if slot.member().is_some_and(|member| member.accepts_blocks()) => None,
            Shape::Map(_) | Shape::Any => Some(Self::Map),
            Shape::List(inner) | Shape::Set(inner) if matches!(inner.shape(), Shape::Map(_)) => Some(Self::ListOfMaps),
            _ => None,
        };
        let form = of_slot(module.slot(item))?;
        module.is_surely(item, |slot| of_slot(slot).is_some()).then_some(form)
    }
}

/// The items of one file, block or object, by name.
type Twins<'a> = FxHashMap<&'a str, Vec<&'a Item<'a>>>;

/// Turns blocks into arguments. It sorts each long body once, as one may hold thousands of maps.
pub(crate) struct Converter<'a> {
    module: Module<'a>,
    /// By the span of the body's first item.
    bodies: FxHashMap<Span, Twins<'a>>,
}

impl<'a> Converter<'a> {
    pub fn new(module: Module<'a>) -> Self {
        Self { module, bodies: FxHashMap::default() }
    }

    /// Makes one argument of `block` and the other items of its name.
    pub fn convert(&mut self, block: &Item<'_>, form: BlockContent, findings: &mut Findings) {
        join(self.module, block, &self.twins(block), form, findings);
    }

    /// The items of this name in the item's body, itself included.
    pub fn twins(&mut self, item: &Item<'_>) -> Cow<'_, [&'a Item<'a>]> {
        const SHORT_BODY: usize = 64;
        let siblings = self.module.siblings(item);
        if siblings.len() <= SHORT_BODY {
            return siblings.iter().filter(|sibling| sibling.name() == item.name()).collect();
        }
        let by_name = self.bodies.entry(siblings[0].span).or_insert_with(|| {
            let mut by_name = Twins::default();
            siblings.iter().for_each(|item| by_name.entry(item.name()).or_default().push(item));
            by_name
        });
        by_name.get(item.name()).map(Cow::from).unwrap_or_default()
    }
}

fn join(module: Module<'_>, block: &Item<'_>, twins: &[&Item<'_>], form: BlockContent, findings: &mut Findings) {
    let (file, name) = (module.file_of(block), block.name());
    if twins.iter().find(|twin| twin.is_block()).is_none_or(|first| first.span != block.span) {
        return;
    }
    let joins = |twin: &&Item<'_>| twin.body().is_some() && twin.labels.is_empty();
    if !twins.iter().all(joins) {
        let help = format!("Join them in one `{name} =` argument, with `merge()` for maps or `concat()` for lists.");
        findings.report(block.key().span, format!("`{name}` is set both by a block and by an expression"), help);
        return;
    }
    let is_inner_map = matches!(module.slot(block), Slot::Entry(_)) && module.owner(block).is_some();
    if twins.len() > 1 && is_inner_map {
        let help = "0.11 kept only the last in some places, and all in others. Write the one map that you mean.";
        findings.report(block.key().span, format!("the key `{name}` has several blocks"), help);
        return;
    }
    // Maps are converted from the inside out, so this stays only for a block that cannot be.
    if let Some(inner) = twins.iter().flat_map(|twin| twin.items()).find(|entry| entry.is_block()) {
        let help = "If a `}` is missing before it, add that. If it is a map, write it with `=`.";
        findings.report(
            inner.key().span,
            format!("`{name}` is a map, and cannot hold the block `{}`", inner.name()),
            help,
        );
        return;
    }
    match form {
        BlockContent::Map => findings.fix(
            block.key().span,
            format!("`{name}` is a map, not a block"),
            rewrite::blocks_to_map(file, twins),
        ),
        BlockContent::ListOfMaps => findings.fix(
            block.key().span,
            format!("`{name}` is a list of maps, not a block"),
            rewrite::blocks_to_list(file, twins),
        ),
    };
}
