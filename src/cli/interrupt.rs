//! Holds back an interrupt while files are being written, so that no module is left half-written.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

pub(super) struct Interrupt {
    /// The signal that came, or 0.
    caught: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn hold() -> io::Result<Self> {
        let held = Self { caught: Arc::default(), is_released: Arc::default() };
        for signal in TERM_SIGNALS.iter().copied().chain(hangup()) {
            flag::register_conditional_default(signal, held.is_released.clone())?;
            flag::register_usize(signal, held.caught.clone(), signal as usize)?;
        }
        Ok(held)
    }

    pub fn has_come(&self) -> bool {
        self.caught.load(SeqCst) != 0
    }

    /// From now on a signal acts at once.
    pub fn release(&self) {
        self.is_released.store(true, SeqCst);
    }

    /// Ends the process as the signal would have, so that a calling shell stops too.
    pub fn obey(self) {
        if self.has_come() {
            let _ = low_level::emulate_default_handler(self.caught.load(SeqCst) as i32);
        }
    }
}

/// Under `nohup`, which takes standard error off the terminal, a hangup must stay ignored.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
