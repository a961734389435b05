//! Moves blocks to another root module: one state forgets their objects, and the other imports them.

use super::boundary::{self, WayBack};
use super::providers::{Providers, provider_block};
use super::selection::MovedBlocks;
use super::{checks, crossing};
use crate::module::{Module, Version};
use crate::refactor::state_files::{Object, ObjectAddress, PendingMoves, State, import_id};
use crate::refactor::{Change, Obstacle, Outcome, blocks, declaring, history, remove, require_terraform, unfollowed};
use crate::rewrite::{self, Block, Style, quote};
use crate::semantic::Purpose;
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::Fix;

const IMPORT_BLOCKS: Version = Version(1, 5, 0);

/// `state` is that of `module`, and gives the IDs.
pub(crate) fn move_to_other_root<'a>(
    module: Module<'a>,
    targets: &[Target<'a>],
    to: Module<'a>,
    state: &State,
) -> Outcome<Option<Change>> {
    let selection = MovedBlocks::new(module, targets)?;
    let Some(&first) = selection.items.first() else { return Ok(None) };
    check_roots(module, to, first)?;
    state.check_belongs_to(module, first.header())?;
    checks::check_blocks(&selection)?;
    for (&target, block) in targets.iter().zip(&selection.declarations) {
        boundary::check_free_in(to, target, block, WayBack::No)?;
        remove::check_providers_stay(module, target, block)?;
    }
    check_self_contained(&selection, to)?;

    let message = format!("{} moved to the root module in {}", blocks::names_of(targets), to.name());
    let edits = crossing::sources_from(&selection, &crossing::way(to, module));
    let mut change = Change::new(first.header(), message, boundary::carry(&selection, edits, to)?);
    compare_providers(&selection, to, first, &mut change)?;
    let imports = import_blocks(&selection, state, &mut change)?;
    if !imports.is_empty() {
        let file = declaring::file_for(to, "resource")?;
        let (style, last) = (Style::of(file), file.body().all("resource").last().or(file.body().items.last()));
        let text = Block::join(imports, style);
        let written = match last.filter(|last| last.name() == "resource") {
            Some(last) => rewrite::insert_after_block(file, last, &text),
            None => Fix::insert_after(file.span(), format!("{0}{text}{0}", style.newline)),
        };
        change.fix.add(written.private());
        change.fix.add(require_terraform(to, IMPORT_BLOCKS).unwrap_or_default());
    }

    let with_state = selection.with_state();
    let place = selection.items.iter().find(|item| item.target().is_some_and(Target::has_state));
    let removed = place.map(|block| {
        let style = Style::of(module.file_of(*block));
        (block.span, Block::join(with_state.iter().map(|&target| history::removed_block(target)), style))
    });
    change.fix.add(blocks::cut_all(
        module,
        &selection.items,
        removed.as_ref().map(|(span, text)| (*span, text.as_str())),
    ));
    if !with_state.is_empty() {
        change.require_terraform(history::removed_blocks(module));
        change.add_note(format!("Apply {} first, and read its plan. Then apply this module.", to.name()));
    }
    change
        .steps
        .extend(targets.iter().filter_map(|&target| unfollowed::generated_uses(module, target, first.header())));
    Ok(Some(change))
}

/// One ID is right for one state, so each module must have just one.
fn check_roots(from: Module<'_>, to: Module<'_>, at: &Item<'_>) -> Outcome {
    for module in [from, to] {
        let why = if !module.has_no_callers() {
            "is called by another module"
        } else if module.least_number_of_states() > 1 {
            "is run for several environments"
        } else {
            continue;
        };
        let message = format!("the module in {} {why}, so it has no one state", module.name());
        return Err(Obstacle::new(at.header(), message, "Write the `removed` and `import` blocks by hand."));
    }
    Ok(())
}

/// No reference leads from one root module to another.
fn check_self_contained<'a>(selection: &MovedBlocks<'a>, to: Module<'a>) -> Outcome {
    let module = selection.module;
    if let Some(incoming) = selection.incoming().into_iter().find(|incoming| incoming.purpose != Purpose::Moved) {
        let message = format!("this uses `{}`, which would be in another state", incoming.target);
        return Err(Obstacle::new(incoming.expr, message, "Move it too, or have it read a data source."));
    }
    for outgoing in selection.outgoing() {
        if !has_same_value(outgoing.expr, outgoing.target, module, to) {
            let message = format!("`{}` would stay behind, in another state", outgoing.target);
            let help = format!("Move it too, or give the module in {} the same constant under that name.", to.name());
            return Err(Obstacle::new(outgoing.expr, message, help));
        }
    }
    let called = selection.declarations.iter().filter_map(|block| module.callee(block)).collect();
    let own = selection.items.iter().flat_map(|item| item.value.descendants()).map(|expr| (module, expr));
    let inner = Module::with_callees_of(called)
        .into_iter()
        .flat_map(|inner| inner.expressions().map(move |expr| (inner, expr)));
    match own.chain(inner).find(|&(holder, expr)| depends_on_root(holder, expr, module, to)) {
        Some((_, expr)) => {
            let message = format!("the value at {} depends on the root module that it runs in", module.location(expr));
            Err(Obstacle::new(expr, message, "Make it the same from any folder and workspace, or move it by hand."))
        }
        None => Ok(()),
    }
}

/// The workspace, the folders in `path`, and each relative path of a file, which starts from the root module.
fn depends_on_root(holder: Module<'_>, expr: &Expr<'_>, from: Module<'_>, to: Module<'_>) -> bool {
    let reads_file = |call: &Expr<'_>| {
        call.as_call().is_some_and(|call| call.name.starts_with("file") || call.name == "templatefile")
    };
    if expr.is_path("path", "module") && holder.id != from.id {
        // It leads to the same folder from both, though maybe by another way.
        let is_only_read = holder.ancestors(expr).filter_map(Node::expr).any(reads_file);
        return !is_only_read && crossing::way(from, holder) != crossing::way(to, holder);
    }
    if reads_file(expr) {
        let path = expr.as_call().and_then(|call| call.args.first());
        let is_anchored = |path: &Expr<'_>| {
            path.text.contains("path.module") || path.text.starts_with("\"/") || path.text.starts_with("\"~/")
        };
        return !path.is_some_and(is_anchored);
    }
    let names_own_file = |text: &str| !text.starts_with('/') && from.disk().has_file(&from.folder().join(text));
    (matches!(expr.as_traversal(), Some(("path" | "terraform", _))) && !expr.is_bound())
        || expr.as_string().is_some_and(|text| names_own_file(&text))
}

fn has_same_value<'a>(read: &'a Expr<'a>, target: Target<'a>, from: Module<'a>, to: Module<'a>) -> bool {
    if !matches!(target, Target::Variable(_) | Target::Local(_)) || to.declaration(target).is_none() {
        return false;
    }
    let values =
        |module: Module<'a>| module.constants(read).all.into_iter().map(|constant| constant.value).collect::<Vec<_>>();
    let type_in = |module: Module<'a>| module.argument(target, "type").map(|constraint| constraint.text);
    let own = values(from);
    matches!(&own[..], [only] if only.is_known()) && own == values(to) && type_in(from) == type_in(to)
}

/// With another region or account, an import finds nothing, or something else.
fn compare_providers<'a>(selection: &MovedBlocks<'a>, to: Module<'a>, at: &Item<'_>, change: &mut Change) -> Outcome {
    let module = selection.module;
    let providers = Providers::used_by(module, &selection.declarations);
    providers.check_same_sources(module, to, at)?;
    for configuration in providers.configurations() {
        let is_same = match (provider_block(module, configuration), provider_block(to, configuration)) {
            (None, None) => true,
            (Some(own), Some(other)) => {
                own.value.text.split_whitespace().eq(other.value.text.split_whitespace())
                    && module.named_in(&own.value).all(|(read, target)| has_same_value(read, target, module, to))
            }
            (Some(_), None) if configuration.contains('.') => {
                let message = format!("the module in {} has no provider `{configuration}`", to.name());
                return Err(Obstacle::new(at.header(), message, "Configure it there, and run this again."));
            }
            _ => false,
        };
        if !is_same {
            let message = format!("the provider `{configuration}` may be configured differently in {}", to.name());
            change.add_step(at.header(), message, "Check that it reaches the same objects, with the same defaults.");
        }
    }
    Ok(())
}

fn import_blocks(selection: &MovedBlocks<'_>, state: &State, change: &mut Change) -> Outcome<Vec<Block>> {
    let moves = PendingMoves::of(selection.module);
    let objects: Vec<(ObjectAddress, &Object)> = state
        .objects
        .iter()
        .filter(|object| !object.address.is_data())
        .map(|object| (moves.end_of(&object.address), object))
        .collect();
    let mut imports = Vec::new();
    for (target, block) in
        selection.targets.iter().zip(&selection.declarations).filter(|(target, _)| target.has_state())
    {
        let refuse =
            |why: String, help| Obstacle::new(block.header(), format!("`{target}` is not moved, as {why}"), help);
        if block.provider_name() == Some("aws") && block.get("region").is_some() {
            let message = format!("`{target}` sets its own `region`");
            change.add_step(block.header(), message, "If that is not the provider's, add `@REGION` to each import ID.");
        }
        let start = ObjectAddress::of_target(*target);
        let before = imports.len();
        for (address, object) in objects.iter().filter(|(address, _)| address.starts_with(&start)) {
            let kind = address.resource_type();
            if !object.is_settled {
                return Err(refuse(
                    "the state marks it for replacement".to_owned(),
                    "Apply first, and pull the state again.",
                ));
            }
            let id = import_id(kind, object).map_err(|why| {
                refuse(
                    format!("{why} `{kind}`"),
                    "Move it by hand, with a `removed` block here and an `import` block there.",
                )
            })?;
            if object.loses_arguments {
                let message = format!("an import does not bring back the `input` of a `{kind}`");
                change.add_step(block.header(), message, "The other plan sets it again. Check what reads it.");
            }
            imports.push(Block::new("import").argument("to", address).argument("id", quote(&id)));
        }
        if imports.len() == before {
            return Err(refuse(
                "the state holds no object for it".to_owned(),
                "Apply first, and pull the state again.",
            ));
        }
    }
    Ok(imports)
}
