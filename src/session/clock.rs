//! The time, as a table keeps it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The system's clock, and the milliseconds by which a test has put it forward. Clones agree.
#[derive(Clone, Default)]
pub(crate) struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn now(&self) -> Instant {
        Instant::now() + Duration::from_millis(self.0.load(Relaxed))
    }

    /// Nothing, once that time has come.
    pub fn until(&self, time: Instant) -> Duration {
        time.saturating_duration_since(self.now())
    }

    /// Whoever sleeps until some time must then be woken, to look again.
    #[cfg(test)]
    pub fn advance(&self, by: Duration) {
        self.0.fetch_add(by.as_millis() as u64, Relaxed);
    }
}
