//! The folder that a file lies in.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a folder, and any that it lies in. Only their owner can open the new ones, since the seed of an
/// unfinished game gives away its dice.
pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Whether a path names a file in a folder, by whatever route.
pub(crate) fn is_in_folder(path: &Path, folder: &Path) -> bool {
    fs::canonicalize(folder)
        .is_ok_and(|folder| fs::canonicalize(folder_of(path)).is_ok_and(|own| own == folder))
}

/// A path in a folder that no file has: the one with this name, or else that name after a number.
pub(crate) fn free_path(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = folder.join(name);
    let mut number = 0;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{number}-{}", name.to_string_lossy()));
    }
    path
}
