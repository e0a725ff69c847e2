//! What a server keeps between runs: its keys, its code, and a file for each table.
//!
//! All of it is secret, so the folder and its files are the owner's alone. The moves are not
//! here: they are in each game's record, which holds no secret until the game is over.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::{ChaCha20Rng, SysRng};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, EcdsaCurve, PrivateKey};

use super::code;
use super::error::{RestoreError, ServerError};
use super::table_file::{FORMAT, SavedTable};
use crate::files::{self, FileError};
use crate::table::NoRandomness;

pub(super) struct StateFolder {
    pub folder: PathBuf,
    _lock: File,
    /// The file name and contents of each host key and of the server's code, to write again if a file is
    /// lost.
    secrets: Vec<(&'static str, String)>,
    /// The function that writes a file. A test can swap in one that stalls.
    pub replace: fn(&Path, &[u8]) -> Result<(), FileError>,
}

impl StateFolder {
    pub fn open(folder: PathBuf) -> Result<Self, ServerError> {
        let lock = files::make_folder(&folder.join("tables"))
            .and_then(|()| File::create(folder.join("lock")))
            .map_err(FileError::at(&folder))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(ServerError::FolderInUse(folder));
        }
        Ok(Self { folder, _lock: lock, secrets: Vec::new(), replace: files::replace_secret })
    }

    /// Reads the secret in the file `name`. If there is no such file, makes the secret with `new` and saves
    /// it.
    fn load_or_create_secret(
        &mut self,
        name: &'static str,
        new: impl FnOnce() -> Result<String, ServerError>,
    ) -> Result<String, ServerError> {
        let path = self.folder.join(name);
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => new()?,
            read => read.map_err(FileError::at(&path))?,
        };
        self.secrets.push((name, text.clone()));
        self.restore_missing_files()?;
        Ok(text)
    }

    /// Writes whatever is missing of the folder, the keys and the code.
    fn restore_missing_files(&self) -> Result<(), FileError> {
        files::make_folder(&self.folder.join("tables")).map_err(FileError::at(&self.folder))?;
        for (name, text) in &self.secrets {
            if !self.folder.join(name).exists() {
                self.write(name, text)?;
            }
        }
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), FileError> {
        (self.replace)(&self.folder.join(name), text.as_bytes())
    }

    fn damaged(&self, name: &str) -> ServerError {
        ServerError::DamagedSecret(self.folder.join(name))
    }

    /// The Ed25519 host key, and an ECDSA one for clients that are restricted to NIST curves.
    pub fn keys(&mut self) -> Result<[PrivateKey; 2], ServerError> {
        let nist = Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 };
        Ok([self.key("key", Algorithm::Ed25519)?, self.key("key-ecdsa", nist)?])
    }

    fn key(&mut self, name: &'static str, algorithm: Algorithm) -> Result<PrivateKey, ServerError> {
        let text = self.load_or_create_secret(name, || {
            let mut rng = ChaCha20Rng::try_from_rng(&mut SysRng).map_err(NoRandomness)?;
            let text = PrivateKey::random(&mut rng, algorithm)
                .and_then(|key| key.to_openssh(LineEnding::LF));
            Ok(text?.to_string())
        })?;
        PrivateKey::from_openssh(text).map_err(|_| self.damaged(name))
    }

    /// The server's own code, which is made at its first use.
    pub fn code(&mut self) -> Result<String, ServerError> {
        let text = self.load_or_create_secret("code", || Ok(code::generate()?))?;
        code::parse_code(text.trim()).map_err(|_| self.damaged("code"))
    }

    pub fn table_name(number: u64) -> String {
        format!("tables/{number}.json")
    }

    /// Each saved table by its number, or why it cannot be read.
    pub fn tables(&self) -> Vec<(u64, Result<SavedTable, RestoreError>)> {
        let entries = fs::read_dir(self.folder.join("tables")).into_iter().flatten().flatten();
        let read = |path: &Path| {
            let bytes = fs::read(path).map_err(FileError::at(path))?;
            let table = serde_json::from_slice::<SavedTable>(&bytes)
                .ok()
                .filter(|table| (1..=FORMAT).contains(&table.format));
            table.ok_or_else(|| RestoreError::Unreadable(path.into()))
        };
        entries
            .filter_map(|entry| {
                let number = entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?;
                Some((number, read(&entry.path())))
            })
            .collect()
    }

    pub fn save_table(&self, number: u64, table: &SavedTable) -> Result<(), FileError> {
        let name = Self::table_name(number);
        let text = serde_json::to_string_pretty(table)
            .map_err(|error| FileError::new(&self.folder.join(&name), error))?;
        self.restore_missing_files()?;
        self.write(&name, &text)
    }

    pub fn forget_table(&self, number: u64) {
        _ = fs::remove_file(self.folder.join(Self::table_name(number)));
    }
}
