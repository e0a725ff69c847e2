//! A standing server's log: one line an event, on standard error.

use std::io::Write;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::Duration;

/// Written by a thread of its own, so that a log that nobody reads loses lines and stops no game.
#[derive(Clone)]
pub(super) struct Log(Option<SyncSender<(String, Option<Sender<()>>)>>);

impl Log {
    pub fn new(on: bool) -> Self {
        Self(on.then(|| {
            let (sender, lines) = mpsc::sync_channel::<(String, Option<Sender<()>>)>(4096);
            std::thread::spawn(move || {
                for (line, _dropped_when_written) in lines {
                    _ = std::io::stderr().write_all(line.as_bytes());
                }
            });
            sender
        }))
    }

    pub fn event(&self, event: &str) {
        self.send(event, None);
    }

    /// Logs a last event, and gives it a moment to be written.
    pub fn finish(&self, event: &str) {
        let (written, wait) = mpsc::channel();
        self.send(event, Some(written));
        _ = wait.recv_timeout(Duration::from_millis(500));
    }

    fn send(&self, event: &str, written: Option<Sender<()>>) {
        if let Some(sender) = &self.0 {
            let time = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ");
            _ = sender.try_send((format!("{time} {}\n", crate::text::harmless(event)), written));
        }
    }
}
