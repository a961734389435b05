//! An argument or key that is set twice is set once, to the value that 0.11 gave it.

use rustc_hash::FxHashMap;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Dialect, FileKind, Module, Slot};
use crate::rewrite;
use crate::syntax::{Expr, Item};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("repeated-arguments", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let tfvars = module.files().filter(|file| file.kind == FileKind::Variables).map(|file| file.body());
    let values = module.literal_items().into_iter().map(|item| &item.value);
    let objects =
        values.flat_map(|value| value.as_list().unwrap_or(std::slice::from_ref(value))).filter_map(Expr::as_object);
    let mut earlier: FxHashMap<&str, &Item<'_>> = FxHashMap::default();
    for body in objects.chain(tfvars).filter(|body| body.may_repeat_name()) {
        // Clearing takes as long as the map has ever been large.
        earlier.clear();
        earlier.shrink_to(64);
        for later in body.items.iter().filter(|item| !item.is_block() && !item.name().is_empty()) {
            if let Some(first) = earlier.insert(later.name(), later) {
                check_pair(module, first, later, findings);
            }
        }
    }
}

fn check_pair(module: Module<'_>, first: &Item<'_>, later: &Item<'_>, findings: &mut Findings) {
    let (file, name, slot) = (module.file_of(first), first.name(), module.slot(first));
    let message = format!("`{name}` is set twice");
    let is_list = |item: &Item<'_>| {
        item.value.as_list().is_some()
            || matches!(item.value.as_call().map(|call| call.name), Some("flatten" | "concat"))
    };
    let in_block = module.owner(first).is_some_and(|owner| module.owner(owner).is_none());
    let takes_list = slot.value().is_some_and(|expected| expected.element().is_some());
    let shows_dialect =
        name == "required_version" || [first, later].iter().any(|item| item.value.has_bare_expression());
    let is_modern = module.dialect() != Dialect::Legacy && shows_dialect;
    let fix = match slot {
        Slot::Member(member) if member.accepts_blocks() => return,
        // A modern object may repeat a key.
        Slot::Entry(_) if module.dialect() != Dialect::Legacy => return,
        Slot::Entry(_) => rewrite::remove_item(file, first),
        Slot::Unknown if first.body().is_some() => return,
        _ if is_modern && first.value.text != later.value.text => {
            findings.report(later.key(), message, "Keep the one that you mean. No Terraform accepts both.");
            return;
        }
        // Terraform read its own arguments apart from the rest, and took the first.
        _ if in_block
            && matches!(name, "count" | "provider" | "source" | "version" | "alias" | "depends_on")
            && slot.member().is_some_and(|member| member.name == name) =>
        {
            rewrite::remove_item(file, later)
        }
        _ if first.body().is_some() && later.body().is_some() => rewrite::blocks_to_map(file, &[first, later]),
        _ if first.value.text == later.value.text && !takes_list && !is_list(first) => {
            rewrite::remove_item(file, first)
        }
        // Only lists that were written out could be repeated; `list-brackets` may have changed one since.
        _ if (is_list(first) || is_list(later))
            && !module.is_constant(first)
            && module.dialect() == Dialect::Legacy
            && !is_text(&first.value)
            && !is_text(&later.value)
            && file.comments_in(later.span).len() == file.comments_in(later.value.span).len() =>
        {
            let joined = Fix::wrap(&first.value, "concat(", format!(", {})", later.value.text));
            joined.and(rewrite::cut(file, later.comma().map_or(later.span, |comma| later.span.through(comma))))
        }
        _ if takes_list || is_list(first) || is_list(later) || first.body().is_some() => {
            findings.report(
                later.key(),
                message,
                "0.11 joined lists and maps that were written out. Join these by hand, with `concat()` or `merge()`.",
            );
            return;
        }
        _ => rewrite::remove_item(file, first),
    };
    findings.fix(later.key(), message, fix);
}

fn is_text(value: &Expr<'_>) -> bool {
    value.is_heredoc() || (value.as_template().is_some() && value.sole_interpolation().is_none())
}
