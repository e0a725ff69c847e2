//! Where the user's files are.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use rayon::prelude::*;

use crate::files::FileError;
use crate::record::Header;
use crate::rules::SeatSet;
use crate::text::DateTime;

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

    /// Where deleted games are kept, out of the statistics.
    pub fn deleted(&self) -> PathBuf {
        self.data.join("deleted")
    }

    pub fn renames(&self) -> PathBuf {
        self.data.join("renames.json")
    }

    /// The config, unless a flag names another.
    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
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

/// The files in a folder, in no order. Hidden files are skipped, and so are empty ones, which a full disk
/// leaves behind.
pub(super) fn files_in(folder: &Path) -> Result<Vec<(PathBuf, Metadata)>, FileError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(FileError::at(folder))?,
    };
    let shown =
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    let file = |path: PathBuf| {
        let metadata = fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() > 0)?;
        Some((path, metadata))
    };
    Ok(paths.into_par_iter().filter_map(file).collect())
}

/// Follows the time in the file name of each record that a standing (`--headless`) server makes.
pub(crate) const GUESTS_MARK: &str = "-guests";

pub(crate) fn is_guests_record(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().contains(&format!("Z{GUESTS_MARK}")))
}

/// Marks everyone as a guest in a standing server's record that is too old to say so itself.
pub(super) fn mark_guests(path: &Path, header: &mut Header) {
    if is_guests_record(path) {
        header.guests.get_or_insert(SeatSet::ALL);
    }
}

/// How a new game's file name begins: with the time in UTC.
pub(super) const NAME_TIME: &str = "%F-%H%M%SZ";

/// The time with which a file's name begins, if the program named it.
pub(super) fn time_in_name(path: &Path) -> Option<DateTime> {
    let name = path.file_name()?.to_str()?;
    DateTime::strptime(NAME_TIME, name.split_inclusive('Z').next()?).ok()
}
