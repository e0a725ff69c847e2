//! One person's input and output, whether they sit at this terminal or come in over SSH.
//!
//! Keys, lines, resizes, signals and changes to the game all arrive in one inbox, so a front end
//! sleeps in one place and never polls.

#[cfg(any(test, feature = "net", feature = "workshop"))]
mod decoder;
mod keys;
mod lines;
mod terminal;

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

#[cfg(any(test, feature = "net", feature = "workshop"))]
pub(crate) use decoder::Decoder;
pub(crate) use keys::{Action, Input, Keys};
pub(crate) use lines::{MAX_LINE, output_failure};
pub(crate) use terminal::is_capable;

#[derive(Debug)]
pub(crate) enum Message {
    /// Keys and clicks that arrived together.
    Inputs(Vec<Input>),
    /// A line of the line mode; `None` was too long.
    Line(Option<String>),
    /// There will be no more lines.
    End,
    Resize(u16, u16),
    /// Something that may be on show has changed.
    Changed,
    /// The person has gone, or the program was told to stop.
    Gone,
}

/// What only a real terminal or pipe does. Dropping it puts the terminal back as it was.
pub(crate) trait Device: Send {
    /// Asks for one line, unless one has been asked for already.
    fn want_line(&mut self) {}
    /// Stops the program as Ctrl-Z does, until it is continued.
    fn suspend(&mut self) {}
}

/// Tells a console that something has changed. Any number of wakes make one message.
#[derive(Clone)]
pub(crate) struct Waker {
    sender: Sender<Message>,
    waiting: Arc<AtomicBool>,
}

impl Waker {
    /// One that wakes no console, to hold a place for one that is not open yet.
    #[cfg(feature = "net")]
    pub fn nobody() -> Self {
        Console::new(Box::new(std::io::sink())).0.waker
    }

    pub fn wake(&self) {
        if !self.waiting.swap(true, SeqCst) {
            _ = self.sender.send(Message::Changed);
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.waiting, &other.waiting)
    }
}

pub(crate) struct Console {
    pub out: Box<dyn Write + Send>,
    pub device: Option<Box<dyn Device>>,
    inbox: Receiver<Message>,
    waker: Waker,
}

impl Console {
    /// A console that writes to `out`, and the way to feed its inbox.
    pub fn new(out: Box<dyn Write + Send>) -> (Self, Sender<Message>) {
        let (sender, inbox) = mpsc::channel();
        let waker = Waker { sender: sender.clone(), waiting: Arc::default() };
        (Self { out, device: None, inbox, waker }, sender)
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// The next message, or `None` if the time runs out first.
    pub fn next(&mut self, patience: Option<Duration>) -> Option<Message> {
        let message = match patience {
            Some(patience) => self.inbox.recv_timeout(patience),
            None => self.inbox.recv().map_err(|_| RecvTimeoutError::Disconnected),
        };
        self.waker.waiting.store(false, SeqCst);
        message.ok()
    }
}
