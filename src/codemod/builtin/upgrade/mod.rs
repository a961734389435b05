//! The codemods that take a module from Terraform 0.11 to 1.x.

mod atlas_block;
mod audit;
mod bare_references;
mod block_syntax;
mod bool_digits;
mod changed_functions;
mod collection_literals;
mod comparisons;
mod connection_host;
mod counted_references;
mod demands;
mod file_functions;
mod heredocs;
mod implicit_conversions;
mod index_syntax;
mod integer_division;
mod legacy;
mod list_brackets;
mod map_arguments;
mod module_sources;
mod nested_blocks;
mod number_literals;
mod paths;
mod remote_state;
mod repeated_arguments;
mod required_providers;
mod required_version;
mod reserved_names;
mod resource_names;
mod schema_audit;
mod sensitive_outputs;
mod set_order;
mod state_maps;
mod string_escapes;
mod tfvars_maps;
mod unwrap_interpolation;
mod variable_types;

use crate::codemod::{Codemod, Preset, catalogue};

/// Where two that keep values wrap the same expression, the earlier one's wrapper is the inner.
pub(super) fn codemods() -> Vec<Codemod> {
    vec![
        resource_names::codemod(),
        tfvars_maps::codemod(),
        bool_digits::codemod(),
        number_literals::codemod(),
        string_escapes::codemod(),
        heredocs::codemod(),
        integer_division::codemod(),
        changed_functions::codemod(),
        implicit_conversions::codemod(),
        list_brackets::codemod(),
        unwrap_interpolation::codemod(),
        collection_literals::codemod(),
        index_syntax::codemod(),
        counted_references::codemod(),
        remote_state::codemod(),
        file_functions::codemod(),
        variable_types::codemod(),
        bare_references::codemod(),
        reserved_names::codemod(),
        module_sources::codemod(),
        atlas_block::codemod(),
        map_arguments::codemod(),
        nested_blocks::codemod(),
        repeated_arguments::codemod(),
        block_syntax::codemod(),
        connection_host::codemod(),
        sensitive_outputs::codemod(),
        required_version::codemod(),
        required_providers::codemod(),
        audit::codemod(),
    ]
}

pub(super) fn preset() -> Preset {
    let core = ["file-interpolation", "tags-map"].map(String::from);
    let members = core.into_iter().chain(codemods().into_iter().map(|codemod| codemod.name)).collect();
    Preset { name: "upgrade".to_owned(), page: catalogue::embedded_page("upgrade"), members }
}
