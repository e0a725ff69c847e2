//! Solutions kept on disk, by their rules.

use std::fs::File;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Board, Duel, file};
use crate::{files, text};

/// How many bytes of a hash go into a file's name.
const NAME_BYTES: usize = 12;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Keeps solutions in a folder from now on. Until this is called nothing touches the disk.
pub(crate) fn cache_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
}

/// The file for something that is slow to work out, and may be worked out again. `hash` is of all that it
/// depends on. `None` if there is no cache.
pub(crate) fn cache_file(hash: &[u8], extension: &str) -> Option<PathBuf> {
    Some(FOLDER.get()?.join(text::hex(&hash[..NAME_BYTES])).with_extension(extension))
}

fn solution_file(board: &Board) -> Option<PathBuf> {
    cache_file(&file::key(board), "duel")
}

impl Duel {
    /// Reads a board's solution from the cache. `None` if the file is missing or damaged, so it is solved again.
    pub(in crate::solver) fn cached(board: &Board) -> Option<Self> {
        let file = File::open(solution_file(board)?).ok()?;
        file::decode(board, &text::read_bounded(&file, file::size(board) as u64).ok()??)
    }

    /// Writes the solution to the cache, unless it is the built-in one. Errors are ignored.
    pub fn cache(&self) {
        if let Some(path) = solution_file(&self.board)
            && file::shipped(&self.board).is_none()
        {
            _ = files::replace(&path, &file::encode(self));
        }
    }
}
