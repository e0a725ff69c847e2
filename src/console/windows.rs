//! A Windows console, whose keys come as events and not as bytes.
#![cfg_attr(unix, expect(dead_code, reason = "elsewhere it is built only to be checked"))]

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::terminal;

use super::{Edit, Input, Message};

pub(super) fn size() -> io::Result<(u16, u16)> {
    terminal::size()
}

pub(super) fn set_raw(raw: bool) -> io::Result<()> {
    if raw { terminal::enable_raw_mode() } else { terminal::disable_raw_mode() }
}

pub(super) fn listen(inbox: Sender<Message>) -> io::Result<()> {
    std::thread::spawn(move || {
        _ = read_keys(&inbox);
        _ = inbox.send(Message::Gone);
    });
    Ok(())
}

pub(super) fn is_foreground() -> bool {
    true
}

pub(super) fn enter_within(time: Duration) -> bool {
    let is_enter = |event| translate(&event) == Some(Input::Enter);
    event::poll(time).is_ok_and(|ready| ready && event::read().is_ok_and(is_enter))
}

pub(super) fn switch_screen(on: bool) {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    _ = match on {
        true => crossterm::execute!(io::stdout(), event::EnableMouseCapture),
        false => crossterm::execute!(io::stdout(), event::DisableMouseCapture),
    };
}

/// Keys that arrive together are sent as one message, which is the only sign of a paste on Windows.
fn read_keys(inbox: &Sender<Message>) -> io::Result<()> {
    let (mut inputs, mut keyboard) = (Vec::new(), Keyboard::default());
    loop {
        match event::read()? {
            Event::Resize(columns, rows) => _ = inbox.send(Message::Resize(columns, rows)),
            event => inputs.extend(keyboard.alt_code(&event).or_else(|| translate(&event))),
        }
        let whole = inputs.len() >= 4096 || !event::poll(Duration::from_millis(1))?;
        if whole && inbox.send(Message::Inputs(std::mem::take(&mut inputs))).is_err() {
            return Ok(());
        }
    }
}

/// The characters whose keys are down.
#[derive(Default)]
struct Keyboard(Vec<char>);

impl Keyboard {
    /// Detects a character typed by its Alt code, which arrives as a release with no press. Shift can
    /// change a key's character between press and release, so held keys are counted rather than matched.
    /// ASCII is ignored: it has keys of its own, whose press may have gone to another window.
    fn alt_code(&mut self, event: &Event) -> Option<Input> {
        let key = event.as_key_event()?;
        let letter = key.code.as_char()?;
        if key.is_release() {
            return (self.0.pop().is_none() && !letter.is_ascii()).then_some(Input::Char(letter));
        }
        self.0.extend((!self.0.contains(&letter)).then_some(letter));
        None
    }
}

fn translate(event: &Event) -> Option<Input> {
    let key = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        Event::Mouse(mouse) => {
            return match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Input::Click(mouse.column, mouse.row))
                }
                MouseEventKind::ScrollUp => Some(Input::WheelUp),
                MouseEventKind::ScrollDown => Some(Input::WheelDown),
                _ => None,
            };
        }
        _ => return None,
    };
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| key.modifiers.contains(held));
    let input = match key.code {
        KeyCode::Char(letter) if control && !alt => return Input::control(letter),
        KeyCode::Char(letter) => Input::Char(letter),
        KeyCode::Enter => Input::Enter,
        KeyCode::Esc => Input::Esc,
        KeyCode::Backspace => Input::Backspace,
        KeyCode::Delete => Input::Edit(Edit::DeleteNextChar),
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
        _ => return None,
    };
    // Ctrl and Alt together are AltGr, which only picks a character.
    if control != alt { input.with_alt() } else { Some(input) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_is_no_key_and_alt_gr_is() {
        let key = |held| translate(&Event::Key(event::KeyEvent::new(KeyCode::Char('r'), held)));
        assert_eq!(key(KeyModifiers::ALT), None);
        assert_eq!(key(KeyModifiers::ALT | KeyModifiers::CONTROL), Some(Input::Char('r')));
    }

    #[test]
    fn an_alt_code_is_typed_and_no_other_release_is() {
        use KeyEventKind::{Press, Release};
        let typed = |keys: &[(char, KeyEventKind)]| {
            let mut keyboard = Keyboard::default();
            let events = keys.iter().map(|(letter, kind)| {
                Event::Key(event::KeyEvent::new_with_kind(
                    KeyCode::Char(*letter),
                    KeyModifiers::NONE,
                    *kind,
                ))
            });
            let inputs = events.filter_map(|event| keyboard.alt_code(&event).or(translate(&event)));
            inputs.filter_map(Input::letter).collect::<String>()
        };
        assert_eq!(typed(&[('o', Press), ('o', Press), ('o', Release), ('ë', Release)]), "ooë");
        assert_eq!(typed(&[('é', Press), ('2', Press), ('é', Release), ('é', Release)]), "é2");
        assert_eq!(typed(&[('r', Release)]), "");
    }
}
