//! What is kept in the user's folders: settings, saved rules, saved games and statistics.

pub(crate) mod deleted_games;
mod folders;
mod ledger;
mod prefs;
mod renames;
pub(crate) mod saved_games;
pub(crate) mod saved_rules;

pub(crate) use folders::{Folders, GUESTS_MARK, is_guests_record};
pub(crate) use ledger::Ledger;
pub(crate) use prefs::{Needs, PrefChoices, Prefs, Setting, Speed, Theme, Worded, cycle, typed};
pub(crate) use renames::{Rename, Renames};
