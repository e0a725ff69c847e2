//! A live game's file, and what the table is told about it.

use std::path::PathBuf;

use super::Notice;
use crate::record::Saver;
use crate::text::FileError;

/// The default is that of a game that is not meant to be saved.
#[derive(Default)]
pub(super) struct Saving {
    saver: Option<Saver>,
    /// Why the file does not hold the whole game.
    failure: Option<FileError>,
}

impl Saving {
    pub fn new(saver: Result<Saver, FileError>) -> Self {
        Self { failure: saver.as_ref().err().cloned(), saver: saver.ok() }
    }

    pub fn failure(&self) -> Option<&FileError> {
        self.failure.as_ref()
    }

    /// Appends lines. If that fails the game goes on, and the next save tries them again.
    pub fn save(&mut self, lines: &str) -> Option<Notice> {
        let saver = self.saver.as_mut()?;
        let failure = saver.append(lines).map_err(FileError::at(saver.path())).err();
        match (std::mem::replace(&mut self.failure, failure.clone()), failure) {
            (None, Some(error)) => Some(Notice::Unsaved(error)),
            (Some(_), None) => Some(Notice::SavedAgain),
            _ => None,
        }
    }

    /// Lets go of the file. Returns its path if it holds the whole game.
    pub fn close(&mut self) -> Option<PathBuf> {
        let mut saver = self.saver.take()?;
        _ = saver.sync();
        saver.is_current().then(|| saver.path().to_owned())
    }
}
