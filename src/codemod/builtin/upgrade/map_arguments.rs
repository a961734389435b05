//! A map that is written as a block, such as `vars { … }`, becomes an argument.

use crate::codemod::builtin::tags_map::{Form, convert};
use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Dialect, Module, Slot};
use crate::rewrite;
use crate::syntax::{ExprKind, Item, is_identifier};

pub(super) fn codemod() -> Codemod {
    Codemod::builtin("map-arguments", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    if module.dialect() == Dialect::Modern {
        return;
    }
    for item in module.items() {
        let is_dotted = matches!(item.key.kind, ExprKind::Name) && !is_identifier(item.name());
        if is_dotted && is_legacy_key(module, item) {
            findings.fix(&item.key, "a bare key with a dot would now be a reference", rewrite::quote_key(item, false));
        }
        if !item.is_block() || item.name() == "tags" || !item.labels.is_empty() {
            continue;
        }
        // No block has an argument whose name needs quotes.
        let has_map_key = || item.items().iter().any(|entry| !is_identifier(entry.name()));
        let form = Form::of(module, item)
            .or_else(|| (matches!(module.slot(item), Slot::Unknown) && has_map_key()).then_some(Form::Map));
        form.into_iter().for_each(|form| convert(module, item, form, findings));
    }
}

fn is_legacy_key(module: Module<'_>, entry: &Item<'_>) -> bool {
    let in_map = module.owner(entry).is_some_and(|map| !map.is_block() && map.name() != "providers");
    in_map && module.is_structural(&entry.key)
}
