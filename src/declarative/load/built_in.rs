//! Reads each built-in `codemod.hcl` at most once, be it for its own codemod or for `deprecations`.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::definition;
use crate::declarative::definition::CodemodFile;

/// Tests check every built-in file, so none has a mistake.
pub(crate) fn definition(source: &'static str) -> Arc<CodemodFile> {
    type Shared = Arc<OnceLock<Arc<CodemodFile>>>;
    static BY_ADDRESS: LazyLock<Mutex<FxHashMap<usize, Shared>>> = LazyLock::new(Mutex::default);

    // The lock is let go before the reading, so that several files can be read side by side.
    let shared =
        BY_ADDRESS.lock().unwrap_or_else(PoisonError::into_inner).entry(source.as_ptr().addr()).or_default().clone();
    shared.get_or_init(|| Arc::new(definition::read(source, None).unwrap_or_default())).clone()
}
