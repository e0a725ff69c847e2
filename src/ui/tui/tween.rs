//! The frames within a moment, which all the screens of a server share.
//!
//! Every screen shows each phase begin and end. Only the frames between are rationed, so a crowded
//! server's dice tumble less smoothly, and its keys are answered no later.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// The least time between such frames, on one screen and on all of them.
const FRAME: Duration = Duration::from_millis(45);
const ANY_FRAME: Duration = Duration::from_millis(2);

/// How long until a screen's next frame, in a phase that has so long left.
pub(super) fn next_frame(left: Duration) -> Duration {
    static FREE: Mutex<Option<Instant>> = Mutex::new(None);
    let now = Instant::now();
    let mut free = FREE.lock();
    let queue = free.map_or(Duration::ZERO, |free| free.saturating_duration_since(now));
    if queue.max(FRAME) < left {
        *free = Some(now + queue + ANY_FRAME);
    }
    queue.max(FRAME).min(left)
}
