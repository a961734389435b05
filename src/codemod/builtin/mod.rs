//! The codemods that are written in Rust, one to a file.

mod encoding;
mod file_interpolation;
mod inline_public_key;
mod key_pair_import;
mod public_key;
mod tags_map;
mod user_data;

use super::{Codemod, Preset};

pub(super) fn codemods() -> Vec<Codemod> {
    vec![
        tags_map::codemod(),
        file_interpolation::codemod(),
        user_data::codemod(),
        inline_public_key::codemod(),
        key_pair_import::codemod(),
    ]
}

pub(super) fn presets() -> Vec<Preset> {
    Vec::new()
}
