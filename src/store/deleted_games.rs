//! Deleting a saved game, which only moves its files to a folder that the statistics do not count.

use std::path::{Path, PathBuf};

use super::{Folders, Ledger, SavedGame, saved_games};
use crate::files::{self, FileError};
use crate::record::{Record, is_busy, open_locked};

#[derive(Debug, thiserror::Error)]
enum MoveError {
    #[error("it is not among the saved games, which `farkle games` lists")]
    NotSaved,
    #[error("it is not among the deleted games")]
    NotDeleted,
}

/// Every file of the game in `folder` that is meant by a path, or by a name alone. The one that counts is first.
fn files_of(games: &[SavedGame], folder: &Path, named: &Path) -> Option<Vec<PathBuf>> {
    let path = folder.join(named.file_name()?);
    let is_meant = named.components().count() == 1 || files::is_in_folder(named, folder);
    if !is_meant || !path.is_file() {
        return None;
    }
    // A file that cannot be read is no copy of anything.
    Some(match games.iter().find(|game| game.files().any(|file| file == path)) {
        Some(game) => game.files().map(PathBuf::from).collect(),
        None => vec![path],
    })
}

/// Moves files to a folder, the first of them last, so that a game counts until all of it has moved.
/// Returns where the first is now.
fn move_all(paths: &[PathBuf], folder: &Path) -> Result<PathBuf, FileError> {
    let mut moved = PathBuf::new();
    for path in paths.iter().rev() {
        moved = files::free_path(folder, path.file_name().unwrap_or_default());
        files::move_file(path, &moved).map_err(FileError::at(path))?;
    }
    Ok(moved)
}

/// Moves a saved game aside with all its copies, unless it is being played. Returns where it is now.
pub(crate) fn delete(folders: &Folders, named: &Path) -> Result<PathBuf, FileError> {
    let paths = files_of(&Ledger::counted(folders)?.games, &folders.games(), named)
        .ok_or_else(|| FileError::new(named, MoveError::NotSaved))?;
    let mut locks = Vec::new();
    for path in &paths {
        match open_locked(path) {
            Err(error) if is_busy(&error) => return Err(FileError::at(path)(error)),
            lock => locks.push(lock),
        }
    }
    let aside = move_all(&paths, &folders.deleted())?;
    for path in &paths {
        saved_games::note(folders, path, false);
    }
    Ok(aside)
}

/// Puts a deleted game back among the saved ones. Returns where it is now.
pub(crate) fn restore(folders: &Folders, named: &Path) -> Result<PathBuf, FileError> {
    let paths = files_of(&Ledger::counted(folders)?.deleted, &folders.deleted(), named)
        .ok_or_else(|| FileError::new(named, MoveError::NotDeleted))?;
    let path = move_all(&paths, &folders.games())?;
    let is_unfinished =
        Record::open_saved(&path).is_ok_and(|record| record.game().winner().is_none());
    saved_games::note(folders, &path, is_unfinished);
    Ok(path)
}
