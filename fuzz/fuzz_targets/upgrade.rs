#![no_main]

use tfmod::internals::{check_codemod, with_large_stack};

libfuzzer_sys::fuzz_target!(|text: &str| with_large_stack(|| {
    check_codemod("upgrade", Some("0.11"), text);
    check_codemod("upgrade", None, text);
}));
