//! A standing server's log: one line an event, on standard error.

use std::io::Write;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::Duration;

use crate::text;

/// Written by a thread of its own, so that a log that nobody reads loses lines and stops no game.
#[derive(Clone)]
pub(super) struct Log(Option<SyncSender<Line>>);

struct Line {
    text: String,
    /// Someone may be waiting for this to be dropped, as it is once the line is written.
    _written: Option<Sender<()>>,
}

impl Log {
    pub fn new(on: bool) -> Self {
        Self(on.then(|| {
            let (sender, lines) = mpsc::sync_channel::<Line>(4096);
            std::thread::spawn(move || {
                for line in lines {
                    _ = std::io::stderr().write_all(line.text.as_bytes());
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
            let time = text::utc_time("T", ":");
            let text = format!("{time} {}\n", text::harmless(event));
            _ = sender.try_send(Line { text, _written: written });
        }
    }
}
