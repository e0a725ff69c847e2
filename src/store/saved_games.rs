//! The saved games in the user's data folder.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Ledger, Renames};
use crate::files::{self, FileError};
use crate::record::{Record, Resumed, Saver};
use crate::store::Folders;
use crate::text;

/// How many games the list of recent ones holds.
const RECENT: usize = 20;
const MAX_LIST_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("it exists, and is never overwritten; to go on with a game, use --resume")]
struct AlreadyExists;

/// A saver for a game that begins now. The file's name is the time followed by `mark`. The time is UTC, so
/// that names sort in any time zone.
pub(crate) fn create(folder: &Path, mark: &str) -> Saver {
    let time = crate::text::utc_time("%F-%H%M%SZ");
    Saver::near(&folder.join(format!("{time}{mark}.farkle")))
}

/// A saver for a new file at a path that the user chose. A wrong path is an error. Any other failure, such
/// as a full disk, is not: the saver tries again at each move.
pub(crate) fn create_at(path: &Path) -> Result<Saver, FileError> {
    match Saver::create(path) {
        Ok(saver) => Ok(saver),
        Err(error) => match error.kind() {
            ErrorKind::AlreadyExists => Err(FileError::new(path, AlreadyExists)),
            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => {
                Err(FileError::at(path)(error))
            }
            _ => Ok(Saver::near(path)),
        },
    }
}

/// The paths of the latest unfinished games, newest first, wherever they are saved. The list spares a scan
/// of the games folder at start-up.
fn recent(folders: &Folders) -> Vec<PathBuf> {
    listed_in(folders, "recent")
}

/// The paths in a file of the data folder, one to a line.
fn listed_in(folders: &Folders, file: &str) -> Vec<PathBuf> {
    let bytes = File::open(folders.data.join(file))
        .and_then(|file| text::read_bounded(&file, MAX_LIST_BYTES));
    String::from_utf8_lossy(&bytes.ok().flatten().unwrap_or_default())
        .lines()
        .map(PathBuf::from)
        .collect()
}

/// Puts a game first in the list of recent ones if it is `unfinished`, and otherwise removes it.
pub(crate) fn note(folders: &Folders, path: &Path, unfinished: bool) {
    let Ok(path) = std::path::absolute(path) else { return };
    let others = recent(folders).into_iter().filter(|other| *other != path);
    let list = unfinished.then(|| path.clone()).into_iter().chain(others).take(RECENT);
    let lines: String = list.filter_map(|path| Some(format!("{}\n", path.to_str()?))).collect();
    files::write_best_effort(&folders.data.join("recent"), lines.as_bytes());
}

/// Notes the game that was played last, whose series home offers to go on with.
pub(crate) fn note_latest(folders: &Folders, path: &Path) {
    if let Some(path) = std::path::absolute(path).ok().as_deref().and_then(Path::to_str) {
        files::write_best_effort(&folders.data.join("latest"), path.as_bytes());
    }
}

pub(crate) fn latest(folders: &Folders) -> Option<PathBuf> {
    listed_in(folders, "latest").pop()
}

/// The latest game that can be resumed and that `wanted` accepts. Only the recent games are searched,
/// unless `thorough` adds the whole games folder.
pub(crate) fn unfinished(
    folders: &Folders,
    thorough: bool,
    wanted: impl Fn(&Record) -> bool,
) -> Option<Resumed> {
    let resume = |path: PathBuf| {
        let game = Resumed::open(&path).ok()?;
        let record = &game.record;
        let can_go_on = record.game().winner().is_none() && record.header.hash.is_none();
        (can_go_on && wanted(record)).then_some(game)
    };
    let found = recent(folders).into_iter().find_map(resume);
    if found.is_some() || !thorough {
        return found;
    }
    let games = Ledger::counted(folders).ok()?.games.into_iter();
    games
        .filter(|(_, game)| game.winner.is_none() && !game.is_hosted)
        .find_map(|(path, _)| resume(path))
}

/// Reads a saved game to look at, with people's names as they are now.
pub(crate) fn open(folders: &Folders, path: &Path) -> Result<Record, FileError> {
    Ok(Renames::open(folders)?.apply_to_record(path, Record::open_saved(path)?))
}

/// Calls `read` on every saved game, in parallel, and returns the results newest first. `skipped` is
/// told of each damaged file.
pub(crate) fn each<T: Send>(
    folders: &Folders,
    read: impl Fn(&Path, &Record) -> T + Sync,
    mut skipped: impl FnMut(FileError),
) -> Result<Vec<T>, FileError> {
    let renames = Renames::open(folders)?;
    let open = |path: &PathBuf| {
        Record::open_saved(path).map(|record| read(path, &renames.apply_to_record(path, record)))
    };
    let games: Vec<_> = folders.saved_games()?.par_iter().map(open).collect();
    let mut results = Vec::new();
    for game in games {
        match game {
            Ok(result) => results.push(result),
            Err(error) => skipped(error),
        }
    }
    Ok(results)
}
