//! Reading and writing files safely, whatever they hold.

mod error;
mod loose_toml;
mod sync;
mod toml_file;
mod typed_value;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use error::{FileError, io_reason};
pub(crate) use sync::{sync, sync_folder, sync_soon};
pub(crate) use toml_file::{Spelling, TomlFile, normal_key};
pub(crate) use typed_value::TypedValue;

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file atomically, even in a power cut, and creates its folder if need be. Only the owner can
/// read the new file.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    swap_in(path, bytes, sync).map(|()| sync_folder(path)).map_err(FileError::at(path))
}

/// As [`replace`], for files that can be lost without harm: it does not sync, and ignores errors.
pub(crate) fn write_best_effort(path: &Path, bytes: &[u8]) {
    _ = swap_in(path, bytes, |_| Ok(()));
}

fn swap_in(path: &Path, bytes: &[u8], settle: fn(&fs::File) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
    // Write through the plain `File`, whose errors do not mention the temporary file's name.
    draft.as_file_mut().write_all(bytes)?;
    settle(draft.as_file())?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
