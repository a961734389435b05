use std::process::ExitCode;

// Trees are many small allocations on many threads, which system allocators serve slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A crash is reported as its module's error, so it needs no second message.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    tfmod::run(std::env::args_os())
}
