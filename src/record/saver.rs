//! A record's file: locked while in use, only appended to, and written again if it is lost.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::lock::{create_locked, open_locked};
use crate::files::FileError;
use crate::{files, text};

/// Metadata that shows whether a file has changed, without reading the file.
#[derive(PartialEq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    fn of(metadata: io::Result<Metadata>) -> Option<Self> {
        metadata.ok().map(|metadata| Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

/// Appends a game's lines to its file.
///
/// Each decision is one `write`, so the operating system has it before any player sees it, and
/// killing the program loses nothing. Syncing to disk on every key would take longer than a frame,
/// so another thread syncs. The program waits for the disk only when the game is left.
///
/// Writes to an open file succeed even after the file is deleted or replaced. So the path is
/// checked before each write. If it no longer holds the game, the whole game is written to a new
/// file: at that path if it is free, and otherwise under a numbered name in the same folder.
pub(crate) struct Saver {
    path: PathBuf,
    file: Option<Arc<File>>,
    /// The file as this saver left it.
    stamp: Option<Stamp>,
    /// The whole game. The first `written` bytes are in the file.
    bytes: Vec<u8>,
    written: usize,
}

impl Saver {
    /// A saver that creates its file at the first write: at `path`, or under a numbered name if that is taken.
    pub fn near(path: &Path) -> Self {
        Self { path: path.to_owned(), file: None, stamp: None, bytes: Vec::new(), written: 0 }
    }

    /// Creates an empty file at exactly `path`. Fails if a file exists there.
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self::holding(path, Some(create_locked(path)?), Vec::new()))
    }

    /// A saver for a file that holds `bytes` already. `file` is `None` if it could not be opened for writing.
    pub(super) fn holding(path: &Path, file: Option<File>, bytes: Vec<u8>) -> Self {
        let stamp = Stamp::of(file.as_ref().map_or_else(|| fs::metadata(path), File::metadata));
        Self { path: path.to_owned(), file: file.map(Arc::new), stamp, written: bytes.len(), bytes }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends `lines`, after any that an earlier write failed to save. Returns true if the file
    /// had been deleted or changed, so that the whole game was written again.
    pub fn append(&mut self, lines: &str) -> Result<bool, FileError> {
        self.queue(lines);
        self.write().map_err(FileError::at(&self.path))
    }

    /// Blocks until the file is on disk.
    pub fn sync(&self) -> Result<(), FileError> {
        files::sync_folder(&self.path);
        self.file.as_deref().map_or(Ok(()), files::sync).map_err(FileError::at(&self.path))
    }

    pub(super) fn queue(&mut self, lines: &str) {
        self.bytes.extend(text::encode_like(&self.bytes, lines));
    }

    pub(super) fn truncate(&mut self, len: usize) -> Result<(), FileError> {
        self.file
            .as_deref()
            .map(|file| cut(file, len))
            .transpose()
            .map_err(FileError::at(&self.path))?;
        self.bytes.truncate(len);
        self.written = len;
        Ok(())
    }

    fn is_in_place(&self) -> bool {
        self.stamp.is_some() && self.stamp == Stamp::of(fs::metadata(&self.path))
    }

    fn write(&mut self) -> io::Result<bool> {
        let had = self.written;
        if self.file.is_none() && self.is_in_place() {
            if had == self.bytes.len() {
                return Ok(false);
            }
            // The file could not be opened for writing before. Report the error if that is still so.
            open_locked(&self.path)?;
        }
        // `reopen` takes the file up again if it was only touched, or saved unchanged by an editor.
        if !self.is_in_place() {
            self.release();
        }
        let held = self.file.take().or_else(|| self.reopen().map(Arc::new));
        let mut file = held.map_or_else(|| self.begin_again().map(Arc::new), Ok)?;
        let start = self.written;
        let mut result = Ok(self.written < had);
        while self.written < self.bytes.len() && result.is_ok() {
            match file.write(&self.bytes[self.written..]) {
                Ok(0) => result = Err(ErrorKind::WriteZero.into()),
                Ok(more) => self.written += more,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => result = Err(error),
            }
        }
        // Part of a line is taken back, since `write 15` would be read as a whole one.
        if result.is_err() && cut(&file, start).is_ok() {
            self.written = start;
        }
        files::sync_soon(&file, (start == 0).then_some(&self.path));
        (self.stamp, self.file) = (Stamp::of(file.metadata()), Some(file));
        result
    }

    /// Unlocks the file at once, though the thread that syncs it may keep it open a little longer.
    fn release(&mut self) {
        if let Some(file) = self.file.take() {
            _ = file.unlock();
        }
    }

    /// Opens and locks the file at the path, if its contents are exactly what this saver wrote.
    fn reopen(&self) -> Option<File> {
        let file =
            (self.written > 0 && self.path.is_file()).then(|| open_locked(&self.path))?.ok()?;
        let bytes = text::read_bounded(&file, self.written as u64).ok()??;
        (bytes == self.bytes[..self.written]).then_some(file)
    }

    fn begin_again(&mut self) -> io::Result<File> {
        fs::create_dir_all(files::folder_of(&self.path))?;
        let (mut path, mut number) = (self.path.clone(), 0);
        loop {
            match create_locked(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                made => return made.inspect(|_| (self.path, self.written) = (path, 0)),
            }
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("_{number:03}"));
            path = self
                .path
                .with_file_name(name)
                .with_added_extension(self.path.extension().unwrap_or_default());
        }
    }
}

fn cut(mut file: &File, len: usize) -> io::Result<u64> {
    file.set_len(len as u64).and(file.seek(SeekFrom::End(0)))
}

/// Removes the file if nothing could be written to it, as on a full disk.
impl Drop for Saver {
    fn drop(&mut self) {
        if self.written == 0 && self.is_in_place() {
            _ = fs::remove_file(&self.path);
        }
        self.release();
    }
}
