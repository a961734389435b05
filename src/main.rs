use std::process::ExitCode;

// Trees are many small allocations on many threads, which system allocators serve slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    tfmod::run(std::env::args_os())
}
