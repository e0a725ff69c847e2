//! What a console makes of its input: keys for the full screen, or lines.

use std::time::Duration;

use super::{Decoder, Message};
use crate::app::cells::width;
use crate::app::{Input, TextField};

/// The most bytes in a typed line.
pub(crate) const MAX_LINE: usize = 1024;
/// How long a network may hold back the rest of a key's bytes.
const KEY_WAIT: Duration = Duration::from_millis(250);
/// How long a paste may stall before its end is taken to be lost.
const PASTE_WAIT: Duration = Duration::from_secs(2);

pub(crate) enum Reading {
    Keys(Decoder),
    /// Lines from a terminal in raw mode, for which this program must do the echoing and editing.
    Edited(Decoder, TextField),
    /// Lines from a pipe. Holds the unfinished line, cut off just past `MAX_LINE`, and the last byte read,
    /// so that CR LF counts as one line ending.
    Piped(Vec<u8>, u8),
}

impl Reading {
    pub fn keys() -> Self {
        Self::Keys(Decoder::default())
    }

    pub fn edited() -> Self {
        Self::Edited(Decoder::default(), TextField::new("", MAX_LINE + 1))
    }

    pub fn piped() -> Self {
        Self::Piped(Vec::new(), 0)
    }

    /// How long to wait for the rest of a paste or of a key, or `None` if neither has begun.
    pub(super) fn timeout(&self) -> Option<Duration> {
        let (Self::Keys(decoder) | Self::Edited(decoder, _)) = self else { return None };
        if decoder.is_pasting() {
            Some(PASTE_WAIT)
        } else if decoder.is_waiting() {
            Some(KEY_WAIT)
        } else {
            None
        }
    }

    /// Decodes one message from the inbox into messages for the front end. `None` means that
    /// [`Self::timeout`] has expired. Any text to echo to the terminal is appended to `echo`.
    pub fn take(&mut self, message: Option<Message>, echo: &mut String) -> Vec<Message> {
        let inputs = match (&mut *self, message) {
            (Self::Piped(pending, last), Some(Message::Bytes(bytes))) => {
                return split(pending, last, &bytes);
            }
            (Self::Piped(pending, _), Some(Message::End)) if !pending.is_empty() => {
                return vec![line(&std::mem::take(pending)), Message::End];
            }
            (Self::Keys(decoder) | Self::Edited(decoder, _), Some(Message::Bytes(bytes))) => {
                decoder.feed(&bytes)
            }
            (Self::Keys(decoder) | Self::Edited(decoder, _), None) => decoder.give_up(),
            (_, Some(Message::Inputs(inputs))) => inputs,
            (_, other) => return other.into_iter().collect(),
        };
        match self {
            Self::Edited(_, field) => {
                inputs.into_iter().filter_map(|input| edit(field, input, echo)).collect()
            }
            _ if inputs.is_empty() => Vec::new(),
            _ => vec![Message::Inputs(inputs)],
        }
    }
}

fn line(bytes: &[u8]) -> Message {
    Message::Line((bytes.len() <= MAX_LINE).then(|| String::from_utf8_lossy(bytes).into_owned()))
}

fn split(pending: &mut Vec<u8>, last: &mut u8, bytes: &[u8]) -> Vec<Message> {
    let mut lines = Vec::new();
    for &byte in bytes {
        match (std::mem::replace(last, byte), byte) {
            (b'\r', b'\n') => {}
            (_, b'\r' | b'\n') => lines.push(line(&std::mem::take(pending))),
            _ if pending.len() <= MAX_LINE => pending.push(byte),
            _ => {}
        }
    }
    lines
}

/// Applies a key to the line and echoes the change. The cursor is moved only by backspaces, which every
/// terminal understands.
fn edit(field: &mut TextField, input: Input, echo: &mut String) -> Option<Message> {
    match input {
        Input::Enter => {
            echo.push('\n');
            let done = line(field.text().as_bytes());
            field.clear();
            return Some(done);
        }
        Input::EndOfFile if field.text().is_empty() => return Some(Message::Gone),
        Input::Interrupt => return Some(Message::Gone),
        Input::Suspend => return Some(Message::Inputs(vec![input])),
        _ => {}
    }
    let old = field.halves().0.to_owned();
    let was = width(field.text());
    field.edit(input);
    let (before, after) = field.halves();
    let shared = old.len().min(before.len());
    let blanks = was.saturating_sub(width(field.text()));
    let back = |cells: usize| "\x08".repeat(cells);
    echo.extend([
        &back(width(&old[shared..])),
        &before[shared..],
        after,
        &" ".repeat(blanks),
        &back(width(after) + blanks),
    ]);
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_bounded_and_edited() {
        let bytes = [&b"ab\x7fd\x1b[Dc\r"[..], &[b'x'; 2000], b"\r\nok\n"].concat();
        let mut echo = String::new();
        let messages = Reading::edited().take(Some(Message::Bytes(bytes.clone())), &mut echo);
        assert_eq!(format!("{messages:?}"), r#"[Line(Some("acd")), Line(None), Line(Some("ok"))]"#);
        assert!(echo.starts_with("ab\x08 \x08d\x08d\x08cd\x08\n"), "{echo:?}");
        let messages = Reading::piped().take(Some(Message::Bytes(bytes)), &mut echo);
        assert_eq!(format!("{:?}", &messages[1..]), r#"[Line(None), Line(Some("ok"))]"#);
    }
}
