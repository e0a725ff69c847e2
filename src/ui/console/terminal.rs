//! This process's own terminal, taken over and always given back.

use std::io::{self, Write};
use std::time::Duration;
use std::{panic, thread};

use crossterm::terminal;
use parking_lot::Mutex;

use super::raw_mode::RawMode;
use super::tty::{is_attended, is_foreground, writes_escapes};
#[cfg(unix)]
use super::unix;
use super::{Console, Device, Reading, Term, events};

/// Panics on any thread, held until the screen is given back: printed at once, they would be lost.
static PANICS: Mutex<String> = Mutex::new(String::new());
impl Console {
    /// Takes over the terminal, and gives its size.
    pub fn terminal() -> io::Result<(Self, (u16, u16))> {
        let (mut console, inbox) = Self::new(Box::new(RawStdout), Reading::keys());
        console.device = Some(Box::new(TerminalGuard));
        console.term = Some(Term::local());
        console.is_on_screen = true;
        #[cfg(unix)]
        unix::listen(inbox.clone(), console.title.clone())?;
        panic::set_hook(Box::new(|panic| {
            *PANICS.lock() += &format!("{panic}\n");
        }));
        RawMode::lock().begin()?;
        events::listen(inbox)?;
        Ok((console, terminal::size()?))
    }
}

/// Whether a person is at a terminal that can show the full screen.
pub(crate) fn is_capable() -> bool {
    is_attended() && !Term::local().is_dumb && writes_escapes()
}

struct RawStdout;

impl Write for RawStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        RawMode::lock().write(&super::with_returns(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct TerminalGuard;

impl Device for TerminalGuard {
    #[cfg(unix)]
    fn suspend(&mut self) {
        unix::suspend();
    }

    fn set_full_screen(&mut self, is_on: bool) {
        RawMode::lock().set_full_screen(is_on);
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        let mut mode = RawMode::lock();
        mode.end();
        _ = io::stderr().write_all(PANICS.lock().as_bytes());
        if !thread::panicking() {
            drop(panic::take_hook());
        }
    }
}

/// Waits up to `time` for Enter at a terminal that is not in raw mode, and returns whether it was pressed.
/// Unlike a thread that reads a line, this leaves no reader behind to swallow the next line.
pub(crate) fn enter_within(time: Duration) -> bool {
    if is_attended() && is_foreground() {
        return events::enter_within(time);
    }
    thread::sleep(time);
    false
}
