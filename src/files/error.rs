//! What went wrong with a file.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

/// An error of the system's, shown without its number.
#[derive(Debug, thiserror::Error)]
#[error("{}", io_reason(.0))]
struct SystemError(io::Error);

/// A file that could not be read or written, the line at fault if there is one, and the cause.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) struct FileError {
    path: PathBuf,
    line: Option<usize>,
    cause: Arc<dyn Error + Send + Sync>,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Error + Send + Sync + 'static) -> Self {
        Self { path: path.to_owned(), line: None, cause: Arc::new(cause) }
    }

    /// Lines are counted from 1.
    pub fn at_line(path: &Path, line: usize, cause: impl Error + Send + Sync + 'static) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    /// For `map_err`, on any work with the file at `path`.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| Self::new(path, SystemError(error))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        write!(f, "{}: {line}{}", crate::text::path(&self.path), self.cause)
    }
}

/// Two errors are equal if their messages are.
impl PartialEq for FileError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for FileError {}

/// The system's message in lower case, without "(os error N)" or anything that a library adds after it.
pub(crate) fn io_reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
