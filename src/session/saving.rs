//! A live game's file, and what the table is told about it.

use std::path::{Path, PathBuf};

use super::Notice;
use crate::files::FileError;
use crate::record::Saver;

/// The default is that of a game that is not meant to be saved.
#[derive(Default)]
pub(super) struct Saving {
    saver: Option<Saver>,
    /// Where the game was last written. It outlasts the saver.
    path: Option<PathBuf>,
    /// Why that file does not hold the whole game.
    failure: Option<FileError>,
}

impl Saving {
    pub fn new(saver: Result<Saver, FileError>) -> Self {
        Self { failure: saver.as_ref().err().cloned(), saver: saver.ok(), path: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn failure(&self) -> Option<&FileError> {
        self.failure.as_ref()
    }

    /// Appends lines, and with `sync` waits for the disk. If that fails the game goes on, and the
    /// next save tries them again.
    pub fn save(&mut self, lines: &str, sync: bool) -> Option<Notice> {
        let saver = self.saver.as_mut()?;
        let saved = saver
            .append(lines)
            .and_then(|lost| if sync { saver.sync().map(|()| lost) } else { Ok(lost) });
        let path = self.path.insert(saver.path().to_owned());
        match (std::mem::replace(&mut self.failure, saved.clone().err()), saved) {
            (_, Ok(true)) => Some(Notice::Rewritten(path.clone())),
            (Some(_), Ok(false)) => Some(Notice::SavedAgain(path.clone())),
            (None, Err(error)) => Some(Notice::Unsaved(error)),
            _ => None,
        }
    }

    /// Checks the file a last time, and lets go of it.
    pub fn close(&mut self) -> Option<Notice> {
        let notice = self.save("", true);
        self.saver = None;
        notice
    }
}
