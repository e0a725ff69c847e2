//! Rate limits.

use std::time::{Duration, Instant};

pub(super) const KIB: usize = 1024;

/// A token bucket: an allowance that refills steadily, up to a limit.
pub(in crate::host) struct Budget {
    left: f64,
    most: f64,
    each_second: f64,
    at: Instant,
}

impl Budget {
    pub fn new(most: usize, each_second: usize) -> Self {
        Self {
            left: most as f64,
            most: most as f64,
            each_second: each_second as f64,
            at: Instant::now(),
        }
    }

    pub fn is_full(&mut self) -> bool {
        self.spend(0);
        self.left >= self.most
    }

    /// Writes off any debt.
    pub fn clear_debt(&mut self) {
        self.left = self.left.max(0.0);
    }

    /// Spends `amount`. If the budget is then overdrawn, returns how long it will take to refill to zero.
    pub fn spend(&mut self, amount: usize) -> Option<Duration> {
        let passed = std::mem::replace(&mut self.at, Instant::now()).elapsed();
        self.left =
            (self.left + passed.as_secs_f64() * self.each_second).min(self.most) - amount as f64;
        (self.left < 0.0).then(|| Duration::from_secs_f64(-self.left / self.each_second))
    }
}
