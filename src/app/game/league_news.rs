//! What a game has just done to the family's book: the records that it set, and a daily streak.

use crate::app::words;
use crate::league::PlayerId;
use crate::record::Record;
use crate::rules::Seat;
use crate::store::{Folders, Ledger};

/// Lines for the game's story, each with its label. The game must have been saved.
pub(super) fn league_news(folders: &Folders, record: &Record) -> Vec<(&'static str, String)> {
    let header = &record.header;
    if record.game().winner().is_none() || header.people().next().is_none() {
        return Vec::new();
    }
    let Ok(ledger) = Ledger::counted(folders) else { return Vec::new() };
    let stats = ledger.stats();
    let mut news = Vec::new();
    if header.daily.is_some() {
        let days = stats.streak(&PlayerId::in_seat(header, Seat::FIRST), crate::text::today());
        if days > 0 {
            news.push(("Streak", words::daily::streak(days)));
        }
    }
    // The first game of all sets no record, since it had nothing to beat.
    if stats.finished - stats.set_up > 1 {
        let held =
            stats.records.values().filter(|best| Some(ledger.games[best.game].id) == record.id());
        news.extend(held.map(|best| ("New record", words::league::record_set(best))));
    }
    news
}
