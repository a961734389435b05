//! A progress bar for long work, on a terminal only.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::workspace::Progress;

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

pub(super) fn showing<T>(activity: &'static str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_while_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if !goes_on(PATIENCE) {
                return;
            }
            let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} modules");
            let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.set_message(activity);
            while goes_on(REDRAW) {
                let (done, total) = progress.done_and_total();
                bar.update(|state| {
                    state.set_len(total as u64);
                    state.set_pos(done as u64);
                });
            }
            bar.finish_and_clear();
        });
        work()
    })
}
