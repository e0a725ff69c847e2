//! People who have been renamed in their saved games. The records stay as they are, so a rename can be
//! undone. `docs/record.md` gives the format.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Folders;
use crate::files::{self, FileError};
use crate::league::{PlayerId, Role, Summary};
use crate::record::{Occupant, Record};
use crate::rules::Seat;
use crate::text::{self, is_same};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rename {
    pub from: String,
    pub to: String,
    pub role: Role,
    /// The file names of the games that they had played by then. Whoever takes the old name later is
    /// someone else.
    games: BTreeSet<String>,
}

/// Every rename so far, oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Renames {
    format: u32,
    renames: Vec<Rename>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "it is damaged, or from a newer farkle; without it, people have the names in their records"
)]
struct Unreadable;

fn file(folders: &Folders) -> PathBuf {
    folders.data.join("renames.json")
}

fn file_name(game: &Path) -> std::borrow::Cow<'_, str> {
    game.file_name().unwrap_or_default().to_string_lossy()
}

impl Rename {
    /// Gives a player a new name in the saved games at these paths.
    pub fn new<'a>(who: &PlayerId, to: String, games: impl Iterator<Item = &'a Path>) -> Self {
        let games = games.map(|game| file_name(game).into()).collect();
        Self { from: who.name.clone(), to, role: who.role, games }
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    fn has_valid_names(&self) -> bool {
        let is_valid = |name: &String| text::stored_name(name).as_ref() == Ok(name);
        is_valid(&self.from) && is_valid(&self.to)
    }
}

impl Renames {
    pub fn open(folders: &Folders) -> Result<Self, FileError> {
        let path = file(folders);
        let bytes = match File::open(&path).and_then(|file| text::read_bounded(file, MAX_BYTES)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes.map_err(FileError::at(&path))?,
        };
        let renames = bytes.and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        let is_sound = |renames: &Self| {
            renames.format == FORMAT && renames.renames.iter().all(Rename::has_valid_names)
        };
        renames.filter(is_sound).ok_or_else(|| FileError::new(&path, Unreadable))
    }

    /// For where a damaged file must not stop a game from opening. People then have the names in their records.
    pub fn open_or_none(folders: Option<&Folders>) -> Self {
        folders.and_then(|folders| Self::open(folders).ok()).unwrap_or_default()
    }

    pub fn last(&self) -> Option<&Rename> {
        self.renames.last()
    }

    /// Adds a rename to the file.
    pub fn push(folders: &Folders, rename: Rename) -> Result<(), FileError> {
        let mut all = Self::open(folders)?;
        all.renames.push(rename);
        all.save(folders)
    }

    /// Takes the last rename out of the file, if there is one.
    pub fn pop(folders: &Folders) -> Result<Option<Rename>, FileError> {
        let mut all = Self::open(folders)?;
        let Some(rename) = all.renames.pop() else { return Ok(None) };
        all.save(folders)?;
        Ok(Some(rename))
    }

    /// Takes a game out of a player's renames, once its record has their new name. Someone who joins that
    /// game under the old name then keeps it.
    pub fn forget(folders: &Folders, game: &Path, mut who: PlayerId) -> Result<(), FileError> {
        let mut all = Self::open(folders)?;
        for rename in &mut all.renames {
            if who == PlayerId::new(&rename.from, rename.role)
                && rename.games.remove(&*file_name(game))
            {
                who = PlayerId::new(&rename.to, rename.role);
            }
        }
        all.save(folders)
    }

    fn save(self, folders: &Folders) -> Result<(), FileError> {
        let json = serde_json::to_vec_pretty(&Self { format: FORMAT, ..self });
        files::replace(
            &file(folders),
            &json.map_err(|error| FileError::new(&file(folders), error))?,
        )
    }

    /// The name that a player of a game has now, if it is another.
    fn current(&self, game: &Path, who: &PlayerId) -> Option<PlayerId> {
        let theirs = self.renames.iter().filter(|rename| rename.games.contains(&*file_name(game)));
        let mut now = None;
        for rename in theirs {
            if *now.as_ref().unwrap_or(who) == PlayerId::new(&rename.from, rename.role) {
                now = Some(PlayerId::new(&rename.to, rename.role));
            }
        }
        now
    }

    pub(super) fn apply_to_summary(&self, game: &Path, summary: &mut Summary) {
        for part in &mut summary.seats {
            if let Some(who) = self.current(game, &part.who) {
                part.who = who;
            }
        }
    }

    /// Each seat of a game whose player has another name now, and that name.
    pub fn seats_renamed(&self, game: &Path, record: &Record) -> Vec<(Seat, String)> {
        let renamed =
            |seat| Some((seat, self.current(game, &PlayerId::in_seat(&record.header, seat))?.name));
        record.header.people().filter_map(renamed).collect()
    }

    /// Shows a record with people's names as they are now. Two who played each other keep theirs apart.
    pub fn apply_to_record(&self, game: &Path, mut record: Record) -> Record {
        let participants = record.header.participants();
        for (_, participant) in &participants {
            let Some(who) = self.current(game, &PlayerId::of(participant)) else { continue };
            let old = &participant.occupant;
            let is_taken = |other: &Occupant| other != old && is_same(&other.name, &who.name);
            if !record.header.seats.iter().any(is_taken) {
                record.header.rename(old, &who.name);
            }
        }
        record
    }
}
