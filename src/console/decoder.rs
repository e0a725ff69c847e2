//! A guest's raw bytes, as keys or as lines. A sequence may be split across any packets.

use super::{Input, MAX_LINE, Message};

/// No key's sequence is longer than this, so one that is gets dropped.
const MAX_SEQUENCE: usize = 32;

enum Mode {
    Keys,
    /// With `echo`, the client is in raw mode and this end must show and edit the line.
    Lines {
        echo: bool,
    },
}

pub(crate) struct Decoder {
    mode: Mode,
    /// The start of a key or of a line, waiting for the rest.
    pending: Vec<u8>,
    too_long: bool,
    after_return: bool,
}

impl Decoder {
    pub fn keys() -> Self {
        Self { mode: Mode::Keys, pending: Vec::new(), too_long: false, after_return: false }
    }

    pub fn lines(echo: bool) -> Self {
        Self { mode: Mode::Lines { echo }, ..Self::keys() }
    }

    /// The messages that these bytes complete, and what to echo.
    pub fn feed(&mut self, bytes: &[u8]) -> (Vec<Message>, Vec<u8>) {
        let (mut messages, mut inputs, mut echoed) = (Vec::new(), Vec::new(), Vec::new());
        for &byte in bytes {
            if std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n' {
                continue;
            }
            match self.mode {
                Mode::Keys => self.key_byte(byte, &mut inputs),
                Mode::Lines { echo } => messages.extend(self.line_byte(byte, echo, &mut echoed)),
            }
        }
        // A terminal sends a sequence in one piece, so an Esc with nothing after it is the key.
        if matches!(self.mode, Mode::Keys) && self.pending == [0x1b] {
            self.pending.clear();
            inputs.push(Input::Esc);
        }
        messages.extend((!inputs.is_empty()).then_some(Message::Inputs(inputs)));
        (messages, echoed)
    }

    /// A last line that had no end.
    pub fn finish(&mut self) -> Option<Message> {
        (matches!(self.mode, Mode::Lines { .. }) && !self.pending.is_empty()).then(|| self.line())
    }

    fn line(&mut self) -> Message {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.pending)).into_owned();
        Message::Line(Some(line).filter(|_| !std::mem::take(&mut self.too_long)))
    }

    fn line_byte(&mut self, byte: u8, echo: bool, echoed: &mut Vec<u8>) -> Option<Message> {
        match byte {
            b'\r' | b'\n' => {
                echoed.extend(if echo { &b"\r\n"[..] } else { b"" });
                return Some(self.line());
            }
            3 | 4 if echo => return Some(Message::Gone),
            8 | 0x7f if echo && !self.pending.is_empty() => {
                while self.pending.pop().is_some_and(|byte| byte & 0xc0 == 0x80) {}
                echoed.extend(b"\x08 \x08");
            }
            0..0x20 | 0x7f if echo => {}
            _ if self.pending.len() >= MAX_LINE => self.too_long = true,
            _ => {
                self.pending.push(byte);
                echoed.extend(echo.then_some(byte));
            }
        }
        None
    }

    fn key_byte(&mut self, byte: u8, inputs: &mut Vec<Input>) {
        // A control cuts short whatever had begun, so Ctrl-C always gets through.
        if byte < 0x20 || (self.pending == [0x1b] && !matches!(byte, b'[' | b'O')) {
            inputs.extend((std::mem::take(&mut self.pending) == [0x1b]).then_some(Input::Esc));
        }
        if self.pending.first().is_some_and(|first| *first >= 0x80) && byte & 0xc0 != 0x80 {
            self.pending.clear();
        }
        if self.pending.len() < MAX_SEQUENCE || (0x40..0x7f).contains(&byte) {
            self.pending.push(byte);
        }
        let input = match self.pending[..] {
            [0x1b] | [0x1b, _] => return,
            // An old terminal's click is three raw bytes, which must not be taken for keys.
            [0x1b, b'[', b'M', ref rest @ ..] if rest.len() < 3 => return,
            [0x1b, b'[', b'M', 32, x @ 33..=255, y @ 33..=255] => {
                Some(Input::Click(u16::from(x - 33), u16::from(y - 33)))
            }
            [0x1b, b'[', b'M', ..] => None,
            [0x1b, _, ref body @ .., last @ 0x40..0x7f] => sequence(body, last),
            [0x1b, ..] => return,
            [b'\t'] => Some(Input::Tab),
            [0x7f] => Some(Input::Backspace),
            [control @ 0..0x20] => Input::control(char::from(control + 0x40).to_ascii_lowercase()),
            ref bytes => match str::from_utf8(bytes) {
                Err(error) if error.error_len().is_none() => return,
                text => text.ok().and_then(|text| text.chars().next()).map(Input::Char),
            },
        };
        self.pending.clear();
        inputs.extend(input);
    }
}

/// What follows `ESC [` or `ESC O`.
fn sequence(body: &[u8], last: u8) -> Option<Input> {
    let body = str::from_utf8(body).ok()?;
    let mut numbers =
        body.trim_start_matches('<').split(';').map(|number| number.parse::<u16>().ok());
    Some(match (last, numbers.next().flatten()) {
        (b'M', Some(0)) if body.starts_with('<') => {
            Input::Click(numbers.next()??.checked_sub(1)?, numbers.next()??.checked_sub(1)?)
        }
        (b'M', Some(64)) => Input::WheelUp,
        (b'M', Some(65)) => Input::WheelDown,
        (b'A', _) => Input::Up,
        (b'B', _) => Input::Down,
        (b'C', _) => Input::Right,
        (b'D', _) => Input::Left,
        (b'Z', _) => Input::BackTab,
        (b'H', _) | (b'~', Some(1 | 7)) => Input::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => Input::End,
        (b'~', Some(3)) => Input::Backspace,
        (b'~', Some(5)) => Input::PageUp,
        (b'~', Some(6)) => Input::PageDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::*;

    fn keys(packets: &[&[u8]]) -> Vec<Input> {
        let mut decoder = Decoder::keys();
        let messages = packets.iter().flat_map(|packet| decoder.feed(packet).0).collect::<Vec<_>>();
        messages
            .into_iter()
            .flat_map(
                |message| if let Message::Inputs(inputs) = message { inputs } else { panic!() },
            )
            .collect()
    }

    #[test]
    fn keys_read_wherever_a_packet_ends() {
        let bytes =
            "r\x1b[A\x1bOD桃\x1b[<0;12;3M\x1b[<0;12;3m\x1b[6~\r\n\x1b1\x1b[M q!\x03".as_bytes();
        let expected = [
            Char('r'),
            Up,
            Left,
            Char('桃'),
            Click(11, 2),
            PageDown,
            Enter,
            Esc,
            Char('1'),
            Click(80, 0),
            Interrupt,
        ];
        for cut in (1..bytes.len()).filter(|cut| bytes[cut - 1] != 0x1b) {
            assert_eq!(keys(&[&bytes[..cut], &bytes[cut..]]), expected, "cut at {cut}");
        }
    }

    #[test]
    fn rubbish_is_dropped_and_what_follows_it_is_not() {
        assert_eq!(
            keys(&[b"\x1b[", &[b'9'; 500], b"~\xff\xe6s\x1b[1\x03"]),
            [Char('s'), Interrupt]
        );
    }

    #[test]
    fn lines_are_bounded_and_edited() {
        let (messages, echo) =
            Decoder::lines(true).feed(&[&b"ab\x7fc\r"[..], &[b'x'; 2000], b"\rok\n"].concat());
        assert_eq!(format!("{messages:?}"), r#"[Line(Some("ac")), Line(None), Line(Some("ok"))]"#);
        assert!(echo.starts_with(b"ab\x08 \x08c\r\n"));
    }
}
