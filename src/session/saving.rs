//! Saving a live game to its file, and the notices about saves that fail or recover.

use std::path::{Path, PathBuf};

use crate::files::FileError;
use crate::record::Saver;
use crate::session::Notice;

/// The default value saves nothing, for a game that is not meant to be saved.
#[derive(Default)]
pub(super) struct Saving {
    saver: Option<Saver>,
    /// Where the game was last written. Still known after `close` has dropped the saver.
    path: Option<PathBuf>,
    /// The latest error, for as long as the file does not hold the whole game.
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

    /// Appends `lines`, and with `sync` waits until they are on the disk. If that fails the game goes on,
    /// and the next save writes them again. Returns a notice if saving has just failed or recovered, or if
    /// the file had to be rewritten.
    pub fn save(&mut self, lines: &str, sync: bool) -> Option<Notice> {
        let saver = self.saver.as_mut()?;
        let saved = saver
            .append(lines)
            .and_then(|loss| if sync { Ok(saver.sync()?.or(loss)) } else { Ok(loss) });
        let path = self.path.insert(saver.path().to_owned());
        let was_failing = self.failure.is_some();
        self.failure = saved.clone().err();
        match saved {
            Ok(Some(loss)) => Some(Notice::Rewritten(path.clone(), loss)),
            Ok(None) if was_failing => Some(Notice::SavedAgain(path.clone())),
            Err(error) if !was_failing => Some(Notice::Unsaved(error)),
            Ok(None) | Err(_) => None,
        }
    }

    /// Saves and syncs one last time, and releases the file. Returns any notice from that save.
    pub fn close(&mut self) -> Option<Notice> {
        let notice = self.save("", true);
        self.saver = None;
        notice
    }
}
