//! A map that is written as a block, such as `vars { … }`, becomes an argument.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Dialect, Module, Slot};
use crate::rewrite;
use crate::rules::{BlockContent, Converter};
use crate::schema::Shape;
use crate::syntax::{Item, is_identifier};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("map-arguments", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let may_be_legacy = module.dialect() != Dialect::Modern;
    let mut converter = Converter::new(module);
    for item in module.literal_items() {
        let is_misread = || item.key_node().is_none() && (item.name().contains('.') || item.name() == "for");
        if may_be_legacy && is_misread() && is_legacy_key(module, item) {
            let first = module.siblings(item).first().unwrap_or(item);
            findings.fix(
                item.key(),
                "this bare key would now be read as an expression",
                rewrite::quote_key(item, first),
            );
        }
        if !item.is_block() || item.name() == "tags" {
            continue;
        }
        if let Some(label) = item.labels.first() {
            if module.owner(item).is_none() {
                continue;
            }
            let takes_maps = matches!(module.slot(item), Slot::Entry(value) if matches!(value.shape(), Shape::Any));
            // The blocks that this makes must all become maps in the next passes.
            let is_innermost = !item.items().iter().any(Item::is_block);
            if takes_maps && is_innermost && converter.twins(item).len() == 1 {
                let (open, close) = (Fix::insert_before(label, "{ "), Fix::insert_after(item, " }"));
                findings.fix(item.header(), "0.11 read each label here as the key of an inner map", open.and(close));
            }
            continue;
        }
        // No block has an argument whose name needs quotes.
        let has_map_key = || item.items().iter().any(|entry| !is_identifier(entry.name()));
        let form = BlockContent::of(module, item)
            .or_else(|| (has_map_key() && matches!(module.slot(item), Slot::Unknown)).then_some(BlockContent::Map));
        form.into_iter().for_each(|form| converter.convert(item, form, findings));
    }
}

fn is_legacy_key(module: Module<'_>, entry: &Item<'_>) -> bool {
    module.owner(entry).is_some_and(|map| !map.is_block() && map.name() != "providers")
}
