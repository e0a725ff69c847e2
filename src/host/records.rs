//! Where a server's records go, how they are found again, and how many are kept.

use std::fs;
use std::path::{Path, PathBuf};

use super::service::Service;
use crate::files::folder_of;
use crate::record::{Saver, is_busy, open_locked};
use crate::store::{GUESTS_MARK, is_guests_record, saved_games};
use crate::text;

const MOST_BYTES: u64 = 100_000_000;
/// A record of fewer bytes than this holds hardly a turn, so such records are deleted first.
const STUB_BYTES: u64 = 500;

impl Service {
    pub fn new_record(&self) -> Saver {
        if !self.policy.headless {
            return saved_games::create(&self.policy.games, "");
        }
        for path in prune(&self.policy.games, self.policy.max_records.saturating_sub(1)) {
            self.log.event(&format!(
                "deleted {}, to keep within the limit on records",
                text::path(&path)
            ));
        }
        saved_games::create(&self.policy.games, GUESTS_MARK)
    }

    /// The path to store in a table's file: relative to the state folder if the record is inside it, and
    /// otherwise absolute.
    pub fn to_saved(&self, record: &Path) -> Option<PathBuf> {
        match record.strip_prefix(&self.state.folder) {
            Ok(within) => Some(within.into()),
            Err(_) => std::path::absolute(record).ok(),
        }
    }

    /// Resolves a record's path from a table's file. A path into another `games` folder means that the
    /// state has been moved or copied, so the record is copied into this server's folder and used from
    /// there.
    pub fn saved_record(&self, saved: &Path) -> PathBuf {
        let named = self.state.folder.join(saved);
        let Some(name) = named.file_name().filter(|_| folder_of(&named).ends_with("games")) else {
            return named;
        };
        let own = self.policy.games.join(name);
        // In version 1.0.0, a standing server with no `--state` kept its records among the user's games.
        let among_users = self.state.folder.with_file_name("games").join(name);
        if !own.exists() && self.state.folder.ends_with("host") && among_users.exists() {
            return among_users;
        }
        if !own.exists()
            && let Ok(bytes) = fs::read(&named)
        {
            // A copy that fails is reported when the record is opened.
            _ = crate::files::replace(&own, &bytes);
        }
        own
    }
}

/// Deletes guests' records, stubs first and then the oldest, until no more than `most` records and
/// `MOST_BYTES` bytes are left. A record in play is locked, and is kept. No other file is ever deleted.
/// Returns the paths of those that were.
fn prune(folder: &Path, most: usize) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut records: Vec<(PathBuf, u64)> = entries
        .filter(|entry| is_guests_record(&entry.path()))
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.len())))
        .collect();
    records.sort_by_cached_key(|(path, bytes)| (*bytes >= STUB_BYTES, path.clone()));
    let mut count = records.len();
    let mut total = records.iter().map(|record| record.1).sum::<u64>();
    let mut deleted = Vec::new();
    for (path, bytes) in records {
        let is_free = || !open_locked(&path).is_err_and(|error| is_busy(&error));
        if (count > most || total > MOST_BYTES) && is_free() && fs::remove_file(&path).is_ok() {
            count -= 1;
            total -= bytes;
            deleted.push(path);
        }
    }
    deleted
}
