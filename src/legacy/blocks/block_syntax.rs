//! The punctuation that HCL1 allowed in a block: quoted names, bare labels, commas, shared lines.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Dialect, File, Module, Slot};
use crate::rewrite::{self, Style};
use crate::syntax::{Expr, ExprKind, Item, is_identifier};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("block-syntax", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for file in module.files() {
        let items = &file.body().items;
        for pair in items.windows(2).filter(|pair| !file.ends_line_in(pair[0].span.gap_to(pair[1].span))) {
            let blanks = rewrite::blanks_before(file, pair[1].span);
            findings.fix(
                pair[1].header(),
                "each block and argument needs its own line",
                Fix::replace(blanks, Style::of(file).newline),
            );
        }
        items.iter().for_each(|item| check_item(module, file, item, findings));
    }
}

/// Checks an item of a file or of a block.
fn check_item(module: Module<'_>, file: &File, item: &Item<'_>, findings: &mut Findings) {
    if item.key().as_template().is_some() && is_identifier(item.name()) {
        findings.fix(
            item.key(),
            "the name of a block or an argument must not be in quotes",
            Fix::replace(item.key(), item.name()),
        );
    }
    for label in
        item.labels.iter().filter(|label| matches!(label.kind, ExprKind::Name) && module.dialect() != Dialect::Modern)
    {
        findings.fix(label, "a label must be in quotes", Fix::wrap(label, "\"", "\""));
    }
    if let Some(comma) = item.comma() {
        findings.fix(comma, "a block or an argument must not be followed by a comma", Fix::delete(comma));
    }
    check_value_line(file, item, findings);
    if !item.is_block() {
        return check_literal(file, &item.value, findings);
    }
    // A map that is written as a block is about to become an object, which has other rules.
    let is_map = || match module.slot(item) {
        Slot::Member(member) => !member.accepts_blocks(),
        Slot::Entry(_) => true,
        Slot::Unknown => item.name() == "tags" || item.items().iter().any(|entry| !is_identifier(entry.name())),
        Slot::Declaration => false,
    };
    let mut inner = Findings::default();
    let fits_one_line = matches!(item.items(), [only] if !only.is_block()) && !file.ends_line_in(item.value.span);
    if !item.items().is_empty()
        && !fits_one_line
        && let Some(fix) = rewrite::open_block(file, item)
    {
        inner.fix(item.header(), "each block and argument needs its own line", fix);
    }
    item.items().iter().for_each(|child| check_item(module, file, child, &mut inner));
    if !inner.is_empty() && file.kind.is_configuration() && !is_map() {
        findings.append(inner);
    }
}

/// A value or an opening brace must now start on the line of its name.
fn check_value_line(file: &File, item: &Item<'_>, findings: &mut Findings) {
    let gap = item.header().gap_to(item.value.span);
    if file.ends_line_in(gap) {
        let style = Style::of(file);
        let comments = style.comment_lines(file.comments_in(gap), style.indent(item.span));
        let joined = Fix::replace(gap, if item.is_block() { " " } else { " = " });
        findings.fix(
            item.header(),
            "a value must start on the line of its name",
            Fix::insert_before(item, comments).and(joined),
        );
    }
}

/// Entries and elements are parted by a comma, or in an object by a line break.
fn check_literal(file: &File, value: &Expr<'_>, findings: &mut Findings) {
    match &value.kind {
        ExprKind::Object(body) => {
            for (index, entry) in body.items.iter().enumerate() {
                let shares_line =
                    body.items.get(index + 1).is_some_and(|next| !file.ends_line_in(entry.span.gap_to(next.span)));
                match entry.comma() {
                    None if shares_line => {
                        findings.fix(entry.key(), "a comma must follow this entry", Fix::insert_after(entry, ","));
                    }
                    Some(comma) if file.ends_line_in(entry.span.gap_to(comma)) => {
                        findings.fix(comma, "a line must not start with a comma here", Fix::delete(comma));
                    }
                    _ => {}
                }
                check_value_line(file, entry, findings);
                check_literal(file, &entry.value, findings);
            }
        }
        ExprKind::List(elements) => {
            for pair in elements
                .windows(2)
                .filter(|pair| file.text()[pair[0].span.gap_to(pair[1].span).range()].trim().is_empty())
            {
                findings.fix(&pair[0], "a comma must follow this element", Fix::insert_after(&pair[0], ","));
            }
            elements.iter().for_each(|element| check_literal(file, element, findings));
        }
        _ => {}
    }
}
