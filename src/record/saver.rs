//! A record's file: locked while in use, only appended to, and written again if it is lost.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::file::read_bytes;
use super::lock::{create_locked, open_locked};
use crate::files::{self, FileError, SyncedFile};
use crate::text;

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

/// Why a game had to be written again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    /// Its file was deleted, moved or changed.
    FileChanged,
    DiskError,
}

/// Appends a game's lines to its file.
///
/// Each decision is one `write`, so the operating system has it before any player sees it, and
/// killing the program loses nothing. Syncing to disk on every key would take longer than a frame,
/// so another thread syncs. The program waits for the disk only when the game is left.
///
/// Writes to an open file succeed even after the file is deleted or replaced. So the path is
/// checked before each write. Comments that someone has added are kept. If the path no longer holds
/// the game, the whole game is written to a new file: at that path if it is free, and otherwise under
/// a numbered name in the same folder.
pub(crate) struct Saver {
    path: PathBuf,
    file: Option<Arc<SyncedFile>>,
    /// The file as this saver left it.
    stamp: Option<Stamp>,
    /// The whole game. The first `written` bytes are in the file.
    bytes: Vec<u8>,
    written: usize,
    /// Whether the disk has failed to take some of those, so that they must all be written again.
    is_damaged: bool,
}

impl Saver {
    /// A saver that creates its file at the first write: at `path`, or under a numbered name if that is taken.
    pub fn near(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            file: None,
            stamp: None,
            bytes: Vec::new(),
            written: 0,
            is_damaged: false,
        }
    }

    /// Creates an empty file at exactly `path`. Fails if a file exists there.
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self::holding(path, Some(create_locked(path)?), Vec::new()))
    }

    /// A saver for a file that holds `bytes` already. `file` is `None` if it could not be opened for writing.
    pub(super) fn holding(path: &Path, file: Option<File>, bytes: Vec<u8>) -> Self {
        let stamp = Stamp::of(file.as_ref().map_or_else(|| fs::metadata(path), File::metadata));
        Self {
            path: path.to_owned(),
            file: file.map(SyncedFile::new),
            stamp,
            written: bytes.len(),
            bytes,
            is_damaged: false,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends `lines`, after any that an earlier write failed to save. If the game had to be written
    /// again, this says why.
    pub fn append(&mut self, lines: &str) -> Result<Option<Loss>, FileError> {
        self.queue(lines);
        let was_changed = self.write().map_err(FileError::at(&self.path))?;
        Ok(self.mend_damage()?.or(was_changed.then_some(Loss::FileChanged)))
    }

    /// Blocks until the file is on disk. If the game had to be written again, this says why.
    pub fn sync(&mut self) -> Result<Option<Loss>, FileError> {
        files::sync_folder(&self.path);
        if let Some(file) = &self.file {
            file.sync();
        }
        self.mend_damage()
    }

    /// Replaces the file with the whole game, if the disk has failed to take any of it.
    fn mend_damage(&mut self) -> Result<Option<Loss>, FileError> {
        self.is_damaged |= self.file.as_ref().is_some_and(|file| file.has_failed());
        if !self.is_damaged {
            return Ok(None);
        }
        // Windows replaces no file that is open.
        self.release();
        let replaced = files::replace(&self.path, &self.bytes[..self.written]);
        if let Ok(mut file) = open_locked(&self.path)
            && file.seek(SeekFrom::End(0)).is_ok()
        {
            self.file = Some(SyncedFile::new(file));
        }
        self.stamp = Stamp::of(fs::metadata(&self.path));
        self.is_damaged = replaced.is_err();
        replaced.map(|()| Some(Loss::DiskError))
    }

    pub(super) fn queue(&mut self, lines: &str) {
        self.bytes.extend(text::encode_like(&self.bytes, lines));
    }

    pub(super) fn truncate(&mut self, len: usize) -> Result<(), FileError> {
        if let Some(synced) = &self.file {
            cut(&synced.file, len).map_err(FileError::at(&self.path))?;
        }
        self.bytes.truncate(len);
        self.written = len;
        Ok(())
    }

    fn is_in_place(&self) -> bool {
        self.stamp.is_some() && self.stamp == Stamp::of(fs::metadata(&self.path))
    }

    fn write(&mut self) -> io::Result<bool> {
        if self.file.is_none() && self.is_in_place() {
            if self.written == self.bytes.len() {
                return Ok(false);
            }
            // The file could not be opened for writing before. Report the error if that is still so.
            open_locked(&self.path)?;
        }
        // `reopen` takes the file up again if it still holds this game.
        if !self.is_in_place() {
            self.release();
        }
        let mut was_changed = false;
        let synced = match self.file.take() {
            Some(synced) => synced,
            None => match self.reopen() {
                Some(file) => SyncedFile::new(file),
                None => {
                    was_changed = self.written > 0;
                    SyncedFile::new(self.begin_again()?)
                }
            },
        };
        let mut file = &synced.file;
        let start = self.written;
        let mut result = Ok(was_changed);
        while self.written < self.bytes.len() && result.is_ok() {
            match file.write(&self.bytes[self.written..]) {
                Ok(0) => result = Err(ErrorKind::WriteZero.into()),
                Ok(more) => self.written += more,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => result = Err(error),
            }
        }
        // Part of a line is taken back, since `write 15` would be read as a whole one.
        if result.is_err() && cut(file, start).is_ok() {
            self.written = start;
        }
        synced.sync_soon((start == 0).then_some(&self.path));
        self.stamp = Stamp::of(file.metadata());
        self.file = Some(synced);
        result
    }

    /// Unlocks the file at once, though the thread that syncs it may keep it open a little longer.
    fn release(&mut self) {
        if let Some(synced) = self.file.take() {
            self.is_damaged |= synced.has_failed();
            _ = synced.file.unlock();
        }
    }

    /// Opens and locks the file at the path, if it holds this game or the start of it. Its comments, layout
    /// and encoding are kept, and any lines that it lacks are queued.
    fn reopen(&mut self) -> Option<File> {
        if self.written == 0 || !self.path.is_file() {
            return None;
        }
        let file = open_locked(&self.path).ok()?;
        let found = read_bytes(&file, &self.path).ok()?;
        let missing = missing_lines(&text::decode(&found).ok()?, &text::decode(&self.bytes).ok()?)?;
        self.written = found.len();
        self.bytes = found;
        self.queue(&missing);
        Some(file)
    }

    fn begin_again(&mut self) -> io::Result<File> {
        files::make_folder(files::folder_of(&self.path))?;
        let mut path = self.path.clone();
        let mut number = 0;
        loop {
            match create_locked(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error),
                Ok(file) => {
                    self.path = path;
                    self.written = 0;
                    return Ok(file);
                }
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

/// What must be added to the text that was `found` to make it the whole `game`. `None` if it is not the
/// start of that game.
fn missing_lines(found: &str, game: &str) -> Option<String> {
    let facts = |text| {
        text::lines(text).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
    };
    let mut wanted = facts(game);
    if !facts(found).all(|line| wanted.next() == Some(line)) {
        return None;
    }
    let mut missing =
        String::from(if found.is_empty() || found.ends_with('\n') { "" } else { "\n" });
    for line in wanted {
        missing += line;
        missing.push('\n');
    }
    Some(missing)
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
