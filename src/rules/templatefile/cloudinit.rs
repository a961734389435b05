//! `data "template_cloudinit_config"` becomes `cloudinit_config`, which takes the same arguments and gives the same text.

use crate::codemod::Findings;
use crate::module::{Module, Version};
use crate::refactor::{self, Bound, NewAddress, Obstacle};
use crate::rewrite::{self, Style};
use crate::syntax::Item;
use crate::text::Fix;

const OLD: &str = "template_cloudinit_config";
const NEW: &str = "cloudinit_config";
const SOURCE: &str = "hashicorp/cloudinit";
const FIRST_RELEASE: Version = Version(2, 0, 0);

/// Says whether it has a fix.
pub(super) fn convert(module: Module<'_>, findings: &mut Findings) -> bool {
    let mut has_fix = false;
    for block in module.blocks().filter(|block| block.label(0) == Some(OLD)) {
        let Some(target) = block.target() else { continue };
        let refuse = |message: &str, help: &str| Err(Obstacle::new(block.header(), message, help));
        let renamed = if block.name() == "resource" {
            refuse(
                "it is a resource, so it is in the state",
                "Make it a `data` block, run `terraform state rm` on it, and run tfmod again.",
            )
        } else if block.get("provider").is_some() {
            refuse("it names a provider", "Delete `provider`, and run tfmod again.")
        } else {
            refactor::rename(module, target, NewAddress { kind: Some(NEW), ..NewAddress::default() })
        };
        match renamed {
            Ok(None) => {}
            Ok(Some(renamed)) => {
                has_fix = true;
                findings
                    .fix(block.header(), renamed.message, renamed.fix)
                    .warn("Run `terraform init` to install the `cloudinit` provider.");
            }
            Err(Obstacle { message, help, .. }) => {
                findings.report(block.header(), format!("this `{OLD}` stays: {message}"), help);
            }
        }
    }
    has_fix || declare_provider(module, findings)
}

/// Once a data source is converted, a module that declared the old provider declares the new one.
fn declare_provider(module: Module<'_>, findings: &mut Findings) -> bool {
    let was_converted =
        |block: &Item<'_>| block.label(0) == Some(NEW) && module.file_of(block).source.text.contains(OLD);
    let entries_of =
        |provider| module.provider_entries().filter(move |entry| module.provider_named(entry.name()) == provider);
    let Some(first) = entries_of("template").next() else { return false };
    if entries_of("cloudinit").next().is_some() || !module.blocks_of("data").any(was_converted) {
        return false;
    }
    let passes_it =
        |call: &Item<'_>| call.value_of("providers").is_some_and(|providers| providers.text.contains(first.name()));
    let is_in_use = module.blocks_using("template").next().is_some()
        || module.blocks_of("module").any(passes_it)
        || module.callers().any(|(_, call)| passes_it(call));
    let fix = match is_in_use {
        true => {
            refactor::require_provider(module, "cloudinit", SOURCE, &Bound::AtLeast(FIRST_RELEASE)).unwrap_or_default()
        }
        false => entries_of("template").map(|entry| replaced_entry(module, entry)).collect(),
    };
    findings.fix(first.header(), "the module now needs the `cloudinit` provider", fix);
    !is_in_use
}

fn replaced_entry(module: Module<'_>, entry: &Item<'_>) -> Fix {
    let file = module.file_of(entry);
    let (style, indent) = (Style::of(file), Style::of(file).indent(entry.span));
    let comments: String = file
        .comments_in(entry.span)
        .iter()
        .flat_map(|&comment| [module.text(comment), style.newline, indent])
        .collect();
    let settings = format!("source  = \"{SOURCE}\"\nversion = \">= {FIRST_RELEASE}\"");
    Fix::replace(entry, comments + &style.lay_out(&rewrite::in_block("cloudinit =", &settings), indent))
}
