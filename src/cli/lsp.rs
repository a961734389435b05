//! `lsp`.

use std::path::PathBuf;

use super::Exit;
use crate::lsp::{self, Ending};

/// The protocol asks for exit code 1 where the editor has not sent `shutdown`.
pub(super) fn run(codemod_dirs: &[PathBuf]) -> Exit {
    match lsp::serve(codemod_dirs) {
        Ending::AfterShutdown => Exit::Done,
        Ending::WithoutShutdown => Exit::NeedsPerson,
    }
}
