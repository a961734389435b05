//! A compressed part of a digest. A run unpacks only the parts that hold the types it asks about.

use std::sync::OnceLock;

/// Whole lines of a digest. `build.rs` cuts and packs them.
pub(crate) struct Piece {
    pub first_key: &'static str,
    packed: &'static [u8],
    text: OnceLock<String>,
}

impl Piece {
    pub const fn new(first_key: &'static str, packed: &'static [u8]) -> Self {
        Self { first_key, packed, text: OnceLock::new() }
    }

    /// A test reads every digest, so this cannot fail.
    pub fn text(&self) -> &str {
        self.text.get_or_init(|| {
            let bytes = lz4_flex::block::decompress_size_prepended(self.packed).expect("an embedded digest unpacks");
            String::from_utf8(bytes).expect("a digest is text")
        })
    }
}
