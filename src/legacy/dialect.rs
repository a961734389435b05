//! Tells which Terraform a module was written for.

use crate::module::{Access, Dialect, File, Module, ModuleId, Project, Slot, StatedIn, Version};
use crate::schema::Shape;
use crate::syntax::{Expr, ExprKind, Item, Node, Reading};

/// `stated` is what `--from` says of every module.
pub(super) fn infer(
    project: &Project,
    stated: Option<Version>,
    stated_in: StatedIn,
    is_stated_legacy: impl Fn(ModuleId) -> bool,
) -> Vec<Dialect> {
    let own_dialect = |module: Module<'_>| match stated {
        // An upgrade records itself in the constraint, so this outranks the flag.
        _ if module.requires_modern() => Dialect::Modern,
        _ if is_stated_legacy(module.id) => Dialect::Legacy,
        Some(version) if version >= Version::MODERN => Dialect::Modern,
        Some(_) if stated_in == StatedIn::Flag => Dialect::Legacy,
        _ if !module.allowed_versions().reaches(Version::MODERN) => Dialect::Legacy,
        // The configuration may be older than this module, so it decides only where the text fits 0.11.
        Some(_) => match dialect_of_syntax(module) {
            Dialect::Unknown if !has_modern_syntax(module) => Dialect::Legacy,
            shown => shown,
        },
        None => dialect_of_syntax(module),
    };
    let mut dialects: Vec<Dialect> = project.modules().map(own_dialect).collect();
    // One Terraform reads a module and all that it calls.
    let may_follow_others = |module: Module<'_>| {
        dialects[module.id.0] == Dialect::Unknown && !has_modern_syntax(module) && module.blocks().next().is_some()
    };
    // Where all that the run may edit is modern, the other users of what it calls change nothing.
    let is_settled = |module: Module<'_>| {
        dialects[module.id.0] == Dialect::Modern || module.all_files().all(|file| file.access == Access::ReadOnly)
    };
    if !project.modules().all(is_settled) && project.modules().any(may_follow_others) {
        project.users_are_needed();
    }
    let mut legacy: Vec<Module<'_>> =
        project.modules().filter(|module| dialects[module.id.0] == Dialect::Legacy).collect();
    while let Some(module) = legacy.pop() {
        for id in project.neighbours(module.id) {
            if dialects[id.0] == Dialect::Unknown && !has_modern_syntax(project.module(id)) {
                dialects[id.0] = Dialect::Legacy;
                legacy.push(project.module(id));
            }
        }
    }
    dialects
}

fn dialect_of_syntax(module: Module<'_>) -> Dialect {
    let only_legacy_reads = || {
        module.files().any(|file| file.tree().reading == Reading::Hcl1)
            || module.files().filter(|file| !file.is_json).any(|file| has_legacy_structure(module, file))
    };
    // An upgrade writes `dynamic` blocks, with nulls in them, also where the dialect is unknown.
    let is_generated =
        |node: Node<'_>| module.path_to(node.span()).filter_map(Node::item).any(|item| item.name() == "dynamic");
    let has_modern_feature = || any_native_node(module, |node| is_modern_feature(node) && !is_generated(node));
    if !has_modern_syntax(module) {
        let legacy = any_native_node(module, is_legacy_idiom) || only_legacy_reads();
        return match legacy {
            true => Dialect::Legacy,
            false if has_modern_feature() => Dialect::Modern,
            false => Dialect::Unknown,
        };
    }
    // A partial upgrade leaves `"${…}"` around each ambiguous value, and adds no new feature.
    let may_be_partly_upgraded = has_wrapped_expression(module) && !has_modern_feature();
    if may_be_partly_upgraded || only_legacy_reads() { Dialect::Unknown } else { Dialect::Modern }
}

/// It holds a `"${x}"`, or a bare `${x}`.
fn has_wrapped_expression(module: Module<'_>) -> bool {
    let is_wrapped = |node: Node<'_>| node.expr().is_some_and(|expr| expr.sole_interpolation().is_some());
    let files = module.files().filter(|file| !file.is_json && file.tree().summary.may_hold_sole_interpolation);
    files.flat_map(|file| file.body().items).any(|item| Node::Item(item).any(&is_wrapped))
}

fn any_native_node(module: Module<'_>, test: impl Fn(Node<'_>) -> bool) -> bool {
    let mut top_level = module.files().filter(|file| !file.is_json).flat_map(|file| file.body().items);
    top_level.any(|item| Node::Item(item).any(&test))
}

fn has_legacy_structure(module: Module<'_>, file: &File) -> bool {
    file.body().items.iter().any(|top_level| {
        // A block at the top of a `.tf` file is always right.
        let is_declaration = file.kind.is_configuration() && top_level.is_block();
        let items = if is_declaration { top_level.items() } else { std::slice::from_ref(top_level) };
        items.iter().any(|item| holds_legacy_structure(module, file, item))
    })
}

fn holds_legacy_structure(module: Module<'_>, file: &File, item: &Item<'_>) -> bool {
    if is_legacy_structure(module, item) {
        return true;
    }
    if item.is_block() {
        return item.items().iter().any(|inner| holds_legacy_structure(module, file, inner));
    }
    // Inside the value of an argument, only what is written as a block can be 0.11's.
    let is_legacy_block =
        |node: Node<'_>| node.item().is_some_and(|item| item.is_block() && is_legacy_structure(module, item));
    file.tree().summary.may_hold_block_in_value && Node::Expr(&item.value).any(&is_legacy_block)
}

/// A map or value written as a block, or a block written as an argument.
fn is_legacy_structure(module: Module<'_>, item: &Item<'_>) -> bool {
    let contradicts = |slot: Slot| match slot {
        Slot::Member(member) if member.is_block() => !item.is_block(),
        Slot::Member(member) => item.is_block() && matches!(member.value.shape(), Shape::Map(_) | Shape::Any),
        Slot::Entry(_) => item.is_block(),
        Slot::Declaration => !item.is_block(),
        Slot::Unknown => item.is_block() && item.items().iter().any(|inner| inner.key().as_template().is_some()),
    };
    item.body().is_some() && module.slots_agree(item, contradicts)
}

/// What was usual in 0.11 and gone by 0.15.
fn is_legacy_idiom(node: Node<'_>) -> bool {
    match node {
        Node::Item(item) => {
            item.name() == "variable"
                && item.value_of("type").is_some_and(|constraint| constraint.as_template().is_some())
        }
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Call(call) => matches!(call.name, "list" | "map"),
            ExprKind::Number => expr.text.starts_with("0x"),
            _ => false,
        },
    }
}

/// Not `[*]` or `try`, which an upgrade writes also where the dialect is unknown.
fn is_modern_feature(node: Node<'_>) -> bool {
    match node {
        Node::Item(item) => match item.name() {
            // In 0.11 a module could have an input of this name.
            "resource" | "data" => item.get("for_each").is_some(),
            "variable" => item.get("validation").is_some(),
            _ => false,
        },
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Null | ExprKind::For(_) => true,
            ExprKind::Name => expr.text == "bool",
            ExprKind::Call(call) => matches!(call.name, "can" | "object" | "toset" | "yamlencode"),
            _ => false,
        },
    }
}

impl Expr<'_> {
    /// HCL1 has no such form, or it is a list or an object that holds such a value.
    pub(super) fn has_bare_expression(&self) -> bool {
        match &self.kind {
            ExprKind::List(elements) => elements.iter().any(Self::has_bare_expression),
            ExprKind::Object(body) => body.items.iter().any(|item| item.value.has_bare_expression()),
            _ => !self.is_hcl1_form(),
        }
    }
}

pub(super) fn has_bare_expression(file: &File) -> bool {
    file.body().items.iter().any(|item| item.value.has_bare_expression())
}

impl Module<'_> {
    /// Its `required_version` shuts out 0.11, as it does once an upgrade is recorded.
    pub(super) fn requires_modern(self) -> bool {
        self.allowed_versions().lowest >= Version::MODERN
    }
}

/// The present text holds something that 0.11 cannot read.
pub(super) fn has_modern_syntax(module: Module<'_>) -> bool {
    module.files().filter(|file| !file.is_json).any(|file| file.name().ends_with(".tofu") || has_bare_expression(file))
}
