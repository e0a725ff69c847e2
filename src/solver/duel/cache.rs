//! Solved tables kept on disk, by their rules.

use std::fs::File;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Board, Duel, file};
use crate::{files, text};

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Keeps solved tables in a folder from now on. Until this is called nothing touches the disk.
pub(crate) fn cache_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
}

impl Duel {
    /// A board's cached table. A damaged one is as good as none, and so is solved again.
    pub(in crate::solver) fn cached(board: &Board) -> Option<Self> {
        let file = File::open(FOLDER.get()?.join(file::name(board))).ok()?;
        file::decode(board, &text::read_bounded(&file, file::size(board) as u64).ok()??)
    }

    /// Caches the table, if that can be done and the program does not hold it already.
    pub fn cache(&self) {
        if let Some(folder) = FOLDER.get().filter(|_| file::shipped(&self.board).is_none()) {
            _ = files::replace(&folder.join(file::name(&self.board)), &file::encode(self));
        }
    }
}
