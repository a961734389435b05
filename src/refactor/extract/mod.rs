//! Moves blocks into a new child module, with the same plan afterwards.

mod cycles;
mod interface;
mod providers;

use super::addresses::{self, MOVED_BLOCKS, Purpose, purpose_of, write_reference};
use super::done::Done;
use super::obstacle::{Obstacle, Outcome};
use super::{blocks, generated_code};
use crate::module::{File, Module, ReferenceIndex};
use crate::rewrite::{self, Style, quote};
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::Fix;
use interface::Interface;

/// The files that a new module may get.
pub(crate) const CHILD_FILES: [&str; 4] = ["main.tf", "variables.tf", "outputs.tf", "versions.tf"];

pub(crate) struct Child<'c> {
    /// The label of the new `module` block.
    pub name: &'c str,
    /// Its `source`, which starts with `./` or `../`.
    pub source: &'c str,
    /// The way from its folder back to the parent's.
    pub way_back: &'c str,
}

pub(crate) fn extract<'a>(module: Module<'a>, targets: &[Target<'a>], child: &Child<'_>) -> Outcome<Option<Done>> {
    let mut declarations = Vec::new();
    for &target in targets {
        declarations.extend(addresses::sole_declaration(module, target)?);
    }
    let items = blocks::whole_blocks(module, declarations.clone());
    let Some(&first) = items.first() else { return Ok(None) };
    let index = ReferenceIndex::new(module);
    check_possible(&index, &items, child)?;
    cycles::check(module, targets, first)?;

    let (mut inputs, mut outputs) = (Interface::default(), Interface::default());
    let mut inside = Fix::default();
    for item in &items {
        inside.add(read_through_variables(module, item, targets, &mut inputs)?.and(moved_source(item, child)));
    }
    let mut fix = Fix::default();
    for &target in targets {
        fix.add(read_through_outputs(&index, target, &items, child, &mut outputs)?);
    }

    let (file, style) = (module.file_of(first), Style::of(module.file_of(first)));
    let providers = providers::used_by(module, &declarations);
    let mut in_parent = vec![call(style, child, &providers.passed(), &inputs)];
    let has_state: Vec<_> =
        targets.iter().filter(|target| matches!(target, Target::Resource(..) | Target::Module(_))).collect();
    in_parent.extend(
        has_state.iter().map(|target| {
            addresses::moved_block(style, &target.to_string(), &format!("module.{}.{target}", child.name))
        }),
    );
    let in_parent = in_parent.join(&style.newline.repeat(2));
    match items.iter().find(|item| module.owner(**item).is_none()) {
        Some(block) => fix.add(blocks::cut_all(module, &items, Some((block.span, &in_parent)))),
        None => fix.add(blocks::cut_all(module, &items, None).and(rewrite::append_top_level(
            file,
            &in_parent,
            style.newline,
        ))),
    }

    let texts = [
        blocks::laid_out(module, &items, &inside, style),
        inputs.variables(style),
        outputs.outputs(style),
        providers.required(style),
    ];
    for (name, text) in CHILD_FILES.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
        let is_wanted = |file: &&File| !file.exists && file.name() == name;
        let file = module.other_files().find(is_wanted).ok_or_else(|| Obstacle::internal(first.header()))?;
        fix.add(Fix::insert_after(file.span(), text + style.newline));
    }

    let names: Vec<String> = targets.iter().map(|target| format!("`{target}`")).collect();
    let mut done =
        Done::new(first.header(), format!("{} moved to the new `module.{}`", names.join(", "), child.name), fix);
    if !has_state.is_empty() {
        done.require(module, MOVED_BLOCKS);
    }
    done.notes.push("Run `terraform init` to install the new module.".to_owned());
    done.add_steps(
        targets.iter().filter_map(|&target| generated_code::report(module, target, first.header())).collect(),
    );
    if child.source.starts_with("../") && module.units().next().is_some() {
        done.steps.push(
            "Terragrunt copies only what follows the `//` of a source. Check that the new folder is within that."
                .to_owned(),
        );
    }
    Ok(Some(done))
}

fn check_possible(index: &ReferenceIndex<'_>, items: &[&Item<'_>], child: &Child<'_>) -> Outcome {
    let module = index.module;
    let call = Target::Module(child.name);
    if let Some(taken) = module.declaration(call).map(Item::header).or_else(|| index.history_of(&call.to_string())) {
        return Err(Obstacle::new(taken, format!("the name `{call}` is taken"), "Choose a folder with another name."));
    }
    let is_read_by_all =
        |item: &&&Item<'_>| module.programs().iter().all(|&it| module.is_read_by(module.file_of(**item), it));
    match items.iter().find(|item| !is_read_by_all(item)) {
        Some(item) => {
            Err(Obstacle::new(item.header(), "only one of Terraform and OpenTofu reads this block", "Move it by hand."))
        }
        None => Ok(()),
    }
}

/// Has a moved item read a variable for all that stays behind.
fn read_through_variables<'a>(
    module: Module<'a>,
    item: &'a Item<'a>,
    moved: &[Target<'_>],
    inputs: &mut Interface,
) -> Outcome<Fix> {
    let mut fix = Fix::default();
    for expr in item.value.descendants() {
        let refuse =
            |why: &str| Obstacle::new(expr, format!("`{}` {why}", expr.text), "Move both together, or neither.");
        let (span, name) = match expr.as_reference() {
            // The same text must come out, as it may be part of a resource's arguments.
            _ if expr.is_path("path", "module") => (expr.span, inputs.add_path()),
            Some(reference) if matches!(reference.target, Target::Resource("ephemeral", _)) => {
                return Err(Obstacle::new(
                    expr,
                    "an ephemeral value is not passed on to a new module",
                    "Make the change by hand.",
                ));
            }
            Some(reference) if module.declaration(reference.target).is_some() && !moved.contains(&reference.target) => {
                if module.owner(expr).is_some_and(|owner| owner.name() == "ignore_changes") {
                    continue;
                }
                if purpose_of(module, expr) == Purpose::ReplaceTriggeredBy {
                    return Err(refuse("stays behind, and `replace_triggered_by` cannot reach into another module"));
                }
                inputs.add(module, reference)
            }
            _ => continue,
        };
        if module
            .path_to(expr)
            .filter_map(Node::item)
            .any(|it| it.value_of("when").and_then(Expr::word) == Some("destroy"))
        {
            return Err(Obstacle::new(
                expr,
                "a destroy provisioner cannot read a variable, which this would become",
                "Make the change by hand.",
            ));
        }
        fix.add(write_reference(module, span, &format!("var.{name}"))?);
    }
    Ok(fix)
}

/// Has all that stays behind read a moved declaration from the new module.
fn read_through_outputs<'a>(
    index: &ReferenceIndex<'a>,
    target: Target<'a>,
    items: &[&Item<'_>],
    child: &Child<'_>,
    outputs: &mut Interface,
) -> Outcome<Fix> {
    let (module, address) = (index.module, format!("module.{}.{target}", child.name));
    let in_callers = addresses::in_callers(module, target).into_iter().filter(|it| it.purpose != Purpose::Moved);
    let mut fix: Fix = in_callers.map(|it| Fix::replace(it.own, &address)).collect();
    for reference in index.references_to(target) {
        let refuse = |argument| {
            let message = format!("`{target}` cannot move, as `{argument}` cannot reach into another module");
            Obstacle::new(reference.expr, message, "Move both together, or change this first.")
        };
        fix.add(match purpose_of(module, reference.expr) {
            _ if items.iter().any(|item| item.span.contains(reference.expr.span)) => continue,
            Purpose::Moved => continue,
            Purpose::Import | Purpose::Removed | Purpose::TestTarget => {
                Fix::replace(reference.expr.span.through(reference.name.span), &address)
            }
            Purpose::ReplaceTriggeredBy => return Err(refuse("replace_triggered_by")),
            Purpose::ExpectedFailure => return Err(refuse("expect_failures")),
            Purpose::DependsOn => Fix::replace(reference.expr, format!("module.{}", child.name)),
            Purpose::Value => {
                let (span, name) = outputs.add(module, reference);
                write_reference(module, span, &format!("module.{}.{name}", child.name))?
            }
        });
    }
    Ok(fix)
}

/// A local `source` starts from the folder of the module that holds the call.
fn moved_source(item: &Item<'_>, child: &Child<'_>) -> Fix {
    let Some((value, source)) = item.value_of("source").zip(item.module_source()) else { return Fix::default() };
    if !source.starts_with("./") && !source.starts_with("../") {
        return Fix::default();
    }
    let way_back = quote(child.way_back);
    Fix::replace(value, format!("{}/{}\"", &way_back[..way_back.len() - 1], source.trim_start_matches("./")))
}

fn call(style: Style<'_>, child: &Child<'_>, providers: &[String], inputs: &Interface) -> String {
    let mut paragraphs = vec![format!("source = {}\n", quote(child.source))];
    if !providers.is_empty() {
        paragraphs.push(
            rewrite::in_block(
                "providers =",
                &rewrite::aligned(providers.iter().map(|name| (name.as_str(), name.as_str()))),
            ) + "\n",
        );
    }
    paragraphs.push(rewrite::aligned(inputs.values()));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    style.lay_out(&rewrite::in_block(&format!("module {}", quote(child.name)), &paragraphs.join("\n")), "")
}
