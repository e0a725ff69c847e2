//! Standard input and output, a line at a time.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};

use super::{Console, Device, MAX_LINE, Message, Reading};

static OUTPUT_FAILURE: OnceLock<io::ErrorKind> = OnceLock::new();

/// The error with which the line mode's output failed, if it did. It is kept here because a front end
/// learns only that a write failed.
pub(crate) fn output_failure() -> Option<io::Error> {
    OUTPUT_FAILURE.get().map(|kind| io::Error::from(*kind))
}

struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        let written = out.write_all(bytes).and_then(|()| out.flush());
        if let Err(error) = &written {
            OUTPUT_FAILURE.get_or_init(|| error.kind());
        }
        written.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads only when asked, so that input meant for later is left where it is.
struct Stdin {
    requests: Sender<()>,
    reading: Arc<AtomicBool>,
}

impl Device for Stdin {
    fn want_line(&mut self) {
        if !self.reading.swap(true, SeqCst) {
            _ = self.requests.send(());
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Message> {
    let mut line = Vec::new();
    if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(Message::End);
    }
    if line.len() > MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Message::Line(None));
    }
    Ok(Message::Line(Some(String::from_utf8_lossy(&line).into_owned())))
}

impl Console {
    pub fn lines() -> Self {
        let (mut console, inbox) = Self::new(Box::new(Stdout), Reading::piped());
        let (requests, requested) = mpsc::channel();
        let reading = Arc::new(AtomicBool::new(false));
        console.device = Some(Box::new(Stdin { requests, reading: reading.clone() }));
        if super::is_attended() {
            console.term = Some(super::Term::local());
        }
        #[cfg(unix)]
        if super::is_attended() || !super::suspend_guard::may_stop() {
            _ = super::unix::listen_in_line_mode(inbox.clone(), console.title.clone());
        }
        std::thread::spawn(move || {
            for () in requested {
                let message = read_line(&mut io::stdin().lock()).unwrap_or(Message::End);
                reading.store(false, SeqCst);
                _ = inbox.send(message);
            }
        });
        console
    }
}
