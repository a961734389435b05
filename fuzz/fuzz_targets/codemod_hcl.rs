#![no_main]

use tfmod::internals::{load_codemod, with_large_stack};

libfuzzer_sys::fuzz_target!(|text: &str| with_large_stack(|| {
    if let Err((message, range)) = load_codemod(text) {
        assert!(range.start <= text.len(), "`{message}` points past the end");
    }
}));
