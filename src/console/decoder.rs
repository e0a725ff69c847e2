//! A terminal's raw bytes, as keys. A sequence may be split across any packets.

use super::{Edit, Input};

const ESC: u8 = 0x1b;
/// No key's sequence is longer than this, so one that is gets dropped.
const MAX_SEQUENCE: usize = 32;

/// The result of decoding the bytes received so far.
enum Read {
    Unfinished,
    /// A key, or `None` for one that means nothing here.
    Whole(Option<Input>),
    /// The marker at the start of a bracketed paste (`true`), or at its end (`false`).
    Pasting(bool),
}

#[derive(Default)]
pub(crate) struct Decoder {
    /// The start of a key, waiting for the rest.
    pending: Vec<u8>,
    pasting: bool,
    after_return: bool,
}

impl Decoder {
    /// The keys that a packet completes.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        // Alt+key arrives as Esc and the key in one packet. So an Esc that ended the last packet was the
        // Esc key, unless this packet continues an escape sequence.
        if self.pending == [ESC] && !self.pasting && !matches!(bytes.first(), Some(b'[' | b'O')) {
            inputs.extend(self.give_up());
        }
        for &byte in bytes {
            if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                self.take(byte, &mut inputs);
            }
        }
        inputs
    }

    /// Whether part of a key's bytes have arrived, and the rest are awaited.
    pub fn is_waiting(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn is_pasting(&self) -> bool {
        self.pasting
    }

    /// Stops waiting for the rest of a key or a paste. Pending Esc bytes with nothing after them are
    /// returned as presses of the Esc key.
    pub fn give_up(&mut self) -> Vec<Input> {
        let (pending, pasting) =
            (std::mem::take(&mut self.pending), std::mem::take(&mut self.pasting));
        let escapes = !pasting && pending.iter().all(|byte| *byte == ESC);
        vec![Input::Esc; if escapes { pending.len() } else { 0 }]
    }

    fn take(&mut self, byte: u8, inputs: &mut Vec<Input>) {
        let cut_short = match self.pending[..] {
            [] | [ESC] => false,
            [ESC, ESC] if !matches!(byte, b'[' | b'O') => {
                inputs.extend(self.pending.pop().filter(|_| !self.pasting).map(|_| Input::Esc));
                false
            }
            [0x80..=0xff, ..] | [ESC, 0x80..=0xff, ..] => byte & 0xc0 != 0x80,
            // A control byte abandons an unfinished sequence, so that Ctrl-C always gets through.
            _ => byte < 0x20,
        };
        if cut_short {
            self.pending.clear();
        }
        if self.pending.len() < MAX_SEQUENCE || is_final(byte) {
            self.pending.push(byte);
        }
        match (read(&self.pending), self.pasting) {
            (Read::Unfinished, _) => return,
            (Read::Pasting(pasting), _) => self.pasting = pasting,
            (Read::Whole(input), false) => inputs.extend(input),
            (Read::Whole(input), true) => inputs.extend(match input {
                Some(Input::Char(c)) => Some(Input::Pasted(c)),
                Some(Input::Enter | Input::Tab) => Some(Input::Pasted(' ')),
                other => other.filter(|key| *key == Input::Interrupt),
            }),
        }
        self.pending.clear();
    }
}

/// Whether a byte ends a sequence. Rxvt ends some with `$`.
fn is_final(byte: u8) -> bool {
    matches!(byte, b'$' | 0x40..0x7f)
}

fn read(bytes: &[u8]) -> Read {
    Read::Whole(match *bytes {
        [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => return Read::Unfinished,
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', _] => None,
        // An old terminal's click is three raw bytes, which must not be taken for keys.
        [ESC, b'[', b'M', ref rest @ ..] => match *rest {
            [32, x @ 33..=255, y @ 33..=255] => {
                Some(Input::Click((x - 33).into(), (y - 33).into()))
            }
            [_, _, _] => None,
            _ => return Read::Unfinished,
        },
        [ESC, b'[', b'2', b'0', mark @ (b'0' | b'1'), b'~'] => return Read::Pasting(mark == b'0'),
        [ESC, b'O', b'M'] => Some(Input::Enter),
        [ESC, b'[' | b'O', ref body @ .., last] if is_final(last) => sequence(body, last),
        [ESC, b'[' | b'O', ..] => return Read::Unfinished,
        [ESC, ref rest @ ..] => match read(rest) {
            Read::Whole(input) => input.and_then(Input::with_alt),
            other => return other,
        },
        [0x7f] => Some(Input::Backspace),
        [control @ 0..0x20] => Input::control(char::from(control + 0x40).to_ascii_lowercase()),
        _ => match str::from_utf8(bytes) {
            Err(error) if error.error_len().is_none() => return Read::Unfinished,
            text => text.ok().and_then(|text| text.chars().next()).map(Input::Char),
        },
    })
}

/// What follows `ESC [` or `ESC O`.
fn sequence(body: &[u8], last: u8) -> Option<Input> {
    let body = str::from_utf8(body).ok()?;
    let mut numbers =
        body.trim_start_matches('<').split(';').map(|number| number.parse::<u16>().ok());
    let key = match (last, numbers.next().flatten()) {
        (b'M', Some(0)) if body.starts_with('<') => {
            return Some(Input::Click(
                numbers.next()??.checked_sub(1)?,
                numbers.next()??.checked_sub(1)?,
            ));
        }
        (b'M', Some(64)) => return Some(Input::WheelUp),
        (b'M', Some(65)) => return Some(Input::WheelDown),
        (b'Z', _) => return Some(Input::BackTab),
        (b'A', _) => Input::Up,
        (b'B', _) => Input::Down,
        (b'C', _) => Input::Right,
        (b'D', _) => Input::Left,
        (b'H', _) | (b'~', Some(1 | 7)) => Input::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => Input::End,
        (b'~', Some(3)) => Input::Edit(Edit::DeleteNextChar),
        (b'~', Some(5)) => Input::PageUp,
        (b'~', Some(6)) => Input::PageDown,
        _ => return None,
    };
    // A second number above 2 means that Alt or Ctrl is held. With an arrow key, either one moves by a
    // word.
    if numbers.next().flatten() > Some(2) { key.with_alt() } else { Some(key) }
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
            "\x1b\x1b[A",
            "\x1b[1;3A",
            "\x1b[[A",
            "\x1bOP",
            "\x1b[15~",
            "\x1b[7$",
            "\x12",
        ];
        for key in idle {
            assert_eq!(keys(&[key.as_bytes(), b"s"]), [Char('s')], "{key:?}");
        }
        assert_eq!(keys(&[b"\x1b[", b"", b"1s"]), [Char('1'), Char('s')]);
        assert_eq!(keys(&[b"\x1b[200~r", b"", b"s"]), [Pasted('r'), Char('s')]);
        assert_eq!(
            keys(&[b"\x1b[", &[b'9'; 500], b"~\xff\xe6s\x1b[1\x03"]),
            [Char('s'), Interrupt]
        );
    }

    #[test]
    fn esc_is_told_from_alt() {
        assert_eq!(
            keys(&[b"\x1b", b"", b"\x1b", b"f", b"\x1b\x1b", b""]),
            [Esc, Esc, Char('f'), Esc, Esc]
        );
        assert_eq!(keys(&[b"\x1bf\x1b[1;5C"]), [Input::Edit(Edit::GoToNextWord); 2]);
    }
}
