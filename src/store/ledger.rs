//! The saved games, each once, in order, with people's names as they are now.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::folders::time_in_name;
use super::renames::{NameMap, Renames};
use super::summaries::{Entry, Summaries};
use super::{Folders, grading};
use crate::files::FileError;
use crate::league::{Period, PlayerId, Stats, Summary};
use crate::record::{GameId, Version};
use crate::rules::Game;
use crate::text;

#[derive(Debug, PartialEq)]
pub(crate) struct SavedGame {
    /// The copy that counts, which is the longest.
    pub path: PathBuf,
    pub id: GameId,
    /// What tells it from any other game with that id, where the id is only from its header.
    branch: Option<Version>,
    pub summary: Summary,
    pub copies: Vec<OtherCopy>,
}

/// A file of a game that does not count.
#[derive(Debug, PartialEq)]
pub(crate) struct OtherCopy {
    pub path: PathBuf,
    /// Whether its moves are other than those of the copy that counts.
    pub differs: bool,
}

impl SavedGame {
    /// A name that no other game has, on any machine. It begins with a letter, or a spreadsheet could take it
    /// for a number.
    pub fn key(&self) -> String {
        match self.branch {
            Some(version) => format!("g{}-{:08x}", self.id, version.digest as u32),
            None => format!("g{}", self.id),
        }
    }

    /// Every file of the game, the one that counts first.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&*self.path].into_iter().chain(self.copies.iter().map(|copy| &*copy.path))
    }
}

pub(crate) struct Ledger {
    /// The latest to end comes first, and those with no date last. One in which nobody has moved is no game.
    pub games: Vec<SavedGame>,
    /// In the same order. A game that is saved as well is not among them.
    pub deleted: Vec<SavedGame>,
    /// The file of the game that began or ended last, even if nobody has moved in it.
    pub newest: Option<PathBuf>,
    pub damaged: Vec<FileError>,
    left_out: Vec<PlayerId>,
}

impl Ledger {
    /// Summarises every saved game, without the slow analysis of moves.
    pub fn counted(folders: &Folders) -> Result<Self, FileError> {
        Self::counted_with_progress(folders, |_, _| ())
    }

    /// The same. If many games are new, `progress` is told how many are done, and how many there are.
    pub fn counted_with_progress(
        folders: &Folders,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Self, FileError> {
        Ok(Self::of(Summaries::open(folders, progress)?, folders))
    }

    /// As [`Self::counted`], and also finds people's grades and mistakes, as [`grading::grade`] does.
    pub fn analysed(
        folders: &Folders,
        solve: impl FnMut(&Game),
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Self, FileError> {
        let mut summaries = Summaries::open(folders, &progress)?;
        grading::grade(&mut summaries, solve, progress);
        Ok(Self::of(summaries, folders))
    }

    fn of(Summaries { mut entries, mut damaged, .. }: Summaries, folders: &Folders) -> Self {
        let renames = Renames::open(folders).unwrap_or_else(|error| {
            damaged.push(error);
            Renames::default()
        });
        let names = NameMap::new(&renames);
        // Of equal copies, the one with the shortest name counts, since a copy's name is usually added to.
        entries.sort_unstable_by(|a, b| {
            let rank = |entry: &Entry| {
                (
                    entry.game(),
                    entry.is_deleted,
                    Reverse(entry.identity.version),
                    entry.path.as_os_str().len(),
                )
            };
            rank(a).cmp(&rank(b)).then_with(|| a.path.cmp(&b.path))
        });
        let mut counted: Vec<(Entry, Vec<OtherCopy>)> = Vec::new();
        for entry in entries {
            match counted.last_mut().filter(|(first, _)| first.game() == entry.game()) {
                Some((first, copies)) if first.is_deleted == entry.is_deleted => {
                    let differs = entry.identity.version != first.identity.version;
                    copies.push(OtherCopy { path: entry.path, differs });
                }
                Some(_) => {}
                None => counted.push((entry, Vec::new())),
            }
        }
        let offset = text::local_offset();
        // A game's beginning is known only to the second, so within one the file that changed last is newest.
        let saved = counted.iter().map(|(entry, _)| entry).filter(|entry| !entry.is_deleted);
        let newest = saved.max_by_key(|entry| {
            // A record does not say in which zone it began, but the name that it was given is in UTC.
            let by_name =
                if entry.summary.offset.is_none() { time_in_name(&entry.path) } else { None };
            let time = by_name.or(entry.summary.time_in_utc(offset));
            let second = time.map(|time| (time.date(), time.hour(), time.minute(), time.second()));
            (second, second.map(|_| entry.stamp.1), entry.path.as_os_str())
        });

        let mut ledger = Self {
            games: Vec::new(),
            deleted: Vec::new(),
            newest: newest.map(|entry| entry.path.clone()),
            damaged,
            left_out: renames.left_out().to_vec(),
        };
        for (entry, copies) in counted {
            let (_, branch) = entry.game();
            let Entry { path, is_deleted, identity, mut summary, .. } = entry;
            names.apply(identity.id, summary.seats.iter_mut().map(|part| &mut part.who));
            let game = SavedGame { path, id: identity.id, branch, summary, copies };
            if is_deleted {
                ledger.deleted.push(game);
            } else if game.summary.is_begun {
                ledger.games.push(game);
            }
        }
        for games in [&mut ledger.games, &mut ledger.deleted] {
            games.sort_by_cached_key(|game| {
                Reverse((game.summary.time_in_utc(offset), game.path.as_os_str().to_owned()))
            });
        }
        ledger
    }

    pub fn stats(&self) -> Stats {
        self.stats_of(Period::AllTime)
    }

    /// A record's game is an index into `games`.
    pub fn stats_of(&self, period: Period) -> Stats {
        let today = text::today();
        let oldest_first = self.games.iter().map(|game| &game.summary).enumerate().rev();
        Stats::of(oldest_first.filter(|(_, game)| period.has(game, today)), &self.left_out)
    }

    /// Whether a file is a copy of a game that has a longer one.
    pub fn is_outdated(&self, path: &Path) -> bool {
        let mut copies = self.games.iter().flat_map(|game| &game.copies);
        copies.any(|copy| copy.differs && copy.path == path)
    }

    /// The games of a series that are known here, from the one with the id `last` back to its first. Each
    /// has whether it is deleted.
    pub(super) fn series_up_to(&self, last: GameId) -> Vec<(&SavedGame, bool)> {
        let deleted = self.deleted.iter().rev().map(|game| (game.id, (game, true)));
        let saved = self.games.iter().rev().map(|game| (game.id, (game, false)));
        let by_id: HashMap<GameId, (&SavedGame, bool)> = deleted.chain(saved).collect();
        let mut seen = HashSet::new();
        let earlier = |(game, _): &(&SavedGame, bool)| by_id.get(&game.summary.follows?).copied();
        let games = std::iter::successors(by_id.get(&last).copied(), earlier);
        // Typed records could follow each other in a ring.
        games.take_while(|(game, _)| seen.insert(game.id)).collect()
    }
}
