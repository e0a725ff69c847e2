//! What a table knows of a visitor's connection: its waker, and whether it still answers.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::Notify;

use crate::session::Waker;

/// How long a connection has to answer a ping before someone else may request its seat.
pub(super) const ANSWER_TIME: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) struct Connection {
    pub waker: Waker,
    /// `None` for the person at the server's own keyboard, who is always present.
    pub liveness: Option<Arc<Liveness>>,
}

impl Connection {
    pub fn local(waker: Waker) -> Self {
        Self { waker, liveness: None }
    }

    /// Whether the connection failed to answer a ping, and has sent nothing since.
    pub fn is_silent(&self) -> bool {
        self.liveness.as_ref().is_some_and(|liveness| {
            let beats = liveness.beats();
            beats.unanswered_at == Some(beats.count)
        })
    }
}

/// The signs of life from one network connection.
#[derive(Default)]
pub(super) struct Liveness {
    beats: Mutex<Beats>,
    heard: Condvar,
    /// Tells the task that carries the connection to send it a ping.
    pub ping_wanted: Notify,
}

#[derive(Default)]
struct Beats {
    count: u64,
    /// What the count was when a ping last went unanswered.
    unanswered_at: Option<u64>,
}

impl Liveness {
    fn beats(&self) -> MutexGuard<'_, Beats> {
        self.beats.lock()
    }

    /// Notes that bytes have arrived. Any bytes count as the answer to a ping.
    pub fn beat(&self) {
        self.beats().count += 1;
        self.heard.notify_all();
    }

    /// Pings the connection, and blocks until it answers or `timeout` passes. The caller must hold no lock.
    pub fn ask(&self, timeout: Duration) {
        let mut beats = self.beats();
        let before = beats.count;
        self.ping_wanted.notify_one();
        self.heard.wait_while_for(&mut beats, |beats| beats.count == before, timeout);
        if beats.count == before {
            beats.unanswered_at = Some(before);
        }
    }
}
