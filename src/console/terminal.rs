//! This process's own terminal, taken over and always given back.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::terminal;

use super::{Console, Device, Input, Message};

/// Panics on any thread, held until the screen is given back: printed at once, they would be lost.
static PANICS: Mutex<String> = Mutex::new(String::new());

impl Console {
    /// The alternate screen, no cursor, and clicks and the wheel but not mere movement.
    pub const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1006h";
    pub const LEAVE: &str = "\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?25h\x1b[?1049l";

    /// Takes over the terminal, and gives its size.
    pub fn terminal() -> io::Result<(Self, (u16, u16))> {
        let (mut console, inbox) = Self::new(Box::new(io::stdout()));
        #[cfg(unix)]
        unix::watch(&inbox)?;
        let size = terminal::size()?;
        console.device = Some(Box::new(Terminal));
        panic::set_hook(Box::new(|panic| {
            *PANICS.lock().unwrap_or_else(PoisonError::into_inner) += &format!("{panic}\n")
        }));
        Terminal::enter()?;
        // Keys have a thread of their own, since reading them spins for ever on a dead terminal.
        thread::spawn(move || {
            _ = read_keys(&inbox);
            _ = inbox.send(Message::Gone);
        });
        Ok((console, size))
    }
}

/// Whether input and output are a terminal that can show the table.
pub(crate) fn is_capable() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

struct Terminal;

impl Terminal {
    fn enter() -> io::Result<()> {
        terminal::enable_raw_mode()?;
        #[cfg(windows)]
        crossterm::execute!(io::stdout(), event::EnableMouseCapture)
            .map(|()| crossterm::ansi_support::supports_ansi())?;
        io::stdout().write_all(Console::ENTER.as_bytes())
    }

    /// The terminal may be gone, so nothing here may fail.
    fn leave() {
        #[cfg(windows)]
        let _ = crossterm::execute!(io::stdout(), event::DisableMouseCapture);
        _ = io::stdout().write_all(Console::LEAVE.as_bytes()).and_then(|()| io::stdout().flush());
        _ = terminal::disable_raw_mode();
    }
}

impl Device for Terminal {
    #[cfg(unix)]
    fn suspend(&mut self) {
        Self::leave();
        _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
        _ = Self::enter();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        Self::leave();
        _ = io::stderr()
            .write_all(PANICS.lock().unwrap_or_else(PoisonError::into_inner).as_bytes());
        if !thread::panicking() {
            drop(panic::take_hook());
        }
    }
}

fn read_keys(inbox: &Sender<Message>) -> io::Result<()> {
    // With `use-dev-tty`, a poll of no time at all does not look at keys already read; and one
    // that loses the processor for its whole time does not either, so there are two.
    let more = || {
        Ok::<_, io::Error>(
            event::poll(Duration::from_micros(100))? || event::poll(Duration::from_micros(100))?,
        )
    };
    loop {
        let mut inputs = Vec::new();
        loop {
            match event::read()? {
                Event::Resize(columns, rows) => _ = inbox.send(Message::Resize(columns, rows)),
                event => translate(&event, &mut inputs),
            }
            if inputs.len() >= 4096 || !more()? {
                break;
            }
        }
        if !inputs.is_empty() && inbox.send(Message::Inputs(inputs)).is_err() {
            return Ok(());
        }
    }
}

fn translate(event: &Event, inputs: &mut Vec<Input>) {
    let input = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            let [control, alt] =
                [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| key.modifiers.contains(held));
            // Esc and then a key arrive as Alt and that key. Ctrl and Alt together are AltGr.
            inputs.extend((alt && !control).then_some(Input::Esc));
            match key.code {
                KeyCode::Char(letter) if control && !alt => {
                    return inputs.extend(Input::control(letter));
                }
                KeyCode::Char(letter) => Input::Char(letter),
                KeyCode::Enter => Input::Enter,
                KeyCode::Esc => Input::Esc,
                KeyCode::Backspace | KeyCode::Delete => Input::Backspace,
                KeyCode::Tab => Input::Tab,
                KeyCode::BackTab => Input::BackTab,
                KeyCode::Up => Input::Up,
                KeyCode::Down => Input::Down,
                KeyCode::Left => Input::Left,
                KeyCode::Right => Input::Right,
                KeyCode::Home => Input::Home,
                KeyCode::End => Input::End,
                KeyCode::PageUp => Input::PageUp,
                KeyCode::PageDown => Input::PageDown,
                _ => return,
            }
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Input::Click(mouse.column, mouse.row),
            MouseEventKind::ScrollUp => Input::WheelUp,
            MouseEventKind::ScrollDown => Input::WheelDown,
            _ => return,
        },
        _ => return,
    };
    inputs.push(input);
}

#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    use super::{Input, Message, Sender, io, thread};

    /// Feeds the inbox with signals, and with the terminal's end, which need not send one.
    pub fn watch(inbox: &Sender<Message>) -> io::Result<()> {
        let mut signals =
            signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        let (for_signals, for_hangup) = (inbox.clone(), inbox.clone());
        thread::spawn(move || {
            for signal in &mut signals {
                let message = if signal == SIGTSTP {
                    Message::Inputs(vec![Input::Suspend])
                } else {
                    Message::Gone
                };
                if for_signals.send(message).is_err() {
                    _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            }
        });
        thread::spawn(move || {
            let input = io::stdin();
            let mut watched = [PollFd::new(&input, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                _ = for_hangup.send(Message::Gone);
            }
        });
        Ok(())
    }
}
