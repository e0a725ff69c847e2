//! Locking a record's file, so that no other program can play the game meanwhile, though any may read it.
//!
//! A lock on Windows would keep readers out too, so there the file is opened without write sharing.
//! Windows cannot truncate a file opened for appending, so there the file is opened for plain
//! writing, and each write continues where the last one ended.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

pub(super) fn create_locked(path: &Path) -> io::Result<File> {
    lock(writing().create_new(true).open(path))
}

/// Opens and locks a record for reading and writing. If the game is being played already,
/// [`is_busy`] is true of the error.
pub(crate) fn open_locked(path: &Path) -> io::Result<File> {
    lock(writing().read(true).open(path))
}

pub(crate) fn is_busy(error: &io::Error) -> bool {
    error.kind() == ErrorKind::ResourceBusy
}

fn writing() -> OpenOptions {
    let mut options = File::options();
    options.write(true).append(cfg!(unix));
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    options
}

fn lock(opened: io::Result<File>) -> io::Result<File> {
    const SHARING_VIOLATION: i32 = 32;
    let is_taken = match &opened {
        // Some file systems have no locks, which is no reason to refuse a game.
        Ok(file) => cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
        Err(error) => cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION),
    };
    if is_taken {
        return Err(io::Error::new(ErrorKind::ResourceBusy, "another farkle is playing this game"));
    }
    opened
}
