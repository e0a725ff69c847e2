//! The saved games in the user's data folder.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folders::mark_guests;
use super::{Ledger, NameMap, Renames};
use crate::files::{self, FileError};
use crate::record::{GameId, Occupant, Record, Resumed, Saver};
use crate::store::Folders;
use crate::text::{self, is_same};

/// How many games the list of recent ones holds.
const RECENT: usize = 20;
const MAX_LIST_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("it exists, and is never overwritten; to go on with a game, use --resume")]
struct AlreadyExists;

/// A saver for a game that begins now. The file's name is the time followed by `mark`. The time is UTC, so
/// that names sort in any time zone.
pub(crate) fn create(folder: &Path, mark: &str) -> Saver {
    let time = crate::text::utc_time(super::folders::NAME_TIME);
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

/// The latest game that can be resumed and that `wanted` accepts. Only the recent games are searched, unless
/// there is a `ledger`, which adds all the others and rules out any that has a longer copy.
pub(crate) fn unfinished(
    folders: &Folders,
    ledger: Option<&Ledger>,
    wanted: impl Fn(&Record) -> bool,
) -> Option<Resumed> {
    let resume = |path: &Path| {
        let game = Resumed::open(path).ok()?;
        let record = &game.record;
        let can_go_on = record.game().winner().is_none() && record.header.hash.is_none();
        (can_go_on && wanted(record)).then_some(game)
    };
    let mut recent = recent(folders);
    recent.retain(|path| ledger.is_none_or(|ledger| !ledger.is_outdated(path)));
    let games = ledger.iter().flat_map(|ledger| &ledger.games);
    let others = games.filter(|game| game.summary.winner.is_none() && !game.summary.is_hosted);
    recent.iter().chain(others.map(|game| &game.path)).find_map(|path| resume(path))
}

/// Reads a saved game to look at, as [`bring_up_to_date`] leaves it.
pub(crate) fn open(folders: &Folders, path: &Path) -> Result<Record, FileError> {
    let mut record = Record::open_saved(path)?;
    bring_up_to_date(folders, path, &mut record);
    Ok(record)
}

/// Gives a game's people the names that they have now, and its series the winners that the league has.
/// Returns those people as they were recorded, each with their new name. Nothing is written, and a damaged
/// file does not keep the game from opening.
pub(crate) fn bring_up_to_date(
    folders: &Folders,
    path: &Path,
    record: &mut Record,
) -> Vec<(Occupant, String)> {
    let renames = Renames::open(folders).unwrap_or_default();
    let names = NameMap::new(&renames);
    let renamed_at_table = record.renamed_participants();
    let new_names = apply_names(&names, path, record);
    if let Some(follows) = record.header.follows
        && let Ok(ledger) = Ledger::counted(folders)
        && let Some(mut winners) = series(&ledger, &names, follows)
    {
        let participants = record.header.participants();
        follow_renames(&mut winners, &renamed_at_table, |index| {
            &participants[index].1.occupant.name
        });
        record.header.series = winners;
    }
    new_names
}

/// As [`bring_up_to_date`], for the names alone.
pub(crate) fn rename_people(folders: &Folders, path: &Path, record: &mut Record) {
    apply_names(&NameMap::new(&Renames::open(folders).unwrap_or_default()), path, record);
}

fn apply_names(names: &NameMap, path: &Path, record: &mut Record) -> Vec<(Occupant, String)> {
    let mut header = record.header.clone();
    mark_guests(path, &mut header);
    let new_names = record.id().map(|id| names.new_names(id, &header)).unwrap_or_default();
    record.header.rename(&new_names);
    new_names
}

/// The winners of a series up to the game with the id `last`. `None` if that game is not known here.
fn series(ledger: &Ledger, names: &NameMap, last: GameId) -> Option<Vec<String>> {
    let games = ledger.series_up_to(last);
    // Any games before the first that is known are as its own record gives them.
    let (first, _) = games.last()?;
    let mut record = Record::open_saved(&first.path).ok()?;
    apply_names(names, &first.path, &mut record);
    let mut winners = record.header.series;
    for (index, (game, is_deleted)) in games.iter().rev().enumerate() {
        let summary = &game.summary;
        if index > 0 {
            follow_renames(&mut winners, &summary.renamed, |index| summary.seats[index].name());
        }
        let winner = summary.winner.filter(|_| !is_deleted);
        winners.extend(winner.map(|winner| summary.seats[winner].name().to_owned()));
    }
    Some(winners)
}

/// Someone who is renamed at the table keeps their wins. `name_now` gives a participant's name by index.
fn follow_renames<'a>(
    winners: &mut [String],
    renamed: &[(usize, String)],
    name_now: impl Fn(usize) -> &'a str,
) {
    for winner in winners {
        if let Some((index, _)) = renamed.iter().find(|(_, first)| is_same(first, winner)) {
            *winner = name_now(*index).into();
        }
    }
}

/// Whether a file is among the saved games, and so in the league.
pub(crate) fn is_in_games_folder(folders: &Folders, path: &Path) -> bool {
    files::is_in_folder(path, &folders.games())
}
