//! What the parts of one connection share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tokio::sync::Notify;

use super::admission::{Limits, Ticket};
use super::connection::Liveness;

pub(super) struct Link {
    pub ticket: Ticket,
    /// Whether it has reached the game.
    pub playing: AtomicBool,
    pub cut: Notify,
    pub liveness: Arc<Liveness>,
}

impl Link {
    pub fn log(&self, event: &str) {
        self.ticket
            .admission
            .registry
            .service
            .log
            .repeatable(&format!("{}: {event}", self.ticket.address));
    }

    pub fn limits(&self) -> Limits {
        self.ticket.admission.limits
    }

    pub fn cut(&self) {
        self.cut.notify_one();
    }

    /// Gives a client a little time to hang up by itself. It must be called on the runtime.
    pub fn cut_soon(self: &Arc<Self>) {
        let link = Arc::downgrade(self);
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_secs(10)).await;
            link.upgrade().inspect(|link| link.cut());
        });
    }
}
