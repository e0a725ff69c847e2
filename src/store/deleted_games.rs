//! Deleting a saved game, which only moves it to a folder that the statistics do not read.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Folders, saved_games};
use crate::files::FileError;
use crate::record::{Record, is_busy, open_locked};

#[derive(Debug, thiserror::Error)]
enum MoveError {
    #[error("it is not among the saved games, which `farkle games` lists")]
    NotSaved,
    #[error("it is not among the deleted games")]
    NotDeleted,
    #[error("a saved game has that name already")]
    Taken,
}

fn bin(folders: &Folders) -> PathBuf {
    folders.data.join("deleted")
}

/// The file in `folder` that is meant by its path, or by its name alone.
fn find(folder: &Path, named: &Path) -> Option<PathBuf> {
    let path = folder.join(named.file_name()?);
    let is_meant = named.components().count() == 1
        || fs::canonicalize(crate::files::folder_of(named)).ok()?
            == fs::canonicalize(folder).ok()?;
    (is_meant && path.is_file()).then_some(path)
}

/// Moves a saved game aside, unless it is being played. Returns where it is now.
pub(crate) fn delete(folders: &Folders, named: &Path) -> Result<PathBuf, FileError> {
    let path =
        find(&folders.games(), named).ok_or_else(|| FileError::new(named, MoveError::NotSaved))?;
    let _held = match open_locked(&path) {
        Err(error) if is_busy(&error) => return Err(FileError::at(&path)(error)),
        held => held,
    };
    let bin = bin(folders);
    let name = path.file_name().unwrap_or_default();
    let numbered = (1..).map(|number| bin.join(format!("{number}-{}", name.to_string_lossy())));
    let aside = [bin.join(name)]
        .into_iter()
        .chain(numbered)
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    crate::files::make_folder(&bin)
        .and_then(|()| fs::rename(&path, &aside))
        .map_err(FileError::at(&path))?;
    saved_games::note(folders, &path, false);
    Ok(aside)
}

/// The deleted games, by name.
pub(crate) fn list(folders: &Folders) -> Vec<PathBuf> {
    let files = fs::read_dir(bin(folders)).into_iter().flatten().flatten();
    files.map(|file| file.path()).sorted().collect()
}

/// Puts a deleted game back among the saved ones. Returns where it is now.
pub(crate) fn restore(folders: &Folders, named: &Path) -> Result<PathBuf, FileError> {
    let aside =
        find(&bin(folders), named).ok_or_else(|| FileError::new(named, MoveError::NotDeleted))?;
    let path = folders.games().join(aside.file_name().unwrap_or_default());
    if path.exists() {
        return Err(FileError::new(&path, MoveError::Taken));
    }
    crate::files::make_folder(&folders.games())
        .and_then(|()| fs::rename(&aside, &path))
        .map_err(FileError::at(&aside))?;
    let is_unfinished =
        Record::open_saved(&path).is_ok_and(|record| record.game().winner().is_none());
    saved_games::note(folders, &path, is_unfinished);
    Ok(path)
}
