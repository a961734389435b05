//! All that knows about Terraform 0.11, apart from the parser: which modules were written for it, the
//! codemods that upgrade them, and the policy that keeps their values while they are not upgraded yet.

mod audit;
mod blocks;
mod dialect;
mod dialects_seen;
mod expressions;
mod kinds;
mod later_upgrade;
mod newer_syntax;
mod policy;
mod rereading;
mod spelling;
mod state;
mod values;
mod variants;

pub(crate) use dialects_seen::DialectsSeen;
pub(crate) use policy::{KeepOldValues, checks_needed_by};
#[cfg(any(test, feature = "internals"))]
pub(crate) use state::dialects;
pub(crate) use state::dialects_stated;
pub(crate) use variants::with_variant;

use crate::codemod::{Codemod, Findings, Options, Preset, Rules};
use crate::module::{Dialect, Module};

pub(crate) const PRESET: &str = "upgrade";

/// Where two that keep values wrap the same expression, the earlier one's wrapper is the inner.
pub(crate) fn codemods() -> Vec<Codemod> {
    let codemods = [
        blocks::resource_names::codemod(),
        values::tfvars_maps::codemod(),
        values::bool_digits::codemod(),
        values::number_literals::codemod(),
        values::string_escapes::codemod(),
        values::heredocs::codemod(),
        values::integer_division::codemod(),
        values::changed_functions::codemod(),
        values::implicit_conversions::codemod(),
        values::list_brackets::codemod(),
        expressions::index_syntax::codemod(),
        expressions::counted_references::codemod(),
        expressions::remote_state::codemod(),
        expressions::file_functions::codemod(),
        blocks::reserved_names::codemod(),
        blocks::module_sources::codemod(),
        blocks::atlas_block::codemod(),
        blocks::map_arguments::codemod(),
        blocks::nested_blocks::codemod(),
        blocks::repeated_arguments::codemod(),
        blocks::block_syntax::codemod(),
        blocks::connection_host::codemod(),
        blocks::sensitive_outputs::codemod(),
        blocks::required_version::codemod(),
        audit::leftovers::codemod(),
    ];
    codemods.into_iter().map(skipping_modern_modules).collect()
}

pub(crate) fn preset() -> Preset {
    // Of two fixes that overlap, that of the earlier codemod is applied first.
    const MEMBERS: [&str; 32] = [
        "file-interpolation",
        "tags-map",
        "resource-names",
        "tfvars-maps",
        "bool-digits",
        "number-literals",
        "string-escapes",
        "heredocs",
        "integer-division",
        "changed-functions",
        "implicit-conversions",
        "list-brackets",
        "unwrap-interpolation",
        "collection-literals",
        "index-syntax",
        "counted-references",
        "remote-state-outputs",
        "file-functions",
        "variable-types",
        "bare-references",
        "reserved-names",
        "module-sources",
        "atlas-block",
        "map-arguments",
        "nested-blocks",
        "repeated-arguments",
        "block-syntax",
        "connection-host",
        "sensitive-outputs",
        "required-version",
        "required-providers",
        "upgrade-audit",
    ];
    Preset { name: PRESET.to_owned(), page: "".into(), members: MEMBERS.map(String::from).to_vec() }
}

/// Whether `upgrade` has work in the module for certain.
pub(crate) fn needs_upgrade(module: Module<'_>) -> bool {
    module.dialect() == Dialect::Legacy
}

/// A module that was written for 1.x has no 0.11 value to keep.
fn skipping_modern_modules(codemod: Codemod) -> Codemod {
    if !codemod.stage.keeps_values() {
        return codemod;
    }
    let inner = codemod.rules;
    let check = move |module: Module<'_>, options: &Options, findings: &mut Findings| {
        if module.dialect() != Dialect::Modern {
            inner.check(module, options, findings);
        }
    };
    Codemod { rules: Box::new(check) as Box<dyn Rules>, ..codemod }
}

#[cfg(test)]
mod tests {
    #[test]
    fn upgrade_runs_every_codemod_of_this_folder() {
        let members = super::preset().members;
        for codemod in super::codemods() {
            assert!(members.contains(&codemod.name), "{}", codemod.name);
        }
    }
}
