//! Keeping Ctrl-Z from stopping a program that other people depend on.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

static MAY_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

#[cfg(unix)]
static HAS_SIGNAL_THREAD: AtomicBool = AtomicBool::new(false);

/// Notes that a thread decides what SIGTSTP does, and asks [`may_stop`] itself.
#[cfg(unix)]
pub(super) fn note_signal_thread() {
    HAS_SIGNAL_THREAD.store(true, SeqCst);
}

pub(super) fn may_stop() -> bool {
    MAY_STOP.load(SeqCst)
}

/// While a guard exists, Ctrl-Z and SIGTSTP do not suspend the program.
pub(crate) struct SuspendGuard;

impl SuspendGuard {
    pub fn keep() -> Self {
        MAY_STOP.store(false, SeqCst);
        #[cfg(unix)]
        if !HAS_SIGNAL_THREAD.load(SeqCst) {
            use signal_hook::{consts::SIGTSTP, flag};
            _ = flag::register_conditional_default(SIGTSTP, MAY_STOP.clone());
        }
        Self
    }
}

impl Drop for SuspendGuard {
    fn drop(&mut self) {
        MAY_STOP.store(true, SeqCst);
    }
}
