//! The user's folders, and writing to them safely.

mod toml_file;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
pub(crate) use toml_file::{Entry, TomlFile};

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
}

/// Replaces a file whole or not at all, making its folder if need be. Only the owner can read it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
