//! What went wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

/// A file that could not be read or written, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {reason}", crate::text::path(path))]
pub(crate) struct FileError {
    path: PathBuf,
    reason: String,
}

impl FileError {
    pub fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string() }
    }

    /// For `map_err`, on any work with the file at `path`.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| Self::new(path, io_reason(&error))
    }
}

/// A command that fails prints the error, and does nothing else with it.
impl From<FileError> for String {
    fn from(error: FileError) -> Self {
        error.to_string()
    }
}

/// The system's reason for a failure, without its number or anything that a library adds after that.
pub(crate) fn io_reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
