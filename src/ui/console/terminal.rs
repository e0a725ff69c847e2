//! This process's own terminal, taken over and always given back.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;
use std::{panic, thread};

use crossterm::terminal;
use parking_lot::{Mutex, MutexGuard};

#[cfg(unix)]
use super::unix::{self, is_foreground};
use super::{Console, Device, LEAVE_SCREEN, Reading, Term, events};

/// Panics on any thread, held until the screen is given back: printed at once, they would be lost.
static PANICS: Mutex<String> = Mutex::new(String::new());
static RAW_MODE: Mutex<RawMode> =
    Mutex::new(RawMode { wanted: false, full_screen: false, taken: false });

/// Whether this program has the terminal in raw mode and on the full screen. The signal thread changes this
/// too.
pub(super) struct RawMode {
    wanted: bool,
    full_screen: bool,
    /// Whether raw mode is in force now. False while the program is suspended.
    taken: bool,
}

impl RawMode {
    pub fn lock() -> MutexGuard<'static, Self> {
        RAW_MODE.lock()
    }

    /// If raw mode is wanted, sets it and any full screen afresh, since a shell may have changed them.
    pub fn take(&mut self) -> io::Result<()> {
        if self.wanted {
            // Crossterm does nothing if it believes raw mode to be on already.
            terminal::disable_raw_mode()?;
            terminal::enable_raw_mode()?;
            self.taken = true;
            self.switch_screen(true);
        }
        Ok(())
    }

    /// Restores the terminal. It may be gone, or belong to the shell again, so nothing here may fail or
    /// wait.
    pub fn give_back(&mut self) {
        self.switch_screen(false);
        if std::mem::take(&mut self.taken) && is_foreground() {
            _ = terminal::disable_raw_mode();
        }
    }

    fn switch_screen(&self, on: bool) {
        if self.taken && self.full_screen {
            // A Windows console reports the mouse only when it is asked through its own interface.
            #[cfg(windows)]
            {
                use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
                _ = if on {
                    crossterm::execute!(io::stdout(), EnableMouseCapture)
                } else {
                    crossterm::execute!(io::stdout(), DisableMouseCapture)
                };
            }
            _ = print(
                if on { Term::local().enter_screen() } else { LEAVE_SCREEN.into() }.as_bytes(),
            );
        }
    }
}

#[cfg(not(unix))]
fn is_foreground() -> bool {
    true
}

fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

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
        let mut mode = RawMode::lock();
        mode.wanted = true;
        mode.full_screen = true;
        mode.take()?;
        drop(mode);
        events::listen(inbox)?;
        Ok((console, terminal::size()?))
    }
}

/// Whether input and output are both a terminal, and so a person is typing as they read.
pub(crate) fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether a person is at a terminal that can show the full screen.
pub(crate) fn is_capable() -> bool {
    is_attended() && !Term::local().is_dumb && writes_escapes()
}

/// Whether escape sequences can be used. On Windows this turns them on. Where that fails, crossterm
/// calls the console's own interface in place of writing, even for a guest.
pub(crate) fn writes_escapes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

struct RawStdout;

impl Write for RawStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mode = RawMode::lock();
        // Discard output while the program is being suspended, or it would land on the shell's screen.
        if mode.taken {
            print(&super::with_returns(bytes))?;
        }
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
        let mut mode = RawMode::lock();
        mode.full_screen = true;
        mode.switch_screen(is_on);
        mode.full_screen = is_on;
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        let mut mode = RawMode::lock();
        mode.give_back();
        mode.wanted = false;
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
