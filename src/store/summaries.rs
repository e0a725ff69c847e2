//! A cached summary of each file of a saved or a deleted game. `docs/solver.md` gives the format.
//!
//! It is only a cache of the records. An entry is dropped when its file changes, and a cache that is
//! damaged, or of another version, is made again.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use itertools::Itertools;
use rayon::iter::Either;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::folders::{Folders, files_in};
use super::game_file::{self, Identity, longest_copies};
use crate::files::{self, FileError};
use crate::league::Summary;
use crate::record::{GameId, Record, Version};
use crate::text::{self, hex};

/// Raise this version whenever a change to the code would give different summaries.
const HEADING: &str = "farkle ledger 4";
const MAX_BYTES: u64 = 1 << 30;
/// Fewer files are read too quickly for a bar to be worth drawing.
const MANY_FILES: usize = 1000;

/// A file's length and the time of its last change.
pub(super) type Stamp = (u64, Duration);

fn stamp(file: &Metadata) -> Stamp {
    let changed = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    (file.len(), changed.unwrap_or_default())
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    /// It is set from the folder, since the user's folders may have moved.
    #[serde(skip)]
    pub path: PathBuf,
    name: String,
    pub is_deleted: bool,
    pub stamp: Stamp,
    pub identity: Identity,
    /// The longest file that goes on from this one, where the id is only from the header.
    longest: Option<Version>,
    pub summary: Summary,
}

impl Entry {
    /// Summarises a file, and returns its record too.
    pub fn read(path: &Path, is_deleted: bool) -> Result<(Self, Record), FileError> {
        // The stamp is taken before the file is read, so that a move saved in between makes the entry stale.
        let stamp = stamp(&fs::metadata(path).map_err(FileError::at(path))?);
        let (record, moves) = game_file::open(path)?;
        let identity = Identity::of(&record, &moves);
        let entry = Self {
            path: path.to_owned(),
            name: file_name(path),
            is_deleted,
            stamp,
            identity,
            longest: identity.is_from_header.then_some(identity.version),
            summary: Summary::of(&record),
        };
        Ok((entry, record))
    }

    /// It is the same for all the copies of one game, and for no other.
    pub fn game(&self) -> (GameId, Option<Version>) {
        (self.identity.id, self.longest)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub(super) struct Summaries {
    file: PathBuf,
    /// In no order.
    pub entries: Vec<Entry>,
    /// The saved games that cannot be read.
    pub damaged: Vec<FileError>,
}

impl Summaries {
    /// Reads the cache, and brings it up to date with the folders. If many files are new to it, `progress` is
    /// told how many of those are done, and how many there are.
    pub fn open(
        folders: &Folders,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Self, FileError> {
        let file = folders.cache.join("ledger");
        let (cached, listed) = rayon::join(|| read_cache(&file), || list(folders));
        let mut cached: HashMap<(bool, String), Entry> = cached
            .into_iter()
            .map(|entry| ((entry.is_deleted, entry.name.clone()), entry))
            .collect();
        let mut entries = Vec::new();
        let mut changed = Vec::new();
        let mut stale = Vec::new();
        for (path, is_deleted, stamp) in listed? {
            match cached.remove(&(is_deleted, file_name(&path))) {
                Some(entry) if entry.stamp == stamp => entries.push(Entry { path, ..entry }),
                entry => {
                    stale.extend(entry.map(|entry| entry.identity));
                    changed.push((path, is_deleted));
                }
            }
        }
        stale.extend(cached.into_values().map(|entry| entry.identity));

        changed.sort();
        let done = AtomicUsize::new(0);
        let (read, damaged): (Vec<Entry>, Vec<_>) =
            changed.par_iter().partition_map(|(path, is_deleted)| {
                if changed.len() >= MANY_FILES {
                    progress(done.fetch_add(1, Ordering::Relaxed), changed.len());
                }
                match Entry::read(path, *is_deleted) {
                    Ok((entry, _)) => Either::Left(entry),
                    Err(error) => Either::Right((!is_deleted).then_some(error)),
                }
            });
        stale.extend(read.iter().map(|entry| entry.identity));
        entries.extend(read);
        let mut summaries =
            Self { file, entries, damaged: damaged.into_iter().flatten().collect() };
        if !stale.is_empty() {
            summaries.match_copies(&stale);
            summaries.save();
        }
        Ok(summaries)
    }

    /// Works out again which files go on from which, for each header that a file has come to or gone from.
    fn match_copies(&mut self, changed: &[Identity]) {
        let from_header = self.entries.iter_mut().filter(|entry| entry.identity.is_from_header);
        let mut by_header = from_header.into_group_map_by(|entry| entry.identity.id);
        for identity in changed {
            let Some(mut entries) = by_header.remove(&identity.id) else { continue };
            for entry in &mut entries {
                entry.longest = Some(entry.identity.version);
            }
            if entries.iter().map(|entry| entry.identity.version).all_equal() {
                continue;
            }
            let (entries, moves): (Vec<_>, Vec<_>) = entries
                .into_par_iter()
                .filter_map(|entry| {
                    game_file::open(&entry.path).ok().map(|(_, moves)| (entry, moves))
                })
                .unzip();
            for (entry, longest) in entries.into_iter().zip(longest_copies(&moves)) {
                entry.longest = Some(longest);
            }
        }
    }

    pub fn save(&self) {
        files::write_best_effort(&self.file, &encode(&self.entries));
    }
}

/// Each file, whether it is deleted, and its stamp.
fn list(folders: &Folders) -> Result<Vec<(PathBuf, bool, Stamp)>, FileError> {
    let saved =
        files_in(&folders.games())?.into_iter().map(|(path, file)| (path, false, stamp(&file)));
    let deleted = files_in(&folders.deleted()).unwrap_or_default();
    Ok(saved.chain(deleted.into_iter().map(|(path, file)| (path, true, stamp(&file)))).collect())
}

fn read_cache(file: &Path) -> Vec<Entry> {
    let bytes = File::open(file).and_then(|file| text::read_bounded(file, MAX_BYTES));
    bytes.ok().flatten().and_then(|bytes| decode(&bytes)).unwrap_or_default()
}

fn heading(body: &[u8]) -> Vec<u8> {
    format!("{HEADING} {}\n", hex(&Sha256::digest(body))).into()
}

fn encode(entries: &[Entry]) -> Vec<u8> {
    let body = postcard::to_stdvec(entries).unwrap_or_default();
    [heading(&body), body].concat()
}

fn decode(bytes: &[u8]) -> Option<Vec<Entry>> {
    let (first, body) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n')? + 1);
    if first != heading(body) {
        return None;
    }
    postcard::from_bytes(body).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ledger_reads_back_and_no_damaged_or_older_one_does() {
        assert!(decode(include_bytes!("../../tests/data/format-1/ledger")).is_none());
        let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1/daily.farkle");
        let entries =
            vec![Entry { path: PathBuf::new(), ..Entry::read(game.as_ref(), false).unwrap().0 }];
        let bytes = encode(&entries);
        assert_eq!(decode(&bytes), Some(entries));
        for at in 0..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= 1;
            assert!(decode(&damaged).is_none() && decode(&bytes[..at]).is_none());
        }
    }
}
