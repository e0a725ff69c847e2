//! Getting what has been written on to the disk itself, so that a power cut does not lose it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Waits until the disk has a file's contents. Some file systems cannot be asked, which is no failure.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        result => result,
    }
}

/// Waits until the disk has a file's name. Not every system can, and then nothing more can be done.
pub(crate) fn sync_folder(path: &Path) {
    _ = File::open(super::folder_of(path)).and_then(|folder| folder.sync_all());
}
