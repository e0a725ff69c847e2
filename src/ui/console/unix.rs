//! Signals, job control and a terminal that hangs up, none of which crossterm handles.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::flag;
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::alert::WindowTitle;
use super::raw_mode::RawMode;
use super::tty::{is_attended, is_foreground};
use super::{Message, suspend_guard};

const EXIT_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// Long enough for signals that were sent together all to have arrived.
const MOMENT: Duration = Duration::from_millis(50);

/// Starts the threads that send signals to the inbox. `Message::Gone` is also sent when the terminal
/// closes, since that does not always raise a signal.
pub(super) fn listen(inbox: Sender<Message>, title: WindowTitle) -> io::Result<()> {
    // The signal handlers set these flags at once, whereas the thread that acts on signals may lag behind.
    let ending = Arc::new(AtomicBool::new(false));
    let last = Arc::new(AtomicUsize::new(0));
    for signal in EXIT_SIGNALS {
        flag::register(signal, ending.clone())?;
    }
    for signal in [SIGTSTP, SIGCONT] {
        flag::register_usize(signal, last.clone(), signal as usize)?;
    }
    suspend_guard::note_signal_thread();
    let mut signals = Signals::new(EXIT_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT]))?;
    let for_signals = inbox.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            handle_signal(signal, &ending, &last, &title, &for_signals);
        }
    });
    thread::spawn(move || {
        let input = io::stdin();
        let next_events = || {
            let mut watched = [PollFd::new(&input, PollFlags::HUP)];
            poll(&mut watched, None).map(|_| watched[0].revents())
        };
        if hangs_up(next_events) {
            _ = inbox.send(Message::Gone);
        }
    });
    Ok(())
}

/// Waits for a terminal to hang up. Returns false if `poll` cannot tell, and so only SIGHUP will.
///
/// On macOS, `poll` also returns whenever a key can be read, and takes `/dev/tty` for invalid.
fn hangs_up(mut next_events: impl FnMut() -> Result<PollFlags, Errno>) -> bool {
    loop {
        match next_events() {
            Ok(events) if events.intersects(PollFlags::HUP | PollFlags::ERR) => return true,
            Ok(events) if events.contains(PollFlags::NVAL) => return false,
            Ok(_) | Err(Errno::INTR) => thread::sleep(MOMENT),
            Err(_) => return false,
        }
    }
}

/// In the line mode, puts the title back before a signal ends or stops the program in the usual way. A host
/// is sent `Message::Gone` for the first signal to exit, so that the guests get their goodbye.
pub(super) fn listen_in_line_mode(inbox: Sender<Message>, title: WindowTitle) -> io::Result<()> {
    suspend_guard::note_signal_thread();
    // With no terminal, SIGHUP is left as it is, which under nohup is ignored.
    let exits = EXIT_SIGNALS.into_iter().filter(|signal| *signal != SIGHUP || is_attended());
    let mut signals = Signals::new(exits.chain([SIGTSTP]))?;
    thread::spawn(move || {
        let mut inbox = Some(inbox);
        for signal in signals.forever() {
            let has_guests = signal != SIGTSTP && !suspend_guard::may_stop();
            let is_leaving =
                has_guests && inbox.take().is_some_and(|inbox| inbox.send(Message::Gone).is_ok());
            if !is_leaving && (signal != SIGTSTP || may_stop()) {
                restore_title(&title);
                _ = emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

/// It writes past the lock of `io::stdout`, which a blocked write may hold.
fn restore_title(title: &WindowTitle) {
    _ = rustix::io::write(io::stdout(), title.change_to(None).as_bytes());
}

fn may_stop() -> bool {
    suspend_guard::may_stop() && has_job_control()
}

fn handle_signal(
    signal: i32,
    ending: &AtomicBool,
    last: &AtomicUsize,
    title: &WindowTitle,
    inbox: &Sender<Message>,
) {
    match signal {
        SIGTSTP if may_stop() && last.load(SeqCst) == SIGTSTP as usize => {
            restore_title(title);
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
        SIGCONT => {
            _ = RawMode::lock().take();
            if let Ok((columns, rows)) = crossterm::terminal::size() {
                _ = inbox.send(Message::Resize(columns, rows));
            }
        }
        _ => {
            if inbox.send(Message::Gone).is_err() {
                _ = emulate_default_handler(signal);
            }
        }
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

/// Whether a shell could continue this job. None can if the job leads the terminal's session, or if
/// it was started by a program such as a container's init.
fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp()) && is_started_by_a_shell() != Some(false)
}

/// Whether the parent of this job ignores or catches SIGTSTP, as a shell with job control must. `None`
/// where `/proc` does not tell.
fn is_started_by_a_shell() -> Option<bool> {
    let status = |process: &str, field: &str| {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        Some(status.lines().find_map(|line| line.strip_prefix(field))?.trim().to_owned())
    };
    let parent = status(&getpgrp().as_raw_nonzero().to_string(), "PPid:")?;
    let signals = |field| u64::from_str_radix(&status(&parent, field)?, 16).ok();
    let ignored_or_caught = signals("SigIgn:")? | signals("SigCgt:")?;
    // The lowest bit is for signal 1.
    Some(ignored_or_caught & (1 << (SIGTSTP - 1)) != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_hang_up_counts_as_one() {
        let outcome = |results: Vec<Result<PollFlags, Errno>>| {
            let mut results = results.into_iter();
            (hangs_up(|| results.next().unwrap()), results.len())
        };
        let woken = vec![Ok(PollFlags::empty()), Err(Errno::INTR), Ok(PollFlags::HUP)];
        assert_eq!(outcome(woken), (true, 0));
        assert_eq!(outcome(vec![Ok(PollFlags::NVAL)]), (false, 0));
    }
}
