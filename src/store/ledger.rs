//! A cached summary of each saved game. `docs/coach.md` gives the format.
//!
//! The ledger is only a cache of the records. An entry is dropped when its record's file changes, and a
//! ledger that is damaged, or of another version, is rebuilt.

use std::collections::BTreeMap;
use std::fs;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use rayon::iter::Either;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Renames;
use crate::files::{self, FileError};
use crate::league::{Period, Stats, Summary};
use crate::record::Record;
use crate::rules::Game;
use crate::solver::{Advisor, Engine};
use crate::store::Folders;
use crate::text::{self, hex};

/// Raise this version whenever a change to the code would give different summaries.
const HEADING: &str = "farkle ledger 4";
/// How many games are analysed between writes of the ledger, so that an interruption loses little work.
const BATCH: usize = 500;
const MAX_BYTES: u64 = 1 << 30;

/// A file's length and the time of its last change.
type FileVersion = (u64, Duration);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct CachedSummary {
    stamp: FileVersion,
    summary: Summary,
}

type CachedSummaries = BTreeMap<String, CachedSummary>;

pub(crate) struct Ledger {
    /// Newest first, with people's names as they are now.
    pub games: Vec<(PathBuf, Summary)>,
    pub damaged: Vec<FileError>,
}

impl Ledger {
    /// Summarises every saved game, without the slow analysis of moves.
    pub fn counted(folders: &Folders) -> Result<Self, FileError> {
        Ok(Cache::open(folders)?.into_ledger(&Renames::open(folders)?))
    }

    /// As [`Self::counted`], and also finds people's grades and mistakes, which takes some milliseconds a
    /// game.
    ///
    /// `solve` is called once for each rule set that is not solved yet, and may block until it is solved.
    /// `progress` is called before each batch with the number of games still to be analysed.
    pub fn analysed(
        folders: &Folders,
        mut solve: impl FnMut(&Game),
        mut progress: impl FnMut(usize),
    ) -> Result<Self, FileError> {
        let mut cache = Cache::open(folders)?;
        let is_due = |summary: &Summary| !summary.is_analysed() || summary.awaits_solve;
        let mut due = cache.paths.clone();
        due.retain(|path| cache.summary(path).is_some_and(is_due));
        let mut offered: Vec<Arc<Engine>> = Vec::new();
        for (done, batch) in due.chunks(BATCH).enumerate() {
            let mut games = Vec::new();
            for path in batch {
                let Ok((stamp, record)) = open(path) else { continue };
                let engine = Engine::shared(&record.header.rules);
                let game = record.last_in_play();
                if engine.is_unsolved(&game) && !offered.iter().any(|e| Arc::ptr_eq(e, &engine)) {
                    solve(&game);
                    offered.push(engine.clone());
                }
                let has_estimate = cache.summary(path).is_some_and(Summary::is_analysed);
                if !(has_estimate && engine.is_unsolved(&game)) {
                    games.push((path, stamp, record));
                }
            }
            if !games.is_empty() {
                progress(due.len() - done * BATCH);
            }
            let analyse =
                |advisor: &mut Advisor, (path, stamp, record): (&PathBuf, FileVersion, Record)| {
                    let mut summary = Summary::of(&record);
                    summary.analyse(&record, advisor);
                    (name(path).into(), CachedSummary { stamp, summary })
                };
            cache.add(games.into_par_iter().map_init(Advisor::impatient, analyse).collect());
        }
        Ok(cache.into_ledger(&Renames::open(folders)?))
    }

    pub fn stats(&self) -> Stats {
        self.stats_of(Period::AllTime)
    }

    pub fn stats_of(&self, period: Period) -> Stats {
        let month =
            (period == Period::ThisMonth).then(|| text::today().strftime("%Y-%m").to_string());
        Stats::of(
            self.games
                .iter()
                .map(|(_, summary)| summary)
                .filter(|game| month.is_none() || game.month == month),
        )
    }
}

/// The ledger's file, brought up to date with the folder of games.
struct Cache {
    file: PathBuf,
    paths: Vec<PathBuf>,
    entries: CachedSummaries,
    damaged: Vec<FileError>,
}

impl Cache {
    fn open(folders: &Folders) -> Result<Self, FileError> {
        let file = folders.cache.join("ledger");
        let paths = folders.saved_games()?;
        let bytes = File::open(&file).and_then(|file| text::read_bounded(file, MAX_BYTES));
        let mut old = bytes.ok().flatten().and_then(|bytes| decode(&bytes)).unwrap_or_default();
        let mut entries = CachedSummaries::new();
        let mut changed = Vec::new();
        for path in &paths {
            match old.remove_entry(&*name(path)).filter(|(_, entry)| entry.stamp == stamp(path)) {
                Some((name, entry)) => {
                    entries.insert(name, entry);
                }
                None => changed.push(path),
            }
        }
        let (counted, damaged) = changed.par_iter().partition_map(|path| match count(path) {
            Ok(entry) => Either::Left(entry),
            Err(error) => Either::Right(error),
        });
        let mut cache = Self { file, paths, entries, damaged };
        cache.add(counted);
        Ok(cache)
    }

    fn summary(&self, path: &Path) -> Option<&Summary> {
        self.entries.get(&*name(path)).map(|entry| &entry.summary)
    }

    fn add(&mut self, entries: Vec<(String, CachedSummary)>) {
        if !entries.is_empty() {
            self.entries.extend(entries);
            files::write_best_effort(&self.file, &encode(&self.entries));
        }
    }

    fn into_ledger(mut self, renames: &Renames) -> Ledger {
        let game = |path: PathBuf| {
            let mut entry = self.entries.remove(&*name(&path))?;
            renames.apply_to_summary(&path, &mut entry.summary);
            Some((path, entry.summary))
        };
        Ledger { games: self.paths.into_iter().filter_map(game).collect(), damaged: self.damaged }
    }
}

fn name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

fn stamp(path: &Path) -> FileVersion {
    let read = |file: fs::Metadata| {
        Some((file.len(), file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?))
    };
    fs::metadata(path).ok().and_then(read).unwrap_or_default()
}

fn count(path: &Path) -> Result<(String, CachedSummary), FileError> {
    let (stamp, record) = open(path)?;
    Ok((name(path).into(), CachedSummary { stamp, summary: Summary::of(&record) }))
}

fn open(path: &Path) -> Result<(FileVersion, Record), FileError> {
    // The stamp is taken before the file is read, so that a move saved in between makes the entry stale.
    let stamp = stamp(path);
    let mut record = Record::open_saved(path)?;
    if super::is_guests_record(path) {
        record.header.guests.get_or_insert(crate::rules::SeatSet::ALL);
    }
    Ok((stamp, record))
}

fn heading(body: &[u8]) -> Vec<u8> {
    format!("{HEADING} {}\n", hex(&Sha256::digest(body))).into()
}

fn encode(entries: &CachedSummaries) -> Vec<u8> {
    let body = serde_json::to_vec(entries).unwrap_or_default();
    [heading(&body), body].concat()
}

fn decode(bytes: &[u8]) -> Option<CachedSummaries> {
    let (first, body) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n')? + 1);
    if first != heading(body) {
        return None;
    }
    serde_json::from_slice(body).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ledger_reads_back_and_no_damaged_or_older_one_does() {
        assert!(decode(include_bytes!("../../tests/data/format-1/ledger")).is_none());
        let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1/daily.farkle");
        let entries = CachedSummaries::from([count(game.as_ref()).unwrap()]);
        let bytes = encode(&entries);
        assert_eq!(decode(&bytes), Some(entries));
        for at in 0..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= 1;
            assert!(decode(&damaged).is_none() && decode(&bytes[..at]).is_none());
        }
    }
}
