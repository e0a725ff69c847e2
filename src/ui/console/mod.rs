//! One person's input and output, whether they sit at this terminal or come in over SSH.
//!
//! Keys, lines, resizes, signals and changes to the game all arrive in one inbox, so a front end
//! sleeps in one place and never polls.

mod alert;
mod decoder;
mod events;
mod lines;
mod raw_mode;
mod reading;
mod suspend_guard;
mod term;
mod terminal;
mod tty;
#[cfg(unix)]
mod unix;

use std::collections::VecDeque;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub(crate) use decoder::Decoder;
pub(crate) use lines::output_failure;
pub(crate) use reading::{MAX_LINE, Reading};
pub(crate) use suspend_guard::SuspendGuard;
pub(crate) use term::{Colours, Term};
pub(crate) use terminal::{enter_within, is_capable};
pub(crate) use tty::{is_attended, writes_escapes};

use crate::app::Input;
use crate::session::{Wake, Waker};
use term::LEAVE_SCREEN;

#[derive(Debug)]
pub(crate) enum Message {
    /// A guest's input. The console makes keys or lines of it, so a front end never sees this.
    Bytes(Vec<u8>),
    /// Keys and clicks that arrived together.
    Inputs(Vec<Input>),
    /// A line typed in the line mode, or `None` if it was longer than `MAX_LINE`.
    Line(Option<String>),
    /// There will be no more lines.
    End,
    Resize(u16, u16),
    /// Something that may be on show has changed.
    Changed,
    /// The person has gone, or the program was told to stop.
    Gone,
}

/// Operations that only this process's own terminal or pipe has. Dropping the device restores the terminal.
pub(crate) trait Device: Send {
    /// Asks for one line, unless one has been asked for already.
    fn want_line(&mut self) {}
    /// Stops the program as Ctrl-Z does, until it is continued.
    fn suspend(&mut self) {}
    /// Goes to the full screen or leaves it, and either way reads the keyboard in raw mode.
    fn set_full_screen(&mut self, _is_on: bool) {}
}

/// A console's inbox, as other threads wake it. Any number of wakes make one message.
struct Doorbell {
    sender: Sender<Message>,
    is_rung: AtomicBool,
}

impl Wake for Doorbell {
    fn wake(&self) {
        if !self.is_rung.swap(true, SeqCst) {
            _ = self.sender.send(Message::Changed);
        }
    }

    fn dismiss(&self) {
        _ = self.sender.send(Message::Gone);
    }
}

/// The bytes for a terminal in raw mode, where a line feed does not return the cursor.
pub(crate) fn with_returns(bytes: &[u8]) -> Vec<u8> {
    bytes.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

pub(crate) struct Console {
    out: Box<dyn Write + Send>,
    /// A guest's console has none.
    device: Option<Box<dyn Device>>,
    inbox: Receiver<Message>,
    doorbell: Arc<Doorbell>,
    reading: Reading,
    /// When input last arrived.
    last_input_at: Instant,
    /// Decoded messages that the front end has not taken yet.
    ready: VecDeque<Message>,
    /// `None` for a pipe.
    term: Option<Term>,
    /// Whether the terminal is on the full screen. Leaving it twice would clear the person's own.
    is_on_screen: bool,
    title: alert::WindowTitle,
    /// The time of the last call for which the bell has rung.
    rung_for: Option<Instant>,
}

impl Console {
    /// A console that writes to `out`, and the sender that feeds its inbox.
    pub fn new(out: Box<dyn Write + Send>, reading: Reading) -> (Self, Sender<Message>) {
        let (sender, inbox) = mpsc::channel();
        let doorbell =
            Arc::new(Doorbell { sender: sender.clone(), is_rung: AtomicBool::new(false) });
        let console = Self {
            out,
            device: None,
            inbox,
            doorbell,
            reading,
            last_input_at: Instant::now(),
            ready: VecDeque::new(),
            term: None,
            is_on_screen: false,
            title: Default::default(),
            rung_for: None,
        };
        (console, sender)
    }

    /// Takes a guest's value of `TERM`.
    pub fn set_term_type(&mut self, name: &str) {
        self.term = Some(Term::of(name));
    }

    pub fn term(&self) -> Term {
        self.term.unwrap_or(Term::of(""))
    }

    pub fn is_remote(&self) -> bool {
        self.device.is_none()
    }

    pub fn waker(&self) -> Waker {
        Waker::new(self.doorbell.clone())
    }

    /// Writes and flushes `text`. Returns whether that succeeded.
    pub fn write(&mut self, text: &str) -> bool {
        text.is_empty()
            || self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush()).is_ok()
    }

    /// Goes to the full screen, unless the terminal is on it already.
    pub fn enter_screen(&mut self) {
        self.set_full_screen(true);
    }

    /// Writes on the terminal's own screen, from which text can be copied, until [`Self::enter_screen`].
    pub fn write_behind_screen(&mut self, text: &str) {
        self.set_full_screen(false);
        self.write(text);
    }

    /// Leaves the full screen, if it is in use, and reads lines from now on.
    pub fn leave_screen(&mut self) {
        if let Reading::Keys(_) = self.reading {
            self.reading = Reading::edited();
            self.set_full_screen(false);
        }
    }

    fn set_full_screen(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_on_screen, is_on) == is_on {
            return;
        }
        match &mut self.device {
            Some(device) => device.set_full_screen(is_on),
            None if is_on => {
                self.write(&self.term().enter_screen());
            }
            None => {
                self.write(LEAVE_SCREEN);
            }
        }
    }

    /// Asks for a line, where input is read only on demand.
    pub fn want_line(&mut self) {
        if let Some(device) = &mut self.device {
            device.want_line();
        }
    }

    /// Whether part of a line has been typed. That is never known of a terminal that edits lines itself.
    pub fn has_half_a_line(&self) -> bool {
        match &self.reading {
            Reading::Keys(_) => false,
            Reading::Edited(_, field) => !field.text().is_empty(),
            Reading::Piped(pending, _) => !pending.is_empty(),
        }
    }

    /// Does what Ctrl-Z does. Returns false if that is refused, since it would stop guests too.
    pub fn suspend(&mut self) -> bool {
        if suspend_guard::may_stop() {
            self.alert(None);
            if let Some(device) = &mut self.device {
                device.suspend();
            }
        }
        suspend_guard::may_stop() || self.is_remote()
    }

    /// The next message, or `None` if the time runs out first.
    pub fn next(&mut self, timeout: Option<Duration>) -> Option<Message> {
        let end = timeout.map(|timeout| Instant::now() + timeout);
        while self.ready.is_empty() {
            let overdue = self.reading.timeout().map(|wait| self.last_input_at + wait);
            let message = match end.into_iter().chain(overdue).min() {
                Some(time) => {
                    self.inbox.recv_timeout(time.saturating_duration_since(Instant::now())).ok()
                }
                None => self.inbox.recv().ok(),
            };
            match message {
                None if overdue.is_none_or(|overdue| Instant::now() < overdue) => return None,
                Some(Message::Bytes(_) | Message::Inputs(_) | Message::Line(_)) => {
                    self.last_input_at = Instant::now();
                }
                Some(Message::Changed) => self.doorbell.is_rung.store(false, SeqCst),
                _ => {}
            }
            let mut echo = String::new();
            self.ready.extend(self.reading.take(message, &mut echo));
            self.write(&echo);
        }
        self.ready.pop_front()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.alert(None);
        self.leave_screen();
    }
}
