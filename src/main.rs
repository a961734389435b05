use std::process::ExitCode;

// Trees are many small allocations on many threads, which system allocators serve slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A crash is reported as its module's error, so it needs no second message.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let exit = tfmod::run(std::env::args_os());
    // At the exit the allocator would hand its pages back one range at a time, and the system takes all at once anyway.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, -1);
    exit
}
