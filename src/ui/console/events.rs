//! This process's own keyboard and mouse, as crossterm reports them.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};

use super::Message;
use crate::app::{Edit, Input};

/// Events this close together are sent as one message, which is the only sign of a paste on Windows.
/// It must not be zero, since crossterm then reports no event at all.
const SAME_BURST: Duration = Duration::from_micros(if cfg!(windows) { 1000 } else { 100 });
const LONGEST_BURST: usize = 4096;

/// Starts the thread that sends events to the inbox.
///
/// Crossterm spins for ever on a terminal that has gone, so nothing may wait for this thread.
pub(super) fn listen(inbox: Sender<Message>) -> io::Result<()> {
    // Crossterm notices resizes only from its first poll on.
    event::poll(Duration::ZERO)?;
    std::thread::spawn(move || {
        _ = read_events(&inbox);
        _ = inbox.send(Message::Gone);
    });
    Ok(())
}

fn read_events(inbox: &Sender<Message>) -> io::Result<()> {
    let mut inputs = Vec::new();
    let mut keyboard = Keyboard::default();
    loop {
        match event::read()? {
            Event::Resize(columns, rows) => {
                _ = inbox.send(Message::Resize(columns, rows));
            }
            Event::Paste(text) => inputs.extend(Input::pasted(&text)),
            event => inputs.extend(keyboard.alt_code(&event).or_else(|| translate(&event))),
        }
        let has_ended = inputs.len() >= LONGEST_BURST || !event::poll(SAME_BURST)?;
        // An empty message would count as typing.
        if has_ended
            && !inputs.is_empty()
            && inbox.send(Message::Inputs(std::mem::take(&mut inputs))).is_err()
        {
            return Ok(());
        }
    }
}

/// Waits up to `time` for Enter, at a terminal that is not in raw mode.
pub(super) fn enter_within(time: Duration) -> bool {
    let is_enter = |event| translate(&event) == Some(Input::Enter);
    event::poll(time).is_ok_and(|ready| ready && event::read().is_ok_and(is_enter))
}

/// The characters whose keys are down.
#[derive(Default)]
struct Keyboard(Vec<char>);

impl Keyboard {
    /// Detects a character typed by its Alt code on Windows, which arrives as a release with no press. Shift can
    /// change a key's character between press and release, so held keys are counted rather than matched.
    /// ASCII is ignored: it has keys of its own, whose press may have gone to another window.
    fn alt_code(&mut self, event: &Event) -> Option<Input> {
        let key = event.as_key_event()?;
        let letter = key.code.as_char()?;
        if key.is_release() {
            return (self.0.pop().is_none() && !letter.is_ascii()).then_some(Input::Char(letter));
        }
        if !self.0.contains(&letter) {
            self.0.push(letter);
        }
        None
    }
}

fn translate(event: &Event) -> Option<Input> {
    let key = match event {
        Event::Key(key) if !event.is_key_release() => key,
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
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let alt = key.modifiers.contains(KeyModifiers::ALT);
    let input = match key.code {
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
    // On Windows, Ctrl and Alt together are AltGr, which only picks a character.
    if control && alt && cfg!(windows) { Some(input) } else { input.with_modifiers(control, alt) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_is_no_key_and_alt_gr_is_one_on_windows() {
        let key = |held| translate(&Event::Key(event::KeyEvent::new(KeyCode::Char('r'), held)));
        assert_eq!(key(KeyModifiers::ALT), None);
        let alt_gr = key(KeyModifiers::ALT | KeyModifiers::CONTROL);
        assert_eq!(alt_gr, cfg!(windows).then_some(Input::Char('r')));
    }

    #[test]
    fn ctrl_c_interrupts_with_caps_lock_and_on_a_russian_or_greek_keyboard() {
        for letter in ['c', 'C', 'с', 'С', 'ψ'] {
            let key = event::KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
            assert_eq!(translate(&Event::Key(key)), Some(Input::Interrupt), "{letter}");
        }
    }

    #[test]
    fn an_alt_code_is_typed_and_no_other_release_is() {
        use event::KeyEventKind::{self, Press, Release};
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
