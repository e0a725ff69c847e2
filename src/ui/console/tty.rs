//! What this process's standard input and output are connected to.

use std::io::{self, IsTerminal};

/// Whether input and output are both a terminal, and so a person is typing as they read.
pub(crate) fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether escape sequences can be used. On Windows this turns them on. Where that fails, crossterm
/// calls the console's own interface in place of writing, even for a guest.
pub(crate) fn writes_escapes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

/// Whether the terminal is this job's, and not the shell's.
#[cfg(unix)]
pub(super) fn is_foreground() -> bool {
    let foreground = rustix::termios::tcgetpgrp(io::stdin());
    foreground.ok().is_none_or(|group| group == rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub(super) fn is_foreground() -> bool {
    true
}
