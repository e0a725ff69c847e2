//! Running slow work in the background, so that it does not hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::session::Waker;

/// A value being worked out on a thread of its own, which wakes a console when it ends.
pub(crate) struct Job<T>(Receiver<Result<T, JobFailed>>);

#[derive(Debug, thiserror::Error)]
#[error("that failed, through a fault in this program")]
pub(crate) struct JobFailed;

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (done, result) = mpsc::channel();
        std::thread::spawn(move || {
            let work = std::panic::AssertUnwindSafe(work);
            _ = done.send(std::panic::catch_unwind(work).map_err(|_| JobFailed));
            waker.wake();
        });
        Self(result)
    }

    /// The result, if it is ready within `wait`. It can be taken only once.
    pub fn take(&self, wait: Duration) -> Result<Option<T>, JobFailed> {
        match self.0.recv_timeout(wait) {
            Ok(result) => result.map(Some),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => Ok(None),
        }
    }
}

/// How far some work has got, for a screen to show.
#[derive(Clone)]
pub(crate) struct Progress {
    /// A percentage, or `NOT_KNOWN`.
    percent: Arc<AtomicUsize>,
    waker: Waker,
}

impl Progress {
    const NOT_KNOWN: usize = usize::MAX;

    pub fn new(waker: Waker) -> Self {
        Self { percent: Arc::new(AtomicUsize::new(Self::NOT_KNOWN)), waker }
    }

    pub fn set(&self, done: usize, all: usize) {
        let percent = done.min(all) * 100 / all.max(1);
        if self.percent.swap(percent, Ordering::Relaxed) != percent {
            self.waker.wake();
        }
    }

    /// Some words, and once the work has said how far it has got, a bar: "Importing... [=====     ] 50%".
    pub fn after(&self, words: &str) -> String {
        const CELLS: usize = 20;
        match self.percent.load(Ordering::Relaxed) {
            Self::NOT_KNOWN => words.into(),
            percent => format!("{words} [{:CELLS$}] {percent}%", "=".repeat(percent * CELLS / 100)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_job_is_reported_to_whoever_waits_for_it() {
        let job = Job::<()>::start(Waker::nobody(), || panic!("on purpose"));
        assert!(job.take(Duration::MAX).is_err());
    }
}
