//! The user's folders, and writing to them safely.

mod toml_file;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
pub(crate) use toml_file::{Entry, Spelling, TomlFile};

use crate::text::FileError;

/// Where this platform keeps a program's files. Nothing is made until something is written.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    /// `None` if the user has no home.
    pub fn find() -> Option<Self> {
        let base = choose_native_strategy().ok()?;
        let [data, config, cache] =
            [base.data_dir(), base.config_dir(), base.cache_dir()].map(|base| base.join("farkle"));
        Some(Self { data, config, cache })
    }

    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// Where house rules are saved under their names.
    pub fn rules(&self) -> PathBuf {
        self.config.join("rules")
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Waits until the disk has a file's name. Not every system can, and then nothing more can be done.
pub(crate) fn sync_folder(path: &Path) {
    _ = fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Replaces a file whole or not at all, even in a power cut, making its folder if need be.
/// Only the owner can read it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    swap_in(path, bytes, fs::File::sync_all)
        .map(|()| sync_folder(path))
        .map_err(FileError::at(path))
}

/// As [`replace`], for what is only a convenience: it waits for no disk, and may fail unseen.
pub(crate) fn jot(path: &Path, bytes: &[u8]) {
    _ = swap_in(path, bytes, |_| Ok(()));
}

fn swap_in(path: &Path, bytes: &[u8], settle: fn(&fs::File) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    settle(file.as_file())?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
