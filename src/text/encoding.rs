//! Reading text files in the encodings and line endings that editors produce.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not UTF-8 text, nor UTF-16 with a byte order mark")]
pub(crate) struct NotText {
    /// The first line that cannot be decoded, counted from 1.
    pub line: usize,
}

/// A file's text, without its byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    if is_malformed {
        let sound = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        return Err(NotText { line: sound.count() + 1 });
    }
    Ok(text)
}

/// Encodes `text` in the encoding of `file`, for appending to it. encoding_rs cannot write UTF-16.
pub(crate) fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let units = text.encode_utf16();
    match Encoding::for_bom(file) {
        Some((encoding, _)) if encoding == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
        Some((encoding, _)) if encoding == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// Each line, including its line ending. A bare CR ends a line only if the first line ends with
/// one, as in files from old Macs.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let first_end = text.find(['\r', '\n']).map_or("", |at| &text[at..]);
    let bare = !first_end.trim_start_matches('\r').starts_with('\n');
    text.split_inclusive(move |c| c == '\n' || (bare && c == '\r'))
}

/// Reads a whole file, or returns `None` if it holds more than `limit` bytes. Reading stops at the
/// limit, so an endless stream is safe.
pub(crate) fn read_bounded(file: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(8 << 10);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}
