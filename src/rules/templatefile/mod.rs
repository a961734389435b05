//! `data "template_file"` becomes a local value that calls `templatefile()`.

mod call;
mod cloudinit;
mod template;

use std::cell::OnceCell;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Module, TestFiles, Version};
use crate::refactor;
use crate::rewrite::Style;
use crate::semantic::Read;
use crate::semantic::{Mark, Secrecy};
use crate::syntax::{Expr, Item, Reference, StepKind, Target};
use crate::text::{Fix, Span};
use call::{NotConvertible, Provider, Rendering};

const SECRET: &str =
    "The text holds a sensitive value, so it is now sensitive too: mark each root output that reads it.";

const MAYBE_SECRET: &str =
    "It reads a module that is not in the repository. If that output is sensitive, the text now is too.";

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("templatefile", Stage::Migrate, |module, findings| check(module, FirstMajor::Unlikely, findings))
        .following_calls()
}

/// Whether the module ran on template provider 1.x, where no constraint or lock file tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FirstMajor {
    Unlikely,
    Possible,
}

pub(crate) fn check(module: Module<'_>, first_major: FirstMajor, findings: &mut Findings) {
    let (mut converted, tests, provider) = (false, OnceCell::new(), Provider::new(first_major));
    for block in module.blocks().filter(|block| block.label(0) == Some("template_file")) {
        let outcome = match block.name() {
            "data" => convert(module, &provider, block),
            "resource" => Err(NotConvertible::new(
                block.header(),
                "this is a resource, so it is in the state",
                "Make it a `data` block, take it out of the state with `terraform state rm`, and run tfmod again.",
            )),
            _ => continue,
        };
        match outcome {
            Err(NotConvertible { span, message, help }) => {
                findings.report(span, format!("this `template_file` stays: {message}"), help);
            }
            Ok((fix, warning)) => {
                let tested = block
                    .target()
                    .and_then(|target| tests.get_or_init(|| TestFiles::of(module)).step(&[&target.to_string()]));
                converted = true;
                let finding = findings.fix(block.header(), "a function call replaces this `template_file`", fix);
                // The provider's result was never sensitive, whatever went in.
                let secrecy = module.secrecy(&block.value, Mark::Sensitive);
                let secret = match secrecy {
                    Secrecy::Plain => None,
                    Secrecy::Unknown => Some(MAYBE_SECRET),
                    Secrecy::Sensitive => Some(SECRET),
                };
                let notes: Vec<&str> = [tested.as_deref(), secret, warning].into_iter().flatten().collect();
                if tested.is_some() || secrecy == Secrecy::Sensitive {
                    finding.then(notes.join(" "));
                } else if !notes.is_empty() {
                    finding.warn(notes.join(" "));
                }
            }
        }
    }
    converted |= cloudinit::convert(module, findings);
    if !converted {
        warn_of_idle_provider(module, findings);
    }
}

fn warn_of_idle_provider(module: Module<'_>, findings: &mut Findings) {
    let lists = module.blocks_of("terraform").flat_map(|block| block.all("required_providers"));
    let configured = module.blocks_of("provider").filter(|block| block.label(0) == Some("template"));
    let Some(mention) = lists.flat_map(|list| list.all("template")).chain(configured).next() else { return };
    if !module.blocks().any(|block| block.name() != "provider" && module.provider_of(block) == Some("template")) {
        let help = "Delete this after the next `terraform apply`, unless a module that this one calls uses it.";
        findings.warn(mention.header(), "nothing in this module uses the `template` provider", help);
    }
}

fn convert<'a>(
    module: Module<'a>,
    provider: &Provider,
    block: &'a Item<'a>,
) -> Result<(Fix, Option<&'static str>), NotConvertible> {
    let by_hand = |span, message: String| NotConvertible::new(span, message, "Call `templatefile()` by hand.");
    let target = block.target().ok_or_else(|| by_hand(block.header(), "it has no name".into()))?;
    let is_known =
        |item: &&Item<'_>| matches!(item.name(), "template" | "vars" | "count" | "for_each") && !item.is_block();
    if let Some(other) = block.items().iter().find(|item| !is_known(item)) {
        return Err(by_hand(other.header(), format!("a function call cannot express this `{}`", other.name())));
    }
    if module.owner(block).is_some() {
        return Err(by_hand(block.header(), "it is part of a `check` block".into()));
    }
    if module.declarations_of(target).count() > 1 {
        return Err(by_hand(block.header(), "an override file changes it".into()));
    }
    if let Some(place) = module.generated_uses(target).first() {
        return Err(by_hand(block.header(), format!("{place} may use it, and is not rewritten")));
    }
    let name = free_name(module, target.name(), "");
    let indirect = indirect_reads(module, block);
    let mut fix = indirect.clone().unwrap_or_default();
    for reference in module.references_to(target) {
        if module.binds_at(reference.expr, "local") {
            return Err(by_hand(reference.expr.span, "a loop there has a variable `local`".into()));
        }
        let message = || format!("`{}` reads more than the rendered text", reference.expr.text);
        let whole = || {
            let address = reference.expr.span.through(reference.name.span);
            (indirect.is_some() && reference.attribute().is_none())
                .then(|| Fix::replace(address, format!("local.{name}")))
        };
        let followed = followed(module, block, &reference, &name).or_else(whole);
        let followed = if block.span.contains(reference.expr.span) { None } else { followed };
        fix.add(followed.ok_or_else(|| by_hand(reference.expr.span, message()))?);
    }
    let rendering = Rendering::of(module, provider, block, &name, &free_name(module, target.name(), "_template"))?;
    if rendering.calls_templatestring {
        fix.add(refactor::require_terraform(module, Version(1, 9, 0)).unwrap_or_default());
    }
    Ok((fix.and(Fix::replace(block, locals(module, block, &rendering))), rendering.warning))
}

/// Drops `.rendered` where it is read through a `for`, a local or `values()`. `None` unless every
/// instance can be followed to such a read, as the instances become strings.
fn indirect_reads<'a>(module: Module<'a>, block: &'a Item<'a>) -> Option<Fix> {
    let uses = Some(module.uses_of(block)).filter(|uses| uses.escapes.is_empty())?;
    let is_direct = |expr: &'a Expr<'a>| {
        expr.as_reference()
            .is_some_and(|reference| Some(reference.target) == block.target() && reference.attribute().is_some())
    };
    let indirect = uses.reads.iter().filter(|read| !is_direct(read.expr));
    let dropped = |read: &Read<'_>| match read.steps {
        [only] if only.key() == Some("rendered") => Some(match read.splat {
            Some(splat) if read.expr.text.starts_with("values(") => Fix::delete(splat.span.through(only.span)),
            _ => Fix::delete(only),
        }),
        _ => None,
    };
    indirect.map(dropped).collect()
}

/// A name that no local has, and that no other `template_file` will take.
fn free_name(module: Module<'_>, own: &str, suffix: &str) -> String {
    let is_taken = |name: &str| {
        module.declaration(Target::Local(name)).is_some()
            || (name != own && module.declaration(Target::Data("template_file", name)).is_some())
    };
    let mut name = format!("{own}{suffix}");
    while is_taken(&name) {
        name += "_rendered";
    }
    name
}

/// The edit that has a reference read the local value.
fn followed(module: Module<'_>, block: &Item<'_>, reference: &Reference<'_>, name: &str) -> Option<Fix> {
    let address = reference.expr.span.through(reference.name.span);
    let local = Fix::replace(address, format!("local.{name}"));
    let is_many = block.get("count").or(block.get("for_each")).is_some();
    let (instance, _) = reference.split_instance();
    let Some(step) = reference.attribute() else {
        let only_orders = module.owner(reference.expr).is_some_and(|item| item.name() == "depends_on");
        let parent = module.parent(reference.expr).and_then(|node| node.expr());
        let only_counts =
            is_many && parent.is_some_and(|parent| parent.args_of("length").or(parent.args_of("keys")).is_some());
        return (reference.rest.is_empty() && (only_orders || only_counts)).then_some(local);
    };
    // The data source's `id` is the SHA-256 of the text.
    let is_hash = match step.attribute()? {
        "rendered" => false,
        "id" => true,
        _ => return None,
    };
    let whole = reference.expr.span.through(step.span);
    match instance {
        Some(splat) if splat.is_splat() => {
            let is_last = reference.rest.last().is_some_and(|last| last.span == step.span);
            let texts = if is_many { format!("local.{name}") } else { format!("[local.{name}]") };
            let list = if is_hash { format!("[for text in {texts} : sha256(text)]") } else { texts };
            let is_plain = (is_last || matches!(splat.kind, StepKind::DottedSplat)) && block.get("for_each").is_none();
            is_plain.then(|| Fix::replace(whole, list))
        }
        _ if instance.is_some() != is_many => None,
        _ if is_hash => Some(Fix::replace(address, format!("sha256(local.{name}")).and(Fix::replace(step, ")"))),
        _ => Some(local.and(Fix::delete(step))),
    }
}

/// The `locals` block. Comments that no copied expression holds go above its first value.
fn locals(module: Module<'_>, block: &Item<'_>, rendering: &Rendering) -> String {
    let file = module.file_of(block);
    let style = Style::of(file);
    let (newline, outer) = (style.newline, style.indent(block.span));
    let indent = style.inner_indent(block);
    let is_left = |comment: &&Span| !rendering.copied.iter().any(|span| span.contains(**comment));
    let comments = file.comments_in(block.span).iter().filter(is_left).map(|&comment| module.text(comment));
    let lines = comments.chain(rendering.arguments.iter().map(String::as_str));
    format!("locals {{{newline}{}{outer}}}", lines.map(|line| format!("{indent}{line}{newline}")).collect::<String>())
}
