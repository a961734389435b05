//! Loads and runs small projects together, which takes less time than one after the other.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::lasting::{BATCH_BYTES, WaitingProject};
use super::load::LoadedProject;
use crate::engine::panic_cause;

/// `run` gives one result for each project. For a project in which tfmod crashes, the result is the cause of that.
pub(super) fn run_together<T>(
    batch: &[WaitingProject<'_>],
    run: &impl Fn(Vec<LoadedProject>) -> Vec<T>,
) -> Vec<Result<T, String>> {
    match catch_unwind(AssertUnwindSafe(|| load_and_run(batch, run))) {
        Ok(results) => results.into_iter().map(Ok).collect(),
        Err(panic) if batch.len() == 1 => vec![Err(panic_cause(&*panic).to_owned())],
        // Only a run of each alone shows which one it was.
        Err(_) => batch.chunks(1).flat_map(|alone| run_together(alone, run)).collect(),
    }
}

fn load_and_run<T>(batch: &[WaitingProject<'_>], run: &impl Fn(Vec<LoadedProject>) -> Vec<T>) -> Vec<T> {
    let (mut results, mut loaded, mut bytes) = (Vec::with_capacity(batch.len()), Vec::with_capacity(batch.len()), 0);
    for waiting in batch {
        bytes += loaded.push_mut(waiting.load()).project.size();
        // The size of a file that had not been read was only a guess, so a batch may hold more than it should.
        if bytes >= BATCH_BYTES {
            results.extend(run(std::mem::take(&mut loaded)));
            bytes = 0;
        }
    }
    if !loaded.is_empty() {
        results.extend(run(loaded));
    }
    results
}
