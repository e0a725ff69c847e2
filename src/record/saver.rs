//! A record's file: created once, locked while in use, and only appended to.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Record;
use super::whole::read_bytes;
use crate::text::{self, Encoding, FileError};

/// The open end of a record.
///
/// Each decision is one `write`, so the system has it before any player sees it and killing the
/// program loses nothing. Waiting for the disk on every key would cost more than a frame, so that
/// is done once, when the game is left.
pub(crate) struct Saver {
    file: File,
    path: PathBuf,
    encoding: Encoding,
    /// What could not be written yet. It goes before the next write, so the file has no gaps.
    backlog: Vec<u8>,
}

impl Saver {
    /// Makes a new, empty file. One that exists is never touched.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().append(true).create_new(true).open(path)?;
        lock(&file)?;
        Ok(Self { file, path: path.to_owned(), encoding: Encoding::Utf8, backlog: Vec::new() })
    }

    /// Opens a game to go on with. Nothing is changed until [`Resumed::begin`].
    pub fn resume(path: &Path) -> Result<Resumed, FileError> {
        let fail = FileError::at(path);
        // A game that cannot be written is still played, with a warning at each failure.
        let file = OpenOptions::new()
            .read(true)
            .append(true)
            .open(path)
            .or_else(|_| File::open(path))
            .map_err(fail)?;
        lock(&file).map_err(fail)?;
        let bytes = read_bytes(&file, path)?;
        let (record, whole) = match whole_decisions(&bytes) {
            Some(found) => found,
            None => (Record::parse(&bytes).map_err(|bad| FileError::new(path, bad))?, bytes.len()),
        };
        let encoding = Encoding::of(&bytes);
        let ended = bytes[..whole].ends_with(&encoding.encode("\n"));
        let saver = Self { file, path: path.to_owned(), encoding, backlog: Vec::new() };
        Ok(Resumed { record, saver, cut: (whole < bytes.len()).then_some(whole as u64), ended })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether all that was appended is in the file.
    pub fn is_current(&self) -> bool {
        self.backlog.is_empty()
    }

    /// Adds lines, after any that failed before.
    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        self.backlog.extend(self.encoding.encode(lines));
        while !self.backlog.is_empty() {
            match self.file.write(&self.backlog) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(written) => drop(self.backlog.drain(..written)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Writes any backlog, and waits for the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        self.append("")?;
        self.file.sync_data()
    }
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::other("another farkle is playing this game"))
        }
        // Some file systems have no locks, which is no reason to refuse a game.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(()),
    }
}

/// A saved game, locked and checked.
pub(crate) struct Resumed {
    pub record: Record,
    saver: Saver,
    /// The length of the file without a half-written last decision.
    cut: Option<u64>,
    ended: bool,
}

impl Resumed {
    pub fn path(&self) -> &Path {
        self.saver.path()
    }

    /// Readies the file for more moves. The last value is whether a half-written decision was dropped.
    pub fn begin(self) -> Result<(Record, Saver, bool), FileError> {
        let Self { mut record, mut saver, cut, ended } = self;
        if let Some(len) = cut {
            saver.file.set_len(len).map_err(FileError::at(&saver.path))?;
        }
        let mut mend = String::from(if ended { "" } else { "\n" });
        if record.unfinished.take().is_some() {
            mend.push_str("undo\n");
        }
        saver.backlog = saver.encoding.encode(&mend);
        Ok((record, saver, cut.is_some()))
    }
}

/// For a game that the program saved, its record up to the last whole decision, and the bytes in
/// that. A fault is taken for a cut-off write only in a last line that has no end.
pub(crate) fn whole_decisions(bytes: &[u8]) -> Option<(Record, usize)> {
    let line_start = |line: usize| {
        let text = text::decode(bytes).ok()?;
        let dropped: String = text.split_inclusive('\n').skip(line - 1).collect();
        Some(bytes.len() - Encoding::of(bytes).encode(&dropped).len())
    };
    let parse = |len: usize| Some((Record::parse(&bytes[..len]).ok()?, len));
    let (record, len) = match Record::parse(bytes) {
        Ok(record) => (record, bytes.len()),
        Err(bad) => {
            let text = text::decode(bytes).ok()?;
            let torn = !text.ends_with('\n') && bad.line() == text.lines().count();
            parse(line_start(bad.line()).filter(|_| torn)?)?
        }
    };
    record.header.seed.map(drop).or(record.header.hash.as_ref().map(drop))?;
    match record.unfinished {
        Some(unfinished) => parse(line_start(unfinished.line)?),
        None => Some((record, len)),
    }
}
