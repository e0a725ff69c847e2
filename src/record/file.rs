//! Reading a record from a file, with the file's path in any error.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Record;
use super::notation::first_word;
use crate::files::FileError;
use crate::text;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a record holds at most {} MiB, and this file is larger", MAX_BYTES >> 20)]
struct TooLarge;

impl Record {
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        Self::read(File::open(path).map_err(FileError::at(path))?, path)
    }

    /// Reads a record from any source. `path` is used only in errors.
    pub(crate) fn read(source: impl Read, path: &Path) -> Result<Self, FileError> {
        Self::parse(&read_bytes(source, path)?).map_err(|bad| FileError::new(path, bad))
    }
}

pub(crate) fn read_bytes(file: impl Read, path: &Path) -> Result<Vec<u8>, FileError> {
    let bytes = text::read_bounded(file, MAX_BYTES).map_err(FileError::at(path))?;
    bytes.ok_or_else(|| FileError::new(path, TooLarge))
}

/// A record's file without its `seed` lines.
pub(crate) fn without_seed(bytes: &[u8]) -> Vec<u8> {
    let text = text::decode(bytes).unwrap_or_default();
    let lines = text::lines(&text).filter(|line| !first_word(line).0.eq_ignore_ascii_case("seed"));
    lines.collect::<String>().into()
}
