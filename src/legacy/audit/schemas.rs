//! Reports what no known release of a provider accepts, and what no schema could settle.

use rustc_hash::FxHashSet;

use crate::codemod::Findings;
use crate::module::{Module, Slot};
use crate::refactor::schema_check::{Compared, Extent, Fit, compare};
use crate::schema::{BlockSchema, LANGUAGE, Shape, Subject};
use crate::syntax::{Item, Target};

pub(crate) fn check(module: Module<'_>, findings: &mut Findings) {
    let mut asked = FxHashSet::default();
    for block in
        module.blocks().filter(|block| matches!(block.name(), "resource" | "data" | "provider" | "variable" | "output"))
    {
        let schemas: Vec<BlockSchema> = module.schemas_of(block).collect();
        if schemas.is_empty() && !matches!(block.name(), "variable" | "output") {
            check_unknown(module, block, block.label(0).unwrap_or_default(), &mut asked, findings);
            continue;
        }
        check_block(module, block, &schemas, findings);
    }
    for reference in
        module.references().filter(|reference| matches!(reference.target, Target::Resource(..) | Target::Data(..)))
    {
        let Some((step, block)) = reference.attribute().zip(module.declaration(reference.target)) else { continue };
        let name = step.attribute().unwrap_or_default();
        let mut schemas = module.schemas_of(block).peekable();
        if schemas.peek().is_some() && schemas.all(|schema| schema.member(name).is_none()) {
            findings.report(
                step,
                format!("`{}` has no attribute `{name}`", reference.target),
                "See the provider's docs for its replacement.",
            );
        }
    }
}

fn check_block<'a>(module: Module<'a>, block: &'a Item<'a>, of_provider: &[BlockSchema], findings: &mut Findings) {
    let of_language = |keyword| LANGUAGE.block(Subject::Keyword, keyword);
    let mut schemas = Vec::from_iter(of_language(if block.name() == "data" { "resource" } else { block.name() }));
    schemas.extend(of_provider);
    if block.name() == "resource" {
        schemas.extend(of_language("resource-fallback"));
    }
    let is_merged = block.target().is_some_and(|target| module.declarations_of(target).count() > 1);
    let extent = if is_merged || block.name() == "provider" { Extent::Part } else { Extent::Whole };
    // The beta provider has more arguments than the digest of the stable one.
    let is_beta = block.value_of("provider").is_some_and(|provider| provider.text.contains("-beta"));

    compare(block, &schemas, of_provider, extent, |Compared { item, parents, name, fit }| {
        match fit {
            Fit::Missing if parents.is_empty() => {
                findings.report(block.header(), format!("`{name}` is required"), "Set it.")
            }
            _ if is_beta || name.is_empty() || is_beyond_schemas(module, item) => return,
            Fit::Unknown => findings.report(
                item.key(),
                format!("no known release of the provider takes `{name}` here"),
                "Remove it, or see the provider's docs for its replacement.",
            ),
            Fit::ReadOnly => {
                findings.report(item.key(), format!("`{name}` cannot be set"), "The provider computes it. Remove it.")
            }
            Fit::Argument(member) if let Some(wanted) = mismatch(module, item, member.value.shape()) => findings
                .report(
                    &item.value,
                    format!("`{name}` takes {wanted}"),
                    "Terraform 0.11 accepted this. Correct the value.",
                ),
            Fit::Argument(_) | Fit::NotABlock | Fit::MustBeABlock | Fit::Missing => return,
        };
    });
}

/// The upgrade wrote it as part of a `dynamic` block, or it belongs to a provisioner that is not built in.
fn is_beyond_schemas(module: Module<'_>, item: &Item<'_>) -> bool {
    let is_foreign = |block: &Item<'_>| {
        block.name() == "provisioner" && !matches!(block.label(0), Some("file" | "local-exec" | "remote-exec"))
    };
    module.path_to(item).filter_map(|node| node.item()).any(|above| above.name() == "dynamic" || is_foreign(above))
}

/// What an argument takes, where its value is surely something else.
fn mismatch(module: Module<'_>, item: &Item<'_>, expected: Shape) -> Option<&'static str> {
    let takes_scalar = matches!(expected, Shape::String | Shape::Number | Shape::Bool);
    if takes_scalar && item.value.unwrapped().as_template().is_some() {
        return None;
    }
    let kind = module.kind_of(&item.value);
    match expected {
        _ if kind.is_unknown() => None,
        _ if takes_scalar && kind.scalars.is_empty() => Some("one value, not a collection"),
        Shape::List(_) | Shape::Set(_) if kind.list.is_none() => Some("a list"),
        Shape::Map(_) if kind.map.is_none() => Some("a map"),
        _ => None,
    }
}

/// With no schema, braces may be a map or a block. Each such name is reported once for its type.
fn check_unknown<'a>(
    module: Module<'_>,
    block: &'a Item<'a>,
    kind: &'a str,
    asked: &mut FxHashSet<(&'a str, &'a str)>,
    findings: &mut Findings,
) {
    for item in block.items().iter().filter(|item| item.name() != "tags" && item.labels.is_empty()) {
        let has_braces = item.body().is_some()
            || item
                .value
                .as_list()
                .is_some_and(|elements| elements.iter().any(|element| element.as_object().is_some()));
        if !has_braces || !matches!(module.slot(item), Slot::Unknown) {
            continue;
        }
        if asked.insert((kind, item.name())) {
            let help = "A map takes `=` before its braces, and a block does not. Pass `--schema FILE`, with the output of \
                        `terraform providers schema -json`, or see the provider's docs.";
            findings
                .report(
                    item.key(),
                    format!("no schema tells whether `{}` in `{kind}` is a map or a block", item.name()),
                    help,
                )
                .cured_by(Some(crate::codemod::Flag::Schema));
        }
        if item.is_block() {
            check_unknown(module, item, kind, asked, findings);
        }
    }
}
