//! A guest's bytes, as keys. Termina parses them, and this bounds how much and how long it waits.

use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::app::{Edit, Input};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Termina holds an unfinished sequence without limit. Past this many bytes a paste is handed on in
/// parts, and anything else is dropped.
const MAX_PENDING: usize = 1024;

#[derive(Default)]
pub(crate) struct Decoder {
    parser: Parser,
    /// The bytes since the last event. The parser holds no more than these.
    pending: Vec<u8>,
    is_pasting: bool,
    after_return: bool,
}

impl Decoder {
    /// The keys that a packet completes. A sequence may be split across any packets.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        // Alt+key arrives as Esc and the key in one packet. So an Esc that ended the last packet was the
        // Esc key, unless this packet continues an escape sequence.
        if !matches!(bytes.first(), Some(b'[' | b'O')) {
            self.parser.parse(&[], false);
            inputs.extend(self.parsed());
        }
        for &byte in bytes {
            let ends_crlf = self.after_return && byte == b'\n';
            self.after_return = byte == b'\r';
            if !ends_crlf {
                inputs.extend(self.make_room_for(byte));
                inputs.extend(self.parse(&[byte]));
            }
        }
        inputs
    }

    /// Whether part of a key's bytes may have arrived.
    pub fn is_waiting(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn is_pasting(&self) -> bool {
        self.is_pasting
    }

    /// Stops waiting for the rest of a key or a paste. A lone Esc is then the Esc key.
    pub fn give_up(&mut self) -> Vec<Input> {
        self.parser.parse(if self.is_pasting { PASTE_END } else { &[] }, false);
        let inputs = self.parsed();
        *self = Self { after_return: self.after_return, ..Self::default() };
        inputs
    }

    /// Ends whatever is pending, if it must not take this byte too.
    fn make_room_for(&mut self, byte: u8) -> Vec<Input> {
        let is_full = self.pending.len() >= MAX_PENDING;
        if byte == CTRL_C {
            return self.give_up();
        }
        if self.is_pasting {
            let mut last = self.pending.iter().rev().take(PASTE_END.len() - 1);
            let may_be_in_its_end = byte != ESC && last.any(|earlier| *earlier == ESC);
            let is_cut = is_full && !may_be_in_its_end;
            return if is_cut {
                [self.give_up(), self.parse(PASTE_START)].concat()
            } else {
                Vec::new()
            };
        }
        // These begin a terminal's answer to a query. None is ever sent, so they were Alt-] or Alt-P.
        let is_answer = matches!(self.pending[..], [.., ESC, b']' | b'P']);
        if is_full || is_answer { self.give_up() } else { Vec::new() }
    }

    fn parse(&mut self, bytes: &[u8]) -> Vec<Input> {
        self.pending.extend(bytes);
        self.is_pasting |= self.pending.ends_with(PASTE_START);
        self.parser.parse(bytes, true);
        self.parsed()
    }

    fn parsed(&mut self) -> Vec<Input> {
        let Some(event) = self.parser.pop() else { return Vec::new() };
        self.pending.clear();
        self.is_pasting = false;
        match event {
            Event::Paste(text) => Input::pasted(&text),
            event => translate(&event).into_iter().collect(),
        }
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
    let input = match key.code {
        KeyCode::Char(letter) => Input::Char(letter),
        KeyCode::Enter => Input::Enter,
        KeyCode::Escape => Input::Esc,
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
    let control = key.modifiers.contains(Modifiers::CONTROL);
    let alt = key.modifiers.contains(Modifiers::ALT);
    input.with_modifiers(control, alt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::{Char, Click, Enter, Esc, Interrupt, Left, PageDown, Pasted, Up};

    /// An empty packet stands for a pause.
    fn keys(packets: &[&[u8]]) -> Vec<Input> {
        let mut decoder = Decoder::default();
        let feed = |packet: &&[u8]| {
            if packet.is_empty() { decoder.give_up() } else { decoder.feed(packet) }
        };
        packets.iter().flat_map(feed).collect()
    }

    #[test]
    fn keys_read_wherever_a_packet_ends() {
        let bytes = "r\x1b[A\x1bOD桃\x1b[<0;12;3M\x1b[<0;12;3m\x1b[6~\r\n\x1b[M q!\x1b[200~f\ry\x1b[201~\x03".as_bytes();
        let expected = [
            Char('r'),
            Up,
            Left,
            Char('桃'),
            Click(11, 2),
            PageDown,
            Enter,
            Click(80, 0),
            Pasted('f'),
            Pasted(' '),
            Pasted('y'),
            Interrupt,
        ];
        for cut in 1..bytes.len() {
            assert_eq!(keys(&[&bytes[..cut], &bytes[cut..]]), expected, "cut at {cut}");
        }
    }

    #[test]
    fn keys_that_mean_nothing_do_nothing_and_eat_nothing() {
        let idle = [
            "\x1br",
            "\x1b1",
            "\x1bк",
            "\x1b\r",
            "\x1b]",
            "\x1bP",
            "\x1b[1;3A",
            "\x1b[[A",
            "\x1bOP",
            "\x1b[15~",
            "\x12",
        ];
        for key in idle {
            assert_eq!(keys(&[key.as_bytes(), b"s"]), [Char('s')], "{key:?}");
        }
        assert_eq!(keys(&[b"\x1b[", b"", b"1s"]), [Char('1'), Char('s')]);
        assert_eq!(keys(&[b"\x1b[200~r", b"", b"s"]), [Pasted('r'), Char('s')]);
        assert_eq!(keys(&[b"\x1b[", &[b'9'; 500], b"~\xffs\x1b[1\x03"]), [Char('s'), Interrupt]);
    }

    #[test]
    fn what_is_pending_is_bounded_and_a_long_paste_stays_a_paste() {
        let mut decoder = Decoder::default();
        decoder.feed(&[&b"\x1b[<"[..], &[b';'; 5000]].concat());
        assert!(decoder.pending.len() <= MAX_PENDING);
        for length in MAX_PENDING - 16..MAX_PENDING + 4 {
            let mut decoder = Decoder::default();
            let mut inputs = decoder.feed(&[PASTE_START, &vec![b'r'; length]].concat());
            assert!(decoder.pending.len() <= MAX_PENDING);
            inputs.extend(decoder.feed(&[PASTE_END, b"s"].concat()));
            assert_eq!(inputs, [vec![Pasted('r'); length], vec![Char('s')]].concat(), "{length}");
        }
    }

    #[test]
    fn esc_is_told_from_alt() {
        assert_eq!(
            keys(&[b"\x1b", b"", b"\x1b", b"f", b"\x1b", b"\x1b", b""]),
            [Esc, Esc, Char('f'), Esc, Esc]
        );
        assert_eq!(keys(&[b"\x1bf\x1b[1;5C"]), [Input::Edit(Edit::GoToNextWord); 2]);
    }
}
