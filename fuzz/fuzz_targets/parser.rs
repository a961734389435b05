#![no_main]

use tfmod::internals::{check_parser, with_large_stack};

libfuzzer_sys::fuzz_target!(|text: &str| with_large_stack(|| check_parser(text)));
