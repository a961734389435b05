//! Results go to standard output, and talk to standard error.

use std::io::{ErrorKind, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use miette::miette;

/// Prints text whose colours are kept only where they are wanted.
pub(super) fn show(text: &str) -> miette::Result<()> {
    finish(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// Prints exactly these bytes.
pub(super) fn emit(bytes: impl AsRef<[u8]>) -> miette::Result<()> {
    let mut stdout = std::io::stdout().lock();
    finish(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
}

/// A person, not a program, reads standard output.
pub(super) fn is_for_a_person() -> bool {
    std::io::stdout().is_terminal() || AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

pub(super) fn talk(text: &str) {
    // One write for the whole text; there is nowhere left to report a failure.
    let mut stream = AutoStream::new(Vec::new(), AutoStream::choice(&std::io::stderr()));
    let _ = stream.write_all(text.as_bytes()).and_then(|()| std::io::stderr().write_all(&stream.into_inner()));
}

/// A reader such as `head` may stop early, which is no error.
fn finish(result: std::io::Result<()>) -> miette::Result<()> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(miette!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}
