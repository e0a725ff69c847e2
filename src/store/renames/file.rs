//! Reading and writing `renames.json`.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::stored::{Rename, Renames};
use crate::files::{self, FileError};
use crate::league::{PlayerId, Role};
use crate::record::{GameId, Record};
use crate::store::folders::Folders;
use crate::table::Seed;
use crate::text;

const FORMAT: u32 = 2;
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
#[error(
    "it is damaged, or from a newer farkle; without it, people have the names in their records"
)]
struct Unreadable;

#[derive(Deserialize)]
struct Format {
    format: u32,
}

#[derive(Serialize)]
struct Formatted<'a> {
    format: u32,
    #[serde(flatten)]
    renames: &'a Renames,
}

/// Format 1 knew a game by its file's name.
#[derive(Deserialize)]
struct Format1 {
    renames: Vec<Rename1>,
}

#[derive(Deserialize)]
struct Rename1 {
    from: String,
    to: String,
    role: Role,
    games: BTreeSet<String>,
}

impl From<Format1> for Renames {
    fn from(old: Format1) -> Self {
        let mut all = Self::default();
        for (index, Rename1 { from, to, role, games }) in old.renames.into_iter().enumerate() {
            // Two machines that have the same old file must give its renames the same ids.
            let first = games.first().map_or("", String::as_str);
            let id = Seed::of_words(&format!("{index}\n{from}\n{to}\n{first}")).number();
            let [from, to] = [from, to].map(|name| PlayerId::new(&name, role));
            let mut rename = Rename::new(format!("{id:016x}"), from, to, false);
            rename.files = games;
            all.renames.push(rename);
        }
        all
    }
}

impl Renames {
    /// `path` is used only in errors.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, FileError> {
        let read = || {
            let text = text::decode(bytes).ok()?;
            match serde_json::from_str::<Format>(&text).ok()?.format {
                1 => serde_json::from_str::<Format1>(&text).ok().map(Self::from),
                FORMAT => serde_json::from_str(&text).ok(),
                _ => None,
            }
        };
        read().filter(Self::has_valid_names).ok_or_else(|| FileError::new(path, Unreadable))
    }

    fn has_valid_names(&self) -> bool {
        let is_valid = |name: &String| text::stored_name(name).as_ref() == Ok(name);
        let renamed = self.renames.iter().flat_map(|rename| [&rename.from, &rename.to]);
        let line_ups = self.renames.iter().flat_map(|rename| &rename.line_ups);
        renamed.chain(&self.left_out).all(|who| !who.is_ai() && is_valid(&who.name))
            && line_ups.flat_map(|line_up| &line_up.before).all(is_valid)
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = match File::open(path).and_then(|file| text::read_bounded(file, MAX_BYTES)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes.map_err(FileError::at(path))?,
        };
        Self::parse(&bytes.ok_or_else(|| FileError::new(path, Unreadable))?, path)
    }

    /// Games that are listed by their files' names are stored by their ids as soon as they are found, so
    /// that those names may then change.
    pub fn open(folders: &Folders) -> Result<Self, FileError> {
        let path = folders.renames();
        let mut all = Self::read(&path)?;
        if !all.find_files(folders) {
            return Ok(all);
        }
        // Another program may be changing the file. It will then store the ids itself.
        if let Ok(lock) = lock_file(folders)
            && lock.try_lock().is_ok()
            && Self::read(&path).is_ok_and(|now| now.has_same_renames(&all))
        {
            _ = all.save(&path);
        }
        Ok(all)
    }

    fn has_same_renames(&self, other: &Self) -> bool {
        let ids = self.renames.iter().map(|rename| &rename.id);
        ids.eq(other.renames.iter().map(|rename| &rename.id)) && self.left_out == other.left_out
    }

    /// Changes the file, with any other program that would do so kept waiting. It is written only if
    /// `change` succeeds.
    pub fn change<T, E: From<FileError>>(
        folders: &Folders,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let path = folders.renames();
        let lock = lock_file(folders).map_err(FileError::at(&path))?;
        // Some file systems have no locks, which is no reason to refuse.
        _ = lock.lock();
        let mut all = Self::read(&path)?;
        all.find_files(folders);
        let result = change(&mut all)?;
        all.save(&path)?;
        Ok(result)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_vec_pretty(&Formatted { format: FORMAT, renames: self });
        json.expect("these are only strings, flags and lists")
    }

    fn save(&self, path: &Path) -> Result<(), FileError> {
        files::replace(path, &self.to_bytes())
    }

    /// Looks among the saved and the deleted games for those that are listed by file. Returns whether it
    /// found any.
    fn find_files(&mut self, folders: &Folders) -> bool {
        let names: BTreeSet<&String> =
            self.renames.iter().flat_map(|rename| &rename.files).collect();
        let id_of = |name: &String| {
            let name = Path::new(name).file_name()?;
            let paths = [folders.games().join(name), folders.deleted().join(name)];
            paths.iter().find_map(|path| Record::open_saved(path).ok()?.id())
        };
        let (names, ids): (Vec<String>, Vec<GameId>) =
            names.into_par_iter().filter_map(|name| Some((name.clone(), id_of(name)?))).unzip();
        if names.is_empty() {
            return false;
        }
        let places: HashMap<String, usize> = names.into_iter().zip(self.places_of(ids)).collect();
        for index in 0..self.renames.len() {
            let files = &mut self.renames[index].files;
            let found: Vec<usize> =
                files.iter().filter_map(|name| places.get(name).copied()).collect();
            files.retain(|name| !places.contains_key(name));
            self.cover(index, found);
        }
        true
    }
}

/// The file itself is replaced at each change, so the lock is on another.
fn lock_file(folders: &Folders) -> std::io::Result<File> {
    files::make_folder(&folders.data)?;
    File::options().create(true).append(true).open(folders.data.join(".renames.lock"))
}
