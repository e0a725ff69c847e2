//! Solutions kept on disk, by their rules.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Board, Duel, file};
use crate::{files, text};

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Keeps solutions in a folder from now on. Until this is called nothing touches the disk.
pub(crate) fn cache_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
}

/// The folder for whatever is slow to work out, and may be worked out again.
pub(crate) fn cache_folder() -> Option<&'static Path> {
    FOLDER.get().map(PathBuf::as_path)
}

impl Duel {
    /// Reads a board's solution from the cache. `None` if the file is missing or damaged, so it is solved again.
    pub(in crate::solver) fn cached(board: &Board) -> Option<Self> {
        let file = File::open(FOLDER.get()?.join(file::name(board))).ok()?;
        file::decode(board, &text::read_bounded(&file, file::size(board) as u64).ok()??)
    }

    /// Writes the solution to the cache, unless it is the built-in one. Errors are ignored.
    pub fn cache(&self) {
        if let Some(folder) = FOLDER.get()
            && file::shipped(&self.board).is_none()
        {
            _ = files::replace(&folder.join(file::name(&self.board)), &file::encode(self));
        }
    }
}
