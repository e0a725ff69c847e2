//! A clock that tests can put forward.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The system's clock plus an offset in milliseconds, which only tests change. Clones share the offset.
#[derive(Clone, Default)]
pub(crate) struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn now(&self) -> Instant {
        Instant::now() + Duration::from_millis(self.0.load(Relaxed))
    }

    /// How long until `time`, or zero if it has passed.
    pub fn until(&self, time: Instant) -> Duration {
        time.saturating_duration_since(self.now())
    }

    /// Puts the clock forward. The caller must then wake any thread that is sleeping until a deadline.
    #[cfg(test)]
    pub fn advance(&self, by: Duration) {
        self.0.fetch_add(by.as_millis() as u64, Relaxed);
    }
}
