//! Files as editors really save them.

use std::borrow::Cow;
use std::io::{self, Read};

/// How a file spells its characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// A file's text without its BOM, or the number of the first line that is not text and why.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, (usize, String)> {
    let bad = |before: &[u8]| {
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        (line, "this is not UTF-8 text, nor UTF-16 with a byte order mark".to_owned())
    };
    let unit = match Encoding::of(bytes) {
        Encoding::Utf16Le => u16::from_le_bytes,
        Encoding::Utf16Be => u16::from_be_bytes,
        Encoding::Utf8 => {
            let text = str::from_utf8(bytes).map_err(|e| bad(&bytes[..e.valid_up_to()]))?;
            return Ok(text.trim_start_matches('\u{feff}').into());
        }
    };
    let (pairs, odd) = bytes[2..].as_chunks();
    let mut text = String::new();
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| bad(text.as_bytes()))?);
    }
    if odd.is_empty() { Ok(text.into()) } else { Err(bad(text.as_bytes())) }
}

/// Each line with its end. A bare CR is one only in a text whose first line ends so, as on old Macs.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let first_end = text.find(['\r', '\n']).map_or("", |at| &text[at..]);
    let bare = !first_end.trim_start_matches('\r').starts_with('\n');
    text.split_inclusive(move |c| c == '\n' || (bare && c == '\r'))
}

/// A whole file, or `None` if it holds more than `limit` bytes. An endless one is cut short too.
pub(crate) fn read_bounded(file: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(8 << 10);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}
