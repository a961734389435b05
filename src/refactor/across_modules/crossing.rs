//! Rewrites the references that a move takes across the boundary of a child module.

use super::passed::PassedValues;
use super::selection::{Crossing, MovedBlocks};
use super::{checks, order};
use crate::module::Module;
use crate::refactor::addresses::write_reference;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::quote;
use crate::semantic::Purpose;
use crate::syntax::{Expr, Item, Target};
use crate::text::Fix;

/// Has the blocks that move into a child read a variable for each of these references, and for `path.module`.
pub(super) fn read_through_variables<'a>(
    selection: &MovedBlocks<'a>,
    crossings: Vec<Crossing<'a>>,
    inputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    let (module, mut fix) = (selection.module, Fix::default());
    for crossing in crossings {
        fix.add(read_through_variable(module, crossing, inputs)?);
    }
    // The same text must come out, as it may be part of a resource's arguments.
    for path in selection.module_paths() {
        check_path(module, path)?;
        fix.add(write_reference(module, path.span, &format!("var.{}", inputs.add_path("parent_path")))?);
    }
    Ok(fix)
}

pub(super) fn read_through_variable<'a>(
    module: Module<'a>,
    crossing: Crossing<'a>,
    inputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    check(module, crossing, &[crossing.target])?;
    let (span, name) = match crossing.reference() {
        Some(reference) if crossing.purpose != Purpose::DependsOn => inputs.add_read(reference),
        // Terraform waits for all instances whichever one is named, and takes no index on a variable here.
        _ => (crossing.expr.span, inputs.add_whole(crossing.target, crossing.expr)),
    };
    write_reference(module, span, &format!("var.{name}"))
}

pub(super) fn check_path(module: Module<'_>, path: &Expr<'_>) -> Outcome {
    if module.ancestors(path).filter_map(|node| node.item()).any(Item::runs_on_destroy) {
        let message = "a destroy provisioner cannot read a variable, which this would become";
        return Err(Obstacle::new(path, message, "Make the change by hand."));
    }
    Ok(())
}

/// Has all that stays behind read the moved declarations from `call`. A `depends_on` then stands for all in `whole`.
pub(super) fn read_through_outputs<'a>(
    selection: &MovedBlocks<'a>,
    call: Target<'_>,
    whole: &[Target<'a>],
    outputs: &mut PassedValues<'_, 'a>,
) -> Outcome<Fix> {
    let (module, mut fix) = (selection.module, Fix::default());
    for &target in &selection.targets {
        for address in module.addresses_in_callers(target).iter().filter(|address| address.purpose != Purpose::Moved) {
            fix.add(Fix::replace(address.own, format!("{call}.{target}")));
        }
    }
    for crossing in selection.incoming() {
        check(module, crossing, whole)?;
        match (crossing.purpose, crossing.reference()) {
            (Purpose::Moved, _) => {}
            (Purpose::Import | Purpose::Removed | Purpose::TestTarget, Some(reference)) => {
                let address = reference.expr.span.through(reference.name.span);
                fix.add(Fix::replace(address, format!("{call}.{}", crossing.target)));
            }
            (Purpose::Value, Some(reference)) => {
                let (span, name) = outputs.add_read(reference);
                fix.add(write_reference(module, span, &format!("{call}.{name}"))?);
            }
            _ => fix.add(Fix::replace(crossing.expr, call.to_string())),
        }
    }
    Ok(fix)
}

pub(super) fn check<'a>(module: Module<'a>, crossing: Crossing<'a>, named: &[Target<'a>]) -> Outcome {
    checks::check_crossing(module, crossing)?;
    order::check_read_time(module, crossing)?;
    order::check_waiting(module, crossing, named)
}

/// A local `source` starts from the folder of the module that holds the call. `way_back` leads to the old one.
pub(super) fn sources_from(selection: &MovedBlocks<'_>, way_back: &str) -> Fix {
    let mut fix = Fix::default();
    for call in selection.items.iter().filter(|item| item.name() == "module") {
        let Some(value) = call.value_of("source") else { continue };
        let source = value.as_string().unwrap_or_default().replace('\\', "/");
        if source.starts_with("./") || source.starts_with("../") {
            fix.add(Fix::replace(value, quote(&joined(way_back, &source))));
        }
    }
    fix
}

/// A local `source` that does not enter a folder only to leave it again.
fn joined(start: &str, rest: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in start.split('/').chain(rest.split('/')) {
        match (part, parts.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    match parts[..] {
        [.., ".."] => parts.join("/") + "/",
        ["..", ..] => parts.join("/"),
        _ => format!("./{}", parts.join("/")),
    }
}

/// The way from one module's folder to another's, as a `source` spells it.
pub(super) fn way(from: Module<'_>, to: Module<'_>) -> String {
    let path = pathdiff::diff_paths(to.folder(), from.folder()).unwrap_or_default();
    let way = path.to_string_lossy().replace('\\', "/");
    if way.starts_with("..") { way } else { format!("./{way}") }
}
