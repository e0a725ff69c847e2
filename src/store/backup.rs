//! A backup: one zip file of all that a family would miss. `docs/record.md` gives the format.

use std::fs::File;
use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;

use rayon::prelude::*;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::folders::files_in;
use super::{Folders, Renames, game_file};
use crate::files::{self, FileError};
use crate::record::{Record, without_seed};
use crate::text::{self, commas};

/// The file that marks a zip file as a backup, and what it says.
const MARKER: &str = "farkle-backup";
const FORMAT: &str = "farkle backup 1";
/// The most that a backup unpacks to.
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 200_000;

#[derive(Debug, thiserror::Error)]
enum BackupError {
    #[error("this backup is damaged, so nothing is taken from it ({})", text::clean(.0))]
    Damaged(String),
    #[error("this zip file is not a farkle backup")]
    NotABackup,
    #[error("this backup needs a newer farkle")]
    Newer,
    #[error("a backup holds at most {} MiB in {} files, and this is more", MAX_BYTES >> 20, commas(MAX_FILES as u64))]
    TooLarge,
    #[error("it exists and is not a backup, so it is not overwritten")]
    SomethingElse,
    #[error("a backup belongs outside the folder of saved games")]
    AmongGames,
}

/// What a file in a backup is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Game,
    DeletedGame,
    Rules,
    Renames,
    Config,
    Settings,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Game, Self::DeletedGame, Self::Rules, Self::Renames, Self::Config, Self::Settings];

    /// Where it is in the archive: in this folder if that ends in a slash, and otherwise under this name.
    fn place(self) -> &'static str {
        match self {
            Self::Game => "games/",
            Self::DeletedGame => "deleted/",
            Self::Rules => "rules/",
            Self::Renames => "renames.json",
            Self::Config => "config.toml",
            Self::Settings => "settings.toml",
        }
    }
}

pub(crate) struct Item {
    pub kind: Kind,
    /// Its file's name, with no folder. It may be any text at all.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Item {
    fn read(kind: Kind, path: &Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { kind, name, bytes: game_file::read(path)? })
    }

    /// A hosted scorepad shows its seed at a win, and keeps that line if the win is taken back.
    fn hiding_seed(self) -> Self {
        let is_secret = |record: Record| {
            record.header.hash.is_some()
                && record.header.seed.is_some()
                && record.game().winner().is_none()
        };
        // Few records have a hash, and reading them all would take most of a backup's time.
        let has_hash =
            text::decode(&self.bytes).is_ok_and(|text| text.to_ascii_lowercase().contains("hash"));
        let parsed = || Record::with_moves(&self.bytes, self.name.as_ref());
        if has_hash && parsed().map_or(true, |(record, _)| is_secret(record)) {
            Self { bytes: without_seed(&self.bytes), ..self }
        } else {
            self
        }
    }

    fn place(&self) -> String {
        match self.kind.place() {
            folder if folder.ends_with('/') => format!("{folder}{}", self.name),
            name => name.into(),
        }
    }
}

/// The files of a backup.
#[derive(Default)]
pub(crate) struct Backup {
    pub items: Vec<Item>,
    /// The names of any files in the archive that are no part of one.
    pub strays: Vec<String>,
}

impl Backup {
    /// Reads the user's files. `config` is the config that is in use, if there is one.
    pub fn gather(folders: &Folders, config: Option<&Path>) -> Result<Self, FileError> {
        let mut items = Vec::new();
        for (kind, folder) in [
            (Kind::Game, folders.games()),
            (Kind::DeletedGame, folders.deleted()),
            (Kind::Rules, folders.rules()),
        ] {
            let mut paths: Vec<_> = files_in(&folder)?.into_iter().map(|(path, _)| path).collect();
            paths.sort();
            let read = |path: &_| {
                let item = Item::read(kind, path)?;
                Ok(if kind == Kind::Rules { item } else { item.hiding_seed() })
            };
            items.extend(
                paths
                    .par_iter()
                    .map(|path| read(path.as_path()))
                    .collect::<Result<Vec<_>, FileError>>()?,
            );
        }
        let singles = [
            (Kind::Renames, Some(folders.renames())),
            (Kind::Config, config.map(Path::to_owned)),
            (Kind::Settings, Some(folders.settings())),
        ];
        // This stores any renames of version 1.0.0 by their games' ids, which another machine needs.
        _ = Renames::open(folders);
        for (kind, path) in singles {
            if let Some(path) = path.filter(|path| path.exists()) {
                items.push(Item::read(kind, &path)?);
            }
        }
        Ok(Self { items, strays: Vec::new() })
    }

    /// Writes it to a new file, or in place of an earlier backup. `progress` is told how many files are packed.
    pub fn save(
        &self,
        folders: &Folders,
        path: &Path,
        progress: impl Fn(usize, usize),
    ) -> Result<(), FileError> {
        let size: usize = self.items.iter().map(|item| item.bytes.len()).sum();
        let is_backup = |file| {
            ZipArchive::new(file).is_ok_and(|archive| archive.index_for_name(MARKER).is_some())
        };
        let has_content = path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0);
        if files::is_in_folder(path, &folders.games()) {
            Err(FileError::new(path, BackupError::AmongGames))
        } else if has_content && !(path.is_file() && File::open(path).is_ok_and(is_backup)) {
            Err(FileError::new(path, BackupError::SomethingElse))
        } else if (size + FORMAT.len()) as u64 >= MAX_BYTES || self.items.len() >= MAX_FILES {
            Err(FileError::new(path, BackupError::TooLarge))
        } else {
            files::replace(path, &self.pack(progress).map_err(|error| FileError::new(path, error))?)
        }
    }

    fn pack(&self, progress: impl Fn(usize, usize)) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        zip.start_file(MARKER, options)?;
        writeln!(zip, "{FORMAT}")?;
        for (done, item) in self.items.iter().enumerate() {
            progress(done, self.items.len());
            zip.start_file(item.place(), options)?;
            zip.write_all(&item.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Reads and checks a whole archive. `path` is used only in errors.
    pub fn unpack(archive: impl Read + Seek, path: &Path) -> Result<Self, FileError> {
        Self::read(archive).map_err(|error| FileError::new(path, error))
    }

    fn read(archive: impl Read + Seek) -> Result<Self, BackupError> {
        let mut archive = ZipArchive::new(archive).map_err(damaged)?;
        let is_too_large = archive.decompressed_size().is_some_and(|size| size > MAX_BYTES.into());
        if is_too_large || archive.len() > MAX_FILES {
            return Err(BackupError::TooLarge);
        }
        // The sizes that an archive states may be false.
        let mut room = MAX_BYTES;
        let mut files = Vec::new();
        for index in 0..archive.len() {
            let name =
                archive.name_for_index(index).transpose().map_err(damaged)?.unwrap_or_default();
            let name = name.replace('\\', "/");
            let file = archive.by_index(index).map_err(damaged)?;
            let is_link = file.is_symlink();
            let mut bytes =
                text::read_bounded(file, room).map_err(damaged)?.ok_or(BackupError::TooLarge)?;
            bytes.shrink_to_fit();
            room -= bytes.len() as u64;
            if !name.ends_with('/') {
                files.push((name, (!is_link).then_some(bytes)));
            }
        }

        // A backup that was unpacked and zipped again has all its files inside one folder.
        let is_marker = |name: &String| name.rsplit('/').next() == Some(MARKER);
        let marker =
            files.iter().position(|(name, _)| is_marker(name)).ok_or(BackupError::NotABackup)?;
        let (marker, format) = files.remove(marker);
        if text::decode(&format.unwrap_or_default()).map_or(true, |format| format.trim() != FORMAT)
        {
            return Err(BackupError::Newer);
        }
        let top = &marker[..marker.len() - MARKER.len()];
        let mut backup = Self::default();
        for (name, bytes) in files {
            match name.strip_prefix(top).and_then(kind_and_name).zip(bytes) {
                Some(((kind, name), bytes)) => {
                    backup.items.push(Item { kind, name: name.into(), bytes });
                }
                None if name.rsplit('/').next().is_some_and(|name| name.starts_with('.')) => {}
                None => backup.strays.push(name),
            }
        }
        Ok(backup)
    }
}

fn damaged(error: impl std::error::Error) -> BackupError {
    BackupError::Damaged(text::shortened(&error.to_string(), MAX_REASON))
}

/// The most characters of a library's reason, which may quote a name of any length.
const MAX_REASON: usize = 100;

/// What the file at a place in a backup is, and its own name. `None` if nothing belongs there.
fn kind_and_name(place: &str) -> Option<(Kind, &str)> {
    Kind::ALL.into_iter().find_map(|kind| {
        let name =
            if kind.place().ends_with('/') { place.strip_prefix(kind.place())? } else { place };
        let is_there = kind.place().ends_with('/') || place == kind.place();
        (is_there && !name.contains('/') && !name.starts_with('.')).then_some((kind, name))
    })
}
