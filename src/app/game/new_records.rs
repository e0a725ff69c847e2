//! The family's records that a game has just set.

use crate::app::words;
use crate::record::Record;
use crate::store::{Folders, Ledger};

/// A line for the game's story, with its label, for each record that it holds. The game must have been saved.
/// The first game of all sets none, since it had nothing to beat.
pub(super) fn new_records(folders: &Folders, record: &Record) -> Vec<(&'static str, String)> {
    let has_people = record.header.people().next().is_some();
    if record.game().winner().is_none() || !has_people {
        return Vec::new();
    }
    let Ok(ledger) = Ledger::counted(folders) else { return Vec::new() };
    let stats = ledger.stats();
    if stats.finished - stats.set_up < 2 {
        return Vec::new();
    }
    let held =
        stats.records.values().filter(|best| Some(ledger.games[best.game].id) == record.id());
    held.map(|best| ("New record", words::league::record_set(best))).collect()
}
