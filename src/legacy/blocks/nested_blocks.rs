//! A nested block that is written as an argument becomes a block, or a `dynamic` block.

use crate::codemod::{Codemod, Findings, Modernizes, Stage};
use crate::module::{Dialect, Module, Slot};
use crate::rewrite::{self, Style};
use crate::schema::{BlockSchema, Member};
use crate::syntax::{Body, Expr, ExprKind, Form, Item, is_identifier};
use crate::text::{Fix, Span};

/// Some schemas nest themselves almost without end.
const MAX_DYNAMIC_DEPTH: usize = 4;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("nested-blocks", Stage::Syntax, check).modernizing(Modernizes::MovedValues).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for block in module.blocks() {
        if let Some(fix) = drop_equals(module, block) {
            findings.fix(block.header(), format!("`{}` is a block, not an argument", block.name()), fix);
        } else if !matches!(block.name(), "locals" | "module") {
            check_body(module, block, module.schemas_of(block).next(), findings);
        }
    }
}

/// Works from the outside in, as an item is part of a block only once its parent is one.
/// `likeliest` is the provider's schema of this block, if it is a top-level one.
fn check_body(module: Module<'_>, block: &Item<'_>, likeliest: Option<BlockSchema>, findings: &mut Findings) {
    for item in block.items() {
        // Most items are plain arguments, and one look-up tells that.
        let is_plain_argument =
            || likeliest.and_then(|schema| schema.member(item.name())).is_some_and(|member| !member.accepts_blocks());
        if item.is_block() {
            check_body(module, item, None, findings);
        } else if !is_plain_argument()
            && let Some(fix) = as_blocks(module, block, item)
        {
            findings.fix(item.key(), format!("`{}` is a block, not an argument", item.name()), fix);
        }
    }
}

fn as_blocks(module: Module<'_>, block: &Item<'_>, item: &Item<'_>) -> Option<Fix> {
    let has_braces = item.body().is_some()
        || item.value.as_list().is_some_and(|elements| elements.iter().any(|element| element.as_object().is_some()));
    let is_scalar = matches!(item.value.kind, ExprKind::Bool(_) | ExprKind::Number)
        || item.value.as_template().is_some_and(|template| template.parts.is_empty());
    let is_value = matches!((block.name(), item.name()), ("variable", "default" | "type") | ("output", "value"))
        && module.owner(block).is_none();
    if is_scalar || is_value || (!has_braces && module.dialect() == Dialect::Modern) {
        return None;
    }
    let must_be_block = |slot: Slot| {
        slot.member().is_some_and(|member| member.accepts_blocks() && !is_valid_argument(module, item, member))
    };
    match module.slot(item) {
        Slot::Member(member) if must_be_block(Slot::Member(member)) && module.is_surely(item, must_be_block) => {
            to_blocks(module, item, member)
        }
        Slot::Unknown if !item.labels.is_empty() || repeats_a_key(block, item) => drop_equals(module, item),
        _ => None,
    }
}

/// Some blocks, such as a security group's `ingress`, can also be given as a list of whole objects.
fn is_valid_argument(module: Module<'_>, item: &Item<'_>, member: Member) -> bool {
    match item.value.as_list() {
        _ if member.is_block() || item.body().is_some() => false,
        Some([]) => true,
        _ => {
            module.dialect() == Dialect::Modern || (module.dialect() == Dialect::Unknown && !item.value.is_hcl1_form())
        }
    }
}

/// Nobody sets one key of a map in two places, so with no schema these are taken for blocks.
fn repeats_a_key(block: &Item<'_>, item: &Item<'_>) -> bool {
    let Some(first) = item.items().first() else { return false };
    item.name() != "tags"
        && block.all(item.name()).any(|twin| twin.span != item.span && twin.get(first.name()).is_some())
}

/// Only an object can compute a key, or hold one that needs quotes.
fn fits_a_block(object: &Body<'_>) -> bool {
    object.items.iter().all(|entry| is_identifier(entry.name()))
}

/// A heredoc is no map, and inside a `dynamic` block a bare `${…}` would be read anew.
fn fits_for_each(element: &Expr<'_>) -> bool {
    !element.is_heredoc()
        && !element.descendants().any(|part| part.as_template().is_some_and(|template| template.form == Form::Bare))
}

fn drop_equals(module: Module<'_>, item: &Item<'_>) -> Option<Fix> {
    if item.labels.is_empty() && !item.body().is_some_and(fits_a_block) {
        return None;
    }
    let equals = item.assign()?;
    let gap = item.header().gap_to(item.value.span);
    Some(if module.file_of(gap).comments_in(gap).is_empty() { Fix::replace(gap, " ") } else { Fix::delete(equals) })
}

fn to_blocks(module: Module<'_>, item: &Item<'_>, member: Member) -> Option<Fix> {
    let file = module.file_of(item);
    let (style, name) = (Style::of(file), item.name());
    let indent = style.indent(item.span);
    let elements = match &item.value.kind {
        ExprKind::Object(_) => return drop_equals(module, item),
        ExprKind::List([]) => return Some(rewrite::remove_item(file, item)),
        ExprKind::List(elements) => elements,
        _ => std::slice::from_ref(&item.value),
    };
    let mut blocks = Vec::new();
    let mut done = item.span.head();
    for (index, element) in elements.iter().enumerate() {
        let moved = style.reindented(element.span, style.indent(element.span), indent);
        let block = match element.as_object() {
            Some(object) if fits_a_block(object) => format!("{name} {moved}"),
            Some(_) => return None,
            None if !fits_for_each(element) => return None,
            None => {
                // Terraform's own blocks cannot be `dynamic`.
                let schema = member.value.block().filter(|schema| !schema.is_built_in())?;
                let lines = dynamic(name, schema, "\0", &[]);
                style.lay_out(&lines, indent).replacen('\0', &as_list(module, element, &moved), 1)
            }
        };
        let next = elements.get(index + 1).map_or(item.span.tail(), |next| next.span);
        let is_beside = |comment: &&Span| !module.text(element.span.gap_to(**comment)).contains('\n');
        let beside = file.comments_in(element.span.gap_to(next)).first().filter(is_beside);
        let remark = beside.map(|&comment| format!(" {}", module.text(comment))).unwrap_or_default();
        blocks.push(style.comment_lines(file.comments_in(done.gap_to(element.span)), indent) + &block + &remark);
        done = beside.copied().unwrap_or(element.span);
    }
    let mut text = blocks.join(&format!("{0}{0}{indent}", style.newline));
    for &comment in file.comments_in(done.gap_to(item.span.tail())) {
        text.extend([style.newline, indent, module.text(comment)]);
    }
    let last_comment = file.comments_in(elements.last()?.span.gap_to(item.span.tail())).last();
    Some(rewrite::replace_with_last_comment(file, item.span, text, last_comment))
}

/// 0.11 took one map, or a list of them.
fn as_list(module: Module<'_>, expr: &Expr<'_>, text: &str) -> String {
    let kind = module.kind_of(expr);
    match (
        kind.is_only_list() && kind.element().list.is_none(),
        kind.map.is_some() && kind.list.is_none() && !kind.is_opaque,
    ) {
        (true, _) => text.to_owned(),
        (_, true) => format!("[{text}]"),
        _ => format!("flatten([{text}])"),
    }
}

/// A `dynamic` block that passes on every key that an element may have. `outer` are the iterators in scope.
fn dynamic(name: &str, schema: BlockSchema, collection: &str, outer: &[&str]) -> String {
    let shadows =
        outer.contains(&name) || ["var", "local", "data", "module", "path", "count", "each", "self"].contains(&name);
    let iterator = if shadows { format!("{name}_{}", outer.len() + 1) } else { name.to_owned() };
    let mut lines = format!("dynamic \"{name}\" {{\n\tfor_each = {collection}\n");
    if shadows {
        lines += &format!("\titerator = {iterator}\n");
    }
    lines += "\n\tcontent {";
    let (nested, arguments): (Vec<Member>, Vec<Member>) =
        schema.members().filter(|member| member.is_settable()).partition(|member| member.accepts_blocks());
    let width = arguments.iter().map(|member| member.name.len()).max().unwrap_or_default();
    for Member { name, .. } in arguments.iter().filter(|member| member.is_required()) {
        lines += &format!("\n\t\t{name:width$} = {iterator}.value.{name}");
    }
    for Member { name, .. } in arguments.iter().filter(|member| !member.is_required()) {
        lines += &format!("\n\t\t{name:width$} = lookup({iterator}.value, \"{name}\", null)");
    }
    let nested = if outer.len() < MAX_DYNAMIC_DEPTH { &nested[..] } else { &[] };
    for (name, schema) in nested.iter().filter_map(|member| Some((member.name, member.value.block()?))) {
        let collection = format!("try(flatten([{iterator}.value.{name}]), [])");
        let inner = dynamic(name, schema, &collection, &[outer, &[iterator.as_str()]].concat());
        lines += if lines.ends_with('{') { "\n\t\t" } else { "\n\n\t\t" };
        lines += &inner.replace('\n', "\n\t\t");
    }
    lines + "\n\t}\n}"
}
