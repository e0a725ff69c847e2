//! The saved games, each summed up once. `docs/coach.md` gives the format.
//!
//! The records are the truth, and this is only a cache of them: an entry goes when its file changes,
//! and a ledger that is damaged, or of another version, is made again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Summary;
use crate::cores;
use crate::record::Record;
use crate::solver::Advisor;
use crate::store::{self, Folders};
use crate::text::{self, FileError, hex};

/// The version goes up whenever a summary would come out otherwise.
const HEADING: &str = "farkle ledger 2";
/// How many games are analysed between two writes, so that an interrupted wait is not lost.
const BATCH: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Counts,
    /// People's grades and mistakes too, which take some milliseconds a game.
    Analysis,
}

/// A file's length and the time of its last change.
type Stamp = (u64, Duration);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    stamp: Stamp,
    summary: Summary,
}

type Entries = BTreeMap<String, Entry>;

pub(crate) struct Ledger {
    /// Newest first.
    pub games: Vec<(PathBuf, Summary)>,
    pub damaged: Vec<FileError>,
}

impl Ledger {
    /// `progress` hears how many games are still to be analysed, if any are.
    pub fn read(
        folders: &Folders,
        depth: Depth,
        mut progress: impl FnMut(usize),
    ) -> Result<Self, FileError> {
        let (file, paths) = (folders.cache.join("ledger"), folders.saved_games()?);
        let bytes = File::open(&file).and_then(|file| text::read_bounded(file, 1 << 30));
        let mut old = bytes.ok().flatten().and_then(|bytes| decode(&bytes)).unwrap_or_default();
        let (mut entries, mut stale, mut damaged) = (Entries::new(), Vec::new(), Vec::new());
        for path in &paths {
            let is_good = |entry: &Entry| {
                entry.stamp == stamp(path)
                    && (depth == Depth::Counts || entry.summary.is_analysed())
            };
            match old.remove_entry(&*name(path)).filter(|(_, entry)| is_good(entry)) {
                Some((name, entry)) => _ = entries.insert(name, entry),
                None => stale.push(path),
            }
        }
        let size = if depth == Depth::Analysis { BATCH } else { usize::MAX };
        for (done, batch) in stale.chunks(size).enumerate() {
            progress(stale.len() - done * BATCH);
            let read =
                cores::map(batch, Advisor::impatient, |advisor, path| sum_up(path, depth, advisor));
            let known = entries.len();
            for (path, entry) in batch.iter().zip(read) {
                match entry {
                    Ok(entry) => _ = entries.insert(name(path).into(), entry),
                    Err(error) => damaged.push(error),
                }
            }
            if entries.len() > known {
                store::jot(&file, &encode(&entries));
            }
        }
        let games = paths
            .into_iter()
            .filter_map(|path| Some((entries.remove(&*name(&path))?.summary, path)));
        Ok(Self { games: games.map(|(summary, path)| (path, summary)).collect(), damaged })
    }

    /// The counts alone.
    pub fn counted(folders: &Folders) -> Result<Self, FileError> {
        Self::read(folders, Depth::Counts, drop)
    }

    pub fn stats(&self) -> super::Stats {
        super::Stats::of(self.games.iter().map(|(_, summary)| summary))
    }
}

fn name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

fn stamp(path: &Path) -> Stamp {
    let read = |file: fs::Metadata| {
        Some((file.len(), file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?))
    };
    fs::metadata(path).ok().and_then(read).unwrap_or_default()
}

fn sum_up(path: &Path, depth: Depth, advisor: &mut Advisor) -> Result<Entry, FileError> {
    // Taken first, so that a move made meanwhile outdates the entry.
    let (stamp, mut record) = (stamp(path), Record::open(path)?);
    if store::is_guests_record(path) {
        record.header.guests.get_or_insert(crate::table::Seats::ALL);
    }
    let mut summary = Summary::of(&record);
    if depth == Depth::Analysis && !summary.is_analysed() {
        summary.analyse(&record, advisor);
    }
    Ok(Entry { stamp, summary })
}

fn heading(body: &[u8]) -> Vec<u8> {
    format!("{HEADING} {}\n", hex(&Sha256::digest(body))).into()
}

fn encode(entries: &Entries) -> Vec<u8> {
    let body = serde_json::to_vec(entries).unwrap_or_default();
    [heading(&body), body].concat()
}

fn decode(bytes: &[u8]) -> Option<Entries> {
    let (first, body) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n')? + 1);
    (first == heading(body)).then(|| serde_json::from_slice(body).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ledger_reads_back_and_no_damaged_or_older_one_does() {
        assert!(decode(include_bytes!("../../tests/data/format-1/ledger")).is_none());
        let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1/daily.farkle");
        let entry = sum_up(game.as_ref(), Depth::Analysis, &mut Advisor::impatient()).unwrap();
        let entries = Entries::from([("daily.farkle".into(), entry)]);
        let bytes = encode(&entries);
        assert_eq!(decode(&bytes), Some(entries));
        for at in 0..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= 1;
            assert!(decode(&damaged).is_none() && decode(&bytes[..at]).is_none());
        }
    }
}
