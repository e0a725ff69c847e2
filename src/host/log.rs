//! A standing server's log: one line an event, on standard error.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

use crate::text;

/// For this long, an event that anyone can cause is written once, and its repeats are counted.
const WINDOW: Duration = Duration::from_secs(60);
/// The most distinct repeatable events that are counted separately in one window. The rest share one count.
const MAX_DISTINCT: usize = 256;
/// The most lines that may wait to be written.
const MAX_QUEUED: usize = 4096;
/// How long the last line is waited for.
const LAST_LINE_WAIT: Duration = Duration::from_millis(500);

/// A thread of its own writes the log. If standard error blocks, lines are dropped and no game is held up.
#[derive(Clone)]
pub(super) struct Log(Option<SyncSender<LogMessage>>);

enum LogMessage {
    Event(String),
    Repeatable(String),
    /// The sender is dropped once the event is written.
    Last(String, Sender<()>),
}

impl Log {
    pub fn new(on: bool) -> Self {
        Self(on.then(|| {
            let (sender, entries) = mpsc::sync_channel(MAX_QUEUED);
            std::thread::spawn(move || write_entries(&entries));
            sender
        }))
    }

    pub fn event(&self, event: &str) {
        self.send(LogMessage::Event(event.into()));
    }

    /// Logs an event that a stranger can cause again and again.
    pub fn repeatable(&self, event: &str) {
        self.send(LogMessage::Repeatable(event.into()));
    }

    /// Logs a last event, and gives it a moment to be written.
    pub fn finish(&self, event: &str) {
        let (written, wait) = mpsc::channel();
        self.send(LogMessage::Last(event.into(), written));
        _ = wait.recv_timeout(LAST_LINE_WAIT);
    }

    fn send(&self, entry: LogMessage) {
        if let Some(sender) = &self.0 {
            _ = sender.try_send(entry);
        }
    }
}

fn write_entries(entries: &Receiver<LogMessage>) {
    let mut repeats = Repeats::default();
    let mut window_end = Instant::now() + WINDOW;
    loop {
        match entries.recv_timeout(window_end.saturating_duration_since(Instant::now())) {
            Ok(LogMessage::Event(event)) => write(event),
            Ok(LogMessage::Repeatable(event)) => {
                if let Some(event) = repeats.count(event) {
                    write(event);
                }
            }
            Ok(LogMessage::Last(event, _written)) => {
                write_counts(&mut repeats);
                write(event);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if Instant::now() >= window_end {
            write_counts(&mut repeats);
            window_end = Instant::now() + WINDOW;
        }
    }
}

fn write_counts(repeats: &mut Repeats) {
    for line in repeats.take() {
        write(line);
    }
}

fn write(event: String) {
    let line = format!("{} {}\n", text::utc_time("%FT%TZ"), text::replace_controls(&event));
    _ = std::io::stderr().write_all(line.as_bytes());
}

/// The repeatable events of one window.
#[derive(Default)]
struct Repeats {
    /// How often each has happened since it was written.
    counts: BTreeMap<String, u64>,
    others: u64,
}

impl Repeats {
    /// Counts an event. Returns it if it should be written now, which is only the first time in a window.
    fn count(&mut self, event: String) -> Option<String> {
        if let Some(count) = self.counts.get_mut(&event) {
            *count += 1;
        } else if self.counts.len() >= MAX_DISTINCT {
            self.others += 1;
        } else {
            self.counts.insert(event.clone(), 0);
            return Some(event);
        }
        None
    }

    /// Ends the window, and gives a line for each count.
    fn take(&mut self) -> impl Iterator<Item = String> + use<> {
        let Self { counts, others } = std::mem::take(self);
        let counts = counts.into_iter().chain([("other connections' events".into(), others)]);
        counts
            .filter(|(_, count)| *count > 0)
            .map(|(event, count)| format!("{event} ({count} more)"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_from_many_addresses_is_bounded_and_all_counted() {
        let mut repeats = Repeats::default();
        let events = (0..1000).chain([0, 0]).map(|address| format!("{address}: wrong code"));
        assert_eq!(events.filter_map(|event| repeats.count(event)).count(), MAX_DISTINCT);
        let counts: Vec<String> = repeats.take().collect();
        assert_eq!(counts, ["0: wrong code (2 more)", "other connections' events (744 more)"]);
        assert!(repeats.count("0: wrong code".into()).is_some());
    }
}
