//! Reads the values at an address.

use super::value_address::{Address, Lookup};
use crate::module::File;
use crate::text::Span;

/// A value or a block, with its address free of `*`.
pub(crate) struct FoundValue {
    pub address: String,
    pub span: Span,
}

/// Each value or block at the address.
pub(crate) fn get(files: &[&File], address: &Address) -> Lookup<FoundValue> {
    let mut lookup = Lookup { places: Vec::new(), passed_over: Vec::new() };
    for file in files {
        let search = address.search(file);
        lookup.passed_over.extend(search.passed_over);
        for stop in search.found {
            let span = if stop.is_block() { stop.item.span } else { stop.value.span };
            lookup.places.push(FoundValue { address: stop.address, span });
        }
    }
    lookup
}
