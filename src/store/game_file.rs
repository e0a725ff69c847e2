//! One file of a saved game, and which files are copies of one game.

use std::fs::File;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folders::mark_guests;
use crate::files::FileError;
use crate::record::{GameId, Moves, Record, Version, read_bytes};

pub(super) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_bytes(File::open(path).map_err(FileError::at(path))?, path)
}

/// A saved game as it was recorded, with none of the renames.
pub(super) fn open(path: &Path) -> Result<(Record, Moves), FileError> {
    let (mut record, moves) = Record::with_moves(&read(path)?, path)?;
    mark_guests(path, &mut record.header);
    Ok((record, moves))
}

/// What a file says of which game it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Identity {
    pub id: GameId,
    /// Whether the id is only worked out from the header. Then two files that share it are one game only if
    /// the moves of one begin those of the other.
    pub is_from_header: bool,
    pub version: Version,
}

impl Identity {
    /// `record` must have been read from a file.
    pub fn of(record: &Record, moves: &Moves) -> Self {
        Self {
            id: record.id().expect("a record that was read has an id"),
            is_from_header: record.header.id.is_none(),
            version: moves.version(),
        }
    }
}

/// For each of the files that share a header, the version of the longest that goes on from it.
pub(super) fn longest_copies(files: &[Moves]) -> Vec<Version> {
    // In this order, all that go on from a file come straight after it.
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by_key(|at| &files[*at]);
    let versions: Vec<Version> = files.iter().map(Moves::version).collect();
    let mut longest = versions.clone();
    for (place, &at) in order.iter().enumerate() {
        for &later in
            order[place..].iter().take_while(|later| files[**later].begin_with(&files[at]))
        {
            longest[at] = longest[at].max(versions[later]);
        }
    }
    longest
}
