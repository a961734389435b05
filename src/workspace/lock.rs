//! Makes runs that write to one tree take turns.

use std::fs::{File, TryLockError};
use std::hash::BuildHasher;
use std::io;
use std::path::Path;

use rustc_hash::FxBuildHasher;

/// Held until it is dropped or the process ends, however it ends.
pub(crate) struct Lock {
    _handles: Vec<File>,
}

impl Lock {
    /// Waits for every run in this folder, above it or below it. Runs beside it go on.
    pub fn acquire(folder: &Path, on_wait: impl Fn()) -> Self {
        let lock = |path: &Path| -> io::Result<File> {
            let (handle, is_own) = (handle_for(path)?, path == folder);
            match if is_own { handle.try_lock() } else { handle.try_lock_shared() } {
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    if is_own { handle.lock()? } else { handle.lock_shared()? }
                }
                result => result?,
            }
            Ok(handle)
        };
        // Outermost first, so that no two runs wait for each other. Where a file system has no
        // locks, the comparison before each write still stops a lost update.
        let folders: Vec<&Path> = folder.ancestors().collect();
        Self { _handles: folders.into_iter().rev().filter_map(|path| lock(path).ok()).collect() }
    }
}

/// No lock file goes into the user's tree. Windows cannot lock a folder itself.
fn handle_for(folder: &Path) -> io::Result<File> {
    if cfg!(unix) {
        return File::open(folder);
    }
    let stand_in = std::env::temp_dir().join(format!("tfmod-{:016x}.lock", FxBuildHasher.hash_one(folder)));
    File::options().read(true).write(true).create(true).truncate(false).open(stand_in)
}
