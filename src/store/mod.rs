//! What is kept in the user's folders: settings, saved rules, saved games and statistics.

pub(crate) mod backup;
pub(crate) mod deleted_games;
mod folders;
mod game_file;
mod grading;
mod ledger;
pub(crate) mod merging;
mod prefs;
mod renames;
pub(crate) mod saved_games;
pub(crate) mod saved_rules;
mod spreadsheet;
mod summaries;

pub(crate) use folders::{Folders, GUESTS_MARK, is_guests_record};
pub(crate) use ledger::{Ledger, SavedGame};
pub(crate) use prefs::{Needs, PrefChoices, Prefs, Setting, Speed, Theme, Worded, cycle, typed};
pub(crate) use renames::{LineUp, NameMap, Rename, Renames};
pub(crate) use spreadsheet::games_csv;
