//! Where the user's files are.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use crate::files::FileError;

/// Where this platform keeps a program's files. Nothing is made until something is written.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
}

/// The user has no home folder. The field names what was to be kept there.
#[derive(Debug, thiserror::Error)]
#[error("there is no home folder to keep {0} in")]
struct NoHome(&'static str);

impl Folders {
    /// The error for a user with no home folder, in which to keep `things` such as "games".
    pub fn missing(things: &'static str) -> FileError {
        FileError::new("~".as_ref(), NoHome(things))
    }
    /// `None` if the user has no home.
    pub fn find() -> Option<Self> {
        let base = choose_native_strategy().ok()?;
        Some(Self {
            data: base.data_dir().join("farkle"),
            config: base.config_dir().join("farkle"),
            cache: base.cache_dir().join("farkle"),
        })
    }

    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// The files in the games folder, newest first. Hidden files are skipped, and so are empty ones, which
    /// a full disk leaves behind.
    pub fn saved_games(&self) -> Result<Vec<PathBuf>, FileError> {
        let entries = match fs::read_dir(self.games()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(FileError::at(&self.games()))?,
        };
        let paths = entries
            .flatten()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .map(|entry| entry.path());
        let mut paths: Vec<PathBuf> = paths
            .filter(|path| fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0))
            .collect();
        paths.sort_unstable_by(|a, b| b.as_os_str().cmp(a.as_os_str()));
        Ok(paths)
    }

    /// The settings that were changed in the menu.
    pub fn settings(&self) -> PathBuf {
        self.data.join("settings.toml")
    }

    /// Where house rules are saved under their names.
    pub fn rules(&self) -> PathBuf {
        self.config.join("rules")
    }
}

/// Follows the time in the file name of each record that a standing (`--headless`) server makes.
pub(crate) const GUESTS_MARK: &str = "-guests";

pub(crate) fn is_guests_record(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().contains(&format!("Z{GUESTS_MARK}")))
}
