//! Raw mode and the full screen, at this process's own terminal.

use std::io::{self, Write};

use crossterm::terminal;
use parking_lot::{Mutex, MutexGuard};

use super::term::{LEAVE_SCREEN, Term};
use super::tty::is_foreground;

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

    /// Takes the terminal for raw mode and the full screen, until [`Self::end`].
    pub fn begin(&mut self) -> io::Result<()> {
        self.wanted = true;
        self.full_screen = true;
        self.take()
    }

    /// Gives the terminal back for good.
    pub fn end(&mut self) {
        self.give_back();
        self.wanted = false;
    }

    pub fn set_full_screen(&mut self, is_on: bool) {
        self.full_screen = true;
        self.switch_screen(is_on);
        self.full_screen = is_on;
    }

    /// Discards the bytes while the program is being suspended, or they would land on the shell's screen.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        if self.taken { print(bytes) } else { Ok(()) }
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
            let switch = if on { Term::local().enter_screen() } else { LEAVE_SCREEN.into() };
            _ = print(switch.as_bytes());
        }
    }
}

fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}
