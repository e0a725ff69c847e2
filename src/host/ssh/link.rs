//! What the parts of one connection share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tokio::sync::Notify;

use super::admission::{Limits, Ticket};
use crate::host::connection::Liveness;

/// How long a client that has been told to go has to hang up by itself.
const TIME_TO_HANG_UP: Duration = Duration::from_secs(10);

pub(in crate::host) struct Link {
    pub ticket: Ticket,
    /// Whether the guest has logged in and their front end has been started.
    pub playing: AtomicBool,
    pub cut: Notify,
    pub liveness: Arc<Liveness>,
}

impl Link {
    pub fn log(&self, event: &str) {
        let service = &self.ticket.admission.registry.service;
        service.log.repeatable(&format!("{}: {event}", self.ticket.address));
    }

    pub fn limits(&self) -> Limits {
        self.ticket.admission.limits
    }

    pub fn cut(&self) {
        self.cut.notify_one();
    }

    /// Cuts the connection after a short wait, in which the client can hang up by itself. It must be called
    /// on the tokio runtime.
    pub fn cut_soon(self: &Arc<Self>) {
        let link = Arc::downgrade(self);
        tokio::spawn(async move {
            tokio::time::sleep(TIME_TO_HANG_UP).await;
            if let Some(link) = link.upgrade() {
                link.cut();
            }
        });
    }
}
