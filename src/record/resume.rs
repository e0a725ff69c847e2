//! Opening a saved game to go on with it.

use std::fs::File;
use std::path::Path;

use super::file::read_bytes;
use super::lock::{is_busy, open_locked};
use super::{Record, Saver};
use crate::files::FileError;
use crate::text;

/// A saved game, locked and checked. Nothing is changed until [`Resumed::begin`].
pub(crate) struct Resumed {
    pub record: Record,
    saver: Saver,
    /// The length to truncate the file to, if its last decision is only half written.
    cut: Option<usize>,
    /// Whether the last line that is kept ends with a newline.
    ends_with_newline: bool,
}

impl Resumed {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let (bytes, file) = match open_locked(path) {
            Ok(file) => (read_bytes(&file, path)?, Some(file)),
            Err(error) if is_busy(&error) => return Err(FileError::at(path)(error)),
            // A game that cannot be written is still played. The saver then says why it is not saved.
            Err(_) => (read_bytes(File::open(path).map_err(FileError::at(path))?, path)?, None),
        };
        let (record, whole) = parse_saved(&bytes, path)?;
        Ok(Self {
            record,
            cut: (whole < bytes.len()).then_some(whole),
            ends_with_newline: bytes[..whole].ends_with(&text::encode_like(&bytes, "\n")),
            saver: Saver::holding(path, file, bytes),
        })
    }

    pub fn path(&self) -> &Path {
        self.saver.path()
    }

    /// Prepares the file for more moves. The bool is true if a half-written decision was dropped.
    pub fn begin(self) -> Result<(Record, Saver, bool), FileError> {
        let Self { mut record, mut saver, cut, ends_with_newline } = self;
        if let Some(len) = cut {
            saver.truncate(len)?;
        }
        saver.queue(if ends_with_newline { "" } else { "\n" });
        saver.queue(if record.unfinished.take().is_some() { "undo\n" } else { "" });
        Ok((record, saver, cut.is_some()))
    }
}

impl Record {
    /// Reads a saved game as resuming it would: a half-written last decision is ignored.
    pub(crate) fn open_saved(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(File::open(path).map_err(FileError::at(path))?, path)?;
        Ok(parse_saved(&bytes, path)?.0)
    }
}

fn parse_saved(bytes: &[u8], path: &Path) -> Result<(Record, usize), FileError> {
    match whole_decisions(bytes) {
        Some(found) => Ok(found),
        None => Ok((Record::parse(bytes).map_err(|bad| FileError::new(path, bad))?, bytes.len())),
    }
}

/// Parses a game that the program saved, up to its last complete decision. Returns the record and
/// the number of bytes used. `None` if the game has no seed, hash or daily date, or cannot be
/// parsed. A bad line counts as an interrupted write only if it is the last and has no line ending.
pub(crate) fn whole_decisions(bytes: &[u8]) -> Option<(Record, usize)> {
    let line_start = |line: usize| {
        let text = text::decode(bytes).ok()?;
        let dropped: String = text::lines(&text).skip(line - 1).collect();
        Some(bytes.len() - text::encode_like(bytes, &dropped).len())
    };
    let parse = |len: usize| Some((Record::parse(&bytes[..len]).ok()?, len));
    let (record, len) = match Record::parse(bytes) {
        Ok(record) => (record, bytes.len()),
        Err(bad) => {
            let text = text::decode(bytes).ok()?;
            let last = (1..).zip(text::lines(&text)).last()?;
            let torn = bad.line() == last.0 && !last.1.ends_with(['\n', '\r']);
            parse(line_start(bad.line()).filter(|_| torn)?)?
        }
    };
    let header = &record.header;
    if header.seed.is_none() && header.hash.is_none() && header.daily.is_none() {
        return None;
    }
    match record.unfinished {
        Some(unfinished) => parse(line_start(unfinished.line)?),
        None => Some((record, len)),
    }
}
