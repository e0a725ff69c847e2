//! Opening a saved game to go on with it.

use std::fs::File;
use std::path::Path;

use super::file::read_bytes;
use super::lock::{is_busy, open_locked};
use super::notation::first_word;
use super::{Moves, Record, Saver};
use crate::files::FileError;
use crate::text;

/// A saved game, locked and checked. Nothing is changed until [`Resumed::begin`].
pub(crate) struct Resumed {
    pub record: Record,
    saver: Saver,
    /// If its last decision is only half written: the length to cut the file to, and the text that goes.
    cut: Option<(usize, String)>,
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
            cut: (whole < bytes.len()).then(|| (whole, text_after(&bytes, whole))),
            ends_with_newline: bytes[..whole].ends_with(&text::encode_like(&bytes, "\n")),
            saver: Saver::holding(path, file, bytes),
        })
    }

    pub fn path(&self) -> &Path {
        self.saver.path()
    }

    /// Prepares the file for more moves. The `String` is any half-written decision that was dropped.
    pub fn begin(self) -> Result<(Record, Saver, Option<String>), FileError> {
        let Self { mut record, mut saver, cut, ends_with_newline } = self;
        if let Some((len, _)) = cut {
            saver.truncate(len)?;
        }
        if !ends_with_newline {
            saver.queue("\n");
        }
        if record.unfinished.take().is_some() {
            saver.queue("undo\n");
        }
        Ok((record, saver, cut.map(|(_, dropped)| dropped)))
    }
}

impl Record {
    /// Reads a saved game as resuming it would: a half-written last decision is ignored.
    pub(crate) fn open_saved(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(File::open(path).map_err(FileError::at(path))?, path)?;
        Ok(parse_saved(&bytes, path)?.0)
    }

    /// The same from a file's bytes, with the moves by which it is told from its copies.
    pub(crate) fn with_moves(bytes: &[u8], path: &Path) -> Result<(Self, Moves), FileError> {
        let (record, whole) = parse_saved(bytes, path)?;
        Ok((record, Moves::of(&bytes[..whole])))
    }
}

fn parse_saved(bytes: &[u8], path: &Path) -> Result<(Record, usize), FileError> {
    match whole_decisions(bytes) {
        Some(found) => Ok(found),
        None => Ok((Record::parse(bytes).map_err(|bad| FileError::new(path, bad))?, bytes.len())),
    }
}

/// The text of a file from a byte on, even if it ends in half a character.
fn text_after(bytes: &[u8], start: usize) -> String {
    match (text::decode(bytes), text::decode(&bytes[..start])) {
        (Ok(whole), Ok(before)) => whole[before.len()..].to_owned(),
        _ => String::from_utf8_lossy(&bytes[start..]).into_owned(),
    }
}

/// Where a file's last line begins, if it has no line ending.
fn open_line_start(bytes: &[u8]) -> Option<usize> {
    let Ok(text) = text::decode(bytes) else {
        // It may end in half a character. The program writes UTF-8.
        return Some(bytes.iter().rposition(|byte| *byte == b'\n')? + 1);
    };
    let last = text::lines(&text).last().filter(|line| !line.ends_with(['\n', '\r']))?;
    Some(bytes.len() - text::encode_like(bytes, last).len())
}

/// Whether a line that can be read might be the start of a longer one, as `write 15` is of `write 1500`.
fn may_be_cut_short(line: &str) -> bool {
    const WHOLE_IF_LEGAL: [&str; 10] =
        ["roll", "steal", "carry", "stay", "pass", "forfeit", "undo", "end", "hint", "tutor"];
    let (word, _) = first_word(line);
    !word.is_empty() && !word.starts_with('#') && !WHOLE_IF_LEGAL.contains(&word)
}

/// Parses a game up to its last complete decision. Returns the record and the number of bytes used.
/// `None` if the game has no seed, hash or daily date, or cannot be parsed.
///
/// The program ends every line that it writes, and people often do not. So a last line with no ending is
/// dropped only if it is no line of a record, or the record has the `date` line that the program writes.
pub(crate) fn whole_decisions(bytes: &[u8]) -> Option<(Record, usize)> {
    let line_start = |line: usize, len: usize| {
        let text = text::decode(&bytes[..len]).ok()?;
        let dropped: String = text::lines(&text).skip(line - 1).collect();
        Some(len - text::encode_like(bytes, &dropped).len())
    };
    let parse = |len: usize| Some((Record::parse(&bytes[..len]).ok()?, len));
    let as_it_stands = parse(bytes.len());
    let before_torn_line = open_line_start(bytes).and_then(|start| {
        let (record, len) = parse(start)?;
        let header = &record.header;
        let is_programs = header.date.is_some() && (header.seed.is_some() || header.hash.is_some());
        let is_torn = match as_it_stands {
            Some(_) => is_programs && may_be_cut_short(&text_after(bytes, start)),
            None => is_programs || text::decode(bytes).is_ok(),
        };
        is_torn.then_some((record, len))
    });
    let (record, len) = before_torn_line.or(as_it_stands)?;
    let header = &record.header;
    if header.seed.is_none() && header.hash.is_none() && header.daily.is_none() {
        return None;
    }
    match record.unfinished {
        Some(unfinished) => parse(line_start(unfinished.line, len)?),
        None => Some((record, len)),
    }
}
