//! The codemods that are written in Rust, one to a file.

mod encoding;
mod file_interpolation;
mod inline_public_key;
mod key_pair_import;
mod public_key;
mod tags_map;
mod upgrade;
mod user_data;

use super::{Codemod, Preset};

pub(super) fn codemods() -> Vec<Codemod> {
    let core = [
        tags_map::codemod(),
        file_interpolation::codemod(),
        user_data::codemod(),
        inline_public_key::codemod(),
        key_pair_import::codemod(),
    ];
    core.into_iter().chain(upgrade::codemods()).collect()
}

pub(super) fn presets() -> Vec<Preset> {
    vec![upgrade::preset()]
}
