//! A Unix terminal's bytes, signals and job control.
//!
//! The bytes go through the same decoder as a guest's. Crossterm's own reader spins for ever on a
//! dead terminal, and waits for ever on half a sequence.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::flag;
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::Message;
use super::terminal::RawMode;

const EXIT_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// Long enough for signals that were sent together all to have arrived.
const MOMENT: Duration = Duration::from_millis(50);

/// Columns and rows.
pub(super) fn size() -> io::Result<(u16, u16)> {
    Ok(termios::tcgetwinsize(io::stdout()).map(|size| (size.ws_col, size.ws_row))?)
}

/// Turns on raw mode, in which keys arrive one by one and are not echoed, or restores the earlier mode.
pub(super) fn set_raw(raw: bool) -> io::Result<()> {
    static USUAL: Mutex<Option<Termios>> = Mutex::new(None);
    let mut usual = USUAL.lock().unwrap_or_else(PoisonError::into_inner);
    let mut modes = usual.take().map_or_else(|| termios::tcgetattr(io::stdin()), Ok)?;
    if raw {
        *usual = Some(modes.clone());
        modes.make_raw();
    }
    Ok(termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// Starts the threads that send input and signals to the inbox. `Message::Gone` is sent when the terminal
/// closes, since that does not always raise a signal.
pub(super) fn listen(inbox: Sender<Message>) -> io::Result<()> {
    // The signal handlers set these flags at once, whereas the thread that acts on signals may lag behind.
    let (ending, last) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    for signal in EXIT_SIGNALS {
        flag::register(signal, ending.clone())?;
    }
    for signal in [SIGTSTP, SIGCONT] {
        flag::register_usize(signal, last.clone(), signal as usize)?;
    }
    let mut signals = Signals::new(EXIT_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]))?;
    let for_signals = inbox.clone();
    thread::spawn(move || {
        signals.forever().for_each(|signal| handle_signal(signal, &ending, &last, &for_signals))
    });
    thread::spawn(move || {
        while read().is_some_and(|bytes| inbox.send(Message::Bytes(bytes)).is_ok()) {}
        _ = inbox.send(Message::Gone);
    });
    Ok(())
}

/// The next bytes, or `None` once the terminal is gone.
fn read() -> Option<Vec<u8>> {
    let (input, mut buffer) = (io::stdin(), [0; 4096]);
    loop {
        match poll(&mut [PollFd::new(&input, PollFlags::IN)], None) {
            Err(Errno::INTR) => {}
            // The shell has the terminal now. Reading would steal its input, or get this process stopped.
            _ if !RawMode::lock().taken || !is_foreground() => thread::sleep(MOMENT),
            _ => match rustix::io::read(&input, &mut buffer) {
                Err(Errno::INTR | Errno::AGAIN) => {}
                read => return read.ok().filter(|len| *len > 0).map(|len| buffer[..len].to_vec()),
            },
        }
    }
}

/// Waits up to `time` for Enter. The terminal is not in raw mode, so it is readable only after a whole
/// line.
pub(super) fn enter_within(time: Duration) -> bool {
    let (input, time) = (io::stdin(), time.try_into().unwrap_or_default());
    poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&time)) == Ok(1)
        && rustix::io::read(&input, &mut [0; 4096]).is_ok()
}

fn handle_signal(signal: i32, ending: &AtomicBool, last: &AtomicUsize, inbox: &Sender<Message>) {
    match signal {
        SIGTSTP
            if super::suspend_guard::may_stop()
                && has_job_control()
                && last.load(SeqCst) == SIGTSTP as usize =>
        {
            RawMode::lock().give_back();
            _ = raise(SIGSTOP);
        }
        SIGTSTP => {}
        // Continued in the background. After `bg`, stop again. After `kill %1`, keep running in order to
        // exit.
        SIGCONT if !is_foreground() => {
            thread::sleep(MOMENT);
            if !ending.load(SeqCst) && !is_foreground() {
                _ = raise(SIGSTOP);
            }
        }
        SIGCONT | SIGWINCH => {
            if signal == SIGCONT {
                _ = RawMode::lock().take();
            }
            _ = size().map(|(columns, rows)| inbox.send(Message::Resize(columns, rows)));
        }
        _ => _ = inbox.send(Message::Gone).map_err(|_| emulate_default_handler(signal)),
    }
}

/// Does what a terminal does for Ctrl-Z: it stops the whole job, wrapper scripts included.
pub(super) fn suspend() {
    if has_job_control() {
        // Restore the terminal first, since the shell takes it back as soon as a wrapper script has
        // stopped.
        RawMode::lock().give_back();
        // SIGTSTP would stop a wrapper sooner than this process, and a quick `fg` could come between the
        // two.
        _ = kill_current_process_group(Signal::STOP);
    }
}

/// Whether a shell could continue this job. None can if the job leads the terminal's session.
fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

pub(super) fn is_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
}
